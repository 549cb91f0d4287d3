import json
import re
from dataclasses import replace
from itertools import combinations

import pytest
import twin
from hypothesis import given
from hypothesis import strategies as st
from twin import obeys

import mastermind
from mastermind import Board
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.puzzles.solution import work_out

LOCK = "682 1 0\n614 0 1\n206 0 2\n738 0 0\n780 0 1\n"


def settled(board, codes):
    """All that can be written down about some codes."""
    counts = [[code.count(color) for code in codes] for color in board.colors]
    return [set(column) for column in zip(*codes)], [(min(seen), max(seen)) for seen in counts]


def widest(board, turns):
    """The fewest turns that some step must use at once, by brute force."""
    alive, most, width = twin.codes(board), 1, 1
    while width <= len(turns):
        sets = (
            [c for c in twin.fitting(board, chosen) if c in alive] for chosen in combinations(turns, width)
        )
        if (
            left := next((s for s in sets if not s or settled(board, s) != settled(board, alive)), None)
        ) is None:
            width += 1
        elif not left:
            return max(most, width)
        else:
            pegs, counts = settled(board, left)
            alive = [c for c in alive if all(map(set.__contains__, pegs, c))]
            alive = [c for c in alive if all(a <= c.count(k) <= b for k, (a, b) in zip(board.colors, counts))]
            most, width = max(most, width), 1
    return most


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["sweep", "cpsat"])
@given(twin.games(twin.boards(3, 4), most_turns=4), st.sampled_from([0, 0, 0, 1]))
def test_every_step_follows_and_the_grade_is_right(engine, game, lies):
    board, turns = replace(game[0], lies=lies), game[1]
    solution = work_out(Problem(board, tuple(turns)), Solver(engine))
    for number, step in enumerate(solution.steps, 1):
        known = [fact for used in step.uses for fact in solution.steps[used - 1].facts]
        left = [
            c
            for c in twin.fitting(board, [turns[n - 1] for n in step.turns])
            if all(obeys(c, f) for f in known)
        ]
        assert (
            not left if step.contradiction else all(obeys(code, fact) for code in left for fact in step.facts)
        )
        assert all(used < number for used in step.uses)
        assert re.fullmatch(r"[A-Z\d].*[^ ]\.", step.text)
    codes = twin.fitting(board, turns)
    assert solution.is_contradictory == (not codes)
    assert solution.code == (codes[0] if len(codes) == 1 else None)
    if codes:
        facts = [fact for step in solution.steps for fact in step.facts]
        left = [code for code in twin.codes(board) if all(obeys(code, fact) for fact in facts)]
        assert settled(board, left) == settled(board, codes)
    assert solution.difficulty == ["easy", "medium", "hard"][min(widest(board, turns), 3) - 1]


def test_step_tells_one_step_at_a_time(run, write):
    out = run(typed=f"load('{write(LOCK)}').\nstep.\nboard.\nstep.\nundo.\nstep.\n").out
    assert re.findall(r"Step (\d)", out) == ["1", "2", "1"]
    assert "042" not in out


def test_a_side_condition_is_a_clue(run):
    flags = (
        "--pegs",
        3,
        "--colors",
        "0-9",
        "--clue",
        "123 2 0",
        "--clue",
        "456 0 0",
        "--given",
        "sum(Code,#=,14)",
    )
    result = json.loads(run("explain", *flags, "--format", "json").out)
    assert result["code"] == ["9", "2", "3"]
    assert [1] in [step["givens"] for step in result["steps"]]


def test_an_explanation_says_when_time_ran_out(run):
    clues = (
        "--clue",
        "1111222233334444 0 0",
        "--clue",
        "5566778899556677 3 5",
        "--clue",
        "5678956789567895 4 6",
    )
    result = run("explain", *clues, "--colors", 9, "--time-limit", 1e-9)
    assert result.code == 3
    assert "Time ran out" in result.out


def test_a_board_too_large_for_the_sweep_is_explained(run):
    result = run("explain", "--clue", "11223344 0 0", "--colors", 9, "--time-limit", 600)
    assert result.code == 0
    assert "1, 2, 3 and 4 are out" in result.out


@pytest.mark.slow
@pytest.mark.parametrize(("difficulty", "widths"), [("easy", [1]), ("medium", [2]), ("hard", range(3, 9))])
def test_puzzles_have_the_grade_and_the_secret_asked_for(difficulty, widths, run, write):
    flags = "--pegs", 3, "--colors", "0-9", "--secret", "047", "--count", 3, "--words", "--seed", 1
    reports = list(mastermind.check_file(write(run("puzzle", *flags, "--difficulty", difficulty).out)))
    assert len({frozenset(report.turns) for report in reports}) == 3
    for report in reports:
        assert twin.fitting(report.board, report.turns) == [tuple("047")]
        assert widest(report.board, report.turns) in widths


