"""A progress bar on standard error. It appears only on a terminal, and only once a run proves long."""

import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self

from mastermind.errors import printable
from mastermind.model.engine import Run
from mastermind.notation.words import plural
from mastermind.reports.style import Style

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY = 1.0  # seconds
_LOG_EVERY = 30.0


class ProgressBar:
    def __init__(self, logs: bool = False) -> None:
        """With `logs`, a run that is not on a terminal writes a line now and then."""
        self._style = Style.of(sys.stderr)
        self._logs = logs
        self._due = time.monotonic() + (_DELAY if self._style.terminal else _LOG_EVERY)
        self._bar: Progress | None = None
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.clear()
        self._due = float("inf")

    def __call__(self, task: str, done: int, total: int | None) -> None:
        if time.monotonic() < self._due:
            return
        text = f"{printable(task)}: {done:,}" + (f" of {total:,}" if total else "")
        with self._lock:
            self._due = time.monotonic() + (0.1 if self._style.terminal else _LOG_EVERY)
            if self._style.terminal:
                self._bar = self._bar or self._start()
                self._bar.update(self._bar.task_ids[0], description=text, completed=done, total=total)
            elif self._logs:
                print(text, file=sys.stderr, flush=True)

    @contextmanager
    def during(self, task: str, done: int, total: int | None) -> Iterator[None]:
        """Makes this report as soon as it is due, for a piece of work that makes none of its own."""
        timer = threading.Timer(max(self._due - time.monotonic(), 0), self, (task, done, total))
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()

    def clear(self) -> None:
        """Makes way for output; the next report draws the bar again."""
        with self._lock:
            if self._bar:
                self._bar.stop()
                self._bar = None

    def _start(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        columns = [TextColumn("{task.description}", markup=False), BarColumn(None), TimeElapsedColumn()]
        bar = Progress(
            *(columns if self._style.unicode else columns[::2]),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task("", total=None)
        bar.start()
        return bar


def costs_text(runs: Sequence[Run]) -> Iterator[str]:
    """A line for each engine that ran, with its largest model."""
    for engine in dict.fromkeys(run.engine for run in runs):
        own = [run for run in runs if run.engine == engine]
        largest = max((run.size for run in own), key=lambda size: sum(size.values()))
        size = ", ".join(plural(count, what.removesuffix("s")) for what, count in largest.items())
        branches, conflicts = sum(run.branches for run in own), sum(run.conflicts for run in own)
        cost = f"{sum(run.seconds for run in own):.3f} s, {branches:,} branches, {conflicts:,} conflicts"
        yield f"Engine {engine}: {plural(len(own), 'search')}; model of {size}; {cost}."
    if not runs:
        yield "Engine none: no search was needed, so 0 branches and 0 conflicts."
