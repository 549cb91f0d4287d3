"""What is graded: a Python file, a function in one, or any other program."""

import os
import shlex
from pathlib import Path
from typing import NamedTuple

from mastermind.errors import InputError, quoted

MAY_BE_A_TOTAL = (
    "its second number counts the exact matches too, and its words may say so: it fits --scoring total"
)
KEEPS_STATE = "answers one call in two ways, so it keeps state that its own game may reset"


class Subject(NamedTuple):
    """A Python file, or else a command."""

    name: str
    command: tuple[str, ...] = ()
    path: str = ""
    function: str = ""  # in the file; if none is named, it has to be found

    @property
    def is_program(self) -> bool:
        """Whether it is a command to run, and not a Python file."""
        return not self.path

    @staticmethod
    def of_function(reference: str) -> "Subject":
        """The subject that `FILE.py:FUNCTION` names, or `FILE.py:CLASS.METHOD`."""
        path, _, function = reference.rpartition(":")
        if not (path and all(name.isidentifier() for name in function.split("."))):
            raise InputError(f"{quoted(reference)} is no FILE.py:FUNCTION; --command runs any other program")
        return Subject(reference, path=path, function=function)

    @staticmethod
    def of_command(line: str) -> "Subject":
        """The subject that a command line runs, split into words as a shell would."""
        try:
            words = shlex.split(line, posix=os.name != "nt")
        except ValueError as error:
            raise InputError(f"--command {quoted(line)}: {str(error).lower()}") from None
        if not words:
            raise InputError("--command needs a program to run")
        # On Windows a backslash is no escape, and then shlex keeps the quotes too.
        return Subject(line, tuple(word.strip('"') if os.name == "nt" else word for word in words))


def files_at(reference: str) -> list[Subject]:
    """A subject for a Python file, or for each one in a folder. There are none if `reference` is neither."""
    if not os.path.isdir(reference):  # noqa: PTH112 (Path.is_dir raises for a bad name)
        return [Subject(reference, path=reference)] if reference.lower().endswith(".py") else []
    folder = Path(reference)
    files = [path for path in sorted(folder.rglob("*.[pP][yY]")) if _is_handed_in(path, folder)]
    if not files:
        raise InputError(
            f"the folder {quoted(reference, 200)} holds no Python file; --command runs any other program"
        )
    return [Subject(str(path), path=str(path)) for path in files]


def _is_handed_in(path: Path, folder: Path) -> bool:
    """Whether a file is somebody's work, and no hidden file, cache or installed package."""
    parts = path.relative_to(folder).parts
    return path.is_file() and not any(
        part.startswith((".", "__")) or part == "site-packages" for part in parts
    )


class Fault(Exception):
    """Why a subject gets no mark: it crashed, or what it gave cannot be read for certain."""


class Hang(Fault):
    """A subject gave no answer within the time limit."""
