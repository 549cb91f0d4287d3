"""The bindings of a query and the constraints that it has posted, with a trail by which to undo both.

The store only keeps bounds, which lets plain arithmetic run without a solver. The rest waits for CP-SAT.
"""

import math
from collections.abc import Callable, Iterable
from enum import Flag, auto
from itertools import count
from typing import Any, NamedTuple, cast

from mastermind import limits
from mastermind.errors import InputError
from mastermind.model.bounds import Bounds
from mastermind.model.constraints import NAMES, TOO_LARGE, number_of
from mastermind.prolog.terms import Struct, Term, TooLarge, Var, deref

_MOST_NARROWINGS = 3000  # at a time: X #< Y, Y #< X would go on for ever. The solver finishes the job


class Trait(Flag):
    NONE = 0
    FINITE = auto()  # it is an integer or a colour
    ARITHMETIC = auto()  # it is an integer
    NAMED = auto()  # it may be a colour that has a name
    DEFERRED = auto()  # a peg, or worked out from pegs: plain Prolog would know its value by now


class Domain(NamedTuple):
    traits: Trait = Trait.NONE
    low: Any = -math.inf
    high: Any = math.inf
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


SERIALS = count()
_FREE = Domain()


def domain_of(variable: Var) -> Domain:
    return variable.domain or _FREE


def has_trait(term: Term, trait: Trait) -> bool:
    return type(term) is Var and term.domain is not None and bool(term.domain.traits & trait)


def bounds_of(leaf: object) -> Bounds:
    assert isinstance(leaf, Var)
    return domain_of(leaf)[1:3]


class Store:
    def __init__(self, color_of: Callable[[str], str]) -> None:
        """`color_of` gives the colour that an atom spells, or else the atom."""
        self.trail: list[Var | tuple[object, str, object]] = []
        self.agenda: dict[Pending, None] = {}  # to be revised
        self.unchecked: frozenset[Pending] = frozenset()  # posted or changed since the solver last looked
        self.codes: tuple[Any, ...] = ()  # every code that was posted, in order
        self.watched = 0  # unbound variables that have a domain
        self._color_of = color_of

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
        return is_value and bool(domain.low <= self.value_of(value) <= domain.high)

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
        return number_of(self._color_of(term)) if type(term) is str else term

    def term_for(self, variable: Var, number: int) -> Term:
        return number if has_trait(variable, Trait.ARITHMETIC) else NAMES.get(number, number)

    def restrict(
        self,
        variable: Var,
        traits: Trait = Trait.NONE,
        low: Any = -math.inf,
        high: Any = math.inf,
        watchers: tuple[Pending, ...] = (),
    ) -> bool:
        """Adds to what is known of an unbound variable. False if no value is left."""
        old = domain_of(variable)
        watchers = (*old.watchers, *(watcher for watcher in watchers if watcher not in old.watchers))
        new = Domain(old.traits | traits, max(old.low, low), min(old.high, high), watchers)
        if Trait.ARITHMETIC in new.traits and Trait.NAMED in new.traits:
            raise InputError(NO_ARITHMETIC)
        if any(isinstance(end, int) and end.bit_length() > limits.INTEGER_BITS for end in new[1:3]):
            raise InputError(TOO_LARGE)
        if variable.domain is None:
            self.set(self, "watched", self.watched + 1)
        self.set(variable, "domain", new)
        if new[:3] != old[:3]:
            self.agenda.update(dict.fromkeys(old.watchers))
        if new.low == new.high:
            return self.unify(variable, self.term_for(variable, new.low))
        return bool(new.low < new.high)

    def post(self, pending: Pending) -> None:
        for variable in pending.variables():
            self.restrict(variable, watchers=(pending,))
        self.agenda[pending] = None

    def close(self, pending: Pending) -> bool:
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


NO_ARITHMETIC = (
    "there is no arithmetic on colours that have names; =, dif, element and tuples_in work on them"
)


def _claim(variable: Var) -> tuple[bool, bool]:
    """Of two variables, the one that lives on has the constraints, or else the name."""
    return variable.domain is not None, not (variable.name or "_").startswith("_")
