"""Unread text is asked about if it could change the verdict, and only then."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from printing import logs, turns_of

from mastermind import check_file
from mastermind.notation.conditions import _vocabulary
from mastermind.notation.grammar.plain_words import TERMS

OPEN_ENDED_ALPHABETS = "682 1 0\n614 0 1\n206 0 2\n"
WON = "Try 1: 1123 -> 0A2B\nTry 2: 4415 -> 0A3B\nTry 3: 2541 -> 4A0B\n"
ECHOED = "Enter: 1123\n1123: 0A2B\nEnter: 4415\n4415: 0A3B\nEnter: 2541\n2541: 4A0B\n"
REPLIES = [("1123", "0A2B"), ("4415", "0A3B"), ("2541", "YOU WON")]
WON_TURNS = [[("1123", 0, 2), ("4415", 0, 3), ("2541", 4, 0)]]
PROSE = [
    *("No zeros allowed.", "Sum of digits: 6", "Only even digits", "No sevens", "Odd ones out", "7", "4 6"),
    *("Copyright 1998 Example Games", "A cow is in the right place.", "Type 1234 or the like."),
    *(
        "Il ne contient jamais de cinq.",
        "Mind you, we never use a nought in this house",
        "Build 2031, 64 bit",
    ),
]
TITLES = ["*** FRIDAY CLUB ***", "Tuesday, second table", "Good luck...", "Thanks for playing!", "run 7"]


@pytest.mark.parametrize("line", PROSE)
@pytest.mark.parametrize("layout", ["{line}\n{game}", "{game}{line}\n"])
def test_an_open_game_asks_about_prose(line, layout, write):
    [report] = check_file(write(layout.format(line=line, game=OPEN_ENDED_ALPHABETS)))
    assert report.verdict == "malformed"
    assert line in report.diagnostics[0].message


@pytest.mark.parametrize("title", TITLES)
def test_an_open_game_passes_over_a_title(title, write):
    assert len(turns_of(write(f"{title}\n{OPEN_ENDED_ALPHABETS}{title}\n"))[0]) == 3


def test_the_terms_of_a_title_are_words_of_the_grammar():
    words = _vocabulary().replace("?", "").split("|")
    assert [term for term in TERMS if not any(word.startswith(term[:4]) for word in words)] == []


@pytest.mark.slow
@settings(max_examples=60)
@given(logs(may_redraw=False), st.lists(st.sampled_from(PROSE), min_size=4, max_size=4))
def test_prose_around_won_games_changes_nothing(tmp_path_factory, log, prose):
    (path := tmp_path_factory.getbasetemp() / "prose.txt").write_text(log.text)
    alone = turns_of(path)
    path.write_text(text := "\n".join([*prose[:2], log.text, *prose[2:]]))
    assert turns_of(path) in (alone, log.games), text


@pytest.mark.parametrize(
    "text",
    [
        "Guess (e.g. 1234): 1123\n0A2B\nGuess (e.g. 1234): 4415\n0A3B\nGuess (e.g. 1234): 2541\n4A0B",
        "First guess: 1123\n0A2B\nAgain: 4415\n0A3B\nAgain: 2541\n4A0B",
        "1123 gav 0 svarta och 2 vita\n4415 gav 0 svarta och 3 vita\n2541 gav 4 svarta och 0 vita",
        "> 1123\nWrong!\n0A2B\n> 4415\nWrong!\n0A3B\n> 2541\nYou win!",
        "> 1123\n0A2B\n> 4415\n0A3B\nLast guess: 2541\nCongratulations!",
        WON + "To sum up, 1123 got 0 bulls and 2 cows.",
        ECHOED,
        "Number to guess: 2541\n" + WON,
        "1. Play\n2. Quit\n1. 1123 OO--\n2. 4415 OOO-\n3. 2541 XXXX",
        "".join(f"Guess: {g}\nYou guessed {g}\n{reply}\n" for g, reply in REPLIES),
        "> 1123\nOO\n> 4415\nOOO\n> 2541\nYour win! The number is 2541\nAgain?\n...",
        "1. 1123 WW--\n2. 4415 WWW-\n3. 2541\nYou win!",
        "> 1123\n0A2B\n> 4415\n0A3B\n> 2541\nYou won! Score: 1200",
        "> 1123\n0A2B\n> 4415\n0A3B\n> 2541\nWell done, 2541 is right!",
        "1123 0 2\n4415 0 3\n2541 4 0\nScore: 1250 points\nGames played: 2, won: 1",
    ],
)
def test_a_checksum_settles_how_the_turns_were_read(text, write):
    assert turns_of(write(text)) == WON_TURNS


@pytest.mark.parametrize(
    "text",
    [
        "Try 0: 11z3 -> 0A2B\n" + WON,
        WON + "Try 4: 2541 -> 4AoB",
        WON + "Try 1: 5566",
        "Your first guess: 1123\nNo luck\nNext: 4415\n0A3B\nNext: 2541\n4A0B",
        "Example: secret 1234, guess 1325: 1 bull, 2 cows\nGuess: 2541\nBulls: 4 Cows: 0",
        "1123 0 2\n4415 0 3\nGame over. The secret was 2541\n2253\nYou win!",
        "Guess: 1123\n0A2B\nGuess: 2541\n4A0B\nGuess: 11223\nBBW",
        ECHOED.replace("Enter: 4415", "Enter: 6666\nEnter: 4415"),
        "Enter: 6362\nYou win!\n" + ECHOED,
        WON + "Then 5566 got 0 bulls and 1 cow",
        WON + "To sum up, 1123 got 0 bulls and 3 cows.",
        WON.replace("Try 2", "Hint used\nTry 2"),
        "Copyright 1998\n2541 4 0",
        "Copyright 1998\nGame 1\n" + WON + "Game 2\nTry 1: 1122 -> 1A0B",
        "In hard mode there are no repeats.\n1123 1 1\n1551 4 0",
    ],
)
def test_what_a_win_does_not_settle(text, write):
    assert turns_of(write(text)) is None


def test_empty_holes_are_shown_as_they_are_read(run, write):
    assert "[6,3,1,3] (0,0)" in run("check", write("No zeros.\n6313 ----\n2266 XX--\n")).out


def test_a_wrong_score_is_reported_in_spite_of_prose(write):
    [report] = check_file(write("Copyright 1998\nSecret: 2541\n1123 0 2\n4415 1 2\n"))
    assert [wrong.turn for wrong in report.wrong_scores] == [2]


def test_scores_that_agree_once_swapped_may_follow_a_legend(run, write):
    path = write("Les blancs viennent en premier.\nSecret: 2541\n1123 2 0\n4415 3 0\n")
    result = run("check", path)
    assert result.code == 2
    assert "--swap-scores" in result.out
    assert run("check", path, "--swap-scores").code == 0


def test_a_settled_doubt_leaves_no_warning_and_an_accepted_one_does(write):
    def warnings(text):
        [report] = check_file(write(f"Copyright 1998\n{text}"), accept_reading=True)
        return [found.line for found in report.diagnostics if found.code == "doubtful-reading"]

    assert (warnings(WON), warnings(OPEN_ENDED_ALPHABETS)) == ([], [1])


def test_text_after_a_win_ends_the_game_in_any_language(write):
    path = write("862 1 2\n826 3 0\nEncore une partie ? Tapez 1.\n821 2 0\n")
    assert turns_of(path) is None
    assert list(map(len, turns_of(path, accept_reading=True))) == [2, 1]


@pytest.mark.parametrize("ending", ["Try 1: 1122\nYou win!", "Try 1: 1122 -> You win!"])
@pytest.mark.parametrize("heading", ["", "Game 2\n"])
def test_a_first_guess_that_is_said_to_win_is_a_game(heading, ending, write):
    assert turns_of(write(WON + heading + ending)) == [*WON_TURNS, [("1122", 4, 0)]]


def test_several_games_may_be_won_without_a_score(write):
    text = "Game 1\n> 1123\n0A2B\n> 4415\n0A3B\n> 2541\nYou win!\nGame 2\n> 1122\nYou win!\n"
    assert turns_of(write(text)) == [*WON_TURNS, [("1122", 4, 0)]]


def test_a_win_without_a_score_keeps_its_number(write):
    lost = "Attempt 1/2\n> 1123\n0A2B\nAttempt 2/2\n> 4415\n0A3B\nYou lost. The code was 2541.\n"
    assert turns_of(write(f"{lost}Attempt 1/2\n> 2253\nYou win!")) == [WON_TURNS[0][:2], [("2253", 4, 0)]]


def test_a_count_of_attempts_that_starts_again_starts_a_game(write):
    turns = [(1, "5425", "0A1B"), (1, "1312", "0A1B"), (2, "6463", "4A0B")]
    path = write("".join(f"Attempt {number}/10\n> {guess}\n{score}\n" for number, guess, score in turns))
    assert turns_of(path) is None
    assert list(map(len, turns_of(path, accept_reading=True))) == [1, 2]


@pytest.mark.parametrize(
    ("title", "footer", "is_read"),
    [("Class 7B, 2026-03-01", "", True), ("No zeros allowed.", "", False), ("", "It lacks a nought.", False)],
)
def test_text_around_a_table(title, footer, is_read, write):
    path = write(f"{title}\nguess,black,white\n682,1,0\n614,0,1\n{footer}\n", "lock.csv")
    assert (turns_of(path) is not None) == is_read


def test_a_comment_under_the_header_is_no_row_of_units(write):
    path = write("guess,black,white\n# The code is even, the digits add up to 6\n682,1,0\n", "lock.csv")
    assert turns_of(path) is None


def test_a_secret_can_be_given(run, write):
    path = write("Código oculto: 2541\n1123 0 2\n4415 1 2\n")
    assert "--secret 2541" in run("check", path).out
    result = run("check", path, "--secret", "2541", "--format", "json")
    assert [wrong["turn"] for wrong in json.loads(result.out)["wrong_scores"]] == [2]


def test_a_given_secret_makes_a_last_guess_a_win(run, write):
    result = run("check", write("> 1123\n0A2B\n> 2541\nGagné.\n"), "--secret", "2541", "--format", "json")
    assert json.loads(result.out)["won_at"] == 2


@pytest.mark.parametrize(
    ("text", "secret", "cause"),
    [("Game 1\n1123 0 2\nGame 2\n1123 1 0\n", "2541", "several games"), ("1123 0 2\n", "254", "has 3 pegs")],
)
def test_a_secret_that_cannot_be_meant_is_refused(text, secret, cause, run, write):
    result = run("check", write(text), "--secret", secret)
    assert result.code == 2
    assert cause in result.out
