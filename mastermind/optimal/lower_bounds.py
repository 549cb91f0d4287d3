"""Lower bounds on the total that a guess leads to, and the list of guesses worth trying.

With n secrets, no strategy totals less than 2n - 1. A guess's *loss* is what it must add to that: one for
each secret that shares a part with an earlier one, one if it cannot win at once, and one more for each secret
of a part beyond the number of different scores. docs/optimal.md has the argument.
"""

from typing import NamedTuple

from mastermind.optimal.canonical import HashMemory
from mastermind.optimal.transpositions import NEVER
from mastermind.strategy.kernels.jit import inner
from mastermind.strategy.kernels.parts import FEW, block_sizes, clashes, key_of, tally
from mastermind.strategy.kernels.simd import (
    WIDTH,
    Lanes,
    add,
    add_capped,
    at_most,
    equal,
    load,
    lowest_bit,
    splat,
    store,
    subtract,
)
from mastermind.strategy.kernels.space import BYTE, Array, Scratch, Space
from mastermind.strategy.kernels.symmetry import color_classes, mark_distinct, mark_secrets

FLOOR_BITS = 26
GUESS_BITS = 18

_CONSISTENT_FIRST = 9  # secrets; up to here, one of them is often as good a guess as any


class SearchState(NamedTuple):
    """One thread's view of a search. Arrays with a level have a row for each depth of the recursion."""

    width: int  # guesses tried in each position; 0 for all
    consistent_only: bool
    table: Array  # the transposition table
    hashing: HashMemory
    outlook: Array  # [size of a part]: its estimated total << FLOOR_BITS | a lower bound on that total
    estimates: Array  # [size of a part]: that estimate alone, in whole guesses
    capacity: Array  # [turns]: the most secrets that so many guesses can tell apart
    secrets: Array  # [level, n]: sorted by part
    parts: Array  # [level, part, 3]: start, size, and a lower bound on the total
    queue: Array  # [level, n]: a heap of rank and guess
    floors: Array  # [level, guess]: a lower bound on the total after that guess
    keys: Array
    starts: Array
    chosen: Array  # [0]: the best guess of the last search; [1]: whether the depth limit was ever reached


@inner
def _mark_candidates(space: Space, scratch: Scratch, search: SearchState, secrets: Array, level: int) -> None:
    if search.consistent_only:
        mark_secrets(scratch, secrets)
    else:
        absent, unplayed = color_classes(space, scratch, secrets, level)
        mark_distinct(space, scratch, absent, unplayed)


@inner
def _block_loss(space: Space, scratch: Scratch, secrets: Array, block: int, most: int) -> Lanes:
    """The loss of each guess of the block. One that is over `most` is only sure to be given as over."""
    n, one = len(secrets), splat(1)
    if n > FEW:
        parts, _ = tally(space, scratch, secrets, block, n - most)
        loss = add_capped(subtract(splat(n), parts), subtract(one, load(scratch.counts, space.win * WIDTH)))
        for key in range(space.win):
            loss = add_capped(loss, subtract(load(scratch.counts, key * WIDTH), splat(space.win + 1)))
        return loss
    count, highest = clashes(space, scratch, secrets, block, most)
    return subtract(add(count, one), equal(highest, splat(space.keys[space.win])))


@inner
def _consistent_loss(space: Space, secrets: Array) -> tuple[int, int]:
    """The least loss among the guesses that are secrets themselves, and a guess that has it."""
    least, best = len(secrets), secrets[0]
    for guess in secrets:
        seen = loss = 0
        for secret in secrets:
            bit = 1 << key_of(space, guess, secret)
            loss += seen & bit != 0
            seen |= bit
        if loss < least:
            least, best = loss, guess
            if loss == 0:
                break
    return least, best


@inner
def floor_by_size(search: SearchState, n: int, turns: int) -> int:
    """A lower bound on the total from the number of secrets alone. It is exact for one or two."""
    if turns < len(search.capacity) and n > search.capacity[turns]:
        return NEVER
    return int(search.outlook[n] & (1 << FLOOR_BITS) - 1)


@inner
def first_look(
    space: Space, scratch: Scratch, search: SearchState, secrets: Array, level: int, turns: int
) -> tuple[int, int]:
    """A lower bound on the total, looking one guess ahead; and a guess known to achieve it, or -1."""
    n = len(secrets)
    if n > BYTE:
        return floor_by_size(search, n, turns), -1
    least, best, enough = BYTE, -1, 0
    if n <= _CONSISTENT_FIRST and space.keys[space.win] < 64:
        least, best = _consistent_loss(space, secrets)
        enough = 1  # only a consistent guess can lose nothing
    if least > enough:
        _mark_candidates(space, scratch, search, secrets, level)
        for block in range(len(scratch.live)):
            live = scratch.live[block]
            if live:
                loss = _block_loss(space, scratch, secrets, block, least - 1)
                while least and live & at_most(loss, splat(least - 1)):
                    least -= 1
                    best = block * WIDTH + lowest_bit(live & at_most(loss, splat(least)))
                if least <= enough:
                    break
    if turns == 2 and least > 1:
        return NEVER, -1
    # With a loss of one at most, no part holds over two secrets, and two take two turns.
    return 2 * n - 1 + least, best if least <= 1 and turns > 2 else -1


@inner
def list_guesses(
    space: Space, scratch: Scratch, search: SearchState, secrets: Array, level: int, budget: int
) -> int:
    """Builds a heap of the guesses whose lower bound is under `budget`, and returns how many there are."""
    n, count = len(secrets), 0
    queue, floors = search.queue[level], search.floors[level]
    most_loss = min(max(budget - 2 * n, 0), BYTE)
    tries_all = not search.width or (search.consistent_only and n <= search.width)
    by_loss = level > 1 and n <= BYTE and tries_all  # else by the slower, better estimate
    _mark_candidates(space, scratch, search, secrets, level)
    for block in range(len(scratch.live)):
        live = scratch.live[block]
        if live and n <= BYTE:
            loss = _block_loss(space, scratch, secrets, block, most_loss)
            live &= at_most(loss, splat(most_loss))
            if by_loss:
                store(scratch.counts, 0, loss)
        if live and not by_loss and not scratch.stop[0]:
            block_sizes(space, scratch, secrets, block, FEW < n <= BYTE)
        while live and not scratch.stop[0]:
            lane = lowest_bit(live)
            live &= live - 1
            if by_loss:
                rank = floor = 2 * n - 1 + scratch.counts[lane]
            else:
                outlook = 0
                for key in range(space.win):
                    outlook += search.outlook[scratch.sizes[key * WIDTH + lane]]
                rank, floor = outlook >> FLOOR_BITS, min(n + (outlook & (1 << FLOOR_BITS) - 1), NEVER)
            if floor < budget:
                floors[block * WIDTH + lane] = floor
                queue[count] = rank << GUESS_BITS | block * WIDTH + lane
                count += 1
    for top in range(count // 2 - 1, -1, -1):
        _sift(queue, top, count)
    return count


@inner
def pop_guess(queue: Array, count: int) -> int:
    """Takes the best guess from a queue of `count`."""
    guess: int = queue[0] & (1 << GUESS_BITS) - 1
    queue[0] = queue[count - 1]
    _sift(queue, 0, count - 1)
    return guess


@inner
def _sift(queue: Array, at: int, count: int) -> None:
    item = queue[at]
    while 2 * at + 1 < count:
        child = 2 * at + 1
        child += child + 1 < count and queue[child + 1] < queue[child]
        if item <= queue[child]:
            break
        queue[at], at = queue[child], child
    queue[at] = item
