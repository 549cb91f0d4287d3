"""Playing another's game on a pseudo-terminal, where even a buffered program answers at once."""

import os
import re
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import pexpect

from mastermind.deadline import Deadline
from mastermind.errors import quoted
from mastermind.game import Code
from mastermind.grading.subjects import Fault, Hang, Subject, marked_environment

_FLOOD = 50_000  # characters in one reply
# Seconds of silence that end a reply: at the usual prompt, anywhere else, and before a first word.
_AT_A_PROMPT, _SILENCE, _STARTING = 0.005, 0.3, 1.5
_ESCAPE = re.compile(r"\x1b(?:\[[\d;?]*[a-zA-Z]|[c=>])")


class Exchange(NamedTuple):
    guess: Code
    typed: str
    reply: str


class Seat:
    """The player's side of one program, over many games."""

    def __init__(self, subject: Subject, seconds: float) -> None:
        self._command, self._seconds = subject.command, seconds
        self._prompt: str | None = None  # the last line before a guess
        self._repeats_it = False
        self.greeting, self.is_colored = "", False

    def play(self, guesses: Sequence[Code], separator: str) -> list[Exchange]:
        """One game. The reply that ends it is left out, since it may be any words at all."""
        child, exchanges = self._start(), []
        try:
            self.greeting = self._hear(child, is_reply=False)
            self._prompt = self.greeting.rstrip().rpartition("\n")[2]
            for guess in guesses:
                with suppress(OSError):
                    child.sendline(separator.join(guess))
                heard = self._hear(child, is_reply=True)
                reply, _, last = heard.rstrip().rpartition("\n")
                is_asked = self._is_the_prompt(last) and not child.flag_eof
                self._repeats_it |= is_asked
                if child.flag_eof or (self._repeats_it and not is_asked):
                    break
                exchanges.append(
                    Exchange(guess, separator.join(guess), (reply if is_asked else heard).strip())
                )
        finally:
            with suppress(OSError):
                os.killpg(child.pid, signal.SIGKILL)
            child.close(force=True)
        return exchanges

    def _start(self) -> Any:
        if sys.platform == "win32":
            raise Fault("playing a whole game needs a pseudo-terminal, which Windows lacks")
        environment: Any = marked_environment() | {
            "TERM": "dumb",
            "NO_COLOR": "1",
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        try:
            child = pexpect.spawn(
                self._command[0],
                self._command[1:],
                env=environment,
                echo=False,
                encoding="utf-8",
                codec_errors="replace",
                use_poll=True,
            )
        except (pexpect.ExceptionPexpect, OSError):
            raise Fault(f"cannot run {quoted(self._command[0])}") from None
        child.delaybeforesend, child.ptyproc.delayafterclose = None, 0.005
        return child

    def _is_the_prompt(self, line: str) -> bool:
        """It may count the turns."""
        return (
            bool(self._prompt)
            and SequenceMatcher(None, line[-200:], (self._prompt or "")[-200:]).ratio() > 0.7
        )

    def _hear(self, child: Any, is_reply: bool) -> str:
        """All that it prints until it waits for a line, or ends."""
        deadline, raw, text = Deadline(self._seconds), "", ""
        while not child.flag_eof:
            if self._is_the_prompt(text.rstrip().rpartition("\n")[2]):
                wait = _AT_A_PROMPT
            elif text.strip():
                wait = _STARTING if self._repeats_it and text.endswith("\n") else _SILENCE
            else:
                wait = deadline.left if is_reply and not text else _STARTING
            try:
                raw += child.read_nonblocking(_FLOOD, wait)
            except pexpect.TIMEOUT:
                if is_reply and not text:
                    raise Hang(f"hung: no reply to a guess within {self._seconds:g} s") from None
                break
            except pexpect.EOF:
                self._require_a_clean_end(child, text)
            text = _ESCAPE.sub("", raw).replace("\r\n", "\n")
            if len(raw) > _FLOOD or (text and not deadline.left):
                raise Fault(f"floods its output: {quoted(text[-100:].strip(), 30)}")
        self.is_colored |= is_reply and text != raw.replace("\r\n", "\n")
        return text

    def _require_a_clean_end(self, child: Any, text: str) -> None:
        """A lost game may end with any exit code, but not with a signal or a stack trace."""
        with suppress(pexpect.ExceptionPexpect):
            child.close()
        if child.signalstatus not in (None, signal.SIGHUP) or (
            child.exitstatus and (not self._repeats_it or re.search(r"Traceback|Exception|Error", text))
        ):
            last = text.strip().rpartition("\n")[2]
            how = f"was killed by signal {child.signalstatus}" if child.signalstatus else "crashed"
            raise Fault(f"{how}: {quoted(last, 200)}")
