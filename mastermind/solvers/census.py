"""How many codes fit a game, after each of its turns."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from mastermind.errors import OutOfTime
from mastermind.game import Code, Turn
from mastermind.solvers.engines import SMALL_BOARD
from mastermind.solvers.protocol import Count, Deadline, Engine, Question, pegs_of
from mastermind.solvers.sweep import Sweep

Verdict = Literal["unique", "ambiguous", "contradictory", "malformed", "unknown"]

COUNTING_SECONDS = 0.3  # on a large board, where a full count may take for ever


class Census(NamedTuple):
    verdict: Verdict
    code: Code | None
    total: Count
    remaining: list[int | None]


def take_census(engine: Engine, turns: Sequence[Turn], deadline: Deadline, secret: Code | None) -> Census:
    """The verdict comes first, from two searches; counting gets what time is left for it."""
    code = None
    try:
        if isinstance(engine, Sweep):
            remaining, code = engine.narrow(turns, deadline)
            count = (remaining[-1] or 0) if turns else engine.board.size
            verdict: Verdict = "ambiguous" if count > 1 else "unique" if count else "contradictory"
            return Census(verdict, code, Count(count), remaining)
        if secret and engine.board.rule.first_misfit(secret, turns) is None:
            code = secret
        code = code or engine.find(Question(turns), deadline)
        rival = code and engine.find(Question(turns, never=[pegs_of(code)]), deadline)
    except OutOfTime:
        return Census("unknown", code, Count(int(bool(code)), exact=False), [None] * len(turns))
    counting = counting_deadline(engine, deadline)
    total = engine.count(Question(turns), counting) if rival else Count(int(bool(code)))
    if not total.exact:
        total = Count(max(total.value, 2), exact=False)
    verdict = "ambiguous" if rival else "unique" if code else "contradictory"
    return Census(verdict, code, total, _count_backwards(engine, turns, total, counting))


def counting_deadline(engine: Engine, deadline: Deadline) -> Deadline:
    return deadline if engine.board.size <= SMALL_BOARD else deadline.within(COUNTING_SECONDS)


def _count_backwards(
    engine: Engine, turns: Sequence[Turn], total: Count, deadline: Deadline
) -> list[int | None]:
    """The last turns leave the fewest codes, so they are the ones that can be counted in time."""
    remaining: list[int | None] = [None] * len(turns)
    for index in reversed(range(len(turns))):
        if not total.exact:
            break
        remaining[index] = total.value
        total = engine.count(Question(turns[:index]), deadline)
    return remaining
