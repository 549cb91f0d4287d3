"""Consistent codes on boards too large to list, grown peg by peg.

A prefix is dropped as soon as it cannot reach some turn's score. When too many are left, a random share is
kept, which gives every consistent code the same chance; when that never happens, the result is complete.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from mastermind.errors import OutOfTime
from mastermind.game import Board, Turn
from mastermind.model.arrays import Codes, credit_table, to_rows
from mastermind.model.choice import Solver, briefly
from mastermind.model.problem import Problem
from mastermind.strategy.partition import fitting

_WORK = 120_000_000  # prefixes times pegs, colours and turns: about a fifth of a second
_MOST_PREFIXES = 150_000


class Pool(NamedTuple):
    """Codes that fit the turns: all of them in ascending order, or else a sample, which may be empty."""

    codes: Codes
    complete: bool


def sample_codes(board: Board, turns: Sequence[Turn], rng: np.random.Generator) -> Pool:
    pegs, colors = board.pegs, len(board.colors)
    width = min(_WORK // (pegs * colors * (len(turns) + 4)), _MOST_PREFIXES) + 1
    guesses = to_rows(board, [turn.guess for turn in turns])
    exact = [(guess, turn.score.exact) for guess, turn in zip(guesses, turns) if turn.score.exact is not None]
    totals = [(guess, board.rule.matches(turn.score)) for guess, turn in zip(guesses, turns)]
    gains = np.diff(credit_table(board))
    matches = [
        (gains[np.bincount(guess, minlength=colors)], total) for guess, total in totals if total is not None
    ]

    prefixes = np.zeros((0, 1), np.uint8)  # [position, prefix]
    held = np.zeros((colors, 1), np.uint8)
    owed = np.array([total for _, total in [*exact, *matches]], np.uint8).reshape(-1, 1)
    complete = True
    for position in range(pegs):
        left = pegs - 1 - position
        # [equation, colour, prefix]: what is still owed after this peg. An overdraft wraps round to 255.
        after = np.repeat(owed[:, None, :], colors, axis=1)
        fits = np.ones(held.shape, bool) if board.repeats else held == 0
        for (guess, _), debt in zip(exact, after):
            debt[guess[position]] -= 1
            fits &= debt <= left
        for (gain, _), debt in zip(matches, after[len(exact) :]):
            for color, copies in zip(*gain.nonzero()):
                debt[color] -= (held[color] == int(copies)).view(np.uint8) * gain[color, copies]
            fits &= debt <= min(left * int(gain.max()), pegs)
        kept = np.flatnonzero(fits.T)
        if len(kept) > width:
            kept, complete = kept[rng.random(len(kept)) < width / len(kept)], False
        prefix, peg = np.divmod(kept, colors)
        owed = after.reshape(len(after), fits.size).take(peg * fits.shape[1] + prefix, axis=1)
        prefixes = np.vstack([prefixes.take(prefix, axis=1), peg.astype(np.uint8)])
        held = held.take(prefix, axis=1)
        held[peg, np.arange(len(peg))] += 1
    partial = [turn for turn in turns if turn.score.exact is None]
    return Pool(fitting(board, prefixes.T, partial), complete)


def solved_pool(problem: Problem, solver: Solver) -> Pool:
    """Beyond true scores, only the engines know what fits. A large board gets their first finds."""
    board, codes, complete = problem.board, [], False
    engine, deadline = solver.choose(board, "survey"), briefly("count", board, solver.deadline())
    with suppress(OutOfTime):
        for code in engine.codes(problem, deadline):
            codes.append(code)
        complete = True
    return Pool(to_rows(board, sorted(codes, key=board.places)), complete)
