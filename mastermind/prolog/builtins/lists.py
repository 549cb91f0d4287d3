"""The list predicates that Prolog alone would do badly. The others are in library.pl."""

import math
from collections.abc import Iterator
from itertools import count, takewhile

from mastermind import limits
from mastermind.errors import InputError
from mastermind.prolog.exceptions import error, integer_of, list_of, natural_of, outside, wrong_type
from mastermind.prolog.machine import Machine
from mastermind.prolog.registry import builtin
from mastermind.prolog.store import Trait, bounds_of, has_trait
from mastermind.prolog.terms import (
    CELL,
    NIL,
    Struct,
    Term,
    Var,
    chained,
    compound,
    conjunction,
    deref,
    indicator_of,
    make_list,
    order,
    system,
)
from mastermind.prolog.writer import cited


@builtin("$list/1", "lists")
def _must_be_list(machine: Machine, term: Term) -> bool:
    list_of(term)
    return True


@builtin("$integer/1", "lists", needs="values")
def _must_be_integer(machine: Machine, term: Term) -> bool:
    integer_of(term)
    return True


@builtin("$natural/1", "lists", needs="values")
def _must_be_natural(machine: Machine, term: Term) -> bool:
    natural_of(term)
    return True


@builtin("$opaque/1", "lists")
def _is_opaque(machine: Machine, term: Term) -> bool:
    """It is no list, and is told so without being given a value."""
    return indicator_of(term) not in ((CELL, 2), (NIL, 0))


@builtin("length/2", "lists", "length(L,3).", "the number of items")
def _length(machine: Machine, items: Term, length: Term) -> bool | Term | Iterator[bool]:
    *known, end = chained(CELL, items)
    unify = machine.store.unify
    if end != NIL and not isinstance(end, Var):
        raise wrong_type("list", items)
    if not isinstance(deref(length), Var):
        natural_of(length)
    if end == NIL:
        return unify(length, len(known))
    if has_trait(deref(length), Trait.DEFERRED):
        return conjunction([compound("$label", length), compound("length", items, length)])

    def grown_to(size: int) -> bool:
        if size > limits.TERM_PARTS // 2:
            raise InputError(f"a list has at most {limits.TERM_PARTS // 2:,} items")
        machine.deadline.check()
        blanks = (Var() for _ in range(size - len(known)))
        return size >= len(known) and unify(length, size) and unify(end, make_list(blanks))

    if isinstance(variable := deref(length), Var):
        most = bounds_of(variable)[1]
        return map(grown_to, takewhile(lambda size: size <= most, count(len(known))))
    return grown_to(integer_of(length))


@builtin(
    "between/3", "lists", "between(1,3,X).", "each integer from the one to the other", "values", slice(2)
)
def _between(machine: Machine, first: Term, last: Term, number: Term) -> bool | Iterator[bool]:
    low, high = integer_of(first), math.inf if deref(last) in ("inf", "infinite") else integer_of(last)
    if not isinstance(number := deref(number), Var):
        return low <= integer_of(number) <= high
    if has_trait(number, Trait.DEFERRED):
        return machine.store.restrict(number, Trait.ARITHMETIC, ((low, high),))
    return (machine.store.unify(number, value) for value in takewhile(lambda n: n <= high, count(low)))


@builtin(
    "sort/4", "lists", "sort(0,@>=,[1,3,2],L).", "sorts by an argument, or 0 for all", "certainty", slice(3)
)
def _sort_by(machine: Machine, place: Term, sign: Term, items: Term, result: Term) -> bool:
    """With @< or @> it keeps only the first of equal items."""
    number = natural_of(place)
    if (sign := deref(sign)) not in ("@<", "@=<", "@>", "@>="):
        raise outside("order", sign)
    keyed = [(tuple(order(_argument(number, item) if number else item)), item) for item in list_of(items)]
    if sign in ("@<", "@>"):
        keyed = list(dict(reversed(keyed)).items())
    keyed.sort(key=lambda entry: entry[0], reverse=sign in ("@>", "@>="))
    return machine.store.unify(result, make_list(item for _, item in keyed))


def _argument(number: int, term: Term) -> Term:
    if not isinstance(term, Struct):
        raise wrong_type("compound", term)
    if number > len(term.args):
        raise error(compound("existence_error", "argument", number, term), f"{cited(term)} is too short")
    return term.args[number - 1]


@builtin("keysort/2", "lists", "keysort([2-a,1-b],L).", "sorts pairs by their keys, and drops none")
def _keysort(machine: Machine, pairs: Term, result: Term) -> Term:
    for pair in list_of(pairs):
        if indicator_of(pair) != ("-", 2):
            raise wrong_type("pair", pair)
    return system("sort", 1, "@=<", pairs, result)
