"""A report's fields, listed once for JSON, for CSV and for a data frame."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from mastermind.notation.fields import LABELS

Getter = Callable[[Any], Any]
Output = Literal["json", "csv", "record"]


class Column(NamedTuple):
    """One field.

    Each output has it as the attribute of its name (True), as a function gives it, or not at all.
    """

    name: str
    json: bool | Getter = True
    csv: bool | Getter = True
    record: bool | Getter = False
    # Columns are sorted by group, since people find them by place. One that is added gets a new last group.
    csv_group: int = 0
    record_group: int = 0


class Table:
    """The columns of one kind of report. With `part`, plain attributes are those of that part of an item."""

    def __init__(self, *columns: Column, part: str = "") -> None:
        self._prefix = f"{part}." if part else ""
        self._getters = {
            "json": self._getters_for("json", columns),
            "csv": self._getters_for("csv", sorted(columns, key=lambda column: column.csv_group)),
            "record": self._getters_for("record", sorted(columns, key=lambda column: column.record_group)),
        }

    def _getters_for(self, output: Output, columns: Sequence[Column]) -> list[tuple[str, Getter]]:
        """The name of each column that this output has, and the function that gets its value."""
        getters = []
        for column in columns:
            if choice := getattr(column, output):
                getters.append(
                    (column.name, attrgetter(self._prefix + column.name) if choice is True else choice)
                )
        return getters

    def names(self, output: str) -> list[str]:
        return [name for name, _ in self._getters[output]]

    def fields(self, item: Any, output: str) -> dict[str, Any]:
        return {name: get(item) for name, get in self._getters[output]}


def label_columns(labels_of: Getter, csv_group: int) -> Iterator[Column]:
    """A column of CSV for each kind of label: model, player and student."""

    def label(kind: str, item: Any) -> Any:
        return labels_of(item).get(kind)

    return (Column(kind, json=False, csv=partial(label, kind), csv_group=csv_group) for kind in LABELS)
