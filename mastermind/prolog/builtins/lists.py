"""The list predicates that Prolog alone would do badly. The others are in library.pl."""

import math
from collections.abc import Iterator
from itertools import count, takewhile

from mastermind import limits
from mastermind.errors import InputError
from mastermind.prolog.machine import Machine
from mastermind.prolog.registry import builtin
from mastermind.prolog.store import Trait, domain_of, has_trait
from mastermind.prolog.terms import (
    CELL,
    NIL,
    Term,
    Var,
    chained,
    compound,
    conjunction,
    deref,
    items_of,
    make_list,
    order,
)
from mastermind.prolog.writer import cited


def list_of(term: Term) -> list[Term]:
    if (items := items_of(term)) is None:
        raise InputError(f"expected a list of known length, not {cited(term)}")
    return items


def integer_of(term: Term) -> int:
    if not isinstance(term := deref(term), int):
        raise InputError(f"expected an integer, not {cited(term)}")
    return term


@builtin("$list/1", "lists")
def _must_be_list(machine: Machine, term: Term) -> bool:
    list_of(term)
    return True


@builtin("length/2", "lists", "length(L,3).", "the number of items")
def _length(machine: Machine, items: Term, length: Term) -> bool | Term | Iterator[bool]:
    *known, end = chained(CELL, items)
    unify = machine.store.unify
    if end == NIL:
        return unify(length, len(known))
    if not isinstance(end, Var):
        raise InputError(f"expected a list, not {cited(items)}")
    if has_trait(deref(length), Trait.DEFERRED):
        return conjunction([compound("$label", length), compound("length", items, length)])

    def grown_to(size: int) -> bool:
        if size > limits.TERM_PARTS // 2:
            raise InputError(f"a list has at most {limits.TERM_PARTS // 2:,} items")
        machine.deadline.check()
        blanks = (Var() for _ in range(size - len(known)))
        return size >= len(known) and unify(length, size) and unify(end, make_list(blanks))

    if isinstance(variable := deref(length), Var):
        most = domain_of(variable).high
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
        return machine.store.restrict(number, Trait.ARITHMETIC, low, high)
    return (machine.store.unify(number, value) for value in takewhile(lambda n: n <= high, count(low)))


@builtin("msort/2", "lists", "msort([b,a,b],L).", "sorts", "pegs", slice(1))
def _msort(machine: Machine, items: Term, result: Term) -> bool:
    return machine.store.unify(result, make_list(sorted(list_of(items), key=order)))


@builtin("sort/2", "lists", "sort([b,a,b],L).", "sorts, and drops duplicates", "pegs", slice(1))
def _sort(machine: Machine, items: Term, result: Term) -> bool:
    distinct = {tuple(order(item)): item for item in list_of(items)}
    return machine.store.unify(result, make_list(distinct[key] for key in sorted(distinct)))
