"""Constraints over finite domains. Each only posts to the store; library.pl builds the rest from these."""

import math
from collections.abc import Callable, Iterator
from functools import reduce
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
from mastermind.prolog.builtins.lists import integer_of, list_of
from mastermind.prolog.evaluation import RELATIONS, Translator
from mastermind.prolog.exceptions import outside, wrong_type
from mastermind.prolog.machine import Machine
from mastermind.prolog.pending import require
from mastermind.prolog.ranges import Ranges, size, union
from mastermind.prolog.registry import Needs, builtin
from mastermind.prolog.store import Trait, domain_of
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

_CONNECTIVES: dict[str, Callable[[Constraint, Constraint], Constraint]] = {
    "#/\\": lambda left, right: all_of([left, right]),
    "#\\/": lambda left, right: any_of([left, right]),
    "#\\": lambda left, right: negation(equal(left, right)),
    "#==>": lambda left, right: any_of([negation(left), right]),
    "#<==": lambda left, right: any_of([left, negation(right)]),
    "#<==>": equal,
}


def _value(machine: Machine, term: Term) -> Expression:
    """A variable, an integer or an atom: what can be compared without arithmetic."""
    if isinstance(term := deref(term), Var):
        machine.store.restrict(term, Trait.FINITE)
    elif not isinstance(term, int | str):
        raise wrong_type("integer", term)
    return cast(Expression, machine.store.value_of(term))


def _values(machine: Machine, term: Term) -> list[Expression]:
    return [_value(machine, item) for item in list_of(term)]


def truth_of(machine: Machine, term: Term) -> Constraint:
    """A constraint that may be true or false."""
    match term := deref(term):
        case Struct(name, (left, right)) if name in _CONNECTIVES:
            return _CONNECTIVES[name](truth_of(machine, left), truth_of(machine, right))
        case Struct("#\\", (inner,)):
            return negation(truth_of(machine, inner))
        case Struct(name, (left, right)) if name[:1] == "#" and name[1:] in RELATIONS:
            return _relation(machine, name[1:], deref(left), deref(right))
        case Struct("in", (number, domain)):
            return _within(_integer(machine, number), ranges_of(domain))
        case Struct("tuples_in", (tuples, table)):
            rows = [tuple(_constant(machine, item) for item in list_of(row)) for row in list_of(table)]
            lists = (_values(machine, items) for items in list_of(tuples))
            return all_of(
                in_table(values, (row for row in rows if len(row) == len(values))) for values in lists
            )
        case Var():
            flag = _integer(machine, term)
            require(machine.store, all_of([at_most(0, flag), at_most(flag, 1)]))
            return equal(flag, 1)
        case 0 | 1:
            return term
    raise outside("clpfd_reifiable_expression", term)


def _constant(machine: Machine, term: Term) -> int:
    if not isinstance(value := _value(machine, term), int):
        raise wrong_type("integer", term)
    return value


def _relation(machine: Machine, name: str, left: Term, right: Term) -> Constraint:
    name_for = machine.store.name_for
    is_simple = (
        isinstance(side, Var | int) or (isinstance(side, str) and name_for(side)) for side in (left, right)
    )
    if name in ("=", "\\=") and all(is_simple):
        return RELATIONS[name](_value(machine, left), _value(machine, right))
    translator = Translator(machine.store)
    holds = RELATIONS[name](translator.expression(left), translator.expression(right))
    return all_of([*translator.guards, holds])


def _integer(machine: Machine, term: Term) -> Expression:
    return Translator(machine.store).expression(term) if isinstance(deref(term), Var) else integer_of(term)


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


def _within(number: Expression, ranges: Ranges) -> Constraint:
    def between(low: Any, high: Any) -> Constraint:
        sides = [(low, number), (number, high)]
        return all_of(at_most(*side) for side in sides if not any(isinstance(end, float) for end in side))

    return any_of(equal(number, low) if low == high else between(low, high) for low, high in ranges)


@builtin("in/2", "clpfd", "X in 1..3\\/5.", "the values that a variable may take", "values", slice(1, 2))
def _in(machine: Machine, term: Term, domain: Term) -> bool:
    store, number, ranges = machine.store, _integer(machine, term), ranges_of(domain)
    is_narrowed = not isinstance(number, Var) or store.restrict(number, ranges=ranges)
    return is_narrowed and require(store, _within(number, ranges))


@builtin("#=/2", "clpfd", "[X,Y] ins 1..2, X + Y #= 3.", "equal")
def _equal(machine: Machine, left: Term, right: Term) -> bool:
    holds = truth_of(machine, compound("#=", left, right))
    are_variables = isinstance(deref(left), Var) and isinstance(deref(right), Var)
    return machine.store.unify(left, right) if are_variables else require(machine.store, holds)


def _reflection(example: str, meaning: str, term_for: Callable[[Ranges], Term]) -> None:
    name = example.rpartition(", ")[2].partition("(")[0]

    @builtin(f"{name}/2", "clpfd", example, meaning, "generated", slice(1))
    def reflect(machine: Machine, term: Term, result: Term) -> bool:
        term = deref(term)
        ranges = domain_of(term).ranges if isinstance(term, Var) else ((integer_of(term),) * 2,)
        return machine.store.unify(result, term_for(cast(Ranges, ranges)))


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
        return require(machine.store, truth_of(machine, Struct(name, arguments)))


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


@builtin("$relation/1", "clpfd")
def _must_be_relation(machine: Machine, term: Term) -> bool:
    relations = [f"#{name}" for name in RELATIONS]
    if deref(term) not in relations:
        raise outside("scalar_product_relation", term, f"the relation is one of {' '.join(relations)}")
    return True


@builtin(
    "all_different/1 all_distinct/1", "clpfd", "[X,Y] ins 1..2, all_different([X,Y]).", "no two are equal"
)
def _all_different(machine: Machine, items: Term) -> bool:
    return require(machine.store, apply("different", *_values(machine, items)))


@builtin("element/3", "clpfd", "element(I,[4,2,4],4).", "the item at a place, counted from 1")
def _element(machine: Machine, index: Term, items: Term, item: Term) -> bool:
    place, value, values = _integer(machine, index), _value(machine, item), _values(machine, items)
    if all(isinstance(there, int) for there in values):
        return require(machine.store, in_table([place, value], enumerate(cast(list[int], values), 1)))
    cases = (all_of([equal(place, at), equal(value, there)]) for at, there in enumerate(values, 1))
    return require(machine.store, any_of(cases))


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
    wanted = variables(*(value for value in _values(machine, items) if isinstance(value, Var)))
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
