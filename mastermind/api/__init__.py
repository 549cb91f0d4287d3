"""The functions of the Python API. `import mastermind` gives them all; docs/api.md has examples."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import mastermind.prompt.commands  # noqa: F401 (a query may call them)
from mastermind.counting import count_codes
from mastermind.counting.counts import Count
from mastermind.errors import InputError, quoted
from mastermind.game import Board, Code, Score, Settings, Turn
from mastermind.game.codelist import spelt
from mastermind.grading.players import Attempt
from mastermind.logs.games import RecordedGame as LoggedGame
from mastermind.logs.printed.asides import guess_of
from mastermind.logs.reading import read_games
from mastermind.logs.records import ReadOptions
from mastermind.model.choice import DEFAULT_TIME_LIMIT, Solver
from mastermind.model.problem import Problem
from mastermind.notation.codes import Written, read_code, read_legal_code, score_written, split_code
from mastermind.notation.drawing import as_html, brief
from mastermind.notation.scores import WrittenScore, score_on
from mastermind.notation.words import plural
from mastermind.prolog.game.givens import compile_given, given_from_flag
from mastermind.prolog.parser import read_term
from mastermind.prolog.query import answers
from mastermind.prompt.console import Script
from mastermind.prompt.session import Halt, Session
from mastermind.prompt.state import State
from mastermind.puzzles.difficulty import Wishes, make_puzzles
from mastermind.puzzles.setting import Puzzle
from mastermind.puzzles.solution import DIFFICULTIES, Difficulty, work_out
from mastermind.reasoning.verdict import Listing
from mastermind.reports.check import Report, check_game
from mastermind.reports.formats import to_json
from mastermind.reports.puzzles import solution_fields
from mastermind.reports.review import Review, review_game
from mastermind.strategy.catalog import Following, strategy_named
from mastermind.strategy.evaluation import Evaluation, evaluate_all, evaluate_sample
from mastermind.strategy.position import Position, Strategy
from mastermind.strategy.trees import Tree

if TYPE_CHECKING:
    from mastermind.model.cpsat.student import Model

CodeLike = str | Sequence[str | int]  # "1122", "red red blue" or [1, 1, 2, 2]
TurnLike = tuple[CodeLike, tuple[int | None, int | None] | int]
BoardLike = Board | str  # or a preset's name

_CLASSIC = Board()


class Game:
    """Holds a secret for an agent to guess, as a code with `guess` or in its own words with `step`."""

    def __init__(
        self, board: BoardLike = _CLASSIC, *, secret: CodeLike | None = None, seed: int | None = None
    ) -> None:
        self.board = _board(board)
        if self.board.lies.most:
            raise InputError("a Game gives only true scores: use a board without lies")
        chosen = None if secret is None else read_legal_code(_written(secret), self.board)
        self._attempt = Attempt(chosen or self.board.random_code(Random(seed)))

    def guess(self, code: CodeLike) -> Score:
        if self.over:
            raise InputError("this game is over")
        guess = read_legal_code(_written(code), self.board)
        self._attempt.moves.append(turn := Turn(guess, self.board.score(self._attempt.secret, guess)))
        return turn.score

    def step(self, text: str) -> str:
        """Plays the guess that an agent's message ends on, and gives the reply as text."""
        if self.over:
            raise InputError("this game is over")
        if guess := guess_of(text, self.board):
            exact, near = self.guess(guess)
            reply = f"{' '.join(guess)} scores {exact} exact" + (
                "." if near is None else f" and {near} {self.board.rule.second}."
            )
        else:
            self._attempt.moves.append(f"(no guess) {' '.join(text.split())[-200:]}")
            reply = f"That has no clear guess, and costs a turn. {self._how_to_guess}"
        left = self.board.guesses - len(self._attempt.moves)
        return f"{reply} {'You won.' if self.won else f'Turns left: {left}.' if left else 'You lost.'}"

    @property
    def rules(self) -> str:
        """The game in plain text, to open an agent's prompt with."""
        board = self.board
        repeats = "A colour may be used more than once" if board.repeats else "No code uses a colour twice"
        repeats = (
            f"It and each guess are one of: {', '.join(map(spelt, board.listed))}" if board.codes else repeats
        )
        return (
            f"Find my secret code of {plural(board.pegs, 'peg')}, each one of these colours: "
            f"{' '.join(board.colors)}. "
            f"{repeats}. You have {plural(board.guesses, 'turn')}. Each guess gets a score, which is "
            f"{board.rule.meaning}; the first number is called exact. {self._how_to_guess}"
        )

    @property
    def _how_to_guess(self) -> str:
        colors = self.board.colors
        example = " ".join(
            next(iter(self.board.listed), ()) or (colors[at % len(colors)] for at in range(self.board.pegs))
        )
        return f"End your message with your guess, like this: Guess: {example}"

    def save(self, path: str | os.PathLike[str], **labels: object) -> None:
        """Appends the game as one line of JSON. `model`, `player` and `student` are what --by groups by."""
        fields = self._attempt.log(self.board)
        if taken := labels.keys() & fields.keys():
            raise InputError(f"{quoted(min(taken))} is a part of the game, and cannot be a label")
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(f"{to_json({**labels, **fields})}\n")

    @property
    def turns(self) -> list[Turn]:
        return self._attempt.turns

    @property
    def invalid_guesses(self) -> int:
        return len(self._attempt.moves) - len(self.turns)

    @property
    def won(self) -> bool:
        return self._attempt.won

    @property
    def over(self) -> bool:
        return self.won or len(self._attempt.moves) >= self.board.guesses

    def __repr__(self) -> str:
        return brief(
            "Game", self.board, self.turns, (), "won" if self.won else "lost" if self.over else "open"
        )

    def _repr_html_(self) -> str:
        return as_html(repr(self), self.turns)


