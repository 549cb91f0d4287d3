"""Finding the steps: single clues first, then pairs, then triples; and dropping what nothing needed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations
from typing import NamedTuple

from mastermind.deadline import Deadline
from mastermind.errors import OutOfTime
from mastermind.game import Code
from mastermind.model.constraints import Constraint, all_of
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem
from mastermind.reasoning.deductions.facts import (
    KINDS,
    Fact,
    Kind,
    Place,
    goes_without_saying,
    kind_of,
    notebook_for,
    plainest,
)

_EFFORT: dict[Kind, float] = {"out": 0, "placed": 0, "in": 1, "not there": 2, "few": 5}


class Link(NamedTuple):
    """The clues and the `needs`, which earlier links found, give the `facts`; with none, a contradiction."""

    clues: tuple[int, ...]
    needs: tuple[Fact, ...]
    facts: tuple[Fact, ...]


class Prover:
    """Puts questions about some clues and facts to an engine."""

    def __init__(self, problem: Problem, engine: Engine, deadline: Deadline) -> None:
        self.problem, self.engine, self.deadline = problem, engine, deadline
        self.notebook = notebook_for(problem.board)

    def on(self, problem: Problem) -> "Prover":
        return Prover(problem, self.engine, self.deadline)

    def within(self, clues: Collection[int], facts: Iterable[Fact]) -> Problem:
        return self.problem.only(clues).where(*map(self.notebook.constraints.__getitem__, facts))

    def is_possible(self, clues: Collection[int], facts: Iterable[Fact]) -> bool:
        return self.engine.find(self.within(clues, facts), self.deadline) is not None

    def consequences(self, problem: Problem, open_facts: Sequence[Fact]) -> list[Fact] | None:
        """Those of the facts that every code obeys; None if there is no code."""
        constraints = [self.notebook.constraints[fact] for fact in open_facts]
        certain = self.engine.certain(problem, constraints, self.deadline)
        return None if certain is None else [open_facts[index] for index in certain]

    def needed(self, link: Link) -> Link:
        """Shrinks what a link needs by deletion. The plainest facts are the last to be tried."""
        needs = sorted(link.needs, key=lambda fact: KINDS.index(kind_of(fact)))
        clues = self.problem.only(link.clues)
        with suppress(OutOfTime):
            if self.gives(clues, link.facts):
                needs = []
            for fact in needs[::-1]:
                rest = [other for other in needs if other != fact]
                if self.gives(clues.where(*map(self.notebook.constraints.__getitem__, rest)), link.facts):
                    needs = rest
        return link._replace(needs=tuple(needs))

    def gives(self, problem: Problem, facts: Sequence[Fact]) -> bool:
        """Whether the facts follow; with none, whether a contradiction does."""
        found = self.consequences(problem, facts)
        return found is None or 0 < len(facts) == len(found)


def links_from(prover: Prover, known: Sequence[Fact], wanted: Sequence[Fact], widest: int) -> Iterator[Link]:
    """Links of at most `widest` clues, until all that is `wanted` is known, or nothing more follows."""
    known = list(known)
    wanted = _unsaid(wanted, known)
    while link := _next_link(prover, known, wanted, widest):
        yield link
        if not link.facts:
            return
        known = plainest([*known, *link.facts])
        wanted = _unsaid(
            [fact for fact in wanted if prover.notebook.opposite[fact] not in link.facts], link.facts
        )
        if not wanted:
            return


def _unsaid(facts: Sequence[Fact], known: Sequence[Fact]) -> list[Fact]:
    return [fact for fact in facts if not any(goes_without_saying(fact, other) for other in known)]


def _next_link(prover: Prover, known: list[Fact], wanted: list[Fact], widest: int) -> Link | None:
    """The easiest of the links with the fewest clues. With no clue, only a place is worth a link."""
    together = all_of(prover.notebook.constraints[fact] for fact in known)
    implied = prover.consequences(prover.problem.only(()).where(together), wanted)
    if implied is None:
        return Link((), tuple(known), ())
    if placed := [fact for fact in implied if kind_of(fact) == "placed"]:
        return Link((), tuple(known), tuple(fact for fact in placed if fact.color == placed[0].color))
    fresh = [fact for fact in wanted if fact not in implied]
    most = min(widest, len(prover.problem.clues)) if fresh or not implied else 0
    for width in range(1, most + 1):
        links = []
        for clues in combinations(prover.problem.clues, width):
            found = prover.consequences(prover.problem.only(clues).where(together), fresh)
            if found is None:
                return Link(clues, tuple(known), ())
            links += [Link(clues, tuple(known), facts) for facts in _things(prover.problem, clues, found)]
            if links and width > 2:  # there are too many such sets to compare
                break
        if links:
            return _easiest(prover, links)
    return None


def _things(problem: Problem, clues: Sequence[int], facts: list[Fact]) -> Iterator[tuple[Fact, ...]]:
    """A link says one thing: facts of one kind, or just one fact if it has to be argued by cases."""
    groups: dict[tuple[Kind, bool], list[Fact]] = {}
    for fact in plainest(facts):
        groups.setdefault((kind_of(fact), is_in_sight(problem, clues, fact)), []).append(fact)
    for (kind, _), alike in groups.items():
        is_argued = len(clues) > 1 or kind in ("few", "placed") or problem.board.lies.most
        yield from ((fact,) for fact in alike[:3]) if is_argued else [tuple(alike)]


def is_in_sight(problem: Problem, clues: Sequence[int], fact: Fact) -> bool:
    """Whether the fact is about a peg of these clues' guesses, rather than one that is left over."""
    guesses = [problem.turns[number - 1].guess for number in problem.numbers(clues)[0]]
    if isinstance(fact, Place) and not fact.holds:
        return any(guess[fact.position] == fact.color for guess in guesses)
    return any(fact.color in guess for guess in guesses)


