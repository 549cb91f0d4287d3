"""Sets of codes as big integers, with a bit for every code on the board. The lowest code is the highest bit.

They depend only on a board's shape, so boards share them whatever their colours are called.
"""

import sys
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import product
from operator import and_, or_
from typing import Any, TypeVar

from mastermind.game import RULES, Score
from mastermind.game.board import Shape, columns

Value = TypeVar("Value")
CodeSet = int
Places = tuple[int, ...]  # a guess, with each colour as its place in the palette


class Cache(dict[tuple[Any, ...], Any]):
    """`cache[function, *arguments]` is the function's result. Past so many bytes, the older half goes."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.used = 0

    def __missing__(self, key: tuple[Any, ...]) -> Any:
        return self.keep(key, key[0](*key[1:]))

    def keep(self, key: tuple[Any, ...], value: Value) -> Value:
        self.used += _weight(value)
        if self.used > self.capacity:
            for old in list(self)[: len(self) // 2 + 1]:
                self.used -= _weight(self.pop(old, ()))
        self[key] = value
        return value


def _weight(value: Any) -> int:
    return 300 + sum(map(sys.getsizeof, value if isinstance(value, list) else [value]))  # 300 for its key


BOARDS = Cache(200_000_000)  # what every game on a board needs
TURNS = Cache(40_000_000)


def columns_of(shape: Shape) -> list[bytes]:
    listed: list[bytes] = BOARDS[columns, shape]
    return listed


def everything(shape: Shape) -> CodeSet:
    return (1 << shape.size) - 1


def from_truths(truths: bytes) -> CodeSet:
    """The set that has a byte for each code, 1 if it belongs and else 0."""
    return _with_bit(truths, 0)


def _with_bit(column: bytes, bit: int) -> CodeSet:
    return int(column.translate(bytes(ord("0") + (byte >> bit & 1) for byte in range(256))), 2)


def with_pegs(shape: Shape) -> list[CodeSet]:
    """[position * colors + color]: the codes that have this peg. Going by a colour's bits saves passes."""
    sets, whole = [], everything(shape)
    for column in columns(shape):
        bits = [_with_bit(column, bit) for bit in range(shape.colors.bit_length())]
        for color in range(shape.colors):
            sets.append(reduce(and_, (s if color >> b & 1 else whole ^ s for b, s in enumerate(bits))))
    return sets


def lowest(shape: Shape, codes: CodeSet) -> list[int]:
    """The colours of the first code in a set that is not empty."""
    index, left, colors = shape.size - codes.bit_length(), shape.size, list(range(shape.colors))
    code = []
    for _ in range(shape.pegs):
        left //= len(colors)
        place, index = divmod(index, left)
        code.append(place if shape.repeats else colors.pop(place))
    return code


def fitting(shape: Shape, guess: Places, score: Score) -> CodeSet:
    by_exact, by_matches = TURNS[_by_exact, shape, guess], TURNS[_by_matches, shape, tuple(sorted(guess))]
    codes = 0
    for exact, matches in _outcomes(shape.pegs, shape.scoring, score):
        codes |= by_exact[exact] & by_matches[matches]
    return codes


@cache
def _outcomes(pegs: int, scoring: str, score: Score) -> list[tuple[int, int]]:
    """The (exact, matches) that this score reports."""
    pairs = product(range(pegs + 1), range(pegs + 1))
    return [pair for pair in pairs if score.admits(RULES[scoring].report(*pair))]


def _by_exact(shape: Shape, guess: Places) -> list[CodeSet]:
    pegs = BOARDS[with_pegs, shape]
    placed = (pegs[at * shape.colors + color] for at, color in enumerate(guess) if color < shape.colors)
    return tally(shape, ((codes, 1) for codes in placed), shape.pegs)


def _by_matches(shape: Shape, guess: Places) -> list[CodeSet]:
    gains = (gain for gain in RULES[shape.scoring].gains(guess) if gain[0] < shape.colors)  # not a hole's
    return tally(
        shape, ((BOARDS[_holding, shape, color][k - 1], gain) for color, k, gain in gains), shape.pegs
    )


def _holding(shape: Shape, color: int) -> list[CodeSet]:
    """[k - 1]: the codes that hold the colour k times or more."""
    places: Sequence[CodeSet] = BOARDS[with_pegs, shape][color :: shape.colors]
    exactly = tally(shape, ((codes, 1) for codes in places), shape.pegs)
    return [reduce(or_, exactly[k:]) for k in range(1, len(exactly))]


def tally(shape: Shape, terms: Iterable[tuple[CodeSet, int]], most: int) -> list[CodeSet]:
    """[total]: the codes for which the weights of the sets that hold them add up to that total."""
    totals = [everything(shape)] + [0] * most
    for codes, weight in terms:
        for total in reversed(range(len(totals) - weight)):
            if moved := totals[total] & codes:
                totals[total] ^= moved
                totals[total + weight] |= moved
    return totals
