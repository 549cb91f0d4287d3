"""No blank line changes a verdict in silence."""

import pytest
import twin
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind import Board, check_file

LOCK = Board(3, "0-9")
CODES = st.tuples(*[st.sampled_from(LOCK.colors)] * LOCK.pegs)
LAYOUTS = {
    "": "{} {} {}",
    "Crack the lock": "Guess: {}\nBulls: {}, Cows: {}",
    "guess,exact,near": "{},{},{}",
}
STATEMENTS = ["The digits add up to 12.", "The first digit is odd.", "No digit is repeated.", "Secret: {}"]
WON = "1123 0 2\n2541 4 0\n"


def outcomes(path):
    return [(report.verdict, report.count, report.ok, report.turns) for report in check_file(path)]


@st.composite
def games(draw):
    """The lines of one game: some turns, perhaps a win, and statements anywhere among them."""
    secret, head = draw(CODES), draw(st.sampled_from(sorted(LAYOUTS)))
    guesses = draw(st.lists(CODES | st.just(secret), min_size=1, max_size=7, unique=True))
    rows = [LAYOUTS[head].format("".join(guess), *twin.score(secret, guess)) for guess in guesses]
    for statement in draw(st.lists(st.sampled_from(STATEMENTS), unique=True)):
        rows.insert(draw(st.integers(0, len(rows))), statement.format("".join(secret)))
    return "\n".join([head, *rows]).strip().split("\n")


@pytest.mark.slow
@settings(max_examples=400)
@given(games(), st.lists(st.integers(0, 15), min_size=1, max_size=3))
def test_a_game_with_blank_lines_reads_the_same_or_is_asked_about(tmp_path_factory, lines, places):
    path = tmp_path_factory.getbasetemp() / "blanks.txt"
    path.write_text("\n".join(lines))
    clean = outcomes(path)
    for place in places:
        lines.insert(place, "")
    path.write_text("\n".join(lines))
    spaced = outcomes(path)
    is_one_game = len(clean) == 1 and clean[0][0] != "malformed"
    assert spaced == clean or spaced[0][0] == "malformed" or not is_one_game


@pytest.mark.parametrize("at", range(1, 6))
def test_a_condition_below_a_blank_line_counts(at, write):
    lines = ["682 1 0", "614 0 1", "206 0 2", "738 0 0", "780 0 1", "The digits add up to 7."]
    lines.insert(at, "")
    assert [report.verdict for report in check_file(write("\n".join(lines)))] == ["contradictory"]


def test_a_condition_between_two_games_belongs_to_the_one_that_it_stands_with(write):
    condition, other = "The first digit is odd.\n", "1122 1 0\n3456 4 0\n"
    for text, givens in ((f"{WON}\n{condition}{other}", [0, 1]), (f"{WON}{condition}\n{other}", [1, 0])):
        assert [len(report.givens) for report in check_file(write(text))] == givens


@pytest.mark.parametrize(("turns", "verdicts"), [(2, ["malformed"]), (10, ["unique", "ambiguous", "unique"])])
def test_among_games_apart_by_blank_lines_only_a_finished_one_is_sure_to_be_whole(turns, verdicts, write):
    lost = "".join(f"{''.join(guess)} 0 0\n" for guess in twin.codes(Board(4, 2))[:turns])
    text = f"1122 1 0\n1456 4 0\n\n{lost}\n{WON}"
    assert [report.verdict for report in check_file(write(text))] == verdicts


@pytest.mark.parametrize(
    "games",
    [("1. 1123 0 2\n2. 4415 0 3", "1. 1122 1 0"), ("Secret: 2541\n1123 0 2", "Secret: 3632\n1122 1 0")],
)
def test_a_condition_below_the_blank_line_goes_with_the_game_however_that_begins(games, write):
    reports = check_file(write("\n\nThe first digit is odd.\n".join(games)))
    assert [len(report.givens) for report in reports] == [0, 1]


def test_a_condition_above_the_first_heading_holds_for_every_game(write):
    reports = check_file(write("The first digit is odd.\nGame 1\n1123 0 2\nGame 2\n1122 1 0\n"))
    assert [(len(report.turns), len(report.givens)) for report in reports] == [(1, 1), (1, 1)]


@pytest.mark.parametrize("turns", ["guess,exact,near\n1123,0,2\n", WON])
def test_what_is_stated_below_the_last_turn_holds_for_that_game(turns, write):
    [report] = check_file(write(f"{turns}\nThe last digit is odd.\nColours: 8\nNo digit is repeated.\n"))
    assert (report.board, len(report.givens)) == (Board(colors=8, repeats=False), 1)


@pytest.mark.parametrize(
    "text",
    [
        "Secret: 2541\n1123 0 2\n4415 0 3\n2365 1 1\n\n2541 4 0\nSecret: 1234\n1122 1 0\n",
        "secret,guess,exact,near\n2541,1123,0,2\n2541,4415,0,3\n2541,2365,1,1\n\n2541,3541,3,0\n1234,1122,1,0\n",
    ],
)
def test_a_stray_blank_line_moves_no_secret(text, write):
    assert [("".join(report.secret), report.ok) for report in check_file(write(text))] == [
        ("2541", True),
        ("1234", False),
    ]


def test_a_reading_that_is_accepted_parts_the_games_at_the_blank_line(write):
    text = "1123 0 2\n4415 0 3\n2365 1 1\n\nThe first digit is odd.\n1122 1 0\n1344 0 1\n3526 1 2\n3632 4 0\n"
    reports = check_file(write(text), accept_reading=True)
    assert [(len(report.turns), len(report.givens)) for report in reports] == [(3, 0), (4, 1)]


def test_a_board_that_stands_with_a_heading_is_that_games(write):
    text = "Colours: 6\nGame 1\n1123 0 2\n\nColours: 8\nGame 2\n1122 1 1\n"
    assert [len(report.board.colors) for report in check_file(write(text))] == [6, 8]


def test_a_condition_after_the_end_of_a_game_is_the_next_ones(write):
    reports = check_file(write(f"{WON}Game over\nThe digits add up to 14.\n1122 1 0\n3632 4 0\nGame over\n"))
    assert [len(report.givens) for report in reports] == [0, 1]


def test_a_secret_below_a_blank_line_is_not_held_against_the_game_that_another_code_won(write):
    path = write(f"{WON}\nSecret: 3632\n1122 1 0\n3632 4 0\n")
    assert [report.verdict for report in check_file(path)] == ["malformed"]
    assert [report.secret for report in check_file(path, accept_reading=True)] == [None, tuple("3632")]
