"""Running goals: resolution with an explicit stack of goals, a stack of choices, and the store's trail."""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, cast

from mastermind import limits
from mastermind.deadline import Deadline
from mastermind.errors import InputError
from mastermind.model.engine import Listener
from mastermind.prolog.clauses import Clause, Predicate, has_cut
from mastermind.prolog.exceptions import Thrown, wrong_type
from mastermind.prolog.registry import BUILTINS, Builtin, Group, unknown_predicate
from mastermind.prolog.store import Store
from mastermind.prolog.terms import SYSTEM, Indicator, Struct, Term, Var, compound, copied, deref
from mastermind.prolog.values import Labeller


class World:
    """What a query can see and do outside itself."""

    @property
    def listener(self) -> Listener | None:
        """Hears what each search cost."""
        return None

    def name_for(self, atom: str) -> str | None:
        """The name that an atom spells, if it is one that constraints may compare."""
        return None

    def write(self, text: str) -> None:
        raise NotImplementedError

    def remark(self, text: str) -> None:
        raise NotImplementedError

    def require_allowed(self, name: str, group: Group) -> None:
        pass


class Barrier(NamedTuple):
    """How far a cut goes back: the choices and the late goals that there were when its clause was entered."""

    choices: int
    late: int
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
    left: float
    maker: Goals  # where an error in the next try is thrown from


@dataclass(slots=True)
class _Catch:
    """Stands among the goals until the goal of a catch/3 is done. So a ball finds the active ones there."""

    catcher: Term
    recovery: Term
    mark: int
    choices: int

    def __call__(self) -> bool:
        return True


