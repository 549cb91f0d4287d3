"""`solve`, and telling why no code fits."""

import sys
from dataclasses import replace
from functools import partial
from typing import Any

import click

from mastermind.cli.board_options import board_options, stats_option
from mastermind.cli.file_options import file_options
from mastermind.cli.one_game import one_game
from mastermind.cli.options import Options, clue_option, examples, format_option, limit_options
from mastermind.cli.output import Exit, note
from mastermind.counting import count_codes
from mastermind.errors import OutOfTime
from mastermind.logs.games import RecordedGame
from mastermind.model.choice import Job, Solver
from mastermind.notation.codes import name_code, show_code
from mastermind.reasoning.verdict import Listing, find_witness
from mastermind.reports.check import check_game
from mastermind.reports.check_text import report_text
from mastermind.reports.findings import doubt_of_colors
from mastermind.reports.formats import to_json
from mastermind.reports.progress import progress
from mastermind.reports.report import REPORT_COLUMNS, Report
from mastermind.reports.style import Style


@click.command(epilog=examples("solve --clue '1122 1 0' --clue '1344 0 1'", "solve game.pl --count"))
@click.argument("file", required=False, type=click.Path())
@clue_option
@limit_options("codes")
@click.option("--count", is_flag=True, help="Print only the number of codes.")
@format_option("text", "json")
@stats_option
@board_options
@file_options
def solve(
    options: Options,
    file: str | None,
    clues: tuple[str, ...],
    limit: int | None,
    count: bool,
    form: str,
) -> int:
    """List the codes that fit a game, or explain why none does."""
    game = one_game(options, file, clues, shows_reading=True)
    solver = options.solver
    status, fields = _count(game, solver, form) if count else _list(game, limit, solver, form)
    if status != Exit.CONTRADICTION:
        if form == "json":
            print(to_json(fields))
        return status
    if form == "json":
        print(to_json(fields | REPORT_COLUMNS.fields(report_of_errors(game, solver), "json")))
    else:
        tell_any_contradiction(game, solver, is_proved=True)
    return exit_without_a_code(game, solver)


def _count(game: RecordedGame, solver: Solver, form: str) -> tuple[Exit, dict[str, Any]]:
    """Counts the codes that fit, and prints that as text. Returns the exit code and the fields for JSON."""
    progress("counting codes")
    count = count_codes(solver.choose(game.board, "survey"), game.problem, solver.deadline())
    if form == "text":
        print(count.value if count.exact else f"at least {count.value}")
        if count.estimate:
            print(f"an estimate: {count.estimate}")
    estimate, error = count.estimate or (None, None)
    fields = {"count": count.value, "count_exact": count.exact, "estimate": estimate, "estimate_error": error}
    if not count.exact:
        return Exit.UNDECIDED, fields
    return Exit.FINE if count.value else Exit.CONTRADICTION, fields


def _list(game: RecordedGame, limit: int | None, solver: Solver, form: str) -> tuple[Exit, dict[str, Any]]:
    """Prints the codes that fit as text, as they are found. Returns the exit code and the fields for JSON."""
    listing, codes = Listing(game.problem, limit, solver), []
    shown = partial(name_code, board=game.board) if sys.stdout.isatty() else show_code
    try:
        for code in listing:
            if form == "json":
                codes.append(code)
            else:
                sys.stdout.write(f"{shown(code)}\n")
    except OutOfTime:
        note(f"Unknown: time ran out after {listing.found:,} codes; --time-limit allows more.")
        return Exit.UNDECIDED, {"codes": codes, "more": None}
    if form == "text" and listing.more is not False:  # None is "not known"
        note(f"More codes {'fit' if listing.more else 'may fit'}: --all lists them, and --count counts them.")
    return Exit.FINE if listing.found else Exit.CONTRADICTION, {"codes": codes, "more": listing.more}


def report_of_errors(game: RecordedGame, solver: Solver) -> Report:
    """The report of `check` on a game, with only the findings that say why no code fits."""
    report = check_game(game, solver._replace(listener=None))
    errors = [
        found
        for found in report.diagnostics
        if found.severity == "error" or found.code in ("incomplete", "depends-on-colours")
    ]
    return replace(report, diagnostics=errors)


def has_no_code(game: RecordedGame, solver: Solver) -> bool:
    """Whether an engine proves, within the solver's time limit, that no code fits the game."""
    problem = game.problem
    if problem.admits_every_code:
        return False
    # With no side conditions or lies, the fast engine for "survey" is done before CP-SAT could even load.
    job: Job = "survey" if problem.is_plain else "decide"
    return find_witness(problem, solver._replace(listener=None), job).contradiction


def tell_any_contradiction(game: RecordedGame, solver: Solver, is_proved: bool = False) -> None:
    """Notes why no code fits a game, if none does."""
    if is_proved or has_no_code(game, solver):
        note(report_text(Style.of(sys.stderr), report_of_errors(game, solver)).rstrip())


def exit_without_a_code(game: RecordedGame, solver: Solver) -> Exit:
    """The exit code for a game that no code fits: undecided if that may be due to assumed colours."""
    return Exit.UNDECIDED if doubt_of_colors(game, solver._replace(listener=None)) else Exit.CONTRADICTION
