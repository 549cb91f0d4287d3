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

_FEWEST_TURNS_BESIDE_A_BREAK = 3  # a blank line beside fewer is taken for a stray one
_USUAL_LIMIT = Board().guesses
_BLANK_READ_AS_A_BREAK = (
    "the blank line above was read as between two games; --blank-lines ignore reads them as one"
)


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
        self._flags, self._blank_lines_option = flags, blank_lines
        self._draft = Draft(Record())  # the game that events go to
        self.games = OpenGames(self._draft, flags)
        # What holds for the games to come:
        self._stated, self._sheet = Settings(), Sheet()
        self._labels: Mapping[str, str] = {}
        self._layout: Layout | None = None
        # What the blank lines have shown:
        self._uses_blanks_between_games = False  # true once one has followed a win
        self._blanks_since_turn = 0
        self._divider_line: Line = None  # the latest blank line or "You win" since the last turn
        self._fewest_blanks: int | None = None  # that were seen between two turns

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
                if stated is None:
                    self._begin(line, name)
                else:
                    self._begin_self_contained(line, name, stated)
            case SelectGame(line, name, is_named_by_player):
                self._select(name, line, is_named_by_player)
            case GameEnd(line, is_announced) if record.rows:
                record.is_said_to_be_over |= is_announced
                self._divider_line = line
                self._draft.ended_by = self._draft.ended_by or "closing line"
            case Blank(line):
                self._blanks_since_turn, self._divider_line = self._blanks_since_turn + 1, line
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
            self._select(game, line, is_named_by_player=False)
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
        self._blanks_since_turn, self._divider_line = 0, None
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
            record.unscored += ((guess.text, guess.is_marked_invalid, guess.line),)

    def _begin(self, line: Line, name: str | None = None) -> None:
        """Starts a game that lasts until something shows its end. Later rows can find it again by `name`."""
        self._open_draft(line)
        if name is not None:
            self.games.set_label(self._draft, name)

    def _begin_self_contained(self, line: Line, name: str | None, board: Settings) -> None:
        """Starts a game whose format says where it ends and what its board is, as a JSON object's does."""
        self._open_draft(line)
        self._draft.kind = "self-contained"
        self._draft.record.name, self._draft.record.stated = name, board

    def _open_draft(self, line: Line) -> None:
        """Prepares a draft for a game that starts at this line: the current one if it is unused, and else a
        new one.
        """
        draft = self._draft
        has_heading_and_secret = draft.label_key and draft.record.secret  # that is a game, even with no turn
        is_in_use = draft.kind == "self-contained" or draft.record.has_content or has_heading_and_secret
        if is_in_use:
            draft = self._draft = Draft(Record(stated=self._stated))
            self.games.add(draft)
        draft.record.line = draft.record.line or line
        draft.record.labels = self._labels

    def _begin_unheaded(self, line: Line, name: str | None = None) -> None:
        """Starts a game at a turn, with no heading to mark it.

        What stood between the last blank line and this turn was filed under the old game, and moves to the
        new.
        """
        old_game, divider_line = self._draft.record, self._divider_line
        self._begin(line, name)
        if divider_line and old_game.rows:
            new_game = self._draft.record
            _move_givens(old_game, new_game, below_line=divider_line)
            if _has_secret_of_next_game(old_game, divider_line):
                self.take(
                    doubt(old_game.secret_line, "", "this secret was read as that of the game below it")
                )
                new_game.secret, new_game.secret_line = old_game.secret, old_game.secret_line
                old_game.secret = None

    def _begin_under_same_label(self, line: Line) -> None:
        """Starts the next game.

        In a table whose rows name their game or player, it keeps the current name.
        """
        previous, do_rows_name_their_games = self._draft, self.games.are_interleaved
        self._begin_unheaded(line, previous.record.name if do_rows_name_their_games else None)
        self._draft.is_named_by_player = previous.is_named_by_player

    def _select(self, name: str, line: Line, is_named_by_player: bool) -> None:
        """Goes on with the game that has this label, or starts it."""
        self.games.are_interleaved = True
        if draft := self.games.labelled(name):
            self._draft = draft
            return
        self._begin(line, name)
        self._draft.is_named_by_player = is_named_by_player
        if not is_named_by_player and self.games.was_released(name):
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

    def _take_unexpected_number(self, number: int, first_number: int, line: Line) -> None:
        """Handles a turn whose number is not one more than the last. The game's count began at
        `first_number`.

        It starts a new game if the count starts again, or the game was said to be over. Otherwise it adds a
        remark on the number.
        """
        draft, last = self._draft, self._draft.last_number
        if number == last - 1:
            draft.steps_down += 1  # a game that only counts down is reversed at its end
        if _starts_again(first_number, last, number) or draft.ended_by == "closing line":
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
            # Turns under one label are one game. Even a win ends it only if the label is a player's, or a
            # line has said that it is over.
            if (above.is_named_by_player or above.ended_by == "closing line") and above.ends_in_a_win:
                self._begin_under_same_label(line)
        elif above.ended_by:
            self._begin_unheaded(line)
            # A second `Secret: 1234` under the turns above was this game's heading, so the two share it.
            if above.ended_by == "same secret":
                self._draft.record.secret = above.record.secret
        else:
            self._look_for_unstated_break(line, names_its_secret)

    def _look_for_unstated_break(self, line: Line, names_its_secret: bool) -> None:
        """Decides whether this turn starts a new game, where no line has said that the game above is over.

        The only signs are a win just above it, and blank lines.
        """
        draft, is_under_a_blank_line = self._draft, self._note_blank_lines_above()
        if is_under_a_blank_line and self._blank_lines_option == "split":
            self._begin_unheaded(line)
        elif is_win(draft.record.rows[-1]):
            self._begin_after_win(line, is_under_a_blank_line)
        elif draft.undecided_blank and _has_a_game_below(draft.undecided_blank, draft.record):
            self._cut_at(draft.undecided_blank)
        elif is_under_a_blank_line and not names_its_secret:  # a row with the same secret stays in its game
            self._take_blank_in_open_game(line)

    def _begin_after_win(self, line: Line, is_under_a_blank_line: bool) -> None:
        """Starts a game at the turn after a win.

        That is certain if a blank line parts them, in a file that has done so before. Otherwise the new draft
        is marked, and is joined to the won game again if its turns prove to be more of that.
        """
        is_certain = is_under_a_blank_line and self._uses_blanks_between_games
        self._begin_unheaded(line)
        if not is_certain:
            self._draft.follows_win, self._draft.follows_blank = True, is_under_a_blank_line
        if is_under_a_blank_line:
            self._uses_blanks_between_games = True

    def _note_blank_lines_above(self) -> bool:
        """Notes how many blank lines stand above this turn, and returns whether they may part two games.

        In a file with a blank line above every turn, it takes more than that.
        """
        blanks = self._blanks_since_turn
        if self._blank_lines_option != "auto":
            return blanks > 0 and self._blank_lines_option == "split"
        if self._fewest_blanks is None or blanks < self._fewest_blanks:
            self._fewest_blanks = blanks
        return blanks > self._fewest_blanks

    def _take_blank_in_open_game(self, line: Line) -> None:
        """Decides whether a blank line above this turn ends the current game, which is not won.

        It does in a file that has blank lines between games. After only a turn or two it does not. Otherwise
        the turns to come will decide.
        """
        draft, turns = self._draft, len(self._draft.record.rows)
        if self._uses_blanks_between_games:
            self._begin_unheaded(line)
            turns_allowed = self._flags.over(draft.record.stated).guesses or _USUAL_LIMIT
            if turns != turns_allowed:  # a game that has used all its turns has surely ended
                self.take(doubt(line, "", _BLANK_READ_AS_A_BREAK))
        elif turns < _FEWEST_TURNS_BESIDE_A_BREAK:
            self.take(Diagnostic("blank-line", "note", line, STRAY_BLANK))
        elif not draft.undecided_blank:
            draft.undecided_blank = BlankInside(self._divider_line, next_line=line, rows_above=turns)

    def _cut_at(self, blank: BlankInside) -> None:
        """Makes a game of the turns below a blank line, for the user to confirm."""
        above, cut = self._draft.record, blank.rows_above
        rows, lines = above.rows[cut:], above.lines[cut:]
        del above.rows[cut:], above.lines[cut:]
        self._draft.undecided_blank, self._divider_line = None, blank.line
        self._begin_unheaded(blank.next_line)
        for row, line in zip(rows, lines):
            self._add(row, line)
        self.take(doubt(blank.next_line, "", _BLANK_READ_AS_A_BREAK))


