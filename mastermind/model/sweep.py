"""The sweep engine tests every code at once. Applying a turn is one AND, and counting is one popcount."""

import time
from collections.abc import Callable, Generator, Sequence
from functools import lru_cache, reduce
from operator import and_, or_
from typing import cast

from mastermind.deadline import Deadline
from mastermind.game import Board, Code, Turn
from mastermind.model import codesets
from mastermind.model.codesets import TURNS, CodeSet, cached_in
from mastermind.model.constraints import Constraint, Op, Peg, number_of
from mastermind.model.engine import Engine, Run
from mastermind.model.problem import Problem

_TURN_BYTES = 10_000_000  # of cached sets, for each board


class Sweep(Engine):
    counts_at_once = True

    def codes(self, problem: Problem, deadline: Deadline) -> Generator[Code, None, None]:
        board = problem.board
        bits, columns = f"{self._answers(problem, deadline):0{board.size}b}", codesets.columns_of(board.shape)
        index = -1
        while (index := bits.find("1", index + 1)) >= 0:
            deadline.check()
            yield tuple([board.colors[column[index]] for column in columns])

    def find(self, problem: Problem, deadline: Deadline) -> Code | None:
        return _lowest(problem.board, self._answers(problem, deadline))

    def count(self, problem: Problem, deadline: Deadline) -> int:
        return self._answers(problem, deadline).bit_count()

    def narrow(self, problem: Problem, deadline: Deadline) -> tuple[list[int | None], Code | None]:
        """For a plain problem, in one pass: the count after each turn, and a code that fits them all."""
        board, fitting = problem.board, _fitting_on(problem.board)
        alive = codesets.everything(board.shape)
        counts: list[int | None] = []
        for turn in problem.turns:
            deadline.check()
            alive &= fitting(turn)
            counts.append(alive.bit_count())
        return counts, _lowest(board, alive)

    def certain(
        self, problem: Problem, constraints: Sequence[Constraint], deadline: Deadline
    ) -> list[int] | None:
        if not (answers := self._answers(problem, deadline)):
            return None
        sets = [self._where(problem.board, constraint, deadline) for constraint in constraints]
        return [place for place, codes in enumerate(sets) if answers & codes == answers]

    def for_one_game(self) -> Engine:
        return _CachingSweep(self.listener)

    def _where(self, board: Board, constraint: Constraint, deadline: Deadline) -> CodeSet:
        return codes_where(board, constraint, deadline)

    def _answers(self, problem: Problem, deadline: Deadline) -> CodeSet:
        start, board = time.perf_counter(), problem.board
        constraints = problem.constraints()
        deadline.check()
        answers = codesets.everything(board.shape)
        for constraint in constraints:
            answers &= self._where(board, constraint, deadline)
        if self.listener:
            size = {"codes": board.size, "constraints": len(constraints)}
            self.listener(Run("sweep", size, time.perf_counter() - start))
        return answers


class _CachingSweep(Sweep):
    """Caches each constraint's set of codes by `id`, which is much quicker than hashing its tree."""

    def _where(self, board: Board, constraint: Constraint, deadline: Deadline) -> CodeSet:
        if not isinstance(constraint, Op):
            return codes_where(board, constraint, deadline)
        return cast(CodeSet, self._entry(board, constraint, deadline)[1])

    @cached_in(TURNS, key=lambda _, board, constraint, __: (board.key, id(constraint)))
    def _entry(self, board: Board, constraint: Op, deadline: Deadline) -> list[Op | CodeSet]:
        """The entry keeps the constraint alive, so that no other object can reuse its id."""
        if constraint.name != "all":
            return [constraint, codes_where(board, constraint, deadline)]
        return [constraint, reduce(and_, [self._where(board, part, deadline) for part in constraint.args])]


def _lowest(board: Board, codes: CodeSet) -> Code | None:
    return _codes_on(board)(board.size - codes.bit_length()) if codes else None


@lru_cache(maxsize=4)
def _codes_on(board: Board) -> Callable[[int], Code]:
    """The code with each index."""

    @lru_cache(maxsize=10_000)
    def code_at(index: int) -> Code:
        return tuple([board.colors[color] for color in codesets.code_at(board.shape, index)])

    return code_at


@lru_cache(maxsize=4)
def _fitting_on(board: Board) -> Callable[[Turn], CodeSet]:
    """The codes that fit a turn. This is the inner loop of `check`, so it has the quickest kind of cache."""

    @lru_cache(maxsize=_TURN_BYTES // (board.size // 8 + 300))
    def fitting(turn: Turn) -> CodeSet:
        return codesets.fitting(board.shape, board.places(turn.guess), turn.score)

    return fitting


def codes_where(board: Board, constraint: Constraint, deadline: Deadline) -> CodeSet:
    """The set of codes that satisfy the constraint."""
    deadline.check()
    shape = board.shape
    match constraint:
        case Turn():
            return _fitting_on(board)(constraint)
        case int():
            return codesets.everything(shape) if constraint else 0
        case Op("not", (truth,)):
            return codesets.everything(shape) ^ codes_where(board, truth, deadline)
        case Op("all" | "any" as name, parts):
            return reduce(
                and_ if name == "all" else or_, (codes_where(board, part, deadline) for part in parts)
            )
        case Op("at least", (int(needed), *truths)):
            terms = ((codes_where(board, truth, deadline), 1) for truth in truths)
            return reduce(or_, codesets.tally(shape, terms, len(truths))[needed:])
        case Op("=", (Peg(position), int(number)) | (int(number), Peg(position))):
            pegs = codesets.with_pegs(shape)[position * shape.colors :]
            return next((codes for color, codes in zip(board.colors, pegs) if number_of(color) == number), 0)
    return _evaluated(board, constraint, deadline)


@cached_in(TURNS, key=lambda board, constraint, _: (board.key, constraint))
def _evaluated(board: Board, constraint: Constraint, deadline: Deadline) -> CodeSet:
    """Arithmetic cannot be done on bitsets, so it is left to NumPy, which only then is loaded."""
    from mastermind.model.evaluator import Evaluator

    return Evaluator(board, constraint, deadline).on_board()
