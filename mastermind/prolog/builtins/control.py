"""Calling goals, negation, and collecting solutions."""

from collections.abc import Iterator
from typing import cast

from mastermind import limits
from mastermind.errors import InputError
from mastermind.model.constraints import Peg, negation, substituted
from mastermind.prolog.builtins.arithmetic import evaluate
from mastermind.prolog.cases import TooManyCases, constraint_of
from mastermind.prolog.machine import Machine
from mastermind.prolog.pending import require
from mastermind.prolog.registry import HELP, Help, builtin
from mastermind.prolog.store import SERIALS, Trait, has_trait
from mastermind.prolog.terms import (
    NIL,
    Struct,
    Term,
    Var,
    compound,
    conjunction,
    copied,
    deref,
    make_list,
    order,
    variables,
)
from mastermind.prolog.values import NeedsValues
from mastermind.prolog.writer import cited

HELP[","] = Help("control", "X = 1, Y = 2.", "both goals")
HELP[";"] = Help("control", "X = 1 ; X = 2.", "either goal")
HELP["->"] = Help("control", "(1 < 2 -> X = yes ; X = no).", "if, then, else")
HELP["!"] = Help("control", "member(X,[a,b]), !.", "the cut: keeps the choices made so far")

builtin("true/0", "control", "true.", "succeeds")(lambda machine: True)
builtin("fail/0 false/0", "control", "fail.", "fails")(lambda machine: False)
builtin("use_module/1 use_module/2", "control")(lambda machine, *modules: True)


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


@builtin("^/2", "control", "setof(A, _R^consistent([A|_R]), L).", "in setof and bagof: for some value of")
def _exists(machine: Machine, variable: Term, goal: Term) -> Term:
    return goal


@builtin("\\+/1 not/1", "control", "consistent(X), \\+ member(2,X).", "the goal has no solution")
def _not(machine: Machine, goal: Term) -> bool | Term:
    """Where the goal only constrains pegs, its negation is a constraint too, and they need no values."""
    labeller, store = machine.labeller, machine.store
    pegs = labeller.finite_in(goal)
    if pegs and all(has_trait(peg, Trait.DEFERRED) for peg in pegs):
        was_forbidden, labeller.is_forbidden = labeller.is_forbidden, True
        try:
            holds = constraint_of(machine, pegs, compound("call", goal), granted=True)
            return require(store, negation(substituted(holds, lambda peg: pegs[cast(Peg, peg).position])))
        except (NeedsValues, TooManyCases):
            pass
        finally:
            labeller.is_forbidden = was_forbidden
    return compound(";", compound("->", goal, "fail"), "true")


def all_solutions(machine: Machine, template: Term, goal: Term, distinct: bool = False) -> list[Term]:
    """A copy of `template` for each solution, in the order that plain Prolog would find them.

    If only the `distinct` ones matter, pegs that the template does not show need no values.
    """
    store, labeller, codes = machine.store, machine.labeller, len(machine.store.codes)

    def give_values() -> bool | Iterator[bool]:
        wanted = list(
            dict.fromkeys([*([] if distinct else labeller.pegs_since(codes)), *labeller.finite_in(template)])
        )
        return labeller.label(wanted) if wanted else labeller.is_feasible(strictly=False)

    found = []
    if labeller.is_feasible(strictly=False):
        for _ in machine.solve(compound("call", goal), give_values):
            # Plain Prolog chooses a code where it is posted, and so before every later choice.
            path = [
                (code.serial, code.problem.board.places(code.code(store)))
                for code in store.codes[codes:]
                if not distinct
            ]
            found.append(([*path, (next(SERIALS), ())], copied(template)))
            if len(found) > limits.TERM_PARTS:
                raise InputError(f"this goal has more than {limits.TERM_PARTS:,} solutions")
    return [solution for _, solution in sorted(found, key=lambda entry: entry[0])]


@builtin("findall/3", "control", "findall(X, member(X,[b,a]), L).", "every solution", "pegs", slice(2))
def _findall(machine: Machine, template: Term, goal: Term, result: Term) -> bool:
    return machine.store.unify(result, make_list(all_solutions(machine, template, goal)))


@builtin(
    "bagof/3", "control", "bagof(X, member(X-Y,[2-a,1-a,3-b]), L).", "solutions, grouped", "pegs", slice(2)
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
    return compound("$member", compound("-", free, result), make_list(bags))


@builtin(
    "setof/3",
    "control",
    "setof(X, member(X,[b,a,b]), L).",
    "as bagof, but sorted and distinct",
    "pegs",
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
    "aggregate_all(count, consistent(_), N).",
    "also sum(E), max(E), min(E), bag(T) and set(T)",
    "pegs",
    slice(2),
)
def _aggregate_all(machine: Machine, what: Term, goal: Term, result: Term) -> bool | Term:
    unify = machine.store.unify
    match deref(what):
        case "count":
            return unify(result, len(all_solutions(machine, NIL, goal)))
        case Struct("bag", (template,)):
            return compound("findall", template, goal, result)
        case Struct("set", (template,)):
            return compound("sort", make_list(all_solutions(machine, template, goal, distinct=True)), result)
        case Struct("sum", (template,)):
            return unify(result, sum(evaluate(machine, t) for t in all_solutions(machine, template, goal)))
        case Struct("max" | "min" as name, (_,) | (_, _)) as template:
            found = [
                cast(Struct, solution).args
                for solution in all_solutions(machine, template, goal, distinct=True)
            ]
            if not found:
                return False
            measure, *witness = (max if name == "max" else min)(found, key=lambda s: evaluate(machine, s[0]))
            number = evaluate(machine, measure)
            return unify(result, compound(name, number, *witness) if witness else number)
    raise InputError(f"aggregate_all takes count, sum, max, min, bag or set, not {cited(what)}")
