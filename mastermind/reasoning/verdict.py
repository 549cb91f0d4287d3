"""Whether a game has no code, one or several; and how many fit after each of its turns."""

from functools import lru_cache
from typing import Literal, NamedTuple

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Code
from mastermind.model.choice import Solver, briefly, is_countable, time_to_count
from mastermind.model.counts import Count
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
    """The verdict comes first, from two searches; counting gets what time is left for it."""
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
    total = engine.count(problem, counting) if rival else Count(found)
    total = total.at_least(found)
    if not is_countable(problem):
        counting = briefly("count", problem.board, counting)
    return Judgement(_verdict(found), code, total, _count_backwards(engine, problem, total, counting))


def _verdict(codes: int) -> Verdict:
    return "ambiguous" if codes > 1 else "unique" if codes else "contradictory"


def _count_backwards(engine: Engine, problem: Problem, total: Count, deadline: Deadline) -> list[int | None]:
    """The last turns leave the fewest codes, so they are the ones that can be counted in time."""
    remaining: list[int | None] = [None] * len(problem.turns)
    for index in reversed(range(len(remaining))):
        if not total.exact:
            break
        remaining[index] = total.value
        total = engine.count(problem.until(index), deadline)
    return remaining


class Witness(NamedTuple):
    code: Code | None
    decided: bool

    @property
    def contradiction(self) -> bool:
        return self.decided and self.code is None


@lru_cache(maxsize=8)
def find_witness(problem: Problem, solver: Solver) -> Witness:
    """The question after every score in play: is there still a code that fits?

    It is remembered, so that the check of a score and the next guess share one search and one budget.
    """
    engine = solver.choose(problem.board, "decide")
    try:
        return Witness(engine.find(problem, briefly("move", problem.board, solver.deadline())), decided=True)
    except OutOfTime:
        return Witness(None, decided=False)
