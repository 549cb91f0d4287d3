"""What the clues settle about each position and colour."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from itertools import product
from typing import Literal, NamedTuple

from mastermind.counting import count_codes
from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Board
from mastermind.model.choice import Solver, briefly, is_small, is_sweepable
from mastermind.model.constraints import has
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem

Cell = tuple[int, str]  # a position, counted from 0, and a colour
Status = Literal["certain", "possible", "ruled out", "undecided"]

_PROBING_SECONDS = 5
_WIDTHS = (5000, 50_000)  # of the samples
_FAIR_SAMPLE = 50  # the least effective sample size: the total weight divided by the largest


class Knowledge(NamedTuple):
    status: dict[Cell, Status]
    shares: dict[Cell, float] | None  # of the remaining codes, where they could be counted
    estimated: bool = False  # whether the shares come from a sample


class _Tally(NamedTuple):
    codes: Mapping[Cell, float]  # proportional to the number of codes that have this peg
    covers: Literal["all", "a sample", "some"]


def knowledge_of(problem: Problem, solver: Solver) -> Knowledge:
    board = problem.board
    engine, deadline = solver.choose(board, "survey"), solver.deadline()
    cells = list(product(range(board.pegs), board.colors))
    tally = _tally(engine, problem, cells, deadline)
    possible = {cell for cell in cells if tally.codes[cell]}
    if tally.covers == "all":
        impossible = set(cells) - possible
    else:
        impossible = _probe(engine, problem, cells, possible, deadline.within(_PROBING_SECONDS))
    total = sum(tally.codes[0, color] for color in board.colors)
    shares = {cell: tally.codes[cell] / total for cell in cells} if total and tally.covers != "some" else None
    return Knowledge(statuses(board, possible, impossible), shares, tally.covers == "a sample")


def statuses(board: Board, possible: set[Cell], impossible: set[Cell]) -> dict[Cell, Status]:
    closed = Counter(position for position, _ in impossible)

    def status(cell: Cell) -> Status:
        if cell in possible:
            return "certain" if closed[cell[0]] == len(board.colors) - 1 else "possible"
        return "ruled out" if cell in impossible else "undecided"

    return {cell: status(cell) for cell in product(range(board.pegs), board.colors)}


def _tally(engine: Engine, problem: Problem, cells: list[Cell], deadline: Deadline) -> _Tally:
    if problem.admits_every_code and not problem.board.has_code_list:
        return _Tally(dict.fromkeys(cells, 1), "all")
    if is_small(problem.board):
        return _listed(engine, problem, cells, deadline)
    unlisted = _swept(problem, cells, deadline) or _sampled(problem, cells, deadline)
    return unlisted or _listed(engine, problem, cells, deadline)


def _swept(problem: Problem, cells: list[Cell], deadline: Deadline) -> _Tally | None:
    if not is_sweepable(problem.board):
        return None
    from mastermind.counting.blockwise import count_pegs

    with suppress(OutOfTime):
        counts = count_pegs(problem, briefly("exact count", problem.board, deadline).share(1 / 3))
        return _Tally(dict(zip(cells, counts.ravel().tolist())), "all")
    return None


def _sampled(problem: Problem, cells: list[Cell], deadline: Deadline) -> _Tally | None:
    import numpy as np

    from mastermind.counting.filtering import sampler_for

    board, tally = problem.board, None
    with suppress(OutOfTime):
        sampler = sampler_for(problem, np.random.default_rng(0), briefly("estimate", board, deadline))
        for width in _WIDTHS:
            codes, weights, complete = sampler.draw(width)
            sums = [np.bincount(column, weights, len(board.colors)) for column in codes.T]
            counts = dict(zip(cells, np.concatenate(sums).tolist()))
            if complete:
                return _Tally(counts, "all")
            if weights.sum() > _FAIR_SAMPLE * weights.max(initial=0):
                tally = _Tally(counts, "a sample")
    return tally


def _listed(engine: Engine, problem: Problem, cells: list[Cell], deadline: Deadline) -> _Tally:
    counts, deadline = Counter[Cell](), briefly("count", problem.board, deadline)
    with suppress(OutOfTime):
        if engine.counts_at_once:
            counts.update(
                {cell: count_codes(engine, problem.where(has(*cell)), deadline).value for cell in cells}
            )
        else:
            for code in engine.codes(problem, deadline):
                counts.update(enumerate(code))
        return _Tally(counts, "all")
    return _Tally(counts, "some")


def _probe(
    engine: Engine, problem: Problem, cells: list[Cell], possible: set[Cell], deadline: Deadline
) -> set[Cell]:
    """Returns the cells proved impossible. Each code found adds all of its pegs to `possible`."""
    impossible = set()
    for cell in cells:
        if cell not in possible:
            with suppress(OutOfTime):
                if code := engine.find(problem.where(has(*cell)), deadline.share(1 / 10)):
                    possible.update(enumerate(code))
                else:
                    impossible.add(cell)
    return impossible
