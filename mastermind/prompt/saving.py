"""Writing a game to a file: when the user says so, or after every turn."""

from pathlib import Path

from mastermind.errors import InputError, printable, quoted
from mastermind.files import OutputFile
from mastermind.prompt.console import Console
from mastermind.prompt.state import State


class Saver:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._autosave: OutputFile | None = None
        self._autosaved_text = ""
        self._saved: dict[Path, OutputFile] = {}  # the files that may be saved over without asking

    def autosave_to(self, file: OutputFile, state: State) -> None:
        """Writes the game to a file now, and at each `update`. A game that was there is kept as a backup."""
        self._autosave, self._autosaved_text = file, state.transcript()
        file.keep()
        file.write(self._autosaved_text.encode())

    def update(self, state: State) -> None:
        """Autosaves the game if it has changed. A failure to write does not end the game."""
        if self._autosave and (text := state.transcript()) != self._autosaved_text:
            self._autosaved_text = text
            try:
                self._autosave.write(text.encode())
            except InputError as error:
                self._console.refuse(f"{error}; the game goes on")

    def back_up(self, state: State) -> None:
        """Keeps an autosaved game as a backup, since another is about to be written over it."""
        if self._autosave and state.problem.clues:
            self.update(state)
            self._autosave.keep()

    def save(self, path: Path, state: State) -> None:
        """Writes the game once. It asks before it replaces a file that holds something else."""
        file = self._saved.get(path) or OutputFile(path, self._console.say, state.inputs)
        if file.holds_other_data and not self._console.confirm(f"Replace {quoted(path, 200)}?"):
            self._console.say("Not saved.")
            return
        file.write_final(state.transcript().encode())
        self._saved[path] = file
        self._console.say(f"Saved to {printable(str(path))}.")
