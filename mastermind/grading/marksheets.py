"""Grading a whole class side by side, and gathering the results in every form that is printed."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple, TypeVar

from mastermind.files import OutputFile
from mastermind.game import Board
from mastermind.grading.games.grade import Examiner
from mastermind.grading.processes import killing_all_at_exit
from mastermind.grading.remarks import (
    codemaker_remarks,
    codemaker_results,
    codemaker_table,
    player_results,
    player_table,
    scorer_remarks,
    scorer_results,
    scorer_table,
)
from mastermind.grading.scorers.asking import Terms
from mastermind.grading.scorers.cases import sample_of, suite_for
from mastermind.grading.scorers.grade import grade_scorer
from mastermind.grading.subjects import Subject
from mastermind.notation.codes import show_code
from mastermind.pools import threads
from mastermind.reports.formats import to_json
from mastermind.reports.progress import progress

Grade = TypeVar("Grade")

_GAMES_A_CORE = 16  # subjects in hand; most of them wait, for a core or for a new second


class Marksheet(NamedTuple):
    method: str  # how the subjects were tested
    rows: list[dict[str, Any]]  # the fields of each subject, for JSON
    table: list[list[str]]
    remarks: list[tuple[str, list[str]]]  # each subject, and the lines to hand back to its author
    gradescope: dict[str, Any]  # of the first subject

    @property
    def all_pass(self) -> bool:
        return all(row["ok"] for row in self.rows)

    @property
    def flat_rows(self) -> list[dict[str, Any]]:
        """The rows for CSV, with a counterexample or a conflict as text."""
        return [{name: _flat(name, value) for name, value in row.items()} for row in self.rows]


def _flat(name: str, value: Any) -> Any:
    """A field's value for one cell. Only a counterexample and a conflict need words."""
    if value and name == "counterexample":
        return (
            f"{show_code(value['secret'])} {show_code(value['guess'])}: {value['got']}, not {value['want']}"
        )
    if value and name == "conflict":
        return "; ".join(f"{show_code(turn['guess'])} ({turn['exact']},{turn['near']})" for turn in value)
    return value


def mark_scorers(subjects: Sequence[Subject], terms: Terms, rng: Random, jobs: int) -> Marksheet:
    """Tests every scorer on one suite of cases. A script that runs once for each case gets only a sample."""
    suite = suite_for(terms.board, rng)
    if terms.template:
        suite = sample_of(suite, rng)
    grades = _side_by_side(lambda subject: grade_scorer(subject, suite, terms), subjects, jobs)
    rows = [grade.fields() for grade in grades]
    remarks = [(grade.subject, list(scorer_remarks(grade))) for grade in grades]
    return Marksheet(
        f"{suite}. Board: {terms.board}.", rows, scorer_table(rows), remarks, scorer_results(grades[0])
    )


def mark_players(
    subjects: Sequence[Subject],
    board: Board,
    games: int,
    seed: int,
    seconds: float,
    jobs: int,
    log: OutputFile | None,
) -> Marksheet:
    """Plays every player, and our best strategy beside them, against the same secrets.

    `log` gets their games.
    """
    from mastermind.grading.players import best_play, draw_secrets, grade_player

    secrets = draw_secrets(board, games, Random(seed))
    players_seed = seed + 1  # the same seed would give the secrets away
    grades = _side_by_side(
        lambda subject: grade_player(subject, board, secrets, players_seed, seconds), subjects, jobs
    )
    if log:
        log.write_final("".join(f"{to_json(game)}\n" for grade in grades for game in grade.log()).encode())
    baseline = best_play(board, secrets, Random(players_seed))
    rows = [grade.fields(baseline) for grade in grades]
    method = (
        f"Each met the same {games:,} secrets, with {board.guesses} guesses for each. Board: {board}. "
        "In brackets: the win rate's 95% interval, and a standard error."
    )
    remarks = [(grade.subject, [f"Error: {grade.error}."] if grade.error else []) for grade in grades]
    table = player_table([*rows, baseline.fields(baseline)])
    return Marksheet(method, rows, table, remarks, player_results(rows[0]))


def mark_codemakers(subjects: Sequence[Subject], examiner: Examiner, jobs: int) -> Marksheet:
    """Plays every whole game, and checks its scores."""
    grades = _side_by_side(examiner.grade, subjects, _GAMES_A_CORE * jobs if jobs > 1 else 1)
    rows, plan = [grade.fields() for grade in grades], examiner.plan
    method = (
        f"Each is played at least {plan.games:,} times. That sample may miss a rare bug. Board: {plan.board}."
    )
    remarks = [(grade.subject, list(codemaker_remarks(grade))) for grade in grades]
    return Marksheet(method, rows, codemaker_table(rows), remarks, codemaker_results(grades[0]))


def _side_by_side(grade: Callable[[Subject], Grade], subjects: Sequence[Subject], jobs: int) -> list[Grade]:
    """Grades the subjects on so many threads, under a progress bar, and returns their grades in order."""
    grades: dict[str, Grade] = {}
    progress("subjects graded", 0, len(subjects))
    with killing_all_at_exit(), threads(jobs) as pool:
        for subject, result in pool.as_done(grade, subjects):
            grades[subject.name] = result
            progress("subjects graded", len(grades), len(subjects))
    return [grades[subject.name] for subject in subjects]
