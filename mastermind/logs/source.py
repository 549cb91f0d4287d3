"""Opening a file as lines of text."""

import codecs
import io
import re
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
from mastermind.decoding import encoding_of
from mastermind.logs.records import UnreadableFile

STDIN = "-"

_SAMPLE = 200_000  # bytes
# Up to a pair of ASCII bytes, after which a new character starts in UTF-8 and UTF-16 alike.
_WHOLE_CHARACTERS = re.compile(rb"(?:..)*[\0-\x7f]{2}", re.DOTALL)
_NO_TEXT = (
    "this is not a text file in UTF-8, UTF-16 or Windows-1252; "
    "if it is text, --encoding names its codec, such as gbk, cp1251 or cp1252"
)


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
    """The lines of a text file. It can be iterated any number of times, also at once."""

    def __init__(self, file: IO[bytes], encoding: str | None = None) -> None:
        self._file = file
        blocks = iter(partial(file.read, _SAMPLE), b"")
        first = next(blocks, b"")
        # Only bytes beyond ASCII tell UTF-8 from Windows-1252, wherever they first stand.
        sample = next((block for block in chain([first], blocks) if not block.isascii()), first)
        sample += next(blocks, b"")  # the first such byte may be a block's last
        if len(sample) == 2 * _SAMPLE and (whole := _WHOLE_CHARACTERS.match(sample)):
            sample = whole[0]
        if not (encoding := encoding or encoding_of(sample)):
            raise UnreadableFile(_NO_TEXT)
        self._encoding = encoding

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self._blocks())

    def _blocks(self) -> Iterator[list[str]]:
        decoder = codecs.getincrementaldecoder(self._encoding)()
        lines = io.IncrementalNewlineDecoder(decoder, translate=True)
        position, rest = 0, ""
        while True:
            self._file.seek(position)
            data = self._file.read(max(_SAMPLE, len(rest)))
            try:
                text = lines.decode(data, final=not data)
            except UnicodeError as error:
                where = f"near byte {position + getattr(error, 'start', 0):,}"
                raise UnreadableFile(
                    f"the text {where} is not {self._encoding}; --encoding names the file's codec"
                ) from None
            if not position and "\0" in text:
                raise UnreadableFile(_NO_TEXT)
            *whole, rest = (rest + (text if position else text.removeprefix("\ufeff"))).split("\n")
            position += len(data)
            if len(rest) > limits.DOCUMENT:
                raise UnreadableFile(f"a line has at most {limits.DOCUMENT:,} characters")
            yield whole if data or not rest else [*whole, rest]
            if not data:
                return
