"""The changes of one score that mend a contradictory game."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Score, Turn
from mastermind.model.constraints import negation
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem
from mastermind.reasoning.turn_checks import possible_scores


class Repair(NamedTuple):
    """With this score for this turn, a code fits the whole game."""

    turn: int
    score: Score


def repaired(problem: Problem, repairs: Iterable[Repair]) -> Problem:
    for turn, score in repairs:
        problem = problem.with_score(turn, score)
    return problem


def find_repairs(
    engine: Engine, problem: Problem, conflict: Sequence[int], deadline: Deadline
) -> tuple[list[Repair], bool]:
    """Every repair, and whether there was time to find them all. Only a turn of the conflict can mend it."""
    found: list[Repair] = []
    unsettled = list(conflict)
    other_scores = _scores_that_fit if problem.board.lies.most else _true_scores
    for share in (1 / max(len(conflict), 1), 1):
        for number in list(unsettled):
            with suppress(OutOfTime):
                known = [repair.score for repair in found if repair.turn == number]
                for score in other_scores(engine, problem, number, known, deadline.share(share)):
                    found.append(Repair(number, score))
                unsettled.remove(number)
    return sorted(found), not unsettled


def _true_scores(
    engine: Engine, problem: Problem, number: int, known: Sequence[Score], deadline: Deadline
) -> Iterator[Score]:
    """Yields each score, not yet `known`, that this turn gets from a code that fits the other turns."""
    turns, guess = problem.turns, problem.turns[number - 1].guess
    others = replace(problem, turns=turns[: number - 1] + turns[number:])
    others = others.where(*(negation(Turn(guess, score)) for score in known))
    while code := engine.find(others, deadline):
        yield (score := problem.board.score(code, guess))
        others = others.where(negation(Turn(guess, score)))


def _scores_that_fit(
    engine: Engine, problem: Problem, number: int, known: Sequence[Score], deadline: Deadline
) -> Iterator[Score]:
    """With lies allowed, the new score may itself be a lie, so every possible score is tried in turn."""
    for score in possible_scores(problem.board):
        if score not in known and engine.find(problem.with_score(number, score), deadline):
            yield score
