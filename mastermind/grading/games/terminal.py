"""A game on a pseudo-terminal, where even a program that buffers its output answers at once."""

import os
import re
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from threading import Semaphore
from typing import Any, NamedTuple

import pexpect

from mastermind.deadline import Deadline
from mastermind.errors import quoted
from mastermind.grading.games.waiting import Activity, activity_of, has_unread_input
from mastermind.grading.processes import marked_environment
from mastermind.grading.subjects import Fault
from mastermind.notation.lines import without_escapes

_FLOOD = 50_000  # characters in one reply
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.0005, 0.02  # seconds between two looks at a program that prints nothing
_STACK_TRACE = re.compile(r"Traceback|Exception|Error|panicked")
_SCREEN = (50, 200)  # wide, so that no program wraps a reply


class Reply(NamedTuple):
    """All that a game prints until it asks for input again, or will not."""

    printed: str
    is_last: bool = False
    fault: str | None = None  # how it crashed, hung or flooded

    @property
    def lines(self) -> list[str]:
        return [line.strip() for line in without_escapes(self.printed).splitlines() if line.strip()]

    @property
    def prompt(self) -> str:
        """Its last line, or ""."""
        return "".join(self.lines[-1:])

    def __str__(self) -> str:
        """Its lines as one quotation, without the middle of a long one."""
        text = " / ".join(self.lines)
        return quoted(text if len(text) <= 240 else f"{text[:115]} ... {text[-120:]}", 240)


@dataclass
class Program:
    command: tuple[str, ...]
    folder: str | None  # in which it runs
    seconds: float  # for one reply
    cores: Semaphore  # a run holds one until it sleeps, so that other games cannot make it miss its time
    deadline: Deadline = field(default_factory=Deadline)  # after which it is not started again
    prompts: set[str] = field(default_factory=set)  # last lines at which it has sat until time ran out
    busy_share: float = 1  # of the time for a reply, after which one that has not slept has hung
    sleeps: bool = False  # it has been seen to

    @contextmanager
    def started(self) -> Iterator["GameTerminal"]:
        """Runs the program for the length of the block, once a processor core is free for it, and then kills
        it.
        """
        if sys.platform == "win32":
            raise Fault("playing a whole game needs a pseudo-terminal, which Windows lacks")
        self.deadline.check()
        with ExitStack() as holding_a_core:  # closing it early lets another game start while this one sleeps
            holding_a_core.enter_context(self.cores)
            child = self._spawn()
            try:
                yield GameTerminal(child, self, free_its_core=holding_a_core.close)
            finally:
                with suppress(OSError):
                    os.killpg(child.pid, signal.SIGKILL)
                child.wait()
                child.close()

    def _spawn(self) -> Any:
        """Starts the program on a pseudo-terminal that does not echo, and without pexpect's pauses."""
        environment: Any = marked_environment() | {"TERM": "xterm", "PYTHONDONTWRITEBYTECODE": "1"}
        try:
            child = pexpect.spawn(
                self.command[0],
                list(self.command[1:]),
                cwd=self.folder,
                env=environment,
                echo=False,
                dimensions=_SCREEN,
                encoding="utf-8",
                codec_errors="replace",
            )
        except (pexpect.ExceptionPexpect, OSError):
            raise Fault(f"cannot run {quoted(self.command[0])}") from None
        child.delaybeforesend, child.ptyproc.delayafterclose = None, 0
        return child


class GameTerminal:
    """The player's side of one run of a game."""

    def __init__(self, child: Any, program: Program, free_its_core: Callable[[], None]) -> None:
        self._child, self._program, self._free_its_core = child, program, free_its_core

    def enter(self, line: str) -> Reply:
        """Types a line, and returns the reply.

        A program that reads single keys gets them one at a time, as it would from a person.
        """
        import termios  # Windows has none

        deadline = Deadline(self._program.seconds)
        with suppress(OSError, termios.error):  # one that has ended is found out by its reply
            _, _, _, local_modes, *_ = termios.tcgetattr(self._child.child_fd)
            reads_lines = local_modes & termios.ICANON
            typed = f"{line}\r"
            chunks = [typed] if reads_lines else list(typed)
            for keys in chunks:
                while has_unread_input(self._child.pid) and deadline.left:
                    time.sleep(_SHORTEST_PAUSE)
                self._child.send(keys)
        return self.listen()

    def listen(self, extra_seconds: float = 0) -> Reply:
        """Collects what the program prints until it asks for input, ends, floods its output or hangs.

        Whenever no output comes, it looks at what the program is doing, at ever longer intervals.
        """
        deadline, printed = Deadline(self._program.seconds + extra_seconds), ""
        pause, activity = _SHORTEST_PAUSE, Activity.WORKS
        while len(printed) <= _FLOOD:
            try:
                printed += self._child.read_nonblocking(_FLOOD, pause)
                pause, activity = _SHORTEST_PAUSE, Activity.WORKS
            except pexpect.EOF:
                return self._ending(printed, deadline)
            except pexpect.TIMEOUT:
                # `activity` is from before this read. If the program was asking then, all its output has come
                # by now.
                if self._is_ready(activity, printed, is_late=not deadline.left):
                    return Reply(printed)
                activity, pause = self._look(pause)
            if activity in (Activity.WORKS, Activity.SLEEPS) and self._is_overdue(deadline):
                return self._hang(printed)
        return Reply(printed[-200:], is_last=True, fault="floods its output")

    def _look(self, last_pause: float) -> tuple[Activity, float]:
        """Finds what the silent program is doing, and how long to wait for output before looking again.

        A program that sleeps for long is noted as a sleeper, and lets another game use its processor.
        """
        activity = activity_of(self._child.pid)
        if activity is Activity.ASKS:
            return activity, 0
        if activity is Activity.SLEEPS and last_pause == _LONGEST_PAUSE:
            self._program.sleeps = True
            self._free_its_core()
        return activity, min(max(2 * last_pause, _SHORTEST_PAUSE), _LONGEST_PAUSE)

    def _is_overdue(self, deadline: Deadline) -> bool:
        """Whether the program has used up its time for a reply.

        A program that has never slept is allowed only the fraction `busy_share` of that time.
        """
        program = self._program
        seconds_not_allowed = 0 if program.sleeps else (1 - program.busy_share) * program.seconds
        return deadline.left <= seconds_not_allowed

    def _is_ready(self, activity: Activity, printed: str, is_late: bool) -> bool:
        """Whether the program is waiting for input.

        If the system cannot tell, the first time we wait until time runs out, and remember the last line as a
        prompt. After that, the same line is enough.
        """
        if activity is not Activity.UNKNOWN:
            return activity is Activity.ASKS
        prompt = re.sub(r"\d+", "0", Reply(printed).prompt)  # so that `Guess 2:` matches `Guess 1:`
        if is_late and prompt:
            self._program.prompts.add(prompt)
        return is_late or prompt in self._program.prompts

    def _hang(self, printed: str) -> Reply:
        return Reply(printed, True, "hung: it neither asked for input nor ended within the --time-limit")

    def _ending(self, printed: str, deadline: Deadline) -> Reply:
        """The last reply of a program whose output has ended. Any exit code is fine, but no signal or stack
        trace.
        """
        while self._child.isalive():
            if not deadline.left:
                return self._hang(printed)
            time.sleep(_SHORTEST_PAUSE)
        if self._child.signalstatus:
            return Reply(printed, True, f"was killed by signal {self._child.signalstatus}")
        has_crashed = self._child.exitstatus and _STACK_TRACE.search(printed)
        return Reply(printed, True, "crashed" if has_crashed else None)
