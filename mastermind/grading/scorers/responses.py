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
    # From a second call, if the first changed the secret; otherwise the same as `got`.
    got_again: Score | None
    raw: str = ""  # the result that `got` was read from, if it shows more than that
    error: str | None = None  # why there is no score

    @property
    def is_right(self) -> bool:
        return self.got == self.got_again == self.case.want


def response_to(case: Case, result: Any, reading: ScoreReading, rule: Rule) -> Response:
    """Reads the score in a function's result or a script's output.

    If there is none, the response says why.
    """
    found = reading.score(numbers_in(result), rule)  # with None for a number that is not there
    if isinstance(result, str):
        raw = quoted(" ".join(result.split()), 200)
        if score := _in_text(result, found, case, rule):
            return Response(case, got=score, got_again=score, raw=raw)
        error = f"gave {raw}, in which no score can be read for certain"
        return Response(case, got=None, got_again=None, raw=raw, error=error)
    raw = printable(repr(result)[:200])
    if score := _in_a_value(result, found, case, reading, rule):
        is_bare_pair = result == tuple(score)
        return Response(case, got=score, got_again=score, raw="" if is_bare_pair else raw)
    return Response(case, got=None, got_again=None, error=f"gave {raw}, which is no score")


def _in_text(text: str, found: Score, case: Case, rule: Rule) -> Score | None:
    """The score that a printed text gives; None if that is not certain. `found` has the numbers read from it.

    A missing number is taken for 0, as in `2 white`. But a scorer is never failed on that assumption alone,
    since the number may be there in words, as in `all white`.
    """
    if found == NO_SCORE:
        return _in_words(text, case, rule)
    zero_filled = with_zeros(found, rule)
    are_found_numbers_right = found.admits(case.want)
    return None if are_found_numbers_right and zero_filled != case.want else zero_filled


def _in_words(text: str, case: Case, rule: Rule) -> Score | None:
    """The score of a text in which no number was found, such as `You win`, `nothing` or a blank; or None."""
    if any(map(tells_a_win, text.splitlines())):
        return rule.score(case.secret, case.secret)
    written = read_score(text)
    says_no_match = written and not written.exact and not written.near
    if says_no_match or not text.strip():
        return with_zeros(NO_SCORE, rule)
    # Programs tell a win, or no match at all, in words of their own. Those get the benefit of the doubt.
    return case.want if _is_win_or_no_match(case) else None


def _in_a_value(value: Any, found: Score, case: Case, reading: ScoreReading, rule: Rule) -> Score | None:
    """The score that a returned value other than text gives, or None.

    `found` has the numbers read from it.
    """
    usually_returns_a_pair = reading.exact.kind == "item" and reading.near is not None
    lacks_a_number = found.exact is None or found.near is None
    if usually_returns_a_pair and isinstance(value, list | tuple) and lacks_a_number:  # such as (1, None)
        return None
    is_empty_row_of_key_pegs = isinstance(value, Collection) and not value
    if found != NO_SCORE or is_empty_row_of_key_pegs:
        return with_zeros(found, rule)
    # A win, or no match at all, may be told by True or a list of words. That gets the benefit of the doubt.
    may_be_special_answer = isinstance(value, Collection) or value is True
    return case.want if may_be_special_answer and _is_win_or_no_match(case) else None


def _is_win_or_no_match(case: Case) -> bool:
    """Whether the guess of a case is the secret, or has no match at all."""
    return case.secret == case.guess or not (case.want.exact or case.want.near)
