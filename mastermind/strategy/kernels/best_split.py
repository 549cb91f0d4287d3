"""The best of all guesses under a ranking."""

from mastermind.strategy.kernels.jit import inner, kernel
from mastermind.strategy.kernels.parts import FEW, block_sizes, clashes, tally
from mastermind.strategy.kernels.simd import WIDTH, at_most, lowest_bit, splat
from mastermind.strategy.kernels.space import BYTE, Array, Scratch, Space
from mastermind.strategy.kernels.symmetry import (
    color_classes,
    find_symmetries,
    is_lowest,
    mark_distinct,
    mark_secrets,
)

_SYMMETRY_PAYS = 100  # secrets; with fewer, scoring a guess is quicker than testing it for symmetry


@kernel
def best_split(
    space: Space, scratch: Scratch, secrets: Array, level: int, weights: Array, worst_only: bool
) -> int:
    """The guess of least cost: the sum of `weights[size]` over its parts, or the largest if `worst_only`.

    Ties go to a consistent guess, and then to the lowest.
    """
    n, keys = len(secrets), space.win + 1
    classes = color_classes(space, scratch, secrets, level)
    symmetries = find_symmetries(space, scratch, level, classes[0]) if n >= _SYMMETRY_PAYS else 0
    best, best_cost, fewest_parts, most_in_part = -1, 2**62, 1, min(n, BYTE)
    least_possible = 2 * _even_cost(n, min(n, keys), weights, worst_only) - 1
    for consistent in (True, False):
        if consistent and n <= BYTE:
            mark_secrets(scratch, secrets)
        elif consistent:
            continue  # too many for a pass of their own; `ranked` still favours them in a tie
        else:
            mark_distinct(space, scratch, classes[0], classes[1])
        for block in range(len(scratch.live)):
            live = scratch.live[block]
            if live and symmetries:
                live = _lowest_only(space, scratch, level, symmetries, classes, block)
            if live and n <= FEW and not worst_only:
                most_clashes = n - fewest_parts
                live &= at_most(clashes(space, scratch, secrets, block, most_clashes)[0], splat(most_clashes))
            if live and n <= BYTE:
                parts, largest = tally(space, scratch, secrets, block, fewest_parts)
                live &= at_most(splat(fewest_parts), parts) & at_most(largest, splat(most_in_part))
            if not live or scratch.stop[0]:
                continue
            block_sizes(space, scratch, secrets, block, n <= BYTE)
            while live:
                lane = lowest_bit(live)
                live &= live - 1
                cost = _cost(scratch.sizes, lane, keys, weights, worst_only)
                ranked = 2 * cost - scratch.sizes[space.win * WIDTH + lane]
                if ranked < best_cost:
                    best, best_cost = block * WIDTH + lane, ranked
                    if n <= BYTE:
                        fewest_parts, most_in_part = _limits_to_beat(n, keys, cost, weights, worst_only)
            if fewest_parts > min(n, keys) or best_cost == least_possible:
                return best
    return best


@inner
def _lowest_only(
    space: Space, scratch: Scratch, level: int, symmetries: int, classes: tuple[int, int], block: int
) -> int:
    """The block's `live` mask without the guesses that a symmetry maps to a lower guess."""
    live: int = scratch.live[block]
    for lane in range(WIDTH):
        if live >> lane & 1 and not is_lowest(
            space, scratch, level, symmetries, classes, block * WIDTH + lane
        ):
            live ^= 1 << lane
    return live


@inner
def _cost(sizes: Array, lane: int, keys: int, weights: Array, worst_only: bool) -> int:
    cost = 0
    for key in range(keys):
        weight = weights[sizes[key * WIDTH + lane]]
        cost = max(cost, weight) if worst_only else cost + weight
    return cost


@inner
def _limits_to_beat(n: int, keys: int, cost: int, weights: Array, worst_only: bool) -> tuple[int, int]:
    """The fewest parts, and the largest part, that a guess can have and still cost less than `cost`."""
    parts = 1
    while parts <= min(n, keys) and _even_cost(n, parts, weights, worst_only) >= cost:
        parts += 1
    largest = n
    while largest > 1:
        rest = _even_cost(n - largest, keys - 1, weights, worst_only)
        if (max(weights[largest], rest) if worst_only else weights[largest] + rest) < cost:
            break
        largest -= 1
    return parts, largest


@inner
def _even_cost(n: int, parts: int, weights: Array, worst_only: bool) -> int:
    """The cost of splitting `n` secrets evenly, which is a lower bound for that many parts."""
    size, larger = divmod(n, parts)
    if worst_only:
        return int(weights[size + (larger > 0)])
    return int(larger * weights[size + 1] + (parts - larger) * weights[size])
