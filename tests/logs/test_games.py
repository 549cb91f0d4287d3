"""Where games start and end, what board they get, and what is refused."""

import json
import zipfile
from pathlib import Path

import pytest
import twin
from hypothesis import example, given
from hypothesis import strategies as st

from mastermind import Board, Turn, check_file, limits
from mastermind.logs import open_games
from mastermind.logs.options import ReadOptions
from mastermind.logs.reading import read_one_game
from mastermind.logs.writing import transcript
from mastermind.model.problem import Problem

A = "1123 0 2\n4415 0 3\n2365 1 1\n"
B = "1234 1 0\n5566 2 1\n1556 2 1\n"
WON = "1123 0 2\n2541 4 0\n"


def numbered(text, form="{n}. {line}"):
    return "".join(form.format(n=n, line=line) + "\n" for n, line in enumerate(text.splitlines(), 1))


def csv(text):
    return text.replace(" ", ",")


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        (f"{WON}\n{WON}\n{A}", [2, 2, 3]),
        (f"{WON}{B}", [2, 3]),
        (f"{WON}{WON}", [2, 2]),
        (f"{WON}1111 1 0\n", [3]),
        (f"Game 1\n{A}Game 2\n{WON}", [3, 2]),
        (f"=== Game 1 ===\n{A}\n=== Game 2 ===\n\n{WON}", [3, 2]),
        (f"# Game 1\n{A}# Game 2\n{WON}", [3, 2]),
        (f"Game: Kim\n{A}Game: Lee\n{WON}", [3, 2]),
        (f"Secret: 2541\n{A}Secret: 6556\n{B}", [3, 3]),
        (f"{A}Secret: 2541\n{B}Secret: 6556\n", [3, 3]),
        (numbered(A) + numbered(B), [3, 3]),
        ("Game 1: 1123 0 2\nGame 2: 1234 1 0\nGame 1: 4415 0 3\n", [2, 1]),
        (f"guess,exact,near\n{csv(WON + B)}", [2, 3]),
        (f"guess,exact,near\n{csv(A)}guess,exact,near\n{csv(B)}", [3, 3]),
        (f"turn,guess,exact,near\n{csv(numbered(A, '{n} {line}') * 2)}", [3, 3]),
        ("game,guess,exact,near\na,1123,0,2\nb,1234,1,0\na,4415,0,3\n", [2, 1]),
        ("game,guess,exact,near\na,1123,0,2\n,4415,0,3\nb,1234,1,0\n", [2, 1]),
        (
            "game,guess,exact,near\n\uff11,1123,0,2\n1,4415,0,3\nSum,1234,1,0\nSum,1111,0,0\nTotal,7883,1,5\n",
            [2, 2],
        ),
        ("id,guess,exact,near\n1,1123,0,2\n1,4415,0,3\n2,1234,1,0\n", [2, 1]),
        ("secret,guess,exact,near\n2541,1123,0,2\n6556,1234,1,0\n", [1, 1]),
        ("student,game,guess,black,white\nKim,1,1122,1,0\nLee,1,1122,0,0\n", [1, 1]),
        ("student,turn,guess,black,white\nKim,1,1122,1,0\nLee,1,1122,0,0\nKim,2,1344,0,1\n", [2, 1]),
        ("model,guess,black,white\nm,1122,4,0\nm,1122,0,0\nm,3456,1,1\n", [1, 2]),
        ("round,guess,black,white\n1,1122,1,0\n1,1344,0,1\n2,1122,0,0\n", [2, 1]),
        ("round,attempt,guess,black,white\n1,1,1122,1,0\n1,2,1344,0,1\n2,1,1122,0,0\n", [2, 1]),
        ("## Kim\n1122 1 0\n## Lee\n1122 0 0\n", [1, 1]),
        ("Welcome\n" + numbered(A + B, "{line}\nTry again"), [6]),
        ('{"turns":[]}\n{"turns":[["1234",[1,0]]]}\n', [0, 1]),
        ("game(a).\ngame(b).\nturn([1,2,3,4],(1,0)).\n", [0, 1]),
    ],
)
def test_games_are_told_apart(text, lengths, write):
    reports = list(check_file(write(text)))
    assert [len(report.turns) for report in reports] == lengths
    assert "malformed" not in [report.verdict for report in reports]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        *(
            (f"1123 0 2\n{row}\n2365 1 1\n", 2)
            for row in (
                *("4415 O 3", "4415 0", "4415", "441 0 3", "44l5 0 3", "4415 0 9", "4415 0 3 1", "4415 -1 3"),
                *(
                    "4415 1 black, l white",
                    "4415 (0,",
                    "[4,4,1 (0,3)",
                    "(0,3)",
                    "Turn 2: ???? 0 3",
                    "4415 0.5 3",
                ),
            )
        ),
        *(
            (f"guess,exact,near\n1123,0,2\n{row}\n2365,1,1\n", 3)
            for row in ("4415,x,3", "4415,,", ",0,3", "4415,0,", "4415,0,3,1", "n/a,0,3", "4415,#N/A,#N/A")
        ),
        *(
            (f"turn([1,1,2,3],(0,2)).\n{row}\nturn([2,3,6,5],(1,1)).\n", 2)
            for row in (
                "turn([4,4,1,5],(0,3).",
                "turn([4,4,1,5]",
                "trun([4,4,1,5],(0,3)).",
                "[4,4,1,5].",
                "undo.",
            )
        ),
        ('{"guess":"1123","exact":0,"near":2}\n{"guess":"4415","exact":0,\n', 2),
        ('{"guess":"1123","exact":0,"near":2}\n{"guess":"4415"}\n', 2),
        ("1123 0 2\noops I think 4415 was 0 3 maybe\n", 2),
        ("guess,exact,near\n1123,0,2\n#REF!,0,3\n", 3),
        ('guess,exact,near,note\n1123,0,2,"nice\n4415,0,3,x\n', 2),
        ("guess,black,whte\n1123,0,2\n", 2),
        ("Pegs: 4\n1 1 2 3 0 2\n4 4 1 5 6 0 3\n", 3),
        ("pegs(4).\ncolors(0).\nturn([1,1,2,3],(0,2)).\n", 2),
    ],
)
def test_a_bad_row_is_never_passed_over(text, line, write):
    [report] = check_file(write(text))
    assert report.verdict == "malformed"
    assert line in [found.line for found in report.diagnostics if found.severity == "error"]


