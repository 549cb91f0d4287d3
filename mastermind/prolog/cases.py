"""Turning a goal into one constraint, with a case for each way in which it succeeds.

Side conditions, `count` and negation all need this: the constraint then goes to an engine whole.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing

from mastermind import limits
from mastermind.model.bounds import bounds
from mastermind.model.constraints import (
    Constraint,
    Peg,
    all_of,
    any_of,
    equal,
    in_table,
)
from mastermind.prolog.machine import Goal, Machine
from mastermind.prolog.pending import Formula
from mastermind.prolog.projection import TooManyCases, case_of
from mastermind.prolog.store import SERIALS, Generator, bounds_of
from mastermind.prolog.terms import Term, variables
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
