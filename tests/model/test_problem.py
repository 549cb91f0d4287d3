"""A problem's clues and their numbers."""

from mastermind import Board
from mastermind.model.problem import Given, Problem


def test_givens_are_numbered_from_one():
    assert Problem(Board(), (), (Given("true", 1), Given("false", 0))).numbers([1]) == ([], [2])
