"""The toplevel, `play` and `assist`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mastermind.cli.options import Exit, Options, board_options, examples, file_options
from mastermind.cli.strategies import STRATEGY_HELP, tree_for
from mastermind.errors import InputError

if TYPE_CHECKING:
    from mastermind.repl.shell import Table
    from mastermind.transcripts.records import BlankLines

_save_option = click.option(
    "--save", type=click.Path(path_type=Path), metavar="FILE", help="Write the game to FILE as it goes."
)


@contextmanager
def _table(options: Options) -> Iterator["Table"]:
    from mastermind.repl.commands import Halt
    from mastermind.repl.console import open_console
    from mastermind.repl.shell import STONES_GAME, Table

    if options.engine == "sweep":
        options.solving.counter(options.board)  # refuses a board that is too large for it
    with suppress(EOFError, Halt):
        yield Table(open_console(), options.solving, options.rng(), stones=options.game == STONES_GAME)


def open_toplevel(options: Options) -> None:
    from mastermind.repl.toplevel import Toplevel

    with _table(options) as table:
        toplevel = Toplevel(table, options.board)
        toplevel.welcome()
        toplevel.run()


@click.group(epilog=examples("play codebreaker", "play codemaker --game sattim-daira"))
@board_options
def play(options: Options) -> None:
    """Play one game, in either role."""


@play.command(
    epilog=examples("play codebreaker --game super", "play codebreaker --adversarial --save game.pl")
)
@click.option("--secret", metavar="CODE", help="The code to find, instead of a random one.")
@click.option("--adversarial", is_flag=True, help="The computer evades: each score keeps most codes alive.")
@_save_option
@board_options
def codebreaker(options: Options, secret: str | None, adversarial: bool, save: Path | None) -> None:
    """You guess, and the computer scores."""
    from mastermind.notation.codes import read_legal_code, split_code
    from mastermind.repl.roles.codebreaker import Codebreaker

    if secret is not None and adversarial:
        raise InputError("an adversary commits to no secret: give --secret or --adversarial, not both")
    board = options.board
    try:
        code = None if secret is None else read_legal_code(split_code(secret), board)
    except InputError as error:
        raise InputError(f"--secret: {error}") from None
    with _table(options) as table:
        game = Codebreaker(table, board, code, adversarial)
        game.play(save)
        if not table.console.interactive:
            table.console.say("For a review, play with --save FILE and then run: mastermind review FILE")
        elif game.session.turns and table.console.confirm("Review the game?"):
            game.review()


@play.command(epilog=examples("play codemaker", "play codemaker --strategy knuth --strict"))
@click.option("--strategy", metavar="NAME", help=STRATEGY_HELP)
@click.option("--tree", type=click.Path(path_type=Path), metavar="FILE", help="Play a saved tree.")
@click.option("--strict", is_flag=True, help="Stop with exit code 1 at a contradiction.")
@_save_option
@board_options
def codemaker(
    options: Options, strategy: str | None, tree: Path | None, strict: bool, save: Path | None
) -> int:
    """You think of a code and score the computer's guesses."""
    from mastermind.repl.roles.codemaker import Codemaker, Contradicted
    from mastermind.strategies.players import Following, strategy_named

    if strategy and tree:
        raise InputError("give --strategy or --tree, not both")
    loaded = tree and tree_for(tree, options)
    board = loaded.board if loaded else options.board
    strategy_named(strategy or "best", board)
    with _table(options) as table:
        try:
            Codemaker(table, board, Following(loaded) if loaded else strategy or "best", strict).play(save)
        except Contradicted:
            return Exit.CONTRADICTION
    return Exit.FINE


@click.command(epilog=examples("assist --game sattim-daira", "assist game.pl --save game.pl"))
@click.argument("file", required=False, type=click.Path())
@_save_option
@file_options
@board_options
def assist(
    options: Options, file: str | None, save: Path | None, swap_scores: bool, blank_lines: "BlankLines"
) -> None:
    """Advise you in a game played elsewhere. FILE resumes a game."""
    from mastermind.repl.roles.assistant import Assistant
    from mastermind.transcripts.reading import read_one_game
    from mastermind.transcripts.records import ReadOptions

    game = (
        None if file is None else read_one_game(file, ReadOptions(options.settings, swap_scores, blank_lines))
    )
    with _table(options) as table:
        assistant = Assistant(table, game.board if game else options.board)
        if game:
            assistant.resume(game)
        assistant.play(save)
