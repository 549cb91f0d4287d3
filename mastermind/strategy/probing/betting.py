"""A guess that bets on the window's positions, and elsewhere plays colours that are not there.

A bet outside the window would add noise to the score, which no search could yet take out again.
"""

import numpy as np

from mastermind.game import Board
from mastermind.model.arrays import Codes, Numbers
from mastermind.strategy.probing.beam import Odds
from mastermind.strategy.probing.places import Beliefs
from mastermind.strategy.rankings import RANKINGS

_CANDIDATES = 100  # bets are drawn, and the one whose score varies most is played
_JUDGES = 500  # partial codes
_SILENT = 0.03  # the chance under which a colour counts as not there; a position with none must bet


def bet(board: Board, beliefs: Beliefs, rng: np.random.Generator) -> Codes:
    chances, window, partial, weights, _ = beliefs
    # The beam sees how positions go together, but may have lost the truth. So each view counts for half.
    likely = chances / 2
    for position in window:
        likely[position] += np.bincount(partial[:, position], weights, len(board.colors)) / 2
    # A colour that every probe plays is never tested, and a mistake in it would stand for ever.
    draws = np.log(np.minimum(likely, 1 - likely).clip(1e-12)) + rng.gumbel(size=(_CANDIDATES, *likely.shape))
    judges = rng.choice(partial, _JUDGES, p=weights) if len(partial) else partial
    hits = draws.argmax(axis=2)[:, None, window] == judges[:, window]
    wishes = draws[_most_varied(hits.sum(axis=2))]
    silent = np.setdiff1d(np.flatnonzero(chances.min(axis=1) < _SILENT), window)
    wishes[silent] = -chances[silent]
    return wishes.argmax(axis=1) if board.repeats else _without_repeats(wishes, window)


def _most_varied(scores: Numbers) -> int:
    """The row with the most entropy."""
    sizes = (scores[:, :, None] == np.arange(scores.max(initial=0) + 1)).sum(axis=1)
    return int(RANKINGS["entropy"].costs(sizes).argmin())


def _without_repeats(wishes: Odds, first: Numbers) -> Codes:
    """Each position in turn takes the colour that it wishes for most, of those that are left."""
    code = np.zeros(len(wishes), np.uint8)
    for position in dict.fromkeys([*first, *range(len(code))]):
        code[position] = wishes[position].argmax()
        wishes[:, code[position]] = -np.inf
    return code
