"""What may be a code in a line of text: a word of pegs, or a run of pegs with one separator."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import chain, groupby, pairwise
from typing import Literal, NamedTuple

from mastermind.game import Settings
from mastermind.game.palette import Palette
from mastermind.notation.codes import Written, shows_holes, split_code
from mastermind.notation.scores import read_key_pegs, read_score

Alphabet = Literal["digits", "letters", "initials", "capitals", "names", "words", "emoji", "listed"]

COLOR_WORDS = (
    "red", "green", "blue", "yellow", "orange", "purple", "black", "white", "brown", "pink", "grey", "gray",
    "cyan", "magenta", "violet", "teal", "lime",
)  # fmt: skip
_LETTERS: dict[Alphabet, str] = {
    "letters": "[a-j]+|[A-J]+",
    "initials": "[rgbyopwkcmvt]+|[RGBYOPWKCMVT]+",
    "capitals": "[A-Z]+|[a-z]+",
}
_GLYPH = r"[^\x00-\u24ff\w\s](?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*"
_TOKEN = re.compile(rf"\d+\.\d+(?!\.\d)|[^\W_]+(?:'[st]\b)?|{_GLYPH}")
_LIST = re.compile(r"\[[^][]*,[^][]*]")
_HOLED = re.compile(r"(?:\d+[.):] +|(?i:guess|turn)(?: \d+)?:? +)?([-.\w]{3,64})(?:,| +-> +| +)")
_SEPARATORS = ("", " ", "  ", ",", "-", "|", ";", "/", "][", ")(")
# Words of the game's own talk, which are never pegs.
_TALK = re.compile(
    r"(?i)(?:guess|tr(?:y|ie)|turn|move|round|attempt|game|score|result|feedback|answer|secret|code|hint|clue"
    r"|bull|cow|peg|digit|colou?r|player|play|enter|number|exact|near|correct|wrong|place|mark|reply"
    r"|response|solution|target|info|done|win|won|lose|lost|over|your?|the|and|is|was|got|get|gave|give|for|my"
    r"|with|none|no|are|have|has|in|of|out|not|next|that|this|it|to|you|i|say)(?:e?[sd]|ing)?"
)


class Form(NamedTuple):
    """How a file writes its codes. `is_numbered` rows start with a turn's number that looks like a peg."""

    alphabet: Alphabet
    pegs: int
    is_numbered: bool = False


class Run(NamedTuple):
    """The spans of some pegs that stand apart; or one span of `length` pegs, joined."""

    alphabet: Alphabet
    spans: tuple[tuple[int, int], ...]
    length: int
    is_doubtful: bool = False  # a code only in a file whose other codes are as long


@lru_cache(maxsize=4096)
def runs_in(text: str, colors: Palette | None) -> list[Run]:
    """Everything that may hold a code, in any form."""
    tokens, names = list(_TOKEN.finditer(text)), {*COLOR_WORDS, *(color.lower() for color in colors or ())}
    runs = [run for token in tokens for run in _joined(token, colors)]
    alphabets = [_alphabets(token[0], names) for token in tokens]
    gaps = [_separator(text[one.end() : other.start()]) for one, other in pairwise(tokens)]
    for alphabet in dict.fromkeys(chain.from_iterable(alphabets)):
        fits = [alphabet in own for own in alphabets]
        # Aligned columns have gaps of any width, but a wide gap may also part a code from what is beside it.
        for separators in (gaps, [gap and (gap.strip() or " ") for gap in gaps]):
            links = [gap if fits[at] and fits[at + 1] else None for at, gap in enumerate(separators)]
            at = 0
            for link, group in groupby(links):
                count = len(list(group))
                if link in _SEPARATORS:
                    is_glued = link != "" and links[at + count : at + count + 1] == [""]
                    members = tokens[at : at + count + 1 - is_glued]
                    runs.append(Run(alphabet, tuple(token.span() for token in members), len(members)))
                at += count
    for found in _LIST.finditer(text):
        runs.append(Run("listed", (found.span(),), found[0].count(",") + 1))
    return [*_holed(text), *runs]


