"""The four solvers of lesson 1: median time to a first code that fits a random game, once loaded."""

import signal
import statistics
import subprocess
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path
from random import Random

from constraint import Problem
from measure import row

import mastermind
from mastermind import Board, Turn

BOARDS = ((4, 6, 3), (6, 8, 4), (8, 8, 6), (10, 10, 8), (12, 12, 10))  # pegs, colours, turns
GAMES, LIMIT = 3, 10
RULES = Path(__file__).parent.parent / "examples" / "scores.pl"

Solver = Callable[[Board, list[Turn]], object]


def generate_and_test(board: Board, turns: list[Turn]) -> object:
    codes = product(board.colors, repeat=board.pegs)
    return next(code for code in codes if all(board.score(code, guess) == score for guess, score in turns))


def python_constraint(board: Board, turns: list[Turn]) -> object:
    problem, pegs = Problem(), range(board.pegs)
    problem.addVariables(pegs, board.colors)
    for turn in turns:
        problem.addConstraint(lambda *code, turn=turn: board.score(code, turn.guess) == turn.score, pegs)
    return problem.getSolution()


def cp_sat(board: Board, turns: list[Turn]) -> object:
    return list(mastermind.solve(turns, board, limit=1, engine="cpsat"))


def seconds(solver: Solver, board: Board, turns: list[Turn]) -> float:
    start = time.perf_counter()
    signal.alarm(LIMIT)
    try:
        solver(board, turns)
    except KeyboardInterrupt:
        return LIMIT
    signal.alarm(0)
    return time.perf_counter() - start


def seconds_in_clpfd(board: Board, turns: list[Turn]) -> float:
    clues = ",".join(f"[{','.join(guess)}]-({exact},{near})" for guess, (exact, near) in turns)
    top = len(board.colors)
    model = f"length(X,{board.pegs}), X ins 1..{top}, numlist(1,{top},C), maplist(fits(X,C),[{clues}])"
    search = f"catch(call_with_time_limit({LIMIT}, ({model}, labeling([ff],X))), time_limit_exceeded, true)"
    goal = f"get_time(A), {search}, get_time(B), T is B-A, print(T)"
    return min(LIMIT, float(subprocess.check_output(["swipl", "-g", goal, "-t", "halt", RULES])))


if __name__ == "__main__":
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    cp_sat(Board(), [])
    row("Board", "Turns", "Generate and test", "python-constraint", "CP-SAT", "clpfd")
    for pegs, colors, length in BOARDS:
        board, times = Board(pegs, colors), []
        for rng in map(Random, range(GAMES)):
            secret, *guesses = (board.random_code(rng) for _ in range(length + 1))
            turns = [Turn(guess, board.score(secret, guess)) for guess in guesses]
            in_python = (seconds(way, board, turns) for way in (generate_and_test, python_constraint, cp_sat))
            times.append((*in_python, seconds_in_clpfd(board, turns)))
        medians = map(statistics.median, zip(*times))
        row(f"{pegs}x{colors}", length, *(f"{m:.3f} s" if m < LIMIT else f"Over {LIMIT} s" for m in medians))
