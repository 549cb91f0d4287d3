"""The search for the best tree: the first two guesses are chosen here, and the rest in the kernels.

A subproblem is an opening, one of its scores, and a reply. Passes that try ever more guesses in each position
give a good tree early, and with it the budgets that let the last, complete pass refute nearly everything.
"""

import itertools
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mastermind import limits
from mastermind.game import Turn
from mastermind.kernels.memo import NEVER, new_memo
from mastermind.kernels.space import Array
from mastermind.search.checkpoint import Checkpoint
from mastermind.search.subproblem import Goal, Plan, Subproblems
from mastermind.strategy.growing import split
from mastermind.strategy.trees import Node, branch
from mastermind.strategy.workers import Progress, Workers

_PROVABLE = 12_000  # codes; on larger boards a proof takes days
_WIDENED_OPENINGS = 2  # a poor opening is the slowest to search, and widening gains too little to save it
COMPLETE = 0  # the width of the pass that tries every guess


@dataclass
class _Part:
    """The secrets that give an opening one score."""

    turn: Turn
    secrets: Array
    plan: Plan | None = None
    floor: int = 0  # this pass has shown that no total under it is to be had
    budget: int = NEVER

    @property
    def total(self) -> int:
        return self.plan.total if self.plan else NEVER


class Passes:
    def __init__(
        self,
        goal: Goal,
        workers: Workers,
        memory: int,
        checkpoint: Path | None,
        progress: Progress,
        on_better: Callable[[Node], None],
    ) -> None:
        self.best: Plan | None = None
        self.complete = False
        self._goal, self._workers, self._progress = goal, workers, progress
        self._on_better = on_better
        board = goal.board
        self._checkpoint = Checkpoint(checkpoint, {**goal._asdict(), "board": str(board)})
        # A small board is done before it could fill a large table, and untouched pages cost nothing.
        self._memo = new_memo(board.size, limits.TURNS + 1, min(memory, 16 * board.size**2))
        self._by_thread: dict[int, Subproblems] = {}
        self._openings: dict[int, list[_Part]] = {}
        self._lock = threading.Lock()
        self._width = 1

    def start(self) -> None:
        """Builds a first tree, with the likeliest guess in every position."""
        size = self._goal.board.size
        everything = np.arange(size, dtype=np.int32)
        for opening in self._subproblems().likeliest(everything, (), size):
            parts = split(everything.tolist(), self._subproblems().scores(opening, everything))[:-1]
            guess = self._subproblems().codes[opening]
            self._openings[opening] = [_Part(Turn(guess, s), np.array(part, np.int32)) for s, part in parts]
        self._settle(next(iter(self._openings)))

    def search(self, width: int | None) -> None:
        size = self._goal.board.size
        for opening in list(self._openings)[1:]:  # so that later passes know how far behind each one is
            self._settle(opening)
        for pass_width in _widths(size, width):
            self._width = pass_width
            self._by_thread.clear()
            self._memo.hashes[size:] += 1  # a narrower pass's bounds do not hold in this one
            leaders = _WIDENED_OPENINGS if self._width and self.best else None
            for opening in sorted(self._openings, key=self._total)[:leaders]:
                self._settle(opening)
        self.complete = width is None and not any(s.was_cut_short for s in self._by_thread.values())

    def _subproblems(self) -> Subproblems:
        thread = threading.get_ident()
        if thread not in self._by_thread:
            self._by_thread[thread] = Subproblems(self._goal, self._width, self._memo, self._workers)
        return self._by_thread[thread]

    def _total(self, opening: int) -> int:
        return min(self._goal.board.size + sum(part.total for part in self._openings[opening]), NEVER)

    def _settle(self, opening: int) -> None:
        """Finds this opening's best tree, or shows that it has none better than the best so far."""
        parts = self._openings[opening]
        for part in parts:
            part.floor, part.budget = 2 * len(part.secrets) - 1, NEVER
        self._keep_if_best(opening)
        if self._width == 1:
            self._improve(opening, parts)
            return
        while unsettled := self._share_budget(parts):
            self._improve(opening, unsettled)
            for part in unsettled:
                part.floor = min(part.budget, part.total)

    def _share_budget(self, parts: list[_Part]) -> list[_Part]:
        """To beat the best tree the parts must save so much between them, so one must save its share."""
        room = (self.best.total if self.best else NEVER) - self._goal.board.size
        floors = sum(part.floor for part in parts)
        unsettled = [part for part in parts if part.floor < part.total]
        if floors >= room or not unsettled:
            return []
        if unplanned := [part for part in unsettled if not part.plan]:
            hardest = max(unplanned, key=lambda part: len(part.secrets))
            hardest.budget = room - floors + hardest.floor if self.best else NEVER
            return [hardest]
        excess = sum(part.total for part in parts) - room
        weights = [len(part.secrets) ** 2 for part in unsettled]
        for part, weight in zip(unsettled, weights):
            part.budget = part.total - max(excess, 0) * weight // sum(weights)
        return [part for part in unsettled if part.budget > part.floor]

    def _improve(self, opening: int, parts: list[_Part]) -> None:
        tasks = [(part, reply) for part in parts for reply in self._replies(part)]
        stage = f"width {self._width}" if self._width else "proof"
        label = f"{stage}, opening {' '.join(self._subproblems().codes[opening])}"
        done = itertools.count(1)

        def solve(task: tuple[_Part, int]) -> None:
            self._solve(opening, *task)
            best = f", best {self.best.total}" if self.best else ""
            self._progress(label + best, next(done), len(tasks))

        self._workers.each(solve, tasks)

    def _replies(self, part: _Part) -> list[int]:
        if len(part.secrets) <= 2:
            return [int(part.secrets[0])]
        most = self._width or self._goal.board.size
        return self._subproblems().likeliest(part.secrets, (part.turn,), most, min(part.budget, part.total))

    def _solve(self, opening: int, part: _Part, reply: int) -> None:
        task, budget = (self._width, opening, branch(part.turn.score), reply), min(part.budget, part.total)
        total, node = self._checkpoint.outcomes.get(task, (0, None))
        if node is None and total < budget:
            plan = self._subproblems().attempt(part.secrets, (part.turn,), reply, budget)
            total, node = plan or (budget, None)
            self._checkpoint.record(task, (total, node))
        with self._lock:
            if node and total < part.total:
                part.plan = Plan(total, node)
                self._keep_if_best(opening)

    def _keep_if_best(self, opening: int) -> None:
        if self._total(opening) < (self.best.total if self.best else NEVER):
            parts = self._openings[opening]
            root: Node = {"guess": self._subproblems().codes[opening]}
            if parts:
                root["next"] = {branch(part.turn.score): part.plan.node for part in parts if part.plan}
            self.best = Plan(self._total(opening), root)
            self._on_better(root)


def _widths(codes: int, last: int | None) -> Iterator[int]:
    """Each pass takes several times as long as the one before; a proof that is in reach starts early."""
    hopeless = codes > _PROVABLE
    yield from (width for width in (4, 16, 64, 256) if width < (last or (257 if hopeless else 5)))
    if last != 1:
        yield last or COMPLETE
