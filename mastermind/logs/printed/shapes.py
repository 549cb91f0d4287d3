"""Cutting a line around its codes. A program prints few shapes of line, so each is worked out only once.

A line's shape is the line with every digit made 0.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from mastermind.game.palette import Palette
from mastermind.logs.printed.codes import Form, codes_in
from mastermind.notation.lines import unstamped
from mastermind.notation.scores import read_key_pegs

ZEROS = str.maketrans("123456789", "0" * 9)

Role = Literal["guess", "secret", "mention", "example"]

_TURN = r"(?:turn|move|round|row|step|clue|hint|attempt|guess|try|t)"
_GAME = re.compile(
    r"(?i)(?:[\w.]+(?::| -) |(?:start\w*|new|playing) )?[#=*\[{\" -]*(?:game"
    r"|puzzle|match|case|session)(?:[ _]?id)?\"?"
    r"(?:\s*(?:[#=]|no\.?)\s*|\s*:\s*\"?(?=\S*\d)|[ _-]?(?=\d)|\s+(?=[^\s=]*\d|(?:[a-z]|one|two|three)\b))"
    r"(?P<game>[\w-]*\w)(?: of \d+|/\d+)?[\s\]:,;|=*#.\"-]*"
    r"|(?:player|model|student|user)=(?P<player>[^\s,;]+)[\s,;]*"
    r"|(?P<row>[a-z_]+\d+(?=[,;\t])|\d+(?=[,;\t]\d\d?[,;\t]\w{3}))[,;\t]"
)
_NUMBER = re.compile(
    rf"(?i)^\W*(\d{{1,4}})(?:/\d+)?(?:st|nd|rd|th)?(?=\W|$)(?! ?(?:\w+ ){{0,2}}(?:left|remain|possib|candid))"
    rf"|.*\b{_TURN}(?: number| no\.?)?\"?[ _]*[#=:\[(]? *(\d{{1,3}})\b(?! ?-?digit|-\d| to \d)"
)
_INTRODUCTION = re.compile(
    rf"(?i)(?:\b(?:my |your |next )?(?:{_TURN}|secret|target)\W*(?:\d{{1,3}}\W+)?|\s\d\d?[.)] +)$"
)
_GUESSING = re.compile(
    r"(?i)guess|\btr(?:y|ie)|move|attempt|play|submit|enter|input|turn|round|clue|\bis (?:it|your)\b"
)
_SECRET = re.compile(
    r"(?i)(?:\b(?:secret|target|solution|answer"
    r"|hidden)(?:[ _](?:code|number|combination|sequence|pattern|word))?"
    r"(?: (?:is|was|must be))?"
    r"|(?:^\W*|\b(?:the|my|your|correct) )(?:code|number|combination|sequence|pattern)"
    r"(?: (?:is|was|must be))|^\W*(?:(?:the|generated|random|master|computer(?:'s)?) )?code"
    r"|\bit was|\bthinking of|\b(?:cracked|broke) the code)[^\w?>]*$"
)
# What stands round the first code of a call such as score(1234, 1122), which is its secret.
_CALL = re.compile(r""".*\w\([\[('"]*[])'"]*, ?[\[('"]*""")
_EXAMPLE = re.compile(r"(?i)\b(?:e\.?g|like(?: this| so)?|such as|example|ex|format|as in)\W*$")
_SUPPOSING = re.compile(r"(?i)\b(?:if|suppose|example|instance|would)\b")
_COUNT_BEFORE = re.compile(
    r"(?i)(?:out of|\bof|possib\w*|candidates?|remaining|left"
    r"|pool|size|seed|time|tokens|points|score|space|\(c\)"
    r"|copyright|version|from|between|\d (?:and|to))[ :=~(]*$|[\d$][,.]$"
)
_COUNT_AFTER = re.compile(
    r"(?i) ?(?:possib|candid|remain|left\b|codes|combinations"
    r"|options|choices|solutions|secrets|numbers|points|ms\b"
    r"|tokens|games|%|\.\d|,\d{3}|[-/]\d\d[-/]\d\d)"
)
_SCORE_LABEL = re.compile(r"(?i)\b(?:feedback|result|response|reply|hints?|clues?|score|keys?|pegs)\W*$")


class Found(NamedTuple):
    """A code, and the text after it."""

    code: slice
    role: Role
    number: slice | None
    tail: slice
    speaker: str  # the words before it that are not about guessing


class Cut(NamedTuple):
    body: slice  # without the stamp and the label
    game: slice | None
    is_player: bool
    lead: slice  # before the first code
    number: slice | None  # of a turn that is yet to come
    codes: tuple[Found, ...]
    style: str


@lru_cache(maxsize=50_000)
def cut(shape: str, form: Form | None, colors: Palette | None) -> Cut | None:
    """None if the line must be tidied first."""
    plain = unstamped(shape)
    if (start := shape.rfind(plain)) < 0:
        return None
    end, game, is_player = start + len(plain), None, False
    if label := _GAME.match(shape, start, end):
        game, is_player, start = slice(*label.span(label.lastgroup or 0)), bool(label["player"]), label.end()
    spans = _codes(shape, start, end, form, colors) if form else []
    leads = _leads(shape, start, spans)
    found = []
    for (first, last), lead, following in zip(spans, leads, [*leads[1:], end]):
        words = shape[lead:first]
        is_argument = len(spans) == 2 and last < following and _CALL.fullmatch(words + shape[last:following])
        role = "secret" if is_argument else _role(shape[start:first], words)
        speaker = " ".join(
            w
            for w in re.findall(r"(?i)player ?\d|[a-z]{2,}", words)
            if w[-1] == "0" or not _GUESSING.match(w)
        )
        found.append(
            Found(slice(first, last), role, _number(shape, lead, first), slice(last, following), speaker)
        )
    lead_span, number = (
        slice(start, spans[0][0] if spans else end),
        None if spans else _heading_number(shape, start, end),
    )
    return Cut(
        slice(start, end),
        game,
        is_player,
        lead_span,
        number,
        tuple(found),
        re.sub(r"0+|\s+", "", shape[start:end]),
    )


def _codes(shape: str, start: int, end: int, form: Form, colors: Palette | None) -> list[tuple[int, int]]:
    """Leaves out counts, and key pegs that are written as codes are."""
    spans: list[tuple[int, int]] = []
    for first, last in codes_in(shape[start:end], form, colors):
        first, last = first + start, last + start
        before, text = shape[spans[-1][1] if spans else start : first], shape[first:last]
        is_count = _COUNT_AFTER.match(shape, last) and (text.isdigit() and shape[last] != ",")
        if is_count or (
            _COUNT_BEFORE.search(before) and not re.search(r"(?i)guess of\W*$|^[\s#]*\d\d?[,.]$", before)
        ):
            continue
        if text.isalpha() and re.search(r"\S.* \d\d? $", before) and not _GUESSING.search(before):
            continue  # the label of a number
        may_be_score = _SCORE_LABEL.search(before) or (spans and not re.search(r"\w", before))
        if not (may_be_score and (read_key_pegs(text.lower()) or (form.pegs == 2 and not text.isdigit()))):
            spans.append((first, last))
    return spans


def _leads(shape: str, start: int, spans: list[tuple[int, int]]) -> list[int]:
    """Where the words that introduce each code begin."""
    leads = [start] if spans else []
    for (_, last), (first, _) in pairwise(spans):
        introduction = _INTRODUCTION.search(shape, last, first) or _SECRET.search(shape, last, first)
        leads.append(introduction.start() if introduction else first)
    return leads


def _role(line_so_far: str, words: str) -> Role:
    if _EXAMPLE.search(line_so_far) or _SUPPOSING.search(re.sub(r"^.*[.!?] |\([^()]*\)", "", line_so_far)):
        return "example"
    if _SECRET.search(words) and not re.search(
        r"(?i)\b(?:guess|enter|is your|is the)\b", words.rpartition(". ")[2]
    ):
        return "secret"
    is_announced = _GUESSING.search(words) or words.rstrip(" [(").endswith((":", ">", "?"))
    return "guess" if is_announced or not re.search(r"[a-zA-Z]{2}", line_so_far) else "mention"


def _number(shape: str, start: int, end: int) -> slice | None:
    found = _NUMBER.match(shape[start:end])
    return slice(*(start + at for at in found.span(found.lastindex or 0))) if found else None


def _heading_number(shape: str, start: int, end: int) -> slice | None:
    """Of a line such as `--- Turn 3 of 10 ---`."""
    found = re.fullmatch(
        rf"(?i)\W*{_TURN} ?#? ?(\d{{1,3}})(?:(?: of |/)\d+)?(?:\W*|[.:] .*[:?>])", shape[start:end]
    )
    return slice(start + found.start(1), start + found.end(1)) if found else None
