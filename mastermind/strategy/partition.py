"""The one primitive of every strategy: how guesses split a set of secrets by score."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mastermind.game import Board, Score, Turn
from mastermind.model.arrays import (
    Codes,
    Numbers,
    credit_table,
    earlier_copies,
    possible_keys,
    scores_by_key,
    to_rows,
)

_PAIRS_AT_ONCE = 400_000  # so that the work stays in the processor's cache
_FEW = 6000  # secrets


def score_keys(board: Board, guesses: Codes, secrets: Codes) -> NDArray[np.uint16]:
    """[guess, secret]: the key of every score."""
    if len(guesses) == 1 and len(secrets) <= _FEW:
        return _keys_of_one(guesses[0], secrets, credit_table(board))[None]
    if len(guesses) <= len(secrets):
        return _keys(guesses, secrets, credit_table(board))
    return _keys(secrets, guesses, credit_table(board).T).T


def _keys_of_one(guess: Codes, secrets: Codes, credit: NDArray[np.uint8]) -> NDArray[np.uint16]:
    """On few secrets it is NumPy's calls that cost, and this makes the fewest."""
    pegs, columns = guess.tolist(), np.ascontiguousarray(secrets.T)
    same = (columns == guess[:, None, None]).view(np.uint8)  # [peg of the guess, peg of the secret, secret]
    held = same.sum(axis=1, dtype=np.uint8)
    keys = same.trace(dtype=np.uint16) * np.uint16(len(pegs) + 1)
    for color in set(pegs):
        keys += credit[pegs.count(color)].take(held[pegs.index(color)])
    return np.asarray(keys)


def _keys(few: Codes, many: Codes, credit: NDArray[np.uint8]) -> NDArray[np.uint16]:
    """Each peg of `few` adds a row of exact matches, and a row of what one more of its colour earns."""
    if not len(few):
        return np.zeros((0, len(many)), np.uint16)
    pegs = few.shape[1]
    columns = np.ascontiguousarray(many.T)
    kinds, kind_of = np.unique(few.astype(np.intp) * pegs + earlier_copies(few), return_inverse=True)
    held = {color: (columns == color).sum(0, dtype=np.uint8) for color in set((kinds // pegs).tolist())}
    gains = np.diff(credit, axis=0)
    earned = np.array([gains[kind % pegs].take(held[kind // pegs]) for kind in kinds.tolist()], np.uint8)
    exact = np.zeros((len(few), len(many)), np.uint8)
    matches = np.zeros_like(exact)
    for position in range(pegs):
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
    """Those of `codes` for which all of `turns` are true."""
    for guess, given in turns:
        codes = codes.compress(
            admitted(board, given).take(score_keys(board, to_rows(board, [guess]), codes)[0]), axis=0
        )
    return codes


@lru_cache(maxsize=1024)
def admitted(board: Board, given: Score) -> NDArray[np.bool_]:
    """Whether `given` agrees with the true score, by that score's key."""
    return np.array([given.admits(score) for score in scores_by_key(board)])


def misfits(board: Board, codes: Codes, turns: Sequence[Turn]) -> Numbers:
    """For each code, the scores that would be wrong. A wrong win, given or withheld, is one too many."""
    if not turns:
        return np.zeros(len(codes), np.intp)
    keys = score_keys(board, to_rows(board, [turn.guess for turn in turns]), codes)
    return np.asarray(sum(_costs(board, turn.score)[row] for turn, row in zip(turns, keys)))


@lru_cache(maxsize=256)
def _costs(board: Board, given: Score) -> Numbers:
    """By the key of the true score."""
    wins = np.array([board.pegs in (given.exact, score.exact) for score in scores_by_key(board)])
    is_wrong = np.array([not given.admits(score) for score in scores_by_key(board)])
    return np.asarray(is_wrong * (1 + wins * board.lies.most))
