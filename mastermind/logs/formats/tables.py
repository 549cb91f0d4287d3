"""CSV, TSV and sheets: rows of cells under a header."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import chain

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Settings
from mastermind.logs.cells import read_code_cell
from mastermind.logs.columns import Columns, header_of
from mastermind.logs.events import Event, FreeText, GameStart, Sheet, Skipped, fault
from mastermind.logs.records import UnreadableFile
from mastermind.logs.source import Source
from mastermind.notation.boards import read_statement
from mastermind.notation.fields import field_of

NumberedCells = tuple[int, Sequence[str]]

_SEPARATORS = ",;\t"
_END = "\uffff"  # a last row of our own, which an unclosed quote would swallow
_UNIT = re.compile(r"[(\[][a-z][a-z. #]+[)\]]", re.IGNORECASE)  # (digits)
_COMMENT_OR_RULE = re.compile(r"# |[-=: ]+$")
_LIKE_A_CODE = re.compile(r"\d|[A-Z]{3}|[^\x00-\u2000]|\w[ ,]\w")  # a digit, RGB, an emoji, or pegs apart
_CELL_WITH_LISTS = re.compile(r"(?:\[[^][]*]|\([^()]*\)|[^\0])*+\0")  # up to a \0 that is outside brackets
_FOOTERS = {"total", "totals", "sum", "average", "mean"}


def is_header(line: str) -> bool:
    """Whether a line is the header of a table of turns.

    A line with an unclosed quote has lost its later columns, so there a column for the guess is enough.
    """
    has_open_quote = line.count('"') % 2 == 1
    if has_open_quote:
        return any("guess" in map(field_of, _cells(line, separator)) for separator in _SEPARATORS)
    return find_header(line) is not None


def find_header(line: str) -> tuple[str, Columns] | None:
    """The separator and the columns of a line that heads a table of turns."""
    if re.search("[a-zA-Z]", line):
        for separator in _SEPARATORS:
            if separator in line and (columns := header_of(_cells(line, separator))):
                return separator, columns
    return None


def _cells(line: str, separator: str) -> list[str]:
    """The cells of one line of CSV."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE + 1))
    return next(csv.reader([line.replace("\0", "")], delimiter=separator, skipinitialspace=True), [])


def read_table(lines: Source | Sequence[str], flags: Settings) -> Iterator[Event | FreeText]:
    """The events of a CSV or TSV file, whose separator is that of its header.

    Each pass over `lines` starts from the top again. If a header with tabs comes more than once, the file is
    a program's redrawn board, and is handed on as a printed log.
    """
    header = next((line for line in lines if is_header(line[: limits.LINE])), "")
    found = find_header(header[: limits.LINE])
    separator = found[0] if found else max(_SEPARATORS, key=header.count)
    is_a_redrawn_board = separator == "\t" and sum(line == header for line in lines) > 1
    if is_a_redrawn_board:
        return iter([FreeText(lines, None, "log")])
    return chain([Sheet(is_numeric=True)], table_events(partial(_csv_rows, lines, separator), flags))