class Machine:
    def __init__(self, world: World, rules: Mapping[Indicator, Predicate], deadline: Deadline) -> None:
        self.world, self.rules, self.deadline = world, rules, deadline
        self.store = Store(world.name_for)
        self.labeller = Labeller(self.store, deadline, world.listener)
        self.choices: list[_Choice] = []
        self.steps = 0
        self.most_steps = math.inf
        self.column = 0  # of the output, for format/2

    def solve(self, *goals: Goal) -> Generator[None, None, None]:
        """Yields at each solution, with its bindings in place. Afterwards all is as it was."""
        store, floor, mark = self.store, len(self.choices), len(self.store.trail)
        todo: Goals | None = _pushed(reversed(goals), self._barrier(None), _DONE)
        try:
            while todo or (len(self.choices) > floor):
                if todo is _DONE and not store.agenda:
                    yield
                    todo = None
                    continue
                running = todo or self.choices[-1].maker
                try:
                    todo = self._advance(todo)
                except Thrown as thrown:
                    todo = self._recovery(thrown, running)
                except InputError as error:
                    raise _placed(error, running) from None
        except RecursionError:
            raise InputError("this goal or term is cyclic, or nested too deeply") from None
        finally:
            del self.choices[floor:]
            store.undo(mark)

    def _advance(self, todo: Goals | None) -> Goals | None:
        self.steps += 1
        if not self.steps % _PATIENCE:
            self._check_limits(todo)
        if todo is None:
            return self._retry()
        if self.store.agenda:
            return todo if self.store.propagate() else None
        return self._step(todo)

    def _recovery(self, thrown: Thrown, running: Goals) -> Goals | None:
        """Unwinds to the innermost catch/3 that matches, or else throws on."""
        thrown.ball = copied(thrown.ball)
        thrown.place = thrown.place or _place_of(running)
        while running is not _DONE:
            catch, barrier, running, _ = running
            if isinstance(catch, _Catch):
                del self.choices[catch.choices :]
                self.store.undo(catch.mark)
                if self.store.unify(catch.catcher, copied(thrown.ball)):
                    return _pushed([compound("call", catch.recovery)], barrier, running)
        raise thrown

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
        return Barrier(len(self.choices), len(self.store.late), place)

    def _choose(self, maker: Goals, ways: Iterator[Goals | None], count: float = math.inf) -> Goals | None:
        self.choices.append(_Choice(len(self.store.trail), ways, count, maker))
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
        if type(goal) is Struct:
            name, arguments = goal.name, goal.args
        elif type(goal) is str:
            name, arguments = goal, ()
        elif callable(goal):
            return self._go_on(goal(), todo, rest)
        else:  # a cut in a variable's value is its own
            return self._call(goal, barrier, rest)
        indicator = name, len(arguments)
        if indicator in _CONTROL:
            return _CONTROL[indicator](self, todo, *arguments)
        if predicate := self.rules.get(indicator):
            if predicate.cuts and (deferred := self.labeller.deferred_in(*arguments)):
                return self._label_first(deferred, todo)
            return self._resolve(predicate.candidates(arguments), arguments, todo)
        name = name.removeprefix(SYSTEM)
        if not (found := BUILTINS.get((name, len(arguments)))):
            raise unknown_predicate(*indicator, (key for key, rule in self.rules.items() if rule.file))
        self.world.require_allowed(name, found.group)
        return self._run(found, arguments, todo)

    def _run(self, found: Builtin, arguments: tuple[Term, ...], todo: Goals) -> Goals | None:
        if found.needs != "nothing" and self.store.watched:
            unbound = self.labeller.finite_in if found.needs == "values" else self.labeller.deferred_in
            if wanted := unbound(*arguments[found.of]):
                return self._label_first(wanted, todo)
            if found.needs == "certainty" and not self.labeller.settle(*arguments[found.of]):
                return None
        return self._go_on(found.run(self, *arguments), todo, todo[2])

    def _go_on(self, result: Any, todo: Goals, rest: Goals) -> Goals | None:
        if type(result) is bool:
            return rest if result else None
        if isinstance(result, Iterator):
            return self._choose(todo, (rest if holds else None for holds in result))
        return self._call(result, todo[1], rest)

    def _label_first(self, wanted: list[Var], todo: Goals) -> Goals | None:
        return self._go_on(self.labeller.label(wanted), todo, todo)

    def _resolve(self, clauses: list[Clause], arguments: tuple[Term, ...], todo: Goals) -> Goals | None:
        _, caller, rest, _ = todo
        store, choices, late = self.store, len(self.choices), len(self.store.late)

        def enter(clause: Clause) -> Goals | None:
            body = clause.enter(arguments, store)
            barrier = Barrier(choices, late, clause.place or caller.place)
            return None if body is None else _pushed(body, barrier, rest)

        if len(clauses) < 2:
            return enter(clauses[0]) if clauses else None
        return self._choose(todo, map(enter, clauses), len(clauses))

    def _call(self, goal: Term, caller: Barrier, rest: Goals) -> Goals | None:
        if not isinstance(goal := deref(goal), str | Struct):
            raise wrong_type("callable", goal)
        if has_cut(goal) and (deferred := self.labeller.deferred_in(goal)):
            return self._label_first(deferred, _pushed([compound("call", goal)], caller, rest))
        return _pushed([goal], self._barrier(caller.place), rest)

    def _and(self, todo: Goals, first: Term, second: Term) -> Goals | None:
        return _pushed([second, first], todo[1], todo[2])

    def _or(self, todo: Goals, first: Term, second: Term) -> Goals | None:
        match deref(first):
            case Struct("->", (condition, then)):
                return self._if(todo, condition, then, second)
        return self._choose(todo, (_pushed([branch], todo[1], todo[2]) for branch in (first, second)), 2)

    def _if(self, todo: Goals, condition: Term, then: Term, otherwise: Term = "fail") -> Goals | None:
        _, barrier, rest, _ = todo
        if deferred := self.labeller.deferred_in(condition):
            return self._label_first(deferred, todo)
        commit = _pushed(
            ["!", compound("call", condition)], self._barrier(barrier.place), _pushed([then], barrier, rest)
        )
        return self._choose(todo, iter([commit, _pushed([otherwise], barrier, rest)]), 2)

    def _cut(self, todo: Goals) -> Goals | None:
        """A generator is a choice too, and is made first. What is kept must be known to be possible."""
        _, barrier, rest, _ = todo
        if self.store.postponed_since(barrier.late):
            return None
        if deferred := self.labeller.generated_since(barrier.late):
            return self._label_first(deferred, todo)
        if len(self.choices) > barrier.choices and not self.labeller.is_feasible(strictly=False):
            return None
        del self.choices[barrier.choices :]
        return rest

    def _catch(self, todo: Goals, goal: Term, catcher: Term, recovery: Term) -> Goals | None:
        if deferred := self.labeller.deferred_in(goal):  # a ball would undo values that were chosen inside
            return self._label_first(deferred, todo)
        catch = _Catch(catcher, recovery, len(self.store.trail), len(self.choices))
        return _pushed([catch, compound("call", goal)], todo[1], todo[2])


_CONTROL: dict[Indicator, Callable[..., Goals | None]] = {
    (",", 2): Machine._and,
    (";", 2): Machine._or,
    ("->", 2): Machine._if,
    ("!", 0): Machine._cut,
    ("catch", 3): Machine._catch,
}


def is_built_in(indicator: Indicator) -> bool:
    return indicator in _CONTROL or indicator in BUILTINS


def _place_of(running: Goals) -> str | None:
    return None if running is _DONE else running[1].place


def _placed(error: InputError, running: Goals) -> InputError:
    place = _place_of(running)
    return PrologError(f"{place}: {error}") if place and not isinstance(error, PrologError) else error


def _pushed(goals: Iterable[Goal], barrier: Barrier, rest: Goals) -> Goals:
    """`goals` come last first."""
    for goal in goals:
        rest = goal, barrier, rest, rest[3] + 1
    return rest
