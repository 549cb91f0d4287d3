"""What a solver with a pencil writes down: where a colour is or is not, and how often it is there."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from mastermind.game import Board, Code
from mastermind.model.constraints import Constraint, at_least, has, negation


class Place(NamedTuple):
    position: int  # counted from 0
    color: str
    holds: bool


class Tally(NamedTuple):
    """How often a colour occurs. A fact sets only one bound: the other is 0, or the number of pegs."""

    color: str
    at_least: int
    at_most: int


Fact = Place | Tally
Kind = Literal["placed", "out", "in", "few", "not there"]

KINDS: tuple[Kind, ...] = ("placed", "out", "in", "few", "not there")  # the most useful first


def kind_of(fact: Fact) -> Kind:
    """The kind of a fact: "placed" for `5 is first`, "not there" for `5 is not first`, "in" for `5 is in`,
    "out" for `5 is out`, and "few" for `5 is not repeated`.
    """
    if isinstance(fact, Place):
        return "placed" if fact.holds else "not there"
    if fact.at_least > 0:
        return "in"
    return "few" if fact.at_most > 0 else "out"


def is_positive(fact: Fact) -> bool:
    """Whether a fact finds a colour, as `5 is first` and `5 is in` do. Any other rules something out."""
    return kind_of(fact) in ("placed", "in")


def most_copies(board: Board) -> int:
    """How often a code may have one colour."""
    return board.pegs if board.repeats else 1


class Notebook:
    """Every fact that a board can have, with its opposite and one constraint that engines can cache."""

    def __init__(self, board: Board) -> None:
        """Lists every fact about each colour: that it is at some position, or occurs at least so many times;
        and their opposites.
        """
        self.board = board
        self.constraints: dict[Fact, Constraint] = {}
        self.opposite: dict[Fact, Fact] = {}
        for color in board.colors:
            is_at = [has(position, color) for position in range(board.pegs)]
            for position, constraint in enumerate(is_at):
                self._add(Place(position, color, holds=True), Place(position, color, holds=False), constraint)
            for times in range(1, most_copies(board) + 1):
                so_many_or_more = Tally(color, at_least=times, at_most=board.pegs)
                fewer = Tally(color, at_least=0, at_most=times - 1)
                self._add(so_many_or_more, fewer, at_least(times, is_at))

    def _add(self, fact: Fact, opposite: Fact, constraint: Constraint) -> None:
        """Enters a fact with its constraint, and its opposite with the negation of that."""
        self.constraints |= {fact: constraint, opposite: negation(constraint)}
        self.opposite |= {fact: opposite, opposite: fact}

    def true_of(self, code: Code) -> list[Fact]:
        return [fact for fact in self.constraints if obeys(code, fact)]


notebook_for = lru_cache(maxsize=4)(Notebook)


def obeys(code: Code, fact: Fact) -> bool:
    if isinstance(fact, Place):
        return (code[fact.position] == fact.color) == fact.holds
    return fact.at_least <= code.count(fact.color) <= fact.at_most


def goes_without_saying(fact: Fact, known: Fact) -> bool:
    """Whether `fact` follows so obviously from `known` that it need not be stated."""
    if isinstance(known, Tally):
        if fact.color != known.color:
            return False
        if isinstance(fact, Place):  # 5 is out, so it is not first
            return known.at_most == 0
        return fact.at_least <= known.at_least and known.at_most <= fact.at_most  # a looser bound
    if isinstance(fact, Place):  # 5 is first, so 6 is not
        return fact == known or (known.holds and fact.position == known.position)
    return known.holds and fact.color == known.color and fact.at_least == 1  # 5 is first, so it is in


def copies_ruled_out(facts: Iterable[Fact]) -> dict[tuple[str, int], int]:
    """The first peg that each upper bound rules out, with the weight 1: ("5", 2) for "5 is not repeated"."""
    return {(fact.color, fact.at_most + 1): 1 for fact in facts if isinstance(fact, Tally)}


def without_places(board: Board, facts: Sequence[Fact]) -> list[Fact]:
    """The facts, with "5 is first" as "5 is in", for a step in which the places would only distract."""
    placed = Counter(fact.color for fact in facts if kind_of(fact) == "placed")
    counted: list[Fact] = [Tally(color, times, board.pegs) for color, times in placed.items()]
    return without_implied(
        list(dict.fromkeys([*counted, *(fact for fact in facts if kind_of(fact) != "placed")]))
    )


def without_implied(facts: Sequence[Fact]) -> list[Fact]:
    """The facts, without those that follow obviously from one of the others."""
    return [
        fact
        for fact in facts
        if not any(other != fact and goes_without_saying(fact, other) for other in facts)
    ]
