"""Some ways to meet a condition, in words: `the other two digits can only be 1 and 8, or 4 and 5`."""

from collections import Counter
from collections.abc import Sequence
from math import prod

from mastermind.notation.codes import show_color
from mastermind.notation.words import listed, ordinal
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.techniques import MOST_LISTED
from mastermind.puzzles.vocabulary import ALL, Vocabulary
from mastermind.puzzles.ways import UnorderedWays, Way, Ways

_MOST_COLORS = 7  # that are named as the choices for one peg


class ChoiceWords:
    """Speaks of those pegs of a condition that one grid does not know."""

    def __init__(self, words: Vocabulary, ways: Ways, grid: Grid) -> None:
        self._words, self._ways, self._grid = words, ways, grid
        self.unknowns = ways.unknowns(grid)
        self._is_unordered = isinstance(ways, UnorderedWays)
        self._is_whole_code = self.unknowns == grid.board.pegs > 1

    def are_few(self, ways: Sequence[Way]) -> bool:
        """Whether a step can name all these ways. With one unknown peg, each is just a colour."""
        return len(ways) <= (_MOST_COLORS if self.unknowns == 1 else MOST_LISTED)

    def can_only_be(self, ways: Sequence[Way]) -> str:
        """A clause that names the ways, after any arithmetic that leads to them."""
        verb = "can only be" if len(ways) > 1 else "must be"
        if self.unknowns > 1 and (amount := self.amount_left):
            return f"{self.pegs} must {amount}, and {verb} {self.alternatives(ways)}"
        return f"{self.pegs} {verb} {self.alternatives(ways)}"

    @property
    def pegs(self) -> str:
        """As in `the other two digits`, or `the first and third digits`."""
        noun = self._words.noun
        if self._is_whole_code:
            return f"the {noun}s" if self._is_unordered else "the code"
        if self._is_unordered:
            return (
                f"the other {self._words.some(self.unknowns)}"
                if self.unknowns > 1
                else f"the remaining {noun}"
            )
        places = listed(ordinal(at) for at in self._ways.places if at not in self._grid.placed)
        return f"the {places} {noun}{'s' if self.unknowns > 1 else ''}"

    @property
    def amount_left(self) -> str:
        """What the unknown pegs must do, as in `add up to 7`; "" unless all ways have one sum or product."""
        known = [color for _, color in self._ways.known(self._grid)]
        if not known or self._words.noun != "digit":
            return ""
        known_sum, known_product = sum(map(int, known)), prod(map(int, known))
        if (total := self._ways.common(sum)) and total >= known_sum:
            return f"{'add up to' if self.unknowns > 1 else 'be'} {total - known_sum}"
        if (product := self._ways.common(prod)) and known_product and product % known_product == 0:
            return f"{'multiply to' if self.unknowns > 1 else 'be'} {product // known_product}"
        return ""

    def alternatives(self, ways: Sequence[Way]) -> str:
        """What some ways have at the unknown pegs: `1 or 4`, `1 and 8, or 4 and 5`, or `152 or 512`."""
        if self._is_whole_code and not self._is_unordered:
            return listed(map(self._words.pattern, ways), "or")
        groups = [self.unknown_colors(way) for way in ways]
        if self.unknowns == 1:
            # "Another 4" goes last, where it cannot be taken to cover the colours after it.
            colors = sorted((color for [color] in groups), key=self._is_a_repeat)
            names = (
                f"{'another ' if self._is_a_repeat(color) else ''}{show_color(color)}" for color in colors
            )
            return listed(names, "or", ALL)
        separator = "; or " if self.unknowns > 2 else ", or "  # longer groups have commas of their own
        return separator.join(listed(map(show_color, group), most=ALL) for group in groups)

    def unknown_colors(self, way: Way) -> list[str]:
        if self._is_unordered:
            return list((Counter(way) - Counter(self._grid.least)).elements())
        return [color for at, color in zip(self._ways.places, way) if at not in self._grid.placed]

    def _is_a_repeat(self, color: str) -> bool:
        return self._is_unordered and self._grid.least[color] > 0
