"""Running goals: resolution with an explicit stack of goals, a stack of choices, and the store's trail."""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias, cast

from mastermind import limits
from mastermind.deadline import Deadline
from mastermind.errors import InputError
from mastermind.model.choice import Solver
from mastermind.model.problem import Problem
from mastermind.notation.codes import read_color
from mastermind.prolog.clauses import Clause, Predicate, has_cut
from mastermind.prolog.registry import BUILTINS, Group, Indicator, UnknownPredicate
from mastermind.prolog.store import Store
from mastermind.prolog.terms import Struct, Term, Var, compound, deref
from mastermind.prolog.values import Labeller
from mastermind.prolog.writer import cited


class World(Protocol):
    """What a query can see and do outside itself."""

    @property
    def problem(self) -> Problem: ...

    @property
    def solver(self) -> Solver: ...

    def write(self, text: str) -> None: ...

    def remark(self, text: str) -> None: ...

    def require_allowed(self, name: str, group: Group) -> None: ...


class Barrier(NamedTuple):
    """How far a cut goes back: the choices and the codes that there were when its clause was entered."""

    choices: int
    codes: int
    place: str | None


# A goal is a term, or a step of the machine's own that returns what a built-in may.
Goal: TypeAlias = Term | Callable[[], Any]
# The goals still to run, as a linked list: a goal, its barrier, the rest, and their number.
Goals: TypeAlias = tuple[Goal, Barrier, "Goals", int]

_DONE: Goals = cast(Goals, (None, None, None, 0))
_PATIENCE = 64  # steps between two looks at the limits


class PrologError(InputError):
    """An error that already says where it arose."""


@dataclass(slots=True)
class _Choice:
    """Each of `ways` is the goals to go on with, or None for a try that failed."""

    mark: int
    ways: Iterator[Goals | None]
    left: float = math.inf


