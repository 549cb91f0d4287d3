"""The toplevel, `play` and `assist`."""

import sys
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from random import Random
from typing import Any

import click

from mastermind.cli.one_game import one_game, require_open_lies, secret_flag
from mastermind.cli.options import Exit, Options, board_options, examples, file_options
from mastermind.cli.strategy_options import StrategyOption, tree_for
from mastermind.errors import InputError
from mastermind.files import OutputFile
from mastermind.game import Settings
from mastermind.model.problem import Problem
from mastermind.notation.codes import show_code
from mastermind.prompt.actions import Load
from mastermind.prompt.console import Console
from mastermind.prompt.loop import Repl
from mastermind.prompt.session import Halt
from mastermind.prompt.state import Role, State

_file_argument = click.argument("file", required=False, type=click.Path())
_save_option = click.option(
    "--save", type=click.Path(path_type=Path), metavar="FILE", help="Write the game to FILE as it goes."
)


def open_repl(
    options: Options, role: Role, problem: Problem, console: Console | None = None, **rules: Any
) -> Repl:

    options.solver.accept(problem.board)
    if role != "toplevel":
        require_open_lies(problem.board)
    if console is None and sys.stdin.isatty() and sys.stdout.isatty():
        from mastermind.prompt.terminal import Terminal

        console = Terminal()
    seed = Random().getrandbits(64) if options.seed is None else options.seed
    console = console or Console()
    state = State(
        role,
        problem,
        options.solver,
        seed,
        is_brief=console.interactive,
        **rules,
    )
    return Repl(console, state)


def _until_the_user_leaves() -> AbstractContextManager[None]:

    return suppress(EOFError, Halt)


def open_toplevel(options: Options) -> None:
    with _until_the_user_leaves():
        open_repl(options, "toplevel", Problem(options.board)).run()


@click.group(epilog=examples("play codebreaker", "play codemaker --game sattim-daira"))
@board_options
def play(options: Options) -> None:
    """Play one game, in either role."""


@play.command(
    epilog=examples("play codebreaker --game super", "play codebreaker --adversarial --save game.pl")
)
@_file_argument
@click.option("--secret", metavar="CODE", help="The code to find, instead of a random one.")
@click.option("--adversarial", is_flag=True, help="The computer evades: each score keeps most codes alive.")
@_save_option
@board_options
@file_options
def codebreaker(
    options: Options,
    file: str | None,
    secret: str | None,
    adversarial: bool,
    save: Path | None,
) -> None:
    """You guess, and the computer scores. FILE resumes a game."""
    if secret is not None and adversarial:
        raise InputError("an adversary commits to no secret: give --secret or --adversarial, not both")
    game = one_game(options, file, tells=bool(file))
    chosen = secret_flag(secret, game.board)
    if (hidden := chosen or game.secret) and not game.problem.admits(hidden):
        raise InputError(f"the secret {show_code(hidden)} does not fit this game")
    repl = open_repl(
        options, "codebreaker", game.problem, chosen=chosen, hidden=hidden, adversarial=adversarial
    )
    with _until_the_user_leaves():
        repl.run(OutputFile(save, repl.console.say) if save else None)
        if game.board.lies.most:
            return
        if not repl.console.interactive:
            repl.console.say("For a review, play with --save FILE and then run: mastermind review FILE")
        elif repl.problem.turns and repl.console.confirm("Review the game?"):
            repl.screen.review()


@play.command(epilog=examples("play codemaker", "play codemaker --strategy knuth --strict"))
@_file_argument
@click.option("--strategy", cls=StrategyOption)
@click.option("--tree", type=click.Path(path_type=Path), metavar="FILE", help="Play a saved tree.")
@click.option("--strict", is_flag=True, help="Stop with exit code 1 at a contradiction.")
@_save_option
@board_options
@file_options
def codemaker(
    options: Options,
    file: str | None,
    strategy: str | None,
    tree: Path | None,
    strict: bool,
    save: Path | None,
) -> int:
    """You think of a code and score the computer's guesses. FILE resumes a game."""
    from mastermind.strategy.catalog import Following, strategy_named

    if strategy and tree:
        raise InputError("give --strategy or --tree, not both")
    loaded = tree and tree_for(tree, options)
    if loaded:
        options = options.on(Settings.of(loaded.board))
    game = one_game(options, file)
    board = game.board
    strategy_named(strategy or "best", board)
    player = Following(loaded) if loaded else strategy or "best"
    repl = open_repl(
        options, "codemaker", Problem(board) if file else game.problem, strategy=player, strict=strict
    )
    if file:
        repl.perform(Load(game))
    with _until_the_user_leaves():
        repl.run(OutputFile(save, repl.console.say, [tree or ""]) if save else None)
    return Exit.CONTRADICTION if repl.was_abandoned else Exit.FINE


@click.command(epilog=examples("assist --game sattim-daira", "assist game.pl --save game.pl"))
@_file_argument
@_save_option
@board_options
@file_options
def assist(options: Options, file: str | None, save: Path | None) -> None:
    """Advise you in a game played elsewhere. FILE resumes a game."""

    game = one_game(options, file)
    repl = open_repl(options, "assistant", Problem(game.board) if file else game.problem)
    if file:
        repl.perform(Load(game))
    with _until_the_user_leaves():
        repl.run(OutputFile(save, repl.console.say) if save else None)
