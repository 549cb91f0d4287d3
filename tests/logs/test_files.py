"""Files as they are saved and gathered: tables, encodings, folders and workbooks."""

import json

import openpyxl
import pytest
import twin
from hypothesis import given
from hypothesis import strategies as st
from printing import TWO, turns_of

from mastermind import Board, check_file


@pytest.mark.slow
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


@pytest.mark.parametrize(
    "text",
    [
        "given(C, sum(C, #=, 12)). turn([1,1,2,3], (0,2)). turn([4,4,1,5], (0,3)).",
        "guess,exact,near,total\n1123,0,2,2\n4415,0,3,3",
        "game,guess,exact,near\n,-,-,-\na,1123,0,2\na,4415,0,3",
        "guess,exact,near\n(digits),(pegs),(pegs)\n1123,0,2\n4415,0,3",
        "game,guess,exact,near\nGame 1,1123,0,2\ngame1,4415,0,3",
        '{"history":[],"turns":[["1123",[0,2]],["4415",[0,3]]]}',
    ],
)
def test_what_stands_beside_the_turns_of_a_stated_layout_changes_nothing(text, write):
    assert turns_of(write(text)) == TWO


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('guess,black,white,note\n1122,1,0,"good\n1344,0,1,fine\n3526,1,2,the" end', "unclosed quote"),
        ('n,note,guess,black,white\n1,"a,1123,0,2\n2,b",4415,0,3', "unclosed quote"),
        ("guess,exact,near,total\n1123,0,2,2\n4415,0,3,1", "the total is 1"),
        ("guess,exact,total\n1123,_,2", "a total of 2 needs its number of exact matches"),
        ("guess,exact,near,total\n1123,_,_,2", "has no score"),
        ("guess,exact,near,total\n1123,_,1,2", "write both the exact and the near matches"),
        ("guess,exact,near,total\n1123,1,_,2", "write both the exact and the near matches"),
        ("guess,exact,near,total\n1123,1,,2", "write both the exact and the near matches"),
        ("guess,total\n1122,2\n2514,4", "may say which number is exact"),
        ("turn,guess,near\n1,1123,2\n2,4415,3", "may say which number is exact"),
        ("Guess Near\n1123 2\n4415 3", "may say which number is exact"),
        ("guess,near\n2465,2", "may say which number is exact"),
        ("guess,black,white\n1.12E+03,0,2", "format its column as text"),
        ("guess,score,feedback\n1122,1 0,0 2", "two scores"),
        ("guess,black,bulls,white\n1122,0,1,2", "both mean exact"),
        ('{"turns":[{"guess":"1122","exact":1,"near":0,"exact":2}]}', "'exact' stands twice"),
    ],
)
def test_a_table_that_would_lose_data_is_refused_with_the_cause(text, cause, write):
    [report] = check_file(write(text))
    assert report.verdict == "malformed"
    assert cause in report.diagnostics[0].message


def test_linked_folders_are_read_once(tmp_path):
    for name in ("logs", "elsewhere"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "game.txt").write_text("1123 0 2\n")
    (tmp_path / "logs/more").symlink_to("../elsewhere")
    (tmp_path / "logs/loop").symlink_to(".")
    assert turns_of(tmp_path / "logs") == [[("1123", 0, 2)]] * 2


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


def test_an_encoding_can_be_named(run, tmp_path):
    (path := tmp_path / "class.csv").write_bytes(
        "student,guess,black,white\nŁucja,1123,0,2\n".encode("cp1250")
    )
    report = json.loads(run("check", path, "--encoding", "cp1250", "--format", "json").out)
    assert report["labels"] == {"student": "Łucja"}
    assert "no text codec" in run("check", path, "--encoding", "rot13").err


def test_short_windows_1252_is_text(tmp_path):
    (path := tmp_path / "game.txt").write_bytes(
        "1123 0 2\n4415 0 3\n# Partie créée en août\n".encode("cp1252")
    )
    assert turns_of(path) == TWO


@pytest.mark.slow
@pytest.mark.parametrize(
    ("codec", "colors"),
    [("gbk", "白紫紫黄"), ("cp1251", "красный синий синий белый"), ("euc_kr", "빨파노초")],
)
@pytest.mark.parametrize("padding", [0, 30_000])
def test_another_encoding_is_refused_until_it_is_named(codec, colors, padding, run, write):
    path = write(("\n" * padding + f"guess,exact,near\n{colors},1,0\n" + "\n" * padding).encode(codec))
    [refused], [named] = check_file(path), check_file(path, encoding=codec)
    assert "--encoding" in refused.diagnostics[0].message
    assert "".join(named.turns[0].guess) == colors.replace(" ", "")
    assert "Loaded 1 turn" in run("--encoding", codec, typed=f"load('{path}').\n").out


