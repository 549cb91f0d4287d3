"""What every engine is asked, and how it answers."""

import math
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from mastermind.errors import OutOfTime
from mastermind.game import Board, Code, Turn


class Peg(NamedTuple):
    """The code has this colour at this position, counted from 0."""

    position: int
    color: str


@dataclass(frozen=True)
class Same:
    """The code has one colour at both positions."""

    first: int
    second: int


Fact = Turn | Peg | Same


class Question(NamedTuple):
    """Asks for the codes of which all `facts` hold, and no group in `never` holds as a whole."""

    facts: Sequence[Fact] = ()
    never: Sequence[Sequence[Fact]] = ()
    slack: int = 0  # this many of the facts may fail; for `find` only


def pegs_of(code: Code) -> list[Peg]:
    return [Peg(position, color) for position, color in enumerate(code)]


class Count(NamedTuple):
    """A number of codes. It is a lower bound unless `exact`."""

    value: int
    exact: bool = True

    def __str__(self) -> str:
        return f"{self.value:,}" if self.exact else f"at least {self.value:,}"


class Deadline:
    def __init__(self, seconds: float = math.inf) -> None:
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(self._end - time.monotonic(), 0.0)

    def check(self) -> None:
        if time.monotonic() >= self._end:
            raise OutOfTime

    def share(self, fraction: float) -> "Deadline":
        """An earlier deadline, so that one hard step leaves time for the next."""
        return Deadline(self.left * fraction)

    def within(self, seconds: float) -> "Deadline":
        return Deadline(min(self.left, seconds))


class Engine(Protocol):
    """An engine need only list codes. "No code" is always a proof: running out of time raises OutOfTime."""

    board: Board

    def codes(self, question: Question, deadline: Deadline) -> Generator[Code, None, None]:
        """Each code once, lazily."""

    def find(self, question: Question, deadline: Deadline) -> Code | None:
        with closing(self.codes(question, deadline)) as codes:
            return next(codes, None)

    def count(self, question: Question, deadline: Deadline) -> Count:
        if not question.facts and not question.never:
            return Count(self.board.size)
        found = 0
        try:
            with closing(self.codes(question, deadline)) as codes:
                for _ in codes:
                    found += 1
        except OutOfTime:
            return Count(found, exact=False)
        return Count(found)
