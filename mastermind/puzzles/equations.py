"""Reading, comparing and counting: all three add and subtract equations.

A clue is two linear equations, one on how often each colour is in the code and one on the colour of each
place. A third says that the counts add up to the number of pegs. Conclusions come from bounds propagation:
when a sum can only just be met, each colour or place must contribute nearly its most, or its least.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, combinations, product
from math import comb
from operator import itemgetter
from typing import NamedTuple

from mastermind.game import Board, Turn
from mastermind.model.problem import Problem
from mastermind.puzzles.facts import Fact, Place, Tally, kind_of, most_copies
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.techniques import Technique, TechniqueName

_MOST_SUMS = 1500  # of one width, which are tried for one step
_MOST_OPEN_PARTS = 5  # colours or places of a sum, whose cases are gone through

# (colour, k) for the k-th copy of a colour, counted from 1; or (colour, position), counted from 0.
Item = tuple[str, int]


class Equation(NamedTuple):
    """So many of these items are in the code."""

    clue: int | None  # None for the whole code
    items: Counter[Item]
    total: int


class Interval(NamedTuple):
    """The least and the most that a colour or a place can add to a sum."""

    low: int
    high: int


class Sum(Technique):
    """A linear combination of equations: those in `added`, minus those in `subtracted`."""

    def __init__(self, board: Board, added: Sequence[Equation], subtracted: Sequence[Equation] = ()) -> None:
        self.board, self.added, self.subtracted = board, added, subtracted
        self.clues = tuple(sorted(each.clue for each in (*added, *subtracted) if each.clue is not None))
        self.total = sum(each.total for each in added) - sum(each.total for each in subtracted)
        weights = Counter[Item]()
        for equation in added:
            weights.update(equation.items)
        for equation in subtracted:
            weights.subtract(equation.items)
        self.weights = dict(weights)  # how often each item counts

    @property
    def name(self) -> TechniqueName:
        """What a step calls this sum.

        It is "clue" for one clue by itself, "elimination" for the number of pegs by itself, "compare" for one
        clue minus another, and "count" for any other.
        """
        if len(self.added) == 1 and not self.subtracted:
            return super().name
        is_one_clue_minus_another = len(self.clues) == 2 and len(self.added) == 1
        return "compare" if is_one_clue_minus_another else "count"

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        """The new facts that this sum forces, by bounds propagation; None if its total is out of reach.

        Each colour or place adds an amount within its interval. It must add enough for the others to
        reach the total, and not so much that they overshoot it.
        """
        contributions = self._contributions(grid)
        least, most = _added_up(contributions)
        if not least <= self.total <= most:
            return None
        above_least, below_most = self.total - least, most - self.total
        slack = min(above_least, below_most)
        if all(high - low <= slack for low, high in contributions):  # no part is narrowed
            return []
        # A part can fall short of its most only by as much as the total does, and likewise from below.
        amounts = [range(high - below_most, low + above_least + 1) for low, high in contributions]
        return grid.new_facts_among(self._facts_from(grid, amounts))

    def effort(self, grid: Grid) -> float:
        """What this sum costs a reader.

        Each further clue, each fact to look up, and any subtlety add to it.
        """
        further_clues = max(len(self.clues) - 1, 0)
        return (
            1
            + 0.6 * further_clues
            + 0.25 * self._facts_looked_up(grid)
            + (0.7 if self.is_subtle(grid) else 0)
        )

    def _facts_looked_up(self, grid: Grid) -> int:
        """How many of its colours or places a reader must look up in the grid to follow this sum.

        The argument is either "each must give its most" or "each must give its least", whichever is nearer to
        the total. Only a bound that earlier facts have moved needs looking up.
        """
        contributions = self._contributions(grid)
        least, most = _added_up(contributions)
        now_and_at_first = zip(contributions, self._contributions_in_empty_grid)
        if most - self.total < self.total - least:
            return sum(now.high != at_first.high for now, at_first in now_and_at_first)
        return sum(now.low != at_first.low for now, at_first in now_and_at_first)

    def is_subtle(self, grid: Grid) -> bool:
        """Whether few readers would see this sum.

        That is so if its total is neither the least nor the most that it could be. It is also so if two clues
        share a colour, and it is open whether that is counted twice.
        """
        least, most = self.reach(grid)
        may_a_shared_color_be_in = any(grid.most[color] > 0 for color, _ in self.shared)
        # Such a sum is the clues' matches minus the number of pegs. If it is positive, a colour counts twice.
        has_more_matches_than_pegs = bool(self.subtracted) and self.total > 0
        return least < self.total < most or (may_a_shared_color_be_in and not has_more_matches_than_pegs)

    def is_subtle_about(self, fact: Fact) -> bool:
        """Ruling a colour out is subtle too, if it rests on a peg that is counted twice."""
        counts_a_peg_twice = self.total > 0 and bool(self.shared)
        return super().is_subtle_about(fact) or (counts_a_peg_twice and kind_of(fact) == "out")

    def cases(self, grid: Grid) -> list[list[Fact]]:
        """The ways to reach the total, each as the new facts that it takes; none if too much is open."""
        options = [sorted(set(amounts), reverse=True) for amounts in self._amounts(grid)]
        if sum(len(amounts) > 1 for amounts in options) > _MOST_OPEN_PARTS:
            return []
        choices = (choice for choice in product(*options) if sum(choice) == self.total)
        return [
            grid.new_facts_among(self._facts_from(grid, [range(amount, amount + 1) for amount in choice]))
            for choice in choices
        ]

    def reach(self, grid: Grid) -> Interval:
        """The least and the most that it can come to in this grid."""
        return _added_up(self._contributions(grid))

    @cached_property
    def shared(self) -> dict[Item, int]:
        """The pegs that two or more of the added clues have in common, each with the weight 1."""
        counts = sum((equation.items for equation in self.added), Counter[Item]())
        return {item: 1 for item, times in counts.items() if times > 1}

    @cached_property
    def _contributions_in_empty_grid(self) -> list[Interval]:
        """The least and the most that each colour or place can add while nothing is known."""
        return self._contributions(Grid(self.board))

    def _contributions(self, grid: Grid) -> list[Interval]:
        """For each colour or place in the sum, the least and the most that it can add in this grid."""
        return [_interval_of(amounts) for amounts in self._amounts(grid)]

    def _amounts(self, grid: Grid) -> list[tuple[int, ...]]:
        """For each colour or place in the sum, what it can add in this grid."""
        raise NotImplementedError

    def _facts_from(self, grid: Grid, amounts: list[range]) -> Iterator[Fact]:
        """The facts that follow when each part must add an amount in its range."""
        raise NotImplementedError


@lru_cache(maxsize=4096)  # a few tuples of small numbers come up millions of times
def _interval_of(amounts: tuple[int, ...]) -> Interval:
    return Interval(min(amounts), max(amounts))


def _added_up(contributions: Sequence[Interval]) -> Interval:
    return Interval(sum([part.low for part in contributions]), sum([part.high for part in contributions]))


class ColorSum(Sum):
    """A sum over how often each colour is in the code."""

    def is_subtle(self, grid: Grid) -> bool:
        """As for any sum. So is comparing two clues that differ in more than one peg each, and finding which
        of several pegs three clues count twice.
        """
        is_wide_overlap = (
            len(self.clues) > 2
            and self.total > 0
            and sum(grid.most[color] > 0 for color, _ in self.shared) > 1
        )
        return self._is_wide_comparison or is_wide_overlap or super().is_subtle(grid)

    @cached_property
    def _is_wide_comparison(self) -> bool:
        gained = sum(weight > 0 for weight in self.weights.values())
        lost = sum(weight < 0 for weight in self.weights.values())
        return self.name == "compare" and max(gained, lost) > 1

    def view_of(self, grid: Grid) -> Hashable:
        return self._of_its_colors(grid.least), self._of_its_colors(grid.most)

    @cached_property
    def _of_its_colors(self) -> Callable[[Mapping[str, int]], Hashable]:
        """Picks the entries of the colours that count in the sum, or that its clues share."""
        colors = {*self._amount_by_count, *(color for color, _copy in self.shared)}
        return itemgetter(*(colors or self.board.colors))

    @cached_property
    def _amount_by_count(self) -> dict[str, tuple[int, ...]]:
        """For each colour that counts, what it adds if the code has it 0 times, once, twice and so on."""
        amounts = {}
        for color in self.board.colors:
            weights = [self.weights.get((color, copy), 0) for copy in range(1, most_copies(self.board) + 1)]
            if any(weights):
                amounts[color] = (0, *accumulate(weights))
        return amounts

    def _amounts(self, grid: Grid) -> list[tuple[int, ...]]:
        """For each colour, what it can add to the sum, given how often it may still occur."""
        return [
            by_count[grid.least[color] : grid.most[color] + 1]
            for color, by_count in self._amount_by_count.items()
        ]

    def _facts_from(self, grid: Grid, amounts: list[range]) -> Iterator[Fact]:
        """The fewest and the most copies of each colour that the code can have.

        `amounts` says, for each colour, how much that colour may add to the sum.
        """
        for (color, by_count), allowed in zip(self._amount_by_count.items(), amounts):
            counts = [
                count
                for count in range(grid.least[color], grid.most[color] + 1)
                if by_count[count] in allowed
            ]
            if counts:
                yield Tally(color, at_least=counts[0], at_most=self.board.pegs)
                yield Tally(color, at_least=0, at_most=counts[-1])


class PlaceSum(Sum):
    """A sum over the colour of each place."""

    def is_subtle(self, grid: Grid) -> bool:
        """Whether few readers would see this sum of places.

        That is so if it is subtle as any sum may be, or combines clues over several places. It is also so if
        it relies on a place being an exact match, though no step has yet said which colour is there.
        """
        compares_several = len(self.clues) > 1 and len(self._amount_by_place) > 1
        if compares_several or super().is_subtle(grid):
            return True
        # A place that adds something whichever colour it gets is surely an exact match of some clue.
        sure_matches = [
            position
            for position, contribution in zip(self._amount_by_place, self._contributions(grid))
            if contribution.low > 0
        ]
        return any(position not in grid.placed for position in sure_matches)

    @cached_property
    def _amount_by_place(self) -> dict[int, dict[str, int]]:
        """For each place that counts, what it adds for each colour. Any other colour adds nothing."""
        amounts: dict[int, dict[str, int]] = {}
        for (color, position), weight in self.weights.items():
            if weight:
                amounts.setdefault(position, {})[color] = weight
        return amounts

    def _amounts(self, grid: Grid) -> list[tuple[int, ...]]:
        """For each place, what it can add to the sum, given the colours that it may still have."""
        amounts = []
        for position, by_color in self._amount_by_place.items():
            colors = grid.open[position]
            possible = [amount for color, amount in by_color.items() if color in colors]
            if len(possible) < len(colors):  # some colour adds nothing
                possible.append(0)
            amounts.append(tuple(possible))
        return amounts

    def _facts_from(self, grid: Grid, allowed_amounts: list[range]) -> Iterator[Fact]:
        """Yields, for each place, the colours that it cannot have because they would add too much or too
        little.

        If a place must have one particular colour of the clues, it yields that instead.
        """
        for (position, by_color), allowed in zip(self._amount_by_place.items(), allowed_amounts):
            fitting = [color for color in self.board.colors if by_color.get(color, 0) in allowed]
            must_be_a_clues_color = 0 not in allowed  # any other colour adds 0
            if must_be_a_clues_color and len(fitting) == 1:
                yield Place(position, fitting[0], holds=True)
            else:
                yield from (
                    Place(position, color, holds=False) for color in self.board.colors if color not in fitting
                )


class Combinations:
    """The sums of a game's equations, by the number of clues in them."""

    def __init__(self, problem: Problem, clues: Sequence[int]) -> None:
        self._board = board = problem.board
        # One equation needs no clue: the counts of all colours add up to the number of pegs.
        every_copy = Counter(product(board.colors, range(1, most_copies(board) + 1)))
        self._whole_code = Equation(clue=None, items=every_copy, total=board.pegs)
        self._on_colors: list[Equation] = []
        self._on_places: list[Equation] = []
        self._made: dict[int, list[Sum]] = {}  # the sums that were asked for, by their number of clues
        for clue, turn in true_turns(problem, clues):
            self._add_equations(clue, turn)

    def _add_equations(self, clue: int, turn: Turn) -> None:
        """Adds the equations of one turn: one for its right colours, and one for its exact matches.

        Under some scoring rules a score tells only one of the two.
        """
        board, (guess, score) = self._board, turn
        matches = board.rule.matches(score)
        if matches is not None:
            # An item such as ("5", 2) is a second 5 in the code. Its weight is the matches that it would add.
            weights = {(color, copy): gain for color, copy, gain in board.rule.gains(guess)}
            possible_items = self._whole_code.items  # without repeats, a code has no second 5
            copies = Counter({item: weight for item, weight in weights.items() if item in possible_items})
            self._on_colors.append(Equation(clue, copies, matches))
        if score.exact is not None:
            pegs = Counter((color, position) for position, color in enumerate(guess) if color in board.colors)
            self._on_places.append(Equation(clue, pegs, score.exact))

    def of_clues(self, count: int) -> list[Sum]:
        """The sums that combine exactly `count` clues; none if they would be too many to try.

        They are cached.
        """
        if count not in self._made:
            turns = len(self._on_places)  # each turn has one such equation
            # For each choice of turns, one of colours and one of places.
            expected_sums = 2 * comb(turns, count)
            is_within_reach = count < 2 or expected_sums <= _MOST_SUMS
            self._made[count] = list(self._make(count)) if is_within_reach else []
        return self._made[count]

    def _make(self, width: int) -> Iterator[Sum]:
        """Yields the sums of `width` clues that a person might think of.

        They are: the clues' colours against the number of pegs; a single clue; several clues' exact matches
        added up; and one clue minus another that shares a peg with it.
        """
        board = self._board
        if width == 0:  # with no clue, all that is known is the number of pegs
            yield ColorSum(board, [self._whole_code])
            return
        for chosen in combinations(self._on_colors, width):
            yield ColorSum(board, added=chosen, subtracted=[self._whole_code])
        for kind, equations in ((ColorSum, self._on_colors), (PlaceSum, self._on_places)):
            for chosen in combinations(equations, width):
                all_have_matches = all(equation.total for equation in chosen)
                if width == 1 or (kind is PlaceSum and all_have_matches):
                    yield kind(board, added=chosen)
                if width == 2 and all_have_matches and chosen[0].items & chosen[1].items:
                    larger, smaller = sorted(chosen, key=lambda equation: -equation.total)
                    yield kind(board, added=[larger], subtracted=[smaller])


def true_turns(problem: Problem, clues: Sequence[int]) -> list[tuple[int, Turn]]:
    """The turns among these clues, each with its clue's index; none on a board where a score may be a lie."""
    first_turn = len(problem.givens)
    if problem.board.lies.most:
        return []
    return [(clue, problem.turns[clue - first_turn]) for clue in clues if clue >= first_turn]
