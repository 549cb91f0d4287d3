"""Counting and listing by an engine give what labelling with CP-SAT, one code at a time, gives."""

import pytest

import mastermind
from mastermind import Board

BOARDS = [
    Board(3, 4),
    Board(3, [3, 1, 2], lies=1),
    Board(3, 4, repeats=False),
    Board(codes=["123", "321", "112", "233"]),
]
GOALS = [
    "consistent(X)",
    "X = [A,_,A], consistent(X)",
    "X = [_,2,_], consistent(X)",
    "consistent(X), sum_list(X,S), S > 5",
    "consistent(X), member(2,X)",
    "consistent(X), \\+ member(2,X)",
    "consistent(X), X = [A,B,_], dif(A,B)",
    "consistent(X), X = [A|_], A in 1\\/3",
    "consistent(X), X = [A|_], Y in 0..5, Y #< A",
    "consistent(X), msort(X,X)",
    "consistent(X), consistent(Y), X = [A|_], Y = [A|_]",
    "between(1,2,_), consistent(X), X \\= [1|_]",
    "consistent(X), score(X,[1,2,3],(1,_))",
]


@pytest.mark.slow
@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("goal", GOALS)
def test_a_count_and_a_listing_agree_with_labelling(goal, board, monkeypatch):
    turns = [("112", (1, 1))]
    labelled = list(mastermind.query(goal, turns, board))
    [found] = mastermind.query(f"findall(x, ({goal}), _All), length(_All,N)", turns, board)
    [counted] = mastermind.query(f"aggregate_all(count, ({goal}), N)", turns, board)
    assert counted["N"] == found["N"]
    monkeypatch.setattr("mastermind.prolog.values._MANY", 2)
    assert list(mastermind.query(goal, turns, board)) == labelled


def test_more_solutions_are_counted_than_could_be_listed():
    goal = "aggregate_all(count, (consistent([A,B|_]), A < B), N)"
    assert next(mastermind.query(goal, [], Board(8, "0-9")))["N"] == str(45 * 10**6)
