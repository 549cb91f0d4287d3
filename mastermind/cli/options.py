"""The options that commands share."""

import functools
import io
import math
import os
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import click

from mastermind import limits
from mastermind.decoding import known_codec
from mastermind.errors import InputError, cause_of, printable
from mastermind.files import OutputFile
from mastermind.game import PRESETS, RULES, Board, Settings
from mastermind.game.board import Lies
from mastermind.game.codelist import CodeList, code_list
from mastermind.game.palette import COLOR_NAMES, Palette, is_number, palette
from mastermind.logs.options import ReadOptions, User
from mastermind.logs.records import UnreadableFile
from mastermind.logs.source import Source, open_bytes
from mastermind.model.choice import DEFAULT_TIME_LIMIT, ENGINES, Solver
from mastermind.model.engine import Listener, Run
from mastermind.notation.boards import read_setting
from mastermind.notation.fields import LABELS
from mastermind.notation.words import listed
from mastermind.reports.progress import costs_text

Command = Callable[..., Any]


class Exit(IntEnum):
    FINE = 0
    CONTRADICTION = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    FAULT = 70
    INTERRUPTED = 130

    @staticmethod
    def worst(codes: Iterable["Exit"]) -> "Exit":
        """The code of a whole batch."""
        order = [Exit.BAD_INPUT, Exit.CONTRADICTION, Exit.UNDECIDED, Exit.FINE]
        return min(codes, key=order.index, default=Exit.FINE)


class Options(NamedTuple):
    game: str | None
    reading: ReadOptions  # the board, from the preset and the flags, and how to read games
    engine: str | None
    time_limit: float | None
    seed: int | None
    listener: Listener | None = None
    inputs: tuple[str, ...] = ()  # the files that the board options name

    @property
    def settings(self) -> Settings:
        return self.reading.settings

    def on(self, settings: Settings) -> "Options":
        return self._replace(reading=self.reading._replace(settings=settings))

    @property
    def board(self) -> Board:
        return self.settings.board()

    @property
    def solver(self) -> Solver:
        return Solver(self.engine or "auto", self.time_limit or DEFAULT_TIME_LIMIT, self.listener)

    def rng(self) -> Random:
        return Random(self.seed)

    def output(
        self, path: Path, other_inputs: Iterable[str | Path] = (), tell: Callable[[str], None] | None = None
    ) -> OutputFile:
        """A file for the command to write, which must be none that it reads."""
        return OutputFile(path, tell or note, [*self.inputs, *other_inputs])


def read_by(read: Callable[[str], object]) -> Command:
    """A callback that reads an option's text, and names the option if that fails."""

    def callback(context: click.Context, parameter: click.Parameter, text: str | None) -> object:
        try:
            return None if text is None else read(text)
        except InputError as error:
            raise click.BadParameter(str(error)) from None

    return callback


def _lies(text: str) -> Lies | None:
    return read_setting("lies", text).lies


class _ListFile(NamedTuple):
    """It is read at once, since a pipe can be read only once; and decoded when --encoding is known."""

    path: str
    data: bytes

    def codes(self, encoding: str | None) -> CodeList:
        try:
            return code_list(Source(io.BytesIO(self.data), encoding), "line")
        except (InputError, UnreadableFile) as error:
            raise InputError(f"--code-list {printable(self.path)}: {error}") from None


def _list_file(context: click.Context, parameter: click.Parameter, path: str | None) -> _ListFile | None:
    if path is None:
        return None
    try:
        with open_bytes(path) as file:
            data = file.read(limits.DOCUMENT + 1)
    except OSError as error:
        raise click.BadParameter(f"{printable(path)}: {cause_of(error)}") from None
    if len(data) > limits.DOCUMENT:
        raise click.BadParameter(f"{printable(path)}: a list has at most {limits.DOCUMENT:,} bytes")
    return _ListFile(path, data)


