"""A canonical hash of a set of secrets, shared by sets that differ by a symmetry of pegs and colours.

The pegs and colours are sorted by how the set uses them, and the set is hashed in that order, so equal hashes
mean symmetric sets. Ties in the sorting may give a symmetric set another hash, which only repeats a search.
"""

from typing import NamedTuple

import numpy as np

from mastermind.strategy.kernels.jit import inner
from mastermind.strategy.kernels.space import Array, Space

Hash = tuple[int, int]

# Odd, and without pattern: the fractions of the square roots of 2, 3 and 5.
_A, _B, _C = 0x6A09E667F3BCC909, 0x3B67AE8584CAA73B, 0x3C6EF372FE94F82B


class HashMemory(NamedTuple):
    """One thread's working memory."""

    counts: Array  # [position, colour]: how many secrets have it
    uses: Array  # [position, colour]: a hash of which secrets those are
    marks: Array
    places: Array  # [position]: its rank
    colors: Array  # [colour]: its rank


def hash_memory(pegs: int, colors: int) -> HashMemory:
    shapes = (pegs, colors), (pegs, colors), max(pegs, colors), pegs, colors
    return HashMemory(*(np.zeros(shape, np.int64) for shape in shapes))


@inner
def canonical_hash(space: Space, hashing: HashMemory, secrets: Array, salt: int) -> Hash:
    first, second = _strong_hash(~salt, _A), _strong_hash(~salt, _B)
    if not space.is_symmetric:
        for secret in secrets:
            first += _strong_hash(secret + 1, _A)
            second += _strong_hash(secret + 1, _B)
        return first, second
    _hash_uses(space.codes, hashing, secrets)
    _rank_pegs_and_colors(hashing)
    base, pegs = len(hashing.colors), len(hashing.places)
    for position in range(pegs):
        hashing.marks[position] = base ** hashing.places[position]
    for secret in secrets:
        number = 1  # the sum below is the relabelled secret, read as a number in this base
        for position in range(pegs):
            number += hashing.colors[space.codes[secret, position]] * hashing.marks[position]
        first += _strong_hash(number, _A)
        second += _strong_hash(number, _B)
    return first, second


@inner
def _hash_uses(codes: Array, hashing: HashMemory, secrets: Array) -> None:
    counts, uses = hashing.counts, hashing.uses
    pegs, colors = counts.shape
    for position in range(pegs):
        for color in range(colors):
            counts[position, color] = uses[position, color] = 0
    for secret in secrets:
        for position in range(pegs):
            counts[position, codes[secret, position]] += 1
    for secret in secrets:
        mark = 0
        for position in range(pegs):
            mark += _quick_hash(counts[position, codes[secret, position]])
        for position in range(pegs):
            uses[position, codes[secret, position]] += _quick_hash(mark)


@inner
def _rank_pegs_and_colors(hashing: HashMemory) -> None:
    uses, marks = hashing.uses, hashing.marks
    pegs, colors = uses.shape
    for position in range(pegs):
        mark = 0
        for color in range(colors):
            mark += _quick_hash(uses[position, color])
        marks[position] = mark
    _rank(marks, hashing.places)
    for color in range(colors):
        mark = 0
        for position in range(pegs):
            mark += uses[position, color] * (2 * hashing.places[position] + 1)
        marks[color] = mark
    _rank(marks, hashing.colors)


@inner
def _rank(marks: Array, ranks: Array) -> None:
    for one in range(len(ranks)):
        rank = 0
        for other in range(len(ranks)):
            rank += marks[other] < marks[one] + (other < one)
        ranks[one] = rank


@inner
def _quick_hash(number: int) -> int:
    number *= _C
    return (number ^ number >> 29) & (1 << 56) - 1


@inner
def _strong_hash(number: int, factor: int) -> int:
    for _ in range(3):
        number *= factor
        number ^= number >> 32 & 0xFFFFFFFF
    return number
