"""How well each turn was played: what it gained, against what it and the best guess could expect."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from mastermind.deadline import Deadline
from mastermind.errors import InputError, OutOfTime, quoted
from mastermind.game import Board, Code, Score, Turn
from mastermind.logs.games import RecordedGame
from mastermind.logs.records import Diagnostic
from mastermind.model.arrays import possible_keys
from mastermind.model.choice import Solver, is_listed
from mastermind.model.problem import Problem
from mastermind.prolog.game.duds import without_played_duds
from mastermind.reports.findings import doubt_of_colors
from mastermind.strategy.best import best, guesses_to_find, known_move
from mastermind.strategy.catalog import STRATEGIES
from mastermind.strategy.greedy import KERNEL_PEGS
from mastermind.strategy.position import Position
from mastermind.strategy.rankings import GUESS, RANKINGS
from mastermind.strategy.trees import DEEPEST

_BEST_GUESSES: LRUCache[Problem, "_Outlook"] = LRUCache(20_000)
_WORTH_TELLING = 0.05  # guesses lost
_KERNEL_PAYS = 500  # positions


@dataclass(frozen=True)
class TurnReview:
    """Counts are None where the codes could not be counted, and bits where none were found.

    If `estimated`, the bits come from a sample of the codes, or `best_guess` from a sample of the guesses.
    """

    turn: int
    guess: Code
    score: Score
    before: int | None
    after: int | None
    ruled_out_by: int | None
    bits: float | None = None
    expected_bits: float | None = None
    best_guess: Code | None = None
    best_expected_bits: float | None = None
    estimated: bool = False
    estimate: int | None = None  # of `after`, where that is None
    estimate_error: int | None = None
    guesses_lost: float | None = None  # an estimate of how many more to expect than after `best_guess`
    luck: float | None = field(init=False)  # bits gained beyond what the guess could expect
    skill: float | None = field(init=False)  # the share of the best guess's expected bits that this one has

    def __post_init__(self) -> None:
        """They are fields, so that a DataFrame of turns has them."""
        luck = None if self.bits is None or self.expected_bits is None else self.bits - self.expected_bits
        object.__setattr__(self, "luck", luck)
        object.__setattr__(self, "skill", self._skill())

    def _skill(self) -> float | None:
        if self.expected_bits is None or self.best_expected_bits is None:
            return None
        if not self.best_expected_bits:
            return float(self.guess == self.best_guess)  # one code was left, and only playing it will do
        return self.expected_bits / self.best_expected_bits


@dataclass(frozen=True)
class Review:
    file: str
    game: str
    board: Board
    assumed: tuple[str, ...]
    turns: list[TurnReview]
    diagnostics: list[Diagnostic]
    number: int
    labels: Mapping[str, str]
    invalid_guesses: int = 0


def review_or_refusal(game: RecordedGame, rng: Random, solver: Solver) -> Review:
    """For a batch: a game that cannot be reviewed is marked as malformed, with the cause as its error."""
    try:
        return review_game(game, rng, solver)
    except InputError as error:
        message = f"game {quoted(game.name)} is not reviewed: {error}"
        game.diagnostics.append(Diagnostic("bad-board", "error", game.line_of(1), message))
        game.malformed = True
        return review_game(game, rng, solver)


def review_game(game: RecordedGame, rng: Random, solver: Solver) -> Review:
    if game.board.lies.most and not game.malformed:
        raise InputError("a review takes every score to be true: mend the wrong ones, and allow no lies")
    turns, diagnostics = list[TurnReview](), list(game.diagnostics)
    start = Position(game.board, (), rng, solver, givens=without_played_duds(game.problem).givens)
    try:
        for turn in _turns(start, [] if game.malformed else game.turns, solver.deadline()):
            turns.append(turn)
    except OutOfTime:
        message = f"time ran out after {len(turns)} of {len(game.turns)} turns; --time-limit allows more"
        diagnostics.append(Diagnostic("incomplete", "warning", game.line_of(len(turns) + 1), message))
    if clash := next((turn.turn for turn in turns if turn.after == 0), None):
        message = f"no code fits after turn {clash}; `mastermind check` says why"
        found = Diagnostic("contradiction", "error", game.line_of(clash), message)
        diagnostics.append(doubt_of_colors(game, solver) or found)
    return Review(
        game.file,
        game.name,
        game.board,
        game.assumed,
        turns,
        diagnostics,
        game.number,
        game.labels,
        game.invalid_guesses,
    )


def _turns(position: Position, turns: list[Turn], deadline: Deadline) -> Iterator[TurnReview]:
    for number, turn in enumerate(turns, 1):
        deadline.check()
        is_dead_end = position.pool.complete and not len(position.pool.codes)
        following = position if is_dead_end else position.after(turn)
        ruled_out_by = position.board.rule.first_misfit(turn.guess, turns[: number - 1])
        review = TurnReview(number, turn.guess, turn.score, _count(position), _count(following), ruled_out_by)
        if guessed := following.count.estimate:
            review = replace(review, estimate=guessed.value, estimate_error=guessed.error)
        yield _measured(review, position) if len(position.pool.codes) else review
        position = following


def _measured(review: TurnReview, position: Position) -> TurnReview:
    exact = is_listed(position.board)
    played = _outlook(review.guess, position)
    ideal = _best_by_entropy(position) if exact else _outlook(best(position), position)
    # A search looks further ahead than the measure does, so its move, and any as good, loses nothing.
    move = known_move(position)
    par = max(ideal.guesses_to_come, _outlook(move, position).guesses_to_come if move else 0)
    lost = max(played.guesses_to_come - par, 0.0)
    if not exact and played.bits > ideal.bits:
        ideal = played
    return replace(
        review,
        bits=_bits(review, played),
        expected_bits=played.bits,
        best_guess=ideal.guess,
        best_expected_bits=ideal.bits,
        estimated=not exact,
        guesses_lost=lost if position.pool.complete else None,
    )


def _bits(review: TurnReview, played: "_Outlook") -> float | None:
    """What the score told: from the counts if both are exact, and else from the sample."""
    before, after = review.before, review.after
    if before is None or after is None:
        before = sum(played.sizes.values())
        after = sum(size for score, size in played.sizes.items() if review.score.admits(score))
    return math.log2(before / after) if after else None


class _Outlook(NamedTuple):
    """What a guess can expect in a position."""

    guess: Code
    sizes: dict[Score, int]
    bits: float
    guesses_to_come: float


def _outlook(guess: Code, position: Position) -> _Outlook:
    sizes = position.partition(guess)
    total = sum(sizes.values())
    bits = math.fsum([size * math.log2(total / size) for size in sizes.values()])
    parts = [size for score, size in sizes.items() if score.exact != position.board.pegs]
    needed = guesses_to_find(np.array(parts), len(possible_keys(position.board))).sum() / GUESS
    return _Outlook(guess, sizes, bits / total, float(needed) / total)


class Recap(NamedTuple):
    """What a player wants to know after a game."""

    best_turns: int  # that the best strategy takes on this secret
    best: TurnReview | None
    costliest: TurnReview | None


def recap(problem: Problem, secret: Code, rng: Random, solver: Solver) -> Recap:
    board = problem.board
    turns = review_game(RecordedGame("", "", board, list(problem.turns)), rng, solver).turns
    position = Position(board, (), rng, solver)
    while not (position.turns and position.turns[-1].wins):
        guess = best(position)
        position = position.after(Turn(guess, board.score(secret, guess)))
    choices = [turn for turn in turns if (turn.before or 0) > 1 and turn.guesses_lost is not None]
    finest = min(
        choices, key=lambda turn: (round(turn.guesses_lost or 0, 2), -(turn.bits or 0)), default=None
    )
    costly = [turn for turn in turns if (turn.guesses_lost or 0) >= _WORTH_TELLING]
    costliest = max(costly, key=lambda turn: turn.guesses_lost or 0, default=None)
    return Recap(len(position.turns), None if finest is costliest else finest, costliest)


def costliest_turn(problem: Problem, rng: Random, solver: Solver) -> int:
    """Of turns that cost alike, the last at which there was a choice."""
    game = RecordedGame("", "", problem.board, list(problem.turns), givens=problem.givens)
    turns = review_game(game, rng, solver).turns
    return max(turns, key=lambda turn: (round(turn.guesses_lost or 0, 2), turn.before != 1, turn.turn)).turn


def _count(position: Position) -> int | None:
    return position.count.value if position.count.exact else None


@cached(_BEST_GUESSES, key=lambda position: position.problem)
def _best_by_entropy(position: Position) -> _Outlook:
    """Many games begin alike, and their first moves are the slowest."""
    return _outlook(_entropy_guess(position), position)


def _entropy_guess(position: Position) -> Code:
    """A long run pays for loading a kernel."""
    position = position.without_duds()
    board, turns = position.board, position.turns
    is_regular = (
        position.is_plain and len(turns) < DEEPEST and all(board.allows(turn.guess) for turn in turns)
    )
    if (
        len(_BEST_GUESSES) > _KERNEL_PAYS
        and is_regular
        and board.pegs <= KERNEL_PEGS
        and len(position.pool.codes) > 2
    ):
        from mastermind.strategy.compiled import choose_again

        return choose_again(RANKINGS["entropy"], position)
    return STRATEGIES["entropy"](position)


def best_play(board: Board, turns: int, rng: Random) -> list[float]:
    """The mean logarithm of the codes that `best` leaves after each turn, over a sample of secrets."""
    if not is_listed(board):
        return []
    bits, games = [0.0] * (turns + 1), 200 if board.size <= 10_000 else 20
    for _ in range(games):
        secret, position = board.random_code(rng), Position(board, (), rng)
        while (left := len(position.pool.codes)) > 1 and len(position.turns) <= turns:
            bits[len(position.turns)] += math.log2(left) / games
            guess = best(position)
            position = position.after(Turn(guess, board.score(secret, guess)))
    return bits