def _named(colors: Palette) -> Palette:
    if len(colors) > len(COLOR_NAMES) or not all(map(is_number, colors)):
        raise InputError(f"--names is for boards of up to {len(COLOR_NAMES)} numbered colours")
    return COLOR_NAMES[: len(colors)]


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
        "--colors",
        "--colours",
        callback=read_by(palette),
        metavar="SPEC",
        help="6, 0-9, A-F or red,green,blue.",
    ),
    click.option("--guesses", type=click.IntRange(1, limits.TURNS), metavar="N", help="Turns allowed."),
    click.option("--repeats/--no-repeats", default=None, help="Whether a code may use a colour twice."),
    _choice("--scoring", choices=RULES, help="The scoring rule"),
    click.option(
        "--lies",
        callback=read_by(_lies),
        metavar="K",
        help="At most K scores are wrong; 1-1 is exactly one.",
    ),
    click.option(
        "--code-list",
        "list_file",
        type=click.Path(readable=False),
        callback=_list_file,
        metavar="FILE",
        help="The only codes, one to a line.",
    ),
    click.option(
        "--encoding",
        callback=read_by(known_codec),
        metavar="NAME",
        help="For files not in UTF-8, UTF-16 or Windows-1252.",
    ),
    click.option(
        "--names",
        "named",
        is_flag=True,
        default=None,
        help="Call numbered colours red, green, blue and so on.",
    ),
    _choice("--engine", choices=ENGINES, help="The solver"),
    click.option(
        "--time-limit",
        type=float,
        callback=positive,
        metavar="SECONDS",
        help="For one game or question [30]; for grade, one answer [5]; for evaluate and optimize, in all.",
    ),
    click.option("--seed", type=int, metavar="N", help="Makes every random choice repeatable."),
)
_PARTS = ("pegs", "colors", "guesses", "repeats", "scoring", "lies")  # of a board
BOARD_OPTION_NAMES = ("game", *_PARTS, "list_file", "encoding", "named", "engine", "time_limit", "seed")


def _options_from(given: dict[str, Any]) -> Options:
    settings, list_file = Settings(*(given[part] for part in _PARTS)), given["list_file"]
    if given["game"]:
        settings = settings.over(Settings.of(PRESETS[given["game"]]))
    if list_file:
        codes = list_file.codes(given["encoding"])
        settings = settings.over(Settings.listing(codes)).over(Settings(repeats=True))
    if given["named"]:
        settings = settings._replace(colors=_named(settings.colors or Board().colors))
    if settings.pegs and settings.colors:
        settings.board()  # refuses parts that do not go together
    reading = ReadOptions(settings, encoding=given["encoding"])
    inputs = (list_file.path,) if list_file else ()
    return Options(given["game"], reading, given["engine"], given["time_limit"], given["seed"], None, inputs)


def board_options(command: Command) -> Command:
    """Adds the board options, and passes them as one `Options`. They may also precede the command's name."""

    @functools.wraps(command)
    def with_options(**arguments: Any) -> Any:
        context = click.get_current_context()
        given = context.meta.setdefault("mastermind.options", dict.fromkeys(BOARD_OPTION_NAMES))
        given |= {name: value for name in BOARD_OPTION_NAMES if (value := arguments.pop(name)) is not None}
        # A group leaves the list to its command, whose options may yet name the encoding.
        options = _options_from(given | {"list_file": None} if context.invoked_subcommand else given)
        with _reporting_costs(arguments.pop("stats", False)) as listener:
            return command(options._replace(listener=listener), **arguments)

    return functools.reduce(lambda decorated, option: option(decorated), _BOARD_OPTIONS[::-1], with_options)


stats_option = click.option("--stats", is_flag=True, help="Tell which engine ran, and what it cost.")


@contextmanager
def _reporting_costs(wanted: bool) -> Iterator[Listener | None]:
    runs: list[Run] = []
    try:
        yield (lambda run: runs.append(run)) if wanted else None
    finally:
        if wanted:
            note("\n".join(costs_text(runs)))


clue_option = click.option(
    "--clue",
    "clues",
    multiple=True,
    metavar="TEXT",
    help="A guess and its score, or a condition in English; may be repeated.",
)
given_option = click.option(
    "--given",
    "givens",
    multiple=True,
    metavar="GOAL",
    help="A constraint on the secret, Code; may be repeated.",
)


