"""Rows typed or pasted at a prompt: a guess and its score, in any notation that files use."""

from contextlib import suppress

from mastermind import limits
from mastermind.game import Board, Settings, Turn
from mastermind.logs.columns import header_in
from mastermind.logs.events import Played
from mastermind.logs.formats.tables import find_header, read_table
from mastermind.logs.options import TextOptions
from mastermind.logs.printed.log import read_printed
from mastermind.logs.records import Row, UnreadableFile
from mastermind.logs.typed import read_typed_row
from mastermind.model.problem import Problem
from mastermind.notation.codes import read_code
from mastermind.notation.lines import tidy
from mastermind.reasoning.turn_checks import typed_score


class RowReader:
    def __init__(self) -> None:
        self._header: str | None = None  # of a pasted table

    def take_header(self, line: str) -> bool:
        """Whether a line is the header of a table. If so it is kept, to read the rows under it."""
        start = line[: limits.TURN_TEXT]
        is_header = bool(find_header(start) or header_in(tidy(start)))
        if is_header:
            self._header = line
        return is_header

    def read(self, problem: Problem, line: str) -> Turn | None:
        """The turn on a line, or None if the line is no row."""
        if not (row := self._row(problem.board, line)):
            return None
        written_guess, written_score = row
        guess = read_code(written_guess, problem.board)
        return Turn(guess, typed_score(problem.board, guess, written_score))

    def is_row(self, problem: Problem, text: str) -> bool:
        return self._row(problem.board, text) is not None

    def _row(self, board: Board, text: str) -> Row | None:
        """The guess and score on a line: read as a row of the pasted table if there is one, or else by
        itself.
        """
        known = Settings.of(board)
        if self._header and len(text) <= limits.TURN_TEXT:
            table = [self._header, text]
            with suppress(UnreadableFile):
                is_csv = find_header(self._header)
                events = read_table(table, known) if is_csv else read_printed(table, TextOptions(known))
                if turn := next((event for event in events if isinstance(event, Played)), None):
                    return turn.row
        return read_typed_row(text, known)
