"""What a banner or a prompt says of the board: its colours, and whether they may repeat."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Settings
from mastermind.game.palette import Palette, fold, palette
from mastermind.logs.printed.forms import Form, runs_in
from mastermind.logs.printed.statements import NOUN
from mastermind.logs.records import Row
from mastermind.notation.assumed_colors import counted_palette, holds
from mastermind.notation.codes import HOLES, spell_out
from mastermind.notation.words import SMALL

_COUNT = rf"(\d\d?|{'|'.join(SMALL[1:])})"
_PEGS = r"(?:digit|number|colou?r|letter|peg|value|symbol)s?"
_RANGE = re.compile(  # "digits from 1 to 9"
    rf"(?i)\b(?:{_PEGS}\b[^.]{{0,30}}?|each )(?<![\w-])(?P<range>(\d\d?|[a-z])"
    r"(?: ?(?:-|\.\.) ?| to | through | and )(\d\d?|[a-z]))\b"
)
_COLORS = re.compile(rf"(?i)\b{_COUNT} (?:\w+ )?colou?rs\b")
_DIFFERENT = re.compile(rf"(?i)\b{_COUNT}[ -](?:unique|distinct|different)[ -]{_PEGS}")
_NO_REPEATS = re.compile(
    r"(?i)\b(?:no|without|non)[ -](?:repe|duplicat)\w+|\b(?:repe|duplicat)\w+(?: \w+)? (?:are|is) not allowed"
    rf"|\b(?:with|has|of) (?:all )?(?:unique|distinct) {_PEGS}"
    r"|\bmust (?:all )?be (?:unique|distinct|different)"
)
_REPEATS = re.compile(
    r"(?i)\b(?:repe|duplicat)\w+(?: \w+)??(?: are| is)? (?:allowed|possible)|\b(?:may|can) (?:be )?repeat\w*"
)
_LENGTH = re.compile(rf"(?i)\b{_COUNT}[ -]{_PEGS}")
_FRAME = re.compile(  # all that a sentence about the board may hold beside its parts
    rf"(?i)(?:[\W_]|\b(?:{NOUN}|{_PEGS}|the|a|secret|is|are|has|of|each|with|and|from|pick|choose)\b)*"
)


class Banner(NamedTuple):
    settings: Settings
    is_read_whole: bool  # it says nothing else, as in "Pick 4 unique digits from 1 to 9."


def symbols_of(rows: Iterable[Row]) -> frozenset[str]:
    return frozenset(fold(peg) for guess, _ in rows for peg in spell_out(guess)) - set(HOLES)


@lru_cache(maxsize=4096)
def read_banner(text: str, form: Form, symbols: frozenset[str]) -> Banner:
    """Colours are taken only if the guesses, whose pegs are `symbols`, bear them out."""
    colors, rest = _colors_in(text, form, symbols)
    repeats, rest = _repeats_in(rest, form)
    rest = _LENGTH.sub(lambda length: "" if _number(length[1]) == form.pegs else length[0], rest)
    is_read_whole = rest != text and "?" not in rest and bool(_FRAME.fullmatch(rest))
    return Banner(Settings(colors=colors, repeats=repeats), is_read_whole)


def _colors_in(text: str, form: Form, symbols: frozenset[str]) -> tuple[Palette | None, str]:
    """From a list, a range or a count; and the text that is left."""
    listing = re.sub(r",? (?:and|or) ", ", " if "," in text else " ", text)
    for run in runs_in(listing, form.alphabet):
        pegs = tuple(fold(listing[slice(*span)]) for span in run.pegs)
        if run.gap and form.pegs < len(pegs) == len(set(pegs)) <= limits.COLORS and symbols <= set(pegs):
            return pegs, listing[: run.span[0]] + listing[run.span[1] :]
    if span := _RANGE.search(text):
        with suppress(InputError):
            colors = palette(f"{span[2]}-{span[3]}")
            return (colors, text.replace(span["range"], "", 1)) if holds(colors, symbols) else (None, text)
    if (count := _COLORS.search(text)) and form.pegs != (number := _number(count[1])) > 0:
        counted = counted_palette(palette(min(number, limits.COLORS)), symbols)
        return counted, text.replace(count[1], "", 1) if counted else text
    return None, text


def _repeats_in(text: str, form: Form) -> tuple[bool | None, str]:
    """Whether a colour may repeat, unless that is asked or denied; and the text that is left."""
    different = _DIFFERENT.search(text)
    forbidden = _NO_REPEATS.search(text)
    if not forbidden and different and _number(different[1]) == form.pegs:
        forbidden = different
    if not (told := forbidden or _REPEATS.search(text)):
        return None, text
    rest = text.replace(told[0], "")
    return (None, text) if re.search(r"\?|\bnot\b|n't", rest) else (not forbidden, rest)


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else SMALL.index(word.lower())
