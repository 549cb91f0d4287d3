"""The question asked after every score in play: is there still a code that fits?"""

from functools import lru_cache
from typing import NamedTuple

from mastermind.errors import OutOfTime
from mastermind.game import Board, Code, Turn
from mastermind.solvers.engines import SMALL_BOARD, Solving
from mastermind.solvers.protocol import Question

MOVE_SECONDS = 1.4


class Witness(NamedTuple):
    code: Code | None
    decided: bool

    @property
    def contradiction(self) -> bool:
        return self.decided and self.code is None


@lru_cache(maxsize=8)
def find_witness(board: Board, turns: tuple[Turn, ...], solving: Solving) -> Witness:
    """Remembered, so that the check of a score and the next guess share one search and one budget."""
    engine, deadline = solving.prover(board), solving.deadline()
    if board.size > SMALL_BOARD:
        deadline = deadline.within(MOVE_SECONDS)
    try:
        return Witness(engine.find(Question(turns), deadline), decided=True)
    except OutOfTime:
        return Witness(None, decided=False)
