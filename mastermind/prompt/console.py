"""Reading and writing: plain lines on a pipe, and an editor with history on a terminal."""

import os
import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, TextIO

from mastermind import limits
from mastermind.errors import InputError, printable
from mastermind.reports.style import Style


class Prompt(NamedTuple):
    """All that a terminal shows while it waits for a line. A pipe shows none of it."""

    text: str = ""
    names: Sequence[str] = ()  # that complete, besides the built-in ones
    table: Callable[[int], list[str]] | None = None  # drawn above it, in at most so many lines
    expected: str = ""  # said below it
    paint: Callable[[str], str] = str  # colours what is typed


class Console:
    """Reads whole lines, so that a program can play. `read` and `key` raise EOFError at the end of input."""

    interactive = False

    def __init__(self, stream: TextIO | None = None) -> None:
        self._other_stream = stream
        self._is_mid_line = False
        self._lines: deque[str] = deque()

    @property
    def _stream(self) -> TextIO:
        return self._other_stream or sys.stdout

    @property
    def style(self) -> Style:
        return Style.of(self._stream)

    @property
    def is_live(self) -> bool:
        """Whether it keeps the board on the screen, and redraws it in place."""
        return False

    def show(self, picture: str) -> None:
        print(f"\n{picture}" if self._is_mid_line else picture, file=self._stream)
        self._is_mid_line = False

    def write(self, text: str) -> None:
        """What a query prints. It cannot drive the terminal."""
        self._stream.write(re.sub(r"[^\n\t]+", lambda found: printable(found[0]), text))
        self._is_mid_line = not text.endswith("\n") if text else self._is_mid_line

    def say(self, text: str, indent: str = "") -> None:
        self.show("\n".join(self.style.wrap(line, indent) for line in text.split("\n")))

    def warn(self, text: str) -> None:
        self.say(f"{self.style.label('warning', 'Warning')}: {text}", "  ")

    def remark(self, text: str) -> None:
        self.say(f"% {text}", "% ")

    def refuse(self, problem: object) -> None:
        self.say(f"{self.style.label('error', 'Error')}: {problem}", "  ")

    def peek(self) -> str | None:
        """The next line, if it came with the last."""
        return self._lines[0] if self._lines else None

    def waiting_line(self) -> str:
        """A line that was sent already, if any. A program that sent none may be waiting for the end."""
        if not self._lines:
            with suppress(OSError, AttributeError, EOFError, InputError):
                os.set_blocking(sys.stdin.fileno(), False)
                try:
                    return self.read("").strip()
                finally:
                    os.set_blocking(sys.stdin.fileno(), True)
        return self._lines.popleft().strip() if self._lines else ""

    def unread(self, lines: Iterable[str]) -> None:
        self._lines.extendleft(reversed(list(lines)))

    def read(self, prompt: str | Prompt) -> str:
        if not self._lines:
            sys.stdout.flush()
            self._lines.extend(
                self._input(Prompt(prompt) if isinstance(prompt, str) else prompt).splitlines() or [""]
            )
        return self._lines.popleft()

    def key(self, prompt: str) -> str:
        """One key on a terminal; here, one line."""
        if prompt:
            self.show(prompt)
        return self.read("").strip()

    def choice(self, prompt: str, keys: Sequence[str]) -> str:
        """On a terminal, one of `keys` acts at once, and any other letter begins a line."""
        return self.key(prompt)

    def confirm(self, question: str) -> bool:
        """A line that is no answer means no, and is then read as what it is."""
        reply = self.key(f"{question} [y/N] ")
        word = reply.lower().rstrip(".")
        if len(word) > 1 and word not in ("yes", "no"):
            self.unread([reply])
        return word in ("y", "yes")

    def wants_more(self, answer: str) -> bool:
        """Shows an answer and waits for `;`. Any other line is the next input."""
        self.show(answer)
        try:
            reply = self.read("").strip()
        except EOFError:
            return False
        if (rest := reply.removeprefix(";").strip()) not in ("", "."):
            self.unread([rest])
        return reply.startswith(";")

    def _input(self, prompt: Prompt) -> str:
        line = sys.stdin.readline(limits.LINE + 1)
        if not line:
            raise EOFError
        if len(line) > limits.LINE:
            while line and not line.endswith("\n"):
                line = sys.stdin.readline(limits.LINE)
            raise InputError(f"a line has at most {limits.LINE:,} characters")
        return line


class Script(Console):
    """For `mastermind query`: nobody answers, and only results go to standard output."""

    def warn(self, text: str) -> None:
        print(f"Warning: {text}", file=sys.stderr)

    def remark(self, text: str) -> None:
        print(f"% {text}", file=sys.stderr)

    def _input(self, prompt: Prompt) -> str:
        return ""

    def key(self, prompt: str) -> str:
        raise InputError(f"{prompt.strip()} cannot be answered in a script")
