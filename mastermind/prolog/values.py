"""Giving values to constrained variables: here the store goes to CP-SAT."""

import math
from collections import abc
from collections.abc import Iterator, Sequence
from itertools import combinations, filterfalse, islice
from typing import TYPE_CHECKING, Literal

from mastermind.deadline import Deadline
from mastermind.errors import InputError
from mastermind.model.bounds import Bounds
from mastermind.model.engine import Listener
from mastermind.prolog.pending import Different, Formula
from mastermind.prolog.projection import lone_generator
from mastermind.prolog.store import Generator, Pending, Store, Trait, bounds_of, domain_of, has_trait
from mastermind.prolog.terms import Term, Var, deref, variables

if TYPE_CHECKING:
    from mastermind.model.cpsat.network import Network

Values = tuple[int, ...]

_ORDERED = 10**7  # combinations of values; for more, the solver chooses the order, which is much faster
_MANY = 1000  # solutions; CP-SAT takes twenty times as long for each as the sweep
_REACH = 10_000  # how far a variable without bounds is searched for a second value


class NeedsValues(Exception):
    """A goal that was only to be turned into a constraint cannot go on without values."""


class Labeller:
    def __init__(self, store: Store, deadline: Deadline, listener: Listener | None) -> None:
        self.is_forbidden = False
        self.hidden: dict[Var, int] = {}  # values that went with the last ones chosen
        self._store, self._deadline, self._listener = store, deadline, listener

    def finite_in(self, *terms: Term) -> list[Var]:
        return [v for v in variables(*terms) if has_trait(v, Trait.FINITE)] if self._store.watched else []

    def deferred_in(self, *terms: Term) -> list[Var]:
        """The variables that plain Prolog would have bound by now, and that these terms depend on."""
        reached = self._store.connected(self.finite_in(*terms), lambda v: not has_trait(v, Trait.DEFERRED))
        return [found for found in reached if isinstance(found, Var) and has_trait(found, Trait.DEFERRED)]

    def generated_since(self, mark: int) -> list[Var]:
        return variables(*(value for found in self._store.generators_since(mark) for value in found.values))

    def is_feasible(self, strictly: bool = True) -> bool:
        """Whether the constraints have a solution. Unless `strictly`, those without bounds are trusted."""
        store = self._store
        if not store.unchecked:
            return True
        unknowns, pending = store.relevant([])
        if not strictly and not all(map(_is_bounded, unknowns)):
            return True
        store.set(store, "unchecked", frozenset())
        if all(isinstance(found, Different) for found in pending):
            return True
        return self._network(unknowns, pending).is_satisfiable(self._deadline)

    def settle(self, *terms: Term) -> bool:
        """Binds each variable that has just one value, and joins those that are always equal.

        After this, a test that finds a variable unbound knows that it is open. False if there is no solution.
        """
        store = self._store
        wanted = [v for v in self.finite_in(*terms) if any(found.is_open for found in domain_of(v).watchers)]
        if not wanted:
            return True
        unknowns, pending = store.relevant(wanted)
        network = self._network(unknowns, pending, reach=_REACH)
        solution = network.solution(wanted, self._deadline)
        if solution is None:
            _require_bounds(unknowns)
            return False
        values = dict(zip(wanted, solution))
        alike = [(one, other) for one, other in combinations(wanted, 2) if values[one] == values[other]]
        pairs: list[tuple[Var, Var | int]] = [*values.items(), *alike]
        certain = network.always_equal(pairs, self._deadline)
        if certain:  # within the reach, which proves nothing beyond it
            _require_bounds(unknowns)
        terms_of = [(v, store.term_for(v, to) if isinstance(to, int) else to) for v, to in certain]
        return all(store.unify(variable, term) for variable, term in terms_of) and store.propagate()

    def label(
        self, wanted: Sequence[Var], order: Literal["up", "down", "any"] | None = None
    ) -> Iterator[bool]:
        """Binds `wanted` in each way that the constraints allow."""
        if self.is_forbidden:
            raise NeedsValues
        store = self._store
        unknowns, pending = store.relevant(wanted)
        network = self._network(unknowns, pending)
        generators = [found for found in pending if isinstance(found, Generator)]
        is_few = math.prod(min(high - low + 1, 64) for low, high in map(bounds_of, wanted)) <= _ORDERED
        is_in_prologs_order = is_few and all(found.is_quick_to_order for found in generators)
        if order in ("up", "down") or is_in_prologs_order:
            network.order_by(wanted, descending=order == "down")
        others = [value for found in generators for value in found.variables() if value not in wanted]
        proved = [found for found in pending if set(found.variables()) <= set(wanted)]
        solutions = network.solutions(wanted, others, self._deadline)
        if is_in_prologs_order and order in (None, "any"):
            solutions = self._finished_by_a_sweep(solutions, wanted)
        for solution in solutions:
            self.hidden = dict(zip(others, solution[len(wanted) :]))
            for found in proved:
                store.close(found)
            if len(proved) == len(pending):
                store.assign(wanted, solution)
                holds = True
            else:
                bound = all(store.unify(v, store.term_for(v, number)) for v, number in zip(wanted, solution))
                holds = bound and store.propagate()
            store.set(store, "unchecked", frozenset())
            yield holds

    def _finished_by_a_sweep(
        self, solutions: abc.Generator[Values, None, None], wanted: Sequence[Var]
    ) -> abc.Generator[Values, None, None]:
        """The same solutions. If they are those of one code, and prove to be many, the sweep goes on."""
        given = set()
        for solution in islice(solutions, _MANY):
            given.add(solution)
            yield solution
        swept = self._swept(wanted) if len(given) == _MANY else None
        if swept:
            solutions.close()
        yield from filterfalse(given.__contains__, swept) if swept else solutions

    def _swept(self, wanted: Sequence[Var]) -> Iterator[Values] | None:
        if not (lone := lone_generator(self._store, wanted)):
            return None
        code, condition = lone
        pegs = list(map(deref, code.values))
        places = [pegs.index(variable) for variable in wanted]
        tuples = code.swept(condition, self._deadline)
        return tuples and (tuple([values[place] for place in places]) for values in tuples)

    def least(self, variable: Var) -> int | None:
        if self.is_forbidden:
            raise NeedsValues
        return self._network(*self._store.relevant([variable])).least(variable, self._deadline)

    def _network(self, unknowns: Sequence[Var], pending: Sequence[Pending], reach: int = 0) -> "Network":
        from mastermind.model.cpsat.network import Network

        if not reach:
            _require_bounds(unknowns)
        store = self._store
        return Network(
            {variable: _within(reach, *bounds_of(variable)) for variable in unknowns},
            [found.for_solver(store) for found in pending if isinstance(found, Generator)],
            [found.constraint(store) for found in pending if isinstance(found, Formula)],
            self._listener,
        )


def _is_bounded(variable: Var) -> bool:
    return all(isinstance(end, int) for end in bounds_of(variable))


def _within(reach: int, low: float, high: float) -> Bounds:
    return min(high, 0) - reach if low == -math.inf else low, max(
        low, 0
    ) + reach if high == math.inf else high


def _require_bounds(unknowns: Sequence[Var]) -> None:
    if loose := [variable for variable in unknowns if not _is_bounded(variable)]:
        name = next((v.name for v in loose if v.name and v.name != "_"), None)
        raise InputError(f"{name or 'a variable'} has no bounds: give it some, as in {name or 'X'} in 0..99")
