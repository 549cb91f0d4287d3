"""Giving a setter's own puzzle exactly one answer, with the fewest changes."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.counting import count_codes
from mastermind.deadline import Deadline
from mastermind.errors import InputError, OutOfTime
from mastermind.game import Code, Turn
from mastermind.model.arrays import Numbers, all_codes, to_code, to_rows
from mastermind.model.choice import Solver
from mastermind.model.constraints import at_least
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem
from mastermind.notation.codes import show_code
from mastermind.puzzles.setting import Puzzle, Setter
from mastermind.reasoning.turn_checks import WrongScore, wrong_scores
from mastermind.strategy.partition import score_keys

_CANDIDATES = 60  # answers that are compared, for the one that needs the least help after the changes
_MOST_PAIRS = 30_000_000  # of a guess and an answer, for which the fewest clues are searched for


class Mended(NamedTuple):
    puzzle: Puzzle
    changed: list[WrongScore]
    added: list[Turn]
    is_fewest: bool  # it is proved that no fewer clues would do


def mend(problem: Problem, secret: Code | None, rng: Random, solver: Solver) -> Mended:
    board, engine, deadline = problem.board, solver.choose(problem.board, "survey"), solver.deadline()
    if secret and not (board.allows(secret) and problem.without_turns().admits(secret)):
        raise InputError(f"the secret {show_code(secret)} does not obey the board and the side conditions")
    changed: list[WrongScore] = []
    answer = (secret if problem.admits(secret) else None) if secret else engine.find(problem, deadline)
    if not answer:
        if board.lies.most:
            raise InputError("where some scores are wrong on purpose, there is no telling which to change")
        answer = secret or _nearest_code(engine, problem, deadline)
        changed, problem = wrong_scores(problem, answer), _rescored(problem, answer)
    puzzle, is_fewest = Setter(problem, rng, engine, deadline).extended(answer), False
    with suppress(OutOfTime):
        for fewer in _shorter(engine, problem, puzzle, secret, rng, deadline.share(1 / 2)):
            puzzle, is_fewest = fewer or puzzle, not fewer
    if solver.choose(board, "decide").find(puzzle.problem.other_than(puzzle.answer), solver.deadline()):
        raise AssertionError(f"the engines disagree about {puzzle}")
    added = puzzle.turns[len(problem.turns) :]
    return Mended(puzzle, changed, added, is_fewest or len(added) < 2)


def _rescored(problem: Problem, answer: Code) -> Problem:
    turns = tuple(Turn(guess, problem.board.score(answer, guess)) for guess, _ in problem.turns)
    return replace(problem, turns=turns)


def _nearest_code(engine: Engine, problem: Problem, deadline: Deadline) -> Code:
    """Of the codes that break the fewest turns, one that is no clue itself and leaves the fewest rivals."""
    guesses = {turn.guess for turn in problem.turns}
    for kept in reversed(range(len(problem.turns))):
        relaxed = problem.without_turns().where(at_least(kept, problem.turns))
        if codes := list(islice(engine.codes(relaxed, deadline), _CANDIDATES)):
            rivals = {code: count_codes(engine, _rescored(problem, code), deadline).value for code in codes}
            return min(codes, key=lambda code: (code in guesses, rivals[code]))
    raise InputError("no code obeys the side conditions, whatever the scores")


def _shorter(
    engine: Engine, problem: Problem, known: Puzzle, secret: Code | None, rng: Random, deadline: Deadline
) -> Iterator[Puzzle | None]:
    """Puzzles that add ever fewer clues than `known`, and then None once no fewer can do."""
    board, most = problem.board, len(known.turns) - len(problem.turns) - 1
    if most < 1 or board.lies.most or board.size * count_codes(engine, problem, deadline).value > _MOST_PAIRS:
        return
    answers = to_rows(board, engine.codes(problem, deadline))
    guesses = all_codes(board)[rng.sample(range(board.size), board.size)]
    codes = [to_code(board, row) for row in answers]
    is_same = (guesses[:, None] == answers).all(axis=2)
    is_barred = is_same | np.array([secret not in (None, code) for code in codes])
    search = _Isolation(score_keys(board, guesses, answers).astype(np.int64), is_barred, deadline)
    while most and (found := search.isolate(np.arange(len(answers)), most)):
        answer, clues = codes[found[0]], [to_code(board, guesses[row]) for row in found[1]]
        turns = (Turn(guess, board.score(answer, guess)) for guess in clues)
        yield Puzzle(replace(problem, turns=(*problem.turns, *turns)), answer)
        most = len(clues) - 1
    yield None


class _Isolation(NamedTuple):
    """Searches for clues that leave one wanted answer. The arrays have a row for each guess."""

    keys: Numbers  # the score against each answer
    is_barred: NDArray[np.bool_]  # the guess is that answer, or another answer was asked for
    deadline: Deadline

    def isolate(self, left: Numbers, most: int) -> tuple[int, list[int]] | None:
        """An answer of those `left`, and at most so many guesses whose scores leave only it."""
        self.deadline.check()
        keys, width = self.keys[:, left], int(self.keys.max()) + 1
        cells = keys + width * np.arange(len(keys))[:, None]
        sizes = np.bincount(cells.ravel())[cells]  # of the part that each answer falls into
        sizes[self.is_barred[:, left]] = len(left)
        if sizes.min() == 1:
            guess, at = np.unravel_index(sizes.argmin(), sizes.shape)
            return int(left[at]), [int(guess)]
        if most == 1:
            return None
        tried = set()
        for cell in np.argsort(sizes, axis=None, kind="stable")[: (sizes < len(left)).sum()]:
            guess, at = np.unravel_index(cell, sizes.shape)
            part = left[keys[guess] == keys[guess, at]]
            if part.tobytes() not in tried:
                tried.add(part.tobytes())
                if found := self.isolate(part, most - 1):
                    return found[0], [int(guess), *found[1]]
        return None
