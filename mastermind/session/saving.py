"""Writing a game to files, on request and as it goes."""

import os
from pathlib import Path

from mastermind.errors import InputError, printable, quoted
from mastermind.files import back_up, write_atomically
from mastermind.play.state import State
from mastermind.session.console import Console


class Saver:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._followed: Path | None = None
        self._written = ""
        self._own: Path | None = None  # may be saved over without asking

    def follow(self, path: Path, state: State) -> None:
        """From now on `keep` writes to `path`."""
        if copy := back_up(path):
            self._console.say(f"The file that was there is kept as {printable(str(copy))}.")
        write_atomically(path, state.transcript().encode())
        self._followed = path

    def keep(self, state: State) -> None:
        if self._followed and (text := state.transcript()) != self._written:
            self._written = text
            try:
                write_atomically(self._followed, text.encode())
            except InputError as error:
                self._console.refuse(f"{error}; the game goes on")

    def save(self, path: Path, state: State) -> None:
        is_another = os.path.isfile(path) and path.resolve() != self._own  # noqa: PTH113 (is_file may raise)
        if is_another and not self._console.confirm(f"Replace {quoted(path, 200)}?"):
            self._console.say("Not saved.")
            return
        write_atomically(path, state.transcript().encode())
        self._own = path.resolve()
        self._console.say(f"Saved to {printable(str(path))}.")
