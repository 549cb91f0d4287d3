"""Turning a goal into one constraint, with a case for each way in which it succeeds.

Side conditions, `count` and negation all need this: the constraint then goes to an engine whole.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import cast

from mastermind import limits
from mastermind.errors import InputError
from mastermind.model.bounds import Bounds, bounds
from mastermind.model.constraints import (
    Constraint,
    Expression,
    Peg,
    all_of,
    any_of,
    at_most,
    equal,
    in_table,
    leaves,
    operands,
    solved_for,
    substituted,
)
from mastermind.prolog.machine import Goal, Machine
from mastermind.prolog.pending import Formula
from mastermind.prolog.store import SERIALS, Generator, Pending, Store, bounds_of
from mastermind.prolog.terms import Term, Var, variables
from mastermind.prolog.values import NeedsValues

_FEW_ROWS = 8


def constraint_of(machine: Machine, pegs: Sequence[Term], *goals: Goal, granted: bool) -> Constraint:
    """What `goals` say of `pegs`, as Peg(0), Peg(1) and so on.

    Constraints that were posted before are a part of it too, unless they are `granted`.
    """
    with closing(machine.solve(*goals)) as solutions:
        return _any_case(machine, pegs, solutions, granted)


def _any_case(machine: Machine, pegs: Sequence[Term], solutions: Iterator[None], granted: bool) -> Constraint:
    since = next(SERIALS)
    store, late = machine.store, len(machine.store.late)
    spans = [bounds(store.value_of(peg), bounds_of) for peg in pegs]
    rows, cases = set(), []
    for count, _ in enumerate(solutions):
        if count >= limits.CASES:
            raise TooManyCases
        values = [store.value_of(peg) for peg in pegs]
        unknowns, pending = store.relevant(variables(*pegs))
        if granted:
            pending = [found for found in pending if found.serial > since]
            unknowns = variables(*pegs, *(variable for found in pending for variable in found.variables()))
        if store.postponed_since(late) or any(isinstance(p, Generator) and p.serial > since for p in pending):
            raise NeedsValues
        if not unknowns and not any(isinstance(found, Formula) for found in pending):
            rows.add(tuple(values))
            continue
        cases.append(case_of(store, pegs, spans, unknowns, pending))
    places = [Peg(position) for position in range(len(pegs))]
    if len(rows) > _FEW_ROWS:
        return any_of([*cases, in_table(places, rows)])
    return any_of([*cases, *(all_of(map(equal, places, row)) for row in sorted(rows))])


def case_of(
    store: Store, pegs: Sequence[Term], spans: Sequence[Bounds], unknowns: list[Var], pending: list[Pending]
) -> Constraint:
    """What the bindings and these pending formulas say of `pegs`, beyond that each is within its span."""
    parts = [equal(Peg(position), store.value_of(peg)) for position, peg in enumerate(pegs)]
    parts += [found.constraint(store) for found in pending if isinstance(found, Formula)]
    case = _without(unknowns, all_of([*parts, *map(_within_bounds, unknowns)]))
    return all_of(
        part
        for part in operands("all", case)
        if not bounds(part, lambda peg: spans[cast(Peg, peg).position])[0]
    )


class TooManyCases(InputError):
    def __init__(self) -> None:
        super().__init__(
            f"this goal splits into more than {limits.CASES:,} cases: say it with clpfd constraints"
        )


def _within_bounds(variable: Var) -> Constraint:
    low, high = bounds_of(variable)
    sides = ((low, variable), (variable, high))
    return all_of(at_most(*side) for side in sides if not any(isinstance(end, float) for end in side))


def _without(unknowns: list[Var], constraint: Constraint) -> Constraint:
    """Eliminates `unknowns`, for which any values will do: each by an equation, or value by value."""
    waiting, cases = list(unknowns), 1
    while waiting:
        parts = operands("all", constraint)
        solved = ((v, solved_for(v, part)) for part in parts for v in waiting)
        variable, value = next(((v, value) for v, value in solved if value is not None), (waiting[0], None))
        waiting.remove(variable)
        if value is not None:
            constraint = _replaced(constraint, variable, value)
            continue
        about = all_of(part for part in parts if variable in leaves(part))
        low, high = bounds_of(variable)
        if (cases := cases * (high - low + 1)) > limits.CASES:
            raise TooManyCases
        some = any_of(_replaced(about, variable, number) for number in range(low, high + 1))
        constraint = all_of([*(part for part in parts if variable not in leaves(part)), some])
    return constraint


def _replaced(constraint: Constraint, variable: Var, value: Expression) -> Constraint:
    return substituted(constraint, lambda leaf: value if leaf is variable else leaf)
