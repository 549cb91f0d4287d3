"""`puzzle`."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import click

from mastermind import limits
from mastermind.cli.board_options import board_options
from mastermind.cli.file_options import file_options
from mastermind.cli.one_game import secret_flag
from mastermind.cli.options import (
    Options,
    examples,
    format_option,
    solutions_option,
    title_option,
)
from mastermind.cli.output import Exit, note, note_all
from mastermind.errors import InputError, OutOfTime, quoted
from mastermind.logs.games import RecordedGame
from mastermind.logs.reading import read_games
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.notation.assumed_colors import board_for_secret
from mastermind.notation.codes import spell_code, split_code
from mastermind.prolog.game.givens import compile_given
from mastermind.puzzles.difficulty import Wishes, make_puzzles
from mastermind.puzzles.grades import DIFFICULTIES, Difficulty
from mastermind.puzzles.setting import Puzzle
from mastermind.puzzles.solution import grade, work_out
from mastermind.reasoning.verdict import find_witness
from mastermind.reports.diagnostics import place, reading_notes
from mastermind.reports.findings import doubt_of_colors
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
        "puzzle mine.txt --secret 042",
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
    if not files:
        puzzles = _new_puzzles(options, clues, grades, count, secret, Random(seed))
    elif clues or any(grades) or count > 1:
        raise InputError("--clues, --difficulty and --count are for new puzzles, not for your own")
    else:
        puzzles = _mended_puzzles(options, files, secret, Random(seed))
    if form == "html":
        printed = _print_booklet(puzzles, options, seed, title, has_answers=not no_solutions)
    else:
        printed = _print_puzzles(puzzles, options.solver, seed, form, words, answer)
        if printed and not (answer or secret):
            note(f"For the answer, run this again with --seed {seed} --answer.")
    return Exit.FINE if printed == puzzles.wanted else Exit.UNDECIDED


class _Puzzles(NamedTuple):
    """Puzzles that may be made only as they are drawn, each with its grade if one was asked for."""

    found: Iterable[tuple[Puzzle, Difficulty | None]]
    wanted: int  # fewer may be found in time


def _new_puzzles(
    options: Options,
    clues: int | None,
    grades: Sequence[Difficulty | None],
    count: int,
    secret: str | None,
    rng: Random,
) -> _Puzzles:
    """`count` new puzzles of each grade, on the stated board or else on one that holds the secret."""
    if secret is None or options.settings.code_list:
        board = options.board
    else:
        board = board_for_secret(split_code(secret), options.settings)
    blank = Problem(board, givens=tuple(compile_given(text, board) for text in options.reading.givens))
    wishes = [Wishes(clues, difficulty, secret_flag(secret, board)) for difficulty in grades]
    return _Puzzles(_as_many_as_found(blank, wishes, count, rng, options.solver), count * len(grades))


def _as_many_as_found(
    blank: Problem, wishes: Sequence[Wishes], count: int, rng: Random, solver: Solver
) -> Iterator[tuple[Puzzle, Difficulty | None]]:
    """Up to `count` puzzles for each wish. If time runs out for one, that is noted, and the next goes on."""
    for wish in wishes:
        try:
            for made in make_puzzles(blank, wish, count, rng, solver):
                yield made, wish.difficulty
        except OutOfTime as error:
            note(f"Unknown: {str(error) or 'time ran out; --time-limit allows more'}")


def _mended_puzzles(options: Options, files: Sequence[str], secret: str | None, rng: Random) -> _Puzzles:
    """Mends the puzzles of these files.

    All are mended before any is printed, so that an error leaves no partial output.
    """
    games = [game.require_readable() for game in read_games(files, options.reading)]
    puzzles = [_mended(game, secret, rng, options.solver) for game in games]
    return _Puzzles(found=[(puzzle, None) for puzzle in puzzles], wanted=len(games))  # none has a grade


def _mended(game: RecordedGame, secret: str | None, rng: Random, solver: Solver) -> Puzzle:
    """A user's puzzle, changed so that it has one answer. Each change is noted."""
    from mastermind.puzzles.mending import mend

    name = place(game.file, None, game.name)
    note_all(reading_notes(game))
    try:
        # If the clues clash only because we assumed too few colours, no score should be changed.
        is_contradictory = not secret and find_witness(game.problem, solver).contradiction
        if is_contradictory and (doubt := doubt_of_colors(game, solver)):
            raise InputError(doubt.message)
        mended = mend(game.problem, secret_flag(secret, game.board) or game.secret, rng, solver)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    for turn, old, new in mended.changed:
        note(f"{name}: changed the score of clue {turn} from {old} to {new}.")
    for number, (guess, score) in enumerate(mended.added, len(game.turns) + 1):
        note(f"{name}: added clue {number}, {spell_code(guess, game.board)} with the score {score}.")
    if not mended.is_fewest:  # no added clue is spare, but the search for a smaller set was not finished
        note(f"{name}: none of those can go, but fewer others may do.")
    if not (mended.changed or mended.added):
        note(f"{name}: it has one answer already.")
    return mended.puzzle


def _print_puzzles(
    puzzles: _Puzzles, solver: Solver, seed: int, form: str, words: bool | None, has_answer: bool
) -> int:
    """Prints each puzzle as text or JSON as soon as it is made, and returns how many there were."""
    if words is None:
        words = form == "text" and sys.stdout.isatty()
    are_several, number = puzzles.wanted != 1, 0
    for number, (made, difficulty) in enumerate(puzzles.found, 1):
        name = f"puzzle {seed}-{number}" if are_several else f"puzzle {seed}"
        if form == "json":
            print(puzzle_json(made, name, seed, difficulty or _quick_grade(made, solver), words, has_answer))
            continue
        if words and are_several:  # facts carry their own names
            print(f"\nPuzzle {number}" if number > 1 else "Puzzle 1")
        print(puzzle_text(made, name, words, has_answer))
    return number


def _print_booklet(
    puzzles: _Puzzles, options: Options, seed: int, title: str | None, has_answers: bool
) -> int:
    """Prints the puzzles as one page of HTML, notes how to get them again, and returns how
    many there were.
    """
    from mastermind.cli.html.sheets import Entry, sheet

    entries, solver = [], options.solver
    for made, difficulty in puzzles.found:
        difficulty = difficulty or _quick_grade(made, solver)
        entries.append(
            Entry(made.problem, difficulty, work_out(made.problem, solver) if has_answers else None)
        )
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
