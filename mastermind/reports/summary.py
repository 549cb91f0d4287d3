"""Totals over many checked games."""

from collections import Counter
from dataclasses import dataclass, field

from mastermind.game import Board
from mastermind.reports.check import Report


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
            guesses=sum([len(report.turns) for report in read]),
            ruled_out=sum([len(report.ruled_out_guesses) for report in read]),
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
