"""The board that a log gets from its codes, and from what it states."""

import pytest

from mastermind import Board, check_file


def test_three_digits_are_a_lock(write):
    assert next(check_file(write("123 0 0\n456 1 0\n"))).board == Board(3, "0-9")


@pytest.mark.parametrize(("games", "repeats"), [(5, True), (6, False)])
def test_secrets_without_repeats_show_the_board_once_chance_is_one_in_a_thousand(games, repeats, write):
    secrets = ["1234", "2345", "3456", "4561", "5612", "6123"][:games]  # 360 of 1,296 codes are such
    report = next(check_file(write("secret,guess,exact,near\n" + "".join(f"{s},{s},4,0\n" for s in secrets))))
    assert report.board.repeats is repeats
    assert "repeats" in report.assumed


def test_a_stated_range_of_colours_is_never_shifted_to_fit_the_guesses(run, write):
    result = run("check", write("Colours: 1-6\n0123 1 0\n4455 0 1\n"))
    assert result.code == 2
    assert "'0' is not one of the colours 1-6" in result.out + result.err
