"""The table constraint, in its support encoding.

CP-SAT has its own, `add_allowed_assignments`. But its presolve drops solutions of a dense table while it
enumerates, and still reports OPTIMAL. Users solve our models with its defaults, so we never post that one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

Value = TypeVar("Value", str, int)


def require_one_row(
    model: CpModel, rows: Iterable[Sequence[Value]], has_value: Callable[[int, Value], Any]
) -> None:
    """Exactly one of the distinct `rows` is chosen, and each column has that row's value.

    `has_value(column, value)` is the literal that says so. Those literals fix every new Boolean.
    """
    chosen_rows: list[IntVar] = []
    supports = defaultdict[tuple[int, Value], list[IntVar]](list)
    for number, row in enumerate(rows, 1):
        chosen_rows.append(chosen := model.new_bool_var(f"row[{number}]"))
        for column, value in enumerate(row):
            supports[column, value].append(chosen)
    model.add_exactly_one(chosen_rows)
    for (column, value), rows_with_it in supports.items():
        model.add(LinearExpr.sum(rows_with_it) == has_value(column, value))
