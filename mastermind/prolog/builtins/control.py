"""Calling goals, negation, and collecting solutions."""

from typing import cast

from mastermind.model.constraints import Peg, negation, substituted
from mastermind.prolog.cases import constraint_of
from mastermind.prolog.exceptions import Thrown, left_out, unbound
from mastermind.prolog.expressions import evaluate
from mastermind.prolog.machine import Machine
from mastermind.prolog.pending import require
from mastermind.prolog.projection import TooManyCases
from mastermind.prolog.registry import HELP, Help, builtin
from mastermind.prolog.solutions import all_solutions, count_solutions
from mastermind.prolog.store import Trait, has_trait
from mastermind.prolog.terms import (
    Struct,
    Term,
    Var,
    compound,
    conjunction,
    deref,
    indicator_of,
    make_list,
    order,
    system,
    variables,
)
from mastermind.prolog.values import NeedsValues
from mastermind.prolog.writer import cited

HELP[","] = Help("control", "X = 1, Y = 2.", "both goals")
HELP[";"] = Help("control", "X = 1 ; X = 2.", "either goal")
HELP["->"] = Help("control", "(1 < 2 -> X = yes ; X = no).", "if, then, else")
HELP["!"] = Help("control", "member(X,[a,b]), !.", "the cut: keeps the choices made so far")
HELP["catch"] = Help(
    "control", "catch(_ is 1//0,error(E,_),true).", "a goal, a ball, and what to do if it is thrown"
)

builtin("true/0", "control", "true.", "succeeds")(lambda machine: True)
builtin("fail/0 false/0", "control", "fail.", "fails")(lambda machine: False)


@builtin("use_module/1 use_module/2 ensure_loaded/1", "control")
def _use_module(machine: Machine, source: Term, *imports: Term) -> bool | Term:
    """The libraries that there are, are always loaded."""
    return indicator_of(source) == ("library", 1) or system("consult", source)


@builtin(
    "throw/1", "control", "catch(throw(stop(3)),stop(N),true).", "leaves to a catch that matches", "values"
)
def _throw(machine: Machine, ball: Term) -> bool:
    if not machine.labeller.is_feasible(strictly=False):
        return False
    raise unbound(ball) if isinstance(deref(ball), Var) else Thrown(ball)


@builtin(
    " ".join(f"call/{n}" for n in range(1, 9)), "control", "call(member,X,[a]).", "calls with more arguments"
)
def _call(machine: Machine, goal: Term, *more: Term) -> Term:
    match goal := deref(goal):
        case Struct(name, arguments) if more:
            return Struct(name, arguments + more)
        case str() if more:
            return Struct(goal, more)
    return goal


@builtin("^/2", "control", "setof(X, Y^member(X-Y,[2-a,1-b]), L).", "in setof and bagof: for some value of")
def _exists(machine: Machine, variable: Term, goal: Term) -> Term:
    return goal


@builtin("\\+/1 not/1", "control", "\\+ member(2,[1,3]).", "the goal has no solution")
def _not(machine: Machine, goal: Term) -> bool | Term:
    """Where the goal only constrains deferred variables, its negation is a constraint too."""
    labeller, store = machine.labeller, machine.store
    pegs = labeller.finite_in(goal)
    if pegs and all(has_trait(peg, Trait.DEFERRED) for peg in pegs):
        was_forbidden, labeller.is_forbidden = labeller.is_forbidden, True
        try:
            holds = constraint_of(machine, pegs, compound("call", goal), granted=True)
            return require(store, negation(substituted(holds, lambda peg: pegs[cast(Peg, peg).position])))
        except (NeedsValues, TooManyCases, Thrown):  # a ball may come from values that cannot be
            pass
        finally:
            labeller.is_forbidden = was_forbidden
    return compound(";", compound("->", goal, "fail"), "true")


@builtin("findall/3", "control", "findall(X, member(X,[b,a]), L).", "every solution", "generated", slice(2))
def _findall(machine: Machine, template: Term, goal: Term, result: Term) -> bool:
    return machine.store.unify(result, make_list(all_solutions(machine, template, goal)))


@builtin(
    "bagof/3",
    "control",
    "bagof(X, member(X-Y,[2-a,1-a,3-b]), L).",
    "solutions, grouped",
    "generated",
    slice(2),
)
def _bagof(machine: Machine, template: Term, goal: Term, result: Term, distinct: bool = False) -> Term:
    bound = variables(template)
    while isinstance(goal := deref(goal), Struct) and (goal.name, len(goal.args)) == ("^", 2):
        bound += variables(goal.args[0])
        goal = goal.args[1]
    free = make_list(variable for variable in variables(goal) if variable not in bound)
    groups: dict[object, tuple[Term, list[Term]]] = {}
    for pair in all_solutions(machine, compound("-", free, template), goal, distinct):
        witness, solution = cast(Struct, pair).args
        first, solutions = groups.setdefault(_variant_key(witness), (witness, []))
        machine.store.unify(first, witness)
        solutions.append(solution)
    ordered = sorted(groups.values(), key=lambda group: order(group[0]))
    bags = (compound("-", witness, make_list(solutions)) for witness, solutions in ordered)
    return system("member", compound("-", free, result), make_list(bags))


@builtin(
    "setof/3",
    "control",
    "setof(X, member(X,[b,a,b]), L).",
    "as bagof, but sorted and distinct",
    "generated",
    slice(2),
)
def _setof(machine: Machine, template: Term, goal: Term, result: Term) -> Term:
    bag = Var()
    return conjunction([_bagof(machine, template, goal, bag, distinct=True), compound("sort", bag, result)])


def _variant_key(term: Term) -> object:
    """Equal for terms that differ only in their variables."""
    numbers = {id(variable): number for number, variable in enumerate(variables(term))}
    return tuple((0, numbers[rank[1]]) if rank[0] == 0 else rank for rank in order(term))


@builtin(
    "aggregate_all/3",
    "control",
    "aggregate_all(count, member(_,[a,b]), N).",
    "also sum(E), max(E), min(E), bag(T) and set(T)",
    "generated",
    slice(2),
)
def _aggregate_all(machine: Machine, what: Term, goal: Term, result: Term) -> bool | Term:
    unify = machine.store.unify
    match deref(what):
        case "count":
            return unify(result, count_solutions(machine, goal))
        case Struct("bag", (template,)):
            return compound("findall", template, goal, result)
        case Struct("set", (template,)):
            return compound("sort", make_list(all_solutions(machine, template, goal, distinct=True)), result)
        case Struct("sum", (template,)):
            return unify(
                result, sum(evaluate(machine.store, t) for t in all_solutions(machine, template, goal))
            )
        case Struct("max" | "min" as name, (_,) | (_, _)) as template:
            found = [
                cast(Struct, solution).args
                for solution in all_solutions(machine, template, goal, distinct=True)
            ]
            if not found:
                return False
            measure, *witness = (max if name == "max" else min)(
                found, key=lambda s: evaluate(machine.store, s[0])
            )
            number = evaluate(machine.store, measure)
            return unify(result, compound(name, number, *witness) if witness else number)
    raise left_out(f"aggregate_all takes count, sum, max, min, bag or set, and {cited(what)} is")
