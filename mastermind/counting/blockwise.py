"""Sweeping a board that is too large for one set of codes, block by block. Any constraint will do.

Heads that hold the same colours go together. The matches of a turn then depend on the tail alone, so most
tails are ruled out before they are paired with any head.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Board, Turn
from mastermind.model.arrays import Numbers, all_codes
from mastermind.model.blocks import CODES_IN_A_BLOCK, NO_PEGS, Block, Parts, Truths
from mastermind.model.constraints import Constraint, all_of, leaves
from mastermind.model.evaluator import Evaluator
from mastermind.model.problem import Problem

_HEADS_IN_A_BLOCK = 256
_TRIAL = 1 / 8  # of the time, after which the pace tells whether the sweep can finish


def count_by_blocks(problem: Problem, deadline: Deadline) -> int:
    return sum(int(np.count_nonzero(fits)) for _, fits in _sweep(problem, deadline))


def count_pegs(problem: Problem, deadline: Deadline) -> Numbers:
    """[position, colour]: how many of the codes that fit have that peg."""
    colors = len(problem.board.colors)
    counts = np.zeros((problem.board.pegs, colors), np.int64)
    for block, fits in _sweep(problem, deadline):
        by_head, by_tail = (fits.view(np.uint8).sum(axis=axis, dtype=np.int32) for axis in (1, 0))
        of_heads = [np.bincount(column, by_head, colors) for column in block.heads.columns]
        of_tails = [np.bincount(column, by_tail, colors) for column in block.tails.columns]
        counts += np.array([*of_heads, *of_tails], np.int64)
    return counts


def _sweep(problem: Problem, deadline: Deadline) -> Iterator[tuple[Block, Truths]]:
    """Blocks that hold every code that fits, each with those that do.

    Raises OutOfTime as soon as it is clear that the time will not do, to leave the rest for another method.
    """
    board, constraint = problem.board, all_of(problem.constraints())
    evaluator = Evaluator(board, constraint, deadline)
    all_heads, all_tails = _parts(board, board.pegs // 2), _parts(board, board.pegs - board.pegs // 2)
    _keep_freed_memory()
    budget, done = deadline.left, 0.0  # `done` is a share of the board, as `spent` is of the budget
    for alike in _alike_heads(board, all_heads, constraint):
        deadline.check()
        possible = _possible_tails(problem, Block(board, alike, all_tails))
        for heads in alike.in_slices(_HEADS_IN_A_BLOCK):
            for tails in possible.in_slices(CODES_IN_A_BLOCK // len(heads)):
                block = Block(board, heads, tails)
                yield block, evaluator.on_block(block)
                done += len(heads) / len(all_heads) * len(tails) / len(possible)
                spent = 1 - deadline.left / budget if math.isfinite(budget) else 0
                if spent > _TRIAL and spent > 2 * done:
                    raise OutOfTime
        if not len(possible):
            done += len(alike) / len(all_heads)


def _keep_freed_memory() -> None:
    """Once glibc has freed a large array, it reuses the memory of smaller ones.

    Until then it hands each block's arrays back to the system, which takes longer than the arithmetic.
    """
    np.empty(30_000_000, np.uint8)


def _parts(board: Board, pegs: int) -> Parts:
    """All the ways to fill so many pegs."""
    return Parts(all_codes(replace(board, pegs=pegs)).T) if pegs else NO_PEGS


def _alike_heads(board: Board, heads: Parts, constraint: Constraint) -> Iterator[Parts]:
    """Groups the heads by the colours that they hold, of those that matter.

    The groups are shuffled, so that the first are a fair sample of the work.
    """
    guesses = {leaf.guess for leaf in leaves(constraint) if isinstance(leaf, Turn)}
    earning = {color for guess in guesses for color, _, _ in board.rule.gains(board.places(guess))}
    matters = np.array([color in earning or not board.repeats for color in range(len(board.colors))])
    bags = np.sort((heads.columns + 1) * matters[heads.columns], axis=0)
    order = np.lexsort(bags) if len(bags) else [0]
    starts = np.flatnonzero(np.diff(bags[:, order]).any(axis=0)) + 1
    groups = np.split(heads.columns[:, order], starts, axis=1)
    for index in np.random.default_rng(0).permutation(len(groups)):
        yield Parts(np.ascontiguousarray(groups[index]))


def _possible_tails(problem: Problem, block: Block) -> Parts:
    """The tails that make a legal code, whose matches go against no more turns than may be wrong."""
    board, tails = problem.board, block.tails
    wrong = np.zeros(len(tails), np.int16)
    for guess, score in problem.turns:
        if (matches := board.rule.matches(score)) is not None:
            wrong += block.matches(guess) != matches
    possible = wrong <= board.lies.most
    if not board.repeats:
        for color in block.heads.columns[:, 0].tolist():
            possible &= tails.held(color) == 0
    return Parts(tails.columns.compress(possible, axis=1))
