"""Whether the lines after a break that may end a game are more of that game."""

from mastermind.game import RULES, Score
from mastermind.logs.events import is_win
from mastermind.logs.records import Diagnostic, Record
from mastermind.notation.codes import folded

_GUESSED_SPLIT = (
    "this turn follows a win and was read as the start of a new game; a heading such as Game 2 settles it"
)


def is_postscript(game: Record, below: Record) -> bool:
    """What is stated below a game, with no turn after it, is about it, if it has no other secret."""
    return not below.rows and (not (game.secret and below.secret) or game.secret == below.secret)


def goes_on_after_win(game: Record, below: Record, scoring: str, is_set_off: bool) -> bool:
    """Rows after a win are stray turns if its code fits them, and else the next game.

    That is only a guess unless they are won too, or a blank line sets them off; so `below` gets a warning.
    """
    if game.secret and below.secret:
        return game.secret == below.secret
    if any(map(is_win, below.rows)):
        return below.rows == game.rows[-1:]
    secret = folded(game.rows[-1][0])
    scores = ((RULES[scoring].score(secret, folded(guess)), given) for guess, given in below.rows)
    if all(Score(given.exact, given.near).admits(score) for score, given in scores):
        return True
    if not is_set_off:
        below.diagnostics.append(Diagnostic("guessed-split", "warning", below.line, _GUESSED_SPLIT))
    return False
