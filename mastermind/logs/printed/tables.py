"""Tables that are drawn in text, with rules or spaces between the cells."""

import math
import re
from functools import lru_cache

from mastermind.game import Settings
from mastermind.logs.columns import Columns, header_of
from mastermind.logs.events import Event, Played, fault
from mastermind.logs.printed.codes import COLOR_WORDS
from mastermind.logs.records import Diagnostic

_SEPARATORS = (r"\|", r"\s{2,}|\t", r"\s+")


class TextTable:
    def __init__(self, columns: Columns, separator: str) -> None:
        self._columns, self._separator = columns, separator
        self.is_near_first = columns.at.get("near", math.inf) < columns.at.get("exact", 0)

    @staticmethod
    @lru_cache(maxsize=4096)
    def under(header: str) -> "TextTable | None":
        for separator in (
            _SEPARATORS if re.search("[a-zA-Z]", header) and not re.search(r"\d\d\d|:", header) else ()
        ):
            cells = _cells(header, separator)
            columns = header_of(cells)
            # Words between spaces are more often a sentence than a header, and "guess 12 black 1" is a turn.
            is_prose = (
                separator == r"\s+"
                and columns
                and (columns.known_share < 0.7 or any(map(str.isdigit, cells)))
            )
            if columns and not is_prose:
                return TextTable(columns, separator)
        return None

    def problems(self, line: int) -> list[Event]:
        return [fault(line, self._columns.problem)] if self._columns.problem else []

    def events_of(self, text: str, line: int, known: Settings) -> list[Event]:
        """Nothing, if the line is no row of this table."""
        columns = self._columns
        for separator in dict.fromkeys((self._separator, *_SEPARATORS[1:])):
            cells = _cells(text, separator)
            extra, guess = len(cells) - len(columns.names), columns.at.get("guess")
            if (
                separator == r"\s+"
                and extra > 1
                and guess is not None
                and all(len(c) < 3 or c.lower() in COLOR_WORDS for c in cells[guess : guess + extra + 1])
            ):
                cells[guess : guess + extra + 1] = [" ".join(cells[guess : guess + extra + 1])]
            if len(cells) == len(columns.names) and re.search(
                r"\w|[^\x00-\u2600]", columns.code_text(cells, "guess")
            ):
                events = list(columns.events_of(cells, line, known))
                if not any(isinstance(event, Diagnostic) for event in events):
                    return [
                        event._replace(style="table") if isinstance(event, Played) else event
                        for event in events
                    ]
        return []


def _cells(text: str, separator: str) -> list[str]:
    return [
        cell.strip().removeprefix("? ")
        for cell in re.split(separator, text.strip(" |").replace("|", " " if separator != r"\|" else "|"))
    ]
