"""The gaps between turns. Their statements become events, and their other lines go to `unread`."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Settings
from mastermind.logs import events
from mastermind.logs.events import (
    Event,
    Played,
    doubt,
    doubt_unless_code_is_known,
    doubt_unless_scores_agree,
    fault,
    is_win,
)
from mastermind.logs.options import TextOptions
from mastermind.logs.printed.banners import read_banner, symbols_of
from mastermind.logs.printed.likeness import TurnLikeness
from mastermind.logs.printed.patterns import NAMELESS_PREFIX
from mastermind.logs.printed.reader import Item, MatchedTurn, Reading, UnmatchedLine
from mastermind.logs.printed.statements import DIVIDER, Statement, events_of_play, statement_in
from mastermind.logs.printed.trends import Trends
from mastermind.logs.printed.unread import UnreadLines
from mastermind.logs.printed.wins import GapLine, WinFinder
from mastermind.logs.records import Row
from mastermind.notation.assumed_colors import counted_palette
from mastermind.notation.boards import read_setting
from mastermind.notation.fields import LABELS
from mastermind.notation.lines import unstamped

_RECALLED = 30  # turns that a line may repeat
# "1-6" or "1, 2, 3", unlike a mere count of colours.
_SPELLS_OUT_FROM_ONE = re.compile(r"\b1 ?(?:-|,|to| ) ?\d")
_BARE_NUMBER = re.compile(r"\d{1,4}")
_LONGEST_GAP = 5000  # lines
_HELD = 500  # events, which are handed on together


class Gaps:
    """Holds each gap between two turns, since only the second shows whether it is inside a game."""

    def __init__(self, reading: Reading, sample: Sequence[Row], options: TextOptions) -> None:
        """Prepares to go through a log under this reading. `sample` holds its first turns."""
        # The helpers:
        self.likeness = TurnLikeness(reading, sample)
        self._unread = UnreadLines(self.likeness)
        self._wins = WinFinder(self.likeness, self._unread, self._is_a_new_heading)
        self._trends = Trends()  # whether each number with no role rises or falls
        self._read_statement = lru_cache(maxsize=4096)(self._cleaned_and_read)
        # What is known of the whole log:
        self._forms, self._legend, self._symbols = reading.forms, reading.legend, symbols_of(sample)
        self._flags, self._given_secret = options.settings, options.secret  # from the command line
        # As in `Game 2, try 3: 1123`.
        self._each_turn_names_its_game = any("game" in template.fields for template in reading.templates)
        # What has been read so far:
        self._events: list[Event] = []  # that are not handed on yet
        self._first_title: str | None = None  # the shape of the line above the log's first turn
        self._previous_turn: Played | None = None
        # Of the latest game:
        self._is_over = True
        self._heading: str | None = None
        self._secret = options.secret
        self._rows: deque[Row] = deque(maxlen=_RECALLED)
        self._turns = 0
        self._bare_number: GapLine | None = (
            None  # a line such as `5` just above it, which may count its turns
        )

    def settle(self, items: Iterable[Item]) -> Iterator[Event]:
        """The events of a whole log: each turn, after those of the gap above it."""
        gap: list[GapLine] = []
        for item in items:
            if type(item) is MatchedTurn:
                if gap:
                    self._settle_gap(gap, item)
                    gap = []
                else:
                    self._play(gap, item)
                if len(self._events) > _HELD:
                    yield from self._events
                    self._events.clear()
            elif type(item) is UnmatchedLine:
                self._add_to_gap(gap, item)
            else:
                self._events.append(item)  # type: ignore[arg-type]
        self._settle_gap(gap, None)
        self._check_bare_number()
        yield from self._events
        yield from self._unread.doubts_at_the_end()

    def heading_in(self, text: str) -> str | None:
        """The name in a line that heads a game, or "" if it gives none; None for any other line."""
        try:
            _, statement = self._read_statement(text[: limits.TURN_TEXT])
        except InputError:
            return None
        return statement.heading

    def _cleaned_and_read(self, text: str) -> tuple[str, Statement]:
        """A line without its timestamp, and what it states."""
        text = unstamped(text)
        return text, statement_in(text, self._forms).adjusted_to(self._flags)

    def _add_to_gap(self, gap: list[GapLine], unmatched: UnmatchedLine) -> None:
        """Adds a line to a gap. The first beyond the limit gets a doubt, and the rest are dropped."""
        if len(gap) < _LONGEST_GAP:
            gap.append(self._read_line(unmatched))
        elif len(gap) == _LONGEST_GAP:
            gap.append(GapLine.blank(unmatched.line))
            self._events.append(
                doubt(unmatched.line, unmatched.text, f"follows {_LONGEST_GAP:,} lines with no turn")
            )

    def _read_line(self, unmatched: UnmatchedLine) -> GapLine:
        """Finds what an unmatched line states. If it gets a doubt or an error here, it counts as blank from
        then on.
        """
        line, text, matched = unmatched
        if len(text) > limits.TURN_TEXT:
            self._events.append(doubt(line, text[:100], f"is longer than {limits.TURN_TEXT} characters"))
            return GapLine.blank(line)
        if matched and not matched.guess and not matched.line_score:
            # A pattern found a game's name or secret.
            heading = self._take_game_fields(matched.game, matched.others, line)
            return GapLine(line, text, Statement(secret=matched.secret, heading=heading))
        is_a_lone_score = matched and not matched.guess
        if is_a_lone_score and not DIVIDER.fullmatch(text.strip()):
            # A line of dashes only looks like key pegs.
            self._events.append(doubt(line, text, "holds a score that no turn uses"))
            return GapLine.blank(line)
        try:
            text, statement = self._read_statement(text)
        except InputError as error:
            self._events.append(fault(line, str(error), "bad-board"))
            return GapLine.blank(line)
        return GapLine(line, text, statement, unscored=matched if matched and matched.guess else None)

    def _settle_gap(self, gap: list[GapLine], turn: MatchedTurn | None) -> None:
        """Makes the events of a gap and of the turn below it, if any.

        A winning guess in the gap is a turn too.
        """
        while gap and (win := self._wins.first_in(gap, self._secret, self._previous_turn, self._is_over)):
            winning_line = gap[win.at]
            if win.doubt:
                self._events.append(win.doubt)
            self._play(gap[: win.at], MatchedTurn(win.played, winning_line.text, {}))
            if winning_line.statement.wins:
                self._events.append(events.GameEnd(winning_line.line))
            gap = gap[win.at + 1 :]
        if turn:
            self._play(gap, turn)
        else:
            self._take_outside_games(gap, None)

    def _play(self, gap: list[GapLine], turn: MatchedTurn) -> None:
        """Makes the events of the gap above a turn, and then those of the turn itself."""
        played, last, wins = turn.played, self._previous_turn, is_win(turn.played.row)
        if self._goes_on_with_game(gap, played):
            self._unread.begin_gap(ends_in_a_win=wins)
            for place in range(len(gap)):
                self._take_inside_a_game(gap, place, played)
        else:
            self._start_game(gap, played)
        is_a_second_turn_one = last and last.number == played.number == 1
        if is_a_second_turn_one and not (self._is_over or self._each_turn_names_its_game):
            self._events.append(doubt(played.line, turn.text, "has the number of the turn above"))
        if turn.others:
            played = self._take_other_fields(turn)
        self._events.append(played)
        self._rows.append(played.row)
        self._previous_turn, self._is_over = played, wins
        self._turns += 1

    def _take_other_fields(self, turn: MatchedTurn) -> Played:
        """Takes what a turn's line has besides its guess and score, and returns the turn with its game's
        name.

        That may be its player or its board, or unexplained numbers, which are doubted if they vary as scores
        do.
        """
        line = turn.played.line
        game = self._take_game_fields(turn.played.game, turn.others, line)
        unexplained = [text for key, text in turn.others.items() if key.startswith(NAMELESS_PREFIX)]
        kind_of_line = (len(unexplained), game)  # each number is compared with its like in the same game
        self._doubt_numbers_like_scores(kind_of_line, unexplained, line, turn.text)
        return turn.played._replace(game=game)

    def _goes_on_with_game(self, gap: list[GapLine], turn: Played) -> bool:
        """Whether a turn continues a game, and does not start one."""
        if self._previous_turn and turn.number is not None:
            # Where turns name their games, one game may be over while this turn continues another.
            may_go_on = turn.number > 1 and (not self._is_over or self._each_turn_names_its_game)
        else:
            may_go_on = not self._is_over
        return may_go_on and not (gap and any(map(self._is_a_break, gap)))

    def _is_a_break(self, gap_line: GapLine) -> bool:
        """Whether a line parts two games: it is a new heading, a loss, or another secret."""
        statement = gap_line.statement
        if statement.heading is not None:
            return self._is_a_new_heading(gap_line)
        return statement.loses or statement.secret not in (None, self._secret)

    def _is_a_new_heading(self, gap_line: GapLine) -> bool:
        """Whether a line is the heading of a new game."""
        heading = gap_line.statement.heading
        if heading is None:
            return False
        if heading == "":  # a heading with no name, such as "New game"
            return True
        # Where each turn names its own game, "Game 2" only says which game the next lines are about.
        return heading != self._heading and not self._each_turn_names_its_game

    def _start_game(self, gap: list[GapLine], first_turn: Played) -> None:
        """Closes the last game, and takes the lines above the next.

        A bare number just above a game may say how many turns it has, so it is kept to be checked at the
        game's end.
        """
        self._trends.clear()
        self._check_bare_number()
        if gap and _BARE_NUMBER.fullmatch(gap[-1].text) and not gap[-1].unscored:
            self._bare_number = gap[-1]
            gap = gap[:-1]
        self._take_outside_games(gap, first_turn)
        self._rows.clear()

    def _check_bare_number(self) -> None:
        """Doubts a line such as `5` above the game that has just ended, unless that game had 5 turns.

        It then resets the count of turns for the next game.
        """
        if self._bare_number and int(self._bare_number.text) != self._turns:
            self._events.append(doubt_unless_code_is_known(self._bare_number.line, self._bare_number.text))
        self._bare_number, self._turns = None, 0

    def _take_inside_a_game(self, gap: list[GapLine], place: int, turn: Played) -> None:
        """Takes the line at this place of the gap above `turn`, which seems to go on with the same game.

        A side condition, a blank line or the name of a game means the same as anywhere else. Any other line
        is left unread, though it may add to the board, or be the title of a new game.
        """
        gap_line = gap[place]
        # Between two turns, "I" may be the player.
        gap_line = gap_line._replace(statement=gap_line.statement.without_riddle(gap_line.text))
        line, statement = gap_line.line, gap_line.statement
        if (
            statement.conditions
            or statement.is_blank
            or (statement.heading and self._each_turn_names_its_game)
        ):
            self._take_outside_games([gap_line], turn)
            return
        if statement.board:
            self._events.append(events.BoardMention(line, statement.board))
        self._leave_unread(gap_line, turn, is_inside_a_game=True)
        # A title starts a new game. The line is in doubt already, so the user will be asked about that.
        if turn.number is None and self._is_like_a_title(gap, place):
            self._events.append(events.GameStart(line))

    def _is_like_a_title(self, gap: list[GapLine], place: int) -> bool:
        """Whether a line stands alone under a blank one, or has the shape of the log's first title.

        A line that comes with every turn is no title.
        """
        text = gap[place].text
        is_alone_under_a_blank = len(gap) == 2 and place == 1 and not gap[0].text
        is_like_the_first = self.likeness.shape_of(text) == self._first_title
        return (is_alone_under_a_blank or is_like_the_first) and not self._unread.is_usual(text)

    def _take_outside_games(self, gap: list[GapLine], next_turn: Played | None) -> None:
        """Takes the lines before, between or after games."""
        last_blank = None  # the number of the latest blank line; what follows one belongs to the next game
        for gap_line in gap:
            statement = gap_line.statement
            if next_turn and statement.is_blank:
                last_blank = gap_line.line
            self._apply_statement(gap_line, is_for_next_game=last_blank is not None)
            if statement.rest and not statement.is_only_a_secret:  # some of its text was not understood
                self._leave_unread(gap_line, next_turn, is_inside_a_game=False)
            if next_turn and statement.is_only_text:
                self._take_text_above_a_game(statement.rest, last_blank or gap_line.line)

    def _apply_statement(self, gap_line: GapLine, is_for_next_game: bool) -> None:
        """Makes the events of what a line states, and notes whether it ends the game or tells its secret."""
        line, text, statement, _ = gap_line
        if statement.heading is not None:
            self._take_heading(line, statement.heading, is_whole_line=not statement.rest)
        if statement.wins and not self._is_over and not self._each_turn_names_its_game:
            self._events.append(doubt(line, text, "tells of a win that no turn shows"))
        if board := statement.board:
            # "6 colours" may be 1-6, 0-5 or A-F: take whichever the guesses use. "Colours 1-6" leaves no
            # choice.
            if board.colors and not _SPELLS_OUT_FROM_ONE.search(text):
                board = board._replace(colors=counted_palette(board.colors, self._symbols) or board.colors)
            self._take_board(line, board, is_for_next_game)
        if statement.is_blank:
            self._events.append(events.Blank(line))
        else:
            self._events += events_of_play(statement, line)
        self._secret = statement.secret or self._secret
        if (statement.loses or statement.secret is not None) and not self._each_turn_names_its_game:
            self._is_over = True

    def _take_heading(self, line: int, name: str, is_whole_line: bool) -> None:
        """Starts the game that a heading names.

        In a log whose turns name their own games, a heading only selects the game that the next lines are
        about.
        """
        if self._each_turn_names_its_game and name:
            self._events.append(events.SelectGame(line, name))
        elif is_whole_line or name != self._heading:  # "Game 1 is over" heads nothing
            self._events.append(events.GameStart(line, name or None))
            self._heading, self._secret = name, self._given_secret
            self._is_over = True  # a heading ends the game above, so the next turn starts a new one

    def _take_board(self, line: int, board: Settings, is_for_next_game: bool = False) -> None:
        """Makes the event for a line that tells parts of the board.

        Between games, it sets the board for the games to come. In the middle of a game, it only adds to that
        game's board, and never starts a new game.
        """
        if board == Settings():
            return
        if self._is_over or is_for_next_game:
            self._events.append(events.BoardStatement(line, board))
        else:
            self._events.append(events.BoardMention(line, board))

    def _take_text_above_a_game(self, text: str, line: int) -> None:
        """Takes unread text that stands above the first turn of a game.

        Above the log's first game it is remembered as a title. After a win it is taken for the end of that
        game, which a program may announce in any words.
        """
        if not self._previous_turn:
            self._first_title = self.likeness.shape_of(text)
        elif self._is_over and not self._each_turn_names_its_game and not self._unread.is_usual(text):
            self._events.append(events.GameEnd(line))

    def _leave_unread(self, gap_line: GapLine, next_turn: Played | None, is_inside_a_game: bool) -> None:
        """Skips a line that is no known statement, with a doubt if it may matter.

        A legend of key pegs makes no event. Neither does a banner such as `4 pegs, 6 colours` outside a game,
        apart from its board. Any other line is also doubted if its numbers go up and down, as a score's do.
        """
        line, text = gap_line.line, gap_line.statement.rest or gap_line.text
        if gap_line.unscored:
            self._events.append(doubt(line, gap_line.text, "has no score"))
            return
        if text in self._legend:
            return
        is_only_a_banner = self._take_banner(line, text)
        if is_only_a_banner and not is_inside_a_game:
            return
        rows = [*self._rows, next_turn.row] if next_turn else self._rows
        self._events += self._unread.take(line, text, rows, is_inside_a_game)
        # In interleaved games, any number may go up and down.
        if next_turn and not self._each_turn_names_its_game:
            self._doubt_numbers_like_scores(
                self.likeness.shape_of(text), self.likeness.numbers_in(text), line, text
            )

    def _take_banner(self, line: int, text: str) -> bool:
        """Takes whatever a line of prose says of the board, and returns whether it says nothing else."""
        if not self._forms:
            return False
        commonest_form = self._forms[0]
        banner = read_banner(text, commonest_form, self._symbols)
        self._take_board(line, banner.settings)
        return banner.is_read_whole

    def _doubt_numbers_like_scores(
        self, kind_of_line: object, numbers: Sequence[str], line: int | None, text: str
    ) -> None:
        """Doubts a line if one of its unexplained numbers has gone both up and down during the game.

        A count of turns only rises, and a count of codes only falls. So such a number may be a part of the
        score.
        """
        if self._trends.has_changed_direction(kind_of_line, numbers):
            self._events.append(
                doubt_unless_scores_agree(line, text, "has a number that varies, and has no role")
            )

    def _take_game_fields(self, game: str | None, fields: Mapping[str, str], line: int | None) -> str | None:
        """Makes the events for a pattern's fields such as `{player}` and `{pegs}`, and returns the game's
        name.

        The name is the player's, followed by `game`, as in "Ada 2"; or None if the line has neither.
        """
        labels = {kind: fields[kind] for kind in LABELS if kind in fields}
        board_parts = [read_setting(part, fields[part]) for part in Settings._fields if part in fields]
        player = next(iter(labels.values()), None)  # "model", "player" and "student" all name one
        name = " ".join(filter(None, [player, game]))
        # A turn selects its own game. But labels and a board come before the turn, and need it selected now.
        if name and (labels or board_parts):
            self._events.append(events.Labels(labels))
            self._events.append(events.SelectGame(line, name, is_named_by_player=not game))
        self._events += [events.BoardStatement(line, part) for part in board_parts]
        return name or None
