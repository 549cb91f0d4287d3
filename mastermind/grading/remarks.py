"""Grades as tables, as remarks to hand back, and as Gradescope's results."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from mastermind.errors import printable
from mastermind.game import Board
from mastermind.grading.games.grade import CodemakerGrade
from mastermind.grading.scorers.cases import Case
from mastermind.grading.scorers.grade import ScorerGrade
from mastermind.grading.scorers.responses import Response
from mastermind.notation.codes import show_code, show_color
from mastermind.notation.words import listed
from mastermind.reasoning.bugs import ADVICE
from mastermind.reports.means import rate_of, shown

Fields = Mapping[str, Any]


def _verdict(row: Fields) -> str:
    """A table's cell for the likely bug: empty for a subject that passes."""
    if row["ok"]:
        return ""
    return "error" if row["error"] else row["likely_bug"] or "none known"


def _is_unmarked(row: Fields) -> bool:
    """Whether a scorer has only an error, and no test that it passed or failed."""
    return bool(row["error"]) and not (row["passed"] or row["counterexample"])


def scorer_table(rows: Sequence[Fields]) -> list[list[str]]:
    cells = [
        [
            printable(row["subject"]),
            "-" if _is_unmarked(row) else f"{row['passed']:,}",
            f"{row['tests']:,}",
            _verdict(row),
        ]
        for row in rows
    ]
    return [["subject", "passed", "of", "likely bug"], *cells]


def scorer_remarks(grade: ScorerGrade) -> Iterator[str]:
    """The lines to hand back to a scorer's author: any error, how it was called, a wrong answer and its
    likely cause.
    """
    if grade.error:
        yield f"Error: {grade.error}."
    if grade.called_as:
        yield f"Called as {printable(grade.called_as)}."
    if failures := grade.failures:
        yield from _example(failures[0], grade.board)
        if bug := grade.likely_bug:
            yield from _advice_on_bug(bug)
        elif shared := list(islice(grade.what_failures_share(), 3)):
            yield f"No known bug fits, but {listed(shared)}."


def _example(answer: Response, board: Board) -> Iterator[str]:
    """Lines that show one wrong answer: the codes, what it gave, what is right, and why."""
    secret, guess, want = answer.case
    is_first_call_wrong = answer.got != want
    result = (
        answer.got
        if is_first_call_wrong
        else f"{answer.got_again or 'no score'} from a second call with the same list"
    )
    codes = f"With the secret {show_code(secret)}, the guess {show_code(guess)}"
    yield f"{codes} got {result}, and should get {want}:"
    if answer.raw and is_first_call_wrong:
        yield f"  read from {answer.raw}"
    if board.rule.pairs_off:
        yield from _peg_by_peg(answer.case)


def _peg_by_peg(case: Case) -> Iterator[str]:
    """A line for each peg of the guess, which says whether it is exact, near or nothing."""
    secret, guess, _ = case
    unmatched = [at for at in range(len(secret)) if secret[at] != guess[at]]  # places of the secret
    for at, color in enumerate(guess):
        name, partners = show_color(color), [other for other in unmatched if secret[other] == color]
        if secret[at] == color:
            why = "exact"
        elif partners:
            unmatched.remove(partners[0])
            why = f"near, by peg {partners[0] + 1} of the secret"
        elif color in secret:
            why = f"nothing, since the secret has no other {name} to match"
        else:
            why = f"nothing, since the secret has no {name}"
        yield f"  peg {at + 1}, {name}: {why}"


def scorer_results(grade: ScorerGrade) -> dict[str, Any]:
    """A scorer's results for Gradescope: a point for each kind of case in which every score is right."""
    kinds = sorted({case.kind for case in grade.suite.cases})
    return _results(
        [_test_of_kind(grade, kind) for kind in kinds], "\n".join([f"{grade.suite}.", *scorer_remarks(grade)])
    )


