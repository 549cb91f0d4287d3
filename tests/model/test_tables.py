"""Dense tables, on which CP-SAT's own table constraint loses solutions.

LISTS=10000 pytest -n auto tests/model/test_tables.py is the long run.
"""

import os
from random import Random

import pytest
import twin
from ortools.sat.python import cp_model

import mastermind
from mastermind import Board

LISTS, CHUNK = int(os.environ.get("LISTS", 400)), 100


class Collect(cp_model.CpSolverSolutionCallback):
    def __init__(self, model):
        super().__init__()
        self.model, self.codes = model, []

    def on_solution_callback(self):
        self.codes.append(self.model.code(self))


def solved_with_defaults(model):
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model.cp, found := Collect(model))
    return sorted(found.codes)


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, LISTS, CHUNK))
def test_every_engine_and_a_students_solver_find_all_of_a_dense_table(first):
    for seed in range(first, first + CHUNK):
        rng = Random(seed)
        whole = Board(*rng.choice([(3, 4), (3, 4), (3, 4), (4, 3), (2, 6)]))
        codes = rng.sample(twin.codes(whole), rng.randint(whole.size // 2, whole.size - 3))
        guess = rng.choice(codes)
        turns = [(guess, twin.score(rng.choice(codes), guess))]
        wanted = sorted(code for code in codes if twin.fits(code, turns[0]))
        table = f"tuples_in([Code], {[list(map(int, code)) for code in codes]})"
        board, givens = (Board(codes=codes), []) if seed % 4 else (whole, [table])
        for engine in ("cpsat", "sweep", "csp"):
            assert sorted(mastermind.solve(turns, board, givens=givens, engine=engine)) == wanted, seed
        assert solved_with_defaults(mastermind.build_model(turns, board, givens=givens)) == wanted, seed


@pytest.mark.parametrize(
    ("rows", "wanted"), [("[[1,9],[2,3],[0,1]]", [("2", "3")]), ("[[7,7]]", []), ("[]", [])]
)
def test_a_row_that_is_no_code_is_never_chosen(rows, wanted):
    model = mastermind.build_model([], Board(2), givens=[f"tuples_in([Code], {rows})"])
    assert solved_with_defaults(model) == wanted


@pytest.mark.parametrize(
    "board", [Board(3, "0-3"), Board(3, "A-D", lies=1), Board(codes=["012", "123", "201", "333"])]
)
def test_a_students_model_has_one_solution_for_each_code_that_fits(board):
    turns = [(board.colors[:3], (0, 2))]
    model = mastermind.build_model(turns, board)
    model.cp.add(model.pegs[0] < model.pegs[2])
    model.cp.add(model.holds(2, board.colors[0]) == 0)
    wanted = [code for code in twin.fitting(board, turns) if code[0] < code[2] and code[1] != board.colors[0]]
    assert solved_with_defaults(model) == wanted != []
