"""One row for each student, model, file or folder. Groups merge, so that batches can be summed apart."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import PurePath
from statistics import fmean
from typing import TYPE_CHECKING, Any

from mastermind.game import Board
from mastermind.logs.games import Game
from mastermind.notation.scores import excess_of
from mastermind.reasoning.bugs import BUGS, bugs_fitting
from mastermind.reports.check import Report

if TYPE_CHECKING:
    from mastermind.reports.review import Review

CHARTED_TURNS = 10


def group_of(game: Game, key: str) -> str:
    if key in ("file", "folder"):
        return game.file if key == "file" else str(PurePath(game.file).parent)
    return game.labels.get(key, unlabelled(key))


def unlabelled(key: str) -> str:
    return f"(no {key})"


@dataclass
class Mean:
    """Of one value a game, since the turns of a game are not independent."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.count, self.total, self.squares = self.count + 1, self.total + value, self.squares + value**2

    @property
    def value(self) -> float | None:
        return self.total / self.count if self.count else None

    @property
    def error(self) -> float | None:
        if self.count < 2:
            return None
        return math.sqrt(max(self.squares - self.total**2 / self.count, 0) / (self.count - 1) / self.count)


@dataclass
class CheckGroup:
    totals: Counter[str] = field(default_factory=Counter)
    suspects: set[str] = field(default_factory=lambda: set(BUGS))  # those that give every score so far
    board: Board | None = None  # of a game that was scored wrongly

    def add(self, game: Game, report: Report) -> None:
        self.totals.update(
            games=1,
            failing=int(report.fails),
            malformed=int(game.malformed),
            won=int(bool(report.won_at)),
            turns_to_win=report.won_at or 0,
            guesses=0 if game.malformed else len(game.turns),
            ruled_out=len(report.ruled_out_guesses),
        )
        if self.suspects and game.turns:
            self.suspects = bugs_fitting(game.problem, game.secret, self.suspects, report.code)
        if report.fails or any(excess_of(game.board, score) for _, score in game.turns):
            self.board = self.board or game.board

    def merge(self, other: "CheckGroup") -> None:
        self.totals.update(other.totals)
        self.suspects &= other.suspects
        self.board = self.board or other.board

    @property
    def bugs(self) -> list[str]:
        return [name for name in BUGS if name in self.suspects] if self.board else []

    def fields(self) -> dict[str, Any]:
        totals = self.totals
        return {
            **{name: totals[name] for name in ("games", "failing", "malformed", "won")},
            "mean_turns": totals["turns_to_win"] / totals["won"] if totals["won"] else None,
            "ruled_out_share": totals["ruled_out"] / totals["guesses"] if totals["guesses"] else None,
            "likely_bug": self.bugs[0] if len(self.bugs) == 1 else None,
            "fitting_bugs": self.bugs,
        }


@dataclass
class ReviewGroup:
    games: int = 0
    lengths: Counter[int] = field(default_factory=Counter)  # of the games that were won
    means: defaultdict[str, Mean] = field(default_factory=lambda: defaultdict(Mean))
    bits_left: defaultdict[int, Mean] = field(default_factory=lambda: defaultdict(Mean))  # by turn
    boards: Counter[Board] = field(default_factory=Counter)

    def add(self, review: "Review") -> None:
        self.games += 1
        self.boards[review.board] += 1
        won_at = next((turn.turn for turn in review.turns if turn.score.exact == review.board.pegs), None)
        if won_at:
            self.lengths[won_at] += 1
            self.means["mean_turns"].add(won_at)
        for name in ("bits", "skill", "luck"):
            if values := [value for turn in review.turns if (value := getattr(turn, name)) is not None]:
                self.means[name].add(fmean(values))
        left = [review.board.size, *(turn.estimate or turn.after for turn in review.turns[:won_at])]
        left += [1] * CHARTED_TURNS if won_at else []
        for turn, codes in enumerate(left):
            if codes and turn <= CHARTED_TURNS:
                self.bits_left[turn].add(math.log2(codes))

    @property
    def curve(self) -> list[float]:
        """The mean logarithm of the codes left after each turn. A game that is won stays at one code."""
        turns = takewhile(self.bits_left.__contains__, count())
        return [self.bits_left[turn].total / self.bits_left[turn].count for turn in turns]

    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"games": self.games, "won": self.lengths.total()}
        for name in ("mean_turns", "bits", "skill", "luck"):
            fields |= {name: self.means[name].value, f"{name}_error": self.means[name].error}
        return fields
