"""Finding a score among other words: what it is, where it stands, or why it cannot be read."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from mastermind.notation import vocabulary as words
from mastermind.notation.phrases import SCORE_WORD, Labelled, counts_in, kinds_named, meaning_in, roles_of
from mastermind.notation.scores import WrittenScore, read_key_pegs, read_labelled, read_number
from mastermind.notation.tokens import Span, without_punctuation
from mastermind.notation.vocabulary import compiled, says

UNCLEAR = "it is not clear what its numbers count"
OTHER_GAME = "squares that mark each position belong to another game, such as Wordle"

_NUMBER = r"\d+(?:[.,]\d{3})*(?:\.\d+)?"
_ASIDE = (
    rf"\([^()]*(?:{words.EXAMPLE}|\bor\b)[^()]*\)|\s(?:#|%|//) .*|\(e?s\)|\(?\bout of {_NUMBER}\)?"
    r"|\b\w+(?:\.[a-z]\w+){2,}|\b\d\d?:\d\d\b|\bexit code:? \d+"
    r"|\b(?:page|step|level|line|part|version|progress)[ :#]*\d+(?:/| of |-)\d+"
    r"|\bnumber of (?:positions|slots|pegs|colou?rs|digits|rounds)\W*\d+"
    r"|^\W*(?:peg|colou?r|digit|position|slot) \d ?: ?\w+$"
    r"|[(\[]\d ?(?:-|to|\.\.) ?\d[)\]](?= ?[:?>])"
    rf"|\b{words.EFFORT} (?:left|remaining|used)\W*\d+(?:/\d+)?"
    rf"|\b{words.TALLY}(?:[ _]{words.TALLY})*\"? ?[:=] ?{_NUMBER}\w*"
    rf"|(?<![\w.])(?:{_NUMBER}|one|no) ?(?:more |\w+ing |still )?(?:{words.TALLY}|{words.EFFORT}|code"
    r"|solution)\b(?! ?[:=] ?\d)"
    r"|\b(?:turn|round|attempt|guess|try|move|player)[ :#]*\d+(?:(?:/| of )\d+)?(?! ?\w* ?(?:correct|right))"
    r"|\b(?:score|feedback|result|hint|clue|reply|answer) ?#?\d+ ?:"
)
_EXPECTED = rf"{words.EXPECTING}.*?(?=[.;] |\b(?:but|instead|rather|not(?= \d)|got|actual\w*|received)\b|$)"
# What may stand before key pegs. A dash is tried last, since it may be an empty hole among them.
_LEADS = (
    r"""[\s|:=>?,;'"\])]*(?:- (?=\S))?""",
    r".*(?:[:=?>|]|\b(?:is|was|gets?|got|gives?|gave|scored?s?|feedback|result|hint)\b)",
    r".*[^\W\d]{3} +- ",
)
_PAIR = re.compile(
    r"(?<![\w.])(?<![^\w\s>]-)(?<!\s-)(\d\d?|_)(?:\s*[^\w\s.]\s*|\s+(?:- +)?|[])]\s*[\[(]|, +)(\d\d?"
    r"|[_?])(?!\w|\.\d)"
)
_SIGNED = re.compile(r"\+(\d\d?),? ?-(\d\d?)\b")
# A dash may also part a label from its number, but then it does so for both numbers.
_NEGATIVE = re.compile(r"\D*(?:[:=] ?|(?<![-+])\d\d?[^-+\d]*[\s:=,(])-\d")


class Legend(NamedTuple):
    """What a log says about the way it tells scores."""

    marks: tuple[tuple[str, str], ...] = ()  # key pegs, with their meanings
    swaps_names: bool = False  # as where a cow is a digit in its place
    order: tuple[str, ...] = ("exact", "near")  # of two bare numbers


class Reply(NamedTuple):
    score: WrittenScore | None = None
    kind: Literal["numbers", "keys", "words"] | None = None
    fields: tuple[tuple[Span, str], ...] = ()  # where it stands, with the field of a pattern for each part
    doubt: str | None = None  # why what looks like a score cannot be read
    is_half: bool = False  # one labelled number, whose fellow may be on the next line


_USUAL = Legend()


@lru_cache(maxsize=50_000)
def reply_in(text: str, pegs: int, legend: Legend = _USUAL) -> Reply:
    if re.search("[🟩🟨]", text) and re.search("[⬛⬜🟥]|🟨 ?🟩", text):
        return Reply(doubt=OTHER_GAME)
    if (expected := compiled(_EXPECTED).search(text)) and re.search(r"\d", expected[0]):
        # A bug report gives two scores. The turn has the one that the program gave.
        rest = text[: expected.start()] + " " * len(expected[0]) + text[expected.end() :]
        if not says(rest, "should|expect") and (given := _reply_in(rest, pegs, legend)).score:
            return given
    return _reply_in(text, pegs, legend)


