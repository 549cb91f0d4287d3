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
from mastermind.puzzles.grades import DIFFICULTIES, Difficulty, difficulty_of, hardest_round, require_grades
from mastermind.puzzles.setting import Puzzle, Setter
from mastermind.puzzles.solution import fitting_length

_TRIES, _TRIES_AT_A_GRADE = 400, 15_000
_PATIENCE = 40  # changes without progress, before starting afresh


class Wishes(NamedTuple):
    clues: int | None = None
    difficulty: Difficulty | None = None
    secret: Code | None = None


def make_puzzles(blank: Problem, wishes: Wishes, count: int, rng: Random, solver: Solver) -> Iterator[Puzzle]:
    """Yields different puzzles, each within the time limit, or raises OutOfTime saying what was found."""
    board, seen = blank.board, set[frozenset[Turn]]()
    if wishes.difficulty:
        require_grades(board)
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
        for _ in range(_TRIES_AT_A_GRADE if wishes.difficulty else _TRIES):
            puzzle = setter.varied(nearest.puzzle) if nearest.puzzle else setter.fresh(wishes.secret)
            if not setter.needs_its_givens(puzzle):
                nearest.note_no_progress()
                continue
            rounds = setter.clues_per_round(puzzle) if wishes.difficulty else []
            clues, grade = len(puzzle.turns), difficulty_of(rounds)
            misses.sizes.add(clues)
            misses.grades.add(grade)
            is_as_wished = wishes.clues in (None, clues) and wishes.difficulty in (None, grade)
            if is_as_wished and frozenset(puzzle.turns) not in seen:
                if not wishes.difficulty or _has_a_fitting_solution(setter, puzzle, grade, misses):
                    return puzzle
                misses.too_long += 1  # its solution is too long or too subtle for the grade
            setter.adjust_clue_strength(wishes.clues, reached=clues)
            if wishes.difficulty:
                nearest.consider(puzzle, _distance(rounds, wishes.difficulty))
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
        """Keeps a puzzle as the nearest so far, if it is no farther from the wanted grade."""
        if not self.puzzle or distance < self.distance:
            self.puzzle, self.distance, self.tries_without_progress = puzzle, distance, 0
            return
        if distance == self.distance:
            self.puzzle = puzzle
        self.note_no_progress()

    def note_no_progress(self) -> None:
        """After too many tries with no progress, the nearest is dropped, so that the search starts afresh."""
        self.tries_without_progress += 1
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


def _has_a_fitting_solution(setter: Setter, puzzle: Puzzle, grade: Difficulty, misses: _Misses) -> bool:
    """A medium puzzle may need a supposition only once many others have failed."""
    may_suppose = grade == "hard" or misses.too_long >= _PATIENCE
    return fitting_length(setter.prover(puzzle), puzzle.answer, grade, may_suppose) is not None


def _distance(rounds: list[int], difficulty: Difficulty) -> tuple[int, int]:
    """How far a puzzle is from a grade, as a pair to compare: smaller is nearer.

    A grade is the number of clues that the hardest of the `rounds` needs at once. The first number is the
    difference in that. The second breaks ties by how many rounds are that hard.
    """
    hardest, wanted = hardest_round(rounds), DIFFICULTIES.index(difficulty) + 1
    if hardest < wanted:  # too easy, so the more such rounds the better
        return wanted - hardest, -rounds.count(hardest)
    return hardest - wanted, rounds.count(hardest) if hardest > 1 else 0
