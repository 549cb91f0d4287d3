"""True scores as two kinds of sum, which is all that counting and sampling need to know of a game."""

from typing import NamedTuple

import numpy as np

from mastermind.model.arrays import Codes, Numbers, credit_table, to_rows
from mastermind.model.problem import Problem


class Sums(NamedTuple):
    """Exact matches add up over positions, and matches over colours. Each sum must reach its target."""

    guesses: Codes  # [turn, position]
    exact: Numbers
    credits: Numbers  # [sum, colour, pegs held]
    matches: Numbers


def are_sums(problem: Problem) -> bool:
    """Whether `sums_of` can express the problem. It must be plain, and near matches must give a total."""
    rule, pegs = problem.board.rule, problem.board.pegs
    totals = [rule.matches(score) for _, score in problem.turns if score.near is not None]
    return problem.is_plain and all(total is not None and total <= pegs for total in totals)


def sums_of(problem: Problem) -> Sums:
    board, credit = problem.board, credit_table(problem.board).astype(np.intp)
    placed = [turn for turn in problem.turns if turn.score.exact is not None]
    sums = [
        (credit[[guess.count(color) for color in board.colors]], matches)
        for guess, score in problem.turns
        if (matches := board.rule.matches(score)) is not None
    ]
    if not board.repeats:  # no colour is held twice
        sums.append((np.tile(np.arange(board.pegs + 1) > 1, (len(board.colors), 1)), 0))
    return Sums(
        to_rows(board, [turn.guess for turn in placed]),
        np.array([turn.score.exact for turn in placed], np.intp),
        np.array([table for table, _ in sums], np.intp).reshape(-1, len(board.colors), board.pegs + 1),
        np.array([target for _, target in sums], np.intp),
    )
