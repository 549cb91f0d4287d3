"""Turning a goal into one constraint, with a case for each way in which it succeeds.

Side conditions, `count` and negation all need this: the constraint then goes to an engine whole.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import cast

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game.palette import spec_of
from mastermind.model.bounds import bounds
from mastermind.model.constraints import (
    Constraint,
    Expression,
    Op,
    Peg,
    all_of,
    any_of,
    at_most,
    equal,
    in_table,
    leaves,
    minus,
    operands,
    substituted,
    total,
)
from mastermind.model.problem import Problem
from mastermind.notation.codes import read_code
from mastermind.notation.words import plural
from mastermind.prolog.facts import code_of, code_term
from mastermind.prolog.machine import Goal, Machine
from mastermind.prolog.pending import Fits, Formula, post_code
from mastermind.prolog.store import SERIALS, bounds_of
from mastermind.prolog.terms import Struct, Term, Var, compound, deref, items_of, make_list, variables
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
    store = machine.store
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
        if any(isinstance(found, Fits) and found.serial > since for found in pending):
            raise NeedsValues
        if not unknowns and not any(isinstance(found, Formula) for found in pending):
            rows.add(tuple(values))
            continue
        parts = [equal(Peg(position), value) for position, value in enumerate(values)]
        parts += [found.constraint(store) for found in pending if isinstance(found, Formula)]
        case = _without(unknowns, all_of([*parts, *map(_within_bounds, unknowns)]))
        needed = (
            p for p in operands("all", case) if not bounds(p, lambda peg: spans[cast(Peg, peg).position])[0]
        )
        cases.append(all_of(needed))
    places = [Peg(position) for position in range(len(pegs))]
    if len(rows) > _FEW_ROWS:
        return any_of([*cases, in_table(places, rows)])
    return any_of([*cases, *(all_of(map(equal, places, row)) for row in sorted(rows))])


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
        solved = ((v, _isolated(v, part)) for part in parts for v in waiting)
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


def _isolated(variable: Var, constraint: Constraint) -> Expression | None:
    """The value that an equation gives a variable which is a term of its own on one side."""
    if not (isinstance(constraint, Op) and constraint.name == "="):
        return None
    for side, other in (constraint.args, constraint.args[::-1]):
        rest = [term for term in operands("+", side) if term is not variable]
        if len(rest) == len(operands("+", side)) - 1:
            value = minus(other, total(rest))
            return None if variable in leaves(value) else value
    return None


def condition_on_secret(machine: Machine, pattern: Term, goal: Term) -> Constraint:
    """The constraint that the secret matches `pattern` and obeys `goal`."""
    store, board = machine.store, machine.world.problem.board
    mark = len(store.trail)
    pegs = post_code(store, Problem(board).without_turns()).pegs
    try:
        matching = partial(match_code, machine, pattern, pegs)
        return constraint_of(machine, pegs, matching, compound("call", goal), granted=False)
    finally:
        store.undo(mark)


def match_code(machine: Machine, pattern: Term, pegs: Sequence[Term]) -> bool:
    """Unifies pegs with a list, or with a code such as 1122. What can never be a code gets a remark."""
    board = machine.world.problem.board
    if not isinstance(deref(pattern), Var | Struct):
        pattern = code_term(read_code(code_of(pattern), board))
    if machine.store.unify(pattern, make_list(pegs)):
        return True
    items = items_of(pattern)
    if items is not None and len(items) != board.pegs:
        machine.world.remark(f"a code has {plural(board.pegs, 'peg')} here, not {len(items)}")
    elif any(isinstance(item, int | str) and str(item) not in board.colors for item in items or ()):
        machine.world.remark(f"the colours are {spec_of(board.colors)}")
    return False
