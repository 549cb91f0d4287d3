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
            return Response(case, got, again=got, raw=raw)
        return Response(case, None, None, raw, f"gave {raw}, in which no score can be read for certain")
    raw = printable(repr(result)[:200])
    if got := _in_a_value(result, score, case, reading, rule):
        is_bare_pair = result == tuple(got)
        return Response(case, got, again=got, raw="" if is_bare_pair else raw)
    return Response(case, None, None, error=f"gave {raw}, which is no score")


def _in_text(text: str, found: Score, case: Case, rule: Rule) -> Score | None:
    """The score that a printed text gives; None if that is not certain.

    `found` has the numbers that were read from it. If one of the two is missing, it may be a zero, or a word
    such as "all". So a score that is wrong only by that missing number is uncertain. Blank text is all zeros.
    """
    zero_filled = with_zeros(found, rule)
    if found != NO_SCORE:
        is_wrong_only_by_assumed_zero = zero_filled != case.want and found.admits(case.want)
        return None if is_wrong_only_by_assumed_zero else zero_filled
    if any(map(tells_a_win, text.splitlines())):
        return rule.score(case.secret, case.secret)
    written = read_score(text)
    is_written_as_zeros = written and not written.exact and not written.near  # as "nothing" is
    if not text.strip() or is_written_as_zeros:
        return zero_filled
    # Programs tell a win, or no match at all, in words of their own. Those get the benefit of the doubt.
    return case.want if _is_win_or_no_match(case) else None


def _in_a_value(value: Any, found: Score, case: Case, reading: ScoreReading, rule: Rule) -> Score | None:
    """The score that a returned value other than text gives, or None. `found` has the numbers that were read
    from it.
    """
    expects_a_pair = reading.exact.kind == "item" and reading.near
    if expects_a_pair and isinstance(value, list | tuple) and None in found:  # a number is missing
        return None
    is_empty = isinstance(value, Collection) and not value  # no key pegs
    if found != NO_SCORE or is_empty:
        return with_zeros(found, rule)
    # A win, or no match at all, may be told by True or a list of words. That gets the benefit of the doubt.
    may_be_special_answer = isinstance(value, Collection) or value is True
    return case.want if may_be_special_answer and _is_win_or_no_match(case) else None


def _is_win_or_no_match(case: Case) -> bool:
    """Whether it is a case that programs tell in words of their own, which are then taken to be right."""
    return case.secret == case.guess or not any(case.want)
