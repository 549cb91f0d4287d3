"""Constraints on arrays, against the same constraints on Python's own integers, code by code."""

import tracemalloc
from random import Random

import pytest
import twin

from mastermind import Board, Turn
from mastermind.counting.blockwise import count_by_blocks
from mastermind.deadline import Deadline
from mastermind.model.arrays import all_codes
from mastermind.model.constraints import MEANINGS, Op, Peg, apply, holds, in_table, number_of
from mastermind.model.evaluator import Evaluator
from mastermind.model.problem import Problem

BOARDS = [Board(3, "0-4"), Board(3, [0, 100, 127, 128]), Board(4, ["red", 2, 3]), Board(3, 4, repeats=False)]
# At the edges of each size of integer, and beyond them all.
CONSTANTS = [0, 1, 2, 3, 7, 126, 127, 128, 2**15 - 1, 2**15, 2**31 - 1, 2**31, 2**62, 2**63, 10**30]
OF_NUMBERS = ["+", "*", "abs", "min", "max", "//", "rem", "div", "mod", "^"]
OF_TRUTHS = ["not", "all", "any", "at least"]
COMPARISONS = ["=", "<=", "different"]


def number(board, rng, depth):
    if not depth or rng.random() < 0.2:
        constant = rng.choice([-1, 1]) * rng.choice(CONSTANTS)
        return Peg(rng.randrange(board.pegs)) if rng.random() < 0.6 else constant
    if rng.random() < 0.15:
        return truth(board, rng, depth - 1)
    name, one, other = rng.choice(OF_NUMBERS), number(board, rng, depth - 1), number(board, rng, depth - 1)
    if name == "^":
        other = apply("rem", other, 5)
    return apply(name, one) if name == "abs" else apply(name, one, other)


def truth(board, rng, depth):
    name = rng.choice([*COMPARISONS, *COMPARISONS, "table", "turn", *(OF_TRUTHS if depth else ())])
    if name == "turn":
        guess = board.random_code(rng)
        return Turn(guess, board.score(board.random_code(rng), guess))
    if name == "table":
        values = [-1, 2**40, *map(number_of, board.colors)]
        rows = [tuple(rng.choices(values, k=2)) for _ in range(rng.randrange(20))]
        return in_table([Peg(0), number(board, rng, min(depth, 1))], rows)
    if name in COMPARISONS:
        return apply(name, *(number(board, rng, depth) for _ in range(3 if name == "different" else 2)))
    parts = [truth(board, rng, depth - 1) for _ in range(1 if name == "not" else 3)]
    return apply(name, *([2] if name == "at least" else []), *parts)


def test_every_operation_is_drawn():
    assert {*OF_NUMBERS, *OF_TRUTHS, *COMPARISONS} == set(MEANINGS)


@pytest.mark.parametrize("board", BOARDS)
def test_arrays_give_what_integers_give(board):
    rng = Random(1)
    for _ in range(150):
        constraint = truth(board, rng, 2)
        wanted = [holds(constraint, board, code) for code in twin.codes(board)]
        assert Evaluator(board, constraint, Deadline()).on_codes(all_codes(board)).tolist() == wanted
        assert count_by_blocks(Problem(board).where(constraint), Deadline()) == sum(wanted)


@pytest.mark.parametrize(
    ("name", "results"),
    [("//", [3, -3, -3, 3]), ("rem", [1, -1, 1, -1]), ("div", [3, -4, -4, 3]), ("mod", [1, 1, -1, -1])],
)
def test_division_rounds_as_in_prolog(name, results):
    assert [apply(name, *pair) for pair in [(7, 2), (-7, 2), (7, -2), (-7, -2)]] == results


def test_more_truths_than_a_byte_can_count():
    board = Board(2, 3)
    constraint = Op("at least", (100, *[apply("=", Peg(0), 1)] * 200))
    assert Evaluator(board, constraint, Deadline()).on_codes(all_codes(board)).sum() == 3


def test_a_condition_of_many_cases_holds_few_of_them_in_memory():
    board = Board(6, 8)
    cases = [apply("=", apply("+", Peg(0), apply("*", number, Peg(5))), 99) for number in range(1000)]
    evaluator, codes = Evaluator(board, apply("any", *cases), Deadline()), all_codes(board)
    tracemalloc.start()
    fits = evaluator.on_codes(codes)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert fits.sum() == 8**4 * sum((99 - first) % last == 0 for first in range(1, 9) for last in range(1, 9))
    assert peak < 20 * board.size
