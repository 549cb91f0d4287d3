"""Working through many batches of games: in order, in bounded memory, and on all cores once that pays."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain
from typing import TypeVar

from mastermind.logs.reading import Batch
from mastermind.pools import Pool, processes
from mastermind.recursion import raise_recursion_limit

Result = TypeVar("Result")

_SERIAL_SECONDS = 0.7  # of work, before starting processes that each take a moment to load
_GAMES_IN_A_JOB = 64  # small files go several to a job


def map_batches(
    work: Callable[[Batch], Result], batches: Iterable[Batch], jobs: int, cluster: str | None = None
) -> Iterator[Result]:
    if cluster is not None:
        from mastermind.cluster import cluster_at

        yield from _in_pool(cluster_at(cluster), work, batches)
        return
    batches, spent = iter(batches), 0.0
    for batch in batches:
        if jobs > 1 and spent > _SERIAL_SECONDS:
            yield from _in_pool(processes(jobs), work, chain([batch], batches))
            return
        start = time.perf_counter()
        result = work(batch)
        spent += time.perf_counter() - start
        yield result


def _in_pool(
    opened: AbstractContextManager[Pool], work: Callable[[Batch], Result], batches: Iterable[Batch]
) -> Iterator[Result]:
    with opened as pool:
        yield from chain.from_iterable(pool.in_order(partial(_do, work), _jobs(batches)))


def _jobs(batches: Iterable[Batch]) -> Iterator[list[Batch]]:
    job: list[Batch] = []
    for batch in batches:
        job.append(batch)
        if sum(batch.weight for batch in job) >= _GAMES_IN_A_JOB:
            yield job
            job = []
    yield job


def _do(work: Callable[[Batch], Result], job: list[Batch]) -> list[Result]:
    """Does one job, in a worker process."""
    raise_recursion_limit()
    return [work(batch) for batch in job]
