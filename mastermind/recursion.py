"""Room on Python's stack for the deepest terms and constraints, which are walked by recursion.

The limit belongs to whatever program imports us, so it is raised only while a command or a call runs.
"""

import functools
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import ParamSpec, TypeVar

from mastermind import limits

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_FRAMES = 6 * limits.TERM_DEPTH


def raise_recursion_limit() -> None:
    """Makes the room for good, in a worker process."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES))


class _Room:
    """Keeps the limit raised for as long as any thread is inside, and then puts the host's back."""

    def __init__(self) -> None:
        self._lock = threading.RLock()  # a signal's handler may call us too
        self._users = 0
        self._hosts_limit = 0

    def __enter__(self) -> None:
        with self._lock:
            self._users += 1
            if self._users == 1:
                self._hosts_limit = sys.getrecursionlimit()
                raise_recursion_limit()

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users and sys.getrecursionlimit() == _FRAMES:  # or the host has set another since
                sys.setrecursionlimit(self._hosts_limit)


_ROOM = _Room()


def with_room_to_recurse(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Raises the recursion limit while a function runs."""

    @functools.wraps(function)
    def with_room(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with _ROOM:
            return function(*args, **kwargs)

    return with_room


def iterate_with_room(items: Generator[Result, None, None]) -> Iterator[Result]:
    """Raises the recursion limit while each item is made. In between, the caller has its own limit."""
    with closing(items):
        while True:
            with _ROOM:
                try:
                    item = next(items)
                except StopIteration:
                    return
            yield item
