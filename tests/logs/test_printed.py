"""Printed games that are read for certain."""

import json

import pytest
from hypothesis import given, settings
from printing import TWO, logs, turns_of

from mastermind import Board, check_file
from mastermind.logs.options import ReadOptions
from mastermind.logs.reading import read_games


@pytest.mark.slow
@settings(max_examples=120)
@given(logs(may_redraw=False))
def test_any_printed_game_is_read_back(tmp_path_factory, log):
    (path := tmp_path_factory.getbasetemp() / "printed.txt").write_text(log.text)
    assert turns_of(path) in (log.games, None), log.text
    assert turns_of(path, accept_reading=True) == log.games, log.text


@pytest.mark.slow
@settings(max_examples=40)
@given(logs())
def test_the_patterns_that_are_shown_give_the_same_turns(tmp_path_factory, log):
    (path := tmp_path_factory.getbasetemp() / "shown.txt").write_text(log.text)
    games = list(read_games([str(path)], ReadOptions(accepts_reading=True)))
    again = read_games([str(path)], ReadOptions(patterns=games[0].layout.read_as, accepts_reading=True))
    assert [game.turns for game in again] == [game.turns for game in games], log.text


CERTAIN = {
    "a title": "Friday club night\n1123 0 2\n4415 0 3",
    "a prompt on a line of its own": "Your move\n1123\n0A2B\nYour move\n4415\n0A3B\nYour move",
    "an echo": "> 1123\nYou said 1123: 0A2B\n> 4415\nYou said 4415: 0A3B",
    "a zero left out": "Guess: 1123\n2 cows\nGuess: 4415\n3 cows",
    "a score on two lines": "1123\nCows: 2\nBulls: 0\n4415\nCows: 3\nBulls: 0",
    "an order in the prompt": "I say 1123. Cows and bulls? 20\nI say 4415. Cows and bulls? 30",
    "a tally that falls": "1123: 0A2B (222 left)\n4415: 0A3B (4 left)",
    "a count of the rows": "2\n1123 0 2\n4415 0 3",
    "a count of the attempts": "Attempt 1/9\n> 1123\n0A2B\nAttempt 2/9\n> 4415\n0A3B\nAttempt 3/9",
    "Chinese, with no spaces": "第1次我猜1123你回答0A2B\n第2次我猜4415你回答0A3B",
    "a loss": "1123 0 2\n4415 0 3\nGame over. You lose.",
    "a legend of marks": "o = right place, * = wrong place\n1123 [**  ]\n4415 [*** ]",
    "a header": "Guess  White  Black\n1123  2  0\n4415  3  0",
    "a redrawn board": "> 1123\n1 | 1123 | OO\n> 4415\n1 | 1123 | OO\n2 | 4415 | OOO",
    "a redrawn board without numbers": "> 1123\n1123 = OO\n> 4415\n1123 = OO\n4415 = OOO",
    "a board with its newest row on top": "> 1123\n1 | 1123 | OO\n> 4415\n2 | 4415 | OOO\n1 | 1123 | OO",
    "a mask over the secret": "Secret: XXXX\n1123 0 2\n4415 0 3",
}


@pytest.mark.parametrize("text", CERTAIN.values(), ids=CERTAIN)
def test_needs_no_question(text, write):
    assert turns_of(write(text)) == TWO


def test_key_pegs_that_look_like_a_code_are_the_score(write):
    assert turns_of(write("RGWB\nBWWW\nBBWW\nW")) == [[("RGWB", 1, 3), ("BBWW", 0, 1)]]


def test_key_pegs_that_look_like_a_rule_are_the_score(write):
    text = "> 1234\n+--\n> 1345\n---\n> 5164\n+++"
    assert turns_of(write(text)) == [[("1234", 1, 2), ("1345", 0, 3), ("5164", 3, 0)]]


def test_a_lettered_score_is_no_hexadecimal_guess(write):
    path = write("1 1 2 3 0A2B 1 and 2\n4 4 1 5 0A3B all but one")
    assert turns_of(path, accept_reading=True) == TWO


def test_pegs_that_are_also_labels_stay_pegs(write):
    text = "red red red\n2 black, 0 white\nred red green\n3 black, 0 white\n"
    assert turns_of(write(text)) == [[("redredred", 2, 0), ("redredgreen", 3, 0)]]


