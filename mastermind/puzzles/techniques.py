"""Ways to draw a conclusion. Each gives the new facts that it sees in a grid, or None for a contradiction."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from mastermind.game import Code
from mastermind.puzzles.facts import Fact, Place, Tally, plainest
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.prover import Prover

Name = Literal["clue", "elimination", "compare", "count", "cases"]

_MOST_WAYS = 4  # patterns that a step may list
_MOST_CODES = 200  # codes that are examined to find those patterns
_LONGEST_LIST = 20  # codes


class Technique:
    clues: tuple[int, ...]

    @property
    def name(self) -> Name:
        return "cases" if self.clues[1:] else "clue" if self.clues else "elimination"

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        raise NotImplementedError

    def effort(self, grid: Grid) -> float:
        """What it costs a reader, in plain steps."""
        return 1

    def is_subtle(self, grid: Grid) -> bool:
        """Whether few readers would see it without working it out for themselves."""
        return False


class Link(NamedTuple):
    """One inference: the technique derives `facts` from `needs`. Empty `facts` mean a contradiction."""

    technique: Technique
    needs: tuple[Fact, ...]
    facts: tuple[Fact, ...]


class OnlyPlace(Technique):
    """Just enough places are left for a colour that is in."""

    clues = ()

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        for color, least in grid.least.items():
            if least > grid.most[color] or least > len(places := grid.places_for(color)):
                return None
            if least == len(places) and (facts := grid.news(Place(at, color, True) for at in places)):
                return facts
        return []


class OnlyColor(Technique):
    """One colour is left for a place."""

    clues = ()

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        if not all(grid.open):
            return None
        return grid.news(
            Place(at, min(colors), True) for at, colors in enumerate(grid.open) if len(colors) == 1
        )[:1]

    def effort(self, grid: Grid) -> float:
        return 3  # every other colour has to be looked up


class NoRoom(Technique):
    """A colour has no place left."""

    clues = ()

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        possible = set().union(*grid.open)
        return grid.news(
            Tally(color, 0, 0) for color in grid.most if color not in possible and not grid.least[color]
        )[:1]


@dataclass(eq=False)
class AllInPlace(Technique):
    """A clue has nothing out of place: this colour of it is where the clue has it, or is out."""

    clues: tuple[int, ...]
    guess: Code
    color: str

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        color, anywhere = self.color, grid.places_for(self.color)
        places = [at for at in anywhere if self.guess[at] == color]
        if not places:
            return None if grid.least[color] else grid.news([Tally(color, 0, 0)])
        if grid.least[color] and len(places) == 1 and not grid.knows(there := Place(places[0], color, True)):
            return [there]
        is_spent = grid.most[color] == 1
        return grid.news(Place(at, color, False) for at in anywhere if is_spent and at not in places)


@dataclass(eq=False)
class ByEngine(Technique):
    """All that follows from some clues, by trying every code. It is the last resort."""

    clues: tuple[int, ...]
    prover: Prover
    sought: list[Fact]

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        facts = self.prover.consequences(self.prover.within(self.clues, grid.facts), grid.news(self.sought))
        return facts and plainest(facts)

    def is_subtle(self, grid: Grid) -> bool:
        return True

    def ways(self, facts: Sequence[Fact]) -> list[list[str | None]]:
        """The few ways in which its one clue can be true, with None for any colour that the clue lacks."""
        problem = self.prover.within(self.clues, facts)
        if len(self.clues) != 1 or not self.prover.engine.counts_at_once or problem.board.lies.most:
            return []
        codes = list(islice(self.prover.engine.codes(problem, self.prover.deadline), _MOST_CODES))
        shown = problem.turns[0].guess if problem.turns else problem.board.colors
        groups: dict[tuple[str | None, ...], list[Code]] = {}
        for code in codes:
            groups.setdefault(tuple(color if color in shown else None for color in code), []).append(code)
        if len(codes) == _MOST_CODES or len(groups) > _MOST_WAYS:
            return []
        return [
            [column[0] if len(set(column)) == 1 else None for column in zip(*group)]
            for group in groups.values()
        ]


@dataclass(eq=False)
class Enumeration(ByEngine):
    """Some of its clues leave so few codes that they can be written out, and tried on the others."""

    listed_by: tuple[int, ...]

    def ways(self, facts: Sequence[Fact]) -> list[list[str | None]]:
        problem = self.prover.within(self.listed_by, facts)
        codes = list(islice(self.prover.engine.codes(problem, self.prover.deadline), _LONGEST_LIST + 1))
        return [list(code) for code in codes] if len(codes) <= _LONGEST_LIST else []


@dataclass(eq=False)
class Supposing(Technique):
    """Proof by contradiction: assuming `fact` leads through `links` to a contradiction."""

    clues: tuple[int, ...]
    fact: Fact
    links: list[Link]

    def is_subtle(self, grid: Grid) -> bool:
        return any(link.technique.is_subtle(Grid(grid.board, link.needs)) for link in self.links)

    @property
    def name(self) -> Name:
        return "cases"