class Machine:
    def __init__(self, world: World, rules: Mapping[Indicator, Predicate], deadline: Deadline) -> None:
        self.world, self.rules, self.deadline = world, rules, deadline
        self.store = Store(self._color_of)
        self.labeller = Labeller(self.store, deadline, world.solver.listener)
        self.choices: list[_Choice] = []
        self.steps = 0
        self.most_steps = math.inf

    def _color_of(self, atom: str) -> str:
        try:
            return read_color(atom, self.world.problem.board)
        except InputError:
            return atom

    def solve(self, *goals: Goal) -> Generator[None, None, None]:
        """Yields at each solution, with its bindings in place. Afterwards all is as it was."""
        store, floor, mark = self.store, len(self.choices), len(self.store.trail)
        todo: Goals | None = _pushed(reversed(goals), self._barrier(None), _DONE)
        try:
            while todo or (len(self.choices) > floor):
                self.steps += 1
                if not self.steps % _PATIENCE:
                    self._check_limits(todo)
                if todo is None:
                    todo = self._retry()
                elif store.agenda:
                    todo = todo if store.propagate() else None
                elif todo is _DONE:
                    yield
                    todo = None
                else:
                    todo = self._step(todo)
        except InputError as error:
            if isinstance(error, PrologError) or not todo or todo is _DONE or not todo[1].place:
                raise
            raise PrologError(f"{todo[1].place}: {error}") from None
        except RecursionError:
            raise InputError("this goal or term is cyclic, or nested too deeply") from None
        finally:
            del self.choices[floor:]
            store.undo(mark)

    def succeeds(self, *goals: Goal) -> bool:
        with closing(self.solve(*goals)) as solutions:
            return any(True for _ in solutions)

    def _check_limits(self, todo: Goals | None) -> None:
        self.deadline.check()
        if max(len(self.choices), todo[3] if todo else 0) > limits.DEPTH:
            raise InputError(f"more than {limits.DEPTH:,} goals are waiting: is a recursion endless?")
        if len(self.store.trail) > limits.BINDINGS:
            raise InputError(f"this query holds more than {limits.BINDINGS:,} bindings: is it endless?")
        if self.steps > self.most_steps:
            raise InputError(f"this goal has not ended after {self.most_steps:,} steps")

    def _barrier(self, place: str | None) -> Barrier:
        return Barrier(len(self.choices), len(self.store.codes), place)

    def _choose(self, ways: Iterator[Goals | None], count: float = math.inf) -> Goals | None:
        self.choices.append(_Choice(len(self.store.trail), ways, count))
        return self._retry()

    def _retry(self) -> Goals | None:
        choice = self.choices[-1]
        self.store.undo(choice.mark)
        choice.left -= 1
        if not choice.left:
            self.choices.pop()
        try:
            return next(choice.ways)
        except StopIteration:
            self.choices.pop()
            return None

    def _step(self, todo: Goals) -> Goals | None:
        goal, barrier, rest, _ = todo
        if type(goal) is Var:  # a cut in it is its own
            return self._call(goal, barrier, rest)
        if type(goal) is Struct:
            name, arguments = goal.name, goal.args
        elif type(goal) is str:
            name, arguments = goal, ()
        elif callable(goal):
            return self._go_on(goal(), barrier, rest)
        else:
            raise InputError(f"{cited(goal)} is no goal")
        indicator = name, len(arguments)
        if indicator in _CONTROL:
            return _CONTROL[indicator](self, todo, *arguments)
        if predicate := self.rules.get(indicator):
            if predicate.cuts and (pegs := self.labeller.deferred_in(*arguments)):
                return self._label_first(pegs, todo)
            return self._resolve(predicate.candidates(arguments), arguments, barrier, rest)
        if not (found := BUILTINS.get(indicator)):
            raise UnknownPredicate(*indicator, (key for key, rule in self.rules.items() if rule.file))
        self.world.require_allowed(name, found.group)
        if found.needs != "nothing":
            unbound = self.labeller.deferred_in if found.needs == "pegs" else self.labeller.finite_in
            if wanted := unbound(*arguments[found.of]):
                return self._label_first(wanted, todo)
        return self._go_on(found.run(self, *arguments), barrier, rest)

    def _go_on(self, result: Any, barrier: Barrier, rest: Goals) -> Goals | None:
        if type(result) is bool:
            return rest if result else None
        if isinstance(result, Iterator):
            return self._choose(rest if holds else None for holds in result)
        return self._call(result, barrier, rest)

    def _label_first(self, wanted: list[Var], todo: Goals) -> Goals | None:
        return self._go_on(self.labeller.label(wanted), todo[1], todo)

    def _resolve(
        self, clauses: list[Clause], arguments: tuple[Term, ...], caller: Barrier, rest: Goals
    ) -> Goals | None:
        store, choices, codes = self.store, len(self.choices), len(self.store.codes)

        def enter(clause: Clause) -> Goals | None:
            body = clause.enter(arguments, store)
            return (
                None
                if body is None
                else _pushed(body, Barrier(choices, codes, clause.place or caller.place), rest)
            )

        if len(clauses) < 2:
            return enter(clauses[0]) if clauses else None
        return self._choose(map(enter, clauses), len(clauses))

    def _call(self, goal: Term, caller: Barrier, rest: Goals) -> Goals | None:
        if isinstance(goal := deref(goal), Var):
            raise InputError(f"{cited(goal)} is unbound, and so no goal")
        if has_cut(goal) and (pegs := self.labeller.deferred_in(goal)):
            return self._label_first(pegs, _pushed([compound("call", goal)], caller, rest))
        return _pushed([goal], self._barrier(caller.place), rest)

    def _and(self, todo: Goals, first: Term, second: Term) -> Goals | None:
        return _pushed([second, first], todo[1], todo[2])

    def _or(self, todo: Goals, first: Term, second: Term) -> Goals | None:
        match deref(first):
            case Struct("->", (condition, then)):
                return self._if(todo, condition, then, second)
        return self._choose((_pushed([branch], todo[1], todo[2]) for branch in (first, second)), 2)

    def _if(self, todo: Goals, condition: Term, then: Term, otherwise: Term = "fail") -> Goals | None:
        _, barrier, rest, _ = todo
        if pegs := self.labeller.deferred_in(condition):
            return self._label_first(pegs, todo)
        commit = _pushed(
            ["!", compound("call", condition)], self._barrier(barrier.place), _pushed([then], barrier, rest)
        )
        return self._choose(iter([commit, _pushed([otherwise], barrier, rest)]), 2)

    def _cut(self, todo: Goals) -> Goals | None:
        """A code that was only posted is a choice too, and is made first. What is kept must be possible."""
        _, barrier, rest, _ = todo
        if pegs := self.labeller.pegs_since(barrier.codes):
            return self._label_first(pegs, todo)
        if len(self.choices) > barrier.choices and not self.labeller.is_feasible(strictly=False):
            return None
        del self.choices[barrier.choices :]
        return rest


_CONTROL: dict[Indicator, Callable[..., Goals | None]] = {
    (",", 2): Machine._and,
    (";", 2): Machine._or,
    ("->", 2): Machine._if,
    ("!", 0): Machine._cut,
}


def is_built_in(indicator: Indicator) -> bool:
    return indicator in _CONTROL or indicator in BUILTINS


def _pushed(goals: Iterable[Goal], barrier: Barrier, rest: Goals) -> Goals:
    """`goals` come last first."""
    for goal in goals:
        rest = goal, barrier, rest, rest[3] + 1
    return rest
