"""`check` and `review`."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

from mastermind.errors import printable
from mastermind.ui.cli.options import (
    Exit,
    Options,
    board_options,
    examples,
    file_options,
    format_option,
    jobs_option,
    note,
)

if TYPE_CHECKING:
    from mastermind.logs.reading import Batch
    from mastermind.logs.records import ReadOptions
    from mastermind.model.choice import Solver
    from mastermind.reports.summary import Summary
    from mastermind.ui.text.style import Style

_LISTED = 20  # games without errors, before text output lists only the failing ones


@click.command(epilog=examples("check game.pl", "check logs/ --game bulls-and-cows --format csv"))
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--spare", is_flag=True, help="Name the clues that a puzzle does not need.")
@click.option("--verbose", "-v", is_flag=True, help="List every game and every note.")
@format_option("text", "json", "csv")
@jobs_option
@board_options
@file_options
def check(
    options: Options,
    reading: "ReadOptions",
    paths: tuple[str, ...],
    spare: bool,
    verbose: bool,
    form: str,
    jobs: int,
) -> int:
    """Judge the games in files, folders or - (standard input), and say how to mend them."""
    from mastermind.logs.reading import find_files, read_batches
    from mastermind.reports.batch import map_batches
    from mastermind.reports.summary import Summary
    from mastermind.ui.text import reports
    from mastermind.ui.text.progress import ProgressBar
    from mastermind.ui.text.style import Style

    style, summary, read, passed = Style.of(sys.stdout), Summary(), 0, 0

    def count_read(games: int) -> None:
        nonlocal read
        read += games
        progress("games read", read, None)

    def batches() -> Iterator["Batch"]:
        for path in find_files(paths, lambda path: note(f"Passed over {printable(path)}, which is no log.")):
            yield from read_batches(path, reading._replace(tells_shapes=verbose), count_read)

    if form == "csv":
        print(reports.CSV_HEADER)
    work = partial(_check_batch, options.solver, spare, form, style, verbose)
    with ProgressBar() as progress:
        for part, entries in map_batches(work, batches(), jobs):
            summary.merge(part)
            shown = [text for text, ok in entries if not (ok and (passed := passed + 1) > _LISTED)]
            if shown:
                if style.terminal:
                    progress.clear()
                print("\n".join(shown), flush=True)
            progress("games checked", summary.verdicts.total(), read)
    if form == "text":
        print(reports.summary_text(style, summary, hidden=max(passed - _LISTED, 0)))
    else:
        for line in reports.cure_lines(Style.of(sys.stderr), summary):
            note(line)
    return summary.exit_code


def _check_batch(
    solver: "Solver", spare: bool, form: str, style: "Style", verbose: bool, batch: "Batch"
) -> tuple["Summary", list[tuple[str, bool]]]:
    """Runs in a worker, and renders there too. The flag marks text that a long run may leave out."""
    from mastermind.reports.check import check_game
    from mastermind.reports.summary import Summary
    from mastermind.ui.text.formats import to_json
    from mastermind.ui.text.reports import report_csv, report_fields, report_text

    summary, reports = Summary(), [check_game(game, solver, spare) for game in batch.games()]
    summary.add(reports)
    if form == "text":
        return summary, [(report_text(style, r, verbose), r.ok and not (verbose or spare)) for r in reports]
    return summary, [(to_json(report_fields(r)) if form == "json" else report_csv(r), False) for r in reports]


@click.command(epilog=examples("review game.pl", "review games.csv --format csv"))
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False), metavar="FILE...")
@format_option("text", "json", "csv")
@board_options
@file_options
def review(options: Options, reading: "ReadOptions", paths: tuple[str, ...], form: str) -> int:
    """Measure each turn of a game: information gained, luck, skill and the best guess."""
    from mastermind.logs.reading import read_games
    from mastermind.reports.review import review_game
    from mastermind.ui.text import reviews
    from mastermind.ui.text.diagnostics import place
    from mastermind.ui.text.formats import to_json
    from mastermind.ui.text.style import Style

    style, rng, code = Style.of(sys.stdout), options.rng(), Exit.FINE
    if form == "csv":
        print(reviews.CSV_HEADER)
    for game in read_games(paths, reading):
        result = review_game(game, rng)
        if form == "json":
            print(to_json(reviews.review_fields(result)))
        elif form == "csv":
            sys.stdout.writelines(f"{line}\n" for line in reviews.review_csv(result))
        elif not game.malformed:
            print(style.wrap(f"{style.bold(place(game.file, None, game.name))}: {game.board}", "  "))
            print(reviews.review_text(style, result))
        for line in reviews.problems_text(Style.of(sys.stderr), result):
            note(line)
        if any(found.severity == "error" for found in result.diagnostics):
            code = max(code, Exit.BAD_INPUT if game.malformed else Exit.CONTRADICTION)
    return code


@click.command(epilog=examples("convert session.log > games.pl", "convert logs/ --format json"))
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False))
@click.option(
    "--format", "form", type=click.Choice(["prolog", "json"]), default="prolog", help="Output format."
)
@board_options
@file_options
def convert(options: Options, reading: "ReadOptions", paths: tuple[str, ...], form: str) -> int:
    """Print games as they were read, in the native format or as plain JSON."""
    from mastermind.logs.reading import read_games
    from mastermind.logs.writer import game_fields, transcript, with_room
    from mastermind.ui.text.formats import to_json

    code = Exit.FINE
    for game in read_games(paths, reading):
        for found in game.diagnostics:
            note(f"{printable(game.place(found.line))}: {found.severity}: {found.message}")
        problem = game.problem if game.has_limit else with_room(game.problem, 0)
        if game.malformed:
            code = Exit.BAD_INPUT
        elif form == "json":
            print(to_json({**game_fields(problem, game.secret, game.name), **game.labels}))
        else:
            print(transcript(problem, game.secret, game.name), end="")
    return code
