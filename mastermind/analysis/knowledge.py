"""What the turns settle about each position and colour."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import Literal, NamedTuple

from mastermind.errors import OutOfTime
from mastermind.game import Board, Turn
from mastermind.solvers.census import counting_deadline
from mastermind.solvers.engines import Solving
from mastermind.solvers.protocol import Deadline, Engine, Peg, Question, pegs_of
from mastermind.solvers.sweep import Sweep

Status = Literal["certain", "possible", "ruled out", "undecided"]

_PROBING_SECONDS = 5


class Knowledge(NamedTuple):
    status: dict[Peg, Status]
    shares: dict[Peg, float] | None  # of the remaining codes, where they could be counted


def knowledge_of(board: Board, turns: Sequence[Turn], solving: Solving) -> Knowledge:
    engine, deadline = solving.counter(board), solving.deadline()
    cells = [Peg(*cell) for cell in product(range(board.pegs), board.colors)]
    counts, counted = _count(engine, turns, cells, counting_deadline(engine, deadline))
    possible = set(+counts)
    impossible = set(cells) - possible if counted else set()
    if not counted:
        _probe(engine, turns, cells, possible, impossible, deadline.within(_PROBING_SECONDS))
    closed = Counter(cell.position for cell in impossible)

    def status(cell: Peg) -> Status:
        if cell in possible:
            return "certain" if closed[cell.position] == len(board.colors) - 1 else "possible"
        return "ruled out" if cell in impossible else "undecided"

    total = counts.total() // board.pegs
    shares = {cell: counts[cell] / total for cell in cells} if counted and total else None
    return Knowledge({cell: status(cell) for cell in cells}, shares)


def _count(
    engine: Engine, turns: Sequence[Turn], cells: list[Peg], deadline: Deadline
) -> tuple[Counter[Peg], bool]:
    if not turns:
        return Counter(dict.fromkeys(cells, engine.board.size // len(engine.board.colors))), True
    counts: Counter[Peg] = Counter()
    with suppress(OutOfTime):
        if isinstance(engine, Sweep):
            counts.update({cell: engine.count(Question([*turns, cell]), deadline).value for cell in cells})
        else:
            for code in engine.codes(Question(turns), deadline):
                counts.update(pegs_of(code))
        return counts, True
    return counts, False


def _probe(
    engine: Engine,
    turns: Sequence[Turn],
    cells: list[Peg],
    possible: set[Peg],
    impossible: set[Peg],
    deadline: Deadline,
) -> None:
    """Asks for a code with each cell not yet seen; every code found vouches for all of its pegs."""
    for cell in cells:
        if cell not in possible:
            with suppress(OutOfTime):
                if code := engine.find(Question([*turns, cell]), deadline.share(1 / 10)):
                    possible.update(pegs_of(code))
                else:
                    impossible.add(cell)
