"""One property that draws every feature at once, and holds all that is said of a game to the twin.

CASES=50000 pytest -n auto tests/test_random_games.py is the long run.
"""

import json
import os
from dataclasses import dataclass, replace
from itertools import product
from random import Random

import pytest
import twin

import mastermind
from mastermind import Board, InputError, OutOfTime, Score, Turn
from mastermind.counting.blockwise import count_by_blocks, count_pegs
from mastermind.counting.estimates import estimate
from mastermind.deadline import Deadline
from mastermind.logs.options import ReadOptions
from mastermind.logs.reading import read_one_game
from mastermind.model.choice import Solver
from mastermind.puzzles.difficulty import Wishes, make_puzzles
from mastermind.puzzles.solution import work_out
from mastermind.reports.check import check_game
from mastermind.strategy.advice import advise
from mastermind.strategy.position import Position

CASES, CHUNK = int(os.environ.get("CASES", 250)), 50

# Each side condition on Code, beside what it means. Some are constraints, and some only run on values.
CONDITIONS = {
    "all_different(Code)": lambda code: len(set(code)) == len(code),
    "msort(Code,Code)": lambda code: code == sorted(code),
    "sum(Code,#>,4)": lambda code: sum(code) > 4,
    "(sum_list(Code,S), S mod 2 =:= 0)": lambda code: sum(code) % 2 == 0,
    "\\+ member(2,Code)": lambda code: 2 not in code,
    "memberchk(1,Code)": lambda code: 1 in code,
    "reverse(Code,Code)": lambda code: code == code[::-1],
    "(Code = [A|_], last(Code,B), A \\== B)": lambda code: code[0] != code[-1],
    "(Code = [A|_], (A > 1 -> member(1,Code) ; true))": lambda code: 1 in code,
    "(sort(Code,Set), length(Set,2))": lambda code: len(set(code)) == 2,
    "(once(member(A,Code)), A #> 1)": lambda code: code[0] > 1,
    "(max_list(Code,M), M #\\= 3)": lambda code: max(code) != 3,
}


@dataclass(frozen=True)
class Case:
    board: Board
    turns: tuple
    givens: tuple
    secret: tuple | None = None

    def codes(self):
        return [code for code in twin.fitting(self.board, self.turns) if not self.broken_by(code)]

    def broken_by(self, code):
        numbers = list(map(int, code))
        return [n for n, goal in enumerate(self.givens, 1) if not CONDITIONS[goal](numbers)]

    def only(self, turns, givens):
        """What these clues say. The turns that are left out may hold the wrong scores."""
        least, most = self.board.lies
        board = replace(self.board, lies=(max(least - len(self.turns) + len(turns), 0), most))
        return Case(board, tuple(self.turns[n - 1] for n in turns), tuple(self.givens[n - 1] for n in givens))

    def until(self, turn):
        return self.only(range(1, turn + 1), range(1, len(self.givens) + 1))

    def with_turn(self, number, *new):
        return replace(self, turns=(*self.turns[: number - 1], *new, *self.turns[number:]))

    def facts(self):
        board = self.board
        return "\n".join(
            [
                *([f"code_list('{' '.join(map(''.join, board.listed))}')."] if board.codes else []),
                f"game(g). pegs({board.pegs}). colors({len(board.colors)}). lies({board.lies}).",
                f"repeats({str(board.repeats).lower()}). scoring('{board.scoring}').",
                *([f"secret([{','.join(self.secret)}])."] if self.secret else []),
                *(f"given(Code, {goal})." for goal in self.givens),
                *(f"turn([{','.join(guess)}], {score})." for guess, score in self.turns),
                "",
            ]
        )


