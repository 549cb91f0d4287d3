"""The options that state a board and a solver. Every command takes them."""

import functools
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import click

from mastermind import limits
from mastermind.cli.options import Command, Options, positive, read_by, with_options
from mastermind.cli.output import note_all
from mastermind.decoding import known_codec
from mastermind.errors import InputError, cause_of, printable
from mastermind.game import PRESETS, RULES, Board, Settings
from mastermind.game.board import Lies, needs_words
from mastermind.game.codelist import CodeList
from mastermind.game.palette import COLOR_NAMES, Palette, is_number, palette
from mastermind.logs.options import ReadOptions
from mastermind.logs.records import UnreadableFile
from mastermind.logs.source import STDIN, Source, open_bytes
from mastermind.model.choice import ENGINES
from mastermind.model.engine import Listener, Run
from mastermind.notation.boards import read_setting
from mastermind.notation.code_lists import Cut, codes_in, read_code_list, whole_lines, words_in
from mastermind.reports.costs import costs_text


def _lies(text: str) -> Lies | None:
    return read_setting("lies", text).lies


class _ListFile(NamedTuple):
    """The file of --code-list. It is read at once, since a pipe can be read only once, and decoded when
    --encoding is known.
    """

    path: str
    data: bytes = b""
    typed: CodeList | None = None  # at a terminal, in place of the data

    def codes(self, encoding: str | None, cut: Cut) -> CodeList:
        try:
            return self.typed or read_code_list(Source(io.BytesIO(self.data), encoding), cut)
        except (InputError, UnreadableFile) as error:
            raise InputError(f"--code-list {printable(self.path)}: {error}") from None


def _list_file(context: click.Context, parameter: click.Parameter, path: str | None) -> _ListFile | None:
    """A Click callback that reads the bytes of --code-list."""
    if path is None:
        return None
    if path == STDIN and sys.stdin.isatty():
        return _ListFile(path, typed=_ask_for_codes())
    try:
        with open_bytes(path) as file:
            data = file.read(limits.DOCUMENT + 1)
    except OSError as error:
        raise click.BadParameter(f"{printable(path)}: {cause_of(error)}") from None
    if len(data) > limits.DOCUMENT:
        raise click.BadParameter(f"{printable(path)}: a list has at most {limits.DOCUMENT:,} bytes")
    return _ListFile(path, data)


def _ask_for_codes() -> CodeList:
    from mastermind.cli.consoles import open_console
    from mastermind.prompt.word_list import ask_for_words

    return ask_for_words(open_console(sys.stderr), codes_in)


def _named(colors: Palette) -> Palette:
    """As many colour names as there are numbered colours, for --names."""
    if len(colors) > len(COLOR_NAMES) or not all(map(is_number, colors)):
        raise InputError(f"--names is for boards of up to {len(COLOR_NAMES)} numbered colours")
    return COLOR_NAMES[: len(colors)]


def _choice(*flags: str, choices: Any, help: str, **more: Any) -> Command:
    """A Click option whose value is one of `choices`, in any letter case. Its help lists them."""
    kind = click.Choice(list(choices), case_sensitive=False)
    return click.option(*flags, type=kind, metavar="NAME", help=f"{help}: {', '.join(choices)}.", **more)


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
        help="The only codes: words, or a line of colours for each.",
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
    """The `Options` for the values of the board options, by their names."""
    list_file = given["list_file"]
    return Options(
        game=given["game"],
        reading=ReadOptions(
            _settings_from(given), encoding=given["encoding"], needs_words=_needs_words(given)
        ),
        engine=given["engine"],
        time_limit=given["time_limit"],
        seed=given["seed"],
        inputs=(list_file.path,) if list_file else (),
    )


def _needs_words(given: dict[str, Any]) -> bool:
    return bool(given["game"]) and needs_words(given["game"])


def _cut_for(given: dict[str, Any]) -> Cut:
    """How the lines of a list become codes, as far as the other options tell."""
    if _needs_words(given):
        return words_in
    has_names = any(len(color) > 1 for color in given["colors"] or ())
    return whole_lines if has_names else codes_in


def _settings_from(given: dict[str, Any]) -> Settings:
    """The board as far as the options state it.

    Options for one part, such as --pegs, override --game, and that overrides what --code-list implies.
    """
    settings = Settings(*(given[part] for part in _PARTS))
    if given["game"]:
        settings = settings.over(PRESETS[given["game"]])
    if given["list_file"]:
        codes = given["list_file"].codes(given["encoding"], _cut_for(given))
        settings = settings.over(Settings.listing(codes))
        settings = settings.over(Settings(repeats=True))  # a list allows repeats unless told otherwise
    if given["named"]:
        settings = settings._replace(colors=_named(settings.colors or Board().colors))
    if settings.pegs and settings.colors:
        settings.board()  # refuses parts that do not go together
    return settings


def board_options(command: Command) -> Command:
    """Adds the board options, and passes them as one `Options`. They may also precede the command's name."""

    @functools.wraps(command)
    def with_board(**arguments: Any) -> Any:
        """Takes the board options out of the arguments, adds them to any that came earlier, and calls the
        command.
        """
        context = click.get_current_context()
        given = context.meta.setdefault("mastermind.options", dict.fromkeys(BOARD_OPTION_NAMES))
        for name in BOARD_OPTION_NAMES:
            if (value := arguments.pop(name)) is not None:
                given[name] = value
        if context.invoked_subcommand:
            # Leave --code-list for the subcommand to read, since its --encoding may still follow.
            given = given | {"list_file": None}
        options = _options_from(given)
        with _reporting_costs(arguments.pop("stats", False)) as listener:
            return command(options._replace(listener=listener), **arguments)

    return with_options(with_board, _BOARD_OPTIONS)


stats_option = click.option("--stats", is_flag=True, help="Tell which engine ran, and what it cost.")


@contextmanager
def _reporting_costs(wanted: bool) -> Iterator[Listener | None]:
    """If it is `wanted`, gives a listener for the solver's runs, and notes their cost at the end."""
    runs: list[Run] = []
    try:
        yield (lambda run: runs.append(run)) if wanted else None
    finally:
        if wanted:
            note_all(costs_text(runs))