def _has_a_game_below(blank: BlankInside, record: Record) -> bool:
    """Whether the turns below a blank line, with the one being read, are enough for a game."""
    turns_below = len(record.rows) - blank.rows_above + 1
    return turns_below >= _FEWEST_TURNS_BESIDE_A_BREAK


def _starts_again(first: int, previous: int, number: int) -> bool:
    """Whether a turn's number begins a new count, as the last 1 of 1, 2, 3, 1 does.

    That of 3, 2, 1 does not.
    """
    is_counting_down = first > previous and number == previous - 1
    return number <= min(1, previous) and not is_counting_down


def _move_givens(old_game: Record, new_game: Record, below_line: int) -> None:
    """Moves the side conditions that stand below this line from one game to the next."""
    new_game.givens = [(fact, line) for fact, line in old_game.givens if line and line > below_line]
    old_game.givens = [given for given in old_game.givens if given not in new_game.givens]


def _has_secret_of_next_game(game: Record, divider_line: int) -> bool:
    """Whether a game's secret is stated below its end, and is not the code that won it."""
    is_stated_below = (game.secret_line or 0) > divider_line
    if not (game.secret and is_stated_below and is_win(game.rows[-1])):
        return False
    winning_guess, _ = game.rows[-1]
    return not same_code(game.secret, winning_guess)


def _is_unfinished_under_own_label(draft: Draft) -> bool:
    """Whether a game has a name of its own, such as `Game 2` and not a player's, and has neither ended nor
    been won.
    """
    has_own_label = draft.kind == "labelled" and not draft.is_named_by_player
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
