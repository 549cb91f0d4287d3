"""What one game has shown, and the replies that show it."""

from typing import NamedTuple

from mastermind.game import Board, Code, Turn
from mastermind.grading.games.runs import Exchange
from mastermind.grading.games.secrets import exacts_of
from mastermind.grading.results import NO_SCORE


class Evidence(NamedTuple):
    """A turn, and the exchange that it was read from."""

    turn: Turn
    exchange: Exchange
    is_a_declared_win: bool = False  # in words, with no score that says so


class GameOutcome(NamedTuple):
    """How one game went. At most one of the last four fields is set, and none if the game was fair."""

    clues: list[Evidence]
    winner: Code | None = None  # the guess at which it ended as won
    is_contradictory: bool = False
    missed_win: Exchange | None = None
    fault: Exchange | None = None  # at which it crashed or hung
    unread: Exchange | None = None

    @property
    def fails(self) -> bool:
        return self.is_contradictory or self.missed_win is not None

    @property
    def turns(self) -> list[Turn]:
        return [clue.turn for clue in self.clues]

    def is_fairly_won(self, board: Board) -> bool:
        """Whether it was won, and the winning guess agrees with the exact matches reported in every turn."""
        if not self.winner:
            return False
        return board.rule.first_misfit(self.winner, exacts_of(self.turns)) is None

    @property
    def has_every_score(self) -> bool:
        return all(score != NO_SCORE for _, score in self.turns)

    @property
    def scored_turns(self) -> list[Turn]:
        """Its turns, without a win that was only declared in words."""
        return [clue.turn for clue in self.clues if not clue.is_a_declared_win]
