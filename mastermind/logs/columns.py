"""Reading the turn in a row of cells. Tables, sheets and JSON all come here."""

import re
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import pairwise

from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.game.palette import is_number
from mastermind.logs.cells import read_code_cell, read_number_cells, read_score_cell, unwrap
from mastermind.logs.events import BoardStatement, Event, Labels, Line, Played, SelectGame, Unscored, fault
from mastermind.logs.header import ROW_LABELS, Header
from mastermind.logs.records import Row
from mastermind.logs.validity import Validity
from mastermind.notation.boards import read_setting
from mastermind.notation.fields import label_kind
from mastermind.notation.lines import tidy
from mastermind.notation.scores import WrittenScore, read_score, require_both_numbers

Cells = Sequence[str]
AllRows = Callable[[], Iterator[Cells]]  # goes through a table's rows afresh

_NAME_OF_NO_SCORE = re.compile("left|remain|possib|candid|time|sec|cost|token|reward|won|win|solved")
_TWO_NUMBERS = re.compile(r"\W*\d+\W+\d+\W*")  # 1/2
_ANY_SPACE = r"[\s|]+"
_LEAST_KNOWN_SHARE = 0.7  # the share of known names that makes plain words a header

_setting = lru_cache(maxsize=256)(read_setting)


class NoScore(InputError):
    """A row has a guess and no score. It `is_marked_invalid` if the row itself says that the guess was
    invalid.
    """

    def __init__(self, guess: str, is_marked_invalid: bool) -> None:
        super().__init__("this turn has no score")
        self.guess, self.is_marked_invalid = guess, is_marked_invalid


