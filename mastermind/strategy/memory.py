"""Sparing a slow player the questions that it has answered before.

Every game starts alike, so a function is asked for its first guess once in each. If it goes by the position
alone, its answer can be reused. That is believed only on evidence, and tested again at the end.
"""

import time
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from mastermind.game import Turn

Turns = tuple[Turn, ...]
Guess = TypeVar("Guess")  # a code, or the text that was given for one

GAMES_AGAIN = 15  # about so many are played again in full, to test the answers that were reused
_LEAST_REPEATS = 10  # questions that got the same answer again, before any is reused
_LEAST_SECONDS = 0.5  # that those took; a quicker player is simply asked every time


class Said(NamedTuple, Generic[Guess]):
    guess: Guess
    has_drawn: bool  # whether the player has drawn by chance so far
    keeps_state: bool  # whether a repeated question has changed its data


class Unsteady(Exception):
    """A player's answers were reused, and then it proved to go by more than the position."""


class Memory(Generic[Guess]):
    def __init__(self, may_reuse: bool) -> None:
        self.may_reuse = may_reuse
        self.unconfirmed = 0  # how often an answer was reused, which some whole games must yet confirm
        self._answers: dict[Turns, Guess] = {}
        self._repeats, self._seconds = 0, 0.0

    def answer(self, turns: Turns, ask: Callable[[], Said[Guess]]) -> Guess:
        """The player's guess after these turns, from memory or by asking."""
        known = self._answers.get(turns)
        has_evidence = self._repeats >= _LEAST_REPEATS and self._seconds >= _LEAST_SECONDS
        if known is not None and self.may_reuse and has_evidence:
            self.unconfirmed += 1
            return known
        start, said = time.monotonic(), ask()
        if said.has_drawn:
            self.may_reuse, self.unconfirmed = False, 0  # this is its first draw, so none was skipped
        elif said.keeps_state or known not in (None, said.guess):
            self.distrust()
        elif known is not None:
            self._repeats, self._seconds = self._repeats + 1, self._seconds + time.monotonic() - start
        self._answers[turns] = said.guess
        return said.guess

    def distrust(self) -> None:
        """From now on every question is asked. Raises Unsteady if that comes too late."""
        self.may_reuse = False
        if self.unconfirmed:
            raise Unsteady
