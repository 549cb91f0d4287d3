"""Listing the codes that fit a game."""

from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice

from mastermind.errors import OutOfTime
from mastermind.game import Code
from mastermind.model.choice import Solver, briefly, is_small
from mastermind.model.problem import Problem


class Listing:
    """Iterates over at most `limit` codes. After that, `more` says whether others fit: None if unknown."""

    def __init__(self, problem: Problem, limit: int | None, solver: Solver) -> None:
        self.found = 0
        self.more: bool | None = None
        self._engine, self._problem, self._limit = solver.choose(problem.board, "survey"), problem, limit
        self._deadline = solver.deadline()

    def __iter__(self) -> Iterator[Code]:
        if self._limit == 1 and not is_small(self._problem.board):
            yield from self._one()
            return
        with closing(self._engine.codes(self._problem, self._deadline)) as codes:
            for code in islice(codes, self._limit):
                self.found += 1
                yield code
            with suppress(OutOfTime):
                self.more = next(codes, None) is not None

    def _one(self) -> Iterator[Code]:
        """Proving that there is no second code can take far longer than finding the first."""
        code = self._engine.find(self._problem, self._deadline)
        if not code:
            self.more = False
            return
        self.found = 1
        yield code
        with suppress(OutOfTime):
            deadline = briefly("look ahead", self._problem.board, self._deadline)
            self.more = bool(self._engine.find(self._problem.other_than(code), deadline))
