"""Reading the score in a game's reply."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mastermind.game import Code, Rule, Score
from mastermind.grading.games.runs import Exchange
from mastermind.grading.result_numbers import (
    NumberPlace,
    Numbers,
    labelled_numbers,
    numbers_in,
    where_all_agree,
    word_counts,
)
from mastermind.grading.results import ScoreReading
from mastermind.logs.printed.patterns import LineScore, Patterns
from mastermind.logs.printed.templates import read_pattern
from mastermind.notation.lines import painted, without_escapes


class ReplyLayout(NamedTuple):
    """Which part of a reply tells of the last guess."""

    is_redrawn: bool = False  # then only the lines that are new do
    constant_lines: frozenset[str] = frozenset()  # lines that come with every reply
    echoes: int = 0  # how often it repeats the guess
    patterns: Patterns | None = None
    has_signs: bool = False  # its key pegs are + and -, so that a dash is no empty hole

    def numbers(self, exchange: Exchange) -> Numbers:
        """The numbers in a reply.

        With the user's patterns, they are those that the patterns find. Otherwise they are all numbers in its
        text apart from echoes of the guess, and the counts of any coloured key pegs.
        """
        lines = self.lines(exchange)
        if self.patterns:
            return where_all_agree([self._labels(score) for score in _scores_matched(self.patterns, lines)])
        text = without_escapes("\n".join(lines))
        if self.echoes:
            text = _echo_of(exchange.guess).sub(" ", text, count=self.echoes)
        return numbers_in(text) | word_counts(_colored_marks(lines))

    def lines(self, exchange: Exchange) -> list[str]:
        """The lines of a reply that are about the last guess.

        Lines that come with every reply are left out. On a redrawn board, so are the lines that were on the
        screen before.
        """
        lines = exchange.reply.printed.splitlines()
        if self.is_redrawn:
            lines = list((Counter(lines) - Counter(exchange.before.printed.splitlines())).elements())
        return [line for line in lines if line not in self.constant_lines]

    def _labels(self, line_score: LineScore) -> Numbers:
        """The numbers of a score that a pattern has found, each under its label."""
        if line_score.part:  # the line has only one of the two numbers, as in `Cows: 2`
            meaning, number = line_score.part
            return {NumberPlace("label", meaning): number}
        score = line_score.score
        if score.form == "dashes" and not self.has_signs:  # in a game with no +, `----` is four empty holes
            score = score._replace(near=0)
        return labelled_numbers(score)


class ReplyReader(NamedTuple):
    layout: ReplyLayout
    reading: ScoreReading
    rule: Rule

    def score(self, exchange: Exchange) -> Score:
        """The score in a reply. A number that it does not have is None."""
        return self.reading.score(self.layout.numbers(exchange), self.rule)


def layouts_of(exchanges: Sequence[Exchange], patterns: Sequence[str]) -> list[ReplyLayout]:
    """The two layouts that these replies may have: each stands alone, or each draws the board again."""
    if patterns:
        compiled = Patterns(map(read_pattern, patterns))
        lines = [line for exchange in exchanges for line in exchange.reply.lines]
        has_signs = any(line_score.score.form == "signs" for line_score in _scores_matched(compiled, lines))
        return [
            ReplyLayout(is_redrawn, patterns=compiled, has_signs=has_signs) for is_redrawn in (False, True)
        ]
    fixed = frozenset.intersection(*(frozenset(each.reply.printed.splitlines()) for each in exchanges))
    return [_with_echoes(ReplyLayout(is_redrawn, fixed), exchanges) for is_redrawn in (False, True)]


def _with_echoes(layout: ReplyLayout, exchanges: Sequence[Exchange]) -> ReplyLayout:
    """The layout, with the number of times that every reply repeats its guess."""
    texts = ((each.guess, without_escapes("\n".join(layout.lines(each)))) for each in exchanges)
    return layout._replace(echoes=min(len(_echo_of(guess).findall(text)) for guess, text in texts))


def _echo_of(guess: Code) -> re.Pattern[str]:
    """An expression for a guess as a game may repeat it: `1123`, `[1, 1, 2, 3]` or `| 1 | 1 | 2 | 3 |`."""
    pegs = r"[^\w\n]*".join(map(re.escape, guess))
    return re.compile(rf"(?<!\w){pegs}(?!\w)", re.IGNORECASE)


def _colored_marks(lines: Sequence[str]) -> Iterator[str]:
    """A word such as `colour 31 *` for each character in a coloured row of marks, so that it
    can be counted.
    """
    for line in lines:
        for color, stretch in painted(line):
            if len(set(stretch)) <= 2:  # one mark, and perhaps spaces
                yield from (f"colour {color} {char}" for char in stretch if not char.isspace())


def _scores_matched(patterns: Patterns, lines: Sequence[str]) -> list[LineScore]:
    """The score that the first matching pattern finds in each line, where it finds one."""
    first_matches = [matches[0] for matches in map(patterns.matches, lines) if matches]
    return [match.line_score for match in first_matches if match.line_score]
