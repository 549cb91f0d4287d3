"""Constraints over finite domains. Each only posts to the store; library.pl builds the rest from these."""

from collections.abc import Callable, Iterator
from typing import cast

from mastermind.errors import InputError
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
from mastermind.prolog.builtins.arithmetic import RELATIONS, Translator
from mastermind.prolog.builtins.lists import integer_of, list_of
from mastermind.prolog.machine import Machine
from mastermind.prolog.pending import require
from mastermind.prolog.registry import Needs, builtin
from mastermind.prolog.store import Trait
from mastermind.prolog.terms import Struct, Term, Var, compound, conjunction, deref, make_list, variables
from mastermind.prolog.writer import cited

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
        raise InputError(f"expected an integer, a colour or a variable, not {cited(term)}")
    return cast(Expression, machine.store.value_of(term))


def _values(machine: Machine, term: Term) -> list[Expression]:
    return [_value(machine, item) for item in list_of(term)]


def _truth(machine: Machine, term: Term) -> Constraint:
    """A constraint that may be true or false."""
    match term := deref(term):
        case Struct(name, (left, right)) if name in _CONNECTIVES:
            return _CONNECTIVES[name](_truth(machine, left), _truth(machine, right))
        case Struct("#\\", (inner,)):
            return negation(_truth(machine, inner))
        case Struct(name, (left, right)) if name[:1] == "#" and name[1:] in RELATIONS:
            return _relation(machine, name[1:], deref(left), deref(right))
        case Struct("in", (number, domain)):
            return _within(machine, Translator(machine, declares=True).expression(number), domain)
        case Struct("tuples_in", (tuples, table)):
            rows = [tuple(_constant(machine, item) for item in list_of(row)) for row in list_of(table)]
            lists = (_values(machine, items) for items in list_of(tuples))
            return all_of(
                in_table(values, (row for row in rows if len(row) == len(values))) for values in lists
            )
        case Var():
            flag = Translator(machine, declares=True).expression(term)
            require(machine.store, all_of([at_most(0, flag), at_most(flag, 1)]))
            return equal(flag, 1)
        case 0 | 1:
            return term
    raise InputError(f"{cited(term)} is no constraint that can be true or false")


def _constant(machine: Machine, term: Term) -> int:
    if not isinstance(value := _value(machine, term), int):
        raise InputError(f"a table holds integers or colours, not {cited(term)}")
    return value


def _relation(machine: Machine, name: str, left: Term, right: Term) -> Constraint:
    colors = machine.world.problem.board.colors
    names = {color.lower() for color in colors}
    is_simple = (
        isinstance(s, Var | int) or (isinstance(s, str) and s.lower() in names) for s in (left, right)
    )
    if name in ("=", "\\=") and all(is_simple):
        return RELATIONS[name](_value(machine, left), _value(machine, right))
    translator = Translator(machine, declares=True)
    holds = RELATIONS[name](translator.expression(left), translator.expression(right))
    return all_of([*translator.guards, holds])


def _within(machine: Machine, number: Expression, domain: Term) -> Constraint:
    match domain := deref(domain):
        case int():
            return equal(number, domain)
        case Struct("\\/", parts):
            return any_of(_within(machine, number, part) for part in parts)
        case Struct("..", (low, high)):
            above = 1 if deref(low) == "inf" else at_most(integer_of(low), number)
            return all_of([above, 1 if deref(high) == "sup" else at_most(number, integer_of(high))])
    raise InputError(f"a domain is written like 1..6 or 1..3\\/5, not {cited(domain)}")


def _constraint(indicators: str, example: str, meaning: str, needs: Needs = "nothing") -> None:
    name = indicators.split()[0].rpartition("/")[0]

    @builtin(indicators, "clpfd", example, meaning, needs, slice(1, 2))
    def post(machine: Machine, *arguments: Term) -> bool:
        return require(machine.store, _truth(machine, Struct(name, arguments)))


_constraint("in/2", "X in 1..3\\/5.", "the values that a variable may take", "values")
_constraint("#=/2", "consistent([A,B,C,D]), A+B #= C+D.", "equal")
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
        raise InputError(f"the relation is one of {' '.join(relations)}, not {cited(term)}")
    return True


@builtin("all_different/1 all_distinct/1", "clpfd", "consistent(X), all_different(X).", "no two are equal")
def _all_different(machine: Machine, items: Term) -> bool:
    return require(machine.store, apply("different", *_values(machine, items)))


@builtin("element/3", "clpfd", "consistent(X), element(I,X,4).", "the item at a place, counted from 1")
def _element(machine: Machine, index: Term, items: Term, item: Term) -> bool:
    place, value = Translator(machine, declares=True).expression(index), _value(machine, item)
    cases = (
        all_of([equal(place, at), equal(value, there)]) for at, there in enumerate(_values(machine, items), 1)
    )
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
                    [defined, compound("$least_first", cost), compound("labeling", others, items)]
                )
        if option not in (*_ANY_ORDER, *_NO_EFFECT, "down"):
            raise InputError(f"{cited(option)} is no option of labeling")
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
