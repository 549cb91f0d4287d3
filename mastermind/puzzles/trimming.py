"""Dropping the deductions, facts and premises that a solution can do without."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import TypeVar

from mastermind.game import Board
from mastermind.puzzles.equations import PlaceSum, Sum
from mastermind.puzzles.facts import KINDS, Fact, is_positive, kind_of
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.side_conditions import ByCases, ByCondition
from mastermind.puzzles.techniques import (
    ByEngine,
    Deduction,
    Supposing,
    Technique,
)

Item = TypeVar("Item")


def only_needed(board: Board, deductions: Sequence[Deduction], goals: Iterable[Fact]) -> list[Deduction]:
    """The deductions that the goals, or a contradiction, rest on, each cut down to the facts
    that are used.
    """
    needed, kept = set(goals), []
    for index, deduction in reversed(list(enumerate(deductions))):
        facts = [fact for fact in deduction.facts if fact in needed]
        if not (facts or deduction.is_contradiction):
            continue
        if not isinstance(deduction.technique, Supposing):  # which was trimmed when it was made
            deduction = _minimized(board, deduction, facts, needed | _told_anyway(deductions[:index], needed))
        kept.append(deduction)
        needed.update(deduction.premises)
    return kept[::-1]


def _told_anyway(deductions: Sequence[Deduction], needed: set[Fact]) -> set[Fact]:
    """The colours that are ruled out in one breath with one that is needed."""
    outs = ([fact for fact in deduction.facts if kind_of(fact) == "out"] for deduction in deductions)
    return {fact for facts in outs if not needed.isdisjoint(facts) for fact in facts}


def _minimized(board: Board, deduction: Deduction, facts: list[Fact], needed: set[Fact]) -> Deduction:
    """Cuts a deduction down to these facts, and to a minimal set of premises.

    It prefers premises that are `needed` by later steps anyway, and never makes the step harder to follow. A
    sum keeps all its facts of the kinds that are needed, since a reader would miss the others.
    """
    technique = deduction.technique
    # QuickXplain keeps early premises. After those that are needed anyway come the most useful kinds.
    by_preference = sorted(
        deduction.premises, key=lambda fact: (fact not in needed, KINDS.index(kind_of(fact)))
    )
    if isinstance(technique, ByCondition | ByCases):  # a reader puts in what is known before ruling out
        by_preference.sort(key=lambda fact: not is_positive(fact))
    if isinstance(technique, PlaceSum):  # "5 is out" is a plainer reason than "4 has its place"
        by_preference.sort(key=lambda fact: not (fact in needed and kind_of(fact) == "out"))
    if isinstance(technique, ByEngine):
        must_list_patterns = bool(technique.patterns(deduction.premises))
        suffice = partial(_suffice_for_engine, technique, facts, must_list_patterns)
        return Deduction(technique, tuple(quickxplain(by_preference, suffice)), tuple(facts))
    must_not_be_subtle = not technique.is_subtle(Grid(board, deduction.premises))
    suffice = partial(_suffice_for_technique, board, technique, facts, must_not_be_subtle)
    premises = quickxplain(by_preference, suffice)
    if isinstance(technique, ByCondition) and premises:  # a reader would put in every peg that is known
        put_in = [fact for fact in by_preference if fact in needed and technique.ways.puts_in(fact)]
        others = [fact for fact in by_preference if fact not in put_in]
        premises = [*put_in, *quickxplain(others, lambda some: suffice([*put_in, *some]))]
    if isinstance(technique, Sum | ByCases | ByCondition):
        facts = list(dict.fromkeys([*facts, *_facts_alike(technique, Grid(board, premises), facts)]))
    return Deduction(technique, tuple(premises), tuple(facts))


def _facts_alike(technique: Technique, grid: Grid, facts: Sequence[Fact]) -> list[Fact]:
    """What else a technique puts in, rules out or places, if it does that for one of these facts.

    "241 has three right digits, so 1 and 4 are in" would leave the reader wondering about the 2.
    """
    kinds = {kind_of(fact) for fact in facts} & {"in", "out", "placed"}
    if isinstance(technique, ByCondition):  # it may rule out nearly every colour
        kinds &= {"in"}
    return [fact for fact in technique.conclusions(grid) or () if kind_of(fact) in kinds]


def _suffice_for_engine(
    technique: ByEngine, facts: list[Fact], must_list_patterns: bool, premises: Sequence[Fact]
) -> bool:
    """Whether an engine proves the facts from the technique's clues and just these premises.

    With `must_list_patterns`, the codes that are left must also make a short list such as `9?4 or ?94`.
    """
    if must_list_patterns and not technique.patterns(premises):  # it gives none if there are too many
        return False
    return technique.prover.knowing(premises).entails(technique.clues, facts)


def _suffice_for_technique(
    board: Board, technique: Technique, facts: list[Fact], must_not_be_subtle: bool, premises: Sequence[Fact]
) -> bool:
    """Whether a technique derives the facts from just these premises. If `facts` is empty, it must derive a
    contradiction.

    With `must_not_be_subtle`, a derivation that has become subtle does not count.
    """
    grid = Grid(board, premises)
    if must_not_be_subtle and technique.is_subtle(grid):
        return False
    found = technique.conclusions(grid)
    if found is None:  # a contradiction, from which anything follows
        return True
    after = grid.after(found)
    return bool(facts) and all(after.knows(fact) for fact in facts)


def is_seen_at_a_glance(deduction: Deduction, goals: Collection[Fact]) -> bool:
    """Whether a deduction is too obvious for a step: "nothing is well placed in 614, so 6 is not first".

    One that gives a goal of the solution always gets a step.
    """
    technique = deduction.technique
    has_nothing_in_place = (
        isinstance(technique, PlaceSum) and not technique.subtracted and technique.total == 0
    )
    if not has_nothing_in_place or deduction.premises or deduction.is_contradiction:
        return False
    return not any(fact in goals for fact in deduction.facts)


def quickxplain(items: Sequence[Item], suffice: Callable[[Sequence[Item]], bool]) -> list[Item]:
    """A minimal subset of the items that suffices, preferring earlier ones: QuickXplain (Junker, 2004)."""

    def needed(kept: list[Item], candidates: Sequence[Item], kept_is_new: bool) -> list[Item]:
        """The candidates that must be added to `kept` for it to suffice, found by halving them."""
        if not candidates or (kept_is_new and suffice(kept)):
            return []
        if len(candidates) == 1:
            return list(candidates)
        half = len(candidates) // 2
        early, late = candidates[:half], candidates[half:]
        of_late = needed([*kept, *early], late, kept_is_new=True)
        of_early = needed([*kept, *of_late], early, kept_is_new=bool(of_late))
        return [*of_early, *of_late]

    return needed([], items, kept_is_new=True)
