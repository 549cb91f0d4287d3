"""What the roles share: the rules at the start, saving, showing each turn, and the end."""

import re
from pathlib import Path

from mastermind.errors import InputError, printable
from mastermind.files import back_up, write_atomically
from mastermind.game import Board
from mastermind.notation.words import plural
from mastermind.render.boards import turn_line
from mastermind.repl.commands import Halt
from mastermind.repl.session import State
from mastermind.repl.shell import Shell, Table


class Role(Shell):
    """A game that ends with a win, or when the turns run out."""

    def __init__(self, table: Table, board: Board) -> None:
        super().__init__(table, board)
        self._file: Path | None = None

    def play(self, save_to: Path | None = None) -> None:
        if save_to:
            if copy := back_up(save_to):
                self.console.say(f"The file that was there is kept as {printable(str(copy))}.")
            write_atomically(save_to, self.transcript())
            self._file = save_to
        self.tell_rules("Rules")
        self.console.say(f"A score is {self.session.board.rule.meaning}.")
        if self.table.stones:
            self.console.say("A large green stone is an exact match, a small yellow one a near match.")
        self.console.say(f"{self.instructions()} help. lists the queries.")
        try:
            self.run()
        except (EOFError, Halt):
            self.wind_up()
            raise
        self.wind_up()

    def instructions(self) -> str:
        raise NotImplementedError

    def wind_up(self) -> None:
        """The game is over, for whatever reason."""

    def keep(self) -> None:
        if self._file:
            try:
                write_atomically(self._file, self.transcript())
            except InputError as error:
                self.console.refuse(f"{error}; the game goes on")

    def show_change(self, before: State | None) -> None:
        board, turns = self.session.state
        self.keep()
        if before and before.board != board:
            self.tell_rules("Board")
        if before and turns and before == (board, turns[:-1]) and not self.console.style.terminal:
            self.show_last_turn()
        elif before or turns:
            self.draw()

    def show_last_turn(self) -> None:
        board, turns = self.session.state
        self.console.show(turn_line(self.console.style, board, len(turns), turns[-1], self.table.stones))

    def ends_here(self) -> bool:
        board, turns = self.session.state
        if won := next((number for number, turn in enumerate(turns, 1) if turn.wins), None):
            self.console.show(self.console.style.bold(f"Solved in {plural(won, 'guess')}."))
        elif len(turns) >= board.guesses:
            self.console.show(self.console.style.bold("Out of guesses."))
        self.finished = bool(won) or len(turns) >= board.guesses
        return self.finished

    def first_of(self, text: str) -> str:
        """Of several moves on a line the first; the others wait their turn."""
        while text.startswith("[") and text.endswith(","):
            text += self.console.read("|    ").strip()
        first, *others = re.split(r"(?<=[\])]\.)\s*(?=[\[(a-z])", re.sub(r"\s%.*", "", text))
        self.console.unread(others)
        return first
