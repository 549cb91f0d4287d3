"""What a printed log says about its board."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from mastermind.errors import InputError
from mastermind.game import Board, Settings
from mastermind.game.palette import Palette, palette
from mastermind.logs.events import Event, Line, SideCondition, fault
from mastermind.logs.printed.codes import COLOR_WORDS
from mastermind.logs.printed.replies import Legend
from mastermind.notation.boards import read_statement
from mastermind.notation.codes import fold, read_color
from mastermind.notation.phrases import SMALL, meaning_in
from mastermind.prolog.givens import given_from_fact

_OF_A_BOARD = re.compile(
    "(?i)peg|col|digit|slot|hole|letter|length|repe|dupl|scoring|max|limit|palette|symbol|lies|wrong score"
)
_NO_REPEATS = re.compile(
    r"\b(?:no|without|not?(?: \w+)?|never|cannot|can't"
    r"|don't) (?:be |have |contain )?(?:repeat|repetition|duplicate)"
    r"|\b(?:repeats|duplicates)(?: are)? not allowed"
    r"|\ball (?:digits |colou?rs )?(?:are )?(?:different|distinct|unique)"
    r"|\bwith (?:unique|distinct) digits"
)
_RANGE = re.compile(
    r"\b(?:digits?|numbers?|colou?rs?"
    r"|letters?)\b[^.]{0,25}?\b(\w)(?: ?(?:-|\.\.) ?| to | and | through )(\w)\b"
)


def mentions_a_board(text: str) -> bool:
    return bool(_OF_A_BOARD.search(text))


@lru_cache(maxsize=4096)
def stated_in(text: str, symbols: frozenset[str]) -> Settings | None:
    """A line that is nothing but a statement. `symbols` are those that the file's guesses use."""
    if not mentions_a_board(text):
        return None
    is_field = bool(re.fullmatch(r"[\w ]+ ?[:=] ?\S+", text))
    try:
        settings = read_statement(text)
    except InputError:
        if is_field:
            raise
        return None
    if not settings or not settings.colors or text.startswith("Board:"):
        return settings
    colors = _holding(settings.colors, symbols)
    is_mistyped = is_field and all(
        map(str.isdigit, symbols)
    )  # then the guess is wrong, and not the statement
    return settings._replace(colors=colors or (settings.colors if is_mistyped else None))


def _holding(colors: Palette, symbols: frozenset[str]) -> Palette | None:
    """These colours if the guesses use no others. A mere count may also start at 0, or at A."""
    options = [colors]
    if colors == palette(len(colors)):
        options += [palette(f"0-{len(colors) - 1}"), tuple("ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: len(colors)])]
    for option in options:
        with suppress(InputError):
            if all(read_color(symbol, Board(colors=option)) for symbol in symbols):
                return option
    return None


def rules_in_prose(text: str, pegs: int, symbols: frozenset[str]) -> Settings:
    """Rules such as "4 unique digits from 1 to 9". They are taken only where the guesses bear them out."""
    count = (
        rf"\b(?:{pegs}|{SMALL[min(pegs, len(SMALL) - 1)]})[ -](?:unique|distinct|different|non-repeating)\b"
    )
    is_unique = _NO_REPEATS.search(text.lower()) or re.search(count, text.lower())
    colors = None
    if span := _RANGE.search(text):
        with suppress(InputError):
            colors = palette(f"{span[1]}-{span[2]}")
    fits = colors and symbols <= set(map(fold, colors)) and len(colors) >= pegs
    return Settings(colors=colors if fits else None, repeats=False if is_unique else None)


def side_condition(text: str, line: Line) -> Event:
    try:
        return SideCondition(line, given_from_fact(text))
    except InputError as error:
        return fault(line, str(error), "bad-given")


_MARK = re.compile(
    r"""(?:^|(?<=[\s(]))['"]?([^\w\s'"(),:=|]|[XOBWRCxo])\ufe0f?['"]? *"""
    r"(?:[=:] *|- +|(?:means|is|for|shows|marks) +|(?<=[^\x00-\x7f] ))"
)


def legend_in(lines: Iterable[str]) -> Legend:
    """What a log says that its key pegs mean, as in "# = right place, + = right colour only"."""
    legend: dict[str, str] = {}
    for line in lines:
        _, *parts = _MARK.split(line.strip()[:300])
        for mark, words in zip(parts[::2], parts[1::2]):
            label = " ".join(re.findall(r"[a-z']+", words.lower().partition(". ")[0]))
            if label and label.split()[0] not in COLOR_WORDS and (meaning := meaning_in(label)):
                legend.setdefault(mark.lower(), "near" if meaning in ("colour", "present") else meaning)
    return tuple(legend.items()) if {"exact", "near"} <= set(legend.values()) else ()
