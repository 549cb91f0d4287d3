"""The options that say how to read games from files."""

import functools
import shlex
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import click

from mastermind.cli.options import Command, Options, with_options
from mastermind.cli.output import note
from mastermind.errors import InputError, printable
from mastermind.logs.options import BlankLines, User
from mastermind.reports.progress import progress

_FILE_OPTIONS = (
    click.option(
        "--given",
        "givens",
        multiple=True,
        metavar="GOAL",
        help="A constraint on the secret, Code; may be repeated.",
    ),
    click.option(
        "--pattern",
        "patterns",
        multiple=True,
        metavar="TEXT",
        help="How a turn is printed: '{guess} got {exact}/{near}'.",
    ),
    click.option(
        "--example",
        "example_turns",
        multiple=True,
        metavar="TURN",
        help="One turn of the log, as '1123 0 2', to show how its score is printed; may be repeated.",
    ),
    click.option("--accept-reading", is_flag=True, help="Take a doubtful reading as it is shown."),
    click.option("--swap-scores", is_flag=True, help="The near matches come before the exact ones."),
    click.option(
        "--blank-lines",
        type=click.Choice(["auto", "split", "ignore"]),
        default="auto",
        help="Whether a blank line starts a new game in plain text.",
    ),
)

_USER_AT_TERMINAL = User(
    say=note,
    confirm=progress.paused()(functools.partial(click.confirm, err=True)),
    ask=progress.paused()(
        functools.partial(click.prompt, default="", show_default=False, prompt_suffix="", err=True)
    ),
)


def file_options(command: Command) -> Command:
    """Adds the options on reading files, and passes them inside `Options`. It goes below `board_options`."""

    @functools.wraps(command)
    def with_reading(
        options: Options,
        givens: tuple[str, ...],
        patterns: tuple[str, ...],
        example_turns: tuple[str, ...],
        accept_reading: bool,
        swap_scores: bool,
        blank_lines: BlankLines,
        **arguments: Any,
    ) -> Any:
        """Puts these arguments into `options.reading`, and calls the command with the others."""
        _require_usable(patterns, example_turns)
        reading = options.reading._replace(
            swap_scores=swap_scores,
            blank_lines=blank_lines,
            givens=_given_facts(givens),
            patterns=patterns,
            examples=example_turns,
            accepts_reading=accept_reading,
            user=_USER_AT_TERMINAL if sys.stdin.isatty() and sys.stderr.isatty() else None,
            command=_command_line(),
        )
        is_typed_in = sys.stdin.isatty() and "-" in sys.argv  # a bar would cross the user's lines
        with progress.paused() if is_typed_in else nullcontext():
            return command(options._replace(reading=reading), **arguments)

    return with_options(with_reading, _FILE_OPTIONS)


def _require_usable(patterns: Sequence[str], example_turns: Sequence[str]) -> None:
    """Refuses a bad --pattern or --example, before any file is read."""
    if patterns and example_turns:
        raise InputError("give --pattern or --example, not both")
    if patterns:
        from mastermind.logs.printed.patterns import require_usable

        require_usable(patterns)
    for text in example_turns:
        from mastermind.logs.printed.examples import read_example

        read_example(text)


def _command_line() -> str:
    """The command as it was typed, for advice; or only its name, if it is long."""
    line = printable(shlex.join(["mastermind", *sys.argv[1:]]))
    return line if len(line) < 300 else f"{click.get_current_context().command_path} ..."


def _given_facts(goals: Sequence[str]) -> tuple[str, ...]:
    """Each --given as the fact that a transcript would hold."""
    from mastermind.prolog.game.givens import given_from_flag

    return tuple(map(given_from_flag, goals))
