"""The `mastermind` command, and the one place where a failure becomes a message and an exit code."""

import gc
import io
import os
import shutil
import signal
import sys
import threading
import warnings
from contextlib import suppress
from difflib import get_close_matches
from importlib import import_module
from typing import Any, NoReturn

import click

from mastermind.cli.board_options import BOARD_OPTION_NAMES, board_options
from mastermind.cli.options import Options
from mastermind.cli.output import Exit
from mastermind.errors import InputError, OutOfTime, cause_of
from mastermind.recursion import with_room_to_recurse
from mastermind.reports.progress import progress

# By purpose: each command's name, its module, and its line in the help.
_COMMANDS = {
    "To play": (
        ("play", "playing", "Guess a code, score the computer's guesses, or solve a puzzle."),
        ("assist", "playing", "Get advice in a game that you play elsewhere."),
        ("score", "scoring", "Print the score of a guess against a secret."),
    ),
    "To solve and set puzzles": (
        ("solve", "solving", "List the codes that fit a game, or explain why none does."),
        ("explain", "explaining", "Work a puzzle out step by step."),
        ("puzzle", "puzzling", "Set puzzles with one answer."),
    ),
    "To state constraints": (
        ("query", "querying", "Answer a Prolog goal about a game."),
        ("prolog", "querying", "Run a whole program in SWI-Prolog, with CP-SAT behind it."),
        ("model", "querying", "Show the CP-SAT model of a game."),
    ),
    "To check logs": (
        ("check", "checking", "Find the wrong scores in transcripts and logs."),
        ("review", "reviewing", "Measure the skill and luck of each turn."),
        ("convert", "converting", "Print games as they were read."),
    ),
    "To test programs": (("grade", "grading", "Test other people's programs."),),
    "To study strategy": (
        ("evaluate", "strategies", "Play a strategy against every secret."),
        ("optimize", "strategies", "Search for the best strategy."),
    ),
}
_MODULES = {name: module for commands in _COMMANDS.values() for name, module, _ in commands}
# Every command takes the board options, so that one set of flags serves a whole script. Help omits these.
_UNUSED = {
    "play": " ".join(BOARD_OPTION_NAMES),
    "score": "guesses repeats lies list_file encoding engine time_limit seed",
    "solve": "guesses seed",
    "explain": "guesses seed",
    "puzzle": "guesses",
    "model": "guesses engine time_limit seed",
    "prolog": "list_file",
    "check": "seed",
    "convert": "engine time_limit seed",
    "optimize": "engine seed",
}


def _hiding(command: click.Command, names: str) -> click.Command:
    """The command, with the options of these names left out of its help."""
    for option in command.params:
        if isinstance(option, click.Option) and option.name in names.split():
            option.hidden = True
    return command


class _Group(click.Group):
    """Loads a command's module only when the command is called."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES:
            command = getattr(import_module(f"mastermind.cli.{_MODULES[cmd_name]}"), cmd_name)
            self.add_command(_hiding(command, _UNUSED.get(cmd_name, "")))
        return self.commands.get(cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _MODULES:  # Click suggests a name from those that are loaded
            for name in get_close_matches(args[0], _MODULES):
                self.get_command(ctx, name)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # For a closed pipe or Ctrl-C, Click would exit with 1, which here means a contradiction.
        try:
            with progress.watching():
                return super().invoke(ctx)
        except BrokenPipeError:
            return Exit.FINE
        except KeyboardInterrupt:
            return Exit.INTERRUPTED

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except BrokenPipeError:  # while printing the help
            ctx.exit(Exit.FINE)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Lists the commands where Click would list the options, which each command's own help has."""
        self.format_commands(ctx, formatter)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for purpose, commands in _COMMANDS.items():
            with formatter.section(purpose):
                formatter.write_dl([(name, summary) for name, _, summary in commands])


