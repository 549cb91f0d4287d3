"""How a step opens when it reads, compares or adds up clues."""

from typing import NamedTuple

from mastermind.notation.codes import show_color
from mastermind.notation.words import listed, ordinal
from mastermind.puzzles.equations import ColorSum, Equation, Sum
from mastermind.puzzles.facts import Fact, Tally, kind_of
from mastermind.puzzles.techniques import Deduction
from mastermind.puzzles.vocabulary import ALL, Vocabulary


class StepOpening(NamedTuple):
    """What a step starts from. What is known, and what follows, come after it."""

    text: str
    needs_a_full_stop: bool = False  # it has a "so" or a "but", so that what follows starts a new sentence
    leaves_room: bool = False  # it ends on how many more pegs the code has room for


def opening_of_sum(words: Vocabulary, deduction: Deduction, combination: Sum) -> StepOpening:
    """The opening for a deduction whose technique is this sum."""
    if not combination.clues:
        return StepOpening(f"the code has {words.some(combination.board.pegs)}")
    if len(combination.added) == 1 and not combination.subtracted:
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
    """The opening for one clue minus another: how their guesses differ, and how their scores do."""
    [larger], [smaller] = combination.added, combination.subtracted
    counted = _counted(combination)
    are_guesses_alike = not any(combination.weights.values())  # every peg of one cancels a peg of the other
    if are_guesses_alike:
        totals = listed(equation.total for equation in sorted((larger, smaller), key=_clue_of))
        same = f"{words.with_guesses(combination.clues)} hold the same {words.noun}s"
        return StepOpening(f"{same}, but have {totals} {counted}", needs_a_full_stop=True)
    both = f"{words.name(_clue_of(larger))} and {words.name(_clue_of(smaller))}"
    is_about_colors = isinstance(combination, ColorSum)
    difference = (
        _colors_that_differ(words, combination) if is_about_colors else _places_that_differ(combination)
    )
    if larger.total == smaller.total:
        change = f"stays at {larger.total}"
    else:
        change = f"falls from {larger.total} to {smaller.total}"
    text = f"{both} {difference}. From the one to the other, the number of {counted} {words.noun}s {change}"
    return StepOpening(text, needs_a_full_stop=is_about_colors)


def _clue_of(equation: Equation) -> int:
    """The index of the clue that an equation comes from. It must come from one."""
    assert equation.clue is not None
    return equation.clue


def _colors_that_differ(words: Vocabulary, difference: Sum) -> str:
    """How two guesses differ, as in `have the same digits, but for 3 in one and 7 in the other`."""
    only_in_first = {peg: weight for peg, weight in difference.weights.items() if weight > 0}
    only_in_second = {peg: -weight for peg, weight in difference.weights.items() if weight < 0}
    one, other = words.copies(only_in_first) or "nothing", words.copies(only_in_second) or "nothing"
    return f"have the same {words.noun}s, but for {one} in one and {other} in the other"


def _places_that_differ(difference: Sum) -> str:
    """Where two guesses differ, as in `differ only in the first and third places`."""
    places = sorted({position for (_color, position), weight in difference.weights.items() if weight})
    where = listed(map(ordinal, places), most=ALL)
    return f"differ only in the {where} {'places' if len(places) > 1 else 'place'}"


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
    return StepOpening(f"{_scores(words, combination)}. {agreement}", needs_a_full_stop=True)


def _colors_that_overlap(words: Vocabulary, combination: Sum) -> StepOpening:
    """The start of a step on clues that share a colour.

    If they have more matches together than the code has pegs, it says that this colour is counted twice.
    """
    scores, shared = _scores(words, combination), words.copies(combination.shared)
    pegs = words.some(combination.board.pegs)
    matches = sum(equation.total for equation in combination.added)
    if matches <= combination.board.pegs:
        return StepOpening(f"{scores}, and they share only {shared}. The code has {pegs}")
    too_many = f"{scores}, but the code has only {pegs}, so some {words.noun} is counted twice"
    return StepOpening(
        f"{too_many}. The only {words.noun} that they share is {shared}", needs_a_full_stop=True
    )


def _colors_apart(words: Vocabulary, deduction: Deduction, combination: Sum) -> StepOpening:
    """The start of a step on clues that share no colour, or only colours that are out.

    For example: `clues 1 and 2 have 1 + 2 = 3 right digits, and share none. That is the whole code`. Their
    matches may also be too many for the code, or leave room in it.
    """
    scores, board = _scores(words, combination), combination.board
    if len(combination.clues) > 1:
        shared = f"only {words.copies(combination.shared)}, which is out" if combination.shared else "none"
        scores += f", and share {shared}"
    pegs_left = board.pegs - sum(equation.total for equation in combination.added)
    if pegs_left < 0:
        return StepOpening(f"{scores}, and the code has only {words.some(board.pegs)}")
    if pegs_left == 0:
        return StepOpening(f"{scores}. That is the whole code")
    room = words.some(pegs_left, "more")
    finds_a_color = deduction.facts and kind_of(deduction.facts[0]) == "in"
    if finds_a_color:
        room += f", which must be {listed(_fillers(combination), 'or', ALL)}"
    return StepOpening(f"{scores}. Besides that, the code has room for just {room}", leaves_room=True)


def _fillers(combination: Sum) -> list[str]:
    """What may fill the room that some clues leave in the code: a colour that they lack, or a repeat."""
    board = combination.board
    # The sum is the clues minus the whole code, so a colour that one clue has cancels out, with weight 0.
    lacking = [show_color(color) for color in board.colors if combination.weights.get((color, 1))]
    return [*lacking, "a repeat"] if board.repeats else lacking
