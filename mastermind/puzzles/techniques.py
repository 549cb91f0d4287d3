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
_MOST_PLACED = 4  # by one elimination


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


class Link(NamedTuple):
    """One inference: the technique derives `facts` from `needs`. Empty `facts` mean a contradiction."""

    technique: Technique
    needs: tuple[Fact, ...]
    facts: tuple[Fact, ...]


class OneLeft(Technique):
    """One colour is left for a place, or just enough places for a colour."""

    clues = ()

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        if grid.is_broken:
            return None
        facts = [Place(at, min(colors), True) for at, colors in enumerate(grid.open) if len(colors) == 1]
        for color, least in grid.least.items():
            if least and len(places := grid.places_for(color)) <= least:
                if len(places) < least:
                    return None
                facts += [Place(at, color, True) for at in places]
        return grid.news(dict.fromkeys(facts))[:_MOST_PLACED]


class NoRoom(Technique):
    """A colour has no place left."""

    clues = ()

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        possible = set().union(*grid.open)
        return grid.news(
            Tally(color, 0, 0) for color in grid.most if color not in possible and not grid.least[color]
        )


@dataclass(eq=False)
class AllInPlace(Technique):
    """A clue has nothing out of place: each of its colours is where the clue has it, or is out."""

    clues: tuple[int, ...]
    guess: Code

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        facts: list[Fact] = []
        for color in (color for color in grid.least if color in self.guess):
            places = [at for at in grid.places_for(color) if self.guess[at] == color]
            if not places and grid.least[color]:
                return None
            if not places:
                facts.append(Tally(color, 0, 0))
            elif grid.least[color] and len(places) == 1:
                facts.append(Place(places[0], color, True))
            elif grid.most[color] <= self.guess.count(color):
                facts += [Place(at, color, False) for at in grid.places_for(color) if at not in places]
        return grid.news(facts)


@dataclass(eq=False)
class ByEngine(Technique):
    """All that follows from some clues, by trying every code. It is the last resort."""

    clues: tuple[int, ...]
    prover: Prover
    sought: list[Fact]

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        facts = self.prover.consequences(self.prover.within(self.clues, grid.facts), grid.news(self.sought))
        return facts and plainest(facts)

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

    @property
    def name(self) -> Name:
        return "cases"
