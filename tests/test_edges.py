"""Promises at the edges of many parts, each of which a small slip would break."""

import statistics

import pytest

import mastermind
from mastermind import Board, OutOfTime, Score, limits
from mastermind.cli import solving
from mastermind.counting import count_codes
from mastermind.deadline import Deadline
from mastermind.logs.records import Diagnostic
from mastermind.logs.writing import transcript
from mastermind.model.choice import Solver
from mastermind.model.problem import Given, Problem
from mastermind.prolog.game.givens import compile_given, given_from_flag
from mastermind.prompt.edits import with_score
from mastermind.reasoning.conflicts import first_conflict
from mastermind.reasoning.hindsight import possible_scores
from mastermind.reasoning.repairs import find_repairs
from mastermind.reports.diagnostics import Repeats


def test_a_board_may_have_the_most_pegs_and_turns():
    assert Board(pegs=limits.PEGS, guesses=limits.TURNS).pegs == limits.PEGS


def test_a_dash_that_is_a_colour_is_no_hole():
    assert not Board(2, ["+", "-"], repeats=False).allows(("-", "-"))


def test_one_number_of_lies_in_a_file_is_an_upper_bound():
    [game] = mastermind.read("lies(1).\nturn([1,1,2,2],(0,1)).\n")
    assert game.board.lies == (0, 1)


def test_a_count_cut_short_is_not_exact():
    class Slow:
        def codes(self, problem, deadline):
            yield tuple("1234")
            raise OutOfTime

    problem = Problem(Board(), (mastermind.Turn(tuple("1122"), Score(1, 1)),))
    assert count_codes(Slow(), problem, Deadline(5)) == (1, False)


def test_givens_that_clash_alone_blame_no_turn():
    board, solver = Board(), Solver()
    givens = tuple(compile_given(given_from_flag(f"sum(Code,#=,{n})"), board) for n in (10, 11))
    problem = Problem(board, (mastermind.Turn(tuple("1122"), Score(1, 1)),), givens)
    assert first_conflict(solver.choose(board, "survey"), problem, solver.deadline()) == 0


def test_a_secret_that_does_not_fit_is_no_witness():
    report = mastermind.check([("1234", (4, 0))], secret="5555", engine="cpsat")
    assert report.verdict == "unique"


def test_per_slot_scoring_can_give_three_and_one():
    assert Score(3, 1) in possible_scores(Board(scoring="per-slot"))


def test_a_transcript_with_lies_is_of_format_two():
    assert transcript(Problem(Board(lies=1))).startswith("mastermind_transcript(2).")


def test_swapping_scores_leaves_a_lone_number(run, write):
    path = write("1122 1\n1344 0\n")
    assert run("solve", path, "--count", "--swap-scores").out == run("solve", path, "--count").out


def test_a_win_on_the_last_row_is_not_over_the_limit(run):
    result = run("evaluate", "--strategy", "first", "--pegs", 1, "--colors", 3, "--guesses", 3)
    assert "worst 3" in result.out
    assert "took more" not in result.out


def test_five_findings_of_a_kind_are_listed():
    found = [Diagnostic("bad-code", "error", line, "bad") for line in range(9)]
    assert len(list(filter(Repeats().admits, found))) == 5


def test_a_game_with_two_wrong_scores_says_so(run, write):
    out = run("check", write("1122 0 0\n1122 1 0\n1122 2 0\n")).out
    assert "at least 2 are wrong" in out


def test_dropping_a_turn_keeps_the_givens():
    problem = Problem(Board(), (mastermind.Turn(tuple("1122"), Score(1, 1)),), (Given("true", 1),))
    assert with_score(problem, 1, None) == Problem(Board(), (), problem.givens)


def test_the_last_turn_can_be_corrected_in_words(run, tmp_path):
    run("assist", typed="1122 1 0\nturn 1 should be (2,0)\nsave('out.pl').\n")
    assert "turn([1,1,2,2], (2,0))" in (tmp_path / "out.pl").read_text()


def test_a_crash_is_blamed_on_the_innermost_line(run, write):
    path = write("def score(secret, guess):\n    return helper()\ndef helper():\n    return 1 / 0\n", "s.py")
    assert "s.py:4" in run("grade", "scorer", f"{path.name}:score", "--pegs", 2, "--format", "json").out


def test_a_scorer_that_exits_is_told_where(run, write):
    path = write("def score(secret, guess):\n    raise SystemExit(3)\n", "s.py")
    assert "s.py:2" in run("grade", "scorer", f"{path.name}:score", "--pegs", 2, "--format", "json").out


def test_between_includes_its_upper_end():
    assert list(mastermind.query("between(1,3,3).")) == [{}]


def test_sorting_by_key_keeps_the_first_of_equals():
    assert list(mastermind.query("sort(1,@<,[f(1,a),f(1,b)],L).")) == [{"L": "[f(1,a)]"}]


def test_a_term_does_not_come_after_itself():
    assert list(mastermind.query("a @=< a.")) == [{}]


def test_a_range_inside_another_does_not_shorten_it():
    assert list(mastermind.query("X in 1..9 \\/ 2..3, X = 7.")) == [{"X": "7"}]


def test_running_out_of_time_exits_undecided(run, monkeypatch):
    def too_slow(*_):
        raise OutOfTime

    monkeypatch.setattr(solving, "count_codes", too_slow)
    assert run("solve", "--clue", "1122 1 0", "--count").code == 3


def test_a_count_of_none_exits_as_a_contradiction(run):
    assert run("solve", "--clue", "1122 0 0", "--clue", "1122 1 0", "--count").code == 1


def test_a_whole_list_does_not_hint_at_more(run):
    assert "More codes" not in run("solve", "--clue", "1234 4 0").err


def test_gradescope_refuses_two_subjects(run, write):
    subject = write("def score(secret, guess):\n    return 0, 0\n", "s.py").name + ":score"
    assert run("grade", "scorer", subject, subject, "--pegs", 2, "--format", "gradescope").code == 2


def test_the_standard_error_is_that_of_a_sample():
    evaluation = mastermind.Evaluation(Board(), {3: 1, 5: 1}, sampled=True)
    assert evaluation.standard_error == pytest.approx(statistics.stdev([3, 5]) / 2**0.5)


def test_givens_are_numbered_from_one():
    assert Problem(Board(), (), (Given("true", 1), Given("false", 0))).numbers([1]) == ([], [2])


def test_a_finished_search_for_repairs_says_so():
    [game], solver = mastermind.read("1122 0 0\n1122 1 0\n"), Solver()
    assert find_repairs(solver.choose(game.board, "survey"), game.problem, [1, 2], solver.deadline())[1]


def test_a_clash_outside_a_strict_game_is_no_failure(run):
    assert run("play", "codemaker", "--pegs", 1, "--colors", 2, typed="0 0\n0 0\n").code == 0
