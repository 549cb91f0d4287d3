"""Following the numbers of a log that have no role.

A counter or a count of codes goes one way; a score does not.
"""

from collections.abc import Sequence
from typing import NamedTuple


class _Trend(NamedTuple):
    value: int
    is_rising: bool | None  # None after the first value


class Trends:
    def __init__(self) -> None:
        self._trends: dict[tuple[object, int], _Trend] = {}  # by a kind of line, and a number's place in it

    def clear(self) -> None:
        self._trends.clear()

    def has_changed_direction(self, kind_of_line: object, numbers: Sequence[str]) -> bool:
        """Records a line's numbers, and returns whether any of them has changed direction.

        Each is compared with the number at the same place in the last line of this kind.
        """
        has_turned = False
        for place, number in enumerate(numbers):
            # Letters count too, since turns may be lettered. A huge number is cut short, as `int` may refuse
            # it.
            value = int(number[:18]) if number.isdecimal() else ord(number[0])
            is_rising = None  # which is unknown for a first value
            if before := self._trends.get((kind_of_line, place)):
                is_rising = value > before.value
                if before.is_rising is not None and before.is_rising != is_rising:
                    has_turned = True
            self._trends[kind_of_line, place] = _Trend(value, is_rising)
        return has_turned
