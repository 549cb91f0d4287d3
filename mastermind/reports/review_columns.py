"""The fields of a review: one object for a game in JSON, and one row for each turn in CSV."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any, NamedTuple

from mastermind.reports.columns import Column, Table, label_columns
from mastermind.reports.formats import board_fields, code_cell, record_line
from mastermind.reports.review import Review, TurnReview


class _Row(NamedTuple):
    review: Review
    turn: TurnReview


TURN_COLUMNS = Table(
    Column("file", json=False, csv=attrgetter("review.file")),
    Column("game", json=False, csv=attrgetter("review.game")),
    Column("number", json=False, csv=attrgetter("review.number"), csv_group=2),
    *label_columns(attrgetter("review.labels"), csv_group=2),
    Column("turn"),
    Column("guess", csv=lambda row: code_cell(row.turn.guess)),
    Column("score", csv=False),
    Column("exact", json=False, csv=attrgetter("turn.score.exact")),
    Column("near", json=False, csv=attrgetter("turn.score.near")),
    Column("before"),
    Column("after"),
    Column("ruled_out_by", csv_group=1),
    Column("bits"),
    Column("expected_bits"),
    Column("best_guess", csv=lambda row: code_cell(row.turn.best_guess)),
    Column("best_expected_bits"),
    Column("estimated", csv_group=1),
    Column("estimate", csv_group=2),
    Column("estimate_error", csv_group=2),
    Column("guesses_lost", csv_group=2),
    Column("luck"),
    Column("skill"),
    part="turn",
)


def _turns(review: Review, output: str) -> list[dict[str, Any]]:
    return [TURN_COLUMNS.fields(_Row(review, turn), output) for turn in review.turns]


_GAME_COLUMNS = Table(
    Column("file"),
    Column("game"),
    Column("number"),
    Column("labels"),
    Column("board", json=lambda review: board_fields(review.board, review.assumed)),
    Column("invalid_guesses"),
    Column("turns", json=lambda review: _turns(review, "json")),
    Column("diagnostics", json=lambda review: [found._asdict() for found in review.diagnostics]),
)


def review_lines(review: Review, form: str) -> Iterator[str]:
    """A review as one line of "json", or as a line of "csv" for each turn."""
    rows = [_GAME_COLUMNS.fields(review, form)] if form == "json" else _turns(review, form)
    return (record_line(row, form) for row in rows)
