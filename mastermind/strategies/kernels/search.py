"""Branch and bound for the least total number of guesses.

Every total comes with a budget: a result under it is exact, and any other is only a lower bound.
"""

from mastermind.strategies.kernels.bounds import FLOOR_BITS, Search, first_look, list_guesses, pop_guess
from mastermind.strategies.kernels.counting import key_of
from mastermind.strategies.kernels.jit import inlined, inner, kernel
from mastermind.strategies.kernels.memo import NEVER, name_of, recall, remember
from mastermind.strategies.kernels.space import Array, Scratch, Space
from mastermind.strategies.kernels.symmetry import color_classes, find_symmetries, is_lowest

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
def _floor(search: Search, n: int, level: int) -> int:
    """A bound from the number of secrets alone; exact for one or two."""
    if n > search.capacity[search.turns - level]:
        search.chosen[1] = 1
        return NEVER
    return int(search.outlook[n] & (1 << FLOOR_BITS) - 1)


@inlined
def total_after(
    space: Space, scratch: Scratch, search: Search, secrets: Array, level: int, budget: int, guess: int
) -> int:
    """The least total if `guess` is played now."""
    count, parts = _split(space, search, secrets, level, guess), search.parts[level]
    total = len(secrets)
    if count and parts[0, _SIZE] == total:
        return NEVER  # it tells nothing
    for part in range(count):
        parts[part, _BOUND] = _floor(search, parts[part, _SIZE], level + 1)
        total += parts[part, _BOUND]
    while count and parts[count - 1, _SIZE] <= 2:
        count -= 1
    scratch.played[level] = guess
    # Two rounds: a first look at each part refutes most guesses, before any part is searched.
    for step in range(2 * count):
        if total >= budget:
            break
        part = step if step < count else 2 * count - 1 - step
        start, bound = parts[part, _START], parts[part, _BOUND]
        inside = search.secrets[level + 1, start : start + parts[part, _SIZE]]
        room = bound if step < count else budget - total + bound
        parts[part, _BOUND] = max(bound, least_total(space, scratch, search, inside, level + 1, room))
        total += parts[part, _BOUND] - bound
    return min(total, NEVER)


@kernel
def least_total(
    space: Space, scratch: Scratch, search: Search, secrets: Array, level: int, budget: int
) -> int:
    """The least total for three secrets or more. An exact result leaves its guess in `chosen`."""
    n = len(secrets)
    if scratch.stop[0]:
        return NEVER
    name = name_of(search.memo, secrets, min(search.turns - level, n) if search.limited else 0)
    bound, guess, exact = recall(search.memo, name)
    if not bound:
        bound, guess, exact = first_look(space, scratch, search, secrets, level)
        remember(search.memo, name, bound, guess, exact)
    search.chosen[0] = guess
    if exact or bound >= budget:
        return bound

    classes = color_classes(space, scratch, secrets, level)
    best = hint = guess
    queued = symmetries = tried = -1
    if n > space.win + 1:  # for so many, the first look's guess rarely meets its bound
        guess = hint = -1
    while True:
        if guess >= 0:
            total = total_after(space, scratch, search, secrets, level, budget, guess)
            if total < budget:
                budget, best, exact = total, guess, True
            if budget <= bound:
                break
        if queued < 0:
            queued, tried = list_guesses(space, scratch, search, secrets, level, budget), 0
            symmetries = find_symmetries(space, scratch, level, classes[0]) if queued > 1 else 0
        if not queued or 0 < search.width <= tried or scratch.stop[0]:
            break
        guess = pop_guess(search.queue[level], queued)
        queued -= 1
        hopeless = guess == hint or search.floors[level, guess] >= budget
        if hopeless or not is_lowest(space, scratch, level, symmetries, classes, guess):
            guess = -1
        tried += guess >= 0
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
