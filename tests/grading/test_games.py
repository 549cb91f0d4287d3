"""`grade codemaker`, on whole games that differ from a plain one in one way each."""

import json
import shlex
import subprocess
import sys
import time
from itertools import permutations
from pathlib import Path

import pytest
import twin

from mastermind import Board
from mastermind.grading.games import waiting

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a game is not seen to ask")

GAME = """
import random, time
with open(__file__ + ".runs", "a") as runs:  # each run has its own secret, and each test the same ones
    runs.write(".")
    random.seed(runs.tell())
{start}
secret = {secret}
rows = []
for turn in range(1, {turns} + 1):
    guess = list({guess})
    exact = sum(s == g for s, g in zip(secret, guess))
    near = {near}
    if {wins}:
        print({win!r})
        break
    {reply}
else:
    print({loss!r})
{end}
"""
PLAIN = {
    "start": "",
    "end": "",
    "turns": 10,
    "secret": "random.choices('123456', k=4)",
    "guess": "input(f'Try {turn}: ')",
    "near": "sum(min(secret.count(c), guess.count(c)) for c in set(guess)) - exact",
    "wins": "exact == 4",
    "win": "You win!",
    "loss": "Out of turns",
    "reply": "print(f'{exact} black, {near} white')",
}
PER_SLOT = "sum(s != g and g in secret for s, g in zip(secret, guess))"
REDRAW = r"rows += [f'{turn}. {exact} / {near}']; print('\x1b[2J', *rows, sep='\n')"
MENU = "input('Your name? ')\nwhile input('1 Rules, 2 Play. Choice: ') != '2': pass"
LAST_CHANCE = {
    "turns": 8,
    "reply": f"{PLAIN['reply']}; turn == 7 and print('Last chance!')",
    "end": "input('Play again? ')",
}
ONE_BY_ONE = "input(f'Peg {at}: ') for at in range(4)"


def game(**changes):
    return GAME.format(**PLAIN | changes)


@pytest.fixture
def graded(run, write):
    def grade(*flags, **changes):
        command = shlex.join([sys.executable, "-S", str(write(game(**changes), "game.py"))])
        return json.loads(run("grade", "codemaker", "--command", command, "--format", "json", *flags).out)

    return grade


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"guess": "input()"},
        {"guess": "input('> ').split()"},
        {"guess": ONE_BY_ONE},
        {"reply": "print('Checking...'); time.sleep(0.01); print(exact, near); time.sleep(0.01)"},
        {"reply": "print(*guess); print('X' * exact + 'O' * near)"},
        {"reply": "print(f'{near} kuh, {exact} stier')", "win": "Gewonnen"},
        {"reply": r"print(f'\x1b[1m{exact}\x1b[0m bulls, \x1b[33m{near}\x1b[0m cows')"},
        {"reply": REDRAW},
        {"reply": r"print('\x1b[31m*\x1b[0m' * exact + '\x1b[37m*\x1b[0m' * near)"},
        {"reply": f"{PLAIN['reply']}; input('Press Enter')"},
        {"reply": "print(*[f'{n} {label}' for n, label in [(exact, 'black'), (near, 'white')] if n])"},
    ],
    ids=str,
)
def test_a_right_game_passes(graded, changes):
    row = graded("--games", 3, **changes)
    assert (row["ok"], row["error"], row["warning"]) == (True, None, None)


@pytest.mark.slow
def test_a_warning_and_a_last_question_are_no_turns(graded):
    assert graded(**LAST_CHANCE)["ok"]
    assert graded(**LAST_CHANCE, wins="exact == 4 and turn < 8")["likely_bug"] == "missed-win"


@pytest.mark.slow
def test_a_pause_does_not_end_a_reply(graded):
    reply = f"time.sleep(0.7 * (turn == 2)); {PLAIN['reply']}"
    assert graded("--games", 1, reply=reply)["ok"]


def test_a_pattern_reads_the_newest_row_of_a_redrawn_board(graded):
    assert graded("--games", 3, "--pattern", "{}. {exact} / {near}", reply=REDRAW)["ok"]


@pytest.mark.slow
def test_where_asking_cannot_be_seen_a_prompt_is_learned(graded, monkeypatch):
    monkeypatch.setattr(waiting, "_system_shows_calls", lambda: False)
    assert graded("--games", 2, "--time-limit", 1)["ok"]


