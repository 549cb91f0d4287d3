"""Unifying and comparing terms, and asking what they are."""

import operator
from collections.abc import Callable

from mastermind.prolog.exceptions import outside, wrong_type
from mastermind.prolog.machine import Machine
from mastermind.prolog.pending import Different
from mastermind.prolog.registry import Needs, builtin
from mastermind.prolog.store import Postponed, Trait, has_trait
from mastermind.prolog.terms import NIL, Term, Var, compound, deref, items_of, order, system, variables


@builtin("=/2", "tests", "X = [1,Y|T].", "unifies")
def _unify(machine: Machine, left: Term, right: Term) -> bool:
    return machine.store.unify(left, right)


@builtin("\\=/2", "tests", "a \\= b.", "does not unify")
def _does_not_unify(machine: Machine, left: Term, right: Term) -> bool | Term:
    store = machine.store
    if store.is_expected(left, right):
        store.add_late(Postponed(compound("\\=", left, right)))
        return True
    return (
        compound("\\+", compound("=", left, right)) if store.watched else store.unifier(left, right) is None
    )


@builtin("dif/2", "tests", "dif(X,a), member(X,[a,b]).", "the terms differ, now and later")
def _dif(machine: Machine, left: Term, right: Term) -> bool:
    machine.store.post(Different(left, right))
    return True


def _are_deferred(machine: Machine, *terms: Term) -> bool:
    """Whether the terms wait only for generators. To be identical is then the same as to be equal."""
    return bool(machine.store.watched) and all(has_trait(v, Trait.DEFERRED) for v in variables(*terms))


@builtin("==/2", "tests", "a == a.", "the terms are identical")
def _identical(machine: Machine, left: Term, right: Term) -> Term:
    return compound("=" if _are_deferred(machine, left, right) else "$identical", left, right)


@builtin("\\==/2", "tests", "X \\== a.", "the terms are not identical")
def _not_identical(machine: Machine, left: Term, right: Term) -> Term:
    return system("dif" if _are_deferred(machine, left, right) else "$not_identical", left, right)


@builtin("$identical/2", "tests", needs="certainty")
def _are_identical(machine: Machine, left: Term, right: Term) -> bool:
    return machine.store.unifier(left, right) == []


@builtin("$not_identical/2", "tests", needs="certainty")
def _are_not_identical(machine: Machine, left: Term, right: Term) -> bool:
    return machine.store.unifier(left, right) != []


@builtin(
    "compare/3", "tests", "compare(Order,1,a).", "<, = or >, in the standard order of terms", "certainty"
)
def _compare(machine: Machine, sign: Term, left: Term, right: Term) -> bool:
    if not isinstance(sign := deref(sign), Var) and sign not in ("<", "=", ">"):
        raise outside("order", sign) if isinstance(sign, str) else wrong_type("atom", sign)
    one, other = order(left), order(right)
    return machine.store.unify(sign, "<" if one < other else "=" if one == other else ">")


def _ordering(example: str, meaning: str, holds: Callable[..., bool]) -> None:
    register = builtin(f"{example.split()[1]}/2", "tests", example, meaning, "certainty")
    register(lambda machine, left, right: holds(order(left), order(right)))


_ordering("1 @< a.", "comes before, in the standard order of terms", operator.lt)
_ordering("b @> a.", "comes after", operator.gt)
_ordering("a @=< a.", "does not come after", operator.le)
_ordering("f(a) @>= z.", "does not come before", operator.ge)


def _type_test(example: str, meaning: str, test: Callable[[Term], bool], needs: Needs = "certainty") -> None:
    register = builtin(f"{example.partition('(')[0]}/1", "tests", example, meaning, needs)
    register(lambda machine, term: test(deref(term)))


_type_test("var(_).", "is unbound", lambda term: isinstance(term, Var))
_type_test("nonvar(a).", "is bound", lambda term: not isinstance(term, Var))
_type_test("ground([1,2]).", "has no unbound variable", lambda term: not variables(term))
_type_test("atom(red).", "is an atom", lambda term: isinstance(term, str) and term != NIL)
_type_test("integer(7).", "is an integer", lambda term: isinstance(term, int))
_type_test("number(7).", "the same, since there are no floats", lambda term: isinstance(term, int))
_type_test("is_list([a]).", "is a list that has its end", lambda term: items_of(term) is not None, "nothing")
