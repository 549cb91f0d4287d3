"""Programs as students hand them in, and agents that talk."""

import json
import shlex
import sys
from dataclasses import asdict

import pytest
import twin

import mastermind

COUNT = """
def count(secret, guess):
    exact = sum(s == g for s, g in zip(secret, guess))
    return exact, sum(min(list(secret).count(c), list(guess).count(c)) for c in set(guess)) - exact
"""
PER_SLOT = "count(secret, guess)[0], sum(s != g and g in secret for s, g in zip(secret, guess))"
RIGHT = {
    "label": "def hint(secret, guess):\n    return '%dA%dB' % count(secret + '', guess + '')",
    "omits_zeros": "def hint(secret, guess):\n    parts = zip(count(secret, guess), ('black', 'white'))\n"
    "    return ', '.join(f'{n} {word}' for n, word in parts if n) or 'Nothing'",
    "near_first": "def check(guess, code):\n    return count(code, guess)[::-1]",
    "pegs": "def pegs(code, guess):\n    b, w = count(code, guess)\n    return ['black'] * b + ['white'] * w",
    "prints": "def show(code, guess):\n    b, w = count(code, guess)\n    print(':', 'X' * b + 'O' * w)",
    "from_zero": "def mark(code, guess):\n    [[0] * 6][0][max(guess)]\n    return count(code, guess)",
    "own_colors": "def mark(s, g):\n    ['RGBYOP'.index(c) for c in g]\n    return count(s, g)",
    "starts": "def score(s, g):\n    return count(s, g)\nwhile True:\n    print(score('1234', input()))",
    "global": "secret = input()\ndef check(guess):\n    return count(secret, guess)",
    "method": "class Game:\n    def __init__(self, secret):\n        self.secret = secret\n"
    "    def check(self, guess):\n        return dict(zip('bw', count(self.secret, guess)))",
}
GAME = """
import random
secret = random.choices(COLORS, k=4)
for turn in range(1, 11):
    guess = input(f"Try {turn}: ")
    exact, near = SCORE
    if exact == 4:
        break
    print(REPLY)
"""


def rows_of(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_every_right_scorer_of_a_folder_gets_full_marks(run, tmp_path):
    for name, source in RIGHT.items():
        (tmp_path / f"{name}.py").write_text(f"{COUNT}{source}\n")
    rows = rows_of(run("grade", "scorer", tmp_path, "--format", "json"))
    assert len(rows) == len(RIGHT)
    assert [row for row in rows if not (row["ok"] and row["called_as"])] == []


def test_a_wrong_scorer_is_not_saved_by_its_right_helper(run, write):
    path = write(f"{COUNT}def score(secret, guess):\n    return {PER_SLOT}\n", "wrong.py")
    [row] = rows_of(run("grade", "scorer", path, "--format", "json"))
    assert row["likely_bug"] == "per-slot"


def test_two_scorers_in_a_file_get_no_mark_and_are_named(run, write):
    path = write(COUNT + COUNT.replace("def count", "def again"), "two.py")
    [row] = rows_of(run("grade", "scorer", path, "--format", "json"))
    assert row["passed"] == 0
    assert f"{path}:count or {path}:again" in row["error"]


@pytest.fixture
def graded(run, write):
    def grade(*flags, score="count(secret, guess)", colors="123456", reply="f'{exact} black, {near} white'"):
        source = GAME.replace("SCORE", score).replace("COLORS", repr(colors)).replace("REPLY", reply)
        command = shlex.join([sys.executable, str(write(COUNT + source, "game.py"))])
        [row] = rows_of(run("grade", "codemaker", "--command", command, "--format", "json", *flags))
        return row

    return grade


def test_a_right_game_passes(graded):
    assert graded("--games", 5)["ok"]


def test_a_wrong_game_is_shown_turns_that_no_secret_fits(graded):
    row = graded(score=PER_SLOT)
    turns = [(turn["guess"], (turn["exact"], turn["near"])) for turn in row["conflict"]]
    assert twin.fitting(mastermind.Board(), turns) == []
    assert row["likely_bug"] == "per-slot"


def test_a_right_game_on_other_colours_is_not_marked_wrong(graded):
    row = graded(colors="012345")
    assert row["failing"] == 0
    assert "--colors" in row["error"]


def test_a_reply_in_unknown_words_needs_a_pattern(graded):
    reply = "f'{near} kuh, {exact} stier'"
    assert "--pattern" in graded("--games", 3, "--separator", "", reply=reply)["error"]
    assert graded("--games", 3, "--pattern", "{near} kuh, {exact} stier", reply=reply)["ok"]


@pytest.mark.parametrize(
    ("score", "cause"),
    [
        ("__import__('time').sleep(99)", "hung"),
        ("[print('x' * 99) for _ in iter(int, 1)]", "floods"),
        ("1 / 0", "crashed"),
    ],
)
def test_a_game_that_misbehaves_gets_an_error(graded, score, cause):
    assert cause in graded("--time-limit", 1, "--separator", "", score=score)["error"]


def test_a_saved_agent_game_is_read_back_whole(tmp_path):
    game = mastermind.Game(secret="2541")
    for message in ("1123", "1122 or 1133, who knows", "2541"):
        game.step(message)
    game.save(tmp_path / "talk.jsonl", model="chatty")
    [report] = mastermind.check_file(tmp_path / "talk.jsonl")
    assert report.turns == game.turns
    assert report.invalid_guesses == 1
    assert report.labels == {"model": "chatty"}


def test_a_table_of_turns_has_skill_and_luck():
    assert {"skill", "luck"} <= asdict(mastermind.review([("1123", (0, 2))]).turns[0]).keys()
