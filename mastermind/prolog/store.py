"""The bindings of a query and the constraints that it has posted, with a trail by which to undo both.

Each constrained variable has a domain, which the constraints narrow about as far as clpfd does. That lets
plain arithmetic run without a solver. What the domains cannot tell waits for CP-SAT.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from mastermind import limits
from mastermind.deadline import Deadline
from mastermind.errors import InputError
from mastermind.model.bounds import Bounds
from mastermind.model.constraints import NAMES, TOO_LARGE, Constraint, number_of
from mastermind.prolog.ranges import EVERYTHING, Ranges, contains, intersection
from mastermind.prolog.terms import Struct, Term, TooLarge, Var, deref, variables

if TYPE_CHECKING:
    from mastermind.model.cpsat.network import Solves

_MOST_NARROWINGS = 3000  # at a time: X #< Y, Y #< X would go on for ever. The solver finishes the job


class Trait(Flag):
    NONE = 0
    FINITE = auto()  # it is an integer or a name
    ARITHMETIC = auto()  # it is an integer
    NAMED = auto()  # it may be a name
    DEFERRED = auto()  # generated, or worked out from what is: plain Prolog would know its value by now


class Domain(NamedTuple):
    traits: Trait = Trait.NONE
    ranges: Ranges = EVERYTHING
    watchers: tuple["Pending", ...] = ()


class Pending:
    """A constraint that is not yet decided."""

    def __init__(self) -> None:
        self.serial = next(SERIALS)
        self.is_open = True

    def variables(self) -> list[Var]:
        raise NotImplementedError

    def revise(self, store: "Store") -> bool:
        """Draws conclusions from new bindings and bounds. False if it cannot hold."""
        raise NotImplementedError


class Generator(Pending):
    """Stands for a goal that plain Prolog would run by trying each tuple of values in turn."""

    values: Sequence[Term]
    span: Bounds  # of each value

    def variables(self) -> list[Var]:
        return variables(*self.values)

    def rank(self, store: "Store") -> tuple[int, ...]:
        """Orders the tuples as plain Prolog would try them."""
        raise NotImplementedError

    def for_solver(self, store: "Store") -> "Solves":
        raise NotImplementedError

    def count(self, condition: Constraint, deadline: Deadline) -> int:
        """How many of its tuples meet a condition on Peg(0), Peg(1) and so on. It may raise OutOfTime."""
        raise NotImplementedError

    def swept(self, condition: Constraint, deadline: Deadline) -> Iterator[tuple[int, ...]] | None:
        """Those tuples in Prolog's order, if they can be had much quicker than from the solver."""
        raise NotImplementedError

    @property
    def is_quick_to_order(self) -> bool:
        raise NotImplementedError


@dataclass(eq=False)
class Postponed:
    """A test that waits for variables which a generator is expected to bind."""

    goal: Struct
    is_open: bool = True


SERIALS = count()
_FREE = Domain()


def domain_of(variable: Var) -> Domain:
    return variable.domain or _FREE


def has_trait(term: Term, trait: Trait) -> bool:
    if type(term) is not Var or term.domain is None:
        return False
    return bool(term.domain.traits._value_ & trait._value_)  # five times as quick as the flags' own &


def bounds_of(leaf: object) -> Bounds:
    assert isinstance(leaf, Var)
    ranges = domain_of(leaf).ranges
    return ranges[0][0], ranges[-1][1]


