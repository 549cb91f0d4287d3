"""xlsx workbooks: each sheet is a table."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from mastermind import limits
from mastermind.errors import quoted
from mastermind.game import Settings
from mastermind.logs.columns import header_of
from mastermind.logs.events import Event, FreeText, GameStart, Sheet
from mastermind.logs.formats.tables import NumberedCells, table_events, text_of_row
from mastermind.logs.records import Diagnostic, UnreadableFile

_MOST_ROWS = 2**20  # Excel's own limit
_SMALLEST_ROUNDED = 10**15  # Excel keeps no more digits of a number


def is_workbook(start: bytes) -> bool:
    return start.startswith(b"PK\x03\x04")


def read_workbook(file: IO[bytes], flags: Settings) -> Iterator[Event | FreeText]:
    """Yields the events of every sheet of a workbook.

    A sheet with no header is read as a printed log. But if another sheet has a header, it is taken for notes.
    """
    # openpyxl warns of styles and extensions, which do not matter here, for as long as sheets are read.
    warnings.filterwarnings("ignore", module="openpyxl")
    sheets = _sheets(file)
    tables = [sheet for sheet in sheets if any(header_of(cells) for _, cells in sheet.rows())]
    for sheet in sheets:
        yield GameStart(None)
        yield Sheet(sheet.title if len(tables) > 1 else None, is_numeric=True)
        if sheet.is_hidden:
            message = f"the sheet {quoted(sheet.title)} is hidden, and was read too"
            yield Diagnostic("hidden-sheet", "note", None, message)
        if sheet in tables:
            yield from table_events(sheet.rows, flags)
        else:
            lines = [text_of_row(cells) for _, cells in sheet.rows()]
            yield FreeText(lines, None, "notes" if tables else "log")


class _Sheet:
    """A sheet, opened once for its values and once for its formulas."""

    def __init__(self, value_sheet: Any, formula_sheet: Any, may_have_placeholders: bool) -> None:
        for sheet in (value_sheet, formula_sheet):
            sheet.reset_dimensions()  # some writers state them wrongly, which would cut rows off
        self.title: str = value_sheet.title
        self.is_hidden = value_sheet.sheet_state != "visible"
        self._values, self._formulas = value_sheet, formula_sheet
        self._is_computed = not may_have_placeholders or self._has_a_computed_formula()

    def _has_a_computed_formula(self) -> bool:
        cells = chain.from_iterable(self._values.iter_rows())
        sources = chain.from_iterable(self._formulas.iter_rows())
        return any(cell.value for cell, source in zip(cells, sources) if source.data_type == "f")

    def rows(self) -> Iterator[NumberedCells]:
        """Each row with its number, as the texts of its cells."""
        line = 0
        try:
            for cells, sources in zip(self._values.iter_rows(), self._formulas.iter_rows()):
                line += 1
                if line > _MOST_ROWS:
                    raise ValueError(f"more than {_MOST_ROWS:,} rows")
                yield line, [self._text(cell, source) for cell, source in zip(cells, sources)]
        except Exception as error:  # openpyxl has no exception class of its own for damage
            raise UnreadableFile(
                f"sheet {quoted(self.title)} is damaged: {quoted(error)}", line + 1
            ) from error

    def _text(self, cell: Any, source: Any) -> str:
        """The text that the sheet shows in a cell.

        `source` is the same cell with its formula. For a formula that was never computed, the formula itself
        is returned.
        """
        from openpyxl.utils.escape import unescape

        value = cell.value
        # "str" is a formula whose result is empty text.
        has_no_value = value is None and cell.data_type != "str"
        is_placeholder = value == 0 and not self._is_computed
        if source.data_type == "f" and (has_no_value or is_placeholder):
            return source.value if isinstance(source.value, str) else "=FORMULA"
        if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
            return _whole_number_text(value, cell.number_format or "")
        return "" if value is None else unescape(str(value))


def _whole_number_text(value: float, number_format: str) -> str:
    """The text of a whole number, with the leading zeros that a format such as 0000 shows.

    A number too long for Excel to keep is written as 1.23E+15, so that it is later refused as rounded.
    """
    if abs(value) >= _SMALLEST_ROUNDED:
        return f"{value:.2E}"
    width = len(number_format) if set(number_format) == {"0"} else 1
    return f"{int(value):0{width}}"


def _sheets(file: IO[bytes]) -> list[_Sheet]:
    import openpyxl

    try:
        archive = zipfile.ZipFile(file)
        if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK:
            raise UnreadableFile(f"a workbook may unpack to {limits.WORKBOOK // 10**6} MB at most: use CSV")
        values = openpyxl.load_workbook(file, read_only=True, data_only=True)
        formulas = openpyxl.load_workbook(file, read_only=True, data_only=False)
        may_have_placeholders = _asks_for_recalculation(archive)
        return [_Sheet(*pair, may_have_placeholders) for pair in zip(values.worksheets, formulas.worksheets)]
    except UnreadableFile:
        raise
    except Exception as error:  # openpyxl has no exception class of its own for damage
        raise UnreadableFile(f"this zip file is no xlsx workbook: {quoted(error)}") from error


def _asks_for_recalculation(archive: zipfile.ZipFile) -> bool:
    """Whether a workbook asks to be computed on opening, as it does if a library stored 0 for
    each formula.
    """
    for name in archive.namelist():
        # The main part is usually xl/workbook.xml.
        may_be_main_part = name.count("/") == 1 and name.endswith(".xml") and "Strings" not in name
        if may_be_main_part and re.search(rb'fullCalcOnLoad="(1|true)"', archive.read(name)):
            return True
    return False
