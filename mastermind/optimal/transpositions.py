"""The transposition table: what is known about the totals of sets of secrets that were met before.

An entry is two words: the facts with 38 bits of one hash, and their XOR with a second hash. Threads share the
table without locks, because an entry that is half written no longer matches its hash.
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
def _slot(memo: Array, name: Hash) -> tuple[int, int]:
    """Where the set's entry is, and its facts; or else 0, and the place of the cheapest entry to lose."""
    bucket = name[0] & (len(memo) - _BUCKET)
    cheapest = bucket
    for at in range(bucket, bucket + _BUCKET, 2):
        facts = memo[at]
        if facts ^ memo[at + 1] == name[1] and (facts ^ name[0]) & _TAG == 0:
            return at, facts
        if facts & NEVER < memo[cheapest] & NEVER:
            cheapest = at
    return cheapest, 0


@inner
def recall(memo: Array, name: Hash) -> tuple[int, bool]:
    """A lower bound on the total (0 if none is known), and whether it is exact."""
    facts = _slot(memo, name)[1]
    return facts & NEVER, facts >> _TOTAL_BITS & 1 == 1


@inner
def remember(memo: Array, name: Hash, total: int, exact: bool) -> None:
    at = _slot(memo, name)[0]
    facts = name[0] & _TAG | int(exact) << _TOTAL_BITS | min(total, NEVER)
    memo[at] = facts
    memo[at + 1] = facts ^ name[1]
