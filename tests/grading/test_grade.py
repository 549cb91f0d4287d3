"""`grade`, on subjects that are right, wrong and badly behaved; and what logs say of invalid guesses."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from itertools import product
from pathlib import Path
from random import Random

import pytest
import twin
from click.shell_completion import ShellComplete
from subjects import PLAYER, SCORER

import mastermind
from mastermind import Board, InputError
from mastermind.cli.main import cli
from mastermind.grading.scorers.cases import sample_of, suite_for
from mastermind.grading.scorers.grade import ScorerGrade
from mastermind.grading.scorers.responses import Response
from mastermind.reasoning.bugs import BUGS

TWIN = "from mastermind import score as right\n"
SMALL = ("--pegs", 3, "--colors", 3)


def rows(run, *args):
    return [json.loads(line) for line in run(*args, "--format", "json").out.splitlines()]


def command(write, source, name="program.py"):
    return "--command", shlex.join([sys.executable, str(write(source, name))])


def shape(code):
    return tuple(map(code.index, code))


@pytest.mark.parametrize("board", [Board(3, 4), Board(3, 5, repeats=False)])
def test_the_suite_has_each_pair_once_up_to_a_renaming(board):
    wanted = {shape(secret + guess) for secret, guess in product(twin.codes(board), repeat=2)}
    assert sorted(shape(secret + guess) for secret, guess, _ in suite_for(board, Random(0)).cases) == sorted(
        wanted
    )


def test_a_large_board_gets_a_sample_and_says_so():
    assert "a sample" in str(suite_for(Board(8, 12), Random(0)))


def test_the_sample_for_a_script_holds_every_kind_of_case_and_every_score():
    suite = suite_for(Board(), Random(0))
    sample = sample_of(suite, Random(0))
    assert len(sample.cases) < len(suite.cases) / 10
    assert {(case.kind, case.want) for case in sample.cases} == {
        (case.kind, case.want) for case in suite.cases
    }
    assert "a sample" in str(sample)


def graded(scorer):
    suite = suite_for(Board(), Random(0))
    return ScorerGrade("", Board(), suite, [Response(case, *[scorer(*case[:2])] * 2) for case in suite.cases])


@pytest.mark.slow
@pytest.mark.parametrize("name", BUGS)
def test_every_variant_of_a_bug_gets_its_name(name):
    assert {graded(scorer).likely_bug for scorer in BUGS[name].scorers} == {name}


def test_an_unknown_bug_is_told_by_what_its_failures_share():
    grade = graded(lambda secret, guess: twin.score(secret, guess if len(set(guess)) > 2 else guess[::-1]))
    assert grade.likely_bug is None
    assert "it is right whenever the guess has no repeated colour" in grade.what_failures_share()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "field", "part"),
    [
        ("def f(s, g):\n    print('debug')\n    return right(s, g)", "ok", "True"),
        ("def f(s, g):\n    r = right(s, g)\n    s.sort()\n    return r", "likely_bug", "changes-secret"),
        ("def f(s, g):\n    return s[9]", "error", "s.py:3: IndexError"),
        ("def f(s, g):\n    pass", "error", "gave None, which is no score"),
        ("def f(s, g): input()", "error", "s.py:2 asks for input"),
        ("def f(:", "error", "cannot parse"),
        ("f = 1", "error", "has no function f"),
        ("import os\ndef f(s, g): os._exit(4)", "error", "exit code 4"),
        ("def f(s, g):\n    while True: print('x')", "error", "hung"),
    ],
)
def test_a_function_is_told_what_is_wrong(source, field, part, run, write):
    [row] = rows(run, "grade", "scorer", f"{write(TWIN + source, 's.py')}:f", *SMALL, "--time-limit", 1)
    assert part in str(row[field])


def test_a_program_need_not_flush_its_scores(run, write):
    source = f"{TWIN}import sys\nfor line in sys.stdin: print('%d bulls and %d cows' % right(*line.split()))"
    assert run("grade", "scorer", *command(write, source), *SMALL).code == 0


@pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")
def test_no_child_outlives_the_command(run, write):
    source = (
        "import subprocess as s\nopen('pid', 'w').write(str(s.Popen(['sleep', "
        "'99'], start_new_session=True).pid))"
    )
    run("grade", "scorer", *command(write, source), "--time-limit", 1)
    time.sleep(0.2)
    status = Path("/proc", Path("pid").read_text(), "stat")
    assert not status.exists() or status.read_text().split()[2] == "Z"


@pytest.mark.slow
def test_gradescope_gives_credit_by_the_kind_of_case(run, write):
    subject = write(f"{TWIN}def f(s, g): return right(s, g, scoring='per-slot')", "s.py")
    tests = json.loads(run("grade", "scorer", f"{subject}:f", "--format", "gradescope").out)["tests"]
    assert {test["name"] for test in tests if not test["score"]} == {
        "A repeat in the guess",
        "Repeats in both",
    }


def test_a_subjects_name_stays_text(run):
    assert "<b>" not in run("grade", "scorer", "--command", "<b>", "--format", "html").out


def test_players_are_graded_as_their_saved_games_are_reviewed(run, write):
    tidy = f"{write('def f(position): return position.codes[0]', 'tidy.py')}:f"
    sloppy = command(
        write,
        "print('oops', flush=True)\nassert input() == 'invalid'\nwhile "
        "True: input(print(111, flush=True) or '')",
    )
    graded = rows(run, "grade", "player", tidy, *sloppy, *SMALL, "--games", 27, "--save", "log.jsonl")
    reviewed = rows(run, "review", "log.jsonl", "--by", "player")
    assert [(row["won"], row["invalid_guesses"]) for row in graded] == [(27, 0), (1, 27)]
    assert [(row["won"], row["invalid_guesses"]) for row in reviewed] == [(27, 0), (1, 27)]
    assert graded[0]["mean_turns"] == pytest.approx(mastermind.evaluate("first", Board(3, 3)).average)


def test_a_player_meets_only_listed_secrets(run, write):
    subject = f"{write('def f(position): return position.codes[0]', 'tidy.py')}:f"
    flags = "--code-list", write("1123\n2345\n6611\n", "codes.txt"), "--games", 6, "--save", "log.jsonl"
    assert run("grade", "player", subject, *flags).code == 0
    secrets = {"".join(json.loads(line)["secret"]) for line in Path("log.jsonl").read_text().splitlines()}
    assert secrets == {"1123", "2345", "6611"}


@pytest.mark.parametrize("words", ["grade scorer a", "grade codemaker a", "grade scorer --code-list a"])
def test_the_shell_completes_file_names(words):
    *before, last = words.split()
    [completion] = ShellComplete(cli, {}, "mastermind", "").get_completions(before, last)
    assert completion.type == "file"


def test_a_player_that_never_flushes_is_told_so(run, write):
    subject = command(write, "import sys\nsys.stdout = open(1, 'w')\nprint(1111)\nsys.stdin.read()")
    assert "must flush" in rows(run, "grade", "player", *subject, "--time-limit", 0.5)[0]["error"]


@pytest.mark.parametrize(
    ("log", "invalid"),
    [
        ("guess,black,white\n1123,0,2\n44155,,\n", 1),
        ("guess,black,white,valid\n1123,0,2,true\n4415,0,0,false\n", 1),
        ('{"history": [["1123", [0, 2]], ["pass", "invalid"]], "format_failures": 3}', 3),
        ('{"turns": [{"guess": "1123", "exact": 0, "near": 2}, {"guess": "", "valid": false}]}', 1),
    ],
)
def test_an_invalid_guess_is_counted_and_spoils_no_game(log, invalid, write):
    [report] = mastermind.check_file(write(log))
    assert report.ok is True
    assert len(report.turns) == 1
    assert report.invalid_guesses == invalid


def test_a_good_guess_without_its_score_is_still_an_error(write):
    [report] = mastermind.check_file(write("guess,black,white\n1123,0,2\n3211,,\n"))
    assert report.verdict == "malformed"


def test_groups_on_two_boards_get_a_warning(run, write):
    logs = write("pegs(3). turn([1,1,2],(1,0)).", "a.pl"), write("turn([1,1,2,2],(1,0)).", "b.pl")
    assert "mixes 2 boards" in run("review", *logs, "--by", "file").err


def test_a_game_refuses_a_bad_guess_and_one_too_many():
    game = mastermind.Game(Board(guesses=1), secret="2541")
    with pytest.raises(InputError):
        game.guess("25")
    assert game.guess([1, 1, 2, 3]) == (0, 2)
    assert game.over is True
    assert game.won is False
    with pytest.raises(InputError, match="over"):
        game.guess("2541")


def test_a_crash_is_blamed_on_the_innermost_line(run, write):
    path = write("def score(secret, guess):\n    return helper()\ndef helper():\n    return 1 / 0\n", "s.py")
    assert "s.py:4" in run("grade", "scorer", f"{path.name}:score", "--pegs", 2, "--format", "json").out


def test_a_scorer_that_exits_is_told_where(run, write):
    path = write("def score(secret, guess):\n    raise SystemExit(3)\n", "s.py")
    assert "s.py:2" in run("grade", "scorer", f"{path.name}:score", "--pegs", 2, "--format", "json").out


def test_gradescope_refuses_two_subjects(run, write):
    subject = write("def score(secret, guess):\n    return 0, 0\n", "s.py").name + ":score"
    assert run("grade", "scorer", subject, subject, "--pegs", 2, "--format", "gradescope").code == 2


@pytest.mark.slow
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


@pytest.mark.slow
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


FORGETFUL = """
left = []
def f(position):
    global left
    if not position.turns:
        left = position.codes
    for guess, score in position.turns[-1:]:
        left = [code for code in left if position.board.score(code, guess) == score] {or_else}
    return left[0]
