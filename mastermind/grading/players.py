"""Grading a player on the same secrets as every other, and as the best strategy."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from random import Random
from typing import Any

from mastermind.errors import printable
from mastermind.game import Board, Code, Turn
from mastermind.grading.processes import Process
from mastermind.grading.subjects import Fault, Hang, Subject
from mastermind.model.problem import Problem
from mastermind.notation.codes import show_code
from mastermind.notation.mentions import guess_at_end_of
from mastermind.reasoning.turn_checks import ruled_out_guesses
from mastermind.reports.means import Mean, win_rate
from mastermind.strategy.best import best
from mastermind.strategy.memory import GAMES_AGAIN, Memory, Said, Turns, Unsteady
from mastermind.strategy.position import Position

_guess_in = lru_cache(maxsize=10_000)(guess_at_end_of)


@dataclass
class Attempt:
    """One game of a player. Each move is a turn, or the text of an invalid guess."""

    secret: Code
    moves: list[Turn | str] = field(default_factory=list)

    @property
    def turns(self) -> list[Turn]:
        return [move for move in self.moves if isinstance(move, Turn)]

    @property
    def won(self) -> bool:
        return any(turn.wins for turn in self.turns)

    def log(self, board: Board) -> dict[str, Any]:
        """The game as JSON that `check` reads, with each invalid guess marked."""
        turns = [
            {"guess": move, "feedback": "invalid"}
            if isinstance(move, str)
            else {"guess": move.guess, **move.score._asdict()}
            for move in self.moves
        ]
        return {"board": board.fields(), "secret": self.secret, "turns": turns}


@dataclass
class PlayerGrade:
    subject: str
    board: Board
    games: list[Attempt]
    error: str | None = None

    @property
    def ok(self) -> bool:
        return all(game.won for game in self.games)

    def fields(self, baseline: "PlayerGrade") -> dict[str, Any]:
        """Its figures, with how many more guesses it took than the `baseline` in the games that both won."""
        lengths, extra = Mean(), Mean()
        for game, theirs in zip(self.games, baseline.games):
            if game.won:
                lengths.add(len(game.moves))
            if game.won and theirs.won:
                extra.add(len(game.moves) - len(theirs.moves))
        problems = (Problem(self.board, tuple(game.turns)) for game in self.games)
        return {
            "subject": self.subject,
            "ok": self.ok,
            "games": len(self.games),
            "won": lengths.count,
            "mean_turns": lengths.value,
            "worst": max((len(game.moves) for game in self.games if game.won), default=None),
            "invalid_guesses": sum(len(game.moves) - len(game.turns) for game in self.games),
            "error": self.error,
            "ruled_out_guesses": sum(len(ruled_out_guesses(problem)) for problem in problems),
            "more_than_best": extra.value,
            "more_than_best_error": extra.error,
            **win_rate(lengths.count, len(self.games)),
        }

    def log(self) -> Iterator[dict[str, Any]]:
        """Its games as JSON that `check` and `review` read."""
        for number, game in enumerate(self.games, 1):
            yield {"player": self.subject, "id": number, **game.log(self.board)}


def draw_secrets(board: Board, count: int, rng: Random) -> list[Code]:
    """So many random secrets. None comes twice before all codes have come."""
    secrets: list[Code] = []
    while len(secrets) < count:
        drawn: dict[Code, None] = {}
        while len(drawn) < min(count - len(secrets), board.size):
            drawn[board.random_code(rng)] = None
        secrets += drawn
    return secrets


def best_play(board: Board, secrets: Sequence[Code], rng: Random) -> PlayerGrade:
    """The games of our best strategy against these secrets. It thinks about each position once."""

    @cache
    def guess_after(turns: Turns) -> str:
        return show_code(best(Position(board, turns, rng)))

    games = [Attempt(secret) for secret in secrets]
    for game in games:
        _play(game, board, lambda game: guess_after(tuple(game.turns)))
    return PlayerGrade("best", board, games)


def grade_player(
    subject: Subject, board: Board, secrets: Sequence[Code], seed: int, seconds: float
) -> PlayerGrade:
    """Plays a subject against each secret, and returns its grade.

    A Python function keeps one process for all games, and a program gets a new one for each. A game in which
    it crashes is lost. If it hangs or cannot be started, all remaining games are lost too.
    """
    start = partial(Process, subject, seconds, {"role": "player", "board": board.fields(), "seed": seed})
    try:
        return _graded(subject, board, secrets, start, Memory(may_reuse=True))
    except Unsteady:
        return _graded(subject, board, secrets, start, Memory(may_reuse=False))


def _graded(
    subject: Subject, board: Board, secrets: Sequence[Code], start: Callable[[], Process], memory: Memory[str]
) -> PlayerGrade:
    grade, process = PlayerGrade(subject.name, board, [Attempt(secret) for secret in secrets]), None
    shortened: list[Attempt] = []  # the games in which an answer was reused
    with ExitStack() as running:
        for number, game in enumerate(grade.games, 1):
            try:
                process = process or running.enter_context(start())
                _play(game, board, _asking(process, subject, memory))
            except Fault as fault:
                memory.distrust()  # it may have missed a call that it relies on
                has_started = process is not None
                where = f"; in game {number}, at guess {len(game.moves) + 1}" if has_started else ""
                grade.error = grade.error or f"{fault}{where}"
                if isinstance(fault, Hang) or not process:
                    break
            if memory.unconfirmed:
                shortened.append(game)
            if subject.is_program:  # a program plays one game, and is started afresh for the next
                process.tell(_last_feedback(game), then_close=True)
                running.close()
                process = None
        if process and memory.unconfirmed:
            memory.may_reuse = False
            _play_some_again(shortened, board, _asking(process, subject, memory))
    return grade


def _play_some_again(games: list[Attempt], board: Board, ask: Callable[[Attempt], str]) -> None:
    """Raises Unsteady unless these games, from the longest to the shortest, go as they did."""
    longest_first = sorted(games, key=lambda game: len(game.moves), reverse=True)
    try:
        for game in longest_first[:: max(len(games) // GAMES_AGAIN, 1)]:
            _play(Attempt(game.secret), board, ask)
    except Fault:
        raise Unsteady from None


def _asking(process: Process, subject: Subject, memory: Memory[str]) -> Callable[[Attempt], str]:
    """Returns a function that asks the subject for its next guess.

    A program is sent the last score as a line of text. A Python function is sent all the turns so far, as
    JSON.
    """

    def ask_program(game: Attempt) -> str:
        process.tell(_last_feedback(game))
        return process.line()

    def call_function(turns: Turns) -> Said[str]:
        process.tell([json.dumps(turns)])
        if "guess" not in (reply := process.reply()):
            raise Fault(printable(str(reply.get("error"))))
        return Said(str(reply["guess"]), bool(reply.get("has_drawn")), bool(reply.get("keeps_state")))

    def ask_function(game: Attempt) -> str:
        turns = tuple(game.turns)
        return memory.answer(turns, partial(call_function, turns))

    return ask_program if subject.is_program else ask_function


def _last_feedback(game: Attempt) -> list[str]:
    """The lines to send a program after its last move: none before the first."""
    return [_feedback(game.moves[-1])] if game.moves else []


def _feedback(move: Turn | str) -> str:
    """The line that a program gets for a move: `1 0`, or `invalid`."""
    return "invalid" if isinstance(move, str) else " ".join(str(number or 0) for number in move.score)


def _play(game: Attempt, board: Board, ask: Callable[[Attempt], str]) -> None:
    """Plays one game to its end, with each guess from `ask`.

    An invalid one costs a turn, and is kept as text.
    """
    while len(game.moves) < board.guesses and not game.won:
        text = ask(game)
        if guess := _guess_in(text, board):
            game.moves.append(Turn(guess, board.score(game.secret, guess)))
        else:
            game.moves.append(text[:200])
