"""A legend of key pegs, such as `O = right place, X = wrong place`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from mastermind.notation.keys import Marks
from mastermind.notation.labels import is_a_label, meanings_in

_MARK = re.compile(  # a sign or a capital, and what leads to its meaning: `O = `, `'+' means `
    r"""(?<![^\s(])['"]?([^\w\s'"(),:=|]|[A-Zxo])\ufe0f?['"]?"""
    r"""(?: *[=:] *| +(?:-+>?|means) +|  +|(?<![\x00-\x7f]) |(?<=[?']) )"""
)


class Legend(NamedTuple):
    marks: Marks | None = None
    lines: frozenset[str] = frozenset()  # those that give these marks, and say nothing else


def legend_in(texts: Iterable[str]) -> Legend:
    """The two marks that these lines explain. The first mark that is given each meaning holds."""
    marks: dict[str, str] = {}  # by their meanings, "exact" and "near"
    legend_lines = set()
    for text in texts:
        before, *marks_and_words = _MARK.split(text)
        says_nothing_else = bool(marks_and_words) and not before.strip()
        for mark, words in zip(marks_and_words[::2], marks_and_words[1::2]):
            meanings = meanings_in(words)
            if len(meanings) == 1:
                marks.setdefault(meanings[0], mark.lower())
            if len(meanings) != 1 or marks[meanings[0]] != mark.lower() or not is_a_label(words):
                says_nothing_else = False
        if says_nothing_else:
            legend_lines.add(text)
    if len(set(marks.values())) < 2:
        return Legend()
    return Legend((marks["exact"], marks["near"]), frozenset(legend_lines))
