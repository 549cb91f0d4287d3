"""Counting codes without listing them, by meeting in the middle.

All that matters of half a code is how often it holds each colour, and its exact matches in each turn. Halves
that agree in these are counted together, and two halves make a code if their numbers add up to the scores.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.model.arrays import Numbers, credit_table, to_rows
from mastermind.model.problem import Problem

_MOST_CELLS = 60_000_000  # bytes of halves at once
_PAIRS_AT_ONCE = 2_000_000


class _Scores(NamedTuple):
    """Two kinds of sum that must reach their targets: over positions, and over colours."""

    guesses: NDArray[np.uint8]  # [turn, position]
    exact: Numbers
    credits: Numbers  # [sum, colour, pegs held]
    matches: Numbers


class _Halves(NamedTuple):
    held: NDArray[np.uint8]  # [half, colour]
    exact: NDArray[np.uint8]  # [half, turn]
    ways: NDArray[np.int64]

    def only(self, rows: list[int]) -> "_Halves":
        return _Halves(self.held[rows], self.exact[rows], self.ways[rows])


def can_count(problem: Problem) -> bool:
    """Near matches without their exact ones are no sum of either kind; and the total must fit 64 bits."""
    rule, pegs = problem.board.rule, problem.board.pegs
    totals = [rule.matches(score) for _, score in problem.turns if score.near is not None]
    are_sums = all(total is not None and total <= pegs for total in totals)
    return problem.is_plain and are_sums and problem.board.size < 2**63


def count_by_halves(problem: Problem, deadline: Deadline) -> int:
    """Raises OutOfTime also where the halves would not fit in memory."""
    scores, pegs = _scores_of(problem), problem.board.pegs
    left, right = (_halves(scores, part, deadline) for part in (range(pegs // 2), range(pegs // 2, pegs)))
    partners = _rows_by(scores.exact - right.exact)
    total = 0
    for key, rows in _rows_by(left.exact).items():
        if others := partners.get(key):
            total += _join(scores, left.only(rows), right.only(others), deadline)
    return total


def _scores_of(problem: Problem) -> _Scores:
    board, credit = problem.board, credit_table(problem.board).astype(np.intp)
    placed = [turn for turn in problem.turns if turn.score.exact is not None]
    sums = [
        (credit[[guess.count(color) for color in board.colors]], matches)
        for guess, score in problem.turns
        if (matches := board.rule.matches(score)) is not None
    ]
    if not board.repeats:  # no colour is held twice
        sums.append((np.tile(np.arange(board.pegs + 1) > 1, (len(board.colors), 1)), 0))
    return _Scores(
        to_rows(board, [turn.guess for turn in placed]),
        np.array([turn.score.exact for turn in placed], np.intp),
        np.array([table for table, _ in sums], np.intp).reshape(-1, len(board.colors), board.pegs + 1),
        np.array([target for _, target in sums], np.intp),
    )


def _halves(scores: _Scores, positions: range, deadline: Deadline) -> _Halves:
    """Adds one peg at a time, dropping the fillings that overshoot and merging those that are alike."""
    colors, turns = scores.credits.shape[1], len(scores.exact)
    # Beyond so many pegs of a colour, no sum changes.
    caps = np.argmax((scores.credits == scores.credits[:, :, -1:]).all(axis=0), axis=1).astype(np.uint8)
    states, ways = np.zeros((1, colors + turns), np.uint8), np.ones(1, np.int64)
    for position in positions:
        deadline.check()
        if states.size * colors > _MOST_CELLS:
            raise OutOfTime
        steps = np.hstack([np.eye(colors), scores.guesses[:, position] == np.arange(colors)[:, None]])
        states, ways = (
            (states[:, None] + steps.astype(np.uint8)).reshape(-1, colors + turns),
            ways.repeat(colors),
        )
        np.minimum(states[:, :colors], caps, out=states[:, :colors])
        fits = (states[:, colors:] <= scores.exact).all(axis=1)
        states, ways = _merged(states[fits], ways[fits])
        for credit, target in zip(scores.credits, scores.matches):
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


def _join(scores: _Scores, left: _Halves, right: _Halves, deadline: Deadline) -> int:
    """A sum over colours, for all pairs at once, is a product of matrices.

    Each right half is a row of ones at its (colour, pegs held), and each left half has the credits there.
    Several sums share one product, as the digits of a number that a float still holds exactly.
    """
    base = scores.credits.shape[2]
    color, more = np.nonzero([np.bincount(column, minlength=base) for column in right.held.T])
    ones = (right.held[:, color] == more).astype(float).T
    digits, step, total = int(52 / np.log2(base)), max(_PAIRS_AT_ONCE // len(right.ways), 1), 0
    for start in range(0, len(left.ways), step):
        deadline.check()
        held = np.minimum(left.held[start : start + step, color] + more, base - 1)
        fits = np.ones((len(held), len(right.ways)), bool)
        for first in range(0, len(scores.matches), digits):
            credits, targets = scores.credits[first : first + digits], scores.matches[first : first + digits]
            places = float(base) ** np.arange(len(targets))
            fits &= np.tensordot(places, credits, 1)[color, held] @ ones == places @ targets
        total += int(left.ways[start : start + step] @ (fits @ right.ways))
    return total