class Columns(Header):
    """A header that reads the rows under it."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(names)
        self.validity = Validity(self)
        self._has_secret = "secret" in self.column_of or bool(self.peg_columns["secret"])
        self._board_columns = {
            part: self.column_of[part] for part in Settings._fields if part in self.column_of
        }
        self._player_columns = {
            column: label_kind(self.names[column]) for column in self.candidates["player"]
        }
        self._name_columns = self._name_columns_by_header()  # their cells together name a row's game

    def _name_columns_by_header(self) -> list[int]:
        """The columns whose cells together name a game, judging by the header alone: the player's, and the
        game's.
        """
        # A column such as "id" may label each row, so it counts only if there is no better one.
        clear_game_columns = [
            column for column in self.candidates["game"] if self.names[column] not in ROW_LABELS
        ]
        game_columns = clear_game_columns or self.candidates["game"][:1]
        return [*self.candidates["player"][:1], *game_columns]

    def checked_against(self, rows: AllRows) -> "Columns":
        """A copy that tells games apart rightly, where the header's names mislead and the rows show it.

        An "id" may number rows and not games, a "round" may be a whole game, and players may share one game.
        """
        checked = copy(self)
        checked.column_of, checked._name_columns = dict(self.column_of), list(self._name_columns)
        checked._drop_id_of_rows(rows)
        if "turn" not in self.column_of:
            return checked
        if self.names[self.column_of["turn"]] == "round" and not checked._name_columns:
            checked._take_rounds_for_games(rows)
        elif "player" in self.column_of:
            checked._let_players_share_games(rows)
        return checked

    @property
    def _game_columns(self) -> list[int]:
        """The columns that name a game, apart from the player's."""
        return [column for column in self._name_columns if column != self.column_of.get("player")]

    def _drop_id_of_rows(self, rows: AllRows) -> None:
        """Stops naming games by a column such as "id", if it differs in every row."""
        columns = self._game_columns
        if columns and self.names[columns[0]] in ROW_LABELS and _is_unique(rows(), columns):
            self._name_columns.remove(columns[0])

    def _take_rounds_for_games(self, rows: AllRows) -> None:
        """The turn's column is called "round". If several rows share a round, it names games from now on."""
        round_column = self.column_of["turn"]
        if _repeats_in_next_row(rows(), round_column):
            del self.column_of["turn"]
            self._name_columns.append(round_column)

    def _let_players_share_games(self, rows: AllRows) -> None:
        """Drops the player from a game's name, where Ada plays turn 1 and Bob turn 2 of the same game."""
        without_player = self._game_columns
        does_no_turn_recur = _is_unique(rows(), [*without_player, self.column_of["turn"]])
        if does_no_turn_recur and _take_turns(rows(), self.column_of["player"], without_player):
            self._name_columns = without_player

    def cell(self, cells: Cells, field: str) -> str:
        return cells[self.column_of[field]].strip() if field in self.column_of else ""

    def code_text(self, cells: Cells, field: str) -> str:
        """The text of the "guess" or the "secret": from its cell, or joined from those of its pegs."""
        if field in self.column_of:
            return cells[self.column_of[field]].strip()
        pegs = [unwrap(cells[column]) for column in self.peg_columns[field]]
        return ",".join(pegs) if any(pegs) else ""

    def filled_down(self, cells: Cells, above: Cells) -> Cells:
        """The row, with the player from the row above if its own cell is empty, as merged cells are."""
        if not self._player_columns or len(above) != len(cells):
            return cells
        empty = {column for column in self._player_columns if not cells[column].strip()}
        return [above[column] if column in empty else cell for column, cell in enumerate(cells)]

    def events_of(self, cells: Cells, line: Line, known: Settings) -> Iterator[Event]:
        """Yields the events of one row: who played, in which game, on what board, and then its turn or its
        error.
        """
        if self._player_columns and (labels := self._labels(cells)):
            yield Labels(labels)
        name, number, secret = self._game_name(cells), self._turn_number(cells), None
        try:
            if self._has_secret and (text := self.code_text(cells, "secret")):
                secret = read_code_cell(text)
            row = self.row(cells, known)
            board_parts = self._board_parts(cells) if self._board_columns else []
        except InputError as error:
            if name:
                yield SelectGame(line, name)
            if isinstance(error, NoScore):
                yield Unscored(error.guess, error.is_marked_invalid, line, number, secret)
            else:
                yield fault(line, str(error))
            return
        if name:
            # The game's own column, if there is one, comes after the player's.
            is_named_by_player_alone = self._name_columns[-1] == self.column_of.get("player")
            # The turn below selects its game too. That is enough, unless the name must be marked as a
            # player's, or the game must be selected before its board is stated.
            if is_named_by_player_alone or board_parts:
                yield SelectGame(line, name, is_named_by_player=is_named_by_player_alone)
        for part in board_parts:
            yield BoardStatement(line, part)
        yield Played(row, line, number, name, secret)

    def _labels(self, cells: Cells) -> dict[str, str]:
        """Who played a row, as in {"student": "Ada"}."""
        labels = ((kind, cells[column].strip()) for column, kind in self._player_columns.items())
        return {kind: label for kind, label in labels if label}

    def _game_name(self, cells: Cells) -> str | None:
        """The name of a row's game, such as "Ada 2". It is None if the last of its cells is blank, and the
        row goes on with the game above.
        """
        if self._name_columns and cells[self._name_columns[-1]].strip():
            return _joined(*[cells[column] for column in self._name_columns])
        return None

    def _turn_number(self, cells: Cells) -> int | None:
        if "turn" not in self.column_of:
            return None
        text = cells[self.column_of["turn"]].strip().removesuffix(".0")
        return int(text) if is_number(text) else None

    def _board_parts(self, cells: Cells) -> list[Settings]:
        stated = ((part, cells[column]) for part, column in self._board_columns.items())
        return [_setting(part, text) for part, text in stated if text.strip()]

    def row(self, cells: Cells, known: Settings) -> Row:
        """The guess and the score of a row. Raises NoScore if the score is blank, or the guess is marked as
        invalid.
        """
        if self.ambiguity:
            raise InputError(self.ambiguity)
        validity = self.validity
        if validity.has_own_columns and validity.marks_invalid(cells):  # as by a column "valid"
            raise NoScore(self.code_text(cells, "guess"), is_marked_invalid=True)
        try:
            return read_code_cell(self.code_text(cells, "guess")), self._score(cells, known)
        except InputError:
            # As by the word "invalid" in place of the score.
            is_marked_invalid = validity.marks_invalid(cells)
            if is_marked_invalid or validity.has_blank_score(cells):
                raise NoScore(self.code_text(cells, "guess"), is_marked_invalid) from None
            raise

    def _score(self, cells: Cells, known: Settings) -> WrittenScore:
        if "exact" not in self.column_of:
            return self._score_in_one_cell(cells)
        if "near" in self.column_of:
            return self._exact_and_near(cells, known)
        return self._score_without_near_column(cells, known)

    def _score_in_one_cell(self, cells: Cells) -> WrittenScore:
        """The score in its best column. Any other column that may hold it must agree."""
        score = self._read_in_header_order(cells[self.column_of["score"]])
        if score.form == "pair":
            for other in self.candidates["score"][1:]:
                self._refuse_another_score(cells[other], score)
        return score

    def _exact_and_near(self, cells: Cells, known: Settings) -> WrittenScore:
        """The score from two columns. A column for the whole score, or for the total, must agree."""
        score = read_number_cells(cells[self.column_of["exact"]], cells[self.column_of["near"]])
        if self.has_firm_score_column:
            self._refuse_another_score(cells[self.column_of["score"]], score)
        if "total" in self.column_of:
            self._check_total(self.cell(cells, "total"), score, known)
        return score

    def _score_without_near_column(self, cells: Cells, known: Settings) -> WrittenScore:
        """The score in a table with no column of near matches: the exact matches, and the total if there is
        one.
        """
        score = read_number_cells(cells[self.column_of["exact"]], self.cell(cells, "total"))
        has_a_total = score.form == "pair"
        if has_a_total:
            return score._replace(form="total")  # marks its second number as a total
        if known.scoring != "exact-only":
            next_column = self.column_of["exact"] + 1
            self._refuse_unnamed_number(cells, next_column)
        return score

    def _read_in_header_order(self, cell: str) -> WrittenScore:
        """A score's cell. Under a name such as `white/black`, two bare numbers are swapped."""
        score = read_score_cell(cell)
        if self.is_near_first and _TWO_NUMBERS.fullmatch(cell):
            return WrittenScore(exact=score.near, near=score.exact)
        return score

    def _refuse_another_score(self, cell: str, score: WrittenScore) -> None:
        """Raises if the cell holds a score of two numbers that differs from this one."""
        other = read_score(tidy(cell[:200]))
        if other and other.form == "pair" and self._read_in_header_order(cell).numbers != score.numbers:
            raise InputError(f"this turn has two scores, ({score.exact},{score.near}) and {quoted(cell)}")

    def _check_total(self, cell: str, score: WrittenScore, known: Settings) -> None:
        """Raises if the cell holds a total that is not exact plus near, or one of those is unknown."""
        if not is_number(cell):
            return
        total = int(cell)
        if known.scoring != "exact-only":  # which uses neither near nor total
            require_both_numbers(score, total)
        exact, near = score.numbers
        if exact is not None and near is not None and total != exact + near:
            raise InputError(
                f"the total is {total}, but {exact} exact and {near} near make {exact + near}; "
                f"if {quoted(self.names[self.column_of['total']])} counts something else, rename it"
            )

    def _refuse_unnamed_number(self, cells: Cells, column: int) -> None:
        """Raises if this column has an unknown name and holds a digit, which may be the rest of the score."""
        if (
            column in self.column_of.values()
            or column >= len(cells)
            or _NAME_OF_NO_SCORE.search(self.names[column])
        ):
            return
        if re.fullmatch(r"\d", cells[column].strip()):
            raise InputError(
                f"{quoted(self.names[column])} may be the second number of the score: "
                "rename it near or total, or give --scoring exact-only"
            )


