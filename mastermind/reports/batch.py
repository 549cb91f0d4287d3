"""Working through many batches of games: in order, in bounded memory, and on all cores once that pays."""

import signal
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import TypeVar

from mastermind.errors import InputError
from mastermind.logs.reading import Batch

Result = TypeVar("Result")

_SERIAL_SECONDS = 0.7  # of work, before starting processes that each take a moment to load
_GAMES_IN_A_JOB = 64  # small files go several to a job
_JOBS_AHEAD = 16  # for each worker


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
    from joblib import Parallel, delayed
    from joblib.externals.loky import get_reusable_executor

    waiting = _jobs(batches)
    try:
        # joblib warns of the jobs that it cancels when a run is cut short.
        with (
            warnings.catch_warnings(action="ignore"),
            Parallel(jobs, return_as="generator", batch_size=1) as parallel,
        ):
            with _ignoring_ctrl_c():  # workers inherit that, and leave Ctrl-C to this process
                list(parallel(delayed(int)() for _ in range(jobs)))
            # joblib would run ahead of a slow reader without bound, so it gets the jobs a few at a time.
            while some := list(islice(waiting, _JOBS_AHEAD * jobs)):
                with closing(parallel(delayed(_do)(work, job) for job in some)) as results:
                    yield from chain.from_iterable(results)
    except BrokenExecutor:
        raise InputError("a worker process was killed, perhaps for lack of memory: try --jobs 1") from None
    finally:
        get_reusable_executor(reuse=True).shutdown(kill_workers=True)  # joblib would keep them for a next run


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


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
