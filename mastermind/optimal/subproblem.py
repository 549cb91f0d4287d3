"""The unit of the search: an opening, one of its scores and a reply, to be solved within a budget.

A subproblem and its outcome are plain values, so a thread or another machine may do the work.
"""

from typing import NamedTuple

from mastermind.game import Board, Score
from mastermind.strategy.trees import DEEPEST, Node

COMPLETE = 0  # the width of a search that tries every guess


class Goal(NamedTuple):
    board: Board
    max_guesses: int | None = None
    consistent_only: bool = False

    @property
    def levels(self) -> int:
        """How deep the search can go: far more than good play needs."""
        return min(len(self.board.colors) + 2 * self.board.pegs + 12, DEEPEST)


class Subproblem(NamedTuple):
    """Guesses are indexes into the board's codes."""

    width: int  # guesses to try in each position
    opening: int
    score: Score
    reply: int
    budget: int  # an upper bound: only a total below it is of interest


class Outcome(NamedTuple):
    """The best subtree and its total, counted from the reply on. With no subtree, a lower bound."""

    total: int
    node: Node | None = None
    was_cut_short: bool = False  # the search reached its depth limit, so its bound proves nothing
