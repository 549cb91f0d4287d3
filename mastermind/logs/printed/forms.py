"""How a log writes its codes: so many pegs of one alphabet, joined or apart."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from mastermind import limits
from mastermind.notation.codes import Written, shows_holes, split_code
from mastermind.notation.labels import Span
from mastermind.notation.words import COLOR

_GLYPH = r"(?:[^\x00-\u24ff\w\s](?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*)"
_NO_PEG = "(?!)"

# For each alphabet, a peg that is joined to the next and one that stands apart. The plainest come first.
ALPHABETS = {
    "digits": (r"\d", r"\d\d?"),
    "names": (f"(?:{COLOR})", f"(?:{COLOR})"),
    "emoji": (_GLYPH, _GLYPH),
    "letters": ("[a-j]", "[a-j]"),
    "initials": ("[rgbyopwkcmvt]", "[rgbyopwkcmvt]"),
    "hex": (r"[\da-f]", _NO_PEG),
    "capitals": ("(?-i:[A-Z])", "(?-i:[A-Z])"),
    "items": (_NO_PEG, _NO_PEG),  # anything between commas, in square brackets
    "characters": (r"[^\W_]", r"[^\W_]"),
    "words": (_NO_PEG, r"[^\W\d_]\w*"),
}
OPEN_ENDED_ALPHABETS = ("characters", "words")  # in which any word may be a code, or a peg
KNOWN_ALPHABETS = tuple(name for name in ALPHABETS if name not in OPEN_ENDED_ALPHABETS)
ANY_SPACE = "\t"  # stands for a separator of any width

# Digits run on into a turn's number and its score, and emoji into a key peg: so many before, and after.
_CUTS = {"digits": [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)], "emoji": [(0, 0), (0, 1)]}
# What may stand between two pegs: a comma or its like, "][", or spaces, with any quotes.
_SEPARATOR = r"""(?:[\s'"]*(?:[,;|/-]|]\s*\[|\)\s*\()[\s'"]*|[\s'"]+)"""
_ITEMS = re.compile(r"\[[^][]+]")
_HOLED = re.compile(r"(?<!\S)(?!\d+\.\d+\b)[-.\w]{3,64}(?=,| +\S)")  # 23.. or 1-3-, before more text
_DATE = re.compile(  # 2024-05-01, "Copyright 1998" or "May 1, 2024", whose digits are no code
    r"(?i)\d{4}([-/.])\d\d\1\d\d|\d\d?([-/.])\d\d?\2\d{4}|(?:©|\(c\)|copyright) ?(?:19|20)\d\d\b"
    r"|\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]* (?:\d\d?, )?20\d\d\b"
)


class CodeForm(NamedTuple):
    """The type of a pattern's field, such as `4digits`."""

    pegs: int
    alphabet: str

    def __str__(self) -> str:
        return f"{self.pegs}{self.alphabet}"

    @property
    def expression(self) -> str:
        """A regular expression for one code of this form, with its pegs joined or apart."""
        joined_peg, peg = ALPHABETS[self.alphabet]
        more = self.pegs - 1  # after the first
        if self.alphabet == "items":  # [a, b, c]
            item = "[^][,]*"  # anything but a bracket or a comma
            return rf"\[{item}(?:,{item}){{{more}}}]"
        if self.alphabet in ("names", "emoji"):  # these need no separator to be told apart
            return f"{peg}(?:{_SEPARATOR}?{peg}){{{more}}}"
        not_only_holes, word_ends = r"(?=[-.]*\w)", r"(?![a-z\d_])"
        joined = f"{not_only_holes}(?:{joined_peg}|[-.]){{{self.pegs}}}{word_ends}"  # 1123, or 11..
        apart = f"{peg}(?:{_SEPARATOR}{peg}){{{more}}}"  # 1 1 2 3
        return f"(?:{joined}|{apart})"

    def spells(self, text: str) -> bool:
        return bool(_compiled(self.expression).fullmatch(text))

    def written(self, text: str) -> Written:
        """Cuts the text of a code of this form into its pegs: `1 1 2 3` gives ("1", "1", "2", "3").

        A plain word such as `1123` is left whole, as ("1123",), and is cut once the board is known.
        """
        if self.alphabet == "items":  # a list in square brackets
            return split_code(text)
        has_one_character_per_peg = len(text) == self.pegs and self.alphabet != "emoji"
        if has_one_character_per_peg:
            is_a_plain_word = text.isalnum() and text.isascii()
            return (text,) if is_a_plain_word else tuple(text)
        _, peg = ALPHABETS[self.alphabet]
        return tuple(_compiled(peg).findall(text))


class PegRun(NamedTuple):
    """As many pegs as stand in a row, with one kind of separator between them."""

    separator: str
    pegs: tuple[Span, ...]

    @property
    def span(self) -> Span:
        return span_of(self.pegs)


class Spelling(NamedTuple):
    """A form, and its place in a run. In `1 3 5 2 6 1 0`, a number is before the code and two are after."""

    form: CodeForm
    separator: str
    pegs_before: int = 0
    pegs_after: int = 0

    @property
    def is_whole(self) -> bool:
        """Whether the code is all of its run."""
        return not (self.pegs_before or self.pegs_after)

    def code_spans(self, text: str) -> list[Span]:
        """Where a line has codes in this spelling.

        A run of pegs may have `pegs_before` others ahead of the code, such as the turn's number, and up to
        `pegs_after` behind it.
        """
        fewest = self.pegs_before + self.form.pegs
        most = fewest + self.pegs_after
        return [
            span_of(run.pegs[self.pegs_before : fewest])
            for run in runs_in(text, self.form.alphabet)
            if run.separator == self.separator and fewest <= len(run.pegs) <= most
        ]


