"""The ways to meet a side condition, and those of them that a reader finds to be left.

A *way* is one way to meet a condition. It has a colour for each place that the condition is about: (4, 6) is
a way for "the last digit is 2 more than the first". If the order of the pegs does not matter, as in a sum, a
way only says which colours are in. The ways come from the constraint, so no kind of sentence has a rule here.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, islice, permutations, product

from mastermind.deadline import Deadline
from mastermind.game import Board
from mastermind.model.constraints import Constraint, Peg, leaves, substituted
from mastermind.model.problem import Problem
from mastermind.model.sweep import Sweep
from mastermind.puzzles.facts import Fact, Place, Tally, is_positive
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.techniques import MOST_LISTED

Way = tuple[str, ...]
# Each colour comes with its index in a way; or where there is no order, with which copy of it it is.
KnownPegs = tuple[tuple[int, str], ...]

_LARGEST_TABLE = 200_000  # choices of colours for the pegs that a condition names
_MOST_TRIES = 12  # ways that a reader will go through


class Ways:
    """All the ways to meet one condition. The two subclasses differ in whether the order matters."""

    def __init__(self, places: Sequence[int], ways: Collection[Way]) -> None:
        self.places, self._ways = places, sorted(ways)
        self._cached_including = lru_cache(maxsize=256)(self._including)

    def with_known(self, grid: Grid) -> list[Way]:
        """The ways that have the colours which are known."""
        return self._cached_including(self.known(grid))

    def left_in(self, grid: Grid) -> list[Way]:
        """The ways that a reader finds to be left, with the colours that are known put in.

        What has been ruled out is heeded only if that is little work: the condition leaves few ways to cross
        out, or the grid leaves few to try.
        """
        ways = self.with_known(grid)
        most_ways = _MOST_TRIES if self.unknowns(grid) <= 2 else MOST_LISTED  # triples are hard to list
        if len(ways) <= most_ways or len(self.choices_in(grid)) <= _MOST_TRIES:
            return [way for way in ways if self._is_open(way, grid)]
        return ways

    def rules_nothing_out(self, grid: Grid) -> bool:
        """Whether the few choices that the grid leaves all meet the condition."""
        return len(self.left_in(grid)) == len(self.choices_in(grid)) <= _MOST_TRIES

    def choices_in(self, grid: Grid) -> list[Way]:
        """The ways that the grid would allow without the condition, up to one more than a reader will try."""
        choices = (way for way in self._choices(grid) if self._is_open(way, grid))
        return sorted(islice(choices, _MOST_TRIES + 1))

    def common(self, measure: Callable[[Iterable[int]], int]) -> int | None:
        """The sum or the product of the digits of a way, if it is the same for all ways."""
        amounts = (measure(map(int, way)) for way in self._ways)
        first = next(amounts, None)
        return first if all(amount == first for amount in amounts) else None

    def unknowns(self, grid: Grid) -> int:
        """For how many pegs of a way the colour is not known yet."""
        return len(self.places) - len(self.known(grid))

    def known(self, grid: Grid) -> KnownPegs:
        """The pegs of a way that the grid knows."""
        raise NotImplementedError

    def puts_in(self, fact: Fact) -> bool:
        """Whether a fact tells one of the pegs of a way."""
        raise NotImplementedError

    def facts_of(self, ways: Sequence[Way], grid: Grid) -> Iterator[Fact]:
        """What all these ways agree on."""
        raise NotImplementedError

    def _including(self, known: KnownPegs) -> list[Way]:
        """The ways that have these pegs."""
        raise NotImplementedError

    def _choices(self, grid: Grid) -> Iterator[Way]:
        """Each way that the grid may allow, whether or not it meets the condition."""
        raise NotImplementedError

    def _is_open(self, way: Way, grid: Grid) -> bool:
        """Whether nothing in the grid rules out a way that has its known pegs."""
        return all(way.count(color) <= grid.most[color] for color in way)


class OrderedWays(Ways):
    """For a condition on some places, such as "the first digit is odd"."""

    def known(self, grid: Grid) -> KnownPegs:
        return tuple((index, grid.placed[at]) for index, at in enumerate(self.places) if at in grid.placed)

    def puts_in(self, fact: Fact) -> bool:
        return isinstance(fact, Place) and fact.holds and fact.position in self.places

    def facts_of(self, ways: Sequence[Way], grid: Grid) -> Iterator[Fact]:
        for place, column in zip(self.places, zip(*ways)):
            colors = set(column)
            if colors == grid.open[place]:  # the condition has ruled out nothing here
                continue
            if len(colors) == 1:
                yield Place(place, column[0], holds=True)
            else:
                yield from (
                    Place(place, each, holds=False) for each in grid.board.colors if each not in colors
                )
        placed = {column[0] for column in zip(*ways) if len(set(column)) == 1}
        for color in ways[0]:
            if color not in placed and all(color in way for way in ways):  # as in 4?6 and 6?4
                yield Tally(color, at_least=1, at_most=grid.board.pegs)

    def _including(self, known: KnownPegs) -> list[Way]:
        if not known:
            return self._ways
        *others, (index, color) = known
        return [way for way in self._cached_including(tuple(others)) if way[index] == color]

    def _choices(self, grid: Grid) -> Iterator[Way]:
        if whole_code := grid.whole_code:
            return iter(set(permutations(whole_code, len(self.places))))
        return product(*(grid.open[place] for place in self.places))

    def _is_open(self, way: Way, grid: Grid) -> bool:
        if any(color not in grid.open[place] for place, color in zip(self.places, way)):
            return False
        if whole_code := grid.whole_code:
            return all(way.count(color) <= whole_code.count(color) for color in way)
        return super()._is_open(way, grid)


class UnorderedWays(Ways):
    """For a condition on all the colours in any order, such as "the digits add up to 12". A way is sorted."""

    def known(self, grid: Grid) -> KnownPegs:
        return tuple((copy, color) for color, least in grid.least.items() for copy in range(least))

    def puts_in(self, fact: Fact) -> bool:
        return is_positive(fact)

    def facts_of(self, ways: Sequence[Way], grid: Grid) -> Iterator[Fact]:
        for color in grid.board.colors:
            counts = {way.count(color) for way in ways}
            yield Tally(color, at_least=min(counts), at_most=grid.board.pegs)
            yield Tally(color, at_least=0, at_most=max(counts))

    def _including(self, known: KnownPegs) -> list[Way]:
        if not known:
            return self._ways
        *others, (copy, color) = known
        return [way for way in self._cached_including(tuple(others)) if way.count(color) > copy]

    def _choices(self, grid: Grid) -> Iterator[Way]:
        known = [color for _copy, color in self.known(grid)]
        spare = [color for color, most in grid.most.items() if most > grid.least[color]]
        for others in combinations_with_replacement(spare, max(self.unknowns(grid), 0)):
            yield (*known, *others)


@lru_cache(maxsize=32)
def ways_to_meet(constraint: Constraint, board: Board) -> Ways | None:
    """The ways to meet a condition; None if it names no peg, or too many to go through."""
    named = sorted({leaf.position for leaf in leaves(constraint) if isinstance(leaf, Peg)})
    if not named or len(board.colors) ** len(named) > _LARGEST_TABLE:
        return None
    new_pegs = {Peg(position): Peg(index) for index, position in enumerate(named)}
    on_those_pegs = substituted(constraint, lambda leaf: new_pegs[leaf] if isinstance(leaf, Peg) else leaf)
    table = set(Sweep().codes(Problem(Board(len(named), board.colors)).where(on_those_pegs), Deadline()))
    # "The code is odd" names every peg, but only the last one matters.
    indexes = [index for index in range(len(named)) if _matters(index, table, len(board.colors))]
    ways = {tuple(row[index] for index in indexes) for row in table}
    if len(indexes) == board.pegs > 1 and _is_in_any_order(ways):
        kind: type[Ways] = UnorderedWays
        ways = {tuple(sorted(way)) for way in ways}
    else:
        kind = OrderedWays
    legal = [way for way in ways if board.repeats or len(set(way)) == len(way)]
    return kind([named[index] for index in indexes], legal)


def _matters(index: int, table: Collection[Way], colors: int) -> bool:
    """Whether changing the colour at this index can take some row out of the table."""
    rests = {row[:index] + row[index + 1 :] for row in table}
    return len(rests) * colors != len(table)


def _is_in_any_order(ways: Collection[Way]) -> bool:
    """Whether every reordering of a way is one too. A swap and a rotation, repeated, give every order."""
    return all(
        (second, first, *rest) in ways and (second, *rest, first) in ways for first, second, *rest in ways
    )
