"""Whether a game has no code, one or several; and how many fit after each of its turns."""

from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from mastermind.counting import count_codes
from mastermind.counting.counts import Count
from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Code
from mastermind.model.choice import Job, Solver, briefly, is_countable, is_small, time_to_count, time_to_move
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem
from mastermind.model.sweep import Sweep

Verdict = Literal["unique", "ambiguous", "contradictory", "malformed", "unknown"]


class Judgement(NamedTuple):
    verdict: Verdict
    code: Code | None
    total: Count
    remaining: list[int | None]


def judge(engine: Engine, problem: Problem, deadline: Deadline, secret: Code | None = None) -> Judgement:
    """Two searches, for a code and for a second one, give the verdict. Counting gets the time left."""
    code = None
    try:
        if isinstance(engine, Sweep) and problem.is_plain and problem.turns:
            remaining, code = engine.narrow(problem, deadline)
            count = remaining[-1] or 0
            return Judgement(_verdict(count), code, Count(count), remaining)
        code = secret if secret and problem.admits(secret) else engine.find(problem, deadline)
        rival = code and engine.find(problem.other_than(code), deadline)
    except OutOfTime:
        return Judgement("unknown", code, Count(int(bool(code)), exact=False), [None] * len(problem.turns))
    found = 2 if rival else 1 if code else 0
    # In a contradictory game, explaining comes first.
    counting = time_to_count(problem, deadline if code else deadline.share(1 / 4))
    total = count_codes(engine, problem, counting) if rival else Count(found)
    total = total.at_least(found)
    if not is_countable(problem):
        counting = briefly("count", problem.board, counting)
    return Judgement(_verdict(found), code, total, _count_backwards(engine, problem, total, counting))


def _verdict(codes: int) -> Verdict:
    return "ambiguous" if codes > 1 else "unique" if codes else "contradictory"


def _count_backwards(engine: Engine, problem: Problem, total: Count, deadline: Deadline) -> list[int | None]:
    """The count after each turn, or None. The last turns go first, as they are the quickest to count."""
    remaining: list[int | None] = [None] * len(problem.turns)
    for index in reversed(range(len(remaining))):
        if not total.exact:
            break
        remaining[index] = total.value
        if index:
            total = count_codes(engine, problem.until(index), deadline)
    return remaining


class Witness(NamedTuple):
    code: Code | None
    decided: bool

    @property
    def contradiction(self) -> bool:
        return self.decided and self.code is None


@lru_cache(maxsize=8)
def find_witness(problem: Problem, solver: Solver, job: Job = "decide") -> Witness:
    """The question after every score in play: is there still a code that fits?

    It is remembered, so that the check of a score and the next guess share one search and one budget.
    """
    engine = solver.choose(problem.board, job)
    try:
        return Witness(engine.find(problem, time_to_move(problem.board, solver.deadline())), decided=True)
    except OutOfTime:
        return Witness(None, decided=False)


class Listing:
    """Iterates over at most `limit` codes. After that, `more` says whether others fit: None if unknown."""

    def __init__(self, problem: Problem, limit: int | None, solver: Solver) -> None:
        self.found = 0
        self.more: bool | None = None
        self._engine, self._problem, self._limit = solver.choose(problem.board, "survey"), problem, limit
        self._deadline = solver.deadline()

    def __iter__(self) -> Generator[Code, None, None]:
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
