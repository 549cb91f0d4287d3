"""For the commands that work on one game."""

from collections.abc import Sequence

from mastermind.cli.options import Options
from mastermind.cli.output import note
from mastermind.errors import InputError
from mastermind.game import Board, Code
from mastermind.logs.games import RecordedGame
from mastermind.notation.codes import read_legal_code, split_code
from mastermind.prolog.game.givens import compile_given
from mastermind.reports.diagnostics import reading_notes


def one_game(
    options: Options, file: str | None, clues: Sequence[str] = (), shows_reading: bool = False
) -> RecordedGame:
    """The game in a file, with any --clue added. With neither, it is an empty game on the stated board.

    If `shows_reading`, notes on how the file was read go to standard error.
    """
    if not file and not clues:
        givens = tuple(compile_given(text, options.board) for text in options.reading.givens)
        return RecordedGame(file="clues", name="1", board=options.board, givens=givens)
    from mastermind.logs.reading import read_one_game

    game = read_one_game(file, options.reading, clues)
    for line in reading_notes(game) if shows_reading else ():
        note(line)
    return game


def secret_flag(text: str | None, board: Board) -> Code | None:
    """The code that --secret gives, if it is given."""
    try:
        return None if text is None else read_legal_code(split_code(text), board)
    except InputError as error:
        raise InputError(f"--secret: {error}") from None
