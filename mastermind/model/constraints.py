"""Constraints as expression trees. A truth value is the number 0 or 1, so constraints can be added up.

A new kind of constraint needs an entry in MEANINGS and a case in `cpsat/reification.py`. If its meaning is
not plain arithmetic, `evaluator.py` needs its form for arrays too.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Board, Code, Turn
from mastermind.game.palette import is_number


class Unknown:
    """A number that is yet to be found."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Peg(Unknown):
    """The number of the secret's colour at a position, which counts from 0."""

    position: int


@dataclass(frozen=True, slots=True)
class Op:
    name: str
    args: tuple["Expression", ...]
    rows: frozenset[tuple[int, ...]] = frozenset()  # of a table


# As an expression, a turn is 1 if the secret gives its guess the recorded score, and 0 otherwise.
Expression: TypeAlias = int | Unknown | Turn | Op
Constraint: TypeAlias = Expression


def truncated(dividend: int, divisor: int) -> int:
    """The quotient, rounded towards zero."""
    floored = dividend // divisor
    return floored + ((floored < 0) & (floored * divisor != dividend))


def _not_zero(divisor: int) -> int:
    return divisor + (divisor == 0)


TOO_LARGE = f"a number has at most {limits.INTEGER_BITS:,} bits"


def _power(base: int, exponent: int) -> int:
    if (abs(base).bit_length() - 1) * exponent > limits.INTEGER_BITS:
        raise InputError(TOO_LARGE)
    return int(base ** max(exponent, 0))


