"""The link between what is known and what follows, in a step that reads one clue.

Most such steps need none: "614 has one right digit. 6 and 1 are out, so 4 is in."
"""

from collections.abc import Mapping

from mastermind.notation.codes import show_color
from mastermind.notation.words import listed, ordinal
from mastermind.puzzles.equations import ColorSum, PlaceSum
from mastermind.puzzles.facts import Fact, Place, Tally, copies_ruled_out, is_positive, kind_of
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.techniques import Deduction
from mastermind.puzzles.vocabulary import Vocabulary


def link_of(words: Vocabulary, deduction: Deduction, known: str, cited: Mapping[Fact, int]) -> str:
    """A sentence with the premises and what they mean for the clue; "" if the conclusion is plain without it.

    `known` is the premises in words, and `cited` gives the clue that shows a premise at a glance.
    """
    clue = deduction.technique
    if clue.name != "clue" or not known:
        return ""
    grid = Grid(words.problem.board, deduction.premises)
    if isinstance(clue, ColorSum):
        return _on_repeats(words, deduction, clue, grid, known)
    if not isinstance(clue, PlaceSum) or not clue.total:
        return ""
    if all(map(is_positive, deduction.facts)):
        return _misplaced_pegs(words, clue, grid, cited)
    well_placed = [color for color, at in clue.weights if grid.placed.get(at) == color]
    if len(well_placed) == clue.total == len(deduction.premises):
        return f"{known}, as in the clue, so no other {words.noun} of the clue is well placed"
    return ""


def _on_repeats(words: Vocabulary, deduction: Deduction, clue: ColorSum, grid: Grid, known: str) -> str:
    """Says which pegs of the clue are right, if the step is about a colour that the clue repeats."""
    tallies = [fact for fact in deduction.facts if isinstance(fact, Tally)]
    if spare := copies_ruled_out(fact for fact in tallies if kind_of(fact) == "few"):
        copies = words.copies(spare, after_no=True)
        if clue.reach(grid).low == clue.total:
            return f"{known}, so nothing else in the clue is right, not even its {copies}"
        return f"{known}, so the clue's {copies} cannot be right as well"
    right = grid.after(tallies).copies_in(clue.weights)
    if not tallies or all(copy == 1 for _color, copy in right):
        return ""
    verb = "are" if len(right) == clue.total else "include"
    return f"{known}, so the clue's right {words.noun}s {verb} {words.copies(right)}"


def _misplaced_pegs(words: Vocabulary, clue: PlaceSum, grid: Grid, cited: Mapping[Fact, int]) -> str:
    """As in `that cannot be the 6 (5 has that place)`; "" if the premises name the misplaced pegs already."""
    guess = [color for color, _position in clue.weights]
    misplaced = [Place(at, color, holds=False) for color, at in clue.weights if color not in grid.open[at]]
    if all(grid.most[peg.color] == 0 or peg in grid.facts for peg in misplaced):
        return ""
    reasons = [(peg.color, _reason(words, grid, peg, cited)) for peg in misplaced]
    names = []
    for peg, (color, reason) in zip(misplaced, reasons):
        if guess.count(color) == 1:
            names.append(f"the {show_color(color)} ({reason})")
        elif reasons.count((color, reason)) == guess.count(color):  # one reason serves for all of them
            names.append(f"any {show_color(color)} ({reason})")
        else:
            names.append(f"the {show_color(color)} in the {ordinal(peg.position)} place ({reason})")
    verb = "that cannot be" if clue.total == 1 else "those cannot include"
    return f"{verb} {listed(dict.fromkeys(names), 'or')}"


def _reason(words: Vocabulary, grid: Grid, peg: Place, cited: Mapping[Fact, int]) -> str:
    """Why the grid does not let this colour be at this place."""
    if grid.most[peg.color] == 0:
        return "it is out"
    if peg.position in grid.placed:
        return f"{show_color(grid.placed[peg.position])} has that place"
    if peg not in grid.facts:  # all its pegs are placed
        places = [at for at, color in sorted(grid.placed.items()) if color == peg.color]
        return f"the code has it {'only ' if grid.board.repeats else ''}{words.where(places)}"
    source = f", by {words.name(cited[peg], with_guess=False)}" if peg in cited else ""
    return f"we know {show_color(peg.color)} is not {words.where([peg.position])}{source}"