"""


@pytest.mark.parametrize(
    "source",
    [
        "def f(position): return position.codes[0]",
        "def f(at): return at.rng.choice(at.codes) if at.turns[2:] else at.codes[0]",
        FORGETFUL.format(or_else=""),
        FORGETFUL.format(or_else="or left"),
        "calls = []\ndef f(position): return position.codes[-(len(calls.append(1) or calls) > 45)]",
    ],
    ids=["steady", "draws late", "crashes without its first call", "errs without it", "changes its mind"],
)
def test_reusing_a_players_answers_changes_no_game(source, run, write, monkeypatch):
    subject, logs = f"{write(source, 'mine.py')}:f", []
    for seconds in (0, float("inf")):
        monkeypatch.setattr("mastermind.strategy.memory._LEAST_SECONDS", seconds)
        run(
            "grade",
            "player",
            subject,
            "--pegs",
            3,
            "--colors",
            4,
            "--games",
            64,
            "--save",
            f"{seconds}.jsonl",
        )
        logs.append(Path(f"{seconds}.jsonl").read_text())
    assert logs[0] == logs[1]
    assert logs[0].count("\n") == 64


def test_a_steady_player_is_not_asked_in_every_game(run, write, monkeypatch):
    monkeypatch.setattr("mastermind.strategy.memory._LEAST_SECONDS", 0)
    source = "def f(position):\n    print(file=open('calls', 'a'))\n    return position.codes[0]"
    [row] = rows(run, "grade", "player", f"{write(source, 'mine.py')}:f", *SMALL, "--games", 500)
    assert row["won"] == 500
    assert len(Path("calls").read_text()) < 200
