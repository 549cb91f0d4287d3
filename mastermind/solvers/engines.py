"""Choosing an engine. Each is imported when first used, since CP-SAT takes over half a second to load."""

from functools import lru_cache
from typing import NamedTuple

from mastermind.errors import InputError, quoted
from mastermind.game import Board
from mastermind.solvers.protocol import Deadline, Engine

ENGINES = ("auto", "cpsat", "csp", "sweep")
DEFAULT_TIME_LIMIT = 30.0
SMALL_BOARD = 3_000_000  # codes; the sweep is ready within about half a second


class Solving(NamedTuple):
    """How to solve: the engine's name, and the seconds allowed for one game or question."""

    engine: str = "auto"
    time_limit: float = DEFAULT_TIME_LIMIT

    def deadline(self) -> Deadline:
        return Deadline(self.time_limit)

    def counter(self, board: Board) -> Engine:
        """The engine to count and list with: under `auto`, the sweep where the board is small."""
        return _engine(self.engine, board)

    def prover(self, board: Board) -> Engine:
        """The engine to decide with: under `auto`, always CP-SAT."""
        return _engine("cpsat" if self.engine == "auto" else self.engine, board)


@lru_cache(maxsize=12)
def _engine(name: str, board: Board) -> Engine:
    if name == "sweep" or (name == "auto" and board.size <= SMALL_BOARD):
        from mastermind.solvers.sweep import Sweep

        return Sweep(board)
    if name in ("auto", "cpsat"):
        from mastermind.solvers.cpsat import CpSat

        return CpSat(board)
    if name == "csp":
        from mastermind.solvers.csp import Csp

        return Csp(board)
    raise InputError(f"there is no engine {quoted(name)}: choose from {', '.join(ENGINES)}")
