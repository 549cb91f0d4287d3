"""For the commands that work on one game: reading it, and telling why no code fits."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from mastermind.errors import InputError
from mastermind.game import Board, Code
from mastermind.model.choice import Solver
from mastermind.ui.cli.options import Exit, Options, note

if TYPE_CHECKING:
    from mastermind.logs.games import RecordedGame
    from mastermind.logs.records import ReadOptions
    from mastermind.reports.check import Report


def one_game(
    options: Options, reading: "ReadOptions", file: str | None, clues: Sequence[str] = (), tells: bool = False
) -> "RecordedGame":
    """With nothing to infer a board from, it is the classic one. `tells` prints what the reader noted."""
    from mastermind.logs.games import RecordedGame
    from mastermind.prolog.game.givens import compile_given
    from mastermind.text.diagnostics import reading_notes

    if not file and not clues:
        givens = tuple(compile_given(text, options.board) for text in reading.givens)
        return RecordedGame("clues", "1", options.board, givens=givens)
    from mastermind.logs.reading import read_one_game

    game = read_one_game(file, reading, clues)
    for line in reading_notes(game) if tells else ():
        note(line)
    return game


def secret_flag(text: str | None, board: Board) -> Code | None:
    from mastermind.notation.codes import read_legal_code, split_code

    try:
        return None if text is None else read_legal_code(split_code(text), board)
    except InputError as error:
        raise InputError(f"--secret: {error}") from None


def report_of_errors(game: "RecordedGame", solver: Solver) -> "Report":
    from mastermind.reports.check import check_game

    report = check_game(game, solver._replace(listener=None))
    errors = [
        found
        for found in report.diagnostics
        if found.severity == "error" or found.code in ("incomplete", "depends-on-colours")
    ]
    return replace(report, diagnostics=errors)


def tell_any_contradiction(game: "RecordedGame", solver: Solver, is_proved: bool = False) -> None:
    from mastermind.reasoning.verdict import find_witness
    from mastermind.text.reports import report_text
    from mastermind.text.style import Style

    if is_proved or (game.problem.clues and find_witness(game.problem, solver).contradiction):
        note(report_text(Style.of(sys.stderr), report_of_errors(game, solver)).rstrip())


def exit_without_a_code(game: "RecordedGame", solver: Solver) -> Exit:
    from mastermind.reports.remarks import blames_nobody

    return Exit.UNDECIDED if blames_nobody(game, solver._replace(listener=None)) else Exit.CONTRADICTION


def require_open_lies(board: Board) -> None:
    if board.lies.least:
        raise InputError(
            f"a game that is still being played may yet have no wrong score: give --lies {board.lies.most}"
        )