def test_a_guess_that_looks_like_key_pegs_is_no_score_for_a_turn_that_has_one(write):
    text = "red red blue blue 0 0\ngreen green yellow yellow 1 0"
    assert turns_of(write(text)) == [[("redredblueblue", 0, 0), ("greengreenyellowyellow", 1, 0)]]


def test_stated_colours_say_what_is_a_code(write):
    text = "Colours: up, down, left\nup up left 1 0\nleft down up 0 2"
    assert turns_of(write(text)) == [[("upupleft", 1, 0), ("leftdownup", 0, 2)]]


def test_stated_colours_make_a_code_of_two_pegs(run, write):
    assert "turn(['B','W'], (0,0))." in run("convert", write("BW 0 0\nRR 2 0"), "--colors", "B,W,R").out


def test_a_last_guess_that_is_said_to_win_is_a_turn(write):
    assert turns_of(write("> 1123\n0A2B\n> 2541\nYou win!")) == [[("1123", 0, 2), ("2541", 4, 0)]]


def test_a_guess_that_is_played_twice_stays(write):
    assert turns_of(write("1123 0 2\n1123 0 2\n4415 0 3")) == [[("1123", 0, 2), *TWO[0]]]


def test_a_game_that_starts_as_the_last_did_is_no_reprint(write):
    games = turns_of(write("1. 1123 0 2\n2. 4415 0 3\n3. 2365 1 1\n1. 1123 0 2\n2. 5566 1 0\n"))
    assert games[1] == [("1123", 0, 2), ("5566", 1, 0)]


def test_no_digit_in_place_says_nothing_of_near_matches(write):
    text = "682 - Nothing is correct\n614 - No digit is in the right place"
    assert turns_of(write(text)) == [[("682", 0, 0), ("614", 0, None)]]


def test_games_under_headings_each_have_their_own_board(write):
    boards = [
        report.board for report in check_file(write("Puzzle 1\n682 0 0\n790 1 1\nPuzzle 2\n1234 0 1\n"))
    ]
    assert boards == [Board(3, "0-9"), Board(4, 6)]


@pytest.mark.parametrize(
    "text",
    [
        "Secret: 2541\n1123 1 1",
        "1123 1 1\nSorry, you lost. The code was 2541.",
        "secret=2541 guess=1123 1A1B",
    ],
)
def test_a_secret_that_is_stated_shows_a_wrong_score(text, write):
    [report] = check_file(write(text))
    assert report.wrong_scores == [(1, (1, 1), (0, 2))]


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("Pick 4 unique digits from 1 to 9.\n1234 1 0", Board(4, "1-9", repeats=False)),
        ("Mastermind: 4 pegs, 6 colours\n0125 1 0", Board(4, "0-5")),
        ("Enter 4 digits (1-8): 1123\n0A2B", Board(4, 8)),
        ("Choose from R G B Y M C\nRRGY 1 0", Board(4, "R,G,B,Y,M,C")),
        ("RRGY 1 0", Board(4, "R,G,B,Y,O,P")),
        ("Open the lock\n1234 1 0", Board(4, "0-9")),
        ("3F1A 1 2\n3FA1 0 3", Board(4, [*"0123456789ABCDEF"])),
    ],
)
def test_the_board_is_as_the_prose_or_the_pegs_show(text, board, write):
    assert next(check_file(write(text))).board == board


def chat(*messages, first="assistant"):
    roles = [first, "user" if first == "assistant" else "assistant"]
    return json.dumps([{"role": roles[at % 2], "content": text} for at, text in enumerate(messages)])


@pytest.mark.parametrize("player", ["assistant", "user"])
def test_a_chat_is_read_by_role(player, write):
    musing = "Since 1123 got 0 bulls and 2 cows, 5566 or 4415?\nGuess: 4415\nFingers crossed."
    path = write(chat("How about 1123?", "0 bulls, 2 cows", musing, "0 bulls, 3 cows", first=player))
    assert turns_of(path) == TWO


def test_a_message_that_does_not_show_its_guess_is_doubted(write):
    assert turns_of(write(chat("1123 is my pick, rather than 5566 again", "0 bulls, 2 cows"))) is None


@pytest.mark.parametrize("command", ["check", "solve", "explain", "review"])
def test_an_inferred_reading_is_shown(command, run, write):
    result = run(command, write("Welcome!\nTry 1: 1123 -> 0 bulls, 2 cows\n"))
    shown = 'Read line 2, "Try 1: 1123 -> 0 bulls, 2 cows", as [1,1,2,3] with 0 exact and 2 near.\n'
    assert shown in result.out + result.err
