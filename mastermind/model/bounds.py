"""Interval arithmetic on expressions, and bounds propagation from a constraint to its unknowns."""

import math
from collections.abc import Callable
from typing import Any

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Turn
from mastermind.model.constraints import MEANINGS, Constraint, Expression, Op, Unknown, meaning_of

Bounds = tuple[Any, Any]  # whole numbers of any size, or infinite
BoundsOf = Callable[[Unknown | Turn], Bounds]


def bounds(expression: Expression, of_leaf: BoundsOf) -> Bounds:
    if isinstance(expression, int):
        return expression, expression
    if not isinstance(expression, Op):
        return of_leaf(expression)
    return bounds_of_operation(expression, [bounds(arg, of_leaf) for arg in expression.args])


def bounds_of_operation(op: Op, spans: list[Bounds]) -> Bounds:
    """Its bounds, from those of its arguments."""
    lows, highs = zip(*spans)
    if lows == highs:
        value = int(meaning_of(op)(*lows))
        return value, value
    match op.name:
        case "+":
            return _sum(lows), _sum(highs)
        case "min" | "max" | "all" | "any" | "at least":  # these never fall as an argument grows
            meaning = MEANINGS[op.name]
            return meaning(*lows), meaning(*highs)
        case "*":
            corners = [_product(one, other) for one in spans[0] for other in spans[1]]
            return min(corners), max(corners)
        case "abs":
            return max(lows[0], -highs[0], 0), _magnitude(spans[0])
        case "//" | "div":
            return 0 if min(lows) >= 0 else -_magnitude(spans[0]), _magnitude(spans[0])
        case "rem" | "mod":
            most = max(_magnitude(spans[1]) - 1, 0)
            return 0 if min(lows) >= 0 else -most, most
        case "^":
            most = _power(max(_magnitude(spans[0]), 1), max(highs[1], 0))
            return 0 if lows[0] >= 0 else -most, most
        case "=":
            return 0, int(max(lows) <= min(highs))
        case "<=":
            return int(highs[0] <= lows[1]), int(lows[0] <= highs[1])
    return 0, 1


def _magnitude(span: Bounds) -> Any:
    return max(-span[0], span[1])


def _sum(numbers: tuple[Any, ...]) -> Any:
    """A sum of bounds. An infinity is returned as it is, since adding a huge integer to it would overflow."""
    return next((number for number in numbers if isinstance(number, float)), None) or sum(numbers)


def _product(one: Any, other: Any) -> Any:
    if not one or not other:
        return 0
    if isinstance(one, float) or isinstance(other, float):
        return math.inf if (one > 0) == (other > 0) else -math.inf
    return one * other


def _power(base: Any, exponent: Any) -> Any:
    if base == 1 or exponent == 0:
        return 1
    if math.inf in (base, exponent) or base.bit_length() * exponent > limits.INTEGER_BITS:
        return math.inf
    return base**exponent


class Empty(Exception):
    """Propagation has emptied a domain, so the constraint cannot hold."""


class Narrowing:
    """One top-down pass of bounds propagation. `found` holds the bounds that it tightened."""

    def __init__(self, of_leaf: BoundsOf) -> None:
        self.found: dict[Unknown | Turn, Bounds] = {}
        self._before = of_leaf

    def of_leaf(self, leaf: Unknown | Turn) -> Bounds:
        return self.found.get(leaf) or self._before(leaf)

    def require(self, constraint: Constraint) -> None:
        self._confine(constraint, 1, 1)

    def _bounds(self, expression: Expression) -> Bounds:
        return bounds(expression, self.of_leaf)

    def _confine(self, expression: Expression, low: Any, high: Any) -> None:
        least, most = self._bounds(expression)
        if low <= least and most <= high:
            return
        low, high = max(low, least), min(high, most)
        if low > high:
            raise Empty
        if isinstance(expression, Op):
            self._confine_arguments(expression, low, high)
        elif not isinstance(expression, int):
            self.found[expression] = low, high

    def _confine_arguments(self, op: Op, low: Any, high: Any) -> None:
        match op.name, op.args:
            case "+", terms:
                self._confine_sum(terms, low, high)
            case "*", (one, other):
                self._confine_factor(one, other, low, high)
                self._confine_factor(other, one, low, high)
            case "abs", (number,):
                self._confine(number, -high, high)
            case "^", (base, exponent) if self._bounds(exponent)[0] >= 1:
                self._confine(base, -_magnitude((low, high)), _magnitude((low, high)))
            case "not", (truth,):
                self._confine(truth, 1 - high, 1 - low)
            case "=", (left, right) if low:
                self._confine(left, *self._bounds(right))
                self._confine(right, *self._bounds(left))
            case "=", (left, right):
                self._exclude(left, right)
                self._exclude(right, left)
            case "<=", (left, right) if low:
                self._confine(left, -math.inf, self._bounds(right)[1])
                self._confine(right, self._bounds(left)[0], math.inf)
            case "all", parts if low:
                for part in parts:
                    self.require(part)
            case "any", cases if low:
                self._require_any(cases)
            case "table", values if low:
                if not op.rows:
                    raise Empty
                for value, column in zip(values, zip(*op.rows)):
                    self._confine(value, min(column), max(column))

    def _confine_sum(self, terms: tuple[Expression, ...], low: Any, high: Any) -> None:
        lows, highs = zip(*map(self._bounds, terms))
        for index, term in enumerate(terms):
            least, most = (_sum(ends[:index] + ends[index + 1 :]) for ends in (lows, highs))
            self._confine(term, _sum((low, -most)), _sum((high, -least)))

    def _confine_factor(self, factor: Expression, other: Expression, low: Any, high: Any) -> None:
        least, most = self._bounds(other)
        if least == most != 0:
            if least < 0:
                low, high, least = -high, -low, -least
            self._confine(factor, -_floored(-low, least), _floored(high, least))
        elif least > 0 or most < 0 or low > 0 or high < 0:
            self._confine(factor, -_magnitude((low, high)), _magnitude((low, high)))

    def _exclude(self, expression: Expression, other: Expression) -> None:
        """Propagates `expression != other`, which prunes only if `other` is fixed at one of its bounds."""
        (low, high), (value, most) = self._bounds(expression), self._bounds(other)
        if value == most == low:
            self._confine(expression, low + 1, high)
        elif value == most == high:
            self._confine(expression, low, high - 1)

    def _require_any(self, cases: tuple[Constraint, ...]) -> None:
        """Constructive disjunction: narrows each unknown to the hull of its bounds in the feasible cases."""
        possible = []
        for case in cases:
            narrowing = Narrowing(self.of_leaf)
            try:
                narrowing.require(case)
            except Empty:
                continue
            possible.append(narrowing)
        if not possible:
            raise Empty
        for leaf in possible[0].found:
            lows, highs = zip(*(narrowing.of_leaf(leaf) for narrowing in possible))
            self._confine(leaf, min(lows), max(highs))


def _floored(dividend: Any, divisor: int) -> Any:
    return dividend if isinstance(dividend, float) else dividend // divisor


def within_solver(span: Bounds) -> tuple[int, int]:
    """Returns the bounds as integers, or raises InputError if they are too large for CP-SAT."""
    if max(-span[0], span[1]) > limits.SOLVER_INTEGER:
        raise InputError(f"a constraint's numbers must stay within {limits.SOLVER_INTEGER:.0e} either way")
    return int(span[0]), int(span[1])
