"""What a strategy sees: the board, the turns so far, and the codes that they leave."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.counting import count_unlisted
from mastermind.counting.counts import Count
from mastermind.counting.filtering import sampler_for
from mastermind.deadline import Deadline
from mastermind.errors import InputError, OutOfTime
from mastermind.game import Board, Code, Score, Turn
from mastermind.model.arrays import Codes, all_codes, scores_by_key, to_code, to_rows
from mastermind.model.choice import Solver, briefly, is_listed, time_to_count
from mastermind.model.constraints import all_of
from mastermind.model.evaluator import Evaluator
from mastermind.model.problem import Given, Problem
from mastermind.prolog.game.duds import without_duds
from mastermind.reasoning.verdict import Witness, find_witness
from mastermind.strategy.partition import admitted, fitting, misfits, score_keys

NO_CODE = "no code fits these turns, so there is nothing to guess"
_WORK = 30_000_000  # beginnings times pegs, colours and turns: about a fifth of a second
_MOST_BEGINNINGS = 30_000
_AMPLE = 1000  # codes of a sample; with fewer, an engine may be able to list them all
_MEAGRE = 30  # with fewer, even an engine's first finds are better


class Candidates(NamedTuple):
    """Codes that fit the turns: all of them in ascending order, or else a sample, which may be empty."""

    codes: Codes
    complete: bool


def listed_pool(problem: Problem, solver: Solver) -> Candidates:
    board, codes = problem.board, all_codes(problem.board)
    if problem.is_plain:
        return Candidates(fitting(board, codes, problem.turns), complete=True)
    with suppress(OutOfTime):
        fits = Evaluator(board, all_of(problem.constraints()), solver.deadline()).on_codes(codes)
        return Candidates(codes[fits], complete=True)
    return Candidates(codes[:0], complete=False)


def sampled_pool(problem: Problem, rng: np.random.Generator) -> Candidates:
    """Keeping each code by its weight gives every code that fits the same chance."""
    board, turns = problem.board, problem.turns
    work = max(board.pegs, len(board.colors)) ** 2 * (len(turns) + 8)
    try:
        codes, weights, complete = sampler_for(problem, rng, Deadline()).draw(
            min(_WORK // work, _MOST_BEGINNINGS) + 1
        )
    except OutOfTime:  # its tables would be too large
        return Candidates(to_rows(board, []), complete=False)
    codes = codes[rng.random(len(codes)) * weights.max(initial=1) < weights]
    return Candidates(codes[np.lexsort(codes.T[::-1])], complete)


def solved_pool(problem: Problem, solver: Solver) -> Candidates:
    """An engine's first finds, for a side condition that few codes of a sample meet."""
    board, codes, complete = problem.board, [], False
    engine, deadline = solver.choose(board, "survey"), briefly("count", board, solver.deadline())
    with suppress(OutOfTime):
        for code in engine.codes(problem, deadline):
            codes.append(code)
        complete = True
    return Candidates(to_rows(board, sorted(codes, key=board.places)), complete)


class Position:
    """A game in progress. A strategy is a function from a position to a guess.

    Public: `board`, `turns`, `rng`, `codes` and `partition`.
    """

    def __init__(
        self,
        board: Board,
        turns: Sequence[Turn] = (),
        rng: Random | None = None,
        solver: Solver | None = None,
        known: Codes | None = None,
        givens: tuple[Given, ...] = (),
    ) -> None:
        self.board = board
        self.turns = tuple(turns)
        self.rng = rng or Random()
        self.solver = solver or Solver()
        self.problem = Problem(board, self.turns, givens)
        self._known = known
        self._scored: tuple[Code, NDArray[np.uint16]] | None = None

    @staticmethod
    def of(problem: Problem, rng: Random | None = None, solver: Solver | None = None) -> "Position":
        return Position(problem.board, problem.turns, rng, solver, givens=problem.givens)

    @property
    def is_plain(self) -> bool:
        """Whether whole guesses and true scores are all that there is to it, as books and probes assume."""
        return self.problem.is_plain and not any(self.board.has_holes(turn.guess) for turn in self.turns)

    @cached_property
    def codes(self) -> list[Code]:
        """The codes that fit every turn, lowest first. On a board too large to list, a sample, or one."""
        codes = [to_code(self.board, row) for row in self.pool.codes]
        return codes or [code for code in [self.witness.code] if code]

    def partition(self, guess: Code) -> dict[Score, int]:
        """How many of `codes` would answer `guess` with each score."""
        scores = scores_by_key(self.board)
        return {scores[key]: size for key, size in enumerate(np.bincount(self._keys(guess)).tolist()) if size}

    def _keys(self, guess: Code) -> NDArray[np.uint16]:
        """The score of each code. The last guess's are kept, since it is often judged and then played."""
        if self._scored is None or self._scored[0] != guess:
            codes = self.pool.codes if len(self.pool.codes) else to_rows(self.board, self.codes)
            self._scored = guess, score_keys(self.board, to_rows(self.board, [guess]), codes)[0]
        return self._scored[1]

    @cached_property
    def pool(self) -> Candidates:
        if self._known is not None:
            return Candidates(self._known, complete=True)
        if is_listed(self.board):
            return listed_pool(self.problem, self.solver)
        sample = sampled_pool(self.problem, self.generator())
        if self.problem.is_plain or sample.complete or len(sample.codes) >= _AMPLE:
            return sample
        solved = solved_pool(self.problem, self.solver)
        return solved if solved.complete or len(sample.codes) < _MEAGRE else sample

    @cached_property
    def count(self) -> Count:
        """Of the codes that fit, whether or not they could be listed."""
        if self.problem.admits_every_code:
            return Count(self.board.size)
        listed = Count(len(self.pool.codes), self.pool.complete)
        if listed.exact or is_listed(self.board):
            return listed
        # Only a share of the usual time, since this comes at every turn.
        deadline = time_to_count(self.problem, self.solver.deadline()).share(1 / 3)
        return count_unlisted(self.problem, deadline).at_least(listed.value)

    @property
    def witness(self) -> Witness:
        return find_witness(self.problem, self.solver)

    def remaining(self) -> Codes:
        """The pool's codes, for strategies that cannot go on in a contradictory game."""
        if self.pool.complete and not len(self.pool.codes):
            raise InputError(NO_CODE)
        return self.pool.codes

    def without_duds(self) -> "Position":
        """The same position on a list that lacks its duds, since the game takes those off the screen."""
        problem = without_duds(self.problem)
        return self if problem is self.problem else Position.of(problem, self.rng, self.solver)

    def generator(self) -> np.random.Generator:
        return np.random.default_rng(self.rng.getrandbits(64))

    def after(self, turn: Turn) -> "Position":
        # Where a wrong score is demanded, a turn may bring codes back.
        listed = "pool" in self.__dict__ and self.pool.complete and not self.board.lies.least
        turns, known = (*self.turns, turn), None
        if listed and (self.board.lies.most or not len(self.pool.codes)):
            known = self.pool.codes[misfits(self.board, self.pool.codes, turns) <= self.board.lies.most]
        elif listed:
            fits = admitted(self.board, turn.score).take(self._keys(turn.guess))
            known = self.pool.codes.compress(fits, axis=0)
        return Position(self.board, turns, self.rng, self.solver, known, self.problem.givens)


Strategy = Callable[[Position], Code]
