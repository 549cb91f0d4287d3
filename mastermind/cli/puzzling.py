"""`explain` and `puzzle`."""

import sys
from collections.abc import Iterator, Sequence
from random import Random

import click

from mastermind import limits
from mastermind.cli.one_game import one_game, secret_flag
from mastermind.cli.options import (
    Exit,
    Options,
    board_options,
    clue_option,
    examples,
    file_options,
    format_option,
    note,
)
from mastermind.errors import InputError, OutOfTime, quoted
from mastermind.game import Board, Settings
from mastermind.logs.games import RecordedGame
from mastermind.logs.reading import read_games
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.notation.assumed_colors import board_for_secret
from mastermind.notation.codes import spell_code, split_code
from mastermind.prolog.game.givens import compile_given
from mastermind.puzzles.difficulty import Wishes, make_puzzles
from mastermind.puzzles.setting import Puzzle
from mastermind.puzzles.solution import DIFFICULTIES, Difficulty, grade, work_out
from mastermind.reasoning.verdict import find_witness
from mastermind.reports.diagnostics import place, reading_notes
from mastermind.reports.formats import to_json
from mastermind.reports.puzzles import puzzle_json, puzzle_text, solution_fields, solution_text
from mastermind.reports.remarks import blames_nobody
from mastermind.reports.style import Style

_GRADING_SECONDS = 3  # for a puzzle whose grade nobody asked for

_title_option = click.option("--title", metavar="TEXT", help="The heading of a sheet.")
_solutions_option = click.option("--no-solutions", is_flag=True, help="Leave a sheet's answer pages out.")


def _grades(context: click.Context, parameter: click.Parameter, text: str | None) -> Sequence[str | None]:
    grades = [None] if text is None else [grade.strip().lower() for grade in text.split(",")]
    if unknown := [grade for grade in grades if grade not in (None, *DIFFICULTIES)]:
        raise click.BadParameter(
            f"{quoted(unknown[0])} is no grade: give one or more of {','.join(DIFFICULTIES)}"
        )
    return list(dict.fromkeys(grades))


@click.command(epilog=examples("explain lock.txt", "explain --clue '682 1 0' --clue '614 0 1' --colors 0-9"))
@click.argument("file", required=False, type=click.Path())
@clue_option
@format_option("text", "json", "html")
@_title_option
@_solutions_option
@board_options
@file_options
def explain(
    options: Options,
    file: str | None,
    clues: tuple[str, ...],
    form: str,
    title: str | None,
    no_solutions: bool,
) -> int:
    """Work a puzzle or a game out step by step, as one would with a pencil."""
    game = one_game(options, file, clues, tells=True)
    solution = work_out(game.problem, options.solver)
    if form == "json":
        print(to_json(solution_fields(solution)))
    elif form == "text":
        print(solution_text(Style.of(sys.stdout), game.board, solution))
    elif solution.code:
        from mastermind.cli.html.sheets import Entry, sheet

        print(sheet([Entry(game.problem, solution.difficulty, None if no_solutions else solution)], title))
    elif solution.is_whole:
        answers = "no answer" if solution.is_contradictory else "several answers"
        note(f"No sheet: this puzzle has {answers}. `mastermind check` says more.")
        return Exit.CONTRADICTION
    if solution.is_contradictory and (excuse := blames_nobody(game, options.solver)):
        note(f"Unknown: {excuse.message}.")
        return Exit.UNDECIDED
    if solution.is_contradictory:
        return Exit.CONTRADICTION
    return Exit.FINE if solution.is_whole else Exit.UNDECIDED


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
@_title_option
@_solutions_option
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
    solver, seed = options.solver, Random().randrange(10**6) if options.seed is None else options.seed
    words = form == "text" and sys.stdout.isatty() if words is None else words
    if files:
        if clues or any(grades) or count > 1:
            raise InputError("--clues, --difficulty and --count are for new puzzles, not for your own")
        games = [game.require_readable() for game in read_games(files, options.reading)]
        wanted, puzzles = len(games), _mended(games, secret, Random(seed), solver)
    else:
        board = _board_for(secret, options.settings)
        blank = Problem(board, givens=tuple(compile_given(text, board) for text in options.reading.givens))
        wishes = [Wishes(clues, each, secret_flag(secret, board)) for each in grades]
        wanted, puzzles = count * len(grades), _as_many_as_found(blank, wishes, count, Random(seed), solver)
    is_one, found = wanted == 1, []
    for number, (made, difficulty) in enumerate(puzzles, 1):
        name = f"puzzle {seed}" if is_one else f"puzzle {seed}-{number}"
        if form != "text":
            difficulty = difficulty or grade(made.problem, solver, solver.deadline().within(_GRADING_SECONDS))
        found.append((made.problem, difficulty))
        if form == "json":
            print(puzzle_json(made, name, seed, difficulty, words, answer))
        elif form == "text":
            heading = f"Puzzle {number}\n" if words and not is_one else ""
            print(("\n" if heading and number > 1 else "") + heading + puzzle_text(made, name, words, answer))
    if form == "html" and found:
        from mastermind.cli.html.sheets import Entry, sheet

        entries = [Entry(*each, None if no_solutions else work_out(each[0], solver)) for each in found]
        print(sheet(entries, title))
    if form == "html" and found and options.seed is None and not no_solutions:
        note(f"For the same booklet, run this again with --seed {seed}.")
    if found and (no_solutions if form == "html" else not (answer or secret)):
        again = "without --no-solutions" if form == "html" else "--answer"
        note(f"For the answer, run this again with --seed {seed} {again}.")
    return Exit.FINE if len(found) == wanted else Exit.UNDECIDED


def _board_for(secret: str | None, stated: Settings) -> Board:
    if secret is None or stated.code_list:
        return stated.board()
    return board_for_secret(split_code(secret), stated)


def _mended(
    games: Sequence[RecordedGame], secret: str | None, rng: Random, solver: Solver
) -> Iterator[tuple[Puzzle, Difficulty | None]]:
    """Tells of each change. All are mended before the first is given, so that an error leaves no half."""
    from mastermind.puzzles.mending import mend

    puzzles = []
    for game in games:
        name = place(game.file, None, game.name)
        for line in reading_notes(game):
            note(line)
        try:
            if (
                not secret
                and find_witness(game.problem, solver).contradiction
                and (excuse := blames_nobody(game, solver))
            ):
                raise InputError(excuse.message)
            mended = mend(game.problem, secret_flag(secret, game.board) or game.secret, rng, solver)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        board = game.board
        for turn, old, new in mended.changed:
            note(f"{name}: changed the score of clue {turn} from {old} to {new}.")
        for number, (guess, score) in enumerate(mended.added, len(game.turns) + 1):
            note(f"{name}: added clue {number}, {spell_code(guess, board)} with the score {score}.")
        if not mended.is_fewest:
            note(f"{name}: none of those can go, but fewer others may do.")
        if not (mended.changed or mended.added):
            note(f"{name}: it has one answer already.")
        puzzles.append(mended.puzzle)
    return ((each, None) for each in puzzles)


def _as_many_as_found(
    blank: Problem, wishes: Sequence[Wishes], count: int, rng: Random, solver: Solver
) -> Iterator[tuple[Puzzle, "Difficulty | None"]]:
    """A grade that runs short is told of, and spoils neither its own puzzles nor the next grade."""
    for wish in wishes:
        try:
            yield from ((made, wish.difficulty) for made in make_puzzles(blank, wish, count, rng, solver))
        except OutOfTime as error:
            note(f"Unknown: {str(error) or 'time ran out; --time-limit allows more'}")
