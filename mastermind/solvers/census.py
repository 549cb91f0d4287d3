"""How many codes fit a game, after each of its turns."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from typing import Literal, NamedTuple, cast

from mastermind.errors import OutOfTime
from mastermind.game import Board, Code, Turn
from mastermind.solvers.engines import SMALL_BOARD, Solving
from mastermind.solvers.protocol import Count, Deadline, Engine, Fact, Peg, Question, Same, pegs_of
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
    counting = counting_deadline(
        engine, deadline if code else deadline.share(1 / 4)
    )  # explaining comes first
    total = engine.count(Question(turns), counting) if rival else Count(int(bool(code)))
    if not total.exact:
        total = Count(max(total.value, 2), exact=False)
    verdict = "ambiguous" if rival else "unique" if code else "contradictory"
    return Census(verdict, code, total, _count_backwards(engine, turns, total, counting))


def count_codes(board: Board, question: Question, solving: Solving) -> Count:
    """Without turns, the pegs that a question does not mention are free, and need no listing."""
    facts = [fact for group in (question.facts, *question.never) for fact in group]
    named = [
        astuple(fact) if isinstance(fact, Same) else fact[:1] for fact in facts if not isinstance(fact, Turn)
    ]
    used = sorted({position for positions in named for position in positions})
    if board.size <= SMALL_BOARD or len(named) < len(facts) or not used:
        return solving.counter(board).count(question, solving.deadline())

    def moved(group: Sequence[Fact]) -> list[Fact]:
        return [
            Same(*map(used.index, astuple(fact)))
            if isinstance(fact, Same)
            else Peg(used.index(fact[0]), fact[1])
            for fact in cast(Sequence[Peg | Same], group)
        ]

    part = replace(board, pegs=len(used))
    smaller = Question(moved(question.facts), [moved(group) for group in question.never])
    count = solving.counter(part).count(smaller, solving.deadline())
    return count._replace(value=count.value * (board.size // part.size))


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
