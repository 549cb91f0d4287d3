"""Dropping the deductions, facts and premises that a solution can do without."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import TypeVar

from mastermind.game import Board
from mastermind.puzzles.equations import PlaceSum
from mastermind.puzzles.facts import KINDS, Fact, kind_of
from mastermind.puzzles.grid import Grid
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
    for deduction in reversed(deductions):
        facts = [fact for fact in deduction.facts if fact in needed]
        if not (facts or deduction.is_contradiction):
            continue
        if not isinstance(deduction.technique, Supposing):  # which was trimmed when it was made
            deduction = _minimized(board, deduction, facts, needed)
        kept.append(deduction)
        needed.update(deduction.premises)
    return kept[::-1]


def _minimized(board: Board, deduction: Deduction, facts: list[Fact], needed: set[Fact]) -> Deduction:
    """Cuts a deduction down to these facts, and to a minimal set of premises.

    It prefers premises that later steps need anyway. If no premise is left, it also keeps every colour that
    the clue rules out by itself, since a reader would note those at once.
    """
    technique = deduction.technique
    # After the premises that are needed anyway come the most useful kinds. The search keeps early ones.
    by_preference = sorted(
        deduction.premises, key=lambda fact: (fact not in needed, KINDS.index(kind_of(fact)))
    )
    if isinstance(technique, ByEngine):
        had_patterns = bool(technique.patterns(deduction.premises))  # which must stay few enough to list
        premises = quickxplain(by_preference, partial(_suffice_for_engine, technique, facts, had_patterns))
        return Deduction(technique, tuple(premises), tuple(facts))
    was_plain = not technique.is_subtle(Grid(board, deduction.premises))
    premises = quickxplain(by_preference, partial(_suffice_for_technique, board, technique, facts, was_plain))
    if facts and not premises:
        at_a_glance = technique.conclusions(Grid(board)) or ()
        facts += [
            fact
            for fact in at_a_glance
            if kind_of(fact) == "out" and fact in deduction.facts and fact not in facts
        ]
    return Deduction(technique, tuple(premises), tuple(facts))


def _suffice_for_engine(
    technique: ByEngine, facts: list[Fact], needs_patterns: bool, premises: Sequence[Fact]
) -> bool:
    """Whether these premises give the facts, and if need be still leave few enough patterns to list."""
    if needs_patterns and not technique.patterns(premises):
        return False
    return technique.prover.entails(technique.prover.within(technique.clues, premises), facts)


def _suffice_for_technique(
    board: Board, technique: Technique, facts: list[Fact], must_be_plain: bool, premises: Sequence[Fact]
) -> bool:
    """Whether a technique derives the facts from just these premises. If `facts` is empty, it must derive a
    contradiction.

    With `must_be_plain`, a derivation that has become subtle does not count.
    """
    grid = Grid(board, premises)
    if must_be_plain and technique.is_subtle(grid):
        return False
    found = technique.conclusions(grid)
    if found is None:  # a contradiction, from which anything follows
        return True
    after = grid.after(found)
    return bool(facts) and all(after.knows(fact) for fact in facts)


def is_seen_at_a_glance(deduction: Deduction, goals: Collection[Fact]) -> bool:
    """Whether it only crosses out the pegs of a clue with nothing well placed, on the way to the goals."""
    technique = deduction.technique
    has_nothing_in_place = isinstance(technique, PlaceSum) and not technique.taken and technique.total == 0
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
