"""Telling good guesses apart by what the next guess can make of their parts."""

import numpy as np

from mastermind.game import Board
from mastermind.model.arrays import Codes, possible_keys
from mastermind.strategy.partition import score_keys
from mastermind.strategy.rankings import GUESS, guesses_needed

_PAIRS = 20_000_000  # of secrets, over all the guesses: a twentieth of a second
_FEWEST, _MOST = 8, 150  # guesses


def look_ahead(board: Board, ranked: Codes, secrets: Codes) -> Codes:
    """Of the first of these guesses, the best if each of its parts is next split by its own best member."""
    win = possible_keys(board)[-1]
    affordable = _PAIRS // (len(secrets) * (len(secrets) + win))
    if affordable < _FEWEST:
        return np.asarray(ranked[0])
    between, needed = score_keys(board, secrets, secrets), guesses_needed(np.arange(len(secrets) + 1))
    totals = []
    for keys in score_keys(board, ranked[: min(affordable, _MOST)], secrets):
        reply, secret = np.nonzero(keys[:, None] == keys)
        cells = reply * (win + 1) + between[reply, secret]
        sizes = np.bincount(cells, minlength=len(secrets) * (win + 1)).reshape(len(secrets), -1)
        by_reply = GUESS * sizes.sum(axis=1) + needed[sizes[:, :win]].sum(axis=1)
        totals.append(sum(by_reply[keys == key].min() for key in set(keys.tolist()) - {win}))
    return np.asarray(ranked[np.argmin(totals)])
