"""`grade`."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

import click

from mastermind.cli.options import (
    Command,
    Exit,
    Options,
    board_options,
    examples,
    format_option,
    jobs_option,
)
from mastermind.errors import InputError, printable
from mastermind.game import Board
from mastermind.grading.codemakers import Plan, grade_codemaker
from mastermind.grading.pairs import suite_for
from mastermind.grading.remarks import (
    codemaker_remarks,
    codemaker_results,
    codemaker_table,
    player_results,
    player_table,
    scorer_remarks,
    scorer_results,
    scorer_table,
)
from mastermind.grading.scorers import grade_scorer
from mastermind.grading.subjects import Subject, leaving_nothing
from mastermind.logs.printed.patterns import require_usable
from mastermind.notation.codes import show_code
from mastermind.pools import threads
from mastermind.reports.formats import csv_line, to_json
from mastermind.reports.groups import table_text
from mastermind.reports.progress import ProgressBar
from mastermind.reports.style import Style

Grade = TypeVar("Grade")

_SECONDS = 5  # for one answer


class _Report(NamedTuple):
    method: str
    table: list[list[str]]
    remarks: list[tuple[str, list[str]]]  # by subject


@click.group(
    epilog=examples(
        "grade scorer class/", "grade codemaker --command ./game", "grade player --command 'java Main'"
    )
)
def grade() -> None:
    """Test other people's scorers, games and players, each in a process of its own. It is no sandbox."""


def _subject_options(command: Command) -> Command:
    options: tuple[Command, ...] = (
        click.argument("functions", nargs=-1, metavar="[SUBJECT]..."),
        click.option(
            "--command", "commands", multiple=True, metavar="LINE", help="A program; may be repeated."
        ),
        format_option("text", "json", "csv", "html", "gradescope"),
        jobs_option,
        board_options,
    )
    return reduce(lambda decorated, option: option(decorated), options[::-1], command)


@grade.command(
    epilog=examples(
        "grade scorer class/", "grade scorer alice.py:score --codes ints", "grade scorer --command './score'"
    )
)
@click.option(
    "--codes",
    type=click.Choice(["list", "ints", "str"]),
    help="How a function takes a code [as trial calls show].",
)
@_subject_options
def scorer(
    options: Options,
    functions: Sequence[str],
    commands: Sequence[str],
    form: str,
    jobs: int,
    codes: str | None,
) -> int:
    """Test the scoring function in a folder's files, FILE.py or FILE.py:FUNCTION.

    A --command is a program that answers lines of SECRET GUESS.
    """
    found = [subject for reference in functions for subject in Subject.of_scorers(reference)]
    board, subjects = _board_of(options), _subjects(found, commands, form)
    if codes == "ints" and not all(map(str.isdecimal, board.colors)):
        raise InputError("--codes ints needs colours that are numbers")
    suite, seconds = suite_for(board, Random(options.seed or 0)), options.time_limit or _SECONDS
    grades = _side_by_side(
        lambda subject: grade_scorer(subject, board, suite, codes, seconds), subjects, jobs
    )
    rows = [each.fields() for each in grades]
    remarks = [(each.subject, list(scorer_remarks(each))) for each in grades]
    report = _Report(f"{suite}. Board: {board}.", scorer_table(rows), remarks)
    _print(form, rows, report, scorer_results(grades[0]))
    return Exit.FINE if all(each.ok for each in grades) else Exit.CONTRADICTION


@grade.command(
    epilog=examples(
        "grade player mine.py:guess --games 200", "grade player --command './bot' --save bot.jsonl"
    )
)
@click.option(
    "--games", type=click.IntRange(1, 100_000), default=100, metavar="N", help="Secrets to play [100]."
)
@click.option("--save", "destination", type=click.Path(path_type=Path), metavar="FILE", help="Log the games.")
@_subject_options
def player(
    options: Options,
    functions: Sequence[str],
    commands: Sequence[str],
    form: str,
    jobs: int,
    games: int,
    destination: Path | None,
) -> int:
    """Play a FILE.py:FUNCTION, or a program that prints guesses and reads EXACT NEAR or invalid."""
    from mastermind.grading.players import best_play, draw_secrets, grade_player

    board, subjects, seed = (
        _board_of(options),
        _subjects([*map(Subject.of_function, functions)], commands, form),
        options.seed or 0,
    )
    inputs = [word for each in subjects for word in (*each.command, *(each.function or ())[:1])]
    log = destination and options.output(destination, inputs)
    secrets, seconds = draw_secrets(board, games, Random(seed)), options.time_limit or _SECONDS
    # The players' own seed must not give the secrets away.
    grades = _side_by_side(
        lambda subject: grade_player(subject, board, secrets, seed + 1, seconds), subjects, jobs
    )
    if log:
        log.write_final("".join(f"{to_json(game)}\n" for each in grades for game in each.log()).encode())
    baseline = best_play(board, secrets, Random(seed + 1))
    rows = [each.fields(baseline) for each in grades]
    method = (
        f"Each met the same {games:,} secrets, with {board.guesses} guesses for each. Board: {board}. "
        "In brackets: the win rate's 95% interval, and a standard error."
    )
    remarks = [(each.subject, [f"Error: {each.error}."] if each.error else []) for each in grades]
    report = _Report(method, player_table([*rows, baseline.fields(baseline)]), remarks)
    _print(form, rows, report, player_results(rows[0]))
    return Exit.FINE if all(each.ok for each in grades) else Exit.CONTRADICTION


