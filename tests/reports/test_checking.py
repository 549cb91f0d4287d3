import csv
import json
import math
import subprocess
import sys
from dataclasses import replace
from random import Random
from subprocess import PIPE

import pytest
import twin
from hypothesis import given

import mastermind
from mastermind import Board, Score, Turn
from mastermind.logs.records import Diagnostic
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.reasoning.knowledge import knowledge_of
from mastermind.reports import batch
from mastermind.reports.diagnostics import Repeats


def turns_of(text):
    return [(guess, (int(exact), int(near))) for guess, exact, near in map(str.split, text.split(","))]


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (
            "1122 0 0, 3456 1 1, 2211 0 1",
            "turn 1 rules out 1 and 2, so turn 3 cannot have one peg right",
        ),
        ("5555 0 1", "its guess cannot have one peg right but out of place"),
        ("1234 3 1", "the last has nowhere else to go"),
        ("1234 4 4", "adds up to 8"),
        ("1234 1 1, 4321 0 3", "hold the same pegs, but have 2 and 3 right, which cannot be"),
        ("1234 3 0, 1235 1 2", "only one. They differ only in the fourth place, which cannot be"),
        ("1234 0 3, 1235 0 1", "so 4 alone would have to make two more right pegs, which cannot be"),
        (
            "1122 0 0, 3344 0 0, 5566 0 0",
            "rule out 1, 2, 3, 4, 5 and 6, so no code is left",
        ),
        ("1123 1 0, 1445 0 2, 1656 0 0, 4224 0 0", "turns 3 and 4 rule out 1, 2, 4, 5 and 6, so turn 2"),
    ],
)
def test_reasons_in_words(game, reason):
    assert reason in mastermind.check(turns_of(game)).diagnostics[0].message


@given(twin.games(twin.boards(3, 4)))
def test_fits_if_agrees_with_brute_force(game):
    board, turns = game
    report = mastermind.check(turns, board)
    if report.verdict == "contradictory":
        others = {"--repeats": (replace(board, repeats=True), turns)}
        if board.scoring != "exact-only":
            others |= {
                f"--scoring {s}": (replace(board, scoring=s), turns)
                for s in ("standard", "total", "per-slot")
            }
            others["--swap-scores"] = board, [(guess, score[::-1]) for guess, score in turns]
        expected = {flags for flags, other in others.items() if twin.fitting(*other)}
        wider = {flags for flags in report.fits_if if flags.startswith("--colors")}
        assert set(report.fits_if) - wider == expected
        assert bool(wider) == bool(twin.fitting(replace(board, colors=len(board.colors) + board.pegs), turns))


def test_each_cure_is_a_flag_that_works(run, write):
    path = write("1123 2 0\n4415 3 0\n2365 1 1\n2541 0 4\n")
    cures = json.loads(run("check", path, "--format", "json").out)["fits_if"]
    assert "--swap-scores" in cures
    assert [run("check", path, *flags.split()).code for flags in cures] == [0] * len(cures)


def test_one_cure_for_a_whole_file_is_said_once(run, write):
    games = [("1234", "1122"), ("6543", "6666"), ("1111", "1234")]
    lines = [json.dumps({"secret": s, "turns": [[g, twin.score(s, g, "per-slot")]]}) for s, g in games]
    result = run("check", write("\n".join(lines)))
    assert result.code == 1
    assert result.out.count("All 2 failing games") == 1
    assert result.out.endswith("fit with --scoring per-slot\n")


def test_wrong_scores_against_a_secret():
    report = mastermind.check(turns_of("1123 0 2, 4415 0 2"), secret="2541")
    assert report.verdict == "ambiguous"
    assert report.ok is False
    assert report.wrong_scores == [(2, (0, 2), (0, 3))]


def test_warnings_are_no_failures():
    board = Board(guesses=3, repeats=False)
    report = mastermind.check(turns_of("1123 0 2, 1123 0 2, 2541 4 0, 2365 1 1"), board)
    assert report.ok is True
    assert report.ruled_out_guesses == [2, 4]
    assert report.won_at == 3
    codes = {"ruled-out-guess", "repeated-guess", "repeated-colour", "after-win", "past-limit"}
    assert sorted(found.code for found in report.diagnostics) == sorted(codes)


