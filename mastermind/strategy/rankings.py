"""Ranking guesses by the sizes of the parts into which they split the remaining codes.

Weights are whole numbers, so that ties are exact and NumPy and the kernels break them alike.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mastermind.model.arrays import Numbers

_ONE = 2**32  # the unit of the logarithms


@dataclass(frozen=True)
class Ranking:
    """The best guess has the least sum (or the least maximum) of the weights of its parts.

    A weight is convex in the size, and 0 for an empty part: the kernels rely on even splits being best.
    """

    weight: Callable[[Numbers], Numbers]
    worst_only: bool = False

    def costs(self, sizes: Numbers) -> Numbers:
        weights = self.weight(sizes)
        return np.asarray(weights.max(axis=1) if self.worst_only else weights.sum(axis=1))


def log2(numbers: Numbers) -> Numbers:
    return _logarithms(int(numbers.max(initial=1)).bit_length())[numbers]


@lru_cache(maxsize=32)
def _logarithms(bits: int) -> Numbers:
    """Summed over prime factors, so that log(6) is exactly log(2) + log(3) and equal entropies tie."""
    logs = np.zeros(2**bits, np.int64)
    rest = np.maximum(np.arange(2**bits), 1)
    for prime in range(2, math.isqrt(len(logs)) + 1):
        power = prime if rest[prime] == prime else len(logs)
        while power < len(logs):
            logs[power::power] += int(np.rint(np.log2(prime) * _ONE))
            rest[power::power] //= prime
            power *= prime
    return np.asarray(logs + np.rint(np.log2(rest) * _ONE).astype(np.int64))  # the rest is 1 or a prime


RANKINGS = {
    "knuth": Ranking(lambda size: size, worst_only=True),
    "most-parts": Ranking(lambda size: -np.sign(size)),
    "expected-size": Ranking(lambda size: size * size),
    "entropy": Ranking(lambda size: size * log2(size)),
}

GUESS = 256  # the unit of estimates of guesses
