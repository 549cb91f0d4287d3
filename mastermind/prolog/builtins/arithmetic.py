"""`is` and the comparisons. On deferred variables they are posted, where that cannot change an answer."""

from mastermind import limits
from mastermind.errors import InputError
from mastermind.model.bounds import bounds
from mastermind.model.constraints import Expression, all_of, equal
from mastermind.prolog.expressions import RELATIONS, Translator, evaluate
from mastermind.prolog.machine import Machine
from mastermind.prolog.pending import require
from mastermind.prolog.registry import builtin
from mastermind.prolog.store import Trait, bounds_of, has_trait
from mastermind.prolog.terms import Term, Var, compound, conjunction, make_list, variables


def _deferred(machine: Machine, *terms: Term) -> list[Expression] | None:
    """None if it could fail or outgrow the solver for some values, which must then be tried one by one."""
    if not all(has_trait(variable, Trait.DEFERRED) for variable in variables(*terms)):
        return None
    translator = Translator(machine.store)
    try:
        expressions = [translator.expression(term) for term in terms]
    except InputError:
        return None
    fit = all(abs(end) < limits.SOLVER_INTEGER for e in expressions for end in bounds(e, bounds_of))
    return expressions if fit and bounds(all_of(translator.guards), bounds_of)[0] else None


@builtin(
    "is/2",
    "arithmetic",
    "X is 2 + 3*4.",
    "evaluates + - * // mod rem div abs sign min max gcd ^ ** /\\ \\/ xor << >>",
)
def _is(machine: Machine, result: Term, term: Term) -> bool | Term:
    store = machine.store
    if not machine.labeller.finite_in(term):
        return store.unify(result, evaluate(store, term))
    if not (expressions := _deferred(machine, term)):
        return conjunction([compound("$label", term), compound("is", result, term)])
    store.restrict(value := Var(), Trait.FINITE | Trait.ARITHMETIC | Trait.DEFERRED)
    return require(store, equal(value, expressions[0])) and store.unify(result, value)


def _comparison(name: str, relation: str, meaning: str, example: str) -> None:
    @builtin(f"{name}/2", "arithmetic", example, meaning)
    def compare(machine: Machine, left: Term, right: Term) -> bool | Term:
        store = machine.store
        if not machine.labeller.finite_in(left, right):
            return bool(RELATIONS[relation](evaluate(store, left), evaluate(store, right)))
        if sides := _deferred(machine, left, right):
            return require(store, RELATIONS[relation](*sides))
        return conjunction([compound("$label", make_list([left, right])), compound(name, left, right)])


builtin("$label/1", "arithmetic", needs="values")(lambda machine, term: True)

_comparison("=:=", "=", "equal in value", "2 + 2 =:= 4.")
_comparison("=\\=", "\\=", "unequal in value", "2 + 2 =\\= 5.")
_comparison("<", "<", "less", "1 < 2.")
_comparison(">", ">", "greater", "5 > 4.")
_comparison("=<", "=<", "less or equal", "2 =< 2.")
_comparison(">=", ">=", "greater or equal", "3 >= 2.")
