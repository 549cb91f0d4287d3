"""What can be done to a game."""

from dataclasses import dataclass

from mastermind.game import Board, Code, Score, Turn
from mastermind.logs.games import RecordedGame
from mastermind.reasoning.other_rules import Variant


@dataclass(frozen=True)
class Action:
    pass


@dataclass(frozen=True)
class Advance(Action):
    """Lets the computer take its next step."""


@dataclass(frozen=True)
class Check(Action):
    """Asks whether a code still fits; if `patient`, with the whole time limit."""

    patient: bool = False


@dataclass(frozen=True)
class Explain(Action):
    """Asks for the next step of the worked solution, or for all of it."""

    whole: bool


@dataclass(frozen=True)
class Guess(Action):
    """The user's own guess, which the computer scores or asks the score of."""

    code: Code


@dataclass(frozen=True)
class AddTurn(Action):
    turn: Turn


@dataclass(frozen=True)
class Assume(Action):
    """Adds a side condition, given as its fact."""

    text: str


@dataclass(frozen=True)
class Fix(Action):
    turn: int
    score: Score


@dataclass(frozen=True)
class Correct(Action):
    """Gives turns the scores that the revealed secret would have given."""

    fixes: tuple[Fix, ...]


@dataclass(frozen=True)
class Drop(Action):
    turn: int


@dataclass(frozen=True)
class Adopt(Action):
    """Plays on under other rules."""

    variant: Variant


@dataclass(frozen=True)
class Reveal(Action):
    """The scorer shows the code."""

    secret: Code


@dataclass(frozen=True)
class SetBoard(Action):
    board: Board


@dataclass(frozen=True)
class Load(Action):
    game: RecordedGame


@dataclass(frozen=True)
class Undo(Action):
    pass


@dataclass(frozen=True)
class Restart(Action):
    pass


@dataclass(frozen=True)
class Quit(Action):
    pass
