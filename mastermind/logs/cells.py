"""Codes and scores in the cells of a table."""

import re
from functools import lru_cache

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.notation.codes import Written, split_code
from mastermind.notation.lines import tidy
from mastermind.notation.scores import WrittenScore, read_number, read_score

_ROUNDED = re.compile(r"\d([.,]\d+)?[eE]\+\d+")  # 1.23E+15
_DATE_OR_TIME = re.compile(r"(\d{4}-\d\d-\d\d )?\d\d:\d\d:00")  # 01:02:00
_FORMULA = re.compile(r'=[^"]')  # =A1
_THOUSANDS = re.compile(r"\d\d?([,. ']\d{3})+")  # 1,122
_WHOLE_DECIMAL = re.compile(r"\d+\.0+")  # 1.000
_WRAPPED = re.compile(r"""="(.*)"|'([^']*)|(\d+)\.0+|"([^"]*)\"""")  # ="0471", '0471, 471.0 or "0471"


def unwrap(cell: str) -> str:
    """The text of a code's cell, without what spreadsheets add: `="0471"` and `'0471` give 0471, and `1,122`
    gives 1122.

    Raises an InputError if the spreadsheet has destroyed the code.
    """
    cell = tidy(cell[: limits.TURN_TEXT + 1])
    if _ROUNDED.fullmatch(cell):
        raise InputError(f"a spreadsheet has rounded this code to {cell}: format its column as text")
    if _DATE_OR_TIME.fullmatch(cell):
        raise InputError(
            f"a spreadsheet has turned this into the date or time {cell}: format its column as text"
        )
    if _FORMULA.match(cell):
        raise InputError(
            f"the formula {quoted(cell)} was never computed: open the file in a spreadsheet and save it"
        )
    if _THOUSANDS.fullmatch(cell) and not _WHOLE_DECIMAL.fullmatch(cell):  # 1,122 is 1122, but 1.000 is 1
        return re.sub(r"\D", "", cell)
    if wrapped := _WRAPPED.fullmatch(cell):
        return "".join(wrapped.groups(default=""))  # only the group for its kind of wrapping has text
    return cell


@lru_cache(maxsize=50_000)
def read_code_cell(cell: str) -> Written:
    if not (text := unwrap(cell)):
        raise InputError("this turn has no guess")
    return split_code(text)


@lru_cache(maxsize=4096)
def read_score_cell(cell: str) -> WrittenScore:
    if reading := read_score(unwrap(cell)):
        return reading
    raise InputError(f"cannot read the score {quoted(cell)}" if cell.strip() else "this turn has no score")


@lru_cache(maxsize=4096)
def read_number_cells(exact: str, near: str) -> WrittenScore:
    """The score in two cells of one number each. If the second is empty, it is a lone number."""
    if not exact.strip():
        which = " for exact matches" if near.strip() else ""
        raise InputError(f"this turn has no score{which}")
    if not near.strip():
        return WrittenScore(_number_in(exact), None, "lone")
    return WrittenScore(_number_in(exact), _number_in(near))


def _number_in(cell: str) -> int | None:
    text = unwrap(cell)
    try:
        return read_number(text)
    except ValueError:
        raise InputError(f"{quoted(cell)} is no number of pegs") from None
