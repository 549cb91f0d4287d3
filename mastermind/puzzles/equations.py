"""Reading, comparing and counting: all three add and subtract equations.

A clue is two linear equations, one on how often each colour is in the code and one on the colour of each
place. A third says that the counts add up to the number of pegs. Conclusions come from bounds propagation:
when a sum can only just be met, each colour or place must contribute nearly its most, or its least.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, combinations, product
from math import comb
from typing import NamedTuple

from mastermind.game import Board, Turn
from mastermind.model.problem import Problem
from mastermind.puzzles.facts import Fact, Place, Tally, most_copies
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.techniques import Technique, TechniqueName

_MOST_SUMS = 1500  # of one width, which are tried for one step

# (colour, k) for the k-th copy of a colour, counted from 1; or (colour, position), counted from 0.
Item = tuple[str, int]


class Equation(NamedTuple):
    """So many of these items are in the code."""

    clue: int | None  # None for the whole code
    items: Counter[Item]
    total: int


class Span(NamedTuple):
    """The least and the most that a colour or a place can add to a sum."""

    low: int
    high: int


class Sum(Technique):
    """A linear combination of equations: those in `added`, minus those in `taken`."""

    def __init__(self, board: Board, added: Sequence[Equation], taken: Sequence[Equation] = ()) -> None:
        self.board, self.added, self.taken = board, added, taken
        self.clues = tuple(sorted(each.clue for each in (*added, *taken) if each.clue is not None))
        self.total = sum(each.total for each in added) - sum(each.total for each in taken)
        weights = Counter[Item]()
        for equation in added:
            weights.update(equation.items)
        for equation in taken:
            weights.subtract(equation.items)
        self.weights = dict(weights)  # how often each item counts

    @property
    def name(self) -> TechniqueName:
        """What a step calls this sum: "compare" for one clue minus another, and "count" for other
        combinations.

        A single equation is named like any technique: "clue", or "elimination" if it uses none.
        """
        if len(self.added) == 1 and not self.taken:
            return super().name
        is_one_clue_minus_another = len(self.clues) == 2 and len(self.added) == 1
        return "compare" if is_one_clue_minus_another else "count"

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        """The new facts that this sum forces, by bounds propagation; None if its total is out of reach.

        Each colour or place adds an amount between the ends of its span. It must add enough for the others to
        reach the total, and not so much that they overshoot it.
        """
        spans = self._spans(grid)
        least, most = _added_up(spans)
        if not least <= self.total <= most:
            return None
        above_least, below_most = self.total - least, most - self.total
        slack = min(above_least, below_most)
        if all(high - low <= slack for low, high in spans):  # no part is narrowed
            return []
        # A part can fall short of its most only by as much as the total does, and likewise from below.
        amounts = [range(high - below_most, low + above_least + 1) for low, high in spans]
        return grid.new_facts_among(self._facts_from(grid, amounts))

    def effort(self, grid: Grid) -> float:
        """What this sum costs a reader. Each further clue, each fact to look up in the grid, and any subtlety
        add to it.
        """
        spans = self._spans(grid)
        least, most = _added_up(spans)
        # The reader checks upper bounds if the total is nearer the most, and else lower bounds.
        # Only a bound that differs from the empty grid's has to be looked up.
        if most - self.total < self.total - least:
            looked_up = sum(span.high != blank.high for span, blank in zip(spans, self._blank_spans))
        else:
            looked_up = sum(span.low != blank.low for span, blank in zip(spans, self._blank_spans))
        further_clues = max(len(self.clues) - 1, 0)
        return 1 + 0.6 * further_clues + 0.25 * looked_up + (0.7 if self.is_subtle(grid) else 0)

    def is_subtle(self, grid: Grid) -> bool:
        """Whether few readers would see this sum.

        That is so if its total lies strictly between its bounds. It is also so if the clues share a colour
        that may or may not be counted twice.
        """
        least, most = _added_up(self._spans(grid))
        may_count_twice = any(grid.most[color] > 0 for color, _ in self.shared)
        # A positive total, after the number of pegs is subtracted, makes it obvious that some colour counts
        # twice.
        must_count_twice = bool(self.taken) and self.total > 0
        return least < self.total < most or (may_count_twice and not must_count_twice)

    def least(self, grid: Grid) -> int:
        """The least that it can come to in this grid."""
        return _added_up(self._spans(grid)).low

    @cached_property
    def shared(self) -> dict[Item, int]:
        """The pegs that two or more of the added clues have in common, in the same form as `weights`."""
        counts = sum((equation.items for equation in self.added), Counter[Item]())
        return {item: 1 for item, times in counts.items() if times > 1}

    @cached_property
    def _blank_spans(self) -> list[Span]:
        return self._spans(Grid(self.board))

    def _spans(self, grid: Grid) -> list[Span]:
        """The span of each of its parts, which are colours or places."""
        raise NotImplementedError

    def _facts_from(self, grid: Grid, amounts: list[range]) -> Iterator[Fact]:
        """The facts that follow when each part must add an amount in its range."""
        raise NotImplementedError


@lru_cache(maxsize=4096)  # a few tuples of small numbers come up millions of times
def _span_of(amounts: tuple[int, ...]) -> Span:
    return Span(min(amounts), max(amounts))


def _added_up(spans: Sequence[Span]) -> Span:
    return Span(sum([span.low for span in spans]), sum([span.high for span in spans]))


class ColorSum(Sum):
    """A sum over how often each colour is in the code."""

    @cached_property
    def _amount_by_count(self) -> dict[str, tuple[int, ...]]:
        """For each colour that counts, what it adds if the code has it 0 times, once, twice and so on."""
        amounts = {}
        for color in self.board.colors:
            weights = [self.weights.get((color, copy), 0) for copy in range(1, most_copies(self.board) + 1)]
            if any(weights):
                amounts[color] = (0, *accumulate(weights))
        return amounts

    def _spans(self, grid: Grid) -> list[Span]:
        """For each colour, the least and the most that it adds over the counts that the grid allows it."""
        return [
            _span_of(by_count[grid.least[color] : grid.most[color] + 1])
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
        it relies on a place whose colour is forced, but has not been stated yet.
        """
        compares_several = len(self.clues) > 1 and len(self._amounts) > 1
        if compares_several or super().is_subtle(grid):
            return True
        spans = zip(self._amounts.keys(), self._spans(grid))
        forced = [position for position, span in spans if span.low > 0]  # every colour left there is a clue's
        return any(position not in grid.placed for position in forced)

    @cached_property
    def _amounts(self) -> dict[int, dict[str, int]]:
        """For each place that counts, what it adds for each colour. Any other colour adds nothing."""
        amounts: dict[int, dict[str, int]] = {}
        for (color, position), weight in self.weights.items():
            if weight:
                amounts.setdefault(position, {})[color] = weight
        return amounts

    def _spans(self, grid: Grid) -> list[Span]:
        """For each place, the least and the most that it adds over the colours that the grid allows it."""
        spans = []
        for position, by_color in self._amounts.items():
            colors = grid.open[position]
            possible = [amount for color, amount in by_color.items() if color in colors]
            if len(possible) < len(colors):  # some colour adds nothing
                possible.append(0)
            spans.append(_span_of(tuple(possible)))
        return spans

    def _facts_from(self, grid: Grid, allowed_amounts: list[range]) -> Iterator[Fact]:
        """Yields, for each place, the colours that it cannot have because they would add too much or too
        little.

        If a place must have one particular colour of the clues, it yields that instead.
        """
        for (position, by_color), allowed in zip(self._amounts.items(), allowed_amounts):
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
        # One equation needs no clue: of all possible pegs (a first 5, a second 5, ...), the code has
        # `board.pegs`.
        every_copy = Counter(product(board.colors, range(1, most_copies(board) + 1)))
        self._whole_code = Equation(clue=None, items=every_copy, total=board.pegs)
        self._on_colors: list[Equation] = []
        self._on_places: list[Equation] = []
        self._made: dict[int, list[Sum]] = {}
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

    def of_width(self, width: int) -> list[Sum]:
        """The sums of so many clues; none if they would be too many to try."""
        if width not in self._made:
            # Each choice of turns has one on colours, one on places.
            sums = 2 * comb(len(self._on_places), width)
            is_within_reach = width < 2 or sums <= _MOST_SUMS
            self._made[width] = list(self._make(width)) if is_within_reach else []
        return self._made[width]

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
            yield ColorSum(board, added=chosen, taken=[self._whole_code])
        for kind, equations in ((ColorSum, self._on_colors), (PlaceSum, self._on_places)):
            for chosen in combinations(equations, width):
                all_have_matches = all(equation.total for equation in chosen)
                if width == 1 or (kind is PlaceSum and all_have_matches):
                    yield kind(board, added=chosen)
                if width == 2 and all_have_matches and chosen[0].items & chosen[1].items:
                    larger, smaller = sorted(chosen, key=lambda equation: -equation.total)
                    yield kind(board, added=[larger], taken=[smaller])


def true_turns(problem: Problem, clues: Sequence[int]) -> list[tuple[int, Turn]]:
    """The turns among these clues, each with its clue's index; none on a board where a score may be a lie."""
    first_turn = len(problem.givens)
    if problem.board.lies.most:
        return []
    return [(clue, problem.turns[clue - first_turn]) for clue in clues if clue >= first_turn]
