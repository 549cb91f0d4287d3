"""A board as NumPy arrays, which boards of one shape share.

Here a code is a row of colour numbers, and a score is one number, its key: exact * (pegs + 1) + matches.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mastermind.game import Board, Code, Score
from mastermind.game.board import Shape, columns
from mastermind.model.codesets import BOARDS, cached_in

Codes = NDArray[np.uint8]
Numbers = NDArray[np.int64]


def to_rows(board: Board, codes: Iterable[Code]) -> Codes:
    return np.array([board.places(code) for code in codes], np.uint8).reshape(-1, board.pegs)


def to_code(board: Board, row: Codes) -> Code:
    return tuple([board.colors[color] for color in row.tolist()])


def all_codes(board: Board) -> Codes:
    """Every code, in ascending order."""
    return _all_codes(board.shape)


@cached_in(BOARDS)
def _all_codes(shape: Shape) -> Codes:
    return np.array([np.frombuffer(column, np.uint8) for column in columns(shape)]).T.copy(order="F")


@lru_cache(maxsize=8)
def scores_by_key(board: Board) -> list[Score]:
    return [board.rule.report(*divmod(key, board.pegs + 1)) for key in range((board.pegs + 1) ** 2)]


@lru_cache(maxsize=8)
def possible_keys(board: Board) -> list[int]:
    """Every key that can occur, and perhaps a few that cannot. The last is the win."""
    pegs = board.pegs
    if board.rule.second is None:
        return [exact * (pegs + 1) for exact in range(pegs + 1)]
    pairs = [(exact, matches) for exact in range(pegs + 1) for matches in range(exact, pegs + 1)]
    if board.rule.pairs_off:
        pairs.remove((pegs - 1, pegs))  # one wrong peg has no other to swap with
    return [exact * (pegs + 1) + matches for exact, matches in pairs]


@lru_cache(maxsize=8)
def credit_table(board: Board) -> NDArray[np.uint8]:
    """The matches that one colour earns, indexed by its number of pegs in the guess and in the secret."""
    counts = range(board.pegs + 1)
    return np.array([[board.rule.credit(guessed, held) for held in counts] for guessed in counts], np.uint8)


def earlier_copies(codes: Codes) -> Codes:
    """For each peg, how many pegs of its colour stand before it."""
    copies = np.zeros_like(codes)
    for distance in range(1, codes.shape[1]):
        copies[:, distance:] += codes[:, distance:] == codes[:, :-distance]
    return copies
