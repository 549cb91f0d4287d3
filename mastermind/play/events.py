"""What a step has to tell. How it looks is up to the screen."""

from dataclasses import dataclass

from mastermind.counting.counts import Count
from mastermind.game import Code
from mastermind.logs.games import RecordedGame
from mastermind.model.problem import Problem
from mastermind.reasoning.contradiction import Contradiction
from mastermind.reasoning.deductions.solution import Solution
from mastermind.reasoning.hindsight import WrongScore


class Event:
    pass


@dataclass(frozen=True)
class Changed(Event):
    """The board or the clues are new since they were last shown."""

    before: Problem | None


@dataclass(frozen=True)
class Restarted(Event):
    pass


@dataclass(frozen=True)
class Cleared(Event):
    """The clues could not stand on the new board."""


@dataclass(frozen=True)
class RepeatedColor(Event):
    """A recorded guess breaks the rule on repeats."""


@dataclass(frozen=True)
class Loaded(Event):
    game: RecordedGame


@dataclass(frozen=True)
class Clash(Event):
    contradiction: Contradiction
    is_brief: bool = False


@dataclass(frozen=True)
class Offered(Event):
    """The ways out of a contradiction have changed."""


@dataclass(frozen=True)
class NoClash(Event):
    pass


@dataclass(frozen=True)
class Undecided(Event):
    """There was no time to tell whether a code still fits."""


@dataclass(frozen=True)
class Explained(Event):
    solution: Solution
    only: int | None  # the one step to tell


@dataclass(frozen=True)
class Outlook(Event):
    left: Count
    codes: list[Code]  # all that are left, if they are few
    rows: int
    certain: bool | None  # of a win within those rows


@dataclass(frozen=True)
class Guessed(Event):
    code: Code
    by_user: bool = False


@dataclass(frozen=True)
class Finished(Event):
    pass


@dataclass(frozen=True)
class Won(Event):
    guesses: int


@dataclass(frozen=True)
class Lost(Event):
    pass


@dataclass(frozen=True)
class Revealed(Event):
    secret: Code


@dataclass(frozen=True)
class Exposed(Event):
    """The secret is known, and with it the scores that were wrong."""

    wrong: list[WrongScore]


@dataclass(frozen=True)
class Abandoned(Event):
    """A strict game met a contradiction."""
