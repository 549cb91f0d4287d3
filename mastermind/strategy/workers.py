"""Running long work in threads. Compiled loops do not see Ctrl-C, so they watch a flag that it sets."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import TypeVar

import numpy as np

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.pools import threads

Item = TypeVar("Item")
Result = TypeVar("Result")

# Called with what is being done, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]
LOADING_KERNELS = "loading the kernels, which the first run has to compile"


def no_progress(task: str, done: int, total: int) -> None:
    """The default: say nothing."""


class Stopped(OutOfTime):
    """The work saw the flag."""


class Workers:
    def __init__(self, jobs: int = 1) -> None:
        self.stop = np.zeros(1, np.uint8)
        self._jobs = jobs

    def check(self) -> None:
        if self.stop[0]:
            raise Stopped

    def run(self, work: Callable[[], Result], deadline: Deadline | None = None) -> Result:
        """Waits for `work` while staying alert to Ctrl-C. Raises Stopped when the deadline passes."""
        outcome: Future[Result] = Future()

        def attempt() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:  # raised again by `result`
                outcome.set_exception(error)

        thread = threading.Thread(target=attempt, daemon=True)
        thread.start()
        try:
            while not outcome.done():
                thread.join(0.05)
                if deadline and not deadline.left:
                    raise Stopped
            return outcome.result()
        except BaseException:
            self.stop[0] = 1
            thread.join(0.5)  # a compilation cannot be stopped, and is left behind
            raise

    def each(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """On threads, since kernels release the GIL and share their tables. The results are in order."""
        with threads(self._jobs) as pool:
            done = {
                place: result
                for (place, _), result in pool.as_done(lambda pair: work(pair[1]), enumerate(items))
            }
        return [done[place] for place in sorted(done)]
