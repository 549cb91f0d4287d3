"""`check`."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import click

from mastermind.cli.board_options import board_options
from mastermind.cli.file_options import file_options
from mastermind.cli.options import (
    Options,
    by_option,
    cluster_option,
    examples,
    format_option,
    jobs_option,
    read_by,
)
from mastermind.cli.output import Exit, note, note_all, print_all
from mastermind.errors import printable
from mastermind.logs.options import ReadOptions
from mastermind.logs.paths import find_files
from mastermind.logs.reading import read_batches
from mastermind.logs.records import GUESSWORK, WARNINGS
from mastermind.notation.codes import Written, split_code
from mastermind.reports.batch import map_batches
from mastermind.reports.check_batches import CheckResults, CheckTask, Quotas, check_batch
from mastermind.reports.check_text import (
    assumption_lines,
    cure_lines,
    summary_text,
)
from mastermind.reports.formats import csv_line
from mastermind.reports.group_text import check_table, diagnosis, group_records, label_hints, table_text
from mastermind.reports.groups import CheckGroup
from mastermind.reports.progress import progress
from mastermind.reports.report import REPORT_COLUMNS
from mastermind.reports.style import Style
from mastermind.reports.summary import Summary


def _warnings(context: click.Context, parameter: click.Parameter, codes: tuple[str, ...]) -> tuple[str, ...]:
    """A Click callback that refuses the name of a warning that does not exist.

    The option's own type is not a `Choice`, since --help would then list every warning.
    """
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
    group_by = key or ("file" if form == "html" else None)
    task = CheckTask(options.solver, spare, ignored, group_by, form, Style.of(sys.stdout), verbose)
    reading = options.reading._replace(shows_templates=verbose, secret=secret, takes_secret=True)
    run = _Run(task)
    run.check(paths, reading, jobs, cluster)
    run.print_totals()
    return _exit_for(run.results.summary)


class _Run:
    """One run of `check`. It prints games as their batches come back, under a progress bar."""

    def __init__(self, task: CheckTask) -> None:
        self._task = task
        self.results = CheckResults()
        self._quotas = Quotas()
        self._games_read = 0

    def check(self, paths: Sequence[str], reading: ReadOptions, jobs: int, cluster: str | None) -> None:
        """Reads, checks and prints every game, and adds them up in `results`."""
        task = self._task
        files = find_files(
            paths, on_skip=lambda path: note(f"Passed over {printable(path)}, which is no log.")
        )
        batches = read_batches(files, reading, self._count_read)
        if task.form == "csv" and not task.group_by:
            print(csv_line(REPORT_COLUMNS.names("csv")))
        for done in map_batches(partial(check_batch, task), batches, jobs, cluster):
            self.results.merge(done)
            texts = self._quotas.admitted(done.listed)  # a long run lists only so many games of each kind
            self._print_games(list(texts))
            progress("games checked", self.results.summary.verdicts.total(), self._games_read)

    def _count_read(self, games: int) -> None:
        self._games_read += games
        progress("games read", self._games_read)

    def _print_games(self, texts: list[str]) -> None:
        """Prints the texts of these games. With --by they go to standard error, since the table of groups is
        the output.
        """
        if texts:
            print("\n".join(texts), file=sys.stderr if self._task.group_by else sys.stdout, flush=True)

    def print_totals(self) -> None:
        """Prints the end of a run: the table of groups, or the summary.

        After JSON or CSV there is only a note, on standard error, if one change of the rules would mend many
        games.
        """
        task, results = self._task, self.results
        if task.group_by and task.form == "html":
            from mastermind.cli.html.pages import check_page

            print(check_page(task.group_by, results.groups, results.failing))
        elif task.group_by:
            print_all(_group_lines(task.group_by, results.groups, task.form, task.style))
            note_all(_notes_on_groups(task.group_by, results))
        elif task.form == "text":
            print(summary_text(task.style, results.summary, self._quotas.held_back))
        else:
            note_all(cure_lines(Style.of(sys.stderr), results.summary))


def _group_lines(key: str, groups: Mapping[str, CheckGroup], form: str, style: Style) -> Iterator[str]:
    """The groups as records, or as a table with a diagnosis of each that has wrong scores."""
    if form != "text":
        yield from group_records(groups, form)
        return
    yield table_text(style, check_table(key, groups))
    for name, group in groups.items():
        if text := diagnosis(group):
            yield style.wrap(f"{style.bold(printable(name))}: {text}", "  ")


def _notes_on_groups(key: str, results: CheckResults) -> Iterator[str]:
    """What a table of groups hides: assumed boards, missing labels, and text that was not read
    for certain.
    """
    summary = results.summary
    yield from assumption_lines(summary.assumed, summary.verdicts.total())
    yield from label_hints(key, results.groups)
    if summary.verdicts["malformed"] or summary.warnings.keys() & GUESSWORK:
        yield "Some text could not be read, or only with a guess: check without --by says where."


def _exit_for(summary: Summary) -> Exit:
    games_by_code = {
        Exit.BAD_INPUT: summary.verdicts["malformed"],
        Exit.CONTRADICTION: summary.failing.total(),
        Exit.UNDECIDED: summary.verdicts["unknown"],
    }
    return Exit.worst(code for code, games in games_by_code.items() if games)
