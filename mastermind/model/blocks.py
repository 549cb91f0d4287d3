"""Many codes at once, as NumPy arrays: what a constraint is evaluated on.

A code is cut into a head and a tail, and a block is each of some heads with each of some tails. A value on a
block is an array [head, tail]. If it depends on only one of the two, the other axis has length 1, so that
NumPy computes it once and broadcasts it.
"""

from collections.abc import Iterator
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mastermind.game import Board, Code, Score, Turn
from mastermind.model.arrays import Codes

Values = NDArray[Any]
Truths = NDArray[np.bool_]

CODES_IN_A_BLOCK = 2**18  # so that the work stays in the processor's cache
_MOST_SCORES = 100  # that a block keeps, since with lies each turn is tested several times


class Parts:
    """Heads, or tails. `columns[position, part]` is a colour's place in the palette."""

    def __init__(self, columns: Codes) -> None:
        self.columns = columns
        self._held: dict[int, NDArray[np.int8]] = {}

    def __len__(self) -> int:
        return int(self.columns.shape[1])

    def held(self, color: int) -> NDArray[np.int8]:
        """How many pegs of a colour each part has."""
        if color not in self._held:
            self._held[color] = (self.columns == color).view(np.int8).sum(axis=0, dtype=np.int8)
        return self._held[color]

    def exact(self, guess: tuple[int, ...]) -> NDArray[np.int8]:
        same = self.columns == np.array(guess, np.uint8)[:, None]
        return np.asarray(same.view(np.int8).sum(axis=0, dtype=np.int8))

    def in_slices(self, length: int) -> Iterator["Parts"]:
        for start in range(0, len(self), length):
            yield Parts(self.columns[:, start : start + length])


NO_PEGS = Parts(np.zeros((0, 1), np.uint8))  # the one way to fill none


class Block:
    """All heads must hold each guessed colour equally often, so that matches depend on the tail alone."""

    def __init__(self, board: Board, heads: Parts, tails: Parts) -> None:
        self.heads, self.tails = heads, tails
        self.shape = len(heads), len(tails)
        self._board, self._cut = board, len(heads.columns)
        self._scores: dict[Code, Score] = {}

    def peg(self, position: int) -> Codes:
        if position < self._cut:
            return self.heads.columns[position, :, None]
        return self.tails.columns[None, position - self._cut]

    def fits(self, turn: Turn) -> Truths:
        numbers = zip(turn.score, self._score(turn.guess))
        agreements = [actual == given for given, actual in numbers if given is not None]
        return np.asarray(reduce(np.logical_and, agreements) if agreements else True)

    def matches(self, guess: Code) -> NDArray[np.int8]:
        """For each tail."""
        head, matches = self.heads.columns[:, 0].tolist(), np.zeros(len(self.tails), np.int8)
        for color, k, gain in self._board.rule.gains(self._board.places(guess)):
            matches += (self.tails.held(color) >= k - head.count(color)).view(np.int8) * np.int8(gain)
        return matches

    def _score(self, guess: Code) -> Score:
        if guess not in self._scores:
            if len(self._scores) == _MOST_SCORES:
                self._scores.clear()
            self._scores[guess] = self._scored(guess)
        return self._scores[guess]

    def _scored(self, guess: Code) -> Score:
        """A score whose numbers are arrays, for which a rule's arithmetic serves as well."""
        places, cut = self._board.places(guess), self._cut
        exact: Any = self.heads.exact(places[:cut])[:, None] + self.tails.exact(places[cut:])
        matches: Any = self.matches(guess)
        return self._board.rule.report(exact, matches)


def blocks_of(board: Board, columns: Codes) -> Iterator[Block]:
    """Any codes, given as [position, code]. They are tails, behind one head of no pegs."""
    return (Block(board, NO_PEGS, tails) for tails in Parts(columns).in_slices(CODES_IN_A_BLOCK))
