"""Connecting to a Dask cluster. Its scheduler gives a lost worker's tasks to the others."""

import logging
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from typing import Any

from mastermind.errors import InputError, quoted
from mastermind.pools import Pool

_PACKAGE = "mastermind-cpsat"
_OLDEST_DASK = (2024, 12)
_PATIENCE = 5  # seconds, for the scheduler, for a first worker, and between two counts of the workers
_TASKS_AHEAD = 2  # for each thread, so that none waits for the network
# They would print each fault with a traceback. Dask gives each its own level, so none follows its parent.
_CHATTY_LOGGERS = ("distributed", "distributed.client", "tornado", "tornado.application")


@contextmanager
def cluster_at(address: str, farewell: Callable[[], None] | None = None) -> Iterator[Pool]:
    """Every worker runs `farewell` at the end."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(f"--cluster needs Dask: install the extra {_PACKAGE}[cluster]") from None
    versions = {package: version(package) for package in (_PACKAGE, "distributed")}
    if tuple(map(int, versions["distributed"].split(".")[:2])) < _OLDEST_DASK:
        raise InputError(f"--cluster needs a newer Dask: install the extra {_PACKAGE}[cluster]")
    for name in _CHATTY_LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    scheduler = f"the scheduler at {quoted(address, 200)}"
    try:
        client = Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot reach {scheduler}: give the address that `dask scheduler` prints"
        ) from error
    executor = client.get_executor(pure=False)
    try:
        if client.run_on_scheduler(version, "distributed") != versions["distributed"]:
            raise InputError(f"{scheduler} needs distributed {versions['distributed']}, as here")
        room = _TASKS_AHEAD * _count_threads(client, scheduler)
        yield Pool(executor, room, _Watch(client, scheduler), partial(_on_the_same, versions))
    except KilledWorker:
        raise InputError("one task has killed several workers, perhaps for lack of memory") from None
    except ImportError as error:
        raise InputError(f"a worker is not installed as this machine is: {error}") from None
    except Exception as error:
        if isinstance(error, CancelledError) or client.status != "running":
            raise InputError(f"lost {scheduler}") from None
        raise
    finally:
        with suppress(Exception):  # the cluster may be gone, and then there is nothing to tidy
            executor.shutdown(wait=False)  # cancels what has not started
            if farewell and client.status == "running":
                client.run(farewell, on_error="ignore", callback_timeout=_PATIENCE)
            client.close(timeout=_PATIENCE)


def _count_threads(client: Any, scheduler: str) -> int:
    try:
        client.wait_for_workers(1, timeout=_PATIENCE)
    except TimeoutError:
        raise InputError(f"{scheduler} has no workers: start some with `dask worker`") from None
    return sum(client.nthreads().values())


def _on_the_same(versions: dict[str, str], task: Callable[[], Any]) -> Callable[[], Any]:
    """A task that refuses to run on other versions, since a worker may join at any time.

    The check travels by value and unpacks the task only afterwards, so any worker can run it.
    """
    import cloudpickle

    packed = cloudpickle.dumps(task)

    def checked() -> Any:
        for package, wanted in versions.items():
            if (found := version(package)) != wanted:
                raise ImportError(f"it needs {package} {wanted}, and has {found}")
        return pickle.loads(packed)()

    return checked


class _Watch:
    """Says when the last worker has left. Dask would wait for another in silence."""

    def __init__(self, client: Any, scheduler: str) -> None:
        self._client, self._scheduler = client, scheduler
        self._last_look, self._had_workers = time.monotonic(), True

    def __call__(self) -> None:
        if time.monotonic() - self._last_look < _PATIENCE:
            return
        try:
            has_workers = bool(self._client.nthreads())
        except OSError:
            raise CancelledError from None
        if self._had_workers and not has_workers:
            message = "Every worker has left %s. Waiting for one to join; Ctrl-C gives up."
            logging.getLogger(__name__).warning(message, self._scheduler)
        self._last_look, self._had_workers = time.monotonic(), has_workers
