import sys
from contextlib import closing
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
import twin
from hypothesis import given
from hypothesis import strategies as st
from ortools.sat.python.cp_model import CpModel, CpSolver

import mastermind
from mastermind import Board, OutOfTime, Turn
from mastermind.counting import count_codes
from mastermind.deadline import Deadline
from mastermind.game import Score
from mastermind.model.choice import Solver
from mastermind.model.codesets import BOARDS, TURNS
from mastermind.model.constraints import Peg, all_of, equal, has, negation
from mastermind.model.cpsat.rules import Secret
from mastermind.model.cpsat.search import Search
from mastermind.model.problem import Problem
from mastermind.reasoning.verdict import find_witness
from mastermind.reports.contradiction import account_for

each_engine = pytest.mark.parametrize("engine", ["cpsat", "csp", "sweep"])


def random_game(board, length, seed=1):
    rng = Random(seed)
    secret = board.random_code(rng)
    guesses = [board.random_code(rng) for _ in range(length)]
    return secret, [Turn(guess, twin.score(secret, guess, board.scoring)) for guess in guesses]


@each_engine
@given(twin.games())
def test_engines_agree_with_brute_force(engine, game):
    board, turns = game
    expected = twin.fitting(board, turns)
    assert sorted(mastermind.solve(turns, board, engine=engine)) == expected
    assert mastermind.count(turns, board, engine=engine) == (len(expected), True)


@pytest.mark.slow
@each_engine
@given(twin.games(twin.boards(3, 4), most_turns=3), st.data())
def test_patterns_exclusions_and_wrong_scores(engine, game, data):
    board, turns = game
    most = data.draw(st.integers(0, 2))
    board = replace(board, lies=(data.draw(st.integers(0, most)), most))
    place, color = st.integers(0, board.pegs - 1), st.sampled_from(board.colors)
    fact = st.tuples(place, color) | st.tuples(place, place) | st.sampled_from(turns or [(0, 0)])
    never = data.draw(st.lists(st.lists(fact, max_size=2), max_size=2))

    def holds(code, fact):
        if isinstance(fact, Turn):
            return twin.fits(code, fact, board.scoring)
        return code[fact[0]] == (fact[1] if isinstance(fact[1], str) else code[fact[1]])

    def constraint(fact):
        if isinstance(fact, Turn):
            return fact
        return has(*fact) if isinstance(fact[1], str) else equal(Peg(fact[0]), Peg(fact[1]))

    problem = Problem(board, tuple(turns)).where(
        *(negation(all_of(map(constraint, group))) for group in never)
    )
    expected = [
        c for c in twin.fitting(board, turns) if not any(all(holds(c, f) for f in group) for group in never)
    ]
    chosen = Solver(engine).choose(board, "survey")
    assert sorted(chosen.codes(problem, Deadline())) == expected
    assert count_codes(chosen, problem, Deadline()) == (len(expected), True)
    assert chosen.for_one_game().find(problem, Deadline()) in (expected or [None])
    assert [code for code in twin.codes(board) if problem.admits(code)] == expected


@pytest.mark.slow
@each_engine
@given(twin.games(twin.boards(3, 4), most_turns=6))
def test_explanations_agree_with_brute_force(engine, game):
    board, turns = game
    report = mastermind.check(turns, board, engine=engine)
    remaining = [len(twin.fitting(board, turns[:n])) for n in range(1, len(turns) + 1)]
    assert report.remaining == remaining
    assert report.first_conflict == (remaining.index(0) + 1 if 0 in remaining else None)
    if report.first_conflict:
        clash = [turns[n - 1] for n in report.conflict]
        assert not twin.fitting(board, clash)
        assert all(twin.fitting(board, fewer) for fewer in combinations(clash, len(clash) - 1))
        assert report.conflict == mastermind.check(turns, board).conflict
        misfits = [
            [
                (n, twin.score(code, t.guess, board.scoring))
                for n, t in enumerate(turns, 1)
                if not twin.fits(code, t, board.scoring)
            ]
            for code in twin.codes(board)
        ]
        assert report.fewest_changes == min(map(len, misfits))
        assert report.repairs == sorted({wrong[0] for wrong in misfits if len(wrong) == 1})


@each_engine
def test_out_of_time_is_not_impossible(engine):
    turns = [("1122", (1, 0))]
    with pytest.raises(OutOfTime):
        list(mastermind.solve(turns, engine=engine, time_limit=0))
    assert mastermind.check(turns, engine=engine, time_limit=0).verdict == "unknown"


