"""The progress bar on standard error. It appears whenever a command keeps a terminal waiting in silence.

So no piece of work needs to know that it is slow. One that can count its steps reports them to `progress`.
"""

import builtins
import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from datetime import timedelta
from typing import Any, TextIO, cast

from mastermind.errors import printable
from mastermind.reports.style import Style

_PATIENCE = 1.5  # seconds of silence
_REDRAW = 0.1  # seconds
_LOG_EVERY = 30.0
_BAR_WIDTH = 20
_CLEAR_TO_END = "\x1b[K"


class ProgressBar:
    def __init__(self) -> None:
        self._report: tuple[str, int, int | None] = "working", 0, None
        self._silent_since = self._logged_at = time.monotonic()
        self._is_mid_line = False  # the bar would overwrite that line
        self._pauses = 0
        self._terminal, self._is_drawn = sys.stderr, False
        self._lock = threading.RLock()

    def __call__(self, task: str, done: int = 0, total: int | None = None) -> None:
        """Says what is going on, which is shown if and when the bar appears."""
        self._report = task, done, total

    def with_log(self, task: str, done: int, total: int | None) -> None:
        """For a run that may take hours. Without a terminal, it also writes a line now and then."""
        self(task, done, total)
        if time.monotonic() > self._logged_at + _LOG_EVERY and not sys.stderr.isatty():
            self._logged_at = time.monotonic()
            print(self._text(), file=sys.stderr, flush=True)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Shows the bar when it is due, for as long as this lasts."""
        self._terminal, is_over = sys.stderr, threading.Event()
        if not self._terminal.isatty() or os.environ.get("TERM") == "dumb":  # which cannot erase
            yield
            return

        def watch() -> None:
            while not is_over.wait(_REDRAW):
                self._draw_if_due()

        (watcher := threading.Thread(target=watch, daemon=True)).start()
        output, errors = (cast(TextIO, _Watched(stream, self)) for stream in (sys.stdout, sys.stderr))
        plain_input, builtins.input = input, self.paused()(input)  # a user's strategy may ask questions
        try:
            with redirect_stdout(output), redirect_stderr(errors):
                yield
        finally:
            builtins.input = plain_input
            is_over.set()
            watcher.join()
            self._erase()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For waiting on the user, which is no work."""
        with self._lock:
            self._erase()
            self._pauses += 1
        try:
            yield
        finally:
            self._silent_since, self._is_mid_line = time.monotonic(), False
            self._pauses -= 1

    def write(self, stream: TextIO, text: str) -> int:
        """Makes way for text that may reach the terminal. Nor is the bar drawn while a pager holds it up."""
        with self._lock:
            if text:
                self._erase()
                self._silent_since, self._is_mid_line = time.monotonic(), text[-1] != "\n"
            return stream.write(text)

    def _text(self) -> str:
        task, done, total = self._report
        if total:
            return f"{printable(task)}: {done:,} of {total:,}"
        return f"{printable(task)}: {done:,}" if done else printable(task)

    def _draw_if_due(self) -> None:
        with self._lock:
            seconds = time.monotonic() - self._silent_since
            if self._pauses or self._is_mid_line or seconds < _PATIENCE or not _is_ours(self._terminal):
                return
            _, done, total = self._report
            style = Style.of(self._terminal)._replace(color=False)
            bar = f" [{style.bar(done / total, _BAR_WIDTH):{_BAR_WIDTH}}]" if total else ""
            line = f"{self._text()}{bar} ({timedelta(seconds=int(seconds))})"
            width = os.get_terminal_size(self._terminal.fileno()).columns or style.width
            self._draw(line[: width - 1])

    def _erase(self) -> None:
        if self._is_drawn:
            self._draw("")

    def _draw(self, line: str) -> None:
        """The cursor waits at the start, so that keys which are typed meanwhile go with the next line."""
        self._is_drawn = bool(line)
        with suppress(OSError):  # the terminal may have gone
            self._terminal.write(f"\r{line}{_CLEAR_TO_END}\r")
            self._terminal.flush()


def _is_ours(terminal: TextIO) -> bool:
    """Whether we are in the foreground. A job in the background would draw over the shell's prompt."""
    try:
        return sys.platform == "win32" or os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:  # it is not the terminal that controls our jobs
        return True


class _Watched:
    """Stands in for a standard stream, and writes through the bar."""

    def __init__(self, stream: TextIO, bar: ProgressBar) -> None:
        self._stream, self._bar = stream, bar
        self._may_be_seen = stream.isatty() or not stream.seekable()  # a pipe may lead to `tee`

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        return self._bar.write(self._stream, text) if self._may_be_seen else self._stream.write(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)


progress = ProgressBar()
