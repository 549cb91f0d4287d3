"""Partitions the secrets by their scores, for a block of 64 guesses at a time: one in each SIMD lane."""

from mastermind.strategy.kernels.jit import inner, kernel
from mastermind.strategy.kernels.simd import (
    WIDTH,
    Lanes,
    add,
    at_most,
    equal,
    load,
    maximum,
    minimum,
    splat,
    store,
    xor,
)
from mastermind.strategy.kernels.space import BYTE, UNROLLED, Array, Scratch, Space

FEW = 22  # secrets; up to here, comparing them with each other is quicker than counting each key


@inner
def key_of(space: Space, guess: int, secret: int) -> int:
    start = (guess >> 6) * space.block_bytes + (guess & 63)
    key = 0
    for peg in range(space.codes.shape[1]):
        key += space.planes[start + space.offsets[secret, peg]]
    return key


@kernel
def keys_of(space: Space, guess: int, secrets: Array, keys: Array) -> None:
    for index in range(len(secrets)):
        keys[index] = key_of(space, guess, secrets[index])


@inner
def block_keys(planes: Array, offsets: Array, start: int, secret: int) -> Lanes:
    """The score keys of one secret against the 64 guesses whose planes begin at `start`."""
    keys = add(
        add(load(planes, start + offsets[secret, 0]), load(planes, start + offsets[secret, 1])),
        add(load(planes, start + offsets[secret, 2]), load(planes, start + offsets[secret, 3])),
    )
    peg = UNROLLED
    while peg < offsets.shape[1]:
        keys = add(keys, load(planes, start + offsets[secret, peg]))
        peg += 1
    return keys


@inner
def clashes(space: Space, scratch: Scratch, secrets: Array, block: int, most: int) -> tuple[Lanes, Lanes]:
    """For each guess, how many secrets repeat an earlier one's key, and the top key. At most FEW secrets.

    It stops short once every live guess has more than `most`.
    """
    rows, one, live = scratch.rows, splat(1), scratch.live[block]
    count = highest = splat(0)
    for index in range(len(secrets)):
        row = block_keys(space.planes, space.offsets, block * space.block_bytes, secrets[index])
        store(rows, index * WIDTH, row)
        differs, at = one, 0
        while at < index * WIDTH:
            differs = minimum(differs, xor(row, load(rows, at)))
            at += WIDTH
        count, highest = add(count, xor(differs, one)), maximum(highest, row)
        if not live & at_most(count, splat(most)):
            break
    return count, highest


@inner
def tally(space: Space, scratch: Scratch, secrets: Array, block: int, fewest: int) -> tuple[Lanes, Lanes]:
    """Fills `counts`, for at most BYTE secrets. Returns each guess's number of parts and largest size.

    It stops short once no live guess can have `fewest` parts. The rare, high keys go first.
    """
    rows, keys, end = scratch.rows, space.keys, len(secrets) * WIDTH
    for index in range(len(secrets)):
        keys_here = block_keys(space.planes, space.offsets, block * space.block_bytes, secrets[index])
        store(rows, index * WIDTH, keys_here)
    parts = largest = splat(0)
    for first in range(len(keys) - 4, -1, -4):  # four counters at once, so that none waits for an addition
        a = b = c = d = splat(0)
        key_a, key_b = splat(keys[first]), splat(keys[first + 1])
        key_c, key_d = splat(keys[first + 2]), splat(keys[first + 3])
        for at in range(0, end, WIDTH):
            row = load(rows, at)
            a, b = add(a, equal(row, key_a)), add(b, equal(row, key_b))
            c, d = add(c, equal(row, key_c)), add(d, equal(row, key_d))
        parts, largest = _record(scratch.counts, first, a, parts, largest)
        parts, largest = _record(scratch.counts, first + 1, b, parts, largest)
        parts, largest = _record(scratch.counts, first + 2, c, parts, largest)
        parts, largest = _record(scratch.counts, first + 3, d, parts, largest)
        if fewest > first and not scratch.live[block] & at_most(splat(fewest - first), parts):
            break
    return parts, largest


@inner
def _record(counts: Array, key: int, count: Lanes, parts: Lanes, largest: Lanes) -> tuple[Lanes, Lanes]:
    store(counts, key * WIDTH, count)
    return add(parts, minimum(count, splat(1))), maximum(largest, count)


@inner
def block_sizes(space: Space, scratch: Scratch, secrets: Array, block: int, tallied: bool) -> None:
    """Fills `sizes`, for any number of secrets. `tallied` says that `counts` already holds them all."""
    sizes, counts = scratch.sizes, scratch.counts
    for at in range(len(sizes)):
        sizes[at] = 0
    for start in range(0, len(secrets), BYTE):
        if not tallied:
            tally(space, scratch, secrets[start : start + BYTE], block, 0)
        for at in range(len(sizes)):
            sizes[at] += counts[at]