def _easiest(prover: Prover, links: list[Link]) -> Link:
    """A telling fact that is in plain sight, and that needs little else."""

    def effort(link: Link) -> float:
        fact = link.facts[0]
        return _EFFORT[kind_of(fact)] + (0 if is_in_sight(prover.problem, link.clues, fact) else 3)

    likeliest = sorted(links, key=effort)[: 6 if prover.engine.counts_at_once else 1]
    return min(
        map(prover.needed, likeliest),
        key=lambda link: effort(link) + len(link.needs) / 2 - len(link.facts) / 8,
    )


def trimmed(prover: Prover, links: Sequence[Link], goals: Iterable[Fact]) -> list[Link]:
    """From the end backwards, keeps only the facts that the goals or a contradiction rest on."""
    wanted, kept = set(goals), []
    for link in reversed(links):
        facts = tuple(fact for fact in link.facts if fact in wanted)
        if facts or not link.facts:
            kept.append(prover.needed(link._replace(facts=facts)))
            wanted |= set(kept[-1].needs)
    return kept[::-1]


def widths_of(prover: Prover, answer: Code) -> list[int]:
    """For grading, without the steps: the turns that each round of deductions needs at once."""
    problem, constraints = prover.problem, prover.notebook.constraints
    known: Constraint = 1
    wanted, widths = prover.notebook.true_of(answer), []
    while wanted:
        sets = chain.from_iterable(
            combinations(problem.clues, width) for width in range(len(problem.clues) + 1)
        )
        tries = ((clues, prover.consequences(problem.only(clues).where(known), wanted)) for clues in sets)
        clues, found = next((clues, found) for clues, found in tries if found)
        known = all_of([known, *(constraints[fact] for fact in found)]) if clues else known
        wanted = [fact for fact in wanted if fact not in found]
        widths.append(len(problem.numbers(clues)[0]))
    return widths
