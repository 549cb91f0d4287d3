"""With no flags, no answer is wrong, nobody is blamed on an assumption, and nothing is lost."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest

import mastermind
from mastermind import Board, check_file

HONEST = "1122 0 0\n3344 0 0\n5566 1 0\n"
SCORER = """def count(secret, guess):
    exact = sum(s == g for s, g in zip(secret, guess))
    return exact, sum(min(secret.count(c), guess.count(c)) for c in set(guess)) - exact
"""
PLAYER = "def guess(position):\n    return position.codes[0]\n"


@pytest.mark.parametrize("text", [HONEST, "red red blue blue 0 0\ngreen green yellow yellow 1 0\n"])
@pytest.mark.parametrize("command", ["check", "solve", "explain", "review"])
def test_a_clash_on_assumed_colours_is_undecided(command, text, run, write):
    result = run(command, write(text))
    assert result.code == 3
    assert "only assumed" in result.out + result.err


def test_the_same_clash_on_stated_colours_is_a_contradiction(run, write):
    assert run("check", write(HONEST), "--colors", 6).code == 1


def test_a_code_that_is_alone_only_on_assumed_colours_says_so(run, write):
    assert "the code is [5,5,5,5] if the colours are 1-6" in run("check", write("1122 0 0\n3346 0 0\n")).out
    assert "if the colours" not in run("check", write("1122 0 0\n5556 3 0\n6555 3 0\n")).out


def test_three_digits_are_a_lock(write):
    assert next(check_file(write("123 0 0\n456 1 0\n"))).board == Board(3, "0-9")


@pytest.mark.parametrize(("games", "repeats"), [(5, True), (6, False)])
def test_secrets_without_repeats_show_the_board_once_chance_is_one_in_a_thousand(games, repeats, write):
    secrets = ["1234", "2345", "3456", "4561", "5612", "6123"][:games]  # 360 of 1,296 codes are such
    report = next(check_file(write("secret,guess,exact,near\n" + "".join(f"{s},{s},4,0\n" for s in secrets))))
    assert report.board.repeats is repeats
    assert "repeats" in report.assumed


def test_a_review_by_group_shows_the_board_that_it_assumed(run, write):
    assert "Assumed: 4 pegs, colours 1-6" in run("review", write("1123 0 2"), "--by", "file").err


def test_a_puzzle_with_several_answers_gets_no_sheet(run, write):
    assert run("explain", write("682 1 0\n614 0 1\n"), "--format", "html")[:2] == (1, "")


@pytest.mark.parametrize("line", ["RRBB 1 black 1 white", "11223 1 black 1 white", "black=1 white=-1"])
def test_the_assistant_takes_no_part_of_a_line_for_its_own_guess(line, run):
    assert "Turn 1" not in run("assist", typed=f"{line}\n").out


@pytest.mark.parametrize("has_secrets", [True, False])
def test_a_slip_of_the_pen_names_no_bug(has_secrets, run, write):
    rng, board, lines = Random(1), Board(), ["student,secret,guess,black,white"]
    for student in range(40):
        secret = board.random_code(rng)
        for turn, guess in enumerate(board.random_code(rng) for _ in range(5)):
            exact, near = board.score(secret, guess)
            lines.append(
                f"s{student},{''.join(secret) * has_secrets},{''.join(guess)},{exact},{near + (turn == 2)}"
            )
    groups = run("check", write("\n".join(lines)), "--by", "student", "--format", "json").rows
    assert any(group["fitting_bugs"] for group in groups)
    assert not any(group["likely_bug"] for group in groups)


def test_a_diagnosis_quotes_the_students_own_turn(run, write):
    out = run("check", write("student,secret,guess,black,white\nkim,1234,1122,1,3\n"), "--by", "student").out
    assert "with the secret [1,2,3,4], the guess [1,1,2,2] got (1,3), and should get (1,1)" in out


@pytest.mark.parametrize(
    "move",
    [
        {"guess": "44155", "exact": 0, "near": 0, "error": "wrong length"},
        {"guess": "2541", "exact": 0, "near": 0, "error": "parse failure"},
        {"guess": "I think 4415", "exact": -1, "near": -1},
        ["4415", [-1, -1]],
    ],
)
def test_a_move_that_is_marked_as_an_error_is_an_invalid_guess(move, write):
    win = {"guess": "2541", "exact": 4, "near": 0, "error": None}
    [report] = check_file(write(json.dumps({"secret": "2541", "turns": [move, win]})))
    assert report.ok
    assert report.invalid_guesses == 1


def test_a_game_that_cannot_be_read_counts_as_not_won(run, write):
    log = write('{"turns": [["2541", [4, 0]]]}\n{"turns": [["1123", [0, 2]], ["11", [9, 9]]]}\n')
    assert run("review", log, "--by", "file", "--format", "json").rows[0]["win_rate"] == 0.5


def test_the_hints_lose_nothing_in_a_review():
    for seed in range(10):
        game = mastermind.Game(seed=seed)
        while not game.over:
            game.guess(mastermind.next_guess(game))
        assert not any(turn.guesses_lost for turn in mastermind.review(game).turns)


@pytest.mark.parametrize(
    ("source", "bug"),
    [
        (
            "def score(guess, secret):\n    e = count(secret, guess)[0]\n"
            "    return e, sum(g in secret for g in guess) - e",
            "per-slot",
        ),
        ("import numpy\ndef score(a, b): return numpy.array(count(a, b))", None),
        (
            "import pickle\nclass C(list): pass\n"
            "def score(a, b): return count(pickle.loads(pickle.dumps(C(a))), b)",
            None,
        ),
        (
            "def score(a, b):\n    e = count(a, b)[0]\n"
            "    return e, sum(min(a.count(c), b.count(c)) for c in range(7)) - e",
            None,
        ),
    ],
    ids=["guess first", "an array", "pickle", "ints"],
)
def test_a_scorer_is_called_as_it_expects(source, bug, run, write):
    [row] = run("grade", "scorer", f"{write(SCORER + source, 's.py')}:score", "--format", "json").rows
    assert row["likely_bug"] == bug
    assert row["ok"] is (bug is None)


@pytest.mark.parametrize(
    ("reply", "is_right"),
    [
        ("f'black={e} white={-n}'", False),
        ("('X' * e + 'O' * n).ljust(4, '-')", True),
        ("'B' * e + 'W' * n", True),
        ("'+' * e + '-' * n", True),
        ("f'{e} {n}\\n'", True),
    ],
)
def test_a_programs_reply_is_read_whole(reply, is_right, run, write):
    path = write(
        f"{SCORER}import sys\nfor line in sys.stdin:\n    e, n = count(*line.split())\n    print({reply})\n",
        "s.py",
    )
    result = run(
        "grade", "scorer", "--command", shlex.join([sys.executable, str(path)]), "--time-limit", "1e10"
    )
    assert result.code == (0 if is_right else 1), result.out


def test_a_mastermind_py_in_the_folder_fails_nobody_else(run, write):
    write("raise SystemExit", "mastermind.py")
    assert run("grade", "player", f"{write(PLAYER, 'alice.py')}:guess", "--games", 2).code == 0


def test_gradescope_is_told_that_output_is_text(run, write):
    [results] = run("grade", "scorer", f"{write(SCORER, 's.py')}:count", "--format", "gradescope").rows
    assert {each["output_format"] for each in (results, *results["tests"])} == {"text"}


def test_a_graded_program_does_not_outlive_a_hang_up(tmp_path):
    program = f"sh -c 'echo $$ > {tmp_path}/pid; exec sleep 60'"
    grader = subprocess.Popen(
        [sys.executable, "-m", "mastermind", "grade", "scorer", "--command", program],
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    )
    while not ((tmp_path / "pid").exists() and (pid := (tmp_path / "pid").read_text())):
        time.sleep(0.05)
    time.sleep(0.2)
    grader.send_signal(signal.SIGHUP)
    grader.wait()
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid), 0)


WRITERS = [
    ["grade", "player", "mine.py:guess", "--games", 2, "--save"],
    ["evaluate", "--pegs", 2, "--strategy", "mine.py:guess", "--save-tree"],
]


@pytest.mark.parametrize("command", WRITERS, ids=["grade", "evaluate"])
def test_a_commands_own_input_is_no_output(command, run, write):
    path = write(PLAYER, "mine.py")
    assert run(*command, "mine.py").code == 2
    assert path.read_text() == PLAYER


@pytest.mark.parametrize("command", [*WRITERS, ["optimize", "--pegs", 2, "--save-tree"]], ids=lambda c: c[0])
def test_a_file_that_is_replaced_is_kept_once(command, run, write):
    write(PLAYER, "mine.py"), write("precious", "out")
    run(*command, "out")
    assert [path.read_text() for path in Path().glob("out.*")] == ["precious"]


@pytest.mark.parametrize("edit", ["restart.", "pegs(5).", "load('other.txt')."])
def test_a_new_game_keeps_the_one_that_was_saved(edit, run, write):
    write("6666 0 0", "other.txt")
    run("assist", "--save", "a.pl", typed=f"1122 1 0\n1344 0 1\n{edit}\n")
    assert len(next(check_file("a.pl.~1~")).turns) == 2


@pytest.mark.parametrize(("ending", "is_shown"), [("halt.\n", False), ("", False), ("quit.\n", True)])
def test_leaving_a_saved_game_pauses_it_and_quitting_gives_it_up(ending, is_shown, run):
    out = run("play", "codebreaker", "--secret", "2541", "--save", "a.pl", typed=f"1123\n{ending}").out
    assert ("Secret:" in out) is is_shown
    assert ("secret(" in Path("a.pl").read_text()) is is_shown


def test_converting_keeps_who_played(run, write):
    facts = run("convert", write("student,guess,black,white\nKim,1123,0,2\n")).out
    assert next(check_file(write(facts))).labels == {"student": "Kim"}


def test_a_stated_range_of_colours_is_never_shifted_to_fit_the_guesses(run, write):
    result = run("check", write("Colours: 1-6\n0123 1 0\n4455 0 1\n"))
    assert result.code == 2
    assert "'0' is not one of the colours 1-6" in result.out + result.err
