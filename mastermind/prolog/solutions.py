"""All the solutions of a goal: collected, or only counted."""

from collections.abc import Iterator

from mastermind import limits
from mastermind.errors import InputError
from mastermind.prolog.machine import Machine
from mastermind.prolog.projection import lone_generator
from mastermind.prolog.store import SERIALS
from mastermind.prolog.terms import NIL, Term, compound, copied


def all_solutions(machine: Machine, template: Term, goal: Term, distinct: bool = False) -> list[Term]:
    """A copy of `template` for each solution, in the order that plain Prolog would find them.

    If only the `distinct` ones matter, generated variables that the template does not show need no values.
    """
    store, late, found = machine.store, len(machine.store.late), []
    if machine.labeller.is_feasible(strictly=False):
        for _ in machine.solve(compound("call", goal), lambda: _values(machine, template, late, distinct)):
            # Plain Prolog runs a generator where it is posted, and so before every later choice.
            path = [(each.serial, each.rank(store)) for each in store.generators_since(late) if not distinct]
            found.append(([*path, (next(SERIALS), ())], copied(template)))
            if len(found) > limits.TERM_PARTS:
                raise InputError(f"this goal has more than {limits.TERM_PARTS:,} solutions")
    return [solution for _, solution in sorted(found, key=lambda entry: entry[0])]


def count_solutions(machine: Machine, goal: Term) -> int:
    """Where a goal leaves one code open, an engine counts its values, and they are never listed."""
    store, late, counts = machine.store, len(machine.store.late), []

    def count_or_give_values() -> bool | Iterator[bool]:
        may_count = not (store.postponed_since(late) or machine.labeller.is_forbidden)
        lone = lone_generator(store, machine.labeller.generated_since(late)) if may_count else None
        if lone is None:
            return _values(machine, NIL, late, distinct=False)
        code, condition = lone
        counts.append(code.count(condition, machine.deadline))
        return False

    if not machine.labeller.is_feasible(strictly=False):
        return 0
    listed = sum(1 for _ in machine.solve(compound("call", goal), count_or_give_values))
    return listed + sum(counts)


def _values(machine: Machine, template: Term, late: int, distinct: bool) -> bool | Iterator[bool]:
    """Gives values to what a goal has left open. `late` is the number of late goals before it ran."""
    labeller = machine.labeller
    if machine.store.postponed_since(late):
        return False
    generated = [] if distinct else labeller.generated_since(late)
    wanted = list(dict.fromkeys([*generated, *labeller.finite_in(template)]))
    return labeller.label(wanted) if wanted else labeller.is_feasible(strictly=False)
