"""The one tokenizer, and the codes that its tokens may spell: a word of pegs, or pegs with one separator."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from mastermind.notation.codes import Written, shows_holes, split_code
from mastermind.notation.vocabulary import COLOR, TALK, compiled

Span = tuple[int, int]

_GLYPH = r"[^\x00-\u24ff\w\s](?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*"
TOKEN = re.compile(rf"\d+\.\d+(?!\.\d)|[^\W_]+(?:'[st]\b)?|{_GLYPH}")

# For each alphabet, a peg that is joined to the next and one that stands apart. The plainest come first.
ALPHABETS = {
    "digits": (r"\d", r"\d\d?"),
    "names": (f"(?:{COLOR})", f"(?:{COLOR})"),
    "emoji": (f"(?:{_GLYPH})", f"(?:{_GLYPH})"),
    "letters": ("[a-j]", "[a-j]"),
    "initials": ("[rgbyopwkcmvt]", "[rgbyopwkcmvt]"),
    "hex": (r"[\da-f]", r"[\da-f]"),
    "items": ("(?!)", "(?!)"),  # anything between commas, in square brackets
    "characters": (r"[^\W_]", r"[^\W_]"),
    "words": ("(?!)", r"[^\W\d_]\w*"),
}
_SEPARATORS = ("", " ", "  ", ",", "-", "|", ";", "/", "][", ")(")
_GAP = r"""(?:[\s'"]*(?:[,;|/-]|]\s*\[|\)\s*\()[\s'"]*|[\s'"]+)"""
_LIST = re.compile(r"\[[^][]*,[^][]*]")
_HOLED = re.compile(r"(?:\d+[.):] +|(?i:guess|turn)(?: \d+)?:? +)?([-.\w]{3,64})(?=,| +\S)")


class Form(NamedTuple):
    """How a file writes its codes."""

    pegs: int
    alphabet: str

    def __str__(self) -> str:
        return f"{self.pegs}{self.alphabet}"

    @property
    def expression(self) -> str:
        """Matches one code, in either letter case."""
        (joined, apart), more = ALPHABETS[self.alphabet], self.pegs - 1
        if self.alphabet == "items":
            return rf"\[[^][,]*(?:,[^][,]*){{{more}}}]"
        if self.alphabet in ("names", "emoji"):
            return f"{apart}(?:{_GAP}?{apart}){{{more}}}"
        word = rf"(?=[-.]*\w)(?:{joined}|[-.]){{{self.pegs}}}"
        return f"(?:{word}|{apart}(?:{_GAP}{apart}){{{more}}})"

    def written(self, text: str) -> Written:
        if self.alphabet == "items":
            return split_code(text)
        if self.alphabet == "names":
            return tuple(compiled(COLOR).findall(text))
        is_holed = len(text) == self.pegs and ("-" in text or "." in text)
        return tuple(text if is_holed else TOKEN.findall(text))


class PegRun(NamedTuple):
    """The spans of some pegs that stand apart; or one span of `length` pegs, joined."""

    alphabet: str
    spans: tuple[Span, ...]
    length: int
    is_doubtful: bool = False  # a code only in a file whose other codes are as long


@lru_cache(maxsize=8192)
def runs_in(text: str) -> list[PegRun]:
    """Everything that may hold a code, in any form."""
    tokens = list(TOKEN.finditer(text))
    runs = [*_holed(text)]
    runs += [PegRun(name, (token.span(),), length) for token in tokens for name, length in _as_word(token[0])]
    runs += [PegRun("items", (found.span(),), found[0].count(",") + 1) for found in _LIST.finditer(text)]
    alphabets = [_as_peg(token[0]) for token in tokens]
    gaps = [_separator(text[one.end() : other.start()]) for one, other in pairwise(tokens)]
    for alphabet in {name for one, other in pairwise(alphabets) for name in one & other}:
        fits = [alphabet in own for own in alphabets]
        # Aligned columns have gaps of any width, but a wide gap may also part a code from what is beside it.
        for separators in (gaps, [" " if gap == "  " else gap for gap in gaps])[: 1 + ("  " in gaps)]:
            links = [gap if fits[at] and fits[at + 1] else None for at, gap in enumerate(separators)]
            runs += _linked(alphabet, [token.span() for token in tokens], links)
    return runs


def _linked(alphabet: str, spans: list[Span], links: list[str | None]) -> Iterator[PegRun]:
    at = 0
    for link, group in groupby(links):
        count = len(list(group))
        if link in _SEPARATORS:
            is_glued_to_next = link != "" and links[at + count : at + count + 1] == [""]
            members = spans[at : at + count + 1 - is_glued_to_next]
            yield PegRun(alphabet, tuple(members), len(members))
        at += count


def _holed(text: str) -> Iterator[PegRun]:
    """A word with holes in it is a code only at the head of a row."""
    if (found := _HOLED.match(text)) and (pegs := re.sub("[-.]", "", found[1])) != found[1]:
        for name, _ in _as_word(pegs):
            if name in ("digits", "letters", "initials"):
                yield PegRun(name, (found.span(1),), len(found[1]), not shows_holes(found[1]))


def without_punctuation(text: str) -> str:
    return " ".join(TOKEN.findall(text))


@lru_cache(maxsize=20_000)
def is_talk(word: str) -> bool:
    """Pegs may be called left and right, but by no other word of the game."""
    return word.lower() != "right" and compiled(TALK).fullmatch(word) is not None


def _separator(gap: str) -> str:
    return re.sub(r"""[\s'"]""", "", gap) or " " * min(len(gap.expandtabs(2)), 2)


@lru_cache(maxsize=20_000)
def _as_peg(token: str) -> frozenset[str]:
    names = {name for name, (_, apart) in ALPHABETS.items() if compiled(apart).fullmatch(token)}
    return frozenset(names - {"words"} if is_talk(token) else names)


@lru_cache(maxsize=20_000)
def _as_word(token: str) -> list[tuple[str, int]]:
    """The alphabets in which a token is a whole code, each with the number of its pegs."""
    if compiled(TALK).fullmatch(token):
        return []
    pegs = {name: _joined(name).findall(token) for name in ALPHABETS}
    return [(name, len(found)) for name, found in pegs.items() if "".join(found) == token]


@cache
def _joined(alphabet: str) -> re.Pattern[str]:
    return compiled(ALPHABETS[alphabet][0])
