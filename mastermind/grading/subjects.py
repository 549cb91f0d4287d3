"""A subject's process: talking to it within limits, and leaving nothing of it behind."""

import json
import os
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, Queue
from typing import IO, Any, NamedTuple, Self, cast

from mastermind.deadline import Deadline
from mastermind.errors import InputError, cause_of, printable, quoted

_LONGEST_LINE = 8000  # bytes
_LOADING = 3  # seconds that a Python file has to load, besides the time for one answer
_MARK = "MASTERMIND_SUBJECT_OF"  # in the environment of every process that a subject starts
_RUNNING: set["Process"] = set()


class Subject(NamedTuple):
    """A function in a file, or else a command."""

    name: str
    command: list[str]
    function: tuple[str, str] | None = None

    @staticmethod
    def of_function(reference: str) -> "Subject":
        path, _, function = reference.rpartition(":")
        if not (path and all(name.isidentifier() for name in function.split("."))):
            raise InputError(f"{quoted(reference)} is no FILE.py:FUNCTION; --command runs any other program")
        return Subject(reference, [], (path, function))

    @staticmethod
    def of_scorers(reference: str) -> list["Subject"]:
        """Where no function is named, it is found in each file."""
        if not os.path.isdir(reference):  # noqa: PTH112 (Path.is_dir raises for a bad name)
            is_a_file = reference.lower().endswith(".py")
            return [Subject(reference, [], (reference, "")) if is_a_file else Subject.of_function(reference)]
        folder = Path(reference)
        files = (path for path in sorted(folder.rglob("*.[pP][yY]")) if path.is_file())
        shown = [
            path
            for path in files
            if not any(
                part.startswith((".", "__")) or part == "site-packages"
                for part in path.relative_to(folder).parts
            )
        ]
        if not shown:
            raise InputError(f"the folder {quoted(reference, 200)} holds no Python file")
        return [Subject(str(path), [], (str(path), "")) for path in shown]

    @staticmethod
    def of_command(line: str) -> "Subject":
        try:
            words = shlex.split(line, posix=os.name != "nt")
        except ValueError as error:
            raise InputError(f"--command {quoted(line)}: {str(error).lower()}") from None
        if not words:
            raise InputError("--command needs a program to run")
        # On Windows a backslash is no escape, and then shlex keeps the quotes too.
        return Subject(line, [word.strip('"') for word in words] if os.name == "nt" else words)


class Fault(Exception):
    """The subject crashed or printed nonsense."""


class Hang(Fault):
    pass


class Process:
    def __init__(self, subject: Subject, role: str, setting: str, seconds: float) -> None:
        """`setting` is for the runner of a function, and `seconds` are for one answer."""
        command, self._seconds = subject.command, seconds
        if subject.function:
            command = [sys.executable, "-B", "-P", str(Path(__file__).with_name("runner.py"))]
            command += [role, *subject.function, setting]
        pipe, marked = subprocess.PIPE, marked_environment()
        try:
            self._child = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, env=marked, start_new_session=True
            )
        except (OSError, ValueError) as error:
            raise Fault(f"cannot run {quoted(command[0])}: {cause_of(error)}") from None
        _RUNNING.add(self)
        self._is_function, self._complaints = bool(subject.function), b""
        self._lines: Queue[bytes] = Queue(maxsize=64)
        self._listener = _in_a_thread(self._hear_complaints)
        _in_a_thread(self._hear_answers)

    def __enter__(self) -> Self:
        try:
            self.loaded = self.reply(_LOADING) if self._is_function else {}
            if error := self.loaded.get("error"):
                raise Fault(printable(error))
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *problem: object) -> None:
        self.stop()

    def stop(self) -> None:
        _RUNNING.discard(self)
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._child.pid, signal.SIGKILL)
            self._child.kill()
        self._child.wait()
        with suppress(Empty):  # frees the thread that may wait to add one
            while True:
                self._lines.get_nowait()

    def tell(self, lines: Iterable[str], is_all: bool = False) -> None:
        """One that has stopped reading is found out by its next answer."""
        stream = cast(IO[bytes], self._child.stdin)
        with suppress(OSError, ValueError):
            stream.writelines(f"{line}\n".encode() for line in lines)
            stream.close() if is_all else stream.flush()

    def tell_all(self, lines: Iterable[str]) -> None:
        """Closing its input makes even a program that never flushes give its answers."""
        _in_a_thread(lambda: self.tell(lines, is_all=True))

    def line(self, extra: float = 0, skips_blanks: bool = True) -> str:
        deadline = Deadline(self._seconds + extra)
        while deadline.left:
            with suppress(Empty):
                if not (data := self._lines.get(timeout=min(deadline.left, 1))):
                    raise Fault(self._ending())
                if len(data) > _LONGEST_LINE:
                    raise Fault(f"floods its output: {quoted(data[:100].decode(errors='replace'), 30)}")
                if (text := data.decode(errors="replace").strip()) or not skips_blanks:
                    return text
        hint = "" if self._is_function else "; a program must flush each line"
        raise Hang(f"hung: no answer within {self._seconds:g} s{hint}")

    def reply(self, extra: float = 0) -> dict[str, Any]:
        """Of a function's runner."""
        try:
            return dict(json.loads(text := self.line(extra)))
        except (ValueError, TypeError):
            raise Fault(f"printed {quoted(text)} where the runner answers") from None

    def _ending(self) -> str:
        self._listener.join(0.5)
        try:
            code = self._child.wait(0.5)
        except subprocess.TimeoutExpired:
            return "closed its output"
        last = self._complaints.decode(errors="replace").strip().splitlines()[-1:]
        how = (
            f"was killed by signal {-code}"
            if code < 0
            else f"crashed with exit code {code}"
            if code
            else "ended"
        )
        return f"{how}: {quoted(last[0], 200)}" if last and code else how

    def _hear_answers(self) -> None:
        with cast(IO[bytes], self._child.stdout) as stream:
            while self in _RUNNING:
                self._lines.put(data := stream.readline(_LONGEST_LINE + 1))
                if not data:
                    return

    def _hear_complaints(self) -> None:
        with cast(IO[bytes], self._child.stderr) as stream:
            while data := stream.readline(_LONGEST_LINE):
                self._complaints = (self._complaints + data)[-_LONGEST_LINE:]


def marked_environment() -> dict[str, str]:
    return {**os.environ, _MARK: str(os.getpid())}


def _in_a_thread(work: Any) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


@contextmanager
def leaving_nothing() -> Iterator[None]:
    """Also finds, on Linux, the children that have left their subject's process group."""
    try:
        yield
    finally:
        for process in list(_RUNNING):
            process.stop()
        for environment in Path("/proc").glob("[0-9]*/environ"):
            with suppress(OSError):
                if f"{_MARK}={os.getpid()}".encode() in environment.read_bytes().split(b"\0"):
                    os.kill(int(environment.parent.name), signal.SIGKILL)
