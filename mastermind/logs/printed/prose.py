"""What a banner or a prompt says of the board: its colours, and whether they may repeat."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Board, Settings
from mastermind.game.palette import Palette, color_initials, fold, palette
from mastermind.logs.printed.forms import Form, runs_in
from mastermind.notation.codes import read_color
from mastermind.notation.words import SMALL

_COUNT = rf"(\d\d?|{'|'.join(SMALL[1:])})"
_PEGS = r"(?:digit|number|colou?r|letter|peg|value|symbol)s?"
_RANGE = re.compile(
    rf"(?i)\b(?:{_PEGS}\b[^.]{{0,30}}?|each )(?<![\w-])(\d\d?|[a-z])"
    r"(?: ?(?:-|\.\.) ?| to | through | and )(\d\d?|[a-z])\b"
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


class Rules(NamedTuple):
    settings: Settings
    rest: str  # the words that are left
    is_unclear: bool = False  # it speaks of the board in some other way


@lru_cache(maxsize=4096)
def rules_in(text: str, form: Form, symbols: frozenset[str]) -> Rules:
    """Colours are taken only if the guesses, whose pegs are `symbols`, bear them out."""
    colors, rest, is_unclear = _colors_in(text, form, symbols)
    different = _DIFFERENT.search(text)
    forbidden = _NO_REPEATS.search(text) or (different and _number(different[1]) == form.pegs and different)
    if not (told := forbidden or _REPEATS.search(text)):
        return Rules(
            colors, rest, is_unclear or bool(re.search(r"(?i)repe[at]|duplicat|unique|distinct", rest))
        )
    rest = rest.replace(told[0], "")
    if re.search(r"\?|\bnot\b|n't", rest):
        return Rules(colors, rest, is_unclear=True)
    return Rules(colors._replace(repeats=not forbidden), rest, is_unclear)


def _colors_in(text: str, form: Form, symbols: frozenset[str]) -> Rules:
    listing = re.sub(r",? (?:and|or) ", ", " if "," in text else " ", text)
    for run in runs_in(listing, form.alphabet):
        pegs = tuple(fold(listing[slice(*span)]) for span in run.pegs)
        if run.gap and form.pegs < len(pegs) == len(set(pegs)) <= limits.COLORS and symbols <= set(pegs):
            return Rules(Settings(colors=pegs), listing[: run.span[0]] + listing[run.span[1] :])
    if span := _RANGE.search(text):
        with suppress(InputError):
            colors = palette(f"{span[1]}-{span[2]}")
            fits = _holds(colors, symbols)
            return Rules(Settings(colors=colors if fits else None), text.replace(span[0], ""), not fits)
    if (count := _COLORS.search(text)) and form.pegs != (number := _number(count[1])) > 0:
        counted = holding(palette(min(number, limits.COLORS)), symbols)
        is_as_assumed = number == len(color_initials(symbols) or symbols)
        return Rules(Settings(colors=counted), text, not counted and not is_as_assumed)
    return Rules(Settings(), text)


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else SMALL.index(word.lower())


def holding(colors: Palette, symbols: frozenset[str]) -> Palette | None:
    """These colours if the guesses use no others. A mere count may also start at 0, or at A."""
    options = [colors]
    if colors == palette(len(colors)):
        options += [palette(f"0-{len(colors) - 1}"), tuple("ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: len(colors)])]
    return next((option for option in options if _holds(option, symbols)), None)


def _holds(colors: Palette, symbols: frozenset[str]) -> bool:
    with suppress(InputError):
        return all(read_color(symbol, Board(colors=colors)) for symbol in symbols)
    return False
