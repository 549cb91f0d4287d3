"""One row for each student, model, file or folder. Groups merge, so that batches can be summed apart."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import PurePath
from statistics import NormalDist, fmean
from typing import TYPE_CHECKING, Any

from mastermind.game import Board, Code
from mastermind.logs.games import RecordedGame
from mastermind.notation.scores import excess_of
from mastermind.reasoning.bugs import BUGS, COMMONEST, bugs_fitting
from mastermind.reports.check import Report

if TYPE_CHECKING:
    from mastermind.reports.review import Review

CHARTED_TURNS = 10
# Bits of evidence. A slip of the pen gives what some one bug would about once in 8 times, and a game without
# its secret then fits that bug about once in 4. With 13 bugs to fit, 9 bits leave chance 1 time in 40.
_WRONG_SCORE, _CLASH, _CONVINCING = 3, 2, 9
_Z = NormalDist().inv_cdf(0.975)


def group_of(game: RecordedGame, key: str) -> str:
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


def win_rate(won: int, games: int) -> dict[str, float | None]:
    """With Wilson's 95% interval."""
    if not games:
        return dict.fromkeys(("win_rate", "win_rate_low", "win_rate_high"))
    middle = (won + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * math.sqrt(won * (games - won) / games + _Z**2 / 4) / (games + _Z**2)
    return {
        "win_rate": won / games,
        "win_rate_low": max(middle - reach, 0.0),
        "win_rate_high": min(middle + reach, 1.0),
    }


@dataclass
class CheckGroup:
    totals: Counter[str] = field(default_factory=Counter)
    suspects: set[str] = field(default_factory=lambda: set(BUGS))  # those that give every score so far
    evidence: dict[object, int] = field(default_factory=dict)  # bits, by the wrong score that gives them
    example: Report | None = None  # a game that was scored wrongly
    boards: Counter[Board] = field(default_factory=Counter)

    def add(self, game: RecordedGame, report: Report) -> None:
        self.totals.update(
            games=1,
            failing=int(report.fails),
            malformed=int(game.malformed),
            won=int(bool(report.won_at)),
            turns_to_win=report.won_at or 0,
            guesses=0 if game.malformed else len(game.turns),
            ruled_out=len(report.ruled_out_guesses),
            invalid_guesses=game.invalid_guesses,
        )
        self.boards[game.board] += not game.malformed
        if self.suspects and game.turns:
            self.suspects = bugs_fitting(game.problem, game.secret, self.suspects, report.code)
        if report.fails or any(excess_of(game.board, score) for _, score in game.turns):
            self.example = self.example or report
            self._weigh(
                {(game.secret, game.turns[wrong.turn - 1]): _WRONG_SCORE for wrong in report.wrong_scores}
                or {tuple(game.turns): _CLASH}
            )

    def _weigh(self, evidence: dict[object, int]) -> None:
        self.evidence |= evidence if len(self.evidence) < _CONVINCING else {}

    def merge(self, other: "CheckGroup") -> None:
        self.totals.update(other.totals)
        self.boards.update(other.boards)
        self.suspects &= other.suspects
        self.example = self.example or other.example
        self._weigh(other.evidence)

    @property
    def bugs(self) -> list[str]:
        fitting = [name for name in BUGS if name in self.suspects] if self.example else []
        return [name for name in fitting if name in COMMONEST] or fitting

    @property
    def likely_bug(self) -> str | None:
        is_shown = len(self.bugs) == 1 and sum(self.evidence.values()) >= _CONVINCING
        return self.bugs[0] if is_shown else None

    def fields(self) -> dict[str, Any]:
        totals = self.totals
        return {
            **{name: totals[name] for name in ("games", "failing", "malformed", "won")},
            "mean_turns": totals["turns_to_win"] / totals["won"] if totals["won"] else None,
            "ruled_out_share": totals["ruled_out"] / totals["guesses"] if totals["guesses"] else None,
            "likely_bug": self.likely_bug,
            "fitting_bugs": self.bugs,
            "invalid_guesses": totals["invalid_guesses"],
            **win_rate(totals["won"], totals["games"]),
            "boards": _described(self.boards),
        }


@dataclass
class ReviewGroup:
    games: int = 0
    malformed: int = 0
    invalid_guesses: int = 0
    by_secret: defaultdict[Code, Mean] = field(default_factory=lambda: defaultdict(Mean))  # turns to win
    lengths: Counter[int] = field(default_factory=Counter)  # of the games that were won
    means: defaultdict[str, Mean] = field(default_factory=lambda: defaultdict(Mean))
    bits_left: defaultdict[int, Mean] = field(default_factory=lambda: defaultdict(Mean))  # by turn
    boards: Counter[Board] = field(default_factory=Counter)

    def add(self, review: "Review") -> None:
        self.games += 1
        self.invalid_guesses += review.invalid_guesses
        self.boards[review.board] += 1
        won_at = next((turn.turn for turn in review.turns if turn.score.exact == review.board.pegs), None)
        if won_at:
            self.lengths[won_at] += 1
            self.means["mean_turns"].add(won_at)
            self.by_secret[review.turns[won_at - 1].guess].add(won_at)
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
        return (
            fields
            | win_rate(self.lengths.total(), self.games + self.malformed)
            | {"boards": _described(self.boards)}
        )

    def more_turns_than(self, other: "ReviewGroup") -> Mean | None:
        """Secret by secret, where both groups won most of the same ones."""
        shared, difference = self.by_secret.keys() & other.by_secret.keys(), Mean()
        for secret in sorted(shared):
            difference.add((self.by_secret[secret].value or 0) - (other.by_secret[secret].value or 0))
        is_paired = 2 * len(shared) >= min(len(self.by_secret), len(other.by_secret))
        return difference if is_paired and len(shared) > 1 else None


def _described(boards: Counter[Board]) -> str:
    return "; ".join(dict.fromkeys(str(board) for board in +boards))
