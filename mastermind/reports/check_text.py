"""What `check` prints for each game, and at the end."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from mastermind.counting.counts import Count, Estimate
from mastermind.errors import printable
from mastermind.game import Board
from mastermind.game.palette import spec_of
from mastermind.model.choice import is_small
from mastermind.model.problem import Problem
from mastermind.notation.words import listed, plural
from mastermind.reasoning.other_rules import has_codes_of_more_colors
from mastermind.reasoning.verdict import Verdict
from mastermind.reports import diagnostics
from mastermind.reports.check import Report, Summary
from mastermind.reports.diagnostics import Repeats
from mastermind.reports.formats import board_fields, code_cell, csv_line, label_cells
from mastermind.reports.style import Style

CSV_HEADER = (
    "file,game,pegs,colors,repeats,scoring,assumed,verdict,ok,count,count_exact,code,remaining,"
    "first_conflict,conflict,repairs,fewest_changes,fits_if,wrong_scores,ruled_out_guesses,won_at,"
    "spare_clues,diagnostics,conflict_givens,number,model,player,student,estimate,estimate_error,guesses,lies,invalid_guesses"
)
_MOST_FINDINGS = 10  # in the text about one game
_VERDICTS = get_args(Verdict)


def report_fields(report: Report) -> dict[str, Any]:
    return {
        "file": report.file,
        "game": report.game,
        "number": report.number,
        "labels": report.labels,
        "board": board_fields(report.board, report.assumed),
        "verdict": report.verdict,
        "ok": report.ok,
        "count": report.count,
        "count_exact": report.count_exact,
        "estimate": report.estimate,
        "estimate_error": report.estimate_error,
        "code": report.code,
        "remaining": report.remaining,
        "first_conflict": report.first_conflict,
        "conflict": report.conflict,
        "conflict_givens": report.conflict_givens,
        "repairs": [repair._asdict() for repair in report.repairs],
        "fewest_changes": report.fewest_changes,
        "fits_if": report.fits_if,
        "wrong_scores": [wrong._asdict() for wrong in report.wrong_scores],
        "ruled_out_guesses": report.ruled_out_guesses,
        "invalid_guesses": report.invalid_guesses,
        "won_at": report.won_at,
        "spare_clues": report.spare_clues,
        "diagnostics": [found._asdict() for found in report.diagnostics],
    }


def report_csv(report: Report) -> str:
    fields = report_fields(report)
    fields |= (
        fields["board"]
        | label_cells(report.labels)
        | {
            "colors": spec_of(report.board.colors),
            "code": code_cell(report.code),
            "repairs": [f"{turn}:{score}" for turn, score in report.repairs],
            "fits_if": "; ".join(flags.removeprefix("--") for flags in report.fits_if),
            "wrong_scores": [
                f"{turn}:{recorded}->{actual}" for turn, recorded, actual in report.wrong_scores
            ],
            "diagnostics": "; ".join(f"{found.code}: {found.message}" for found in report.diagnostics),
        }
    )
    return csv_line(fields.get(name) for name in CSV_HEADER.split(","))


def report_text(style: Style, report: Report, verbose: bool = False) -> str:
    """Errors in full; warnings on a line each; notes only on request, or where they may explain an error."""
    errors = [found for found in report.diagnostics if found.severity == "error"]
    shown = errors if verbose else errors[:_MOST_FINDINGS]
    lines = [] if errors else [_verdict_line(style, report)]
    for found in shown:
        where = diagnostics.place(
            report.file,
            found.line,
            diagnostics.name_of(report.game, report.number, report.labels) if report.turns else None,
        )
        headline, *details = (
            diagnostics.headline(style, found).split("\n")
            if "\n" in found.message
            else [diagnostics.headline(style, found)]
        )
        lines += [headline, f"  --> {where}", *details]
        if found.code in ("contradiction", "impossible-score"):
            lines += diagnostics.clash_rows(style, report.board, report.turns, report.conflict, report.lines)
            lines += diagnostics.given_rows(report.givens, report.conflict_givens)
            lines += diagnostics.help_lines(style, diagnostics.advice_on(report))
    if report.wrong_scores and not report.conflict:
        lines += diagnostics.help_lines(style, diagnostics.advice_on(report))
    if hidden := len(errors) - len(shown):
        lines.append(f"   = and {plural(hidden, 'more error')}, which --verbose shows")
    repeats = Repeats()
    for found in report.diagnostics:
        is_wanted = found.severity == "warning" or (found.severity == "note" and (verbose or errors))
        if is_wanted and (verbose or repeats.admits(found)):
            where = f"  line {found.line}" if found.line else f"  game {printable(report.game[:80])}"
            lines.append(diagnostics.one_line(style, found, where))
    lines += [f"  {line}" for line in repeats.counted()]
    return "\n".join([*lines, ""] if errors else lines)


def _verdict_line(style: Style, report: Report) -> str:
    code = style.code(report.board, report.code) if report.code else ""
    estimate = report.estimate and Estimate(report.estimate, report.estimate_error or 0)
    estimated = f" (an estimate: {estimate})" if estimate else ""
    details = {
        "unique": f"the code is {code}{_on_its_colors(report)}",
        "ambiguous": f"{Count(report.count or 0, report.count_exact)} codes fit{estimated}, such as {code}",
        "unknown": f"{code} fits, and perhaps others" if code else "time ran out",
    }
    if report.verdict == "unknown" and report.fits_if:
        details["unknown"] = "it depends on the colours"
    verdict = style.paint(report.verdict, fg="green" if report.ok else "magenta", bold=True)
    where = diagnostics.place(
        report.file, None, diagnostics.name_of(report.game, report.number, report.labels)
    )
    is_lean = report.spare_clues == [] and all(found.code != "spare-clue" for found in report.diagnostics)
    spare = "; no clue is spare" if is_lean else ""
    return style.wrap(f"{where}: {verdict}, {details[report.verdict]}{spare}", "  ")


def _on_its_colors(report: Report) -> str:
    """Names the colours, unless they were stated or more are shown to admit no other code."""
    if report.verdict != "unique" or "colors" not in report.assumed or report.won_at or not report.code:
        return ""
    if is_small(report.board) and not report.givens and not report.board.lies.most:
        others = Problem(report.board, tuple(report.turns))
        if not has_codes_of_more_colors(others):
            return ""
    return f" if the {report.board.describe(['colors']).replace(' ', ' are ', 1)}"


def summary_text(style: Style, summary: Summary, hidden: Mapping[str, int]) -> str:
    return "\n".join(style.wrap(line, "  ") for line in _summary_lines(style, summary, hidden))


def _summary_lines(style: Style, summary: Summary, hidden: Mapping[str, int]) -> Iterator[str]:
    totals, games = summary.totals, summary.verdicts.total()
    verdicts = ", ".join(f"{summary.verdicts[name]:,} {name}" for name in _VERDICTS if summary.verdicts[name])
    yield style.bold(f"Checked {plural(games, 'game')}") + f": {verdicts}."
    if totals["wrong"]:
        yield f"Scored wrongly for their secret: {plural(totals['wrong'], 'game')}."
    if games > 1 or totals["won"]:
        mean = f", in {totals['turns_to_win'] / totals['won']:.2f} turns on average" if totals["won"] else ""
        if invalid := totals["invalid_in_wins"]:
            mean += (
                f", or {(totals['turns_to_win'] + invalid) / totals['won']:.2f} with their invalid guesses"
            )
        yield f"Won: {totals['won']:,}{mean}."
    if totals["guesses"]:
        share = totals["ruled_out"] / totals["guesses"]
        yield f"Guesses already ruled out: {totals['ruled_out']:,} of {totals['guesses']:,} ({share:.0%})."
    if games > 1 and summary.warnings:
        warnings = ", ".join(f"{count:,} {code}" for code, count in summary.warnings.most_common())
        yield f"Games with warnings: {warnings}."
    if passed_over := totals["passed_over"]:
        yield f"Text that is no turn was passed over in {plural(passed_over, 'game')}; --verbose shows it."
    for what, count in hidden.items():
        yield f"Not listed: {plural(count, 'more game')} {what}; --verbose lists all."
    yield from assumption_lines(summary.assumed, games)
    yield from cure_lines(style, summary)
    if totals["mendable"] and not (totals["won"] or totals["wrong"]):
        yield "To give a puzzle exactly one answer: mastermind puzzle FILE"


def assumption_lines(boards: Counter[tuple[Board, tuple[str, ...]]], games: int) -> Iterator[str]:
    """`boards` counts games by their board, and the parts of it that were assumed."""
    for (board, assumed), count in boards.most_common(5):
        yield f"Assumed{f' for {count:,}' if count < games else ''}: {board.describe(assumed)}."
    if len(boards) > 5:
        yield f"Other boards assumed: {len(boards) - 5}."


def cure_lines(style: Style, summary: Summary) -> Iterator[str]:
    """One failing game says it in its own help; among several, the common cure is the news."""
    for file, cures in summary.cures().items():
        if (games := summary.failing[file]) > 1:
            text = f"All {games:,} failing games of {printable(file)} fit with {listed(cures, 'or')}"
            yield style.paint(f"==> {text}", fg="cyan", bold=True)
