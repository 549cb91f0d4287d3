"""Quoted text, with the escapes of ISO Prolog."""

import re

from mastermind.errors import InputError, quoted

_CONTROLS = dict(zip("abfnrtves", "\a\b\f\n\r\t\v\x1b ")) | {"\n": ""} | {sign: sign for sign in "\\'\"`"}
_ESCAPE = r"\\(?:x([0-9a-fA-F]+)\\?|([0-7]+)\\?|u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|(.))"


def unquote(token: str) -> str:
    """The text between a pair of quotes. A quote inside is doubled or escaped."""

    def unescape(found: re.Match[str]) -> str:
        if found[0][0] != "\\":
            return token[0]
        if found[5] in _CONTROLS:
            return _CONTROLS[found[5]]
        if found[5]:
            raise InputError(f"{quoted(found[0])} is no escape: a backslash is written twice")
        number = int(found[2], 8) if found[2] else int(found[1] or found[3] or found[4], 16)
        if number > 0x10FFFF:
            raise InputError(f"{quoted(found[0])} is no character")
        return chr(number)

    return re.sub(f"{_ESCAPE}|{token[0] * 2}", unescape, token[1:-1], flags=re.DOTALL)


def quote(text: str, mark: str = "'", only_ascii: bool = False) -> str:
    """`text` in quotes, with nothing in it that could drive a terminal."""

    def escaped(char: str) -> str:
        if char in ("\\", mark):
            return f"\\{char}"
        if char.isprintable() and (char.isascii() or not only_ascii):
            return char
        return {"\n": "\\n", "\t": "\\t"}.get(char, f"\\x{ord(char):x}\\")

    return mark + "".join(map(escaped, text)) + mark


def quote_atom(text: str) -> str:
    """`text` as a Prolog atom or integer, in ASCII so that it reads the same in every locale."""
    return (
        text if re.fullmatch(r"[a-z][a-zA-Z0-9_]*|0|[1-9][0-9]{0,99}", text) else quote(text, only_ascii=True)
    )
