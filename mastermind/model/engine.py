"""What an engine can do, and how it answers."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from mastermind import limits
from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Code, Lies
from mastermind.model.constraints import (
    Constraint,
    Peg,
    all_of,
    at_least,
    holds,
    leaves,
    negation,
    substituted,
)
from mastermind.model.counts import Count
from mastermind.model.problem import Problem


class Run(NamedTuple):
    """What one search cost, for --stats."""

    engine: str
    size: dict[str, int]
    seconds: float
    branches: int = 0
    conflicts: int = 0


Listener = Callable[[Run], None]

_WORTH_LISTING = 20_000  # codes; a solver finds a few thousand in a second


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

    def count(self, problem: Problem, deadline: Deadline) -> Count:
        if not problem.constraints():
            return Count(problem.board.size)
        known = Count(0, exact=False)
        if problem.board.size > limits.LISTED:
            from mastermind.model.counting import count_sums
            from mastermind.model.sums import are_sums

            known = count_sums(problem, deadline.share(3 / 4)) if are_sums(problem) else known
            if known.exact or (known.estimate and known.estimate.value > _WORTH_LISTING):
                return known
        problem, copies = _without_free_pegs(problem)
        found = 0
        try:
            with closing(self.codes(problem, deadline)) as codes:
                for _ in codes:
                    found += copies
        except OutOfTime:
            return known.at_least(found)
        return Count(found)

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


def _without_free_pegs(problem: Problem) -> tuple[Problem, int]:
    """Pegs that nothing mentions need no listing: gives the problem on the rest, and a multiplier."""
    whole = all_of(problem.constraints())
    mentioned = list(dict.fromkeys(leaves(whole)))
    if not mentioned or not all(isinstance(leaf, Peg) for leaf in mentioned):
        return problem, 1
    board = replace(problem.board, pegs=len(mentioned), lies=Lies())
    moved = substituted(whole, lambda peg: Peg(mentioned.index(peg)))
    return Problem(board, hard=(moved,)), problem.board.size // board.size
