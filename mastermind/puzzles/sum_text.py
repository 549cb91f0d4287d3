"""The words of a step that reads, compares or adds up clues."""

from typing import NamedTuple

from mastermind.notation.codes import show_color
from mastermind.notation.words import listed, ordinal
from mastermind.puzzles.equations import ColorSum, Equation, Sum
from mastermind.puzzles.facts import Fact, Tally, copies_ruled_out, is_positive, kind_of
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.techniques import Deduction
from mastermind.puzzles.vocabulary import ALL, Vocabulary, number_word, sentences


class StepOpening(NamedTuple):
    """What a step starts from. What is known, and what follows, come after it."""

    text: str
    needs_a_full_stop: bool = False  # it has a "so" or a "but", so that what follows starts a new sentence


def opening_of_sum(words: Vocabulary, deduction: Deduction, combination: Sum) -> StepOpening:
    """The opening for a deduction whose technique is this sum."""
    if not combination.clues:
        return StepOpening(f"the code has {_whole_code(words, combination)}")
    if len(combination.added) == 1 and not combination.subtracted:
        return _one_clue(words, deduction, combination)
    if combination.name == "compare":
        return _comparison(words, combination)
    if not isinstance(combination, ColorSum):
        return _places_added_up(words, combination)
    if combination.shared and not premises_against_shared_colors(deduction):
        return _colors_that_overlap(words, combination)
    return _colors_apart(words, combination)


def premises_against_shared_colors(deduction: Deduction) -> list[Fact]:
    """The premises that rule out the colours which a sum's clues have in common.

    Returns none unless every such colour is ruled out.
    """
    shared = deduction.technique.shared if isinstance(deduction.technique, ColorSum) else {}
    facts: list[Fact] = [Tally(color, at_least=0, at_most=0) for color, _copy in shared]
    return facts if set(facts) <= set(deduction.premises) else []


def _whole_code(words: Vocabulary, combination: Sum) -> str:
    """The pegs of a code, as in `three different digits`."""
    board = combination.board
    return words.some(board.pegs, "different" if not board.repeats and board.pegs > 1 else "")


def word_for_matches(combination: Sum) -> str:
    """The word for the pegs that a sum counts."""
    return "right" if isinstance(combination, ColorSum) else "well placed"


def _one_clue(words: Vocabulary, deduction: Deduction, combination: Sum) -> StepOpening:
    """The opening for a single clue, as in `clue 2 (614) has only one right digit`.

    It says "only" if the deduction does nothing but rule things out.
    """
    name = words.with_guesses(combination.clues)
    if not combination.total:
        return StepOpening(f"{name} has nothing {word_for_matches(combination)}")
    only_rules_out = deduction.facts and not any(map(is_positive, deduction.facts))
    only = "only " if only_rules_out else ""
    return StepOpening(f"{name} has {only}{words.some(combination.total, word_for_matches(combination))}")


def _comparison(words: Vocabulary, combination: Sum) -> StepOpening:
    """The opening for one clue minus another: how their guesses differ, and how their scores do."""
    [larger], [smaller] = combination.added, combination.subtracted
    counted = word_for_matches(combination)
    are_guesses_alike = not any(combination.weights.values())  # every peg of one cancels a peg of the other
    if are_guesses_alike:
        totals = listed(equation.total for equation in sorted((larger, smaller), key=_clue_of))
        same = f"{words.with_guesses(combination.clues)} hold the same {words.noun}s"
        return StepOpening(f"{same}, but have {totals} {counted}", needs_a_full_stop=True)
    first, second = words.name(_clue_of(larger)), words.name(_clue_of(smaller))
    if larger.total == smaller.total:
        scores = f"{first} and {second} each have {words.some(larger.total, counted)}"
    else:
        scores = (
            f"{first} has {words.some(larger.total, counted)}, and {second} only {number_word(smaller.total)}"
        )
    if isinstance(combination, ColorSum):
        return StepOpening(f"{scores}. {_colors_that_differ(words, combination)}", needs_a_full_stop=True)
    return StepOpening(f"{scores}. They {_places_that_differ(combination)}")


def _clue_of(equation: Equation) -> int:
    """The index of the clue that an equation comes from. It must come from one."""
    assert equation.clue is not None
    return equation.clue


