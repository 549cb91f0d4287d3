"""What a scorer gave for one case."""

from collections.abc import Collection
from typing import Any, NamedTuple

from mastermind.errors import printable, quoted
from mastermind.game import Rule, Score
from mastermind.grading.result_numbers import numbers_in
from mastermind.grading.results import NO_SCORE, ScoreReading, with_zeros
from mastermind.grading.scorers.cases import Case
from mastermind.logs.printed.statements import tells_a_win
from mastermind.notation.scores import read_score


class Response(NamedTuple):
    case: Case
    got: Score | None
    again: Score | None  # from a second call, if the first changed the secret
    raw: str = ""  # the result that `got` was read from, if it shows more than that
    error: str | None = None  # why there is no score

    @property
    def is_right(self) -> bool:
        return self.got == self.again == self.case.want


def response_to(case: Case, result: Any, reading: ScoreReading, rule: Rule) -> Response:
    """Reads the result of a function, or the output of a script."""
    score = reading.score(numbers_in(result), rule)
    if isinstance(result, str):
        raw = quoted(" ".join(result.split()), 200)
        if got := _in_text(result, score, case, rule):
            return Response(case, got, got, raw)
        return Response(case, None, None, raw, f"gave {raw}, in which no score can be read for certain")
    raw = printable(repr(result)[:200])
    if got := _in_a_value(result, score, case, reading, rule):
        return Response(case, got, got, "" if result == tuple(got) else raw)
    return Response(case, None, None, error=f"gave {raw}, which is no score")


def _in_text(text: str, found: Score, case: Case, rule: Rule) -> Score | None:
    """The score that a text gives, of which a reading has `found` some numbers; None if that is not certain.

    A missing number may be a zero, or a word such as "all", so it never counts against a scorer.
    """
    zero_filled = with_zeros(found, rule)
    if found != NO_SCORE:
        is_wrong_only_by_assumed_zero = zero_filled != case.want and found.admits(case.want)
        return None if is_wrong_only_by_assumed_zero else zero_filled
    if any(map(tells_a_win, text.splitlines())):
        return rule.score(case.secret, case.secret)
    written = read_score(text)
    says_no_match = not text.strip() or (written and not (written.exact or written.near))
    if says_no_match:
        return zero_filled
    return case.want if _is_win_or_no_match(case) else None


def _in_a_value(value: Any, found: Score, case: Case, reading: ScoreReading, rule: Rule) -> Score | None:
    """The score that a result other than text gives, of which a reading has `found` some numbers; or None."""
    is_a_pair_with_a_gap = reading.exact.kind == "item" and reading.near and None in found
    if is_a_pair_with_a_gap and isinstance(value, list | tuple):
        return None
    is_empty = isinstance(value, Collection) and not value  # no key pegs
    if found != NO_SCORE or is_empty:
        return with_zeros(found, rule)
    may_say_so = isinstance(value, Collection) or value is True
    return case.want if may_say_so and _is_win_or_no_match(case) else None


def _is_win_or_no_match(case: Case) -> bool:
    """Whether it is a case that programs tell in words of their own, which are then taken to be right."""
    return case.secret == case.guess or not any(case.want)
