"""How long exact counts take, and how near estimates come to the counts that can still be had."""

import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from measure import MASTERMIND, measure, row

from mastermind import Board, OutOfTime, Turn
from mastermind.counting import count_unlisted
from mastermind.counting.estimates import estimate
from mastermind.counting.halves import count_by_halves
from mastermind.deadline import Deadline
from mastermind.game import RULES
from mastermind.model.problem import Problem

COUNTABLE = [(10, 10, True), (8, 17, True), (6, 46, True), (16, 4, True), (6, 48, False), (10, 13, False)]
SUM, ODD = ("--given", "The digits add up to 30"), ("--given", "The first digit is odd")
SEVENS = ("--given", "The number is divisible by 7")
# For each job: the digits, the turns, and what is added to a plain count.
CONDITIONED = {
    "6 digits, two conditions": (6, 1, (*SUM, *ODD)),
    "7 digits, the first odd": (7, 1, ODD),
    "8 digits, a sum": (8, 1, SUM),
    "8 digits, one lie in three turns": (8, 3, ("--lies", 1)),
    "9 digits, a sum": (9, 1, SUM),
    "9 digits, divisible by 7": (9, 1, SEVENS),
    "9 digits, one lie in three turns": (9, 3, ("--lies", 1)),
    "9 digits, three lies in six turns": (9, 6, ("--lies", 3)),
    "9 digits, exactly one appears twice": (9, 1, ("--given", "Exactly one digit appears twice")),
}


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


def print_conditioned_counts() -> None:
    """Whole processes, with and without the addition."""
    row("Count", "Plain", "With it", "Ratio", "Peak memory")
    for name, (digits, turns, addition) in CONDITIONED.items():
        *_, problem = positions(Board(digits, "0-9"), turns)
        clues = [f"--clue={''.join(guess)} {exact} {near}" for guess, (exact, near) in problem.turns]
        command = *MASTERMIND, "solve", "--count", "--colors", "0-9", *clues
        plain, added = (min(measure(*command, *flags) for _ in range(3)) for flags in ((), addition))
        times = f"{plain.cpu:.1f} s", f"{added.cpu:.1f} s", f"{added.cpu / plain.cpu:.1f}"
        row(name, *times, f"{added.megabytes:.0f} MB")


if __name__ == "__main__":
    print_conditioned_counts()
    boards = [Board(*size, repeats=repeats, scoring=rule) for *size, repeats in COUNTABLE for rule in RULES]
    times = [seconds_to_count(problem) for board in boards for problem in positions(board, 8)]
    print(f"The slowest of {len(times)} exact counts: {max(times):.1f} s")
    row("Board", "Largest standard error", "Compared with a count", "Largest real error")
    for pegs in (10, 12, 14):
        stated, real = zip(*map(errors, positions(Board(pegs, pegs), pegs - 2)))
        known = [error for error in real if error is not None]
        row(f"{pegs}x{pegs}", f"{max(stated):.1%}", len(known), f"{max(known, default=0):.1%}")
