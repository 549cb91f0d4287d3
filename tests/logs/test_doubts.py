"""A printed log is read for certain, or the user is asked."""

import shlex
import sys
import sysconfig
from pathlib import Path
from random import Random

import pexpect
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from printing import TWO, logs, turns_of

import mastermind
from mastermind import InputError, check_file

RIDDLE = "682 1 0\n614 0 1\nThe code is the year of a battle.\n"
STRAY = [
    *(
        "PRESS ENTER TO GO ON",
        "The answer is never obvious.",
        "Copyright 2000, 2001 Example Games",
        "",
        "> undo",
    ),
    *(
        "$ ./game --seed 4242",
        "Secret: XXXX",
        "Time taken: 0.0312 seconds",
        "1296 candidates remain",
        "Page 1/2",
    ),
]


@pytest.mark.slow
@settings(max_examples=200)
@given(logs(), st.sampled_from(["insert", "change", "drop"]), st.sampled_from(STRAY), st.randoms())
def test_any_log_with_one_line_spoilt_is_read_right_or_doubted(tmp_path_factory, log, edit, stray, rng):
    """A turn may go only with a whole line that held all of it, and no turn may be made up."""
    lines = log.text.splitlines()
    at = rng.randrange(len(lines))
    spoilt = lines[at] if edit == "insert" else ""
    if edit == "change" and (digits := [place for place, sign in enumerate(lines[at]) if sign.isdigit()]):
        place = rng.choice(digits)
        stray, spoilt = "", f"{lines[at][:place]}§{lines[at][place + 1 :]}"
    lines[at : at + 1] = filter(None, [stray if edit != "drop" else "", spoilt])
    (path := tmp_path_factory.getbasetemp() / "spoilt.txt").write_text(text := "\n".join(lines))
    may_lose = edit == "drop" or (edit == "change" and not spoilt)
    lesser = [
        [[turn for turn in game if turn is not lost] for game in log.games]
        for lost in (turn for game in log.games for turn in game if may_lose)
    ]
    assert turns_of(path) in (None, log.games, *lesser), text


DOUBTS = {
    "was not read": ("Secret Code 1000\n1123 0 2\n4415 0 3", 1),
    "looks like a turn": ("1123 0 2\n4415 0 3\n44l5 0 3", 3),
    "holds a score that no turn uses": ("> 1123\n0A2B\n> 4415\n0A3B\n0A1B", 5),
    "holds a second code": ("[2541] <- [1123] 0A2B\n[2541] <- [4415] 0A3B", 1),
    "says more than the score": (
        "1123: 2 cows. The last digit is out.\n4415: 3 cows. The last digit is out.",
        1,
    ),
    "has no score": ("> 1123\n0A2B\n> 5566\nNo.\n> 4415\n0A3B", 3),
    "does not come with every turn": ("1123 0 2\n> undo\n4415 0 3", 2),
    "may say which number is exact": ("zug\tpunkt\tkreis\n1123\t0\t2\n4415\t0\t3", 1),
    "does not say which number is exact": ("1123 got 0 foos and 2 bars\n4415 got 0 foos and 3 bars", 1),
    "has more numbers than a score has": ("1123 0 2 1\n4415 0 3 1", 1),
    "has another shape than most": ("1123: 0 bulls, 2 cows\nThen 4415 got 0 bulls, 3 cows", 2),
    "lacks a number, though zeros are printed": ("1123\nBulls: 0\nCows: 2\n4415\nCows: 3", 4),
    "tells of a win that no turn shows": ("1123 0 2\n4415 0 3\nYou win!", 3),
}


