"""Sets of codes as big integers, with a bit for every code on the board. The lowest code is the highest bit.

They depend only on a board's shape, so boards share them whatever their colours are called.
"""

import sys
from collections.abc import Callable, Hashable, Iterable
from functools import cache, reduce
from itertools import product
from operator import and_, or_
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import Cache, FIFOCache, cached

from mastermind.game import RULES, Score
from mastermind.game.board import Shape, columns

Function = TypeVar("Function", bound=Callable[..., Any])
CodeSet = int
Places = tuple[int, ...]  # a guess, with each colour as its place in the palette


def _size_in_bytes(value: object) -> int:
    return 300 + sum(map(sys.getsizeof, value if isinstance(value, list) else [value]))  # 300 for its key


# A set takes from 200 bytes to 400 kB, depending on the board, so these caches are bounded in bytes.
BOARDS: Cache[Hashable, Any] = FIFOCache(200_000_000, _size_in_bytes)  # what every game on a board needs
TURNS: Cache[Hashable, Any] = FIFOCache(40_000_000, _size_in_bytes)
_LOCK = Lock()


def cached_in(
    cache: Cache[Hashable, Any], key: Callable[..., Hashable] = lambda *arguments: arguments
) -> Callable[[Function], Function]:
    """Several functions share a cache, so each adds itself to its keys."""

    def decorate(function: Function) -> Function:
        return cast(Function, cached(cache, lambda *args: (function, key(*args)), _LOCK)(function))

    return decorate


columns_of = cached_in(BOARDS)(columns)


def everything(shape: Shape) -> CodeSet:
    return (1 << shape.size) - 1


def _with_bit(column: bytes, bit: int) -> CodeSet:
    return int(column.translate(bytes(ord("0") + (byte >> bit & 1) for byte in range(256))), 2)


@cached_in(BOARDS)
def with_pegs(shape: Shape) -> list[CodeSet]:
    """The codes that have each colour at each position, indexed by `position * colors + color`."""
    sets, whole = [], everything(shape)
    for column in columns(shape):
        # One pass over the column for each bit of a colour's number is cheaper than one for each colour.
        bits = [_with_bit(column, bit) for bit in range(shape.colors.bit_length())]
        for color in range(shape.colors):
            sets.append(reduce(and_, (s if color >> b & 1 else whole ^ s for b, s in enumerate(bits))))
    return sets


def code_at(shape: Shape, index: int) -> list[int]:
    """The colours of the code with this index in ascending order."""
    left, colors = shape.size, list(range(shape.colors))
    if shape.listed:
        return list(shape.listed[index * shape.pegs : (index + 1) * shape.pegs])
    code = []
    for _ in range(shape.pegs):
        left //= len(colors)
        place, index = divmod(index, left)
        code.append(place if shape.repeats else colors.pop(place))
    return code


def fitting(shape: Shape, guess: Places, score: Score) -> CodeSet:
    by_exact, by_matches = _by_exact(shape, guess), _by_matches(shape, tuple(sorted(guess)))
    codes = 0
    for exact, matches in _outcomes(shape.pegs, shape.scoring, score):
        codes |= by_exact[exact] & by_matches[matches]
    return codes


@cache
def _outcomes(pegs: int, scoring: str, score: Score) -> list[tuple[int, int]]:
    """The (exact, matches) that this score reports."""
    pairs = product(range(pegs + 1), range(pegs + 1))
    return [pair for pair in pairs if score.admits(RULES[scoring].report(*pair))]


@cached_in(TURNS)
def _by_exact(shape: Shape, guess: Places) -> list[CodeSet]:
    pegs = with_pegs(shape)
    placed = (pegs[at * shape.colors + color] for at, color in enumerate(guess) if color < shape.colors)
    return tally(shape, ((codes, 1) for codes in placed), shape.pegs)


@cached_in(TURNS)
def _by_matches(shape: Shape, guess: Places) -> list[CodeSet]:
    gains = (gain for gain in RULES[shape.scoring].gains(guess) if gain[0] < shape.colors)  # skips holes
    return tally(shape, ((_holding(shape, color)[k - 1], gain) for color, k, gain in gains), shape.pegs)


@cached_in(BOARDS)
def _holding(shape: Shape, color: int) -> list[CodeSet]:
    """Item k - 1 of the result is the set of codes that hold the colour k times or more."""
    places = with_pegs(shape)[color :: shape.colors]
    exactly = tally(shape, ((codes, 1) for codes in places), shape.pegs)
    return [reduce(or_, exactly[k:]) for k in range(1, len(exactly))]


def tally(shape: Shape, terms: Iterable[tuple[CodeSet, int]], most: int) -> list[CodeSet]:
    """Groups the codes by the total weight of the sets they are in. Item t holds the codes with total t."""
    totals = [everything(shape)] + [0] * most
    for codes, weight in terms:
        for total in reversed(range(len(totals) - weight)):
            if moved := totals[total] & codes:
                totals[total] ^= moved
                totals[total + weight] |= moved
    return totals
