"""No output costs a file, lays one open, or writes to a stream twice."""

import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from subjects import PLAYER

import mastermind
from mastermind import Board, check_file

WORDS = "STONE\nSTORE\nSHARE\n"
WRITERS = {
    "evaluate": ["evaluate", "--save-tree"],
    "optimize": ["optimize", "--jobs", "1", "--save-tree"],
    "assist": ["assist", "--save"],
    "codebreaker": ["play", "codebreaker", "--save"],
    "codemaker": ["play", "codemaker", "--save"],
}
STREAMED = {"optimize": "mastermind_tree", "assist": "mastermind_transcript"}
STRATEGY_WRITERS = [
    ["grade", "player", "mine.py:guess", "--games", 2, "--save"],
    ["evaluate", "--pegs", 2, "--strategy", "mine.py:guess", "--save-tree"],
]


def command(name, target):
    return [sys.executable, "-m", "mastermind", "--pegs", "3", *WRITERS[name], str(target)]


@pytest.mark.parametrize("words", [*WRITERS.values(), ["optimize", "--checkpoint"]], ids=" ".join)
def test_the_list_of_codes_is_no_output(words, run, write):
    path = write(WORDS, "words.txt")
    result = run("--code-list", path, *words, "words.txt")
    assert (result.code, path.read_text()) == (2, WORDS)
    assert "this command reads it" in result.err


def test_the_list_of_codes_is_not_saved_over_at_a_prompt(run, write):
    assert "reads it" in run("--code-list", write(WORDS, "words.txt"), typed="save words.txt\ny\n").out


def test_a_strategys_file_is_no_saved_game(run, write):
    write("def last(position): return position.codes[-1]", "mine.py")
    assert "reads it" in run("play", "codemaker", "--strategy", "mine.py:last", "--save", "mine.py").err


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o664])
def test_a_backup_has_its_files_permissions_and_is_no_log(mode, run, write, tmp_path):
    write("turn([1,1,2,3],(0,2)).\n", "game.pl").chmod(mode)
    run("assist", "--save", "game.pl", typed="1122 1 0\n")
    assert [stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()] == [mode, mode]
    assert len(list(check_file(tmp_path))) == 1
    assert next(check_file("game.pl.~1~")).count == 222


def test_save_tree_keeps_a_backup(write):
    path = write("my notes", "tree.json")
    mastermind.save_tree(mastermind.evaluate("first", Board(2, 2)).tree, path)
    assert Path(f"{path}.~1~").read_text() == "my notes"
    assert mastermind.load_tree(path).board == Board(2, 2)


@pytest.mark.slow
@pytest.mark.parametrize("name", STREAMED)
@pytest.mark.parametrize("target", ["/dev/stdout", "log.txt"])
def test_the_file_behind_standard_output_is_written_to_once(name, target, write, tmp_path):
    path = write("kept\n", "log.txt")
    with path.open("a") as out:
        subprocess.run(command(name, target), input=b"1 0\n0 1\n", stdout=out, cwd=tmp_path, check=True)
    assert path.read_text().startswith("kept\n")
    assert path.read_text().count(STREAMED[name]) == 1
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.slow
@pytest.mark.parametrize("name", STREAMED)
def test_a_named_pipe_gets_the_last_version(name, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with subprocess.Popen(["cat", pipe], stdout=subprocess.PIPE, text=True) as reader:
        subprocess.run(command(name, pipe), input=b"1 0\n0 1\n", timeout=120, check=True)
        sent = reader.stdout.read()
    assert sent.count("turn(") == 2 if name == "assist" else json.loads(sent)["mastermind_tree"] == 1


def test_a_checkpoint_is_no_stream(run):
    assert "needs a plain file" in run("optimize", "--pegs", 2, "--checkpoint", os.devnull).err


def test_a_game_that_is_tried_again_is_saved_too(run, monkeypatch):
    monkeypatch.setattr("mastermind.prompt.console.Console.waiting_line", lambda console: console.read(""))
    run("play", "codebreaker", "--secret", "2541", "--save", "a.pl", typed="1111\n2541\nretry.\n6666\n")
    assert next(check_file("a.pl.~1~")).won_at == 2
    assert next(check_file("a.pl")).turns[-1].guess == tuple("6666")


@pytest.mark.parametrize("command", STRATEGY_WRITERS, ids=["grade", "evaluate"])
def test_a_commands_own_input_is_no_output(command, run, write):
    path = write(PLAYER, "mine.py")
    assert run(*command, "mine.py").code == 2
    assert path.read_text() == PLAYER


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", [*STRATEGY_WRITERS, ["optimize", "--pegs", 2, "--save-tree"]], ids=lambda c: c[0]
)
def test_a_file_that_is_replaced_is_kept_once(command, run, write):
    write(PLAYER, "mine.py"), write("precious", "out")
    run(*command, "out")
    assert [path.read_text() for path in Path().glob("out.*")] == ["precious"]