@grade.command(
    epilog=examples(
        "grade codemaker --command 'python3 game.py'", "grade codemaker --command ./game --separator ' '"
    )
)
@click.option("--games", type=click.IntRange(1, 10_000), default=20, metavar="N", help="Games to play [20].")
@click.option("--separator", metavar="TEXT", help="Between the pegs of a guess [as trial games show].")
@click.option(
    "--pattern", "patterns", multiple=True, metavar="TEXT", help="A reply: '{exact} black, {near} white'."
)
@_subject_options
def codemaker(
    options: Options,
    functions: Sequence[str],
    commands: Sequence[str],
    form: str,
    jobs: int,
    games: int,
    separator: str | None,
    patterns: tuple[str, ...],
) -> int:
    """Play a whole interactive game, and find the replies that no secret explains."""
    if functions or not commands:
        raise InputError("name each game with --command, as in --command 'python3 game.py'")
    board, subjects = _board_of(options), _subjects([], commands, form)
    if patterns:
        require_usable([*patterns, "{guess}"])
    plan = Plan(board, games, separator, patterns, options.time_limit or _SECONDS, options.seed or 0)
    solver = options._replace(time_limit=None).solver
    grades = _side_by_side(lambda subject: grade_codemaker(subject, plan, solver), subjects, jobs)
    rows = [each.fields() for each in grades]
    method = f"Each was played {games:,} times. That sample may miss a rare bug. Board: {board}."
    remarks = [(each.subject, list(codemaker_remarks(each))) for each in grades]
    report = _Report(method, codemaker_table(rows), remarks)
    _print(form, rows, report, codemaker_results(grades[0]))
    return Exit.FINE if all(each.ok for each in grades) else Exit.CONTRADICTION


def _board_of(options: Options) -> Board:
    if options.board.codes:
        raise InputError("grade cannot take a list of codes: leave --code-list out")
    if options.board.lies.most:
        raise InputError("grade takes every score to be true: leave --lies out")
    return options.board


def _subjects(functions: Sequence[Subject], commands: Sequence[str], form: str) -> list[Subject]:
    subjects, seen = [*functions, *map(Subject.of_command, commands)], Counter[str]()
    if not subjects:
        raise InputError("name a subject to grade: FILE.py:FUNCTION, or --command 'java Main'")
    if form == "gradescope" and len(subjects) > 1:
        raise InputError("--format gradescope is one subject's results: name just one")
    for place, subject in enumerate(subjects):
        seen[subject.name] += 1
        if seen[subject.name] > 1:
            subjects[place] = subject._replace(name=f"{subject.name} #{seen[subject.name]}")
    return subjects


def _side_by_side(work: Callable[[Subject], Grade], subjects: Sequence[Subject], jobs: int) -> list[Grade]:
    grades: dict[str, Grade] = {}
    with leaving_nothing(), threads(jobs) as pool, ProgressBar() as progress:
        watched = pool._replace(watch=lambda: progress("subjects graded", len(grades), len(subjects)))
        for subject, result in watched.as_done(work, subjects):
            grades[subject.name] = result
            watched.watch()
    return [grades[subject.name] for subject in subjects]


def _print(form: str, rows: Sequence[dict[str, Any]], report: _Report, gradescope: dict[str, Any]) -> None:
    if form == "gradescope":
        print(to_json(gradescope))
    elif form in ("json", "csv"):
        _print_records(rows, form)
    else:
        _print_report(report, form)


def _print_records(rows: Sequence[dict[str, Any]], form: str) -> None:
    def cell(value: Any) -> Any:
        if isinstance(value, list):
            return "; ".join(f"{show_code(turn['guess'])} ({turn['exact']},{turn['near']})" for turn in value)
        if not isinstance(value, dict):
            return value
        return (
            f"{show_code(value['secret'])} {show_code(value['guess'])}: {value['got']}, not {value['want']}"
        )

    if form == "csv":
        print(csv_line(rows[0]))
    for row in rows:
        print(to_json(row) if form == "json" else csv_line(map(cell, row.values())))


def _print_report(report: _Report, form: str) -> None:
    method, table, remarks = report
    if form == "html":
        from mastermind.cli.html.pages import page

        print(page("grades", method=method, table=table, remarks=remarks))
        return
    style = Style.of(sys.stdout)
    print(f"{style.wrap(method)}\n{table_text(style, table)}")
    for subject, lines in (remark for remark in remarks if remark[1]):
        print(f"\n{style.bold(printable(subject))}")
        print("\n".join(style.wrap(f"  {line}", "  ") for line in lines))