def draw(rng):
    pegs, colors = rng.randint(2, 3), rng.randint(2, 4)
    lies = rng.choice([0, 0, 0, 1, 2, (1, 1), (1, 1), (1, 2), (2, 2)])
    board = Board(pegs, colors, 10, colors < pegs or rng.random() < 0.7, rng.choice(twin.SCORINGS), lies)
    if rng.random() < 0.2:
        board = replace(board, codes=rng.sample(twin.codes(board), rng.randint(2, board.size)))
    secret, turns = rng.choice(twin.codes(board)), []
    for _ in range(rng.randint(1, 4)):
        guess = tuple("-" if rng.random() < 0.05 else rng.choice(board.colors) for _ in range(pegs))
        scored = rng.choice(twin.codes(board)) if rng.random() < 0.3 else secret
        numbers = twin.score(scored, guess, board.scoring)
        turns.append(Turn(guess, Score(*(None if rng.random() < 0.08 else number for number in numbers))))
    givens = tuple(rng.sample(sorted(CONDITIONS), rng.choice([0, 0, 1, 1, 2])))
    return Case(board, tuple(turns), givens, secret if rng.random() < 0.3 else None)


def scores_of(board):
    """All that some guess gets from some secret, given enough colours."""
    codes = list(product("abcd"[: board.pegs + 1], repeat=board.pegs))
    return {twin.score(secret, guess, board.scoring) for secret in codes[:28] for guess in codes}


def assert_counts(case, report, codes):
    assert report.verdict == ("ambiguous" if codes[1:] else "unique" if codes else "contradictory")
    assert report.count == len(codes)
    assert report.count_exact is True
    assert report.code in (codes or [None])
    assert report.remaining == [len(case.until(n).codes()) for n in range(1, len(case.turns) + 1)]


def assert_play(case, report):
    numbered = list(enumerate(case.turns, 1))
    assert report.won_at == next((n for n, turn in numbered if turn.score.exact == case.board.pegs), None)
    for number, (guess, _) in numbered:
        if guess in twin.codes(case.board):
            assert (number in report.ruled_out_guesses) == (guess not in case.until(number - 1).codes())


def assert_secret(case, report, codes):
    assert report.ok == (case.secret in codes if case.secret else bool(codes))
    if case.secret:
        wrong = [
            n for n, turn in enumerate(case.turns, 1) if not twin.fits(case.secret, turn, case.board.scoring)
        ]
        assert [found.turn for found in report.wrong_scores] == wrong
        assert report.broken_givens == case.broken_by(case.secret)


def assert_spare(case, report, codes):
    assert report.spare_clues == [
        n for n in range(1, len(case.turns) + 1) if case.with_turn(n).codes() == codes
    ]


def assert_conflict(case, report):
    turns, givens = report.conflict, report.conflict_givens
    assert not case.only(turns, givens).codes()
    assert all(case.only(set(turns) - {turn}, givens).codes() for turn in turns)
    assert all(case.only(turns, set(givens) - {given}).codes() for given in givens)
    first = next(n for n in range(len(case.turns) + 1) if not case.until(n).codes())
    assert report.first_conflict == (first or None)


def assert_repairs(case, report):
    mending = [
        (number, score)
        for number, (guess, _) in enumerate(case.turns, 1)
        for score in scores_of(case.board) | {repair.score for repair in report.repairs}
        if case.with_turn(number, Turn(guess, score)).codes()
    ]
    assert report.repairs == sorted(mending)
    if not case.board.lies.most:
        free = case.only([], range(1, len(case.givens) + 1)).codes()
        misfits = (sum(not twin.fits(code, turn, case.board.scoring) for turn in case.turns) for code in free)
        assert report.fewest_changes == min(misfits, default=None)


def assert_cures(case, report):
    for scoring in set(twin.SCORINGS) - {"exact-only", case.board.scoring}:
        codes = replace(case, board=replace(case.board, scoring=scoring)).codes()
        fits = case.board.scoring != "exact-only" and (case.secret in codes if case.secret else bool(codes))
        assert (f"--scoring {scoring}" in report.fits_if) == fits


def assert_steps(case, solution, codes):
    for step in solution.steps:
        known = [fact for used in step.uses for fact in solution.steps[used - 1].facts]
        left = [c for c in case.only(step.turns, step.givens).codes() if all(twin.obeys(c, f) for f in known)]
        assert not left if step.contradiction else all(twin.obeys(c, f) for c in left for f in step.facts)
    assert solution.is_contradictory == (not codes)
    assert solution.code == (codes[0] if len(codes) == 1 else None)