@pytest.mark.parametrize(
    ("text", "board", "assumed"),
    [
        ("1122 1 0", Board(), "pegs colors repeats scoring"),
        ("11227 1 0", Board(5, 8), "pegs colors repeats scoring"),
        ("0471 1", Board(4, "0-9", scoring="exact-only"), "pegs colors repeats scoring"),
        ("1 10 2 1 0", Board(3, 10), "pegs colors repeats scoring"),
        ("[1,12] (1,0)", Board(2, 12), "pegs colors repeats scoring"),
        ("abgg 1 0", Board(4, "A-H"), "pegs colors repeats scoring"),
        ("colors(8). repeats(false). turn([1,2,3],(0,0)).", Board(3, 8, repeats=False), "pegs scoring"),
        ("Colours: red, green, blue\nRRGB 1 0", Board(4, "red,green,blue"), "pegs repeats scoring"),
        ("# colors=8\n1122 1 0", Board(4, 8), "pegs repeats scoring"),
        ("10:00:01 INFO new game pegs=4 colors=8\n1122 1 0", Board(4, 8), "repeats scoring"),
        ("Mastermind with 8 colours, no repeats\n1234 1 0", Board(4, 8, repeats=False), "pegs scoring"),
        ("pegs,colors,guess,exact,near\n4,10,11023,1,0", Board(4, 10), "repeats scoring"),
    ],
)
def test_board_is_stated_or_inferred(text, board, assumed, write):
    [report] = check_file(write(text))
    assert report.board == board
    assert report.assumed == tuple(assumed.split())
    assert report.ok is True