def _colors_that_differ(words: Vocabulary, difference: Sum) -> str:
    """What two guesses share, and so what their scores tell of the rest of them."""
    [larger], [smaller] = difference.added, difference.subtracted
    only_in_first, only_in_second = larger.items - smaller.items, smaller.items - larger.items
    both = f"Both have {words.copies(larger.items & smaller.items)}"
    one, other = words.copies(only_in_first), words.copies(only_in_second)
    gap = words.some(difference.total, "more right" if other else "right")
    if not (one and other):
        return f"{both}, so that leaves {gap} for {one or other}"
    if only_in_first.total() > 1 or only_in_second.total() > 1:
        comparison = (
            f"{gap} among {one} than" if difference.total else f"as many right {words.noun}s among {one} as"
        )
        return f"{both}, so there {'is' if difference.total == 1 else 'are'} {comparison} among {other}"
    if difference.total > 1:
        return f"{both}, so {one} alone would have to make {gap}"
    only_difference = f"{both}, so the only difference is {one} against {other}"
    if difference.total:
        name = words.name(_clue_of(larger), with_guess=False)
        return f"{only_difference}. That alone gives {name} one more right {words.noun}"
    return f"{only_difference}. The number right stays the same, so {one} and {other} are both in or both out"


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
        return f"{names} has {words.some(matches[0], word_for_matches(combination))}"
    noun = words.noun if sum(matches) == 1 else f"{words.noun}s"
    addition = " + ".join(map(str, matches))
    return f"{names} have {addition} = {sum(matches)} {word_for_matches(combination)} {noun}"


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
    scores = _scores(words, combination)
    pegs = words.some(combination.board.pegs)
    matches = sum(equation.total for equation in combination.added)
    if matches <= combination.board.pegs:
        return StepOpening(f"{scores}. {_only_shared(words, combination)}. The code has {pegs}")
    excess = matches - combination.board.pegs
    are_several = excess > 1 and len(combination.clues) == 2  # three clues may count one peg thrice
    subject = f"at least {words.some(excess)} are" if are_several else f"some {words.noun} is"
    too_many = f"{scores}, but the code has only {pegs}, so {subject} counted twice"
    return StepOpening(f"{too_many}. {_only_shared(words, combination)}", needs_a_full_stop=True)


def _only_shared(words: Vocabulary, combination: Sum) -> str:
    """As in `They share only 8`."""
    shared = words.copies(combination.shared)
    if len(combination.clues) == 2:
        return f"They share only {shared}"
    return f"No two of them share anything but {shared}"


def _colors_apart(words: Vocabulary, combination: Sum) -> StepOpening:
    """The start of a step on clues that share no colour, or only colours that are out.

    Their matches may be too many for the code, be all of it, or leave room in it for other colours.
    """
    scores, room = _scores(words, combination), _room(combination)
    if combination.shared:
        verb = "is" if len(combination.shared) == 1 else "are"
        scores += f". {_only_shared(words, combination)}, which {verb} out"
    elif len(combination.clues) > 1:
        scores += f", and no {words.noun} in common"
    if room < 0:
        return StepOpening(f"{scores}, but the code has only {words.some(combination.board.pegs)}")
    clues = _those_clues(combination)
    if room == 0:
        return StepOpening(f"{scores}. So every {words.noun} of the code comes from {clues}")
    verb = "comes" if room == 1 else "come"
    text = f"{scores}. So just {words.some(room)} of the code {verb} from outside {clues}"
    return StepOpening(text, needs_a_full_stop=True)


def _room(combination: Sum) -> int:
    """How many pegs of the code are left over by the matches of the added clues."""
    return combination.board.pegs - sum(equation.total for equation in combination.added)


def _those_clues(combination: Sum) -> str:
    count = len(combination.clues)
    return f"these {number_word(count)} clues" if count > 1 else "this clue"


def text_of_room(words: Vocabulary, deduction: Deduction, known: str) -> str | None:
    """The text of a step on the pegs that come from outside some clues; None for any other step.

    Either those pegs are all known, so that no other fits in; or just enough are left to be them.
    """
    combination, facts = deduction.technique, deduction.facts
    if not isinstance(combination, ColorSum) or combination.name != "count":
        return None
    if combination.shared and not premises_against_shared_colors(deduction):
        return None
    opening, conclusion = _colors_apart(words, combination).text, words.facts(facts)
    grid, room = Grid(combination.board, deduction.premises), _room(combination)
    # The sum is the clues minus the whole code, so a peg that no clue has is left with a negative weight.
    outside = [peg for peg, weight in combination.weights.items() if weight < 0]
    if all(map(is_positive, facts)):
        others = [show_color(color) for color, copy in outside if copy == 1]
        choice = listed([*others, "a repeat"] if combination.board.repeats else others, "or", ALL)
        return sentences(
            f"{opening}: {choice}", f"but {known}, so {conclusion}" if known else f"so {conclusion}"
        )
    fillers = grid.copies_in(outside)
    if any(map(is_positive, facts)) or len(fillers) != room:
        return None
    are_all_out = all(kind_of(fact) == "out" for fact in facts)
    lacking = copies_ruled_out(facts)
    if room == 0:
        they_have = "they have" if len(combination.clues) > 1 else "it has"
        ending = "those are out" if are_all_out and len(facts) > 1 else conclusion
        return sentences(opening, f"{they_have} no {words.copies(lacking, after_no=True)}, so {ending}")
    not_there = f"not in {words.names(combination.clues)}"
    verb, so_they_are = (
        ("are", f"they are those {words.some(room)}") if room > 1 else ("is", f"it is that {words.noun}")
    )
    ending = f"is out: {words.copies(lacking)}" if are_all_out else f"has no room, and {conclusion}"
    return sentences(
        opening,
        f"we know {words.copies(fillers)} {verb} in the code but {not_there}, so {so_they_are}",
        f"anything else that is {not_there} {ending}",
    )
