"""clpfd's residual constraints as a CP-SAT model, and its solutions in order of cost.

The model may allow more than clpfd does, since Prolog checks each solution, but never less. So a constraint
is left out if its form is unknown, or if the labelled variables do not fix all of its own: clpfd would not
search those, and may accept values that have no extension to them.
"""

import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any, cast

from ortools.sat.python.cp_model import CpModel, Domain

from mastermind.deadline import Deadline
from mastermind.errors import InputError, OutOfTime
from mastermind.model import constraints as c
from mastermind.model.constraints import Constraint, Expression
from mastermind.model.cpsat.reification import Conditions
from mastermind.model.cpsat.search import Search, Values
from mastermind.prolog.exceptions import list_of
from mastermind.prolog.expressions import Translator
from mastermind.prolog.parser import read_term
from mastermind.prolog.ranges import Ranges, size
from mastermind.prolog.store import Store
from mastermind.prolog.terms import Struct, Term, Var, deref, parts_of, variables
from mastermind.prolog.translation import constraint_for, ranges_of

_GLANCE = 0.05  # seconds


def replies(question: str, lines: Sequence[str]) -> Iterator[str]:
    """`values(Costs, Values)` for each solution, and then `done`; or `declined`, to leave it to clpfd."""
    try:
        asked, *goals = _sharing_variables([question, *lines])
        order, *lists = cast(Struct, asked).args
        costs, wanted = map(list_of, lists)
        model = _Model(_known(goals), wanted)
        for solution in model.solutions(
            [*map(model.expression, costs)], [*map(model.expression, wanted)], str(order)
        ):
            yield f"values({list(solution[: len(costs)])},{list(solution[len(costs) :])})"
        yield "done"
    except (InputError, RecursionError):
        yield "declined"


def _sharing_variables(lines: Sequence[str]) -> Iterator[Term]:
    shared: dict[str, Var] = {}
    for line in lines:
        try:
            sentence = read_term(line)
        except InputError:
            if not shared:
                raise
            continue  # of a form that is not known
        for name, variable in sentence.variables.items():
            variable.ref = shared.setdefault(name, Var())
        yield sentence.term


def _domains(goals: Sequence[Term]) -> tuple[dict[Var, Ranges], list[Term]]:
    domains, others = dict[Var, Ranges](), []
    for goal in goals:
        match goal:
            case Struct("in", (variable, domain)) if size(ranges := ranges_of(domain)) < 10**15:
                domains[cast(Var, deref(variable))] = ranges
            case _:
                others.append(goal)
    return domains, others


def _known(goals: Sequence[Term]) -> list[Term]:
    """A goal that cannot be posted fixes no variable: that one would be free, and multiply the solutions."""
    unknown = set(map(id, _Model(goals, list(_domains(goals)[0])).left_out))
    return [goal for goal in goals if id(goal) not in unknown]


