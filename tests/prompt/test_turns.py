"""Turns as they are typed, corrected and dropped."""

import pytest

import mastermind
from mastermind import Board, Score
from mastermind.model.problem import Given, Problem
from mastermind.prompt.state import State
from mastermind.prompt.steps.editing import drop_turn


def test_dropping_a_turn_keeps_the_givens():
    problem = Problem(Board(), (mastermind.Turn(tuple("1122"), Score(1, 1)),), (Given("true", 1),))
    state, _ = drop_turn(State("toplevel", problem), 1)
    assert state.problem == Problem(Board(), (), problem.givens)


def test_the_last_turn_can_be_corrected_in_words(run, tmp_path):
    run("assist", typed="1122 1 0\nturn 1 should be (2,0)\nsave('out.pl').\n")
    assert "turn([1,1,2,2], (2,0))" in (tmp_path / "out.pl").read_text()


def test_a_clash_outside_a_strict_game_is_no_failure(run):
    assert run("play", "codemaker", "--pegs", 1, "--colors", 2, typed="0 0\n0 0\n").code == 0


@pytest.mark.parametrize("line", ["RRBB 1 black 1 white", "11223 1 black 1 white", "black=1 white=-1"])
def test_the_assistant_takes_no_part_of_a_line_for_its_own_guess(line, run):
    assert "Turn 1" not in run("assist", typed=f"{line}\n").out
