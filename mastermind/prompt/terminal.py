"""The console on a terminal: line editing, history, completion and single keys."""

import math
import os
import re
import shutil
import string
import time
from collections.abc import Callable, Collection, Iterator, Sequence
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
from mastermind.reports.progress import progress

_MOST_LINES = 24
_LINES_FOR_PROMPT = 3  # kept free under a board, for the prompt and its hint
_SECONDS_TO_END_A_LINE = 0.8  # after a digit that acted at once, within which Enter belongs to it
_OPEN_FILE_NAME = re.compile(r"(?:save|load|consult)\('([^']*)$")  # load('gam
_LAST_WORD = re.compile(r"(?:^|(?<=\W))[a-z]\w*$|^$")  # the `consis` of `X = 1, consis`, or an empty line


class Terminal(Console):
    interactive = True

    def __init__(self) -> None:
        super().__init__()
        # Asking where the cursor is stalls terminals that do not answer, and nothing here needs to know.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        self._line_ends_by: float | None = None  # after a digit that acted at once, the time for its Enter
        self._prompt = Prompt()
        self._typed_ahead = ""  # a key that turned out to begin the next line
        # The last line typed, which is erased with the board, and printed again only if it gets an answer.
        self._erased_line: str | None = None
        self._lines_printed = 0  # since the last input, which the board must not push off the screen
        self._editor: PromptSession[str] = PromptSession(
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            lexer=_Painter(lambda text: self._prompt.paint(text)),
            key_bindings=self._instant_keys(),
        )
        self._add_hint_line()

    def _instant_keys(self) -> KeyBindings:
        """Makes a digit the whole line at once, if the prompt allows that one and nothing else is typed.

        The user may still end that line, as in `1.` and Enter. The next prompt then ignores those keys.
        """
        bindings = KeyBindings()

        def take_digit(event: KeyPressEvent) -> None:
            is_instant = event.data in self._prompt.instant_keys and not event.current_buffer.text
            event.current_buffer.insert_text(event.data)
            if is_instant:
                self._line_ends_by = time.monotonic() + _SECONDS_TO_END_A_LINE
                event.app.exit(result=event.data)

        def ignore_full_stop(event: KeyPressEvent) -> None:
            self._line_ends_by = math.inf  # its Enter may take any time

        def ignore_enter(event: KeyPressEvent) -> None:
            self._line_ends_by = None

        @Condition
        def may_end_last_line() -> bool:
            return self._line_ends_by is not None and not self._editor.default_buffer.text

        is_in_time = Condition(lambda: time.monotonic() < (self._line_ends_by or 0))
        for digit in string.digits:
            bindings.add(digit, filter=Condition(lambda: bool(self._prompt.instant_keys)))(take_digit)
        bindings.add(".", filter=may_end_last_line)(ignore_full_stop)
        for enter in ("c-m", "c-j"):  # a terminal that is between two prompts turns the first into the second
            bindings.add(enter, filter=may_end_last_line & is_in_time)(ignore_enter)
        return bindings

    def _add_hint_line(self) -> None:
        """Adds a line under the editor, which says what the prompt expects until Enter is pressed.

        The library's own toolbar sits at the foot of the screen, so this edits its layout, and
        pyproject.toml bounds its version.
        """
        hint = FormattedTextControl(lambda: [("italic", self.style.wrap(self._prompt.expected))])
        is_shown = Condition(lambda: bool(self._prompt.expected)) & ~is_done
        lines = cast(HSplit, self._editor.layout.container).children
        lines.append(ConditionalContainer(Window(hint, dont_extend_height=True), is_shown))

    @property
    def is_live(self) -> bool:
        return os.environ.get("TERM") != "dumb"  # which cannot erase

    def show(self, text: str) -> None:
        self._restore_erased_line()
        self._lines_printed += text.count("\n") + 1
        super().show(text)

    def write(self, text: str) -> None:
        self._restore_erased_line()
        self._lines_printed += text.count("\n")
        super().write(text)

    def _restore_erased_line(self) -> None:
        """Prints the last line typed again, if it was erased with the board."""
        echo, self._erased_line = self._erased_line, None
        if echo is not None:
            self.show(echo)

    def _input(self, prompt: Prompt) -> str:
        """Reads a line in the editor, under the board if there is one."""
        draw_board = prompt.draw_board if self.is_live else None
        if draw_board:
            self._erased_line = None  # the board shows that move
            line = self._edit_line(prompt, draw_board(self._room_for_board()), erase=True)
        else:
            self._restore_erased_line()
            line = self._edit_line(prompt, lines_above=[], erase=False)
        if line not in prompt.instant_keys:
            self._line_ends_by = None
        self._lines_printed = 0
        if draw_board:  # Enter has erased the line together with the board
            self._erased_line = f"{prompt.text}{printable(line)}"
        return line

    def _room_for_board(self) -> int:
        """How many lines a board may take, without pushing the latest output off the screen."""
        screen = min(shutil.get_terminal_size().lines, _MOST_LINES)
        return screen - self._lines_printed - _LINES_FOR_PROMPT

    def _edit_line(self, prompt: Prompt, lines_above: list[str], erase: bool) -> str:
        """Runs the line editor, starting with any key that was typed ahead."""
        self._prompt = prompt
        self._editor.app.erase_when_done = erase
        typed, self._typed_ahead = self._typed_ahead, ""
        return self._editor.prompt(
            ANSI("\n".join([*lines_above, prompt.text])),
            completer=_Predicates(prompt.names),
            default=typed,
            color_depth=ColorDepth.DEPTH_8_BIT if self.style.color else ColorDepth.DEPTH_1_BIT,
        )

    def choice(self, prompt: str, keys: Collection[str] = ()) -> str:
        return self.read(Prompt(prompt, instant_keys=keys)).strip()

    def wants_more(self, answer: str) -> bool:
        """Shows an answer, waits for one key, and returns whether that key asks for the next answer.

        A printable key that means nothing here is kept, and starts the next line that the user types.
        """
        if not self.is_live:
            return super().wants_more(answer)
        more = False
        try:
            key = self._read_key(f"{answer} ")
            more = key in (";", "n", " ", "\t")  # as in SWI-Prolog
            begins_a_line = key.isprintable() and not more and key != "."
            self._typed_ahead = key if begins_a_line else ""
        except EOFError:
            pass
        finally:
            self.show(answer + (" ;" if more else "."))
        return more

    @progress.paused()
    def _read_key(self, prompt: str) -> str:
        """Waits for one key. Enter and Escape give ""."""
        self._restore_erased_line()
        bindings = KeyBindings()
        for key in ("<any>", "enter", "tab"):
            bindings.add(key)(_exit_with_key)
        bindings.add("escape", eager=True)(lambda event: event.app.exit(result=""))
        session: PromptSession[str] = PromptSession(key_bindings=bindings, erase_when_done=True)
        return session.prompt(prompt).strip("\r\n")


def _exit_with_key(event: KeyPressEvent) -> None:
    """Shows the key that was pressed, and ends the prompt with it."""
    if event.data.isprintable():
        event.current_buffer.insert_text(event.data)
    event.app.exit(result=event.data)


class _Painter(Lexer):
    """Colours the text in the editor as it is typed."""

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
        """Completes a file's name after `save('`, and elsewhere the name of a predicate."""
        typed = document.text_before_cursor
        if path := _OPEN_FILE_NAME.search(typed):
            yield from PathCompleter(expanduser=True).get_completions(Document(path[1]), complete_event)
        elif word := _LAST_WORD.search(typed):
            for name in sorted({*HELP, *self._own}):
                if name.startswith(word[0]) and name.isidentifier():
                    yield Completion(name + self._ending(name), -len(word[0]))

    def _ending(self, name: str) -> str:
        """What follows a completed name: a built-in's full stop or bracket, and nothing after
        the user's own.
        """
        if name in self._own:
            return ""
        return "." if (name, 0) in BUILTINS else "("
