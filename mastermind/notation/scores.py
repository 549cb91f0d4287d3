"""Scores as people write them: numbers, labelled numbers, key pegs or sentences."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from mastermind.errors import InputError
from mastermind.game import Board, Score
from mastermind.notation.phrases import EXACT_KEYS, NEAR_KEYS, SCORE_NAMES, Said, said_in, settled
from mastermind.notation.words import plural

# What some scores mean depends on the board, or on the rest of their file:
#   pair    both numbers are given
#   lone    one bare number, which only exact-only scoring can use
#   placed  "2 correct": exact-only, or else with no near match
#   total   the second number is labelled as a total
#   signs   key pegs with + for exact and - for near
#   dashes  only dashes: near matches in a file of signs, and empty holes elsewhere
Form = Literal["pair", "lone", "placed", "total", "signs", "dashes"]


class WrittenScore(NamedTuple):
    """A score before a board has been applied to it."""

    exact: int | None
    near: int | None
    form: Form = "pair"


_NUMBER = r"([0-9]{1,6}(?:\.0+)?|[_?])"
_PAIR = re.compile(rf"{_NUMBER}(?:\s*[,/;|]\s*|[-:+]|\s+(?:-\s+)?){_NUMBER}")
_SIGNED = re.compile(r"\+([0-9]{1,2}),? ?-([0-9]{1,2})")
_KEY_FAMILIES = ("xo", "bw", "bc", "*+#o", "🐂🎯🐄🐮", "●•■◉⬤○◯◦□o", "⚫⬛⚪⬜", "🔴⚪", "🟢🟩✅✓✔🟡🟨⚪")
_EMPTY_KEYS = frozenset("-._·❌")
_NOTHING = re.compile(
    r"(?:none|nothing|no (?:match(?:es)?|(?:key )?(?:pegs|stones))|bagels|miss"
    r"|(?:all|every\w*)(?: \w+){0,4} (?:wrong|incorrect))[.!]?|\[]|\(\)|\.\.+"
)
_KEY_WORDS = re.compile(
    r"(?:(?:black|white|bull|cow|fermi|pico|green|yellow|red|large|small|empty|none)\b[ ,'\"]*)+"
)


@lru_cache(maxsize=4096)
def read_score(text: str) -> WrittenScore | None:
    """The score that all of `text` spells, if any."""
    text = " ".join(text.lower().replace("\ufe0f", "").split())
    if _NOTHING.fullmatch(text):
        return WrittenScore(0, 0)
    text = text.rstrip(".!;, ").strip("\"'")
    if text[:1] + text[-1:] in ("()", "[]", "{}"):
        text = text[1:-1].strip()
    return _numbers(text) or read_key_pegs(text) or score_said(said_in(text), text)


def read_number(text: str) -> int | None:
    """One number of a score; None for `_`."""
    if not re.fullmatch(_NUMBER, text):
        raise ValueError(text)
    return None if text in "_?" else int(float(text))


def _numbers(text: str) -> WrittenScore | None:
    if found := _PAIR.fullmatch(text) or _SIGNED.fullmatch(text):
        return WrittenScore(read_number(found[1]), read_number(found[2]))
    if text not in "_?" and re.fullmatch(_NUMBER, text):
        return WrittenScore(read_number(text), None, "lone")
    return None


def score_said(said: Said, text: str) -> WrittenScore | None:
    """The score that labelled numbers make. A number that is left out is 0."""
    if not (numbers := settled(said)):
        return None
    exact, near = numbers.get("exact"), numbers.get("near")
    is_sentence = bool(re.search(r"\b(is|are)\b|^no", text))
    if "total" in numbers:
        return WrittenScore(exact, numbers["total"], "total")
    if "present" in numbers:  # in a sentence, "correct" says nothing about the place
        if is_sentence:
            return (
                WrittenScore(numbers["present"], None, "lone") if numbers["present"] else WrittenScore(0, 0)
            )
        return WrittenScore(numbers["present"], None, "placed")
    if near is None and not is_sentence and re.search("correct|right|exact|place", text):
        return WrittenScore(exact, None, "placed")
    if numbers == {"exact": 0} and re.search(r"\b(is|are)\b.*(place|position|spot)", text):
        return WrittenScore(0, None)  # "no digit is well placed" says nothing of the others
    # "Two are correct, one is misplaced" may be two matches or three.
    if said[0][0] == "present" and near and is_sentence:
        is_among = re.search(" of (them|which|these)", text) or near == exact
        return WrittenScore(said[0][1] - near, near) if is_among and near <= said[0][1] else None
    return WrittenScore(exact or 0, near or 0)


def read_key_pegs(text: str) -> WrittenScore | None:
    """A sign or a word for each key peg, in small letters."""
    words = re.findall(r"[^\s,'\"]+", text)
    if text in ("[]", "()"):
        return WrittenScore(0, 0)
    if _KEY_WORDS.fullmatch(text.lstrip("'\"")):
        exact, near = (len(re.findall(name, text)) for name in SCORE_NAMES.values())
        families = ("black white red", "bull cow", "fermi pico", "green yellow", "large small")
        is_one_family = any(set(words) - {"empty", "none"} <= set(family.split()) for family in families)
        return WrittenScore(exact, near) if is_one_family and not {"black", "red"} <= set(words) else None
    keys = "".join(words)
    # Pegs and key pegs may be written alike, so key pegs must be of one family, and all joined or all apart.
    if not keys or len(words) not in (1, len(keys)):
        return None
    if not any(set(keys) <= {*kind, *_EMPTY_KEYS} for kind in _KEY_FAMILIES):
        return None
    if any(len(kind.intersection(keys)) > 1 for kind in (EXACT_KEYS, NEAR_KEYS)):
        return None  # two marks would mean the same, so one of them means something else
    exact, near = (sum(key in kind for key in keys) for kind in (EXACT_KEYS, NEAR_KEYS))
    if set(keys) <= set("+-._"):
        return WrittenScore(exact, keys.count("-"), "signs" if exact else "dashes")
    return WrittenScore(exact, near)


def score_on(board: Board, reading: WrittenScore, signs: bool = False, is_bounded: bool = True) -> Score:
    """What a reading means on `board`. `signs` says that its file marks key pegs with + and -."""
    exact, near, form = reading
    if form == "dashes" and not signs:
        near = 0
    if is_bounded and (problem := excess_of(board, Score(exact, near))):
        raise InputError(problem)
    if board.rule.second is None:
        return Score(exact, None)
    if form == "lone":
        raise InputError(f"{board.scoring} scoring needs two numbers, such as (1,0), and this score has one")
    if form in ("placed", "total") and exact is not None:
        if near is not None and near < exact:
            raise InputError(f"a total of {near} is less than its {plural(exact, 'exact match')}")
        return board.rule.report(exact, exact if near is None else near)
    return Score(exact, near)


def excess_of(board: Board, score: Score) -> str | None:
    number = max(score.exact or 0, score.near or 0)
    return (
        f"a score of {number} is more than the {plural(board.pegs, 'peg')} of a code"
        if number > board.pegs
        else None
    )
