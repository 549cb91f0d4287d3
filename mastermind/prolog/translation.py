"""The goals of clpfd as constraints."""

import math
from collections.abc import Callable
from typing import Any, cast

from mastermind import limits
from mastermind.model.constraints import (
    Constraint,
    Expression,
    all_of,
    any_of,
    apply,
    at_most,
    equal,
    in_table,
    negation,
)
from mastermind.prolog.exceptions import integer_of, list_of, outside, wrong_type
from mastermind.prolog.expressions import RELATIONS, Translator
from mastermind.prolog.pending import require
from mastermind.prolog.ranges import Ranges, union
from mastermind.prolog.store import Store, Trait
from mastermind.prolog.terms import (
    Struct,
    Term,
    Var,
    deref,
)

_CONNECTIVES: dict[str, Callable[[Constraint, Constraint], Constraint]] = {
    "#/\\": lambda left, right: all_of([left, right]),
    "#\\/": lambda left, right: any_of([left, right]),
    "#\\": lambda left, right: negation(equal(left, right)),
    "#==>": lambda left, right: any_of([negation(left), right]),
    "#<==": lambda left, right: any_of([left, negation(right)]),
    "#<==>": equal,
}


def _value(store: Store, term: Term) -> Expression:
    """A variable, an integer or an atom: what can be compared without arithmetic."""
    if isinstance(term := deref(term), Var):
        store.restrict(term, Trait.FINITE)
    elif not isinstance(term, int | str):
        raise wrong_type("integer", term)
    return cast(Expression, store.value_of(term))


def values_of(store: Store, term: Term) -> list[Expression]:
    return [_value(store, item) for item in list_of(term)]


def constraint_for(store: Store, term: Term) -> Constraint:
    """A constraint that may be true or false."""
    match term := deref(term):
        case Struct(name, (left, right)) if name in _CONNECTIVES:
            return _CONNECTIVES[name](constraint_for(store, left), constraint_for(store, right))
        case Struct("#\\", (inner,)):
            return negation(constraint_for(store, inner))
        case Struct(name, (left, right)) if name[:1] == "#" and name[1:] in RELATIONS:
            return _relation(store, name[1:], deref(left), deref(right))
        case Struct("in", (number, domain)):
            return within(integer_in(store, number), ranges_of(domain))
        case Struct("tuples_in", (tuples, table)):
            rows = [tuple(_constant(store, item) for item in list_of(row)) for row in list_of(table)]
            lists = (values_of(store, items) for items in list_of(tuples))
            return all_of(
                in_table(values, (row for row in rows if len(row) == len(values))) for values in lists
            )
        case Struct("all_different" | "all_distinct", (items,)):
            return apply("different", *values_of(store, items))
        case Struct("element", (index, items, item)):
            return _element(integer_in(store, index), values_of(store, items), _value(store, item))
        case Var():
            flag = integer_in(store, term)
            require(store, all_of([at_most(0, flag), at_most(flag, 1)]))
            return equal(flag, 1)
        case 0 | 1:
            return term
    raise outside("clpfd_reifiable_expression", term)


def _element(place: Expression, values: list[Expression], value: Expression) -> Constraint:
    if all(isinstance(there, int) for there in values):
        return in_table([place, value], enumerate(cast(list[int], values), 1))
    return any_of(all_of([equal(place, at), equal(value, there)]) for at, there in enumerate(values, 1))


def _constant(store: Store, term: Term) -> int:
    if not isinstance(value := _value(store, term), int):
        raise wrong_type("integer", term)
    return value


def _relation(store: Store, name: str, left: Term, right: Term) -> Constraint:
    name_for = store.name_for
    is_simple = (
        isinstance(side, Var | int) or (isinstance(side, str) and name_for(side)) for side in (left, right)
    )
    if name in ("=", "\\=") and all(is_simple):
        return RELATIONS[name](_value(store, left), _value(store, right))
    translator = Translator(store)
    holds = RELATIONS[name](translator.expression(left), translator.expression(right))
    return all_of([*translator.guards, holds])


def integer_in(store: Store, term: Term) -> Expression:
    return Translator(store).expression(term) if isinstance(deref(term), Var) else integer_of(term)


def ranges_of(domain: Term) -> Ranges:
    parts, ranges = [domain], []
    while parts:
        match part := deref(parts.pop()):
            case int():
                ranges.append((part, part))
            case Struct("\\/", (_, _)) if len(ranges) + len(parts) < limits.TERM_PARTS:
                parts += part.args
            case Struct("..", (low, high)):
                ranges.append((_end(low, "inf", -math.inf, domain), _end(high, "sup", math.inf, domain)))
            case _:
                raise wrong_type("clpfd_domain", part if isinstance(part, Var) else domain)
    return union(ranges)


def _end(term: Term, word: str, infinity: float, domain: Term) -> Any:
    if not isinstance(term := deref(term), int) and term != word:
        raise wrong_type("clpfd_domain", term if isinstance(term, Var) else domain)
    return infinity if term == word else term


def within(number: Expression, ranges: Ranges) -> Constraint:
    def between(low: Any, high: Any) -> Constraint:
        sides = [(low, number), (number, high)]
        return all_of(at_most(*side) for side in sides if not any(isinstance(end, float) for end in side))

    return any_of(equal(number, low) if low == high else between(low, high) for low, high in ranges)