def test_a_flag_beats_the_file_and_a_games_facts_stay_its_own(run, write):
    path = write("colors(7).\ngame(a).\ncolors(3).\ngame(b).\n")
    counts = [[json.loads(line)["count"] for line in out.splitlines()] for _, out, _ in (
        run("check", path, "--format", "json"), run("check", path, "--format", "json", "--colors", 2)
    )]  # fmt: skip
    assert counts == [[3**4, 7**4], [2**4, 2**4]]


def test_lost_zeros_are_restored_only_when_the_length_is_known(run, write):
    path = write("guess,bulls,cows\n4567,0,2\n8471,3,0\n471,4,0\n")
    assert run("check", path).code == 2
    assert "--pegs" in run("check", path).out
    result = run("check", path, "--game", "bulls-and-cows")
    assert result.code == 0
    assert "the code is [0,4,7,1]" in result.out
    assert "lost-zero" in result.out


def test_blank_lines_flag_settles_what_is_doubtful(run, write):
    path = write(f"{A}\n{A}")
    assert "--blank-lines ignore" in run("check", path).out
    assert "Checked 1 game" in run("check", path, "--blank-lines", "ignore").out
    assert "Checked 2 games" in run("check", write("1123 0 2\n\n1123 0 0\n"), "--blank-lines", "split").out


def test_a_game_scattered_past_memory_is_reported(write, monkeypatch):
    monkeypatch.setattr(open_games, "MOST_OPEN", 2)
    rows = "".join(f"{name},1123,0,2\n" for name in "abcda")
    assert (
        list(check_file(write(f"game,guess,exact,near\n{rows}")))[-1].diagnostics[0].code == "scattered-game"
    )


def test_format_1_still_opens():
    first, second = check_file(Path(__file__).parent.parent / "samples/transcript-1.pl")
    assert first.game == "Friday's game"
    assert first.board == Board()
    assert first.code == tuple("2541")
    assert second.board == Board(2, ["light blue", "Rosé", "07"], 5, False, "exact-only")
    assert second.remaining == [2]


def test_format_2_still_opens():
    [report] = check_file(Path(__file__).parent.parent / "samples/transcript-2.pl")
    codes = [code for code in twin.fitting(report.board, report.turns) if len({*code} - {"9"}) == 3]
    assert report.count == sum(sum(map(int, code)) == 14 for code in codes) > 0


def test_format_3_still_opens():
    reports = check_file(Path(__file__).parent.parent / "samples/transcript-3.pl")
    assert [report.labels for report in reports] == [{"student": "Kim"}, {}]


NAMES = st.text(st.characters(categories=["L", "N", "P", "S"]) | st.just(" "), min_size=1, max_size=6)


@pytest.mark.slow
@given(
    st.lists(NAMES.filter(lambda n: n == n.strip()), min_size=1, max_size=4, unique=True),
    st.text(),
    st.data(),
)
def test_what_is_written_reads_back(tmp_path_factory, colors, name, data):
    board, turns = data.draw(twin.games(st.builds(Board, st.integers(1, 3), st.just(colors))))
    secret = data.draw(st.sampled_from(twin.codes(board)))
    path = tmp_path_factory.getbasetemp() / "written.pl"
    path.write_text(transcript(Problem(board, tuple(turns)), secret, name))
    game = read_one_game(str(path), ReadOptions())
    assert game.board == board
    assert game.turns == turns
    assert game.secret == secret
    assert game.name == name