class Store:
    def __init__(self, name_for: Callable[[str], str | None]) -> None:
        """`name_for` gives the name that an atom spells, if it is one that constraints may compare."""
        self.trail: list[Var | tuple[object, str, object]] = []
        self.agenda: dict[Pending, None] = {}  # to be revised
        self.unchecked: frozenset[Pending] = frozenset()  # posted or changed since the solver last looked
        self.late: tuple[Generator | Postponed, ...] = ()  # goals that plain Prolog would have run, in order
        self.expected: tuple[Term, ...] = ()  # terms that generators further on will fill
        self.watched = 0  # unbound variables that have a domain
        self.name_for = name_for

    def set(self, holder: object, attribute: str, value: object) -> None:
        """An assignment that backtracking undoes."""
        self.trail.append((holder, attribute, getattr(holder, attribute)))
        setattr(holder, attribute, value)

    def undo(self, mark: int) -> None:
        trail = self.trail
        while len(trail) > mark:
            if isinstance(entry := trail.pop(), Var):
                entry.ref = None
            else:
                setattr(*entry)
        self.agenda.clear()

    def unify(self, left: Term, right: Term) -> bool:
        waiting: list[tuple[Term, Term]] = []
        for _ in range(limits.TERM_PARTS):
            left, right = deref(left), deref(right)
            if left is right:
                pass
            elif type(left) is Var or type(right) is Var:
                if not self._bind(left, right):
                    return False
            elif type(left) is Struct and type(right) is Struct:
                if left.name != right.name or len(left.args) != len(right.args):
                    return False
                waiting += zip(left.args[::-1], right.args[::-1])
            elif left != right:
                return False
            if not waiting:
                return True
            left, right = waiting.pop()
        raise TooLarge

    def _bind(self, variable: Term, value: Term) -> bool:
        if type(variable) is not Var or (type(value) is Var and _claim(value) < _claim(variable)):
            variable, value = value, variable
        assert isinstance(variable, Var)
        variable.ref = value
        self.trail.append(variable)
        if (domain := variable.domain) is None:
            return True
        self.set(self, "watched", self.watched - 1)
        self.agenda.update(dict.fromkeys(domain.watchers))
        if type(value) is Var:
            return self.restrict(value, *domain)
        if not domain.traits:
            return True
        is_value = isinstance(value, int) or (type(value) is str and Trait.ARITHMETIC not in domain.traits)
        return is_value and contains(domain.ranges, self.value_of(value))

    def assign(self, unbound: Sequence[Var], numbers: Iterable[int]) -> None:
        """Binds variables to values that are known to meet all their constraints, and so wakes none."""
        for variable, number in zip(unbound, numbers):
            variable.ref = self.term_for(variable, number)
        self.trail += unbound
        self.set(self, "watched", self.watched - len(unbound))

    def unifier(self, left: Term, right: Term) -> list[tuple[Var, Term]] | None:
        """The bindings that would unify two terms, without making them."""
        mark, agenda = len(self.trail), dict(self.agenda)
        unifies = self.unify(left, right)
        pairs = [(entry, deref(entry)) for entry in self.trail[mark:] if isinstance(entry, Var)]
        self.undo(mark)
        self.agenda.update(agenda)
        return pairs if unifies else None

    def value_of(self, term: object) -> Any:
        """An integer, an atom or a variable as it stands in a constraint."""
        term = deref(cast(Term, term))
        return number_of(self.name_for(term) or term) if type(term) is str else term

    def term_for(self, variable: Var, number: int) -> Term:
        return NAMES[number] if number in NAMES and not has_trait(variable, Trait.ARITHMETIC) else number

    def restrict(
        self,
        variable: Var,
        traits: Trait = Trait.NONE,
        ranges: Ranges = EVERYTHING,
        watchers: tuple[Pending, ...] = (),
    ) -> bool:
        """Adds to what is known of an unbound variable. False if no value is left."""
        old = domain_of(variable)
        watchers = (*old.watchers, *(watcher for watcher in watchers if watcher not in old.watchers))
        new = Domain(old.traits | traits, intersection(old.ranges, ranges), watchers)
        if not new.ranges:
            return False
        low, high = new.ranges[0][0], new.ranges[-1][1]
        if Trait.ARITHMETIC in new.traits and Trait.NAMED in new.traits:
            raise InputError(NO_ARITHMETIC)
        if any(isinstance(end, int) and end.bit_length() > limits.INTEGER_BITS for end in (low, high)):
            raise InputError(TOO_LARGE)
        if variable.domain is None:
            self.set(self, "watched", self.watched + 1)
        self.set(variable, "domain", new)
        if new[:2] != old[:2]:
            self.agenda.update(dict.fromkeys(old.watchers))
        return low != high or self.unify(variable, self.term_for(variable, low))

    def is_expected(self, *terms: Term) -> bool:
        """Whether some variable of these terms has yet to meet its generator."""
        awaited = set(variables(*self.expected)).intersection(variables(*terms)) if self.expected else ()
        return not all(has_trait(variable, Trait.DEFERRED) for variable in awaited)

    def add_late(self, goal: Generator | Postponed) -> None:
        self.set(self, "late", (*self.late, goal))

    def generators_since(self, mark: int) -> list[Generator]:
        return [goal for goal in self.late[mark:] if isinstance(goal, Generator)]

    def postponed_since(self, mark: int) -> list[Postponed]:
        return [goal for goal in self.late[mark:] if isinstance(goal, Postponed) and goal.is_open]

    def post(self, pending: Pending) -> None:
        for variable in pending.variables():
            self.restrict(variable, watchers=(pending,))
        self.agenda[pending] = None

    def close(self, pending: Pending | Postponed) -> bool:
        self.set(pending, "is_open", False)
        return True

    def propagate(self) -> bool:
        """Revises constraints until nothing new follows. False at a contradiction."""
        touched, idle = set(self.unchecked), 0
        while self.agenda:
            pending = next(iter(self.agenda))
            del self.agenda[pending]
            touched.add(pending)
            if pending.is_open and idle < _MOST_NARROWINGS:
                if not pending.revise(self):
                    return False
                idle = idle + 1 if pending.is_open else 0
        self.set(self, "unchecked", frozenset(pending for pending in touched if pending.is_open))
        return True

    def connected(self, start: Iterable[Var], through: Callable[[Var], bool]) -> dict[Var | Pending, None]:
        """The variables and open constraints that can be reached, going on only `through` some variables."""
        waiting = list(start)
        reached: dict[Var | Pending, None] = dict.fromkeys(waiting)
        for variable in waiting:
            for pending in domain_of(variable).watchers if through(variable) else ():
                if pending.is_open and pending not in reached:
                    new = [other for other in pending.variables() if other not in reached]
                    reached.update(dict.fromkeys([pending, *new]))
                    waiting += new
        return reached

    def relevant(self, start: Iterable[Var]) -> tuple[list[Var], list[Pending]]:
        """All that bears on some variables, and all that the solver has yet to check."""
        unchecked = sorted(self.unchecked, key=lambda pending: pending.serial)
        seeds = [*start, *(variable for pending in unchecked for variable in pending.variables())]
        reached = self.connected(dict.fromkeys(seeds), lambda variable: True) | dict.fromkeys(unchecked)
        open_ones = [found for found in reached if isinstance(found, Pending) and found.is_open]
        finite = [found for found in reached if isinstance(found, Var) and has_trait(found, Trait.FINITE)]
        return finite, sorted(open_ones, key=lambda pending: pending.serial)


NO_ARITHMETIC = "there is no arithmetic on names; =, dif, element and tuples_in work on them"


def _claim(variable: Var) -> tuple[bool, bool]:
    """Of two variables, the one that lives on has the constraints, or else the name."""
    return variable.domain is not None, not (variable.name or "_").startswith("_")
