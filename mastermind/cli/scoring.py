"""`score`."""

import click

from mastermind.cli.board_options import board_options
from mastermind.cli.options import Options, examples, format_option
from mastermind.notation.codes import score_written, split_code
from mastermind.reports.formats import to_json


@click.command(epilog=examples("score 1234 1122", "score red,red,blue blue,red,green --scoring total"))
@click.argument("secret")
@click.argument("guess")
@format_option("text", "json")
@board_options
def score(options: Options, secret: str, guess: str, form: str) -> None:
    """Print the score (exact,near) of GUESS against SECRET."""
    result = score_written(split_code(secret), split_code(guess), options.settings)
    print(to_json(result._asdict()) if form == "json" else result)
