"""`grade`."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from threading import Semaphore

import click

from mastermind.cli.board_options import board_options
from mastermind.cli.options import (
    Command,
    Options,
    examples,
    format_option,
    jobs_option,
    read_by,
    with_options,
)
from mastermind.cli.output import Exit, print_all
from mastermind.errors import InputError, printable, quoted
from mastermind.game import Board
from mastermind.grading.games.grade import Examiner
from mastermind.grading.games.runs import GamePlan
from mastermind.grading.marksheets import Marksheet, mark_codemakers, mark_players, mark_scorers
from mastermind.grading.scorers.asking import Terms
from mastermind.grading.subjects import Subject, files_at
from mastermind.logs.printed.patterns import require_usable
from mastermind.reports.formats import record_lines, to_json
from mastermind.reports.group_text import table_text
from mastermind.reports.style import Style

_SECONDS = 5  # for one answer


@click.group(
    epilog=examples(
        "grade scorer class/", "grade codemaker --command ./game", "grade player --command 'java Main'"
    )
)
def grade() -> None:
    """Test other people's scorers, games and players, each in a process of its own. It is no sandbox."""


def _with_new_lines(text: str) -> str:
    """An option's text, with each typed backslash and n made a new line."""
    return text.replace(r"\n", "\n")


def _template(text: str) -> str:
    """Reads the text of --input, which must have a place for each code."""
    if "{secret}" not in text or "{guess}" not in text:
        raise InputError(r"it must hold {secret} and {guess}, as '{secret}\n{guess}' does")
    return _with_new_lines(text)


_swap_option = click.option(
    "--swap-scores", "swaps_scores", is_flag=True, help="The course's labels are the other way round."
)


def _subject_options(command: Command) -> Command:
    """Adds the arguments and options that all three kinds of grading take."""
    options: tuple[Command, ...] = (
        click.argument("functions", nargs=-1, type=click.Path(readable=False), metavar="[SUBJECT]..."),
        click.option(
            "--command", "commands", multiple=True, metavar="LINE", help="A program; may be repeated."
        ),
        format_option("text", "json", "csv", "html", "gradescope"),
        jobs_option,
        board_options,
    )
    return with_options(command, options)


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
@click.option(
    "--input",
    "template",
    callback=read_by(_template),
    metavar="TEXT",
    help=r"Run a --command once for each case, with this input: '{secret}\n{guess}'.",
)
@_swap_option
@_subject_options
def scorer(
    options: Options,
    functions: Sequence[str],
    commands: Sequence[str],
    form: str,
    jobs: int,
    codes: str | None,
    template: str | None,
    swaps_scores: bool,
) -> int:
    """Test the scoring function in a folder's files, FILE.py or FILE.py:FUNCTION.

    A --command is a program that answers lines of SECRET GUESS, or with --input a script that answers once.
    """
    found = [each for name in functions for each in files_at(name) or [Subject.of_function(name)]]
    board, subjects = _board_of(options), _subjects(found, commands, form)
    if codes == "ints" and not all(map(str.isdecimal, board.colors)):
        raise InputError("--codes ints needs colours that are numbers")
    if template and found:
        raise InputError(
            "--input is for scripts: name each with --command, as in --command 'python3 judge.py'"
        )
    terms = Terms(board, options.time_limit or _SECONDS, codes, template, swaps_scores)
    return _print(mark_scorers(subjects, terms, Random(options.seed or 0), jobs), form)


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
    """Grade a code-breaking FILE.py:FUNCTION, or a program that prints guesses.

    After each guess, a program reads a line with EXACT NEAR, or with the word invalid.
    """
    board = _board_of(options)
    subjects = _subjects([Subject.of_function(name) for name in functions], commands, form)
    their_files = [word for subject in subjects for word in (*subject.command, subject.path) if word]
    log = options.output(destination, their_files) if destination else None
    seconds = options.time_limit or _SECONDS
    return _print(mark_players(subjects, board, games, options.seed or 0, seconds, jobs, log), form)


@grade.command(
    epilog=examples(
        "grade codemaker class/", "grade codemaker --command 'java Game' --type-first Ada --type-first 1"
    )
)
@click.option("--games", type=click.IntRange(1, 10_000), default=20, metavar="N", help="Games to play [20].")
@click.option(
    "--type-first",
    "first_lines",
    multiple=True,
    metavar="TEXT",
    help="A line to type before the first guess, such as a name; may be repeated.",
)
@click.option(
    "--separator",
    callback=read_by(_with_new_lines),
    metavar="TEXT",
    help=r"Between the pegs of a guess; '\n' is one to a prompt [as trial games show].",
)
@_swap_option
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
    first_lines: tuple[str, ...],
    separator: str | None,
    swaps_scores: bool,
    patterns: tuple[str, ...],
) -> int:
    """Play the whole game in each of a folder's Python files, in FILE.py, or in a --command."""
    board, subjects = _board_of(options), _subjects(_games_at(functions), commands, form)
    if patterns:
        require_usable([*patterns, "{guess}"])  # a reply need not repeat the guess
    examiner = Examiner(
        plan=GamePlan(board, games, first_lines, separator, patterns, swaps_scores),
        solver=options._replace(time_limit=None).solver,  # here --time-limit is for the subject
        seconds=options.time_limit or _SECONDS,
        seed=options.seed or 0,
        cores=Semaphore(jobs),
    )
    return _print(mark_codemakers(subjects, examiner, jobs), form)


def _games_at(references: Sequence[str]) -> list[Subject]:
    """A subject for each Python file that is named, or that is in a folder that is named."""
    games = []
    for reference in references:
        if not (files := files_at(reference)):
            raise InputError(
                f"{quoted(reference, 200)} is no FILE.py or folder; --command runs any other program"
            )
        games += files
    return games


def _board_of(options: Options) -> Board:
    if options.board.lies.most:
        raise InputError("grade takes every score to be true: leave --lies out")
    return options.board


def _subjects(functions: Sequence[Subject], commands: Sequence[str], form: str) -> list[Subject]:
    """The functions and the commands as one list of subjects. One whose name comes again is numbered."""
    subjects, seen = [*functions, *map(Subject.of_command, commands)], Counter[str]()
    if not subjects:
        raise InputError("name a subject to grade, such as a Python file, or --command 'java Main'")
    if form == "gradescope" and len(subjects) > 1:
        raise InputError("--format gradescope is one subject's results: name just one")
    for place, subject in enumerate(subjects):
        seen[subject.name] += 1
        if seen[subject.name] > 1:
            subjects[place] = subject._replace(name=f"{subject.name} #{seen[subject.name]}")
    return subjects


def _print(sheet: Marksheet, form: str) -> Exit:
    """Prints the results in this format, and returns the exit code for them."""
    if form == "gradescope":
        print(to_json(sheet.gradescope))
    elif form == "html":
        from mastermind.cli.html.pages import page

        print(page("grades", method=sheet.method, table=sheet.table, remarks=sheet.remarks))
    elif form == "text":
        print_all(_text_lines(Style.of(sys.stdout), sheet))
    else:
        print_all(record_lines(sheet.flat_rows if form == "csv" else sheet.rows, form))
    return Exit.FINE if sheet.all_pass else Exit.CONTRADICTION


def _text_lines(style: Style, sheet: Marksheet) -> Iterator[str]:
    """The method, the table, and then the remarks on each subject that has any."""
    yield style.wrap(sheet.method)
    yield table_text(style, sheet.table)
    for subject, remarks in sheet.remarks:
        if remarks:
            yield f"\n{style.bold(printable(subject))}"
            yield from (style.wrap(f"  {line}", "  ") for line in remarks)
