"""Connecting to a Dask cluster. Its scheduler gives a lost worker's tasks to the others."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Any

from mastermind.errors import InputError, quoted
from mastermind.pools import Pool

_PACKAGE = "mastermind-cpsat"
_PATIENCE = 5  # seconds, for the scheduler and then for a first worker
_TASKS_AHEAD = 3  # for each thread, so that none waits for the network


@contextmanager
def cluster_at(address: str, farewell: Callable[[], None] | None = None) -> Iterator[Pool]:
    """Every worker runs `farewell` at the end."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(f"--cluster needs Dask: install the extra {_PACKAGE}[cluster]") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it would print each fault with a traceback
    scheduler = f"the scheduler at {quoted(address, 200)}"
    try:
        client = Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot reach {scheduler}: give the address that `dask scheduler` prints"
        ) from error
    executor = client.get_executor(pure=False)
    try:
        yield Pool(executor, _TASKS_AHEAD * _count_threads(client, scheduler))
    except KilledWorker:
        raise InputError("one task has killed several workers, perhaps for lack of memory") from None
    except CancelledError:
        raise InputError(f"lost {scheduler}") from None
    finally:
        with suppress(Exception):  # the cluster may be gone, and then there is nothing to tidy
            executor.shutdown(wait=False)  # cancels what has not started
            if farewell and client.status == "running":
                client.run(farewell, on_error="ignore", callback_timeout=_PATIENCE)
            client.close(timeout=_PATIENCE)


def _count_threads(client: Any, scheduler: str) -> int:
    """Also makes sure that every worker would give the results that this machine would."""
    try:
        client.wait_for_workers(1, timeout=_PATIENCE)
    except TimeoutError:
        raise InputError(f"{scheduler} has no workers: start some with `dask worker`") from None
    for worker, theirs in client.run(version, _PACKAGE, on_error="return").items():
        if theirs != version(_PACKAGE):
            raise InputError(f"the worker at {quoted(worker, 200)} needs {_PACKAGE} {version(_PACKAGE)}")
    return sum(client.nthreads().values())
