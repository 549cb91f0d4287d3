"""Scorers as students hand them in, and agents that talk."""

import shlex
import sys
import textwrap
from dataclasses import asdict

import pytest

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
    "pauses": "import time\ndef score(s, g):\n    time.sleep(1)\n    return count(s, g)",
    "true_at_a_win": "def score(s, g):\n    return s == g or count(s, g)",
    "negated_label": "def score(s, g):\n    return dict(zip(('exact', 'non_exact'), count(s, g)))",
    "attributes": "class Game:\n    def __init__(self, ui):\n        self.code = self.guess = None\n"
    "    def check(self):\n        return count(self.code, self.guess)",
    "length": "def score(size, code, attempt):\n    return count(code[:size], attempt)",
    "global": "secret = input()\ndef check(guess):\n    return count(secret, guess)",
    "method": "class Game:\n    def __init__(self, secret):\n        self.secret = secret\n"
    "    def check(self, guess):\n        return dict(zip('bw', count(self.secret, guess)))",
}


@pytest.mark.slow
def test_every_right_scorer_of_a_folder_gets_full_marks(run, tmp_path):
    for name, source in RIGHT.items():
        (tmp_path / f"{name}.py").write_text(f"{COUNT}{source}\n")
    rows = run("grade", "scorer", tmp_path, "--format", "json").rows
    assert len(rows) == len(RIGHT)
    assert [row for row in rows if not (row["ok"] and row["called_as"])] == []


@pytest.mark.slow
def test_a_wrong_scorer_is_not_saved_by_its_right_helper(run, write):
    path = write(f"{COUNT}def score(secret, guess):\n    return {PER_SLOT}\n", "wrong.py")
    [row] = run("grade", "scorer", path, "--format", "json").rows
    assert row["likely_bug"] == "per-slot"


def test_two_scorers_in_a_file_get_no_mark_and_are_named(run, write):
    path = write(COUNT + COUNT.replace("def count", "def again"), "two.py")
    [row] = run("grade", "scorer", path, "--format", "json").rows
    assert row["passed"] == 0
    assert f"{path}:count or {path}:again" in row["error"]


@pytest.fixture
def graded(run, write):
    def grade(source, *flags, function=""):
        path = write(source.replace("COUNT", COUNT), "handin.py")
        [row] = run("grade", "scorer", f"{path}{function}", "--format", "json", *flags).rows
        return row

    return grade


def has_no_mark(row):
    return bool(row["error"]) and (row["passed"], row["counterexample"], row["likely_bug"]) == (0, None, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    "result", ["{'exact': near, 'near': exact}", "f'{near} black, {exact} white'", "f'{near}A{exact}B'"]
)
def test_a_label_means_what_it_says(graded, result):
    source = f"COUNT\ndef hint(secret, guess):\n    exact, near = count(secret, guess)\n    return {result}"
    assert graded(source)["likely_bug"] == "swapped"
    assert graded(source, "--swap-scores")["ok"]


@pytest.mark.slow
@pytest.mark.parametrize("function", ["", ":check"])
def test_state_that_a_game_would_reset_is_no_mark(graded, function):
    source = """COUNT
bulls = cows = 0
def check(secret, guess):
    global bulls, cows
    exact, near = count(secret, guess)
    bulls, cows = bulls + exact, cows + near
    return bulls, cows
"""
    row = graded(source, function=function)
    assert has_no_mark(row)
    assert "keeps state" in row["error"]


@pytest.mark.slow
def test_an_object_that_scores_its_second_turn_differently_does_not_pass(graded):
    source = """COUNT
class Game:
    def __init__(self, secret):
        self.secret, self.black = list(secret), 0
    def check(self, guess):
        exact, near = count(self.secret, guess)
        self.black += exact
        return self.black, near
"""
    assert has_no_mark(graded(source))


@pytest.mark.slow
def test_a_future_import_holds_for_the_whole_file(graded):
    source = "from __future__ import annotations\nCOUNT\ndef score(s: Code, g: Code): return count(s, g)"
    assert graded(source)["ok"]


