"""What is known of each opening's total, and how a target for it is dealt out as budgets for its parts."""

from dataclasses import dataclass

from mastermind.game import Code, Score
from mastermind.kernels.memo import NEVER
from mastermind.kernels.space import Array
from mastermind.strategy.trees import Node, branch


@dataclass
class Part:
    """The secrets that give an opening one score."""

    score: Score
    secrets: Array
    floor: int = 0  # this pass has shown that no total under it is to be had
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
        """To get under `target`, some part must get under its budget. None are left once that is refuted."""
        unsettled = [part for part in self.parts if part.floor < part.total]
        if self.floor >= target or not unsettled:
            return []
        if unplanned := [part for part in unsettled if not part.node]:
            hardest = max(unplanned, key=lambda part: len(part.secrets))
            return [(hardest, NEVER if target == NEVER else hardest.floor + target - self.floor)]
        # The slack is the same for each secret, so that no part needs its exact total before it must.
        slack, secrets = max(self.total - target, 0), sum(len(part.secrets) for part in unsettled)
        budgets = [(part, part.total - slack * len(part.secrets) // secrets) for part in unsettled]
        return [(part, budget) for part, budget in budgets if budget > part.floor]
