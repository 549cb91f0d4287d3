"""`check` and `convert`."""

import sys
from collections import Counter
from functools import partial
from typing import NamedTuple

import click

from mastermind import limits
from mastermind.cli.options import (
    Exit,
    Options,
    board_options,
    by_option,
    cluster_option,
    examples,
    file_options,
    format_option,
    jobs_option,
    note,
    read_by,
)
from mastermind.errors import printable
from mastermind.logs.paths import find_files
from mastermind.logs.reading import Batch, read_batches, read_games
from mastermind.logs.records import GUESSWORK, WARNINGS
from mastermind.logs.writing import game_fields, transcript, with_room
from mastermind.model.choice import Solver
from mastermind.notation.codes import Written, split_code
from mastermind.reports.batch import map_batches
from mastermind.reports.check import Report, Summary, check_game
from mastermind.reports.check_text import (
    CSV_HEADER,
    assumption_lines,
    cure_lines,
    report_csv,
    report_fields,
    report_text,
    summary_text,
)
from mastermind.reports.diagnostics import FEW, Repeats, kind_of
from mastermind.reports.formats import to_json
from mastermind.reports.groups import (
    CheckGroup,
    check_table,
    diagnosis,
    group_of,
    group_records,
    label_hints,
    table_text,
)
from mastermind.reports.progress import ProgressBar
from mastermind.reports.style import Style


class _Kind(NamedTuple):
    """Games that are alike, of which text output lists only the first."""

    description: str
    most: int
    key: str = ""


class _Task(NamedTuple):
    """What a worker is to do with each batch."""

    solver: Solver
    spare: bool
    ignored: tuple[str, ...]
    key: str | None
    form: str
    style: Style
    verbose: bool


class _Done(NamedTuple):
    summary: Summary
    entries: list[tuple[str, _Kind | None]]  # those without a kind are all printed
    groups: dict[str, "CheckGroup"]
    failing: list[Report]


def _warnings(context: click.Context, parameter: click.Parameter, codes: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(click.Choice(WARNINGS).convert(code, parameter, context) for code in codes)


@click.command(
    epilog=examples(
        "check game.pl", "check logs/ --game bulls-and-cows --format csv", "check class.csv --by student"
    )
)
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False))
@click.option(
    "--secret", callback=read_by(split_code), metavar="CODE", help="The secret of a file's only game."
)
@click.option("--spare", is_flag=True, help="Name the clues that a puzzle does not need.")
@click.option("--verbose", "-v", is_flag=True, help="List every game and every note.")
@click.option(
    "--ignore", "ignored", multiple=True, callback=_warnings, metavar="CODE", help="Drop a kind of warning."
)
@by_option
@format_option("text", "json", "csv", "html")
@jobs_option
@cluster_option
@board_options
@file_options
def check(
    options: Options,
    paths: tuple[str, ...],
    secret: Written | None,
    spare: bool,
    verbose: bool,
    ignored: tuple[str, ...],
    key: str | None,
    form: str,
    jobs: int,
    cluster: str | None,
) -> int:
    """Judge the games in files, folders or - (standard input), and say how to mend them."""
    style, read = Style.of(sys.stdout), 0
    seen, hidden = Counter[_Kind](), Counter[str]()
    whole = _Done(Summary(), [], {}, [])
    key = key or ("file" if form == "html" else None)

    def count_read(games: int) -> None:
        nonlocal read
        read += games
        progress("games read", read, None)

    def say(text: str) -> None:
        progress.clear()
        note(text)

    user = options.reading.user and options.reading.user._replace(say=say)
    reading = options.reading._replace(tells_shapes=verbose, user=user, secret=secret, takes_secret=True)
    files = find_files(paths, lambda path: note(f"Passed over {printable(path)}, which is no log."))
    batches = read_batches(files, reading, count_read)
    if form == "csv" and not key:
        print(CSV_HEADER)
    work = partial(_check_batch, _Task(options.solver, spare, ignored, key, form, style, verbose))
    with ProgressBar() as progress:
        for done in map_batches(work, batches, jobs, cluster):
            _gather(whole, done)
            shown = []
            for text, kind in done.entries:
                if kind:
                    seen[kind] += 1
                if kind and seen[kind] > kind.most:
                    hidden[kind.description] += 1
                else:
                    shown.append(text)
            if shown:
                if style.terminal:
                    progress.clear()
                print("\n".join(shown), file=sys.stderr if key else sys.stdout, flush=True)
            progress("games checked", whole.summary.verdicts.total(), read)
    if key:
        _print_groups(whole, key, form, style)
    elif form == "text":
        print(summary_text(style, whole.summary, hidden))
    else:
        for line in cure_lines(Style.of(sys.stderr), whole.summary):
            note(line)
    return _exit_for(whole.summary)


