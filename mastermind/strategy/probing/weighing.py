"""Learning how many pegs each colour has, from the matches.

The search is the K-best sphere decoder of radio receivers. It fixes one colour's count at a time, and takes
what the other colours add to the turns as jointly normal, so turns that are alike are not heard twice.
"""

import math

import numpy as np
from numpy.typing import NDArray

from mastermind.counting.sums import Sums
from mastermind.game import Board
from mastermind.model.arrays import Codes, Numbers
from mastermind.strategy.probing.beam import Odds, likeliest

_BEAM = 2000  # partial answers
_NOISE = 0.05  # a variance added to each sum, since what few colours add is far from normal
_RAREST = 1e-5  # the least prior chance of a count: people pick secrets that chance never would
_SETTLED = 0.8  # the chance at which the likeliest counts are believed


def weighing(board: Board, rng: np.random.Generator) -> Codes:
    """Some colours, each with more pegs than it is likely to have: the matches add up their counts."""
    mean = board.pegs / len(board.colors)
    pegs_each = mean + 4 * math.sqrt(mean) if board.repeats else 1
    colors = rng.permutation(len(board.colors))[: max(round(board.pegs / pegs_each), 1)]
    return rng.permutation(np.resize(colors, board.pegs).astype(np.uint8))


def color_counts(board: Board, sums: Sums) -> NDArray[np.bool_] | None:
    """[colour, count]: whether the colour may have that count. None while the matches leave it open."""
    # Unless they pair off, matches tell only whether a colour is there: the count 1 then stands for any.
    most = board.pegs if board.repeats and board.rule.pairs_off else 1
    credits, matches = sums.credits[:, :, : most + 1], sums.matches
    if board.rule.pairs_off:  # the counts add up to the pegs
        credits = np.vstack([credits, np.tile(np.arange(most + 1), (1, len(board.colors), 1))])
        matches = np.append(matches, board.pegs)
    if not len(matches):
        return None
    answers, weights = _decode(credits.swapaxes(0, 1), matches, _prior(board, most))
    if weights.max(initial=0) <= _SETTLED * weights.sum():
        return None
    return np.asarray(answers[weights.argmax(), :, None] == np.arange(board.pegs + 1).clip(max=most))


def _prior(board: Board, most: int) -> Odds:
    """The chance of each count of a colour in a random code. The last includes all that are higher."""
    pegs, share = board.pegs, 1 / len(board.colors)
    chances = [math.comb(pegs, count) * share**count * (1 - share) ** (pegs - count) for count in range(most)]
    return np.maximum([*chances, 1 - sum(chances)], _RAREST)


def _decode(credits: Numbers, matches: Numbers, prior: Odds) -> tuple[Codes, Odds]:
    """Counts that give all the matches, and their prior weights. `credits` is [colour, sum, count]."""
    means = credits @ prior
    deviations = credits - means[:, :, None]
    covariances = deviations * prior @ deviations.swapaxes(1, 2)
    unfixed = list(range(len(credits)))
    spread = covariances.sum(axis=0) + _NOISE * np.eye(len(matches))  # of what the unfixed colours add
    precision = np.linalg.inv(spread)
    owed = (matches - means.sum(axis=0))[None]  # [answer, sum]
    answers, log_priors = np.zeros((1, len(credits)), np.uint8), np.zeros(1)
    while unfixed:
        # The colour that stands out most from the others is the least likely to be fixed wrongly.
        color = unfixed.pop(np.tensordot(covariances, precision)[unfixed].argmax())
        spread -= covariances[color]
        precision = np.linalg.inv(spread)
        pulls = precision @ deviations[color]
        distances = (owed @ precision * owed).sum(axis=1, keepdims=True) - 2 * owed @ pulls
        distances += (pulls * deviations[color]).sum(axis=0)
        extended = log_priors[:, None] + np.log(prior)
        kept = parents, counts = likeliest(extended - distances / 2, _BEAM)
        answers, log_priors = answers[parents], extended[kept]
        owed = owed[parents] - deviations[color].T[counts]
        answers[:, color] = counts
    fits = np.abs(owed).max(axis=1) < 0.5
    return answers[fits], np.exp(log_priors[fits] - log_priors.max())