def span_of(pegs: Sequence[Span]) -> Span:
    """From the start of the first peg to the end of the last."""
    return pegs[0][0], pegs[-1][1]


@cache
def _compiled(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.IGNORECASE)


@lru_cache(maxsize=20_000)
def runs_in(text: str, alphabet: str) -> list[PegRun]:
    """Every run of this alphabet's pegs in a line: those that are joined, and then those that stand apart."""
    text = _DATE.sub(lambda date: "\0" * len(date[0]), text)  # blanked out, so that positions stay
    if alphabet == "items":
        return list(_bracketed_runs(text))
    joined_peg, peg = ALPHABETS[alphabet]
    return [*_joined_runs(text, joined_peg), *_runs_apart(text, peg)]


def _bracketed_runs(text: str) -> Iterator[PegRun]:
    """A run for each list such as `[a, b, c]`. Each of its pegs has the span of the whole list."""
    for found in _ITEMS.finditer(text):
        items = found[0].count(",") + 1
        yield PegRun("", (found.span(),) * items)


def _joined_runs(text: str, peg: str) -> Iterator[PegRun]:
    """A run for each word that is all pegs, as `1123` is. A word may also have dots or dashes for empty
    holes, as `11..` has.
    """
    starts_a_word = r"(?<![a-z\d])(?<!\d\.)"  # unlike the 25 of 1.25
    ends_a_word = r"(?![a-z\d]|\.\d|'[st]\b)"  # unlike the 1 of 1.25, or the "it" of "it's"
    words = list(_compiled(f"{starts_a_word}{peg}+{ends_a_word}").finditer(text))
    pegs_and_holes = _compiled(rf"(?:{peg}|[-.])+")
    words += [
        word for word in _HOLED.finditer(text) if shows_holes(word[0]) and pegs_and_holes.fullmatch(word[0])
    ]
    for word in words:
        pegs = _compiled(f"{peg}|[-.]").finditer(text, word.start(), word.end())
        yield PegRun("", tuple(found.span() for found in pegs))


def _runs_apart(text: str, peg: str) -> Iterator[PegRun]:
    """Yields each run of two pegs or more that have the same separator between them, as `1, 1, 2, 3` has.

    Runs that are parted by spaces come a second time, with narrow and wide spaces taken as the same.
    """
    pegs = _lone_pegs(text, peg)
    separators = [_separator(text[end:start]) for (_, end), (start, _) in pairwise(pegs)]
    for separator in dict.fromkeys(filter(None, separators)):
        yield from _runs_with(separator, pegs, joins=[each == separator for each in separators])
    yield from _runs_with(ANY_SPACE, pegs, joins=[each in (" ", "  ") for each in separators])


def _runs_with(separator: str, pegs: Sequence[Span], joins: Sequence[bool]) -> Iterator[PegRun]:
    """Yields each stretch of two pegs or more in which `joins` ties every peg to the next."""
    start = 0
    for end, is_joined_to_next in enumerate([*joins, False], 1):
        if not is_joined_to_next:
            if end - start > 1:
                yield PegRun(separator, tuple(pegs[start:end]))
            start = end


def _lone_pegs(text: str, peg: str) -> list[Span]:
    """The pegs that are joined to nothing: no part of a word, of a decimal, or of a row of emoji."""
    not_after_word_or_decimal, not_before_word_or_decimal = r"(?<!\w)(?<!\d\.)", r"(?!\w|\.\d)"
    # A row of emoji is matched as a whole, so that it can be dropped as longer than its first peg.
    more_emoji = f"{_GLYPH}*" if peg == _GLYPH else ""
    expression = f"{not_after_word_or_decimal}(?P<peg>{peg}){more_emoji}{not_before_word_or_decimal}"
    return [found.span() for found in _compiled(expression).finditer(text) if found[0] == found["peg"]]


def _separator(between: str) -> str:
    """The text between two pegs, with any wide space as two spaces; "" if it cannot be inside a code."""
    return re.sub(r"\s{2,}|\t", "  ", between) if _compiled(_SEPARATOR).fullmatch(between) else ""


def spellings_in(lines: Iterable[str], alphabets: Iterable[str], pegs: int | None) -> Counter[Spelling]:
    """Each way in which these lines may hold codes of so many pegs, or of any usual length; and in how many
    lines.
    """
    lines_with: Counter[Spelling] = Counter()
    for text in lines:
        spellings = (each for alphabet in alphabets for each in _spellings_in_line(text, alphabet))
        for spelling in dict.fromkeys(spellings):
            if spelling.form.pegs == pegs or (not pegs and _has_usual_length(spelling.form)):
                lines_with[spelling] += 1
    return lines_with


def _has_usual_length(form: CodeForm) -> bool:
    """Whether a run has a length at which it is taken for a code.

    A run that is one peg over the limit still counts, so that the user gets an error about its length.
    """
    shortest = 2 if form.alphabet == "items" else 3
    return shortest <= form.pegs <= limits.PEGS + 1


def _spellings_in_line(text: str, alphabet: str) -> Iterator[Spelling]:
    """Yields each way in which a line may spell a code.

    Each run of pegs may be one. If its pegs stand apart, the run may also start with the turn's number, or
    end with the score.
    """
    for run in runs_in(text, alphabet):
        whole_run = [(0, 0)]  # how many pegs are cut off before the code, and after it
        cuts = _CUTS.get(alphabet, whole_run) if run.separator else whole_run
        for before, after in cuts:
            yield Spelling(CodeForm(len(run.pegs) - before - after, alphabet), run.separator, before, after)
