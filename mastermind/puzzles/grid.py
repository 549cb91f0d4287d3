"""The facts found so far, as domains for the positions and bounds on the count of each colour."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cached_property

from mastermind.game import Board
from mastermind.puzzles.facts import Fact, Place, most_copies


class Grid:
    def __init__(self, board: Board, facts: Iterable[Fact] = ()) -> None:
        self.board, self.facts = board, tuple(facts)
        self.least = dict.fromkeys(board.colors, 0)  # how often each colour is in the code
        self.most = dict.fromkeys(board.colors, most_copies(board))
        self.open = [frozenset(board.colors)] * board.pegs  # the colours that each place may have
        self.placed: dict[int, str] = {}
        self._write_all(self.facts)

    def _write_all(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            self._write(fact)
        self._propagate()

    def _write(self, fact: Fact) -> None:
        """Narrows a colour's bounds, or a place's colours, by one fact."""
        if not isinstance(fact, Place):
            self.least[fact.color] = max(self.least[fact.color], fact.at_least)
            self.most[fact.color] = min(self.most[fact.color], fact.at_most)
        elif fact.holds:
            self.open[fact.position] &= {fact.color}
            self.placed[fact.position] = fact.color
        else:
            self.open[fact.position] -= {fact.color}

    def _propagate(self) -> None:
        """Counts placed colours as present, and bars one whose pegs are all placed from other places."""
        placed = list(self.placed.values())
        for color in placed:
            self.least[color] = max(self.least[color], placed.count(color))
        used_up = {color for color, most in self.most.items() if most <= placed.count(color)}
        for position, colors in enumerate(self.open):
            if position not in self.placed and not used_up.isdisjoint(colors):
                self.open[position] -= used_up

    def after(self, facts: Iterable[Fact]) -> "Grid":
        """A copy of the grid, with these facts too."""
        grid, new_facts = Grid.__new__(Grid), tuple(facts)
        grid.board, grid.facts = self.board, self.facts + new_facts
        grid.least, grid.most = self.least.copy(), self.most.copy()
        grid.open, grid.placed = self.open.copy(), self.placed.copy()
        grid._write_all(new_facts)
        return grid

    @cached_property
    def state(self) -> Hashable:
        """A value that is equal for grids which know the same, however they came to know it."""
        return (*self.least.values(), *self.most.values(), *self.open, frozenset(self.placed))

    @cached_property
    def whole_code(self) -> list[str]:
        """The colour of every peg, in any order, if all are known to be in; otherwise none."""
        return list(Counter(self.least).elements()) if sum(self.least.values()) == self.board.pegs else []

    def copies_in(self, copies: Iterable[tuple[str, int]]) -> dict[tuple[str, int], int]:
        """Those of these pegs that are known to be in, each with the weight 1. ("5", 2) is a second 5."""
        return {(color, copy): 1 for color, copy in copies if copy <= self.least[color]}

    def places_for(self, color: str) -> list[int]:
        return [position for position, colors in enumerate(self.open) if color in colors]

    def knows(self, fact: Fact) -> bool:
        if not isinstance(fact, Place):
            return self.least[fact.color] >= fact.at_least and self.most[fact.color] <= fact.at_most
        if fact.holds:
            return self.placed.get(fact.position) == fact.color
        return fact.color not in self.open[fact.position]

    def new_facts_among(self, facts: Iterable[Fact]) -> list[Fact]:
        """Those of the facts that the grid does not know yet."""
        return [fact for fact in facts if not self.knows(fact)]

    @property
    def is_broken(self) -> bool:
        """Whether its facts contradict each other: a place has no colour left, or a colour's bounds have
        crossed.
        """
        return not all(self.open) or any(least > self.most[color] for color, least in self.least.items())
