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
    first_misfit = problem.board.rule.first_misfit
    return [index + 1 for index in range(1, len(turns)) if first_misfit(turns[index].guess, turns[:index])]