def assert_query(case, path, codes):
    goal = f"load('{path}'), findall(_C, consistent(_C), Codes), count(N)"
    goal += ", aggregate_all(count, (consistent([_A|_]), _A #> 1), Some)"
    [answer] = mastermind.query(goal)
    assert json.loads(answer["Codes"]) == [list(map(int, code)) for code in codes]
    assert answer["N"] == str(len(codes))
    assert answer["Some"] == str(sum(code[0] != "1" for code in codes))


def assert_ways_of_large_boards(problem, codes):
    """They do not know how large a board is, so a small one tests them. They take no list of codes."""
    board = problem.board
    if board.codes:
        return
    assert count_by_blocks(problem, Deadline()) == len(codes)
    pegs = [[sum(code[at] == color for code in codes) for color in board.colors] for at in range(board.pegs)]
    assert count_pegs(problem, Deadline()).tolist() == pegs
    assert estimate(problem, Deadline()) == (len(codes), True)


def assert_hint(case, problem, codes):
    board, rows = case.board, case.board.guesses - len(case.turns)
    if board.codes and 0 < len(codes) < 9 and board.size <= 25 and not board.lies.most:
        outcomes = twin.outcomes_in_time(board, twin.codes(board), codes, rows)
        assert outcomes[advise(Position.of(problem)).guess] == min(outcomes.values())


def assert_puzzle(case, blank, rng, solver):
    if not case.only([], range(1, len(case.givens) + 1)).codes() or len(case.givens) > 1:
        return
    try:
        [made] = make_puzzles(blank, Wishes(), 1, rng, solver._replace(time_limit=0.1))
    except OutOfTime:  # some side conditions are spare in every puzzle
        return
    except InputError:  # of two codes, the other's only false score would be a win
        assert case.board.size == 2
        assert case.board.lies.most > 0
        return
    puzzle = replace(case, turns=tuple(made.turns))
    assert puzzle.codes() == [made.answer]
    assert all(puzzle.with_turn(n).codes() != [made.answer] for n in range(1, len(made.turns) + 1))


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, CASES, CHUNK))
def test_all_that_is_said_of_a_game_is_true(first, write, monkeypatch):
    monkeypatch.setattr("mastermind.prolog.values._MANY", 3)  # so that the sweep finishes some listings
    for seed in range(first, first + CHUNK):
        rng = Random(seed)
        case, solver = draw(rng), Solver(rng.choices(["sweep", "auto", "csp", "cpsat"], [12, 4, 1, 1])[0])
        print(f"seed {seed}, {solver.engine}:\n{case.facts()}")
        path, codes = write(case.facts()), case.codes()
        game = read_one_game(str(path), ReadOptions())
        report = check_game(game, solver, find_spare=True)
        assert_counts(case, report, codes)
        assert_play(case, report)
        assert_secret(case, report, codes)
        if codes:
            assert_spare(case, report, codes)
        elif len(case.turns) >= case.board.lies.least:
            assert_conflict(case, report)
            assert_repairs(case, report)
            assert_cures(case, report)
        else:
            assert report.conflict == []
            assert report.repairs == []
        assert_steps(case, work_out(game.problem, solver), codes)
        assert_query(case, path, codes)
        assert_ways_of_large_boards(game.problem, codes)
        assert Position.of(game.problem).codes == codes
        assert_hint(case, game.problem, codes)
        if seed % 10 == 0:
            assert_puzzle(case, replace(game.problem, turns=()), rng, solver)


@pytest.mark.slow
def test_reports_do_not_depend_on_the_jobs(run, write, monkeypatch):
    monkeypatch.setattr("mastermind.reports.batch._SERIAL_SECONDS", -1)
    deep = [f"game(deep). given([A,_,_,_], A{' + 1' * terms} #> 603).\n" for terms in (600, 1500)]
    path = write("".join([*(draw(Random(seed)).facts() for seed in range(CASES // 10)), *deep]))
    one, two = (run("check", path, "--format", "json", "--jobs", jobs).out for jobs in (1, 2))
    assert one == two
    assert [json.loads(line)["verdict"] for line in one.splitlines()[-2:]] == ["ambiguous", "malformed"]
