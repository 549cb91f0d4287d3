"""Solving subproblems on a cluster.

Most subproblems take less time than Dask needs to hand one over, so they travel in bundles. A bundle holds
neighbouring replies, which meet many of the same sets of secrets, and so profit from one worker's table.
"""

import time
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice

from mastermind.optimal.searcher import Searcher
from mastermind.optimal.subproblem import Goal, Outcome, Subproblem
from mastermind.pools import Pool
from mastermind.strategy.workers import Workers

_BUNDLE_SECONDS = 0.3
_FIRST_BUNDLE = 2  # subproblems; the first replies of a round are the likeliest, and the slowest to refute


def solve_in_bundles(
    pool: Pool, goal: Goal, table_bytes: int, subproblems: Iterator[Subproblem]
) -> Iterator[tuple[Subproblem, Outcome]]:
    """Each bundle is sized by the pace of the last that came back."""
    size = _FIRST_BUNDLE
    bundles = iter(lambda: list(islice(subproblems, size)), [])
    for bundle, (outcomes, seconds) in pool.as_done(partial(_solve_bundle, goal, table_bytes), bundles):
        fitting = int(len(bundle) * _BUNDLE_SECONDS / max(seconds, 1e-6))
        size = max(1, min(fitting, 4 * len(bundle)))
        yield from zip(bundle, outcomes)


def _solve_bundle(goal: Goal, table_bytes: int, bundle: list[Subproblem]) -> tuple[list[Outcome], float]:
    """What a worker runs. It keeps its table from one bundle to the next."""
    searcher, start = _searcher_of_this_worker(goal, table_bytes), time.perf_counter()
    return [searcher.solve(subproblem) for subproblem in bundle], time.perf_counter() - start


def dismiss_worker(goal: Goal, table_bytes: int) -> None:
    """Stops the worker's subproblems and frees its table."""
    _searcher_of_this_worker(goal, table_bytes).workers.stop[0] = 1
    _searcher_of_this_worker.cache_clear()


@lru_cache(maxsize=1)
def _searcher_of_this_worker(goal: Goal, table_bytes: int) -> Searcher:
    return Searcher(goal, table_bytes, Workers())
