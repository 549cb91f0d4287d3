"""The time that is left for a piece of work."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from mastermind.errors import OutOfTime


class Deadline:
    def __init__(self, seconds: float = math.inf, effort: float = math.inf) -> None:
        """`effort` limits each search by CP-SAT's deterministic time, which counts work and not seconds."""
        self.effort = effort
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(self._end - time.monotonic(), 0.0)

    def check(self) -> None:
        if time.monotonic() >= self._end:
            raise OutOfTime

    def share(self, fraction: float) -> "Deadline":
        """An earlier deadline, so that one hard step leaves time for the next."""
        return Deadline(self.left * fraction, self.effort)

    def within(self, seconds: float) -> "Deadline":
        return Deadline(min(self.left, seconds), self.effort)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Waiting for the user costs no time."""
        start = time.monotonic()
        try:
            yield
        finally:
            self._end += time.monotonic() - start