@pytest.mark.parametrize("codec", ["utf-16-be", "utf-16-le", "utf-8"])
@pytest.mark.parametrize("shift", range(4))
def test_a_long_file_is_cut_inside_no_character(codec, shift, write):
    text = "\ufeff" + "\n" * shift + "guess,exact,near,note\n" + f"1123,0,2,{'😊上' * 200}\n" * 400
    assert turns_of(write(text.encode(codec))) == [[("1123", 0, 2)] * 400]


def test_a_late_byte_of_another_encoding_is_refused(write):
    start = "student,guess,exact,near\nZoë,1123,0,2\n" + "\n" * 500_000
    *_, report = check_file(write(start.encode() + "André,1123,0,2\n".encode("cp1252")))
    assert "near byte 500,043 is not utf_8; --encoding" in report.diagnostics[0].message


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (1, 0, 2)])
def test_an_encoding_holds_for_a_list_of_codes(order, run, write):
    parts = (["solve"], ["--code-list", write("mapa\nłapa\n".encode("cp1250"))], ["--encoding", "cp1250"])
    assert "[ł,A,P,A]" in run(*(word for at in order for word in parts[at])).out


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_emoji_are_not_taken_for_windows_1252(codec, write):
    assert turns_of(write("3526 ⚫⚪⚪".encode(codec))) == [[("3526", 1, 2)]]


def test_utf_16_without_a_mark_is_refused_until_it_is_named(run, write):
    path = write("1123 0 2\n".encode("utf-16-be"))
    assert "--encoding" in run("check", path).out
    assert run("check", path, "--encoding", "utf-16-be").code == 0


@pytest.mark.parametrize("command", ["check", "convert", "review"])
def test_a_fault_that_repeats_is_counted(command, run, write):
    result = run(command, write("game,guess,black,white\n" + "".join(f"g{n},1123,x,2\n" for n in range(300))))
    assert (result.out + result.err).count("is no number of pegs") == 5
    assert "295 more" in result.out + result.err


def test_a_long_code_is_told_the_limit(write):
    [report] = check_file(write("1" * 65 + " 1 0"))
    assert "at most 64" in report.diagnostics[0].message


def test_a_student_who_is_named_once_plays_the_games_below(write):
    text = "student,game,guess,exact,near\nkim,1,1123,0,2\n,1,4415,0,3\n,2,1122,1,0\n"
    text += "lee,1,1123,0,2\n,2,1122,2,0\n"
    games = [(report.game, len(report.turns)) for report in check_file(write(text))]
    assert games == [("kim 1", 2), ("kim 2", 1), ("lee 1", 1), ("lee 2", 1)]


def test_a_line_with_only_a_secret_goes_to_the_game_that_it_names(write):
    turns = [
        {"game": 1, "guess": "1123", "exact": 0, "near": 2},
        {"game": 2, "guess": "1122", "exact": 1, "near": 0},
    ]
    lines = [*turns, {"game": 1, "secret": "2541"}, {"game": 2, "secret": "3632"}]
    reports = check_file(write("\n".join(map(json.dumps, lines))))
    assert ["".join(report.secret) for report in reports] == ["2541", "3632"]


def test_a_total_without_exact_matches_holds_under_total_scoring(run, write):
    table = write("guess,exact,total\n1123,_,2")
    report = json.loads(run("check", table, "--colors", 6, "--scoring", "total", "--format", "json").out)
    two_matches = [code for code in twin.codes(Board()) if sum(twin.score(code, tuple("1123"))) == 2]
    assert report["count"] == len(two_matches)


@pytest.mark.parametrize(
    ("text", "patterns", "score"),
    [
        ("guess,exact,total\n1123,1,_", [], "(1,_)"),
        ("guess,exact,near,total\n1123,1,2,_", [], "(1,2)"),
        ("guess,exact,near,total\n1123,_,2,_", [], "(_,2)"),
        ("1123 1 ?", ["{guess} {exact} {total}"], "(1,_)"),
        ("try 1123\nexact 1\nnear _", ["try {guess}", "exact {exact}", "near {near}"], "(1,_)"),
        ("try 1123\nexact 1\ntotal _", ["try {guess}", "exact {exact}", "total {total}"], "(1,_)"),
    ],
)
def test_an_unknown_number_is_not_taken_for_zero(text, patterns, score, run, write):
    flags = [f"--pattern={pattern}" for pattern in patterns]
    assert f"turn([1,1,2,3], {score})." in run("convert", write(text), "--colors", 6, *flags).out


@pytest.mark.parametrize("title", ["Cows and Bulls", "Near miss"])
def test_a_title_above_single_numbers_is_no_header(title, write):
    [report] = check_file(write(f"{title}\n2413 1\n1122 0"))
    assert report.verdict == "ambiguous"


def test_exact_only_scoring_needs_no_near_beside_a_total(run, write):
    table = write("guess,exact,near,total\n1122,1,,2")
    assert "turn([1,1,2,2], (1,_))." in run("convert", table, "--scoring", "exact-only").out
