"""The pairs of secret and guess on which a scorer is tried, and the ways to tell them apart."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product, zip_longest
from random import Random
from typing import NamedTuple

from mastermind.game import Board, Code, Score
from mastermind.game.codelist import has_a_repeat

_MOST = 5000
_MOST_RUNS = 150  # of a program that is started once for each case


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
        if has_a_repeat(self.secret):
            return "Repeats in both" if has_a_repeat(self.guess) else "A repeat in the secret"
        return "A repeat in the guess" if has_a_repeat(self.guess) else "No repeated colour"


class Suite(NamedTuple):
    cases: list[Case]  # those with the fewest colours first
    scope: str  # which pairs they are

    def __str__(self) -> str:
        return f"{len(self.cases):,} tests: {self.scope}"


def suite_for(board: Board, rng: Random) -> Suite:
    """The test cases for a board: all pairs of secret and guess if they are few enough, and else a sample."""
    pairs, scope = (
        _pairs_of_listed_codes(board, rng) if board.has_code_list else _pairs_of_any_codes(board, rng)
    )
    cases = (Case(secret, guess, board.score(secret, guess)) for secret, guess in pairs)
    return Suite(_simplest_first(cases), scope)


def _pairs_of_listed_codes(board: Board, rng: Random) -> tuple[Iterable[tuple[Code, Code]], str]:
    """The pairs to test on a board with a list of codes, and words that say which they are."""
    if board.size**2 <= _MOST:
        return product(board.listed, board.listed), "every pair of listed codes"
    return dict.fromkeys(_draw_listed_pairs(board, rng)), "a sample of pairs of listed codes"


def _pairs_of_any_codes(board: Board, rng: Random) -> tuple[Iterable[tuple[Code, Code]], str]:
    """The pairs to test on an ordinary board, and words that say which they are.

    Pairs that differ only in the names of their colours have one pattern, and one of them is enough.
    """
    patterns = list(islice(_patterns(board, ()), _MOST + 1))
    if len(patterns) <= _MOST:
        pairs = [_colored(board, pattern, rng) for pattern in patterns]
        return pairs, "every pair of secret and guess, up to a renaming of the colours"
    sample = dict.fromkeys(_drawn(board, rng) for _ in range(_MOST))
    return sample, "a sample of pairs of secret and guess, rich in repeated colours"


def sample_of(suite: Suite, rng: Random) -> Suite:
    """A small sample of a suite, spread evenly over every combination of a kind of case and a score."""
    if len(suite.cases) <= _MOST_RUNS:
        return suite
    groups = defaultdict(list)
    for case in rng.sample(suite.cases, len(suite.cases)):
        groups[case.kind, case.want].append(case)
    rounds = zip_longest(*groups.values())  # each takes one case from every group that still has some
    round_robin = (case for one_round in rounds for case in one_round if case)
    cases = islice(round_robin, max(_MOST_RUNS, len(groups)))
    return Suite(_simplest_first(cases), "a sample of pairs of secret and guess, with every kind of case")


def _simplest_first(cases: Iterable[Case]) -> list[Case]:
    """The cases, with those that use the fewest colours first."""
    return sorted(cases, key=lambda case: len({*case.secret, *case.guess}))


def _patterns(board: Board, start: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Yields every pattern of a secret and a guess that begins with `start`.

    A pattern is the pegs of both codes in one tuple, with colours numbered as they first appear. The secret
    5535 and the guess 3126 have the pattern (0, 0, 1, 0, 1, 2, 3, 4).
    """
    if len(start) == 2 * board.pegs:
        yield start
        return
    current_code = start[board.pegs :] if len(start) >= board.pegs else start
    old_colors_and_one_new = min(len(set(start)) + 1, len(board.colors))
    for color in range(old_colors_and_one_new):
        if board.repeats or color not in current_code:
            yield from _patterns(board, (*start, color))


def _colored(board: Board, pattern: tuple[int, ...], rng: Random) -> tuple[Code, Code]:
    """The secret and the guess of a pattern, with a random colour for each of its numbers."""
    colors = rng.sample(board.colors, len(set(pattern)))
    pegs = tuple(colors[number] for number in pattern)
    return pegs[: board.pegs], pegs[board.pegs :]


def _drawn(board: Board, rng: Random) -> tuple[Code, Code]:
    """A random secret and guess from a few of the colours. Now and then the guess is the secret, or a shuffle
    of it.
    """
    fewest = 1 if board.repeats else board.pegs
    few = Board(
        board.pegs, rng.sample(board.colors, rng.randint(fewest, len(board.colors))), repeats=board.repeats
    )
    secret = few.random_code(rng)
    guesses = [few.random_code(rng), tuple(rng.sample(secret, board.pegs)), secret]
    return secret, rng.choices(guesses, weights=(88, 10, 2))[0]


def _draw_listed_pairs(board: Board, rng: Random) -> Iterator[tuple[Code, Code]]:
    """Random pairs of listed codes. Those rarely have much in common, so a guess is often the closest of
    several.
    """
    for _ in range(_MOST):
        secret = board.random_code(rng)
        guesses = rng.choices(board.listed, k=rng.choice([1, 5, 25]))
        closest = max(guesses, key=lambda guess: len(set(guess).intersection(secret)))
        yield secret, rng.choices([closest, secret], weights=(98, 2))[0]


def traits_of(board: Board) -> dict[str, Callable[[Case], bool]]:
    """Tests on a case, each under the words that complete "it is right whenever"."""
    traits: dict[str, Callable[[Case], bool]] = {
        "the guess has no repeated colour": lambda case: not has_a_repeat(case.guess),
        "the secret has no repeated colour": lambda case: not has_a_repeat(case.secret),
        "neither code repeats a colour": lambda case: (
            not (has_a_repeat(case.secret) or has_a_repeat(case.guess))
        ),
        "no peg is exact": lambda case: not case.want.exact,
        "some peg is exact": lambda case: bool(case.want.exact),
        "no peg is near": lambda case: case.want.near == 0,
        "the guess is not the secret": lambda case: case.secret != case.guess,
        "the last peg is not exact": lambda case: case.secret[-1] != case.guess[-1],
        "the first peg is not exact": lambda case: case.secret[0] != case.guess[0],
    }
    return traits | {f"neither code has the colour {color}": _lacking(color) for color in board.colors}


def _lacking(color: str) -> Callable[[Case], bool]:
    """A test for the cases in which neither code has this colour."""
    return lambda case: color not in case.secret + case.guess
