"""The one splitter, which sorts events into games.

A label, a heading, a turn number that restarts or a new secret starts a game for certain. A win only may: the
rows after one are a draft of their own, until they are all in. A blank line in a game that goes on never
decides in silence: the file reads as it would without it, or the reading is in doubt.
"""

from collections.abc import Iterable, Iterator, Mapping

from mastermind import limits
from mastermind.game import Board, Settings
from mastermind.logs import open_games
from mastermind.logs.events import (
    Blank,
    BoardMention,
    BoardStatement,
    Event,
    GameEnd,
    GameStart,
    InvalidCount,
    Labels,
    Line,
    Played,
    PlayedTurns,
    SecretShown,
    SelectGame,
    Sheet,
    SideCondition,
    Skipped,
    Unscored,
    doubt,
    fault,
    is_win,
)
from mastermind.logs.open_games import STRAY_BLANK, BlankInside, Draft, OpenGames
from mastermind.logs.options import BlankLines
from mastermind.logs.records import DOUBTS, MOST_SKIPPED, Diagnostic, Layout, Record, Row
from mastermind.notation.codes import Written, folded, same_code

_SHORTEST_BLOCK = 3  # turns; a blank line beside fewer is taken for a stray one
_USUAL_LIMIT = Board().guesses
_PARTING_BLANK = "the blank line above was read as between two games; --blank-lines ignore reads them as one"


def split(events: Iterable[Event], flags: Settings, blank_lines: BlankLines) -> Iterator[Record]:
    """The records that these events make, each as soon as no later event can change it."""
    splitter = _Splitter(flags, blank_lines)
    done = splitter.games.done
    for event in events:
        if type(event) is Played:  # most are, and `take` is slower
            splitter.play(event)
        else:
            splitter.take(event)
        if done:
            yield from done
            done.clear()
    splitter.games.release_all()
    yield from done


