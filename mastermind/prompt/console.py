"""Reading and writing: plain lines on a pipe, and an editor with history on a terminal."""

import os
import re
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, TextIO

from mastermind import limits
from mastermind.errors import InputError, printable
from mastermind.reports.progress import progress
from mastermind.reports.style import Style


class Prompt(NamedTuple):
    """All that a terminal shows while it waits for a line. A pipe shows none of it."""

    text: str = ""
    names: Sequence[str] = ()  # of the user's own predicates, for completion
    draw_board: Callable[[int], list[str]] | None = None  # gives the lines above it, at most so many
    expected: str = ""  # said below it
    paint: Callable[[str], str] = str  # colours what is typed
    instant_keys: Collection[str] = ()  # as the first key of a line, each is the whole line at once


class Console:
    """Reads whole lines, so that a program can play. At the end of input, a read raises EOFError."""

    interactive = False

    def __init__(self, stream: TextIO | None = None) -> None:
        """Prints to `stream`, or without one to standard output."""
        self._other_stream = stream
        self._is_mid_line = False  # the output so far does not end with a newline
        self._lines: deque[str] = deque()  # of input, that wait to be read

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

    def show(self, text: str) -> None:
        """Prints text as it is, starting on a line of its own."""
        print(f"\n{text}" if self._is_mid_line else text, file=self._stream)
        self._is_mid_line = False

    def write(self, text: str) -> None:
        """Prints a query's own output. Control characters, but for tabs and new lines, are spelt out."""
        self._stream.write(re.sub(r"[^\n\t]+", lambda found: printable(found[0]), text))
        if text:
            self._is_mid_line = not text.endswith("\n")

    def say(self, text: str, indent: str = "") -> None:
        """Prints prose, folded to the screen. `indent` goes before each continuation."""
        self.show("\n".join(self.style.wrap(line, indent) for line in text.split("\n")))

    def warn(self, text: str) -> None:
        self.say(f"{self.style.label('warning', 'Warning')}: {text}", "  ")

    def remark(self, text: str) -> None:
        self.say(f"% {text}", "% ")

    def refuse(self, problem: object) -> None:
        self.say(f"{self.style.label('error', 'Error')}: {problem}", "  ")

    def peek(self) -> str | None:
        """The next line, if it was pasted together with the last."""
        return self._lines[0] if self._lines else None

    def waiting_line(self) -> str:
        """The next line if it has been sent already, and else "". It never waits, as the sender may be
        waiting too.
        """
        if self._lines:
            return self._lines.popleft().strip()
        with suppress(OSError, AttributeError, EOFError, InputError):
            os.set_blocking(sys.stdin.fileno(), False)
            try:
                return self.read("").strip()
            finally:
                os.set_blocking(sys.stdin.fileno(), True)
        return ""

    def unread(self, lines: Iterable[str]) -> None:
        """Puts lines back, to be read next."""
        self._lines.extendleft(reversed(list(lines)))

    def read(self, prompt: str | Prompt) -> str:
        """The next line. If several come at once, the others are kept for later calls."""
        if not self._lines:
            sys.stdout.flush()
            with progress.paused():
                text = self._input(Prompt(prompt) if isinstance(prompt, str) else prompt)
            self._lines.extend(text.splitlines() or [""])
        return self._lines.popleft()

    def choice(self, prompt: str, keys: Collection[str] = ()) -> str:
        """Asks for a short answer, as a whole line. On a terminal, a digit among `keys` acts at once."""
        self.show(prompt)
        return self.read("").strip()

    def confirm(self, question: str) -> bool:
        """Asks a yes-or-no question. A longer line that is neither means no, and is put back as the next
        input.
        """
        reply = self.choice(f"{question} [y/N] ")
        word = reply.lower().rstrip(".")
        if len(word) > 1 and word not in ("yes", "no"):
            self.unread([reply])
        return word in ("y", "yes")

    def wants_more(self, answer: str) -> bool:
        """Shows an answer, and returns whether the user types `;`.

        Other text is put back as the next input.
        """
        self.show(answer)
        try:
            reply = self.read("").strip()
        except EOFError:
            return False
        if (rest := reply.removeprefix(";").strip()) not in ("", "."):
            self.unread([rest])
        return reply.startswith(";")

    def _input(self, prompt: Prompt) -> str:
        """Reads a line of standard input. One that is too long is skipped to its end, and refused."""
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
        """Nobody is there to type, so every question gets an empty line."""
        return ""

    def choice(self, prompt: str, keys: Collection[str] = ()) -> str:
        raise InputError(f"{prompt.strip()} cannot be answered in a script")
