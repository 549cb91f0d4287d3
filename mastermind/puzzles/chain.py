"""Choosing the deductions of a solution: what gives most for the least effort, and suppositions last."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import cast

from mastermind.puzzles.equations import Combinations, Sum, true_turns
from mastermind.puzzles.facts import KINDS, Fact, Kind, Place, kind_of
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.prover import Prover
from mastermind.puzzles.techniques import (
    AllInPlace,
    ByEngine,
    Deduction,
    Enumeration,
    NoRoom,
    OnlyColor,
    OnlyPlace,
    Supposing,
    Technique,
)
from mastermind.puzzles.trimming import only_needed, quickxplain

_WORTH: dict[Kind, float] = {"placed": 4, "in": 3, "out": 2, "few": 0.6, "not there": 0.4}
_WIDEST = 4  # clues in one sum
_RELUCTANCE = 1000  # by which a deduction that is avoided, or subtle, is worth less
_SHORTLIST = 4  # suppositions that are worked out in full, to choose the best


def is_laborious(technique: Technique) -> bool:
    """Whether it takes arithmetic, or going through every colour. Most people try that only when stuck."""
    return technique.name in ("compare", "count") or isinstance(technique, OnlyColor)


def _hardness_of_one_clue(combination: Sum) -> tuple[bool, bool]:
    """A sort key. Just reading a clue is easier than counting the room that it leaves in the code, and a clue
    with no match is easiest.
    """
    needs_counting, has_matches = combination.name != "clue", combination.total > 0
    return needs_counting, has_matches


class Reasoner:
    """Finds deductions from some clues.

    `sought` are the facts worth finding: the true ones, or at a clash all.
    """

    def __init__(self, prover: Prover, sought: Sequence[Fact], clues: Sequence[int]) -> None:
        """Lists the techniques that need at most one clue, in the order in which a person would try them."""
        self._prover, self._problem = prover, prover.problem
        self._sought, self._clues = list(sought), clues
        self._sums = Combinations(prover.problem, clues)
        self._simple = [
            OnlyPlace(),
            *sorted(self._sums.of_clues(1), key=_hardness_of_one_clue),
            *self._all_in_place(),
            NoRoom(),
            OnlyColor(),
            *self._sums.of_clues(0),  # "the code has only three digits"
        ]

    def _all_in_place(self) -> Iterator[AllInPlace]:
        """The technique `AllInPlace`, for each colour of each clue whose matches are all exact."""
        board = self._problem.board
        for clue, (guess, score) in true_turns(self._problem, sorted(self._clues)):
            if score.exact and score.exact == board.rule.matches(score):
                yield from (AllInPlace((clue,), guess, color) for color in board.colors if color in guess)

    def deductions(
        self,
        grid: Grid,
        most_turns: int,
        may_search: bool = True,
        avoids: Callable[[Technique], bool] = is_laborious,
    ) -> Iterator[Deduction]:
        """Yields one deduction after another, until the code is known, the clues clash, or nothing more
        follows.

        No sum combines more than `most_turns` turns. A technique for which `avoids` is true is used only when
        no other helps.
        """
        while not self._is_solved(grid):
            self._prover.deadline.check()
            deduction = self._by_pencil(grid, min(most_turns, _WIDEST), avoids)
            if not deduction and may_search:
                deduction = self._by_search(grid, most_turns)
            if not deduction:
                return
            yield deduction
            if deduction.is_contradiction:
                return
            grid = grid.after(deduction.facts)

    def _is_solved(self, grid: Grid) -> bool:
        """Whether every peg is placed, and that code fits all the clues."""
        pegs = range(grid.board.pegs)
        if len(grid.placed) < len(pegs) or grid.is_broken:
            return False
        return self._problem.admits(tuple(grid.placed[position] for position in pegs))

    def _by_pencil(self, grid: Grid, widest: int, avoids: Callable[[Technique], bool]) -> Deduction | None:
        """The best deduction that a person could make without trying codes, or None.

        That is the easiest contradiction, or else the deduction that gains most for its effort. Sums of three
        clues or more are tried only if nothing simpler settles a colour or a place.
        """
        if grid.is_broken:
            return _contradiction_in(grid)
        found = list(_deductions_by(self._simple, grid))
        for width in range(2, widest + 1):
            if width == 2 or not any(map(_settles_something, found)):
                found += _deductions_by(self._sums.of_clues(width), grid)
        if contradictions := [deduction for deduction in found if deduction.is_contradiction]:
            return min(contradictions, key=lambda deduction: deduction.technique.effort(grid))
        return max(found, key=lambda deduction: _merit(deduction, grid, avoids), default=None)

    def _by_search(self, grid: Grid, most_turns: int) -> Deduction | None:
        """A deduction that needs an engine or a supposition, for when the simple techniques find none.

        The ways are tried from the easiest to follow to the hardest.
        """
        prover, problem = self._prover, self._problem
        unknown = grid.new_facts_among(self._sought)
        implied = prover.consequences(prover.within((), grid.facts), unknown)  # by the grid, with no clue
        if implied is None:  # the grid contradicts itself
            return Deduction(ByEngine((), prover, []), grid.facts, facts=())
        if placed := [fact for fact in implied if kind_of(fact) == "placed"]:  # only these deserve a step
            return Deduction(ByEngine((), prover, placed), grid.facts, tuple(placed))
        wanted = [fact for fact in unknown if fact not in implied]  # these need a clue
        if not wanted and prover.is_possible(problem.clues, grid.facts):
            return None  # all that can be known is known
        return (
            self._by_listing(grid, wanted, most_turns)
            or self._by_one_clue(grid, wanted)
            or self._by_supposing(grid, wanted, is_thorough=False)
            or (self._by_supposing(grid, wanted, is_thorough=True) if self._can_list_codes else None)
            or self._by_several_clues(grid, wanted)
        )

    @property
    def _can_list_codes(self) -> bool:
        """Whether the board is small enough to go through, and every score on it is true."""
        return self._prover.engine.counts_at_once and not self._problem.board.lies.most

    def _by_listing(self, grid: Grid, wanted: list[Fact], most_turns: int) -> Deduction | None:
        """The best deduction from writing out the few codes that are left, as people do with side conditions.

        The codes are listed by the conditions alone, by the conditions and one turn, or by all the turns.
        """
        prover, problem = self._prover, self._problem
        if not problem.givens or not self._can_list_codes:
            return None
        givens = tuple(problem.clues[: len(problem.givens)])
        turns = tuple(problem.clues[len(problem.givens) :])
        clue_sets = [givens, *((*givens, clue) for clue in turns)]
        listings = [Enumeration(clues, prover, wanted, listed_by=clues) for clues in clue_sets]
        if most_turns > 1:  # list what all the turns leave, and try each code on the conditions
            listings.append(Enumeration((*givens, *turns), prover, wanted, listed_by=turns))
        # A listing with too many codes has no patterns.
        short_enough = (listing for listing in listings if listing.patterns(grid.facts))
        return max(
            _deductions_by(short_enough, grid), key=lambda deduction: _worth(deduction.facts), default=None
        )

    def _by_one_clue(self, grid: Grid, wanted: list[Fact]) -> Deduction | None:
        """The best deduction that an engine finds in any single clue.

        A contradiction is best. Next is one that can be shown by a few patterns of codes, such as 9?45. Then
        the worth of the facts decides.
        """

        def merit(deduction: Deduction) -> tuple[bool, bool, float]:
            has_patterns = bool(cast(ByEngine, deduction.technique).patterns(grid.facts))
            return deduction.is_contradiction, has_patterns, _worth(deduction.facts)

        techniques = (ByEngine((clue,), self._prover, wanted) for clue in self._problem.clues)
        return max(_deductions_by(techniques, grid), key=merit, default=None)

    def _by_supposing(self, grid: Grid, wanted: list[Fact], is_thorough: bool) -> Deduction | None:
        """A proof by contradiction: suppose the opposite of a wanted fact, and refute it.

        Of several such proofs, it takes the one whose fact gains most for the length of its refutation.
        """
        # Thorough refutations are slow, so the first will do.
        most_tried = 1 if is_thorough else 4 * _SHORTLIST
        refuted = dict(islice(self._refutations(grid, wanted, is_thorough), most_tried))
        if not refuted:
            return None
        gains = {fact: self._gain(grid, fact) for fact in refuted}
        # Trimming is slow, so shortlist by the untrimmed length. That is only a rough guide, and is weighted
        # lightly.
        promising = sorted(refuted, key=lambda fact: gains[fact] / (3 + len(refuted[fact])), reverse=True)
        proofs = {fact: only_needed(grid.board, refuted[fact], goals=()) for fact in promising[:_SHORTLIST]}
        # A trimmed proof is what the reader gets, so its length counts for much more.
        best = max(proofs, key=lambda fact: gains[fact] / (1 + len(proofs[fact])) ** 2)
        proof = proofs[best]
        clues = tuple(sorted({clue for deduction in proof for clue in deduction.technique.clues}))
        premises = tuple(
            fact for fact in grid.facts if any(fact in deduction.premises for deduction in proof)
        )
        return Deduction(Supposing(clues, self._prover.notebook.opposite[best], proof), premises, (best,))

    def _refutations(
        self, grid: Grid, facts: list[Fact], is_thorough: bool
    ) -> Iterator[tuple[Fact, list[Deduction]]]:
        """Yields each fact whose opposite leads to a contradiction, with the deductions that lead there.

        Facts on how often a colour occurs are tried first, and then the places with the fewest colours left.
        """

        def colors_left(fact: Fact) -> int:
            return len(grid.open[fact.position]) if isinstance(fact, Place) else 0

        opposite = self._prover.notebook.opposite
        for fact in sorted(facts, key=colors_left):
            deductions = self.propagate(grid.after([opposite[fact]]), is_thorough)
            if ends_in_contradiction(deductions):
                yield fact, deductions

    def _gain(self, grid: Grid, fact: Fact) -> float:
        """What a fact is worth, with all that simply follows from it."""
        following = self.propagate(grid.after([fact]), is_thorough=False)
        return _worth([fact]) + sum(_worth(deduction.facts) for deduction in following)

    def propagate(self, grid: Grid, is_thorough: bool) -> list[Deduction]:
        """Makes the first deduction at hand, again and again, until there is a contradiction
        or nothing new.
        """
        self._prover.deadline.check()
        techniques: list[Technique] = list(self._simple)
        if is_thorough:
            every_fact = list(self._prover.notebook.constraints)
            techniques += self._sums.of_clues(2)
            techniques += [ByEngine((clue,), self._prover, every_fact) for clue in self._clues]
        deductions: list[Deduction] = []
        while not ends_in_contradiction(deductions):
            deduction = (
                _contradiction_in(grid) if grid.is_broken else next(_deductions_by(techniques, grid), None)
            )
            if not deduction:
                break
            deductions.append(deduction)
            grid = grid.after(deduction.facts)
        return deductions

    def _by_several_clues(self, grid: Grid, wanted: list[Fact]) -> Deduction | None:
        """The last resort: a deduction by an engine from several clues at once.

        Of the most useful facts that follow, it takes the one that needs the fewest clues. If the clues
        clash, it takes a minimal conflict.
        """
        facts = self._prover.consequences(self._prover.within(self._problem.clues, grid.facts), wanted)
        if facts is None:
            return self._by_fewest_clues(grid, [])
        most_useful = sorted(facts, key=lambda fact: KINDS.index(kind_of(fact)))[: 3 * _SHORTLIST]
        found = [self._by_fewest_clues(grid, [fact]) for fact in most_useful]
        return min(found, key=lambda deduction: len(deduction.technique.clues), default=None)

    def _by_fewest_clues(self, grid: Grid, facts: list[Fact]) -> Deduction:
        """The deduction of these facts from a minimal set of clues. If `facts` is empty, it deduces a
        contradiction.
        """
        prover = self._prover
        clues = quickxplain(
            self._problem.clues, lambda some: prover.entails(prover.within(some, grid.facts), facts)
        )
        return Deduction(ByEngine(tuple(clues), prover, facts), grid.facts, tuple(facts))


def ends_in_contradiction(deductions: Sequence[Deduction]) -> bool:
    return bool(deductions) and deductions[-1].is_contradiction


def refutation(prover: Prover, clues: Sequence[int], known: Sequence[Fact]) -> list[Deduction]:
    """Deductions with no supposition that lead from some clues and facts to a contradiction;
    none if none do.
    """
    board = prover.problem.board
    reasoner = Reasoner(prover, list(prover.notebook.constraints), clues)
    deductions = reasoner.propagate(Grid(board, known), is_thorough=prover.engine.counts_at_once)
    return only_needed(board, deductions, ()) if ends_in_contradiction(deductions) else []


def _contradiction_in(grid: Grid) -> Deduction:
    """The deduction that shows why a grid contradicts itself."""
    every_place_has_a_color = all(grid.open)  # then the trouble is a colour with too few places
    technique = OnlyPlace() if every_place_has_a_color else OnlyColor()
    return Deduction(technique, grid.facts, facts=())


def _deductions_by(techniques: Iterable[Technique], grid: Grid) -> Iterator[Deduction]:
    """A deduction for each technique that finds new facts, or a contradiction, in the grid."""
    for technique in techniques:
        facts = technique.conclusions(grid)
        if facts is None:
            yield Deduction(technique, grid.facts, ())
        elif facts:
            yield Deduction(technique, grid.facts, tuple(facts))


def _worth(facts: Iterable[Fact]) -> float:
    return sum(_WORTH[kind_of(fact)] for fact in facts)


def _settles_something(deduction: Deduction) -> bool:
    """Whether it is a contradiction, or is worth as much as ruling a colour out."""
    return deduction.is_contradiction or _worth(deduction.facts) >= _WORTH["out"]


def _merit(deduction: Deduction, grid: Grid, avoids: Callable[[Technique], bool]) -> float:
    """How good a next step a deduction is: the worth of its facts, divided by the square of its effort.

    An avoided technique is marked down so far that it ranks below all others, and a subtle one lower still.
    """
    technique, cost = deduction.technique, deduction.technique.effort(grid) ** 2
    demotions = (1 if avoids(technique) else 0) + (2 if technique.is_subtle(grid) else 0)
    return _worth(deduction.facts) / float(cost * _RELUCTANCE**demotions)
