"""Putting questions about some clues and facts to an engine; and grading a puzzle by them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, combinations

from mastermind.deadline import Deadline
from mastermind.model.constraints import all_of, negation
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem
from mastermind.puzzles.facts import Fact, notebook_for


class Prover:
    def __init__(self, problem: Problem, engine: Engine, deadline: Deadline) -> None:
        self.problem, self.engine, self.deadline = problem, engine, deadline
        self.notebook = notebook_for(problem.board)

    def on(self, problem: Problem) -> "Prover":
        return Prover(problem, self.engine, self.deadline)

    def within(self, clues: Collection[int], facts: Iterable[Fact]) -> Problem:
        """The problem that has only these clues, with the facts as hard constraints."""
        return self.problem.only(clues).where(*map(self.notebook.constraints.__getitem__, facts))

    def is_possible(self, clues: Collection[int], facts: Iterable[Fact]) -> bool:
        return self.engine.find(self.within(clues, facts), self.deadline) is not None

    def consequences(self, problem: Problem, open_facts: Sequence[Fact]) -> list[Fact] | None:
        """Those of the facts that every code obeys; None if there is no code."""
        constraints = [self.notebook.constraints[fact] for fact in open_facts]
        certain = self.engine.certain(problem, constraints, self.deadline)
        return None if certain is None else [open_facts[index] for index in certain]

    def gives(self, problem: Problem, facts: Sequence[Fact]) -> bool:
        """Whether the problem entails the facts. With no facts, whether it is unsatisfiable."""
        if facts and not self.engine.counts_at_once:  # one search will do
            broken = negation(all_of(self.notebook.constraints[fact] for fact in facts))
            return self.engine.find(problem.where(broken), self.deadline) is None
        found = self.consequences(problem, facts)
        return found is None or 0 < len(facts) == len(found)


def widths_of(
    prover: Prover, wanted: Sequence[Fact], known: Sequence[Fact] = (), most: int = 1000
) -> Iterator[int]:
    """For each round of deductions, yields how many turns it needs at once, until `wanted` is all known.

    A round uses the smallest set of clues that gives a new fact. If that takes more than `most` clues, the
    round counts as needing every turn, and is the last.
    """
    problem, constraints = prover.problem, prover.notebook.constraints
    together = all_of(constraints[fact] for fact in known)
    while wanted:
        sizes = range(min(len(problem.clues), most) + 1)
        sets = chain.from_iterable(combinations(problem.clues, size) for size in sizes)
        tries = ((clues, prover.consequences(problem.only(clues).where(together), wanted)) for clues in sets)
        clues, found = next(((clues, found) for clues, found in tries if found != []), (problem.clues, None))
        yield len(problem.numbers(clues)[0])
        if found is None:
            return
        together = all_of([together, *(constraints[fact] for fact in found)]) if clues else together
        wanted = [fact for fact in wanted if fact not in found]
