"""Searching for puzzles of a grade. Hard ones are rare, so a near miss is changed a clue at a time."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from mastermind.errors import InputError, OutOfTime
from mastermind.game import Code, Turn
from mastermind.model.choice import Solver, is_small
from mastermind.model.problem import Problem
from mastermind.notation.codes import show_code
from mastermind.notation.words import listed, plural
from mastermind.puzzles.prover import Prover, widths_of
from mastermind.puzzles.setting import Puzzle, Setter
from mastermind.puzzles.solution import DIFFICULTIES, Difficulty, difficulty_of, work_out

_TRIES = 4000
_PATIENCE = 40  # changes without progress, before starting afresh
_LONGEST = {"easy": (6, 130), "medium": (8, 220), "hard": (11, 350)}  # steps and words, on three pegs
_SHORTENED = 1.25  # by which a first solution can usually be shortened
_MOST_PEGS = 4  # on which the length of a solution is held to its grade


class Wishes(NamedTuple):
    clues: int | None = None
    difficulty: Difficulty | None = None
    secret: Code | None = None


def make_puzzles(blank: Problem, wishes: Wishes, count: int, rng: Random, solver: Solver) -> Iterator[Puzzle]:
    """Yields different puzzles, each within the time limit, or raises OutOfTime saying what was found."""
    board, seen = blank.board, set[frozenset[Turn]]()
    if wishes.difficulty and board.codes:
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
    sizes: set[int] = set()
    grades: set[Difficulty] = set()
    nearest, least, idle, too_long = None, (0, 0), 0, 0
    with suppress(OutOfTime):
        for _ in range(_TRIES if wishes.difficulty else _TRIES // 10):
            puzzle = setter.varied(nearest) if nearest else setter.fresh(wishes.secret)
            if not setter.needs_its_givens(puzzle):
                continue
            widths = _widths(setter, puzzle) if wishes.difficulty else []
            sizes.add(size := len(puzzle.problem.turns))
            grades.add(grade := difficulty_of(widths))
            is_new = frozenset(puzzle.problem.turns) not in seen
            if is_new and wishes.clues in (None, size) and wishes.difficulty in (None, grade):
                if not wishes.difficulty or _reads_as(grade, puzzle.problem, solver):
                    return puzzle
                too_long += 1
            setter.aim_at(wishes.clues, size)
            if wishes.difficulty:
                distance = _distance(widths, wishes.difficulty)
                idle = 0 if not nearest or distance < least else idle + 1
                if not nearest or distance <= least:
                    nearest, least = puzzle, distance
                nearest = nearest if idle < _PATIENCE else None
    reached = _what_was_reached(wishes, sizes, grades, len(seen), solver)
    raise OutOfTime(f"{reached}; {too_long} had too long a solution" if too_long else reached)


def _reads_as(grade: Difficulty, problem: Problem, solver: Solver) -> bool:
    """Whether the solution is as short and as plain as the grade promises."""
    board = problem.board
    if board.pegs > _MOST_PEGS or not is_small(board) or board.lies.most:
        return True
    scale = max(board.pegs / 3, 1) ** 2
    steps, words = (most * scale for most in _LONGEST[grade])
    # Side conditions and other scoring rules give few equations, so their solutions list codes.
    may_list = not problem.is_plain or board.scoring != "standard"
    draft = work_out(problem, solver, chains=0)  # a tenth of the work, and most puzzles fail here
    if draft.words > _SHORTENED * words or not (draft.is_plain or may_list):
        return False
    solution = work_out(problem, solver)
    supposes = grade == "easy" and any(step.technique == "cases" for step in solution.steps)
    is_plain = may_list or (solution.is_plain and not supposes)
    return is_plain and len(solution.steps) <= steps and solution.words <= words


def _widths(setter: Setter, puzzle: Puzzle) -> list[int]:
    """For each round of deductions that solves the puzzle, the number of turns that it needs at once."""
    prover = Prover(puzzle.problem, setter.engine.for_one_game(), setter.deadline)
    return list(widths_of(prover, prover.notebook.true_of(puzzle.answer)))


def _distance(widths: list[int], difficulty: Difficulty) -> tuple[int, int]:
    """What the local search minimises: the widest step's distance from the grade, then a tie-break."""
    widest, wanted = max([1, *widths]), DIFFICULTIES.index(difficulty) + 1
    return abs(widest - wanted), widths.count(widest) if widest > wanted else -widths.count(widest)


def _what_was_reached(
    wishes: Wishes, sizes: set[int], grades: set[Difficulty], made: int, solver: Solver
) -> str:
    if not sizes:
        return f"no puzzle that needs all its clues was proved within {solver.time_limit:g} s"
    kind = " ".join(filter(None, ["other" if made else "", wishes.difficulty, "puzzle"]))
    size = f" of exactly {plural(wishes.clues, 'clue')}" if wishes.clues else ""
    graded = (
        f", and were {listed((g for g in DIFFICULTIES if g in grades), 'or')}" if wishes.difficulty else ""
    )
    return (
        f"found no {kind}{size} with no clue to spare; those that "
        f"were found had {min(sizes)} to {max(sizes)} clues{graded}"
    )