Clues = Iterable[TurnLike] | Report | Puzzle | LoggedGame | Game


def score(secret: CodeLike, guess: CodeLike, *, scoring: str = "standard") -> Score:
    """The score of `guess`. Any symbols will do."""
    one, other = _written(secret), _written(guess)
    pegs = next((len(code) for code in (secret, guess) if not isinstance(code, str)), None)
    return score_written(one, other, Settings(pegs=pegs, scoring=scoring))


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
    return iter(Listing(_problem(turns, board, givens), limit, Solver(engine, time_limit)))


def build_model(turns: Clues = (), board: BoardLike | None = None, *, givens: Iterable[str] = ()) -> "Model":
    """The CP-SAT model that the engine builds, with one solution for each code that fits."""
    from mastermind.model.cpsat.student import Model

    return Model(_problem(turns, board, givens))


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
        game.secret = read_code(_written(secret), game.board)
    return check_game(game, Solver(engine, time_limit))


def read(
    source: str | os.PathLike[str],
    board: BoardLike | None = None,
    *,
    examples: Iterable[str] = (),
    accept_reading: bool = False,
) -> Iterator[LoggedGame]:
    """The games of a text, or of a `Path`, unchecked. One that could not be read raises InputError."""
    options = _reading(board, examples, accept_reading)
    if isinstance(source, str):
        source, options = "text", options._replace(text=source, encoding="utf-8")
    return (game.require_readable() for game in read_games([os.fspath(source)], options))


