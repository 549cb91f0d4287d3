"""xlsx workbooks: each sheet is a table."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from mastermind import limits
from mastermind.errors import quoted
from mastermind.logs.columns import header_of
from mastermind.logs.events import Event, FreeText, Sheet, Start
from mastermind.logs.formats.tables import NumberedCells, table_events, text_of_row
from mastermind.logs.records import Diagnostic, ReadOptions, UnreadableFile

_MOST_ROWS = 2**20  # Excel's own limit
_EXACT = 10**15  # Excel keeps no more digits of a number


def is_workbook(start: bytes) -> bool:
    return start.startswith(b"PK\x03\x04")


def read_workbook(file: IO[bytes], options: ReadOptions) -> Iterator[Event | FreeText]:
    # openpyxl warns of styles and extensions, which do not matter here, for as long as sheets are read.
    warnings.filterwarnings("ignore", module="openpyxl")
    sheets = _sheets(file)
    headed = [any(header_of(cells) for _, cells in sheet.rows()) for sheet in sheets]
    for sheet, has_header in zip(sheets, headed):
        yield from (Start(None), Sheet(sheet.title if sum(headed) > 1 else None, is_numeric=True))
        if sheet.is_hidden:
            yield Diagnostic(
                "hidden-sheet", "note", None, f"the sheet {quoted(sheet.title)} is hidden, and was read too"
            )
        if has_header:
            yield from table_events(sheet.rows, options)
        else:  # beside sheets that have a header, it is taken for notes
            yield FreeText(
                [text_of_row(cells) for _, cells in sheet.rows()], None, "notes" if any(headed) else "log"
            )


class _Sheet:
    """A sheet, opened once for its values and once for its formulas."""

    def __init__(self, values: Any, formulas: Any, asks_to_compute: bool) -> None:
        for sheet in (values, formulas):
            sheet.reset_dimensions()  # some writers state them wrongly, which would cut rows off
        self.title: str = values.title
        self.is_hidden = values.sheet_state != "visible"
        self._sheets, self._is_computed = (values, formulas), True
        if asks_to_compute:
            self._is_computed = any(cell.value for cell, source in self._pairs() if source.data_type == "f")

    def _pairs(self) -> Iterator[tuple[Any, Any]]:
        return zip(*(chain.from_iterable(sheet.iter_rows()) for sheet in self._sheets))

    def rows(self) -> Iterator[NumberedCells]:
        line = 0
        try:
            for line, rows in enumerate(zip(*(sheet.iter_rows() for sheet in self._sheets)), 1):
                if line > _MOST_ROWS:
                    raise ValueError(f"more than {_MOST_ROWS:,} rows")
                yield line, list(map(self._text, *rows))
        except Exception as error:
            raise UnreadableFile(
                f"sheet {quoted(self.title)} is damaged: {quoted(error)}", line + 1
            ) from error

    def _text(self, cell: Any, source: Any) -> str:
        from openpyxl.utils.escape import unescape

        value = cell.value
        is_missing = (value is None and cell.data_type != "str") or (value == 0 and not self._is_computed)
        if source.data_type == "f" and is_missing:
            return str(source.value) if isinstance(source.value, str) else "=FORMULA"
        if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
            # A format such as 0000 is how a sheet shows a code's leading zeros.
            width = len(cell.number_format) if set(cell.number_format or "") == {"0"} else 1
            return f"{int(value):0{width}}" if abs(value) < _EXACT else f"{value:.2E}"
        return "" if value is None else unescape(str(value))


def _sheets(file: IO[bytes]) -> list[_Sheet]:
    import openpyxl

    try:
        archive = zipfile.ZipFile(file)
        if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK:
            raise UnreadableFile(f"a workbook may unpack to {limits.WORKBOOK // 10**6} MB at most: use CSV")
        values, formulas = (
            openpyxl.load_workbook(file, read_only=True, data_only=only) for only in (True, False)
        )
        # Libraries that cannot compute store 0 for each formula, and ask the spreadsheet to do it on opening.
        parts = (name for name in archive.namelist() if name.count("/") == 1 and name.endswith(".xml"))
        asks = any(
            re.search(rb'fullCalcOnLoad="(1|true)"', archive.read(name))
            for name in parts
            if "Strings" not in name
        )
        return [_Sheet(*pair, asks) for pair in zip(values.worksheets, formulas.worksheets)]
    except UnreadableFile:
        raise
    except Exception as error:  # openpyxl has no exception class of its own for damage
        raise UnreadableFile(f"this zip file is no xlsx workbook: {quoted(error)}") from error
