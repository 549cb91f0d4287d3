"""Writing files so that a crash, a full disk or a slip of the hand never costs what was there before."""

import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Self

from mastermind.errors import InputError, cause_of, printable, quoted

_STANDARD_INPUT = 0
_OTHER_DESCRIPTORS = range(1, 256)  # as many as a shell hands on


class OutputFile:
    """A file that a command writes, perhaps many times. What was there before is kept as NAME.~N~.

    A stream, such as /dev/stdout or a named pipe, cannot be rewritten. It gets the last version, once, when
    the `with` block ends.
    """

    def __init__(
        self, path: Path, tell: Callable[[str], None] = lambda text: None, inputs: Iterable[str | Path] = ()
    ) -> None:
        require_writable(path, inputs)
        self.path, self._tell = path, tell
        self._is_stream = is_stream(path)
        self._is_ours = False
        self._unsent: list[bytes] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        unsent, self._unsent = self._unsent, []
        if unsent:
            with writing(self.path):
                _send(self.path, b"".join(unsent))

    @property
    def holds_other_data(self) -> bool:
        """Whether the next write replaces a file that this object did not write."""
        return not (self._is_ours or self._is_stream) and self.path.is_file()

    def keep(self) -> None:
        """The next write is of something else, and so does not replace this."""
        self._is_ours = False

    def write(self, data: bytes) -> None:
        if self._is_stream:
            if self._is_ours and self._unsent:
                self._unsent.pop()
            self._unsent.append(data)
        else:
            with writing(self.path):
                if self.holds_other_data:
                    self._back_up(unless=data)
                _replace(self.path.resolve(), data, like=self.path)
        self._is_ours = True

    def write_final(self, data: bytes) -> None:
        """Writes the last version, which a stream gets at once."""
        with self:
            self.write(data)

    def _back_up(self, unless: bytes) -> None:
        if (old := self.path.read_bytes()) not in (b"", unless):
            names = (self.path.with_name(f"{self.path.name}.~{number}~") for number in count(1))
            backup = next(name for name in names if not os.path.lexists(name))
            _replace(backup, old, like=self.path)
            self._tell(f"The file that was there is kept as {printable(str(backup))}.")


def is_backup(path: Path) -> bool:
    """Ours, as game.pl.~1~, or an editor's, as game.pl~."""
    return path.name.endswith("~")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a failure to write into an error that names the file."""
    try:
        yield
    except BrokenPipeError:  # the reader has had enough, which is no error
        raise
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot write {quoted(path, 200)}: {cause_of(error)}") from error


def require_writable(path: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Fails now, rather than after the long run whose result is to be saved."""
    found = _status(path)
    if found and stat.S_ISDIR(found.st_mode):
        cause = "it is a folder"
    elif not os.access(path if found else path.parent, os.W_OK):
        cause = "its folder is missing, or it is read-only"
    elif found and stat.S_ISREG(found.st_mode) and _is_among(found, [*inputs, _STANDARD_INPUT]):
        cause = "this command reads it, so name another file"
    else:
        return
    raise InputError(f"cannot write {quoted(path, 200)}: {cause}")


def is_stream(path: Path) -> bool:
    """Whether it is a device, a pipe, or a file that the shell has opened for this process."""
    found = _status(path)
    return found is not None and (not stat.S_ISREG(found.st_mode) or _descriptor_of(path) is not None)


def _descriptor_of(path: Path) -> int | None:
    """The inherited descriptor that a path leads to, as /dev/stdout leads to 1."""
    found = _status(path)
    leading_there = (each for each in _OTHER_DESCRIPTORS if found and _is_among(found, [each]))
    return next(filter(os.get_inheritable, leading_there), None)


def _send(path: Path, data: bytes) -> None:
    """An open descriptor is written as it is, since opening its file anew would empty that."""
    descriptor = _descriptor_of(path)
    sys.stdout.flush()
    with open(descriptor or path, "wb", closefd=descriptor is None) as stream:
        stream.write(data)


def _replace(path: Path, data: bytes, like: Path) -> None:
    """In one step, so that a reader sees all of the old content or all of the new.

    If `like` exists, the new file has its permissions, and is at no time open to more people.
    """
    draft, model = path.with_name(f".mastermind-{os.urandom(6).hex()}.tmp"), _status(like)
    try:
        draft.touch(0o600 if model else 0o666, exist_ok=False)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if model:
            with suppress(OSError, AttributeError):  # only root may give a file away, and not on Windows
                os.chown(draft, -1, model.st_gid)
                os.chown(draft, model.st_uid, -1)
            shutil.copymode(like, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _status(file: str | Path | int) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        return os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    return None


def _is_among(file: os.stat_result, others: Iterable[str | Path | int]) -> bool:
    return any(os.path.samestat(file, other) for other in map(_status, others) if other)
