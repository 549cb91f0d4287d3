"""Wrong scores, holes and colour names, from the outside."""

from random import Random

import pytest
import twin

import mastermind
from mastermind import Board, Score, Turn
from mastermind.logs.writing import transcript
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.prompt.state import State
from mastermind.prompt.steps.checking import check, check_in_full
from mastermind.prompt.steps.editing import add_turn
from mastermind.prompt.steps.playing import advance, play_guess
from mastermind.prompt.steps.setup import begin
from mastermind.puzzles.difficulty import Wishes, make_puzzles
from mastermind.strategy.position import Position

SMALL = Board(3, 4, guesses=20, lies=1)


def settled(state, step, *arguments):
    state, events = step(state, *arguments)
    while state.phase in ("show", "think"):
        state, more = advance(state)
        events += more
    return state, events


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_computer_wins_and_names_the_wrong_score(seed):
    rng, board = Random(seed), Board(lies=1)
    secret = board.random_code(rng)
    state, events = settled(State("codemaker", Problem(board)), advance)
    while state.phase != "over":
        score = twin.score(secret, state.guess)
        if len(state.problem.turns) == 1 and state.guess != secret:
            score = (0, 0) if score != (0, 0) else (1, 0)
        state, events = settled(state, add_turn, Turn(state.guess, mastermind.Score(*score)))
        assert [*state.position().codes] == twin.fitting(board, state.problem.turns) or state.phase == "over"
    assert state.problem.turns[-1].guess == secret
    assert [event[:19] for event in events if isinstance(event, str)] == ["Wrong score: turn 2"]


@pytest.mark.parametrize("adversarial", [False, True])
def test_the_computer_lies_no_more_than_it_may(adversarial):
    lies = []
    for seed in range(8):
        state = begin(State("codebreaker", Problem(SMALL), seed=seed, adversarial=adversarial))
        while state.phase != "over":
            state, _ = settled(state, play_guess, state.position().codes[0])
        lies.append(sum(twin.score(state.secret, guess) != score for guess, score in state.problem.turns))
    assert max(lies) == 1


def test_the_worst_case_is_that_of_a_plain_search():
    board = Board(2, 3, lies=1)
    codes = twin.fitting(board, [])
    answers = {twin.score(a, b) for a in codes for b in codes if a != b}

    def longest(turns):
        if not (alive := twin.fitting(board, turns)):
            return 0
        return 1 + max(longest([*turns, Turn(alive[0], mastermind.Score(*answer))]) for answer in answers)

    assert mastermind.evaluate("first", board).worst == longest([])
    assert mastermind.evaluate("best", board).worst <= longest([])


@pytest.mark.parametrize("seed", range(3))
def test_exactly_one_clue_of_a_puzzle_lies(seed):
    board = Board(3, 5, lies=(1, 1))
    [puzzle] = make_puzzles(Problem(board), Wishes(None, None, None), 1, Random(seed), Solver())
    turns = puzzle.problem.turns
    assert twin.fitting(board, turns) == [puzzle.answer]
    assert all(
        twin.fitting(board, turns[:at] + turns[at + 1 :]) != [puzzle.answer] for at in range(len(turns))
    )


@pytest.mark.parametrize(("lies", "ok"), [(0, False), (1, True)])
def test_a_recorded_secret_may_be_lied_about_as_the_file_allows(lies, ok, write):
    [report] = mastermind.check_file(write(f"lies({lies}).\nsecret([3,6,3,2]).\nturn([1,3,4,4],(0,2)).\n"))
    assert report.ok == ok
    assert [wrong.turn for wrong in report.wrong_scores] == [1]


@pytest.mark.parametrize("engine", ["cpsat", "csp", "sweep"])
@pytest.mark.parametrize(
    "text",
    [
        "23.. 1 0\n.45. 0 1\n",
        "guess,black,white\n23--,1,0\n-45-,0,1\n",
        "turn([2,3,-,-],(1,0)). turn([-,4,5,-],(0,1)).",
    ],
)
def test_a_hole_matches_nothing(text, engine, write):
    turns = [(tuple("23--"), (1, 0)), (tuple("-45-"), (0, 1))]
    fitting = [code for code in twin.fitting(Board(), []) if all(twin.score(code, g) == s for g, s in turns)]
    [report] = mastermind.check_file(write(text), engine=engine)
    assert report.count == len(fitting)
    assert Position(report.board, report.turns).codes == fitting
    assert transcript(Problem(report.board, tuple(report.turns))).startswith("mastermind_transcript(2)")


def test_a_full_stop_is_no_hole(write):
    [report] = mastermind.check_file(write("1234. 1 1\n1235. 1 0\n"))
    assert report.board.pegs == 4


def test_too_few_turns_are_blamed_and_no_score_is(run, write):
    result = run("check", write("lies(2-2). turn([1,1,2,2],(1,1))."))
    assert "error[contradiction]: no code fits the board: 1 turn cannot hold exactly 2" in result.out


CLASH = "0 2\n0 0\n1 0\n"


def test_the_one_repair_for_a_revealed_secret_is_its_true_scores(run, tmp_path):
    run("play", "codemaker", "--seed", 1, typed=f"{CLASH}secret([5,6,1,1]).\n1\nsave('game.pl').\n")
    [report] = mastermind.check_file(tmp_path / "game.pl")
    assert len(report.turns) == 3
    assert report.wrong_scores == []


@pytest.mark.parametrize("form", ["text", "html"])
def test_check_advises_no_repair_that_the_secret_denies(form, run, write):
    out = run(
        "check", write("secret([3,4,5,6]). turn([1,1,2,2],(1,0)). turn([2,2,1,1],(0,0))."), "--format", form
    ).out
    assert "for the recorded secret, turn 1 scores (0,0)" in out
    assert "it fits if" not in out


def test_why_keeps_the_numbers_of_the_waiting_menu():
    turns = (Turn(tuple("1122"), Score(2, 0)), Turn(tuple("2211"), Score(0, 0)))
    brief, _ = check(State("assistant", Problem(Board(), turns), is_brief=True))
    whole, _ = check_in_full(brief)
    assert len(whole.offers) > len(brief.offers)
    assert whole.offers[: len(brief.offers)] == brief.offers
