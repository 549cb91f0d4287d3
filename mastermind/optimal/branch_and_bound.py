"""Branch and bound for the least total number of guesses.

Every search has an upper bound, its `budget`. A result under it is exact; any other is only a lower bound.
"""

from mastermind.optimal.canonical import canonical_hash
from mastermind.optimal.lower_bounds import (
    GUESS_BITS,
    SearchState,
    first_look,
    floor_by_size,
    list_guesses,
    pop_guess,
)
from mastermind.optimal.transpositions import NEVER, recall, remember
from mastermind.strategy.kernels.jit import inlined, inner, kernel
from mastermind.strategy.kernels.parts import key_of
from mastermind.strategy.kernels.space import Array, Scratch, Space
from mastermind.strategy.kernels.symmetry import color_classes, find_symmetries, is_lowest

UNLIMITED = 10**6  # turns
WITH_GUESS = NEVER + 1  # an unlimited budget that also asks for the best guess, which the table lacks

_START, _SIZE, _BOUND = range(3)

# The parts of a guess are searched in rounds, each dearer than the last, until their bounds reach the budget.
_QUICK_BOUND = 0  # a lower bound for each part without branching, which prunes most guesses
_SHARE = 1  # each part's bound is raised by a share of the gap, which is far cheaper than its exact total
_RELAXED = 2  # each part is solved without the limit on turns, a relaxation that is much quicker
_EXACT = 3


@inner
def _split(space: Space, search: SearchState, secrets: Array, level: int, guess: int) -> int:
    """Sorts the secrets into parts on the next level, the largest first. Returns the number of parts."""
    keys, starts, parts = search.keys, search.starts, search.parts[level]
    for key in space.keys:
        starts[key] = 0
    for index in range(len(secrets)):
        keys[index] = key_of(space, guess, secrets[index])
        starts[keys[index]] += 1
    count = start = 0
    for index in range(space.win + 1):
        size, starts[space.keys[index]] = starts[space.keys[index]], start
        if size and index < space.win:
            at = count
            while at and parts[at - 1, _SIZE] < size:
                parts[at, _START], parts[at, _SIZE] = parts[at - 1, _START], parts[at - 1, _SIZE]
                at -= 1
            parts[at, _START], parts[at, _SIZE] = start, size
            count += 1
        start += size
    for index in range(len(secrets)):
        search.secrets[level + 1, starts[keys[index]]] = secrets[index]
        starts[keys[index]] += 1
    return count


@inner
def _headroom(search: SearchState, parts: Array, part: int) -> int:
    """How far the part's bound is likely to rise."""
    return max(int(search.estimates[parts[part, _SIZE]] - parts[part, _BOUND]), 1)


