"""The mistakes that people make when they program a scorer. A new one is one more entry in BUGS."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain, islice, permutations, product
from operator import eq
from typing import NamedTuple

from mastermind.game import RULES, Board, Code, Score
from mastermind.model.problem import Problem

_MOST_CODES = 100_000  # that are tried, for a game without a recorded secret


class Bug(NamedTuple):
    score: Callable[[Code, Code], Score]
    advice: str


def _every_pair(secret: Code, guess: Code) -> Score:
    exact = sum(map(eq, secret, guess))
    return Score(exact, sum(map(secret.count, guess)) - exact)


def _distinct_colors(secret: Code, guess: Code) -> Score:
    exact = sum(map(eq, secret, guess))
    return Score(exact, max(len(set(secret) & set(guess)) - exact, 0))


def _single_pass(secret: Code, guess: Code) -> Score:
    unused, exact, near = dict(enumerate(secret)), 0, 0
    for place, color in enumerate(guess):
        holders = [at for at, held in unused.items() if held == color]
        if place in holders:
            exact += 1
            del unused[place]
        elif holders:
            near += 1
            del unused[holders[0]]
    return Score(exact, near)


def _swapped(secret: Code, guess: Code) -> Score:
    exact, near = RULES["standard"].score(secret, guess)
    return Score(near, exact)


BUGS = {
    "per-slot": Bug(
        RULES["per-slot"].score,
        "A peg counts as near whenever its colour is in the secret. Cross off each secret peg once it has "
        "matched.",
    ),
    "total": Bug(RULES["total"].score, "The second number includes the exact matches. Subtract them."),
    "swapped": Bug(_swapped, "The two numbers are swapped. Give the exact matches first."),
    "every-pair": Bug(
        _every_pair,
        "Every pair of equal pegs counts. Let each peg, of the guess and of the secret, match at most once.",
    ),
    "distinct-colors": Bug(
        _distinct_colors,
        "Colours are counted as a set, so repeats are lost. For each colour, count the fewer of its pegs in "
        "guess and secret.",
    ),
    "single-pass": Bug(
        _single_pass,
        "A near match can use up a peg that a later exact match needed. Find all exact matches first, in a "
        "loop of their own.",
    ),
}


def bugs_fitting(
    problem: Problem, secret: Code | None, suspects: Iterable[str], hint: Code | None
) -> set[str]:
    """The suspects that are shown to give every score of a game. `hint` is a code to try first."""
    board, conditions = problem.board, problem.without_turns()
    if board.scoring != "standard" or board.lies.most:
        return set()

    def fits(bug: Bug, code: Code) -> bool:
        is_scored = all(given.admits(bug.score(code, guess)) for guess, given in problem.turns)
        return is_scored and conditions.admits(code)

    def secrets() -> Iterable[Code]:
        if secret:
            return [secret]
        return chain([hint] if hint else [], _codes(board) if board.size <= _MOST_CODES else [])

    return {name for name in suspects if any(fits(BUGS[name], code) for code in secrets())}


def _codes(board: Board, colors: int | None = None) -> Iterable[Code]:
    palette = board.colors[:colors]
    return product(palette, repeat=board.pegs) if board.repeats else permutations(palette, board.pegs)


@lru_cache(maxsize=64)
def smallest_example(name: str, board: Board) -> tuple[Code, Code] | None:
    """A secret and a guess that the bug scores wrongly, in as few colours as will do."""
    for colors in range(1, min(len(board.colors), board.pegs + 1) + 1):
        for secret, guess in product(list(islice(_codes(board, colors), 64)), repeat=2):
            if secret != guess and BUGS[name].score(secret, guess) != board.score(secret, guess):
                return secret, guess
    return None
