"""Working through many batches of games: in order, in bounded memory, and on all cores once that pays."""

import signal
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from mastermind.transcripts.reading import Batch

Result = TypeVar("Result")

_SERIAL_SECONDS = 0.7  # of work, before starting processes that each take a moment to load
_GAMES_IN_A_JOB = 64  # small files go several to a job


def map_batches(work: Callable[[Batch], Result], batches: Iterable[Batch], jobs: int) -> Iterator[Result]:
    batches, spent = iter(batches), 0.0
    for batch in batches:
        if jobs > 1 and spent > _SERIAL_SECONDS:
            yield from _in_processes(work, chain([batch], batches), jobs)
            return
        start = time.perf_counter()
        result = work(batch)
        spent += time.perf_counter() - start
        yield result


def _in_processes(work: Callable[[Batch], Result], batches: Iterator[Batch], jobs: int) -> Iterator[Result]:
    import multiprocessing
    from multiprocessing.pool import AsyncResult

    # Workers inherit the ignoring of Ctrl-C, even while they start; leaving the `with` ends them.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        pool = multiprocessing.get_context("spawn").Pool(jobs)
    finally:
        signal.signal(signal.SIGINT, handler)
    with pool:
        waiting: deque[AsyncResult[list[Result]]] = deque()
        for job in _jobs(batches):
            waiting.append(pool.apply_async(_do, (work, job)))
            if len(waiting) > 4 * jobs:
                yield from waiting.popleft().get()
        while waiting:
            yield from waiting.popleft().get()


def _jobs(batches: Iterator[Batch]) -> Iterator[list[Batch]]:
    job: list[Batch] = []
    for batch in batches:
        job.append(batch)
        if sum(batch.weight for batch in job) >= _GAMES_IN_A_JOB:
            yield job
            job = []
    yield job


def _do(work: Callable[[Batch], Result], job: list[Batch]) -> list[Result]:
    return [work(batch) for batch in job]
