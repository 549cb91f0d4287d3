"""The functions of the Python API. `import mastermind` gives them all; docs/api.md has examples."""

import os
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from mastermind.errors import InputError, quoted
from mastermind.game import Board, Code, Score, Settings, Turn
from mastermind.logs.games import Game
from mastermind.logs.reading import read_games
from mastermind.logs.records import ReadOptions
from mastermind.model.choice import DEFAULT_TIME_LIMIT, Solver
from mastermind.model.engine import Count
from mastermind.model.problem import Problem
from mastermind.notation.codes import Written, read_code, score_written, split_code
from mastermind.notation.scores import WrittenScore, score_on
from mastermind.reasoning.listing import Listing
from mastermind.reports.check import Report, check_game
from mastermind.strategy.catalog import Following, strategy_named
from mastermind.strategy.evaluation import Evaluation, evaluate_all, evaluate_sample
from mastermind.strategy.position import Position, Strategy
from mastermind.strategy.trees import Tree

CodeLike = str | Sequence[str | int]  # "1122", "red red blue" or [1, 1, 2, 2]
TurnLike = tuple[CodeLike, tuple[int | None, int | None] | int]

_CLASSIC = Board()


def score(secret: CodeLike, guess: CodeLike, *, scoring: str = "standard") -> Score:
    """The score of `guess`. Any symbols will do."""
    one, other = _written(secret), _written(guess)
    pegs = next((len(code) for code in (secret, guess) if not isinstance(code, str)), None)
    return score_written(one, other, Settings(pegs=pegs, scoring=scoring))


def solve(
    turns: Iterable[TurnLike],
    board: Board = _CLASSIC,
    *,
    limit: int | None = None,
    engine: str = "auto",
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Iterator[Code]:
    """The codes that fit, lazily. Raises OutOfTime rather than stop short in silence."""
    return iter(Listing(_problem(turns, board), limit, Solver(engine, time_limit)))


def count(
    turns: Iterable[TurnLike],
    board: Board = _CLASSIC,
    *,
    engine: str = "auto",
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Count:
    """How many codes fit; a lower bound if time runs out."""
    solver = Solver(engine, time_limit)
    return solver.choose(board, "survey").count(_problem(turns, board), solver.deadline())


def check(
    turns: Iterable[TurnLike],
    board: Board = _CLASSIC,
    *,
    secret: CodeLike | None = None,
    engine: str = "auto",
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Report:
    """The verdict on one game, with the explanation of any contradiction."""
    if isinstance(turns, str | os.PathLike):
        raise InputError("check takes the turns of a game; check_file reads a file")
    code = None if secret is None else read_code(_written(secret), board)
    return check_game(Game("", "1", board, _turns(turns, board), code), Solver(engine, time_limit))


def check_file(
    path: str | os.PathLike[str],
    board: Board | None = None,
    *,
    engine: str = "auto",
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Iterator[Report]:
    """A report for each game in a file or folder. Without `board`, it is as stated there or inferred."""
    options = ReadOptions(Settings.of(board) if board else Settings())
    return (check_game(game, Solver(engine, time_limit)) for game in read_games([os.fspath(path)], options))


def next_guess(
    turns: Iterable[TurnLike], board: Board = _CLASSIC, *, strategy: str = "best", seed: int | None = None
) -> Code:
    """What a strategy plays after these turns."""
    return strategy_named(strategy, board)(Position(board, _turns(turns, board), Random(seed)))


def evaluate(
    strategy: str | Strategy | Tree,
    board: Board | None = None,
    *,
    sample: int | None = None,
    seed: int | None = None,
    jobs: int = 1,
) -> Evaluation:
    """Plays a strategy against every secret, or against a `sample` of that many. A tree has its own board."""
    if isinstance(strategy, Tree):
        if board not in (None, strategy.board):
            raise InputError(f"the tree is for {strategy.board}")
        board, strategy = strategy.board, Following(strategy)
    board = board or _CLASSIC
    player = strategy_named(strategy, board) if isinstance(strategy, str) else strategy
    rng = Random(Random(seed).getrandbits(64))  # as on the command line, so that both meet the same secrets
    if sample is None:
        return evaluate_all(player, board, rng, jobs)
    if sample < 1:
        raise InputError(f"a sample has one game or more, not {sample}")
    return evaluate_sample(player, board, sample, rng, Solver(), jobs)


def _written(code: CodeLike) -> Written:
    if not isinstance(code, Sequence):
        raise InputError(
            f"a code is a string or a list, not {quoted(code)}: a number would lose a leading zero"
        )
    return split_code(code) if isinstance(code, str) else tuple(map(str, code))


def _problem(turns: Iterable[TurnLike], board: Board) -> Problem:
    return Problem(board, tuple(_turns(turns, board)))


def _turns(turns: Iterable[TurnLike], board: Board) -> list[Turn]:
    return [Turn(read_code(_written(guess), board), _score(given, board)) for guess, given in turns]


def _score(given: tuple[int | None, int | None] | int, board: Board) -> Score:
    numbers = tuple(given) if isinstance(given, Sequence) else (given, None)
    if len(numbers) != 2 or not all(n is None or (isinstance(n, int) and n >= 0) for n in numbers):
        raise InputError(f"a score is two whole numbers, such as (1, 0), not {quoted(given)}")
    return score_on(board, WrittenScore(numbers[0], numbers[1], "lone" if isinstance(given, int) else "pair"))
