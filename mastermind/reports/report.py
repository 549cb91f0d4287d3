"""What `check` says of one game, and its columns in JSON, in CSV and in a data frame."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from mastermind.game import Board, Code, Turn
from mastermind.game.palette import spec_of
from mastermind.logs.records import Diagnostic
from mastermind.model.problem import Given
from mastermind.notation.drawing import as_html, brief
from mastermind.reasoning.repairs import Repair
from mastermind.reasoning.turn_checks import (
    WrongScore,
)
from mastermind.reasoning.verdict import Verdict
from mastermind.reports.columns import Column, Table, label_columns
from mastermind.reports.formats import board_fields, code_cell


@dataclass(slots=True)
class Report:
    """What `check` says of one game. docs/transcripts.md describes the fields."""

    file: str
    game: str
    board: Board
    assumed: tuple[str, ...]
    turns: list[Turn]
    lines: list[int | None]
    diagnostics: list[Diagnostic]
    verdict: Verdict = "malformed"
    count: int | None = None
    count_exact: bool = False
    code: Code | None = None
    remaining: list[int | None] = field(default_factory=list)
    first_conflict: int | None = None
    conflict: list[int] = field(default_factory=list)
    repairs: list[Repair] = field(default_factory=list)
    fewest_changes: int | None = None
    fits_if: list[str] = field(default_factory=list)
    wrong_scores: list[WrongScore] = field(default_factory=list)
    ruled_out_guesses: list[int] = field(default_factory=list)
    is_puzzle: bool = False
    won_at: int | None = None
    spare_clues: list[int] | None = None
    givens: tuple[Given, ...] = ()
    conflict_givens: list[int] = field(default_factory=list)
    broken_givens: list[int] = field(default_factory=list)
    number: int = 1
    labels: Mapping[str, str] = field(default_factory=dict)
    estimate: int | None = None
    estimate_error: int | None = None
    invalid_guesses: int = 0
    secret: Code | None = None

    def __repr__(self) -> str:
        return brief("Report", self.board, self.turns, self.givens, self.verdict)

    def _repr_html_(self) -> str:
        return as_html(repr(self), self.board, self.turns)

    @property
    def fails(self) -> bool:
        """Whether the clues contradict each other or the recorded secret."""
        if self.verdict == "contradictory" or self.broken_givens:
            return True
        if not (self.wrong_scores or self.board.lies.least):
            return False
        return any(found.code in ("wrong-score", "too-few-lies") for found in self.diagnostics)

    @property
    def ok(self) -> bool:
        return self.verdict in ("unique", "ambiguous") and not self.fails

    def as_record(self) -> dict[str, Any]:
        """One flat row, for a data frame. The labels and the parts of the board are fields of their own."""
        record: dict[str, Any] = {}
        for name, value in REPORT_COLUMNS.fields(self, "record").items():
            record |= value if isinstance(value, Mapping) else {name: value}
        return record


def _as_objects(items: Iterable[Repair | WrongScore | Diagnostic]) -> list[dict[str, Any]]:
    return [item._asdict() for item in items]


def _flat_board(report: Report) -> dict[str, Any]:
    """The parts of a report's board, with its colours in one string such as "1-6"."""
    return {**report.board.summary(), "colors": spec_of(report.board.colors)}


def _board_column(part: str, csv_group: int = 0) -> Column:
    """A column of CSV for one part of the board. JSON has the board as one object."""
    return Column(
        part, json=False, csv=lambda report: board_fields(report.board).get(part), csv_group=csv_group
    )


def _repairs_cell(report: Report) -> list[str]:
    return [f"{turn}:{score}" for turn, score in report.repairs]


def _fits_if_cell(report: Report) -> str:
    """The flags without their first dashes, which a spreadsheet would take for a formula."""
    return "; ".join(flags.removeprefix("--") for flags in report.fits_if)


def _wrong_scores_cell(report: Report) -> list[str]:
    return [f"{turn}:{recorded}->{actual}" for turn, recorded, actual in report.wrong_scores]


def _diagnostics_cell(report: Report) -> str:
    return "; ".join(f"{found.code}: {found.message}" for found in report.diagnostics)


REPORT_COLUMNS = Table(
    Column("file", record=True),
    Column("game", record=True),
    Column("number", record=True, csv_group=2),
    Column("labels", csv=False, record=True),
    *label_columns(attrgetter("labels"), csv_group=2),
    Column(
        "board", json=lambda report: board_fields(report.board, report.assumed), csv=False, record=_flat_board
    ),
    _board_column("pegs"),
    Column("colors", json=False, csv=lambda report: spec_of(report.board.colors)),
    _board_column("repeats"),
    _board_column("scoring"),
    _board_column("guesses", csv_group=3),
    _board_column("lies", csv_group=3),
    Column("assumed", json=False),
    Column("verdict", record=True),
    Column("ok", record=True),
    Column("count", record=True),
    Column("count_exact", record=True),
    Column("estimate", csv_group=2),
    Column("estimate_error", csv_group=2),
    Column(
        "code",
        csv=lambda report: code_cell(report.code),
        record=lambda report: code_cell(report.code),
        record_group=2,
    ),
    Column("turns", json=False, csv=False, record=lambda report: len(report.turns), record_group=2),
    Column("remaining"),
    Column("first_conflict", record=True, record_group=1),
    Column("conflict"),
    Column("conflict_givens", csv_group=1),
    Column("repairs", json=lambda report: _as_objects(report.repairs), csv=_repairs_cell),
    Column("fewest_changes", record=True, record_group=1),
    Column("fits_if", csv=_fits_if_cell),
    Column(
        "wrong_scores",
        json=lambda report: _as_objects(report.wrong_scores),
        csv=_wrong_scores_cell,
        record=lambda report: len(report.wrong_scores),
        record_group=2,
    ),
    Column("ruled_out_guesses", record=lambda report: len(report.ruled_out_guesses), record_group=2),
    Column("invalid_guesses", record=True, csv_group=3, record_group=2),
    Column("won_at", record=True),
    Column("spare_clues"),
    Column("diagnostics", json=lambda report: _as_objects(report.diagnostics), csv=_diagnostics_cell),
)
