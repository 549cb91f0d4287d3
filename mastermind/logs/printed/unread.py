"""Lines that are neither a turn nor a statement. None is judged by what it says, but by what it could change.

One that looks like a turn, or that stands inside a game and does not come with every turn, is in doubt.
Any other, but for a title, is in doubt only until the games prove themselves: see `logs/checksum.py`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mastermind.logs.events import Event, Skipped, doubt, doubt_unless_scores_agree, unread
from mastermind.logs.printed.likeness import TurnLikeness
from mastermind.logs.records import Row
from mastermind.notation.codes import Written, is_among
from mastermind.notation.conditions import has_a_term
from mastermind.notation.fields import field_of
from mastermind.notation.labels import meanings_in
from mastermind.notation.scores import scores_in

_TITLE = 40  # characters at most
_MOST_SHAPES = 5000
_MOST_ALIKE = 12  # texts of one shape that are shown
_LABELLED_NUMBER = re.compile(r"([a-z]+) #?\d+", re.IGNORECASE)
_DIGIT_OR_FULL_STOP = re.compile(r"\d|\w\.(?!\.)")


def is_a_title(text: str) -> bool:
    """Whether a line is a mere title, as `*** Friday club night! ***` is, or a game's label, as `run 7` is.

    A title is short, and has no digit, no full stop, and none of the game's terms.
    """
    words = re.sub(r"^[\W_]+|[\W_]+$", "", text)  # without ornaments
    if label := _LABELLED_NUMBER.fullmatch(words):
        return field_of(label[1]) == "game"
    return len(words) <= _TITLE and not _DIGIT_OR_FULL_STOP.search(text) and not has_a_term(words)


@dataclass(slots=True)
class _Sightings:
    """Where the unread lines of one shape have stood."""

    outside: dict[str, int] = field(default_factory=dict)  # the first texts outside games, with their lines
    first_inside: tuple[int, str] = (0, "")
    has_echoed_a_guess: bool = False  # one has held the guess of the turn below it, as a prompt does
    first_with_unplayed_code: tuple[int, str] | None = (
        None  # the first that holds a code which was not played
    )
    gaps: int = 0  # inside games, that have had such a line
    ordinary_gaps: int = 0  # those of them that are not above a winning turn
    latest_gap: int = 0  # its number


class UnreadLines:
    """The unread lines of one log. Only its end shows which of them come with every turn."""

    def __init__(self, likeness: TurnLikeness) -> None:
        self._likeness = likeness
        self._sightings: dict[str, _Sightings] = {}  # by shape
        self._gaps = self._ordinary_gaps = 0
        self._is_gap_ordinary = True

    def begin_gap(self, ends_in_a_win: bool) -> None:
        """Counts one more gap, which is the lines between two turns of a game.

        The gap above a winning turn is no ordinary one: a program may leave its usual lines out there.
        """
        self._gaps += 1
        self._is_gap_ordinary = not ends_in_a_win
        if self._is_gap_ordinary:
            self._ordinary_gaps += 1

    def is_usual(self, text: str) -> bool:
        """Whether a line of this shape has come with every turn so far, as a prompt does. Winning turns do
        not count.
        """
        seen = self._sightings.get(self._likeness.shape_of(text))
        if not seen or not seen.gaps:  # no such line has been inside a game
            return False
        return seen.ordinary_gaps == self._ordinary_gaps

    def has_seen(self, text: str) -> bool:
        """Whether an unread line has had this shape."""
        return self._likeness.shape_of(text) in self._sightings

    def take(self, line: int, text: str, rows: Sequence[Row], is_inside: bool) -> Iterator[Event]:
        """Skips an unread line, records where it stood, and yields any doubt that is clear already.

        `rows` are the turns of its game, which the line may repeat. `is_inside` says that it stands between
        two of them.
        """
        if self._likeness.looks_like_a_turn(text, rows):
            yield doubt(line, text, "looks like a turn, and was not read")
            return
        yield Skipped(line, text)
        shape = self._likeness.shape_of(text)
        if shape not in self._sightings and len(self._sightings) == _MOST_SHAPES:
            yield doubt(line, text, f"follows {_MOST_SHAPES:,} other kinds of line that were not read")
            return
        seen = self._sightings.setdefault(shape, _Sightings())
        codes, played = self._likeness.codes_in(text), [guess for guess, _ in rows]
        # If lines of this shape echo the player's input, one with an unplayed code is a guess that got no
        # score.
        if codes and is_among(codes[-1], played[-1:]):
            seen.has_echoed_a_guess = True
        elif codes and not is_among(codes[-1], played):
            seen.first_with_unplayed_code = seen.first_with_unplayed_code or (line, text)
        if is_inside:
            self._note_inside(seen, line, text)
            if _may_be_part_of_a_turn(text, codes, played):
                yield doubt_unless_scores_agree(line, text, "was not read, and may be a part of a turn")
        elif len(seen.outside) < _MOST_ALIKE:
            seen.outside.setdefault(text, line)

    def _note_inside(self, seen: _Sightings, line: int, text: str) -> None:
        """Counts the current gap, once, among those that have had a line of this shape."""
        if not seen.gaps:
            seen.first_inside = line, text
        if seen.latest_gap < self._gaps:
            seen.latest_gap = self._gaps
            seen.gaps += 1
            if self._is_gap_ordinary:
                seen.ordinary_gaps += 1

    def doubts_at_the_end(self) -> Iterator[Event]:
        """Yields the doubts that only the whole log can show, for each shape of unread line."""
        for seen in self._sightings.values():
            is_alone = seen.gaps == 1 and not seen.outside
            # Such lines echo the player's input, and one of them shows a guess that is in no turn.
            if seen.has_echoed_a_guess and seen.first_with_unplayed_code:
                yield doubt(*seen.first_with_unplayed_code, "has no score")
            elif not seen.gaps:  # they never stood inside a game
                for text, line in seen.outside.items():
                    if not is_a_title(text):
                        yield unread(line, text)
            elif seen.ordinary_gaps < self._ordinary_gaps or is_alone:
                yield doubt(*seen.first_inside, "is inside a game, and does not come with every turn")


def _may_be_part_of_a_turn(text: str, codes: Sequence[Written], played: Sequence[Written]) -> bool:
    """Whether a line holds a code that was not played; or if it holds none, speaks of a score."""
    if codes:
        return not all(is_among(code, played) for code in codes)
    return bool(scores_in(text) or meanings_in(text))
