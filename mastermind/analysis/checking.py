"""Judging one recorded game."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from mastermind.analysis.diagnosis import fitting_variants
from mastermind.analysis.explanation import Explanation, explain
from mastermind.errors import InputError, OutOfTime
from mastermind.game import Board, Code, Score, Turn
from mastermind.notation.codes import show_code
from mastermind.notation.words import listed, named, plural
from mastermind.solvers.census import Verdict, take_census
from mastermind.solvers.conflicts import Repair, spare_turns
from mastermind.solvers.engines import Solving
from mastermind.solvers.protocol import Deadline
from mastermind.transcripts.games import Game
from mastermind.transcripts.records import Diagnostic


class WrongScore(NamedTuple):
    turn: int
    recorded: Score
    actual: Score


@dataclass(slots=True)
class Report:
    """What `check` says of one game. docs/transcripts.md describes the fields."""

    file: str
    game: str
    board: Board
    assumed: tuple[str, ...]
    turns: list[Turn]
    lines: list[int | None]
    diagnostics: list[Diagnostic]
    verdict: Verdict = "malformed"
    count: int | None = None
    count_exact: bool = False
    code: Code | None = None
    remaining: list[int | None] = field(default_factory=list)
    first_conflict: int | None = None
    conflict: list[int] = field(default_factory=list)
    repairs: list[Repair] = field(default_factory=list)
    fewest_changes: int | None = None
    fits_if: list[str] = field(default_factory=list)
    wrong_scores: list[WrongScore] = field(default_factory=list)
    ruled_out_guesses: list[int] = field(default_factory=list)
    won_at: int | None = None
    spare_clues: list[int] | None = None

    @property
    def ok(self) -> bool:
        return self.verdict in ("unique", "ambiguous") and not self.wrong_scores


def check_game(game: Game, solving: Solving, find_spare: bool = False) -> Report:
    board, turns, deadline = game.board, game.turns, solving.deadline()
    report = Report(game.file, game.name, board, game.assumed, turns, game.lines, list(game.diagnostics))
    if game.malformed:
        return report
    try:
        engine = solving.counter(board)
    except InputError as error:
        report.diagnostics.append(Diagnostic("bad-board", "error", None, str(error)))
        return report
    report.verdict, report.code, total, report.remaining = take_census(engine, turns, deadline, game.secret)
    report.count, report.count_exact = total
    if game.secret:
        _compare_with_secret(report, game, game.secret)
    if report.verdict == "contradictory":
        _add_explanation(report, game, explain(board, turns, solving, deadline, game.secret))
    elif report.code:
        report.fewest_changes = 0
    if report.verdict == "unknown":
        message = f"no verdict within {solving.time_limit:g} s; --time-limit allows more"
        report.diagnostics.append(Diagnostic("undecided", "warning", game.line_of(1), message))
    if report.wrong_scores and report.verdict != "contradictory":
        report.fits_if = [v.flags for v in fitting_variants(board, turns, game.secret, solving, deadline)[0]]
    if find_spare and report.code:
        _find_spare(report, game, solving, deadline)
    report.diagnostics += _warnings(report, game)
    return report


def _compare_with_secret(report: Report, game: Game, secret: Code) -> None:
    if not game.board.allows(secret):
        message = f"the secret {show_code(secret)} repeats a colour, which --repeats would allow"
        report.diagnostics.append(Diagnostic("repeated-colour", "warning", game.line_of(1), message))
    for number, (guess, recorded) in enumerate(game.turns, 1):
        actual = game.board.score(secret, guess)
        if actual != recorded and not recorded.admits(actual):
            report.wrong_scores.append(WrongScore(number, recorded, actual))
            message = f"turn {number} is scored {recorded}, and the secret {show_code(secret)} gives {actual}"
            report.diagnostics.append(Diagnostic("wrong-score", "error", game.line_of(number), message))


def _add_explanation(report: Report, game: Game, explanation: Explanation) -> None:
    first, conflict = explanation.first_conflict, explanation.conflict
    report.first_conflict, report.conflict = first, conflict
    report.repairs, report.fewest_changes = explanation.repairs, explanation.fewest_changes
    report.fits_if = [variant.flags for variant in explanation.variants]
    if first:
        report.remaining[first - 1 :] = [0] * (len(game.turns) - first + 1)
    report.diagnostics += diagnostics_of(explanation, game.line_of(conflict[-1]))


def diagnostics_of(explanation: Explanation, line: int | None) -> Iterator[Diagnostic]:
    conflict, reason = explanation.conflict, f": {explanation.reason}" * bool(explanation.reason)
    if len(conflict) == 1:
        yield Diagnostic("impossible-score", "error", line, f"no code fits turn {conflict[0]}{reason}")
    else:
        yield Diagnostic("contradiction", "error", line, f"no code fits {named('turn', conflict)}{reason}")
    if explanation.unfinished:
        yield Diagnostic("incomplete", "warning", line, f"time ran out for {listed(explanation.unfinished)}")


def _find_spare(report: Report, game: Game, solving: Solving, deadline: Deadline) -> None:
    try:
        report.spare_clues = spare = spare_turns(solving.counter(game.board), game.turns, deadline)
    except OutOfTime:
        report.diagnostics.append(Diagnostic("incomplete", "warning", None, "time ran out for spare clues"))
        return
    if spare:
        which = "it" if len(spare) == 1 else "any one of them"
        message = f"{named('turn', spare)} can go: without {which}, the same codes fit"
        report.diagnostics.append(Diagnostic("spare-clue", "warning", game.line_of(spare[0]), message))


def _warnings(report: Report, game: Game) -> list[Diagnostic]:
    """Legal play that a reader may want to know of: one warning of each kind, however many turns."""
    board, turns = game.board, game.turns
    first_misfit, ruled_out = board.rule.first_misfit, report.ruled_out_guesses
    for index, (guess, score) in enumerate(turns):
        if index and first_misfit(guess, turns[:index]):
            ruled_out.append(index + 1)
        if score.exact == board.pegs and not report.won_at:
            report.won_at = index + 1
    found = [("ruled-out-guess", ruled_out, "a guess that earlier scores had ruled out")]
    guesses = [turn.guess for turn in turns]
    if len(set(guesses)) < len(guesses):
        again = [index + 1 for index, guess in enumerate(guesses) if guesses.index(guess) < index]
        found.append(("repeated-guess", again, "a guess that was played before"))
    if not board.repeats:
        doubled = [number for number, guess in enumerate(guesses, 1) if not board.allows(guess)]
        found.append(("repeated-colour", doubled, "a colour twice, on a board without repeats"))
    if report.won_at:
        late = list(range(report.won_at + 1, len(turns) + 1))
        found.append(("after-win", late, f"played after the win in turn {report.won_at}"))
    if game.has_limit and len(turns) > board.guesses:
        late = list(range(board.guesses + 1, len(turns) + 1))
        found.append(("past-limit", late, f"played past the limit of {plural(board.guesses, 'guess')}"))
    return [
        Diagnostic(code, "warning", game.line_of(numbers[0]), f"{_turns(*numbers)}: {what}")
        for code, numbers, what in found
        if numbers
    ]


@lru_cache(maxsize=4096)
def _turns(*numbers: int) -> str:
    return named("turn", numbers)
