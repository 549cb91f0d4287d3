"""Arithmetic. `is` and clpfd read an expression alike: with every number known, it folds to its value."""

from collections.abc import Callable

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.model.bounds import bounds
from mastermind.model.constraints import (
    TOO_LARGE,
    Constraint,
    Expression,
    all_of,
    any_of,
    apply,
    at_most,
    equal,
    less,
    minus,
    negation,
)
from mastermind.prolog.machine import Machine
from mastermind.prolog.pending import require
from mastermind.prolog.registry import builtin
from mastermind.prolog.store import NO_ARITHMETIC, Trait, bounds_of, has_trait
from mastermind.prolog.terms import (
    CELL,
    Struct,
    Term,
    Var,
    compound,
    conjunction,
    deref,
    make_list,
    parts_of,
    variables,
)
from mastermind.prolog.writer import cited

RELATIONS: dict[str, Callable[[Expression, Expression], Constraint]] = {
    "=": equal,
    "\\=": lambda left, right: negation(equal(left, right)),
    "<": less,
    ">": lambda left, right: less(right, left),
    "=<": at_most,
    ">=": lambda left, right: at_most(right, left),
}


class Translator:
    """Turns terms into expressions. `guards` must hold for them to have a value."""

    def __init__(self, machine: Machine, declares: bool) -> None:
        """Unless it `declares` variables, they must be constrained already."""
        self.guards: list[Constraint] = []
        self._machine = machine
        self._declares = declares

    def expression(self, term: Term) -> Expression:
        match term := deref(term):
            case int():
                return term
            case Var():
                if not (self._declares or has_trait(term, Trait.FINITE)):
                    raise InputError(f"{cited(term)} is unbound: arithmetic needs its value, but #= does not")
                self._machine.store.restrict(term, Trait.FINITE | Trait.ARITHMETIC)
                return term
            case Struct(name, arguments) if name != CELL:
                result = self._applied(name, [self.expression(argument) for argument in arguments])
                if isinstance(result, int) and result.bit_length() > limits.INTEGER_BITS:
                    raise InputError(TOO_LARGE)
                return result
        if term in self._machine.world.problem.board.colors:
            raise InputError(f"{cited(term)} is no number: {NO_ARITHMETIC}")
        raise InputError(f"{cited(term)} is no integer")

    def _applied(self, name: str, arguments: list[Expression]) -> Expression:
        match name, arguments:
            case ("+" | "*" | "min" | "max", [_, _]) | ("abs" | "+", [_]):
                return apply(name, *arguments)
            case "-", [left, right]:
                return minus(left, right)
            case "-", [number]:
                return minus(0, number)
            case "//" | "div" | "mod" | "rem", [_, divisor]:
                self.guards.append(negation(equal(divisor, 0)))
                return apply(name, *arguments)
            case "/", [_, _]:
                self.guards.append(equal(self._applied("rem", arguments), 0))
                return apply("//", *arguments)
            case "^" | "**", [base, exponent]:
                # 1 and -1 are their own inverses.
                self.guards.append(any_of([at_most(0, exponent), equal(apply("abs", base), 1)]))
                return apply("^", base, apply("abs", exponent))
        raise InputError(
            f"{quoted(f'{name}/{len(arguments)}')} is no function of this subset of SWI-Prolog, "
            "which has + - * // mod rem div abs min max ^ and **"
        )


def evaluate(machine: Machine, term: Term) -> int:
    if isinstance(term := deref(term), int):
        return term
    translator = Translator(machine, declares=False)
    value = translator.expression(term)
    if not isinstance(value, int):
        raise InputError(f"{cited(term)} has no value yet")
    if not all(translator.guards):
        is_fraction = any(
            isinstance(part, Struct) and part.name in ("/", "^", "**") for part in parts_of(term)
        )
        cause = "is no integer, and SWI-Prolog's floats are left out" if is_fraction else "divides by zero"
        raise InputError(f"{cited(term)} {cause}")
    return value


def _over_pegs(machine: Machine, *terms: Term) -> list[Expression] | None:
    """Arithmetic on pegs is posted, unless it could fail or outgrow the solver for some of their values."""
    if not all(has_trait(variable, Trait.DEFERRED) for variable in variables(*terms)):
        return None
    translator = Translator(machine, declares=False)
    expressions = [translator.expression(term) for term in terms]
    fit = all(abs(end) < limits.SOLVER_INTEGER for e in expressions for end in bounds(e, bounds_of))
    return expressions if fit and bounds(all_of(translator.guards), bounds_of)[0] else None


@builtin("is/2", "arithmetic", "X is 2 + 3*4.", "evaluates + - * // mod rem div abs min max ^ and **")
def _is(machine: Machine, result: Term, term: Term) -> bool | Term:
    store = machine.store
    if not machine.labeller.finite_in(term):
        return store.unify(result, evaluate(machine, term))
    if not (expressions := _over_pegs(machine, term)):
        return conjunction([compound("$label", term), compound("is", result, term)])
    store.restrict(value := Var(), Trait.FINITE | Trait.ARITHMETIC | Trait.DEFERRED)
    return require(store, equal(value, expressions[0])) and store.unify(result, value)


def _comparison(name: str, relation: str, meaning: str, example: str) -> None:
    @builtin(f"{name}/2", "arithmetic", example, meaning)
    def compare(machine: Machine, left: Term, right: Term) -> bool | Term:
        if not machine.labeller.finite_in(left, right):
            return bool(RELATIONS[relation](evaluate(machine, left), evaluate(machine, right)))
        if sides := _over_pegs(machine, left, right):
            return require(machine.store, RELATIONS[relation](*sides))
        return conjunction([compound("$label", make_list([left, right])), compound(name, left, right)])


builtin("$label/1", "arithmetic", needs="values")(lambda machine, term: True)

_comparison("=:=", "=", "equal in value", "2 + 2 =:= 4.")
_comparison("=\\=", "\\=", "unequal in value", "2 + 2 =\\= 5.")
_comparison("<", "<", "less", "1 < 2.")
_comparison(">", ">", "greater", "consistent([A|_]), A > 4.")
_comparison("=<", "=<", "less or equal", "2 =< 2.")
_comparison(">=", ">=", "greater or equal", "3 >= 2.")
