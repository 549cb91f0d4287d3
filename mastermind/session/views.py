"""What a question at a prompt can ask to see, where no other value says it."""

from typing import NamedTuple

from mastermind.game import Code
from mastermind.play.state import Role
from mastermind.prolog.registry import Group
from mastermind.reasoning.hindsight import WrongScore
from mastermind.reasoning.knowledge import Knowledge


class Hint(NamedTuple):
    guess: Code


class Objections(NamedTuple):
    """Why a code cannot be the secret."""

    code: Code
    fits: bool  # as it may despite some turns, where scores can be wrong
    turns: list[WrongScore]
    givens: list[int]


class Before(NamedTuple):
    """What was known before the turn at which the scores clash."""

    turn: int
    knowledge: Knowledge


class Facts(NamedTuple):
    text: str


class HelpOn(NamedTuple):
    topic: str | None


class Welcome:
    """The rules and the instructions, at the start of a game."""


def is_allowed(role: Role, name: str, group: Group) -> bool:
    if name in ("start", "menu"):
        return role == "toplevel"
    return group != "edit" or role != "codebreaker"
