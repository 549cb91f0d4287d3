"""Constraints over finite domains. Each only posts to the store; library.pl builds the rest from these."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, cast

from mastermind.prolog.exceptions import integer_of, list_of, outside
from mastermind.prolog.expressions import RELATIONS
from mastermind.prolog.machine import Machine
from mastermind.prolog.pending import require
from mastermind.prolog.ranges import Ranges, size
from mastermind.prolog.registry import Needs, builtin
from mastermind.prolog.store import domain_of
from mastermind.prolog.terms import (
    Struct,
    Term,
    Var,
    compound,
    conjunction,
    deref,
    make_list,
    system,
    variables,
)
from mastermind.prolog.translation import constraint_for, integer_in, ranges_of, values_of, within


@builtin("in/2", "clpfd", "X in 1..3\\/5.", "the values that a variable may take", "values", slice(1, 2))
def _in(machine: Machine, term: Term, domain: Term) -> bool:
    store, number, ranges = machine.store, integer_in(machine.store, term), ranges_of(domain)
    is_narrowed = not isinstance(number, Var) or store.restrict(number, ranges=ranges)
    return is_narrowed and require(store, within(number, ranges))


@builtin("#=/2", "clpfd", "[X,Y] ins 1..2, X + Y #= 3.", "equal")
def _equal(machine: Machine, left: Term, right: Term) -> bool:
    holds = constraint_for(machine.store, compound("#=", left, right))
    are_variables = isinstance(deref(left), Var) and isinstance(deref(right), Var)
    return machine.store.unify(left, right) if are_variables else require(machine.store, holds)


def _reflection(example: str, meaning: str, term_for: Callable[[Ranges], Term]) -> None:
    name = example.rpartition(", ")[2].partition("(")[0]

    @builtin(f"{name}/2", "clpfd", example, meaning, "generated", slice(1))
    def reflect(machine: Machine, term: Term, result: Term) -> bool:
        term = deref(term)
        ranges = domain_of(term).ranges if isinstance(term, Var) else ((integer_of(term),) * 2,)
        return machine.store.unify(result, term_for(ranges))


def _domain_term(ranges: Ranges) -> Term:
    parts = [a if a == b and ranges[1:] else compound("..", _end_term(a), _end_term(b)) for a, b in ranges]
    return cast(Term, reduce(lambda left, right: compound("\\/", left, right), parts))


def _end_term(number: Any) -> Term:
    return number if isinstance(number, int) else "sup" if number > 0 else "inf"


_reflection("_X in 1..5, _X #\\= 3, fd_dom(_X,D).", "the values that are not yet ruled out", _domain_term)
_reflection("_X in 1..5, fd_inf(_X,L).", "the least of them", lambda ranges: _end_term(ranges[0][0]))
_reflection("_X in 1..5, fd_sup(_X,H).", "the greatest of them", lambda ranges: _end_term(ranges[-1][1]))
_reflection("_X in 1..5, fd_size(_X,N).", "how many they are", lambda ranges: _end_term(size(ranges)))


def _constraint(indicators: str, example: str, meaning: str, needs: Needs = "nothing") -> None:
    name = indicators.split()[0].rpartition("/")[0]

    @builtin(indicators, "clpfd", example, meaning, needs, slice(1, 2))
    def post(machine: Machine, *arguments: Term) -> bool:
        return require(machine.store, constraint_for(machine.store, Struct(name, arguments)))


_constraint("#\\=/2", "X in 1..3, X #\\= 2.", "unequal")
_constraint("#</2", "X in 1..9, X #< 3.", "less")
_constraint("#>/2", "X in 1..9, X*X #> 60.", "greater")
_constraint("#=</2", "X in 1..9, X #=< 2.", "less or equal")
_constraint("#>=/2", "X in 1..9, X #>= 8.", "greater or equal")
_constraint("#\\/1 #\\/2", "X in 1..3, #\\ X #= 2.", "not; between two constraints, one but not both")
_constraint("#/\\/2", "X #> 1 #/\\ X #< 4.", "and")
_constraint("#\\//2", "X #= 1 #\\/ X #= 5.", "or")
_constraint("#==>/2", "[X,Y] ins 1..2, X #= 1 #==> Y #= 2.", "implies")
_constraint("#<==/2", "[X,Y] ins 1..2, X #= 1 #<== Y #= 2.", "is implied by")
_constraint("#<==>/2", "X in 1..3, B #<==> X #> 1.", "both or neither; a variable is 1 for true, 0 for false")
_constraint("tuples_in/2", "tuples_in([[X,Y]],[[1,2],[3,4]]).", "each list is a row of the table", "values")
_constraint("all_different/1 all_distinct/1", "[X,Y] ins 1..2, all_different([X,Y]).", "no two are equal")
_constraint("element/3", "element(I,[4,2,4],4).", "the item at a place, counted from 1")


@builtin("$relation/1", "clpfd")
def _must_be_relation(machine: Machine, term: Term) -> bool:
    relations = [f"#{name}" for name in RELATIONS]
    if deref(term) not in relations:
        raise outside("scalar_product_relation", term, f"the relation is one of {' '.join(relations)}")
    return True


_ANY_ORDER = ("ff", "ffc", "min", "max")
_NO_EFFECT = ("leftmost", "up", "step", "enum", "bisect")


@builtin(
    "labeling/2",
    "clpfd",
    "X in 1..9, X*X #< 50, once(labeling([max(X)],[X])).",
    "gives values, in the order of up, down, min(E) or max(E); in any order with ff",
)
def _labeling(machine: Machine, options: Term, items: Term) -> bool | Term | Iterator[bool]:
    settings = list_of(options)
    for index, option in enumerate(settings):
        match option:
            case Struct("min" | "max" as name, (measure,)):
                cost, others = Var(), make_list(settings[:index] + settings[index + 1 :])
                defined = compound("#=", cost, measure if name == "min" else compound("-", measure))
                return conjunction(
                    [defined, compound("$least_first", cost), system("labeling", others, items)]
                )
        if option not in (*_ANY_ORDER, *_NO_EFFECT, "down"):
            raise outside("labeling_option", option)
    wanted = variables(*(value for value in values_of(machine.store, items) if isinstance(value, Var)))
    if not wanted:
        return machine.labeller.is_feasible(strictly=False)
    is_free = any(option in _ANY_ORDER for option in settings)
    return machine.labeller.label(wanted, "down" if "down" in settings else "any" if is_free else "up")


@builtin("$least_first/1", "clpfd")
def _least_first(machine: Machine, cost: Term) -> bool | Term:
    """Each value that `cost` can take, from the least up. CP-SAT finds each as an optimum."""
    if not isinstance(cost := deref(cost), Var):
        return True
    if (least := machine.labeller.least(cost)) is None:
        return False
    others = conjunction([compound("#>", cost, least), compound("$least_first", cost)])
    return compound(";", compound("=", cost, least), others)
