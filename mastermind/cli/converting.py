"""`convert`."""

from collections.abc import Iterable

import click

from mastermind.cli.board_options import board_options
from mastermind.cli.file_options import file_options
from mastermind.cli.options import (
    Options,
    examples,
)
from mastermind.cli.output import Exit, note, note_all
from mastermind.errors import printable
from mastermind.logs.games import RecordedGame
from mastermind.logs.reading import read_games
from mastermind.logs.writing import game_fields, transcript, with_room
from mastermind.reports.diagnostics import Repeats
from mastermind.reports.formats import to_json


@click.command(epilog=examples("convert session.log > games.pl", "convert logs/ --format json"))
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False))
@click.option(
    "--format", "form", type=click.Choice(["prolog", "json"]), default="prolog", help="Output format."
)
@board_options
@file_options
def convert(options: Options, paths: tuple[str, ...], form: str) -> int:
    """Print games as they were read, in the native format or as plain JSON."""
    return _print_games(read_games(paths, options.reading), form)


def _print_games(games: Iterable[RecordedGame], form: str) -> Exit:
    """Prints each game that could be read, and notes the findings on all."""
    code, repeats = Exit.FINE, Repeats()
    for game in games:
        for found in filter(repeats.admits, game.diagnostics):
            note(f"{printable(game.place(found.line))}: {found.severity}: {found.message}")
        if game.malformed:
            code = Exit.BAD_INPUT
        else:
            print(_converted(game, form), end="")
    note_all(repeats.counted())
    return code


def _converted(game: RecordedGame, form: str) -> str:
    """A game as Prolog facts, or as a line of JSON.

    If the file stated no limit on guesses, the limit is raised where needed to hold all the game's turns.
    """
    problem = game.problem if game.has_limit else with_room(game.problem, spare=0)
    if form == "prolog":
        return transcript(problem, game.secret, game.name, game.labels)
    fields = {**game_fields(problem, game.secret, game.name), **game.labels}
    if game.layout and game.layout.read_as:
        fields["read_as"] = game.layout.read_as
    return f"{to_json(fields)}\n"
