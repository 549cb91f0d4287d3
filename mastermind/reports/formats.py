"""JSON and CSV, for programs and spreadsheets."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from mastermind.errors import printable
from mastermind.game import Board, Code
from mastermind.notation.codes import show_code
from mastermind.notation.fields import LABELS

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@lru_cache(maxsize=64)
def board_fields(board: Board, assumed: tuple[str, ...] = ()) -> dict[str, Any]:
    return {**board.summary(), "assumed": assumed}


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(map(_csv_cell, cells))
    return line.getvalue()


def code_cell(code: Code | None) -> str | None:
    """In brackets, so that a spreadsheet keeps a leading zero."""
    return show_code(code) if code else None


def _csv_cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return round(value, 4) + 0.0
    if isinstance(value, list | tuple):
        value = " ".join("?" if item is None else str(item) for item in value)
    if not isinstance(value, str):
        return value
    text = printable(value)
    # A leading quote stops a spreadsheet from running the cell as a formula.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def label_cells(labels: Mapping[str, str]) -> dict[str, str | None]:
    return {kind: labels.get(kind) for kind in LABELS}
