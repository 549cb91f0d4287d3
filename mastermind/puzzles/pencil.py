"""The deductions that take no search, and which of them gives most for the least effort."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property

from mastermind.model.problem import Problem
from mastermind.puzzles.equations import Combinations, Sum, true_turns
from mastermind.puzzles.facts import Fact, Kind, kind_of
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.side_conditions import ByCases, condition_techniques
from mastermind.puzzles.techniques import AllInPlace, Deduction, NoRoom, OnlyColor, OnlyPlace, Technique

_WORTH: dict[Kind, float] = {"placed": 4, "in": 3, "out": 2, "few": 0.6, "not there": 0.4}
_WIDEST = 4  # clues in one sum
_RELUCTANCE = 1000  # by which a deduction that is avoided, or subtle, is worth less


def worth(facts: Iterable[Fact]) -> float:
    return sum(_WORTH[kind_of(fact)] for fact in facts)


def is_laborious(technique: Technique) -> bool:
    """Whether it takes arithmetic, cases, or going through every colour. Most try that only when stuck."""
    return technique.name in ("compare", "count", "cases") or isinstance(technique, OnlyColor)


def ends_in_contradiction(deductions: Sequence[Deduction]) -> bool:
    return bool(deductions) and deductions[-1].is_contradiction


class _Finding:
    """What a technique finds in a grid, and how good a next step that is. No facts mean a contradiction."""

    def __init__(self, technique: Technique, grid: Grid, facts: Sequence[Fact]) -> None:
        self._technique, self._grid, self.facts = technique, grid, tuple(facts)
        self._worth = worth(facts)
        self.settles_something = not facts or self._worth >= _WORTH["out"]

    def in_grid(self, grid: Grid) -> Deduction:
        """The deduction from any grid of which the technique has the same view."""
        return Deduction(self._technique, grid.facts, self.facts)

    @cached_property
    def effort(self) -> float:
        return self._technique.effort(self._grid)

    def merit(self, avoids: Callable[[Technique], bool]) -> float:
        """The worth of its facts, divided by the square of its effort.

        An avoided technique is marked down so far that it ranks below all others, and a subtle one lower
        still.
        """
        return self._merit / _RELUCTANCE if avoids(self._technique) else self._merit

    @cached_property
    def _merit(self) -> float:
        merit = self._worth / self.effort**2
        return merit / _RELUCTANCE**2 if self._technique.is_subtle(self._grid) else merit


class Pencil:
    """The techniques that a person can apply to some clues. With `is_plain`, nothing subtle is deduced."""

    def __init__(self, problem: Problem, clues: Sequence[int], is_plain: bool = False) -> None:
        """Lists the techniques that need at most one clue, in the order in which a person would try them."""
        self.clues, self.is_plain, self.sums = clues, is_plain, Combinations(problem, clues)
        self._seen: dict[tuple[Technique, Hashable], _Finding | None] = {}
        conditions = list(condition_techniques(problem, clues))
        readings = [each for each in self.sums.of_clues(1) if each.name == "clue" and each.total]
        self._by_cases = [ByCases(condition, reading) for condition in conditions for reading in readings]
        self._simple = [
            OnlyPlace(),
            *sorted(self.sums.of_clues(1), key=_hardness_of_one_clue),
            *conditions,
            *_all_in_place(problem, clues),
            NoRoom(),
            OnlyColor(),
            *self.sums.of_clues(0),  # "the code has only three digits"
        ]

    def best(self, grid: Grid, most_clues: int, avoids: Callable[[Technique], bool]) -> Deduction | None:
        """The easiest contradiction, or else the deduction that gains most for its effort; or None.

        Cases, and sums of three clues or more, are tried only if nothing simpler settles a colour or a place.
        """
        if grid.is_broken:
            return _contradiction_in(grid)
        found = list(self._findings(self._simple, grid))
        for width in range(2, min(most_clues, _WIDEST) + 1):
            if width == 2 or not any(each.settles_something for each in found):
                found += self._findings(self.sums.of_clues(width), grid)
        if most_clues > 1 and not any(each.settles_something for each in found):
            found += self._findings(self._by_cases, grid)
        if contradictions := [each for each in found if not each.facts]:
            return min(contradictions, key=lambda each: each.effort).in_grid(grid)
        return max(found, key=lambda each: each.merit(avoids)).in_grid(grid) if found else None

    def propagate(self, grid: Grid, further: Sequence[Technique] = ()) -> list[Deduction]:
        """Makes the first deduction at hand, again and again, until there is a contradiction or nothing new.

        It uses the techniques of at most one clue, and then any `further` ones.
        """
        techniques = [*self._simple, *further]
        deductions: list[Deduction] = []
        while not ends_in_contradiction(deductions):
            deduction = _contradiction_in(grid) if grid.is_broken else next(self.by(techniques, grid), None)
            if not deduction:
                break
            deductions.append(deduction)
            grid = grid.after(deduction.facts)
        return deductions

    def by(self, techniques: Iterable[Technique], grid: Grid) -> Iterator[Deduction]:
        """A deduction for each technique that finds new facts, or a contradiction, in the grid."""
        return (finding.in_grid(grid) for finding in self._findings(techniques, grid))

    def _findings(self, techniques: Iterable[Technique], grid: Grid) -> Iterator[_Finding]:
        """A step changes little of the grid, so most techniques see what they saw, and are not run again."""
        for technique in techniques:
            key = technique, technique.view_of(grid)
            if key not in self._seen:
                self._seen[key] = self._finding(technique, grid)
            if finding := self._seen[key]:
                yield finding

    def _finding(self, technique: Technique, grid: Grid) -> _Finding | None:
        facts = technique.conclusions(grid)
        if facts == [] or (self.is_plain and technique.is_subtle(grid)):
            return None
        if facts is None:
            return _Finding(technique, grid, ())
        if self.is_plain:
            facts = [fact for fact in facts if not technique.is_subtle_about(fact)]
        return _Finding(technique, grid, facts) if facts else None


def _hardness_of_one_clue(combination: Sum) -> tuple[bool, bool]:
    """A sort key. Just reading a clue is easier than counting the room that it leaves in the code, and a clue
    with no match is easiest.
    """
    needs_counting, has_matches = combination.name != "clue", combination.total > 0
    return needs_counting, has_matches


def _all_in_place(problem: Problem, clues: Sequence[int]) -> Iterator[AllInPlace]:
    """The technique `AllInPlace`, for each colour of each clue whose matches are all exact."""
    board = problem.board
    for clue, (guess, score) in true_turns(problem, sorted(clues)):
        if score.exact and score.exact == board.rule.matches(score):
            yield from (AllInPlace((clue,), guess, color) for color in board.colors if color in guess)


def _contradiction_in(grid: Grid) -> Deduction:
    """The deduction that shows why a grid contradicts itself."""
    every_place_has_a_color = all(grid.open)  # then the trouble is a colour with too few places
    technique = OnlyPlace() if every_place_has_a_color else OnlyColor()
    return Deduction(technique, grid.facts, facts=())
