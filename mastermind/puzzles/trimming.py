"""Dropping the links, facts and needs that a solution can do without."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar, cast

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

_GATHERED = 7  # the most facts in a link that merges several clues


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

    def suffice(needs: Sequence[Fact]) -> bool:
        if isinstance(technique, ByEngine):
            is_listed = not can_be_listed or bool(technique.ways(needs))
            return is_listed and technique.prover.gives(
                technique.prover.within(technique.clues, needs), facts
            )
        grid = Grid(board, needs)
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


def in_telling_order(links: Sequence[Link], may_gather: bool) -> list[Link]:
    """Delays each link from a clue with no exact match until it is needed. `may_gather` merges them."""
    minor = [link for link in links if _is_minor(link)]
    ordered: list[Link] = []
    for link in (link for link in links if not _is_minor(link)):
        if due := [other for other in minor if set(other.facts) & set(link.needs)]:
            due = minor if may_gather and sum(len(other.facts) for other in minor) <= _GATHERED else due
            is_short = sum(len(other.facts) for other in due) <= _GATHERED
            ordered += [_gathered(due)] if may_gather and is_short else due
            minor = [other for other in minor if other not in due]
        ordered.append(link)
    return ordered + minor


def _is_minor(link: Link) -> bool:
    is_empty = (
        isinstance(link.technique, PlaceSum) and link.technique.name == "clue" and not link.technique.total
    )
    return is_empty and bool(link.facts) and not link.needs


def _gathered(links: Sequence[Link]) -> Link:
    sums = sorted((cast(PlaceSum, link.technique) for link in links), key=lambda each: each.clues)
    total = PlaceSum(sums[0].board, [each.added[0] for each in sums])
    return Link(total, (), tuple(fact for link in links for fact in link.facts))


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