def _reply_in(text: str, pegs: int, legend: Legend) -> Reply:
    plain = without_asides(text)
    counts = counts_in(plain)
    has_number = any(count.number for count in counts) or re.search(r"\d", plain)
    if not has_number and (
        reply := _keys(text, pegs, legend) or _keys(plain, pegs, legend) or _nothing(plain)
    ):
        return reply
    pair = _SIGNED.search(plain) or _PAIR.search(plain)
    is_labelled = any(count.meaning for count in counts if not pair or count.span[0] >= pair.end())
    if pair and not is_labelled:
        reply = _pair(plain, pair, pegs, legend)
    elif any(count.meaning for count in counts):
        reply = _labelled(plain, counts, legend)
    else:
        reply = _one_number(plain, pegs)
    if (reply.score or reply.doubt) and _NEGATIVE.match(plain):
        return Reply(doubt="its score has a negative number")
    return reply


@lru_cache(maxsize=8192)
def without_asides(text: str) -> str:
    """With spaces over the numbers that count something else, so that all the rest keeps its place."""
    return compiled(_ASIDE).sub(lambda aside: " " * len(aside[0]), text)


def order_in(text: str) -> tuple[str, ...]:
    """The order of two numbers, where a text names both, as in `(white/black)`."""
    parts = re.split(r"[,/|&+-]|\b(?:and|then)\b", re.sub(r"^.*\((?=.*[,/ ].*\))", "", text).lower())
    meanings = [meaning_in(without_punctuation(part)) for part in parts]
    kinds = tuple(meaning for meaning in meanings if meaning in ("exact", "near", "total"))
    if len(kinds) == len(set(kinds)) == 2 and "exact" in kinds:
        return kinds
    letters = re.findall(r"\b[bwc]\b", text.lower())
    named = kinds_named(text) or ["exact" if letter == "b" else "near" for letter in letters]
    return tuple(named) if len(named) == len(set(named)) == 2 else ()


def read_keys(text: str, pegs: int, legend: Legend) -> WrittenScore | None:
    """Key pegs and nothing else: no more marks than there are pegs, and no mere full stop."""
    text = text.lower().replace("\ufe0f", "")
    marks, meanings = re.sub(r"""[\s,'"()\[\]]""", "", text), dict(legend.marks)
    if not marks:
        return WrittenScore(0, 0)
    if {"exact", "near"} <= set(meanings.values()) and set(marks) <= {*meanings, *words.EMPTY_KEYS}:
        counts = Counter(map(meanings.get, marks))
        return WrittenScore(counts["exact"], counts["near"]) if len(marks) <= pegs else None
    if any(
        mark not in words.KEYS.get(meanings[mark], words.EMPTY_KEYS) for mark in meanings.keys() & set(marks)
    ):
        return None  # the log gives its marks other meanings than the usual ones, and not all are known
    is_words = says(marks, "[adeg-np-v]")
    if not is_words and (len(marks) > pegs or (set(marks) == {"."} and len(marks) < pegs)):
        return None
    score = read_key_pegs(re.sub(r"[][()]", " ", text))
    return _swapped(score) if score and legend.swaps_names and (is_words or says(marks, "[bwc]")) else score


def _keys(text: str, pegs: int, legend: Legend) -> Reply | None:
    signs = {ord(mark): "*" for mark, _ in legend.marks if mark in "?>;"}  # these are then no punctuation
    masked = (text.rstrip(" |") or text).translate(signs)
    leads = (compiled(lead).match(masked) for lead in _LEADS)
    remark = re.search(r"(?<=[^\w\s:,-])\s+[a-zA-Z]{2}|\s+\(\w.*\)\s*$", text)
    for start in (found.end() for found in leads if found):
        for end in (len(text), len(text.rstrip(".! ")), remark.start() if remark else 0):
            inner = re.fullmatch(r"""([\s|\[({'"]*)(.*?)([\s|\])}'"]*)""", text[start:end])
            is_empty_list = inner and not inner[2] and re.search(r"[\[(]\s*[])]", inner[0])
            if inner and is_empty_list:
                at = start + is_empty_list.start() + 1
                return Reply(WrittenScore(0, 0), "keys", (((at, at), "score:keys"),))
            if inner and inner[2] and (score := read_keys(inner[2], pegs, legend)):
                return Reply(score, "keys", (((start + inner.start(2), start + inner.end(2)), "score:keys"),))
    return None


def _nothing(text: str) -> Reply | None:
    found = compiled(words.NOTHING).search(text)
    if not found or says(text[found.end() :], rf"^[\w ]*{words.PLACE}") or len(counts_in(text)) > 1:
        return None
    return Reply(WrittenScore(0, 0), "words", ((found.span(), "score:words"),))