def _exit_for(summary: Summary) -> Exit:
    found = {
        Exit.BAD_INPUT: summary.verdicts["malformed"],
        Exit.CONTRADICTION: summary.failing.total(),
        Exit.UNDECIDED: summary.verdicts["unknown"],
    }
    return Exit.worst(code for code, games in found.items() if games)


def _gather(whole: _Done, done: _Done) -> None:
    whole.summary.merge(done.summary)
    whole.failing.extend(done.failing[: limits.PAGE_GAMES - len(whole.failing)])
    for name, group in done.groups.items():
        if whole.groups.setdefault(name, group) is not group:
            whole.groups[name].merge(group)


def _print_groups(whole: _Done, key: str, form: str, style: Style) -> None:
    if form == "html":
        from mastermind.cli.html.pages import check_page

        print(check_page(key, whole.groups, whole.failing))
    elif form == "text":
        print(table_text(style, check_table(key, whole.groups)))
        for name, group in whole.groups.items():
            if text := diagnosis(group):
                print(style.wrap(f"{style.bold(printable(name))}: {text}", "  "))
    else:
        sys.stdout.writelines(f"{line}\n" for line in group_records(whole.groups, form))
    if form != "html":
        for line in (
            *assumption_lines(whole.summary.assumed, whole.summary.verdicts.total()),
            *label_hints(key, whole.groups),
        ):
            note(line)
        if whole.summary.verdicts["malformed"] or whole.summary.warnings.keys() & GUESSWORK:
            note("Some text could not be read, or only with a guess: check without --by says where.")


def _check_batch(task: _Task, batch: Batch) -> _Done:
    """Runs in a worker, and renders there too."""
    games, done = list(batch.games()), _Done(Summary(), [], {}, [])
    reports = [check_game(game, task.solver, task.spare) for game in games]
    if task.ignored:
        for report in reports:
            report.diagnostics = [found for found in report.diagnostics if found.code not in task.ignored]
    done.summary.add(reports)
    if task.key:
        for game, report in zip(games, reports):
            done.groups.setdefault(group_of(game, task.key), CheckGroup()).add(game, report)
        done.failing.extend(
            r for r in reports if task.form == "html" and (r.fails or r.verdict == "malformed")
        )
        if task.form == "text":
            readings = (f"{printable(game.file)}: {game.reading}" for game in games if game.reading)
            done.entries.extend((task.style.wrap(line, "  "), _Kind("read so", FEW)) for line in readings)
    elif task.form == "text":
        for game, report in zip(games, reports):
            lines = [task.style.wrap(game.reading, "  ")] if game.reading else []
            text = "\n".join([*lines, report_text(task.style, report, task.verbose)])
            done.entries.append((text, None if task.verbose or task.spare else _kind_of(report)))
    else:
        done.entries.extend(
            (to_json(report_fields(r)) if task.form == "json" else report_csv(r), None) for r in reports
        )
    return done


def _kind_of(report: Report) -> _Kind | None:
    if report.ok:
        return _Kind("without errors", 20)
    if not (error := next((found for found in report.diagnostics if found.severity == "error"), None)):
        return None
    description = f"with the error {error.code}"
    if report.verdict == "malformed":
        return _Kind(description, FEW, report.file + kind_of(error))
    return _Kind(description, 50, report.file)


@click.command(epilog=examples("convert session.log > games.pl", "convert logs/ --format json"))
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False))
@click.option(
    "--format", "form", type=click.Choice(["prolog", "json"]), default="prolog", help="Output format."
)
@board_options
@file_options
def convert(options: Options, paths: tuple[str, ...], form: str) -> int:
    """Print games as they were read, in the native format or as plain JSON."""
    code, repeats = Exit.FINE, Repeats()
    for game in read_games(paths, options.reading):
        for found in filter(repeats.admits, game.diagnostics):
            note(f"{printable(game.place(found.line))}: {found.severity}: {found.message}")
        problem = game.problem if game.has_limit else with_room(game.problem, 0)
        if game.malformed:
            code = Exit.BAD_INPUT
        elif form == "json":
            read_as = {"read_as": game.layout.read_as} if game.layout and game.layout.read_as else {}
            print(to_json({**game_fields(problem, game.secret, game.name), **game.labels, **read_as}))
        else:
            print(transcript(problem, game.secret, game.name, game.labels), end="")
    for line in repeats.counted():
        note(line)
    return code
