"""Rows typed or pasted at a prompt: a guess and its score, in any notation that files use."""

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Board, Settings, Turn
from mastermind.notation.codes import Written, read_code
from mastermind.notation.lines import unstamped
from mastermind.notation.turns import read_turn
from mastermind.repl.shell import Shell
from mastermind.transcripts.columns import Columns
from mastermind.transcripts.objects import logged_turn, row_of
from mastermind.transcripts.records import Record, Row
from mastermind.transcripts.tables import cells_of, find_header


class RowReader:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._header: tuple[str, Columns] | None = None  # of a pasted table, with its separator

    def take(self, text: str) -> bool:
        """Records the line if it is a row, or remembers it if it is a header."""
        if header := find_header(text[: limits.TURN_TEXT]):
            self._header = header
        elif row := self._row(text):
            guess = read_code(row[0], self._shell.session.board)
            self._shell.record(Turn(guess, self._shell.score_for(guess, row[1])))
        return bool(header or row)

    def is_row(self, text: str) -> bool:
        try:
            return self._row(text) is not None
        except InputError:
            return False

    def _row(self, text: str) -> Row | None:
        board, turns = self._shell.session.state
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
            or (turn.reading[2] == "lone" and is_code(tuple(line.split()), board))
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