# Every operation has a value everywhere, so that it can stand in a constraint that is false. Whoever
# builds one adds the condition that its divisor is not 0, or its exponent not negative.
MEANINGS: dict[str, Callable[..., int]] = {
    "+": lambda *terms: sum(terms),
    "*": operator.mul,
    "abs": abs,
    "min": min,
    "max": max,
    "//": lambda a, b: truncated(a, _not_zero(b)),
    "rem": lambda a, b: a - _not_zero(b) * truncated(a, _not_zero(b)),
    "div": lambda a, b: a // _not_zero(b),
    "mod": lambda a, b: a - _not_zero(b) * (a // _not_zero(b)),  # NumPy's % is ten times as slow
    "^": _power,
    "=": operator.eq,
    "<=": operator.le,
    "not": operator.not_,
    "all": lambda *truths: all(truths),
    "any": lambda *truths: any(truths),
    "at least": lambda needed, *truths: sum(truths) >= needed,
    "different": lambda *values: len(set(values)) == len(values),
}


def meaning_of(op: Op) -> Callable[..., int]:
    return (lambda *row: row in op.rows) if op.name == "table" else MEANINGS[op.name]


def apply(name: str, *args: Expression) -> Expression:
    """Builds an operation and simplifies it, folding any constant arguments."""
    return _simplified(Op(name, args))


def _simplified(op: Op) -> Expression:
    known = [arg for arg in op.args if isinstance(arg, int)]
    if len(known) == len(op.args):
        return int(meaning_of(op)(*known))
    match op:
        case Op("+" | "all" | "any"):
            return _flattened(op)
        case Op("*", (0, _) | (_, 0)):
            return 0
        case Op("*", (1, other) | (other, 1)):
            return other
        case Op("=", (left, right)) if left == right:
            return 1
        case Op("not", (Op("not", (truth,)),)):
            return truth
        case Op("not", (Op("<=", (left, right)),)):
            return less(right, left)
        case Op("at least", (int(needed), *truths)):
            missing = needed - sum(known[1:])
            unsettled = [truth for truth in truths if not isinstance(truth, int)]
            if not 0 < missing <= len(unsettled):
                return int(missing <= 0)
            return Op("at least", (missing, *unsettled))
    return op


def _flattened(op: Op) -> Expression:
    """Merges nested sums, conjunctions or disjunctions into one, and folds their constants."""
    parts = [part for arg in op.args for part in operands(op.name, arg)]
    unsettled: list[Expression] = [part for part in parts if not isinstance(part, int)]
    meaning = MEANINGS[op.name]
    known = int(meaning(*(part for part in parts if isinstance(part, int))))
    if known != meaning():  # with no arguments, an operation gives its identity element
        if op.name != "+":
            return known
        unsettled.append(known)
    return unsettled[0] if len(unsettled) == 1 else Op(op.name, tuple(unsettled))


def operands(name: str, expression: Expression) -> tuple[Expression, ...]:
    """The terms of a sum, or the parts of a conjunction; anything else is its own only operand."""
    return expression.args if isinstance(expression, Op) and expression.name == name else (expression,)


def total(terms: Iterable[Expression]) -> Expression:
    return apply("+", *terms)


def minus(left: Expression, right: Expression) -> Expression:
    return total([left, apply("*", -1, right)])


def equal(left: Expression, right: Expression) -> Constraint:
    return apply("=", left, right)


def at_most(left: Expression, right: Expression) -> Constraint:
    return apply("<=", left, right)


def less(left: Expression, right: Expression) -> Constraint:
    return at_most(total([left, 1]), right)


def negation(constraint: Constraint) -> Constraint:
    return apply("not", constraint)


def all_of(constraints: Iterable[Constraint]) -> Constraint:
    return apply("all", *constraints)


def any_of(constraints: Iterable[Constraint]) -> Constraint:
    return apply("any", *constraints)


def at_least(needed: int, constraints: Iterable[Constraint]) -> Constraint:
    return apply("at least", needed, *constraints)


def in_table(values: Sequence[Expression], rows: Iterable[tuple[int, ...]]) -> Constraint:
    return _simplified(Op("table", tuple(values), frozenset(rows)))


def has(position: int, color: str) -> Constraint:
    return equal(Peg(position), number_of(color))


def is_code(code: Code) -> Constraint:
    return all_of(has(position, color) for position, color in enumerate(code))


def substituted(expression: Expression, value_of: Callable[[Unknown | Turn], Expression]) -> Expression:
    if isinstance(expression, Op):
        args = tuple([substituted(arg, value_of) for arg in expression.args])
        return _simplified(Op(expression.name, args, expression.rows))
    return expression if isinstance(expression, int) else value_of(expression)


def leaves(expression: Expression) -> Iterator[Unknown | Turn]:
    if isinstance(expression, Op):
        for arg in expression.args:
            yield from leaves(arg)
    elif not isinstance(expression, int):
        yield expression


def solved_for(variable: Unknown, constraint: Constraint) -> Expression | None:
    """Solves an equation for `variable`. Returns None unless it occurs just once, as a term of a sum."""
    if not (isinstance(constraint, Op) and constraint.name == "="):
        return None
    for side, other in (constraint.args, constraint.args[::-1]):
        rest = [term for term in operands("+", side) if term is not variable]
        if len(rest) == len(operands("+", side)) - 1:
            value = minus(other, total(rest))
            return None if variable in leaves(value) else value
    return None


def holds(constraint: Constraint, board: Board, secret: Code) -> bool:
    def value_of(leaf: Unknown | Turn) -> int:
        if isinstance(leaf, Turn):
            return int(leaf.score.admits(board.score(secret, leaf.guess)))
        assert isinstance(leaf, Peg)
        return number_of(secret[leaf.position])

    return bool(substituted(constraint, value_of))


_SERIALS = count(10**12)  # beyond every numeral that can be a colour
_NUMBERS: dict[str, int] = {}
NAMES: dict[int, str] = {}


def is_numeral(color: str) -> bool:
    return is_number(color) and str(int(color)) == color


def number_of(color: str) -> int:
    """A numeral stands for itself. A name gets a number of its own, which is only good for comparing."""
    if is_numeral(color):
        return int(color)
    if color not in _NUMBERS:
        NAMES[_NUMBERS.setdefault(color, next(_SERIALS))] = color
    return _NUMBERS[color]
