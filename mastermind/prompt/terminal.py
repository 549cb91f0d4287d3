"""The console on a terminal: line editing, history, completion and single keys."""

import os
import re
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from typing import cast

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.formatted_text import ANSI, StyleAndTextTuples, to_formatted_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Window
from prompt_toolkit.lexers import Lexer
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.shortcuts import CompleteStyle

from mastermind.errors import printable
from mastermind.prolog.registry import BUILTINS, HELP
from mastermind.prompt.console import Console, Prompt

_MOST_LINES = 24
_SAME_BREATH = 0.8  # seconds after a key, within which Enter belongs to it


class Terminal(Console):
    interactive = True

    def __init__(self) -> None:
        super().__init__()
        # Asking where the cursor is stalls terminals that do not answer, and nothing here needs to know.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        self._key_time: float | None = None  # when the last input was a single key
        self._prompt, self._typed_ahead = Prompt(), ""
        # The last line, which is erased with the board unless it gets an answer.
        self._echo: str | None = None
        self._printed = 0  # lines since the last input, which the board must not push off the screen
        self._editor: PromptSession[str] = PromptSession(
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            lexer=_Painter(self._paint),
        )
        expected = Window(
            FormattedTextControl(lambda: [("italic", self.style.wrap(self._prompt.expected))]),
            dont_extend_height=True,
        )
        is_shown = Condition(lambda: bool(self._prompt.expected)) & ~is_done
        cast(HSplit, self._editor.layout.container).children.append(ConditionalContainer(expected, is_shown))

    @property
    def is_live(self) -> bool:
        return os.environ.get("TERM") != "dumb"  # which cannot erase

    def show(self, picture: str) -> None:
        self._show_echo()
        self._printed += picture.count("\n") + 1
        super().show(picture)

    def write(self, text: str) -> None:
        self._show_echo()
        self._printed += text.count("\n")
        super().write(text)

    def _show_echo(self) -> None:
        echo, self._echo = self._echo, None
        if echo is not None:
            self.show(echo)

    def _paint(self, text: str) -> str:
        return self._prompt.paint(text)

    def _input(self, prompt: Prompt) -> str:
        if not (table := prompt.table if self.is_live else None):
            self._show_echo()
        height = min(shutil.get_terminal_size().lines, _MOST_LINES) - self._printed - 3
        message = "\n".join([*(table(height) if table else ()), prompt.text])
        self._prompt, self._echo, self._editor.app.erase_when_done = prompt, None, bool(table)
        key_time, typed, self._key_time, self._typed_ahead = self._key_time, self._typed_ahead, None, ""
        depth = ColorDepth.DEPTH_8_BIT if self.style.color else ColorDepth.DEPTH_1_BIT
        line = self._editor.prompt(
            ANSI(message), completer=_Predicates(prompt.names), default=typed, color_depth=depth
        )
        if _is_left_over(line, key_time):
            return self._input(prompt)
        self._printed, self._echo = 0, f"{prompt.text}{printable(line)}" if table else None
        return line

    def key(self, prompt: str) -> str:
        key = self._key(prompt, erase=False)
        self._key_time, self._printed = time.monotonic(), 0
        return key

    def choice(self, prompt: str, keys: Sequence[str]) -> str:
        key = self._key(prompt, erase=True)
        if key.isalpha() and key.lower() not in keys:
            self._typed_ahead, self._key_time = key, None
            return self.read(prompt).strip()
        if key.strip(" ."):
            self.show(f"{prompt}{printable(key)}")
        self._key_time, self._printed = time.monotonic(), 0
        return key

    def wants_more(self, answer: str) -> bool:
        if not self.is_live:
            return super().wants_more(answer)
        more = False
        try:
            key = self._key(f"{answer} ", erase=True)
            more = key in (";", "n", " ", "\t")
            self._typed_ahead = key if key.isprintable() and not more and key != "." else ""
        except EOFError:
            pass
        finally:
            self.show(answer + (" ;" if more else "."))
        return more

    def _key(self, prompt: str, erase: bool) -> str:
        self._show_echo()
        bindings = KeyBindings()
        for key in ("<any>", "enter", "tab"):
            bindings.add(key)(_answer)
        bindings.add("escape", eager=True)(lambda event: event.app.exit(result=""))
        session: PromptSession[str] = PromptSession(key_bindings=bindings, erase_when_done=erase)
        return session.prompt(prompt).strip("\r\n")


def _is_left_over(line: str, key_time: float | None) -> bool:
    """People answer a menu with `1.`, `yes` or `quit`, and Enter. The first key has acted already."""
    if key_time is None:
        return False
    return line.strip() in (".", "uit", "uit.", "es", "o") or (
        not line and time.monotonic() - key_time < _SAME_BREATH
    )


def _answer(event: KeyPressEvent) -> None:
    if event.data.isprintable():
        event.current_buffer.insert_text(event.data)
    event.app.exit(result=event.data)


class _Painter(Lexer):
    def __init__(self, paint: Callable[[str], str]) -> None:
        self._paint = paint

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        def fragments(number: int) -> StyleAndTextTuples:
            line = document.lines[number]
            return to_formatted_text(ANSI(self._paint(line))) if line.isprintable() else [("", line)]

        return fragments


class _Predicates(Completer):
    def __init__(self, own: Sequence[str]) -> None:
        self._own = own

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if path := re.search(r"(?:save|load|consult)\('([^']*)$", typed):
            yield from PathCompleter(expanduser=True).get_completions(Document(path[1]), complete_event)
        elif word := re.search(r"(?:^|(?<=\W))[a-z]\w*$|^$", typed):
            for name in sorted({*HELP, *self._own}):
                if name.startswith(word[0]) and name.isidentifier():
                    ending = "" if name in self._own else "." if (name, 0) in BUILTINS else "("
                    yield Completion(name + ending, -len(word[0]))
