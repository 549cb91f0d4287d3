"""An estimate of how many codes fit, with its standard error."""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from mastermind.counting.counts import Count, Estimate, Estimated
from mastermind.counting.filtering import FilteredSampler, sampler_for
from mastermind.counting.sampling import Sampler
from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.model.problem import Problem

# The spread of independent samples gives the standard error. Stopping as soon as that looks small would
# favour a spread that is small by luck, so there are more samples than an estimate needs.
_FEWEST_DRAWS, _DRAWS = 12, 30
_WIDTHS = (300, 1500, 5000, 20_000, 60_000)
_GOOD_ENOUGH = 0.02  # the standard error, as a share of the estimate


def estimate(problem: Problem, deadline: Deadline) -> Count:
    """The best so far when time runs out. The seed is fixed, so only the time can change the result."""
    counts = [Count(0, exact=False)]
    with suppress(OutOfTime):
        counts.extend(_ever_better(sampler_for(problem, np.random.default_rng(0), deadline)))
    return counts[-1]


def _ever_better(sampler: Sampler | FilteredSampler) -> Iterator[Count]:
    """Draws ever wider samples."""
    for width in _WIDTHS:
        totals, seen = [], 0
        for _ in range(_DRAWS):
            codes, weights, complete = sampler.draw(width)
            if complete:
                yield Count(len(codes))
                return
            totals.append(weights.sum())
            seen = max(seen, len(codes))
            if len(totals) >= _FEWEST_DRAWS:
                yield (count := _from_draws(totals, seen))
        if count.estimate and count.estimate.error < _GOOD_ENOUGH * count.estimate.value:
            break
    if count.estimate and count.estimate.value < _WIDTHS[-1]:
        codes, _, complete = sampler.draw(_WIDTHS[-1])  # the widest sample may hold every code
        yield Count(len(codes)) if complete else count.at_least(len(codes))


def _from_draws(totals: list[float], seen: int) -> Count:
    if np.count_nonzero(totals) <= len(totals) / 2:  # then the spread says little
        return Count(seen, exact=False)
    error = np.std(totals, ddof=1) / math.sqrt(len(totals))
    return Estimated(seen, Estimate(round(np.mean(totals)), math.ceil(error)))
