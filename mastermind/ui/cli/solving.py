"""`score` and `solve`."""

import sys
from typing import TYPE_CHECKING, Any

import click

from mastermind.counting import count_codes
from mastermind.errors import OutOfTime
from mastermind.model.choice import Solver
from mastermind.ui.cli.one_game import exit_without_a_code, one_game, report_of_errors, tell_any_contradiction
from mastermind.ui.cli.options import (
    Exit,
    Options,
    board_options,
    clue_option,
    examples,
    file_options,
    format_option,
    limit_options,
    note,
    stats_option,
)

if TYPE_CHECKING:
    from mastermind.logs.games import RecordedGame
    from mastermind.logs.records import ReadOptions


@click.command(epilog=examples("score 1234 1122", "score red,red,blue blue,red,green --scoring total"))
@click.argument("secret")
@click.argument("guess")
@format_option("text", "json")
@board_options
def score(options: Options, secret: str, guess: str, form: str) -> None:
    """Print the score (exact,near) of GUESS against SECRET."""
    from mastermind.notation.codes import score_written, split_code
    from mastermind.text.formats import to_json

    result = score_written(split_code(secret), split_code(guess), options.settings)
    print(to_json(result._asdict()) if form == "json" else result)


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
    reading: "ReadOptions",
    file: str | None,
    clues: tuple[str, ...],
    limit: int | None,
    count: bool,
    form: str,
) -> int:
    """List the codes that fit a game, or explain why none does."""
    from mastermind.text.formats import to_json

    game = one_game(options, reading, file, clues, tells=True)
    code, fields = _count(game, options.solver, form) if count else _list(game, limit, options.solver, form)
    if form == "json":
        if code == Exit.CONTRADICTION:
            from mastermind.text.reports import report_fields

            fields |= report_fields(report_of_errors(game, options.solver))
        print(to_json(fields))
    elif code == Exit.CONTRADICTION:
        tell_any_contradiction(game, options.solver, is_proved=True)
    return exit_without_a_code(game, options.solver) if code == Exit.CONTRADICTION else code


def _count(game: "RecordedGame", solver: Solver, form: str) -> tuple[Exit, dict[str, Any]]:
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


def _list(game: "RecordedGame", limit: int | None, solver: Solver, form: str) -> tuple[Exit, dict[str, Any]]:
    from mastermind.notation.codes import show_code
    from mastermind.reasoning.verdict import Listing

    listing, codes = Listing(game.problem, limit, solver), []
    try:
        for code in listing:
            if form == "json":
                codes.append(code)
            else:
                sys.stdout.write(f"{show_code(code)}\n")
    except OutOfTime:
        note(f"Unknown: time ran out after {listing.found:,} codes; --time-limit allows more.")
        return Exit.UNDECIDED, {"codes": codes, "more": None}
    if form == "text" and listing.more is not False:
        note(f"More codes {'fit' if listing.more else 'may fit'}: --all lists them, and --count counts them.")
    return Exit.FINE if listing.found else Exit.CONTRADICTION, {"codes": codes, "more": listing.more}
