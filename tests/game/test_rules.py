from collections import Counter

import pytest
import twin
from hypothesis import given
from hypothesis import strategies as st

import mastermind
from mastermind import Board, InputError, limits, score
from mastermind.game import RULES
from mastermind.game.palette import palette, spec_of
from mastermind.game.scoring import Rule


@pytest.mark.parametrize(
    ("scoring", "expected"),
    [("standard", (1, 1)), ("total", (1, 2)), ("per-slot", (1, 3)), ("exact-only", (1, None))],
)
def test_each_rule_on_one_example(scoring, expected):
    assert score("1234", "1122", scoring=scoring) == expected


@given(
    st.lists(st.tuples(*[st.sampled_from("abcd")] * 2), min_size=1, max_size=9),
    st.sampled_from(twin.SCORINGS),
)
def test_scores_agree_with_the_twin(pairs, scoring):
    secret, guess = zip(*pairs)
    assert score(secret, guess, scoring=scoring) == twin.score(secret, guess, scoring)


@given(twin.boards())
def test_size_counts_the_codes(board):
    assert board.size == len(twin.codes(board))


@pytest.mark.parametrize("spec", ["1-6", "0-9", "A-F", "a-c", "red,green", "1,3,5", "1-1", "solo,"])
def test_a_palette_is_written_as_it_was_read(spec):
    assert spec_of(palette(spec)) == spec


@pytest.mark.parametrize(
    "settings",
    [
        *({"pegs": pegs} for pegs in (0, 65, "4")),
        *(
            {"colors": spec}
            for spec in (0, 65, "1-999999999", "9-1", "F-A", "red", "a,a", "a,,b", "a,\x1b[2J")
        ),
        {"guesses": 1001},
        {"scoring": "other"},
        {"pegs": 7, "repeats": False},
    ],
)
def test_bad_boards_are_refused(settings):
    with pytest.raises(InputError):
        Board(**settings)


@pytest.mark.parametrize(
    "credit", [lambda guessed, held: min(guessed, held, 1), lambda guessed, held: held if guessed else 0, max]
)
def test_a_rule_that_the_engines_would_miscount_is_refused(credit):
    with pytest.raises(ValueError, match="the docstring of Rule"):
        Rule("", credit, "near")


def test_a_new_rule_is_one_entry(monkeypatch):
    monkeypatch.setitem(RULES, "double", Rule("", lambda guessed, held: min(guessed, 2 * held), "near"))
    board = Board(4, 3, scoring="double")
    codes, guess = twin.codes(board), tuple("1112")
    sizes = Counter(board.score(code, guess) for code in codes)
    for engine in ("cpsat", "csp", "sweep"):
        assert {s: mastermind.count([(guess, s)], board, engine=engine).value for s in sizes} == sizes
    assert mastermind.evaluate("knuth", board).secrets == len(codes)


def test_a_board_may_have_the_most_pegs_and_turns():
    assert Board(pegs=limits.PEGS, guesses=limits.TURNS).pegs == limits.PEGS


def test_a_dash_that_is_a_colour_is_no_hole():
    assert not Board(2, ["+", "-"], repeats=False).allows(("-", "-"))
