"""How long exact counts take, and how near estimates come to the counts that can still be had."""

import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from measure import row

from mastermind import Board, OutOfTime, Turn
from mastermind.counting import count_unlisted
from mastermind.counting.estimates import estimate
from mastermind.counting.halves import count_by_halves
from mastermind.deadline import Deadline
from mastermind.game import RULES
from mastermind.model.problem import Problem

COUNTABLE = [(10, 10, True), (8, 17, True), (6, 46, True), (16, 4, True), (6, 48, False), (10, 13, False)]


def positions(board: Board, turns: int) -> Iterator[Problem]:
    """After each of so many random guesses."""
    rng, problem = Random(1), Problem(board)
    secret = board.random_code(rng)
    for _ in range(turns):
        guess = board.random_code(rng)
        problem = problem.after(Turn(guess, board.score(secret, guess)))
        yield problem


def seconds_to_count(problem: Problem) -> float:
    start = time.process_time()
    assert count_unlisted(problem, Deadline(30)).exact
    return time.process_time() - start


def errors(problem: Problem) -> tuple[float, float | None]:
    """The stated error of an estimate, and its real one."""
    if not (guessed := estimate(problem, Deadline(2.5)).estimate):
        return 0, None
    with suppress(OutOfTime):
        return guessed.error / guessed.value, abs(guessed.value / count_by_halves(problem, Deadline(20)) - 1)
    return guessed.error / guessed.value, None


if __name__ == "__main__":
    boards = [Board(*size, repeats=repeats, scoring=rule) for *size, repeats in COUNTABLE for rule in RULES]
    times = [seconds_to_count(problem) for board in boards for problem in positions(board, 8)]
    print(f"The slowest of {len(times)} exact counts: {max(times):.1f} s")
    row("Board", "Largest standard error", "Compared with a count", "Largest real error")
    for pegs in (10, 12, 14):
        stated, real = zip(*map(errors, positions(Board(pegs, pegs), pegs - 2)))
        known = [error for error in real if error is not None]
        row(f"{pegs}x{pegs}", f"{max(stated):.1%}", len(known), f"{max(known, default=0):.1%}")
