"""What a strategy sees: the board, the turns so far, and the codes that they leave."""

from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random

import numpy as np

from mastermind.errors import InputError
from mastermind.game import Board, Code, Score, Turn
from mastermind.model.arrays import Codes, all_codes, scores_by_key, to_code, to_rows
from mastermind.model.choice import Solver, is_listed, time_to_count
from mastermind.model.counting import count_sums
from mastermind.model.counts import Count
from mastermind.model.problem import Given, Problem
from mastermind.model.sums import are_sums
from mastermind.reasoning.verdict import Witness, find_witness
from mastermind.strategy.partition import fitting, misfits, score_keys
from mastermind.strategy.pool import Pool, sampled_pool, solved_pool

NO_CODE = "no code fits these turns, so there is nothing to guess"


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

    @staticmethod
    def of(problem: Problem, rng: Random | None = None, solver: Solver | None = None) -> "Position":
        return Position(problem.board, problem.turns, rng, solver, givens=problem.givens)

    @property
    def is_plain(self) -> bool:
        """Whether whole guesses and true scores are all that there is to it, as books and samplers assume."""
        return self.problem.is_plain and not any(self.board.has_holes(turn.guess) for turn in self.turns)

    @cached_property
    def codes(self) -> list[Code]:
        """The codes that fit every turn, lowest first. On a board too large to list, a sample, or one."""
        codes = [to_code(self.board, row) for row in self.pool.codes]
        return codes or [code for code in [self.witness.code] if code]

    def partition(self, guess: Code) -> dict[Score, int]:
        """How many of `codes` would answer `guess` with each score."""
        codes = self.pool.codes if len(self.pool.codes) else to_rows(self.board, self.codes)
        keys = score_keys(self.board, to_rows(self.board, [guess]), codes)
        scores = scores_by_key(self.board)
        return {scores[key]: size for key, size in enumerate(np.bincount(keys[0]).tolist()) if size}

    @cached_property
    def pool(self) -> Pool:
        if self._known is not None:
            return Pool(self._known, complete=True)
        if self.board.lies.most and is_listed(self.board) and not self.problem.givens:
            return Pool(self._alive(all_codes(self.board), self.turns), complete=True)
        if not self.is_plain:
            return solved_pool(self.problem, self.solver)
        if is_listed(self.board):
            return Pool(fitting(self.board, all_codes(self.board), self.turns), True)
        return sampled_pool(self.problem, self.generator())

    @cached_property
    def count(self) -> Count:
        """Of the codes that fit, whether or not they could be listed."""
        if not self.problem.clues:
            return Count(self.board.size)
        listed = Count(len(self.pool.codes), self.pool.complete)
        if listed.exact or not are_sums(self.problem):
            return listed
        # Only a share of the usual time, since this comes at every turn.
        deadline = time_to_count(self.problem, self.solver.deadline()).share(1 / 3)
        return count_sums(self.problem, deadline).at_least(listed.value)

    @property
    def witness(self) -> Witness:
        return find_witness(self.problem, self.solver)

    def remaining(self) -> Codes:
        """The pool's codes, for strategies that cannot go on in a contradictory game."""
        if self.pool.complete and not len(self.pool.codes):
            raise InputError(NO_CODE)
        return self.pool.codes

    def generator(self) -> np.random.Generator:
        return np.random.default_rng(self.rng.getrandbits(64))

    def after(self, turn: Turn) -> "Position":
        listed = "pool" in self.__dict__ and self.pool.complete
        turns, known = (*self.turns, turn), None
        if listed:
            codes = self.pool.codes
            known = self._alive(codes, turns) if self.board.lies.most else fitting(self.board, codes, [turn])
        return Position(self.board, turns, self.rng, self.solver, known, self.problem.givens)

    def _alive(self, codes: Codes, turns: Sequence[Turn]) -> Codes:
        return codes[misfits(self.board, codes, turns) <= self.board.lies.most]


Strategy = Callable[[Position], Code]