@pytest.mark.parametrize("cause", DOUBTS)
def test_a_doubt_names_its_cause_and_line_and_can_be_accepted(cause, write):
    text, line = DOUBTS[cause]
    [report] = check_file(path := write(text))
    [found] = report.diagnostics
    assert found[:3] == ("doubtful-reading", "error", line)
    assert cause in found.message
    assert turns_of(path, accept_reading=True) == TWO


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("P1: 1123 0A2B\nP2: 1123 1A0B\nP1: 4415 0A3B\nP2: 5566 0A0B", "a number that varies"),
        ("1123 XOX-\n4415 -XO-", "do not start with the exact ones"),
        ("1 1 1 2 3 0 2\n2 4 4 1 5 0 3\n3 2 3 6 5 1 1", "its number may be a peg"),
        ("1 2 3 4 : 2\n5 6 1 2 : 1", "where the guess ends"),
        ("score(1234, 1122) = (1, 1)", "a second code"),
        ("Lot 1204: 2 bulls, 1 cow\nLot 1205: 0 bulls, 3 cows", "counts up"),
        ("lynx owl owl 1 0\nowl pear plum 0 1", "pegs of no known kind"),
        ("Guess: 1245\nBlack: 2\nWhite: -1", "White: -1"),
        ("049 - At least one digit is correct and well placed", "found no game"),
        ("1122 1 0\n1256 2 -2", "'1256 2 -2' looks like a turn"),
        ("# A setting\n" * 40 + "2272 1 0", "the only turn among much other text"),
        ("1123 1 bullseye and 2 hits\n5566 0 bullseyes and 1 hit", "says more than the score"),
        (
            "> RGBY\nColors correct: 1; Pattern correct: 2\n> RGCY\nColors correct: 0; Pattern correct: 3",
            "says more",
        ),
        ("0123 +~\n4567 +~", "a key peg that is not known"),
        ("Pegs: 4\n1 3 5 2 6 1 black 1 white", "may be a peg"),
        ("4412: 1 -1 0 1\n3655: -1 -1 1 -1", "as in Wordle"),
        ("Guess: 1123\n0A2B\nGuess: 2541\nYou won't get another try.", "has no score"),
        ("Guess: 1123\n0A2B\nGuess: 2541\nYou guessed the wrong code.", "has no score"),
    ],
)
def test_what_could_be_misread_is_not_read(text, cause, write):
    [report] = check_file(write(text))
    assert report.verdict == "malformed"
    assert cause in report.diagnostics[0].message


def test_a_line_like_the_first_title_is_proposed_as_a_heading(write):
    path = write("Round #1\n1123 0 2\n4415 0 3\nRound #2\n1122 1 0\n3456 0 2")
    assert turns_of(path) is None
    assert list(map(len, turns_of(path, accept_reading=True))) == [2, 2]


def test_a_code_that_ends_a_lost_game_is_proposed_as_its_secret(write):
    path = write("1123 0 2\n4415 1 2\nPerdu, il fallait 2541.")
    assert turns_of(path) is None
    assert next(check_file(path, accept_reading=True)).secret == tuple("2541")


@pytest.mark.slow
def test_source_code_is_no_game():
    files = [path for path in Path(sysconfig.get_path("stdlib")).glob("*.py") if path.stat().st_size < 30_000]
    assert [path.name for path in Random(1).sample(sorted(files), 15) if turns_of(path)] == []


@pytest.mark.parametrize("command", ["check", "solve", "explain", "review", "convert", "model", "assist"])
def test_a_script_is_stopped_with_a_command_line_that_works(command, run, write):
    code, out, err = run(command, write(RIDDLE))
    assert code == 2
    assert "year of a battle" in out + err
    [line] = [line for line in (out + err).splitlines() if line.endswith("--accept-reading")]
    assert run(*shlex.split(line)[1:]).code == 0


def test_read_raises_until_the_reading_is_accepted():
    with pytest.raises(InputError, match="accept_reading=True"):
        list(mastermind.read(RIDDLE))
    assert len(next(mastermind.read(RIDDLE, accept_reading=True)).turns) == 2


