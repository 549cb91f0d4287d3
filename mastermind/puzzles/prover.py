"""Putting questions about some clues and facts to an engine; and grading a puzzle by them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import combinations, islice

from mastermind.deadline import Deadline
from mastermind.game import Code
from mastermind.model.constraints import Constraint, all_of, negation
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem
from mastermind.puzzles.facts import Fact, notebook_for


class Prover:
    def __init__(self, problem: Problem, engine: Engine, deadline: Deadline) -> None:
        self.problem, self.engine, self.deadline = problem, engine, deadline
        self.notebook = notebook_for(problem.board)

    def for_problem(self, problem: Problem) -> "Prover":
        return Prover(problem, self.engine, self.deadline)

    def within(self, clues: Collection[int], facts: Iterable[Fact]) -> Problem:
        """The problem that has only these clues, with the facts as hard constraints."""
        return self.problem.only(clues).where(*(self.notebook.constraints[fact] for fact in facts))

    def is_possible(self, clues: Collection[int], facts: Iterable[Fact]) -> bool:
        return self.engine.find(self.within(clues, facts), self.deadline) is not None

    def first_codes(self, problem: Problem, most: int) -> list[Code]:
        """The codes that fit, up to so many."""
        with closing(self.engine.codes(problem, self.deadline)) as codes:
            return list(islice(codes, most))

    def consequences(self, problem: Problem, open_facts: Sequence[Fact]) -> list[Fact] | None:
        """Those of the facts that every code obeys; None if there is no code."""
        constraints = [self.notebook.constraints[fact] for fact in open_facts]
        certain = self.engine.certain(problem, constraints, self.deadline)
        return None if certain is None else [open_facts[index] for index in certain]

    def entails(self, problem: Problem, facts: Sequence[Fact]) -> bool:
        """Whether every code of the problem obeys all the facts. If `facts` is empty, whether the problem has
        no code at all.
        """
        if facts and not self.engine.counts_at_once:  # on a large board, search for one counterexample
            broken = negation(all_of(self.notebook.constraints[fact] for fact in facts))
            return self.engine.find(problem.where(broken), self.deadline) is None
        certain = self.consequences(problem, facts)
        if certain is None:
            return True
        return bool(facts) and len(certain) == len(facts)


def turns_per_round(
    prover: Prover, wanted: Sequence[Fact], known: Sequence[Fact] = (), most: int = 1000
) -> Iterator[int]:
    """Solves a puzzle in rounds, and yields how many turns each round needs at once. It ends when all
    `wanted` facts are known.

    A round uses the smallest set of clues that gives a new fact. Side conditions are clues too, but are not
    counted as turns. If more than `most` clues are needed, the round counts as needing every turn, and is the
    last.
    """
    problem, constraints = prover.problem, prover.notebook.constraints
    so_far = all_of(constraints[fact] for fact in known)
    while wanted:
        clues, found = _fewest_clues_with_news(prover, so_far, wanted, most)
        turns, _givens = problem.numbers(clues)
        yield len(turns)
        if found is None:  # the clues clash, or too many were needed
            return
        if clues:  # facts found with no clue follow from `so_far` already
            so_far = all_of([so_far, *(constraints[fact] for fact in found)])
        wanted = [fact for fact in wanted if fact not in found]


def _fewest_clues_with_news(
    prover: Prover, known: Constraint, wanted: Sequence[Fact], most: int
) -> tuple[Sequence[int], list[Fact] | None]:
    """Finds a smallest set of clues that gives some of the wanted facts. Returns those clues and those facts.

    In place of the facts it returns None in two cases: the clues contradict each other, or no set of up to
    `most` clues gives any fact. In the second case it returns all the clues.
    """
    problem = prover.problem
    for size in range(min(len(problem.clues), most) + 1):
        for clues in combinations(problem.clues, size):
            found = prover.consequences(problem.only(clues).where(known), wanted)
            if found is None or found:
                return clues, found
    return problem.clues, None
