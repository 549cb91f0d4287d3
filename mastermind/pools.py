"""Running work side by side: on threads, in processes or on a cluster."""

import signal
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, TypeVar

from mastermind.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 8  # items for each process, so that a slow one does not hold up the rest
_POLL_SECONDS = 0.2  # on Windows, a wait without a timeout ignores Ctrl-C


class Pool(NamedTuple):
    """Items are drawn only when there is room, so they may be endless, or depend on earlier results."""

    executor: Executor
    room: int  # for items that have been handed over and are not yet yielded
    watch: Callable[[], None] = lambda: None  # called now and then while no result comes
    guard: Callable[[Callable[[], Any]], Callable[[], Any]] = lambda task: task  # wraps each task

    def in_order(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        waiting: deque[Future[Result]] = deque()
        for item in items:
            waiting.append(self._start(work, item))
            while waiting and (len(waiting) >= self.room or waiting[0].done()):
                yield self._first_done([waiting.popleft()]).result()
        while waiting:
            yield self._first_done([waiting.popleft()]).result()

    def as_done(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[tuple[Item, Result]]:
        running: dict[Future[Result], Item] = {}

        def finish_one() -> tuple[Item, Result]:
            future = self._first_done(running)
            return running.pop(future), future.result()

        for item in items:
            running[self._start(work, item)] = item
            if len(running) >= self.room:
                yield finish_one()
        while running:
            yield finish_one()

    def _start(self, work: Callable[[Item], Result], item: Item) -> Future[Result]:
        return self.executor.submit(self.guard(partial(work, item)))  # Dask would take a bare tuple apart

    def _first_done(self, futures: Collection[Future[Result]]) -> Future[Result]:
        done = {future for future in futures if future.done()}  # far quicker than `wait`
        while not done and not (done := wait(futures, _POLL_SECONDS, FIRST_COMPLETED).done):
            self.watch()
        return done.pop()


class _ThisThread(Executor):
    def submit(self, work: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_result(work(*args, **kwargs))
        return future


@contextmanager
def threads(count: int) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(count) if count > 1 else _ThisThread()
    try:
        yield Pool(executor, count)
    finally:
        executor.shutdown(wait=False)  # a compilation cannot be stopped, and is left behind


@contextmanager
def processes(count: int) -> Iterator[Pool]:
    from multiprocessing import active_children

    from loky import ProcessPoolExecutor  # unlike Python's own, it needs no main guard

    others = set(active_children())
    executor = ProcessPoolExecutor(count)
    try:
        with _ignoring_ctrl_c():  # the workers start now, inherit that, and leave Ctrl-C to this process
            executor.submit(int)
        yield Pool(executor, _AHEAD * count)
    except BrokenExecutor:
        raise InputError("a worker process was killed, perhaps for lack of memory: try --jobs 1") from None
    finally:
        # With `kill_workers`, loky's own thread trips over work that is still queued. It copes with deaths.
        for worker in set(active_children()) - others:
            worker.terminate()
        executor.shutdown()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
