"""Giving values to constrained variables: here the store goes to CP-SAT."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from mastermind.deadline import Deadline
from mastermind.errors import InputError
from mastermind.model.choice import is_small
from mastermind.model.engine import Listener
from mastermind.prolog.pending import Different, Fits, Formula
from mastermind.prolog.store import Pending, Store, Trait, bounds_of, has_trait
from mastermind.prolog.terms import Term, Var, variables

if TYPE_CHECKING:
    from mastermind.model.cpsat.network import Network

_ORDERED = 10**7  # combinations of values; for more, the solver chooses the order, which is much faster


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

    def pegs_since(self, codes: int) -> list[Var]:
        """The unbound pegs of all but the first so many codes."""
        return variables(*(peg for code in self._store.codes[codes:] for peg in code.pegs))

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

    def label(
        self, wanted: Sequence[Var], order: Literal["up", "down", "any"] | None = None
    ) -> Iterator[bool]:
        """Binds `wanted` in each way that the constraints allow."""
        if self.is_forbidden:
            raise NeedsValues
        store = self._store
        unknowns, pending = store.relevant(wanted)
        network = self._network(unknowns, pending)
        codes = [found for found in pending if isinstance(found, Fits)]
        is_few = math.prod(min(high - low + 1, 64) for low, high in map(bounds_of, wanted)) <= _ORDERED
        if (is_few or order in ("up", "down")) and all(is_small(code.problem.board) for code in codes):
            network.order_by(wanted, descending=order == "down")
        others = [peg for code in codes for peg in code.variables() if peg not in wanted]
        proved = [found for found in pending if set(found.variables()) <= set(wanted)]
        for solution in network.solutions(wanted, others, self._deadline):
            self.hidden = dict(zip(others, solution[len(wanted) :]))
            for found in proved:
                store.close(found)
            bound = all(store.unify(v, store.term_for(v, number)) for v, number in zip(wanted, solution))
            holds = bound and store.propagate()
            store.set(store, "unchecked", frozenset())
            yield holds

    def least(self, variable: Var) -> int | None:
        if self.is_forbidden:
            raise NeedsValues
        return self._network(*self._store.relevant([variable])).least(variable, self._deadline)

    def _network(self, unknowns: Sequence[Var], pending: Sequence[Pending]) -> "Network":
        from mastermind.model.cpsat.network import Network, Solves

        store = self._store
        if loose := [variable for variable in unknowns if not _is_bounded(variable)]:
            name = next((v.name for v in loose if v.name and v.name != "_"), None)
            raise InputError(
                f"{name or 'a variable'} has no bounds: give it some, as in {name or 'X'} in 0..99"
            )
        return Network(
            {variable: bounds_of(variable) for variable in unknowns},
            [Solves(list(map(store.value_of, p.pegs)), p.problem) for p in pending if isinstance(p, Fits)],
            [found.constraint(store) for found in pending if isinstance(found, Formula)],
            self._listener,
        )


def _is_bounded(variable: Var) -> bool:
    return all(isinstance(end, int) for end in bounds_of(variable))
