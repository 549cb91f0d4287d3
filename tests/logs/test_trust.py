"""A file is read exactly, or refused."""

import json
import sysconfig
import textwrap
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind import check_file
from mastermind.logs.reading import read_games
from mastermind.logs.records import ReadOptions
from tests.logs.test_printed import printed_games

CHATTER = [
    *("PRESS ENTER TO GO ON", "The answer is never obvious.", "Copyright 2000, 2001 Example Games"),
    *("$ ./game --seed 4242", "Build 2031, 64 bit", "Secret: XXXX", "Time taken: 0.0312 seconds"),
    *("Process finished with exit code 0", "1296 candidates remain", "*** GOOD LUCK ***", "Page 1/2"),
]
TWO = [[("1123", 0, 2), ("4415", 0, 3)]]


def turns_of(path):
    """None if the file was refused."""
    reports = list(check_file(path))
    if any(report.verdict == "malformed" for report in reports):
        return None
    return [[("".join(guess), *score) for guess, score in report.turns] for report in reports]


def joined(games):
    return [[("".join(guess), *score) for guess, score in game] for game in games]


@settings(max_examples=60)
@given(printed_games(), st.lists(st.sampled_from(CHATTER), min_size=1, max_size=4), st.randoms())
def test_chatter_gives_the_same_turns_or_a_refusal(tmp_path_factory, case, chatter, rng):
    lines = case[0].splitlines()
    for line in chatter:
        lines.insert(rng.randint(0, len(lines)), line)
    (path := tmp_path_factory.getbasetemp() / "chatter.txt").write_text(text := "\n".join(lines))
    assert turns_of(path) in (joined(case[1]), None), text


@pytest.mark.parametrize("width", range(12, 62, 2))
def test_wrapped_clues_give_the_same_turns_or_a_refusal(width, write):
    clues = [
        "682 - One digit is correct and in the right place",
        "614 - One digit is correct but in the wrong place",
        "206 - Two digits are correct but both are in the wrong place",
        "738 - Nothing is correct",
    ]
    path = write("\n".join(textwrap.fill(clue, width) for clue in clues))
    assert turns_of(path) in ([[("682", 1, 0), ("614", 0, 1), ("206", 0, 2), ("738", 0, 0)]], None)


@settings(max_examples=40)
@given(printed_games())
def test_the_patterns_that_are_shown_give_the_same_turns(tmp_path_factory, case):
    (path := tmp_path_factory.getbasetemp() / "shown.txt").write_text(case[0])
    games = list(read_games([str(path)], ReadOptions()))
    if not any(game.malformed for game in games):
        again = read_games([str(path)], ReadOptions(patterns=games[0].layout.patterns))
        assert [game.turns for game in again] == [game.turns for game in games], case[0]


