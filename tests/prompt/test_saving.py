"""What becomes of a saved game when it is left or replaced."""

from pathlib import Path

import pytest

from mastermind import check_file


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
