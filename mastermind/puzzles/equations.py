"""Reading, comparing and counting: all three add and subtract equations.

A clue is two linear equations, one on how often each colour is in the code and one on the colour of each
place. A third says that the counts add up to the number of pegs. Conclusions come from bounds propagation:
when a sum can only just be met, each colour or place must contribute nearly its most, or its least.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, combinations
from math import comb
from typing import NamedTuple

from mastermind.game import Board
from mastermind.model.problem import Problem
from mastermind.puzzles.facts import Fact, Place, Tally
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.techniques import Name, Technique

_MOST_SUMS = 1500  # of one width, which are tried for one step

# (colour, k) for the k-th copy of a colour, counted from 1; or (colour, position), counted from 0.
Item = tuple[str, int]


class Equation(NamedTuple):
    """So many of these items are in the code."""

    clue: int | None  # None for the whole code
    items: Counter[Item]
    total: int


class Sum(Technique):
    """A linear combination of equations: those in `added`, minus those in `taken`."""

    def __init__(self, board: Board, added: Sequence[Equation], taken: Sequence[Equation] = ()) -> None:
        self.board, self.added, self.taken = board, added, taken
        self.clues = tuple(sorted(each.clue for each in (*added, *taken) if each.clue is not None))
        self.total = sum(each.total for each in added) - sum(each.total for each in taken)
        self.weights: dict[Item, int] = {}
        for sign, side in ((1, added), (-1, taken)):
            for equation in side:
                for item, times in equation.items.items():
                    self.weights[item] = self.weights.get(item, 0) + sign * times

    @property
    def name(self) -> Name:
        if len(self.added) == 1 and not self.taken:
            return super().name
        return "compare" if len(self.clues) == 2 and len(self.added) == 1 else "count"

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        spans = self._spans(grid)
        least, most = sum(low for low, _ in spans), sum(high for _, high in spans)
        if not least <= self.total <= most:
            return None
        spare, short = self.total - least, most - self.total
        if all(high - low <= min(spare, short) for low, high in spans):
            return []
        return grid.news(
            self._facts_from(grid, [range(high - short, low + spare + 1) for low, high in spans])
        )

    def effort(self, grid: Grid) -> float:
        """More clues cost more, and so does each colour or place that has to be looked up."""
        spans = self._spans(grid)
        least, most = map(sum, zip((0, 0), *spans))
        side, is_loose = most - self.total < self.total - least, self.is_subtle(grid)
        looked_up = sum(span[side] != blank[side] for span, blank in zip(spans, self._blank_spans))
        return 1 + 0.6 * max(len(self.clues) - 1, 0) + 0.25 * looked_up + 0.7 * is_loose

    def is_subtle(self, grid: Grid) -> bool:
        """A plain sum is the least or the most that it can be, and counts nothing twice unless it must."""
        least, most = map(sum, zip((0, 0), *self._spans(grid)))
        may_count_twice = any(grid.most[color] for color, _ in self.shared) and not (
            self.taken and self.total > 0
        )
        return least < self.total < most or may_count_twice

    def least(self, grid: Grid) -> int:
        return sum(low for low, _ in self._spans(grid))

    @cached_property
    def shared(self) -> dict[Item, int]:
        """The items that several of the added clues have."""
        counts = sum((equation.items for equation in self.added), Counter[Item]())
        return {item: 1 for item, times in counts.items() if times > 1}

    @cached_property
    def _blank_spans(self) -> list[tuple[int, int]]:
        return self._spans(Grid(self.board))

    def _spans(self, grid: Grid) -> list[tuple[int, int]]:
        """The least and the most that each colour or place can give."""
        raise NotImplementedError

    def _facts_from(self, grid: Grid, amounts: list[range]) -> Iterator[Fact]:
        """The facts that follow when each colour or place must contribute an amount in its range."""
        raise NotImplementedError


class ColorSum(Sum):
    @cached_property
    def _contributions(self) -> dict[str, list[int]]:
        """What a colour gives, by how often it is in the code."""
        copies = range(1, (self.board.pegs if self.board.repeats else 1) + 1)
        rows = {color: [self.weights.get((color, k), 0) for k in copies] for color in self.board.colors}
        return {color: [0, *accumulate(row)] for color, row in rows.items() if any(row)}

    def _spans(self, grid: Grid) -> list[tuple[int, int]]:
        left = (
            gives[grid.least[color] : grid.most[color] + 1] for color, gives in self._contributions.items()
        )
        return [(min(amounts), max(amounts)) for amounts in left]

    def _facts_from(self, grid: Grid, amounts: list[range]) -> Iterator[Fact]:
        for (color, gives), amount in zip(self._contributions.items(), amounts):
            counts = [n for n in range(grid.least[color], grid.most[color] + 1) if gives[n] in amount]
            if counts:
                yield from (Tally(color, counts[0], self.board.pegs), Tally(color, 0, counts[-1]))


class PlaceSum(Sum):
    def is_subtle(self, grid: Grid) -> bool:
        """So is comparing several places, or counting on one before its colour has been told."""
        spans = zip(self._contributions, self._spans(grid))
        compares_several = len(self.clues) > 1 and len(self._contributions) > 1
        return (
            compares_several
            or super().is_subtle(grid)
            or any(low > 0 and at not in grid.placed for at, (low, _) in spans)
        )

    @cached_property
    def _contributions(self) -> dict[int, dict[str, int]]:
        """What a place gives, by its colour; any other gives nothing."""
        gives: dict[int, dict[str, int]] = {}
        for (color, position), weight in self.weights.items():
            if weight:
                gives.setdefault(position, {})[color] = weight
        return gives

    def _spans(self, grid: Grid) -> list[tuple[int, int]]:
        spans = []
        for position, gives in self._contributions.items():
            colors = grid.open[position]
            amounts = [weight for color, weight in gives.items() if color in colors]
            amounts += [0] * (len(amounts) < len(colors))
            spans.append((min(amounts), max(amounts)))
        return spans

    def _facts_from(self, grid: Grid, amounts: list[range]) -> Iterator[Fact]:
        for (position, gives), amount in zip(self._contributions.items(), amounts):
            fitting = [color for color in self.board.colors if gives.get(color, 0) in amount]
            if 0 not in amount and len(fitting) == 1:
                yield Place(position, fitting[0], True)
            else:
                yield from (
                    Place(position, color, False) for color in self.board.colors if color not in fitting
                )


class Combinations:
    """The sums of a game's equations, by the number of clues in them."""

    def __init__(self, problem: Problem, clues: Sequence[int]) -> None:
        self._board = board = problem.board
        copies = range(1, (board.pegs if board.repeats else 1) + 1)
        self._whole = Equation(
            None, Counter((color, k) for color in board.colors for k in copies), board.pegs
        )
        self._colors: list[Equation] = []
        self._places: list[Equation] = []
        self._made: dict[int, list[Sum]] = {}
        # Where a score may be a lie, it is no equation.
        turns = dict(enumerate(() if board.lies.most else problem.turns, len(problem.givens)))
        for clue, (guess, score) in ((clue, turns[clue]) for clue in clues if clue in turns):
            if (matches := board.rule.matches(score)) is not None:
                gains = {(color, k): gain for color, k, gain in board.rule.gains(guess)}
                items = Counter({item: gain for item, gain in gains.items() if item in self._whole.items})
                self._colors.append(Equation(clue, items, matches))
            if score.exact is not None:
                pegs = Counter((color, at) for at, color in enumerate(guess) if color in board.colors)
                self._places.append(Equation(clue, pegs, score.exact))

    def of_width(self, width: int) -> list[Sum]:
        if width not in self._made:
            is_within_reach = width < 2 or comb(len(self._places), width) * 2 <= _MOST_SUMS
            self._made[width] = list(self._make(width)) if is_within_reach else []
        return self._made[width]

    def _make(self, width: int) -> Iterator[Sum]:
        """Only sums that a reader can see: clues added up, or one clue set against another."""
        if not width:
            yield ColorSum(self._board, [self._whole])
            return
        for chosen in combinations(self._colors, width):
            yield ColorSum(self._board, chosen, [self._whole])
        for kind, equations in ((ColorSum, self._colors), (PlaceSum, self._places)):
            for chosen in combinations(equations, width):
                if width == 1 or (kind is PlaceSum and all(equation.total for equation in chosen)):
                    yield kind(self._board, chosen)
                if width == 2 and chosen[0].items & chosen[1].items and all(each.total for each in chosen):
                    larger, smaller = sorted(chosen, key=lambda equation: -equation.total)
                    yield kind(self._board, [larger], [smaller])
