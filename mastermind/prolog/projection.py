"""What the store says of one code, as a single constraint on its pegs, which an engine can take whole."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from mastermind import limits
from mastermind.errors import InputError
from mastermind.model.bounds import Bounds, bounds
from mastermind.model.constraints import (
    Constraint,
    Expression,
    Op,
    Peg,
    all_of,
    any_of,
    at_most,
    equal,
    leaves,
    operands,
    solved_for,
    substituted,
)
from mastermind.prolog.pending import Formula
from mastermind.prolog.store import Generator, Pending, Store, bounds_of
from mastermind.prolog.terms import Term, Var


def lone_generator(store: Store, pegs: Sequence[Var]) -> tuple[Generator, Constraint] | None:
    """The generator of just these variables and all that is asked of it, if the rest is only formulas."""
    if not pegs:
        return None
    unknowns, pending = store.relevant(pegs)
    match [found for found in pending if not isinstance(found, Formula)]:
        case [Generator() as code] if code.variables() == list(pegs):
            with suppress(TooManyCases):
                return code, case_of(store, code.values, [code.span] * len(code.values), unknowns, pending)
    return None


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
        solved = ((v, _defined_by(v, part)) for part in parts for v in waiting)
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


def _defined_by(variable: Var, part: Constraint) -> Expression | None:
    """What an equation says that the variable is. A flag stands in `Flag #<==> Truth` as "it is 1"."""
    match part:
        case Op("=", sides) if bounds_of(variable) == (0, 1) and equal(variable, 1) in sides:
            part = Op("=", tuple(variable if side == equal(variable, 1) else side for side in sides))
    return solved_for(variable, part)


def _replaced(constraint: Constraint, variable: Var, value: Expression) -> Constraint:
    return substituted(constraint, lambda leaf: value if leaf is variable else leaf)
