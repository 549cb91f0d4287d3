"""One run of a game: what was typed, and what came back."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mastermind.errors import quoted
from mastermind.game import Board, Code
from mastermind.grading.games.terminal import GameTerminal, Program, Reply
from mastermind.grading.processes import SECONDS_TO_START
from mastermind.grading.subjects import Fault

NEW_LINE = "\n"


class GamePlan(NamedTuple):
    """What the user has said of the games."""

    board: Board
    games: int
    first_lines: tuple[str, ...] = ()
    separator: str | None = None
    patterns: tuple[str, ...] = ()
    swaps_scores: bool = False


class Typing(NamedTuple):
    """How a game is played at the keyboard."""

    first_lines: tuple[str, ...] = ()
    separator: str = ""
    is_lower_case: bool = False
    presses_enter: bool = False  # after each reply

    def text_of(self, guess: Code) -> str:
        text = self.separator.join(guess)
        return text.lower() if self.is_lower_case else text


class Exchange(NamedTuple):
    guess: Code
    typed: str
    reply: Reply
    before: Reply  # what was on the screen already
    replies_in_mid_guess: tuple[Reply, ...] = ()  # to all pegs but the last, if each has a line of its own

    def exchanges_in_mid_guess(self) -> list["Exchange"]:
        """For a guess that is typed one peg to a line: an exchange for the reply to each peg but the last."""
        screens = pairwise([self.before, *self.replies_in_mid_guess])
        return [self._replace(before=before, reply=reply) for before, reply in screens]

    def __str__(self) -> str:
        return f"after {quoted(self.typed)} it {what_came(self.reply)}"


class GameRun(NamedTuple):
    greeting: Reply  # the last that it printed before the first guess
    exchanges: list[Exchange]


def run(program: Program, typing: Typing, next_guess: Callable[[Sequence[Exchange]], Code | None]) -> GameRun:
    """Plays from a fresh process, until the game ends or there is no next guess."""
    exchanges: list[Exchange] = []
    with program.started() as terminal:
        screen = greeting = greeting_of(terminal, typing.first_lines)
        if greeting.is_last:
            raise Fault(f"before any guess it {what_came(greeting)}")
        while not screen.is_last and (guess := next_guess(exchanges)):
            typed = typing.text_of(guess)
            *earlier, reply = _enter(terminal, typed.split(NEW_LINE), screen)
            if typing.presses_enter and not reply.is_last:
                rest = terminal.enter("")
                reply = rest._replace(printed=f"{reply.printed}\n{rest.printed}")
            exchanges.append(Exchange(guess, typed, reply, screen, tuple(earlier)))
            screen = reply
    return GameRun(greeting, exchanges)


def greeting_of(terminal: GameTerminal, first_lines: Sequence[str]) -> Reply:
    """Waits for a game to start, types the first lines, and gives the last screen that it shows."""
    start = terminal.listen(SECONDS_TO_START)
    replies = list(_enter(terminal, first_lines, start))
    return replies[-1] if replies else start


def _enter(terminal: GameTerminal, lines: Sequence[str], screen: Reply) -> Iterator[Reply]:
    """Types these lines, until the game ends, and gives the reply to each."""
    for line in lines:
        if not screen.is_last:
            yield (screen := terminal.enter(line))


def what_came(reply: Reply) -> str:
    """A reply in words that follow "it", as in `printed 'Bye' and ended`."""
    printed = f"printed {reply}" if reply.lines else "printed nothing"
    if reply.fault:
        return f"{printed} and {reply.fault}" if reply.lines else reply.fault
    return f"{printed} and ended" if reply.is_last else printed
