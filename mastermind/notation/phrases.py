"""Scores in words: `1 black, 2 white`, `cows: 0 bulls: 1`, `1A2B`, or "One is right but wrongly placed".

Each number takes its meaning from the words beside it. Where they are unknown, nothing is guessed.
"""

import re
from typing import Any, Literal, cast

from mastermind.notation.fields import field_of

Meaning = Literal["exact", "near", "total", "present", "absent", "colour"]
Said = tuple[tuple[Meaning | None, int], ...]

SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

_NUMBERS = {word: n for n, word in enumerate(SMALL)} | dict.fromkeys(
    ("zero", "none", "nothing", "neither"), 0
)
_THING = r"(?:digit|number|peg|colou?r|letter|bull|cow|black|white|large|small)"
_COUNT = re.compile(
    rf"((?<![\d.])\d{{1,6}}(?!\.?\d)|\b(?:{'|'.join(_NUMBERS)}|the other|another|an?(?= {_THING}))\b)"
)
_PLACE = r"(?:place[ds]?|placement|pos|position(?:ed|s)?|spots?|slots?|order|locations?|holes?)\b"
SCORE_NAMES: dict[Meaning, str] = {
    "exact": r"\b(?:bulls?|blacks?|greens?|reds?|exact(?:ly|s)?|hits?"
    r"|strikes?|fermis?|perfect(?:ly)?|large|dead|full)\b",
    "near": r"\b(?:cows?|whites?|yellows?|near(?:ly|s)?|blows?|balls?|picos?|partial(?:ly|s)?|almost|close"
    r"|small|inexact|injured|wounded)\b",
}
_DESCRIPTIONS: dict[Meaning, str] = {
    "total": r"\bin all\b|\btotal\b|\bin common\b|\baltogether\b",
    "near": r"\b(?:wrong(?:ly)?|incorrect(?:ly)?|badly|different"
    rf"|an?other|out of) {_PLACE}|\b(?:mis ?|dis)placed"
    rf"|\belsewhere|(?:\bnot|n't) (?:\w+ ){{0,3}}{_PLACE}|\b{_PLACE} (?:is )?(?:wrong|incorrect)"
    r"|\b(?:colou?r|digit|number|value)s? only\b"
    r"|\bonly (?:\w+ ){0,2}colou?r|\bin (?:correct |right )?colou?r$",
    "exact": rf"\b{_PLACE}",
    "absent": r"\b(?:wrong|incorrect|not|absent|miss(?:es|ed|ing)?|empty|blanks?|outs?)\b|n't",
}
# "Correct" says nothing of the place. With any word but these beside it, it may mean anything.
_PRESENT = re.compile(r"\b(?:correct|right|match(?:es|ed|ing)?|present|in the (?:code|number|secret))\b")
_PLAIN = re.compile(
    rf"(?:(?:{_THING}s?|is|are|was|were|and|but|only|just|of|which|them|these|those|with|you|i|have|has|got|the"
    r"|there|more|other|also|result|feedback|score|hint|guess|your|that|key|stones?)\b ?)*"
)
_LETTER_PAIRS = ("ab", "bw", "bc", "rw", "gy", "en", "xo", "sb", "hb")  # exact first
_LONE_LETTERS: dict[str, Meaning] = {"a": "exact", "w": "near", "c": "near"}
EXACT_KEYS = frozenset("xb*+#●•■◉⬤⚫⬛🟢🟩🔴✓✔✅🐂🎯")
NEAR_KEYS = frozenset("owc○◯◦□⚪⬜🟡🟨🐄🐮")


def said_in(text: str) -> Said:
    """Each number of a text in small letters, with its meaning if that is known."""
    parts = _COUNT.split(text)
    counts = [int(count) if count.isdigit() else _NUMBERS.get(count, 1) for count in parts[1::2]]
    gaps = parts[::2]
    before, after = _meanings(gaps[:-1], last=True), _meanings(gaps[1:], last=False)

    def merit(meanings: list[Meaning | None], breaks_ties: bool) -> tuple[int, bool]:
        return len(set(meanings) - {None}), breaks_ties

    has_colon = bool(counts) and gaps[0].rstrip().endswith((":", "="))
    chosen = before if merit(before, has_colon) > merit(after, not has_colon) else after
    named = {kind for kind, name in SCORE_NAMES.items() if re.search(name, text)}
    # A name with no number, as in "1 black, l white", is a part of the score that was not understood.
    missing: Said = ((None, 0),) if len(counts) == 1 and len(named) > 1 else ()
    return (*zip(chosen, counts), *missing)


def _meanings(gaps: list[str], last: bool) -> list[Meaning | None]:
    """Of a gap that holds several sentences, only the one that touches the number counts."""
    labels = []
    for gap in gaps:
        sentences = re.split(r"[.!?] ", gap.rstrip(" ?") if last else gap)
        labels.append(
            " ".join(re.findall(r"[\w']+|[^\x00-\x7f]", sentences[-1 if last else 0].replace("_", " ")))
        )
    letters = [label.rpartition(" ")[2] if last else label.partition(" ")[0] for label in labels]
    for pair in _LETTER_PAIRS:
        if sorted(letters[:2]) == sorted(pair):
            return ["exact" if letter == pair[0] else "near" for letter in letters[:2]] + list(
                map(meaning_in, labels[2:])
            )
    return list(map(meaning_in, labels))


def meaning_in(label: str) -> Meaning | None:
    named = [kind for kind, name in SCORE_NAMES.items() if re.search(name, label)]
    keys = [
        kind
        for kind, signs in (("exact", EXACT_KEYS), ("near", NEAR_KEYS))
        if set(label) & signs - set("xbowc")
    ]
    if len(found := named or keys) == 1 and not re.search(r"\bnot\b", label):
        return cast(Meaning, found[0])
    if described := next((kind for kind, words in _DESCRIPTIONS.items() if re.search(words, label)), None):
        return None if len(named) > 1 else described
    if _PRESENT.search(label) and _PLAIN.fullmatch(" ".join(_PRESENT.sub("", label).split())):
        return (
            "colour"
            if re.search(r"colou?rs?\b(?! (is|are))|\b(more|other|also|present)\b", label)
            else "present"
        )
    field = field_of(label)
    return _LONE_LETTERS.get(label) or (
        cast(Meaning, field) if field in ("exact", "near") and not named else None
    )


def settled(said: Said) -> dict[str, int] | None:
    """The numbers as `exact`, `near` and `total`, or as `present` alone; None if they may mean two things."""
    numbers: dict[Any, int] = dict(said)
    if len(numbers) < len(said):
        return None
    if {"exact", "near"} <= numbers.keys():
        return {key: numbers[key] for key in ("exact", "near")}  # whatever else is counted adds nothing
    match [meaning for meaning, _ in said], list(numbers.values()):
        case (["exact" | "near" | "present"] | ["exact", "total"] | ["total", "exact"], _):
            return numbers
        case ["present", "exact"], [total, exact]:
            return {"exact": exact, "total": total}
        case (["exact", "colour"], [exact, near]) | (["colour", "exact"], [near, exact]):
            return {"exact": exact, "near": near}
        case (["present", "near" | "colour", *_], [exact, near, *_]) | (["near", "present"], [near, exact]):
            return {"exact": exact, "near": near}
        case ["colour"], [0]:
            return {"present": 0}
    return None
