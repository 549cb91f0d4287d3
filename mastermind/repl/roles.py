"""The three ways to play: you guess, you score, or you play elsewhere and take advice."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from mastermind.errors import InputError, printable, quoted
from mastermind.files import back_up, write_atomically
from mastermind.game import Board, Code, Settings, Turn
from mastermind.notation.codes import read_code, read_legal_code, show_code, split_code
from mastermind.notation.turns import read_guess, read_reply, read_turn
from mastermind.notation.words import plural
from mastermind.render.boards import score_line, turn_line
from mastermind.repl.commands import Halt
from mastermind.repl.registry import Predicate
from mastermind.repl.session import Session, State
from mastermind.repl.shell import Shell, Table
from mastermind.transcripts.text import unstamped
from mastermind.transcripts.writer import transcript

if TYPE_CHECKING:
    from mastermind.strategies.position import Strategy


class Contradicted(Exception):
    """Ends a strict game."""


class Role(Shell):
    """A game that ends with a win, or when the turns run out."""

    def __init__(self, table: Table, board: Board) -> None:
        super().__init__(table, board)
        self._file: Path | None = None

    def play(self, save_to: Path | None = None) -> None:
        if save_to:
            if copy := back_up(save_to):
                self.console.say(f"The file that was there is kept as {printable(str(copy))}.")
            write_atomically(save_to, transcript(*self.session.state).encode())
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

    def keep(self, secret: Code | None = None) -> None:
        if self._file:
            try:
                write_atomically(self._file, transcript(*self.session.state, secret).encode())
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
        first, *others = re.split(r"(?<=[\])]\.)\s*(?=[\[(a-z])", re.sub(r"\s%.*", "", text))
        self.console.unread(others)
        return first


class Codebreaker(Role):
    """The user guesses. An adversary changes its secret after each guess, but never lies."""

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
        return f"Type a guess such as {show_code(example)}. hint. suggests one;"

    def prompt(self) -> str:
        return f"guess {len(self.session.turns) + 1} ?- "

    def allows(self, name: str, found: Predicate) -> bool:
        return found.kind != "edit" and super().allows(name, found)

    def restart(self) -> None:
        self._secret = self._chosen or self.session.board.random_code(self.table.rng)
        self.session = Session(self.session.board)  # the old turns were scored against another secret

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
        self.keep(self._secret)
        self.console.show(f"Secret: {self.console.style.code(self.session.board, self._secret)}")


class Codemaker(Role):
    """The computer guesses, and the user scores."""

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
        return f"score {len(self.session.turns) + 1} ?- " if self.guess else "?- "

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
        if self.remedies and text:
            raise InputError("the scores clash: pick a number above, or use fix(Turn,Score). or undo.")
        if not self.guess and not self.remedies:
            self.react(self.session.state)  # the last attempt at a guess was interrupted
        elif text:
            self.take_score(self.first_of(text))
        return True

    def take_score(self, text: str) -> None:
        reading = read_reply(unstamped(text[:5000]))
        if reading is None or self.guess is None or text == ".":
            raise InputError(
                f"cannot read {quoted(text)} as a score: type exact and near matches, like (1,0)"
            )
        self.record(Turn(self.guess, self.score_for(self.guess, reading)))


class Assistant(Codemaker):
    """Suggests guesses for a game played elsewhere, and takes whatever was really played."""

    def instructions(self) -> str:
        return "Type the score of the suggestion, such as (1,0), or a guess of your own and its score."

    def propose(self) -> None:
        from mastermind.strategies.advice import advise

        position, style = self.position(), self.console.style
        board, rows = position.board, position.board.guesses - len(position.turns)
        advice = advise(position)
        if not position.turns or position.pool.complete:
            count = len(position.pool.codes) if position.turns else board.size
            few = f": {' '.join(style.code(board, code) for code in position.codes)}" if count <= 8 else "."
            self.console.say(f"{plural(count, 'code')} left{few}", "  ")
        elif seen := len(position.pool.codes):
            self.console.say(f"At least {plural(seen, 'code')} left.")
        outlook = {True: "is certain", False: "is not certain", None: "is not known to be certain"}
        self.console.say(f"A win within the {plural(rows, 'row')} left {outlook[advice.certain]}.")
        self.announce(advice.guess)

    def move(self, text: str) -> bool:
        board, line = self.session.board, unstamped(text[:5000])
        if add_row(self, line):
            return True
        # Two numbers alone are a score, even on a board of two pegs.
        reading = read_reply(line)
        guess = read_guess(line, Settings.of(board)) if not (reading and re.search(r"\d", line)) else None
        if guess and not self.remedies and not (reading and not _is_code(guess.guess, board)):
            self.guess = read_code(guess.guess, board)
            self.console.say(f"What did {self.console.style.code(board, self.guess)} score?")
            return True
        return super().move(text)


def add_row(shell: Shell, line: str) -> bool:
    """Records a guess and its score, in any notation that files use."""
    board = shell.session.board
    turn = read_turn(line, Settings.of(board))
    if (
        turn is None
        or turn.reading is None
        or (turn.reading[2] == "lone" and _is_code(tuple(line.split()), board))
    ):
        return False
    guess = read_code(turn.guess, board)
    shell.record(Turn(guess, shell.score_for(guess, turn.reading)))
    return True


def _is_code(written: tuple[str, ...], board: Board) -> bool:
    try:
        return bool(read_code(written, board))
    except InputError:
        return False
