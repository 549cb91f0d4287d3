"""Judging one recorded game."""

from mastermind.deadline import Deadline
from mastermind.errors import InputError, OutOfTime
from mastermind.logs.games import RecordedGame
from mastermind.logs.records import Diagnostic
from mastermind.model.choice import Solver
from mastermind.model.engine import Engine
from mastermind.reasoning.conflicts import spare_clues
from mastermind.reasoning.other_rules import fitting_variants, is_usual_widening
from mastermind.reasoning.turn_checks import (
    broken_givens,
    ruled_out_guesses,
    won_at,
    wrong_scores,
)
from mastermind.reasoning.verdict import judge
from mastermind.reports import findings
from mastermind.reports.contradiction import Contradiction, account_for
from mastermind.reports.report import Report


def check_game(game: RecordedGame, solver: Solver, find_spare: bool = False) -> Report:
    """The report on one game: its verdict, any wrong scores or contradiction, and warnings on its play."""
    board, problem, deadline = game.board, game.problem, solver.deadline()
    report = Report(game.file, game.name, board, game.assumed, game.turns, game.lines, list(game.diagnostics))
    report.number, report.labels, report.invalid_guesses = game.number, game.labels, game.invalid_guesses
    report.secret, report.is_puzzle = game.secret, game.is_puzzle
    if game.malformed:
        return report
    try:
        engine = solver.choose(board, "survey")
        report.verdict, report.code, total, report.remaining = judge(engine, problem, deadline, game.secret)
    except InputError as error:
        report.diagnostics.append(Diagnostic("bad-board", "error", None, str(error)))
        return report
    report.count, report.count_exact = total
    report.estimate, report.estimate_error = total.estimate or (None, None)
    report.givens, report.won_at = game.givens, won_at(problem)
    report.ruled_out_guesses = ruled_out_guesses(problem)
    if game.secret:
        report.wrong_scores = wrong_scores(problem, game.secret)
        report.broken_givens = broken_givens(problem, game.secret)
        report.diagnostics += findings.on_secret(game, game.secret, report.wrong_scores, report.broken_givens)
    elif board.lies.most and report.verdict == "unique" and report.code:
        report.diagnostics += findings.on_secret(game, report.code, wrong_scores(problem, report.code), ())
    if report.code:
        report.fewest_changes = 0
    if report.verdict == "contradictory":
        _add_contradiction(report, game, account_for(problem, solver, deadline, game.secret))
    elif report.wrong_scores and report.fails:
        report.fits_if = [v.flags for v in fitting_variants(problem, game.secret, solver, deadline)[0]]
    if report.verdict == "unknown" and not report.conflict and not report.conflict_givens:
        message = f"no verdict within {solver.time_limit:g} s; --time-limit allows more"
        report.diagnostics.append(Diagnostic("undecided", "warning", game.line_of(1), message))
    if find_spare and report.code:
        _add_spare(report, game, engine, deadline)
    report.diagnostics += findings.on_play(
        game, [] if report.is_puzzle else report.ruled_out_guesses, report.won_at
    )
    return report


def _add_contradiction(report: Report, game: RecordedGame, found: Contradiction) -> None:
    """Enters a conflict and its repairs. If the colours were only assumed, and more would fit, the verdict is
    unknown.
    """
    first = found.first_conflict
    report.first_conflict, report.conflict, report.conflict_givens = first or None, found.turns, found.givens
    report.repairs, report.fewest_changes = found.repairs, found.fewest_changes
    report.fits_if = [variant.flags for variant in found.variants]
    if first:
        report.remaining[first - 1 :] = [0] * (len(game.turns) - first + 1)
    wider = next((variant for variant in found.variants if is_usual_widening(variant, game.board)), None)
    if wider and "colors" in game.assumed:
        report.verdict, report.count_exact = "unknown", False
        report.diagnostics.append(findings.on_assumed_colors(game, wider))
    else:
        report.diagnostics += findings.on_contradiction(game, found)


def _add_spare(report: Report, game: RecordedGame, engine: Engine, deadline: Deadline) -> None:
    try:
        turns, givens = game.problem.numbers(spare_clues(engine.for_one_game(), game.problem, deadline))
    except OutOfTime:
        report.diagnostics.append(Diagnostic("incomplete", "warning", None, "time ran out for spare clues"))
        return
    report.spare_clues = turns
    report.diagnostics += findings.on_spare(game, turns, givens)
