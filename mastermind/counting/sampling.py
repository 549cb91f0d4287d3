"""A weighted sample of the codes that fit a game, on boards too large to list.

Codes grow in two stages: how many pegs each colour has, which settles the matches, and then the order of
those pegs, which settles the exact ones. When there are too many beginnings, each is kept with a chance that
follows its promise, and its weight is divided by that chance. So on average the weights add up to the number
of codes, however poorly the promise is judged.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind import limits
from mastermind.counting.sums import Sums, sums_of
from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.model.arrays import Codes, Numbers
from mastermind.model.problem import Problem

Floats = NDArray[np.float64]

_LOG_FACTORIALS = np.array([math.lgamma(number + 1) for number in range(limits.PEGS + 1)])
_MOST_ODDS = 20_000_000  # cells
_TRUST = 0.45  # in the product of the sums' odds, which overstates, since the sums rise and fall together


class WeightedSample(NamedTuple):
    """Different codes, each standing for as many as its weight says."""

    codes: Codes
    weights: Floats
    complete: bool


class Sampler:
    """A promise is the logarithm of about how many codes a beginning leads to, or -inf for none."""

    def __init__(self, problem: Problem, rng: np.random.Generator, deadline: Deadline) -> None:
        self._pegs, self._colors = problem.board.pegs, len(problem.board.colors)
        self._sums, self._rng, self._deadline = sums_of(problem), rng, deadline
        telling = self._sums.credits[:, :, 1].sum(axis=0)
        self._order = np.argsort(-telling, kind="stable")
        self._fillings, self._odds = _prospects(self._sums, self._order, deadline)
        self._complete = True

    def draw(self, width: int) -> WeightedSample:
        """Keeps about `width` beginnings at a time."""
        self._complete = True
        return self._arrange(*self._choose_colors(2 * width), width)

    def _choose_colors(self, width: int) -> tuple[Codes, Floats]:
        """[beginning, colour]: the pegs held; and the weights."""
        credits = self._sums.credits.astype(np.int8)
        held, weights = np.zeros((1, self._colors), np.uint8), np.ones(1)
        left, owed = np.array([self._pegs]), self._debts(self._sums.matches, 1)
        orders = np.zeros(1)  # the logarithm of the ways to order the pegs, but for a common factor
        for done, color in enumerate(self._order, 1):
            parent, pegs = np.nonzero(np.arange(self._pegs + 1) <= left[:, None])
            owed = owed.take(parent, axis=1) - credits[:, color].take(pegs, axis=1)
            fits = ((owed >= 0) & (owed <= self._pegs)).all(axis=0)
            parent, pegs, owed = parent[fits], pegs[fits], owed.compress(fits, axis=1)
            left, orders = left[parent] - pegs, orders[parent] - _LOG_FACTORIALS[pegs]
            rows = left * (self._pegs + 1)
            odds = sum(table.take(rows + debt) for table, debt in zip(self._odds[done], owed))
            kept, weights = self._thin(
                weights[parent], orders + self._fillings[done, left] + _TRUST * odds, width
            )
            held, left, owed, orders = held[parent[kept]], left[kept], owed[:, kept], orders[kept]
            held[:, color] = pegs[kept]
        return held, weights

    def _arrange(self, unplaced: Codes, weights: Floats, width: int) -> WeightedSample:
        # [position, turn, colour]: whether this peg is an exact match
        hits = (self._sums.guesses.T[:, :, None] == np.arange(self._colors)).astype(np.int8)
        owed = self._debts(self._sums.exact, len(unplaced))
        codes = np.zeros((len(unplaced), self._pegs), np.uint8)
        orders = -_LOG_FACTORIALS[unplaced].sum(axis=1)
        for position in range(self._pegs):
            left, later = self._pegs - 1 - position, hits[position + 1 :].sum(axis=0, dtype=np.float32)
            parent, color = np.nonzero(unplaced)
            owed = owed.take(parent, axis=1) - hits[position].take(color, axis=1)
            fits = ((owed >= 0) & (owed <= left)).all(axis=0)
            parent, color, owed = parent[fits], color[fits], owed.compress(fits, axis=1)
            orders = orders[parent] + np.log(unplaced[parent, color], dtype=float)
            expected = ((later @ unplaced.T).take(parent, axis=1) - later.take(color, axis=1)) / max(left, 1)
            kept, weights = self._thin(weights[parent], orders + _log_poisson(owed, expected), width)
            parent, color, owed, orders = parent[kept], color[kept], owed[:, kept], orders[kept]
            unplaced, codes = unplaced[parent], codes[parent]
            unplaced[np.arange(len(color)), color] -= 1
            codes[:, position] = color
        return WeightedSample(codes, weights, self._complete)

    def _debts(self, targets: Numbers, beginnings: int) -> NDArray[np.int8]:
        """[sum, beginning]: NumPy is several times as fast along a long row as across many short ones."""
        return np.tile(targets.clip(max=self._pegs + 1).astype(np.int8)[:, None], beginnings)

    def _thin(self, weights: Floats, promise: Floats, width: int) -> tuple[Numbers, Floats]:
        """Priority sampling (Duffield, Lund and Thorup): which to keep, and their new weights."""
        self._deadline.check()
        alive = np.flatnonzero(promise > -np.inf)
        if len(alive) <= width:
            return alive, weights[alive]
        self._complete = False
        worth = weights[alive] * np.exp(promise[alive] - promise.max())
        priority = worth / (1 - self._rng.random(len(alive)))
        threshold = np.partition(priority, -width - 1)[-width - 1]
        kept = priority > threshold
        return alive[kept], weights[alive[kept]] * np.maximum(threshold / worth[kept], 1)


def _prospects(sums: Sums, order: Numbers, deadline: Deadline) -> tuple[Floats, Floats]:
    """Logarithms, for the pegs that are left once so many colours are done.

    [done, pegs]: the ways to fill them, over their factorial. [done, sum, pegs, owed]: the share that pays.
    """
    count, size = len(sums.matches), sums.credits.shape[2]
    if len(order) * count * size**2 > _MOST_ODDS:
        raise OutOfTime
    ways = np.zeros((len(order) + 1, count, size, size))
    ways[-1, :, 0, 0] = 1
    for done in reversed(range(len(order))):
        deadline.check()
        for held, credits in enumerate(sums.credits[:, order[done]].T):
            for credit in set(credits.tolist()):
                rest = ways[done + 1, credits == credit, : size - held, : size - credit]
                ways[done, credits == credit, held:, credit:] += rest / math.factorial(held)
    fillings = np.arange(len(order), -1, -1.0)[:, None] ** np.arange(size) / np.exp(_LOG_FACTORIALS[:size])
    with np.errstate(divide="ignore"):
        return np.log(fillings), np.log(ways / np.where(fillings, fillings, 1)[:, None, :, None])


def _log_poisson(owed: NDArray[np.int8], expected: Floats) -> Floats:
    """For each beginning, about how likely every turn is to get just the exact matches that it is owed."""
    with np.errstate(divide="ignore"):
        logs = np.log(expected + (owed == 0))  # a turn that is owed nothing may expect nothing
    return np.asarray((owed * logs - expected).sum(axis=0) - _LOG_FACTORIALS.take(owed).sum(axis=0))
