from contextlib import closing
from itertools import combinations
from random import Random

import pytest
import twin
from hypothesis import given
from hypothesis import strategies as st

import mastermind
from mastermind import Board, OutOfTime, Turn
from mastermind.solvers.census import count_codes
from mastermind.solvers.engines import Solving
from mastermind.solvers.protocol import Deadline, Peg, Question, Same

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


@each_engine
@given(twin.games(twin.boards(3, 4), most_turns=3), st.data())
def test_patterns_exclusions_and_slack(engine, game, data):
    board, turns = game
    place = st.integers(0, board.pegs - 1)
    fact = st.builds(Peg, place, st.sampled_from(board.colors)) | st.builds(Same, place, place)
    facts = turns + data.draw(st.lists(fact, max_size=2))
    never = data.draw(
        st.lists(st.lists(fact | st.sampled_from(turns or [Same(0, 0)]), max_size=2), max_size=2)
    )

    def holds(code, fact):
        if isinstance(fact, Turn):
            return twin.fits(code, fact, board.scoring)
        return (
            code[fact.position] == fact.color
            if isinstance(fact, Peg)
            else code[fact.first] == code[fact.second]
        )

    allowed = [
        code for code in twin.codes(board) if not any(all(holds(code, f) for f in group) for group in never)
    ]
    failing = {code: sum(not holds(code, fact) for fact in facts) for code in allowed}
    solver = Solving(engine).counter(board)
    assert sorted(solver.codes(Question(facts, never), Deadline())) == [c for c in allowed if not failing[c]]
    found = solver.find(Question(facts, never, slack=1), Deadline())
    assert failing[found] <= 1 if found else all(count > 1 for count in failing.values())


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
    assert (report.verdict, report.fewest_changes, report.remaining[-1]) == ("contradictory", 1, 0)
    assert (24, (exact, near)) in report.repairs


def test_codes_come_lazily():
    with closing(Solving().prover(Board(20, 20)).codes(Question(), Deadline())) as codes:
        assert next(codes) != next(codes)


@pytest.mark.parametrize("repeats", [True, False])
def test_free_pegs_are_counted_without_listing(repeats):
    board = Board(16, 16, repeats=repeats)
    count = count_codes(board, Question([Peg(3, "1")], [[Same(5, 9)]]), Solving())
    assert count == (15 * 16**14 if repeats else board.size // 16, True)
