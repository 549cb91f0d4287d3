"""Games as values: nothing is lost between the library's functions."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import mastermind
from mastermind import Board, InputError

SAFE = Path(__file__).parents[1] / "examples" / "safe.pl"


@pytest.mark.parametrize("reader", [mastermind.read, mastermind.check_file])
def test_a_game_brings_its_board_and_side_conditions(reader):
    [game] = reader(SAFE)
    assert list(mastermind.solve(game)) == [tuple("185")]


def test_a_puzzle_keeps_the_side_condition_that_it_needs():
    puzzle = mastermind.puzzle(givens=["sum(Code,#=,14)"], seed=1)
    assert mastermind.count(puzzle).value == 1
    assert mastermind.count(puzzle.turns).exact is True
    assert mastermind.count(puzzle.turns).value > 1


def test_a_text_that_holds_no_game_is_refused():
    with pytest.raises(InputError, match="found no game"):
        list(mastermind.read("Dear reader"))


def test_a_notebook_shows_users_text_as_text():
    assert "<b>" not in mastermind.check([(["<b>"], (1, 0))], Board(1, ["<b>", "a"]))._repr_html_()


def test_the_library_loads_no_user_interface():
    script = "import sys, mastermind; list(mastermind.query('hint.')); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"mastermind.ui", "click", "prompt_toolkit"} & set(loaded.split())


def test_a_deep_condition_is_solved_and_the_hosts_recursion_limit_stays():
    script = """
import sys
sys.setrecursionlimit(800)
import mastermind
limits = [sys.getrecursionlimit()]
deep = "Code = [A|_], A" + "+0" * 900 + " #= 3"
print(len(list(mastermind.solve([], givens=[deep]))), mastermind.count([], givens=[deep]).value)
answers = mastermind.query("between(1, 3, X)")
next(answers)
print(*limits, sys.getrecursionlimit())
"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert output.splitlines() == ["216 216", "800 800"]


@pytest.mark.slow
def test_python_exits_cleanly_under_a_half_used_search():
    script = "import mastermind; codes = mastermind.solve([], engine='cpsat'); print(*next(codes))"
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")


@pytest.mark.parametrize("goal", ["f((", "X is a", "score([9,9],[1,1,1,1],S)"])
def test_an_error_can_come_back_from_another_process(goal):
    with pytest.raises(InputError) as raised:
        list(mastermind.query(goal))
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), str(copy)) == (raised.type, str(raised.value))


@pytest.mark.parametrize("guess", [[1, 1, 2, 10], "1 1 2 10", "[1,1,2,10]", ("1", "1", "2", "10")])
def test_a_board_scores_a_code_however_it_is_given(guess):
    assert Board(colors=10).score(("1", "2", "3", "10"), guess) == (2, 1)


def test_a_board_scores_no_codes_of_unequal_length():
    with pytest.raises(mastermind.InputError, match="the guess has 2"):
        Board().score("1234", "12")


def test_a_report_brings_its_secret():
    assert not mastermind.check(mastermind.check([("1122", (0, 0))], secret="1234")).ok
