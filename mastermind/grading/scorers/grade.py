"""Grading a scorer: what it gets wrong, the smallest example, and the bug that would explain it."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from mastermind.game import Board, Turn
from mastermind.grading.scorers.asking import Scorer, Terms, scorer_of
from mastermind.grading.scorers.cases import Case, Suite, traits_of
from mastermind.grading.scorers.responses import Response
from mastermind.grading.subjects import KEEPS_STATE, MAY_BE_A_TOTAL, Fault, Subject
from mastermind.logs.printed.statements import tells_a_win
from mastermind.model.problem import Problem
from mastermind.notation.codes import show_code
from mastermind.reasoning.bugs import CHANGES_SECRET
from mastermind.reasoning.diagnosis import Diagnosis


@dataclass
class ScorerGrade:
    subject: str
    board: Board
    suite: Suite
    answers: list[Response] = field(default_factory=list)
    error: str | None = None
    called_as: str | None = None

    @property
    def passed(self) -> int:
        return sum(answer.is_right for answer in self.answers)

    @property
    def ok(self) -> bool:
        return self.passed == len(self.suite.cases)

    @property
    def failures(self) -> list[Response]:
        """The answers with a wrong score. One with no score at all is told of by `error`."""
        return [answer for answer in self.answers if answer.got and not answer.is_right]

    @cached_property
    def likely_bug(self) -> str | None:
        """The known bug that gives all of its scores, if one does."""
        if not self.failures or self.error:
            return None
        is_every_first_call_right = all(answer.got == answer.case.want for answer in self.answers)
        if is_every_first_call_right:  # so it fails only when called again with the same secret
            return CHANGES_SECRET
        diagnosis = Diagnosis()
        for answer in self.answers:
            secret, guess, want = answer.case
            one_turn = Problem(self.board, (Turn(guess, answer.got or want),))
            diagnosis.narrow(one_turn, secret)  # drops the bugs that would not give this score
            if answer.got != want:
                diagnosis.weigh(one_turn, secret)  # adds to the evidence for those that are left
        return diagnosis.likely_bug

    def what_failures_share(self) -> Iterator[str]:
        """Clauses such as "it is right whenever no peg is exact", as far as the tests bear them out."""
        wrong = [(each.case, each.got) for each in self.failures if each.got and each.got != each.case.want]
        if not wrong:
            return
        if all(got.exact == case.want.exact for case, got in wrong):
            too_high = [(got.near or 0) > (case.want.near or 0) for case, got in wrong]
            if all(too_high) or not any(too_high):
                direction = "high" if too_high[0] else "low"
                yield f"the first number is always right, and the second is too {direction}"
            else:
                yield "the first number is always right"
        if self.error:  # then some cases were never answered
            return
        for words, holds in traits_of(self.board).items():
            if any(map(holds, self.suite.cases)) and not any(holds(case) for case, _ in wrong):
                yield f"it is right whenever {words}"

    def fields(self) -> dict[str, Any]:
        """Its grade for JSON. The counterexample is its first wrong score, from a first or a second call."""
        example = None
        if self.failures:
            failure = self.failures[0]
            secret, guess, want = failure.case
            got = failure.got_again if failure.got == want else failure.got
            example = {"secret": secret, "guess": guess, "got": got, "want": want}
        counts = {"ok": self.ok, "tests": len(self.suite.cases), "passed": self.passed}
        return {
            "subject": self.subject,
            **counts,
            "likely_bug": self.likely_bug,
            "counterexample": example,
            "error": self.error,
            "called_as": self.called_as,
        }


def grade_scorer(subject: Subject, suite: Suite, terms: Terms) -> ScorerGrade:
    """Asks a scorer for every case of the suite.

    If its failures may not be its own fault, it gets no mark.
    """
    try:
        scorer = scorer_of(subject, terms)
    except Fault as fault:
        return ScorerGrade(subject.name, terms.board, suite, error=str(fault))
    answers = _answers(scorer, suite.cases)
    error = next((_at(answer.error, answer.case) for answer in answers if answer.error), None)
    grade = ScorerGrade(subject.name, terms.board, suite, answers, error, scorer.called_as)
    if doubt := _doubt_of(grade, scorer):
        return ScorerGrade(subject.name, terms.board, suite, [], doubt, scorer.called_as)
    return grade


def _answers(scorer: Scorer, cases: list[Case], count: int | None = None) -> list[Response]:
    """A scorer's answers to the first `count` cases, or to all. If its process fails, that is the last
    answer.
    """
    answers: list[Response] = []
    try:
        with closing(scorer.ask(cases)) as responses:
            for response in islice(responses, count):
                answers.append(response)
    except Fault as fault:
        answers.append(Response(cases[len(answers)], None, None, error=str(fault)))
    return answers


def _doubt_of(grade: ScorerGrade, scorer: Scorer) -> str | None:
    """A reason to give a scorer no mark, because the grader may have called or read it wrongly; None if there
    is none.
    """
    if not grade.failures:
        has_unread_answer = any(answer.error and answer.raw for answer in grade.answers)
        return grade.error if has_unread_answer else None
    if _are_words_for_no_match(grade.failures):
        return f"gives {grade.failures[0].raw} where nothing matches, which may be words and not key pegs"
    if doubt := _doubt_from_a_fresh_process(grade, scorer):
        return doubt
    if not scorer.has_known_order and _depends_on_order(grade, scorer):
        return "either parameter could be the secret, and its scores depend on which is: call one `guess`"
    if grade.likely_bug == CHANGES_SECRET and scorer.is_part_of_a_game:
        return "its scores are right, but it changes the secret; only its game shows whether that is a copy"
    if grade.likely_bug == "total" and not scorer.has_clear_numbers:
        return MAY_BE_A_TOTAL
    return None


def _doubt_from_a_fresh_process(grade: ScorerGrade, scorer: Scorer) -> str | None:
    """Asks a fresh process for the first failed case. If the answer now differs, it returns a message that
    the scorer keeps state.
    """
    failure = grade.failures[0]
    # Only the first answer is read. The other cases are sent too, since a program may wait for more input.
    [fresh] = _answers(scorer, [failure.case, *grade.suite.cases], count=1)
    if (fresh.got, fresh.got_again) == (failure.got, failure.got_again):
        return None
    both = f"{failure.got} after other calls, and {fresh.got or 'no score'} in a fresh process"
    return _at(f"it {KEEPS_STATE}: {both}", failure.case)


def _depends_on_order(grade: ScorerGrade, scorer: Scorer) -> bool:
    """Whether any score changes when the secret and the guess are exchanged."""
    exchanged = [
        Case(guess, secret, grade.board.score(guess, secret)) for secret, guess, _ in grade.suite.cases
    ]
    return [answer.got for answer in _answers(scorer, exchanged)] != [answer.got for answer in grade.answers]


def _are_words_for_no_match(failures: list[Response]) -> bool:
    """Whether it fails only where nothing matches, always with one text such as `no black or white pegs`."""
    results = {failure.raw for failure in failures}
    fails_with_a_match = any(failure.case.want.exact or failure.case.want.near for failure in failures)
    if len(results) > 1 or fails_with_a_match:
        return False
    [result] = results
    is_text = result.startswith("'")  # as `quoted` and `repr` both show a string
    claims_a_match = re.search("[1-9]", result) or tells_a_win(result.strip("'"))
    return is_text and not claims_a_match


def _at(fault: str, case: Case) -> str:
    """A fault's message, with the case at which it showed."""
    return f"{fault}; at the secret {show_code(case.secret)} and the guess {show_code(case.guess)}"