def test_source_code_is_no_game():
    files = [path for path in Path(sysconfig.get_path("stdlib")).glob("*.py") if path.stat().st_size < 30_000]
    assert [path.name for path in Random(1).sample(sorted(files), 25) if turns_of(path)] == []


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Copyright 2000, 2001, 2002, 2003 Someone\nAll rights reserved.", None),
        ("The secret is 1234", None),
        ("Guess 1: 12345\nPlease enter exactly 4 digits.\nGuess 1: q", None),
        (
            "I opened with 1123 and he said no bulls, two cows. Then 4415, and he said no bulls, three cows.",
            TWO,
        ),
        (
            "My guess was 1123 and I got 0 black, 2 white. My guess was 4415 and I got 0 black, 3 white.",
            TWO,
        ),
        ("I put 1123 and got no blacks and two whites. Then it showed the answer, 2541.", [TWO[0][:1]]),
        ("299. Bulls and Cows\nInput: secret = 2541, guess = 1123\nOutput: 0A2B", [TWO[0][:1]]),
        ("> 1123\n0A2B\n> 5566\nMust differ (last result: 0A2B)\n> 4415\n0A3B", TWO),
        ("1: 1123\n0A2B\n1: 4415\n0A3B\n1: 6666\n0A0B", [[*TWO[0], ("6666", 0, 0)]]),
        ("Try 1: 6666\n\nTry 2: 1123\noo\nTry 3: 4415\nooo", [[("6666", 0, 0), *TWO[0]]]),
        ("Try 1: 1123\n\noo\nTry 2: 6666\n\nTry 3: 4415\n\nooo", None),
        ("Move 1: 2541 4 0\nYou win!\nI guess 1123 0 2\nI guess 4415 0 3", [[("2541", 4, 0)], *TWO]),
        (
            "#define BYTES_PER_SHORT 2\n#define BYTES_PER_FLOAT 4\n#define BYTES_PER_DWORD 4",
            None,
        ),
        ("# Forwarding\n#net.ipv4.forward=1\n#net.ipv6.forward=0\n#net.ipv4.filter=1", None),
        ("type,input,output,error\nf32,0xbf5a8be8,0x3f0da950,2\nf32,0x7f4d5a5b,0x7f800000,1", None),
        ("$ ./moo 9876\nGuess: 1123\n0 bulls, 2 cows\nGuess: 4415\n0 bulls, 3 cows", TWO),
        ("A guess of 1234 would earn 1 bull, 2 cows.\n1123: 0 bulls, 2 cows\n4415: 0 bulls, 3 cows", TWO),
        ("You played 1123: 0 black, 2 white\nHint: try 1344\nYou played 4415: 0 black, 3 white", TWO),
        ("Guess 1123: 0A2B (1296 candidates)\nGuess 4415: 0A3B (1040 candidates)", TWO),
        ("o = right place, * = wrong place\n1123 [**  ]\n4415 [*** ]", TWO),
        ("A white is in the right hole, a black in the wrong hole.\n1123 2 black 0 white", [TWO[0][:1]]),
        ("> 1123\n0 bulls, 2 cows\n> restart\n> 4415\n0 bulls, 3 cows", [TWO[0][:1], TWO[0][1:]]),
        ("> 1123\n0 bulls, 2 cows\n> undo\n> 4415\n0 bulls, 3 cows", None),
        ("---\n>1123\nWell placed pieces: 0\nMisplaced pieces: 2\n---\n", [TWO[0][:1]]),
        ("Guess: 1123\nok, 5678\n0 bulls, 2 cows", None),
        ("Guess: 1123\nFeedback: W W - -\nGuess: 4415\nFeedback: W W W -", TWO),
        ("Welcome to 1A2B\n1123 0A2B\n4415 0A3B", TWO),
        ("Suppose a friend plays:\n1234 1 2\nNow the real game\n1123 0 2\n4415 0 3", None),
        ("3. 6351 1 1\n2. 4415 0 3\n1. 1123 0 2", [[*TWO[0], ("6351", 1, 1)]]),
        (
            "Al tried red blue green\npink and got 1 black, 2 white.\n"
            "Al tried red red blue\ngreen and got 1 black, 1 white.",
            [[("redbluegreenpink", 1, 2), ("redredbluegreen", 1, 1)]],
        ),
        ("I tried 112 and got 0 black, 2 white.\nIn round two I tried 4415 and got 0 black, 3 white.", None),
        ("Guess: 1123\n0A2B\nGuess: 2256\nRepeated digit: 2\nInvalid digit: o\nGuess: 4415\n0A3B", TWO),
        ("1123 0A2B\nYou already tried 1123 (0A2B).\n4415 0A3B", TWO),
        ("1123 0 exact, 2 non-exact\n4415 0 exact, 3 non-exact", TWO),
        ("Guess: 1123\n\nblack =\n\n     0\n\nwhite =\n\n     2\n", [TWO[0][:1]]),
        (
            'Enter 1123, click. App shows "Correct: 0, Misplaced: 2"\n'
            'Enter 4415, click. App shows "Correct: 0, Misplaced: 3"',
            None,
        ),
        ("Lot 1204: 2 bulls, 1 cow\nLot 1205: 0 bulls, 3 cows", None),
        ("mastermind$ git log\n4312a6f fix 2 white peg colours\n1122bc0 add 1 black border", None),
        ("X = right place, O = wrong place\n1123 OO\nO = right place, X = wrong place\n4415 XXX", None),
        ("X = right place, O = wrong place\n1123 OO\nX = right place, O = wrong place\n4415 OOO", TWO),
        (
            "The first number is how many are in the code.\n"
            "The second is how many of those are in the right place.\n1123 2 0\n4415 3 0",
            TWO,
        ),
        ("The first number counts cows, and the second counts bulls.\n1123 2 0\n4415 3 0", TWO),
        (
            "score(1111, 1122) = (2, 0)\nGuess 1123: 0 bulls, 2 cows\nGuess 4415: 0 bulls, 3 cows",
            [[("1122", 2, 0)], *TWO],
        ),
        ('Guess: 1123\n[1] "Bulls: 0 Cows: 2"\nGuess: 4415\n[1] "Bulls: 0 Cows: 3"', TWO),
        ("* = in place   ? = out of place\n1> 1123 ??..\n2> 4415 ???.", TWO),
        ("1123 0A2B\n4415 0A3B\nMaybe try 3456 next? If you get 2 black, 2 white, you are close.", TWO),
        ("Guess (e.g. 1234): 1123\n0A2B\nGuess (e.g. 1234): 4415\n0A3B", TWO),
        ("1 1 2 3  Clues: ○ ○\n6 3 5 1  Clues: ● ○", [[TWO[0][0], ("6351", 1, 1)]]),
        ("=== 1A2B ===\n6666 4A0B\n=== 1A2B ===\n1123 0A2B\n4415 0A3B", [[("6666", 4, 0)], *TWO]),
        (
            "Mastermind\n" + "Loading\n" * 12 + "Round 1 > AABC\n○○··\nRound 2 > DDAE\n○○○·",
            [[("AABC", 0, 2), ("DDAE", 0, 3)]],
        ),
        ("<bob_1992> 1123\n<MooBot> bob_1992: 0A2B\n<bob_1992> 4415\n<MooBot> bob_1992: 0A3B", None),
        ("Guess Bulls Cows   Guess Bulls Cows\n1123 0 2   9314 0 2\n4415 0 3   3982 0 1", None),
        ("Year  Bulls  Cows\n2019  1  3\n2020  1  2", None),
        ("Guess | Right colours (any position) | Of those, in position\n1123 | 2 | 0\n4415 | 3 | 0", None),
        ("Friday club night\n1123 0 2\n4415 0 3", TWO),
        ("3F0A 1 2\n3FA0 0 3", [[("3F0A", 1, 2), ("3FA0", 0, 3)]]),
        (
            "With secret 2541, the guess 1123 gives 0 black and 3 white instead of 0 and 2.",
            [[("1123", 0, 3)]],
        ),
        ("given(C, sum(C, #=, 12)). turn([1,1,2,3], (0,2)).", [TWO[0][:1]]),
        ("guess,exact,near,total\n1123,0,2,2\n4415,0,3,3", TWO),
        ("guess,exact,near,total\n1123,0,2,2\n4415,0,3,1", None),
        ("game,guess,exact,near\n,-,-,-\na,1123,0,2\na,4415,0,3", TWO),
        ("guess,exact,near\n(digits),(pegs),(pegs)\n1123,0,2\n4415,0,3", TWO),
        ('n,note,guess,black,white\n1,"a,1123,0,2\n2,b",4415,0,3', None),
        ('{"history":[],"turns":[["1123",[0,2]],["4415",[0,3]]]}', TWO),
    ],
)
def test_traps(text, games, write):
    assert turns_of(write(text)) == games


