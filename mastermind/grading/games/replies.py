"""Reading the score in a game's reply."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mastermind.game import Code, Rule, Score
from mastermind.grading.games.runs import Exchange
from mastermind.grading.results import Numbers, Place, Reading, agreed, counted, labels_of, numbers_in
from mastermind.logs.printed.patterns import LineScore, Patterns
from mastermind.logs.printed.templates import read_pattern
from mastermind.notation.lines import painted, without_escapes


class Layout(NamedTuple):
    """Which part of a reply tells of the last guess."""

    is_redrawn: bool = False  # then only the lines that are new do
    fixed: frozenset[str] = frozenset()  # lines that come with every reply
    echoes: int = 0  # how often it repeats the guess
    patterns: Patterns | None = None
    has_signs: bool = False  # its key pegs are + and -, so that a dash is no empty hole

    def numbers(self, exchange: Exchange) -> Numbers:
        lines = self.lines(exchange)
        if self.patterns:
            return agreed([self._labels(line_score) for line_score in _matched(self.patterns, lines)])
        text = without_escapes("\n".join(lines))
        if self.echoes:
            text = _echo_of(exchange.guess).sub(" ", text, self.echoes)
        colored = (
            f"colour {color} {char}"
            for line in lines
            for color, stretch in painted(line)
            for char in "".join(stretch.split())
            if len(set(stretch)) <= 2
        )
        return numbers_in(text) | counted(colored)

    def lines(self, exchange: Exchange) -> list[str]:
        lines = exchange.reply.printed.splitlines()
        if self.is_redrawn:
            lines = list((Counter(lines) - Counter(exchange.before.printed.splitlines())).elements())
        return [line for line in lines if line not in self.fixed]

    def _labels(self, line_score: LineScore) -> Numbers:
        if line_score.part:
            meaning, number = line_score.part
            return {Place("label", meaning): number}
        is_empty = line_score.score.form == "dashes" and not self.has_signs
        return labels_of(line_score.score._replace(near=0) if is_empty else line_score.score)


class Reader(NamedTuple):
    layout: Layout
    reading: Reading
    rule: Rule

    def score(self, exchange: Exchange) -> Score:
        """A number that the reply does not have is None."""
        return self.reading.score(self.layout.numbers(exchange), self.rule)


def layouts_of(exchanges: Sequence[Exchange], patterns: Sequence[str]) -> list[Layout]:
    """The two that these replies may have: each stands alone, or each draws the board again."""
    if patterns:
        compiled = Patterns(map(read_pattern, patterns))
        lines = [line for exchange in exchanges for line in exchange.reply.lines]
        has_signs = any(line_score.score.form == "signs" for line_score in _matched(compiled, lines))
        return [Layout(is_redrawn, patterns=compiled, has_signs=has_signs) for is_redrawn in (False, True)]
    fixed = frozenset.intersection(*(frozenset(each.reply.printed.splitlines()) for each in exchanges))
    return [_with_echoes(Layout(is_redrawn, fixed), exchanges) for is_redrawn in (False, True)]


def _with_echoes(layout: Layout, exchanges: Sequence[Exchange]) -> Layout:
    texts = ((each.guess, without_escapes("\n".join(layout.lines(each)))) for each in exchanges)
    return layout._replace(echoes=min(len(_echo_of(guess).findall(text)) for guess, text in texts))


def _echo_of(guess: Code) -> re.Pattern[str]:
    """`1123`, `[1, 1, 2, 3]` or `| 1 | 1 | 2 | 3 |`."""
    pegs = r"[^\w\n]*".join(map(re.escape, guess))
    return re.compile(rf"(?<!\w){pegs}(?!\w)", re.IGNORECASE)


def _matched(patterns: Patterns, lines: Sequence[str]) -> list[LineScore]:
    matches = (patterns.matches(line) for line in lines)
    return [said.line_score for each in matches for said in each[:1] if said.line_score]
