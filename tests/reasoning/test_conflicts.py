"""Witnesses, conflicts, and the scores that could repair a game."""

import mastermind
from mastermind import Board, Score
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.prolog.game.givens import compile_given, given_from_flag
from mastermind.reasoning.conflicts import first_conflict
from mastermind.reasoning.repairs import find_repairs
from mastermind.reasoning.turn_checks import possible_scores


def test_givens_that_clash_alone_blame_no_turn():
    board, solver = Board(), Solver()
    givens = tuple(compile_given(given_from_flag(f"sum(Code,#=,{n})"), board) for n in (10, 11))
    problem = Problem(board, (mastermind.Turn(tuple("1122"), Score(1, 1)),), givens)
    assert first_conflict(solver.choose(board, "survey"), problem, solver.deadline()) == 0


def test_a_secret_that_does_not_fit_is_no_witness():
    report = mastermind.check([("1234", (4, 0))], secret="5555", engine="cpsat")
    assert report.verdict == "unique"


def test_per_slot_scoring_can_give_three_and_one():
    assert Score(3, 1) in possible_scores(Board(scoring="per-slot"))


def test_a_finished_search_for_repairs_says_so():
    [game], solver = mastermind.read("1122 0 0\n1122 1 0\n"), Solver()
    assert find_repairs(solver.choose(game.board, "survey"), game.problem, [1, 2], solver.deadline())[1]