def limit_options(things: str) -> Command:
    """Adds --limit and --all, and passes them as one `limit`, which is None for all."""

    def add_options(command: Command) -> Command:
        @click.option(
            "--limit", type=click.IntRange(min=1), metavar="N", help=f"List at most N {things} [20]."
        )
        @click.option("--all", "every", is_flag=True, help=f"List all {things}.")
        @functools.wraps(command)
        def with_limit(limit: int | None, every: bool, **arguments: Any) -> Any:
            flags = {"--limit": limit, "--all": every, "--count": arguments.get("count")}
            if len(given := [flag for flag, value in flags.items() if value]) > 1:
                raise InputError(f"give only one of {listed(given)}")
            return command(limit=None if every else min(limit or 20, sys.maxsize), **arguments)

        return with_limit

    return add_options


def format_option(*formats: str) -> Command:
    return click.option("--format", "form", type=click.Choice(formats), default="text", help="Output format.")


by_option = click.option(
    "--by",
    "key",
    type=click.Choice(["file", "folder", *LABELS], case_sensitive=False),
    help="One row for each group of games.",
)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), default=_cores, metavar="N", help="Cores to use [all]."
)
cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Hand the work to the Dask scheduler at ADDRESS."
)


def file_options(command: Command) -> Command:
    """Below `board_options`: adds the flags that say how to read games to `Options`."""

    @given_option
    @click.option(
        "--pattern",
        "patterns",
        multiple=True,
        metavar="TEXT",
        help="How a turn is printed: '{guess} got {exact}/{near}'.",
    )
    @click.option(
        "--example",
        "turns",
        multiple=True,
        metavar="TURN",
        help="One turn of the log, as '1123 0 2', to show how its score is printed; may be repeated.",
    )
    @click.option("--accept-reading", is_flag=True, help="Take a doubtful reading as it is shown.")
    @click.option("--swap-scores", is_flag=True, help="The near matches come before the exact ones.")
    @click.option(
        "--blank-lines",
        type=click.Choice(["auto", "split", "ignore"]),
        default="auto",
        help="Whether a blank line starts a new game in plain text.",
    )
    @functools.wraps(command)
    def with_reading(
        options: Options,
        givens: tuple[str, ...],
        patterns: tuple[str, ...],
        turns: tuple[str, ...],
        accept_reading: bool,
        swap_scores: bool,
        blank_lines: Any,
        **arguments: Any,
    ) -> Any:

        if patterns and turns:
            raise InputError("give --pattern or --example, not both")
        if patterns or turns:  # a bad one is refused before any file is read
            from mastermind.logs.printed.examples import read_example
            from mastermind.logs.printed.patterns import require_usable

            require_usable(patterns) if patterns else list(map(read_example, turns))
        reading = options.reading._replace(
            swap_scores=swap_scores,
            blank_lines=blank_lines,
            givens=given_facts(givens),
            patterns=patterns,
            examples=turns,
            accepts_reading=accept_reading,
            user=TERMINAL if sys.stdin.isatty() and sys.stderr.isatty() else None,
            command=_command_line(),
        )
        return command(options._replace(reading=reading), **arguments)

    return with_reading


def _command_line() -> str:
    line = printable(shlex.join(["mastermind", *sys.argv[1:]]))
    return line if len(line) < 300 else f"{click.get_current_context().command_path} ..."


def given_facts(goals: Sequence[str]) -> tuple[str, ...]:
    from mastermind.prolog.game.givens import given_from_flag

    return tuple(map(given_from_flag, goals))


def examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  mastermind {line}" for line in lines)


def note(text: str) -> None:
    sys.stdout.flush()
    print(text, file=sys.stderr)


TERMINAL = User(
    say=note,
    confirm=functools.partial(click.confirm, err=True),
    ask=functools.partial(click.prompt, default="", show_default=False, prompt_suffix="", err=True),
)
