"""Counts against the brute-force twin, and estimates against counts."""

import json
import math
import pickle
from random import Random

import pytest
import twin

import mastermind
from mastermind import Board, OutOfTime, Score, Turn
from mastermind.counting import count_codes
from mastermind.counting.blockwise import count_by_blocks
from mastermind.counting.counts import Estimate, Estimated
from mastermind.counting.estimates import estimate
from mastermind.counting.halves import count_by_halves
from mastermind.counting.sums import are_sums
from mastermind.deadline import Deadline
from mastermind.game import RULES
from mastermind.model.constraints import Peg, apply, equal, less, total
from mastermind.model.cpsat.engine import CpSat
from mastermind.model.problem import Problem


def played(board, turns, rng):
    secret, guesses = board.random_code(rng), [board.random_code(rng) for _ in range(turns)]
    return Problem(board, tuple(Turn(guess, board.score(secret, guess)) for guess in guesses))


@pytest.mark.slow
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
        assert are_sums(problem)
        assert count_by_halves(problem, Deadline(30)) == len(twin.fitting(board, turns))


def test_a_large_board_is_counted_exactly():
    assert mastermind.count([("11223344", (0, 0))], Board(8, 12)) == (8**8, True)


@pytest.mark.slow
@pytest.mark.parametrize("scoring", RULES)
@pytest.mark.parametrize(("repeats", "turns"), [(True, 1), (True, 3), (True, 7), (False, 2)])
def test_an_estimate_is_within_its_error_of_the_count(scoring, repeats, turns):
    problem = played(Board(8, 11, repeats=repeats, scoring=scoring), turns, Random(turns))
    truth, count = count_by_halves(problem, Deadline()), estimate(problem, Deadline())
    if count.exact:
        assert count.value == truth
    else:
        value, error = count.estimate
        assert count.value <= truth
        assert abs(value - truth) <= min(5 * error, 0.1 * truth)


@pytest.mark.slow
def test_an_estimate_is_called_one(run, write):
    path = write("ABCDEFGHIJKLMNOPQRST 1 11\nAABBCCDDEEFFGGHHIIJJ 2 5\n")
    board = ("--pegs", 20, "--colors", "A-T", "--time-limit", 2)
    code, out, _ = run("solve", "--count", *board, path)
    assert code == 3
    assert out.startswith("at least ")
    assert "an estimate: " in out
    report = json.loads(run("check", "--format", "json", *board, path).out.splitlines()[0])
    assert not report["count_exact"]
    assert report["count"] < report["estimate_error"] < report["estimate"] < 20**20


def test_an_estimated_count_is_still_a_pair():
    count = pickle.loads(pickle.dumps(Estimated(5, Estimate(1000, 30))))
    assert count == (5, False)
    assert str(count) == "at least 5"
    assert str(count.estimate) == "1,000 +/- 3%"


@pytest.mark.parametrize("score", [Score(None, 1), Score(3, 3)])
def test_a_score_that_is_no_sum_is_not_counted_as_one(score):
    assert not are_sums(Problem(Board(), (Turn(tuple("1234"), score),)))


def test_a_sample_reaches_codes_that_are_nearly_all_one_colour():
    problem = Problem(Board(6, 2), (Turn(tuple("111111"), Score(5, 0)),))
    assert estimate(problem, Deadline()).value == 6


def test_a_count_cut_short_is_not_exact():
    class Slow:
        def codes(self, problem, deadline):
            yield tuple("1234")
            raise OutOfTime

    problem = Problem(Board(), (mastermind.Turn(tuple("1122"), Score(1, 1)),))
    assert count_codes(Slow(), problem, Deadline(5)) == (1, False)


def lock(pegs, turns, lies=0):
    """A game on so many digits."""
    return played(Board(pegs, "0-9", lies=lies), turns, Random(pegs))


def test_a_side_condition_is_counted_exactly_on_a_large_board():
    digit_sum = equal(total(map(Peg, range(8))), 40)
    ways = sum((-1) ** k * math.comb(8, k) * math.comb(40 - 10 * k + 7, 7) for k in range(5))
    assert count_codes(CpSat(), Problem(Board(8, "0-9")).where(digit_sum), Deadline(60)) == (ways, True)


@pytest.mark.slow
def test_one_lie_is_a_signed_sum_of_plain_counts():
    """Less the guesses that only a hidden win would let in."""
    problem = lock(8, 3, lies=1)
    plain = Problem(Board(8, "0-9"), problem.turns)
    but_one = [plain.without(clue) for clue in plain.clues]
    wanted = sum(count_by_halves(each, Deadline()) for each in but_one) - 2 * count_by_halves(
        plain, Deadline()
    )
    wanted -= sum(each.admits(turn.guess) for each, turn in zip(but_one, plain.turns))
    assert count_codes(CpSat(), problem, Deadline(60)) == (wanted, True)


@pytest.mark.slow
@pytest.mark.parametrize(("turns", "lies"), [(2, 0), (4, 1), (6, (1, 1)), (9, 2)])
def test_a_filtered_estimate_is_within_its_error_of_the_count(turns, lies):
    problem = lock(8, turns, lies).where(less(Peg(0), Peg(7)))
    truth, count = count_by_blocks(problem, Deadline()), estimate(problem, Deadline())
    value, error = count.estimate or (count.value, 0)
    assert count.value <= truth
    assert abs(value - truth) <= min(5 * error, 0.1 * truth)


def test_a_sweep_that_cannot_finish_leaves_most_of_its_time():
    problem, deadline = lock(9, 0).where(equal(apply("*", 10**30, total(map(Peg, range(9)))), 1)), Deadline(4)
    with pytest.raises(OutOfTime):
        count_by_blocks(problem, deadline)
    assert deadline.left


def test_a_condition_with_many_flags_is_counted():
    """Of seven digits, two are alike and the other five are all different, or hold just a triple or more."""
    alike = [(1, 1, 1, 1, 1), (3, 1, 1), (4, 1), (5,)]
    wanted = sum(
        math.factorial(7) // math.prod(map(math.factorial, (2, *rest))) * math.perm(10, len(rest) + 1)
        // math.factorial(rest.count(1))
        for rest in alike
    )  # fmt: skip
    assert mastermind.count([], Board(7, "0-9"), givens=["Exactly one digit appears twice"]) == (wanted, True)


def test_a_review_takes_its_bits_from_exact_counts():
    [turn] = mastermind.review([("1111111", (2, 0))], Board(7, "0-9")).turns
    assert turn.bits == pytest.approx(math.log2(10**7 / (math.comb(7, 2) * 9**5)))


def test_a_list_that_was_not_filtered_in_time_is_not_counted_as_a_whole_board(monkeypatch):
    def out_of_time(*_):
        raise OutOfTime

    monkeypatch.setattr("mastermind.strategy.position.Evaluator", out_of_time)
    position = mastermind.Position(
        Board(codes=["123", "321", "112"], lies=1), [Turn(tuple("123"), Score(1, 2))]
    )
    assert position.count == (0, False)
