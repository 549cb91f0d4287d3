"""Solving subproblems with the kernels."""

import threading

import numpy as np

from mastermind.game import Score, Turn
from mastermind.model.arrays import Numbers
from mastermind.optimal.branch_and_bound import UNLIMITED, WITH_GUESS, least_total, rank_guesses, total_after
from mastermind.optimal.canonical import hash_memory
from mastermind.optimal.lower_bounds import FLOOR_BITS, SearchState
from mastermind.optimal.subproblem import Goal, Outcome, Subproblem
from mastermind.optimal.transpositions import NEVER, new_table
from mastermind.strategy.compiled import KernelMover
from mastermind.strategy.growing import Grower, split
from mastermind.strategy.kernels.space import Array
from mastermind.strategy.rankings import GUESS
from mastermind.strategy.trees import total_of
from mastermind.strategy.workers import Workers


def _outlook(sizes: Numbers) -> Numbers:
    """About how many guesses it takes to find each of so many codes. It only orders the search."""
    total = sizes * (1.3 + 0.42 * np.log(np.maximum(sizes, 1))) - 0.3 * np.sign(sizes)
    return np.asarray(np.rint(total * GUESS), np.int64)


class Searcher:
    """Solves subproblems in one process. Its threads share one transposition table."""

    def __init__(self, goal: Goal, table_bytes: int, workers: Workers) -> None:
        self.goal, self.workers = goal, workers
        # Entries are scattered, so every page gets touched: a large table would slow a short search down.
        self._table = new_table(min(table_bytes, 2**22 + goal.board.size**3 // 500))
        self._thread = threading.local()
        self._parts: dict[int, dict[Score, Array]] = {}

    def mover(self, width: int) -> "SearchMover":
        """This thread's working memory."""
        if getattr(self._thread, "width", None) != width:
            self._thread.mover = SearchMover(self.goal, width, self._table, self.workers)
            self._thread.width = width
        mover: SearchMover = self._thread.mover
        return mover

    def parts(self, opening: int) -> dict[Score, Array]:
        """The secrets that give the opening each score but the win."""
        if opening not in self._parts:
            everything = np.arange(self.goal.board.size, dtype=np.int32)
            scores = KernelMover(self.goal.board, self.workers).scores(opening, everything)
            parts = split(everything.tolist(), scores)[:-1]
            self._parts[opening] = {score: np.array(secrets, np.int32) for score, secrets in parts}
        return self._parts[opening]

    def solve(self, subproblem: Subproblem) -> Outcome:
        width, opening, score, reply, budget = subproblem
        mover = self.mover(width)
        return mover.attempt(self.parts(opening)[score], Turn(mover.codes[opening], score), reply, budget)


class SearchMover(KernelMover):
    """Chooses the guess with the least total."""

    def __init__(self, goal: Goal, width: int, table: Array, workers: Workers) -> None:
        super().__init__(goal.board, workers)
        self._goal = goal
        self._turns = goal.max_guesses or UNLIMITED
        self._reply = -1
        size, levels, branches = goal.board.size, goal.levels, self.space.win
        capacity = [0]
        while len(capacity) <= max(levels, goal.max_guesses or 0):
            capacity.append(min(1 + branches * capacity[-1], size))
        sizes = np.arange(size + 1)
        self.floors = np.sum([np.maximum(sizes - found, 0) for found in capacity[:levels]], axis=0)  # by size
        self._search = SearchState(
            width=width,
            consistent_only=goal.consistent_only,
            table=table,
            hashing=hash_memory(goal.board.pegs, len(goal.board.colors)),
            outlook=_outlook(sizes) << FLOOR_BITS | self.floors,
            estimates=_outlook(sizes) // GUESS,
            capacity=np.array(capacity),
            secrets=np.empty((levels + 1, size), np.int32),
            parts=np.empty((levels, branches + 1, 3), np.int64),
            queue=np.empty((levels, size), np.int64),
            floors=np.empty((levels, size), np.int32),
            keys=np.empty(size, np.uint8),
            starts=np.empty(256, np.int64),
            chosen=np.zeros(2, np.int64),
        )

    def likeliest(self, secrets: Array, turns: tuple[Turn, ...], most: int, budget: int = NEVER) -> list[int]:
        """Up to `most` guesses whose lower bound is under `budget`, the most promising first."""
        out = np.empty(most, np.int64)
        count = rank_guesses(self.space, self.scratch, self._search, secrets, self.replay(turns), budget, out)
        self.workers.check()
        return out[:count].tolist()  # type: ignore[no-any-return]

    def attempt(self, secrets: Array, opening: Turn, reply: int, budget: int) -> Outcome:
        """The best subtree that starts with `reply`, if it totals less than `budget`."""
        level, left = self.replay((opening,)), self._turns - 1
        if left < 1:
            return Outcome(NEVER)
        total = total_after(self.space, self.scratch, self._search, secrets, level, left, budget, reply)
        self.workers.check()
        node = None
        if total < budget:
            self._reply = reply
            grower = Grower(self._goal.board, self, obvious=2)
            node = grower.grow(secrets.tolist(), (opening,))
            total = total_of(grower.histogram) - len(secrets)
        return Outcome(total, node, bool(self._search.chosen[1]))

    def choose(self, secrets: Array, level: int) -> int:
        if level == 1:
            return self._reply
        least_total(self.space, self.scratch, self._search, secrets, level, self._turns - level, WITH_GUESS)
        return int(self._search.chosen[0])
