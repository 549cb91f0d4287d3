"""The search for the best tree: the first two guesses are chosen here, and the rest in the kernels.

This is iterative broadening: a pass tries `width` guesses in each position, and narrow passes give a good
tree early. The last tries them all, and raises each opening's lower bound (`floor`) to the best total.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mastermind.game import Code, Score, Turn
from mastermind.optimal.checkpoint import Checkpoint
from mastermind.optimal.searcher import Searcher
from mastermind.optimal.subproblem import COMPLETE, Outcome, Subproblem
from mastermind.optimal.transpositions import NEVER
from mastermind.strategy.kernels.space import Array
from mastermind.strategy.trees import Node, branch
from mastermind.strategy.workers import Progress

_PROVABLE = 12_000  # codes; on larger boards a proof takes days
_WIDENED_OPENINGS = 2  # a poor opening is the slowest to search, and widening gains too little to save it
_UNRANKED_OPENINGS = 3  # if no opening has a tree yet, only a rough estimate puts them in order
_WIDEST_FOR_RIVALS = 64  # guesses; wider passes gain less than lies between two openings
_MARGINS = (0.04, 0.01, 0)  # a proof raises its lower bound in steps, to these shares below the best total
_QUICKLY_PROVED = 4000  # codes; nobody waits for such a proof, and the steps would add a third to it

# Solves subproblems in parallel, taking each only when it can start, and yields them as they finish.
SolveAll = Callable[[Iterator[Subproblem]], Iterator[tuple[Subproblem, Outcome]]]


@dataclass
class Part:
    """The secrets that give an opening one score."""

    score: Score
    secrets: Array
    floor: int = 0  # a lower bound on the total, valid for this pass's width
    total: int = NEVER  # of `node`, the best subtree so far
    node: Node | None = None


@dataclass
class Opening:
    index: int
    guess: Code
    secrets: int
    parts: list[Part]

    @property
    def total(self) -> int:
        return min(self.secrets + sum(part.total for part in self.parts), NEVER)

    @property
    def floor(self) -> int:
        return min(self.secrets + sum(part.floor for part in self.parts), NEVER)

    def root(self) -> Node:
        following = {branch(part.score): part.node for part in self.parts if part.node}
        return {"guess": self.guess, "next": following} if following else {"guess": self.guess}

    def budgets(self, target: int) -> list[tuple[Part, int]]:
        """The parts to search, with budgets. To total less than `target`, some part must beat its budget.

        The list is empty once the opening is solved exactly, or its lower bound reaches `target`.
        """
        unsettled = [part for part in self.parts if part.floor < part.total]
        if self.floor >= target or not unsettled:
            return []
        if unplanned := [part for part in unsettled if not part.node]:
            hardest = max(unplanned, key=lambda part: len(part.secrets))
            return [(hardest, NEVER if target == NEVER else hardest.floor + target - self.floor)]
        # The saving that is needed is shared out by size, which puts off solving any part exactly.
        excess, secrets = max(self.total - target, 0), sum(len(part.secrets) for part in unsettled)
        budgets = [(part, part.total - excess * len(part.secrets) // secrets) for part in unsettled]
        return [(part, budget) for part, budget in budgets if budget > part.floor]


class Plan(NamedTuple):
    total: int
    root: Node


class Passes:
    def __init__(
        self,
        searcher: Searcher,
        solve_all: SolveAll,
        checkpoint: Checkpoint,
        progress: Progress,
        on_better: Callable[[Node], None],
    ) -> None:
        self.best: Plan | None = None
        self.floor = 0  # a proved lower bound on the total of any tree
        self._searcher, self._solve_all, self._checkpoint = searcher, solve_all, checkpoint
        self._progress, self._on_better = progress, on_better
        self._size = searcher.goal.board.size
        self._openings: list[Opening] = []
        self._width = 1
        self._was_cut_short = False

    @property
    def total(self) -> int:
        return self.best.total if self.best else NEVER

    def start(self) -> None:
        """Builds a first tree, with the likeliest guess in every position."""
        mover = self._searcher.mover(self._width)
        for index in mover.likeliest(np.arange(self._size, dtype=np.int32), (), self._size):
            parts = [Part(score, secrets) for score, secrets in self._searcher.parts(index).items()]
            self._openings.append(Opening(index, mover.codes[index], self._size, parts))
        self._begin_pass(1)
        self.floor = min(opening.floor for opening in self._openings)
        self._play_greedily(self._openings[0])

    def search(self, width: int | None) -> None:
        for opening in self._openings[1:]:  # so that later passes know how far behind each one is
            self._play_greedily(opening)
        for narrow in _widths(self._size, width):
            self._begin_pass(narrow)
            widened = _WIDENED_OPENINGS if narrow <= _WIDEST_FOR_RIVALS else 1
            widened = widened if self.best else _UNRANKED_OPENINGS
            for rank, opening in enumerate(self._by_total()):
                if rank < widened or not self.best:
                    self._settle(opening)
        if width is None:
            self._prove()

    def _prove(self) -> None:
        self._begin_pass(COMPLETE)
        for margin in _MARGINS if self.best and self._size > _QUICKLY_PROVED else (0,):
            for opening in self._by_total():
                self._settle(opening, margin)

    def _by_total(self) -> list[Opening]:
        return sorted(self._openings, key=lambda opening: opening.total)

    def _begin_pass(self, width: int) -> None:
        """Resets the lower bounds, since those from a narrower pass do not hold in this one."""
        self._width = width
        by_size = self._searcher.mover(width).floors
        for opening in self._openings:
            for part in opening.parts:
                part.floor = int(by_size[len(part.secrets)])

    def _play_greedily(self, opening: Opening) -> None:
        self._improve(opening, [(part, NEVER) for part in opening.parts])
        self._keep_if_best(opening)

    def _settle(self, opening: Opening, margin: float = 0) -> None:
        """Finds the opening's best tree, or shows that it has none that beats the best so far by `margin`."""
        while budgets := opening.budgets(self.total - int(margin * self.total)):
            self._improve(opening, budgets)
            for part, budget in budgets:
                part.floor = min(budget, part.total)
            if self._width == COMPLETE and not self._was_cut_short:
                self.floor = min(opening.floor for opening in self._openings)

    def _improve(self, opening: Opening, budgets: list[tuple[Part, int]]) -> None:
        """Tries this pass's replies in each part, for a subtree that is under the budget and the best yet."""
        tries = [
            (part, budget, reply)
            for part, budget in budgets
            for reply in self._replies(opening, part, budget)
        ]
        parts, done = {part.score: part for part in opening.parts}, 0

        def take(subproblem: Subproblem, outcome: Outcome) -> None:
            nonlocal done
            part, done = parts[subproblem.score], done + 1
            self._was_cut_short |= outcome.was_cut_short
            if outcome.node and outcome.total < part.total:
                part.total, part.node = outcome.total, outcome.node
                self._keep_if_best(opening)
            self._progress(self._progress_text(opening), done, len(tries))

        def unsolved() -> Iterator[Subproblem]:
            for part, budget, reply in tries:
                subproblem = Subproblem(
                    self._width, opening.index, part.score, reply, min(budget, part.total)
                )
                if outcome := self._checkpoint.recall(subproblem):
                    take(subproblem, outcome)
                else:
                    yield subproblem

        for subproblem, outcome in self._solve_all(unsolved()):
            self._checkpoint.record(subproblem, outcome)
            take(subproblem, outcome)

    def _replies(self, opening: Opening, part: Part, budget: int) -> list[int]:
        if len(part.secrets) <= 2:
            return [int(part.secrets[0])]
        turns, most = (Turn(opening.guess, part.score),), self._width or self._size
        return self._searcher.mover(self._width).likeliest(part.secrets, turns, most, min(budget, part.total))

    def _keep_if_best(self, opening: Opening) -> None:
        if opening.total < self.total:
            self.best = Plan(opening.total, opening.root())
            self._on_better(self.best.root)

    def _progress_text(self, opening: Opening) -> str:
        stage = f"width {self._width}" if self._width else "proof"
        bounds = f", best {self.total}, gap {self.total - self.floor}" if self.best else ""
        return f"{stage}, opening {' '.join(opening.guess)}{bounds}"


def _widths(codes: int, last: int | None) -> list[int]:
    """The widths after the first pass. With no `last`, a board small enough to prove gets only one."""
    if last:
        return [width for width in (4, 16, 64, 256) if width < last] + ([last] if last > 1 else [])
    return [4] if codes <= _PROVABLE else [4, 16, 64, 256]
