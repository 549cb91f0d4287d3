"""Choosing the deductions of a solution: by pencil while that helps, and by a search when it is stuck."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import cast

from mastermind.puzzles.facts import KINDS, Fact, Place, kind_of
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.pencil import Pencil, ends_in_contradiction, is_laborious, worth
from mastermind.puzzles.prover import Prover
from mastermind.puzzles.techniques import ByEngine, Deduction, Supposing, Technique
from mastermind.puzzles.trimming import only_needed, quickxplain

_SHORTLIST = 4  # suppositions that are worked out in full, to choose the best


class Reasoner:
    """Finds deductions by a pencil, from its clues.

    `sought` are the facts worth finding: the true ones, or at a clash all.
    """

    def __init__(self, prover: Prover, pencil: Pencil, sought: Sequence[Fact]) -> None:
        self._prover, self._problem = prover, prover.problem
        self._pencil, self._sought = pencil, sought

    def deductions(
        self,
        grid: Grid,
        most_clues: int,
        most_searches: float = math.inf,
        avoids: Callable[[Technique], bool] = is_laborious,
    ) -> Iterator[Deduction]:
        """Yields one deduction after another, until the code is known, the clues clash, or nothing more
        follows.

        No sum combines more than `most_clues` clues, and at most `most_searches` deductions need a search. A
        technique for which `avoids` is true is used only when no other helps.
        """
        while not self._is_solved(grid):
            self._prover.deadline.check()
            deduction = self._pencil.best(grid, most_clues, avoids)
            if not deduction and most_searches > 0:
                deduction, most_searches = self._by_search(grid), most_searches - 1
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

    def _by_search(self, grid: Grid) -> Deduction | None:
        """A deduction that needs an engine or a supposition, for when the simple techniques find none.

        The ways are tried from the easiest to follow to the hardest.
        """
        prover, problem = self._prover, self._problem
        unknown = grid.new_facts_among(self._sought)
        if self._pencil.is_plain:  # all that an engine finds is subtle, and so is a limit on repeats
            return self._by_supposing(
                grid, [fact for fact in unknown if kind_of(fact) != "few"], is_thorough=False
            )
        implied = prover.knowing(grid.facts).consequences((), unknown)  # by the grid, with no clue
        if implied is None:  # the grid contradicts itself
            return Deduction(ByEngine((), prover, []), grid.facts, facts=())
        if placed := [fact for fact in implied if kind_of(fact) == "placed"]:  # only these deserve a step
            return Deduction(ByEngine((), prover, placed), grid.facts, tuple(placed))
        wanted = [fact for fact in unknown if fact not in implied]  # these need a clue
        if not wanted and prover.knowing(grid.facts).is_possible(problem.clues):
            return None  # all that can be known is known
        return (
            self._by_one_clue(grid, wanted)
            or self._by_supposing(grid, wanted, is_thorough=False)
            or (self._by_supposing(grid, wanted, is_thorough=True) if self._can_list_codes else None)
            or self._by_several_clues(grid, wanted)
        )

    @property
    def _can_list_codes(self) -> bool:
        """Whether the board is small enough to go through, and every score on it is true."""
        return self._prover.engine.counts_at_once and not self._problem.board.lies.most

    def _by_one_clue(self, grid: Grid, wanted: list[Fact]) -> Deduction | None:
        """The best deduction that an engine finds in any single clue.

        A contradiction is best. Next is one that can be shown by a few patterns of codes, such as 9?45. Then
        the worth of the facts decides.
        """

        def merit(deduction: Deduction) -> tuple[bool, bool, float]:
            has_patterns = bool(cast(ByEngine, deduction.technique).patterns(grid.facts))
            return deduction.is_contradiction, has_patterns, worth(deduction.facts)

        techniques = (ByEngine((clue,), self._prover, wanted) for clue in self._problem.clues)
        return max(self._pencil.by(techniques, grid), key=merit, default=None)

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
        return worth([fact]) + sum(worth(deduction.facts) for deduction in following)

    def propagate(self, grid: Grid, is_thorough: bool) -> list[Deduction]:
        """All that follows with no supposition. To be thorough, it also compares clues and asks an engine."""
        self._prover.deadline.check()
        if not is_thorough:
            return self._pencil.propagate(grid)
        every_fact = list(self._prover.notebook.constraints)
        by_engine = [ByEngine((clue,), self._prover, every_fact) for clue in self._pencil.clues]
        return self._pencil.propagate(grid, [*self._pencil.sums.of_clues(2), *by_engine])

    def _by_several_clues(self, grid: Grid, wanted: list[Fact]) -> Deduction | None:
        """The last resort: a deduction by an engine from several clues at once.

        Of the most useful facts that follow, it takes the one that needs the fewest clues. If the clues
        clash, it takes a minimal conflict.
        """
        facts = self._prover.knowing(grid.facts).consequences(self._problem.clues, wanted)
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
        informed = prover.knowing(grid.facts)
        clues = quickxplain(self._problem.clues, lambda some: informed.entails(some, facts))
        return Deduction(ByEngine(tuple(clues), prover, facts), grid.facts, tuple(facts))


def refutation(prover: Prover, clues: Sequence[int], known: Sequence[Fact]) -> list[Deduction]:
    """Deductions with no supposition that lead from some clues and facts to a contradiction;
    none if none do.
    """
    board = prover.problem.board
    reasoner = Reasoner(prover, Pencil(prover.problem, clues), list(prover.notebook.constraints))
    deductions = reasoner.propagate(Grid(board, known), is_thorough=prover.engine.counts_at_once)
    return only_needed(board, deductions, ()) if ends_in_contradiction(deductions) else []
