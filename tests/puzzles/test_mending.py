"""A setter's own puzzles, and solutions that fit their grade."""

import json
from itertools import combinations
from random import Random

import pytest
import twin
from hypothesis import given, settings

import mastermind
from mastermind import Board
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.puzzles.mending import mend

LOCK = [("682", (1, 0)), ("614", (0, 1)), ("206", (0, 2)), ("738", (0, 0)), ("780", (0, 1))]


def words_in(steps):
    return sum(len(step.text.split()) for step in steps)


@settings(max_examples=40)
@given(twin.games(twin.boards(2, 3), most_turns=3))
def test_a_mended_puzzle_has_one_answer_and_the_fewest_changes(game):
    board, turns = game
    mended, codes = mend(Problem(board, tuple(turns)), None, Random(0), Solver()), twin.codes(board)
    assert twin.fitting(board, mended.puzzle.turns) == [mended.puzzle.answer]
    assert [turn.guess for turn in mended.puzzle.turns[: len(turns)]] == [turn.guess for turn in turns]
    misfits = [sum(code not in twin.fitting(board, [turn]) for turn in turns) for code in codes]
    assert len(mended.changed) == min(misfits)
    kept = mended.puzzle.turns[: len(turns)]
    for answer in twin.fitting(board, kept) if mended.added else ():
        clues = [(guess, board.score(answer, guess)) for guess in codes if guess != answer]
        fewer = combinations(clues, len(mended.added) - 1)
        assert all(len(twin.fitting(board, [*kept, *some])) > 1 for some in fewer)


def test_a_file_that_cannot_be_read_stops_the_whole_booklet(run, write):
    result = run("puzzle", write("682 1 0\n614 0 1\n"), write("no puzzle\n", "other.txt"), "--format", "html")
    assert result.code == 2
    assert result.out == ""


def test_a_secret_brings_a_board_that_holds_it(run):
    game = json.loads(run("puzzle", "--secret", 1966, "--answer", "--format", "json").out)
    assert game["secret"] == list("1966")


def test_the_famous_lock_is_told_in_a_few_lines():
    steps = mastermind.explain(LOCK, Board(3, "0-9")).steps
    assert len(steps) <= 6
    assert words_in(steps) <= 130


@pytest.mark.slow
@pytest.mark.parametrize(
    ("grade", "most_steps", "most_words"), [("easy", 6, 130), ("medium", 8, 220), ("hard", 11, 350)]
)
def test_a_grade_bounds_the_length_of_the_solution(grade, most_steps, most_words):
    for seed in range(2):
        steps = mastermind.explain(mastermind.puzzle(Board(3, "0-9"), difficulty=grade, seed=seed)).steps
        assert len(steps) <= most_steps
        assert words_in(steps) <= most_words


def test_a_sentence_that_is_not_read_is_told_by_its_word(run):
    assert "stopped at 'lucky'" in run("solve", "--given", "The first lucky digit is 3").err
