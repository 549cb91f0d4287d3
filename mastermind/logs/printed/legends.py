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
    """The two key pegs that these lines explain, as `O = right place, X = wrong place` does.

    If several marks are given one meaning, the first holds.
    """
    marks: dict[str, str] = {}  # by their meanings, "exact" and "near"
    legend_lines = set()
    for text in texts:
        before, *rest = _MARK.split(text)  # `rest` is a mark, its words, the next mark, and so on
        is_only_a_legend = bool(rest) and not before.strip()
        for mark, words in zip(rest[::2], rest[1::2]):
            meanings = meanings_in(words)
            if len(meanings) != 1:
                is_only_a_legend = False
                continue
            first_mark = marks.setdefault(meanings[0], mark.lower())
            if first_mark != mark.lower() or not is_a_label(words):
                is_only_a_legend = False
        if is_only_a_legend:
            legend_lines.add(text)
    if len(set(marks.values())) < 2:
        return Legend()
    return Legend((marks["exact"], marks["near"]), frozenset(legend_lines))
