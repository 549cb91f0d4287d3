"""Prolog's unification, on terms that never change: a binding makes a new dictionary."""

from collections.abc import Iterator
from itertools import count

from mastermind.errors import InputError
from mastermind.notation.terms import Struct, Term, Var

Bindings = dict[Var, Term]

_MOST_PARTS = 2000  # X = [Y,Y], Y = [Z,Z], ... doubles a term at every step
_serials = count()


def fresh() -> Var:
    return Var(f"_#{next(_serials)}")


def rename_blanks(term: Term) -> Term:
    """Each `_` is a variable of its own."""
    if isinstance(term, Struct):
        return Struct(term.name, tuple(map(rename_blanks, term.args)))
    return fresh() if term == Var("_") else term


def variables(term: Term) -> Iterator[Var]:
    if isinstance(term, Var):
        yield term
    for arg in term.args if isinstance(term, Struct) else ():
        yield from variables(arg)


def resolve(term: Term, bindings: Bindings) -> Term:
    """`term` with every bound variable replaced."""
    parts = count()

    def walk(term: Term, depth: int) -> Term:
        while isinstance(term, Var) and term in bindings:
            term = bindings[term]
        if next(parts) > _MOST_PARTS or depth > 100:
            raise InputError("this term is too large")
        if isinstance(term, Struct):
            return Struct(term.name, tuple([walk(arg, depth + 1) for arg in term.args]))
        return term

    return walk(term, 0)


def unify(left: Term, right: Term, bindings: Bindings) -> Bindings | None:
    left, right = resolve(left, bindings), resolve(right, bindings)
    if left == right:
        return bindings
    if isinstance(right, Var) and (not isinstance(left, Var) or right.name.startswith("_")):
        left, right = right, left  # keeps the names that the user gave
    if isinstance(left, Var):
        return None if left in variables(right) else {**bindings, left: right}
    if not (isinstance(left, Struct) and isinstance(right, Struct)):
        return None
    if left.name != right.name or len(left.args) != len(right.args):
        return None
    for one, other in zip(left.args, right.args):
        if (unified := unify(one, other, bindings)) is None:
            return None
        bindings = unified
    return bindings