@pytest.mark.parametrize(("answer", "status"), [("y", 0), ("", 2)])
def test_a_terminal_is_asked_once_for_files_of_one_shape(answer, status, write):
    paths = [str(write(RIDDLE, name)) for name in ("a.txt", "b.txt")]
    child = pexpect.spawn(sys.executable, ["-m", "mastermind", "check", *paths], encoding="utf-8")
    child.expect_exact("[y/N]")
    child.sendline(answer)
    assert child.expect(["y/N", pexpect.EOF]) == 1
    assert child.wait() == status


TAUGHT = {
    "labels": ("1123 gav 2 vita och 0 svarta\n4415 gav 3 vita och 0 svarta", ["4415 0 3"]),
    "two lines": ("Essai: 1123\nBlancs: 2\nNoirs: 0\nEssai: 4415\nBlancs: 3\nNoirs: 0", ["1123 0 2"]),
    "a header": ("zug\tweiss\tschwarz\n1123\t2\t0\n4415\t3\t0", ["1,1,2,3 0 2"]),
    "swapped names": ("1123 2 bulls, 0 cows\n4415 3 bulls, 0 cows", ["1123 0 2"]),
    "numbers before the guess": ("k=2 q=0 zz 1123\nk=3 q=0 zz 4415", ["1123 0 2"]),
}


@pytest.mark.parametrize(("text", "examples"), TAUGHT.values(), ids=TAUGHT)
def test_an_example_teaches(text, examples, write):
    assert turns_of(write(text), examples=examples) == TWO


@pytest.mark.parametrize(
    ("text", "examples"),
    [
        ("1123 ??\n2514 !!??\n2365 !?", ["2365 1 1", "1123 0 2"]),
        ("1123 2볼\n2514 2볼 2스트라이크\n2365 1볼 1스트라이크", ["1123 0 2", "2365 1 1"]),
        ("1123 hat 2 drin, 0 sitzen\n2514 hat 4 drin, 2 sitzen\n2365 hat 2 drin, 1 sitzen", ["2365 1 1"]),
    ],
    ids=["key pegs", "zeros left out", "a total"],
)
def test_examples_teach_other_kinds_of_score(text, examples, write):
    games = turns_of(write(text), examples=examples, accept_reading=True)
    assert games == [[("1123", 0, 2), ("2514", 2, 2), ("2365", 1, 1)]]


@pytest.mark.parametrize(
    ("example", "cause"),
    [
        ("2365 1 1", "--example '1123 EXACT NEAR'"),
        ("6666 0 3", "found no turn like"),
        ("2365", "an example is"),
    ],
)
def test_an_example_that_cannot_teach_is_an_error(example, cause, run, write):
    code, out, err = run("check", write("1123 k 2 q 0\n2365 k 1 q 1"), "--example", example)
    assert code == 2
    assert cause in out + err


def test_an_example_from_one_file_holds_for_the_next(tmp_path, write):
    write("1123 gav 2 vita och 0 svarta", "a.txt")
    write("4415 gav 3 vita och 0 svarta", "b.txt")
    assert turns_of(tmp_path, examples=["1123 0 2"]) == [TWO[0][:1], TWO[0][1:]]


def test_a_pattern_doubts_the_turn_that_it_would_lose(run, write):
    path = write("try 1123 gets 0/2\ntry 4415 gets\n  0/3\n")
    code, _, err = run("convert", path, "--pattern", "try {guess} gets {exact}/{near}")
    assert code == 2
    assert "'try 4415 gets' looks like a turn" in err


@pytest.mark.parametrize("pattern", ["{guess} {exact} {near}", "{guess} {score}"])
def test_untyped_fields_find_pegs_that_stand_apart(pattern, run, write):
    assert "turn([1,1,2,3], (0,2))." in run("convert", write("1 1 2 3 0 2"), "--pattern", pattern).out


@pytest.mark.parametrize("pattern", ["{guess:x} {exact} {near}", "{guess} {oops}", "{guess} / {score}"])
def test_a_pattern_that_reads_nothing_is_an_error(pattern, run, write):
    result = run("check", write("1123 0 2"), "--pattern", pattern)
    assert result.code == 2
    assert "--pattern" in result.out + result.err