def _holed(text: str) -> Iterator[Run]:
    """A word with holes in it is a code only where nothing but a score follows."""
    if (
        (found := _HOLED.match(text))
        and re.search("[-.]", found[1])
        and read_score(text[found.end() :].lower())
    ):
        pegs = re.sub("[-.]", "", found[1])
        for alphabet, pattern in {"digits": r"\d+", **_LETTERS}.items():
            if re.fullmatch(pattern, pegs):
                yield Run(alphabet, (found.span(1),), len(found[1]), not shows_holes(found[1]))


def _separator(gap: str) -> str:
    sign = re.sub(r"""[\s'"]""", "", gap)
    return sign or " " * min(len(gap), 2)


def _alphabets(token: str, names: Collection[str]) -> list[Alphabet]:
    """Those in which a token is one peg."""
    if token.isdecimal():
        return ["digits"] if len(token) <= 2 else []
    if not token[0].isalnum():
        return ["emoji"]
    if len(token) == 1:
        return [alphabet for alphabet, pattern in _LETTERS.items() if re.fullmatch(pattern, token)]
    if token.lower() in names:
        return ["names", "words"]
    return ["words"] if token.isalpha() and not _TALK.fullmatch(token) else []


def _joined(token: re.Match[str], colors: Palette | None) -> Iterator[Run]:
    word, spans = token[0], (token.span(),)
    if word.isdecimal():
        yield Run("digits", spans, len(word))
    elif names := re.fullmatch(rf"(?i)(?:{'|'.join(COLOR_WORDS)})+", word):
        yield Run("names", spans, len(re.findall(f"(?i){'|'.join(COLOR_WORDS)}", names[0])))
    elif not _TALK.fullmatch(word):
        yield from (
            Run(name, spans, len(word)) for name, form in _LETTERS.items() if re.fullmatch(form, word)
        )
        if colors and word.isalnum() and set(word.lower()) <= {color.lower() for color in colors}:
            yield Run("listed", spans, len(word))


def codes_in(text: str, form: Form, colors: Palette | None) -> list[tuple[int, int]]:
    """The spans of the codes of one form, from left to right."""
    exact, longer = [], []
    has_two_digits = any(len(color) > 1 and color.isdigit() for color in colors or ())
    for alphabet, spans, length, _ in runs_in(text, colors):
        if alphabet != form.alphabet:
            continue
        if length == form.pegs or (
            len(spans) == 1 and has_two_digits and form.pegs < length <= 2 * form.pegs
        ):
            exact.append((spans[0][0], spans[-1][1]))
        elif len(spans) > form.pegs and (
            alphabet == "digits" or read_key_pegs(text[spans[form.pegs][0] : spans[-1][1]].lower())
        ):
            # The rest of the run is its score.
            first = int(form.is_numbered)
            longer.append((spans[first][0], spans[first + form.pegs - 1][1]))
    found: list[tuple[int, int]] = []
    for start, end in (*exact, *longer):
        if all(end <= other_start or other_end <= start for other_start, other_end in found):
            found.append((start, end))
    return sorted(found)


def forms_in(text: str, known: Settings) -> Iterator[Form]:
    """The forms that a line suggests."""
    for alphabet, spans, length, is_doubtful in runs_in(text, known.colors):
        if is_doubtful and length != known.pegs:
            continue
        score_numbers = 1 if known.scoring == "exact-only" else 2
        has_room = alphabet == "digits" and len(spans) > 1
        if length >= (2 if alphabet == "listed" else 3) or length == known.pegs:
            yield Form(alphabet, length)
        if has_room and length - score_numbers >= 3:
            yield Form(alphabet, length - score_numbers)
        if known.pegs and length > known.pegs:
            yield Form(alphabet, known.pegs)
            if has_room:
                yield Form(alphabet, known.pegs, is_numbered=True)


def written_code(text: str, form: Form) -> Written:
    if form.alphabet == "listed":
        return split_code(text)
    if form.alphabet == "names" and text.isalpha():
        return tuple(re.findall(f"(?i){'|'.join(COLOR_WORDS)}", text)) or (text,)
    if len(text) == form.pegs and re.search("[-.]", text):
        return tuple(text)
    return tuple(_TOKEN.findall(text))