def test_a_partial_count_says_so():
    board = Board(16, 16)
    count = mastermind.count(random_game(board, 1)[1], board, time_limit=0.3)
    assert not count.exact
    assert str(count).startswith("at least")


def test_a_large_board_is_solved_and_explained():
    board = Board(12, 12)
    secret, turns = random_game(board, 24)
    assert mastermind.check(turns, board).code == secret
    exact, near = turns[-1].score
    report = mastermind.check([*turns[:-1], (turns[-1].guess, (exact + 1, near))], board)
    assert report.verdict == "contradictory"
    assert report.fewest_changes == 1
    assert report.remaining[-1] == 0
    assert (24, (exact, near)) in report.repairs


def test_codes_come_lazily():
    with closing(Solver().choose(Board(20, 20), "survey").codes(Problem(Board(20, 20)), Deadline())) as codes:
        assert next(codes) != next(codes)


@pytest.mark.parametrize("repeats", [True, False])
def test_free_pegs_are_counted_without_listing(repeats):
    board = Board(16, 16, repeats=repeats)
    problem = Problem(board).where(has(3, "1"), negation(equal(Peg(5), Peg(9))))
    count = count_codes(Solver().choose(board, "survey"), problem, Deadline())
    assert count == (15 * 16**14 if repeats else board.size // 16, True)


@pytest.mark.parametrize(
    ("args", "typed", "searches"),
    [
        (["play", "codemaker", "--strategy", "first"], "0 0\n1 0\n1 0\n", 3),
        (["assist"], "1122 1 0\n1344 0 1\n", 2),
        ([], "turn([1,1,2,2],(1,0)).\n", 1),
        (["query", "consistent(X)"], "", 1),
        (["solve", "--clue", "1122 0 0", "--clue", "2211 0 1"], "", 1),
        (["puzzle"], "", 1),
        (["solve", "--pegs", 12, "--limit", 2], "", 1),
        (["solve", "--clue", "1122 1 0", "--count"], "", 0),
    ],
    ids=["scores", "advice", "clues", "queries", "conflicts", "puzzles", "large boards", "small counts"],
)
def test_what_cp_sat_does_under_auto(args, typed, searches, run, monkeypatch):
    calls, solve = [], CpSolver.solve
    monkeypatch.setattr(CpSolver, "solve", lambda *args: calls.append(1) or solve(*args))
    find_witness.cache_clear()
    run(*args, typed=typed)
    assert len(calls) == searches


def test_one_model_serves_a_games_conflict_and_repairs(monkeypatch):
    secrets, build = [], Secret.__init__
    monkeypatch.setattr(Secret, "__init__", lambda *args: secrets.append(args[2]) or build(*args))
    turns = tuple(Turn(tuple(guess), Score(4, 0)) for guess in ("1111", "2222", "3333"))
    found = account_for(Problem(Board(), turns), Solver("cpsat"), Deadline())
    assert found.turns == [1, 2]
    assert found.repairs == []
    assert found.fewest_changes == 2
    assert secrets.count(Board()) == 2  # and one for the scores swapped


def test_boards_of_one_shape_share_their_sets():
    mastermind.count([("1123", (0, 2))])
    known = set(BOARDS)
    assert mastermind.count([("aabc", (0, 2))], Board(colors="a-f")).value == 222
    assert set(BOARDS) == known


def test_the_cache_of_turns_is_bounded_in_bytes():
    board = Board(6, 10)  # each guess leaves about 2 MB of sets
    for number in range(100_000, 130_000, 500):
        mastermind.count([(str(number).replace("0", "9"), (6, 0))], board, engine="sweep")
    sets = [codes for entry in TURNS.values() for codes in (entry if isinstance(entry, list) else [entry])]
    assert TURNS.maxsize / 2 < sum(map(sys.getsizeof, sets)) <= TURNS.maxsize


def test_the_exported_model_has_a_named_solution_for_each_code(run):
    given = "Code = [A,B,_,_], A mod B #= 1 #\\/ A*B #> 8"
    model = CpModel()
    assert model.proto.parse_text_format(
        run("model", "--clue", "1123 0 2", "--given", given, "--format", "proto").out
    )
    assert all(variable.name for variable in model.proto.variables)
    pairs = [(int(a), int(b)) for a, b, _, _ in twin.fitting(Board(), [("1123", (0, 2))])]
    assert len(list(Search(model, [], None).every(Deadline()))) == sum(
        a % b == 1 or a * b > 8 for a, b in pairs
    )
