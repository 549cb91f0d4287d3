"""Finding the best of all legal guesses under a ranking: a consistent one first, then the lowest."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from mastermind.game import Board, Code
from mastermind.model.arrays import Codes, Numbers, all_codes, to_code
from mastermind.strategy.partition import split_sizes
from mastermind.strategy.position import Position
from mastermind.strategy.rankings import Ranking

_NUMPY_PAIRS = 300_000_000  # beyond this, starting a kernel is quicker
KERNEL_PEGS = 14  # a kernel holds a key in one byte


def greedy_guess(ranking: Ranking, position: Position) -> Code:
    board, secrets = position.board, position.remaining()
    if (guess := separating_code(board, secrets)) is not None:
        return to_code(board, guess)
    guesses = distinct_guesses(position)
    is_heavy = len(guesses) * len(secrets) > _NUMPY_PAIRS
    if is_heavy and position.turns and position.problem.is_plain and board.pegs <= KERNEL_PEGS:
        from mastermind.strategy.compiled import choose_once

        return choose_once(ranking, position)
    return to_code(board, least_costly(board, guesses, secrets, ranking.costs))


def least_costly(board: Board, guesses: Codes, secrets: Codes, costs: Callable[[Numbers], Numbers]) -> Codes:
    sizes = split_sizes(board, guesses, secrets)
    return np.asarray(guesses[np.argmin(2 * costs(sizes) - sizes[:, -1])])


def separating_code(board: Board, secrets: Codes) -> Codes | None:
    """The lowest secret that tells all the others apart. No guess can do better, under any ranking."""
    if len(secrets) <= 2:
        return np.asarray(secrets[0])
    if len(secrets) > (board.pegs + 1) ** 2:
        return None
    perfect = np.flatnonzero(split_sizes(board, secrets, secrets).max(axis=1) == 1)
    return secrets[perfect[0]] if len(perfect) else None


def distinct_guesses(position: Position) -> Codes:
    """All legal guesses in ascending order, less some that a symmetry maps to a lower one."""
    board = position.board
    # A list, side conditions and holes tell colours and positions apart.
    if board.codes or not position.is_plain:
        return all_codes(board)
    if not position.turns:
        return openings(board)
    present = np.bincount(position.pool.codes.ravel("K"), minlength=len(board.colors)) > 0
    played = {board.colors.index(color) for turn in position.turns for color in turn.guess}
    absent = np.flatnonzero(~present).tolist()
    unplayed = [color for color in np.flatnonzero(present).tolist() if color not in played]
    guesses = all_codes(board)
    keep = np.ones(len(guesses), bool)
    if board.repeats:  # one absent colour is as good as several
        for color in absent[1:]:
            keep &= np.not_equal(guesses.T, color).all(axis=0)
    for lower, higher in [*pairwise(unplayed), *pairwise([] if board.repeats else absent)]:
        seen = np.zeros(len(guesses), bool)
        for column in guesses.T:
            keep &= seen | (column != higher)
            seen |= column == lower
    return guesses[keep]


def openings(board: Board) -> Codes:
    """The lowest guess of each shape: 1111, 1112, 1122, 1123 and 1234. No two codes of a list are alike."""
    if board.has_code_list:
        return all_codes(board)
    shapes = _shapes(board.pegs, board.pegs if board.repeats else 1, len(board.colors))
    return np.array(sorted(np.repeat(range(len(shape)), shape).tolist() for shape in shapes), np.uint8)


def _shapes(pegs: int, longest: int, colors: int) -> Iterator[tuple[int, ...]]:
    if not pegs:
        yield ()
    elif colors:
        for run in range(1, min(pegs, longest) + 1):
            yield from ((run, *rest) for rest in _shapes(pegs - run, run, colors - 1))
