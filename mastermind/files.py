"""Reading text; and writing files so that a crash or a full disk never costs what was there before."""

import io
import math
import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from mastermind import limits
from mastermind.errors import InputError, printable, quoted

_CODECS = ["utf_16", "utf_8", "cp1252"]  # in order of preference, since emoji look like no language


def write_atomically(path: Path, data: bytes) -> None:
    """Replaces `path` in one step: a reader sees all of the old content or all of the new."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe must stay what it is
        else:
            _replace(path.resolve(), data)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot write {quoted(path, 200)}: {cause_of(error)}") from error


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".mastermind-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def require_writable(path: Path) -> None:
    """Fails now, rather than after the long run whose result is to be saved."""
    if os.path.isdir(path):  # noqa: PTH112 (Path's own raises for a bad name)
        raise InputError(f"cannot write {quoted(path, 200)}: it is a folder")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):  # noqa: PTH110
        raise InputError(f"cannot write {quoted(path, 200)}: its folder is missing, or it is read-only")


class OutputFile:
    """A file that a command writes, perhaps many times. What was there before is kept as NAME.~N~."""

    def __init__(self, path: Path, tell: Callable[[str], None], inputs: Iterable[str | Path] = ()) -> None:
        require_writable(path)
        if any(_is_same_file(path, other) for other in inputs):
            raise InputError(f"cannot write {quoted(path, 200)}: this command reads it, so name another file")
        self.path, self._tell = path, tell
        self._is_ours = False

    def keep(self) -> None:
        """The next write is of something else, and so does not replace this."""
        self._is_ours = False

    def write(self, data: bytes) -> None:
        if not self._is_ours and self.path.is_file() and (old := self.path.read_bytes()) not in (b"", data):
            copies = (self.path.with_name(f"{self.path.name}.~{number}~") for number in count(1))
            write_atomically(copy := next(each for each in copies if not each.exists()), old)
            self._tell(f"The file that was there is kept as {printable(str(copy))}.")
        self._is_ours = True
        write_atomically(self.path, data)


def _is_same_file(path: Path, other: str | Path) -> bool:
    with suppress(OSError, ValueError):
        return path.samefile(other)
    return False


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def encoding_of(data: bytes) -> str | None:
    """None if it is no text."""
    from charset_normalizer import from_bytes

    found = from_bytes(data, cp_isolation=_CODECS, threshold=math.inf, preemptive_behaviour=False)
    return min((match.encoding for match in found), key=_CODECS.index, default=None)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(4 * limits.LINE)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {quoted(path, 200)}: {cause_of(error)}") from error
    if not (encoding := encoding_of(data)):
        raise InputError(f"cannot read {quoted(path, 200)}: it is not a text file")
    return io.TextIOWrapper(io.BytesIO(data), encoding).read()