class _Splitter:
    def __init__(self, flags: Settings, blank_lines: BlankLines) -> None:
        self._flags, self._blank_lines = flags, blank_lines
        self._draft = Draft(Record())  # the game that events go to
        self.games = OpenGames(self._draft, flags)
        # What holds for the games to come:
        self._stated, self._sheet = Settings(), Sheet()
        self._labels: Mapping[str, str] = {}
        self._layout: Layout | None = None
        # What the blank lines have shown:
        self._uses_blanks_between_games = (
            False  # a blank line has followed a win, so this file puts them between games
        )
        self._blanks = 0  # how many there have been since the last turn
        self._divider_line: Line = (
            None  # the latest blank line, or line such as "You win", since the last turn
        )
        self._spacing: int | None = None  # the fewest blank lines seen between two turns

    def take(self, event: Event) -> None:
        """Applies any event but a single turn to the current game, or moves on to another game."""
        record = self._draft.record
        match event:
            case PlayedTurns(rows, lines):
                record.numeric = self._sheet.is_numeric
                record.extend(rows, lines)
            case Unscored():
                self._add_unscored(event)
            case InvalidCount(guesses):
                record.invalid_count = guesses
            case GameStart(line, name, stated):
                self._share_leading_conditions()
                self._begin(line, name, stated)
            case SelectGame(line, name, is_player):
                self._select(name, line, is_player)
            case GameEnd(line) if record.rows:
                self._divider_line = line
                self._draft.ended_by = self._draft.ended_by or "closing line"
            case Blank(line):
                self._blanks, self._divider_line = self._blanks + 1, line
            case SecretShown(line, secret, game):
                if game is not None and self._draft.kind != "self-contained":
                    self._draft = self.games.labelled(game) or self._draft
                self._take_secret(secret, line, is_on_a_row=False)
            case BoardStatement(line, settings):
                self._take_board(settings, line)
            case BoardMention(_, settings):
                record.stated = record.stated.over(settings)
            case Layout():
                self._layout = event
            case SideCondition(line, fact):
                record.givens.append((fact, line))
            case Labels(labels, are_for_this_game):
                self._labels = labels
                if are_for_this_game:
                    record.labels = labels
            case Sheet(name):
                if name != self._sheet.name:  # each sheet labels its games afresh
                    self.games.forget_labels()
                self._sheet = event
            case Skipped(line, text):
                self._draft.skipped_lines += 1
                if self._draft.skipped_lines <= MOST_SKIPPED:
                    record.skipped.append((line, text[:200]))
            case Diagnostic(code) if _has_room(record.diagnostics, code):
                record.diagnostics.append(event)

    def play(self, turn: Played) -> None:
        """Adds a turn to its game. Its label, its number, its secret or a break above it may first start a
        new game.
        """
        row, line, number, game, secret = turn
        if game is not None and game != self._draft.record.name:
            self._select(game, line, is_player=False)
        if number is not None:
            self._take_number(number, line)
        elif self._draft.first_number is not None and self._draft.is_won_and_closed:
            # A row with no turn number follows a numbered game that is over.
            self._begin_under_same_label(line)  # a new game, as when the players have swapped roles
        if secret:
            self._take_secret(secret, line, is_on_a_row=True)
        draft = self._draft
        if draft.ended_by and self._plays_the_shown_secret(row):
            draft.ended_by = None  # the secret was shown just before the winning turn, so the game goes on
        # Unless the format or the turns' numbers say where a game ends, blank lines and wins must show it.
        if draft.kind != "self-contained" and draft.first_number is None and draft.record.rows:
            self._look_for_break(line, names_its_secret=bool(secret))
        self._blanks, self._divider_line = 0, None
        self._add(row, line)

    def _plays_the_shown_secret(self, row: Row) -> bool:
        """Whether this row guesses the secret of the current game, which is not yet won."""
        guess, _ = row
        secret = self._draft.record.secret
        return bool(secret and same_code(secret, guess)) and not self._draft.ends_in_a_win

    def _add(self, row: Row, line: Line) -> None:
        """Adds a row to the current game. With its first, the game takes on the sheet, labels and layout."""
        record = self._draft.record
        if not record.rows:
            record.numeric, record.labels, record.layout = self._sheet.is_numeric, self._labels, self._layout
            if record.name is None:
                record.name = self._sheet.name
        record.add(row, line)

    def _add_unscored(self, guess: Unscored) -> None:
        """Notes a guess that has no score. Its number and its secret count as a turn's do."""
        if guess.number is not None:
            self._take_number(guess.number, guess.line)
        if guess.secret:
            self._take_secret(guess.secret, guess.line, is_on_a_row=True)
        record = self._draft.record
        if not record.rows:
            record.labels = self._labels
        if len(record.unscored) < limits.TURNS:
            record.unscored += ((guess.text, guess.is_marked, guess.line),)

    def _begin(self, line: Line, name: str | None = None, stated: Settings | None = None) -> None:
        """Starts a game. The current draft is used for it if that is still empty.

        `stated` is given only for a self-contained game, such as a JSON object, and is its board.
        """
        draft = self._draft
        # A heading and a secret are a game already.
        is_named_with_a_secret = draft.record.secret and draft.label_key
        is_in_use = draft.kind == "self-contained" or draft.record.has_content or is_named_with_a_secret
        if is_in_use:
            draft = self._draft = Draft(Record(stated=self._stated))
            self.games.add(draft)
        draft.record.line = draft.record.line or line
        draft.record.labels = self._labels
        if stated is not None:
            draft.kind, draft.record.stated, draft.record.name = "self-contained", stated, name
        elif name is not None:
            self.games.set_label(draft, name)

    def _begin_unheaded(self, line: Line, name: str | None = None) -> None:
        """Starts a game that has no heading.

        Side conditions or a secret below the last blank line were given to the game above, and now move to
        this one.
        """
        above, last_divider_line = self._draft.record, self._divider_line
        self._begin(line, name)
        if not (last_divider_line and above.rows):
            return
        below = self._draft.record
        below.givens = [(fact, at) for fact, at in above.givens if at and at > last_divider_line]
        above.givens = [given for given in above.givens if given not in below.givens]
        last_guess, _ = above.rows[-1]
        is_below_divider = (above.secret_line or 0) > last_divider_line
        # A game that was won with another code cannot have this secret.
        is_won = is_win(above.rows[-1])
        if is_below_divider and is_won and above.secret and not same_code(above.secret, last_guess):
            self.take(doubt(above.secret_line, "", "this secret was read as that of the game below it"))
            below.secret, below.secret_line = above.secret, above.secret_line
            above.secret = None

    def _begin_under_same_label(self, line: Line) -> None:
        """Starts the next game. Where rows carry labels, it takes over that of the current game."""
        before = self._draft
        self._begin_unheaded(line, before.record.name if self.games.are_interleaved else None)
        self._draft.is_player = before.is_player

    def _select(self, name: str, line: Line, is_player: bool) -> None:
        """Goes on with the game that has this label, or starts it."""
        self.games.are_interleaved = True
        if draft := self.games.labelled(name):
            self._draft = draft
            return
        self._begin(line, name)
        self._draft.is_player = is_player
        if not is_player and self.games.was_released(name):
            distance = f"over {open_games.MOST_OPEN:,} games above"
            self.take(
                fault(
                    line, f"this game's earlier rows are {distance}: sort the file by game", "scattered-game"
                )
            )

    def _share_leading_conditions(self) -> None:
        """At the first heading: side conditions above it, with no turn, hold for every game."""
        record = self._draft.record
        is_above_all_games = self.games.is_at_first_draft and self._draft.kind == "unmarked"
        if is_above_all_games and not (record.rows or record.unscored):
            self.games.shared_givens += record.givens
            record.givens = []

    def _take_board(self, settings: Settings, line: Line) -> None:
        """Applies a line that states the board, such as `Colours: 8`.

        If it changes the board of a game that has begun, it starts a new game. In a game with no name, it
        also holds for all later games.
        """
        record = self._draft.record
        changes_the_board = settings.over(record.stated) != record.stated
        if changes_the_board and self._draft.kind != "self-contained" and record.has_content:
            self._begin_unheaded(line)
            self._draft.follows_statement = True
        if self._draft.kind == "unmarked":  # it has no heading or label
            self._stated = settings.over(self._stated)
        self._draft.record.stated = settings.over(self._draft.record.stated)

    def _take_secret(self, secret: Written, line: Line, is_on_a_row: bool) -> None:
        """Gives the current game its secret.

        A secret that is shown below the turns also ends the game. If the game has another secret already,
        this one starts the next game.
        """
        draft, known = self._draft, self._draft.record.secret
        is_below_the_turns = bool(draft.record.rows) and not is_on_a_row
        if known and (known == secret or folded(known) == folded(secret)):
            # The secret that we already know, perhaps in another letter case.
            if is_below_the_turns:  # if more turns follow, they are a new game with that same secret
                draft.ended_by = draft.ended_by or "same secret"
            return
        if known and draft.kind == "self-contained":
            self.take(fault(line, "this game already has a secret; game(Name) starts the next one"))
        elif known:
            self._begin_unheaded(line, draft.record.name if is_on_a_row else None)
        elif is_below_the_turns:
            draft.ended_by = "closing line"
        self._draft.record.secret, self._draft.record.secret_line = secret, line

    def _take_number(self, number: int, line: Line) -> None:
        """Follows the numbers that a log gives its turns, and starts a new game where they show one."""
        draft = self._draft
        if draft.first_number is None:  # the turns above, if any, had no numbers
            if number <= 1 and draft.record.rows and (draft.ended_by or draft.ends_in_a_win):
                self._begin_under_same_label(line)
        elif number != draft.last_number + 1:
            self._take_unexpected_number(number, draft.first_number, line)
        elif draft.is_won_and_closed:
            self._begin_under_same_label(line)
        # A new game may have begun above, so `self._draft` need no longer be `draft`.
        if self._draft.first_number is None:
            self._draft.first_number = number
        self._draft.last_number = number

    def _take_unexpected_number(self, number: int, first: int, line: Line) -> None:
        """Handles a turn whose number is not one more than the last.

        It starts a new game if the count starts again, or the game was said to be over. Otherwise it adds a
        remark on the number.
        """
        draft, last = self._draft, self._draft.last_number
        is_one_less = number == last - 1
        if is_one_less:
            draft.steps_down += 1
        counts_down = is_one_less and first > last  # the 1 of 3, 2, 1 is no fresh start
        starts_again = number <= 1 and number <= last and not counts_down
        if starts_again or draft.ended_by == "closing line":
            may_be_the_same_turn = number == last and _is_unfinished_under_own_label(draft)
            self._begin_under_same_label(line)
            if may_be_the_same_turn:
                self.take(doubt(line, "", f"a second turn {number} was read as the start of a new game"))
        else:
            message = f"a turn numbered {number} follows {last}; turns count in file order"
            self.take(Diagnostic("turn-number", "note" if number > last else "warning", line, message))

    def _look_for_break(self, line: Line, names_its_secret: bool) -> None:
        """Starts a new game at a turn that has no number, if the game above has ended."""
        above = self._draft
        if above.kind == "labelled":
            # Turns under one label are one game, unless the label is a player's or a line has closed the
            # game.
            if (above.is_player or above.ended_by == "closing line") and above.ends_in_a_win:
                self._begin_under_same_label(line)
        elif above.ended_by:
            self._begin_unheaded(line)
            if above.ended_by == "same secret":  # that line opened the new game
                self._draft.record.secret = above.record.secret
        else:
            self._look_for_unstated_break(line, names_its_secret)

    def _look_for_unstated_break(self, line: Line, names_its_secret: bool) -> None:
        """Decides whether this turn starts a new game, where no line has said that the game above is over.

        The only signs are a win just above it, and blank lines.
        """
        draft = self._draft
        is_under_a_blank_line, is_won = self._is_under_a_blank_line(), is_win(draft.record.rows[-1])
        follows_win_and_usual_blank = is_under_a_blank_line and is_won and self._uses_blanks_between_games
        if follows_win_and_usual_blank or (is_under_a_blank_line and self._blank_lines == "split"):
            self._begin_unheaded(line)
        elif is_won:  # the rows that follow will show whether this is a new game
            if is_under_a_blank_line:
                self._uses_blanks_between_games = True
            self._begin_unheaded(line)
            self._draft.follows_win, self._draft.follows_blank = True, is_under_a_blank_line
        elif draft.blank and _turns_below(draft.blank, draft.record) + 1 >= _SHORTEST_BLOCK:
            # Counting this turn, enough have followed an earlier blank line to make them a game of their own.
            self._cut_at(draft.blank)
        elif is_under_a_blank_line and not names_its_secret:  # a row with the same secret stays in its game
            self._take_blank_in_open_game(line)

    def _is_under_a_blank_line(self) -> bool:
        """Whether blank lines stand above this turn. Those that stand above every turn do not count."""
        if self._blank_lines != "auto":
            return self._blanks > 0 and self._blank_lines == "split"
        self._spacing = self._blanks if self._spacing is None else min(self._spacing, self._blanks)
        return self._blanks > self._spacing

    def _take_blank_in_open_game(self, line: Line) -> None:
        """Decides on a blank line in a game that is not won, or leaves that until more turns have come."""
        draft, turns = self._draft, len(self._draft.record.rows)
        if self._uses_blanks_between_games:
            self._begin_unheaded(line)
            has_used_all_turns = turns == (self._flags.over(draft.record.stated).guesses or _USUAL_LIMIT)
            if not has_used_all_turns:
                self.take(doubt(line, "", _PARTING_BLANK))
        elif turns < _SHORTEST_BLOCK:
            self.take(Diagnostic("blank-line", "note", line, STRAY_BLANK))
        elif not draft.blank:
            draft.blank = BlankInside(self._divider_line, line, rows_above=turns)

    def _cut_at(self, blank: BlankInside) -> None:
        """Makes a game of the turns below a blank line, for the user to confirm."""
        above, cut = self._draft.record, blank.rows_above
        rows, lines = above.rows[cut:], above.lines[cut:]
        del above.rows[cut:], above.lines[cut:]
        self._draft.blank, self._divider_line = None, blank.line
        self._begin_unheaded(blank.next_line)
        for row, line in zip(rows, lines):
            self._add(row, line)
        self.take(doubt(blank.next_line, "", _PARTING_BLANK))


def _turns_below(blank: BlankInside, record: Record) -> int:
    return len(record.rows) - blank.rows_above


def _is_unfinished_under_own_label(draft: Draft) -> bool:
    """Whether a game has a name of its own, such as `Game 2` and not a player's, and has neither ended nor
    been won.
    """
    has_own_label = draft.kind == "labelled" and not draft.is_player
    return has_own_label and not draft.ended_by and not any(map(is_win, draft.record.rows))


def _has_room(diagnostics: list[Diagnostic], code: str) -> bool:
    """Whether a game may take another diagnostic.

    It takes as many as it may have turns. Beyond that it still takes one doubt of each kind, so that none
    goes unnoticed.
    """
    if len(diagnostics) < limits.TURNS:
        return True
    beyond_the_limit = diagnostics[limits.TURNS :]
    return code in DOUBTS and all(found.code != code for found in beyond_the_limit)
