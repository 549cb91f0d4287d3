"""One row for each student, model, file or folder. Groups merge, so that batches can be summed apart."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import PurePath
from statistics import fmean
from typing import TYPE_CHECKING, Any

from mastermind.game import Board, Code
from mastermind.logs.games import RecordedGame
from mastermind.notation.scores import excess_of
from mastermind.reasoning.diagnosis import Diagnosis
from mastermind.reports.means import Mean, win_rate
from mastermind.reports.report import Report

if TYPE_CHECKING:
    from mastermind.reports.review import Review

CHARTED_TURNS = 10


def group_of(game: RecordedGame, key: str) -> str:
    if key in ("file", "folder"):
        return game.file if key == "file" else str(PurePath(game.file).parent)
    return game.labels.get(key, unlabelled(key))


def unlabelled(key: str) -> str:
    return f"(no {key})"


@dataclass
class CheckGroup:
    totals: Counter[str] = field(default_factory=Counter)
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    example: Report | None = None  # a game that was scored wrongly
    boards: Counter[Board] = field(default_factory=Counter)

    def add(self, game: RecordedGame, report: Report) -> None:
        self.totals.update(
            games=1,
            failing=int(report.fails),
            malformed=int(game.malformed),
            won=int(bool(report.won_at)),
            turns_to_win=report.won_at or 0,
            attempts_to_win=report.won_at + game.invalid_guesses if report.won_at else 0,
            guesses=0 if game.malformed else len(game.turns),
            ruled_out=len(report.ruled_out_guesses),
            invalid_guesses=game.invalid_guesses,
        )
        self.boards[game.board] += not game.malformed
        if self.diagnosis.candidates and game.turns:
            self.diagnosis.narrow(game.problem, game.secret, report.code)
        if report.fails or any(excess_of(game.board, score) for _, score in game.turns):
            self.example = self.example or report
            self.diagnosis.weigh(game.problem, game.secret)

    def merge(self, other: "CheckGroup") -> None:
        self.totals.update(other.totals)
        self.boards.update(other.boards)
        self.diagnosis.merge(other.diagnosis)
        self.example = self.example or other.example

    def fields(self) -> dict[str, Any]:
        totals = self.totals
        return {
            **{name: totals[name] for name in ("games", "failing", "malformed", "won")},
            "mean_turns": totals["turns_to_win"] / totals["won"] if totals["won"] else None,
            "ruled_out_share": totals["ruled_out"] / totals["guesses"] if totals["guesses"] else None,
            "likely_bug": self.diagnosis.likely_bug,
            "fitting_bugs": self.diagnosis.fitting_bugs,
            "invalid_guesses": totals["invalid_guesses"],
            **win_rate(totals["won"], totals["games"]),
            "boards": _described(self.boards),
            "mean_attempts": totals["attempts_to_win"] / totals["won"] if totals["won"] else None,
        }

    @property
    def invalid_guesses(self) -> int:
        return self.totals["invalid_guesses"]


@dataclass
class ReviewGroup:
    games: int = 0
    malformed: int = 0
    invalid_guesses: int = 0
    by_secret: defaultdict[Code, Mean] = field(default_factory=lambda: defaultdict(Mean))  # attempts to win
    lengths: Counter[int] = field(default_factory=Counter)  # of the games that were won, in attempts
    means: defaultdict[str, Mean] = field(default_factory=lambda: defaultdict(Mean))
    bits_left: defaultdict[int, Mean] = field(default_factory=lambda: defaultdict(Mean))  # by turn
    boards: Counter[Board] = field(default_factory=Counter)

    def add(self, review: "Review") -> None:
        self.games += 1
        self.invalid_guesses += review.invalid_guesses
        self.boards[review.board] += 1
        won_at = next((turn.turn for turn in review.turns if turn.score.exact == review.board.pegs), None)
        if won_at:
            attempts = won_at + review.invalid_guesses
            self.lengths[attempts] += 1
            self.means["mean_turns"].add(won_at)
            self.means["mean_attempts"].add(attempts)
            self.by_secret[review.turns[won_at - 1].guess].add(attempts)
        for name, is_last in (("choosing", False), ("finishing", True)):
            skills = [t.skill for t in review.turns if t.skill is not None and (t.before == 1) == is_last]
            if skills:
                self.means[name].add(fmean(skills))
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
        for name in ("mean_turns", "bits", "skill", "luck", "choosing", "finishing"):
            fields |= {name: self.means[name].value, f"{name}_error": self.means[name].error}
        fields |= {"malformed": self.malformed, "invalid_guesses": self.invalid_guesses}
        fields |= win_rate(self.lengths.total(), self.games + self.malformed)
        attempts = self.means["mean_attempts"]
        return fields | {
            "boards": _described(self.boards),
            "mean_attempts": attempts.value,
            "mean_attempts_error": attempts.error,
        }

    def more_attempts_than(self, other: "ReviewGroup") -> Mean | None:
        """Secret by secret, where both groups won most of the same ones."""
        shared, difference = self.by_secret.keys() & other.by_secret.keys(), Mean()
        for secret in sorted(shared):
            difference.add((self.by_secret[secret].value or 0) - (other.by_secret[secret].value or 0))
        is_paired = 2 * len(shared) >= min(len(self.by_secret), len(other.by_secret))
        return difference if is_paired and len(shared) > 1 else None


def _described(boards: Counter[Board]) -> str:
    return "; ".join(dict.fromkeys(str(board) for board in +boards))
