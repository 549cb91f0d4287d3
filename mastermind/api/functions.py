"""The functions of the Python API. `import mastermind` gives them all; docs/api.md has examples."""

import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import TYPE_CHECKING

import mastermind.prompt.commands  # noqa: F401 (a query may call them)
from mastermind.api.arguments import CLASSIC, BoardLike, CodeLike, TurnLike, board_of, turns_of, written
from mastermind.api.game import Game
from mastermind.counting import count_codes
from mastermind.counting.counts import Count
from mastermind.decoding import known_codec
from mastermind.errors import InputError, quoted
from mastermind.game import Board, Code, Score, Settings
from mastermind.logs.games import RecordedGame as LoggedGame
from mastermind.logs.options import ReadOptions
from mastermind.logs.reading import read_games
from mastermind.model.choice import DEFAULT_TIME_LIMIT, Solver
from mastermind.model.problem import Problem
from mastermind.notation.codes import read_code, read_legal_code, score_written
from mastermind.prolog.game.givens import compile_given, given_from_flag
from mastermind.prolog.parser import read_term
from mastermind.prolog.query import answers
from mastermind.prompt.console import Script
from mastermind.prompt.session import Halt, Session
from mastermind.prompt.state import State
from mastermind.prompt.steps.setup import resumed
from mastermind.puzzles.difficulty import Wishes, make_puzzles
from mastermind.puzzles.grades import DIFFICULTIES, Difficulty
from mastermind.puzzles.setting import Puzzle
from mastermind.puzzles.solution import work_out
from mastermind.reasoning.verdict import Listing
from mastermind.recursion import iterate_with_room, with_room_to_recurse
from mastermind.reports.check import check_game
from mastermind.reports.puzzles import solution_fields
from mastermind.reports.report import Report
from mastermind.reports.review import Review, review_game
from mastermind.strategy.catalog import StrategyLike, guess_by, strategy_for
from mastermind.strategy.evaluation import Evaluation, evaluate_all, evaluate_sample
from mastermind.strategy.position import Position
from mastermind.strategy.trees import Tree

if TYPE_CHECKING:
    from mastermind.model.cpsat.student import Model

AnyGame = Report | Puzzle | LoggedGame | Game
Clues = Iterable[TurnLike] | AnyGame


def score(secret: CodeLike, guess: CodeLike, *, scoring: str = "standard") -> Score:
    """The score of `guess`. Any symbols will do."""
    one, other = written(secret), written(guess)
    pegs = next((len(code) for code in (secret, guess) if not isinstance(code, str)), None)
    return score_written(one, other, Settings(pegs=pegs, scoring=scoring))