@pytest.mark.parametrize("separator", [",", ";", "\t", "   ", " | "])
def test_a_table_under_an_unknown_header_is_refused(separator, write):
    [report] = check_file(write("Room,Adults,Children\n1204,2,1\n1315,1,0".replace(",", separator)))
    assert "name them guess, exact and near" in report.diagnostics[0].message


@pytest.mark.parametrize(
    "text", ["Versuch;Schwarz;Weiß\n1123;0;2\n2541;4;0", "Guess   P   Q\n1123 0 2\n4415 0 3"]
)
def test_a_game_under_an_unknown_header_is_read_with_a_warning(text, write):
    [report] = check_file(write(text))
    assert report.turns[0][1] == (0, 2)
    assert "the first number was read as exact" in report.diagnostics[0].message


@pytest.mark.parametrize(
    "text",
    [
        "# A setting\n" * 20 + "2272060800  10\n2287785600  11\n2303683200  12",
        "This command sends the first 1 MiB (1024 x 1024 bytes) part of an archive::\n\nSee the guide.",
        "# Colours: black on white\nuse-dark-theme\nmin-line-width 9\nmin-line-gap 0\nmax-line-gap 2",
    ],
)
def test_settings_and_manuals_give_one_refusal(text, write):
    assert [report.verdict for report in check_file(write(text))] == ["malformed"]


