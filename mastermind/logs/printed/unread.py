"""Lines that are neither a turn nor a statement. None is judged by what it says, but by what it could change.

One that looks like a turn, or that stands inside a game and does not come with every turn, is in doubt.
Any other, but for a title, is in doubt only until the games prove themselves: see `logs/checksum.py`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mastermind.logs.events import Event, Skipped, doubt, unproven, unread
from mastermind.logs.printed.likeness import Likeness
from mastermind.logs.records import Row
from mastermind.notation.codes import is_among
from mastermind.notation.conditions import has_a_term
from mastermind.notation.fields import field_of
from mastermind.notation.labels import meanings_in
from mastermind.notation.scores import scores_in

_TITLE = 40  # characters at most
_MOST_SHAPES = 5000
_MOST_ALIKE = 12  # texts of one shape that are shown
_LABELLED_NUMBER = re.compile(r"([a-z]+) #?\d+", re.IGNORECASE)


def is_a_title(text: str) -> bool:
    """Such as `*** Friday club night! ***`. A game's label, as in `run 7`, is one in spite of its digit."""
    words = re.sub(r"^[\W_]+|[\W_]+$", "", text)
    if label := _LABELLED_NUMBER.fullmatch(words):
        return field_of(label[1]) == "game"
    return len(words) <= _TITLE and not re.search(r"\d|\w\.(?!\.)", text) and not has_a_term(words)


@dataclass(slots=True)
class _Shape:
    """Where the unread lines of one shape have stood."""

    outside: dict[str, int] = field(default_factory=dict)  # the first texts outside games, with their lines
    first_inside: tuple[int, str] = (0, "")
    echoes: bool = False  # one has held the guess of the turn below it, as a prompt does
    unplayed: tuple[int, str] | None = None  # the first that holds a code which was not played
    gaps: int = 0  # inside games
    usual_gaps: int = 0  # those of them that end in no win
    latest_gap: int = 0


class UnreadLines:
    """The unread lines of one log. Only its end shows which of them come with every turn."""

    def __init__(self, likeness: Likeness) -> None:
        self._likeness = likeness
        self._shapes: dict[str, _Shape] = {}
        self._gaps = self._usual_gaps = 0
        self._ends_in_a_win = False

    def begin_gap(self, ends_in_a_win: bool) -> None:
        """Between two turns of a game. A program may answer a win otherwise, so that gap may differ."""
        self._gaps += 1
        self._usual_gaps += not ends_in_a_win
        self._ends_in_a_win = ends_in_a_win

    def is_usual(self, text: str) -> bool:
        """Whether its like has stood in every gap inside a game, so far."""
        shape = self._shapes.get(self._likeness.shape_of(text))
        return bool(shape and shape.gaps and shape.usual_gaps == self._usual_gaps)

    def has_seen(self, text: str) -> bool:
        return self._likeness.shape_of(text) in self._shapes

    def take(self, line: int, text: str, rows: Sequence[Row], is_inside: bool) -> Iterator[Event]:
        """`rows` are the turns of its game, which it may repeat."""
        if self._likeness.looks_like_a_turn(text, rows):
            yield doubt(line, text, "looks like a turn, and was not read")
            return
        yield Skipped(line, text)
        key = self._likeness.shape_of(text)
        if key not in self._shapes and len(self._shapes) == _MOST_SHAPES:
            yield doubt(line, text, f"follows {_MOST_SHAPES:,} other kinds of line that were not read")
            return
        shape = self._shapes.setdefault(key, _Shape())
        codes, played = self._likeness.codes_in(text), [guess for guess, _ in rows]
        if codes and is_among(codes[-1], played[-1:]):
            shape.echoes = True
        elif codes and not is_among(codes[-1], played):
            shape.unplayed = shape.unplayed or (line, text)
        if not is_inside:
            if len(shape.outside) < _MOST_ALIKE:
                shape.outside.setdefault(text, line)
            return
        if not shape.gaps:
            shape.first_inside = line, text
        if shape.latest_gap < self._gaps:
            shape.gaps, shape.latest_gap = shape.gaps + 1, self._gaps
            shape.usual_gaps += not self._ends_in_a_win
        has_unplayed = not all(is_among(code, played) for code in codes)
        if has_unplayed or (not codes and _speaks_of_a_score(text)):
            yield unproven(line, text, "was not read, and may be a part of a turn")

    def at_the_end(self) -> Iterator[Event]:
        for shape in self._shapes.values():
            is_alone = shape.gaps == 1 and not shape.outside
            if shape.echoes and shape.unplayed:
                yield doubt(*shape.unplayed, "has no score")
            elif not shape.gaps:
                yield from (
                    unread(line, text) for text, line in shape.outside.items() if not is_a_title(text)
                )
            elif shape.usual_gaps < self._usual_gaps or is_alone:
                yield doubt(*shape.first_inside, "is inside a game, and does not come with every turn")


def _speaks_of_a_score(text: str) -> bool:
    return bool(scores_in(text) or meanings_in(text))
