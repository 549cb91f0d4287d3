"""The pairs of secret and guess on which a scorer is tried, and the ways to tell them apart."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from mastermind.game import Board, Code, Score

_MOST = 5000
_DRAWS, _TRIALS = 500, 40


class Case(NamedTuple):
    secret: Code
    guess: Code
    want: Score

    @property
    def kind(self) -> str:
        if self.secret == self.guess:
            return "The winning guess"
        if set(self.secret).isdisjoint(self.guess):
            return "No colour in common"
        kinds = ("No repeated colour", "A repeat in the guess", "A repeat in the secret", "Repeats in both")
        return kinds[_repeats(self.guess) + 2 * _repeats(self.secret)]


class Suite(NamedTuple):
    cases: list[Case]  # those with the fewest colours first
    is_complete: bool

    def __str__(self) -> str:
        if self.is_complete:
            return (
                f"{len(self.cases):,} tests: every pair of secret and guess, up to a renaming of the colours"
            )
        return f"{len(self.cases):,} tests: a sample of pairs of secret and guess, rich in repeated colours"


def suite_for(board: Board, rng: Random) -> Suite:
    shapes = list(islice(_shapes(board, ()), _MOST + 1))
    is_complete = len(shapes) <= _MOST
    if is_complete:
        pairs = [_colored(board, shape, rng) for shape in shapes]
    else:
        pairs = list(dict.fromkeys(_drawn(board, rng) for _ in range(_MOST)))
    cases = [Case(secret, guess, board.score(secret, guess)) for secret, guess in pairs]
    return Suite(sorted(cases, key=lambda case: len({*case.secret, *case.guess})), is_complete)


def trials_for(board: Board) -> list[tuple[Code, Code, int, int]]:
    """Pairs with their scores, and without a repeated colour if the board has enough. None is a win."""
    plain, rng = replace(board, repeats=len(board.colors) < board.pegs), Random(0)
    pairs = ((plain.random_code(rng), plain.random_code(rng)) for _ in range(_DRAWS))
    trials: dict[object, tuple[Code, Code, int, int]] = {}
    for secret, guess in pairs:
        exact, near = board.score(secret, guess)
        if secret != guess:  # where nothing is exact, each colour gets its turn at being near
            trials.setdefault((exact, near, exact or guess[0]), (secret, guess, exact or 0, near or 0))
    return list(trials.values())[:_TRIALS]


def _shapes(board: Board, start: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """A secret followed by a guess, with colours numbered in the order in which they first appear."""
    if len(start) == 2 * board.pegs:
        yield start
        return
    own = start[board.pegs :] if len(start) >= board.pegs else start
    for color in range(min(len(set(start)) + 1, len(board.colors))):
        if board.repeats or color not in own:
            yield from _shapes(board, (*start, color))


def _colored(board: Board, shape: tuple[int, ...], rng: Random) -> tuple[Code, Code]:
    colors = rng.sample(board.colors, len(set(shape)))
    pegs = tuple(colors[number] for number in shape)
    return pegs[: board.pegs], pegs[board.pegs :]


def _drawn(board: Board, rng: Random) -> tuple[Code, Code]:
    """From a few of the colours; and now and then the secret itself, shuffled or not."""
    fewest = 1 if board.repeats else board.pegs
    few = Board(
        board.pegs, rng.sample(board.colors, rng.randint(fewest, len(board.colors))), repeats=board.repeats
    )
    secret = few.random_code(rng)
    guesses = [few.random_code(rng), tuple(rng.sample(secret, board.pegs)), secret]
    return secret, rng.choices(guesses, weights=(88, 10, 2))[0]


def _repeats(code: Code) -> bool:
    return len(set(code)) < len(code)


def traits_of(board: Board) -> dict[str, Callable[[Case], bool]]:
    """What may be so of the cases that a scorer gets right. Each completes "it is right whenever"."""
    traits: dict[str, Callable[[Case], bool]] = {
        "the guess has no repeated colour": lambda case: not _repeats(case.guess),
        "the secret has no repeated colour": lambda case: not _repeats(case.secret),
        "neither code repeats a colour": lambda case: not (_repeats(case.secret) or _repeats(case.guess)),
        "no peg is exact": lambda case: not case.want.exact,
        "some peg is exact": lambda case: bool(case.want.exact),
        "no peg is near": lambda case: case.want.near == 0,
        "the guess is not the secret": lambda case: case.secret != case.guess,
        "the last peg is not exact": lambda case: case.secret[-1] != case.guess[-1],
        "the first peg is not exact": lambda case: case.secret[0] != case.guess[0],
    }
    return traits | {f"neither code has the colour {color}": _lacking(color) for color in board.colors}


def _lacking(color: str) -> Callable[[Case], bool]:
    return lambda case: color not in case.secret + case.guess
