"""Choosing the links of a solution: what tells most for the least effort, and suppositions last."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import cast

from mastermind.puzzles.equations import Combinations
from mastermind.puzzles.facts import KINDS, Fact, Kind, Place, kind_of
from mastermind.puzzles.grid import Grid
from mastermind.puzzles.prover import Prover
from mastermind.puzzles.techniques import (
    AllInPlace,
    ByEngine,
    Enumeration,
    Link,
    NoRoom,
    OnlyColor,
    OnlyPlace,
    Supposing,
    Technique,
)
from mastermind.puzzles.trimming import fewest, trimmed

_WORTH: dict[Kind, float] = {"placed": 4, "in": 3, "out": 2, "few": 0.6, "not there": 0.4}
_WIDEST = 4  # clues in one sum
_RELUCTANCE = 1000  # by which a link that is shunned, or subtle, is worth less
_SHORTLIST = 4  # suppositions that are worked out in full, to choose the best


def is_a_sum(technique: Technique) -> bool:
    """Most people try arithmetic, or go through every colour, only when they are stuck."""
    return technique.name in ("compare", "count") or isinstance(technique, OnlyColor)


class Reasoner:
    """`sought` are the facts worth finding: those that hold, or all of them if the clues clash."""

    def __init__(self, prover: Prover, sought: Sequence[Fact], clues: Sequence[int]) -> None:
        self._prover, self._problem, self._sought = prover, prover.problem, list(sought)
        self._sums, board = Combinations(prover.problem, clues), prover.problem.board
        self._clues = clues
        turns = enumerate(() if board.lies.most else self._problem.turns, len(self._problem.givens))
        in_place = [
            AllInPlace((clue,), guess, color)
            for clue, (guess, score) in turns
            if clue in clues and score.exact and score.exact == board.rule.matches(score)
            for color in board.colors
            if color in guess
        ]
        singles = sorted(self._sums.of_width(1), key=lambda each: (each.name != "clue", each.total > 0))
        self._plain = [OnlyPlace(), *singles, *in_place, NoRoom(), OnlyColor(), *self._sums.of_width(0)]

    def links(
        self, grid: Grid, turns: int, may_search: bool = True, shuns: Callable[[Technique], bool] = is_a_sum
    ) -> Iterator[Link]:
        """Yields inferences until the code is known, or nothing follows from `turns` turns at once.

        A technique that the reasoner `shuns` is used only when it is stuck.
        """
        while len(grid.placed) < grid.board.pegs or grid.is_broken or not self._placed_code_fits(grid):
            self._prover.deadline.check()
            link = self._by_pencil(grid, min(turns, _WIDEST), shuns)
            if not link and may_search:
                link = self._by_search(grid, turns)
            if not link:
                return
            yield link
            if not link.facts:
                return
            grid = grid.after(link.facts)

    def _placed_code_fits(self, grid: Grid) -> bool:
        return self._problem.admits(tuple(color for _, color in sorted(grid.placed.items())))

    def _by_pencil(self, grid: Grid, widest: int, shuns: Callable[[Technique], bool]) -> Link | None:
        """The best link that needs no engine.

        Sums of three clues or more are tried only if nothing narrower settles a colour or a place.
        """

        def merit(link: Link) -> float:
            doubts = shuns(link.technique) + 2 * link.technique.is_subtle(grid)
            return _worth(link.facts) / float(link.technique.effort(grid) ** 2 * _RELUCTANCE**doubts)

        if grid.is_broken:
            return _broken(grid)
        found = list(_tried(self._plain, grid))
        for width in range(2, widest + 1):
            if width == 2 or all(link.facts and _worth(link.facts) < 2 for link in found):
                found += _tried(self._sums.of_width(width), grid)
        clashes = [link for link in found if not link.facts]
        return (
            min(clashes, key=lambda link: link.technique.effort(grid))
            if clashes
            else max(found, key=merit, default=None)
        )

    def _by_search(self, grid: Grid, turns: int) -> Link | None:
        """A link found with an engine or by a supposition, for when the pencil techniques find none."""
        prover, problem = self._prover, self._problem
        implied = prover.consequences(prover.within((), grid.facts), grid.news(self._sought))
        if implied is None:
            return Link(ByEngine((), prover, []), grid.facts, ())
        if placed := [fact for fact in implied if kind_of(fact) == "placed"]:
            return Link(ByEngine((), prover, placed), grid.facts, tuple(placed))
        fresh = [fact for fact in grid.news(self._sought) if fact not in implied]
        if not fresh and prover.is_possible(problem.clues, grid.facts):
            return None
        link = self._by_listing(grid, fresh, turns) or self._by_one_clue(grid, fresh)
        link = link or self._by_supposing(grid, fresh, is_thorough=False)
        if not link and prover.engine.counts_at_once and not problem.board.lies.most:
            link = self._by_supposing(grid, fresh, is_thorough=True)
        return link or self._by_several_clues(grid, fresh)

    def _by_listing(self, grid: Grid, fresh: list[Fact], turns: int) -> Link | None:
        """Side conditions give no equations, so people write out the codes that are left and try each."""
        prover, problem = self._prover, self._problem
        givens, scored = (
            tuple(problem.clues[: len(problem.givens)]),
            tuple(problem.clues[len(problem.givens) :]),
        )
        if not givens or not prover.engine.counts_at_once or problem.board.lies.most:
            return None
        narrow = [
            Enumeration(clues, prover, fresh, clues)
            for clues in (givens, *((*givens, clue) for clue in scored))
        ]
        wide = [Enumeration((*givens, *scored), prover, fresh, scored)] if turns > 1 else []
        found = _tried((each for each in (*narrow, *wide) if each.ways(grid.facts)), grid)
        return max(found, key=lambda link: _worth(link.facts), default=None)

    def _by_one_clue(self, grid: Grid, fresh: list[Fact]) -> Link | None:
        found = _tried((ByEngine((clue,), self._prover, fresh) for clue in self._problem.clues), grid)

        def merit(link: Link) -> tuple[bool, bool, float]:
            return not link.facts, bool(cast(ByEngine, link.technique).ways(grid.facts)), _worth(link.facts)

        return max(found, key=merit, default=None)

    def _by_supposing(self, grid: Grid, fresh: list[Fact], is_thorough: bool) -> Link | None:
        """Refutes the opposite of a fact, choosing the fact that gains most for the shortest refutation."""
        opposite = self._prover.notebook.opposite
        fresh = sorted(
            fresh, key=lambda fact: len(grid.open[fact.position]) if isinstance(fact, Place) else 0
        )
        tries = ((fact, self.until_a_clash(grid.after([opposite[fact]]), is_thorough)) for fact in fresh)
        clashing = ((fact, links) for fact, links in tries if links and not links[-1].facts)
        refuted = list(islice(clashing, 1 if is_thorough else 4 * _SHORTLIST))
        gains = {fact: self._gain(grid, fact) for fact, _ in refuted}
        refuted.sort(key=lambda each: gains[each[0]] / (3 + len(each[1])), reverse=True)
        cases = [(fact, trimmed(grid.board, links, ())) for fact, links in refuted[:_SHORTLIST]]
        if not cases:
            return None
        fact, links = max(cases, key=lambda each: gains[each[0]] / (1 + len(each[1])) ** 2)
        clues = tuple(sorted({clue for link in links for clue in link.technique.clues}))
        needs = tuple(each for each in grid.facts if any(each in link.needs for link in links))
        return Link(Supposing(clues, opposite[fact], links), needs, (fact,))

    def _gain(self, grid: Grid, fact: Fact) -> float:
        return _worth([fact]) + sum(
            _worth(link.facts) for link in self.until_a_clash(grid.after([fact]), False)
        )

    def until_a_clash(self, grid: Grid, is_thorough: bool) -> list[Link]:
        """Propagates to a contradiction or a fixpoint. It takes any link, since most are trimmed later."""
        self._prover.deadline.check()
        links: list[Link] = []
        while not links or links[-1].facts:
            techniques: Iterable[Technique] = self._plain
            if is_thorough:
                everything = list(self._prover.notebook.constraints)
                engines = (ByEngine((clue,), self._prover, everything) for clue in self._clues)
                techniques = chain(techniques, self._sums.of_width(2), engines)
            if grid.is_broken:
                return [*links, _broken(grid)]
            if not (link := next(_tried(techniques, grid), None)):
                break
            links.append(link)
            grid = grid.after(link.facts)
        return links

    def _by_several_clues(self, grid: Grid, fresh: list[Fact]) -> Link | None:
        """Of a few facts that follow from all the clues, the one that needs the fewest."""
        prover, clues, found = self._prover, self._problem.clues, []
        facts = prover.consequences(prover.within(clues, grid.facts), fresh)
        telling = sorted(facts or (), key=lambda fact: KINDS.index(kind_of(fact)))
        for goal in [[]] if facts is None else [[fact] for fact in telling[: 3 * _SHORTLIST]]:

            def suffice(some: Sequence[int], goal: list[Fact] = goal) -> bool:
                return prover.gives(prover.within(some, grid.facts), goal)

            found.append(Link(ByEngine(tuple(fewest(clues, suffice)), prover, goal), grid.facts, tuple(goal)))
        return min(found, key=lambda link: len(link.technique.clues), default=None)


def _broken(grid: Grid) -> Link:
    return Link(OnlyPlace() if all(grid.open) else OnlyColor(), grid.facts, ())


def _tried(techniques: Iterable[Technique], grid: Grid) -> Iterator[Link]:
    for technique in techniques:
        if (facts := technique.conclusions(grid)) != []:
            yield Link(technique, grid.facts, tuple(facts or ()))


def _worth(facts: Iterable[Fact]) -> float:
    return sum(_WORTH[kind_of(fact)] for fact in facts)