columns_for = lru_cache(maxsize=256)(Columns)


def header_of(cells: Sequence[str]) -> Columns | None:
    """The columns that these cells name, if they are the header of a table of turns."""
    if len(cells) < 2:
        return None
    columns = columns_for(tuple(tidy(cell[:200]) for cell in cells))
    return columns if columns.holds_turns else None


@lru_cache(maxsize=4096)
def header_in(text: str) -> Columns | None:
    """The header of a table that is drawn in text, as in `Guess | Black | White`, or with spaces."""
    has_code_or_label = re.search(r"\d\d\d|:", text)
    if has_code_or_label or not re.search("[a-zA-Z]", text):
        return None
    bars, bars_or_wide_spaces = r"\|", r"(?:\s{2,}|\t|\|)+"
    for separator in (bars, bars_or_wide_spaces, _ANY_SPACE):
        cells = [cell.strip() for cell in re.split(separator, text.strip("| "))]
        if not (columns := header_of(cells)):
            continue
        # Words between spaces are more often a sentence than a header, and "guess 12 black 1" is a turn.
        is_like_prose = columns.share_of_known_names < _LEAST_KNOWN_SHARE or any(map(str.isdigit, cells))
        if separator == _ANY_SPACE and is_like_prose:
            continue
        return columns
    return None


@lru_cache(maxsize=256)
def _joined(*labels: str) -> str:
    """Cells as one name. A spreadsheet's 7.0 is 7."""
    return " ".join(label.strip().removesuffix(".0") for label in labels).strip()


def _is_unique(rows: Iterator[Cells], columns: Sequence[int]) -> bool:
    """Whether no two rows are alike in these columns."""
    seen = set()
    for row in rows:
        key = hash(tuple([row[column] for column in columns]))  # to save memory
        if key in seen:
            return False
        seen.add(key)
    return True


def _repeats_in_next_row(rows: Iterator[Cells], column: int) -> bool:
    """Whether a column ever has one value in two rows running."""
    return any(row[column] == following[column] for row, following in pairwise(rows))


def _take_turns(rows: Iterator[Cells], player: int, game_columns: Sequence[int]) -> bool:
    """Whether the player ever changes from one row of a game to the next."""
    for row, following in pairwise(rows):
        is_same_game = all(row[column] == following[column] for column in game_columns)
        if is_same_game and row[player] != following[player]:
            return True
    return False
