"""The CP-SAT model of a game, read back from the model itself."""

from collections.abc import Iterator
from typing import cast

from ortools.sat.python.cp_model import CpModel, FlatIntExpr, LinearExpr

from mastermind.errors import printable
from mastermind.model.constraints import NAMES, Expression, Op, Peg, operands
from mastermind.model.cpsat.reification import Conditions
from mastermind.model.cpsat.rules import Secret
from mastermind.model.problem import Problem
from mastermind.notation.words import listed, plural
from mastermind.reports.style import Style


def model_proto(problem: Problem) -> str:
    proto = Conditions.of(problem, CpModel()).model.proto
    for variable in proto.variables:
        variable.name = variable.name or f"constant[{variable.domain[0]}]"  # CP-SAT's own, for true and false
    return str(proto).rstrip()


def model_text(style: Style, problem: Problem) -> str:
    return "\n".join(style.wrap(line, " " * 13) for line in _lines(style, problem))


def _lines(style: Style, problem: Problem) -> Iterator[str]:
    board, conditions = problem.board, Conditions.of(problem, CpModel())
    secret, proto = cast(Secret, conditions.secret), conditions.model.proto
    yield f"{style.bold('Board')}: {board}"
    yield ""
    yield style.bold("Variables")
    pegs, steps = (sum(map(len, groups)) for groups in (secret.peg, secret.at_least.values()))
    yield f"  peg[i][c]       {plural(pegs, 'Boolean')}: position i has colour c"
    if steps:
        yield f"  at_least[c][k]  {plural(steps, 'Boolean')}: colour c is there k times or more"
    if helpers := len(proto.variables) - pegs - steps:
        yield f"  and {plural(helpers, 'helper')}, which the code fixes"
    yield ""
    yield style.bold("Rules")
    yield "  for each i  exactly one of peg[i][c]"
    if steps:
        yield "  for each c  the sum of at_least[c][k] = the sum of peg[i][c]"
    if steps > len(board.colors):
        yield "  for each c  at_least[c][k+1] implies at_least[c][k]"
    if board.has_code_list:
        yield f"  the pegs are one row of a table of {plural(board.size, 'listed code')}"
    if board.lies.most:
        yield f"  a turn's equations may fail, for {board.lies.describe()} in all; but not a win's"
    for number, turn in enumerate(problem.turns, 1):
        yield ""
        yield f"{style.bold(f'Turn {number}')}: {style.code(board, turn.guess)} {turn.score}"
        for name, (total, value) in secret.equations(turn).items():
            yield f"  {name:<8}{_sum(total)} = {value}"
    for number, given in enumerate(problem.givens, 1):
        yield ""
        yield f"{style.bold(f'Given {number}')}: {printable(given.text)}"
        for part in operands("all", given.constraint):
            yield f"  {_formula(part)}"
    yield ""
    size = plural(len(proto.variables), "variable"), plural(len(proto.constraints), "constraint")
    yield f"In all: {listed(size)}."


def _sum(total: LinearExpr) -> str:
    flat = FlatIntExpr(total)
    terms = (
        name if weight == 1 else f"{weight}*{name}" for name, weight in zip(map(str, flat.vars), flat.coeffs)
    )
    return " + ".join(terms).replace("+ -1*", "- ") or "0"


def _formula(expression: Expression, is_inner: bool = False) -> str:
    match expression:
        case Peg(position):
            return f"color[{position + 1}]"
        case Op("table", values, rows):
            return f"({', '.join(map(_formula, values))}) in a table of {plural(len(rows), 'row')}"
        case Op(name, arguments) if name in _INFIX:
            text = f" {_INFIX[name]} ".join(
                _formula(argument, name not in ("=", "<=")) for argument in arguments
            )
            return f"({text})" if is_inner else text
        case Op(name, arguments):
            return f"{name.replace(' ', '_')}({', '.join(map(_formula, arguments))})"
        case int() if expression in NAMES:
            return NAMES[expression]
    return str(expression)


_INFIX = {"all": "and", "any": "or"} | {
    name: name for name in ("+", "*", "//", "rem", "div", "mod", "^", "=", "<=")
}
