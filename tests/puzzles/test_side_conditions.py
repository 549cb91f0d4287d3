"""Steps that reason with side conditions, held to what each condition means in Python."""

import re
from itertools import combinations
from random import Random

import pytest
import twin
from twin import obeys

import mastermind
from mastermind import Board
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.prolog.game.givens import compile_given
from mastermind.puzzles.solution import work_out

CONDITIONS = {
    "My digits add up to 12": lambda a, b, c: a + b + c == 12,
    "The product of my digits is 24": lambda a, b, c: a * b * c == 24,
    "My first digit is odd": lambda a, b, c: a % 2 == 1,
    "I am even": lambda a, b, c: c % 2 == 0,
    "The last digit is 2 more than the first": lambda a, b, c: c == a + 2,
    "The first digit is greater than the last digit": lambda a, b, c: a > c,
    "The first two digits add up to the last digit": lambda a, b, c: a + b == c,
    "My digits go up": lambda a, b, c: a < b < c,
    "Exactly two digits are even": lambda a, b, c: a % 2 + b % 2 + c % 2 == 1,
    "I am in the 4 times table": lambda a, b, c: (10 * b + c) % 4 == 0,
    "I am a multiple of 7": lambda a, b, c: (100 * a + 10 * b + c) % 7 == 0,
    "The biggest digit is 7": lambda a, b, c: max(a, b, c) == 7,
    "My middle digit is a factor of 12": lambda a, b, c: b in (1, 2, 3, 4, 6),
}


def fitting(board, turns, sentences):
    codes = twin.fitting(board, turns)
    return [code for code in codes if all(CONDITIONS[each](*map(int, code)) for each in sentences)]


def assert_every_step_follows(board, turns, sentences, steps):
    for step in steps:
        known = [fact for used in step.uses for fact in steps[used - 1].facts]
        codes = fitting(board, [turns[n - 1] for n in step.turns], [sentences[n - 1] for n in step.givens])
        left = [code for code in codes if all(obeys(code, fact) for fact in known)]
        if step.contradiction:
            assert not left
        assert all(obeys(code, fact) for code in left for fact in step.facts), step.text
        assert re.fullmatch(r"[A-Z\d].*[^ ]\.", step.text)
        assert not re.search(r" [ ,.]|\bNone\b", step.text)


def codes_listed(turns, steps):
    """The most codes in one step that no clue shows."""
    shown = {"".join(turn.guess) for turn in turns}
    return max((len(set(re.findall(r"\b\d{3}\b", step.text)) - shown) for step in steps), default=0)


def grade_by_brute_force(board, turns, sentence):
    clues = [set(fitting(board, [], [sentence])), *(set(twin.fitting(board, [turn])) for turn in turns)]
    alive, widest, width = set(twin.codes(board)), 1, 1
    while len(alive) > 1:
        before = len(alive)
        for chosen in combinations(clues, width):
            left = alive.intersection(*chosen)
            for at in range(board.pegs):
                colors = {code[at] for code in left}
                alive = {code for code in alive if code[at] in colors}
            for color in board.colors:
                counts = {code.count(color) for code in left}
                alive = {code for code in alive if min(counts) <= code.count(color) <= max(counts)}
        widest, width = (max(widest, width), 1) if len(alive) < before else (widest, width + 1)
    return ["easy", "medium", "hard"][min(widest, 3) - 1]


@pytest.mark.slow
@pytest.mark.parametrize("sentence", CONDITIONS)
@pytest.mark.parametrize(("grade", "most_steps", "most_words"), [("easy", 6, 130), ("medium", 8, 220)])
def test_a_graded_riddle_is_reasoned_out(sentence, grade, most_steps, most_words):
    board = Board(3, "0-9", repeats=len(sentence) % 2 == 0)
    puzzle = mastermind.puzzle(board, givens=[sentence], difficulty=grade, seed=1)
    solution = work_out(puzzle.problem, Solver())
    assert fitting(board, puzzle.turns, [sentence]) == [puzzle.answer]
    assert solution.difficulty == grade == grade_by_brute_force(board, puzzle.turns, sentence)
    assert_every_step_follows(board, puzzle.turns, [sentence], solution.steps)
    assert codes_listed(puzzle.turns, solution.steps) <= 4
    assert len(solution.steps) <= most_steps
    assert sum(len(step.text.split()) for step in solution.steps) <= most_words


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_any_clues_and_conditions_are_explained_soundly(seed):
    rng = Random(seed)
    board, sentences = Board(3, "0-7", repeats=seed % 2 == 0), rng.sample(list(CONDITIONS), 1 + seed % 3 // 2)
    codes = twin.codes(board)
    secret = rng.choice(fitting(board, [], sentences[:1]) if seed % 4 else codes)
    guesses = rng.sample(codes, rng.randint(2, 4))
    turns = [mastermind.Turn(guess, board.score(secret, guess)) for guess in guesses]
    givens = tuple(compile_given(sentence, board) for sentence in sentences)
    solution, left = (
        work_out(Problem(board, tuple(turns), givens), Solver()),
        fitting(board, turns, sentences),
    )
    assert_every_step_follows(board, turns, sentences, solution.steps)
    assert codes_listed(turns, solution.steps) <= 4
    assert solution.code == (left[0] if len(left) == 1 else None)


def test_a_long_list_of_premises_is_cut_into_steps():
    turns = [("1241", (0, 2)), ("6313", (0, 2))]
    steps = mastermind.explain(turns, Board(), givens=["I am a multiple of 7"]).steps
    assert max(len(step.text.split()) for step in steps) <= 60


@pytest.mark.parametrize(
    ("game", "sentence", "repeats", "words"),
    [
        (
            "518:20 837:00",
            "The digits add up to 12",
            True,
            "1 and 5 are in, so the remaining digit must be 6",
        ),
        (
            "298:20 364:10",
            "The first digit is odd",
            True,
            "can only be 1, 3, 5, 7 or 9. So 2 is not first",
        ),
        ("721:20", "The first two digits add up to the last digit", False, "and no digit is repeated, so 1"),
        ("418:03", "I am a square number", False, "only one choice meets the condition: 8 is first"),
        ("812:10 625:02", "The digits add up to 17", False, "If the right digits are 2 and 6, the remaining"),
    ],
)
def test_a_step_says_how_the_condition_helps(game, sentence, repeats, words):
    turns = [(guess, tuple(map(int, score))) for guess, score in (turn.split(":") for turn in game.split())]
    steps = mastermind.explain(turns, Board(3, "0-9", repeats=repeats), givens=[sentence]).steps
    assert words in " ".join(step.text for step in steps)
