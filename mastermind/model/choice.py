"""Which engine does a job on a board of some size, and how long it may take.

Each engine is imported when first chosen, since CP-SAT takes over half a second to load.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from mastermind import limits
from mastermind.deadline import Deadline
from mastermind.errors import InputError, quoted
from mastermind.game import Board
from mastermind.model.engine import Engine, Listener
from mastermind.model.problem import Problem

ENGINES = ("auto", "cpsat", "csp", "sweep")
DEFAULT_TIME_LIMIT = 30.0

# "decide" asks once whether a code exists. "survey" counts codes, lists them, or asks that many times.
Job = Literal["decide", "survey"]

_SMALL = 3_000_000  # codes; the sweep is ready within about half a second
_LONGEST_TABLE = 500  # listed codes; CP-SAT takes longer to load more than the sweep to test them
_SWEEPABLE = 10**9
_COUNTABLE = 10**10  # by halves
# The seconds allowed for each task on a large board, where it might otherwise never finish.
_SECONDS_FOR = {"count": 0.3, "estimate": 2.5, "exact count": 16.0, "look ahead": 1.0}
_LONGEST_MOVE = 8.0  # seconds, for a machine that is very busy, or an engine that cannot count its work


def is_small(board: Board) -> bool:
    """Whether every question has a quick answer."""
    return board.size <= _SMALL


def is_listed(board: Board) -> bool:
    """Whether strategies can hold every code in memory."""
    return board.size <= limits.LISTED


def is_sweepable(board: Board) -> bool:
    """Whether a sweep in blocks takes seconds at most, with any ordinary side condition."""
    return board.size <= _SWEEPABLE


def is_countable(problem: Problem) -> bool:
    """Whether an exact count will finish, by halves or by blocks."""
    return is_sweepable(problem.board) or (problem.is_plain and problem.board.size <= _COUNTABLE)


def time_to_count(problem: Problem, deadline: Deadline) -> Deadline:
    """The deadline for counting, which is longer if an exact count will finish."""
    return briefly("exact count" if is_countable(problem) else "estimate", problem.board, deadline)


def time_to_move(board: Board, deadline: Deadline) -> Deadline:
    """On a large board a move gets a fixed amount of work, so that a busy machine plays the same game.

    That takes about a second. A unit of work takes longer on a longer code, which therefore gets fewer.
    """
    if is_small(board):
        return deadline
    return Deadline(min(deadline.left, _LONGEST_MOVE), effort=60 / max(board.pegs, 24))


def briefly(
    task: Literal["count", "estimate", "exact count", "look ahead"], board: Board, deadline: Deadline
) -> Deadline:
    """The deadline, shortened on a large board to the seconds allowed for the task."""
    return deadline if is_small(board) else deadline.within(_SECONDS_FOR[task])


class Solver(NamedTuple):
    """The user's settings: the engine, the seconds for one game or question, and a callback for --stats."""

    engine: str = "auto"
    time_limit: float = DEFAULT_TIME_LIMIT
    listener: Listener | None = None

    def deadline(self) -> Deadline:
        return Deadline(self.time_limit)

    def accept(self, board: Board) -> None:
        """Refuses a board that is too large for the engine."""
        if self.engine == "sweep" and board.size > limits.SWEEP:
            raise InputError(
                f"the sweep lists every code, and takes {limits.SWEEP:,} at most; "
                f"this board has {board.size:.3g}: use --engine cpsat"
            )

    def choose(self, board: Board, job: Job) -> Engine:
        """With `auto`, the sweep is chosen for a survey of a small board or a long list, and else CP-SAT."""
        self.accept(board)
        name = self.engine
        if name == "auto":
            is_long_list = board.has_code_list and board.size > _LONGEST_TABLE
            name = "sweep" if (job == "survey" and is_small(board)) or is_long_list else "cpsat"
        return _engine(name, self.listener)


@lru_cache(maxsize=8)
def _engine(name: str, listener: Listener | None) -> Engine:
    match name:
        case "sweep":
            from mastermind.model.sweep import Sweep

            return Sweep(listener)
        case "cpsat":
            from mastermind.model.cpsat.engine import CpSat

            return CpSat(listener)
        case "csp":
            from mastermind.model.csp import Csp

            return Csp(listener)
    raise InputError(f"there is no engine {quoted(name)}: choose from {', '.join(ENGINES)}")