@with_room_to_recurse
def solve(
    turns: Clues,
    board: BoardLike | None = None,
    *,
    givens: Iterable[str] = (),
    limit: int | None = None,
    engine: str = "auto",
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Iterator[Code]:
    """The codes that fit, lazily. Raises OutOfTime rather than stop short in silence."""
    if limit is not None and limit < 0:
        raise InputError(f"a limit cannot be {limit}")
    problem = _problem(turns, board, givens)
    codes = iter(Listing(problem, limit, Solver(engine, time_limit)))
    # Only side conditions nest deeply, and making room for each code would double the time of a plain
    # listing.
    return iterate_with_room(codes) if problem.givens or problem.hard else codes


@with_room_to_recurse
def build_model(turns: Clues = (), board: BoardLike | None = None, *, givens: Iterable[str] = ()) -> "Model":
    """The CP-SAT model that the engine builds, with one solution for each code that fits."""
    from mastermind.model.cpsat.student import Model

    return Model(_problem(turns, board, givens))


@with_room_to_recurse
def count(
    turns: Clues,
    board: BoardLike | None = None,
    *,
    givens: Iterable[str] = (),
    engine: str = "auto",
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Count:
    """How many codes fit; a lower bound if time runs out."""
    solver, problem = Solver(engine, time_limit), _problem(turns, board, givens)
    return count_codes(solver.choose(problem.board, "survey"), problem, solver.deadline())


@with_room_to_recurse
def check(
    turns: Clues,
    board: BoardLike | None = None,
    *,
    givens: Iterable[str] = (),
    secret: CodeLike | None = None,
    engine: str = "auto",
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Report:
    """The verdict on one game, with the explanation of any contradiction."""
    if isinstance(turns, str | os.PathLike):
        raise InputError("check takes the turns of a game; check_file reads a file")
    game = _recorded(turns, board, givens)
    if secret is not None:
        game.secret = read_code(written(secret), game.board)
    return check_game(game, Solver(engine, time_limit))


@with_room_to_recurse
def read(
    source: str | os.PathLike[str],
    board: BoardLike | None = None,
    *,
    examples: Iterable[str] = (),
    accept_reading: bool = False,
    encoding: str | None = None,
) -> Iterator[LoggedGame]:
    """The games of a text, or of a `Path`, unchecked. One that could not be read raises InputError."""
    options = _reading(board, examples, accept_reading, encoding)
    if isinstance(source, str):
        source, options = "text", options._replace(text=source, encoding="utf-8")
    return iterate_with_room(game.require_readable() for game in read_games([os.fspath(source)], options))


@with_room_to_recurse
def check_file(
    path: str | os.PathLike[str],
    board: BoardLike | None = None,
    *,
    examples: Iterable[str] = (),
    accept_reading: bool = False,
    encoding: str | None = None,
    engine: str = "auto",
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Iterator[Report]:
    """A report for each game in a file or folder. Without `board`, it is as stated there or inferred."""
    options = _reading(board, examples, accept_reading, encoding)
    games = read_games([os.fspath(path)], options)
    return iterate_with_room(check_game(game, Solver(engine, time_limit)) for game in games)


@with_room_to_recurse
def next_guess(
    turns: Clues, board: BoardLike | None = None, *, strategy: StrategyLike = "best", seed: int | None = None
) -> Code:
    """What a strategy plays after these turns. A tree has its own board."""
    is_a_game = isinstance(turns, AnyGame)
    problem = _problem(turns, board if is_a_game else _board_for(strategy, board))
    player = strategy_for(strategy, problem.board)
    return guess_by(player, Position.of(problem, Random(seed)))


def evaluate(
    strategy: StrategyLike,
    board: BoardLike | None = None,
    *,
    sample: int | None = None,
    seed: int | None = None,
    jobs: int = 1,
) -> Evaluation:
    """Plays a strategy against every secret, or against a `sample` of that many. A tree has its own board."""
    board = _board_for(strategy, board)
    player = strategy_for(strategy, board)
    rng = Random(Random(seed).getrandbits(64))  # as on the command line, so that both meet the same secrets
    if sample is None:
        return evaluate_all(player, board, rng, jobs)
    if sample < 1:
        raise InputError(f"a sample has one game or more, not {sample}")
    return evaluate_sample(player, board, sample, rng, Solver(), jobs)


@with_room_to_recurse
def review(
    turns: Clues,
    board: BoardLike | None = None,
    *,
    seed: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Review:
    """Each turn's bits, luck and skill, and the best guess that there was."""
    return review_game(_recorded(turns, board), Random(seed), Solver("auto", time_limit))


@with_room_to_recurse
def explain(
    turns: Clues,
    board: BoardLike | None = None,
    *,
    givens: Iterable[str] = (),
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> SimpleNamespace:
    """A worked solution, with the fields of the command's JSON: steps, code, difficulty and whole."""
    fields = solution_fields(work_out(_problem(turns, board, givens), Solver("auto", time_limit)))
    steps = [SimpleNamespace(**{"contradiction": False, **step}) for step in fields.pop("steps")]
    return SimpleNamespace(steps=steps, **fields)


@with_room_to_recurse
def puzzle(
    board: BoardLike = CLASSIC,
    *,
    givens: Iterable[str] = (),
    clues: int | None = None,
    difficulty: Difficulty | None = None,
    secret: CodeLike | None = None,
    seed: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Puzzle:
    """A puzzle with one answer and no spare clue."""
    board = board_of(board)
    if difficulty not in (None, *DIFFICULTIES):
        raise InputError(
            f"there is no difficulty {quoted(difficulty)}: choose from {', '.join(DIFFICULTIES)}"
        )
    wishes = Wishes(clues, difficulty, None if secret is None else read_legal_code(written(secret), board))
    return next(
        make_puzzles(_problem((), board, givens), wishes, 1, Random(seed), Solver("auto", time_limit))
    )


@with_room_to_recurse
def query(
    goal: str,
    turns: Clues = (),
    board: BoardLike | None = None,
    *,
    givens: Iterable[str] = (),
    consult: Iterable[str | os.PathLike[str]] = (),
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Iterator[dict[str, str]]:
    """The answers to a Prolog goal, lazily. Each gives its variables' values as Prolog text."""
    sentence = read_term(goal)
    game = _recorded(turns, board, givens)
    session = Session(Script(), resumed(State("toplevel", game.problem, Solver("auto", time_limit)), game))
    with suppress(Halt):
        for path in [consult] if isinstance(consult, str | os.PathLike) else consult:
            session.consult(Path(path))

    def until_halt() -> Generator[dict[str, str], None, None]:
        with suppress(Halt):
            yield from (answer.values() for answer in answers(session.machine(), sentence))

    return iterate_with_room(until_halt())


def _board_for(strategy: StrategyLike, board: BoardLike | None) -> Board:
    return board_of(board or (strategy.board if isinstance(strategy, Tree) else CLASSIC))


def _reading(
    board: BoardLike | None, examples: Iterable[str], accept_reading: bool, encoding: str | None
) -> ReadOptions:
    turns = (examples,) if isinstance(examples, str) else tuple(examples)
    settings = Settings.of(board_of(board)) if board else Settings()
    return ReadOptions(
        settings, examples=turns, accepts_reading=accept_reading, encoding=known_codec(encoding)
    )


def _problem(turns: Clues, board: BoardLike | None, givens: Iterable[str] = ()) -> Problem:
    return _recorded(turns, board, givens).problem


def _recorded(turns: Clues, board: BoardLike | None, givens: Iterable[str] = ()) -> LoggedGame:
    """A game brings its side conditions and all else that is known of it; its board, unless one is given."""
    facts = [given_from_flag(goal) for goal in ([givens] if isinstance(givens, str) else givens)]
    game = LoggedGame("", "1", CLASSIC)
    if isinstance(turns, Report) and turns.verdict == "malformed":
        raise InputError("this report is of a game that could not be read")
    if isinstance(turns, Report | LoggedGame):
        game.secret, game.labels = turns.secret, turns.labels
        game.assumed = () if board else turns.assumed
    if isinstance(turns, Report | LoggedGame | Game):
        game.invalid_guesses = turns.invalid_guesses
    if isinstance(turns, Report | Puzzle | LoggedGame):
        facts[:0] = [given.text for given in turns.givens]
    if isinstance(turns, AnyGame):
        board, turns = board or turns.board, turns.turns
    game.board = board_of(CLASSIC if board is None else board)
    game.turns = turns_of(turns, game.board)
    game.givens = tuple(compile_given(fact, game.board) for fact in facts)
    return game