def _csv_rows(lines: Iterable[str], separator: str) -> Iterator[NumberedCells]:
    """Each row with its first line.

    An unclosed quote is refused, where `csv` would take all below it as a cell.
    """
    with_end_mark = chain((f"{line}\n" for line in lines), [_END])
    reader = csv.reader(with_end_mark, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if cells == [_END]:
                    return
                raise csv.Error("the file ends inside it")
            spans_lines = reader.line_num > line
            if spans_lines and _swallows_a_row(cells, separator):
                raise csv.Error("the next rows are inside one of its cells")
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableFile(f"cannot read this row, perhaps for an unclosed quote: {error}", line) from error


def _swallows_a_row(cells: Sequence[str], separator: str) -> bool:
    """Whether a stray quote has merged several rows into this one.

    The test ignores the quotes, and splits the row's text into lines again. Two or more of those must look
    like the row itself: as many cells, and numbers wherever it has numbers.
    """
    number_columns = [column for column, cell in enumerate(cells) if cell.strip().isdigit()]
    rows_alike = 0
    for line in separator.join(cells).split("\n"):
        row = line.split(separator)
        if len(row) == len(cells) and all(row[column].strip().isdigit() for column in number_columns):
            rows_alike += 1
    return len(number_columns) > 1 and rows_alike > 1


def table_events(rows: Callable[[], Iterator[NumberedCells]], flags: Settings) -> Iterator[Event | FreeText]:
    """Yields the events of a table.

    `rows` starts a new pass over its rows each time, since finding the columns that name a game takes a look
    ahead.
    """
    table = _Table(rows, flags)
    for line, cells in rows():
        yield from table.take(line, cells)


class _Table:
    """Tells the turns of a table from its headers, titles and footers."""

    def __init__(self, rows: Callable[[], Iterator[NumberedCells]], flags: Settings) -> None:
        self._rows = rows
        self._known = flags  # the board: from the flags, and from any title above the header
        self._columns: Columns | None = None  # of the latest header
        self._above: Sequence[str] = ()  # the last turn under that header
        self._rows_starting_with = cache(self._count_rows_starting_with)

    def take(self, line: int, cells: Sequence[str]) -> Iterable[Event | FreeText]:
        """The events of one row."""
        if columns := self._columns:
            if len(cells) != len(columns.names):
                cells = _fitted(cells, len(columns.names))
            if len(cells) == len(columns.names) and self._holds_turn(columns, cells):
                self._above = columns.filled_down(cells, self._above)
                return columns.events_of(self._above, line, self._known)
        if header := header_of(cells):
            return self._take_header(header, line)
        return self._take_other_row(line, cells)

    def _holds_turn(self, columns: Columns, cells: Sequence[str]) -> bool:
        """Whether a row under a header is data, and no footer, comment, row of units or repeated header.

        A bad guess beside a score is data too, so that it is reported as an error.
        """
        guess = columns.code_text(cells, "guess")
        if _is_footer(cells[0]):
            # A footer such as "Total" occurs once. If several rows start with the word, it is a player's
            # name.
            is_a_players_row = guess and self._rows_starting_with(cells[0]) > 1
            if not is_a_players_row:
                return False
        if guess.isdigit():
            return True
        score = _score_text(columns, cells)
        leading_text = cells[0].strip() or "".join(cells)
        if _COMMENT_OR_RULE.match(leading_text) or _are_units(columns, cells):
            return False
        if re.search(r"\d", score):
            return True
        if guess and score:
            return not header_of(cells)  # words in both columns are data, unless they repeat the header
        filled = [cell for cell in cells if cell.strip()]
        return len(filled) > 1 and _is_code(guess)

    def _count_rows_starting_with(self, word: str) -> int:
        return sum(cells[0] == word for _, cells in self._rows() if cells)

    def _take_header(self, header: Columns, line: int) -> Iterator[Event]:
        """Makes this header the one for the rows below.

        A repeated header also starts a new game, unless some column tells the games apart.
        """
        if header.ambiguity:
            raise UnreadableFile(header.ambiguity, line)
        tells_games_apart = any(field in header.column_of for field in ("game", "player", "turn"))
        if self._columns and not tells_games_apart:
            yield GameStart(line)
        if not self._columns or header.names != self._columns.names:
            self._columns = header.checked_against(partial(self._rows_below, line, len(header.names)))
            self._above = ()

    def _rows_below(self, header_line: int, width: int) -> Iterator[Sequence[str]]:
        """The rows under a header that have its width, and are not empty."""
        return (
            cells for line, cells in self._rows() if line > header_line and len(cells) == width and any(cells)
        )

    def _take_other_row(self, line: int, cells: Sequence[str]) -> Iterator[Event | FreeText]:
        """Handles a row that is neither a turn nor a header.

        A turn with the wrong number of cells is an error. A footer or a row of units is skipped. Anything
        else is text, which may state the board.
        """
        columns, text = self._columns, text_of_row(cells)
        fits = columns is not None and len(cells) == len(columns.names)
        is_footer = cells and _is_footer(cells[0])
        are_units = columns and fits and _are_units(columns, cells)
        if columns and not fits and _starts_like_a_turn(cells):
            yield fault(line, f"this row has {len(cells)} cells, and the header has {len(columns.names)}")
        elif is_footer or are_units:
            yield Skipped(line, text)
        else:
            yield FreeText([text], line, "comment" if columns else "title")
            with suppress(InputError):
                if stated := read_statement(text):
                    self._known = self._known.over(stated)


def _score_text(columns: Columns, cells: Sequence[str]) -> str:
    """The text of a row's score, or else of its exact matches."""
    return columns.cell(cells, "exact" if "exact" in columns.column_of else "score")


def _are_units(columns: Columns, cells: Sequence[str]) -> bool:
    """Whether a row only gives the units of the columns, as in `(digits),(pegs),(pegs)`."""
    return all(map(_UNIT.fullmatch, (columns.code_text(cells, "guess"), _score_text(columns, cells))))


def _fitted(cells: Sequence[str], width: int) -> Sequence[str]:
    """A row made as wide as the header, as far as that can be done.

    Missing cells are added and empty extra ones dropped. Extra cells with text may be a list that was cut at
    its commas.
    """
    if any(cell.strip() for cell in cells[width:]):
        return _with_lists_rejoined(cells)
    padding = [""] * (width - len(cells))
    return [*cells[:width], *padding]


def _with_lists_rejoined(cells: Sequence[str]) -> list[str]:
    """Rejoins an unquoted list such as [1,1,2,2], which the CSV reader has cut at its commas."""
    # Write the row with \0 after each cell, and cut it again only at the \0 outside brackets.
    marked = "".join(f"{cell}\0" for cell in cells)
    rejoined = [cell.removesuffix("\0") for cell in _CELL_WITH_LISTS.findall(marked)]
    return [cell.replace("\0", ",") for cell in rejoined]  # those inside brackets were commas


def _starts_like_a_turn(cells: Sequence[str]) -> bool:
    """Whether one of a row's first three cells is a code, and the row is no # comment."""
    return any(map(_is_code, cells[:3])) and not cells[0].startswith("#")


@lru_cache(maxsize=256)  # the rows of one game mostly start alike
def _is_footer(first_cell: str) -> bool:
    """Whether a row starts with a word such as "Total:" or "Grand total"."""
    return first_cell.strip().removesuffix(":").lower().removeprefix("grand ") in _FOOTERS


def text_of_row(cells: Sequence[str]) -> str:
    """A row as a printed line: `Pegs: 4` for a name and its value, and else its cells between bars."""
    filled = [" ".join(cell.split()) for cell in cells if cell.strip()]
    if len(filled) == 2 and filled[0][:1].isalpha():
        name, value = filled
        return f"{name.rstrip(':')}: {value}"
    return " | ".join(filled).replace(": | ", ": ")


def _is_code(cell: str) -> bool:
    """Whether a cell reads as a code, and is more like one than a plain word is."""
    try:
        return bool(read_code_cell(cell) and _LIKE_A_CODE.search(cell))
    except InputError:
        return False
