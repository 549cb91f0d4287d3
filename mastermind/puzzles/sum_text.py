"""How a step opens when it reads, compares or adds up clues."""

from typing import NamedTuple

from mastermind.notation.codes import show_color
from mastermind.notation.words import listed, ordinal
from mastermind.puzzles.equations import ColorSum, Sum
from mastermind.puzzles.facts import Fact, Tally, kind_of
from mastermind.puzzles.techniques import Deduction
from mastermind.puzzles.vocabulary import ALL, Vocabulary


class StepOpening(NamedTuple):
    """What a step starts from. What is known, and what follows, come after it."""

    text: str
    is_compound: bool = False  # it has a "so" or a "but", and so what follows needs a sentence of its own
    leaves_room: bool = False  # it ends on how many more pegs the code has room for


def opening_of_sum(words: Vocabulary, deduction: Deduction, total: Sum) -> StepOpening:
    """The opening for a deduction whose technique is this sum."""
    if not total.clues:
        return StepOpening(f"the code has {words.some(total.board.pegs)}")
    if len(total.added) == 1 and not total.taken:
        return _one_clue(words, deduction, total)
    if total.name == "compare":
        return _comparison(words, total)
    if not isinstance(total, ColorSum):
        return _places_added_up(words, total)
    if total.shared and not shared_but_out(deduction):
        return _colors_that_overlap(words, total)
    return _colors_apart(words, deduction, total)


def shared_but_out(deduction: Deduction) -> list[Fact]:
    """The premises by which all that the added clues share is out of the code; none if some of
    it may be in.
    """
    shared = deduction.technique.shared if isinstance(deduction.technique, ColorSum) else {}
    facts: list[Fact] = [Tally(color, 0, 0) for color, _ in shared]
    return facts if set(facts) <= set(deduction.premises) else []


def _counted(total: Sum) -> str:
    """The word for the pegs that a sum counts."""
    return "right" if isinstance(total, ColorSum) else "well placed"


def _one_clue(words: Vocabulary, deduction: Deduction, total: Sum) -> StepOpening:
    """As in `clue 2 (614) has only one right digit`. It says "only" if the conclusion rules something out."""
    name = words.with_guesses(total.clues)
    if not total.total:
        return StepOpening(f"{name} has nothing {_counted(total)}")
    only_rules_out = deduction.facts and all(
        kind_of(fact) not in ("in", "placed") for fact in deduction.facts
    )
    return StepOpening(
        f"{name} has {'only ' if only_rules_out else ''}{words.some(total.total, _counted(total))}"
    )


def _comparison(words: Vocabulary, total: Sum) -> StepOpening:
    """Says how two clues differ, and how their scores do."""
    [larger], [smaller] = total.added, total.taken
    only_in_larger = {item: weight for item, weight in total.weights.items() if weight > 0}
    only_in_smaller = {item: -weight for item, weight in total.weights.items() if weight < 0}
    if not (only_in_larger or only_in_smaller):
        in_order = sorted((larger, smaller), key=lambda equation: equation.clue or 0)
        totals = listed(equation.total for equation in in_order)
        same = f"{words.with_guesses(total.clues)} hold the same {words.noun}s"
        return StepOpening(f"{same}, but have {totals} {_counted(total)}", is_compound=True)
    both = f"{words.name(larger.clue or 0)} and {words.name(smaller.clue or 0)}"
    if isinstance(total, ColorSum):
        one, other = words.copies(only_in_larger) or "nothing", words.copies(only_in_smaller) or "nothing"
        change = f"{both} have the same {words.noun}s, but for {one} in one and {other} in the other"
    else:
        places = sorted({position for _, position in (*only_in_larger, *only_in_smaller)})
        where = listed(map(ordinal, places), most=ALL)
        change = f"{both} differ only in the {where} {'places' if len(places) > 1 else 'place'}"
    moves = f"falls from {larger.total} to {smaller.total}" if total.total else f"stays at {larger.total}"
    text = f"{change}. From the one to the other, the number of {_counted(total)} {words.noun}s {moves}"
    return StepOpening(text, is_compound=isinstance(total, ColorSum))


def _scores(words: Vocabulary, total: Sum) -> str:
    """The added clues and their matches, as in `clues 1 (123) and 2 (456) have 1 + 2 = 3 right digits`."""
    names = words.with_guesses([equation.clue for equation in total.added if equation.clue is not None])
    matches = [equation.total for equation in total.added]
    if len(matches) == 1:
        return f"{names} has {words.some(matches[0], _counted(total))}"
    noun = words.noun if sum(matches) == 1 else f"{words.noun}s"
    return f"{names} have {' + '.join(map(str, matches))} = {sum(matches)} {_counted(total)} {noun}"


def _places_added_up(words: Vocabulary, total: Sum) -> StepOpening:
    """Adds up the exact matches of several clues, and says which places may count twice."""
    if total.shared:
        agreement = f"They agree only on {words.pegs(total.shared)}, so any other place counts once at most"
    else:
        agreement = "They agree nowhere, so each place counts once at most"
    return StepOpening(f"{_scores(words, total)}. {agreement}", is_compound=True)


def _colors_that_overlap(words: Vocabulary, total: Sum) -> StepOpening:
    """Sets clues that share a colour against the whole code.

    If they have more matches than pegs, it counts twice.
    """
    scores, shared, pegs = _scores(words, total), words.copies(total.shared), words.some(total.board.pegs)
    if total.total <= 0:
        return StepOpening(f"{scores}, and they share only {shared}. The code has {pegs}")
    excess = f"{scores}, but the code has only {pegs}, so some {words.noun} is counted twice"
    return StepOpening(f"{excess}. The only {words.noun} that they share is {shared}", is_compound=True)


def _colors_apart(words: Vocabulary, deduction: Deduction, total: Sum) -> StepOpening:
    """Sets clues that share nothing against the whole code, which they overfill, fill, or leave room in."""
    scores, board = _scores(words, total), total.board
    if len(total.clues) > 1:
        shared = f"only {words.copies(total.shared)}, which is out" if total.shared else "none"
        scores += f", and share {shared}"
    if total.total > 0:
        return StepOpening(f"{scores}, and the code has only {words.some(board.pegs)}")
    if total.total == 0:
        return StepOpening(f"{scores}. That is the whole code")
    room = words.some(-total.total, "more")
    if deduction.facts and kind_of(deduction.facts[0]) == "in":
        candidates = [show_color(color) for color in board.colors if total.weights.get((color, 1))]
        if board.repeats:
            candidates.append("a repeat")
        room += f", which must be {listed(candidates, 'or', ALL)}"
    return StepOpening(f"{scores}. Besides that, the code has room for just {room}", leaves_room=True)
