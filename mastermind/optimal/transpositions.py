"""The transposition table: what is known about the totals of sets of secrets that were met before.

An entry is two words. The first packs a total, a bit that says if it is exact, and 38 bits of one hash. The
second is the first XOR another hash. Threads need no locks, because a half-written entry fails that check.
"""

import numpy as np

from mastermind.optimal.canonical import Hash
from mastermind.strategy.kernels.jit import inner
from mastermind.strategy.kernels.space import Array

_TOTAL_BITS = 25
NEVER = (1 << _TOTAL_BITS) - 1  # the total of a set that cannot be finished in the turns that are left

_BUCKET = 8  # words: four entries, one cache line
_TAG = -1 << _TOTAL_BITS + 1


def new_table(most_bytes: int) -> Array:
    words = 1 << max(most_bytes // 8, _BUCKET).bit_length() - 1
    table = np.zeros(words + _BUCKET, np.int64)
    start = -table.ctypes.data // 8 % _BUCKET
    return table[start : start + words]


@inner
def _slot(table: Array, key: Hash) -> tuple[int, int]:
    """The index and first word of the set's entry. On a miss, the entry with the least total, and 0."""
    bucket = key[0] & (len(table) - _BUCKET)
    cheapest = bucket
    for at in range(bucket, bucket + _BUCKET, 2):
        word = table[at]
        if word ^ table[at + 1] == key[1] and (word ^ key[0]) & _TAG == 0:
            return at, word
        if word & NEVER < table[cheapest] & NEVER:
            cheapest = at
    return cheapest, 0


@inner
def recall(table: Array, key: Hash) -> tuple[int, bool]:
    """A lower bound on the total (0 if none is known), and whether it is exact."""
    word = _slot(table, key)[1]
    return word & NEVER, word >> _TOTAL_BITS & 1 == 1


@inner
def remember(table: Array, key: Hash, total: int, exact: bool) -> None:
    at = _slot(table, key)[0]
    word = key[0] & _TAG | int(exact) << _TOTAL_BITS | min(total, NEVER)
    table[at] = word
    table[at + 1] = word ^ key[1]
