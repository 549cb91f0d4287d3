"""Games as programs print them: the same turns must come back, or a refusal."""

import json
import shlex

import openpyxl
import pytest
import twin
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind import Board, check_file

ALPHABETS = ["123456", "0123456789", "ABCDEF", "RGBYOP", ["red", "green", "blue", "pink", "orange", "purple"]]
BANNERS = [
    "",
    "Welcome to Mastermind!\n",
    "CODEBREAKER (c) 1984\nYou get a bull for each digit in its place.\n\n",
]
GUESSES = [
    "{g}",
    "> {g}",
    "Guess {n}: {g}",
    "My guess is {g}.",
    "[{n}/12] Your move? {g}",
    "12:00:{n:02} INFO try {g}",
]
BETWEEN = [" -> ", "\n", "\nYou entered {g}\n", "  Result: ", "\n\nFeedback: "]
SCORES = [
    *("{a} black, {b} white", "({a}, {b})", "Cows: {b}\nBulls: {a}", "{a}A{b}B", "{some}", "[{keys}]"),
    *(
        "{b} in the wrong place and {a} in the right place",
        "{a} bulls, {b} cows (37 codes left)",
        "{a} foos, {b} bars",
    ),
]


@st.composite
def printed_games(draw):
    symbols, pegs = draw(st.sampled_from(ALPHABETS)), draw(st.integers(3, 6))
    glue = draw(st.sampled_from([" ", ", "] if isinstance(symbols, list) else ["", " ", ","]))
    code = st.tuples(*[st.sampled_from(symbols)] * pegs)
    guess, between, score = (draw(st.sampled_from(options)) for options in (GUESSES, BETWEEN, SCORES))
    text, games, redraws = draw(st.sampled_from(BANNERS)), [], draw(st.booleans())
    for number in range(1, draw(st.integers(1, 3)) + 1):
        guesses = draw(st.lists(code, min_size=2, max_size=6, unique=True))
        games.append([(played, twin.score(guesses[-1], played)) for played in guesses])
        text, board = text + f"=== Game {number} ===\n", ""
        for n, (played, (a, b)) in enumerate(games[-1], 1):
            some = " and ".join(f"{k} {name}" for k, name in ((a, "bulls"), (b, "cows")) if k) or "Nothing"
            fields = {"g": glue.join(played), "n": n, "a": a, "b": b, "some": some, "keys": "X" * a + "O" * b}
            board += "| {n} | {g} | {a} | {b} |\n".format(**fields)
            text += f"{guess}{between}{score}\n".format(**fields) + (board if redraws else "")
    return text, games, "foos" in score


@settings(max_examples=300)
@given(printed_games())
def test_any_printed_game_is_read_back(tmp_path_factory, case):
    text, games, may_refuse = case
    (path := tmp_path_factory.getbasetemp() / "printed.txt").write_text(text)
    reports = list(check_file(path))
    if not (may_refuse and any(report.verdict == "malformed" for report in reports)):
        assert [(report.turns, report.ok) for report in reports] == [(turns, True) for turns in games], text


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("red red red\n2 black, 0 white\nred red green\n3 black, 0 white\n", [(2, 0), (3, 0)]),
        ("[1/12] Your move? C,D,B,A\nFeedback: 1 bulls\n| 1 | C,D,B,A | 1 | 0 |\n", [(1, 0)]),
    ],
)
def test_pegs_that_are_also_labels_stay_pegs(text, scores, write):
    [report] = check_file(write(text))
    assert [turn.score for turn in report.turns] == scores


@given(st.integers(0, 300), st.integers(1, 90), st.sampled_from(",;\t"), st.integers(0, 1200), st.randoms())
def test_any_size_of_table_is_read_back(tmp_path_factory, titles, count, separator, padding, rng):
    games = [[(Board().random_code(rng), (rng.randrange(2), 1)) for _ in range(2)] for _ in range(count)]
    rows = [["id", "turn", *["x"] * padding, "white", "guess", "black"]]
    for turn in range(2):
        rows += [
            [f"g{n}", turn + 1, *[""] * padding, 1, "".join(g[turn][0]), g[turn][1][0]]
            for n, g in enumerate(games)
        ]
    path = tmp_path_factory.getbasetemp() / "table.csv"
    path.write_text(
        "Notes of 2026\n" * titles + "".join(separator.join(map(str, row)) + "\n" for row in rows)
    )
    assert [report.turns for report in check_file(path)] == games


