"""Opening a file as lines of text, whatever its encoding and line ends."""

import codecs
import io
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from mastermind import limits
from mastermind.logs.records import UnreadableFile

STDIN = "-"

_HEAD_LINES = 200
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


@contextmanager
def open_bytes(path: str) -> Iterator[IO[bytes]]:
    """A file that can be read twice; a pipe is first copied to one."""
    with open(sys.stdin.fileno() if path == STDIN else Path(path), "rb", closefd=path != STDIN) as file:
        if file.seekable() and file.tell() == 0:
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            copy.seek(0)
            yield copy


class Source:
    """A text file: `head` is a preview by which to recognise it, and iterating gives every line once."""

    def __init__(self, file: IO[bytes]) -> None:
        encoding = _encoding(file.read(4096))
        file.seek(0)
        errors = "windows-1252" if encoding == "utf-8-sig" else "replace"
        text = io.TextIOWrapper(file, encoding, errors)
        self._text = text  # dropping the wrapper would close the file
        self._rest = _bounded(iter(partial(text.readline, limits.DOCUMENT + 1), ""))
        self._start: list[str] = []
        size = 0
        while len(self._start) < _HEAD_LINES and size < limits.LINE and (line := next(self._rest, "")):
            self._start.append(line)
            size += len(line)
        self.head = [line[: limits.TURN_TEXT].rstrip() for line in self._start if line.strip()]

    def __iter__(self) -> Iterator[str]:
        return chain(self._start, self._rest)


def _bounded(lines: Iterator[str]) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if len(line) > limits.DOCUMENT:
            raise UnreadableFile(f"a line has at most {limits.DOCUMENT:,} characters", number)
        yield line


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 > 8 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    if sum(byte < 9 or 13 < byte < 27 for byte in start) > 2 + len(start) / 50:
        raise UnreadableFile("this is not a text file or an xlsx workbook")
    return "utf-8-sig"
