"""What can be said of each turn without a search."""

from typing import NamedTuple

from mastermind.game import Code, Score
from mastermind.model.problem import Problem


class WrongScore(NamedTuple):
    turn: int
    recorded: Score
    actual: Score


def wrong_scores(problem: Problem, secret: Code) -> list[WrongScore]:
    wrong = []
    for number, (guess, recorded) in enumerate(problem.turns, 1):
        actual = problem.board.score(secret, guess)
        if actual != recorded and not recorded.admits(actual):
            wrong.append(WrongScore(number, recorded, actual))
    return wrong


def broken_givens(problem: Problem, secret: Code) -> list[int]:
    return [index + 1 for index in range(len(problem.givens)) if not problem.only([index]).admits(secret)]


def ruled_out_guesses(problem: Problem) -> list[int]:
    """The turns whose guess could not have been the secret, by the clues before it."""
    turns = problem.turns
    if not problem.is_plain:
        return [index + 1 for index, turn in enumerate(turns) if not problem.until(index).admits(turn.guess)]
    first_misfit, numbers = problem.board.rule.first_misfit, range(2, len(turns) + 1)
    return [number for number in numbers if first_misfit(turns[number - 1].guess, turns[: number - 1])]


def won_at(problem: Problem) -> int | None:
    exact = [turn.score.exact for turn in problem.turns]
    return exact.index(problem.board.pegs) + 1 if problem.board.pegs in exact else None