class _Model:
    def __init__(self, goals: Sequence[Term], wanted: Sequence[Term]) -> None:
        self._conditions, self._store = Conditions(CpModel()), Store(lambda atom: None)
        self.left_out: list[Term] = []
        domains, others = _domains(goals)
        self._fixed = _fixed_by(set(variables(*wanted)) & set(domains), others, domains)
        for variable in (variable for variable in domains if variable in self._fixed):
            self._declare(variable, domains[variable])
        for goal in (goal for goal in others if self._fixed.issuperset(variables(goal))):
            try:
                self._post(goal)
            except InputError:
                self.left_out.append(goal)

    def _declare(self, variable: Var, ranges: Ranges) -> None:
        self._conditions.declare(variable, (ranges[0][0], ranges[-1][1]))
        if len(ranges) > 1:
            allowed = Domain.from_intervals([list(span) for span in ranges])
            self._conditions.model.add_linear_expression_in_domain(self._conditions.value(variable), allowed)

    def _post(self, goal: Term) -> None:
        conditions = self._conditions
        match goal:
            case Struct("circuit", (successors,)) if (
                len(nodes := list(map(self.expression, list_of(successors)))) > 1
            ):
                pairs = [(i, j) for i in range(len(nodes)) for j in range(len(nodes)) if i != j]
                conditions.model.add_circuit(
                    [(i, j, conditions.truth(c.equal(nodes[i], j + 1))) for i, j in pairs]
                )
                conditions.require(c.apply("different", *nodes))
            case _:
                conditions.require(self._constraint(goal))

    def _constraint(self, goal: Term) -> Constraint:
        match goal:
            case Struct("global_cardinality", (items, counts, *_)):
                values = list(map(self.expression, list_of(items)))
                pairs = [map(self.expression, cast(Struct, pair).args) for pair in list_of(counts)]
                return c.all_of(c.equal(c.total(c.equal(v, key) for v in values), n) for key, n in pairs)
            case Struct("serialized", (starts, durations)):
                tasks = combinations(
                    zip(*(map(self.expression, list_of(each)) for each in (starts, durations))), 2
                )
                return c.all_of(
                    c.any_of([_precedes(one, other), _precedes(other, one)]) for one, other in tasks
                )
        return constraint_for(self._store, goal)

    def expression(self, term: Term) -> Expression:
        if not self._fixed.issuperset(variables(term)):
            raise InputError("the labelled variables do not fix this")
        return Translator(self._store).expression(term)

    def solutions(
        self, costs: Sequence[Expression], wanted: Sequence[Expression], order: str
    ) -> Iterator[Values]:
        """`order` is up or down for clpfd's own, in which the variables rank as further costs; or free."""
        signs = [1] * len(costs) + [-1 if order == "down" else 1] * len(wanted)
        shown = [sign * self._conditions.value(each) for sign, each in zip(signs, (*costs, *wanted))]
        found = _least_first(self._conditions.model, shown, 0, len(costs) if order == "free" else len(shown))
        return (tuple(map(operator.mul, signs, solution)) for solution in found)


def _least_first(model: CpModel, shown: Sequence[Any], level: int, levels: int) -> Iterator[Values]:
    """In order of the first so many `levels` of `shown`, each fixed in turn at its least value."""
    if level == levels:
        yield from Search(model, shown, None, relaxed=True).every(Deadline())
        return
    while (few := _if_few(model, shown)) is None:
        (least := model.clone()).minimize(shown[level])
        if not (best := Search(least, shown, None, relaxed=True).best(Deadline())):
            return
        if level == levels - 1:
            yield best  # at once, since it is often all that is wanted
        (tied := model.clone()).add(shown[level] == best[level])
        ties = _least_first(tied, shown, level + 1, levels)
        yield from (solution for solution in ties if solution != best or level < levels - 1)
        model.add(shown[level] > best[level])
    yield from sorted(few)


def _if_few(model: CpModel, shown: Sequence[Any]) -> list[Values] | None:
    """All the solutions, if they come quickly. Sorting them then spares a search for each."""
    with suppress(OutOfTime):
        return list(Search(model, shown, None).every(Deadline(_GLANCE)))
    return None


def _precedes(task: tuple[Expression, ...], other: tuple[Expression, ...]) -> Constraint:
    return c.at_most(c.total(task), other[0])


def _fixed_by(labelled: set[Var], goals: Sequence[Term], domains: dict[Var, Ranges]) -> set[Var]:
    """The variables that propagation gives a value once the labelled ones have theirs."""
    fixed, waiting = set(labelled), [(goal, set(variables(goal))) for goal in goals]
    while True:
        waiting = [(goal, own - fixed) for goal, own in waiting if not own <= fixed]
        found = {v for goal, open_ones in waiting for v in _results(goal, open_ones) if v in domains}
        if not found:
            return fixed
        fixed |= found


def _results(goal: Term, open_ones: set[Var]) -> set[Var]:
    """The open variables, if the goal computes them all from its others."""
    match goal:
        case Struct("#=", sides):
            results = [term for side in sides for term in _summands(side)] if len(open_ones) == 1 else []
        case Struct("#<==>", (_, result)) | Struct("element", (_, _, result)):
            results = [deref(result)]
        case Struct("global_cardinality", (_, counts, *_)):
            results = [*variables(counts)]
        case _:
            results = []
    uses = Counter(part for part in parts_of(goal) if isinstance(part, Var))
    return open_ones if all(v in results and uses[v] == 1 for v in open_ones) else set()


def _summands(term: Term) -> list[Term]:
    match term := deref(term):
        case Struct("+" | "-", parts):
            return [summand for part in parts for summand in _summands(part)]
        case Struct("*", (int(), factor)):
            return [deref(factor)]
    return [term]
