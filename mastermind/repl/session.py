"""The state of play, with no input or output. Every edit makes a new state, so undo is a list."""

from collections.abc import Sequence
from typing import NamedTuple

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Board, Score, Turn
from mastermind.notation.words import plural


class State(NamedTuple):
    board: Board
    turns: tuple[Turn, ...] = ()


class Session:
    def __init__(self, board: Board) -> None:
        self._states = [State(board)]

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def turns(self) -> tuple[Turn, ...]:
        return self.state.turns

    def add(self, turn: Turn) -> None:
        if len(self.turns) >= limits.TURNS:
            raise InputError(f"a game has at most {limits.TURNS} turns")
        self.replace(self.board, [*self.turns, turn])

    def fix(self, number: int, score: Score) -> None:
        turns = list(self.turns)
        turns[number - 1] = Turn(self.turn(number).guess, score)
        self.replace(self.board, turns)

    def drop(self, number: int) -> None:
        self.turn(number)
        self.replace(self.board, self.turns[: number - 1] + self.turns[number:])

    def restart(self) -> None:
        self.replace(self.board, [])

    def set_board(self, board: Board) -> bool:
        """Keeps the turns if they can stand on the new board, and says whether it did."""
        kept = all(len(guess) == board.pegs and set(guess) <= set(board.colors) for guess, _ in self.turns)
        single = board.rule.second is None
        turns = [Turn(guess, Score(score.exact, None) if single else score) for guess, score in self.turns]
        self.replace(board, turns if kept else [])
        return kept

    def load(self, board: Board, turns: Sequence[Turn]) -> None:
        """As if the turns had been played here, so that undo takes back the last."""
        for count in range(len(turns) + 1):
            self.replace(board, turns[:count])

    def replace(self, board: Board, turns: Sequence[Turn]) -> None:
        self._states.append(State(board, tuple(turns)))

    def undo(self) -> None:
        if len(self._states) == 1:
            raise InputError("there is nothing to undo")
        self._states.pop()

    def turn(self, number: int) -> Turn:
        if not 1 <= number <= len(self.turns):
            raise InputError(f"there is no turn {number}: the game has {plural(len(self.turns), 'turn')}")
        return self.turns[number - 1]