@pytest.mark.slow
def test_a_students_own_module_comes_first(graded, write):
    write(COUNT, "code.py")
    assert graded("import code\ndef score(secret, guess): return code.count(secret, guess)")["ok"]


def test_syntax_that_this_python_lacks_is_blamed_on_nobody(graded):
    row = graded("print 'Mastermind'")
    assert has_no_mark(row)
    assert "another version of Python" in row["error"]


JUDGE = f"COUNT\ndef judge(answer, code):\n    secret, guess = code, answer\n    return {PER_SLOT}\n"


@pytest.mark.slow
def test_the_files_own_call_shows_which_parameter_is_the_secret(graded):
    row = graded(f"{JUDGE}import random\nx = random.choices('123456', k=4)\nprint(judge(input(), x))")
    example = row["counterexample"]
    assert row["likely_bug"] == "per-slot"
    assert example["got"] == [*mastermind.score(example["secret"], example["guess"], scoring="per-slot")]


@pytest.mark.slow
def test_two_parameters_that_may_each_be_the_secret_give_no_mark(graded):
    assert has_no_mark(graded(JUDGE))
    assert graded("COUNT\ndef judge(answer, code): return count(code, answer)")["ok"]


@pytest.mark.slow
def test_a_count_from_zero_is_not_hidden_by_colours_that_the_file_does_not_draw(graded):
    source = """
import random
secret = [random.randint(1, 6) for _ in range(4)]
def score(secret, guess):
    exact = sum(s == g for s, g in zip(secret, guess))
    return exact, sum(min(secret.count(c), guess.count(c)) for c in range(6)) - exact
"""
    assert graded(source, function=":score")["counterexample"]
    assert graded(source.replace("1, 6", "0, 5"))["ok"]


@pytest.mark.slow
def test_a_game_that_may_pass_a_copy_is_not_failed_for_changing_it(graded):
    source = "COUNT\ndef score(s, g):\n    result = count(s, g)\n    s.clear()\n    return result\n"
    assert graded(source)["likely_bug"] == "changes-secret"
    assert has_no_mark(graded(f"{source}code = [1, 2, 3, 4]\nprint(score(code[:], input()))"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "' '.join(['black'] * exact + ['white'] * near) or 'no black or white pegs'",
        "f'{exact} black, ' + ('all' if near == 4 else str(near)) + ' white'",
    ],
)
def test_words_in_place_of_a_number_fail_nobody(graded, text):
    source = f"COUNT\ndef hint(secret, guess):\n    exact, near = count(secret, guess)\n    return {text}"
    assert has_no_mark(graded(source, function=":hint"))


@pytest.mark.slow
def test_a_nested_scorer_is_found(graded):
    nested = textwrap.indent(COUNT, "    ")
    assert graded(f"def main():{nested}    print(count('1234', input()))\nmain()")["ok"]


def test_advice_names_no_helper_that_is_no_scorer(graded):
    row = graded("def longer(first, second): return len(first) > len(second)")
    assert has_no_mark(row)
    assert "handin.py:longer" not in row["error"]


def test_a_scorer_is_tried_only_on_listed_codes(graded, write):
    source = "COUNT\ndef score(s, g):\n    assert '6' not in [*s, *g]\n    return count(s, g)"
    row = graded(source, "--code-list", write("1123\n2345\n5511\n3152\n", "codes.txt"), function=":score")
    assert (row["passed"], row["tests"]) == (16, 16)


@pytest.mark.slow
@pytest.mark.parametrize(("score", "bug"), [("count(secret, guess)", None), (PER_SLOT, "per-slot")])
def test_a_script_is_run_once_for_each_case(run, write, score, bug):
    source = f"{COUNT}secret, guess = input(), input()\nprint('%d hit, %d blow' % ({score}))"
    script = shlex.join([sys.executable, "-S", str(write(source, "judge.py"))])
    flags = "--input", r"{secret}\n{guess}", "--pegs", 3, "--colors", 4, "--format", "json"
    [row] = run("grade", "scorer", "--command", script, *flags).rows
    assert (row["ok"], row["likely_bug"]) == (bug is None, bug)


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
