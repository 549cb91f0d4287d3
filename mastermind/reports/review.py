"""How well each turn was played: what it gained, against what it and the best guess could expect."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from mastermind.counting.counts import rough
from mastermind.deadline import Deadline
from mastermind.errors import InputError, OutOfTime
from mastermind.game import Board, Code, Score, Turn
from mastermind.logs.games import RecordedGame
from mastermind.logs.records import Diagnostic
from mastermind.model.arrays import possible_keys
from mastermind.model.choice import Solver, is_listed
from mastermind.model.problem import Problem
from mastermind.notation.words import named, plural
from mastermind.reports import diagnostics
from mastermind.reports.diagnostics import Repeats
from mastermind.reports.formats import board_fields, code_cell, csv_line, label_cells
from mastermind.reports.remarks import blames_nobody
from mastermind.reports.style import Style, table, width_of
from mastermind.strategy.best import best, guesses_to_find
from mastermind.strategy.books import book_move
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


def review_game(game: RecordedGame, rng: Random, solver: Solver) -> Review:
    if game.board.lies.most:
        raise InputError("a review takes every score to be true: mend the wrong ones, and allow no lies")
    turns, diagnostics = list[TurnReview](), list(game.diagnostics)
    start = Position(game.board, (), rng, solver, givens=game.givens)
    try:
        for turn in _turns(start, [] if game.malformed else game.turns, solver.deadline()):
            turns.append(turn)
    except OutOfTime:
        message = f"time ran out after {len(turns)} of {len(game.turns)} turns; --time-limit allows more"
        diagnostics.append(Diagnostic("incomplete", "warning", game.line_of(len(turns) + 1), message))
    if clash := next((turn.turn for turn in turns if turn.after == 0), None):
        message = f"no code fits after turn {clash}; `mastermind check` says why"
        found = Diagnostic("contradiction", "error", game.line_of(clash), message)
        diagnostics.append(blames_nobody(game, solver) or found)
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
    kept = sum(size for score, size in played.sizes.items() if review.score.admits(score))
    # A book looks further ahead than the measure does, so its move, and any as good, loses nothing.
    move = book_move(position.board, position.turns) if position.is_plain else None
    par = max(ideal.guesses_to_come, _outlook(move.guess, position).guesses_to_come if move else 0)
    lost = max(played.guesses_to_come - par, 0.0)
    if not exact and played.bits > ideal.bits:
        ideal = played
    return replace(
        review,
        bits=math.log2(len(position.pool.codes) / kept) if kept else None,
        expected_bits=played.bits,
        best_guess=ideal.guess,
        best_expected_bits=ideal.bits,
        estimated=not exact,
        guesses_lost=lost if position.pool.complete else None,
    )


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


CSV_HEADER = (
    "file,game,turn,guess,exact,near,before,after,bits,expected_bits,best_guess,best_expected_bits,"
    "luck,skill,ruled_out_by,estimated,number,model,player,student,estimate,estimate_error,guesses_lost"
)


def review_fields(review: Review) -> dict[str, Any]:
    return {
        "file": review.file,
        "game": review.game,
        "number": review.number,
        "labels": review.labels,
        "board": board_fields(review.board, review.assumed),
        "invalid_guesses": review.invalid_guesses,
        "turns": [_turn_fields(turn) for turn in review.turns],
        "diagnostics": [found._asdict() for found in review.diagnostics],
    }


def _turn_fields(turn: TurnReview) -> dict[str, Any]:
    return {**vars(turn), "luck": turn.luck, "skill": turn.skill}


def review_csv(review: Review) -> Iterator[str]:
    for turn in review.turns:
        fields = {"file": review.file, "game": review.game, **_turn_fields(turn), **turn.score._asdict()}
        fields |= {"guess": code_cell(turn.guess), "best_guess": code_cell(turn.best_guess)}
        fields |= {"number": review.number, **label_cells(review.labels)}
        yield csv_line(fields[name] for name in CSV_HEADER.split(","))


def review_text(style: Style, review: Review, has_legend: bool = True) -> str:
    header = ["turn", "guess", "score", "codes", "bits", "luck", "lost", "skill", "best guess"]
    rows = [_cells(style, review, turn) for turn in review.turns]
    lines = table([header, *rows], "><<>>>><<")
    if style.terminal and max(map(width_of, lines)) > style.width:
        lines = [line for row in rows for line in _stacked(style, row)]
    hopeless = [turn.turn for turn in review.turns if turn.ruled_out_by]
    notes = (
        [f"{named('Turn', hopeless)} could not win, being ruled out by earlier scores."] if hopeless else []
    )
    if has_legend:
        notes.append("A bit halves the codes. Luck: bits beyond what the guess could expect.")
        notes.append("Skill: what it could expect, as a share of what the best guess could.")
        notes.append("Lost: about how many more guesses it could expect to need than the best guess.")
    if review.assumed:
        notes.append(f"Assumed: {review.board.describe(review.assumed)}.")
    if any(turn.estimated for turn in review.turns):
        notes.append("This board is too large to rank every guess: the figures come from samples.")
    if errors := [(turn.estimate_error or 0) / turn.estimate for turn in review.turns if turn.estimate]:
        notes.append(f"~ marks an estimate, with a standard error of {max(*errors, 0.01):.0%} at most.")
    return "\n".join([*lines, *map(style.wrap, notes)])


def recap_lines(style: Style, board: Board, recap: Recap) -> Iterator[str]:
    yield f"The best strategy takes {plural(recap.best_turns, 'guess')} on this secret."
    if turn := recap.best:
        yield (
            f"Best move: turn {turn.turn}, {style.code(board, turn.guess)}, "
            f"left {turn.after:,} of {turn.before:,} codes."
        )
    if (turn := recap.costliest) and turn.best_guess:
        lost = (
            f"about {turn.guesses_lost:.1f} of a guess"
            if (turn.guesses_lost or 0) < 0.95
            else "a whole guess"
        )
        yield f"Costliest: turn {turn.turn} lost {lost}; {style.code(board, turn.best_guess)} was better."


def problems_text(style: Style, review: Review, repeats: Repeats) -> Iterator[str]:
    for found in review.diagnostics:
        if found.severity != "note" and repeats.admits(found):
            yield diagnostics.one_line(style, found, diagnostics.place(review.file, found.line))


def _cells(style: Style, review: Review, turn: TurnReview) -> list[str]:
    def shown(value: float | None, form: str) -> str:
        return "?" if value is None else format(value, form)

    before = _codes_after(review.turns[turn.turn - 2]) if turn.turn > 1 else shown(turn.before, ",")
    bar = f" {style.bar(turn.skill or 0, 4, 'green')}" if style.terminal else ""
    return [
        str(turn.turn),
        style.code(review.board, turn.guess),
        str(turn.score),
        f"{before} -> {_codes_after(turn)}",
        shown(turn.bits, ".2f"),
        shown(turn.luck, "+z.2f"),
        shown(turn.guesses_lost, ".2f"),
        f"{shown(turn.skill, '.0%'):>4}{bar}",
        style.code(review.board, turn.best_guess) if turn.best_guess else "?",
    ]


def _codes_after(turn: TurnReview) -> str:
    if turn.estimate:
        return f"~{rough(turn.estimate)}"
    return "?" if turn.after is None else f"{turn.after:,}"


def _stacked(style: Style, cells: list[str]) -> Iterator[str]:
    number, guess, score, codes, bits, luck, lost, skill, best = cells
    yield style.wrap(f"{number}. {guess} {score}", "   ")
    yield f"   codes {codes}"
    yield f"   {bits} bits, luck {luck}, lost {lost}"
    yield style.wrap(f"   skill {skill} best {best}", "   ")
