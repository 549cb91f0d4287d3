"""Arithmetic: the value of an expression whose numbers are known, or else a tree for the constraint store."""

import math
import operator
from collections.abc import Callable

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.model.constraints import (
    MEANINGS,
    TOO_LARGE,
    Constraint,
    Expression,
    any_of,
    apply,
    at_most,
    equal,
    less,
    minus,
    negation,
)
from mastermind.prolog.exceptions import error, left_out, outside, unbound, wrong_type
from mastermind.prolog.store import NO_ARITHMETIC, Store, Trait
from mastermind.prolog.terms import CELL, NIL, Struct, Term, Text, Var, compound, deref, indicator_of
from mastermind.prolog.writer import cited

RELATIONS: dict[str, Callable[[Expression, Expression], Constraint]] = {
    "=": equal,
    "\\=": lambda left, right: negation(equal(left, right)),
    "<": less,
    ">": lambda left, right: less(right, left),
    "=<": at_most,
    ">=": lambda left, right: at_most(right, left),
}


def _power(base: int, exponent: int) -> int:
    return MEANINGS["^"](base, abs(exponent))  # only 1 and -1 get here with a negative one


def _shifted(number: int, places: int) -> int:
    if number and places > limits.INTEGER_BITS:
        raise InputError(TOO_LARGE)
    return number << places if number and places >= 0 else number >> max(-places, 0)


# These have no form as a constraint, so they need their numbers.
_ON_NUMBERS: dict[tuple[str, int], Callable[..., int]] = {
    ("sign", 1): lambda number: (number > 0) - (number < 0),
    ("gcd", 2): math.gcd,
    ("xor", 2): operator.xor,
    ("/\\", 2): operator.and_,
    ("\\/", 2): operator.or_,
    ("\\", 1): operator.invert,
    ("<<", 2): _shifted,
    (">>", 2): lambda number, places: _shifted(number, -places),
}
_FUNCTIONS: dict[tuple[str, int], Callable[..., int]] = {
    ("+", 1): operator.pos,
    ("-", 1): operator.neg,
    ("abs", 1): abs,
    ("-", 2): operator.sub,
    ("/", 2): MEANINGS["//"],
    ("^", 2): _power,
    ("**", 2): _power,
}
_FUNCTIONS |= {(name, 2): MEANINGS[name] for name in ("+", "*", "min", "max", "//", "rem", "div", "mod")}
_FUNCTIONS |= _ON_NUMBERS
_ELSEWHERE = """
    acos acosh asin asinh atan atan2 atanh ceil ceiling copysign cos cosh cputime e epsilon exp float floor
    getbit inf integer lcm log log2 lsb max_integer msb nan pi popcount powm random random_float rdiv realtime
    round sin sinh sqrt succ tan tanh trunc truncate
""".split()  # noqa: SIM905


class NeedsNumbers(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(str(left_out(f"a constraint with {quoted(name)} of a variable is")))


def evaluate(store: Store, term: Term) -> int:
    match term := deref(term):
        case int():
            return term
        case Var():
            raise unbound(term, "arithmetic needs its value, but #= does not")
        case Struct(name, arguments) if (name, len(arguments)) in _FUNCTIONS:
            numbers = [evaluate(store, argument) for argument in reversed(arguments)][
                ::-1
            ]  # as SWI-Prolog does
            _require_integer(term, numbers)
            return _within_limit(_FUNCTIONS[name, len(numbers)](*numbers))
        case Struct("[|]", (item, rest)) if deref(rest) == NIL and isinstance(deref(item), int | Var):
            return evaluate(store, item)
        case Text(text) if len(text) == 1:
            return ord(text)
    name, arity = indicator_of(term) or (NIL, 0)
    if store.name_for(name) and not arity:
        raise wrong_type("evaluable", compound("/", name, arity), NO_ARITHMETIC)
    if name in _ELSEWHERE:
        raise left_out(f"the function {quoted(f'{name}/{arity}')} is")
    raise wrong_type("evaluable", term if name in (NIL, CELL) else compound("/", name, arity))


def _require_integer(term: Struct, numbers: list[int]) -> None:
    first, last = numbers[0], numbers[-1]
    is_inverse = term.name in ("^", "**") and last < 0 and abs(first) != 1
    if (term.name in ("/", "//", "div", "mod", "rem") and not last) or (is_inverse and not first):
        raise error(compound("evaluation_error", "zero_divisor"), f"{cited(term)} divides by zero")
    if is_inverse and term.name == "^":
        raise wrong_type("float", first, f"so {cited(term)} has no value")
    if is_inverse or (term.name == "/" and first % last):
        raise left_out(f"{cited(term)} is no integer, and floats are")


def _within_limit(number: int) -> int:
    if number.bit_length() > limits.INTEGER_BITS:
        raise InputError(TOO_LARGE)
    return number


class Translator:
    """Turns terms into expressions, and their variables into integers. `guards` must hold for a value."""

    def __init__(self, store: Store) -> None:
        self.guards: list[Constraint] = []
        self._store = store

    def expression(self, term: Term, depth: int = 0) -> Expression:
        if depth > limits.TERM_DEPTH:
            raise InputError(f"this expression is cyclic, or nested more than {limits.TERM_DEPTH:,} deep")
        match term := deref(term):
            case int():
                return term
            case Var():
                self._store.restrict(term, Trait.FINITE | Trait.ARITHMETIC)
                return term
            case Struct(name, arguments) if (name, len(arguments)) in _FUNCTIONS:
                result = self._applied(name, [self.expression(argument, depth + 1) for argument in arguments])
                return _within_limit(result) if isinstance(result, int) else result
        is_name = isinstance(term, str) and self._store.name_for(term)
        raise outside("clpfd_expression", term, NO_ARITHMETIC if is_name else "")

    def _applied(self, name: str, arguments: list[Expression]) -> Expression:
        match name, arguments:
            case "-", [left, right]:
                return minus(left, right)
            case "-", [number]:
                return minus(0, number)
            case "//" | "div" | "mod" | "rem", [_, divisor]:
                self.guards.append(negation(equal(divisor, 0)))
            case "/", [_, _]:
                self.guards.append(equal(self._applied("rem", arguments), 0))
                return apply("//", *arguments)
            case "^" | "**", [base, exponent]:
                # 1 and -1 are their own inverses.
                self.guards.append(any_of([at_most(0, exponent), equal(apply("abs", base), 1)]))
                return apply("^", base, apply("abs", exponent))
        if not (function := _ON_NUMBERS.get((name, len(arguments)))):
            return apply(name, *arguments)
        if not all(isinstance(argument, int) for argument in arguments):
            raise NeedsNumbers(name)
        return function(*arguments)
