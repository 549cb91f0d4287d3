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
from mastermind.logs.printed.forms import CodeForm, runs_in
from mastermind.logs.printed.statements import NOUN
from mastermind.logs.records import Row
from mastermind.notation.assumed_colors import counted_palette, holds
from mastermind.notation.codes import HOLES, spell_out
from mastermind.notation.words import SMALL

_COUNT = rf"(\d\d?|{'|'.join(SMALL[1:])})"
_PEGS = r"(?:digit|number|colou?r|letter|peg|value|symbol)s?"
_RANGE = re.compile(  # "digits from 1 to 9"
    rf"(?i)\b(?:{_PEGS}\b[^.]{{0,30}}?|each )(?<![\w-])(?P<range>(?P<first>\d\d?|[a-z])"
    r"(?: ?(?:-|\.\.) ?| to | through | and )(?P<last>\d\d?|[a-z]))\b"
)
_COLORS = re.compile(rf"(?i)\b{_COUNT} (?:\w+ )?colou?rs\b")  # "six different colours"
# As in "4 unique digits".
_SO_MANY_DIFFERENT = re.compile(rf"(?i)\b{_COUNT}[ -](?:unique|distinct|different)[ -]{_PEGS}")
_NO_REPEATS = re.compile(  # "no duplicates"
    r"(?i)\b(?:no|without|non)[ -](?:repe|duplicat)\w+|\b(?:repe|duplicat)\w+(?: \w+)? (?:are|is) not allowed"
    rf"|\b(?:with|has|of) (?:all )?(?:unique|distinct) {_PEGS}"
    r"|\bmust (?:all )?be (?:unique|distinct|different)"
)
_REPEATS = re.compile(  # "digits may repeat"
    r"(?i)\b(?:repe|duplicat)\w+(?: \w+)??(?: are| is)? (?:allowed|possible)|\b(?:may|can) (?:be )?repeat\w*"
)
_LENGTH = re.compile(rf"(?i)\b{_COUNT}[ -]{_PEGS}")  # "4-digit"
_ASKED_OR_DENIED = re.compile(r"\?|\bnot\b|n't")
_FILLER_WORDS = re.compile(  # all that a sentence about the board may hold beside its parts
    rf"(?i)(?:[\W_]|\b(?:{NOUN}|{_PEGS}|the|a|secret|is|are|has|of|each|with|and|from|pick|choose)\b)*"
)


class Banner(NamedTuple):
    settings: Settings
    is_read_whole: bool  # it says nothing else, as in "Pick 4 unique digits from 1 to 9."


def symbols_of(rows: Iterable[Row]) -> frozenset[str]:
    """Every symbol that is a peg in these rows' guesses."""
    return frozenset(fold(peg) for guess, _ in rows for peg in spell_out(guess)) - set(HOLES)


@lru_cache(maxsize=4096)
def read_banner(text: str, form: CodeForm, symbols: frozenset[str]) -> Banner:
    """What a line such as `Pick 4 unique digits from 1 to 9` says of the colours and of repeats.

    Colours count only if they include all `symbols`, which are the pegs that the log's guesses use.
    """
    colors, rest = _colors_in(text, form, symbols)
    repeats, rest = _repeats_in(rest, form)
    rest = _without_length(rest, form.pegs)
    states_something, is_a_question = rest != text, "?" in rest
    is_read_whole = states_something and not is_a_question and bool(_FILLER_WORDS.fullmatch(rest))
    return Banner(Settings(colors=colors, repeats=repeats), is_read_whole)


def _colors_in(text: str, form: CodeForm, symbols: frozenset[str]) -> tuple[Palette | None, str]:
    """The colours that a line lists, or gives as a range or a count; and the line without them."""
    if listed := _listed_colors(text, form, symbols):
        return listed
    if span := _RANGE.search(text):
        with suppress(InputError):
            colors = palette(f"{span['first']}-{span['last']}")
            return (colors, text.replace(span["range"], "", 1)) if holds(colors, symbols) else (None, text)
    if count := _COLORS.search(text):
        number = _number(count[1])
        if number not in (0, form.pegs):  # "4 colours" may be the length of a code
            numbered_from_one = palette(min(number, limits.COLORS))
            counted = counted_palette(numbered_from_one, symbols)  # "6 colours" may also be 0-5, or A-F
            return (counted, text.replace(count[1], "", 1)) if counted else (None, text)
    return None, text


def _listed_colors(text: str, form: CodeForm, symbols: frozenset[str]) -> tuple[Palette, str] | None:
    """A list of more colours than a code has pegs, as in `R, G, B, Y, O and P`; and the line without it."""
    separator = ", " if "," in text else " "
    text = re.sub(r",? (?:and|or) ", separator, text)
    for run in runs_in(text, form.alphabet):
        colors = tuple(fold(text[start:end]) for start, end in run.pegs)
        stand_apart = bool(run.separator)  # pegs that are joined are a code, or a word
        is_a_list = stand_apart and len(set(colors)) == len(colors)
        if is_a_list and form.pegs < len(colors) <= limits.COLORS and symbols <= set(colors):
            start, end = run.span
            return colors, text[:start] + text[end:]
    return None


def _repeats_in(text: str, form: CodeForm) -> tuple[bool | None, str]:
    """Whether a line allows repeated colours, and the line without the words that say so.

    The answer is None if the line does not say. It is also None if the line is a question, or has a "not"
    that we cannot place.
    """
    forbidding = _NO_REPEATS.search(text)
    different = _SO_MANY_DIFFERENT.search(text)  # "4 unique digits", which forbids repeats in a code of 4
    if not forbidding and different and _number(different[1]) == form.pegs:
        forbidding = different
    phrase = forbidding or _REPEATS.search(text)
    if not phrase:
        return None, text
    rest = text.replace(phrase[0], "")
    if _ASKED_OR_DENIED.search(rest):
        return None, text
    return not forbidding, rest


def _without_length(text: str, pegs: int) -> str:
    """The line without a phrase such as "4 digits", if that is the length of the log's codes."""
    return _LENGTH.sub(lambda length: "" if _number(length[1]) == pegs else length[0], text)


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else SMALL.index(word.lower())
