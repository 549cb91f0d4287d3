"""What the text after a guess says: its score among other words, a win, or that the guess was refused."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from mastermind.notation.phrases import SCORE_NAMES, Said, said_in
from mastermind.notation.scores import WrittenScore, read_key_pegs, read_score, score_said

_EFFORT = r"(?:guess(?:es)?|tries|try|attempts?|turns?|moves?|rounds?|rows?|steps?|chances?|lives|games?)"
_TALLY = (
    r"(?:possib\w+|candidates?|remain\w*|left|codes?|combinations?|options?|choices?|solutions?|secrets"
    r"|seconds?|secs?|ms|s|bits|points?|tokens|time|elapsed|entropy|pool|size)"
)
_NUMBER = r"\d+(?:[.,]\d{3})*(?:\.\d+)?"
# Numbers that count something else.
_ASIDE = re.compile(
    r"\([^()]*\b(?:e\.?g|example|like|or)\b[^()]*\)|"
    rf"\s(?:#|%|//) .*|\(s\)|\(?\bout of {_NUMBER}\)?|\b{_EFFORT} (?:left|remaining|used)\W*\d+(?:/\d+)?"
    rf"|\b{_TALLY}(?: {_TALLY})*\"? ?[:=] ?{_NUMBER}\w*"
    rf"|(?<![\w.])(?:{_NUMBER}|one|no) ?(?:more |\w+ing )?(?:{_TALLY}|{_EFFORT})\b(?! ?[:=] ?\d)"
    r"|\b(?:turn|round|attempt|guess|try|move|player)[ :#]*\d+(?:(?:/| of )\d+)?"
    r"|\b(?:score|feedback|result|hint) ?#?\d+ ?:"
)
_LEAD = re.compile(
    r"^.*(?:[:=?>|]|\s-\s|\b(?:is|was|gets?|got|gives?|gave|scored?s?|feedback|result|hint)\b)"
)
_FRAME = " \t|:=>?,;'\"])"
_BARE = re.compile(r"(?<![\w.-])([\d_]{1,2})(?:\W{1,2}|\s*[^\w\s.-]\s*|\s+(?:- +)?)([\d_]{1,2})(?!\w|\.\d)")
_RULES_TEXT = re.compile(
    r"\b(?:each|every|means?|indicates?|represents?|stands? for|denotes?|if|will|when|until)\b"
)
_NOTHING = re.compile(
    r"\bbagels?\b|\b(?:no|zero) (?:\w+ )?(?:match(?:es)?|pegs?|pins?|stones?|hits?|marks?|correct)\b"
    r"|\bnothing\b|\bnone\b|\b(?:all|every\w*)(?: \w+){0,4} (?:wrong|incorrect)\b|\bno \w+s? n?or \w+"
)
_WIN = re.compile(
    r"\b(?:you|i|computer|player|codebreaker)(?:'ve| have| has)? (?:win|wins"
    r"|won|got it|did it|(?:guessed|found|cracked|broke) (?:it|the|my|your))"
    r"|\b(?:congrat\w*|well done|solved|cracked|got it|bingo"
    r"|victory|winner|success|that(?:'s| is) (?:it|right|correct)"
    r"|guessed (?:it|correctly|right)|found (?:it|in))\b|^\W*(?:correct|win|won|right|yes)\s*(?:[.!]|$)"
)
_LOSS = re.compile(
    r"\bgame over\b|\byou (?:lose|lost)\b|\b(?:out of|no more) (?:guesses|tries|attempts|turns|moves)"
    r"|\b(?:play|go) again\b|\banother (?:game|round)\b"
)
_REFUSAL = re.compile(
    r"\b(?:invalid|illegal|error|must|please|malformed|already|duplicates?|repeat\w*|unique|distinct|should|needs?"
    r"|only|exactly|expected|rejected|unknown|unrecogni\w+|(?:not|n't) (?:know|understand|recogni\w+|an?)"
    r"|cannot|can't|bad|too (?:long|short|many|few)|not (?:\w+ )?(?:valid|allowed))\b"
)
_VERDICT = re.compile(r"\b(?:is|are) (?:correct|right)\b")
# A dash may also part a label from its number, but then it does so for both numbers.
_NEGATIVE = re.compile(r"\D*(?:[:=] ?|(?<![-+])\d\d?[^-+\d]*[\s:=,(])-\d")
_BOUND = re.compile(r"\bat (?:least|most)\b|\b(?:more|fewer|less) than\b|\bor (?:more|fewer|less)\b")

OTHER_GAME = "squares that mark each position belong to another game, such as Wordle"
_UNCLEAR = "it is not clear what its numbers count"

Legend = tuple[tuple[str, str], ...]  # marks that a file explains, with their meanings


class Reply(NamedTuple):
    score: WrittenScore | None = None
    half: Said = ()  # one labelled number, whose fellow may be on the next line
    doubt: str | None = None  # why what looks like a score cannot be read
    wins: bool = False
    ends: bool = False
    refuses: bool = False
    is_keys: bool = False
    is_bare: bool = False  # numbers without labels


@lru_cache(maxsize=50_000)
def reply_in(text: str, pegs: int, legend: Legend = ()) -> Reply:
    text = " ".join(text.lower().replace("\ufe0f", "").split())
    marks, meanings = re.sub(r"[\s,'\"\[\]()|]", "", _LEAD.sub("", text.rstrip(" |"))), dict(legend)
    if 0 < len(marks) <= pegs and set(marks) & meanings.keys() and set(marks) <= {*meanings, *"._-"}:
        counts = Counter(map(meanings.get, marks))
        return Reply(WrittenScore(counts["exact"], counts["near"]), is_keys=True)
    wins = bool(_WIN.search(text)) and not re.search(r"\bnot\b|n't|\bnever\b|\b(?:if|to|when|until) ", text)
    plain = _ASIDE.sub(" ", text).strip()
    reply = _score(plain.lstrip(_FRAME).rstrip(" |"), pegs) if plain else Reply()
    is_clue = _VERDICT.search(plain) and said_in(plain)
    is_message = wins or _RULES_TEXT.search(plain) or (_REFUSAL.search(plain) and not is_clue)
    if reply.score is None and is_message and not _BARE.search(plain):
        reply = Reply()
    elif reply == Reply() and is_clue:
        reply = Reply(doubt=_UNCLEAR)
    elif reply.score and _NEGATIVE.match(plain):
        reply = Reply(doubt="its score has a negative number")
    elif reply.score and is_clue and _BOUND.search(plain):
        reply = Reply(doubt="it gives a bound, and a score is exact")
    return reply._replace(
        wins=wins, ends=wins or bool(_LOSS.search(text)), refuses=bool(_REFUSAL.search(text))
    )


def _score(text: str, pegs: int) -> Reply:
    if re.search("[🟩🟨]", text) and re.search("[⬛⬜🟥]|🟨 ?🟩", text):
        return Reply(doubt=OTHER_GAME)
    tail = _LEAD.sub("", text).strip(" |")
    said = said_in(text)
    before_remark = re.sub(r"(?<=[^\w\s:,-])\s+[a-z]{2}.*", "", tail)
    for candidate in (text.removeprefix("- "), tail, before_remark) if not said or "none" in text else ():
        if keys := _keys(candidate, pegs):
            return Reply(keys, is_keys=True)
    if all(meaning is None for meaning, _ in said) or _names_before_pair(text):
        return _bare(text, pegs)
    if len(said) == 1 and _RULES_TEXT.search(text):
        return Reply()
    if not (score := score_said(said, text)):
        is_nothing = _NOTHING.search(text) and not any(count for _, count in said)
        if is_nothing:
            return Reply(WrittenScore(0, 0))
        return Reply(doubt=_UNCLEAR, half=said if len(said) == 1 else ())
    return Reply(score, said if len(said) == 1 else ())


def _keys(text: str, pegs: int) -> WrittenScore | None:
    """No more marks than there are pegs, and no mere full stop."""
    marks = re.sub(r"[\s,'\"\[\](){}]", "", text)
    is_words = re.search("[adeg-np-v]", marks)
    if not is_words and (len(marks) > pegs or (set(marks) == {"."} and len(marks) < pegs)):
        return None
    return read_key_pegs(text.strip("[](){}'\" ") or text)


def _names_before_pair(text: str) -> bool:
    """As in `Bulls and cows? 1 2`."""
    lead = re.split(r"\d", text)[0]
    return lead != text and len(_kinds_named(lead)) == 2 and not re.search(r"\d\W*[a-z]", text)


def _kinds_named(text: str) -> list[str]:
    """Exact and near, in the order in which a prompt or a heading names them."""
    places: dict[str, int] = {
        kind: found.start() for kind, name in SCORE_NAMES.items() if (found := re.search(name, text))
    }
    return sorted(places, key=lambda kind: places[kind])


def _bare(text: str, pegs: int) -> Reply:
    """Numbers without labels of their own."""
    lead, digits = re.split(r"\d|$", text)[0], text
    if prompt := re.match(r".*[a-z)\]] ?[:?>] ?(?=[(\[]?\d)", text):
        lead, digits = prompt[0], text[prompt.end() :]
    numbers = re.findall(r"\d+(?:\.\d+)?", digits)
    if not numbers:
        return Reply(WrittenScore(0, 0) if _NOTHING.search(text) or text in ("[]", "()", "miss") else None)
    kinds, score = (
        _kinds_named(lead),
        read_score(digits.lstrip("-> ") if digits[:2] in ("- ", "->") else digits),
    )
    if score is None and (pair := _BARE.search(digits)):
        others = re.findall(r"\d+", digits[pair.end() :])
        beside = re.match(r" ?[a-z]", digits[pair.end() :])
        if (
            all(int(number[:9]) > pegs for number in others)
            and not beside
            and not re.search(r"\d", digits[: pair.start()])
        ):
            score = read_score(f"{pair[1]} {pair[2]}")
    if score and score.form == "lone" and len(numbers[0]) == 2 and pegs < 10 and lead.strip():
        score = read_score(" ".join(numbers[0])) if len(kinds) == 2 else None
    if (
        score
        and score.form == "lone"
        and lead.strip(" -([")
        and not re.search("score|result|feedback|hint", lead)
    ):
        score = None
    if score is None:
        is_doubtful = any(float(number[:9]) <= pegs for number in numbers)
        return Reply(doubt=_UNCLEAR if is_doubtful else None)
    return Reply(
        score._replace(exact=score.near, near=score.exact) if kinds == ["near", "exact"] else score,
        is_bare=not kinds,
    )
