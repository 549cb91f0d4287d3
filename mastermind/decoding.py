"""Bytes to text. charset-normalizer says which of three codecs a file has, or that it has none of them."""

import io
import math
import re
from pathlib import Path

from mastermind import limits
from mastermind.errors import InputError, cause_of, quoted

_CODECS = ["utf_16", "utf_8", "cp1252"]  # in order of preference
_MOST_CHAOS = 0.2  # the library's own default
# In pairs of bytes, so that UTF-16 stays in step.
_LONG_ASCII = re.compile(rb"(?<=[\0-\x7f]{4})(?:[\0-\x7f]{2})+(?=[\0-\x7f]{4})")


def encoding_of(data: bytes) -> str | None:
    """The codec of some text; None if it is not UTF-8, UTF-16 or plausible Windows-1252.

    Nearly any bytes decode as Windows-1252, so that alone must look like a language: rows of emoji do not.
    The library's measure is a share of the text, and would overlook a few garbled names among many digits.
    """
    from charset_normalizer import from_bytes

    sample = _LONG_ASCII.sub(b"", data)
    matches = from_bytes(sample, cp_isolation=_CODECS, threshold=math.inf, preemptive_behaviour=False)
    codecs = [each.encoding for each in matches if each.encoding != "cp1252" or each.chaos < _MOST_CHAOS]
    return min(codecs, key=_CODECS.index, default=None)


def known_codec(name: str | None) -> str | None:
    """The name that a user gave, unless it is no codec for text."""
    try:
        b"text".decode(name or "utf-8", "replace")
    except (LookupError, ValueError):
        raise InputError(f"{quoted(name)} is no text codec: try utf-8, cp1251 or shift-jis") from None
    return name


def read_text(path: Path) -> str:
    """The whole of a small file, such as a user's rules."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.RULES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {quoted(path, 200)}: {cause_of(error)}") from error
    if len(data) > limits.RULES:
        raise InputError(f"cannot read {quoted(path, 200)}: it has over {limits.RULES:,} bytes")
    if not (encoding := encoding_of(data)):
        raise InputError(
            f"cannot read {quoted(path, 200)}: it is not a text file; if it is, save it as UTF-8"
        )
    return io.TextIOWrapper(io.BytesIO(data), encoding).read()
