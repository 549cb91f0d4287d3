"""xlsx workbooks: each sheet is a table."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import IO, Any

from mastermind import limits
from mastermind.errors import quoted
from mastermind.logs.collector import Collector
from mastermind.logs.records import ReadOptions, Record, UnreadableFile
from mastermind.logs.tables import PREVIEW, NumberedCells, TableReader, header_of

_BARE_FORMULA = re.compile(rb'(?<!t="str")><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_MOST_ROWS = 2**20  # Excel's own limit


def is_workbook(start: bytes) -> bool:
    return start.startswith(b"PK\x03\x04")


def read_workbook(file: IO[bytes], options: ReadOptions) -> Iterator[Record]:
    table = TableReader(Collector(options, numeric=True))
    sheets = _sheets(file)
    headed = [any(header_of(cells, False) for _, cells in islice(_rows(sheet), PREVIEW)) for sheet in sheets]
    for sheet, has_header in zip(sheets, headed):
        table.text.games.begin(None)
        table.text.games.sheet = sheet.title if sum(headed) > 1 else None
        if has_header or not any(headed):
            yield from table.read(_rows(sheet), has_header)
        elif any(any(cells) for _, cells in islice(_rows(sheet), PREVIEW)):
            table.text.games.skip(None, f"sheet {sheet.title}, which has no header of turns")
    yield from table.text.finish()


def _sheets(file: IO[bytes]) -> list[Any]:
    import openpyxl

    try:
        archive = zipfile.ZipFile(file)
        if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK:
            raise UnreadableFile(f"a workbook may unpack to {limits.WORKBOOK // 10**6} MB at most: use CSV")
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            return list(
                openpyxl.load_workbook(file, read_only=True, data_only=_has_values(archive)).worksheets
            )
    except UnreadableFile:
        raise
    except Exception as error:  # openpyxl has no exception class of its own for damage
        raise UnreadableFile(f"this zip file is no xlsx workbook: {quoted(error)}") from error


def _has_values(archive: zipfile.ZipFile) -> bool:
    """False if nothing has computed the formulas. They are then shown, rather than read as empty."""
    for name in archive.namelist():
        if name.startswith("xl/worksheets/sheet"):
            with archive.open(name) as sheet:
                if any(map(_BARE_FORMULA.search, iter(partial(sheet.read, 2**20), b""))):
                    return False
    return True


def _rows(sheet: Any) -> Iterator[NumberedCells]:
    line = 0
    try:
        sheet.reset_dimensions()  # some writers state them wrongly, which would cut rows off
        for line, row in enumerate(sheet.iter_rows(), 1):
            if line > _MOST_ROWS:
                raise ValueError(f"more than {_MOST_ROWS:,} rows")
            yield line, [_text(cell) for cell in row]
    except Exception as error:
        raise UnreadableFile(f"sheet {quoted(sheet.title)} is damaged: {quoted(error)}", line + 1) from error


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        # A format such as 0000 is how a sheet shows a code's leading zeros.
        width = len(cell.number_format) if set(cell.number_format or "") == {"0"} else 1
        return f"{int(value):0{width}}"
    return "" if value is None else str(value)
