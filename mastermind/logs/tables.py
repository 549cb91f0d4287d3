"""Tables with a header: CSV, TSV, and text with rules or spaces between the cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from mastermind import limits
from mastermind.errors import InputError
from mastermind.logs.cells import read_code_cell
from mastermind.logs.collector import Collector
from mastermind.logs.columns import Columns
from mastermind.logs.records import ReadOptions, Record, UnreadableFile
from mastermind.logs.source import Source
from mastermind.logs.text import TextReader
from mastermind.notation.lines import tidy

NumberedCells = tuple[int, Sequence[str]]

_END = "\uffff"  # a last row of our own, which an unclosed quote would swallow
_SEPARATORS = (",", ";", "\t", "|", "  ", " ")
_FOOTER = re.compile(r"(grand )?(totals?|sum|average|mean):?", re.IGNORECASE)
PREVIEW = 60  # rows


def is_table(source: Source) -> bool:
    return _separator(source) is not None


def read_table(source: Source, options: ReadOptions) -> Iterator[Record]:
    separator = _separator(source) or ","
    table = TableReader(Collector(options, numeric=separator in ",;\t"), spaced=not separator.strip(" "))
    yield from table.read(_rows(source, separator))
    yield from table.text.finish()


def _separator(source: Source) -> str | None:
    return next((found[0] for found in map(find_header, source.head[:PREVIEW]) if found), None)


def find_header(line: str) -> tuple[str, Columns] | None:
    for separator in _SEPARATORS if re.search("[a-zA-Z]", line) else ():
        if columns := header_of(cells_of(line.replace("\r", ""), separator), spaced=separator == " "):
            return separator, columns
    return None


def cells_of(text: str, separator: str) -> list[str]:
    if separator in ",;\t":
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    pattern = {"|": r"\|", "  ": r"\s{2,}|\t", " ": r"\s+"}[separator]
    # The dot keeps an empty first cell from going with the table's edge.
    return re.split(pattern, tidy(re.sub(r"^\s*[|│┃║]", "|.", text)).removeprefix("."))


def _rows(lines: Iterable[str], separator: str) -> Iterator[NumberedCells]:
    if separator not in ",;\t":
        yield from ((line, cells_of(text, separator)) for line, text in enumerate(lines, 1))
        return
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE))
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if cells != [_END]:
                    raise csv.Error("the file ends inside it")
                return
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableFile(f"cannot read this row, perhaps for an unclosed quote: {error}", line) from error


def header_of(cells: Sequence[str], spaced: bool) -> Columns | None:
    if not 1 < len(cells) < 1000:
        return None
    columns = Columns([tidy(cell[:200]) for cell in cells])
    # Words between spaces are more often a sentence than a header, and "guess 12 black 1" is a turn.
    prose = spaced and (columns.known_share < 0.7 or any(map(str.isdigit, cells)))
    return columns if columns.holds_turns and not prose else None


class TableReader:
    def __init__(self, games: Collector, spaced: bool = False) -> None:
        self.text = TextReader(games)
        self._games = games
        self._spaced = spaced
        self._columns: Columns | None = None

    def read(self, rows: Iterator[NumberedCells], headed: bool = True) -> Iterator[Record]:
        """`headed` says that a header is coming; without one, the rows are read as text."""
        self._columns = None
        for line, cells in rows:
            if columns := header_of(cells, self._spaced):
                preview = list(islice(rows, PREVIEW))
                self._start(columns, preview)
                rows = chain(preview, rows)
                break
            self._as_text(cells, line, title=headed)
            yield from self._games.drain()
        for line, cells in rows:
            self._row(cells, line)
            yield from self._games.drain()

    def _start(self, columns: Columns, preview: list[NumberedCells]) -> None:
        self._columns = columns
        if columns.is_doubled:
            raise UnreadableFile("two tables stand side by side: put one below the other")
        if rows := [cells for _, cells in preview if len(cells) == len(columns.names) and any(cells)]:
            columns.learn_from(rows)
        self.text.near_first = columns.at.get("near", 1000) < columns.at.get("exact", 0)

    def _row(self, cells: Sequence[str], line: int) -> None:
        assert self._columns is not None
        columns, width = self._columns, len(self._columns.names)
        if len(cells) != width:
            if self._spaced:
                self._odd_row(cells, line)
                return
            cells = self._fitted(cells, width)
        if _FOOTER.fullmatch(cells[0].strip()):
            self._games.skip(line, " ".join(cells))
        elif len(cells) != width:
            self._odd_row(cells, line, f"this row has {len(cells)} cells, and the header has {width}")
        elif not self._holds_turn(cells):
            self._odd_row(cells, line)
        else:
            columns.feed(cells, self._games, line)

    @staticmethod
    def _fitted(cells: Sequence[str], width: int) -> Sequence[str]:
        """Pads a short row; in a long one, drops empty cells at the end or rejoins an unquoted list."""
        if len(cells) > width and any(cell.strip() for cell in cells[width:]):
            joined = re.findall(r"(?:\[[^][]*]|\([^()]*\)|[^\0])*+\0", "\0".join(cells) + "\0")
            return [cell[:-1].replace("\0", ",") for cell in joined]
        return [*cells[:width], *[""] * (width - len(cells))]

    def _holds_turn(self, cells: Sequence[str]) -> bool:
        """Whether a row is data. A bad guess beside a score is data too, and is reported as such."""
        assert self._columns is not None
        columns = self._columns
        guess = columns.code_text(cells, "guess")
        score = columns.cell(cells, "exact" if "exact" in columns.at else "score")
        if guess.isdigit() and not self._spaced:
            return True
        if re.match(r"#|[-=: ]+$", cells[0].strip()):
            return bool(re.match(r"\s*#(\d|[A-Z/0]+[!?]?$)", cells[0]))
        if self._spaced and not re.search(r"\d", score):
            return False
        if not guess or not score:
            return bool(score and re.search(r"\d", score)) or (
                bool(guess) and sum(1 for cell in cells if cell.strip()) > 1 and _is_code(guess)
            )
        return bool(re.search(r"\d", score)) or not header_of(cells, self._spaced)

    def _odd_row(self, cells: Sequence[str], line: int, problem: str | None = None) -> None:
        if columns := header_of(cells, self._spaced):
            assert self._columns is not None
            if columns.names != self._columns.names:
                self._start(columns, [])
            if not columns.at.keys() & {"game", "player", "turn"}:
                self._games.begin(line)
        elif problem and any(map(_is_code, cells[:3])) and not cells[0].startswith("#"):
            self._games.record.fail(line, problem)
        else:
            self._as_text(cells, line)

    def _as_text(self, cells: Sequence[str], line: int, title: bool = False) -> None:
        filled = [cell.strip() for cell in cells if cell.strip()]
        if len(filled) == 2 and filled[0][:1].isalpha() and not self._spaced:
            filled = [f"{filled[0].rstrip(':')}: {filled[1]}"]  # a name and its value
        read = self.text.read_title if title else self.text.read
        read((" " if self._spaced else " | ").join(filled).replace(": | ", ": "), line)


def _is_code(cell: str) -> bool:
    try:
        return bool(read_code_cell(cell)) and bool(re.search(r"\d|[A-Z]{3}|[^\x00-\u2000]|\w[ ,]\w", cell))
    except InputError:
        return False
