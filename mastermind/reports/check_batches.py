"""Checking and rendering one batch of games, in whichever process gets it; and adding the results up."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from mastermind import limits
from mastermind.errors import printable
from mastermind.logs.games import RecordedGame
from mastermind.logs.reading import Batch
from mastermind.model.choice import Solver
from mastermind.reports.check import check_game
from mastermind.reports.check_text import report_text
from mastermind.reports.diagnostics import FEW, kind_of
from mastermind.reports.formats import record_line
from mastermind.reports.groups import CheckGroup, group_of
from mastermind.reports.report import REPORT_COLUMNS, Report
from mastermind.reports.style import Style
from mastermind.reports.summary import Summary


class CheckTask(NamedTuple):
    """What is to be done with each batch."""

    solver: Solver
    finds_spare_clues: bool
    ignored_warnings: tuple[str, ...]
    group_by: str | None
    form: str
    style: Style
    verbose: bool


class Quota(NamedTuple):
    """A kind of game, of which text output lists only the first `most`."""

    description: str  # as in "3 more games without errors"
    most: int
    scope: str = ""  # each has a count of its own


class Listed(NamedTuple):
    """What is printed for one game."""

    text: str
    quota: Quota | None = None


@dataclass
class CheckResults:
    """Those of one batch, or of a whole run."""

    summary: Summary = field(default_factory=Summary)
    groups: dict[str, CheckGroup] = field(default_factory=dict)
    failing: list[Report] = field(default_factory=list)  # for a page
    listed: list[Listed] = field(default_factory=list)

    def merge(self, other: "CheckResults") -> None:
        """Adds in a batch's totals, groups and failing games. Its `listed` games are not kept."""
        self.summary.merge(other.summary)
        self.failing += other.failing[: limits.PAGE_GAMES - len(self.failing)]
        for name, group in other.groups.items():
            if name in self.groups:
                self.groups[name].merge(group)
            else:
                self.groups[name] = group


class Quotas:
    """Counts the games of each kind over a whole run, and holds back those beyond their quota."""

    def __init__(self) -> None:
        self._seen = Counter[Quota]()
        self.held_back = Counter[str]()  # by description

    def admitted(self, games: Iterable[Listed]) -> Iterator[str]:
        for text, quota in games:
            if quota:
                self._seen[quota] += 1
            if quota and self._seen[quota] > quota.most:
                self.held_back[quota.description] += 1
            else:
                yield text


def check_batch(task: CheckTask, batch: Batch) -> CheckResults:
    """Checks a batch's games, and sorts them into groups or else renders each."""
    games, results = list(batch.games()), CheckResults()
    reports = [_checked(task, game) for game in games]
    results.summary.add(reports)
    if task.group_by:
        for game, report in zip(games, reports):
            results.groups.setdefault(group_of(game, task.group_by), CheckGroup()).add(game, report)
        if task.form == "html":
            results.failing = [report for report in reports if report.fails or report.verdict == "malformed"]
        if task.form == "text":
            results.listed = [_how_it_was_read(task.style, game) for game in games if game.reading]
    elif task.form == "text":
        results.listed = [_as_text(task, game, report) for game, report in zip(games, reports)]
    else:
        results.listed = [
            Listed(record_line(REPORT_COLUMNS.fields(each, task.form), task.form)) for each in reports
        ]
    return results


def _checked(task: CheckTask, game: RecordedGame) -> Report:
    report = check_game(game, task.solver, task.finds_spare_clues)
    if task.ignored_warnings:
        report.diagnostics = [
            found for found in report.diagnostics if found.code not in task.ignored_warnings
        ]
    return report


def _how_it_was_read(style: Style, game: RecordedGame) -> Listed:
    return Listed(style.wrap(f"{printable(game.file)}: {game.reading}", "  "), Quota("read so", FEW))


def _as_text(task: CheckTask, game: RecordedGame, report: Report) -> Listed:
    text = report_text(task.style, report, task.verbose)
    if game.reading:
        text = f"{task.style.wrap(game.reading, '  ')}\n{text}"
    lists_every_game = task.verbose or task.finds_spare_clues
    return Listed(text, None if lists_every_game else _quota_for(report))


def _quota_for(report: Report) -> Quota | None:
    """The quota of games without errors, or of those in this file with the same first error.

    Others have none.
    """
    if report.ok:
        return Quota("without errors", 20)
    error = next((found for found in report.diagnostics if found.severity == "error"), None)
    if not error:
        return None
    description = f"with the error {error.code}"
    if report.verdict == "malformed":
        return Quota(description, FEW, scope=report.file + kind_of(error))
    return Quota(description, 50, scope=report.file)
