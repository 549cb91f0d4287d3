"""Boards, codes and turns in the forms in which programs pass them."""

from collections.abc import Iterable, Sequence
from typing import Any

from mastermind.errors import InputError, quoted
from mastermind.game import Board, Score, Turn
from mastermind.notation.codes import Written, read_code, split_code
from mastermind.notation.scores import WrittenScore, score_on

CodeLike = str | Sequence[str | int]  # "1122", "red red blue" or [1, 1, 2, 2]
TurnLike = tuple[CodeLike, tuple[int | None, int | None] | int]
BoardLike = Board | str  # or a preset's name

CLASSIC = Board()


def board_of(board: BoardLike) -> Board:
    if not isinstance(board, Board | str):
        raise TypeError(f"a board is a Board or a preset's name, not {quoted(board)}")
    return Board.preset(board) if isinstance(board, str) else board


def plain(value: Any) -> Any:
    """A NumPy array or number as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def written(code: CodeLike) -> Written:
    code = plain(code)
    if not isinstance(code, Sequence):
        raise InputError(
            f"a code is a string or a list, not {quoted(code)}: a number would lose a leading zero"
        )
    return split_code(code) if isinstance(code, str) else tuple(map(str, code))


def turns_of(turns: Iterable[TurnLike], board: Board) -> list[Turn]:
    pairs = list(turns)
    for turn in pairs:
        if not isinstance(turn, Sequence) or isinstance(turn, str) or len(turn) != 2:
            raise InputError(f"a turn is a guess and its score, such as ('1123', (0, 2)), not {quoted(turn)}")
    return [Turn(read_code(written(guess), board), _score(plain(given), board)) for guess, given in pairs]


def _score(given: tuple[int | None, int | None] | int, board: Board) -> Score:
    numbers = tuple(map(plain, given)) if isinstance(given, Sequence) else (given, None)
    if len(numbers) != 2 or not all(n is None or (isinstance(n, int) and n >= 0) for n in numbers):
        raise InputError(f"a score is two whole numbers, such as (1, 0), not {quoted(given)}")
    return score_on(board, WrittenScore(numbers[0], numbers[1], "lone" if isinstance(given, int) else "pair"))
