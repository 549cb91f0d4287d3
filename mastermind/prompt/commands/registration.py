"""Making a Python function a command of the prompts."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import cast

from mastermind.errors import InputError, quoted
from mastermind.prolog.builtins.output import may_act
from mastermind.prolog.game.conversions import text_of
from mastermind.prolog.machine import Machine
from mastermind.prolog.registry import Group, builtin
from mastermind.prolog.terms import Term
from mastermind.prompt.session import Session

Command = Callable[..., None]


def command(
    indicators: str, group: Group, example: str, meaning: str, waits_for_user: bool = False
) -> Callable[[Command], Command]:
    """Registers `function(session, *arguments)` as a predicate, such as `drop/1`, that acts and succeeds.

    While one that `waits_for_user` runs, the query's time limit stands still.
    """

    def register(function: Command) -> Command:
        @builtin(indicators, group, example, meaning, needs="values")
        def run(machine: Machine, *arguments: Term) -> bool:
            """Calls the command, unless the query is on a branch that has no solution."""
            if not may_act(machine):
                return False
            with machine.deadline.paused() if waits_for_user else nullcontext():
                function(session_of(machine), *arguments)
            return True

        return function

    return register


def session_of(machine: Machine) -> Session:
    return cast(Session, machine.world)


def path_of(term: Term) -> Path:
    """The file that a command's argument names."""
    name = text_of(term)
    if not name or not name.isprintable():
        raise InputError(f"{quoted(name)} cannot be the name of a file")
    return Path(name).expanduser() if name.startswith("~/") else Path(name)
