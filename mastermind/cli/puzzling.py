"""`puzzle`."""

import sys
from collections.abc import Sequence
from random import Random

import click

from mastermind import limits
from mastermind.cli.board_options import board_options
from mastermind.cli.file_options import file_options
from mastermind.cli.options import (
    Options,
    examples,
    format_option,
    solutions_option,
    title_option,
)
from mastermind.cli.output import Exit, note
from mastermind.cli.puzzle_making import READY, PuzzleMaker, Puzzles
from mastermind.errors import InputError, printable, quoted
from mastermind.logs.titles import name_for
from mastermind.model.choice import Solver
from mastermind.puzzles.grades import DIFFICULTIES, Difficulty
from mastermind.puzzles.setting import Puzzle
from mastermind.puzzles.solution import grade, work_out
from mastermind.reports.progress import progress
from mastermind.reports.puzzles import puzzle_json, puzzle_text

_GRADING_SECONDS = 3  # for a puzzle whose grade nobody asked for


def _grades(context: click.Context, parameter: click.Parameter, text: str | None) -> Sequence[str | None]:
    """A Click callback that reads `easy,medium`. Without the option, there is one grade, None, for any."""
    if text is None:
        return [None]
    grades = [name.strip().lower() for name in text.split(",")]
    for name in grades:
        if name not in DIFFICULTIES:
            raise click.BadParameter(
                f"{quoted(name)} is no grade: give one or more of {','.join(DIFFICULTIES)}"
            )
    return list(dict.fromkeys(grades))


@click.command(
    epilog=examples(
        "puzzle --pegs 3 --colors 0-9 --words",
        "puzzle mine.txt --secret 042 --difficulty easy",
        "puzzle --difficulty easy,medium,hard --count 3 --format html > booklet.html",
    )
)
@click.argument("files", nargs=-1, type=click.Path())
@click.option("--clues", type=click.IntRange(1, limits.TURNS), metavar="N", help="Exactly so many clues.")
@click.option(
    "--difficulty",
    "grades",
    callback=_grades,
    metavar="GRADES",
    help="easy, medium or hard; or several, as easy,medium.",
)
@click.option(
    "--count",
    type=click.IntRange(1, 1000),
    default=1,
    metavar="N",
    help="So many different puzzles of each grade.",
)
@click.option("--secret", metavar="CODE", help="The answer, instead of a random one.")
@click.option(
    "--words/--facts", default=None, help="Clues as English sentences, as on a terminal; or as facts."
)
@click.option("--answer", is_flag=True, help="Also print the answer.")
@format_option("text", "json", "html")
@title_option
@solutions_option
@board_options
@file_options
def puzzle(
    options: Options,
    files: tuple[str, ...],
    clues: int | None,
    grades: Sequence[Difficulty | None],
    count: int,
    secret: str | None,
    words: bool | None,
    answer: bool,
    form: str,
    title: str | None,
    no_solutions: bool,
) -> int:
    """Set "crack the code" puzzles with one answer and no spare clue, or mend your own in FILES."""
    seed = Random().randrange(10**6) if options.seed is None else options.seed
    if files and (clues or count > 1):
        raise InputError("--clues and --count are for new puzzles, not for your own")
    maker = PuzzleMaker(options, secret, Random(seed))
    puzzles = maker.mended(files, grades) if files else maker.new(clues, grades, count)
    if form == "html":
        printed = _print_booklet(puzzles, options, seed, title, not no_solutions)
    else:
        printed = _print_puzzles(puzzles, options.solver, seed, form, words, answer)
    if form != "html" and printed and not (answer or secret):
        note(f"For the answer, run this again with --seed {seed} --answer.")
    return Exit.FINE if printed == puzzles.wanted else Exit.UNDECIDED


def _print_puzzles(
    puzzles: Puzzles,
    solver: Solver,
    seed: int,
    form: str,
    words: bool | None,
    has_answer: bool,
) -> int:
    """Prints each puzzle as text or JSON as soon as it is made, and returns how many there were."""
    if words is None:
        words = form == "text" and sys.stdout.isatty()
    are_several, number = puzzles.wanted != 1, 0
    for number, (made, difficulty, title) in enumerate(puzzles.found, 1):
        name = name_for(f"{seed}-{number}" if are_several else str(seed), title)
        if form == "json":
            print(puzzle_json(made, name, seed, difficulty or _quick_grade(made, solver), words, has_answer))
            continue
        if words and (are_several or title):  # facts carry their own names
            gap = "\n" if number > 1 else ""
            print(f"{gap}## {printable(title)}" if title else f"{gap}Puzzle {number}")
        print(puzzle_text(made, name, words, has_answer))
    return number


def _print_booklet(
    puzzles: Puzzles, options: Options, seed: int, title: str | None, has_answers: bool
) -> int:
    """Prints the puzzles as one page of HTML, notes how to get them again, and returns how
    many there were.
    """
    from mastermind.cli.html.sheets import Entry, sheet

    entries, solver = list[Entry](), options.solver
    for made, difficulty, own_title in puzzles.found:
        progress(READY, len(entries), puzzles.wanted)
        solution = work_out(made.problem, solver) if has_answers else None
        entries.append(Entry(made.problem, difficulty or _quick_grade(made, solver), solution, own_title))
    if not entries:
        return 0
    print(sheet(entries, title))
    if not has_answers:
        note(f"For the answer, run this again with --seed {seed} without --no-solutions.")
    elif options.seed is None:
        note(f"For the same booklet, run this again with --seed {seed}.")
    return len(entries)


def _quick_grade(made: Puzzle, solver: Solver) -> Difficulty | None:
    return grade(made.problem, solver, solver.deadline().within(_GRADING_SECONDS))