PIECES = [
    *(
        "1122",
        "[1,2,3,4]",
        "(1,0)",
        "1",
        "0",
        "4",
        "99",
        "_",
        "red",
        "AB",
        "black",
        "🔴",
        "²",
        "٣",
        "XO-",
        "1A0B",
    ),
    *("turn(", "game(", "pegs(", "colors(", "secret(", "guess", "exact", "near", "score", "game", "Game 1"),
    *(
        "Secret: ",
        "Turn 1: ",
        "Score 1: ",
        "┃  1 ┃",
        "p1",
        "pegs",
        '"turns"',
        '"guess"',
        "null",
        "\\x110000\\",
    ),
    *"()[]{},,;:|'\".-=#%\t\n\n\n   \0\\",
    *("/*", "*/", "guess,exact,near\n", "game;turn;guess;score\n", '{"turns":[', '{"guess":'),
]
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 1200)
    | st.floats()
    | st.sampled_from(["1122", "", "1 0", "x"]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            st.sampled_from(
                [
                    "turns",
                    "guess",
                    "exact",
                    "near",
                    "score",
                    "id",
                    "game",
                    "secret",
                    "colors",
                    "pegs",
                    "guesses",
                    "board",
                    "total",
                ]
            ),
            inner,
        )
    ),
    max_leaves=12,
)


@given(
    st.binary(max_size=200)
    | st.lists(st.sampled_from(PIECES), max_size=30).map("".join).map(str.encode)
    | JSON.map(json.dumps).map(str.encode)
)
@example(b"[,]")
@example(b'[a,b,c,d][a,b,c,""]')
def test_any_bytes_give_a_result_or_a_diagnostic(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_bytes(content)
    reports = list(check_file(path, time_limit=0.05))
    assert reports
    for report in reports:
        assert report.verdict != "malformed" or "error" in [found.severity for found in report.diagnostics]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no game"),
        (bytes(range(256)) * 9, "not a text file"),
        ("[" * 100_000, "nest"),
        ("turn(" * 1000, "nest"),
        ("1" * 9000 + " 1 0", "at most 5000"),
        ("1" * 65 + " 1 0", "65 pegs"),
        ("turn([1,2,3,4],(1,0)).\n" * 1001, "at most 1000 turns"),
        ("mastermind_transcript(99).", "newer"),
        (b"PK\x03\x04 broken", "no xlsx"),
        ("guess,black,white,guess,black,white\n1122,1,0,5555,2,2", "side by side"),
        ("turn([1,999], (0,0)).", "--colors"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(content, cause, write):
    [report] = check_file(write(content))
    assert report.verdict == "malformed"
    assert cause in report.diagnostics[0].message


def test_oversized_documents_and_workbooks_are_refused(write, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT", 1000)
    monkeypatch.setattr(limits, "WORKBOOK", 1000)
    with zipfile.ZipFile(tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", "0" * 5000)
    assert "unpack" in next(check_file(tmp_path / "bomb.xlsx")).diagnostics[0].message
    assert (
        "JSON Lines" in next(check_file(write('{\n"turns": [\n' + " \n" * 900 + "]}"))).diagnostics[0].message
    )


@pytest.mark.parametrize("role", ["codebreaker", "codemaker"])
@pytest.mark.parametrize("game", ["classic", "sattim-daira"])
def test_our_own_output_reads_back(role, game, run, write):
    typed = "1123\nnonsense\n4415\nundo.\ncount(N).\n" if role == "codebreaker" else "0 1\nundo.\n0 0\n1 0\n"
    out = run("play", role, "--game", game, "--save", "saved.pl", typed=typed).out
    [saved], [pasted] = check_file("saved.pl"), check_file(write(out))
    assert len(saved.turns) == 2
    assert pasted.board == saved.board
    assert pasted.turns == saved.turns
    assert pasted.ok is True
    assert all(isinstance(turn, Turn) for turn in pasted.turns)


FIRST, SECOND = ({"guess": guess, "exact": 0, "near": near} for guess, near in (("1123", 2), ("4415", 3)))


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"turns": {"1": FIRST, "2": SECOND}}),
        json.dumps({"turn1": FIRST, "turn2": SECOND}),
        "guess,score (white/black)\n1123,2/0\n4415,3/0\n",
        'guess,"result (cows, bulls)"\n1123,"2,0"\n4415,0A3B\n',
        "Game #,Guess #,Guess,# black,# white\n1,1,1123,0,2\n1,2,4415,0,3\n",
        'guess,black,white,note\n1123,0,2,"one, 2\n3, four"\n4415,0,3,\n',
        "guess,black/white\n1123,0/2\n4415,0/3\n",
        "guess,black,white,feedback\n1123,0,2,0A2B\n4415,0,3,nice\n",
    ],
)
def test_keys_and_headers_say_how_turns_are_read(text, write):
    [report] = check_file(write(text))
    assert [turn.score for turn in report.turns] == [(0, 2), (0, 3)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (json.dumps({"turns": [FIRST], "final": SECOND}), "'final' seems to hold turns too"),
        ("guess,black,white,feedback\n1123,0,2,1A1B\n", "two scores"),
        ("game,guess1,score1,guess2,score2\na,1123,0A2B,4415,0A3B\n", "each row holds several turns"),
        ("game,turn,guess,black,white\na,1,1123,0,2\na,1,4415,0,3\n", "a second turn 1"),
        ("guess,score\n1123,2024-01-02 00:00:00\n", "format its column as text"),
    ],
)
def test_what_cannot_be_used_is_named(text, words, write):
    found = [found for report in check_file(write(text)) for found in report.diagnostics]
    assert any(words in each.message and each.severity != "note" for each in found)


