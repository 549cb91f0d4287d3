"""The user guesses."""

from mastermind.errors import InputError
from mastermind.game import Board, Code, Turn
from mastermind.notation.codes import read_legal_code, show_code, split_code
from mastermind.notation.words import plural
from mastermind.render.boards import score_line
from mastermind.repl.registry import Predicate
from mastermind.repl.roles.game import Role
from mastermind.repl.session import Session, State
from mastermind.repl.shell import Table


class Codebreaker(Role):
    """An adversary changes its secret after each guess, but never lies."""

    def __init__(
        self, table: Table, board: Board, secret: Code | None = None, adversarial: bool = False
    ) -> None:
        super().__init__(table, board)
        self._chosen = secret
        self._secret = secret or board.random_code(table.rng)
        self._adversarial = adversarial

    def instructions(self) -> str:
        board = self.session.board
        example = tuple(
            board.colors[index // (1 + board.repeats) % len(board.colors)] for index in range(board.pegs)
        )
        return f"Type a guess such as {show_code(example)}. hint. suggests one, quit. gives up, and"

    def prompt(self) -> str:
        return f"guess {len(self.session.turns) + 1} ?- "

    def allows(self, name: str, found: Predicate) -> bool:
        return found.kind != "edit" and name != "undo" and super().allows(name, found)

    def restart(self) -> None:
        self.wind_up()
        self._secret = self._chosen or self.session.board.random_code(self.table.rng)
        self.secret = None
        self.session = Session(self.session.board)  # the old turns were scored against another secret
        self.tell_rules("Rules")

    def move(self, text: str) -> bool:
        if not text:
            return True
        board = self.session.board
        if text == ".":
            raise InputError(f"a dot alone is no guess: type {plural(board.pegs, 'peg')} before it")
        guess = read_legal_code(split_code(self.first_of(text)), board)
        if self._adversarial:
            from mastermind.strategies.adversary import evade

            self._secret = evade(self.position(), guess, self._secret)
        self.session.add(Turn(guess, board.score(self._secret, guess)))
        return True

    def react(self, before: State | None) -> None:
        self.show_change(before)
        self.ends_here()

    def show_last_turn(self) -> None:
        board, turns = self.session.state
        score = score_line(self.console.style, board, turns[-1].score, self.table.stones)
        self.console.show(f"Score {len(turns)}: {score} for {show_code(turns[-1].guess)}")

    def wind_up(self) -> None:
        self.secret = self._secret
        self.keep()
        self.console.show(f"Secret: {self.console.style.code(self.session.board, self._secret)}")
