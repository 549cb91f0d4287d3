"""Sets of integers, as ascending ranges with gaps between them. An end may be infinite."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

Ranges = tuple[tuple[Any, Any], ...]

EVERYTHING: Ranges = ((-math.inf, math.inf),)


def union(ranges: Iterable[tuple[Any, Any]]) -> Ranges:
    joined: list[tuple[Any, Any]] = []
    for low, high in sorted(ranges):
        if joined and low <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(high, joined[-1][1])
        elif low <= high:
            joined.append((low, high))
    return tuple(joined)


def intersection(one: Ranges, other: Ranges) -> Ranges:
    overlaps = ((max(a, c), min(b, d)) for a, b in one for c, d in other)
    return tuple([(low, high) for low, high in overlaps if low <= high])


def just(numbers: Iterable[int]) -> Ranges:
    return union((number, number) for number in numbers)


def all_but(numbers: Iterable[int]) -> Ranges:
    ends = [-math.inf, *sorted(numbers), math.inf]
    return union((below + 1, above - 1) for below, above in pairwise(ends))


def contains(ranges: Ranges, number: int) -> bool:
    return any(low <= number <= high for low, high in ranges)


def size(ranges: Ranges) -> Any:
    is_endless = isinstance(ranges[0][0], float) or isinstance(ranges[-1][1], float)
    return math.inf if is_endless else sum(high - low + 1 for low, high in ranges)


def members(ranges: Ranges) -> Iterator[int]:
    for low, high in ranges:
        yield from range(low, high + 1)
