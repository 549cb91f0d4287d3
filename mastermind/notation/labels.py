"""Numbers with labels: `1 black, 2 white`, `cows: 0 bulls: 1`, or "One is right but wrongly placed".

The grammar is closed. Each known word stands for a letter, a label is a string of those letters, and the
table of MEANINGS says which strings count what. Text with any other word in it is no score.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from mastermind.notation.words import SMALL

Span = tuple[int, int]
Counts = tuple[tuple[str, int], ...]  # each number with its meaning, in the order written

_WORDS = {
    "E": "bull black green red exact hit strike fermi perfect large ● ⚫ ⬛ 🟢 🟩 🔴 🐂",
    "N": "cow white yellow near blow ball pico partial partially close small almost inexact ○ ⚪ ⬜ 🟡 🟨 🐄",
    "R": "right correct correctly well",
    "W": "wrong wrongly incorrect incorrectly not different",
    "P": "place placed position positioned spot slot location",
    "WP": "misplaced elsewhere",
    "C": "color colour",
    "O": "only",
    "T": "total all",
    "X": "least most than",  # a bound, which no label may hold
    ":": ": = ?",
    ",": ", ; / | & ( ) - .",
    "": "digit number peg pin letter stone key match is are was were in at the a and but both its their "
    "of them which these (s) (es) _ ' \" \ufe0f",
}
_LETTERS = {word: letter for letter, words in _WORDS.items() for word in words.split()}
_NUMBERS = {word: number for number, word in enumerate(SMALL)} | {"zero": 0, "none": 0}
MEANINGS = {
    "exact": "C?E+[RCP]*|[RC]*(?:RT)?RC?PR?E*|[RC]*PR",
    "near": "[RC]*N+[RC]*(?:WR?P)?|[RC]*(?:RT)?(?:WR?P|PW)N*|R?CR?O|OR?C",
    "total": "[RC]*T[RC]*",
    "present": "C?RC?",  # right, with nothing said of the place
    "absent": "C?WC?",
}
_TOKEN = re.compile(
    r"(?i:\(e?s\)|(?<!not )\b(?:in|out of) (?:its |their )?(?:place|position)\b|\bthe other\b)"
    r"|(?<![\w)])-\d+|\d+(?:\.\d+)?|[A-Z]?[a-z]+(?![^\W\d_A-Z])|[^\W\d_]+|\S"
)
_NUMBERS_FIRST = re.compile(r"(?:#[A-Z][A-Z,]*)+")
_LABELS_FIRST = re.compile(r"(?:[A-Z](?:[A-Z,]*[A-Z])?(?:,?:)?#,*)+")
_LONGEST = 60  # tokens of one score


class _Token(NamedTuple):
    letter: str  # "#" for a number, and "?" for what is unknown
    text: str
    span: Span

    @property
    def number(self) -> int:
        return int(self.text) if self.text.isdecimal() else _NUMBERS.get(self.text, 1)


def _tokens(text: str) -> list[_Token]:
    return [
        _Token(
            _letter(found[0].lower(), text[found.end() : found.end() + 10]), found[0].lower(), found.span()
        )
        for found in _TOKEN.finditer(text)
    ]


def _letter(word: str, following: str) -> str:
    is_one = word in ("the other", "another") or (word == "a" and re.match(" (digit|number) is", following))
    if is_one or word in _NUMBERS or (word.isdecimal() and len(word) < 3):
        return "#"
    if word.startswith(("in ", "out of ")):
        return "RP" if word.startswith("in ") else "WP"
    if word == "only" and re.match(r" (one|two|\d)", following):
        return ""
    spellings = (word, word.removesuffix("s"), word.removesuffix("es"))
    return next((_LETTERS[each] for each in spellings if each in _LETTERS), "?")


def _meaning(label: str) -> str | None:
    return next((meaning for meaning, rule in MEANINGS.items() if re.fullmatch(rule, label)), None)


def _counts(tokens: Sequence[_Token]) -> Counts | None:
    letters = "".join(token.letter for token in tokens)
    if not (_NUMBERS_FIRST.fullmatch(letters) or _LABELS_FIRST.fullmatch(letters)):
        return None
    meanings = [_meaning(label) for label in re.sub("[,:]", "", letters).split("#") if label]
    numbers = [token.number for token in tokens if token.letter == "#"]
    if None in meanings or len(set(meanings)) < len(meanings):
        return None
    return tuple(zip(map(str, meanings), numbers))


def read_counts(text: str) -> Counts | None:
    """The labelled numbers that all of `text` spells."""
    return _counts(_tokens(text))


def is_a_label(text: str) -> bool:
    """Whether all of `text` is one label with no number, such as "right colour, wrong place"."""
    return _meaning(re.sub("[,:]", "", "".join(token.letter for token in _tokens(text)))) is not None


def counts_in(text: str) -> Iterator[Span]:
    """Where a line holds labelled numbers."""
    tokens = _tokens(text)
    for is_known, group in groupby(tokens, lambda token: token.letter != "?"):
        run = list(group)
        if is_known and len(run) <= _LONGEST and any(token.letter == "#" for token in run):
            is_cut_short = (
                bool(re.match(r" *[^\W\d]", text[run[-1].span[1] :])) and run[-1].letter not in ",:"
            )
            yield from _best_in(run, is_cut_short)


def _best_in(run: list[_Token], is_cut_short: bool) -> Iterator[Span]:
    """The longest stretch with the most numbers. One number alone must account for all the words round it."""
    edges = [
        at for at, token in enumerate(run) if token.letter not in (",", ":") and token.text not in "'\"_"
    ]
    found = [
        (len(counts), last - first, first, last)
        for first in edges
        for last in edges
        if first < last and (run[first].letter or run[last].letter == "#")
        if (counts := _counts(run[first : last + 1]))
    ]
    if not found:
        return
    numbers, _, first, last = max(found)
    # In `1 bulls 0 cows 2`, the labels may stand before their numbers or after them.
    is_ambiguous = len({run[end].letter == "#" for count, _, _, end in found if count == numbers}) > 1
    is_alone = all(token.letter in ",:" for token in run[:first] + run[last + 1 :]) and not is_cut_short
    if not is_ambiguous and (numbers > 1 or is_alone):
        end = run[last].span[1]
        is_open = sum((token.text == "(") - (token.text == ")") for token in run[first : last + 1]) > 0
        closing = run[last + 1] if is_open and run[last + 1 :] and run[last + 1].text == ")" else None
        yield run[first].span[0], closing.span[1] if closing else end


class MeaningMention(NamedTuple):
    meaning: str
    is_name: bool  # as "bull" is, unlike "in the right place"


@lru_cache(maxsize=4096)
def mentions_in(text: str) -> list[MeaningMention]:
    """What a text says of exact and near matches, in order."""
    letters = "".join(token.letter for token in _tokens(text))
    return [
        MeaningMention("exact" if re.fullmatch("E|RC?P|PR", found[0]) else "near", found[0] in "EN")
        for found in re.finditer(r"E|N|W\??R?P|PW|RC?P|PR|RC?O", letters)
    ]


def meanings_in(text: str) -> list[str]:
    """Those that a text spells out, as "in the right place" does and "bull" does not."""
    return [each.meaning for each in mentions_in(text) if not each.is_name]