def check_file(
    path: str | os.PathLike[str],
    board: BoardLike | None = None,
    *,
    examples: Iterable[str] = (),
    accept_reading: bool = False,
    engine: str = "auto",
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Iterator[Report]:
    """A report for each game in a file or folder. Without `board`, it is as stated there or inferred."""
    options = _reading(board, examples, accept_reading)
    return (check_game(game, Solver(engine, time_limit)) for game in read_games([os.fspath(path)], options))


def next_guess(
    turns: Clues, board: BoardLike | None = None, *, strategy: str = "best", seed: int | None = None
) -> Code:
    """What a strategy plays after these turns."""
    problem = _problem(turns, board)
    return strategy_named(strategy, problem.board)(Position.of(problem, Random(seed)))


def evaluate(
    strategy: str | Strategy | Tree,
    board: BoardLike | None = None,
    *,
    sample: int | None = None,
    seed: int | None = None,
    jobs: int = 1,
) -> Evaluation:
    """Plays a strategy against every secret, or against a `sample` of that many. A tree has its own board."""
    board = None if board is None else _board(board)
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


def review(
    turns: Clues,
    board: BoardLike | None = None,
    *,
    seed: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Review:
    """Each turn's bits, luck and skill, and the best guess that there was."""
    return review_game(_recorded(turns, board), Random(seed), Solver("auto", time_limit))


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


def puzzle(
    board: BoardLike = _CLASSIC,
    *,
    givens: Iterable[str] = (),
    clues: int | None = None,
    difficulty: Difficulty | None = None,
    secret: CodeLike | None = None,
    seed: int | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Puzzle:
    """A puzzle with one answer and no spare clue."""
    board = _board(board)
    if difficulty not in (None, *DIFFICULTIES):
        raise InputError(
            f"there is no difficulty {quoted(difficulty)}: choose from {', '.join(DIFFICULTIES)}"
        )
    wishes = Wishes(clues, difficulty, None if secret is None else read_legal_code(_written(secret), board))
    return next(
        make_puzzles(_problem((), board, givens), wishes, 1, Random(seed), Solver("auto", time_limit))
    )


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
    session = Session(Script(), State("toplevel", _problem(turns, board, givens), Solver("auto", time_limit)))
    with suppress(Halt):
        for path in [consult] if isinstance(consult, str | os.PathLike) else consult:
            session.consult(Path(path))

    def until_halt() -> Iterator[dict[str, str]]:
        with suppress(Halt):
            yield from (answer.values() for answer in answers(session.machine(), sentence))

    return until_halt()


def _board(board: BoardLike) -> Board:
    if not isinstance(board, Board | str):
        raise TypeError(f"a board is a Board or a preset's name, not {quoted(board)}")
    return Board.preset(board) if isinstance(board, str) else board


def _reading(board: BoardLike | None, examples: Iterable[str], accept_reading: bool) -> ReadOptions:
    turns = (examples,) if isinstance(examples, str) else tuple(examples)
    settings = Settings.of(_board(board)) if board else Settings()
    return ReadOptions(settings, examples=turns, accepts_reading=accept_reading)


def _plain(value: Any) -> Any:
    """A NumPy array or number as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def _written(code: CodeLike) -> Written:
    code = _plain(code)
    if not isinstance(code, Sequence):
        raise InputError(
            f"a code is a string or a list, not {quoted(code)}: a number would lose a leading zero"
        )
    return split_code(code) if isinstance(code, str) else tuple(map(str, code))


def _problem(turns: Clues, board: BoardLike | None, givens: Iterable[str] = ()) -> Problem:
    return _recorded(turns, board, givens).problem


def _recorded(turns: Clues, board: BoardLike | None, givens: Iterable[str] = ()) -> LoggedGame:
    """A game brings its own board, unless another is given, and its own side conditions."""
    facts = [given_from_flag(goal) for goal in ([givens] if isinstance(givens, str) else givens)]
    secret = turns.secret if isinstance(turns, LoggedGame | Report) else None
    if isinstance(turns, Report) and turns.verdict == "malformed":
        raise InputError("this report is of a game that could not be read")
    if isinstance(turns, Report | Puzzle | LoggedGame):
        facts[:0] = [given.text for given in turns.givens]
    if isinstance(turns, Report | Puzzle | LoggedGame | Game):
        board = board or turns.board
        turns = turns.turns
    board = _board(_CLASSIC if board is None else board)
    conditions = tuple(compile_given(fact, board) for fact in facts)
    return LoggedGame("", "1", board, _turns(turns, board), secret, givens=conditions)


def _turns(turns: Iterable[TurnLike], board: Board) -> list[Turn]:
    pairs = list(turns)
    for turn in pairs:
        if not isinstance(turn, Sequence) or isinstance(turn, str) or len(turn) != 2:
            raise InputError(f"a turn is a guess and its score, such as ('1123', (0, 2)), not {quoted(turn)}")
    return [Turn(read_code(_written(guess), board), _score(_plain(given), board)) for guess, given in pairs]


def _score(given: tuple[int | None, int | None] | int, board: Board) -> Score:
    numbers = tuple(map(_plain, given)) if isinstance(given, Sequence) else (given, None)
    if len(numbers) != 2 or not all(n is None or (isinstance(n, int) and n >= 0) for n in numbers):
        raise InputError(f"a score is two whole numbers, such as (1, 0), not {quoted(given)}")
    return score_on(board, WrittenScore(numbers[0], numbers[1], "lone" if isinstance(given, int) else "pair"))
