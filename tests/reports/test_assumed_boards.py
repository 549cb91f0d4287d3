"""Nobody is blamed on an assumption, and a report says what it assumed."""

import pytest

HONEST = "1122 0 0\n3344 0 0\n5566 1 0\n"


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


def test_a_review_by_group_shows_the_board_that_it_assumed(run, write):
    assert "Assumed: 4 pegs, colours 1-6" in run("review", write("1123 0 2"), "--by", "file").err