@pytest.mark.parametrize("colors", ["1", "2", "0-9", "A-C", "red,", "1-12"])
@pytest.mark.parametrize("pegs", [1, 2, 3])
@pytest.mark.parametrize("form", [[], ["--words"], ["--format", "json"]])
def test_solve_reads_back_whatever_puzzle_prints(colors, pegs, form, run, write):
    command = "puzzle", "--pegs", pegs, "--colors", colors, "--seed", 3
    answer = json.loads(run(*command, "--answer", "--format", "json").out)["secret"]
    assert json.loads(run("solve", write(run(*command, *form).out), "--format", "json").out)["codes"] == [
        answer
    ]


@pytest.mark.slow
def test_a_grade_out_of_reach_is_said_to_be(run):
    result = run("puzzle", "--pegs", 1, "--colors", 3, "--difficulty", "hard")
    assert result.code == 3
    assert "found no hard puzzle" in result.err
    assert "were easy" in result.err


def test_the_sheet_keeps_text_as_text(run):
    page = run("puzzle", "--colors", "<b>,é,c,d", "--count", 2, "--format", "html").out
    assert page.startswith("<!doctype html>")
    assert "<b>," not in page
    assert page.count("&lt;b&gt;") > 2
    assert page.count("<h2>Puzzle") == 4


def told(game, board):
    turns = [(guess, tuple(map(int, score))) for guess, score in (turn.split(":") for turn in game.split())]
    return " ".join(step.text for step in mastermind.explain(turns, board).steps)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("915:10 241:12", "has three right digits, so 1, 2 and 4 are in"),
        (
            "610:00 873:10 914:02 437:01",
            "That cannot be the 7 (4 has that place) or the 3 (9 has that place)",
        ),
        ("153:02 415:01 279:01 023:02", "2 + 1 = 3 right digits, and no digit in common"),
        ("153:02 415:01 279:01 023:02", "They have no 0, 4, 6 or 8, so those are out"),
        (
            "8502:02 0654:02 8425:11 3284:01 9185:10",
            "Both have 2, 4 and 8, so the only difference is 5 against 3",
        ),
        (
            "8453:01 8024:21 3724:12 3576:10",
            "at least two digits are counted twice. They share only 2 and 4",
        ),
    ],
)
def test_a_step_names_the_digits_that_it_is_about(game, words):
    pegs = game.index(":")
    assert words in told(game, Board(pegs, "0-9", repeats=False))


@pytest.mark.slow
def test_random_puzzles_are_told_in_short_steps_and_seldom_suppose():
    boards = [Board(3, "0-9"), Board(4, "0-9", repeats=False), Board()]
    puzzles = [mastermind.puzzle(board, seed=seed) for board in boards for seed in range(30)]
    solutions = [mastermind.explain(puzzle.turns, puzzle.board).steps for puzzle in puzzles]
    assert max(len(step.text.split()) for steps in solutions for step in steps) <= 60
    assert sum(any(step.technique == "cases" for step in steps) for steps in solutions) <= len(puzzles) / 6


@pytest.mark.slow
def test_a_booklet_keeps_the_puzzles_that_were_found(run):
    result = run(
        "puzzle",
        "--pegs",
        1,
        "--colors",
        3,
        "--difficulty",
        "hard,easy",
        "--format",
        "html",
        "--no-solutions",
    )
    assert result.code == 3
    assert result.out.count("<h2>Puzzle") == 1


def test_a_sheet_of_ones_own_puzzle_states_its_rules(run, write):
    page = run("explain", write(f"{LOCK}The last digit is even.\n"), "--format", "html", "--title", "<A>").out
    for part in (
        "&lt;A&gt;",
        "The last digit is even.",
        "If the code were 011, the clue 200 would say: One digit",
    ):
        assert part in page


def test_a_code_of_one_colour_is_told_in_whole_sentences():
    assert told("012:00 356:00 789:00", Board(3, "0-9")).endswith("times. So 4 is first, second and third.")


def test_a_puzzle_with_several_answers_gets_no_sheet(run, write):
    assert run("explain", write("682 1 0\n614 0 1\n"), "--format", "html")[:2] == (1, "")
