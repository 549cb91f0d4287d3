"""The whole account of a contradiction, as `check`, `solve` and the REPL all give it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from mastermind.analysis.diagnosis import Variant, fitting_variants
from mastermind.analysis.reasons import reason_for
from mastermind.errors import OutOfTime
from mastermind.game import Board, Code, Turn
from mastermind.solvers import conflicts
from mastermind.solvers.conflicts import Repair
from mastermind.solvers.engines import Solving
from mastermind.solvers.protocol import Deadline, Question


class Explanation(NamedTuple):
    first_conflict: int | None
    conflict: list[int]
    reason: str | None
    repairs: list[Repair]
    fewest_changes: int | None
    variants: list[Variant]
    unfinished: list[str]  # what time ran out for


def explain(
    board: Board, turns: Sequence[Turn], solving: Solving, deadline: Deadline, secret: Code | None = None
) -> Explanation:
    """`turns` must be known to contradict each other."""
    engine = solving.counter(board)
    first = conflicts.first_conflict(engine, turns, deadline.share(1 / 4))
    clash, minimal = conflicts.minimal_conflict(engine, turns[:first], deadline.share(1 / 2))
    if (prover := solving.prover(board)) is not engine:
        with suppress(OutOfTime):  # the sweep's proof stands; this is a second, independent one
            if prover.find(Question([turns[number - 1] for number in clash]), deadline.share(1 / 2)):
                raise AssertionError(f"the engines disagree about turns {clash} of {turns}")
    repairs, all_repairs = conflicts.repairs(engine, turns, clash, deadline.share(1 / 2))
    variants, all_variants = fitting_variants(board, turns, secret, solving, deadline.share(1 / 2))
    fewest = 1 if repairs else conflicts.fewest_changes(engine, turns, 1 + all_repairs, deadline)
    finished = {
        "finding the first conflict": first is not None,
        "making the conflict minimal": minimal,
        "finding every repair": all_repairs,
        "trying other rules": all_variants,
        "counting the wrong scores": fewest is not None,
    }
    reason = reason_for(board, {number: turns[number - 1] for number in clash})
    return Explanation(
        first, clash, reason, repairs, fewest, variants, [k for k, v in finished.items() if not v]
    )
