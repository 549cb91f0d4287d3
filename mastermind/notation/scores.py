"""Scores as people write them: numbers, labelled numbers, key pegs or sentences."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from mastermind.errors import InputError
from mastermind.game import Board, Score
from mastermind.notation import vocabulary as words
from mastermind.notation.phrases import counts_in, kinds_named, roles_of
from mastermind.notation.vocabulary import compiled, says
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

    @property
    def largest(self) -> int:
        return max(self.exact or 0, self.near or 0)


_NUMBER = r"([0-9]{1,6}(?:\.0+)?|[_?])"
_PAIR = re.compile(rf"{_NUMBER}(?:\s*[,/;|]\s*|[-:+]|\s+(?:-\s+)?){_NUMBER}")
_SIGNED = re.compile(r"\+([0-9]{1,2}),? ?-([0-9]{1,2})")
_NOTHING = rf"(?:{words.NOTHING})[.!]?|\[]|\(\)|\.\.+"


@lru_cache(maxsize=4096)
def read_score(text: str) -> WrittenScore | None:
    """The score that all of `text` spells, if any."""
    text = " ".join(text.lower().replace("\ufe0f", "").split())
    if compiled(_NOTHING).fullmatch(text):
        return WrittenScore(0, 0)
    text = text.rstrip(".!;, ").strip("\"'")
    if text[:1] + text[-1:] in ("()", "[]", "{}"):
        text = text[1:-1].strip()
    return _numbers(text) or read_key_pegs(text) or read_labelled(text)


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


def read_labelled(text: str) -> WrittenScore | None:
    """The score that labelled numbers make. A number that is left out is 0."""
    counts = counts_in(text)
    if not (roles := roles_of(counts)) or says(text, words.BOUND):
        return None
    numbers = {role: count.number for role, count in zip(roles, counts)}
    if len(counts) == 1 and len(kinds_named(text)) > 1:
        return None  # in "1 black, l white" a number was not understood
    exact, near = numbers.get("exact"), numbers.get("near")
    is_sentence = says(text, r"\b(is|are)\b|^no")
    if "total" in numbers:
        return WrittenScore(exact, numbers["total"], "total")
    if (present := numbers.get("present")) is not None:
        if not is_sentence:
            return WrittenScore(present, None, "placed")
        # In a sentence, "correct" says nothing about the place.
        return WrittenScore(present, None, "lone") if present else WrittenScore(0, 0)
    if near is None and not is_sentence and says(text, "correct|right|exact|place"):
        return WrittenScore(exact, None, "placed")
    if numbers == {"exact": 0} and says(text, rf"\b(is|are)\b.*{words.PLACE}"):
        return WrittenScore(0, None)  # "no digit is well placed" says nothing of the others
    if (counts[0].meaning, roles[0]) == ("present", "exact") and exact is not None and near and is_sentence:
        # "Two are correct, one is misplaced" may be two matches or three.
        is_among = says(text, " of (them|which|these)") or near == exact
        return WrittenScore(exact - near, near) if is_among and near <= exact else None
    return WrittenScore(exact or 0, near or 0)


def read_key_pegs(text: str) -> WrittenScore | None:
    """A sign or a word for each key peg, in small letters."""
    parts = re.findall(r"[^\s,'\"]+", text)
    if text in ("[]", "()"):
        return WrittenScore(0, 0)
    if parts and any(set(parts) <= {*family.split(), "empty", "none"} for family in words.KEY_WORD_FAMILIES):
        exact, near = (len(compiled(name).findall(text)) for name in words.NAMES.values())
        return WrittenScore(exact, near)
    keys = "".join(parts)
    # Pegs and key pegs may be written alike, so key pegs must be of one family, and all joined or all apart.
    if not keys or len(parts) not in (1, len(keys), 1 + ("," in text)):
        return None
    if not any(set(keys) <= {*family, *words.EMPTY_KEYS} for family in words.KEY_FAMILIES):
        return None
    if any(len(kind.intersection(keys)) > 1 for kind in words.KEYS.values()):
        return None  # two marks would mean the same, so one of them means something else
    exact, near = (sum(key in kind for key in keys) for kind in words.KEYS.values())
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
