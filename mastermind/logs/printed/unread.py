"""Lines that are neither a turn nor a statement. None is judged by what it says, but by what it could change.

One that looks like a turn, or that stands inside a game and does not come with every turn, is in doubt.
Any other, but for a title, is in doubt only until the games prove themselves: see `logs/checksum.py`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mastermind.logs.events import (
    Event,
    Skipped,
    doubt,
    doubt_unless_code_is_known,
    doubt_unless_scores_agree,
)
from mastermind.logs.printed.likeness import TurnLikeness
from mastermind.logs.records import Row
from mastermind.notation.codes import Written, is_among
from mastermind.notation.fields import field_of
from mastermind.notation.grammar.plain_words import has_a_term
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
    """Where the unread lines of one shape have stood. A line is given by its number and its text."""

    outside_games: dict[str, int] = field(default_factory=dict)  # the first few texts, with their lines
    first_inside_a_game: tuple[int, str] = (0, "")
    gaps_seen_in: int = 0  # how many gaps between two turns of a game have had one
    gaps_not_before_a_win: int = 0  # those of them whose next turn does not win
    latest_gap: int = 0  # the number of the last of those gaps
    has_echoed_a_guess: bool = False  # one has held the guess of the turn below it, as a prompt does
    first_with_unplayed_code: tuple[int, str] | None = None

    def note_code(self, code: Written, played: Sequence[Written], line: int, text: str) -> None:
        """Notes whether a line's code echoes the latest of the guesses `played`, or is none of them."""
        if is_among(code, played[-1:]):
            self.has_echoed_a_guess = True
        elif not is_among(code, played):
            self.first_with_unplayed_code = self.first_with_unplayed_code or (line, text)

    def note_outside_games(self, line: int, text: str) -> None:
        if len(self.outside_games) < _MOST_ALIKE:
            self.outside_games.setdefault(text, line)


class UnreadLines:
    """The unread lines of one log. Only its end shows which of them come with every turn."""

    def __init__(self, likeness: TurnLikeness) -> None:
        self._likeness = likeness
        self._sightings: dict[str, _Sightings] = {}  # by shape
        self._gap_number = 0  # of the current gap between two turns of a game
        self._gaps_not_before_a_win = 0  # so far
        self._is_before_a_win = False

    def begin_gap(self, ends_in_a_win: bool) -> None:
        """Starts the next gap between two turns of a game.

        A program may leave its usual lines out above a winning turn, so such gaps are counted apart.
        """
        self._gap_number += 1
        self._is_before_a_win = ends_in_a_win
        if not ends_in_a_win:
            self._gaps_not_before_a_win += 1

    def is_usual(self, text: str) -> bool:
        """Whether a line of this shape has come with every turn so far, as a prompt does."""
        seen = self._sightings.get(self._likeness.shape_of(text))
        return seen is not None and self._has_come_with_every_turn(seen)

    def _has_come_with_every_turn(self, seen: _Sightings) -> bool:
        """Whether every gap inside a game has had such a line so far. Gaps above a winning turn are not
        counted.
        """
        return seen.gaps_seen_in > 0 and seen.gaps_not_before_a_win == self._gaps_not_before_a_win

    def has_seen(self, text: str) -> bool:
        """Whether an unread line has had this shape."""
        return self._likeness.shape_of(text) in self._sightings

    def take(self, line: int, text: str, rows: Sequence[Row], is_inside_a_game: bool) -> Iterator[Event]:
        """Skips an unread line, and yields any doubt that is clear already.

        Where it stood is noted under its shape, for `doubts_at_the_end`. `rows` are the turns of its game,
        which the line may repeat.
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
        if codes:
            seen.note_code(codes[-1], played, line, text)
        if not is_inside_a_game:
            seen.note_outside_games(line, text)
            return
        self._note_in_current_gap(seen, line, text)
        if _may_be_part_of_a_turn(text, codes, played):
            yield doubt_unless_scores_agree(line, text, "was not read, and may be a part of a turn")

    def _note_in_current_gap(self, seen: _Sightings, line: int, text: str) -> None:
        """Adds a line between two turns to `seen`, the record of its shape. Each gap is counted only once."""
        if seen.gaps_seen_in == 0:
            seen.first_inside_a_game = line, text
        is_gap_counted = seen.latest_gap == self._gap_number
        if not is_gap_counted:
            seen.latest_gap = self._gap_number
            seen.gaps_seen_in += 1
            if not self._is_before_a_win:
                seen.gaps_not_before_a_win += 1

    def doubts_at_the_end(self) -> Iterator[Event]:
        """Yields the doubts that only the whole log can show, for each shape of unread line."""
        for seen in self._sightings.values():
            yield from self._doubts_of(seen)

    def _doubts_of(self, seen: _Sightings) -> Iterator[Event]:
        """The doubts about the unread lines of one shape.

        Titles, and lines that come with every turn, get none.
        """
        # Such lines echo the player's input, and one of them shows a guess that is in no turn.
        if seen.has_echoed_a_guess and seen.first_with_unplayed_code:
            yield doubt(*seen.first_with_unplayed_code, "has no score")
            return
        if seen.gaps_seen_in == 0:  # they never stood inside a game
            for text, line in seen.outside_games.items():
                if not is_a_title(text):
                    yield doubt_unless_code_is_known(line, text)
            return
        was_seen_only_once = seen.gaps_seen_in == 1 and not seen.outside_games
        if was_seen_only_once or not self._has_come_with_every_turn(seen):
            yield doubt(*seen.first_inside_a_game, "is inside a game, and does not come with every turn")


def _may_be_part_of_a_turn(text: str, codes: Sequence[Written], played: Sequence[Written]) -> bool:
    """Whether a line holds a code that was not played; or if it holds none, speaks of a score."""
    if codes:
        return not all(is_among(code, played) for code in codes)
    return bool(scores_in(text) or meanings_in(text))