def test_sheets_label_their_games_apart(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    for sheet, row in ((book.active, [1, 1123, 0, 2]), (book.create_sheet(), [1, 4415, 2, 0])):
        sheet.append(["game", "guess", "black", "white"])
        sheet.append(row)
    book.save(tmp_path / "class.xlsx")
    assert [len(report.turns) for report in check_file(tmp_path / "class.xlsx")] == [1, 1]


@pytest.mark.parametrize(
    "text",
    [
        "computer_code,guess,black,white\n1234,1156,1,1",
        "Secret word,guess,black,white\n1234,1156,1,1",
        "Generated code: 1234\n1156 1 1",
    ],
)
def test_a_secret_is_known_by_its_many_names(text, write):
    [report] = check_file(write(text))
    assert report.wrong_scores == [(1, (1, 1), (1, 0))]


def test_a_class_folder_may_hold_the_programs_too(run, write):
    write("print(1234, 1, 1)", "game.py")
    write("1122 1 0")
    code, out, err = run("check", ".", "--by", "student")
    assert code == 0
    assert out.splitlines()[1].split()[:4] == ["(no", "student)", "4x6", "1"]
    assert all(words in err for words in ("game.py, which is no log", "colours 1-6", "try --by file"))


def test_a_first_json_line_that_was_cut_short_costs_only_its_own_game(write):
    game = json.dumps({"turns": [{"guess": "1122", "exact": 1, "near": 0}]})
    reports = check_file(write(f"{game[:24]}\n{game}\n{game}\n", "games.jsonl"))
    assert [report.verdict for report in reports] == ["malformed", "ambiguous", "ambiguous"]


def test_a_json_document_may_start_in_the_middle_of_a_list(write):
    text = (
        '{"turns": [{"guess": "1122", "exact": 1, "near": 0}\n,\n{"guess": "3456", "exact": 0, "near": 2}]}'
    )
    assert [len(report.turns) for report in check_file(write(text, "game.json"))] == [2]


def test_a_line_that_ends_a_game_parts_it_from_the_next(write):
    reports = check_file(write(f"{A}Game over\n{B}Game over\n"))
    assert [len(report.turns) for report in reports] == [3, 3]


def test_a_file_of_several_games_is_named_where_one_is_needed(run, write):
    write(f"Game 1\n{A}Game 2\n{B}", "two.txt")
    assert "two.txt holds several games" in run("solve", "two.txt").err
