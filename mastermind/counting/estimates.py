"""An estimate of how many codes fit, with its standard error."""

import math
from contextlib import suppress

import numpy as np

from mastermind.counting.counts import Count, Estimate, Estimated
from mastermind.counting.filtering import FilteredSampler, sampler_for
from mastermind.counting.sampling import Sampler
from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.model.problem import Problem

_DRAWS = 12  # independent samples, whose spread gives the standard error
_WIDTHS = (300, 1500, 5000, 20_000, 60_000)
_GOOD_ENOUGH = 0.02  # the standard error, as a share of the estimate


def estimate(problem: Problem, deadline: Deadline) -> Count:
    """Draws ever wider samples. The seed is fixed, so that only the time allowed can change the result."""
    count = Count(0, exact=False)
    with suppress(OutOfTime):
        sampler = sampler_for(problem, np.random.default_rng(0), deadline)
        for width in _WIDTHS:
            count = _from_draws(sampler, width)
            if count.exact or (count.estimate and count.estimate.error < _GOOD_ENOUGH * count.estimate.value):
                break
        if count.estimate and count.estimate.value < _WIDTHS[-1]:
            codes, _, complete = sampler.draw(_WIDTHS[-1])  # the widest sample may hold every code
            count = Count(len(codes)) if complete else count.at_least(len(codes))
    return count


def _from_draws(sampler: Sampler | FilteredSampler, width: int) -> Count:
    totals, seen = [], 0
    for _ in range(_DRAWS):
        codes, weights, complete = sampler.draw(width)
        if complete:
            return Count(len(codes))
        totals.append(weights.sum())
        seen = max(seen, len(codes))
    if np.count_nonzero(totals) <= _DRAWS / 2:  # then the spread says little
        return Count(seen, exact=False)
    error = np.std(totals, ddof=1) / math.sqrt(_DRAWS)
    return Estimated(seen, Estimate(round(np.mean(totals)), math.ceil(error)))
