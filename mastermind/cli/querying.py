"""`query`, `prolog` and `model`."""

import sys
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from mastermind.cli.board_options import board_options, stats_option
from mastermind.cli.file_options import file_options
from mastermind.cli.one_game import one_game
from mastermind.cli.options import Options, clue_option, examples, format_option, limit_options
from mastermind.cli.output import Exit, note
from mastermind.cli.playing import open_repl
from mastermind.cli.solving import has_no_code, tell_any_contradiction
from mastermind.errors import InputError, printable
from mastermind.game import Settings
from mastermind.logs.games import RecordedGame
from mastermind.logs.records import Diagnostic
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.prolog.parser import Sentence, TermError, read_term
from mastermind.prolog.query import answers
from mastermind.prolog.writer import write_term
from mastermind.prompt.answers import answer_text, with_caret
from mastermind.prompt.console import Script
from mastermind.prompt.session import Halt, Session
from mastermind.prompt.steps.setup import resumed
from mastermind.reports.findings import doubt_of_colors
from mastermind.reports.formats import to_json
from mastermind.reports.progress import progress
from mastermind.reports.style import Style
from mastermind.swi import launch, server


@click.command(
    epilog=examples(
        "query 'consistent([A,B,C,D]), A+B #= C+D' game.pl",
        "query 'consistent(X), rising(X)' --consult mine.pl",
    )
)
@click.argument("goal")
@click.argument("file", required=False, type=click.Path())
@clue_option
@click.option("--consult", "rules", multiple=True, metavar="RULES", help="A file of rules; may be repeated.")
@limit_options("answers")
@format_option("text", "json")
@stats_option
@board_options
@file_options
def query(
    options: Options,
    goal: str,
    file: str | None,
    clues: tuple[str, ...],
    rules: tuple[str, ...],
    limit: int | None,
    form: str,
) -> int:
    """Print the answers to a Prolog goal about a game, one a line."""
    console, goal = Script(sys.stderr if form == "json" else sys.stdout), goal.strip().removeprefix("?-")
    try:
        sentence = read_term(goal)
    except TermError as error:
        raise with_caret(goal, error, console.style) from None
    game = one_game(options, file, clues, shows_reading=True)
    repl = open_repl(options, "toplevel", game.problem, console)
    if file or clues:
        repl.state = resumed(repl.state, game)
    try:
        for path in rules:
            repl.consult(Path(path))
        found = _print_answers(repl, sentence, limit, form)
    except Halt:
        return Exit.FINE
    return _exit_after_answers(found, game, repl.problem, options.solver)


def _print_answers(session: Session, sentence: Sentence, limit: int | None, form: str) -> int:
    """Prints a query's answers up to the limit, one a line, and returns how many there were."""
    found = 0
    with closing(answers(session.machine(), sentence)) as solutions:
        for found, answer in enumerate(islice(solutions, limit), 1):
            if form == "json":
                print(to_json(answer.values()))
            else:
                session.console.show(answer_text(answer, write_term) or "true")
            if found == limit and not answer.is_last:
                note("There may be more answers: --all lists them.")
    return found


def _exit_after_answers(found: int, game: RecordedGame, asked: Problem, solver: Solver) -> Exit:
    """The exit code of a query that has `found` so many answers, with a note if they are in doubt or are
    none.
    """
    if doubt := _doubt_about_colors(game, asked, solver):
        note(f"Unknown: {doubt.message}.")
        return Exit.UNDECIDED
    if not found:
        note("false.")
        tell_any_contradiction(game, solver)
        return Exit.CONTRADICTION
    return Exit.FINE


def _doubt_about_colors(game: RecordedGame, after_query: Problem, solver: Solver) -> Diagnostic | None:
    """A warning if no code fits after a query, and that may only be because the colours were assumed.

    The query may have added or changed clues, so `after_query` is checked, and not the game as it was read.
    """
    if after_query.board.colors != game.board.colors or "colors" not in game.assumed:
        return None
    game = replace(game, board=after_query.board, turns=list(after_query.turns), givens=after_query.givens)
    return doubt_of_colors(game, solver._replace(listener=None)) if has_no_code(game, solver) else None


@click.command(
    epilog=examples(
        "prolog coursework.pl --goal start",
        "prolog --load game.txt --goal 'consistent(X), label(X), print(X), nl'",
        "prolog golomb.pl --cpsat",
    )
)
@click.argument("programs", nargs=-1, metavar="[PROGRAM]...", type=click.Path(exists=True, dir_okay=False))
@click.option("--goal", metavar="GOAL", help="Run it once and exit: 0 if it succeeds, 1 if it fails.")
@click.option("--load", "file", type=click.Path(), metavar="FILE", help="A game, in any layout.")
@click.option("--cpsat", is_flag=True, help="Let CP-SAT help with every label/1 and labeling/2.")
@click.option("--path", "tells_path", is_flag=True, help="Print the folder for swipl -p library=FOLDER.")
@click.option("--serve", is_flag=True, hidden=True)
@board_options
@file_options
@progress.paused()  # the terminal is SWI-Prolog's
def prolog(
    options: Options,
    programs: tuple[str, ...],
    goal: str | None,
    file: str | None,
    cpsat: bool,
    tells_path: bool,
    serve: bool,
) -> int:
    """Run whole programs in SWI-Prolog, with the game as library(mastermind)."""
    if options.settings.code_list:
        raise InputError("prolog cannot take a list of codes; `mastermind query` can")
    if serve:
        server.serve(options.solver, options.rng())  # never returns
    if tells_path:
        print(launch.FOLDER)
        return Exit.FINE
    flags = {"--engine": options.engine, "--time-limit": options.time_limit, "--seed": options.seed}
    passed_on = [f"{flag}={value}" for flag, value in flags.items() if value is not None]
    return launch.run_swipl(programs, _game_for_swipl(options, file), goal, cpsat, passed_on)


def _game_for_swipl(options: Options, file: str | None) -> Problem | None:
    """The game that a file or the options state, if any.

    Colours that are no numbers are numbered, with a note.
    """
    if not (file or options.reading.givens or options.settings != Settings()):
        return None
    stated = one_game(options, file, shows_reading=True).problem
    game = launch.numbered(stated)
    if game is not stated:
        pairs = [
            f"{number} {printable(name)}" for number, name in zip(game.board.colors, stated.board.colors)
        ]
        note(f"The colours are numbered: {', '.join(pairs)}.")
    return game


@click.command(epilog=examples("model --clue '1123 0 2'", "model game.pl --format proto"))
@click.argument("file", required=False, type=click.Path())
@clue_option
@format_option("text", "proto")
@board_options
@file_options
def model(options: Options, file: str | None, clues: tuple[str, ...], form: str) -> None:
    """Show the CP-SAT model of a game: its variables, and each turn beside its equations."""
    from mastermind.reports.model import model_proto, model_text

    problem = one_game(options, file, clues, shows_reading=True).problem
    print(model_proto(problem) if form == "proto" else model_text(Style.of(sys.stdout), problem))
