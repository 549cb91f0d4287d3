"""The whole account of a contradiction, as `check`, `solve` and the REPL all give it."""

from contextlib import suppress
from typing import NamedTuple

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Code
from mastermind.model.choice import Solver, briefly
from mastermind.model.problem import Problem
from mastermind.puzzles.short_reason import short_reason, too_few_turns
from mastermind.reasoning.conflicts import first_conflict, minimal_conflict
from mastermind.reasoning.other_rules import Variant, fitting_variants
from mastermind.reasoning.repairs import Repair, find_repairs


class Contradiction(NamedTuple):
    first_conflict: int | None
    turns: list[int]  # with `givens`, the clues that clash
    givens: list[int]
    reason: str | None
    repairs: list[Repair]
    fewest_changes: int | None
    variants: list[Variant]
    unfinished: list[str]  # what time ran out for


def account_for(
    problem: Problem, solver: Solver, deadline: Deadline, secret: Code | None = None
) -> Contradiction:
    """Explains why no code fits, and how to repair the game. `problem` must be known to have no code."""
    if problem.lacks_turns_for_its_lies:
        return Contradiction(None, [], [], too_few_turns(problem), [], None, [], [])
    engine, unfinished = solver.choose(problem.board, "survey").for_one_game(), []
    first = first_conflict(engine, problem, deadline.share(1 / 4))
    if first is None:
        unfinished.append("finding the first conflict")
    so_far = problem if first is None else problem.until(first)
    clues, minimal = minimal_conflict(engine, so_far, deadline.share(1 / 2))
    if not minimal:
        unfinished.append("making the conflict minimal")
    if not isinstance(engine, type(second_engine := solver.choose(problem.board, "decide"))):
        with suppress(OutOfTime):  # the sweep's proof stands; this is a second, independent one
            if second_engine.find(problem.only(clues), deadline.share(1 / 2)):
                raise AssertionError(f"the engines disagree about clues {clues} of {problem}")
    turns, givens = problem.numbers(clues)
    repairs, all_repairs = find_repairs(engine, problem, turns, deadline.share(1 / 2))
    if not all_repairs:
        unfinished.append("finding every repair")
    variants, all_variants = fitting_variants(problem, secret, solver, deadline.share(1 / 2))
    if not all_variants:
        unfinished.append("trying other rules")
    fewest: int | None = None
    try:
        fewest = 1 if repairs else engine.fewest_wrong(problem, 2 if all_repairs else 1, deadline)
    except OutOfTime:
        unfinished.append("counting the wrong scores")
    reason = short_reason(engine, problem, clues, briefly("count", problem.board, deadline))
    return Contradiction(first, turns, givens, reason, repairs, fewest, variants, unfinished)
