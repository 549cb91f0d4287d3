from random import Random

import numpy as np
import pytest
import twin
from hypothesis import given, settings

import mastermind
from mastermind import Board, Position, Turn
from mastermind.counting.sums import sums_of
from mastermind.model.arrays import to_code
from mastermind.model.problem import Problem
from mastermind.strategy.probing import probe
from mastermind.strategy.probing.places import beliefs_about_places
from mastermind.strategy.probing.weighing import color_counts, weighing


def scored(board, secret, guesses):
    return tuple(Turn(guess, board.score(secret, guess)) for guess in guesses)


@pytest.mark.slow
@pytest.mark.parametrize(
    "board",
    [
        Board(20, 12),
        Board(16, 20, repeats=False),
        Board(16, 12, scoring="per-slot"),
        Board(30, 2, scoring="exact-only"),
    ],
    ids=str,
)
def test_probes_alone_win(board):
    assert mastermind.evaluate(probe, board, sample=1, seed=2).worst < 45


@settings(max_examples=15)
@given(twin.boards(3, 4))
def test_probes_alone_win_on_small_boards(board):
    assert mastermind.evaluate(probe, board, sample=1, seed=1).worst <= board.size + len(board.colors)


@pytest.mark.slow
def test_best_wins_a_long_code_within_seventy_guesses():
    assert mastermind.evaluate("best", Board(40, 20), sample=1, seed=1).worst <= 70


@pytest.mark.parametrize("same", [0, 15, 40], ids=["random", "lopsided", "one colour"])
def test_weighings_tell_the_counts(same):
    board, rng = Board(40, 20), np.random.default_rng(1)
    secret = ("4",) * same + board.random_code(Random(1))[same:]
    turns = scored(board, secret, [to_code(board, weighing(board, rng)) for _ in range(30)])
    counts = color_counts(board, sums_of(Problem(board, turns)))
    assert counts.argmax(axis=1).tolist() == [secret.count(color) for color in board.colors]


def test_counts_that_are_open_are_not_believed():
    board = Board(6, 3)
    turns = scored(board, tuple("112233"), [tuple("111111")])
    assert color_counts(board, sums_of(Problem(board, turns))) is None


def test_a_beam_that_holds_them_all_finds_just_the_codes_that_fit():
    board = Board(5, 4, scoring="exact-only")
    turns = scored(board, tuple("12341"), [tuple("11223"), tuple("44321"), tuple("13144")])
    beliefs = beliefs_about_places(board, sums_of(Problem(board, turns)), None)
    assert sorted(to_code(board, row) for row in beliefs.codes) == Position(board, turns).codes


def test_a_secret_that_a_patient_player_has_pinned_down_is_played():
    board = Board(40, 20)
    secret = tuple(Random(1).choices("12", k=40))
    one_changed = [("1",) * place + ("2",) + ("1",) * (39 - place) for place in range(40)]
    turns = scored(board, secret, [("1",) * 40, ("2",) * 40, *one_changed])
    assert mastermind.next_guess(turns, board) == secret


def test_scores_that_contradict_each_other_still_get_a_legal_guess():
    board, rng = Board(40, 20), Random(1)
    guesses = [board.random_code(rng) for _ in range(25)]
    turns = scored(board, board.random_code(rng), guesses) + scored(board, board.random_code(rng), guesses)
    assert board.allows(probe(Position(board, turns, rng)))
