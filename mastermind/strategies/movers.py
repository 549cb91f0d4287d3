"""Turning any choice of guess into a move of a growing tree."""

from collections.abc import Callable, Sequence

from mastermind.errors import InputError, quoted
from mastermind.game import Board, Code, Score, Turn
from mastermind.strategies.partition import all_codes, score_keys, scores_by_key, to_rows
from mastermind.strategies.trees import Mover, code_list


def plain_mover(board: Board, guess_for: Callable[[list[int], tuple[Turn, ...]], Code]) -> Mover:
    codes, rows, scores = code_list(board), all_codes(board), scores_by_key(board)

    def move(secrets: list[int], turns: tuple[Turn, ...]) -> tuple[Code, Sequence[Score]]:
        guess = guess_for(secrets, turns)
        if len(secrets) < 50:  # too few to be worth NumPy's overhead
            return guess, [board.score(codes[secret], guess) for secret in secrets]
        keys = score_keys(board, to_rows(board, [guess]), rows[secrets])
        return guess, [scores[key] for key in keys[0].tolist()]

    return move


def legal_guess(guess: Sequence[object], board: Board) -> Code:
    """Checks a guess that comes from a user's strategy or tree."""
    code = tuple(map(str, guess)) if isinstance(guess, Sequence) else ()
    if len(code) != board.pegs or not set(code).issubset(board.colors) or not board.allows(code):
        raise InputError(f"the guess {quoted(guess)} is no code of a board with {board}")
    return code
