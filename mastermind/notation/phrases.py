"""Numbers with labels: `1 black, 2 white`, `cows: 0 bulls: 1`, `1A2B`, or "One is right but wrongly placed".

Each number takes its meaning from the words beside it. Where they are unknown, nothing is guessed.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from mastermind.notation import vocabulary as words
from mastermind.notation.fields import field_of
from mastermind.notation.tokens import Span, without_punctuation
from mastermind.notation.vocabulary import compiled, says

_NAMED = "|".join(words.NAMES.values())
_COUNT = (
    rf"(?<![\d.])\d{{1,6}}(?!\.?\d)|(?<!the )(?<!that )(?<!this )\b(?!no\W*(?:[,.!]"
    rf"|$))(?:{'|'.join(words.NUMBERS)})\b"
    rf"|\b(?:the other|another)\b(?! {words.PLACE})|\ban?(?= (?:{words.PEG}|{_NAMED}))"
)
_PLAIN = rf"(?:(?:{words.PEG}|{words.FILLER}|{words.PRESENT}|{_NAMED}) ?)*"
SCORE_WORD = (
    "|".join(
        (_COUNT, _NAMED, words.PEG, words.FILLER, words.PRESENT, words.PLACE, words.DESCRIPTIONS["absent"])
    )
    + "|"
    + words.any_of(
        r"(?:wrong|incorrect|bad)ly different another (?:mis|dis)placed mis (?:else"
        r"|some)where else total common "
        r"altogether overall regardless or nor at on own proper good code secret \w+n't "
        "no other put sits? located stands? appears? guessed found for to it's b"
    )
)


class Labelled(NamedTuple):
    """A number. It means exact, near, total or absent; present or colour if its label tells no place."""

    meaning: str | None
    number: int
    span: Span


@lru_cache(maxsize=20_000)
def counts_in(text: str) -> tuple[Labelled, ...]:
    found = list(compiled(_COUNT).finditer(text))
    edges = [0, *(edge for count in found for edge in count.span()), len(text)]
    gaps = [text[start:end].lower() for start, end in zip(edges[::2], edges[1::2])]
    before, after = _meanings(gaps[:-1], are_before=True), _meanings(gaps[1:], are_before=False)
    # Labels stand all before their numbers or all after them. A colon breaks a tie.
    lead = len(set(before) - {None}) - len(set(after) - {None})
    colons = [gap.rstrip().endswith((":", "=", "?")) for gap in gaps]
    meanings = before if lead > 0 or (lead == 0 and (colons[0] or sum(colons[:-1]) > 1)) else after
    return tuple(
        Labelled(
            meaning,
            int(count[0]) if count[0].isdecimal() else words.NUMBERS.get(count[0].lower(), 1),
            count.span(),
        )
        for meaning, count in zip(meanings, found)
    )


def _meanings(gaps: list[str], are_before: bool) -> list[str | None]:
    """Of a gap that holds several sentences, only the one that touches the number counts."""
    labels = []
    for gap in gaps:
        if are_before:
            sentence = re.split(r"[.!?] |^\s*\(.*?\)(?=.*\w)", gap.rstrip(" ?:"))[-1]
        else:
            sentence = re.split(r"[.!?] ", gap)[0]
        labels.append(without_punctuation(sentence))
    letters = [label.rpartition(" ")[2] if are_before else label.partition(" ")[0] for label in labels[:2]]
    for pair in words.LETTER_PAIRS:
        if sorted(letters) == sorted(pair):
            return ["exact" if letter == pair[0] else "near" for letter in letters] + _meanings(
                gaps[2:], are_before
            )
    return list(map(meaning_in, labels))


def described_in(label: str) -> str | None:
    return next((kind for kind, entry in words.DESCRIPTIONS.items() if says(label, entry)), None)


@lru_cache(maxsize=20_000)
def meaning_in(label: str) -> str | None:
    signs = {sign for sign in label if not sign.isascii()}
    named = kinds_named(label) or [kind for kind, keys in words.KEYS.items() if signs & keys]
    described = described_in(label)
    if len(named) > 1:
        return None
    if named and described in ("exact", "near") and described != named[0]:
        return described if says(label, r"\b(?:exact|perfect|near|full|partial)ly|\bnot\b") else None
    if named and not says(label, r"\bnot\b"):
        return named[0]
    if described:
        return described
    if says(label, words.PRESENT) and compiled(_PLAIN).fullmatch(label):
        return (
            "colour" if says(label, r"colou?rs?\b(?! (is|are))|\b(more|other|also|present)\b") else "present"
        )
    return words.LONE_LETTERS.get(label) or (field if (field := field_of(label)) in words.NAMES else None)


def kinds_named(text: str) -> list[str]:
    """Exact and near, in the order in which a text names them."""
    places = {
        kind: found.start() for kind, name in words.NAMES.items() if (found := compiled(name).search(text))
    }
    return sorted(places, key=places.__getitem__)


def roles_of(counts: Sequence[Labelled]) -> Sequence[str | None] | None:
    """What each number is to the score, or None if the numbers may be read in two ways."""
    meanings = [count.meaning for count in counts]
    if len(set(meanings)) < len(meanings):
        return None
    if "exact" in meanings and "near" in meanings:  # whatever else is counted adds nothing
        return [meaning if meaning in words.NAMES else None for meaning in meanings]
    match meanings:
        case ["exact" | "near" | "present"] | ["exact", "total"] | ["total", "exact"]:
            return meanings
        case ["present", "exact"]:
            return ["total", "exact"]
        case ["exact", "colour"] | ["present", "near" | "colour"]:
            return ["exact", "near"]
        case ["present", "near" | "colour", "absent"]:
            return ["exact", "near", None]
        case ["colour", "exact"] | ["near", "present"]:
            return ["near", "exact"]
        case ["colour"] if counts[0].number == 0:
            return ["present"]
    return None
