"""Giving a setter's own puzzle exactly one answer, with the fewest changes."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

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
    """Changes a puzzle so that it has exactly one answer.

    If no code fits, or the wanted `secret` does not, some scores are corrected first. Then clues are added,
    as few as can be found.
    """
    board, engine, deadline = problem.board, solver.choose(problem.board, "survey"), solver.deadline()
    if secret and not (board.allows(secret) and problem.without_turns().admits(secret)):
        raise InputError(f"the secret {show_code(secret)} does not obey the board and the side conditions")
    changed: list[WrongScore] = []
    answer = secret or engine.find(problem, deadline)
    if not answer or not problem.admits(answer):
        if board.lies.most:
            raise InputError("where some scores are wrong on purpose, there is no telling which to change")
        answer = secret or _nearest_code(engine, problem, deadline)
        changed, problem = wrong_scores(problem, answer), _rescored(problem, answer)
    puzzle = Setter(problem, rng, engine, deadline).extended(answer)
    puzzle, is_fewest = _with_fewest_clues(engine, problem, puzzle, secret, rng, deadline.share(1 / 2))
    if solver.choose(board, "decide").find(puzzle.problem.other_than(puzzle.answer), solver.deadline()):
        raise AssertionError(f"the engines disagree about {puzzle}")
    return Mended(puzzle, changed, puzzle.turns[len(problem.turns) :], is_fewest)


def _rescored(problem: Problem, answer: Code) -> Problem:
    """The same guesses, with the scores that this answer gives."""
    turns = tuple(Turn(guess, problem.board.score(answer, guess)) for guess, _ in problem.turns)
    return replace(problem, turns=turns)


def _nearest_code(engine: Engine, problem: Problem, deadline: Deadline) -> Code:
    """The best answer for a puzzle whose scores clash: a code that breaks as few turns as possible.

    Among those it prefers one that no clue has as its guess, and then the one that leaves the fewest rivals
    once the scores are corrected.
    """
    guesses = {turn.guess for turn in problem.turns}
    for turns_to_keep in reversed(range(len(problem.turns))):
        relaxed = problem.without_turns().where(at_least(turns_to_keep, problem.turns))
        if codes := list(islice(engine.codes(relaxed, deadline), _CANDIDATES)):
            rivals = {code: count_codes(engine, _rescored(problem, code), deadline).value for code in codes}
            return min(codes, key=lambda code: (code in guesses, rivals[code]))
    raise InputError("no code obeys the side conditions, whatever the scores")


def _with_fewest_clues(
    engine: Engine, problem: Problem, puzzle: Puzzle, secret: Code | None, rng: Random, deadline: Deadline
) -> tuple[Puzzle, bool]:
    """Tries to replace the clues that `puzzle` adds to `problem` by fewer.

    Returns the best puzzle, and whether it is proved that no fewer clues would do.
    """
    board, added = problem.board, len(puzzle.turns) - len(problem.turns)
    with suppress(OutOfTime):
        if (
            added > 1
            and not board.lies.most
            and board.size * count_codes(engine, problem, deadline).value <= _MOST_PAIRS
        ):
            search = _ClueSearch(engine, problem, secret, rng, deadline)
            while added > 1 and (shorter := search.puzzle_with(most=added - 1)):
                puzzle, added = shorter, len(shorter.turns) - len(problem.turns)
            return puzzle, True
    return puzzle, added <= 1


class _ClueSearch:
    """Searches every guess for a few whose scores leave just one of a problem's answers."""

    def __init__(
        self, engine: Engine, problem: Problem, secret: Code | None, rng: Random, deadline: Deadline
    ) -> None:
        self._problem, self._deadline, board = problem, deadline, problem.board
        answers = to_rows(board, engine.codes(problem, deadline))
        self._answers = [to_code(board, row) for row in answers]
        shuffled = rng.sample(range(board.size), board.size)
        self._guesses = all_codes(board)[shuffled]
        # These tables have a row for each guess, and a column for each answer.
        self._scores = score_keys(board, self._guesses, answers).astype(np.int64)  # each score as one number
        gives_it_away = (self._guesses[:, None] == answers).all(axis=2)  # the guess is that very answer
        is_unwanted = np.array([secret is not None and answer != secret for answer in self._answers])
        self._is_barred = gives_it_away | is_unwanted

    def puzzle_with(self, most: int) -> Puzzle | None:
        """The problem with at most so many more clues, which leave it one answer; or None."""
        every_answer = np.arange(len(self._answers))
        found = self._isolate(every_answer, most)
        if not found:
            return None
        answer_index, guess_indexes = found
        board, answer = self._problem.board, self._answers[answer_index]
        guesses = [to_code(board, self._guesses[index]) for index in guess_indexes]
        turns = [Turn(guess, board.score(answer, guess)) for guess in guesses]
        return Puzzle(replace(self._problem, turns=(*self._problem.turns, *turns)), answer)

    def _isolate(self, answers: Numbers, most: int) -> tuple[int, list[int]] | None:
        """Searches depth first for at most `most` guesses whose scores rule out all but one of these answers.

        Answers and guesses are given by their indexes. It returns that one answer and the guesses, or None.
        """
        self._deadline.check()
        survivors = self._survivors(answers)
        if survivors.min() == 1:  # one clue is enough
            guess, column = np.unravel_index(survivors.argmin(), survivors.shape)
            return int(answers[column]), [int(guess)]
        if most == 1:
            return None
        for first_guess, answers_left in self._splits(answers, survivors):
            if found := self._isolate(answers_left, most - 1):
                answer, later_guesses = found
                return answer, [first_guess, *later_guesses]
        return None

    def _splits(self, answers: Numbers, survivors: Numbers) -> Iterator[tuple[int, Numbers]]:
        """Yields each different subset of these answers that one clue can leave, with its guess.

        The smallest subsets come first. `survivors` is the table of their sizes.
        """
        scores, seen = self._scores[:, answers], set()
        smallest_first = np.argsort(survivors, axis=None, kind="stable")
        useful = np.count_nonzero(survivors < len(answers))  # the other clues rule nothing out
        for cell in smallest_first[:useful]:
            guess, column = np.unravel_index(cell, survivors.shape)
            subset = answers[scores[guess] == scores[guess, column]]
            if subset.tobytes() not in seen:
                seen.add(subset.tobytes())
                yield int(guess), subset

    def _survivors(self, answers: Numbers) -> Numbers:
        """A table of how many of these answers each possible clue would leave.

        A clue is a guess (the row), scored against one of the answers (the column). One that may not be used,
        such as the answer itself, counts as leaving them all.
        """
        scores, different_scores = self._scores[:, answers], int(self._scores.max()) + 1
        # Give each pair of guess and score a number of its own, so that one bincount serves all rows.
        clue_numbers = scores + different_scores * np.arange(len(scores))[:, None]
        answers_by_clue = np.bincount(clue_numbers.ravel())
        survivors: Numbers = answers_by_clue[clue_numbers]
        survivors[self._is_barred[:, answers]] = len(answers)
        return survivors
