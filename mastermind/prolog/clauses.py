"""Clauses, compiled so that each call gets fresh variables without copying what it does not need."""

from dataclasses import dataclass, field
from typing import Any

from mastermind.prolog.store import Store
from mastermind.prolog.terms import Struct, Term, Var, chained, deref, parts_of, variables


@dataclass(slots=True)
class _Slot:
    """A variable of a clause: its place in the frame of a call."""

    index: int


@dataclass(slots=True)
class _Template:
    """A compound term that has variables."""

    name: str
    args: tuple[Any, ...]


Frame = list[Any]


class Clause:
    def __init__(self, head: Struct, body: Term, place: str | None = None, source: Term = "true") -> None:
        """`source` is the clause as it was typed."""
        slots = {variable: _Slot(index) for index, variable in enumerate(variables(head, body))}
        self.place = place
        self.source = source
        self.cuts = has_cut(body)
        self._size = len(slots)
        self._head = [_compiled(argument, slots) for argument in head.args]
        self._body = [_compiled(goal, slots) for goal in reversed(chained(",", body)) if goal != "true"]
        self.key = key_of(head.args[0]) if head.args else None

    def enter(self, arguments: tuple[Term, ...], store: Store) -> list[Term] | None:
        """Unifies the head. If that works, the goals of the body, last first."""
        frame: Frame = [None] * self._size
        for pattern, argument in zip(self._head, arguments):
            if not _match(pattern, argument, frame, store):
                return None
        return [_built(goal, frame) for goal in self._body]


@dataclass
class Predicate:
    clauses: list[Clause] = field(default_factory=list)
    cuts: bool = False
    file: str | None = None

    def add(self, clause: Clause) -> None:
        self.clauses.append(clause)
        self.cuts |= clause.cuts

    def candidates(self, arguments: tuple[Term, ...]) -> list[Clause]:
        """Going by the first argument spares most calls a choice point."""
        if len(self.clauses) == 1 or not arguments or (key := key_of(arguments[0])) is None:
            return self.clauses
        return [clause for clause in self.clauses if clause.key is None or clause.key == key]


def key_of(term: Term) -> object:
    term = deref(term)
    return None if type(term) is Var else (term.name,) if type(term) is Struct else term


def has_cut(body: Term) -> bool:
    for goal in chained(",", body):
        if goal == "!" or (isinstance(goal, Struct) and _branches(goal) and any(map(has_cut, goal.args))):
            return True
    return False


def _branches(goal: Struct) -> bool:
    return goal.name in (",", ";", "->") and len(goal.args) == 2


def _compiled(term: Term, slots: dict[Var, _Slot]) -> Any:
    if isinstance(term, Var):
        return slots[term]
    if isinstance(term, Struct) and any(isinstance(part, Var) for part in parts_of(term)):
        return _Template(term.name, tuple([_compiled(argument, slots) for argument in term.args]))
    return term


def _built(pattern: Any, frame: Frame) -> Any:
    if type(pattern) is _Slot:
        if frame[pattern.index] is None:
            frame[pattern.index] = Var()
        return frame[pattern.index]
    if type(pattern) is _Template:
        return Struct(pattern.name, tuple([_built(argument, frame) for argument in pattern.args]))
    return pattern


def _match(pattern: Any, term: Term, frame: Frame, store: Store) -> bool:
    if type(pattern) is _Slot and frame[pattern.index] is None:
        frame[pattern.index] = deref(term)
        return True
    if type(pattern) is _Template and type(term := deref(term)) is Struct:
        if pattern.name != term.name or len(pattern.args) != len(term.args):
            return False
        return all(_match(inner, argument, frame, store) for inner, argument in zip(pattern.args, term.args))
    return store.unify(_built(pattern, frame), term)
