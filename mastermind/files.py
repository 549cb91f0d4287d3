"""Reading text; and writing files so that a crash or a full disk never costs what was there before."""

import io
import math
import os
import shutil
from contextlib import suppress
from pathlib import Path

from mastermind import limits
from mastermind.errors import InputError, quoted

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
    if path.is_dir():
        raise InputError(f"cannot write {quoted(path, 200)}: it is a folder")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"cannot write {quoted(path, 200)}: its folder is missing, or it is read-only")


def back_up(path: Path) -> Path | None:
    """Copies a file that is about to be replaced to the first free NAME.~N~, if it holds anything."""
    if not path.is_file() or not path.stat().st_size:
        return None
    number = 1
    while (copy := path.with_name(f"{path.name}.~{number}~")).exists():
        number += 1
    write_atomically(copy, path.read_bytes())
    return copy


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
