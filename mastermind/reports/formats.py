"""JSON and CSV, for programs and spreadsheets."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from mastermind.errors import printable
from mastermind.game import Board, Code
from mastermind.notation.codes import show_code

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@lru_cache(maxsize=64)
def board_fields(board: Board, assumed: tuple[str, ...] = ()) -> dict[str, Any]:
    return {**board.summary(), "assumed": assumed}


def record_line(fields: Mapping[str, Any], form: str) -> str:
    """One report as a line of "json" or of "csv"."""
    return to_json(fields) if form == "json" else csv_line(fields.values())


def record_lines(rows: Sequence[Mapping[str, Any]], form: str) -> Iterator[str]:
    """A line of "json" or of "csv" for each report, and for CSV a header above them."""
    if form == "csv" and rows:
        yield csv_line(rows[0].keys())
    for row in rows:
        yield record_line(row, form)


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(map(_csv_cell, cells))
    return line.getvalue()


def code_cell(code: Code | None) -> str | None:
    """A code for CSV: in brackets, so that a spreadsheet keeps a leading zero."""
    return show_code(code) if code else None


def _csv_cell(value: object) -> object:
    """A value as a spreadsheet should get it: a list as words, a float rounded, and text that stays text."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return round(value, 4) + 0.0  # the sum turns -0.0 into 0.0
    if isinstance(value, list | tuple):
        value = " ".join("?" if item is None else str(item) for item in value)
    if not isinstance(value, str):
        return value
    text = printable(value)
    # A leading quote stops a spreadsheet from running the cell as a formula.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
