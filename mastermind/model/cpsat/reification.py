"""Any constraint in CP-SAT's terms: posted outright, or *reified* as a Boolean that says whether it holds.

Every auxiliary variable is fixed by what it stands for. Otherwise one code would be several solutions.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

from mastermind.game import Turn
from mastermind.model import constraints as c
from mastermind.model.bounds import Bounds, bounds, within_solver
from mastermind.model.constraints import Constraint, Expression, Op, Peg, Unknown
from mastermind.model.cpsat.rules import Secret
from mastermind.model.cpsat.table import require_one_row
from mastermind.model.problem import Problem

Literal = Any  # a Boolean variable, its negation, or a bool
Linear = Any  # a linear expression, a variable, or an int

_TRUTHS = ("=", "<=", "not", "all", "any", "at least", "different", "table")


class Conditions:
    def __init__(self, model: CpModel, secret: Secret | None = None) -> None:
        self.model = model
        self.secret = secret
        self.choices: dict[Expression, dict[int, IntVar]] = {}  # for pegs: a Boolean for each value
        self._bounds: dict[Unknown | Turn, Bounds] = {}
        self._values: dict[Expression, Linear] = {}
        self._truths: dict[Constraint, Literal] = {}
        for position, choice in enumerate(secret.peg if secret else ()):
            self.declare_peg(Peg(position), {c.number_of(color): chosen for color, chosen in choice.items()})

    @staticmethod
    def of(problem: Problem, model: CpModel) -> "Conditions":
        """Adds the whole of a problem to `model`."""
        conditions = Conditions(model, Secret(model, problem.board))
        for constraint in problem.constraints():
            conditions.require(constraint)
        return conditions

    def declare_peg(self, unknown: Unknown, choices: dict[int, IntVar]) -> None:
        self.choices[unknown] = choices
        self._bounds[unknown] = min(choices), max(choices)

    def declare(self, unknown: Unknown, span: Bounds) -> None:
        self._bounds[unknown] = span
        self._values[unknown] = self._integer("unknown", span)

    def require(self, constraint: Constraint, only_if: Sequence[Literal] = ()) -> None:
        """Posts the constraint. With `only_if` it is half-reified: enforced when those literals are true."""
        model = self.model
        match constraint:
            case Turn():
                for total, number in self._equations(constraint):
                    model.add(total == number).only_enforce_if(only_if)
            case Op("all", parts):
                for part in parts:
                    self.require(part, only_if)
            case Op("any", cases):
                model.add_bool_or(map(self.truth, cases)).only_enforce_if(only_if)
            case Op("not", (Op("all", parts),)):
                self.require(c.any_of(map(c.negation, parts)), only_if)
            case Op("=", (left, right)) if not self._are_pegs(left, right):
                model.add(self.value(left) == self.value(right)).only_enforce_if(only_if)
            case Op("<=", (left, right)):
                model.add(self.value(left) <= self.value(right)).only_enforce_if(only_if)
            case Op("different", values) if not only_if:
                self._require_different(values)
            case Op("table", values, rows) if not only_if:
                require_one_row(model, sorted(rows), lambda at, n: self.truth(c.equal(values[at], n)))
            case _:
                model.add_bool_or([self.truth(constraint)]).only_enforce_if(only_if)

    def _require_different(self, values: Sequence[Expression]) -> None:
        if not self._are_pegs(*values):
            self.model.add_all_different([self._variable(value) for value in values])
            return
        choices = [self._choices(value) for value in values]
        for number in sorted(set().union(*choices)):
            self.model.add_at_most_one(choice[number] for choice in choices if number in choice)

    def truth(self, constraint: Constraint) -> Literal:
        """Reifies the constraint: returns a literal that is true if and only if it holds."""
        if constraint not in self._truths:
            self._truths[constraint] = self._reified(constraint)
        return self._truths[constraint]

    def _reified(self, constraint: Constraint) -> Literal:
        match constraint:
            case int():
                return bool(constraint)
            case Turn():
                return self._all(
                    [self._reified_linear(total, Domain(n, n)) for total, n in self._equations(constraint)]
                )
            case Op("not", (truth,)):
                return _not(self.truth(truth))
            case Op("all", parts):
                return self._all([self.truth(part) for part in parts])
            case Op("any", cases):
                return _not(self._all([_not(self.truth(case)) for case in cases]))
            case Op("at least", (int(needed), *truths)):
                return self._reified_linear(self.value(c.total(truths)), Domain(needed, len(truths)))
            case Op("=", (peg, int(number)) | (int(number), peg)) if peg in self.choices:
                return self.choices[peg].get(number, False)
            case Op("=", (left, right)) if self._are_pegs(left, right):
                both = (c.all_of([c.equal(left, n), c.equal(right, n)]) for n in self.choices[left])
                return self.truth(c.any_of(both))
            case Op("=", (left, right)):
                return self._reified_linear(self.value(left) - self.value(right), Domain(0, 0))
            case Op("<=", (left, right)):
                return self._reified_linear(self.value(right) - self.value(left), Domain.greater_or_equal(0))
            case Op("different", values):
                return self.truth(c.negation(c.any_of(c.equal(*pair) for pair in combinations(values, 2))))
            case Op("table", values, rows):
                return self.truth(c.any_of(c.all_of(map(c.equal, values, row)) for row in sorted(rows)))
        return self._reified_linear(self.value(constraint), Domain(1, 1))

    def _reified_linear(self, total: Linear, domain: Domain) -> Literal:
        """A new Boolean that is true if and only if `total` is in `domain`."""
        holds = self.model.new_bool_var(self._name("holds"))
        self.model.add_linear_expression_in_domain(total, domain).only_enforce_if(holds)
        self.model.add_linear_expression_in_domain(total, domain.complement()).only_enforce_if(~holds)
        return holds

    def _all(self, literals: list[Literal]) -> Literal:
        holds = self.model.new_bool_var(self._name("all"))
        self.model.add_bool_and(literals).only_enforce_if(holds)
        self.model.add_bool_or([holds, *map(_not, literals)])
        return holds

    def value(self, expression: Expression) -> Linear:
        if isinstance(expression, int):
            return within_solver((expression, expression))[0]
        if expression not in self._values:
            self._values[expression] = self._computed(expression)
        return self._values[expression]

    def _computed(self, expression: Expression) -> Linear:
        if expression in self.choices:
            return self._peg_number(self.choices[expression])
        if not isinstance(expression, Op) or expression.name in _TRUTHS:
            return 1 * self.truth(expression)
        span = within_solver(self._span(expression))
        match expression.name, expression.args:
            case "+", terms:
                return LinearExpr.sum([self.value(term) for term in terms])
            case "*", (int(factor), other) | (other, int(factor)):
                return self.value(factor) * self.value(other)
            case "//" | "rem" | "div" | "mod", (dividend, divisor):
                quotient, remainder = self._divided(dividend, divisor, expression.name in ("div", "mod"))
                return self.value(quotient if expression.name in ("//", "div") else remainder)
            case "^", (base, exponent):
                return self.value(self._power(base, exponent))
        result = self._integer(expression.name, span)
        arguments = [self._variable(argument) for argument in expression.args]
        match expression.name:
            case "*":
                self.model.add_multiplication_equality(result, arguments)
            case "abs":
                self.model.add_abs_equality(result, arguments[0])
            case "min":
                self.model.add_min_equality(result, arguments)
            case "max":
                self.model.add_max_equality(result, arguments)
        return result

    def _peg_number(self, choices: dict[int, IntVar]) -> IntVar:
        number = self.model.new_int_var_from_domain(Domain.from_values(list(choices)), self._name("number"))
        for value, chosen in choices.items():
            self.model.add(number == value).only_enforce_if(chosen)
            self.model.add(number != value).only_enforce_if(~chosen)
        return number

    def _divided(self, dividend: Expression, divisor: Expression, floors: bool) -> tuple[Unknown, Unknown]:
        """Quotient and remainder, by definition: CP-SAT's modulo truncates and needs a positive divisor."""
        quotient, remainder = Unknown(), Unknown()
        self.declare(quotient, self._span(Op("div" if floors else "//", (dividend, divisor))))
        self.declare(remainder, self._span(Op("mod" if floors else "rem", (dividend, divisor))))
        divisor = c.total([divisor, c.equal(divisor, 0)])  # a divisor of 0 becomes 1, as in MEANINGS
        sign = divisor if floors else dividend
        self.require(c.equal(dividend, c.total([c.apply("*", quotient, divisor), remainder])))
        self.require(c.less(c.apply("abs", remainder), c.apply("abs", divisor)))
        self.require(c.any_of([c.equal(remainder, 0), c.equal(c.less(remainder, 0), c.less(sign, 0))]))
        return quotient, remainder

    def _power(self, base: Expression, exponent: Expression) -> Expression:
        powers: list[Expression] = [1]
        while len(powers) <= min(self._span(exponent)[1], 64):
            powers.append(c.apply("*", powers[-1], base))
        # Only -1, 0 and 1 have a 64th power that fits, and from there on only its parity matters.
        reduced = c.apply("min", c.apply("max", exponent, 0), c.total([62, c.apply("mod", exponent, 2)]))
        return c.total(c.apply("*", c.equal(reduced, k), power) for k, power in enumerate(powers))

    def _variable(self, expression: Expression) -> Linear:
        """CP-SAT's global constraints take variables, not sums."""
        if not isinstance(expression, Op):
            return self.value(expression)
        variable = self._integer("value", self._span(expression))
        self.model.add(variable == self.value(expression))
        return variable

    def _equations(self, turn: Turn) -> list[tuple[LinearExpr, int]]:
        assert self.secret is not None
        return list(self.secret.equations(turn).values())

    def _are_pegs(self, *values: Expression) -> bool:
        return all(isinstance(value, int) or value in self.choices for value in values)

    def _choices(self, value: Expression) -> dict[int, Literal]:
        return {value: True} if isinstance(value, int) else self.choices[value]

    def _span(self, expression: Expression) -> Bounds:
        return bounds(expression, lambda leaf: self._bounds.get(leaf, (0, 1)))

    def _integer(self, kind: str, span: Bounds) -> IntVar:
        return self.model.new_int_var(*within_solver(span), self._name(kind))

    def _name(self, kind: str) -> str:
        return f"{kind}#{len(self.model.proto.variables)}"


def _not(literal: Literal) -> Literal:
    return not literal if isinstance(literal, bool) else ~literal
