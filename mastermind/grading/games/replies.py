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
    uses_plus_and_minus: bool = False  # as its key pegs, so that a dash is no empty hole

    def numbers(self, exchange: Exchange) -> Numbers:
        """The numbers in a reply.

        With the user's patterns, they are those that the patterns find. Otherwise they are all numbers in its
        text apart from echoes of the guess, and the counts of any coloured key pegs.
        """
        lines = self.lines(exchange)
        if self.patterns:
            return where_all_agree(
                [self._numbers_by_label(score) for score in _scores_matched(self.patterns, lines)]
            )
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

    def _numbers_by_label(self, line_score: LineScore) -> Numbers:
        """The numbers that a pattern has found in one line, under the keys EXACT, NEAR or TOTAL."""
        if line_score.single_number:  # the line has only one of the two numbers, as in `Cows: 2`
            meaning, number = line_score.single_number
            return {} if number is None else {NumberPlace("label", meaning): number}
        score = line_score.score
        # `----` is four near matches in a game whose key pegs are + and -. Elsewhere it is four empty holes.
        is_all_empty_holes = score.form == "dashes" and not self.uses_plus_and_minus
        return labelled_numbers(score._replace(near=0) if is_all_empty_holes else score)


class ReplyReader(NamedTuple):
    layout: ReplyLayout
    reading: ScoreReading
    rule: Rule

    def score(self, exchange: Exchange) -> Score:
        """The score in a reply. A number that it does not have is None."""
        return self.reading.score(self.layout.numbers(exchange), self.rule)


def layouts_of(exchanges: Sequence[Exchange], patterns: Sequence[str]) -> list[ReplyLayout]:
    """The two layouts that these replies may have: each stands alone, or each draws the board again.

    If the user has given `patterns`, those find the score. Otherwise a layout leaves out what cannot be the
    score: the lines that come with every reply, and the echo of the guess.
    """
    if patterns:
        layout = _layout_by_patterns(exchanges, patterns)
        return [layout, layout._replace(is_redrawn=True)]
    lines_by_reply = (frozenset(each.reply.printed.splitlines()) for each in exchanges)
    layout = ReplyLayout(constant_lines=frozenset.intersection(*lines_by_reply))
    return [_with_echoes(layout, exchanges), _with_echoes(layout._replace(is_redrawn=True), exchanges)]


def _layout_by_patterns(exchanges: Sequence[Exchange], patterns: Sequence[str]) -> ReplyLayout:
    """A layout that reads by the user's patterns. It notes whether any reply has key pegs such as `+--`."""
    compiled = Patterns(map(read_pattern, patterns))
    lines = [line for exchange in exchanges for line in exchange.reply.lines]
    forms = {line_score.score.form for line_score in _scores_matched(compiled, lines)}
    return ReplyLayout(patterns=compiled, uses_plus_and_minus="signs" in forms)


def _with_echoes(layout: ReplyLayout, exchanges: Sequence[Exchange]) -> ReplyLayout:
    """The layout, with the number of times that every reply repeats its guess."""
    texts = ((each.guess, without_escapes("\n".join(layout.lines(each)))) for each in exchanges)
    return layout._replace(echoes=min(len(_echo_of(guess).findall(text)) for guess, text in texts))


def _echo_of(guess: Code) -> re.Pattern[str]:
    """An expression for a guess as a game may repeat it: `1123`, `[1, 1, 2, 3]` or `| 1 | 1 | 2 | 3 |`."""
    pegs = r"[^\w\n]*".join(map(re.escape, guess))
    return re.compile(rf"(?<!\w){pegs}(?!\w)", re.IGNORECASE)


def _colored_marks(lines: Sequence[str]) -> Iterator[str]:
    """Yields a name for each coloured key peg, so that pegs which differ only in colour can be counted apart.

    A red star becomes `colour 31 *`, where 31 is the terminal's number for red.
    """
    for line in lines:
        for color, stretch in painted(line):
            if len(set(stretch)) <= 2:  # one mark, and perhaps spaces
                yield from (f"colour {color} {char}" for char in stretch if not char.isspace())


def _scores_matched(patterns: Patterns, lines: Sequence[str]) -> list[LineScore]:
    """The score that the first matching pattern finds in each line, where it finds one."""
    first_matches = [matches[0] for matches in map(patterns.matches, lines) if matches]
    return [match.line_score for match in first_matches if match.line_score]
