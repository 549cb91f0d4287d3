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
    return "" if row["ok"] else "error" if row["error"] else row["likely_bug"] or "none known"


def _is_unmarked(row: Fields) -> bool:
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
    if grade.error:
        yield f"Error: {grade.error}."
    if grade.called_as:
        yield f"Called as {printable(grade.called_as)}."
    if failures := grade.failures:
        yield from _example(failures[0], grade.board)
        if bug := grade.likely_bug:
            yield from _on_the_bug(bug)
        elif shared := list(islice(grade.what_failures_share(), 3)):
            yield f"No known bug fits, but {listed(shared)}."


def _example(answer: Response, board: Board) -> Iterator[str]:
    (secret, guess, want), got, again, said, _ = answer
    result = (
        f"got {got}" if got != want else f"got {again or 'no score'} from a second call with the same list"
    )
    yield (
        f"With the secret {show_code(secret)}, the guess {show_code(guess)} {result}, and should get {want}:"
    )
    if said and got != want:
        yield f"  read from {said}"
    if board.rule.pairs_off:
        yield from _peg_by_peg(answer.case)


def _peg_by_peg(case: Case) -> Iterator[str]:
    free = [at for at, (held, guessed) in enumerate(zip(case.secret, case.guess)) if held != guessed]
    for at, color in enumerate(case.guess):
        if case.secret[at] == color:
            why = "exact"
        elif (match := next((other for other in free if case.secret[other] == color), None)) is not None:
            free.remove(match)
            why = f"near, by peg {match + 1} of the secret"
        else:
            name = show_color(color)
            why = f"nothing, since the secret has no {'other ' if color in case.secret else ''}{name}"
            why += " to match" if color in case.secret else ""
        yield f"  peg {at + 1}, {show_color(color)}: {why}"


def scorer_results(grade: ScorerGrade) -> dict[str, Any]:
    """A point for each kind of case in which every score is right."""
    tests = []
    for kind in sorted({case.kind for case in grade.suite.cases}):
        count = sum(case.kind == kind for case in grade.suite.cases)
        passed = sum(answer.is_right for answer in grade.answers if answer.case.kind == kind)
        failure = next((answer for answer in grade.failures if answer.case.kind == kind), None)
        why = _example(failure, grade.board) if failure else [grade.error] if passed < count else []
        output = "\n".join([f"{passed:,} of {count:,} right.", *filter(None, why)])
        tests.append({"name": kind, "score": int(passed == count), "max_score": 1, "output": output})
    return _results(tests, "\n".join([f"{grade.suite}.", *scorer_remarks(grade)]))


def codemaker_table(rows: Sequence[Fields]) -> list[list[str]]:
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
        yield from _on_the_bug(grade.likely_bug)


def _on_the_bug(bug: str) -> Iterator[str]:
    yield f"Likely bug, {bug}: {ADVICE[bug]}"
    if bug == "swapped":
        yield "Whether --swap-scores is given says which way round the course has them."


def codemaker_results(grade: CodemakerGrade) -> dict[str, Any]:
    output = "\n".join(
        [
            f"{grade.failing:,} of {grade.games:,} games failed.",
            *codemaker_remarks(grade),
        ]
    )
    return _results([{"name": "Scores", "score": int(grade.ok), "max_score": 1, "output": output}], output)


def player_table(rows: Sequence[Fields]) -> list[list[str]]:
    table = [["subject", "won", "win rate", "mean turns", "over best", "worst", "invalid", "ruled out"]]
    for row in rows:
        error = "" if row["more_than_best_error"] is None else f" ({row['more_than_best_error']:.2f})"
        turns = shown(row["mean_turns"], ".2f"), shown(row["more_than_best"], "+z.2f") + error
        counts = (shown(row[name], ",") for name in ("worst", "invalid_guesses", "ruled_out_guesses"))
        table.append([printable(row["subject"]), f"{row['won']:,}", rate_of(row), *turns, *counts])
    return table


def player_results(row: Fields) -> dict[str, Any]:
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
    as_text = {"output_format": "text"}  # or Gradescope would take what a subject printed for HTML
    total = sum(test["score"] for test in tests)
    return {"score": total, "output": output, **as_text, "tests": [test | as_text for test in tests]}
