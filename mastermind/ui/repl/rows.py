"""Rows typed or pasted at a prompt: a guess and its score, in any notation that files use."""

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Board, Settings, Turn
from mastermind.logs.columns import Columns
from mastermind.logs.objects import logged_turn, row_of
from mastermind.logs.records import Record, Row
from mastermind.logs.tables import cells_of, find_header
from mastermind.model.problem import Problem
from mastermind.notation.codes import Written, read_code
from mastermind.notation.lines import unstamped
from mastermind.notation.turns import read_turn
from mastermind.play.edits import typed_score


class RowReader:
    def __init__(self) -> None:
        self._header: tuple[str, Columns] | None = None  # of a pasted table, with its separator

    def take_header(self, text: str) -> bool:
        header = find_header(text[: limits.TURN_TEXT])
        self._header = header or self._header
        return bool(header)

    def read(self, problem: Problem, text: str) -> Turn | None:
        if not (row := self._row(problem, text)):
            return None
        guess = read_code(row[0], problem.board)
        return Turn(guess, typed_score(problem.board, guess, row[1]))

    def is_row(self, problem: Problem, text: str) -> bool:
        try:
            return self._row(problem, text) is not None
        except InputError:
            return False

    def _row(self, problem: Problem, text: str) -> Row | None:
        board, turns = problem.board, problem.turns
        known, line = Settings.of(board), unstamped(text[: limits.TURN_TEXT])
        if fields := logged_turn(line):
            return row_of(fields, Record(), known)
        if self._header:
            separator, columns = self._header
            cells = cells_of(text[: limits.TURN_TEXT], separator)
            if len(cells) == len(columns.names) and columns.code_text(cells, "guess").strip("-: "):
                return columns.row(cells, known)
        turn = read_turn(line, known)
        if (
            turn is None
            or turn.reading is None
            or (turn.reading.form == "lone" and is_code(tuple(line.split()), board))
        ):
            return None
        if turn.number not in (None, len(turns) + 1) and line.replace(" ", "").isdigit():
            return (
                str(turn.number),
                *turn.guess,
            ), turn.reading  # that was no turn's number, but a peg too many
        return turn.guess, turn.reading


def is_code(written: Written, board: Board) -> bool:
    try:
        return bool(read_code(written, board))
    except InputError:
        return False
