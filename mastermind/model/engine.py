"""What an engine can do, and how it answers."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import NamedTuple

from mastermind.deadline import Deadline
from mastermind.game import Code
from mastermind.model.constraints import (
    Constraint,
    all_of,
    at_least,
    holds,
    negation,
)
from mastermind.model.problem import Problem


class Run(NamedTuple):
    """What one search cost, for --stats."""

    engine: str
    size: dict[str, int]
    seconds: float
    branches: int = 0
    conflicts: int = 0


Listener = Callable[[Run], None]


class Engine:
    """A subclass need only define `codes`. Finding no code is a proof, since a timeout raises OutOfTime."""

    counts_at_once = False  # whether counting costs no more than finding

    def __init__(self, listener: Listener | None = None) -> None:
        self.listener = listener

    def codes(self, problem: Problem, deadline: Deadline) -> Generator[Code, None, None]:
        """Each code once, lazily."""
        raise NotImplementedError

    def find(self, problem: Problem, deadline: Deadline) -> Code | None:
        with closing(self.codes(problem, deadline)) as codes:
            return next(codes, None)

    def certain(
        self, problem: Problem, constraints: Sequence[Constraint], deadline: Deadline
    ) -> list[int] | None:
        """The indexes of the constraints that every solution satisfies; None if there is no solution."""
        if not (code := self.find(problem, deadline)):
            return None
        entailed = list(range(len(constraints)))
        while code:  # drop those that this code violates, then seek a code that violates another
            entailed = [index for index in entailed if holds(constraints[index], problem.board, code)]
            broken = negation(all_of(constraints[index] for index in entailed))
            code = self.find(problem.where(broken), deadline) if entailed else None
        return entailed

    def fewest_wrong(self, problem: Problem, known: int, deadline: Deadline) -> int | None:
        """The fewest scores that must be wrong, given the lower bound `known`; None if no number works."""
        for wrong in range(known, len(problem.turns) + 1):
            enough = at_least(len(problem.turns) - wrong, problem.turns)
            if self.find(problem.without_turns().where(enough), deadline):
                return wrong
        return None

    def for_one_game(self) -> "Engine":
        """An engine for many questions about the same clues."""
        return self
