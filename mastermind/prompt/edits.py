"""Changing the clues and the board."""

from collections.abc import Iterable
from dataclasses import replace

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Board, Code, Score, Turn
from mastermind.game.scoring import HOLE
from mastermind.model.problem import Problem
from mastermind.notation.scores import WrittenScore, score_on
from mastermind.notation.words import plural
from mastermind.prolog.game.givens import on_board
from mastermind.prompt.actions import Fix
from mastermind.reasoning.hindsight import impossible_score


def turn_of(problem: Problem, number: int) -> Turn:
    if not 1 <= number <= len(problem.turns):
        raise InputError(f"there is no turn {number}: the game has {plural(len(problem.turns), 'turn')}")
    return problem.turns[number - 1]


def with_turn(problem: Problem, turn: Turn) -> Problem:
    if len(problem.turns) >= limits.TURNS:
        raise InputError(f"a game has at most {limits.TURNS} turns")
    return problem.after(turn)


def with_score(problem: Problem, number: int, score: Score | None) -> Problem:
    """With no score, the turn goes."""
    turn_of(problem, number)
    return problem.with_score(number, score) if score else problem.without(len(problem.givens) + number - 1)


def corrected(problem: Problem, fixes: Iterable[Fix]) -> Problem:
    for fix in fixes:
        problem = problem.with_score(fix.turn, fix.score)
    return problem


def moved_to(problem: Problem, board: Board) -> Problem | None:
    """The clues on another board, if they can stand on it."""
    symbols = {*board.colors, HOLE}
    if any(len(guess) != board.pegs or not set(guess) <= symbols for guess, _ in problem.turns):
        return None
    if board.rule.second is None:
        turns = tuple(Turn(guess, Score(score.exact, None)) for guess, score in problem.turns)
        problem = replace(problem, turns=turns)
    try:
        return on_board(problem, board)
    except InputError:
        return None


def typed_score(board: Board, guess: Code, written: WrittenScore) -> Score:
    """A score that was typed, unless no guess could get it."""
    if board.rule.second is None and written.near and written.form != "dashes":
        raise InputError(f"{board.scoring} scoring has no second number")
    score = score_on(board, written)
    if reason := impossible_score(board, Turn(guess, score)):
        raise InputError(reason)
    return score