def test_a_lock_has_ten_digits_and_hexadecimal_sixteen(write):
    boards = [
        next(check_file(write(text))).board for text in ("Open the lock.\n123 1 0", "3F1A 1 2\n3FA1 0 3")
    ]
    assert ["".join(board.colors) for board in boards] == ["0123456789", "0123456789ABCDEF"]


def test_a_guessed_secret_is_not_the_secret(write):
    [report] = check_file(write("Yesterday's answer was 6351.\n1123 0 2\n4415 0 3"))
    assert (report.ok, report.wrong_scores) == (True, [])


@pytest.mark.parametrize("command", ["check", "solve", "explain", "review"])
def test_an_inferred_reading_is_shown(command, run, write):
    result = run(command, write("Welcome!\nTry 1: 1123 -> 0 bulls, 2 cows\n"))
    shown = 'Read line 2, "Try 1: 1123 -> 0 bulls, 2 cows", as [1,1,2,3] with 0 exact and 2 near.\n'
    assert shown in result.out + result.err


def test_an_encoding_can_be_named(run, tmp_path):
    (path := tmp_path / "class.csv").write_bytes(
        "student,guess,black,white\nŁucja,1123,0,2\n".encode("cp1250")
    )
    report = json.loads(run("check", path, "--encoding", "cp1250", "--format", "json").out)
    assert report["labels"] == {"student": "Łucja"}
    assert "no text codec" in run("check", path, "--encoding", "rot13").err


def test_short_windows_1252_is_text(tmp_path):
    (path := tmp_path / "game.txt").write_bytes("1123 0 2\n4415 0 3\n# CRÉÉ À 18:30\n".encode("cp1252"))
    assert turns_of(path) == TWO


@pytest.mark.parametrize(
    "pattern", ["{guess:x} {exact} {near}", "{guess} {exact:f} {near}", "{guess} / {score}"]
)
def test_a_pattern_that_reads_nothing_is_an_error(pattern, run, write):
    result = run("check", write("1123 0 2"), "--pattern", pattern)
    assert result.code == 2
    assert "--pattern" in result.out + result.err


@pytest.mark.parametrize("command", ["check", "convert", "review"])
def test_a_fault_that_repeats_is_counted(command, run, write):
    result = run(command, write("game,guess,black,white\n" + "".join(f"g{n},1123,x,2\n" for n in range(300))))
    assert (result.out + result.err).count("is no number of pegs") == 5
    assert "295 more" in result.out + result.err


def test_a_long_code_is_told_the_limit(write):
    [report] = check_file(write("1" * 65 + " 1 0"))
    assert "at most 64" in report.diagnostics[0].message
