"""`explain` and `puzzle`."""

import sys
from random import Random
from typing import TYPE_CHECKING, Any

import click

from mastermind import limits
from mastermind.model.problem import Problem
from mastermind.ui.cli.games import one_game, secret_flag
from mastermind.ui.cli.options import (
    Exit,
    Options,
    board_options,
    clue_option,
    examples,
    file_options,
    format_option,
    given_facts,
    given_option,
    note,
)

if TYPE_CHECKING:
    from mastermind.logs.records import ReadOptions


@click.command(epilog=examples("explain lock.txt", "explain --clue '682 1 0' --clue '614 0 1' --colors 0-9"))
@click.argument("file", required=False, type=click.Path())
@clue_option
@format_option("text", "json")
@board_options
@file_options
def explain(
    options: Options, reading: "ReadOptions", file: str | None, clues: tuple[str, ...], form: str
) -> int:
    """Work a puzzle or a game out step by step, as one would with a pencil."""
    from mastermind.reasoning.deductions.solution import work_out
    from mastermind.ui.text.formats import to_json
    from mastermind.ui.text.solutions import solution_fields, solution_text
    from mastermind.ui.text.style import Style

    game = one_game(options, reading, file, clues, tells=True)
    solution = work_out(game.problem, options.solver)
    if form == "json":
        print(to_json(solution_fields(solution)))
    else:
        print(solution_text(Style.of(sys.stdout), game.board, solution))
    return (
        Exit.CONTRADICTION
        if solution.is_contradictory
        else Exit.FINE
        if solution.is_whole
        else Exit.UNDECIDED
    )


@click.command(
    epilog=examples(
        "puzzle --pegs 3 --colors 0-9 --words",
        "puzzle --count 6 --difficulty easy --format html > sheet.html",
    )
)
@click.option("--clues", type=click.IntRange(1, limits.TURNS), metavar="N", help="Exactly so many clues.")
@click.option(
    "--difficulty", type=click.Choice(["easy", "medium", "hard"]), help="By the clues that a step needs."
)
@click.option(
    "--count", type=click.IntRange(1, 1000), default=1, metavar="N", help="So many different puzzles."
)
@click.option("--secret", metavar="CODE", help="The answer, instead of a random one.")
@click.option("--words", is_flag=True, help="Write the clues as English sentences.")
@click.option("--answer", is_flag=True, help="Also print the answer.")
@format_option("text", "json", "html")
@given_option
@board_options
def puzzle(
    options: Options,
    givens: tuple[str, ...],
    clues: int | None,
    difficulty: Any,
    count: int,
    secret: str | None,
    words: bool,
    answer: bool,
    form: str,
) -> None:
    """Set "crack the code" puzzles with one answer and no spare clue."""
    from mastermind.prolog.game.givens import compile_given
    from mastermind.reasoning.deductions.solution import work_out
    from mastermind.reasoning.grading import Wishes, make_puzzles
    from mastermind.ui.text.puzzles import puzzle_json, puzzle_text

    board, seed = options.board, Random().randrange(10**6) if options.seed is None else options.seed
    blank = Problem(board, givens=tuple(compile_given(text, board) for text in given_facts(givens)))
    puzzles = make_puzzles(
        blank, Wishes(clues, difficulty, secret_flag(secret, board)), count, Random(seed), options.solver
    )
    if form == "html":
        from mastermind.ui.html.pages import puzzle_sheet

        print(puzzle_sheet([(made, work_out(made.problem, options.solver)) for made in puzzles], seed))
        return
    for number, made in enumerate(puzzles, 1):
        name = f"puzzle {seed}-{number}" if count > 1 else f"puzzle {seed}"
        if form == "json":
            print(puzzle_json(made, name, seed, words, answer))
            continue
        if words and count > 1:
            print(f"Puzzle {number}" if number == 1 else f"\nPuzzle {number}")
        print(puzzle_text(made, name, words, answer))
    if not (answer or secret):
        note(f"For the answer, run this again with --seed {seed} --answer.")
