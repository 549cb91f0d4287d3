"""Symmetry breaking: skipping guesses that split the secrets just as a lower guess does.

A symmetry reorders the pegs and renames the colours so that every guess so far stays as it is; it then maps
the remaining secrets onto themselves. Colours that no secret holds count as blanks. The lowest guess of each
class is never skipped, so ties are broken as they would be without any of this.
"""

from mastermind.strategy.kernels.jit import inner
from mastermind.strategy.kernels.simd import WIDTH, lowest_bit
from mastermind.strategy.kernels.space import Array, Scratch, Space


@inner
def color_classes(space: Space, scratch: Scratch, secrets: Array, level: int) -> tuple[int, int]:
    """Two sets of interchangeable colours: those that no secret holds, and the others not yet played."""
    if not space.is_symmetric:
        return 0, 0
    present = played = 0
    for secret in secrets:
        present |= space.color_sets[secret]
    for guess in scratch.played[:level]:
        played |= space.color_sets[guess]
    every = -1 if len(space.too_early) == 64 else (1 << len(space.too_early)) - 1
    return every & ~present, present & ~played


@inner
def mark_secrets(scratch: Scratch, secrets: Array) -> None:
    """Sets `live` to the consistent guesses."""
    live = scratch.live
    for block in range(len(live)):
        live[block] = 0
    for secret in secrets:
        live[secret >> 6] |= 1 << (secret & 63)


@inner
def mark_distinct(space: Space, scratch: Scratch, absent: int, unplayed: int) -> None:
    """Sets `live` to the guesses that use interchangeable colours in ascending order."""
    live = scratch.live
    for block in range(len(live)):
        live[block] = -1
    if len(space.codes) % WIDTH:
        live[-1] = (1 << len(space.codes) % WIDTH) - 1
    _in_order(space.too_early, live, unplayed, False)
    _in_order(space.too_early, live, absent, space.repeats)


@inner
def _in_order(too_early: Array, live: Array, colors: int, first_only: bool) -> None:
    """Value precedence: `colors` must appear in ascending order. `first_only` allows only the lowest."""
    while colors & (colors - 1):
        lower = lowest_bit(colors)
        colors &= colors - 1
        higher = lowest_bit(colors)
        banned = too_early[higher if first_only else lower, higher]
        for block in range(len(live)):
            live[block] &= ~banned[block]


@inner
def find_symmetries(space: Space, scratch: Scratch, level: int, absent: int) -> int:
    """Stores in `symmetries[level]` each reordering that has a symmetric renaming. Returns how many."""
    found = 0
    for number in range(len(space.reorderings)):
        entry = scratch.symmetries[level, found]
        entry[0] = number
        if _renaming(space.codes, scratch.played[:level], space.reorderings[number], absent, entry[1:]):
            found += 1
    return found


@inner
def _renaming(codes: Array, played: Array, order: Array, absent: int, names: Array) -> bool:
    """Whether some renaming of colours undoes `order` on every played guess. It is written to `names`."""
    for color in range(len(names)):
        names[color] = -1
    taken = 0
    for guess in played:
        for position in range(len(order)):
            old, new = codes[guess, order[position]], codes[guess, position]
            if (absent >> old & 1) != (absent >> new & 1):
                return False
            if not absent >> old & 1 and names[old] != new:
                if names[old] >= 0 or taken >> new & 1:
                    return False
                names[old] = new
                taken |= 1 << new
    return True


@inner
def is_lowest(
    space: Space, scratch: Scratch, level: int, count: int, classes: tuple[int, int], guess: int
) -> bool:
    """The lex-leader test: whether none of the `count` symmetries maps `guess` to a lower one."""
    names = scratch.image
    for entry in range(count):
        order = space.reorderings[scratch.symmetries[level, entry, 0]]
        for color in range(len(names)):
            names[color] = scratch.symmetries[level, entry, 1 + color]
        absent, unplayed = classes
        for position in range(len(order)):
            old = space.codes[guess, order[position]]
            if names[old] < 0 and classes[0] >> old & 1:  # takes the lowest name left in its class
                names[old] = lowest_bit(absent)
                absent &= -1 if space.repeats else absent - 1
            elif names[old] < 0:
                names[old] = lowest_bit(unplayed)
                unplayed &= unplayed - 1
            if names[old] < space.codes[guess, position]:
                return False
            if names[old] > space.codes[guess, position]:
                break
    return True
