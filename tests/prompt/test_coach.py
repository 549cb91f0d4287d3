"""Hints with reasons, the coach, the trainer and retry."""

import re
import subprocess
import sys
from collections import Counter

import pytest
import twin

from mastermind import Board

PLAY = ("play", "codebreaker", "--secret", 2541)
LOCK = "682 1 0\n614 0 1\n206 0 2\n738 0 0\n780 0 1\n"


def codes_in(text):
    return [tuple(code.split(",")) for code in re.findall(r"\[([\d,]+)]", text)]


def test_a_hint_tells_the_most_that_it_can_leave(run):
    out = run(*PLAY, typed="1123\nhint.\n").out.partition("Hint: ")[2]
    left = twin.fitting(Board(), [("1123", (0, 2))])
    worst = max(Counter(twin.score(code, codes_in(out)[0]) for code in left).values())
    assert f"{len(left)} codes are left" in out
    assert f"at most {worst} will be" in out


def test_codes_lists_just_those_that_fit(run):
    out = run(*PLAY, typed="1123\n4415\ncodes\n").out.partition("[4,4,1,5]\n")[2].partition("Secret")[0]
    assert codes_in(out) == twin.fitting(Board(), [("1123", (0, 2)), ("4415", (0, 3))])


@pytest.mark.parametrize(("typed", "guesses"), [("6666\n6123\n2541\n", 2), ("6666\n6123\n6123\n2541\n", 3)])
def test_the_coach_lets_a_guess_pass_only_when_it_is_repeated(run, typed, guesses):
    out = run(*PLAY, "--coach", typed=typed).out
    assert "breaks turn 1" in out
    assert f"Solved in {guesses} guesses" in out


def test_retry_goes_back_to_the_costliest_move_with_another_secret_that_fits():
    command, typed = [sys.executable, "-m", "mastermind", *map(str, PLAY)], "1123\n1111\n2541\nretry.\nq\n"
    out = subprocess.run(command, input=typed, capture_output=True, text=True).stdout.partition(
        "Back to turn 2"
    )[2]
    [secret] = codes_in(out.partition("Secret: ")[2])
    assert secret in twin.fitting(Board(), [("1123", (0, 2))])
    assert secret != tuple("2541")


def test_a_wrong_answer_is_told_its_clue_and_costs_nothing(run, write):
    out = run("play", "puzzle", write(LOCK), typed="942\n" * 12 + "042\n").out
    assert out.count("breaks clue 3") == 12
    assert "Solved." in out


def test_hints_stop_short_of_a_puzzles_answer(run, write):
    out = run("play", "puzzle", write(LOCK), typed="hint.\n" * 9).out
    assert "Step 2" in out
    assert "4 is second" not in out


def test_a_puzzle_with_several_answers_is_not_posed(run, write):
    assert "several answers" in run("play", "puzzle", write("682 1 0\n614 0 1\n")).err


@pytest.mark.parametrize("word", ["rules", "Rules", "list", "board", "save", "play"])
def test_a_plain_word_is_no_error(run, word):
    assert "Error" not in run(*PLAY, typed=f"{word}\n").out


def test_an_unknown_word_is_told_what_can_be_typed(run):
    assert "type a guess such as 1 1 2 2" in run(*PLAY, typed="banana\n").out


def test_named_colours_keep_the_stones(run):
    assert "green stone" in run("play", "codebreaker", "--game", "sattim-daira", "--names").out


def test_the_first_help_fits_forty_lines(run):
    assert len(run("--help").out.splitlines()) <= 40
