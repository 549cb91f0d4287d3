"""The puzzles that `puzzle` prints: new ones, or the user's own after mending."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from mastermind.cli.one_game import secret_flag
from mastermind.cli.options import Options
from mastermind.cli.output import note, note_all
from mastermind.errors import InputError, OutOfTime
from mastermind.logs.games import RecordedGame
from mastermind.logs.reading import read_games
from mastermind.logs.titles import title_of
from mastermind.model.problem import Problem
from mastermind.notation.assumed_colors import board_for_secret
from mastermind.notation.codes import spell_code, split_code
from mastermind.prolog.game.givens import compile_given
from mastermind.puzzles.difficulty import Wishes, make_puzzles
from mastermind.puzzles.grades import Difficulty
from mastermind.puzzles.mending import Mended, NoSuchGrade, mend
from mastermind.puzzles.setting import Puzzle
from mastermind.reasoning.verdict import find_witness
from mastermind.reports.diagnostics import place, reading_notes
from mastermind.reports.findings import doubt_of_colors
from mastermind.reports.progress import progress

READY = "puzzles ready"
_NO_TIME = "time ran out; --time-limit allows more"


class MadePuzzle(NamedTuple):
    puzzle: Puzzle
    difficulty: Difficulty | None  # if one was asked for
    title: str | None = None


class Puzzles(NamedTuple):
    """Puzzles that may be made only as they are drawn."""

    found: Iterable[MadePuzzle]
    wanted: int  # fewer may be found


class PuzzleMaker:
    """Makes puzzles, and notes what it has changed or could not find."""

    def __init__(self, options: Options, secret: str | None, rng: Random) -> None:
        self._options, self._secret, self._rng = options, secret, rng

    def new(self, clues: int | None, grades: Sequence[Difficulty | None], count: int) -> Puzzles:
        """`count` new puzzles of each grade, on the stated board or else on one that holds the secret."""
        options, secret = self._options, self._secret
        if secret is None or options.settings.code_list:
            board = options.board
        else:
            board = board_for_secret(split_code(secret), options.settings)
        blank = Problem(board, givens=tuple(compile_given(text, board) for text in options.reading.givens))
        wishes = [Wishes(clues, difficulty, secret_flag(secret, board)) for difficulty in grades]
        return Puzzles(self._as_many_as_found(blank, wishes, count), count * len(grades))

    def _as_many_as_found(self, blank: Problem, wishes: Sequence[Wishes], count: int) -> Iterator[MadePuzzle]:
        """Up to `count` puzzles for each wish. If time runs out, that is noted, and the next wish goes on."""
        done = 0
        for wish in wishes:
            puzzles = make_puzzles(blank, wish, count, self._rng, self._options.solver)
            try:
                for _ in range(count):
                    progress(READY, done, count * len(wishes))
                    puzzle = next(puzzles)
                    done += 1
                    yield MadePuzzle(puzzle, wish.difficulty)
            except OutOfTime as error:
                note(f"Unknown: {str(error) or _NO_TIME}")

    def mended(self, files: Sequence[str], grades: Sequence[Difficulty | None]) -> Puzzles:
        """Mends the puzzles of these files, once for each grade.

        All are mended before any is printed, so that an error leaves no partial output.
        """
        games = [game.require_readable() for game in read_games(files, self._options.reading)]
        found, wanted = list[MadePuzzle](), len(games) * len(grades)
        for difficulty, game in product(grades, games):
            name = place(game.file, None, game.name)
            note_all(reading_notes(game) if difficulty == grades[0] else ())
            try:
                progress("puzzles mended", len(found), wanted)
                mended = self._mend(game, difficulty)
            except InputError as error:
                raise InputError(f"{name}: {error}") from None
            except (NoSuchGrade, OutOfTime) as error:
                note(f"{name}: left out: {str(error) or _NO_TIME}.")
                continue
            note_all(f"{name}: {change}." for change in _changes(game, mended, difficulty))
            found.append(MadePuzzle(mended.puzzle, difficulty, title_of(game)))
        return Puzzles(found, wanted)

    def _mend(self, game: RecordedGame, difficulty: Difficulty | None) -> Mended:
        solver = self._options.solver
        # If the clues clash only because we assumed too few colours, no score should be changed.
        is_contradictory = not self._secret and find_witness(game.problem, solver).contradiction
        if is_contradictory and (doubt := doubt_of_colors(game, solver)):
            raise InputError(doubt.message)
        secret = secret_flag(self._secret, game.board) or game.secret
        return mend(game.problem, secret, self._rng, solver, difficulty)


def _changes(game: RecordedGame, mended: Mended, difficulty: Difficulty | None) -> Iterator[str]:
    """Each change that was made to a user's puzzle, in words."""
    for turn, old, new in mended.changed:
        yield f"changed the score of clue {turn} from {old} to {new}"
    for number, (guess, score) in enumerate(mended.added, len(game.turns) + 1):
        yield f"added clue {number}, {spell_code(guess, game.board)} with the score {score}"
    if not mended.is_fewest and difficulty:
        yield f"those are the fewest that were found to make it {difficulty}"
    elif not mended.is_fewest:  # no added clue is spare, but the search for a smaller set was not finished
        yield "none of those can go, but fewer others may do"
    if not (mended.changed or mended.added):
        yield f"it has one answer already, and is {difficulty}" if difficulty else "it has one answer already"
