"""The REPL on a real pseudo-terminal."""

import os
import re
import sys
import time
from itertools import product
from random import Random

import pexpect
import pytest
import twin

import mastermind
from mastermind import Board
from mastermind.game.palette import COLOR_NAMES
from mastermind.logs.writing import transcript
from mastermind.model.problem import Problem

pytestmark = pytest.mark.slow


@pytest.fixture
def spawn(tmp_path):
    children = []

    def spawn(*args, columns=80, **variables):
        env = {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "NO_COLOR": "1", **variables}
        env.pop("COLUMNS", None)
        child = pexpect.spawn(
            sys.executable, ["-m", "mastermind", *map(str, args)], env=env, cwd=tmp_path,
            encoding="utf-8", timeout=60, dimensions=(40, columns),
        )  # fmt: skip
        child.logfile_read = (tmp_path / "screen.txt").open("w")
        children.append(child)
        return child

    yield spawn
    for child in children:
        child.close(force=True)
        child.logfile_read.close()
    assert "Traceback" not in (tmp_path / "screen.txt").read_text()


def talk(child, *steps):
    for heard, said in zip(steps[::2], steps[1::2]):
        child.expect_exact(heard)
        child.send(said)


def exit_code(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


def test_the_menu_takes_one_key_and_both_roles_play(spawn, tmp_path):
    child = spawn()
    talk(
        child,
        "halt. to leave",
        "start.\r",
        "Choose:",
        "\r",
        "Choose:",
        "5",
        "|:",
        ".\rx\r",
        "not 'x'",
        "1.\r",
        "guesses: 1",
        "",
    )
    talk(child, "Choose:", "1.\r", "guess 1 ?-", "1122\r", "Secret: [", "", "Choose:", "2")
    talk(child, "score 1 ?-", "(4,0).\r", "Solved in 1 guess.", "", "Choose:", "0", "?-", "\x04")
    assert exit_code(child) == 0
    assert "a dot alone" not in (tmp_path / "screen.txt").read_text()


def test_semicolon_completion_and_history(spawn):
    child = spawn("--pegs", 1, "--colors", 2)
    talk(child, "halt. to leave", "consi\t", "stent(", "X).\r", "X = [", ";", "] ;", ";", "false.", "")
    talk(child, "?-", "count(N).\r", "N = 2.", "", "?-", "")
    time.sleep(0.3)  # the history loads just after the prompt is drawn
    talk(child, "", "\x1b[A", "count(N).", "\r", "N = 2.", "halt.\r")
    assert exit_code(child) == 0


def type_slowly(child, text):
    for key in text:
        child.send(key)
        time.sleep(0.15)


def test_a_repair_is_chosen_and_the_screen_reads_back(spawn, tmp_path):
    child = spawn("assist")
    talk(
        child,
        "score 1 ?-",
        "1122 0 0\r",
        "score 2 ?-",
        "2211 1 0\r",
        "turn 2 should be (0,0)",
        "",
        "?-",
        "1\r",
    )
    talk(child, "Guess 3", "", "?-", "\x04")
    assert exit_code(child) == 0
    [report] = mastermind.check_file(tmp_path / "screen.txt")
    assert report.remaining == [256, 256]


def test_a_score_typed_at_a_persons_speed_picks_no_repair(spawn):
    child = spawn("play", "codemaker", "--strategy", "first")
    talk(child, "score 1 ?-", "0 1\r", "repair ?-", "")
    type_slowly(child, "2 0\r")
    talk(child, "fix(1,(2,0))", "", "Guess 2: [1,1,2,2]", "\x04")
    assert exit_code(child) == 0


def test_playing_on_ends_with_the_wrong_score_named(spawn):
    child = spawn("assist")
    talk(
        child,
        "score 1 ?-",
        "1122 0 0\r",
        "score 2 ?-",
        "2211 1 0\r",
        "p  play on, allowing at most 1",
        "",
        "?-",
        "",
    )
    type_slowly(child, "p\r")
    talk(child, "score 3 ?-", "3456 4 0\r", "Wrong score: turn 2 got (1,0), and should have got (0,0).", "")
    assert exit_code(child) == 0


def test_ctrl_c_at_a_prompt_and_in_a_solve(spawn, tmp_path):
    board, rng = Board(64, 20, guesses=99), Random(1)  # far past CP-SAT, however fast the machine
    secret = board.random_code(rng)
    guesses = [board.random_code(rng) for _ in range(90)]
    (tmp_path / "hard.pl").write_text(
        transcript(Problem(board, tuple((g, twin.score(secret, g)) for g in guesses)))
    )
    child = spawn("--time-limit", 600)
    talk(child, "halt. to leave", "", "?-", "junk\x03", "Interrupted", "load('hard.pl').\r", "undecided", "")
    for _ in range(2):  # the solver's own handler would let the second one kill the process
        talk(child, "?-", "consistent(X).\r", "\n", "")
        time.sleep(0.5)
        talk(child, "", "\x03", "Interrupted", "")
    talk(child, "?-", "halt.\r")
    assert exit_code(child) == 0


@pytest.mark.parametrize(
    ("args", "progress", "result"),
    [
        (("evaluate", "--pegs", 6, "--colors", 8, "--strategy", "knuth"), "secrets found", ""),
        (("optimize", "--game", "sattim-daira"), ", best 5", "unproved"),
    ],
)
def test_ctrl_c_stops_a_long_run(args, progress, result, spawn):
    child = spawn(*args)
    talk(child, progress, "\x03", result, "")
    assert exit_code(child) == 130


ENDLESS = "between(1,1000000000,X), X < 0"


def test_any_long_command_shows_a_bar_and_takes_it_away(spawn):
    child = spawn("query", ENDLESS, "--time-limit", 4)
    talk(child, "working", "", "\r\x1b[K\rUnknown", "")
    assert exit_code(child) == 3


def test_the_bar_makes_way_for_output_that_comes_through_a_pipe(tmp_path):
    (tmp_path / "slow.py").write_text("import time\ndef f(at): return time.sleep(3) or at.codes[0]")
    command = (
        f"{sys.executable} -u -m mastermind evaluate --pegs 1 --colors 1 --sample 1 --strategy slow.py:f"
    )
    environment = {**os.environ, "TERM": "xterm"}
    screen = pexpect.run(f"sh -c '{command} | cat'", cwd=tmp_path, env=environment, encoding="utf-8")
    assert "working" in screen
    assert "\r\x1b[K\rslow.py:f" in screen


def test_the_prompt_shows_a_bar_while_it_works_and_none_while_it_waits(spawn):
    child = spawn()
    talk(child, "?-", "")
    assert child.expect_exact(["working", pexpect.TIMEOUT], timeout=2.5) == 1
    talk(child, "", f"{ENDLESS}.\r", "working", "\x03", "Interrupted", "")


def test_no_bar_is_drawn_over_a_strategys_own_question(spawn, tmp_path):
    (tmp_path / "mine.py").write_text("def ask(position): return input('Yours? ')")
    child = spawn("play", "codemaker", "--strategy", "mine.py:ask")
    talk(child, "Yours?", "")
    assert child.expect_exact(["working", pexpect.TIMEOUT], timeout=2.5) == 1


def test_the_first_compilation_shows_a_bar(spawn, tmp_path):
    child = spawn("optimize", "--pegs", 3, NUMBA_CACHE_DIR=str(tmp_path / "cache"))
    child.expect_exact("compile")


@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_is_used_unless_refused_and_a_review_is_offered(no_color, spawn, tmp_path):
    child = spawn("play", "codebreaker", "--secret", "2541", NO_COLOR=no_color)
    talk(child, "guess 1 ?-", "2541\r", "Review the game?", "y\r", "luck", "")
    assert exit_code(child) == 0
    assert bool(re.search(r"\x1b\[[34]8;5;|\x1b\[3\dm", (tmp_path / "screen.txt").read_text())) != bool(
        no_color
    )


def test_a_narrow_ascii_terminal(spawn, tmp_path):
    child = spawn("play", "codebreaker", "--game", "sattim-daira", "--secret", "2541", columns=40, LC_ALL="C")
    talk(
        child,
        "guess 1 ?-",
        "2514\r",
        "OOoo",
        "known.\r",
        "ruled out",
        "review.\r",
        "Skill",
        "help.\r",
        "For more",
        "",
        "guess 2 ?-",
        "\x04",
    )
    assert exit_code(child) == 0
    screen = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", (tmp_path / "screen.txt").read_text())
    assert screen.isascii()
    assert [line for line in screen.splitlines() if len(line) > 40 and "?-" not in line] == []


def test_rules_complete_an_endless_one_stops_and_the_caret_stays_in_place(spawn, tmp_path):
    (tmp_path / "mine.pl").write_text("forever :- forever.\n")
    child = spawn(columns=30)
    talk(child, "leave", "consult(mine).\r", "true.", "forev\t", "er", ".\r", "\n", "")
    time.sleep(0.5)
    talk(
        child,
        "",
        "\x03",
        "Interrupted",
        "",
        "?-",
        "member(X,[1,2,3,4,5,6,7,8,9,10,11,12,13 oops,15]).\r",
        "^",
        "",
    )
    excerpt, caret = child.before.splitlines()[-2:]
    assert excerpt[len(caret) :][:4] == "oops"
    assert len(excerpt) <= 30


def test_the_board_shows_its_empty_rows_and_a_waiting_answer_loses_no_key(spawn):
    child = spawn("play", "codebreaker", "--secret", "2541")
    talk(child, "10 ┃", "", "Guesses left: 10", "consistent(X).\r", "X = [", "2")
    talk(child, "guess 1 ?-", "541\r", "Solved in 1 guess", "", "Review the game?", "no\r")
    assert exit_code(child) == 0


def test_after_a_game_the_menu_takes_one_line_until_more_is_asked_for(spawn):
    child = spawn()
    talk(child, "halt. to leave", "start.\r", "Choose:", "2", "score 1 ?-", "4 0\r", "Solved in 1 guess", "")
    child.expect_exact("Choose:")
    assert "preset" not in child.before
    talk(child, "", "m\r", "preset, such as", "", "Choose:", "halt.\r")
    assert exit_code(child) == 0


def test_play_opens_the_menu_where_a_word_is_read_to_its_end(spawn, tmp_path):
    child = spawn("play")
    talk(child, "load a saved game", "", "Choose:", "")
    type_slowly(child, "load\r")
    talk(child, "Which file?", "\r", "Choose:", "6", "Which preset?", "sattim\r", "Choose:", "names\r")
    talk(child, "(red,green", "", "now sattim-daira", "", "Choose:", "1", "guess 1 ?-", "gray red 1 2\r")
    talk(child, "guess 2 ?-", "\x04")
    assert exit_code(child) == 0
    assert "Error" not in (tmp_path / "screen.txt").read_text()


def test_after_a_puzzle_the_menu_offers_another(spawn):
    child = spawn("play")
    talk(
        child, "Choose:", "9", "Which grade?", "1", "answer ?-", "q\r", "9 another puzzle", "", "Choose:", "0"
    )
    assert exit_code(child) == 0


def test_a_terminal_is_hacked_with_its_words_and_a_number_a_turn(spawn, tmp_path):
    child = spawn("assist", "--game", "fallout")
    talk(child, "words |:", "spies joins tire skies\r\r", "'tire' has 4 letters", "tires\r\r")
    talk(child, "4 words left: JOINS SKIES SPIES TIRES", "", "Guess 1:", "skies 4\r", "Guess 2: SPIES", "5\r")
    talk(child, "Solved in 2 guesses", "")
    assert exit_code(child) == 0
    screen = (tmp_path / "screen.txt").read_text()
    assert not re.search(r"(?i)\[S,|colour|peg|,_\)", screen)


@pytest.mark.parametrize("ending", ["\r", "\x04"])
def test_a_list_from_the_terminal_is_asked_for_and_ends_at_once(ending, spawn):
    child = spawn("solve", "--code-list", "-")
    talk(child, "words |:", f"spies joins\r{ending}", "", "", "JOINS\r\nSPIES", "")
    assert exit_code(child) == 0


def test_a_game_from_the_terminal_ends_at_one_ctrl_d(spawn):
    child = spawn("solve", "-", "--count")
    talk(child, "", "1123 0 2\r\x04", "222", "")
    assert exit_code(child) == 0


@pytest.mark.parametrize("game", ["classic", "sattim-daira", "super"])
def test_a_review_of_ten_turns_in_names_fits_the_screen(game, spawn, write):
    board = Board.preset(game)
    names, rng = COLOR_NAMES[: len(board.colors)], Random(1)
    secret = ["red"] * board.pegs
    guesses = rng.sample(list(product(names[1::4], repeat=board.pegs)), 10)  # green, purple and grey
    rows = ["{} {} {}".format(" ".join(guess), *twin.score(secret, guess)) for guess in guesses]
    child = spawn("review", write("\n".join(rows)).name, "--game", game, "--names")
    child.expect(pexpect.EOF)
    lines = child.before.splitlines()
    assert sum(bool(re.match(r" +\d+ .*%", line)) for line in lines) == 10
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80