@pytest.mark.slow
def test_a_wrong_game_is_shown_turns_that_no_secret_fits(graded):
    row = graded(near=PER_SLOT)
    turns = [(turn["guess"], (turn["exact"], turn["near"])) for turn in row["conflict"]]
    assert twin.fitting(Board(), turns) == []
    assert row["likely_bug"] == "per-slot"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "bug"),
    [
        ({"wins": "exact >= 3"}, "false-win"),
        ({"wins": "sorted(guess) == sorted(secret)"}, "false-win"),
        ({"wins": "sorted(guess) == sorted(secret)", "win": "Gewonnen"}, "false-win"),
        ({"loss": "You win!"}, "false-win"),
        ({"wins": "False"}, "missed-win"),
        ({"turns": 12, "wins": "exact == 4 and turn < 12"}, "missed-win"),
        ({"win": "You win! You lose."}, "missed-win"),
        ({"reply": "print(f'{near} black, {exact} white')"}, "swapped"),
    ],
    ids=str,
)
def test_a_wrong_game_fails_and_its_bug_is_named(graded, changes, bug):
    row = graded(**changes)
    assert (row["ok"], row["error"], row["likely_bug"]) == (False, None, bug)


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        {"loss": "Well done for trying!"},
        {"win": "Gewonnen", "loss": "Gewonnen"},
        {"reply": "print(' '.join(['black'] * exact + ['white'] * near) or 'no black or white pegs')"},
    ],
    ids=str,
)
def test_words_that_may_mean_two_things_give_no_mark(graded, changes):
    row = graded(**changes)
    assert (row["ok"], row["failing"], bool(row["error"])) == (False, 0, True)


@pytest.mark.slow
@pytest.mark.parametrize("words", ["You lose. Next round.", "Verloren, noch einmal"])
def test_the_scores_of_two_rounds_are_not_taken_for_one_game(graded, words):
    restart = f"; random.random() < 0.12 and (print({words!r}), secret := {PLAIN['secret']})"
    assert graded(reply=PLAIN["reply"] + restart)["failing"] == 0


def test_a_course_may_have_its_labels_the_other_way_round(graded):
    assert graded("--games", 3, "--swap-scores", reply="print(f'{exact} cows, {near} bulls')")["ok"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("near", "cause"),
    [
        (f"time.sleep(99) if turn == 3 else {PLAIN['near']}", "hung"),
        ("[print('x' * 99) for _ in iter(int, 1)]", "floods"),
        ("1 / 0", "crashed"),
    ],
)
def test_a_game_that_misbehaves_gets_an_error(graded, near, cause):
    row = graded("--time-limit", 0.5, "--separator", "", near=near)
    assert not row["ok"]
    assert cause in row["error"]


def test_a_constant_secret_is_told(graded):
    row = graded("--games", 5, start="random.seed(1)")
    assert (row["ok"], row["secrets"]) == (True, 1)
    assert "same secret" in row["warning"]


@pytest.mark.slow
def test_a_right_game_on_other_colours_is_not_marked_wrong(graded):
    row = graded(secret="['0', *random.choices('123456', k=3)]")
    assert row["failing"] == 0
    assert "--colors" in row["error"]


@pytest.mark.slow
def test_the_advice_for_a_menu_gets_the_game_marked(graded):
    flags = shlex.split(graded(start=MENU)["error"].partition("It can be played with ")[2])
    assert flags == ["--type-first", "Ada", "--type-first", "2"]
    assert graded("--games", 3, *flags, start=MENU)["ok"]


@pytest.mark.slow
def test_a_word_that_a_question_offers_is_advised(graded):
    error = graded(start="while input('Type Quit or Start: ') != 'Start': pass")["error"]
    assert error.endswith("It can be played with --type-first Start")


def test_a_game_that_does_not_always_start_gets_an_error(graded):
    start = "assert len(open(runs.name).read()) < 10"
    assert "before any guess" in graded(start=start)["error"]


@pytest.mark.slow
def test_no_flag_is_advised_that_does_not_help(graded):
    error = graded(reply="print('Hmm.')")["error"]
    assert "'Hmm." in error
    assert "--" not in error


@pytest.mark.slow
def test_a_crash_at_a_win_is_not_put_down_to_the_board(graded):
    error = graded(wins="exact == 4 and 1 / 0")["error"]
    assert "ZeroDivisionError" in error
    assert "--" not in error


def test_stopping_the_command_stops_its_games(write):
    path = write(game(start="open('started', 'w').close()", reply="time.sleep(2)"), "slow.py")
    with subprocess.Popen([sys.executable, "-m", "mastermind", "grade", "codemaker", path]) as command:
        while not path.with_name("started").exists() and command.poll() is None:
            time.sleep(0.05)
        command.terminate()
        assert command.wait(15) != 0


@pytest.mark.slow
def test_a_list_keeps_out_the_guesses_that_a_game_forbids(graded, write):
    changes = {
        "secret": "random.sample('12345', 4)",
        "guess": "next(text for text in iter(input, None) if text[0] != '0' or print('No leading zero'))",
    }
    board = "--colors", "0-5", "--no-repeats"
    assert "--code-list" in graded(*board, **changes)["error"]
    codes = write("\n".join("".join(code) for code in permutations("012345", 4) if code[0] != "0"))
    assert graded("--games", 3, "--code-list", codes, **changes)["ok"]


@pytest.mark.slow
def test_a_folder_gives_one_sheet(run, write, tmp_path):
    write(game(), "ada.py")
    write(game(near=PER_SLOT), "bob.py")
    write("print(", "cy.py")
    rows = map(json.loads, run("grade", "codemaker", tmp_path, "--format", "json").out.splitlines())
    assert [
        (Path(row["subject"]).stem, row["ok"], row["likely_bug"], bool(row["error"])) for row in rows
    ] == [
        ("ada", True, None, False),
        ("bob", False, "per-slot", False),
        ("cy", False, None, True),
    ]
