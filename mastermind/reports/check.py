"""Judging one recorded game."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from mastermind.deadline import Deadline
from mastermind.errors import InputError, OutOfTime
from mastermind.game import Board, Code, Turn
from mastermind.game.palette import spec_of
from mastermind.logs.games import RecordedGame
from mastermind.logs.records import Diagnostic
from mastermind.model.choice import Solver
from mastermind.model.engine import Engine
from mastermind.model.problem import Given
from mastermind.notation.codes import show_code
from mastermind.notation.drawing import as_html, brief
from mastermind.reasoning.conflicts import spare_clues
from mastermind.reasoning.other_rules import fitting_variants, is_usual_widening
from mastermind.reasoning.repairs import Repair
from mastermind.reasoning.turn_checks import (
    WrongScore,
    broken_givens,
    ruled_out_guesses,
    won_at,
    wrong_scores,
)
from mastermind.reasoning.verdict import Verdict, judge
from mastermind.reports import remarks
from mastermind.reports.contradiction import Contradiction, account_for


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
        return as_html(repr(self), self.turns)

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
        """One flat row, for a data frame."""
        plain = ("verdict", "ok", "count", "count_exact", "won_at", "first_conflict", "fewest_changes")
        return {
            "file": self.file,
            "game": self.game,
            "number": self.number,
            **self.labels,
            **self.board.summary(),
            "colors": spec_of(self.board.colors),
            **{name: getattr(self, name) for name in plain},
            "code": self.code and show_code(self.code),
            **{name: len(getattr(self, name)) for name in ("turns", "wrong_scores", "ruled_out_guesses")},
            "invalid_guesses": self.invalid_guesses,
        }


def check_game(game: RecordedGame, solver: Solver, find_spare: bool = False) -> Report:
    board, problem, deadline = game.board, game.problem, solver.deadline()
    report = Report(game.file, game.name, board, game.assumed, game.turns, game.lines, list(game.diagnostics))
    report.number, report.labels, report.invalid_guesses = game.number, game.labels, game.invalid_guesses
    report.secret, report.is_puzzle = game.secret, game.is_puzzle
    if game.malformed:
        return report
    try:
        engine = solver.choose(board, "survey")
        report.verdict, report.code, total, report.remaining = judge(engine, problem, deadline, game.secret)
    except InputError as error:
        report.diagnostics.append(Diagnostic("bad-board", "error", None, str(error)))
        return report
    report.count, report.count_exact = total
    report.estimate, report.estimate_error = total.estimate or (None, None)
    report.givens, report.won_at = game.givens, won_at(problem)
    report.ruled_out_guesses = ruled_out_guesses(problem)
    if game.secret:
        report.wrong_scores = wrong_scores(problem, game.secret)
        report.broken_givens = broken_givens(problem, game.secret)
        report.diagnostics += remarks.on_secret(game, game.secret, report.wrong_scores, report.broken_givens)
    elif board.lies.most and report.verdict == "unique" and report.code:
        report.diagnostics += remarks.on_secret(game, report.code, wrong_scores(problem, report.code), ())
    if report.code:
        report.fewest_changes = 0
    if report.verdict == "contradictory":
        _add_contradiction(report, game, account_for(problem, solver, deadline, game.secret))
    elif report.wrong_scores and report.fails:
        report.fits_if = [v.flags for v in fitting_variants(problem, game.secret, solver, deadline)[0]]
    if report.verdict == "unknown" and not report.conflict and not report.conflict_givens:
        message = f"no verdict within {solver.time_limit:g} s; --time-limit allows more"
        report.diagnostics.append(Diagnostic("undecided", "warning", game.line_of(1), message))
    if find_spare and report.code:
        _add_spare(report, game, engine, deadline)
    report.diagnostics += remarks.on_play(
        game, [] if report.is_puzzle else report.ruled_out_guesses, report.won_at
    )
    return report


def _add_contradiction(report: Report, game: RecordedGame, found: Contradiction) -> None:
    first = found.first_conflict
    report.first_conflict, report.conflict, report.conflict_givens = first or None, found.turns, found.givens
    report.repairs, report.fewest_changes = found.repairs, found.fewest_changes
    report.fits_if = [variant.flags for variant in found.variants]
    if first:
        report.remaining[first - 1 :] = [0] * (len(game.turns) - first + 1)
    wider = next((variant for variant in found.variants if is_usual_widening(variant, game.board)), None)
    if wider and "colors" in game.assumed:
        report.verdict, report.count_exact = "unknown", False
        report.diagnostics.append(remarks.on_assumed_colors(game, wider))
    else:
        report.diagnostics += remarks.on_contradiction(game, found)


def _add_spare(report: Report, game: RecordedGame, engine: Engine, deadline: Deadline) -> None:
    try:
        turns, givens = game.problem.numbers(spare_clues(engine.for_one_game(), game.problem, deadline))
    except OutOfTime:
        report.diagnostics.append(Diagnostic("incomplete", "warning", None, "time ran out for spare clues"))
        return
    report.spare_clues = turns
    report.diagnostics += remarks.on_spare(game, turns, givens)


@dataclass
class Summary:
    verdicts: Counter[str] = field(default_factory=Counter)
    warnings: Counter[str] = field(default_factory=Counter)  # games, by diagnostic code
    assumed: Counter[tuple[Board, tuple[str, ...]]] = field(default_factory=Counter)
    failing: Counter[str] = field(default_factory=Counter)  # games, by file
    mended: Counter[tuple[str, str]] = field(default_factory=Counter)  # games, by file and flags
    totals: Counter[str] = field(default_factory=Counter)

    def add(self, reports: list[Report]) -> None:
        read = [report for report in reports if report.verdict != "malformed"]
        failing = [report for report in read if report.fails]
        wins = [report.won_at for report in read if report.won_at]
        self.verdicts.update([report.verdict for report in reports])
        found = [(code, severity) for r in reports for code, severity in {d[:2] for d in r.diagnostics}]
        self.warnings.update([code for code, severity in found if severity == "warning"])
        self.assumed.update([(report.board, report.assumed) for report in read if report.assumed])
        self.failing.update([report.file for report in failing])
        self.mended.update([(report.file, flags) for report in failing for flags in report.fits_if])
        self.totals.update(
            passed_over=found.count(("skipped-text", "note")),
            won=len(wins),
            turns_to_win=sum(wins),
            invalid_in_wins=sum([report.invalid_guesses for report in read if report.won_at]),
            guesses=sum([len(report.turns) for report in read if not report.is_puzzle]),
            mendable=sum(
                [report.verdict == "ambiguous" or (report.is_puzzle and report.fails) for report in read]
            ),
            ruled_out=sum([len(report.ruled_out_guesses) for report in read if not report.is_puzzle]),
            wrong=sum([bool(report.wrong_scores) for report in failing]),
        )

    def merge(self, other: "Summary") -> None:
        for name, counter in vars(other).items():
            getattr(self, name).update(counter)

    def cures(self) -> dict[str, list[str]]:
        """For each file, the other rules that mend all of its failing games."""
        cures: dict[str, list[str]] = {}
        for (file, flags), games in self.mended.items():
            if games == self.failing[file]:
                cures.setdefault(file, []).append(flags)
        return cures
