"""The guess in an agent's message."""

import json
import re

import pytest

import mastermind
from mastermind import Board, Game
from mastermind.notation.mentions import guess_at_end_of

BOARDS = [
    Board(),
    Board(colors=12),
    Board(colors="A-Z"),
    Board(colors="a-f", repeats=False),
    Board(colors="rot,grün,blau,gelb"),
    Board(colors="light blue,dark blue,red"),
    Board(colors="🔴,🟢,🔵,❤️"),
    Board(colors="红,绿,蓝"),
    Board(colors="แดง,เขียว,น้ำเงิน"),
    Board(colors="1️⃣,2️⃣,3️⃣"),
    Board(colors="1,2,A,B,red"),
    Board(codes=["niño", "baño", "casa"]),
    Board(codes=["STONE", "SHARE", "PLANK", "GUESS", "THINK"]),
    Board(1, 5),
]
MESSAGES = [
    "Guess: {}",
    "Let me think about this.\n\n**Guess:** {}\nI hope that helps.",
    "I think this will split them well, so I'll try [{}].",
    "<think>Guess: {other}? No.</think>\n{}",
    "Guess: {other}\nNo, wait. Final guess: {}",
    "I have thought about {other} for long.\n\n{}",
]


def played(message, board="classic", before=()):
    game = Game(board, seed=1)
    for guess in before:
        game.guess(guess)
    game.step(message)
    assert len(game.turns) + game.invalid_guesses == len(before) + 1
    return None if game.invalid_guesses else game.turns[-1].guess


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_a_code_is_read_by_the_games_own_board(board):
    codes = list(mastermind.solve([], board, limit=5000))
    for code, other in zip(codes[:: 1 + len(codes) // 12], codes[::-1]):
        for message in MESSAGES:
            for gap in (" ", ", "):
                text = message.format(gap.join(code), other=gap.join(other))
                assert played(text, board) == code, text


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_the_example_in_the_rules_is_a_guess(board):
    assert played("Here I go. " + re.search("Guess: .*", Game(board).rules)[0], board)


@pytest.mark.parametrize(
    ("message", "guess"),
    [
        ("1122 is usual, but I play [1 1 2 3]", "1123"),
        ("Guess: 1,2,3,4\nI hope that helps.", "1234"),
        ("Previous guess: 1122. Now I try 3456", "3456"),
        ("There are 256 codes left, and 3456 splits them well", "3456"),
        ('{"reason": "1122 is usual", "guess": "3456"}', "3456"),
        ("Guess: 3456\nIt splits the 1296 codes well", "3456"),
        ("1234 is out, so Guess: 3456", "3456"),
        ("1111 is bad</think>3456", "3456"),
        ("Either 1122 or 1123 would do here.", None),
        ("Either 1122 or 1123", None),
        ("I guess 3456, not 1122", None),
        ("3456 is my guess. It differs from 1122.", None),
        ("3456 is best. Should I try 1122?", None),
        ("Guess: 1122. Wait, 3456 would be better!", None),
        ("Candidates:\n1122\n3456", None),
        ("<think>I try 3456", None),
        ("1122 scored 1 exact.\nGuess: 12345", None),
        ("1122 scored 1 exact.\nGuess: 123", None),
        ("1122 scored 1 exact.\nGuess: none yet", None),
        ("Guess: 1 2 3 4 5", None),
        ("Guess: 1, 2, 3, 4 and 5", None),
        ("Guess: 1234 5", None),
        ("1122 failed, so now 7777", None),
        ("I have no idea", None),
    ],
)
def test_a_guess_is_played_only_where_no_code_competes(message, guess):
    assert played(message) == (guess and tuple(guess))


@pytest.mark.parametrize(
    ("message", "guess"),
    [
        ("1122 failed, so now 3456", "3456"),
        ("Guess: 3456, since 1122 told us little", "3456"),
        ("Guess 1: 1122\nNow I try 3456.", "3456"),
        ("Guess: 1122", "1122"),
        ("1122 told us little. Let me think.", None),
    ],
)
def test_a_code_that_was_played_competes_with_none(message, guess):
    assert played(message, before=["1122"]) == (guess and tuple(guess))


@pytest.mark.parametrize(
    ("message", "guess"),
    [
        ("Guess: stone", "STONE"),
        ("Guess: plant", None),
        ("Let me try think: share", None),
        ("My first guess is plank.", "PLANK"),
        ("Rather than STONE, maybe share.", None),
        ("Well.\nshare", "SHARE"),
        ("I think I play share.", "SHARE"),
        ("I think so, but cannot guess.", None),
    ],
)
def test_prose_is_no_word_of_the_list(message, guess):
    assert played(message, BOARDS[-2]) == (guess and tuple(guess))


@pytest.mark.parametrize(
    ("colors", "pegs"),
    [
        ("rot,grün,blau", "rot, grün, blau, rot, lila"),
        ("rot,grün,blau", "lila rot grün blau rot"),
        ("红,绿,蓝", "红绿蓝红紫"),
        ("🔴,🔵,🟢", "🔴🔵🟢🔴🟣"),
    ],
)
def test_a_colour_that_the_board_lacks_is_a_peg_too(colors, pegs):
    assert played(f"Guess: {pegs}", Board(colors=colors)) is None


@pytest.mark.parametrize(("scoring", "name"), [("standard", "near"), ("total", "total")])
def test_the_rules_say_what_the_reply_calls_its_numbers(scoring, name):
    game = Game(Board(scoring=scoring), secret="2541")
    assert f"(exact, {name}) means {game.board.rule.meaning}" in game.rules
    assert f" {name}." in game.step("1123")


def test_a_logged_chat_is_read_by_the_same_rule(write):
    talk = ["Guess: 1123", "0 bulls, 2 cows", "Previous guess: 1123. Now I try 2541", "4 bulls, 0 cows"]
    chat = [{"role": ("assistant", "user")[at % 2], "content": text} for at, text in enumerate(talk)]
    [report] = mastermind.check_file(write(json.dumps({"messages": chat})))
    assert ["".join(guess) for guess, _ in report.turns] == ["1123", "2541"]


@pytest.mark.parametrize("label", ["turns", "target", "colours"])
def test_a_label_that_would_be_read_back_as_a_part_of_the_game_is_refused(label, tmp_path):
    with pytest.raises(mastermind.InputError, match="cannot be a label"):
        Game().save(tmp_path / "log.jsonl", **{label: "x"})


@pytest.mark.parametrize(
    ("line", "guess"),
    [
        *((f"{lead}1 2 3 4", "1234") for lead in ("Turn 1 - ", "Turn 12, ", "1296 left: ", "Was 6666, now ")),
        ("Guess 1 1,2,3,4", "1234"),
        ("Guess 1 1234", "1234"),
        ("1 2 3 4 5", None),
    ],
)
def test_a_program_plays_the_guess_that_its_line_ends_on(line, guess):
    assert guess_at_end_of(line, Board()) == (guess and tuple(guess))


def test_a_chat_with_a_second_game_is_asked_about(write):
    talk = ["Guess: 2541", "4 bulls, 0 cows\nGame 2", "Guess: 1122", "1 bull, 0 cows"]
    chat = [{"role": ("assistant", "user")[at % 2], "content": text} for at, text in enumerate(talk)]
    [report] = mastermind.check_file(write(json.dumps({"messages": chat})))
    assert "may hold several games" in report.diagnostics[0].message
