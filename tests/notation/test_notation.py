import pytest
from hypothesis import given
from hypothesis import strategies as st
from twin import SCORINGS

from mastermind import Board, InputError, Score
from mastermind.notation.codes import read_code, show_code, split_code
from mastermind.notation.scores import read_score, score_on
from mastermind.reports.puzzles import write_sentence


@pytest.mark.parametrize(
    ("text", "colors", "code"),
    [
        ("[1, 1, 2, 2].", 6, "1 1 2 2"),
        ("11023", 10, "1 10 2 3"),
        ("aAbB", "A-F", "A A B B"),
        ("RRGB", "red,green,blue", "red red green blue"),
        ("redredGreenblue", "red,green,blue", "red red green blue"),
        ("❤️❤️💙💙", "❤️,💙", "❤️ ❤️ 💙 💙"),
    ],
)
def test_codes(text, colors, code):
    assert read_code(split_code(text), Board(4, colors)) == tuple(code.split())


@pytest.mark.parametrize(
    ("text", "colors", "cause"),
    [
        ("11112", 12, "could be"),
        ("123", 6, "3 pegs"),
        ("1239", 6, "'9'"),
        ("[1,,2,3]", 6, "missing"),
        ("bbbb", "blue,black", "'b'"),
    ],
)
def test_bad_codes(text, colors, cause):
    with pytest.raises(InputError, match=cause):
        read_code(split_code(text), Board(4, colors))


def test_odd_colours_read_back_from_the_screen():
    board = Board(3, ["light blue", "it's", "a,b"])
    assert read_code(split_code(show_code(board.colors)), board) == board.colors


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("2 green 1 yellow", (2, 1)),
        ("1 yellow", (0, 1)),
        ("(1,_).", (1, None)),
        ("Nothing is correct", (0, 0)),
        ("All digits are wrong.", (0, 0)),
        ("One number is correct and well placed", (1, 0)),
        ("One digit is right and in its place", (1, 0)),
        ("One number is correct but wrong placed", (0, 1)),
        ("Two digits are correct but both are in the wrong place", (0, 2)),
        ("2 numbers are correct but incorrectly placed", (0, 2)),
        ("One digit is correct but not in the right position", (0, 1)),
        ("Two digits are correct, but only one is in the right place", (1, 1)),
        ("Two are correct, one is well placed and the other is misplaced", (1, 1)),
        ("One is correct and well placed, and two are correct but wrongly placed", (1, 2)),
    ],
)
def test_scores(text, score):
    assert score_on(Board(), read_score(text)) == score


@pytest.mark.parametrize(
    "text", ["", ".", "(a,b)", "1 black 1 black", "Two are correct, one is misplaced", "1 2 3"]
)
def test_what_is_no_score(text):
    assert read_score(text) is None


@given(st.sampled_from(SCORINGS), st.integers(0, 12), st.integers(0, 12))
def test_sentences_read_back(scoring, exact, near):
    board = Board(24, scoring=scoring)
    score = board.rule.report(exact, exact + near)
    assert score_on(board, read_score(write_sentence(score, board))) == Score(*score)
