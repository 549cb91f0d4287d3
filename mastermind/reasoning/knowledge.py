"""What the clues settle about each position and colour."""

from collections import Counter
from contextlib import suppress
from itertools import product
from typing import Literal, NamedTuple

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Board
from mastermind.model.choice import Solver, briefly
from mastermind.model.constraints import has
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem

Cell = tuple[int, str]  # a position, counted from 0, and a colour
Status = Literal["certain", "possible", "ruled out", "undecided"]

_PROBING_SECONDS = 5


class Knowledge(NamedTuple):
    status: dict[Cell, Status]
    shares: dict[Cell, float] | None  # of the remaining codes, where they could be counted


def knowledge_of(problem: Problem, solver: Solver) -> Knowledge:
    board = problem.board
    engine, deadline = solver.choose(board, "survey"), solver.deadline()
    cells = list(product(range(board.pegs), board.colors))
    counts, counted = _count(engine, problem, cells, briefly("count", board, deadline))
    possible = set(+counts)
    if counted:
        impossible = set(cells) - possible
    else:
        impossible = _probe(engine, problem, cells, possible, deadline.within(_PROBING_SECONDS))
    total = counts.total() // board.pegs
    shares = {cell: counts[cell] / total for cell in cells} if counted and total else None
    return Knowledge(statuses(board, possible, impossible), shares)


def statuses(board: Board, possible: set[Cell], impossible: set[Cell]) -> dict[Cell, Status]:
    closed = Counter(position for position, _ in impossible)

    def status(cell: Cell) -> Status:
        if cell in possible:
            return "certain" if closed[cell[0]] == len(board.colors) - 1 else "possible"
        return "ruled out" if cell in impossible else "undecided"

    return {cell: status(cell) for cell in product(range(board.pegs), board.colors)}


def _count(
    engine: Engine, problem: Problem, cells: list[Cell], deadline: Deadline
) -> tuple[Counter[Cell], bool]:
    if not problem.clues:
        return Counter(dict.fromkeys(cells, problem.board.size // len(problem.board.colors))), True
    counts: Counter[Cell] = Counter()
    with suppress(OutOfTime):
        if engine.counts_at_once:
            counts.update({cell: engine.count(problem.where(has(*cell)), deadline).value for cell in cells})
        else:
            for code in engine.codes(problem, deadline):
                counts.update(enumerate(code))
        return counts, True
    return counts, False


def _probe(
    engine: Engine, problem: Problem, cells: list[Cell], possible: set[Cell], deadline: Deadline
) -> set[Cell]:
    """Returns the cells that no code has, and adds to `possible`: a code vouches for all of its pegs."""
    impossible = set()
    for cell in cells:
        if cell not in possible:
            with suppress(OutOfTime):
                if code := engine.find(problem.where(has(*cell)), deadline.share(1 / 10)):
                    possible.update(enumerate(code))
                else:
                    impossible.add(cell)
    return impossible
