"""Reading and writing: plain lines on a pipe, and an editor with history on a terminal."""

import importlib
import sys
import threading
from collections import deque
from collections.abc import Iterable

from mastermind import limits
from mastermind.errors import InputError
from mastermind.render.style import Style

_LIBRARIES = ("mastermind.solvers.cpsat", "mastermind.strategies.advice")


class Console:
    """Reads whole lines, so that a program can play. `read` and `key` raise EOFError at the end of input."""

    interactive = False

    def __init__(self) -> None:
        self._lines: deque[str] = deque()
        self._loader: threading.Thread | None = None

    @property
    def style(self) -> Style:
        return Style.of(sys.stdout)

    def show(self, picture: str) -> None:
        print(picture)

    def say(self, text: str, indent: str = "") -> None:
        self.show(self.style.wrap(text, indent))

    def refuse(self, problem: object) -> None:
        self.say(f"{self.style.label('error', 'Error')}: {problem}", "  ")

    def peek(self) -> str | None:
        """The next line, if it came with the last."""
        return self._lines[0] if self._lines else None

    def unread(self, lines: Iterable[str]) -> None:
        self._lines.extendleft(reversed(list(lines)))

    def read(self, prompt: str, keys: str = "") -> str:
        """A line. On a terminal each of `keys` is a whole answer, if typed first."""
        if not self._lines:
            sys.stdout.flush()
            self._lines.extend(self._input(prompt, keys).splitlines() or [""])
        return self._lines.popleft()

    def key(self, prompt: str) -> str:
        """One key on a terminal; here, one line."""
        if prompt:
            self.show(prompt)
        return self.read("").strip()

    def confirm(self, question: str) -> bool:
        """A line that is no answer means no, and is then read as what it is."""
        reply = self.key(f"{question} [y/N] ")
        word = reply.lower().rstrip(".")
        self.unread([reply] * (len(word) > 1 and word not in ("yes", "no")))
        return word in ("y", "yes")

    def wants_more(self, answer: str) -> bool:
        """Shows an answer and waits for `;`. Any other line is the next input."""
        self.show(answer)
        try:
            reply = self.read("").strip()
        except EOFError:
            return False
        if reply.startswith(";"):
            reply = reply[1:].strip()
            self.unread([reply] * bool(reply))
            return True
        self.unread([reply] * (reply != "."))
        return False

    def _input(self, prompt: str, keys: str) -> str:
        line = sys.stdin.readline(limits.LINE + 1)
        if not line:
            raise EOFError
        if len(line) > limits.LINE:
            while line and not line.endswith("\n"):
                line = sys.stdin.readline(limits.LINE)
            raise InputError(f"a line has at most {limits.LINE:,} characters")
        return line

    def load_libraries(self) -> None:
        """Starts loading the solver, which takes longer than a first prompt should, while the user types."""
        if self._loader is None:
            self._loader = threading.Timer(0.05, lambda: list(map(importlib.import_module, _LIBRARIES)))
            self._loader.daemon = True
            self._loader.start()

    def await_libraries(self) -> None:
        """Two threads in one import, or Ctrl-C in the middle of one, can leave a library broken."""
        if self._loader:
            self._loader.join()


def open_console() -> Console:
    if sys.stdin.isatty() and sys.stdout.isatty():
        from mastermind.repl.terminal import Terminal

        return Terminal()
    return Console()
