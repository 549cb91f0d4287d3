"""The constraints of a query as one CP-SAT model: any number of codes, and integers besides."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from itertools import compress
from typing import NamedTuple, TypeVar

from ortools.sat.python import cp_model

from mastermind.deadline import Deadline
from mastermind.model import constraints as c
from mastermind.model.bounds import Bounds
from mastermind.model.constraints import Constraint, Expression, Peg, Unknown
from mastermind.model.cpsat.reification import Conditions
from mastermind.model.cpsat.search import Search, Values
from mastermind.model.engine import Listener
from mastermind.model.problem import Problem

Pair = TypeVar("Pair", bound=tuple[Expression, Expression])

_MOST_REPEATS = 60  # solutions in a row that show nothing new, before it pays to start again


class Solves(NamedTuple):
    """These pegs are a code that fits the problem."""

    pegs: Sequence[Expression]
    problem: Problem


class Network:
    def __init__(
        self,
        unknowns: Mapping[Unknown, Bounds],
        codes: Sequence[Solves],
        constraints: Sequence[Constraint],
        listener: Listener | None,
    ) -> None:
        self._conditions = conditions = Conditions(cp_model.CpModel())
        self._listener = listener
        self._relaxed = all(code.problem.board.rule.second is None for code in codes)
        links = [link for code in codes for link in self._add_code(code)]
        for unknown, (low, high) in unknowns.items():
            if unknown in conditions.choices:
                outside = [number for number in conditions.choices[unknown] if not low <= number <= high]
                links += [c.negation(c.equal(unknown, number)) for number in outside]
            else:
                conditions.declare(unknown, (low, high))
        for constraint in (*links, *constraints):
            conditions.require(constraint)

    def _add_code(self, code: Solves) -> list[Constraint]:
        """Adds a code. A new unknown shares its peg's Booleans; the returned equations link other pegs."""
        secret, links = Conditions.of(code.problem, self._conditions.model), []
        for position, peg in enumerate(code.pegs):
            stand_in = peg if isinstance(peg, Unknown) and peg not in self._conditions.choices else Unknown()
            self._conditions.declare_peg(stand_in, secret.choices[Peg(position)])
            links.append(c.equal(stand_in, peg))
        return links

    def order_by(self, unknowns: Sequence[Unknown], descending: bool) -> None:
        """Sets the labelling order to Prolog's, in which the first unknown changes slowest."""
        model = self._conditions.model
        for unknown in unknowns:
            if choices := self._conditions.choices.get(unknown):
                booleans = list(choices.values())[:: -1 if descending else 1]
                model.add_decision_strategy(booleans, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
            else:
                value = cp_model.SELECT_MAX_VALUE if descending else cp_model.SELECT_MIN_VALUE
                model.add_decision_strategy([self._conditions.value(unknown)], cp_model.CHOOSE_FIRST, value)

    def is_satisfiable(self, deadline: Deadline) -> bool:
        return self.solution([], deadline) is not None

    def solution(self, shown: Sequence[Expression], deadline: Deadline) -> Values | None:
        return self._search(shown).first(deadline)

    def always_equal(self, pairs: Sequence[Pair], deadline: Deadline) -> Sequence[Pair]:
        """The pairs that are equal in every solution. It adds constraints that stay in the model."""
        while pairs:
            equations = [c.equal(*pair) for pair in pairs]
            self._conditions.require(c.negation(c.all_of(equations)))
            if (truths := self.solution(equations, deadline)) is None:
                break
            pairs = list(compress(pairs, truths))
        return pairs

    def least(self, expression: Expression, deadline: Deadline) -> int | None:
        search = self._search([expression])
        self._conditions.model.minimize(self._conditions.value(expression))
        solution = search.best(deadline)
        return solution[0] if solution else None

    def solutions(
        self, shown: Sequence[Unknown], besides: Sequence[Unknown], deadline: Deadline
    ) -> Generator[Values, None, None]:
        """Yields each distinct assignment of `shown` once, followed by one set of values for `besides`.

        If many solutions in a row differ only in other unknowns, the search restarts with a nogood for each
        assignment found so far.
        """
        seen: set[Values] = set()
        while True:
            fresh, repeats = [], 0
            with closing(self._search([*shown, *besides]).every(deadline)) as solutions:
                for solution in solutions:
                    if (key := solution[: len(shown)]) not in seen:
                        seen.add(key)
                        fresh.append(key)
                        repeats = 0
                        yield solution
                    elif (repeats := repeats + 1) > _MOST_REPEATS:
                        break
                else:
                    return
            for solution in fresh:
                self._conditions.require(c.negation(c.all_of(map(c.equal, shown, solution))))

    def _search(self, shown: Sequence[Expression]) -> Search:
        conditions = self._conditions
        values = [
            cp_model.LinearExpr.weighted_sum(list(choices.values()), list(choices))
            if (choices := conditions.choices.get(expression))
            else conditions.value(expression)
            for expression in shown
        ]
        return Search(conditions.model, values, self._listener, self._relaxed)
