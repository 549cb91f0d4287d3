"""The ways out of a contradiction, as they are offered and chosen."""

from mastermind.game.palette import spec_of
from mastermind.play.actions import Action, Adopt, Correct, Fix, Undo
from mastermind.play.state import State


def offers_by_key(state: State) -> dict[str, Action]:
    """Each is chosen by a whole line, since a digit may begin a score."""
    numbered = {str(key): offer for key, offer in enumerate(state.offers, 1)}
    return {"p": state.play_on, **numbered} if state.play_on else numbered


def offer_text(offer: Action, in_words: bool = False) -> str:
    """What could be typed instead, or what it means."""
    match offer:
        case Fix(turn, score):
            return f"turn {turn} should be {score}" if in_words else f"fix({turn},{score})."
        case Correct(fixes):
            return (", and " if in_words else " ").join(offer_text(fix, in_words) for fix in fixes)
        case Adopt(variant) if lies := variant.settings.lies:
            return f"play on, allowing {lies.describe()}"
        case Adopt(variant) if in_words:
            colors, scoring = variant.settings.colors, variant.settings.scoring
            if colors or scoring:
                return f"the colours are {spec_of(colors)}" if colors else f"the scoring is {scoring}"
            return "each score has its numbers swapped" if variant.swap else "the code repeats a colour"
        case Adopt(variant):
            return f"play on with {variant.flags}"
        case Undo():
            return "take back the last change" if in_words else "undo."
    return "restart."
