"""Counting codes without listing them, by meeting in the middle.

All that matters of half a code is how often it holds each colour, and its exact matches in each turn. Halves
that agree in these are counted together, and two halves make a code if their numbers add up to the scores.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.counting.sums import Sums, sums_of
from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.model.arrays import Numbers
from mastermind.model.problem import Problem

_MOST_CELLS = 60_000_000  # bytes of halves at once
_PAIRS_AT_ONCE = 200_000  # so that the work stays in the cache
_PAIRS_IN_A_SECOND = 600_000_000  # at best


class _Halves(NamedTuple):
    held: NDArray[np.uint8]  # [half, colour]
    exact: NDArray[np.uint8]  # [half, turn]
    ways: NDArray[np.int64]  # [half]: how many half-codes were merged into this row

    def only(self, rows: list[int]) -> "_Halves":
        return _Halves(self.held[rows], self.exact[rows], self.ways[rows])


def count_by_halves(problem: Problem, deadline: Deadline) -> int:
    """Raises OutOfTime as soon as it is clear that the work would not fit in time, memory or 64 bits."""
    sums, pegs = sums_of(problem), problem.board.pegs
    if problem.board.size >= 2**63:
        raise OutOfTime
    left, right = (_halves(sums, part, deadline) for part in (range(pegs // 2), range(pegs // 2, pegs)))
    partners = _rows_by(sums.exact - right.exact)
    pairs = [(rows, partners[key]) for key, rows in _rows_by(left.exact).items() if key in partners]
    if sum(len(rows) * len(others) for rows, others in pairs) > _PAIRS_IN_A_SECOND * deadline.left:
        raise OutOfTime
    return sum(_join(sums, left.only(rows), right.only(others), deadline) for rows, others in pairs)


def _halves(sums: Sums, positions: range, deadline: Deadline) -> _Halves:
    """Adds one peg at a time, dropping the fillings that overshoot and merging those that are alike."""
    colors, turns = sums.credits.shape[1], len(sums.exact)
    # Beyond so many pegs of a colour, no sum changes.
    caps = np.argmax((sums.credits == sums.credits[:, :, -1:]).all(axis=0), axis=1).astype(np.uint8)
    states, ways = np.zeros((1, colors + turns), np.uint8), np.ones(1, np.int64)
    for position in positions:
        deadline.check()
        if states.size * colors > _MOST_CELLS:
            raise OutOfTime
        steps = np.hstack([np.eye(colors), sums.guesses[:, position] == np.arange(colors)[:, None]])
        states, ways = (
            (states[:, None] + steps.astype(np.uint8)).reshape(-1, colors + turns),
            ways.repeat(colors),
        )
        np.minimum(states[:, :colors], caps, out=states[:, :colors])
        fits = (states[:, colors:] <= sums.exact).all(axis=1)
        states, ways = _merged(states[fits], ways[fits])
        for credit, target in zip(sums.credits, sums.matches):
            deadline.check()
            fits = credit[np.arange(colors), states[:, :colors]].sum(axis=1) <= target
            states, ways = states[fits], ways[fits]
    return _Halves(states[:, :colors], states[:, colors:], ways)


def _merged(
    states: NDArray[np.uint8], ways: NDArray[np.int64]
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    _, first, kind = np.unique(
        states.view(f"V{states.shape[1]}").ravel(), return_index=True, return_inverse=True
    )
    summed = np.zeros(len(first), np.int64)
    np.add.at(summed, kind, ways)
    return states[first], summed


def _rows_by(exact: Numbers | NDArray[np.uint8]) -> dict[bytes, list[int]]:
    rows = defaultdict(list)
    for row, numbers in enumerate(exact.astype(np.uint8)):
        rows[numbers.tobytes()].append(row)
    return rows


def _join(sums: Sums, left: _Halves, right: _Halves, deadline: Deadline) -> int:
    """Counts the pairs of a left and a right half whose colours together give every turn its matches.

    All pairs are tested by one matrix product. A right half is a one-hot vector over (colour, pegs held), and
    a left half is a vector of the matches that those pegs would add to its own. Several sums are tested at
    once, packed as the digits of a number that a float32 holds exactly.
    """
    colors, base = sums.credits.shape[1:]
    color, more = np.nonzero([np.bincount(column, minlength=base)[1:] for column in right.held.T])
    one_hot = (right.held[:, color] == more + 1).astype(np.float32).T
    digits, step, total = int(23 / np.log2(base)), max(_PAIRS_AT_ONCE // len(right.ways), 32), 0
    packed = [_packed_sums(sums, slice(at, at + digits)) for at in range(0, len(sums.matches), digits)]
    ways = right.ways.astype(float)  # at most the square root of the board's size, times its colours
    for start in range(0, len(left.ways), step):
        deadline.check()
        held = left.held[start : start + step]
        fits = np.ones((len(held), len(ways)), bool)
        for credits, target in packed:
            earned = credits[np.arange(colors), held]
            added = credits[color, held[:, color] + more + 1] - earned[:, color]
            fits &= added @ one_hot == target - earned.sum(axis=1, keepdims=True)
        total += int(left.ways[start : start + step] @ (fits @ ways).astype(np.int64))
    return total


def _packed_sums(sums: Sums, some: slice) -> tuple[NDArray[np.float32], int]:
    places = sums.credits.shape[2] ** np.arange(len(sums.matches[some]))
    return np.tensordot(places, sums.credits[some], 1).astype(np.float32), int(places @ sums.matches[some])
