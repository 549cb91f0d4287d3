"""The transposition table: what is known about sets of secrets that were met before.

An entry is two words: the facts with 20 bits of one hash, and their XOR with a second hash. Threads share the
table without locks, because an entry that is half written no longer matches its hash.
"""

from typing import NamedTuple

import numpy as np

from mastermind.kernels.jit import inner
from mastermind.kernels.space import Array

GUESS_BITS = 18
_TOTAL_BITS = 25
NEVER = (1 << _TOTAL_BITS) - 1  # the total of a set that cannot be finished in the turns that are left

_BUCKET = 8  # words: four entries, one cache line
_EXACT_BIT = _TOTAL_BITS + GUESS_BITS
_TAG = -1 << _EXACT_BIT + 1

Name = tuple[int, int]


class Memo(NamedTuple):
    words: Array
    hashes: Array  # [code or salt, 2]: random numbers, whose sums name a set


def new_memo(codes: int, salts: int, most_bytes: int) -> Memo:
    words = 1 << max(most_bytes // 8, _BUCKET).bit_length() - 1
    table = np.zeros(words + _BUCKET, np.int64)
    start = -table.ctypes.data // 8 % _BUCKET
    hashes = np.random.default_rng(0).integers(-(2**63), 2**63, (codes + salts, 2))
    return Memo(table[start : start + words], hashes)


@inner
def name_of(memo: Memo, secrets: Array, salt: int) -> Name:
    first, second = memo.hashes[-1 - salt, 0], memo.hashes[-1 - salt, 1]
    for secret in secrets:
        first += memo.hashes[secret, 0]
        second += memo.hashes[secret, 1]
    return first, second


@inner
def _slot(words: Array, name: Name) -> tuple[int, int]:
    """Where the set's entry is, and its facts; or else 0, and the place of the cheapest entry to lose."""
    bucket = name[0] & (len(words) - _BUCKET)
    cheapest = bucket
    for at in range(bucket, bucket + _BUCKET, 2):
        facts = words[at]
        if facts ^ words[at + 1] == name[1] and (facts ^ name[0]) & _TAG == 0:
            return at, facts
        if facts & NEVER < words[cheapest] & NEVER:
            cheapest = at
    return cheapest, 0


@inner
def recall(memo: Memo, name: Name) -> tuple[int, int, bool]:
    """A lower bound on the total (0 if none is known), the best guess so far, and whether it is exact."""
    facts = _slot(memo.words, name)[1]
    return facts & NEVER, facts >> _TOTAL_BITS & (1 << GUESS_BITS) - 1, facts >> _EXACT_BIT & 1 == 1


@inner
def remember(memo: Memo, name: Name, total: int, guess: int, exact: bool) -> None:
    at = _slot(memo.words, name)[0]
    facts = name[0] & _TAG | int(exact) << _EXACT_BIT | guess << _TOTAL_BITS | min(total, NEVER)
    memo.words[at] = facts
    memo.words[at + 1] = facts ^ name[1]
