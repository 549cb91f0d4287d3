"""A game, the user's rules and a console: all that a query runs against."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from mastermind.errors import InputError
from mastermind.logs.games import RecordedGame
from mastermind.logs.options import User
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.prolog.exceptions import Thrown
from mastermind.prolog.game.pegs import GameWorld
from mastermind.prolog.machine import Machine, PrologError
from mastermind.prolog.program import Rules, consult, library
from mastermind.prolog.registry import Group
from mastermind.prolog.terms import compound
from mastermind.prompt.console import Console
from mastermind.prompt.events import Contradicted, Outcome, Replaced
from mastermind.prompt.help import is_allowed
from mastermind.prompt.saving import Saver
from mastermind.prompt.screen import Screen
from mastermind.prompt.state import State
from mastermind.prompt.steps.playing import advance
from mastermind.prompt.steps.setup import begin

if TYPE_CHECKING:
    from mastermind.prompt.rows import RowReader

Arguments = ParamSpec("Arguments")


class Halt(Exception):
    """Leaves the program, from any depth."""


class Session(GameWorld):
    def __init__(self, console: Console, state: State, rules: Rules | None = None) -> None:
        self.console = console
        self.state = begin(state)
        self.rules = {} if rules is None else rules
        self.was_abandoned = False  # by a contradiction in a strict game
        self.saver = Saver(console)
        self._remarks: set[str] = set()  # those made in the current query
        self._status: list[str] = []  # the lines under the board on a live console

    def machine(self) -> Machine:
        """A Prolog machine for one query, which has the whole time limit."""
        self._remarks.clear()
        if not self.rules:
            self.rules.update(library())
        return Machine(self, self.rules, self.solver.deadline())

    @property
    def screen(self) -> Screen:
        return Screen(self.console, self.state, self._status)

    @cached_property
    def rows(self) -> "RowReader":
        from mastermind.prompt.rows import RowReader  # the readers load while the first prompt waits

        return RowReader()

    def perform(
        self,
        step: Callable[Concatenate[State, Arguments], Outcome],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Takes a step from the current state, autosaves the game, and prints the step's events."""
        before = self.state
        self.state, events = step(before, *args, **kwargs)
        if any(isinstance(event, Replaced) for event in events):
            self.saver.back_up(before)
            events = [event for event in events if not isinstance(event, Replaced)]
        if events:  # a pasted row has none, so a long paste is saved once, by the step after it
            self.saver.update(self.state)
        for event in events:
            if self.state.strict and isinstance(event, Contradicted):
                self.was_abandoned = True
            self.screen.tell(event)

    def catch_up(self) -> None:
        """Lets the computer move until it is the user's turn.

        While more pasted rows are waiting, it does nothing, so that it answers only after the last.
        """
        following = self.console.peek()
        if self.state.role == "assistant" and following and self.rows.is_row(self.problem, following):
            return
        while self.state.phase in ("show", "think"):
            try:
                self.perform(advance)
            except BaseException:
                # Hand the turn back to the user, so that the failed step is not tried again at once.
                self.state = replace(self.state, phase="wait")
                raise

    def read_game(self, path: Path) -> RecordedGame:
        """The game in a file that the user names at a prompt. A terminal is asked about any doubt."""
        from mastermind.logs.reading import read_one_game

        user = User(self.console.say, self.console.confirm, self.console.read)
        # The readers take "-" for standard input, which the prompt is using. Here it must mean a file.
        name = str(path.absolute() if str(path) == "-" else path)
        options = self.state.reading._replace(
            user=user if self.console.interactive else None,
            command=shlex.join(["mastermind", "assist", name]),
        )
        return read_one_game(name, options)

    def consult(self, path: Path) -> None:
        """Loads a file of rules, and runs its directives."""
        rules, directives, warnings = consult(path, self.rules)
        self.rules.clear()  # in place, so that the rest of the query sees the new rules
        self.rules.update(rules)
        for warning in warnings:
            self.console.warn(warning)
        for goal, place in directives:
            try:
                if not self.machine().succeeds(compound("once", goal)):
                    self.console.warn(f"{place}: this directive failed")
            except InputError as error:
                names_its_place = isinstance(error, PrologError) or (
                    isinstance(error, Thrown) and error.place
                )
                raise PrologError(str(error) if names_its_place else f"{place}: {error}") from None

    def open_menu(self) -> None:
        raise InputError("start. opens the menu, which needs a prompt")

    def retry(self) -> None:
        raise InputError("retry. plays a game, which needs a prompt")

    @property
    def problem(self) -> Problem:
        return self.state.problem

    @property
    def solver(self) -> Solver:
        return self.state.solver

    def write(self, text: str) -> None:
        self.console.write(text)

    def remark(self, text: str) -> None:
        """Prints a comment on a query's answers, once in each query."""
        if text not in self._remarks:
            self._remarks.add(text)
            self.console.remark(text)

    def require_allowed(self, name: str, group: Group) -> None:
        if not is_allowed(self.state.role, name, group):
            raise InputError(f"{name} cannot be used at this prompt; help. lists what can")