@click.group(
    cls=_Group,
    invoke_without_command=True,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "terminal_width": max(min(shutil.get_terminal_size().columns, 100) - 2, 30),
    },
    epilog="\b\nExamples:\n  mastermind play --game sattim-daira\n"
    "  mastermind check --help    (the options of a command)",
)
@click.version_option(package_name="mastermind-cpsat", prog_name="mastermind")
@board_options
def cli(options: Options) -> None:
    """Play, solve and check Mastermind. New here? Run: mastermind play

    With no command, opens the ?- prompt, where start. plays and help. lists the queries.
    """
    if click.get_current_context().invoked_subcommand is None:
        from mastermind.cli.playing import open_toplevel

        open_toplevel(options)


def main() -> NoReturn:
    """Runs the command as a whole process: sets that up, and exits with the command's code."""
    _prepare_process()
    try:
        code = run()
    except KeyboardInterrupt:
        code = Exit.INTERRUPTED
    except Exception as error:  # Python would exit 1, which here means a contradiction
        if sys.flags.dev_mode:
            raise
        code = _fail(f"{error!r}; PYTHONDEVMODE=1 shows where", Exit.FAULT, "Internal error")
    _exit(code)


def _prepare_process() -> None:
    """Sets the threads, garbage collection, signals, streams and warnings of a process that is all ours."""
    # The threads of BLAS spin at start, and our matrices are too small to need them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000, 20, 100)  # trees and batches make many small objects, and no cycles
    signal.signal(signal.SIGTERM, _terminate)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup ignores it
        signal.signal(signal.SIGHUP, _terminate)
    _prepare_streams()
    if not sys.warnoptions:  # libraries warn programmers, who can still ask with PYTHONWARNINGS
        warnings.simplefilter("ignore")
        os.environ["PYTHONWARNINGS"] = "ignore"  # for worker processes


def _exit(code: int) -> NoReturn:
    """Flushes the output and ends the process.

    Output that cannot be written is an error, unless the reader has merely closed the pipe.
    """
    try:
        sys.stdout.flush()
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            code = _fail(f"cannot write the output: {cause_of(error)}", Exit.BAD_INPUT)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again at exit
    # A background thread may still be importing or compiling, which would crash a normal shutdown.
    if threading.active_count() > 1:
        os._exit(code)
    gc.freeze()  # collecting the libraries' objects would only delay the exit
    sys.exit(code)


def _terminate(number: int, frame: object) -> NoReturn:
    """A signal handler that exits by unwinding, so that worker processes are stopped and temporary files
    removed.
    """
    sys.exit(128 + number)


def _prepare_streams() -> None:
    """Makes sure that the standard streams exist, and that no character makes them fail."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if mode == "r" else "backslashreplace")


@with_room_to_recurse
def run() -> int:
    """Runs the command line, and returns its exit code. Each expected failure becomes a message."""
    try:
        # On Windows, Click would expand the * and ~ of goals and patterns.
        return int(cli.main(prog_name="mastermind", standalone_mode=False, windows_expand_args=False) or 0)
    except click.ClickException as error:
        error.show()
        return Exit.BAD_INPUT
    except InputError as error:
        return _fail(str(error), Exit.BAD_INPUT)
    except OutOfTime as error:
        return _fail(str(error) or "time ran out; --time-limit allows more", Exit.UNDECIDED, "Unknown")
    except (click.Abort, KeyboardInterrupt):
        return Exit.INTERRUPTED
    except ImportError as error:  # how a compiled library reports Ctrl-C while it loads
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            return Exit.INTERRUPTED
        raise
    except OSError as error:
        return _fail(cause_of(error), Exit.BAD_INPUT)
    except MemoryError:
        return _fail("out of memory", Exit.BAD_INPUT)


def _fail(message: str, code: int, label: str = "Error") -> int:
    """Prints a failure on standard error, and returns its exit code."""
    with suppress(OSError):
        print(f"{label}: {message}", file=sys.stderr, flush=True)
    return code