def test_exit_codes_in_a_batch(run, write):
    good, bad, hard = write("1122 1 0", "a"), write("1234 3 1", "b"), write("1" * 30 + " 2 0", "c")
    assert run("check", good).code == 0
    assert run("check", hard, "--time-limit", 1e-9).code == 3
    assert run("check", good, bad).code == 1
    assert run("check", bad, "missing", good).code == 2


def test_long_runs_do_not_flood(run, write):
    out = run(
        "check",
        write("".join(f"game(g{n}).\nturn([1,1,2,2],(0,0)).\nturn([1,1,2,2],(0,0)).\n" for n in range(500))),
    ).out
    assert len(out.splitlines()) < 80
    assert "500 of 1,000 (50%)" in out


@pytest.mark.slow
def test_jobs_keep_the_order(run, write, monkeypatch):
    monkeypatch.setattr(batch, "_SERIAL_SECONDS", -1)
    path = write("".join(f"game(g{n}).\nturn([1,1,2,3],({n % 3},1)).\n" for n in range(3000)))
    one, two = (run("check", path, "--format", "csv", "--jobs", jobs).out for jobs in (1, 2))
    assert one == two
    assert [row["game"] for row in csv.DictReader(one.splitlines())] == [f"g{n}" for n in range(3000)]


def test_users_text_stays_text(run, write):
    path = write(json.dumps({"id": "=1+1[/red]\x1b[2J", "turns": [["1234", [3, 1]]]}), "@\x1b[1m.json")
    assert "\x1b" not in run("check", path).out + run("review", path).out + run("solve", path).err
    [row] = csv.DictReader(run("check", path.name, "--format", "csv").out.splitlines())
    assert row["game"][:2] == "'="
    assert row["file"][:2] == "'@"


def test_review_agrees_with_brute_force(run, write):
    turns = json.loads(run("review", write("1123 0 2\n1122 0 2\n"), "--format", "json").out)["turns"]
    secrets = twin.fitting(Board(), [("1123", (0, 2))])

    def bits(guess):
        return sum(
            len(p) * math.log2(len(secrets) / len(p)) for p in twin.parts(Board(), guess, secrets).values()
        ) / len(secrets)

    after = len(twin.parts(Board(), "1122", secrets)[Score(0, 2)])
    assert turns[1]["before"] == len(secrets)
    assert turns[1]["after"] == after
    assert turns[1]["ruled_out_by"] == 1
    assert turns[1]["bits"] == pytest.approx(math.log2(len(secrets) / after))
    assert turns[1]["expected_bits"] == pytest.approx(bits("1122"))
    assert turns[1]["best_expected_bits"] == pytest.approx(max(map(bits, twin.codes(Board()))))


@pytest.mark.parametrize(
    ("game", "code", "counts", "estimated", "said"),
    [
        (
            "1122 0 0\n2211 1 0\n1234 0 0",
            1,
            [(1296, 256), (256, 0), (0, 0)],
            False,
            "no code fits after turn 2",
        ),
        ("11223344556677 1 3", 0, [(8**14, 71296036)], True, "come from samples"),
        ("1122 x 0", 2, [], False, "a number beside its key pegs"),
    ],
)
def test_review_of_unusual_games(game, code, counts, estimated, said, run, write):
    text, objects, table = (run("review", write(game), "--format", form) for form in ("text", "json", "csv"))
    assert (text.code, objects.code, table.code) == (code,) * 3
    assert said in text.out + text.err
    turns, rows = json.loads(objects.out)["turns"], csv.DictReader(table.out.splitlines())
    assert [(turn["before"], turn["after"], turn["estimated"]) for turn in turns] == [
        (*c, estimated) for c in counts
    ]
    assert [(row["before"], row["after"]) for row in rows] == [
        (str(a), "" if b is None else str(b)) for a, b in counts
    ]


@pytest.mark.parametrize("engine", ["sweep", "cpsat"])
@given(twin.games(twin.boards(3, 4), most_turns=2))
def test_knowledge_agrees_with_brute_force(engine, game):
    board, turns = game
    if codes := twin.fitting(board, turns):
        status, shares, _ = knowledge_of(Problem(board, tuple(turns)), Solver(engine))
        for (position, color), share in shares.items():
            assert share == sum(code[position] == color for code in codes) / len(codes)
            assert status[position, color] == {0: "ruled out", 1: "certain"}.get(share, "possible")