def _pair(text: str, pair: re.Match[str], pegs: int, legend: Legend) -> Reply:
    around = f"{text[: pair.start()]} {text[pair.end() :]}"
    order = order_in(around)
    is_followed_by_label = re.match(r" ?[a-z]", text[pair.end() :]) or kinds_named(around)
    if _has_small_number(around, pegs) or (is_followed_by_label and not order):
        return Reply(doubt=UNCLEAR)
    return _numbered(
        [(pair.span(at), read_number(pair[at])) for at in (1, 2)], order or legend.order, "numbers"
    )


def _one_number(text: str, pegs: int) -> Reply:
    if found := re.fullmatch(r"(\D*?)(?<![-+])(\d\d?)[\s.!|)\]]*", text):
        (start, end), order = found.span(2), order_in(found[1])
        if end - start == 2 and order and pegs < 10:  # "Bulls and cows? 12"
            return _numbered([((at, at + 1), int(text[at])) for at in (start, start + 1)], order, "words")
        if not says(found[1], "[a-z]") or says(found[1], words.SCORE_LABEL):
            return Reply(WrittenScore(int(found[2]), None, "lone"), "numbers", (((start, end), "exact:d"),))
    is_clue = says(text, r"\b(?:is|are) (?:correct|right)\b") and counts_in(text)
    return Reply(doubt=UNCLEAR if is_clue or _has_small_number(text, pegs) else None)


def _labelled(text: str, counts: tuple[Labelled, ...], legend: Legend) -> Reply:
    is_half = len(counts) == 1 and counts[0].meaning not in ("absent", None)
    score, roles = read_labelled(text), roles_of(counts) or ()
    if not score and not is_half:
        return Reply(doubt="it gives a bound, and a score is exact" if says(text, words.BOUND) else UNCLEAR)
    is_swapped = legend.swaps_names and bool(kinds_named(text))
    used = [(count, role) for count, role in zip(counts, roles) if role]
    if score and len(used) == 2 and all(text[slice(*count.span)].isdecimal() for count, _ in used):
        numbers, order = [(count.span, count.number) for count, _ in used], [role for _, role in used]
        if (reply := _numbered(numbers, order, "words")).score == score:
            return _numbered(numbers, order[::-1], "words") if is_swapped else reply
    if says(text, words.BOUND):
        return Reply(doubt="it gives a bound, and a score is exact")
    if not (span := _phrase_around(text, counts)):
        return Reply(doubt=UNCLEAR)
    score = score and read_labelled(text[slice(*span)])
    if score and is_swapped:
        score = _swapped(score)
    return Reply(score, "words", ((span, "score:words"),), None if score else UNCLEAR, is_half)


def _phrase_around(text: str, counts: tuple[Labelled, ...]) -> Span | None:
    """The known words round some counts. Unknown words in the same clause might change their meaning."""
    first, last = counts[0].span[0], counts[-1].span[1]
    tokens = list(re.finditer(r"[^\W\d_]+(?:'[st]\b)?|\d+|[^\x00-\x7f]", text))
    unknown = [token for token in tokens if not is_score_word(token[0])]
    start = max((token.end() for token in unknown if token.end() <= first), default=0)
    end = min((token.start() for token in unknown if token.start() >= first), default=len(text))
    if end < last or not (kinds_named(text) or end == len(text) or re.search(r"[^\w\s]\s*$", text[last:end])):
        return None
    inside = [token for token in tokens if start <= token.start() < end]
    telling = [
        t
        for t in inside
        if t.start() == first or t[0].lower() == "all" or not compiled(words.FILLER).fullmatch(t[0])
    ]
    start, end = telling[0].start(), telling[-1].end()
    meanings = [count.meaning for count in counts_in(text[start:end])]
    return (start, end) if meanings == [count.meaning for count in counts] else None


@lru_cache(maxsize=8192)
def is_score_word(word: str) -> bool:
    is_key = word.lower() in words.LONE_LETTERS or any(word.lower() in keys for keys in words.KEYS.values())
    return is_key or word.isdecimal() or bool(compiled(SCORE_WORD).fullmatch(word))


def _numbered(
    numbers: Sequence[tuple[Span, int | None]], roles: Sequence[str], kind: Literal["numbers", "words"]
) -> Reply:
    by_role = {role: number for role, (_, number) in zip(roles, numbers)}
    form: Literal["total", "pair"] = "total" if "total" in by_role else "pair"
    score = WrittenScore(by_role["exact"], by_role.get("near", by_role.get("total")), form)
    return Reply(score, kind, tuple((span, f"{role}:d") for role, (span, _) in zip(roles, numbers)))


def _swapped(score: WrittenScore) -> WrittenScore:
    return WrittenScore(score.near or 0, score.exact)


def _has_small_number(text: str, pegs: int) -> bool:
    return any(float(number[:9]) <= pegs for number in re.findall(r"\d+(?:\.\d+)?", text))
