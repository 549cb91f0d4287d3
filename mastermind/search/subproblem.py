"""Solving one subproblem of the search with the kernels: some secrets, a guess, and a budget."""

from typing import NamedTuple

import numpy as np

from mastermind.game import Board, Turn
from mastermind.kernels.bounds import FLOOR_BITS, Search
from mastermind.kernels.branch_and_bound import UNLIMITED, least_total, rank_guesses, total_after
from mastermind.kernels.memo import NEVER, Memo
from mastermind.kernels.space import Array
from mastermind.strategy.compiled import KernelMover
from mastermind.strategy.growing import Grower
from mastermind.strategy.rankings import guesses_needed
from mastermind.strategy.trees import DEEPEST, Node, total_of
from mastermind.strategy.workers import Workers


class Goal(NamedTuple):
    board: Board
    max_guesses: int | None = None
    consistent_only: bool = False

    @property
    def levels(self) -> int:
        """How deep the search can go: far more than good play needs."""
        return min(len(self.board.colors) + 2 * self.board.pegs + 12, DEEPEST)

    def turns_left(self, level: int) -> int:
        return (self.max_guesses or UNLIMITED) - level


class Plan(NamedTuple):
    """A subtree, and the guesses that it takes in all from its own root on."""

    total: int
    node: Node


class Subproblems(KernelMover):
    def __init__(self, goal: Goal, width: int, memo: Memo, workers: Workers) -> None:
        super().__init__(goal.board, workers)
        self._goal = goal
        self._opening: tuple[int, int] = (-1, -1)
        size, levels, branches = goal.board.size, goal.levels, self.space.win
        capacity = [0]
        while len(capacity) <= max(levels, goal.max_guesses or 0):
            capacity.append(min(1 + branches * capacity[-1], size))
        sizes = np.arange(size + 1)
        floors = sum(np.maximum(sizes - found, 0) for found in capacity[:levels])
        self._search = Search(
            width=width,
            consistent_only=goal.consistent_only,
            memo=memo,
            outlook=guesses_needed(sizes) << FLOOR_BITS | floors,
            capacity=np.array(capacity),
            secrets=np.empty((levels + 1, size), np.int32),
            parts=np.empty((levels, branches + 1, 3), np.int64),
            queue=np.empty((levels, size), np.int64),
            floors=np.empty((levels, size), np.int32),
            keys=np.empty(size, np.uint8),
            starts=np.empty(256, np.int64),
            chosen=np.zeros(2, np.int64),
        )

    @property
    def was_cut_short(self) -> bool:
        """Whether the search met the end of its arrays, which no proof may do."""
        return bool(self._search.chosen[1])

    def likeliest(self, secrets: Array, turns: tuple[Turn, ...], most: int, budget: int = NEVER) -> list[int]:
        out = np.empty(most, np.int64)
        count = rank_guesses(self.space, self.scratch, self._search, secrets, self.replay(turns), budget, out)
        self.workers.check()
        return out[:count].tolist()  # type: ignore[no-any-return]

    def attempt(self, secrets: Array, turns: tuple[Turn, ...], guess: int, budget: int) -> Plan | None:
        """The best subtree that starts with `guess`, if it totals less than `budget`."""
        level = self.replay(turns)
        left = self._goal.turns_left(level)
        if left < 1:
            return None
        total = total_after(self.space, self.scratch, self._search, secrets, level, left, budget, guess)
        self.workers.check()
        if total >= budget:
            return None
        self._opening = level, guess
        grower = Grower(self._goal.board, self, obvious=2)
        node = grower.grow(secrets.tolist(), turns)
        return Plan(total_of(grower.histogram) - level * len(secrets), node)

    def choose(self, secrets: Array, level: int) -> int:
        if level == self._opening[0]:
            return self._opening[1]
        least_total(
            self.space, self.scratch, self._search, secrets, level, self._goal.turns_left(level), NEVER
        )
        return int(self._search.chosen[0])
