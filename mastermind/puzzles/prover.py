"""Putting questions about some clues and facts to an engine."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from copy import copy
from functools import lru_cache
from itertools import islice
from typing import Self

from mastermind.deadline import Deadline
from mastermind.game import Board, Code
from mastermind.model.choice import is_small
from mastermind.model.codesets import CodeSet
from mastermind.model.constraints import all_of, negation
from mastermind.model.engine import Engine
from mastermind.model.problem import Problem
from mastermind.model.sweep import Sweep, codes_where
from mastermind.puzzles.facts import Fact, notebook_for


class Prover:
    """Answers questions on the codes that fit some of a problem's clues, and all the facts that it knows."""

    def __init__(self, problem: Problem, engine: Engine, deadline: Deadline) -> None:
        self.problem, self.engine, self.deadline = problem, engine, deadline
        self.notebook = notebook_for(problem.board)
        self._known: tuple[Fact, ...] = ()

    def for_problem(self, problem: Problem) -> "Prover":
        return Prover(problem, self.engine, self.deadline)

    def knowing(self, facts: Iterable[Fact]) -> Self:
        """A prover that knows these facts as well."""
        prover = copy(self)
        prover._known = (*self._known, *facts)
        return prover

    def within(self, clues: Collection[int]) -> Problem:
        """The problem that has only these clues, with the known facts as hard constraints."""
        return self.problem.only(clues).where(*(self.notebook.constraints[fact] for fact in self._known))

    def is_possible(self, clues: Collection[int]) -> bool:
        return self.engine.find(self.within(clues), self.deadline) is not None

    def first_codes(self, clues: Collection[int], most: int) -> list[Code]:
        """The codes that fit, up to so many."""
        with closing(self.engine.codes(self.within(clues), self.deadline)) as codes:
            return list(islice(codes, most))

    def consequences(self, clues: Collection[int], open_facts: Sequence[Fact]) -> list[Fact] | None:
        """Those of the facts that every code obeys; None if there is no code."""
        constraints = [self.notebook.constraints[fact] for fact in open_facts]
        certain = self.engine.certain(self.within(clues), constraints, self.deadline)
        return None if certain is None else [open_facts[index] for index in certain]

    def entails(self, clues: Collection[int], facts: Sequence[Fact]) -> bool:
        """Whether every code obeys all the facts. If `facts` is empty, whether there is no code at all."""
        if facts and not self.engine.counts_at_once:  # on a large board, search for one counterexample
            broken = negation(all_of(self.notebook.constraints[fact] for fact in facts))
            return self.engine.find(self.within(clues).where(broken), self.deadline) is None
        certain = self.consequences(clues, facts)
        if certain is None:
            return True
        return bool(facts) and len(certain) == len(facts)


def prover_for(problem: Problem, engine: Engine, deadline: Deadline) -> Prover:
    """The quickest prover that this engine allows."""
    # With lies, the codes that fit two clues are more than those that fit each.
    if isinstance(engine, Sweep) and is_small(problem.board) and not problem.board.lies.most:
        return _SetProver(problem, engine.for_one_game(), deadline)
    return Prover(problem, engine.for_one_game(), deadline)


class _SetProver(Prover):
    """Keeps the sweep's set of codes for each clue and fact, since a setter asks thousands of questions."""

    def __init__(self, problem: Problem, engine: Engine, deadline: Deadline) -> None:
        super().__init__(problem, engine, deadline)
        self._obeying = _sets_of_facts(problem.board)
        self._fitting: dict[int, CodeSet] = {}  # by clue
        self._alive = codes_where(problem.board, all_of(problem.hard), Deadline())

    def knowing(self, facts: Iterable[Fact]) -> Self:
        prover = super().knowing(facts)
        for fact in prover._known[len(self._known) :]:
            prover._alive &= self._obeying[fact]
        return prover

    def consequences(self, clues: Collection[int], open_facts: Sequence[Fact]) -> list[Fact] | None:
        self.deadline.check()
        codes, obeying = self._alive, self._obeying
        for clue in clues:
            codes &= self._codes_fitting(clue)
        return [fact for fact in open_facts if codes & obeying[fact] == codes] if codes else None

    def _codes_fitting(self, clue: int) -> CodeSet:
        if clue not in self._fitting:
            constraint = self.problem.constraint_of(clue)
            self._fitting[clue] = codes_where(self.problem.board, constraint, self.deadline)
        return self._fitting[clue]


class _SetsOfFacts(dict[Fact, CodeSet]):
    """The codes that obey each fact. A set is made when it is first asked for."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def __missing__(self, fact: Fact) -> CodeSet:
        self[fact] = codes_where(self._board, notebook_for(self._board).constraints[fact], Deadline())
        return self[fact]


_sets_of_facts = lru_cache(maxsize=2)(_SetsOfFacts)
