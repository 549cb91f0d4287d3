"""From the paths that a user names to the files to read."""

import glob
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from mastermind.files import is_backup
from mastermind.logs.source import STDIN

_NO_LOG = ("readme", "license", "licence", "copying", "notice")
_PROGRAMS = (".py", ".pyc", ".java", ".class", ".c", ".cpp", ".h", ".cs", ".js")


def find_files(paths: Iterable[str], on_skip: Callable[[str], None] = lambda path: None) -> Iterator[str]:
    """Yields each path that is a file, and the logs in each that is a folder, in order.

    For a folder with no log it yields the folder's own path, so that reading that reports the problem.
    """
    for path in chain.from_iterable(map(_expanded, paths)):
        if not is_a_folder(path):
            yield path
            continue
        has_a_log = False
        for file in _files_in(Path(path), set()):
            if _may_be_a_log(file):
                has_a_log = True
                yield str(file)
            else:
                on_skip(str(file))
        if not has_a_log:
            yield path


def is_a_folder(path: str) -> bool:
    return path != STDIN and os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises for a bad name)


def _may_be_a_log(file: Path) -> bool:
    """False for a pipe or a device, a backup, a README or a licence, and a program."""
    is_special = file.exists() and not (file.is_file() or file.is_dir())
    if is_special or is_backup(file):
        return False
    return file.stem.lower() not in _NO_LOG and file.suffix.lower() not in _PROGRAMS


def _expanded(path: str) -> list[str]:
    """Expands `*` and `~` on Windows, whose shells leave that to the program."""
    if sys.platform != "win32" or os.path.exists(path):  # noqa: PTH110
        return [path]
    return sorted(glob.glob(os.path.expanduser(path), recursive=True)) or [path]  # noqa: PTH111, PTH207


def _files_in(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Every file under a folder, but for hidden ones. It follows links, but into no folder twice."""
    seen.add(folder.resolve())
    try:
        entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$")))
    except OSError:
        yield folder  # reading it will give the error
        return
    for entry in entries:
        if not os.path.isdir(entry):  # noqa: PTH112
            yield entry
        elif entry.resolve() not in seen:
            yield from _files_in(entry, seen)
