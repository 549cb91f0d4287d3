"""Groups of games, the bugs that are named for them, and their pages."""

import json
import shutil
import statistics
import subprocess
import sys
from random import Random

import numpy as np
import pytest

import mastermind
from mastermind import Board, InputError
from mastermind.reasoning.bugs import BUGS
from mastermind.reports.review import _BEST_GUESSES

# Worked by hand, for the secret 1123 and the guess 3111; its right score is (1,2).
BY_HAND = {
    "per-slot": (1, 3),
    "total": (1, 3),
    "swapped": (2, 1),
    "every-pair": (1, 6),
    "distinct-colors": (1, 1),
}


def run_process(*args):
    command = [sys.executable, "-m", "mastermind", *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def rows(*args):
    return [json.loads(line) for line in run_process(*args, "--format", "json").stdout.splitlines()]


def test_bugs_score_as_described():
    assert {name: BUGS[name].score(tuple("1123"), tuple("3111")) for name in BY_HAND} == BY_HAND
    assert BUGS["single-pass"].score(tuple("2134"), tuple("1155")) == (0, 1)


@pytest.mark.slow
@pytest.mark.parametrize("has_secrets", [True, False])
def test_each_group_gets_its_bug_and_a_mixture_gets_none(has_secrets, write):
    rng, board, lines = Random(2), Board(), ["student,game,secret,guess,black,white"]
    scorers = {name: [bug.score] for name, bug in BUGS.items()}
    scorers |= {"right": [board.score], "mixed": [BUGS["total"].score, BUGS["swapped"].score]}
    for student, own in scorers.items():
        for game in range(20 if has_secrets or student != "near-as-set" else 60):  # it seldom shows
            secret, score = board.random_code(rng), own[game % len(own)]
            for guess in [guess for _ in range(8) if (guess := board.random_code(rng)) != secret]:
                numbers = ",".join(map(str, score(secret, guess)))
                lines.append(f"{student},{game},{''.join(secret) * has_secrets},{''.join(guess)},{numbers}")
    groups = rows("check", write("\n".join(lines)), "--by", "student")
    assert {row["group"]: row["likely_bug"] for row in groups} == {
        name: name if name in BUGS else None for name in scorers
    }


def test_a_score_beyond_the_board_is_wrong_if_the_secret_is_known(write):
    [report] = mastermind.check_file(write("Secret: 1111\n1112 3 9\n"))
    assert report.wrong_scores == [(1, (3, 9), (3, 0))]


@pytest.mark.slow
def test_a_groups_means_are_those_of_its_games():
    games = [game for game in rows("review", "examples/runs.jsonl") if game["labels"] == {"model": "first"}]
    skills = [statistics.fmean(turn["skill"] for turn in game["turns"]) for game in games]
    group = rows("review", "examples/runs.jsonl", "--by", "model")[-1]
    assert group["skill"] == pytest.approx(statistics.fmean(skills))
    assert group["skill_error"] == pytest.approx(statistics.stdev(skills) / len(skills) ** 0.5)


@pytest.mark.slow
def test_a_warning_is_ignored_and_an_error_cannot_be():
    assert (
        "ruled-out-guess"
        not in run_process("check", "examples/mistyped.txt", "--ignore", "ruled-out-guess").stdout
    )
    assert run_process("check", "examples/mistyped.txt", "--ignore", "contradiction").returncode == 2


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
@pytest.mark.parametrize(("command", "mark"), [("check", 'class="marked"'), ("review", "<polyline")])
def test_a_browser_shows_the_page_with_text_as_text(command, mark, write, tmp_path):
    name = "<script>document.title='run'</script>"
    log = write(json.dumps({"id": name, "model": name, "turns": [["1122", [0, 0]], ["2211", [0, 1]]]}))
    (page := tmp_path / "page.html").write_text(
        run_process(command, log, "--by", "model", "--format", "html").stdout
    )
    flags = ["--headless", "--no-sandbox", f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    shown = subprocess.run(
        ["chromium", *flags, page.as_uri()], capture_output=True, text=True, check=True, timeout=120
    ).stdout
    assert mark in shown
    assert "&lt;script&gt;" in shown
    assert "<script" not in shown


def test_an_error_in_a_strategy_file_has_its_line(tmp_path):
    (path := tmp_path / "mine.py").write_text("def play(position):\n    return 1 / 0\n")
    result = run_process("evaluate", "--strategy", f"{path}:play")
    assert result.returncode == 2
    assert result.stderr == f"Error: {path}:2: ZeroDivisionError: division by zero\n"


def test_the_api_takes_presets_and_arrays_and_names_wrong_arguments():
    turns = [(np.array([1, 1, 2, 2]), np.array([1, 0]))]
    assert mastermind.review(turns, "classic").turns[0].after == mastermind.count(turns).value == 256
    assert mastermind.explain([("1122", (0, 0)), ("2211", (0, 1))]).steps[-1].contradiction
    record = next(mastermind.check_file("examples/runs.jsonl")).as_record()
    assert record["model"] == "entropy"
    assert not any(isinstance(value, list | tuple | dict) for value in record.values())
    with pytest.raises(InputError, match="a turn is a guess and its score"):
        mastermind.count([("1123", 0, 2)])
    with pytest.raises(TypeError, match="a board is"):
        mastermind.count([], 6)


@pytest.mark.slow
def test_a_long_review_finds_the_same_best_guesses_by_kernel(monkeypatch):
    board, rng = Board(4, 7, repeats=False), Random(1)
    secrets = [board.random_code(rng) for _ in range(20)]
    games = [
        [(guess := board.random_code(rng), board.score(secret, guess)) for _ in range(3)]
        for secret in secrets
    ]
    plain = [mastermind.review(turns, board) for turns in games]
    _BEST_GUESSES.clear()
    monkeypatch.setattr("mastermind.reports.review._KERNEL_PAYS", 0)
    assert [mastermind.review(turns, board) for turns in games] == plain


@pytest.mark.slow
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


def test_a_game_that_cannot_be_read_counts_as_not_won(run, write):
    log = write('{"turns": [["2541", [4, 0]]]}\n{"turns": [["1123", [0, 2]], ["11", [9, 9]]]}\n')
    assert run("review", log, "--by", "file", "--format", "json").rows[0]["win_rate"] == 0.5
