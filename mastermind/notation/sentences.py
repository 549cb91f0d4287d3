"""Scores as the English sentences of "crack the lock" puzzles, read and written."""

import re

from mastermind.game import Board, Score
from mastermind.game.palette import is_number

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBERS = {word: n for n, word in enumerate(_SMALL)} | dict.fromkeys(
    ("zero", "none", "nothing", "neither"), 0
)
_COUNTS = NUMBERS | {"the other": 1, "another": 1}
_COUNT = re.compile(rf"\b({'|'.join(_COUNTS)}|[0-9]{{1,2}})\b")
_PLACE = r"(?:place[ds]?|position(?:ed|s)?|spots?|slots?|order|locations?)"
_MEANINGS = {
    "total": r"\bin (?:all|total)\b",
    "near": rf"\b(?:wrong(?:ly)?|incorrect(?:ly)?|badly|different|out of) {_PLACE}|\bmis-?placed|\belsewhere"
    rf"|(?:\bnot|n't) (?:\w+ ){{0,3}}{_PLACE}|\b{_PLACE} (?:is )?(?:wrong|incorrect)",
    "exact": rf"\b{_PLACE}",
    "absent": r"\b(?:wrong|incorrect|not|absent)\b|n't",
    "present": r"\b(?:correct|right|match|matches|present|in the code)\b",
}
_ALL_WRONG = re.compile(r"(?:all|every\w*)(?: \w+){0,4} (?:wrong|incorrect)")


def read_sentence(text: str) -> Score | None:
    """The score in "Two are correct, but one is well placed". `near` is None if no place is named."""
    text = " ".join(re.findall(r"[\w']+", text.lower())).replace("mis placed", "misplaced")
    if _ALL_WRONG.fullmatch(text):
        return Score(0, 0)
    lead, *parts = _COUNT.split(text)
    if lead.strip() not in ("", "only", "just", "exactly"):
        return None
    said: dict[str, int] = {}
    for count, clause in zip(parts[::2], parts[1::2]):
        meaning = next((name for name, pattern in _MEANINGS.items() if re.search(pattern, clause)), None)
        if meaning is None or meaning in said:
            return None
        said[meaning] = _COUNTS[count] if count in _COUNTS else int(count)
    if re.search(" of (them|which|these) ", text) and said.keys() == {"present", "near"}:
        said["exact"] = said["present"] - said["near"]
    return _score(said) if min(said.values(), default=0) >= 0 else None


def _score(said: dict[str, int]) -> Score | None:
    exact, near, present = said.get("exact"), said.get("near"), said.get("present")
    if "total" in said:
        return Score(exact or 0, said["total"])
    if exact is None and near is None:
        return None if present is None else Score(present, None if present else 0)
    if present is None:
        return Score(exact or 0, near or 0)
    if exact is None:  # "two are correct, one is misplaced" may mean two matches or three
        return Score(0, near) if near == present else Score(present, 0) if near == 0 else None
    return Score(exact, present - exact) if exact <= present and near in (None, present - exact) else None


def write_sentence(score: Score, board: Board) -> str:
    noun = "digit" if all(is_number(color) and len(color) == 1 for color in board.colors) else "peg"

    def some(count: int) -> str:
        return f"{_SMALL[count] if count < len(_SMALL) else count} {noun}{' is' if count < 2 else 's are'}"

    exact, near = score.exact or 0, score.near or 0
    if board.rule.second is None:
        clauses = [f"{some(exact)} well placed"]
    elif board.rule.second == "total" and near:
        clauses = [f"{some(exact)} well placed", f"{some(near)} correct in all"]
    else:
        kinds = ((exact, "and well placed"), (near, "but wrongly placed"))
        clauses = [f"{some(count)} correct {where}" for count, where in kinds if count]
    return (", and ".join(clauses) or "nothing is correct").capitalize() + "."
