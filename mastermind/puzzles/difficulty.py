"""Searching for puzzles of a grade. Hard ones are rare, so a near miss is changed a clue at a time."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from mastermind.errors import InputError, OutOfTime
from mastermind.game import Code, Turn
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.notation.codes import show_code
from mastermind.notation.words import listed, plural
from mastermind.puzzles.grades import DIFFICULTIES, Difficulty, clues_per_round, difficulty_of
from mastermind.puzzles.prover import prover_for
from mastermind.puzzles.setting import Puzzle, Setter
from mastermind.puzzles.solution import fitting_length

_TRIES = 4000
_PATIENCE = 40  # changes without progress, before starting afresh


class Wishes(NamedTuple):
    clues: int | None = None
    difficulty: Difficulty | None = None
    secret: Code | None = None


def make_puzzles(blank: Problem, wishes: Wishes, count: int, rng: Random, solver: Solver) -> Iterator[Puzzle]:
    """Yields different puzzles, each within the time limit, or raises OutOfTime saying what was found."""
    board, seen = blank.board, set[frozenset[Turn]]()
    if wishes.difficulty and board.has_code_list:
        raise InputError(
            "a puzzle on a list of codes has no grade to choose: each clue only crosses codes out"
        )
    if wishes.clues and wishes.clues >= board.size:
        raise InputError(
            f"with {plural(board.size, 'code')}, some of {plural(wishes.clues, 'clue')} must be spare"
        )
    if wishes.secret and not blank.without_turns().admits(wishes.secret):
        raise InputError(f"the secret {show_code(wishes.secret)} does not obey the side conditions")
    for _ in range(count):
        deadline = solver.deadline()
        puzzle = _search(Setter(blank, rng, solver.choose(board, "survey"), deadline), wishes, seen, solver)
        if solver.choose(board, "decide").find(puzzle.problem.other_than(puzzle.answer), solver.deadline()):
            raise AssertionError(f"the engines disagree about {puzzle}")
        seen.add(frozenset(puzzle.problem.turns))
        yield puzzle


def _search(setter: Setter, wishes: Wishes, seen: set[frozenset[Turn]], solver: Solver) -> Puzzle:
    """Makes puzzles until one is new and has the wished number of clues and grade; or raises OutOfTime.

    With a grade, the search is a hill climb: each try varies the puzzle that has come nearest to it so far.
    """
    misses, nearest = _Misses(), _Nearest()
    with suppress(OutOfTime):
        for _ in range(_TRIES if wishes.difficulty else _TRIES // 10):
            puzzle = setter.varied(nearest.puzzle) if nearest.puzzle else setter.fresh(wishes.secret)
            if not setter.needs_its_givens(puzzle):
                continue
            clues_combined = _clues_combined(setter, puzzle) if wishes.difficulty else []
            clues, grade = len(puzzle.turns), difficulty_of(clues_combined)
            misses.sizes.add(clues)
            misses.grades.add(grade)
            is_as_wished = wishes.clues in (None, clues) and wishes.difficulty in (None, grade)
            if is_as_wished and frozenset(puzzle.turns) not in seen:
                if not wishes.difficulty or fitting_length(
                    prover_for(puzzle.problem, setter.engine, setter.deadline), puzzle.answer, grade
                ):
                    return puzzle
                misses.too_long += 1  # its solution is too long or too subtle for the grade
            setter.adjust_clue_strength(wishes.clues, reached=clues)
            if wishes.difficulty:
                nearest.consider(puzzle, _distance(clues_combined, wishes.difficulty))
    raise OutOfTime(misses.describe(wishes, has_made_some=bool(seen), seconds=solver.time_limit))


@dataclass
class _Nearest:
    """The puzzle that is nearest to a grade so far.

    It is given up after too many changes that bring no progress.
    """

    puzzle: Puzzle | None = None
    distance: tuple[int, int] = (0, 0)
    tries_without_progress: int = 0

    def consider(self, puzzle: Puzzle, distance: tuple[int, int]) -> None:
        """Keeps a puzzle as the nearest so far, if it is no farther from the wanted grade.

        After too many puzzles with no progress, the nearest is dropped, so that the search starts afresh.
        """
        is_progress = not self.puzzle or distance < self.distance
        self.tries_without_progress = 0 if is_progress else self.tries_without_progress + 1
        if is_progress or distance == self.distance:
            self.puzzle, self.distance = puzzle, distance
        if self.tries_without_progress >= _PATIENCE:
            self.puzzle = None


@dataclass
class _Misses:
    """What a search has found in place of what was wished."""

    sizes: set[int] = field(default_factory=set)
    grades: set[Difficulty] = field(default_factory=set)
    too_long: int = 0  # puzzles of the right grade, whose solutions were not

    def describe(self, wishes: Wishes, has_made_some: bool, seconds: float) -> str:
        """The message of a search that has failed: what was wanted, and what was found."""
        if not self.sizes:
            return f"no puzzle that needs all its clues was proved within {seconds:g} s"
        wanted = " ".join(filter(None, ["other" if has_made_some else "", wishes.difficulty, "puzzle"]))
        if wishes.clues:
            wanted += f" of exactly {plural(wishes.clues, 'clue')}"
        found = f"had {min(self.sizes)} to {max(self.sizes)} clues"
        if wishes.difficulty:
            found += f", and were {listed((grade for grade in DIFFICULTIES if grade in self.grades), 'or')}"
        if self.too_long:
            found += f"; {self.too_long} had too long a solution"
        return f"found no {wanted} with no clue to spare; those that were found {found}"


def _clues_combined(setter: Setter, puzzle: Puzzle) -> list[int]:
    """For each round of deductions that solves the puzzle, the number of turns that it needs at once."""
    prover = prover_for(puzzle.problem, setter.engine, setter.deadline)
    return list(clues_per_round(prover, prover.notebook.true_of(puzzle.answer)))


def _distance(clues_combined: list[int], difficulty: Difficulty) -> tuple[int, int]:
    """How far a puzzle is from a grade, as a pair to compare: smaller is nearer.

    A grade is the number of turns that the hardest round of deductions needs at once. The first number is the
    difference in that. The second breaks ties by how many rounds are that hard.
    """
    hardest, wanted = max([1, *clues_combined]), DIFFICULTIES.index(difficulty) + 1
    rounds = clues_combined.count(hardest)
    if hardest > wanted:  # too hard, so the fewer such rounds the better
        return hardest - wanted, rounds
    return wanted - hardest, -rounds  # not too hard, so the more the better
