"""A setter's own puzzles, and solutions that fit their grade."""

import json
from itertools import combinations
from random import Random

import pytest
import twin
from hypothesis import given, settings

import mastermind
from mastermind import Board
from mastermind.game import Score, Turn
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.puzzles.mending import mend

LOCK = [("682", (1, 0)), ("614", (0, 1)), ("206", (0, 2)), ("738", (0, 0)), ("780", (0, 1))]


def turns_from(pairs):
    return [Turn(tuple(guess), Score(*score)) for guess, score in pairs]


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


LOOSE = [*LOCK[:2], LOCK[3]]
DIGITS = Board(3, "0-9")


def text_of(turns):
    return "".join(f"{guess} {exact} {near}\n" for guess, (exact, near) in turns)


def mended(run, path, *flags):
    result = run("puzzle", path, "--colors", "0-9", "--format", "json", "--seed", 1, *flags)
    return result, [
        [("".join(turn["guess"]), (turn["exact"], turn["near"])) for turn in json.loads(line)["turns"]]
        for line in result.out.splitlines()
    ]


@pytest.mark.slow
def test_of_the_fewest_clues_one_with_a_short_solution_is_added(run, write):
    _, [turns] = mended(run, write(text_of(LOOSE)))
    answers, rng = twin.fitting(DIGITS, turns_from(LOOSE)), Random(0)
    clues = [(rng.choice(twin.codes(DIGITS)), rng.choice(answers)) for _ in range(150)]
    others = [[*LOOSE, (guess, DIGITS.score(answer, guess))] for guess, answer in clues if guess != answer]
    sound = [each for each in others if len(twin.fitting(DIGITS, turns_from(each))) == 1]
    lengths = sorted(words_in(mastermind.explain(each, DIGITS).steps) for each in sound)
    assert len(turns) == 4
    assert words_in(mastermind.explain(turns, DIGITS).steps) <= lengths[len(lengths) // 10] < lengths[-1]


@pytest.mark.slow
@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_a_puzzle_is_mended_to_a_grade(grade, run, write):
    own = [("491", (0, 1)), ("796", (0, 1)), ("533", (1, 0))]
    _, [turns] = mended(run, write(text_of(own)), "--difficulty", grade)
    assert turns[:3] == own
    assert len(twin.fitting(DIGITS, turns_from(turns))) == 1
    assert mastermind.explain(turns, DIGITS).difficulty == grade


def test_a_sound_puzzle_gets_clues_only_to_make_it_easier(run, write):
    medium = [("103", (0, 1)), ("026", (0, 1)), ("857", (2, 0))]
    result, (easy, same) = mended(run, write(text_of(medium)), "--difficulty", "easy,medium,hard")
    assert same == medium == easy[:3]
    assert mastermind.explain(easy, DIGITS).difficulty == "easy"
    assert result.code == 3
    assert "no added clue can make it harder" in result.err


def test_a_puzzle_that_is_left_out_is_not_called_sound(run, write):
    result, _ = mended(run, write("697 0 1\n572 0 0\n105 0 1\n635 0 0\n996 0 0\n"), "--difficulty", "medium")
    assert "must be changed, and then it is easy" in result.err


@pytest.mark.parametrize(
    "heading", ["## The <old> mill", "Puzzle 1: The <old> mill", "Friday club\n*** The <old> mill ***"]
)
@pytest.mark.parametrize("form", ["--words", "--facts", "--format=json"])
def test_a_title_is_kept_through_every_form(heading, form, run, write):
    printed = write(run("puzzle", write(f"{heading}\n{text_of(LOCK)}"), form).out, "printed.txt")
    for command in ("puzzle", "explain"):
        assert run(command, printed, "--format", "html").out.count("Puzzle 1: The &lt;old&gt; mill") == 2
    assert "ruled-out-guess" not in run("check", printed).out


def test_the_title_of_a_whole_file_is_not_that_of_its_first_puzzle(run, write):
    own = write(f"Friday club\n\nPuzzle 1\n{text_of(LOCK)}Puzzle 2\n{text_of(LOCK)}")
    assert "Friday" not in run("puzzle", own, "--format", "html").out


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
