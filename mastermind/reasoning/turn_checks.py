"""Checks of single turns that need no search: wrong and impossible scores, wins, and wasted guesses."""

from dataclasses import replace
from itertools import combinations_with_replacement
from typing import NamedTuple

from mastermind.errors import InputError
from mastermind.game import Board, Code, Score, Turn
from mastermind.model.constraints import holds
from mastermind.model.problem import Problem
from mastermind.notation.scores import WrittenScore, score_on
from mastermind.notation.words import plural
from mastermind.prolog.game.duds import without_played_duds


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
    givens = enumerate(problem.givens, 1)
    return [number for number, given in givens if not holds(given.constraint, problem.board, secret)]


def ruled_out_guesses(problem: Problem) -> list[int]:
    """The turns whose guess could not have been the secret, by the clues before it."""
    turns = problem.turns
    if not problem.is_plain:
        problem = without_played_duds(problem)
        return [index + 1 for index, turn in enumerate(turns) if _rules_out(problem.until(index), turn.guess)]
    first_misfit, numbers = problem.board.rule.first_misfit, range(2, len(turns) + 1)
    return [number for number in numbers if first_misfit(turns[number - 1].guess, turns[: number - 1])]


def _rules_out(problem: Problem, guess: Code) -> bool:
    if problem.board.has_holes(guess):  # a side condition is about colours, and a hole is none
        problem = replace(problem, givens=())
    return not problem.admits(guess)


def won_at(problem: Problem) -> int | None:
    exact = [turn.score.exact for turn in problem.turns]
    return exact.index(problem.board.pegs) + 1 if problem.board.pegs in exact else None


def impossible_score(board: Board, turn: Turn) -> str | None:
    """Why no guess at all could get this score."""
    exact, matches = turn.score.exact, board.rule.matches(turn.score)
    if exact is None or matches is None:
        return None
    if matches > board.pegs:
        return f"{turn.score} adds up to {matches} matches, and a code has {plural(board.pegs, 'peg')}"
    if matches < exact:
        return f"the total in {turn.score} is less than its exact matches"
    if board.rule.pairs_off and (exact, matches) == (board.pegs - 1, board.pegs):
        return f"no code gives {turn.score}: with every other peg in place, the last has nowhere else to go"
    return None


def typed_score(board: Board, guess: Code, written: WrittenScore) -> Score:
    """The score that a user typed for a guess. One that no guess could get is refused."""
    is_out_of_all = board.has_words and written.form == "pair" and written.near == board.pegs  # 2/5
    if board.rule.second is None and written.near and written.form != "dashes" and not is_out_of_all:
        raise InputError(f"there is no second number here: a score is {board.meaning_of_a_score}")
    score = score_on(board, written)
    if reason := impossible_score(board, Turn(guess, score)):
        raise InputError(reason)
    return score


def possible_scores(board: Board) -> list[Score]:
    """Every score that `impossible_score` does not reject."""
    pairs = combinations_with_replacement(range(board.pegs + 1), 2)
    scores = dict.fromkeys(board.rule.report(exact, matches) for exact, matches in pairs)
    return [score for score in scores if not impossible_score(board, Turn((), score))]
