"""The one primitive of every strategy: how guesses split a set of secrets by score.

Here a code is a row of colour numbers, and a score is one number, its key: exact * (pegs + 1) + matches.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, permutations

import numpy as np
from numpy.typing import NDArray

from mastermind.game import Board, Code, Score, Turn

Codes = NDArray[np.uint8]
Numbers = NDArray[np.int64]

_PAIRS_AT_ONCE = 400_000  # so that the work stays in the processor's cache


def to_rows(board: Board, codes: Iterable[Code]) -> Codes:
    rows = [[board.colors.index(color) for color in code] for code in codes]
    return np.array(rows, np.uint8).reshape(-1, board.pegs)


def to_code(board: Board, row: Codes) -> Code:
    return tuple([board.colors[color] for color in row.tolist()])


@lru_cache(maxsize=2)
def all_codes(board: Board) -> Codes:
    """Every code, in ascending order."""
    count = len(board.colors)
    if not board.repeats:
        flat = np.fromiter(chain.from_iterable(permutations(range(count), board.pegs)), np.uint8)
        return np.asfortranarray(flat.reshape(-1, board.pegs))
    codes = np.empty((board.size, board.pegs), np.uint8, order="F")
    for position in range(board.pegs):
        run = np.arange(count, dtype=np.uint8).repeat(count ** (board.pegs - 1 - position))
        codes[:, position] = np.tile(run, count**position)
    return codes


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
    if board.rule.credit is min:
        pairs.remove((pegs - 1, pegs))  # one wrong peg has no other to swap with
    return [exact * (pegs + 1) + matches for exact, matches in pairs]


@lru_cache(maxsize=8)
def credit_table(board: Board) -> NDArray[np.uint8]:
    """[guessed, held]: the matches that one colour earns."""
    counts = range(board.pegs + 1)
    return np.array([[board.rule.credit(guessed, held) for held in counts] for guessed in counts], np.uint8)


def earlier_copies(codes: Codes) -> Codes:
    """For each peg, how many pegs of its colour stand before it."""
    copies = np.zeros_like(codes)
    for distance in range(1, codes.shape[1]):
        copies[:, distance:] += codes[:, distance:] == codes[:, :-distance]
    return copies


def score_keys(board: Board, guesses: Codes, secrets: Codes) -> NDArray[np.uint16]:
    """[guess, secret]: the key of every score."""
    if len(guesses) <= len(secrets):
        return _keys(guesses, secrets, credit_table(board))
    return _keys(secrets, guesses, credit_table(board).T).T


def _keys(few: Codes, many: Codes, credit: NDArray[np.uint8]) -> NDArray[np.uint16]:
    """Each peg of `few` adds a row of exact matches, and a row of what one more of its colour earns."""
    pegs = few.shape[1]
    columns = np.ascontiguousarray(many.T)
    kinds, kind_of = np.unique(few.astype(np.intp) * pegs + earlier_copies(few), return_inverse=True)
    held = {color: (columns == color).sum(0, dtype=np.uint8) for color in set((kinds // pegs).tolist())}
    gains = np.diff(credit, axis=0)
    earned = np.array([gains[kind % pegs].take(held[kind // pegs]) for kind in kinds.tolist()], np.uint8)
    exact = np.zeros((len(few), len(many)), np.uint8)
    matches = np.zeros_like(exact)
    for position in range(pegs if exact.size else 0):
        exact += (few[:, position, None] == columns[position]).view(np.uint8)
        matches += earned[kind_of.reshape(few.shape)[:, position]]
    return np.asarray(exact * np.uint16(pegs + 1) + matches, np.uint16)


def split_sizes(board: Board, guesses: Codes, secrets: Codes) -> Numbers:
    """[guess, score]: how many secrets give each of the possible scores. The last column is the win."""
    keys = possible_keys(board)
    width = keys[-1] + 1
    step = max(_PAIRS_AT_ONCE // (len(secrets) + width), 16)
    parts = []
    for start in range(0, len(guesses), step):
        some = guesses[start : start + step]
        bins = score_keys(board, some, secrets) + np.arange(len(some))[:, None] * width
        parts.append(np.bincount(bins.ravel("K"), minlength=len(some) * width).reshape(-1, width)[:, keys])
    return np.concatenate(parts)


def fitting(board: Board, codes: Codes, turns: Sequence[Turn]) -> Codes:
    for guess, given in turns:
        admitted = np.array([given.admits(score) for score in scores_by_key(board)])
        codes = codes[admitted[score_keys(board, to_rows(board, [guess]), codes)[0]]]
    return codes
