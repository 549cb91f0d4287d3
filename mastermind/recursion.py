"""Room on Python's stack for the deepest terms and constraints, which are walked by recursion.

The limit belongs to whatever program imports us, so it is raised only while a command or a call runs.
"""

import functools
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any, ParamSpec, TypeVar, cast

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
        self._lock = threading.RLock()  # the collector may close an iterator, and so leave, at any time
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
    """Raises the recursion limit while a function runs.

    If the function returns an iterator, the limit is raised again from its first item until it is used up or
    closed.
    """

    @functools.wraps(function)
    def with_room(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with _ROOM:
            result = function(*args, **kwargs)
        return cast(Result, _iterate_with_room(result)) if isinstance(result, Iterator) else result

    return with_room


def _iterate_with_room(items: Iterator[Any]) -> Iterator[Any]:
    with _ROOM:
        yield from items
