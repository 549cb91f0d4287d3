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
    """An engine need only list codes. "No code" is always a proof: running out of time raises OutOfTime."""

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
        """The places in the list of the constraints that every code obeys; None if there is no code."""
        if not (code := self.find(problem, deadline)):
            return None
        places = list(range(len(constraints)))
        while code:  # each code that breaks some of them strikes those out
            places = [place for place in places if holds(constraints[place], problem.board, code)]
            broken = negation(all_of(constraints[place] for place in places))
            code = self.find(problem.where(broken), deadline) if places else None
        return places

    def fewest_wrong(self, problem: Problem, known: int, deadline: Deadline) -> int | None:
        """The least number of scores that must be wrong, which is `known` at least; None if none will do."""
        for wrong in range(known, len(problem.turns) + 1):
            enough = at_least(len(problem.turns) - wrong, problem.turns)
            if self.find(problem.without_turns().where(enough), deadline):
                return wrong
        return None

    def for_one_game(self) -> "Engine":
        """An engine for many questions about the same clues."""
        return self
