"""Scores as people write them: numbers, labelled numbers, key pegs or sentences."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from mastermind.errors import InputError
from mastermind.game import Board, Score
from mastermind.notation.fields import field_of
from mastermind.notation.sentences import NUMBERS, read_sentence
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
_COUNT = re.compile(rf"([0-9]{{1,6}}|\b(?:{'|'.join(NUMBERS)})\b)")
_LETTER_PAIRS = ("ab", "bw", "bc", "rw", "gy", "en", "xo", "sb", "hb")  # exact first
_LONE_LETTERS = {"a": "exact", "w": "near", "c": "near"}
_EXACT_KEYS = frozenset("xb*+●•■◉⬤⚫⬛🟢🟩🔴✓✔✅")
_NEAR_KEYS = frozenset("owc○◯◦□⚪⬜🟡🟨")
_KEY_FAMILIES = ("xo", "bw", "bc", "*+o", "●•■◉⬤○◯◦□o", "⚫⬛⚪⬜", "🔴⚪", "🟢🟩✅✓✔🟡🟨⚪")
_EMPTY_KEYS = frozenset("-._·❌")
_NOTHING = ("none", "nothing", "no match", "no matches", "no pegs", "bagels", "miss", "[]", "()")


@lru_cache(maxsize=4096)
def read_score(text: str) -> WrittenScore | None:
    """The score that all of `text` spells, if any."""
    text = " ".join(text.lower().replace("\ufe0f", "").split())
    if text in _NOTHING:
        return WrittenScore(0, 0)
    if text != "." and set(text) == {"."}:
        return WrittenScore(0, 0)
    text = text.rstrip(".!;, ").strip("\"'")
    if text[:1] + text[-1:] in ("()", "[]", "{}"):
        text = text[1:-1].strip()
    return _numbers(text) or _labelled(text) or _key_pegs(text) or _sentence(text)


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


def _labelled(text: str) -> WrittenScore | None:
    """`1 black, 0 white`, `cows: 0 bulls: 1` and `1A0B`."""
    parts = _COUNT.split(text)
    counts = [NUMBERS[count] if count in NUMBERS else int(count) for count in parts[1::2]]
    before, *between = (part.strip(" ,;:=|/&+-.×\"'") for part in parts[::2])
    if re.search("in (all|total)", text):
        return None
    if not 1 <= len(counts) <= 3 or (before and between[-1]):
        return None
    if before and len(counts) == 1 and not re.search("[:=]", text):
        return None  # "red yellow 1" ends in a colour and a number, not in a labelled number
    labels = [before, *between[:-1]] if before else between
    said = dict(zip(_meanings(labels), counts))
    if len(said) < len(counts) or not said.keys() <= {"exact", "near", "absent"} or said.keys() == {"absent"}:
        return None
    if said.keys() == {"exact"}:
        if re.search(r"\b(is|are)\b", text) or (counts == [0] and re.search("no", text)):
            return None  # a sentence, whose "correct" says nothing about the place
        if re.search("correct|right|exact|place", labels[0]):
            return WrittenScore(said["exact"], None, "placed")
    return WrittenScore(said.get("exact", 0), said.get("near", 0))


def _meanings(labels: list[str]) -> list[str | None]:
    letters = "".join(labels)
    for pair in _LETTER_PAIRS:
        if len(labels) == 2 and all(labels) and letters in (pair, pair[::-1]):
            return ["exact" if label == pair[0] else "near" for label in labels]
    return [_meaning(label) for label in labels]


def _meaning(label: str) -> str | None:
    if label in ("wrong", "absent", "miss", "misses", "empty", "incorrect"):
        return "absent"
    if re.match(r"(\w+ )?(is|are) (correct|right)\b", label):
        return None  # a sentence
    if len(label) == 1 and not label.isascii():
        return "exact" if label in _EXACT_KEYS else "near" if label in _NEAR_KEYS else None
    return _LONE_LETTERS.get(label) or field_of(label)


def _key_pegs(text: str) -> WrittenScore | None:
    words = re.findall(r"[^\s,'\"]+", text)
    if words and all(word in ("black", "white", "bull", "cow", "fermi", "pico") for word in words):
        exact = sum(field_of(word) == "exact" for word in words)
        return WrittenScore(exact, len(words) - exact)
    keys = "".join(words)
    # Pegs and key pegs may be written alike, so key pegs must be of one family, and all joined or all apart.
    if not keys or len(words) not in (1, len(keys)):
        return None
    if not any(set(keys) <= {*kind, *_EMPTY_KEYS} for kind in _KEY_FAMILIES):
        return None
    exact, near = (sum(key in kind for key in keys) for kind in (_EXACT_KEYS, _NEAR_KEYS))
    if set(keys) <= set("+-._"):
        return WrittenScore(exact, keys.count("-"), "signs" if exact else "dashes")
    return WrittenScore(exact, near)


def _sentence(text: str) -> WrittenScore | None:
    score = read_sentence(text)
    if score is None:
        return None
    if score.near is None:
        return WrittenScore(*score, "lone")
    return WrittenScore(*score, "total" if re.search("in (all|total)", text) else "pair")


def score_on(board: Board, reading: WrittenScore, signs: bool = False) -> Score:
    """What a reading means on `board`. `signs` says that its file marks key pegs with + and -."""
    exact, near, form = reading
    if form == "dashes" and not signs:
        near = 0
    for number in (exact, near):
        if number is not None and number > board.pegs:
            raise InputError(f"a score of {number} is more than the {plural(board.pegs, 'peg')} of a code")
    if board.rule.second is None:
        return Score(exact, None)
    if form == "lone":
        raise InputError(f"{board.scoring} scoring needs two numbers, such as (1,0), and this score has one")
    if form in ("placed", "total") and exact is not None:
        if near is not None and near < exact:
            raise InputError(f"a total of {near} is less than its {plural(exact, 'exact match')}")
        return board.rule.report(exact, exact if near is None else near)
    return Score(exact, near)
