"""Whether a program waits for input. Linux tells it, in the system call that each thread is blocked in."""

import os
import platform
import select
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple


class Activity(Enum):
    ASKS = auto()  # nothing but input can wake it
    WORKS = auto()
    SLEEPS = auto()
    UNKNOWN = auto()  # it may listen, and has set a timer too; or the system does not say


class _Call(NamedTuple):
    kind: Literal["read", "poll", "wait"]  # for one file, for several, or for a child
    timeout_index: int = 0  # of a poll: which of its arguments is the timeout
    no_timeout: int = 0  # and the value that means that there is none


_READ, _WAIT = _Call("read"), _Call("wait")
_SELECT, _PPOLL = _Call("poll", 4), _Call("poll", 2)
_POLL, _EPOLL = _Call("poll", 2, 0xFFFFFFFF), _Call("poll", 3, 0xFFFFFFFF)
_CALLS = {
    "x86_64": {
        0: _READ, 19: _READ, 61: _WAIT, 247: _WAIT,
        7: _POLL, 23: _SELECT, 270: _SELECT, 271: _PPOLL, 232: _EPOLL, 281: _EPOLL,
    },
    "aarch64": {63: _READ, 65: _READ, 260: _WAIT, 95: _WAIT, 72: _SELECT, 73: _PPOLL, 22: _EPOLL},
}.get(platform.machine(), {})  # fmt: skip


class _Thread(NamedTuple):
    process: int
    is_main: bool
    call: _Call | None
    arguments: tuple[int, ...]
    context_switches: str  # changes whenever it has run

    @property
    def reads_the_terminal(self) -> bool:
        """Whether it is blocked in a read, whose file is a terminal."""
        if self.call != _READ:
            return False
        file = Path(f"/proc/{self.process}/fd/{self.arguments[0]}").readlink()
        return str(file).startswith(("/dev/pts/", "/dev/tty"))

    @property
    def polls(self) -> bool:
        return self.call is not None and self.call.kind == "poll"

    @property
    def has_no_timer(self) -> bool:
        """Whether it is in a known call that waits without a time limit."""
        if self.call and self.polls:
            timeout = self.arguments[self.call.timeout_index] & 0xFFFFFFFF  # it is a 32-bit number
            return timeout == self.call.no_timeout
        return self.call is not None  # a read, or a wait for a child, never times out


def activity_of(process: int) -> Activity:
    """What a process, with all that it has started, is doing now: asking for input, working or sleeping."""
    if not _system_shows_calls():
        return Activity.UNKNOWN
    try:
        # Threads are inspected one by one, so look twice: only if nothing changed were all asleep together.
        threads = None if has_unread_input(process) else _sleeping_threads(process)
        if not threads or threads != _sleeping_threads(process):
            return Activity.WORKS
        if any(thread.reads_the_terminal for thread in threads):
            return Activity.ASKS
    except PermissionError:
        return Activity.UNKNOWN
    except OSError:  # one has just ended
        return Activity.WORKS
    # No thread reads the terminal directly, but an event loop, such as Node's, may be polling it.
    main_threads = [thread for thread in threads if thread.is_main]
    if not any(thread.polls for thread in main_threads):
        return Activity.SLEEPS
    only_input_can_wake_it = all(thread.has_no_timer for thread in main_threads)
    return Activity.ASKS if only_input_can_wake_it else Activity.UNKNOWN


def has_unread_input(process: int) -> bool:
    """Whether some of what was typed has yet to reach a process, as far as the system says."""
    with suppress(OSError):
        terminal = os.open(f"/proc/{process}/fd/0", os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
        try:
            return os.isatty(terminal) and bool(select.select([terminal], [], [], 0)[0])
        finally:
            os.close(terminal)
    return False


@cache
def _system_shows_calls() -> bool:
    """Whether this system's /proc shows which system call a thread is in, with the numbers that `_CALLS` has.

    The test is to read our own thread's entry, which must then say that we are in a read.
    """
    with suppress(OSError, ValueError):
        _text("/proc/thread-self/children")  # raises if the kernel lacks this file, which we need too
        return _CALLS.get(int(_text("/proc/thread-self/syscall").split()[0])) == _READ
    return False


def _sleeping_threads(root: int) -> list[_Thread] | None:
    """Every thread of a process and of its descendants, with the system call that it waits in.

    Returns None if any of them is running.
    """
    threads, processes = [], [root]
    for process in processes:  # the list grows meanwhile
        for thread in os.listdir(f"/proc/{process}/task"):  # noqa: PTH208 (this is polled, and Path is slow)
            folder = f"/proc/{process}/task/{thread}"
            number, *arguments = _text(f"{folder}/syscall").split()
            status = _text(f"{folder}/status")
            if "(zombie)" in status:
                continue
            if number == "running" or "(sleeping)" not in status:
                return None
            # The status ends with counters of context switches, which change whenever the thread has run.
            context_switches = status[status.find("voluntary_ctxt_switches") :]
            values = tuple(int(argument, 16) for argument in arguments)
            threads.append(
                _Thread(process, int(thread) == process, _CALLS.get(int(number)), values, context_switches)
            )
            processes += map(int, _text(f"{folder}/children").split())
    return threads


def _text(path: str) -> str:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        return file.read(8192).decode(errors="replace")
