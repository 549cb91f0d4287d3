"""Suggests guesses for a game played elsewhere, and takes whatever was really played."""

import re

from mastermind import limits
from mastermind.game import Board, Settings
from mastermind.notation.codes import read_code
from mastermind.notation.lines import unstamped
from mastermind.notation.turns import read_guess, read_reply
from mastermind.notation.words import plural
from mastermind.repl.roles.codemaker import Codemaker
from mastermind.repl.rows import RowReader, is_code
from mastermind.repl.shell import Table

_LISTED = 8  # codes


class Assistant(Codemaker):
    def __init__(self, table: Table, board: Board) -> None:
        super().__init__(table, board)
        self._rows = RowReader(self)

    def instructions(self) -> str:
        return "Type the score of the suggestion, such as (1,0), or a guess of your own and its score."

    def catch_up(self) -> None:
        """Pasted rows get one report, after the last."""
        following = self.console.peek()
        if not (following and self._rows.is_row(following)):
            super().catch_up()

    def propose(self) -> None:
        from mastermind.strategies.advice import advise

        position, style = self.position(), self.console.style
        board, rows = position.board, position.board.guesses - len(position.turns)
        advice = advise(position)
        if not position.turns or position.pool.complete:
            count = len(position.pool.codes) if position.turns else board.size
            codes = [style.code(board, code) for code in position.codes] if count <= _LISTED else []
            ending = f": {' '.join(codes)}" if codes else "."
            self.console.say(f"{plural(count, 'code')} left{ending}", "  ")
        else:
            seen = len(position.pool.codes)
            self.console.say(f"The codes left could not be counted{f': at least {seen:,}' * bool(seen)}.")
        outlook = {True: "is certain", False: "is not certain", None: "is not known to be certain"}
        self.console.say(f"A win within the {plural(rows, 'row')} left {outlook[advice.certain]}.")
        self.announce(advice.guess)

    def move(self, text: str) -> bool:
        board, line = self.session.board, unstamped(text[: limits.TURN_TEXT])
        if self._rows.take(text):
            return True
        reading, guess = read_reply(line), read_guess(line, Settings.of(board))
        # What reads both ways is a score if it has two numbers, even on a board of two pegs.
        is_score = reading and (re.search(r"\d\D+\d", line) or not (guess and is_code(guess.guess, board)))
        if guess and not is_score and not self.remedies:
            self.guess = read_code(guess.guess, board)
            self.console.say(f"What did {self.console.style.code(board, self.guess)} score?")
            return True
        return super().move(text)
