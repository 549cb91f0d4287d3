"""The options that commands share."""

import functools
import math
import os
import sys
from collections.abc import Callable
from enum import IntEnum
from random import Random
from typing import Any, NamedTuple

import click

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import PRESETS, RULES, Board, Settings
from mastermind.game.palette import Palette, palette
from mastermind.solvers.engines import DEFAULT_TIME_LIMIT, ENGINES, Solving

Command = Callable[..., Any]


class Exit(IntEnum):
    FINE = 0
    CONTRADICTION = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130


class Options(NamedTuple):
    game: str | None
    settings: Settings  # from the preset and the flags
    engine: str | None
    time_limit: float | None
    seed: int | None

    @property
    def board(self) -> Board:
        return self.settings.board()

    @property
    def solving(self) -> Solving:
        return Solving(self.engine or "auto", self.time_limit or DEFAULT_TIME_LIMIT)

    def rng(self) -> Random:
        return Random(self.seed)


def _colors(context: click.Context, parameter: click.Parameter, spec: str | None) -> Palette | None:
    try:
        return None if spec is None else palette(spec)
    except InputError as error:
        raise click.BadParameter(str(error)) from None


def positive(context: click.Context, parameter: click.Parameter, number: float | None) -> float | None:
    if number is not None and not 0 < number < math.inf:
        raise click.BadParameter(f"it must be a number above 0, not {number:g}")
    return number


def _choice(*names: str, choices: Any, help: str, **more: Any) -> Command:
    kind = click.Choice(list(choices), case_sensitive=False)
    return click.option(*names, type=kind, metavar="NAME", help=f"{help}: {', '.join(choices)}.", **more)


_BOARD_OPTIONS = (
    _choice("--game", choices=PRESETS, help="A preset, whose parts other options override"),
    click.option("--pegs", type=click.IntRange(1, limits.PEGS), metavar="N", help="Length of a code."),
    click.option(
        "--colors", "--colours", callback=_colors, metavar="SPEC", help="6, 0-9, A-F or red,green,blue."
    ),
    click.option("--guesses", type=click.IntRange(1, limits.TURNS), metavar="N", help="Turns allowed."),
    click.option("--repeats/--no-repeats", default=None, help="Whether a code may use a colour twice."),
    _choice("--scoring", choices=RULES, help="The scoring rule"),
    _choice("--engine", choices=ENGINES, help="The solver"),
    click.option(
        "--time-limit",
        type=float,
        callback=positive,
        metavar="SECONDS",
        help="For one game or question [30; optimize has none].",
    ),
    click.option("--seed", type=int, metavar="N", help="Makes every random choice repeatable."),
)
_NAMES = ("game", *Settings._fields, "engine", "time_limit", "seed")


def board_options(command: Command) -> Command:
    """Adds the board options, and passes them as one `Options`. They may also precede the command's name."""

    @functools.wraps(command)
    def with_options(**arguments: Any) -> Any:
        given = click.get_current_context().meta.setdefault("mastermind.options", dict.fromkeys(_NAMES))
        given.update({name: value for name in _NAMES if (value := arguments.pop(name)) is not None})
        settings = Settings(*(given[name] for name in Settings._fields))
        if given["game"]:
            settings = settings.over(Settings.of(PRESETS[given["game"]]))
        if settings.pegs and settings.colors:
            settings.board()  # refuses parts that do not go together
        options = Options(given["game"], settings, given["engine"], given["time_limit"], given["seed"])
        return command(options, **arguments)

    return functools.reduce(lambda decorated, option: option(decorated), _BOARD_OPTIONS[::-1], with_options)


def format_option(*formats: str) -> Command:
    return click.option("--format", "form", type=click.Choice(formats), default="text", help="Output format.")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), default=_cores, metavar="N", help="Cores to use [all]."
)


def file_options(command: Command) -> Command:
    """The flags that settle what a file leaves ambiguous."""
    swap = click.option("--swap-scores", is_flag=True, help="The near matches come before the exact ones.")
    blank = click.option(
        "--blank-lines",
        type=click.Choice(["auto", "split", "ignore"]),
        default="auto",
        help="Whether a blank line starts a new game in plain text.",
    )
    return swap(blank(command))


def examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  mastermind {line}" for line in lines)


def note(text: str) -> None:
    sys.stdout.flush()
    print(text, file=sys.stderr)
