"""A puzzle's grade: how many of its clues must be used at once, and how long its solution may be."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Literal

from mastermind.errors import InputError
from mastermind.game import Board
from mastermind.model.choice import is_small
from mastermind.model.problem import Problem
from mastermind.puzzles.facts import Fact
from mastermind.puzzles.prover import Prover
from mastermind.puzzles.ways import ways_to_meet

Difficulty = Literal["easy", "medium", "hard"]

DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")

_LONGEST = {"easy": (6, 130), "medium": (8, 220), "hard": (11, 350)}  # steps and words, on three pegs
_MOST_PEGS = 4  # on which the length of a solution is held to its grade


def hardest_round(clues_combined: Iterable[int]) -> int:
    """The most clues that any round of solving a puzzle has to combine, and at least one."""
    return max([1, *clues_combined])


def difficulty_of(clues_combined: Iterable[int]) -> Difficulty:
    """A puzzle's grade, given how many clues each round of solving it has to combine.

    It is easy if one clue at a time is always enough, medium if some round needs two, and else hard.
    """
    return DIFFICULTIES[hardest_round(clues_combined) - 1]


def require_grades(board: Board) -> None:
    """Raises if there is no grade to choose on this board."""
    if board.has_code_list:
        raise InputError(
            "a puzzle on a list of codes has no grade to choose: each clue only crosses codes out"
        )


def has_short_solutions(board: Board) -> bool:
    """Whether a grade bounds the length of a solution on this board."""
    return board.pegs <= _MOST_PEGS and is_small(board) and not board.lies.most


def has_plain_steps(problem: Problem) -> bool:
    """Whether the techniques can do without subtle steps. They are made for the standard scoring."""
    conditions = (ways_to_meet(given.constraint, problem.board) for given in problem.givens)
    return problem.board.scoring == "standard" and all(conditions)


def longest_solution(board: Board, grade: Difficulty) -> tuple[float, float]:
    """The most steps, and the most words, that a solution of this grade should have."""
    scale = max(board.pegs / 3, 1) ** 2
    steps, words = _LONGEST[grade]
    return steps * scale, words * scale


def most_suppositions(problem: Problem, grade: Difficulty) -> int:
    """How many a plain solution may have. More would nearly always make it too long."""
    if grade == "easy" or (grade == "medium" and not problem.givens):
        return 0
    return 1 if problem.board.pegs <= 3 else 3


def clues_per_round(prover: Prover, wanted: Sequence[Fact]) -> Iterator[int]:
    """Solves a puzzle in rounds, and yields how many clues each round needs at once.

    A round uses the smallest set of clues that gives one of the `wanted` facts. The last round is the one
    that finds them all, finds a contradiction, or needs three clues or more, which counts as three.
    """
    while wanted:
        size, found = _fewest_clues_with_news(prover, wanted)
        yield size
        if found is None:
            return
        prover, news = prover.knowing(found), set(found)
        wanted = [fact for fact in wanted if fact not in news]


def _fewest_clues_with_news(prover: Prover, wanted: Sequence[Fact]) -> tuple[int, list[Fact] | None]:
    """The size of a smallest set of clues that gives some of the wanted facts, and those facts.

    In place of the facts it returns None if that set is a contradiction, or if no two clues are enough.
    """
    clues = prover.problem.clues
    for size in range(3):
        for chosen in combinations(clues, size):
            found = prover.consequences(chosen, wanted)
            if found is None or found:
                return size, found
    return min(len(clues), 3), None
