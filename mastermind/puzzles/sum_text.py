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


def opening_of_sum(words: Vocabulary, deduction: Deduction, combination: Sum) -> StepOpening:
    """The opening for a deduction whose technique is this sum."""
    if not combination.clues:
        return StepOpening(f"the code has {words.some(combination.board.pegs)}")
    if len(combination.added) == 1 and not combination.taken:
        return _one_clue(words, deduction, combination)
    if combination.name == "compare":
        return _comparison(words, combination)
    if not isinstance(combination, ColorSum):
        return _places_added_up(words, combination)
    if combination.shared and not premises_against_shared_colors(deduction):
        return _colors_that_overlap(words, combination)
    return _colors_apart(words, deduction, combination)


def premises_against_shared_colors(deduction: Deduction) -> list[Fact]:
    """The premises that rule out the colours which a sum's clues have in common.

    Returns none unless every such colour is ruled out.
    """
    shared = deduction.technique.shared if isinstance(deduction.technique, ColorSum) else {}
    facts: list[Fact] = [Tally(color, at_least=0, at_most=0) for color, _copy in shared]
    return facts if set(facts) <= set(deduction.premises) else []


def _counted(combination: Sum) -> str:
    """The word for the pegs that a sum counts."""
    return "right" if isinstance(combination, ColorSum) else "well placed"


def _one_clue(words: Vocabulary, deduction: Deduction, combination: Sum) -> StepOpening:
    """The opening for a single clue, as in `clue 2 (614) has only one right digit`.

    It says "only" if the deduction does nothing but rule things out.
    """
    name = words.with_guesses(combination.clues)
    if not combination.total:
        return StepOpening(f"{name} has nothing {_counted(combination)}")
    only_rules_out = deduction.facts and all(
        kind_of(fact) not in ("in", "placed") for fact in deduction.facts
    )
    only = "only " if only_rules_out else ""
    return StepOpening(f"{name} has {only}{words.some(combination.total, _counted(combination))}")


def _comparison(words: Vocabulary, combination: Sum) -> StepOpening:
    """Says how two clues differ, and how their scores do."""
    [larger], [smaller] = combination.added, combination.taken
    only_in_larger = {item: weight for item, weight in combination.weights.items() if weight > 0}
    only_in_smaller = {item: -weight for item, weight in combination.weights.items() if weight < 0}
    # Both equations are clues', so neither is None.
    larger_clue, smaller_clue = (
        larger.clue or 0,
        smaller.clue or 0,
    )
    if not (only_in_larger or only_in_smaller):
        in_order = (larger, smaller) if larger_clue < smaller_clue else (smaller, larger)
        totals = listed(equation.total for equation in in_order)
        same = f"{words.with_guesses(combination.clues)} hold the same {words.noun}s"
        return StepOpening(f"{same}, but have {totals} {_counted(combination)}", is_compound=True)
    both = f"{words.name(larger_clue)} and {words.name(smaller_clue)}"
    if isinstance(combination, ColorSum):
        one, other = words.copies(only_in_larger) or "nothing", words.copies(only_in_smaller) or "nothing"
        change = f"{both} have the same {words.noun}s, but for {one} in one and {other} in the other"
    else:
        places = sorted({position for _, position in (*only_in_larger, *only_in_smaller)})
        where = listed(map(ordinal, places), most=ALL)
        change = f"{both} differ only in the {where} {'places' if len(places) > 1 else 'place'}"
    moves = (
        f"falls from {larger.total} to {smaller.total}"
        if larger.total != smaller.total
        else f"stays at {larger.total}"
    )
    text = f"{change}. From the one to the other, the number of {_counted(combination)} {words.noun}s {moves}"
    return StepOpening(text, is_compound=isinstance(combination, ColorSum))


def _scores(words: Vocabulary, combination: Sum) -> str:
    """The added clues and their matches, as in `clues 1 (123) and 2 (456) have 1 + 2 = 3 right digits`."""
    names = words.with_guesses([equation.clue for equation in combination.added if equation.clue is not None])
    matches = [equation.total for equation in combination.added]
    if len(matches) == 1:
        return f"{names} has {words.some(matches[0], _counted(combination))}"
    noun = words.noun if sum(matches) == 1 else f"{words.noun}s"
    return f"{names} have {' + '.join(map(str, matches))} = {sum(matches)} {_counted(combination)} {noun}"


def _places_added_up(words: Vocabulary, combination: Sum) -> StepOpening:
    """Adds up the exact matches of several clues, and says which places may count twice."""
    if combination.shared:
        agreement = (
            f"They agree only on {words.pegs(combination.shared)}, so any other place counts once at most"
        )
    else:
        agreement = "They agree nowhere, so each place counts once at most"
    return StepOpening(f"{_scores(words, combination)}. {agreement}", is_compound=True)


def _colors_that_overlap(words: Vocabulary, combination: Sum) -> StepOpening:
    """The opening that compares the matches of clues which share a colour with the number of pegs.

    If they have more matches than the code has pegs, the shared colour must be counted twice.
    """
    scores, shared, pegs = (
        _scores(words, combination),
        words.copies(combination.shared),
        words.some(combination.board.pegs),
    )
    matches_beyond_pegs = combination.total
    if matches_beyond_pegs <= 0:
        return StepOpening(f"{scores}, and they share only {shared}. The code has {pegs}")
    too_many = f"{scores}, but the code has only {pegs}, so some {words.noun} is counted twice"
    return StepOpening(f"{too_many}. The only {words.noun} that they share is {shared}", is_compound=True)


def _colors_apart(words: Vocabulary, deduction: Deduction, combination: Sum) -> StepOpening:
    """The opening that compares the matches of some clues with the number of pegs.

    The clues share no colour, or only colours that are out. So their matches are too many, fill the code, or
    leave room in it.
    """
    scores, board = _scores(words, combination), combination.board
    if len(combination.clues) > 1:
        shared = f"only {words.copies(combination.shared)}, which is out" if combination.shared else "none"
        scores += f", and share {shared}"
    pegs_left = -combination.total  # the sum is the matches minus the pegs
    if pegs_left < 0:
        return StepOpening(f"{scores}, and the code has only {words.some(board.pegs)}")
    if pegs_left == 0:
        return StepOpening(f"{scores}. That is the whole code")
    room = words.some(pegs_left, "more")
    if deduction.facts and kind_of(deduction.facts[0]) == "in":
        # The first copy of a colour that the clues have cancels out of the sum. The others are what they
        # lack.
        candidates = [show_color(color) for color in board.colors if combination.weights.get((color, 1))]
        if board.repeats:
            candidates.append("a repeat")
        room += f", which must be {listed(candidates, 'or', ALL)}"
    return StepOpening(f"{scores}. Besides that, the code has room for just {room}", leaves_room=True)
