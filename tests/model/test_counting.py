"""Counting by halves, against the brute-force twin."""

from random import Random

import pytest
import twin

import mastermind
from mastermind import Board, Score, Turn
from mastermind.deadline import Deadline
from mastermind.game import RULES
from mastermind.model.counting import can_count, count_by_halves
from mastermind.model.problem import Problem


@pytest.mark.parametrize("scoring", RULES)
@pytest.mark.parametrize("repeats", [True, False])
def test_it_agrees_with_the_twin(scoring, repeats):
    rng = Random(1)
    for _ in range(25):
        board = Board(rng.randint(1, 5), 5, repeats=repeats, scoring=scoring)
        turns, secret = [], board.random_code(rng)
        for _ in range(rng.choice([0, 1, 2, 3, 25])):
            guess = tuple(rng.choices(board.colors, k=board.pegs))
            score = board.score(secret if rng.random() < 0.97 else board.random_code(rng), guess)
            turns.append(Turn(guess, score if rng.random() < 0.8 else Score(score.exact, None)))
        problem = Problem(board, tuple(turns))
        assert can_count(problem)
        assert count_by_halves(problem, Deadline(30)) == len(twin.fitting(board, turns))


def test_a_large_board_is_counted_exactly():
    assert mastermind.count([("11223344", (0, 0))], Board(8, 12)) == (8**8, True)