def turns_in(path):
    return [
        " ".join(f"{''.join(guess)}{score}" for guess, score in report.turns) for report in check_file(path)
    ]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("1122 (0,0) 3344 (0,1)", ["1122(0,0) 3344(0,1)"]),
        ("I say 0123. Cows and bulls? 21\nI say 4567. Cows and bulls? 0 1", ["0123(1,2) 4567(1,0)"]),
        (
            "0123\n1 cow\n44567\nFour digits, please\n1123\nNo repeats!? Invalid.\n4567\nYou win!",
            ["0123(0,1) 4567(4,0)"],
        ),
        ("For example, if the secret is 1234, then 1243 gets 2 bulls, 2 cows\n5566 0 1", ["5566(0,1)"]),
        ("O = right place, X = wrong place\n1122 OOX\n3344 X", ["1122(2,1) 3344(0,1)"]),
        ("Guess: R G W B\nBW\nGuess: B B W W\nW", ["RGWB(1,1) BBWW(0,1)"]),
        ("Code? 1122\n1 | 1122 | X\nCode? 3344\n2 | 3344 | O\n1 | 1122 | X", ["1122(1,0) 3344(0,1)"]),
        ("1122 1 0\n1122 1 0\n3344 0 1", ["1122(1,0) 1122(1,0) 3344(0,1)"]),
        (
            "Ann: 1122 1 0\nBob: 1122 0 0\nAnn: 1344 0 1\nBob: 3456 1 1",
            ["1122(1,0) 1344(0,1)", "1122(0,0) 3456(1,1)"],
        ),
        (
            "score([1,2,3,4], [1,2,3,5]) = (3, 0)\nscore([5,5,6,6], [1,2,3,4]) = (0, 0)",
            ["1235(3,0)", "1234(0,0)"],
        ),
        ("682 - Nothing is correct\n614 - No digit is in the right place", ["682(0,0) 614(0,_)"]),
        ("1122 +1 -2\n3344 +0 -1", ["1122(1,2) 3344(0,1)"]),
        ("1122 Bulls -1 Cows -2", ["1122(1,2)"]),
        ("Room 1234, 1/2\n1123 0 2\n4415 0 3", ["1123(0,2) 4415(0,3)"]),
        ("1123 0 2\n2541 4 0\n1111 0 0", ["1123(0,2) 2541(4,0)", "1111(0,0)"]),
        ("game,guess,exact,near\nGame 1,1122,1,0\ngame1,1344,0,1", ["1122(1,0) 1344(0,1)"]),
        (
            json.dumps(
                [
                    {"role": "assistant", "content": "1234 or 5678?\nGuess: 0123"},
                    {"role": "user", "content": "1 cow"},
                ]
            ),
            ["0123(0,1)"],
        ),
    ],
)
def test_printed(text, games, write):
    assert turns_in(write(text)) == games


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1122 1 hits, 2 misses", "the guess is [1,1,2,2], but it is not clear"),
        ("['a', '', 'c'] 1 2", "a peg is missing"),
        ("['a', '\\9', 'c'] 1 0", "no escape"),
        ("1256 2 -2", "negative"),
        ("Guess: 1245\nBlack: 2\nWhite: -1", "negative"),
        ("049 - At least one digit is correct and well placed", "a bound"),
        ("614 - One number is correct but needs to move", "not clear"),
        ("Nothing is correct\n682\nOne digit is correct and well placed\n614", "above its guess"),
        ('guess,black,white,note\n1122,1,0,"good\n1344,0,1,fine\n3526,1,2,the" end', "unclosed quote"),
        ("crane ⬛🟨⬛⬛🟩", "Wordle"),
        ("1122 #+\n3344 ##+", "no score"),
        ("guess,black,white\n1.12E+03,0,2", "format its column as text"),
        ("guess,score,feedback\n1122,1 0,0 2", "two scores"),
        ("guess,black,bulls,white\n1122,0,1,2", "both mean exact"),
        ('{"turns":[{"guess":"1122","exact":1,"near":0,"exact":2}]}', "'exact' stands twice"),
        ("Nothing here\nat all", "no game"),
    ],
)
def test_refusals(text, cause, write):
    [report] = check_file(write(text))
    assert (report.verdict, cause in report.diagnostics[0].message) == ("malformed", True), report.diagnostics


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("Pick 4 unique digits from 1 to 9.\n1234 1 0", Board(4, "1-9", repeats=False)),
        ("Use digits 1-6.\n1238 1 0", Board(4, "0-9")),
        ("Mastermind: 4 pegs, 6 colours\n0125 1 0", Board(4, "0-5")),
        ("RRGY 1 0", Board(4, "R,G,B,Y,O,P")),
    ],
)
def test_rules_in_prose_hold_only_where_the_guesses_bear_them_out(text, board, write):
    assert next(check_file(write(text))).board == board


def test_a_refusal_proposes_a_pattern_that_works(run, write):
    path = write("1123 got 0 foos and 2 bars\n4415 got 0 foos and 3 bars\nbye\n")
    flags = shlex.split(next(check_file(path)).diagnostics[0].message.partition("; try ")[2])
    assert "turn([1,1,2,3], (0,2)).\nturn([4,4,1,5], (0,3))." in run("convert", path, *flags).out
    assert run("check", path, "--pattern", "{guess} {oops}").code == 2


def test_the_learnt_shapes_read_the_file_as_patterns(run, write):
    path = write("Try 1: 1123\nBulls: 0\nCows: 2\nTry 2: 4415\nBulls: 0\nCows: 3\nThe secret was 2541\n")
    notes = json.loads(run("check", path, "--verbose", "--format", "json").out)["diagnostics"]
    flags = [
        word for note in notes if note["code"] == "learnt-shape" for word in shlex.split(note["message"])[2:]
    ]
    assert run("convert", path, *flags).out == run("convert", path).out != ""


def test_solve_lists_what_it_passed_over(run, write):
    err = run("solve", write("682 1 0\n614 0 1\nThe code is even\nIt is below half\n")).err
    assert ("'The code is even'" in err, "'It is below half'" in err, "--given" in err) == (True,) * 3


def test_linked_folders_are_read_once(tmp_path):
    for name in ("logs", "elsewhere"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "game.txt").write_text("1123 0 2\n")
    (tmp_path / "logs/more").symlink_to("../elsewhere")
    (tmp_path / "logs/loop").symlink_to(".")
    assert turns_in(tmp_path / "logs") == ["1123(0,2)"] * 2


def test_a_hidden_sheet_gets_a_note_and_an_uncomputed_formula_an_error(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("old")
    sheet.sheet_state = "hidden"
    for row in (["guess", "black", "white"], [1122, "=1+0", 0]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    [report] = check_file(tmp_path / "a.xlsx")
    assert [found.code for found in report.diagnostics] == ["hidden-sheet", "unreadable-row"]
    assert "never computed" in report.diagnostics[1].message
