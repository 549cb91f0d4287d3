"""A weighted sample of the codes that fit a game, on boards too large to list.

Codes are built in two stages: how many pegs each colour has, which settles the matches, and then the order of
those pegs, which settles the exact ones. This is sequential importance sampling. When there are too many
partial codes, each is kept with a probability that grows with its estimated number of completions, and its
weight is divided by that probability. So the sum of the weights is an unbiased estimate of the number of
codes, however poorly the completions are estimated.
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
_MOST_TABLE_CELLS = 20_000_000
_DAMPING = 0.45  # an exponent on the product of the sums' probabilities, since the sums are correlated


class WeightedSample(NamedTuple):
    """Different codes, each standing for as many as its weight says."""

    codes: Codes
    weights: Floats
    complete: bool  # whether the sample holds every code that fits


class Sampler:
    """Draws weighted samples. In its methods, `owed` is what each sum still needs to reach its target."""

    def __init__(self, problem: Problem, rng: np.random.Generator, deadline: Deadline) -> None:
        self._pegs, self._colors = problem.board.pegs, len(problem.board.colors)
        self._sums, self._rng, self._deadline = sums_of(problem), rng, deadline
        times_guessed = self._sums.credits[:, :, 1].sum(axis=0)
        self._order = np.argsort(-times_guessed, kind="stable")
        self._log_fillings, self._log_chances = _completion_tables(self._sums, self._order, deadline)
        self._complete = True

    def draw(self, width: int) -> WeightedSample:
        """Draws one sample, keeping about `width` partial codes at each step."""
        self._complete = True
        return self._arrange(*self._choose_colors(2 * width), width)

    def _choose_colors(self, width: int) -> tuple[Codes, Floats]:
        """The first stage. Returns each partial code's number of pegs of each colour, and the weights."""
        credits = self._sums.credits.astype(np.int8)
        held, weights = np.zeros((1, self._colors), np.uint8), np.ones(1)
        left, owed = np.array([self._pegs]), self._tiled_targets(self._sums.matches, 1)
        log_orders = np.zeros(1)  # the ways to order the pegs, up to a common factor
        for done, color in enumerate(self._order, 1):
            parent, pegs = np.nonzero(np.arange(self._pegs + 1) <= left[:, None])
            owed = owed.take(parent, axis=1) - credits[:, color].take(pegs, axis=1)
            fits = ((owed >= 0) & (owed <= self._pegs)).all(axis=0)
            parent, pegs, owed = parent[fits], pegs[fits], owed.compress(fits, axis=1)
            left, log_orders = left[parent] - pegs, log_orders[parent] - _LOG_FACTORIALS[pegs]
            rows = left * (self._pegs + 1)
            log_chance = sum(table.take(rows + debt) for table, debt in zip(self._log_chances[done], owed))
            kept, weights = self._thin(
                weights[parent], log_orders + self._log_fillings[done, left] + _DAMPING * log_chance, width
            )
            held, left, owed, log_orders = held[parent[kept]], left[kept], owed[:, kept], log_orders[kept]
            held[:, color] = pegs[kept]
        return held, weights

    def _arrange(self, unplaced: Codes, weights: Floats, width: int) -> WeightedSample:
        """The second stage: puts the chosen pegs in order, one position at a time."""
        # [position, turn, colour]: whether this peg is an exact match
        hits = (self._sums.guesses.T[:, :, None] == np.arange(self._colors)).astype(np.int8)
        owed = self._tiled_targets(self._sums.exact, len(unplaced))
        codes = np.zeros((len(unplaced), self._pegs), np.uint8)
        log_orders = -_LOG_FACTORIALS[unplaced].sum(axis=1)
        for position in range(self._pegs):
            left, later = self._pegs - 1 - position, hits[position + 1 :].sum(axis=0, dtype=np.float32)
            parent, color = np.nonzero(unplaced)
            owed = owed.take(parent, axis=1) - hits[position].take(color, axis=1)
            fits = ((owed >= 0) & (owed <= left)).all(axis=0)
            parent, color, owed = parent[fits], color[fits], owed.compress(fits, axis=1)
            log_orders = log_orders[parent] + np.log(unplaced[parent, color], dtype=float)
            expected = ((later @ unplaced.T).take(parent, axis=1) - later.take(color, axis=1)) / max(left, 1)
            kept, weights = self._thin(weights[parent], log_orders + _log_poisson(owed, expected), width)
            parent, color, owed, log_orders = parent[kept], color[kept], owed[:, kept], log_orders[kept]
            unplaced, codes = unplaced[parent], codes[parent]
            unplaced[np.arange(len(color)), color] -= 1
            codes[:, position] = color
        return WeightedSample(codes, weights, self._complete)

    def _tiled_targets(self, targets: Numbers, partials: int) -> NDArray[np.int8]:
        """The targets, indexed [sum, partial code], since NumPy is much faster along a few long rows."""
        return np.tile(targets.clip(max=self._pegs + 1).astype(np.int8)[:, None], partials)

    def _thin(self, weights: Floats, log_completions: Floats, width: int) -> tuple[Numbers, Floats]:
        """Priority sampling (Duffield, Lund and Thorup): which to keep, and their new weights."""
        self._deadline.check()
        alive = np.flatnonzero(log_completions > -np.inf)
        if len(alive) <= width:
            return alive, weights[alive]
        self._complete = False
        worth = weights[alive] * np.exp(log_completions[alive] - log_completions.max())
        priority = worth / (1 - self._rng.random(len(alive)))
        threshold = np.partition(priority, -width - 1)[-width - 1]
        kept = priority > threshold
        return alive[kept], weights[alive[kept]] * np.maximum(threshold / worth[kept], 1)


def _completion_tables(sums: Sums, order: Numbers, deadline: Deadline) -> tuple[Floats, Floats]:
    """Two tables of logarithms, about the pegs that are left once the first `done` colours are chosen.

    The first, indexed [done, pegs], is the number of ways to colour those pegs, divided by pegs factorial.
    The second, indexed [done, sum, pegs, owed], is the share of those ways that add just `owed` to the sum.
    """
    count, size = len(sums.matches), sums.credits.shape[2]
    if len(order) * count * size**2 > _MOST_TABLE_CELLS:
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
    """For each partial code, the Poisson log-probability that each turn gets the exact matches it needs."""
    with np.errstate(divide="ignore"):
        logs = np.log(expected + (owed == 0))  # a turn that is owed nothing may expect nothing
    return np.asarray((owed * logs - expected).sum(axis=0) - _LOG_FACTORIALS.take(owed).sum(axis=0))
