"""The gaps between turns. Their statements become events, and their other lines go to `unread`."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Settings
from mastermind.logs import events
from mastermind.logs.events import Event, Played, doubt, fault, is_win, unproven, unread
from mastermind.logs.options import TextOptions
from mastermind.logs.printed.banners import read_banner, symbols_of
from mastermind.logs.printed.likeness import Likeness
from mastermind.logs.printed.patterns import code_in
from mastermind.logs.printed.reader import Item, Left, Reading, Turn
from mastermind.logs.printed.statements import RULE, Told, told_in
from mastermind.logs.printed.unread import UnreadLines
from mastermind.logs.printed.wins import Remark, WinFinder
from mastermind.logs.records import Row
from mastermind.notation.assumed_colors import counted_palette
from mastermind.notation.boards import read_setting
from mastermind.notation.fields import LABELS
from mastermind.notation.lines import unstamped

_RECALLED = 30  # turns that a line may repeat
_FROM_ONE = re.compile(r"\b1 ?(?:-|,|to| ) ?\d")
_COUNT = re.compile(r"\d{1,4}")
_BLANK = Told()
_LONGEST_GAP = 5000  # lines


class Gaps:
    """Holds each gap between two turns, since only the second shows whether it is inside a game."""

    def __init__(self, reading: Reading, sample: Sequence[Row], options: TextOptions) -> None:
        self.likeness = Likeness(reading, sample)
        self._unread = UnreadLines(self.likeness)
        self._wins = WinFinder(self.likeness, self._unread, self._is_a_new_heading)
        self._forms, self._symbols, self._legend = reading.forms, symbols_of(sample), reading.legend
        # Where each turn names its game, headings part none.
        self._is_labelled = any("game" in each.fields for each in reading.templates)
        self._events: list[Event] = []
        self._last: Played | None = None
        self._rows: deque[Row] = deque(maxlen=_RECALLED)  # of the last game
        self._is_over = True  # no game goes on
        self._heading: str | None = None
        self._secret = self._given_secret = options.secret
        self._first_title: str | None = None  # the shape of the line above the first turn
        self._count: Remark | None = None  # a bare number above the last game
        self._turns = 0  # of that game
        self._watched: dict[object, tuple[int, bool | None]] = {}
        self._told = lru_cache(maxsize=4096)(
            lambda text: (clean := unstamped(text), told_in(clean, self._forms).under(options.settings))
        )

    def settle(self, items: Iterable[Item]) -> Iterator[Event]:
        gap: list[Remark] = []
        for item in items:
            if type(item) is Turn:
                self._take(gap, item)
                gap = []
                if len(self._events) > 500:
                    yield from self._events
                    self._events.clear()
            elif type(item) is not Left:
                self._events.append(item)  # type: ignore[arg-type]
            elif len(gap) < _LONGEST_GAP:
                gap.append(self._remark(item))
            elif len(gap) == _LONGEST_GAP:
                gap.append(Remark(item.line, "", _BLANK))
                self._events.append(
                    doubt(item.line, item.text, f"follows {_LONGEST_GAP:,} lines with no turn")
                )
        self._take(gap, None)
        self._check_count()
        yield from self._events
        yield from self._unread.at_the_end()

    def heading_in(self, text: str) -> str | None:
        with suppress(InputError):
            return self._told(text[: limits.TURN_TEXT])[1].heading
        return None

    def _remark(self, left: Left) -> Remark:
        line, text, said = left
        if len(text) > limits.TURN_TEXT:
            self._events.append(doubt(line, text[:100], f"is longer than {limits.TURN_TEXT} characters"))
        elif said and said.scored and not said.guess and not RULE.fullmatch(text.strip()):
            self._events.append(doubt(line, text, "holds a score that no turn uses"))
        elif said and not (said.guess or said.scored):
            secret = code_in(said.others["secret"], said.pattern.form) if "secret" in said.others else None
            return Remark(line, text, Told(heading=self._name(said.game, said.others, line), secret=secret))
        else:
            try:
                return Remark(line, *self._told(text), said if said and said.guess else None)
            except InputError as error:
                self._events.append(fault(line, str(error), "bad-board"))
        return Remark(line, "", _BLANK)

    def _take(self, gap: list[Remark], turn: Turn | None) -> None:
        """Settles the gap above a turn, or at the end."""
        while gap and (win := self._wins.first_in(gap, self._secret, self._last, self._is_over)):
            line, text, told, _ = gap[win.at]
            self._events += [win.doubt] if win.doubt else []
            self._play(gap[: win.at], Turn(win.played, text, {}))
            self._events += [events.GameEnd(line)] if told.wins else []
            gap = gap[win.at + 1 :]
        if turn:
            self._play(gap, turn)
        else:
            self._outside_games(gap, None)

    def _is_a_new_heading(self, remark: Remark) -> bool:
        heading = remark.told.heading
        return heading is not None and (not heading or not (self._is_labelled or heading == self._heading))

    def _play(self, gap: list[Remark], turn: Turn) -> None:
        played, last = turn.played, self._last
        wins, is_inside = is_win(played.row), not self._is_over
        if last and played.number is not None:
            is_inside = played.number > 1 and (is_inside or self._is_labelled)
        if gap and is_inside:
            is_inside = not any(map(self._is_a_break, gap))
        if is_inside:
            self._unread.begin_gap(wins)
            for at in range(len(gap)):
                self._inside_a_game(gap, at, played)
        else:
            self._watched.clear()
            self._check_count()
            if gap and _COUNT.fullmatch(gap[-1].text) and not gap[-1].said:
                *gap, self._count = gap
            self._outside_games(gap, played)
            self._rows.clear()
        if last and last.number == played.number == 1 and not (self._is_over or self._is_labelled):
            self._events.append(doubt(played.line, turn.text, "has the number of the turn above"))
        if turn.others:
            played = played._replace(game=self._name(played.game, turn.others, played.line))
            counts = [text for key, text in turn.others.items() if key.startswith("count")]
            self._watch((len(counts), played.game), counts, played.line, turn.text)
        self._events.append(played)
        self._rows.append(played.row)
        self._last, self._is_over, self._turns = played, wins, self._turns + 1

    def _is_a_break(self, remark: Remark) -> bool:
        told = remark.told
        if told.heading is not None:
            return self._is_a_new_heading(remark)
        return told.loses or told.secret not in (None, self._secret)

    def _inside_a_game(self, gap: list[Remark], at: int, turn: Played) -> None:
        """Here only a side condition may stand, or a line that comes with every turn."""
        remark = line, text, told, _ = gap[at]
        if (told.heading and self._is_labelled) or told.conditions or told == _BLANK:
            self._outside_games([remark], turn)
            return
        self._events += [events.BoardMention(line, told.board)] if told.board else []
        self._leave_unread(remark, turn, is_inside=True)
        # For the user to confirm: it heads a game if it is like the first title, or is set off as one.
        is_set_off = len(gap) == 2 and at == 1 and not gap[0].text
        is_like_a_title = is_set_off or self.likeness.shape_of(text) == self._first_title
        if is_like_a_title and turn.number is None and not self._unread.is_usual(text):
            self._events.append(events.GameStart(line))

    def _outside_games(self, gap: list[Remark], turn: Played | None) -> None:
        blank = None  # the line of the last one; what is below it stands with the game that follows
        for remark in gap:
            line, text, told, _ = remark
            blank = line if turn and told == _BLANK else blank
            if told.heading is not None:
                self._head(line, told.heading, is_whole=not told.rest)
            if told.wins and not self._is_over and not self._is_labelled:
                self._events.append(doubt(line, text, "tells of a win that no turn shows"))
            if board := told.board:
                if board.colors and not _FROM_ONE.search(text):  # a mere count of colours
                    board = board._replace(
                        colors=counted_palette(board.colors, self._symbols) or board.colors
                    )
                self._state(line, board, is_for_next_game=blank is not None)
            if told == _BLANK:
                self._events.append(events.Blank(line))
            else:
                self._events += events_of(told._replace(heading=None, board=None), line)
            self._secret = told.secret or self._secret
            self._is_over |= not self._is_labelled and (told.loses or told.secret is not None)
            if told.rest and not told.is_only_a_secret:
                self._leave_unread(remark, turn, is_inside=False)
            if turn and told == Told(told.rest) != _BLANK:
                self._above_a_game(told.rest, blank or line)

    def _above_a_game(self, text: str, line: int) -> None:
        """Unread text after a win ends that game, since it may say so in any words."""
        if not self._last:
            self._first_title = self.likeness.shape_of(text)
        elif self._is_over and not self._is_labelled and not self._unread.is_usual(text):
            self._events.append(events.GameEnd(line))

    def _check_count(self) -> None:
        """A bare number above a game is read if it is the count of its turns, as in a judge's input."""
        if self._count and int(self._count.text) != self._turns:
            self._events.append(unread(self._count.line, self._count.text))
        self._count, self._turns = None, 0

    def _leave_unread(self, remark: Remark, turn: Played | None, is_inside: bool) -> None:
        line, text = remark.line, remark.told.rest or remark.text
        if remark.said:
            self._events.append(doubt(line, remark.text, "has no score"))
            return
        if text in self._legend:
            return
        for form in self._forms[:1]:
            board, is_read_whole = read_banner(text, form, self._symbols)
            self._state(line, board)
            if is_read_whole and not is_inside:
                return
        rows = [*self._rows, turn.row] if turn else self._rows
        self._events += self._unread.take(line, text, rows, is_inside)
        if turn and not self._is_labelled:
            self._watch(self.likeness.shape_of(text), self.likeness.numbers_in(text), line, text)

    def _head(self, line: int, name: str, is_whole: bool) -> None:
        if self._is_labelled and name:
            self._events.append(events.SelectGame(line, name))
        elif is_whole or name != self._heading:  # "Game 1 is over" heads nothing
            self._events.append(events.GameStart(line, name or None))
            self._heading, self._secret, self._is_over = name, self._given_secret, True

    def _state(self, line: int, board: Settings, is_for_next_game: bool = False) -> None:
        if board != Settings():
            kind = events.BoardStatement if self._is_over or is_for_next_game else events.BoardMention
            self._events.append(kind(line, board))

    def _watch(self, key: object, numbers: Sequence[str], line: int | None, text: str) -> None:
        """Within a game, a number that has no role must always rise, or never."""
        is_erratic = False
        for place, number in enumerate(numbers):
            now = int(number[:18]) if number.isdecimal() else ord(number[0])
            before, has_risen = self._watched.get((key, place), (None, None))
            rises = None if before is None else now > before
            is_erratic |= has_risen not in (None, rises)
            self._watched[key, place] = now, rises
        if is_erratic:
            self._events.append(unproven(line, text, "has a number that varies, and has no role"))

    def _name(self, game: str | None, fields: Mapping[str, str], line: int | None) -> str | None:
        """The name of a game that a pattern found. Who plays it, and on what board, become events."""
        labels = {kind: fields[kind] for kind in LABELS if kind in fields}
        settings = [read_setting(key, fields[key]) for key in Settings._fields if key in fields]
        name = " ".join(filter(None, [*list(labels.values())[:1], game]))
        if name and (labels or settings):
            self._events += [events.Labels(labels), events.SelectGame(line, name, is_player=not game)]
        self._events += [events.BoardStatement(line, setting) for setting in settings]
        return name or None


def events_of(told: Told, line: int | None) -> Iterator[Event]:
    if told.heading is not None:
        yield events.GameStart(line, told.heading or None)
    if told.board:
        yield events.BoardStatement(line, told.board)
    for text in told.conditions:
        yield (
            events.side_condition(text, line)
            if text.startswith("given(")
            else events.SideCondition(line, text)
        )
    if told.secret:
        yield events.SecretShown(line, told.secret)
    if told.wins or told.loses:
        yield events.GameEnd(line)