@inner
def _share(search: SearchState, parts: Array, part: int, missing: int) -> int:
    """How far to raise this part's bound: 1.5 times its share of `missing`, as small parts are cheapest."""
    headroom = 0
    for other in range(part + 1):
        headroom += _headroom(search, parts, other)
    return min(3 * missing * _headroom(search, parts, part) // (2 * headroom) + 1, missing)


@inlined
def total_after(
    space: Space,
    scratch: Scratch,
    search: SearchState,
    secrets: Array,
    level: int,
    turns: int,
    budget: int,
    guess: int,
) -> int:
    """The least total if `guess` is played now, with `turns` left."""
    count, parts = _split(space, search, secrets, level, guess), search.parts[level]
    total = len(secrets)
    if count and parts[0, _SIZE] == total:
        return NEVER  # it tells nothing
    for part in range(count):
        parts[part, _BOUND] = floor_by_size(search, parts[part, _SIZE], turns - 1)
        total += parts[part, _BOUND]
    while count and parts[count - 1, _SIZE] <= 2:
        count -= 1
    scratch.played[level] = guess
    has_budget, has_limit = budget < NEVER // 2, turns < len(search.capacity)
    for stage in range(_EXACT + 1):
        if (stage == _SHARE and not has_budget) or (stage == _RELAXED and not (has_budget and has_limit)):
            continue
        left = UNLIMITED if stage in (_SHARE, _RELAXED) else turns - 1
        for step in range(count):
            if total >= budget:
                return min(total, NEVER)
            part = step if stage == _QUICK_BOUND else count - 1 - step  # a search takes the smallest first
            start, bound = parts[part, _START], parts[part, _BOUND]
            inside = search.secrets[level + 1, start : start + parts[part, _SIZE]]
            rise = 0 if stage == _QUICK_BOUND else budget - total
            if stage == _SHARE:
                rise = _share(search, parts, part, rise)
            found = least_total(space, scratch, search, inside, level + 1, left, bound + rise)
            parts[part, _BOUND] = max(bound, found)
            total += parts[part, _BOUND] - bound
    return min(total, NEVER)


@kernel
def least_total(
    space: Space, scratch: Scratch, search: SearchState, secrets: Array, level: int, turns: int, budget: int
) -> int:
    """The least total for three secrets or more. The budget WITH_GUESS leaves its guess in `chosen`."""
    n = len(secrets)
    search.chosen[1] |= level + 2 >= len(search.parts)
    if scratch.stop[0] or level + 2 >= len(search.parts):
        return NEVER
    limit = turns if turns < min(n, len(search.capacity)) else 0
    name = canonical_hash(space, search.hashing, secrets, search.width * UNLIMITED + limit)
    bound, exact = recall(search.table, name)
    if not bound or (budget == WITH_GUESS and bound <= 2 * n):
        bound, search.chosen[0] = first_look(space, scratch, search, secrets, level, turns)
        exact = search.chosen[0] >= 0
        remember(search.table, name, bound, exact)
        if exact:
            return bound
    if budget == WITH_GUESS:
        # With a limited width, the stored total may come from a symmetric set that tried other guesses.
        budget = bound + 1 if exact and not search.width else NEVER
    elif exact or bound >= budget:
        return bound

    last_chance = turns == 2 and budget > 2 * n  # then only a guess that separates all will do
    budget = 2 * n + 1 if last_chance else budget
    classes = color_classes(space, scratch, secrets, level)
    queued = list_guesses(space, scratch, search, secrets, level, budget)
    symmetries = find_symmetries(space, scratch, level, classes[0]) if queued > 1 else 0
    best = last_rank = -1
    tries = search.width or queued
    while queued and tries and budget > bound and not scratch.stop[0]:
        rank = search.queue[level, 0] >> GUESS_BITS
        guess = pop_guess(search.queue[level], queued)
        queued -= 1
        # With a limited width, a guess ranked the same as the last one tried is skipped: among all legal
        # guesses, those of equal rank mostly split the secrets alike.
        is_twin = search.width > 0 and not search.consistent_only and n > space.win and rank == last_rank
        is_pruned = is_twin or search.floors[level, guess] >= budget
        if is_pruned or not is_lowest(space, scratch, level, symmetries, classes, guess):
            continue
        tries, last_rank = tries - 1, rank
        total = total_after(space, scratch, search, secrets, level, turns, budget, guess)
        if total < budget:
            budget, best = total, guess
    if last_chance and best < 0:
        budget = NEVER
    if not scratch.stop[0]:
        remember(search.table, name, budget, best >= 0)
    search.chosen[0] = best
    return budget


@kernel
def rank_guesses(
    space: Space, scratch: Scratch, search: SearchState, secrets: Array, level: int, budget: int, out: Array
) -> int:
    """Writes one guess of each symmetry class to `out`, the most promising first. Returns how many."""
    classes = color_classes(space, scratch, secrets, level)
    symmetries, count = find_symmetries(space, scratch, level, classes[0]), 0
    for queued in range(list_guesses(space, scratch, search, secrets, level, budget), 0, -1):
        guess = pop_guess(search.queue[level], queued)
        if count < len(out) and is_lowest(space, scratch, level, symmetries, classes, guess):
            out[count] = guess
            count += 1
    return count
