"""Branch and bound for the least total number of guesses.

Every total comes with a budget: a result under it is exact, and any other is only a lower bound.
"""

from mastermind.kernels.bounds import FLOOR_BITS, Search, first_look, list_guesses, pop_guess
from mastermind.kernels.counting import key_of
from mastermind.kernels.jit import inlined, inner, kernel
from mastermind.kernels.memo import GUESS_BITS, NEVER, name_of, recall, remember
from mastermind.kernels.space import Array, Scratch, Space
from mastermind.kernels.symmetry import color_classes, find_symmetries, is_lowest

UNLIMITED = 10**6  # turns

_START, _SIZE, _BOUND = range(3)


@inner
def _split(space: Space, search: Search, secrets: Array, level: int, guess: int) -> int:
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
def _floor(search: Search, n: int, turns: int) -> int:
    """A bound from the number of secrets alone; exact for one or two."""
    if turns < len(search.capacity) and n > search.capacity[turns]:
        return NEVER
    return int(search.outlook[n] & (1 << FLOOR_BITS) - 1)


@inlined
def total_after(
    space: Space,
    scratch: Scratch,
    search: Search,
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
        parts[part, _BOUND] = _floor(search, parts[part, _SIZE], turns - 1)
        total += parts[part, _BOUND]
    while count and parts[count - 1, _SIZE] <= 2:
        count -= 1
    scratch.played[level] = guess
    # A first look at each part refutes most guesses. Under a limit on turns, a search without the limit
    # comes next: it is much quicker, and what it refutes stays refuted. The smallest parts go first.
    rounds = 3 if turns < len(search.capacity) and budget < NEVER // 2 else 2
    for step in range(rounds * count):
        if total >= budget:
            break
        part = step if step < count else count - 1 - step % count
        start, bound = parts[part, _START], parts[part, _BOUND]
        inside = search.secrets[level + 1, start : start + parts[part, _SIZE]]
        room = bound if step < count else budget - total + bound
        left = UNLIMITED if count <= step < (rounds - 1) * count else turns - 1
        parts[part, _BOUND] = max(bound, least_total(space, scratch, search, inside, level + 1, left, room))
        total += parts[part, _BOUND] - bound
    return min(total, NEVER)


@kernel
def least_total(
    space: Space, scratch: Scratch, search: Search, secrets: Array, level: int, turns: int, budget: int
) -> int:
    """The least total for three secrets or more. An exact result leaves its guess in `chosen`."""
    n = len(secrets)
    search.chosen[1] |= level + 2 >= len(search.parts)
    if scratch.stop[0] or level + 2 >= len(search.parts):
        return NEVER
    name = name_of(search.memo, secrets, turns if turns < min(n, len(search.capacity)) else 0)
    bound, guess, exact = recall(search.memo, name)
    if not bound:
        bound, guess, exact = first_look(space, scratch, search, secrets, level, turns)
        remember(search.memo, name, bound, guess, exact)
    search.chosen[0] = guess
    if exact or bound >= budget:
        return bound

    last_chance = turns == 2 and budget > 2 * n  # then only a guess that separates all will do
    budget = 2 * n + 1 if last_chance else budget
    classes = color_classes(space, scratch, secrets, level)
    best = hint = guess
    queued = symmetries = tried = last_rank = -1
    if n > space.win + 1:  # for so many, the first look's guess rarely meets its bound
        guess = hint = -1
    while True:
        if guess >= 0:
            total = total_after(space, scratch, search, secrets, level, turns, budget, guess)
            if total < budget:
                budget, best, exact = total, guess, True
            if budget <= bound:
                break
        if queued < 0:
            queued, tried = list_guesses(space, scratch, search, secrets, level, budget), 0
            symmetries = find_symmetries(space, scratch, level, classes[0]) if queued > 1 else 0
        if not queued or 0 < search.width <= tried or scratch.stop[0]:
            break
        rank = search.queue[level, 0] >> GUESS_BITS
        guess = pop_guess(search.queue[level], queued)
        queued -= 1
        hopeless = guess == hint or search.floors[level, guess] >= budget
        # A narrowed search spends its few tries on guesses that differ; equal ranks are mostly twins.
        hopeless = hopeless or (search.width > 0 and n > space.win and rank == last_rank)
        if hopeless or not is_lowest(space, scratch, level, symmetries, classes, guess):
            guess = -1
        else:
            tried, last_rank = tried + 1, rank
    if last_chance and not exact:
        budget = NEVER
    if not scratch.stop[0]:
        remember(search.memo, name, budget, best, exact)
    search.chosen[0] = best
    return budget


@kernel
def rank_guesses(
    space: Space, scratch: Scratch, search: Search, secrets: Array, level: int, budget: int, out: Array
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
