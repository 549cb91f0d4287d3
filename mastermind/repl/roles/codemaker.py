"""The computer guesses, and the user scores."""

from typing import TYPE_CHECKING

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Board, Code, Turn
from mastermind.notation.lines import unstamped
from mastermind.notation.turns import read_reply
from mastermind.repl.roles.game import Role
from mastermind.repl.session import State
from mastermind.repl.shell import Table

if TYPE_CHECKING:
    from mastermind.strategies.position import Strategy


class Contradicted(Exception):
    """Ends a strict game."""


class Codemaker(Role):
    def __init__(
        self, table: Table, board: Board, strategy: "Strategy | str" = "best", strict: bool = False
    ) -> None:
        super().__init__(table, board)
        self._strategy = strategy
        self._strict = strict
        self.guess: Code | None = None

    def instructions(self) -> str:
        example = (
            "2 green 1 yellow" if self.table.stones else "(1,0)" if self.session.board.rule.second else "1"
        )
        return f"Think of a code, and score each guess like this: {example}."

    def prompt(self) -> str:
        return (
            f"score {len(self.session.turns) + 1} ?- "
            if self.guess
            else "repair ?- "
            if self.remedies
            else "?- "
        )

    def react(self, before: State | None) -> None:
        self.guess = None
        self.show_change(before)
        if self.check(offer=not self._strict):
            if not self.ends_here():
                self.propose()
        elif self._strict:
            self.console.say("Please restart the game.")
            raise Contradicted

    def propose(self) -> None:
        from mastermind.strategies.players import strategy_named

        strategy = self._strategy
        self.announce(
            (strategy_named(strategy, self.session.board) if isinstance(strategy, str) else strategy)(
                self.position()
            )
        )

    def announce(self, guess: Code) -> None:
        self.guess = guess
        board, turns = self.session.state
        self.console.show(f"Guess {len(turns) + 1}: {self.console.style.code(board, guess)}")

    def move(self, text: str) -> bool:
        if self.remedies:
            self._retype_last(text)
        elif not self.guess:
            self.react(self.session.state)  # the last attempt at a guess was interrupted
        elif text:
            self.take_score(self.first_of(text))
        return True

    def _retype_last(self, text: str) -> None:
        turns = self.session.turns
        if reading := read_reply(unstamped(text[: limits.TURN_TEXT])):
            score = self.score_for(turns[-1].guess, reading)
            self.console.say(f"fix({len(turns)},{score}).")
            self.session.fix(len(turns), score)
        elif text:
            raise InputError("the scores clash: pick a number above, or use fix(Turn,Score). or undo.")

    def take_score(self, text: str) -> None:
        reading = read_reply(unstamped(text[: limits.TURN_TEXT]))
        if reading is None or self.guess is None or text == ".":
            raise InputError(
                f"cannot read {quoted(text)} as a score: type exact and near matches, like (1,0)"
            )
        self.record(Turn(self.guess, self.score_for(self.guess, reading)))
