"""`explain`."""

import sys

import click

from mastermind.cli.board_options import board_options
from mastermind.cli.file_options import file_options
from mastermind.cli.one_game import one_game
from mastermind.cli.options import (
    Options,
    clue_option,
    examples,
    format_option,
    solutions_option,
    title_option,
)
from mastermind.cli.output import Exit, note
from mastermind.logs.games import RecordedGame
from mastermind.logs.titles import title_of
from mastermind.model.choice import Solver
from mastermind.puzzles.solution import Solution, work_out
from mastermind.reports.findings import doubt_of_colors
from mastermind.reports.formats import to_json
from mastermind.reports.puzzles import solution_fields, solution_text
from mastermind.reports.style import Style


@click.command(epilog=examples("explain lock.txt", "explain --clue '682 1 0' --clue '614 0 1' --colors 0-9"))
@click.argument("file", required=False, type=click.Path())
@clue_option
@format_option("text", "json", "html")
@title_option
@solutions_option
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
    game = one_game(options, file, clues, shows_reading=True)
    solution = work_out(game.problem, options.solver)
    if form == "json":
        print(to_json(solution_fields(solution)))
    elif form == "text":
        print(solution_text(Style.of(sys.stdout), game.board, solution))
    elif solution.code:  # HTML is a puzzle sheet, which needs exactly one answer
        _print_sheet(game, solution, title, has_answers=not no_solutions)
    elif solution.is_whole:  # it was finished in time
        answers = "no answer" if solution.is_contradictory else "several answers"
        note(f"No sheet: this puzzle has {answers}. `mastermind check` says more.")
        return Exit.CONTRADICTION
    return _exit_for(solution, game, options.solver)


def _print_sheet(game: RecordedGame, solution: Solution, title: str | None, has_answers: bool) -> None:
    from mastermind.cli.html.sheets import Entry, sheet

    entry = Entry(game.problem, solution.difficulty, solution if has_answers else None, title_of(game))
    print(sheet([entry], title))


def _exit_for(solution: Solution, game: RecordedGame, solver: Solver) -> Exit:
    """The exit code. A contradiction is undecided, with a note, if it may be due to assumed colours."""
    if not solution.is_contradictory:
        return Exit.FINE if solution.is_whole else Exit.UNDECIDED
    if doubt := doubt_of_colors(game, solver):
        note(f"Unknown: {doubt.message}.")
        return Exit.UNDECIDED
    return Exit.CONTRADICTION
