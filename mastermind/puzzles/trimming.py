"""Dropping the links, facts and needs that a solution can do without."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from mastermind.game import Board
from mastermind.puzzles.equations import PlaceSum
from mastermind.puzzles.facts import KINDS, Fact, kind_of
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.techniques import (
    ByEngine,
    Link,
    Supposing,
)

Item = TypeVar("Item")


def trimmed(board: Board, links: Sequence[Link], goals: Iterable[Fact]) -> list[Link]:
    """From the end backwards, keeps only what the goals or a contradiction rest on."""
    wanted, kept = set(goals), []
    for link in reversed(links):
        facts = [fact for fact in link.facts if fact in wanted]
        if facts or not link.facts:
            kept.append(
                link if isinstance(link.technique, Supposing) else _minimized(board, link, facts, wanted)
            )
            wanted |= set(kept[-1].needs)
    return kept[::-1]


def _minimized(board: Board, link: Link, facts: list[Fact], wanted: set[Fact]) -> Link:
    """The link with a minimal set of premises for `facts`, preferring those that are wanted anyway."""
    technique = link.technique
    can_be_listed = isinstance(technique, ByEngine) and technique.ways(link.needs)

    is_plain = not technique.is_subtle(Grid(board, link.needs))  # and it should stay so

    def suffice(needs: Sequence[Fact]) -> bool:
        if isinstance(technique, ByEngine):
            is_listed = not can_be_listed or bool(technique.ways(needs))
            return is_listed and technique.prover.gives(
                technique.prover.within(technique.clues, needs), facts
            )
        grid = Grid(board, needs)
        if is_plain and technique.is_subtle(grid):
            return False
        if (found := technique.conclusions(grid)) is None:
            return True
        return bool(facts) and not grid.after(found).news(facts)

    by_preference = sorted(link.needs, key=lambda fact: (fact not in wanted, KINDS.index(kind_of(fact))))
    needs = fewest(by_preference, suffice)
    if not needs and facts and not isinstance(technique, ByEngine):  # a reader notes each colour that is out
        at_once = technique.conclusions(Grid(board)) or ()
        facts += [
            fact for fact in at_once if kind_of(fact) == "out" and fact in link.facts and fact not in facts
        ]
    return Link(technique, tuple(needs), tuple(facts))


def glances(links: Sequence[Link], goals: Collection[Fact]) -> list[Link]:
    """The links that only cross out the pegs of a clue with nothing well placed, on the way to the goals."""
    return [
        link
        for link in links
        if isinstance(link.technique, PlaceSum)
        and not (link.technique.taken or link.technique.total or link.needs)
        and link.facts
        and not any(fact in goals for fact in link.facts)
    ]


def fewest(items: Sequence[Item], suffice: Callable[[Sequence[Item]], bool]) -> list[Item]:
    """A minimal subset that suffices, keeping earlier items by preference: QuickXplain (Junker, 2004)."""

    def needed(granted: list[Item], doubtful: Sequence[Item], has_grown: bool) -> list[Item]:
        if not doubtful or (has_grown and suffice(granted)):
            return []
        if len(doubtful) == 1:
            return list(doubtful)
        early, late = doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]
        of_late = needed([*granted, *early], late, True)
        return [*needed([*granted, *of_late], early, bool(of_late)), *of_late]

    return needed([], items, True)
