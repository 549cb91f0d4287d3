"""Letting `\\=` stand before the pegs that it compares, in the same conjunction or in a rule that it calls.

No goal is moved. The conjunction first announces its pegs, and a `\\=` that meets one of them waits for it.
Only `count`, which binds no peg, is also shown the `=` and `\\=` that follow it.
"""

from mastermind.errors import InputError
from mastermind.prolog.exceptions import list_of
from mastermind.prolog.machine import Machine
from mastermind.prolog.registry import builtin
from mastermind.prolog.store import Postponed, Store
from mastermind.prolog.terms import (
    Struct,
    Term,
    Var,
    chained,
    compound,
    conjunction,
    deref,
    indicator_of,
    make_list,
    variables,
)
from mastermind.prolog.writer import cited

_GIVES_PEGS = {("consistent", 1), ("score", 3)}
_COUNT, _EQUAL, _UNEQUAL = ("count", 2), ("=", 2), ("\\=", 2)
_HOLDS_GOALS = (";", "->", "\\+", "^", "once", "forall", "findall", "bagof", "setof", "aggregate_all", "time")


def with_lookahead(body: Term) -> Term:
    goals = [_inside(goal) for goal in chained(",", body)]
    givers = [goal for goal in goals if indicator_of(goal) in (*_GIVES_PEGS, _COUNT)]
    is_counted = any(indicator_of(goal) == _COUNT for goal in givers)
    if not givers or (givers == goals[: len(givers)] and not is_counted):
        return conjunction(goals)
    pegs = _linked([_codes_of(giver) for giver in givers], goals)
    differences = [goal for goal in goals if indicator_of(goal) == _UNEQUAL and pegs & set(variables(goal))]
    placed: list[Term] = [compound("$expect", make_list(givers), make_list(pegs))]
    for index, goal in enumerate(goals):
        if isinstance(goal, Struct) and indicator_of(goal) == _COUNT:
            needed = conjunction(_needed_by_count(goal.args[0], differences, goals, index))
            counting = compound("$count", goal.args[0], make_list(differences), goal.args[1])
            goal = compound("$unless_redefined", goal, conjunction([needed, counting]))
        placed += [goal, "$resume"]
    return conjunction([*placed, "$fulfil"])


def _codes_of(giver: Term) -> Term:
    assert isinstance(giver, Struct)
    return giver.args[0] if giver.name == "count" else giver


def _needed_by_count(pattern: Term, differences: list[Term], goals: list[Term], index: int) -> list[Term]:
    """Later goals that are also run before a count: its equations, and the codes that it must differ from."""
    own = _linked([pattern], goals)
    others = _linked([goal for goal in differences if own & set(variables(goal))], goals) - own
    needed = []
    for goal in goals[index + 1 :]:
        mentioned = set(variables(goal))
        is_equation = indicator_of(goal) == _EQUAL and mentioned & (own | others)
        if is_equation or (indicator_of(goal) in _GIVES_PEGS and mentioned & others and not mentioned & own):
            needed.append(goal)
    return needed


def _linked(terms: list[Term], goals: list[Term]) -> set[Var]:
    """The variables of `terms`, and those that equations tie to them."""
    linked = set(variables(*terms))
    equations = [set(variables(goal)) for goal in goals if indicator_of(goal) == _EQUAL] if linked else []
    while more := [equation for equation in equations if equation & linked and equation - linked]:
        linked = linked.union(*more)
    return linked


def _inside(goal: Term) -> Term:
    if isinstance(goal, Struct) and goal.name in _HOLDS_GOALS:
        return Struct(goal.name, tuple(map(with_lookahead, goal.args)))
    return goal


@builtin("$unless_redefined/2", "control")
def _unless_redefined(machine: Machine, goal: Term, ours: Term) -> Term:
    return deref(goal if indicator_of(goal) in machine.rules else ours)


@builtin("$expect/2", "control")
def _expect(machine: Machine, givers: Term, pegs: Term) -> bool:
    are_ours = not any(indicator_of(giver) in machine.rules for giver in list_of(givers))
    machine.store.set(machine.store, "expected", (*machine.store.expected, pegs if are_ours else "none"))
    return True


@builtin("$resume/0", "control")
def _resume(machine: Machine) -> Term:
    """Runs the tests whose pegs have come."""
    store = machine.store
    ready = [test for test in store.postponed_since(0) if not store.is_expected(test.goal)]
    return conjunction([test.goal for test in ready if store.close(test)])


@builtin("$fulfil/0", "control")
def _fulfil(machine: Machine) -> bool:
    """Ends the conjunction. A test that still waits for it must have been obeyed by a count."""
    store = machine.store
    store.set(store, "expected", store.expected[:-1])
    for test in store.postponed_since(0):
        if not store.is_expected(test.goal) and store.close(test) and not _was_obeyed(store, test):
            raise InputError(
                f"count cannot obey {cited(test.goal)}: put the rule that holds it before the count"
            )
    return True


def _was_obeyed(store: Store, test: Postponed) -> bool:
    others = [other for other in store.late if isinstance(other, Postponed) and other is not test]
    return any(not other.is_open and store.unifier(other.goal, test.goal) == [] for other in others)