def test_knowledge_from_a_sample():
    board = Board(12, 6, scoring="exact-only")
    status, shares, estimated = knowledge_of(Problem(board, (Turn(("1",) * 12, Score(0, None)),)), Solver())
    assert estimated is True
    assert shares[3, "1"] == 0
    assert shares[9, "6"] == pytest.approx(1 / 5, rel=0.15)
    assert status[3, "1"] == "ruled out"
    assert status[9, "6"] == "possible"


@pytest.mark.parametrize("form", [[], ["--words"], ["--format", "json"], ["--words", "--answer"]])
@pytest.mark.parametrize("scoring", twin.SCORINGS)
@pytest.mark.parametrize(
    "size", [("--pegs", 3, "--colors", "0-9"), ("--colors", "red,green,blue,pink,teal", "--no-repeats")]
)
def test_puzzles_are_tight_and_read_back(size, scoring, form, run, write):
    command = ("puzzle", *size, "--scoring", scoring, "--seed", Random(scoring).randrange(99), *form)
    text = run(*command).out
    [report] = mastermind.check_file(write(text))
    assert report.assumed == ()
    assert report.board.scoring == scoring
    assert report.ok is True
    assert text == run(*command).out
    assert twin.fitting(report.board, report.turns) == [report.code]
    assert ("Answer" in text or "secret" in text) == ("--answer" in form)
    for turn in report.turns:
        assert not turn.wins
        assert len(twin.fitting(report.board, [other for other in report.turns if other != turn])) > 1


@pytest.mark.parametrize("size", [(8, 10), (20, 12)])
def test_puzzles_on_large_boards(size, run, write):
    path = write(run("puzzle", "--pegs", size[0], "--colors", size[1], "--seed", 1).out)
    report = json.loads(run("check", path, "--spare", "--format", "json").out)
    assert report["verdict"] == "unique"
    assert report["spare_clues"] == []


@pytest.mark.slow
def test_a_number_of_clues_is_met_or_refused(run):
    assert run("puzzle", "--clues", 5, "--seed", 1).out.count("turn(") == 5
    result = run("puzzle", "--clues", 40, "--pegs", 3, "--colors", 4)
    assert result.code == 3
    assert result.out == ""
    assert "no puzzle of exactly 40 clues" in result.err


def test_spare_clues_are_named(run, write):
    assert "turn 1 can go" in run("check", write("1123 0 2\n2541 4 0\n"), "--spare").out


@pytest.mark.slow
@pytest.mark.parametrize(("victim", "code"), [("workers", 2), ("parent", 143)])
def test_a_killed_batch_ends_in_peace(victim, code, write):
    path = write(
        "".join(f"game(g{n}).\nturn([1,1,2,2],(0,0)).\nturn([2,2,1,1],(0,1)).\n" for n in range(40_000))
    )
    command = [sys.executable, "-m", "mastermind", "check", path, "--jobs", "2", "--format", "json"]
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True, start_new_session=True) as child:
        workers = ["-s", str(child.pid), "-f", "popen_loky"]
        while subprocess.run(["pgrep", *workers], capture_output=True).returncode:
            child.stdout.read(300_000)
        child.stdout.read(300_000)
        if victim == "workers":
            subprocess.run(["pkill", "-KILL", *workers], check=True)
        else:
            child.terminate()
        errors = child.communicate(timeout=100)[1]  # ends only when no process holds the pipes
    assert (child.returncode, "Traceback" in errors or "Warning" in errors) == (code, False), errors


def test_five_findings_of_a_kind_are_listed():
    found = [Diagnostic("bad-code", "error", line, "bad") for line in range(9)]
    assert len(list(filter(Repeats().admits, found))) == 5


def test_a_game_with_two_wrong_scores_says_so(run, write):
    out = run("check", write("1122 0 0\n1122 1 0\n1122 2 0\n")).out
    assert "at least 2 are wrong" in out


def test_the_hints_lose_nothing_in_a_review():
    for seed in range(10):
        game = mastermind.Game(seed=seed)
        while not game.over:
            game.guess(mastermind.next_guess(game))
        assert not any(turn.guesses_lost for turn in mastermind.review(game).turns)


@pytest.mark.parametrize("remainder", [0, 1])
def test_a_side_condition_does_no_arithmetic_on_a_hole(remainder, run, write):
    path = write(f"pegs(3). colors(4). given([A,B,C], (A+B+C) mod 2 #= {remainder}). turn([2,3,-], (0,2)).")
    assert json.loads(run("check", path, "--format", "json").out.splitlines()[0])["ruled_out_guesses"] == []
