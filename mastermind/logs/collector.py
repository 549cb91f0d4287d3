"""Sorting rows into games, for the layouts that do not bracket them.

A label, a heading, a turn number that restarts or a new secret starts a game for certain. A win or a blank
line only may: the rows after one are held as a part of their own, and `_joins` decides when they are all in.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from mastermind.errors import quoted
from mastermind.game import RULES, Settings
from mastermind.logs.records import Diagnostic, ReadOptions, Record, Row, Severity
from mastermind.notation.codes import Written, fold, spell_out
from mastermind.notation.words import plural

OPEN_GAMES = 30_000  # how many interleaved games are held in memory
_SHORTEST_BLOCK = 3  # turns; a blank line beside fewer is taken for a stray one
_NAME = re.compile(r"[^\W\d][\w']*( [\w']+){0,2}:?")

_over = lru_cache(maxsize=64)(Settings.over)


@dataclass(slots=True)
class _Part:
    record: Record
    after: Literal["win", "blank"] | None = None  # the doubtful break before it
    labelled: bool = False
    titled: bool = False
    ended_by: Literal["secret", "same secret"] | None = None
    first_number: int | None = None
    last_number: int = 0
    skipped: int = 0
    first_skipped: tuple[int | None, str] = (None, "")


class Collector:
    def __init__(self, options: ReadOptions, numeric: bool = False) -> None:
        self.numeric = numeric
        self.sheet: str | None = None  # names the games that have no other name
        self._options = options
        self._stated = Settings()
        self._current = _Part(Record())
        self._parts = deque([self._current])
        self._labelled: dict[str, _Part] = {}
        self._closed: set[int] = set()  # hashes of the labels that left memory
        self._held: Record | None = None
        self._interleaved = self._splits_at_blanks = self._title = False
        self._blanks = 0
        self._spacing: int | None = None  # the fewest blank lines seen between two turns

    @property
    def record(self) -> Record:
        return self._current.record

    @property
    def known(self) -> Settings:
        return _over(self._options.settings, self.record.stated)

    def begin(self, line: int | None, name: str | None = None) -> None:
        """Starts a game, unless the current one is still blank."""
        if self.record.started or (self.record.secret and self._current.labelled):
            self._current = _Part(Record(stated=self._stated))
            self._parts.append(self._current)
        self.record.line = self.record.line or line
        if name is not None:
            if self._labelled.get(self.record.name or "") is self._current:
                del self._labelled[self.record.name or ""]
            self.record.name = name
            self._current.labelled = True
            self._labelled[name] = self._current

    def knows(self, name: str) -> bool:
        return name == self.record.name or (self._interleaved and name in self._labelled)

    def select(self, name: str, line: int | None, is_player: bool = False) -> None:
        """Turns to the game with this label, which may be an earlier one. A player may play several."""
        self._interleaved = True
        if part := self._labelled.get(name):
            self._current = part
            if not (is_player and part.first_number is None and _wins(part.record.rows[-1:])):
                return
        self.begin(line, name)
        if not is_player and hash(name) in self._closed:
            message = f"this game's earlier rows are over {OPEN_GAMES:,} games above: sort the file by game"
            self.record.fail(line, message, "scattered-game")

    def blank(self) -> None:
        self._blanks += 1

    def skip(self, line: int | None, text: str) -> None:
        """Passes over a line that is no part of a game, and remembers to say so."""
        if self._spacing == 0 and self._current.titled and self._is_unmarked():
            self._begin_at_title(line, text)
        part = self._current
        part.titled = not part.record.started  # text among its turns shows that text does not head games
        if not part.skipped:
            part.first_skipped = line, quoted(text)
        part.skipped += 1
        self._title = True

    def _begin_at_title(self, line: int | None, text: str) -> None:
        """The last game had a title and then nothing but turns, so this text may head the next."""
        if self._blanks:
            self.begin(line)
        elif len(self.record.rows) >= _SHORTEST_BLOCK and _NAME.fullmatch(text.strip()):
            self.begin(line)
            message = f"{quoted(text)} was read as the title of a new game; # before it makes it a comment"
            self.record.diagnostics.append(Diagnostic("title-line", "warning", line, message))

    def state(self, settings: Settings, line: int | None) -> None:
        """A statement holds for its game under a heading, and else from here on."""
        if self.record.started and settings.over(self.record.stated) != self.record.stated:
            self.begin(line)
        if not self._current.labelled:
            self._stated = settings.over(self._stated)
        self.record.stated = settings.over(self.record.stated)

    def reveal(self, secret: Written, line: int | None, on_row: bool = False) -> None:
        """A secret stands before its game's turns, after them, or `on_row` with each."""
        if self.record.secret not in (None, secret):
            self.begin(line, self.record.name if on_row else None)
        elif self.record.rows and not on_row:
            self._current.ended_by = "same secret" if self.record.secret else "secret"
        if self.record.secret != secret:
            self.record.secret, self.record.secret_line = secret, line

    def number(self, number: int, line: int | None) -> None:
        """The number that the next turn carries."""
        part = self._current
        if part.first_number is not None:
            descending = part.first_number > part.last_number == number + 1
            if number <= min(part.last_number, 1) and not descending:
                self.begin(line, self.record.name if self._interleaved else None)
                self._current.first_number = None
            elif number != part.last_number + 1:
                severity: Severity = "note" if number > part.last_number else "warning"
                message = f"a turn numbered {number} follows {part.last_number}; turns count in file order"
                self.record.diagnostics.append(Diagnostic("turn-number", severity, line, message))
        elif part.record.rows and number != len(part.record.rows) + 1:
            if number > 1 or not _wins(part.record.rows[-1:]):
                self.record.fail(line, f"this row starts with {number}: a peg too many, or a wrong number")
            else:
                self.begin(line)
        if self._current.first_number is None:
            self._current.first_number = number
        self._current.last_number = number

    def add(self, row: Row, line: int | None) -> None:
        record = self._current.record
        if self._current.ended_by and self._is_unmarked():
            secret = record.secret if self._current.ended_by == "same secret" else None
            self.begin(line)
            record = self.record
            record.secret = secret
        elif record.rows and self._is_unmarked():
            spacing = self._blanks if self._spacing is None else self._spacing
            wider = self._blanks > spacing and not (self._title and spacing)
            self._spacing = min(spacing, self._blanks)
            choice = self._options.blank_lines
            if (wider and choice == "auto") or (self._blanks and choice == "split"):
                record = self._split(line, "blank")
            elif _wins(record.rows[-1:]):
                record = self._split(line, "win")
        self._blanks, self._title = 0, False
        record.numeric, record.name = self.numeric, record.name or self.sheet
        record.add(row, line)

    def _is_unmarked(self) -> bool:
        return not self._current.labelled and self._current.first_number is None

    def _split(self, line: int | None, after: Literal["win", "blank"]) -> Record:
        self.begin(line)
        self._current.after = after
        return self.record

    def drain(self, everything: bool = False) -> Iterator[Record]:
        """The games that can no longer change."""
        while len(self._parts) > (0 if everything else OPEN_GAMES if self._labelled else 1):
            part = self._parts.popleft()
            record = self._close(part)
            if self._held and part.after and self._joins(self._held, record, part.after):
                self._held.secret = self._held.secret or record.secret
                self._held.diagnostics += record.diagnostics
                for row, line in zip(record.rows, record.lines):
                    self._held.add(row, line)
            elif record.started or record.secret:
                if self._held:
                    yield self._held
                self._held = record
            elif self._held:
                self._held.diagnostics += record.diagnostics
        if everything and self._held:
            yield self._held

    def _close(self, part: _Part) -> Record:
        record = part.record
        if record.name is not None and self._labelled.get(record.name) is part:
            del self._labelled[record.name]
            if self._interleaved:
                self._closed.add(hash(record.name))
        if part.skipped:
            line, text = part.first_skipped
            more = f" and {plural(part.skipped - 1, 'more line')}" * (part.skipped > 1)
            message = f"passed over as no part of a turn: {text}{more}"
            record.diagnostics.append(Diagnostic("skipped-text", "note", line, message))
        return record

    def _joins(self, game: Record, part: Record, after: str) -> bool:
        """Whether `part` goes on with `game`. A doubtful choice is noted where the user will see it."""
        if game.secret and part.secret:
            return game.secret == part.secret
        if after == "win":
            return _follows_win(game, part)
        if self._options.blank_lines == "split" or _wins(game.rows[-1:]):
            self._splits_at_blanks = True
            return False
        if self._splits_at_blanks:
            return False
        if min(len(game.rows), len(part.rows)) < _SHORTEST_BLOCK:
            message = "a blank line above was read as inside one game; --blank-lines split starts a new one"
            part.diagnostics.append(Diagnostic("blank-line", "note", part.line, message))
            return True
        message = "blank lines were read as separating games; --blank-lines ignore reads them as one"
        part.diagnostics.append(Diagnostic("blank-line", "warning", part.line, message))
        self._splits_at_blanks = True
        return False


def _pegs(written: Written) -> Written:
    return tuple(map(fold, spell_out(written)))


def _wins(rows: list[Row]) -> bool:
    """Whether there is a win among `rows`. Lost zeros can make a code look shorter than its score."""
    return any(exact is not None and exact >= len(spell_out(guess)) for guess, (exact, _, _) in rows)


def _follows_win(game: Record, part: Record) -> bool:
    """Whether rows straight after a win are stray turns of that game, rather than the next game."""
    if _wins(part.rows):
        return part.rows == game.rows[-1:]
    secret = _pegs(game.rows[-1][0])
    scores = ((RULES["standard"].score(secret, _pegs(guess)), reading) for guess, reading in part.rows)
    return len(part.rows) == 1 or all(reading.exact == score.exact for score, reading in scores)
