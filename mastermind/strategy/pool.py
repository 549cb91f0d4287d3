"""The codes that a strategy reasons about, where they cannot simply be sieved from a list."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.model.arrays import Codes, to_rows
from mastermind.model.choice import Solver, briefly
from mastermind.model.problem import Problem
from mastermind.model.sampling import Sampler
from mastermind.strategy.partition import fitting

_WORK = 30_000_000  # beginnings times pegs, colours and turns: about a fifth of a second
_MOST_BEGINNINGS = 30_000


class Pool(NamedTuple):
    """Codes that fit the turns: all of them in ascending order, or else a sample, which may be empty."""

    codes: Codes
    complete: bool


def sampled_pool(problem: Problem, rng: np.random.Generator) -> Pool:
    """Keeping each code by its weight gives every code that fits the same chance."""
    board, turns = problem.board, problem.turns
    work = max(board.pegs, len(board.colors)) ** 2 * (len(turns) + 8)
    try:
        codes, weights, complete = Sampler(problem, rng, Deadline()).draw(
            min(_WORK // work, _MOST_BEGINNINGS) + 1
        )
    except OutOfTime:  # its tables would be too large
        return Pool(to_rows(board, []), complete=False)
    codes = codes[rng.random(len(codes)) * weights.max(initial=1) < weights]
    partial = [turn for turn in turns if turn.score.exact is None]
    return Pool(fitting(board, codes[np.lexsort(codes.T[::-1])], partial), complete)


def solved_pool(problem: Problem, solver: Solver) -> Pool:
    """Beyond true scores, only the engines know what fits. A large board gets their first finds."""
    board, codes, complete = problem.board, [], False
    engine, deadline = solver.choose(board, "survey"), briefly("count", board, solver.deadline())
    with suppress(OutOfTime):
        for code in engine.codes(problem, deadline):
            codes.append(code)
        complete = True
    return Pool(to_rows(board, sorted(codes, key=board.places)), complete)
