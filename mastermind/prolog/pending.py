"""The constraints that wait in the store, and how they narrow its domains."""

import math
from itertools import product
from typing import cast

from mastermind.model.bounds import Empty, Narrowing, bounds
from mastermind.model.constraints import (
    Constraint,
    Expression,
    Op,
    all_of,
    equal,
    leaves,
    negation,
    operands,
    solved_for,
    substituted,
)
from mastermind.prolog.ranges import Ranges, all_but, contains, just, members, size
from mastermind.prolog.store import Pending, Store, Trait, bounds_of, domain_of, has_trait
from mastermind.prolog.terms import Term, Var, variables

_MOST_TRIES = 200  # combinations of values, to find the gaps that one constraint leaves


class Formula(Pending):
    """Arithmetic and logic over variables."""

    def __init__(self, constraint: Constraint) -> None:
        super().__init__()
        self._constraint = constraint
        self._leaves = cast(list[Var], list(dict.fromkeys(leaves(constraint))))

    def variables(self) -> list[Var]:
        return variables(*self._leaves)

    def constraint(self, store: Store) -> Constraint:
        return substituted(self._constraint, store.value_of)

    def revise(self, store: Store) -> bool:
        constraint, narrowing = self.constraint(store), Narrowing(bounds_of)
        try:
            narrowing.require(constraint)
        except Empty:
            return False
        if bounds(constraint, narrowing.of_leaf)[0]:
            store.close(self)  # the bounds say it all
        narrowed = [(cast(Var, leaf), (span,)) for leaf, span in narrowing.found.items()]
        return all(
            store.restrict(v, Trait.FINITE, ranges) for v, ranges in (*narrowed, *_with_gaps(constraint))
        )


def _with_gaps(constraint: Constraint) -> list[tuple[Var, Ranges]]:
    """The values that are left to each variable, for the constraints by which clpfd sees more than bounds."""
    unknowns = cast(list[Var], list(dict.fromkeys(leaves(constraint))))
    match constraint:
        case Op("different", values):
            taken = [value for value in values if isinstance(value, int)]
            ranges = all_but(taken) if len(set(values)) == len(values) else ()
            return [(variable, ranges) for variable in unknowns]
        case Op("table", values, rows):
            left = [row for row in rows if all(map(_may_be, values, row))]
            return [(v, just(row[at] for row in left)) for at, v in enumerate(values) if isinstance(v, Var)]
        case Op("not", (Op("=") as equation,)) if len(unknowns) == 1:
            value = solved_for(unknowns[0], equation)
            return (
                [(unknowns[0], all_but([value]))] if isinstance(value, int) else _tried(constraint, unknowns)
            )
        case Op("=") if len(unknowns) == 1 or (len(unknowns) == 2 and any(map(_has_gaps, unknowns))):
            return _tried(constraint, unknowns)
    return []


def _may_be(value: Expression, number: int) -> bool:
    return contains(domain_of(value).ranges, number) if isinstance(value, Var) else value == number


def _has_gaps(variable: Var) -> bool:
    return len(domain_of(variable).ranges) > 1


def _tried(constraint: Constraint, unknowns: list[Var]) -> list[tuple[Var, Ranges]]:
    domains = [domain_of(variable).ranges for variable in unknowns]
    if math.prod(min(size(domain), _MOST_TRIES + 1) for domain in domains) > _MOST_TRIES:
        return []

    def holds(row: tuple[int, ...]) -> bool:
        return bool(substituted(constraint, lambda leaf: row[unknowns.index(cast(Var, leaf))]))

    rows = list(filter(holds, product(*map(members, domains))))
    return [(variable, just(row[at] for row in rows)) for at, variable in enumerate(unknowns)]


def require(store: Store, constraint: Constraint) -> bool:
    if isinstance(constraint, int):
        return bool(constraint)
    for part in operands("all", constraint):
        store.post(Formula(part))
    return True


class Different(Pending):
    """dif/2 on any terms. It becomes a formula once only integers and names can tell them apart."""

    def __init__(self, left: Term, right: Term) -> None:
        super().__init__()
        self._sides = left, right

    def variables(self) -> list[Var]:
        return variables(*self._sides)

    def revise(self, store: Store) -> bool:
        pairs = store.unifier(*self._sides)
        if pairs is None:
            return store.close(self)
        if all(has_trait(side, Trait.FINITE) for pair in pairs for side in pair if isinstance(side, Var)):
            same = all_of(equal(variable, store.value_of(value)) for variable, value in pairs)
            return store.close(self) and require(store, negation(same))
        for variable in self.variables():
            store.restrict(variable, watchers=(self,))
        return True