def _test_of_kind(grade: ScorerGrade, kind: str) -> dict[str, Any]:
    """Gradescope's test for one kind of case, with a wrong answer of that kind, or else the error."""
    count = sum(case.kind == kind for case in grade.suite.cases)
    passed = sum(answer.is_right for answer in grade.answers if answer.case.kind == kind)
    lines = [f"{passed:,} of {count:,} right."]
    if failure := next((answer for answer in grade.failures if answer.case.kind == kind), None):
        lines += _example(failure, grade.board)
    elif passed < count and grade.error:
        lines.append(grade.error)
    return {"name": kind, "score": int(passed == count), "max_score": 1, "output": "\n".join(lines)}


def codemaker_table(rows: Sequence[Fields]) -> list[list[str]]:
    """The table of whole games.

    The only warning that a game can get is that all its secrets were the same.
    """
    cells = [
        [
            printable(row["subject"]),
            *("-" if row["error"] else f"{row[count]:,}" for count in ("games", "secrets", "failing")),
            _verdict(row) or ("(one secret)" if row["warning"] else ""),
        ]
        for row in rows
    ]
    return [["subject", "games", "secrets", "failing", "likely bug"], *cells]


def codemaker_remarks(grade: CodemakerGrade) -> Iterator[str]:
    """The lines to hand back to a game's author: any error, the replies that clash, and the likely bug."""
    if grade.error:
        yield f"Error: {grade.error}."
    if grade.warning:
        yield f"Warning: {grade.warning}."
    if grade.conflict:
        yield "No secret gives these replies in one game:"
        for turn, exchange, is_a_declared_win in grade.conflict:
            meaning = "a win" if is_a_declared_win else turn.score
            yield f"  {printable(exchange.typed)}: {exchange.reply}, read as {meaning}"
    if grade.missed_win:
        yield f"Only {show_code(grade.missed_win.guess)} could be the secret, but {grade.missed_win}."
    if grade.likely_bug:
        yield from _advice_on_bug(grade.likely_bug)


def _advice_on_bug(bug: str) -> Iterator[str]:
    """The lines that name a likely bug and say how to mend it."""
    yield f"Likely bug, {bug}: {ADVICE[bug]}"
    if bug == "swapped":
        yield "If the course asks for this order, grade with --swap-scores; or without, if it was given."


def codemaker_results(grade: CodemakerGrade) -> dict[str, Any]:
    """A game's results for Gradescope: one point if it passes."""
    output = "\n".join(
        [
            f"{grade.failing:,} of {grade.games:,} games failed.",
            *codemaker_remarks(grade),
        ]
    )
    return _results([{"name": "Scores", "score": int(grade.ok), "max_score": 1, "output": output}], output)


def player_table(rows: Sequence[Fields]) -> list[list[str]]:
    """The players' figures as rows of text, under a header."""
    table = [["subject", "won", "win rate", "mean turns", "over best", "worst", "invalid", "ruled out"]]
    for row in rows:
        standard_error = row["more_than_best_error"]
        over_best = shown(row["more_than_best"], "+z.2f")  # signed, and never -0.00
        if standard_error is not None:
            over_best += f" ({standard_error:.2f})"
        mean_turns = shown(row["mean_turns"], ".2f")
        counts = (shown(row[name], ",") for name in ("worst", "invalid_guesses", "ruled_out_guesses"))
        table.append(
            [printable(row["subject"]), f"{row['won']:,}", rate_of(row), mean_turns, over_best, *counts]
        )
    return table


def player_results(row: Fields) -> dict[str, Any]:
    """A player's results for Gradescope: its win rate, and a point if every guess was valid."""
    wins = f"Won {row['won']:,} of {row['games']:,} games." + (
        f" Error: {row['error']}." if row["error"] else ""
    )
    is_clean = not (row["invalid_guesses"] or row["error"])
    tests = [
        {"name": "Wins", "score": round(row["win_rate"], 4), "max_score": 1, "output": wins},
        {
            "name": "Valid guesses",
            "score": int(is_clean),
            "max_score": 1,
            "output": f"{row['invalid_guesses']:,} were invalid.",
        },
    ]
    return _results(tests, wins)


def _results(tests: list[dict[str, Any]], output: str) -> dict[str, Any]:
    """Gradescope's results for these tests, with their scores added up."""
    as_text = {"output_format": "text"}  # or Gradescope would take what a subject printed for HTML
    total = sum(test["score"] for test in tests)
    return {"score": total, "output": output, **as_text, "tests": [test | as_text for test in tests]}
