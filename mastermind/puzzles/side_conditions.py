"""Reasoning with a side condition, whatever it says: put in what is known, and try what is left."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from mastermind.model.problem import Problem
from mastermind.puzzles.equations import Sum
from mastermind.puzzles.facts import Fact, kind_of, without_implied
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.techniques import MOST_LISTED, Technique
from mastermind.puzzles.ways import OrderedWays, Way, Ways, ways_to_meet

_MOST_AT_SIGHT = 6  # choices for several pegs, as there are orders of three digits


class ByCondition(Technique):
    """What all the ways to meet one side condition agree on."""

    def __init__(self, clue: int, ways: Ways) -> None:
        self.clues, self.ways = (clue,), ways

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        if not (left := self.ways.left_in(grid)):
            return None
        if self.ways.rules_nothing_out(grid):  # whatever follows is not the condition's doing
            return []
        return grid.new_facts_among(self.ways.facts_of(left, grid))

    def effort(self, grid: Grid) -> float:
        """With one unknown, each colour is simply tried. With more, a list has to be made."""
        return 1.5 if self._needs_a_list(grid) else 1

    def is_subtle(self, grid: Grid) -> bool:
        """Whether it needs a list that is too long to show, or to make at sight.

        Two places need none to rule something out, since each is read against the other: "3 is out, so 5 is
        not last".
        """
        if not self._needs_a_list(grid):
            return False
        ways = self.ways
        is_short = len(ways.with_known(grid)) <= MOST_LISTED or len(ways.choices_in(grid)) <= _MOST_AT_SIGHT
        is_on_two_places = isinstance(ways, OrderedWays) and ways.unknowns(grid) == 2
        return not (is_short or (is_on_two_places and len(ways.left_in(grid)) > 1))

    def is_subtle_about(self, fact: Fact) -> bool:
        return kind_of(fact) == "few"

    def _needs_a_list(self, grid: Grid) -> bool:
        """Whether it crosses out some ways, with several pegs unknown."""
        return self.ways.unknowns(grid) > 1 and len(self.ways.left_in(grid)) < len(self.ways.with_known(grid))


class TriedCase(NamedTuple):
    """One case of a clue, and the ways to meet a condition that are left in it."""

    case: list[Fact]
    grid: Grid  # with that case written in
    left: list[Way]


class ByCases(Technique):
    """Tries a side condition in each case of one clue: the two right digits of 278 are 27, 28 or 78."""

    def __init__(self, condition: ByCondition, reading: Sum) -> None:
        self.clues, self.ways, self.reading = (*condition.clues, *reading.clues), condition.ways, reading

    def trials(self, grid: Grid) -> list[TriedCase]:
        """Each case with the ways that it leaves; none unless both are few enough to name."""
        cases = self.reading.cases(grid)
        if not 1 < len(cases) <= MOST_LISTED:
            return []
        grids = [grid.after(case) for case in cases]
        trials = [TriedCase(case, after, self.ways.left_in(after)) for case, after in zip(cases, grids)]
        return trials if sum(len(trial.left) for trial in trials) <= MOST_LISTED else []

    def conclusions(self, grid: Grid) -> list[Fact] | None:
        """What holds in every case that can meet the condition; None if no case can."""
        trials = self.trials(grid)
        outcomes = [
            trial.grid.after(self.ways.facts_of(trial.left, trial.grid)) for trial in trials if trial.left
        ]
        if trials and not outcomes:
            return None
        found = dict.fromkeys(fact for outcome in outcomes for fact in outcome.facts[len(grid.facts) :])
        common = [fact for fact in grid.new_facts_among(found) if all(each.knows(fact) for each in outcomes)]
        return without_implied([fact for fact in common if kind_of(fact) != "few"])

    def effort(self, grid: Grid) -> float:
        return len(self.reading.cases(grid))

    def is_subtle(self, grid: Grid) -> bool:
        """Whether some case takes more than putting its pegs in, and reading off the one that is missing."""
        ways = self.ways
        return any(
            ways.unknowns(trial.grid) > 1 or trial.left != ways.with_known(trial.grid)
            for trial in self.trials(grid)
        )


def condition_techniques(problem: Problem, clues: Collection[int]) -> Iterator[ByCondition]:
    """A technique for each side condition among these clues, unless it has too many ways to go through."""
    for clue, given in enumerate(problem.givens):
        if clue in clues and (ways := ways_to_meet(given.constraint, problem.board)):
            yield ByCondition(clue, ways)
