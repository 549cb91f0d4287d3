"""A subject's process: talking to it within limits, and leaving nothing of it behind."""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from queue import Empty, Queue
from typing import IO, Any, Self, cast

from mastermind.deadline import Deadline
from mastermind.errors import cause_of, printable, quoted
from mastermind.grading.subjects import Fault, Hang, Subject

_LONGEST_LINE = 8000  # bytes
_MOST_LINES = 200  # of one answer
SECONDS_TO_START = 3  # seconds that a program has to start, besides the time for one answer
_MARK = "MASTERMIND_SUBJECT_OF"  # in the environment of every process that a subject starts
_RUNNER = Path(__file__).parent / "functions" / "runner.py"
_RUNNING: set["Process"] = set()
_STOPPED = threading.Event()


class Process:
    def __init__(self, subject: Subject, seconds: float, task: Mapping[str, Any] | None = None) -> None:
        """Starts a subject, with threads that read its output.

        `seconds` are for one answer. `task` tells the runner of a Python file what to do with it.
        """
        command, self._seconds, self._task = subject.command, seconds, task
        if subject.path:
            command = (sys.executable, "-B", "-P", str(_RUNNER), subject.path, subject.function)
        pipe, marked = subprocess.PIPE, marked_environment()
        try:
            self._child = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, env=marked, start_new_session=True
            )
        except (OSError, ValueError) as error:
            raise Fault(f"cannot run {quoted(command[0])}: {cause_of(error)}") from None
        _RUNNING.add(self)
        self._is_function, self._error_output = bool(subject.path), b""
        self._lines: Queue[bytes] = Queue(maxsize=64)
        self._error_reader = _in_a_thread(self._read_errors)
        _in_a_thread(self._read_lines)

    def __enter__(self) -> Self:
        """For a Python file, sends the runner its task, and keeps its first reply in `loaded`."""
        if not self._is_function:
            return self
        try:
            self.tell([json.dumps(self._task)])
            self.loaded = self.reply(SECONDS_TO_START)
            if error := self.loaded.get("error"):
                raise Fault(printable(error))
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *problem: object) -> None:
        self.stop()

    def stop(self) -> None:
        """Kills the process and all that it has started in its group."""
        _RUNNING.discard(self)
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._child.pid, signal.SIGKILL)
            self._child.kill()
        self._child.wait()
        with suppress(Empty):  # empty the queue, since the reading thread may be blocked on it
            while True:
                self._lines.get_nowait()

    def tell(self, lines: Iterable[str], then_close: bool = False) -> None:
        """Writes lines to its input. If it has stopped reading, that shows only at its next answer."""
        stream = cast(IO[bytes], self._child.stdin)
        with suppress(OSError, ValueError):
            stream.writelines(f"{line}\n".encode() for line in lines)
            if then_close:
                stream.close()
            else:
                stream.flush()

    def tell_all(self, lines: Iterable[str]) -> None:
        """Writes all its input from a thread, and closes it, so that even a program that never flushes
        answers.
        """
        _in_a_thread(lambda: self.tell(lines, then_close=True))

    def line(self, extra: float = 0, skips_blanks: bool = True) -> str:
        """Its next line of output, within the time for an answer and `extra` seconds. Raises a Fault if none
        comes.
        """
        for text in self._lines_until(Deadline(self._seconds + extra)):
            if text or not skips_blanks:
                return text
        raise Fault(self._how_it_ended())

    def output(self) -> str:
        """All that it prints until it ends. Raises a Fault if it floods, hangs or crashes."""
        lines = list(islice(self._lines_until(Deadline(self._seconds + SECONDS_TO_START)), _MOST_LINES + 1))
        if len(lines) > _MOST_LINES:
            raise Fault(f"floods its output: {quoted(lines[-1], 30)}")
        ending, exit_code = self._how_it_ended(), self._child.returncode or 0
        was_killed = exit_code < 0
        # An exit code alone proves nothing: C's `void main` returns any.
        has_crashed = exit_code > 0 and self._error_output
        if was_killed or has_crashed:
            raise Fault(ending)
        return "\n".join(lines).strip()

    def _lines_until(self, deadline: Deadline) -> Iterator[str]:
        """Its lines as they come, until its output ends. Raises a Fault for a flood, and a Hang at the
        deadline.
        """
        while deadline.left:
            with suppress(Empty):
                if not (data := self._lines.get(timeout=min(deadline.left, 1))):
                    return
                if len(data) > _LONGEST_LINE:
                    raise Fault(f"floods its output: {quoted(data[:100].decode(errors='replace'), 30)}")
                yield data.decode(errors="replace").strip()
        hint = "" if self._is_function else "; a program must flush each line"
        raise Hang(f"hung: no answer within {self._seconds:g} s{hint}")

    def reply(self, extra: float = 0) -> dict[str, Any]:
        """The next JSON message from a Python file's runner."""
        try:
            return dict(json.loads(text := self.line(extra)))
        except (ValueError, TypeError):
            raise Fault(f"printed {quoted(text)} where the runner answers") from None

    def _how_it_ended(self) -> str:
        """Words such as "crashed with exit code 1", with the last line that it printed on standard error."""
        self._error_reader.join(0.5)
        try:
            code = self._child.wait(0.5)
        except subprocess.TimeoutExpired:
            return "closed its output"
        last = self._error_output.decode(errors="replace").strip().splitlines()[-1:]
        if not code:
            return "ended"
        how = f"was killed by signal {-code}" if code < 0 else f"crashed with exit code {code}"
        return f"{how}: {quoted(last[0], 200)}" if last else how

    def _read_lines(self) -> None:
        """Puts each line of its output in the queue, and at the end an empty one."""
        with cast(IO[bytes], self._child.stdout) as stream:
            while self in _RUNNING:
                self._lines.put(data := stream.readline(_LONGEST_LINE + 1))
                if not data:
                    return

    def _read_errors(self) -> None:
        """Keeps the end of what it prints on standard error."""
        with cast(IO[bytes], self._child.stderr) as stream:
            while data := stream.readline(_LONGEST_LINE):
                self._error_output = (self._error_output + data)[-_LONGEST_LINE:]


def marked_environment() -> dict[str, str]:
    """The environment variables for a new subject: ours, and one more by which its processes can later be
    found and killed.

    Raises a Fault once grading has been stopped, so that nothing starts after Ctrl-C.
    """
    if _STOPPED.is_set():
        raise Fault("grading was stopped")
    return {**os.environ, _MARK: str(os.getpid())}


def _in_a_thread(work: Any) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


@contextmanager
def killing_all_at_exit() -> Iterator[None]:
    """Kills every subject at the end of the block; on Linux also any child that has left its
    process group.
    """
    _STOPPED.clear()
    try:
        yield
    finally:
        _STOPPED.set()
        for process in list(_RUNNING):
            process.stop()
        for environment in Path("/proc").glob("[0-9]*/environ"):
            with suppress(OSError):
                if f"{_MARK}={os.getpid()}".encode() in environment.read_bytes().split(b"\0"):
                    os.kill(int(environment.parent.name), signal.SIGKILL)
