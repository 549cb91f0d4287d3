"""What a step has to tell: a plain sentence, or a value whose look is up to the screen."""

from typing import NamedTuple

from mastermind.counting.counts import Count
from mastermind.game import Code
from mastermind.logs.games import RecordedGame
from mastermind.model.problem import Problem
from mastermind.puzzles.solution import Solution
from mastermind.reports.contradiction import Contradiction


class Changed(NamedTuple):
    """The board or the clues are new since they were last shown."""

    before: Problem | None


class Loaded(NamedTuple):
    game: RecordedGame


class Clash(NamedTuple):
    contradiction: Contradiction | None  # None if only the ways out of it are new
    is_brief: bool = False


class Explained(NamedTuple):
    solution: Solution
    only: int | None  # the one step to tell


class Outlook(NamedTuple):
    left: Count
    codes: list[Code]  # all that are left, if they are few
    rows: int
    certain: bool | None  # of a win within those rows


class Guessed(NamedTuple):
    code: Code
    by_user: bool = False


class Ended(NamedTuple):
    outcome: str  # empty if the game was given up


class Revealed(NamedTuple):
    secret: Code


Event = str | Changed | Loaded | Clash | Explained | Outlook | Guessed | Ended | Revealed
