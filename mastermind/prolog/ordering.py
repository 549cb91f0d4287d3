"""Making the place of `=` and `\\=` in a conjunction irrelevant to `consistent`, `score` and `count`."""

from mastermind.prolog.registry import Indicator
from mastermind.prolog.terms import Struct, Term, Var, chained, compound, conjunction, make_list, variables

_GIVES_PEGS = {("consistent", 1), ("score", 3)}
_COUNT, _EQUAL, _UNEQUAL = ("count", 2), ("=", 2), ("\\=", 2)
_HOLDS_GOALS = (";", "->", "\\+", "^", "once", "forall", "findall", "bagof", "setof", "aggregate_all")


def reordered(body: Term) -> Term:
    goals = [_inside(goal) for goal in chained(",", body)]
    pegs = _linked([goal for goal in goals if _indicator(goal) in (*_GIVES_PEGS, _COUNT)], goals)
    differences = [goal for goal in goals if _indicator(goal) == _UNEQUAL and pegs & set(variables(goal))]
    placed: list[Term] = []
    waiting: list[Term] = []  # differences that were met before their pegs may have been
    for index, goal in enumerate(goals):
        if goal in differences:
            own = make_list(variable for variable in variables(goal) if variable in pegs)
            waiting.append(goal := compound("$once_pegs", own, goal))
        elif isinstance(goal, Struct) and _indicator(goal) == _COUNT:
            placed += _needed_by_count(goal.args[0], differences, goals, index)
            goal = compound("$count", goal.args[0], make_list(differences), goal.args[1])
        placed.append(goal)
        if waiting and goal is not waiting[-1]:
            placed += waiting
    return conjunction(placed)


def _needed_by_count(pattern: Term, differences: list[Term], goals: list[Term], index: int) -> list[Term]:
    """Later goals that are also run before a count: its equations, and the codes that it must differ from."""
    own = _linked([pattern], goals)
    others = _linked([goal for goal in differences if own & set(variables(goal))], goals) - own
    needed = []
    for goal in goals[index + 1 :]:
        mentioned = set(variables(goal))
        is_equation = _indicator(goal) == _EQUAL and mentioned & (own | others)
        if is_equation or (_indicator(goal) in _GIVES_PEGS and mentioned & others and not mentioned & own):
            needed.append(goal)
    return needed


def _linked(terms: list[Term], goals: list[Term]) -> set[Var]:
    """The variables of `terms`, and those that equations tie to them."""
    linked = set(variables(*terms))
    equations = [set(variables(goal)) for goal in goals if _indicator(goal) == _EQUAL] if linked else []
    while more := [equation for equation in equations if equation & linked and equation - linked]:
        linked = linked.union(*more)
    return linked


def _inside(goal: Term) -> Term:
    if isinstance(goal, Struct) and goal.name in _HOLDS_GOALS:
        return Struct(goal.name, tuple(map(reordered, goal.args)))
    return goal


def _indicator(goal: Term) -> Indicator | None:
    return (goal.name, len(goal.args)) if isinstance(goal, Struct) else None
