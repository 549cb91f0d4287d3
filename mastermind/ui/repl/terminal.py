"""The console on a terminal: line editing, history, completion and single keys."""

import os
import re
from collections.abc import Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from mastermind.prolog.registry import BUILTINS, HELP
from mastermind.ui.repl.console import Console


class Terminal(Console):
    interactive = True

    def __init__(self) -> None:
        super().__init__()
        # Asking where the cursor is stalls terminals that do not answer, and nothing here needs to know.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        self._follows_key = False
        self._editor: PromptSession[str] = PromptSession(
            complete_style=CompleteStyle.READLINE_LIKE, complete_while_typing=False
        )

    def _input(self, prompt: str, names: Sequence[str]) -> str:
        follows_key, self._follows_key = self._follows_key, False
        line = self._editor.prompt(prompt, completer=_Predicates(names))
        # In Prolog one answers a menu with `1.`, of which the digit has acted already.
        return self._input(prompt, names) if follows_key and line.strip() == "." else line

    def key(self, prompt: str) -> str:
        self._follows_key = True
        return self._key(prompt, erase=False)

    def wants_more(self, answer: str) -> bool:
        if os.environ.get("TERM") == "dumb":  # it cannot erase a prompt
            return super().wants_more(answer)
        more = False
        try:
            more = self._key(f"{answer} ", erase=True) in (";", "n", " ", "\t")
        except EOFError:
            pass
        finally:
            self.show(answer + (" ;" if more else "."))
        return more

    def _key(self, prompt: str, erase: bool) -> str:
        bindings = KeyBindings()
        for key in ("<any>", "enter", "tab"):
            bindings.add(key)(_answer)
        bindings.add("escape", eager=True)(lambda event: event.app.exit(result=""))
        session: PromptSession[str] = PromptSession(key_bindings=bindings, erase_when_done=erase)
        return session.prompt(prompt).strip("\r\n")


def _answer(event: KeyPressEvent) -> None:
    if event.data.isprintable():
        event.current_buffer.insert_text(event.data)
    event.app.exit(result=event.data)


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
