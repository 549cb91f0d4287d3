"""Ways to draw a conclusion. Each gives the new facts that it sees in a grid, or None for a contradiction."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from mastermind.game import Board, Code
from mastermind.puzzles.facts import Fact, Place, Tally, kind_of, without_implied
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.prover import Prover

TechniqueName = Literal["clue", "elimination", "compare", "count", "cases"]

Pattern = list[str | None]  # a code, with None for a peg that may vary

MOST_LISTED = 4  # codes or patterns in one step
_MOST_CODES = 200  # codes that are examined to find those patterns


def common_pegs(codes: Sequence[Code]) -> Pattern:
    """The pattern of the pegs on which these codes agree."""
    return [pegs[0] if len(set(pegs)) == 1 else None for pegs in zip(*codes)]


class Technique:
    clues: tuple[int, ...]

    @property
    def name(self) -> TechniqueName:
        """What a step calls it, by default from the number of its clues."""
        if not self.clues:
            return "elimination"
        return "clue" if len(self.clues) == 1 else "cases"

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        """The new facts that it sees in a grid; None if it sees a contradiction."""
        raise NotImplementedError

    def view_of(self, grid: Grid) -> Hashable:
        """The part of a grid that it reads. With equal views, it has the same conclusions and effort."""
        return grid.state

    def effort(self, grid: Grid) -> float:
        """What it costs a reader, in plain steps."""
        return 1

    def is_subtle(self, grid: Grid) -> bool:
        """Whether few readers would see it without working it out for themselves."""
        return False

    def is_subtle_about(self, fact: Fact) -> bool:
        """Whether few readers would see this conclusion: "5 is not repeated", from anything but one clue."""
        return self.name != "clue" and kind_of(fact) == "few"


class Deduction(NamedTuple):
    """The technique derives `facts` from `premises`. With no facts, it derives a contradiction."""

    technique: Technique
    premises: tuple[Fact, ...]
    facts: tuple[Fact, ...]

    @property
    def is_contradiction(self) -> bool:
        return not self.facts

    def is_subtle(self, board: Board) -> bool:
        """Whether few readers would see it, for its technique or for one of its conclusions."""
        technique = self.technique
        return technique.is_subtle(Grid(board, self.premises)) or any(
            map(technique.is_subtle_about, self.facts)
        )


class OnlyPlace(Technique):
    """Just enough places are left for a colour that is in."""

    clues = ()

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        """Places the first colour that has just as many places left as it has pegs; None if
        one has too few.
        """
        for color, least in grid.least.items():
            places = grid.places_for(color)
            if least > grid.most[color] or least > len(places):
                return None
            if least == len(places) and (
                facts := grid.new_facts_among(Place(at, color, holds=True) for at in places)
            ):
                return facts
        return []


class OnlyColor(Technique):
    """One colour is left for a place."""

    clues = ()

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        """Fills the first place that has one colour left; None if a place has none."""
        if not all(grid.open):
            return None
        forced = [
            Place(at, min(colors), holds=True) for at, colors in enumerate(grid.open) if len(colors) == 1
        ]
        return grid.new_facts_among(forced)[:1]

    def effort(self, grid: Grid) -> float:
        return 3  # every other colour has to be looked up


class NoRoom(Technique):
    """A colour has no place left."""

    clues = ()

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        """Rules out the first colour that no place can have."""
        possible = set().union(*grid.open)
        placeless = [color for color in grid.board.colors if color not in possible and not grid.least[color]]
        return grid.new_facts_among(Tally(color, at_least=0, at_most=0) for color in placeless)[:1]


@dataclass(eq=False)
class AllInPlace(Technique):
    """A clue has nothing out of place: this colour of it is where the clue has it, or is out."""

    clues: tuple[int, ...]
    guess: Code
    color: str

    def view_of(self, grid: Grid) -> Hashable:
        color = self.color
        places = [(color in colors, at in grid.placed) for at, colors in enumerate(grid.open)]
        return grid.least[color], grid.most[color], *places

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        """The new facts about this colour. If it is in the code at all, it is at a place where the clue has
        it.

        Returns None for a contradiction: the colour is in the code, and none of those places is left.
        """
        color, is_in = self.color, grid.least[self.color] > 0
        open_places = grid.places_for(color)
        as_in_clue = [at for at in open_places if self.guess[at] == color]
        if not as_in_clue:
            return None if is_in else grid.new_facts_among([Tally(color, at_least=0, at_most=0)])
        if is_in and len(as_in_clue) == 1:
            placed = grid.new_facts_among([Place(as_in_clue[0], color, holds=True)])
            if placed:
                return placed
        if grid.most[color] != 1:  # a second peg of it may be anywhere
            return []
        return grid.new_facts_among(
            Place(at, color, holds=False) for at in open_places if at not in as_in_clue
        )


@dataclass(eq=False)
class ByEngine(Technique):
    """All that follows from some clues, by trying every code. It is the last resort."""

    clues: tuple[int, ...]
    prover: Prover
    sought: list[Fact]

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        """The sought facts that hold for every code that fits its clues and the grid; None if
        no code does.
        """
        facts = self.prover.knowing(grid.facts).consequences(self.clues, grid.new_facts_among(self.sought))
        return None if facts is None else without_implied(facts)

    def is_subtle(self, grid: Grid) -> bool:
        return True

    def patterns(self, facts: Sequence[Fact]) -> list[Pattern]:
        """A few patterns, such as 9?45, that cover all the codes that fit its one clue and these facts.

        Returns none if there would be too many, or if the board is too large to list.
        """
        problem = self.prover.problem.only(self.clues)
        if len(self.clues) != 1 or not self.prover.engine.counts_at_once or problem.board.lies.most:
            return []
        codes = self.prover.knowing(facts).first_codes(self.clues, _MOST_CODES)
        colors_in_clue = problem.turns[0].guess if problem.turns else problem.board.colors
        alike: dict[tuple[str | None, ...], list[Code]] = {}
        for code in codes:
            with_others_blanked = tuple(color if color in colors_in_clue else None for color in code)
            alike.setdefault(with_others_blanked, []).append(code)
        if len(codes) == _MOST_CODES or len(alike) > MOST_LISTED:
            return []
        return [common_pegs(group) for group in alike.values()]


@dataclass(eq=False)
class Supposing(Technique):
    """Proof by contradiction: assuming `fact` leads through `deductions` to a contradiction."""

    clues: tuple[int, ...]
    fact: Fact
    deductions: list[Deduction]

    def is_subtle(self, grid: Grid) -> bool:
        """Whether any deduction under the supposition is subtle."""
        return any(deduction.is_subtle(grid.board) for deduction in self.deductions)

    @property
    def name(self) -> TechniqueName:
        return "cases"
