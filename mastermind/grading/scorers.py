"""Grading a scorer: what it gets wrong, the smallest example, and the bug that would explain it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mastermind.errors import InputError, printable, quoted
from mastermind.game import Board, Code, Score
from mastermind.grading.pairs import Case, Suite, traits_of, trials_for
from mastermind.grading.subjects import Fault, Process, Subject
from mastermind.notation.codes import show_code
from mastermind.notation.scores import WrittenScore, read_keys, read_score, score_on
from mastermind.reasoning.bugs import BUGS, CHANGES_SECRET


class Response(NamedTuple):
    case: Case
    got: Score | None
    again: Score | None  # from a second call, if the first changed the secret

    @property
    def is_right(self) -> bool:
        return self.got == self.again == self.case.want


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
        """Wrong scores. A test that got no score at all is told of by `error`."""
        return [answer for answer in self.answers if answer.got and not answer.is_right]

    @property
    def likely_bug(self) -> str | None:
        """The first in the catalogue that gives every one of its scores."""
        if not self.failures or self.error:
            return None
        if all(got == case.want for case, got, _ in self.answers):
            return CHANGES_SECRET
        scorers = ((name, scorer) for name, bug in BUGS.items() for scorer in bug.scorers)
        fitting = (
            name for name, scorer in scorers if all(scorer(*c[:2]) == got for c, got, _ in self.answers)
        )
        return next(fitting, None) if self.board.scoring == "standard" else None

    def what_failures_share(self) -> Iterator[str]:
        """Only what some test bears out."""
        wrong = [(case, got) for case, got, _ in self.failures if got and got != case.want]
        if not wrong:
            return
        if all(got.exact == case.want.exact for case, got in wrong):
            signs = {(got.near or 0) > (case.want.near or 0) for case, got in wrong}
            way: dict[object, str] = {
                (True,): ", and the second is too high",
                (False,): ", and the second is too low",
            }
            yield f"the first number is always right{way.get(tuple(signs), '')}"
        for words, holds in traits_of(self.board).items() if not self.error else ():
            if any(map(holds, self.suite.cases)) and not any(holds(case) for case, _ in wrong):
                yield f"it is right whenever {words}"

    def fields(self) -> dict[str, Any]:
        example = None
        if failures := self.failures:
            (secret, guess, want), got, again = failures[0]
            example = {"secret": secret, "guess": guess, "got": again if got == want else got, "want": want}
        counts = {"ok": self.ok, "tests": len(self.suite.cases), "passed": self.passed}
        return {
            "subject": self.subject,
            **counts,
            "likely_bug": self.likely_bug,
            "counterexample": example,
            "error": self.error,
            "called_as": self.called_as,
        }


def grade_scorer(
    subject: Subject, board: Board, suite: Suite, form: str | None, seconds: float
) -> ScorerGrade:
    """`form` is how a function takes a code, if the user has said."""
    grade, setting = (
        ScorerGrade(subject.name, board, suite),
        json.dumps({"form": form, "colors": board.colors, "trials": trials_for(board)}),
    )
    try:
        with Process(subject, "scorer", setting, seconds) as process:
            grade.called_as = process.loaded.get("called_as")
            process.tell_all(_question(subject, board, case) for case in suite.cases)
            (_call if subject.function else _listen)(process, grade)
    except Fault as fault:
        grade.error = grade.error or str(fault)
    return grade


def _call(process: Process, grade: ScorerGrade) -> None:
    for case in grade.suite.cases:
        try:
            answer, error = _returned(process.reply(), case, grade.board)
        except Fault as fault:
            raise Fault(_at(str(fault), case)) from None
        grade.answers.append(answer)
        grade.error = grade.error or (error and _at(error, case))


def _listen(process: Process, grade: ScorerGrade) -> None:
    """Only all of a program's replies show what a dash is, and whether an empty line is one of them."""
    cases, lines, filled, ending = grade.suite.cases, list[str](), list[str](), None
    try:
        while (
            len(filled) < len(cases)
            and len(lines) < 4 * len(cases)
            and (not filled or read_score(filled[-1]))
        ):
            lines.append(process.line(skips_blanks=False)[:200])
            filled += lines[-1:] if lines[-1] else []
    except Fault as fault:
        ending = str(fault)
    are_keys = len(filled) < len(cases) <= len(lines) and filled and all(map(read_keys, filled))
    replies = [(line, read_score(line or "[]")) for line in (lines if are_keys else filled)]
    has_signs = any(written and written.form == "signs" for _, written in replies)
    for case, (line, written) in zip(cases, replies):
        if not (got := _on_the_board(written, grade.board, has_signs)):
            raise Fault(_at(f"printed {quoted(line)}, which is no score", case))
        grade.answers.append(Response(case, got, got))
    if len(replies) < len(cases):
        raise Fault(_at(ending or "printed only empty lines", cases[len(replies)]))


def _question(subject: Subject, board: Board, case: Case) -> str:
    if subject.function:
        return json.dumps(case[:2])
    return " ".join(_as_sent(code, board) for code in case[:2])


def _as_sent(code: Code, board: Board) -> str:
    return ("," if any(len(color) > 1 for color in board.colors) else "").join(code)


def _on_the_board(written: WrittenScore | None, board: Board, has_signs: bool) -> Score | None:
    with suppress(InputError):
        if written and written.exact is not None:
            exact, near = score_on(board, written, has_signs, is_bounded=False)
            return Score(exact, (near or 0) if board.rule.second else None)
    return None


def _returned(reply: dict[str, Any], case: Case, board: Board) -> tuple[Response, str | None]:
    """A function that fails one test may still pass the next."""

    def score_of(value: Any) -> Score | None:
        if not isinstance(value, list) or len(value) not in ((2,) if board.rule.second else (1, 2)):
            return None
        return None if value[0] is None else Score(value[0], value[1] if board.rule.second else None)

    got = score_of(reply.get("score"))
    shown = str(reply.get("score")).replace("[None]", "None")
    error = None if got else printable(reply.get("error") or f"returned {shown}, which is no (exact, near)")
    return Response(case, got, score_of(reply["again"]) if "again" in reply else got), error


def _at(fault: str, case: Case) -> str:
    return f"{fault}; at the secret {show_code(case.secret)} and the guess {show_code(case.guess)}"
