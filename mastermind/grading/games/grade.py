"""The mark of a whole game, and the evidence that it stands on."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from threading import Semaphore
from typing import Any

from mastermind.errors import OutOfTime
from mastermind.game import Code
from mastermind.grading.functions.loading import parsed
from mastermind.grading.games.blame import blame, require_usual_labels
from mastermind.grading.games.outcomes import Evidence, GameOutcome
from mastermind.grading.games.remedies import Remedies
from mastermind.grading.games.runs import Exchange, GamePlan
from mastermind.grading.games.secrets import Secrets
from mastermind.grading.games.series import Series
from mastermind.grading.games.terminal import Program
from mastermind.grading.games.trial import TrialGames, Unplayable
from mastermind.grading.subjects import Fault, Subject
from mastermind.model.choice import Solver
from mastermind.notation.codes import show_code
from mastermind.strategy.position import Position


@dataclass
class CodemakerGrade:
    subject: str
    games: int = 0
    failing: int = 0
    likely_bug: str | None = None
    error: str | None = None
    conflict: list[Evidence] = field(default_factory=list)
    missed_win: Exchange | None = None
    winners: list[Code] = field(default_factory=list)  # of the games that were won
    read_as: str | None = None

    @property
    def ok(self) -> bool:
        return not (self.failing or self.error)

    @property
    def is_clear(self) -> bool:
        """Whether it passes, or fails with a known bug."""
        return self.ok or self.likely_bug is not None

    @property
    def warning(self) -> str | None:
        """A warning if three games or more were won, and all with the same code."""
        if len(self.winners) < 3 or len(set(self.winners)) > 1:
            return None
        secret = show_code(self.winners[0])
        return f"its games all have the same secret, {secret}, and a bug can hide behind that"

    def fields(self) -> dict[str, Any]:
        conflict = [{"guess": clue.turn.guess, **clue.turn.score._asdict()} for clue in self.conflict]
        return {
            "subject": self.subject,
            "ok": self.ok,
            "games": self.games,
            "failing": self.failing,
            "likely_bug": self.likely_bug,
            "error": self.error,
            "conflict": conflict or None,
            "secrets": len(set(self.winners)),
            "warning": self.warning,
            "read_as": self.read_as,
        }


@dataclass
class Examiner:
    """Grades games on the same terms. `cores` limits how many run at once."""

    plan: GamePlan
    solver: Solver
    seconds: float
    seed: int
    cores: Semaphore

    def grade(self, subject: Subject) -> CodemakerGrade:
        """Plays and marks one game. If it cannot be played, the error names any flag that is seen to help."""
        try:
            program = self._program_of(subject)
            try:
                return self._play_and_grade(subject, program, self.plan)
            except Unplayable as fault:
                remedies = Remedies(program, self.plan, partial(self._has_clear_mark, subject))
                advice = remedies.advice(fault.has_scores)
                error = f"{fault}. {advice}" if advice else str(fault)
        except Fault as fault:
            error = str(fault)
        except OutOfTime:
            error = "time ran out while its scores were being checked"
        return CodemakerGrade(subject.name, error=error)

    def _has_clear_mark(self, subject: Subject, program: Program, plan: GamePlan) -> bool:
        return self._play_and_grade(subject, program, plan).is_clear

    def _program_of(self, subject: Subject) -> Program:
        """How to start a subject. A Python file must parse, and runs in its own folder."""
        if not subject.path:
            return Program(subject.command, None, self.seconds, self.cores)
        parsed(subject.path)
        path = Path(subject.path).resolve()
        return Program((sys.executable, str(path)), os.fspath(path.parent), self.seconds, self.cores)

    def _play_and_grade(self, subject: Subject, program: Program, plan: GamePlan) -> CodemakerGrade:
        """Grades one program: trial games find how to play it, and then a series of games is played and
        judged.

        Raises a Fault if the program cannot be graded.
        """
        rng, secrets = Random(self.seed), Secrets(plan.board, self.solver)
        trial = TrialGames(program, plan, secrets, rng).best()
        require_usual_labels(trial, plan)
        start = Position(plan.board, (), rng, self.solver)
        outcomes = Series(program, trial, secrets, start).play(plan.games)
        trials, played = outcomes[: len(trial.runs)], outcomes[len(trial.runs) :]
        failing = [each for each in outcomes if each.fails]
        grade = CodemakerGrade(
            subject.name,
            games=len(played) + sum(each.fails for each in trials),  # a trial game counts only if it failed
            failing=len(failing),
            conflict=_smallest_conflict(failing, secrets),
            missed_win=next((each.missed_win for each in failing if each.missed_win), None),
            winners=[each.winner for each in played if each.winner and each.is_fairly_won(plan.board)],
            read_as=trial.example,
        )
        if len(failing) > 1:
            grade.likely_bug = blame(outcomes, trial, secrets)
        elif any(each.fault or each.unread for each in outcomes):
            raise _unplayable(outcomes)
        elif failing:  # a single failure may be our own misreading, so it gives no mark
            grade.failing = 0
            grade.error = f"one game of {grade.games} went wrong, and no other showed that again"
        elif not grade.winners:
            example = trial.runs[0].exchanges[0]
            raise Unplayable(
                f"no game was won in {trial.turns} turns, so its ending is not judged; {example}"
            )
        return grade


def _smallest_conflict(games: Sequence[GameOutcome], secrets: Secrets) -> list[Evidence]:
    """The fewest replies of any one game that no secret gives together."""
    conflicts = (
        [game.clues[at] for at in secrets.conflict(game.turns)] for game in games if game.is_contradictory
    )
    return min(conflicts, key=len, default=[])


def _unplayable(outcomes: Sequence[GameOutcome]) -> Unplayable:
    """The error for games that were spoilt: by a crash, or else by a reply that could not be read."""
    if crashes := [each.fault for each in outcomes if each.fault]:
        how_often = "" if len(crashes) > 1 else f", in one game of {len(outcomes)}"
        return Unplayable(f"{crashes[0]}{how_often}", has_scores=True)
    # Show a reply from mid-game if there is one, since an unclear ending may only be its consequence.
    unread_replies = [each.unread for each in outcomes if each.unread]
    unread = next((each for each in unread_replies if not each.reply.is_last), unread_replies[0])
    return Unplayable(f"{unread}, which is not certain to be a score, a win or a loss", has_scores=True)
