"""Codes and scores in the cells of a table."""

import re
from functools import lru_cache

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.notation.codes import Written, split_code
from mastermind.notation.lines import tidy
from mastermind.notation.scores import WrittenScore, read_number, read_score


def unwrap(cell: str) -> str:
    """A cell without what spreadsheets add: ="0471", '0471, 471.0 and 1,122."""
    cell = tidy(cell[: limits.TURN_TEXT + 1])
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", cell):
        raise InputError(f"a spreadsheet has rounded this code to {cell}: format its column as text")
    if re.fullmatch(r"(\d{4}-\d\d-\d\d )?\d\d:\d\d:00", cell):
        raise InputError(
            f"a spreadsheet has turned this into the date or time {cell}: format its column as text"
        )
    if re.match(r'=[^"]', cell):
        raise InputError(
            f"the formula {quoted(cell)} was never computed: open the file in a spreadsheet and save it"
        )
    if re.fullmatch(r"\d\d?([,. ']\d{3})+", cell) and not re.fullmatch(r"\d+\.0+", cell):
        return re.sub(r"\D", "", cell)
    found = re.fullmatch(r"""="(.*)"|'([^']*)|(\d+)\.0+|"([^"]*)\"""", cell)
    return found[found.lastindex or 0] if found else cell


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
    numbers = []
    for cell in (exact, near) if near.strip() else (exact,):
        text = unwrap(cell)
        try:
            numbers.append(read_number(text))
        except ValueError:
            problem = f"{quoted(cell)} is no number of pegs" if cell.strip() else "this turn has no score"
            if near.strip() and not cell.strip():
                problem += " for exact matches"
            raise InputError(problem) from None
    return (
        WrittenScore(numbers[0], numbers[1]) if len(numbers) == 2 else WrittenScore(numbers[0], None, "lone")
    )
