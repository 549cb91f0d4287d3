"""A search of every guess for the fewest clues that leave a puzzle one answer."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, dropwhile, islice
from operator import not_
from random import Random

import numpy as np

from mastermind.deadline import Deadline
from mastermind.game import Code, Turn
from mastermind.model.arrays import Numbers, all_codes, to_code, to_rows
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem
from mastermind.puzzles.setting import Puzzle
from mastermind.strategy.partition import score_keys

_MOST_PUZZLES = 400  # that are gathered, to choose from
_MOST_ALIKE = 10  # of those, which differ only in the last of several clues
_FURTHER_BRANCHES = 200  # that are searched once a puzzle has been found

# One of the answers, and the guesses whose scores rule out all the others, each by its index.
_Isolation = tuple[int, list[int]]


class ClueSearch:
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

    def puzzles_with(self, most: int) -> list[Puzzle]:
        """Some ways to give the problem one answer by at most so many more clues; none if there is no way."""
        branches = dropwhile(not_, self._branches(np.arange(len(self._answers)), most))
        isolations = chain.from_iterable(islice(branches, _FURTHER_BRANCHES))
        return [self._puzzle(*isolation) for isolation in islice(isolations, _MOST_PUZZLES)]

    def _puzzle(self, answer_index: int, guess_indexes: list[int]) -> Puzzle:
        board, answer = self._problem.board, self._answers[answer_index]
        guesses = [to_code(board, self._guesses[index]) for index in guess_indexes]
        turns = [Turn(guess, board.score(answer, guess)) for guess in guesses]
        return Puzzle(replace(self._problem, turns=(*self._problem.turns, *turns)), answer)

    def _branches(self, answers: Numbers, most: int) -> Iterator[list[_Isolation]]:
        """Searches depth first for at most `most` guesses whose scores rule out all but one of these answers.

        It yields what it finds at the end of each branch, which may be nothing.
        """
        self._deadline.check()
        survivors = self._survivors(answers)
        if most == 1 or survivors.min() == 1:
            last_clues = np.argwhere(survivors == 1)[:_MOST_PUZZLES].tolist()
            yield [(int(answers[column]), [guess]) for guess, column in last_clues]
            return
        for first_guess, answers_left in self._splits(answers, survivors):
            for found in self._branches(answers_left, most - 1):
                yield [(answer, [first_guess, *later]) for answer, later in found[:_MOST_ALIKE]]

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
