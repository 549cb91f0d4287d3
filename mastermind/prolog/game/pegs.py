"""A code in a query: pegs that are posted as one constraint, where plain Prolog would try each in turn."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

from mastermind.counting import count_codes
from mastermind.deadline import Deadline
from mastermind.errors import InputError, OutOfTime
from mastermind.game import Code
from mastermind.game.palette import spec_of
from mastermind.model.choice import Solver, is_small
from mastermind.model.constraints import NAMES, Constraint, is_numeral, number_of
from mastermind.model.engine import Listener
from mastermind.model.problem import Problem
from mastermind.model.sweep import Sweep
from mastermind.notation.codes import read_code, read_color
from mastermind.notation.words import plural
from mastermind.prolog.cases import constraint_of
from mastermind.prolog.game.conversions import code_of, code_term
from mastermind.prolog.machine import Machine, World
from mastermind.prolog.store import Generator, Store, Trait
from mastermind.prolog.terms import Struct, Term, Var, compound, deref, items_of, make_list

if TYPE_CHECKING:
    from mastermind.model.cpsat.network import Solves


class GameWorld(World):
    """A world with a game in it. Its colours are the names that constraints may compare."""

    @property
    def problem(self) -> Problem:
        raise NotImplementedError

    @property
    def solver(self) -> Solver:
        return Solver()

    @property
    def listener(self) -> Listener | None:
        return self.solver.listener

    def name_for(self, atom: str) -> str | None:
        try:
            return read_color(atom, self.problem.board)
        except InputError:
            return None


def world_of(machine: Machine) -> GameWorld:
    return cast(GameWorld, machine.world)


class Fits(Generator):
    """These pegs are a code that fits a problem."""

    def __init__(self, pegs: Sequence[Term], problem: Problem, solver: Solver) -> None:
        super().__init__()
        self.values = pegs
        self.problem, self._solver = problem, solver
        self._places = {number_of(color): place for place, color in enumerate(problem.board.colors)}
        self.span = min(self._places), max(self._places)

    def code(self, store: Store, guesses: Mapping[Var, int] = {}) -> Code:
        """What the pegs spell, once each has a value or a guess at one."""
        numbers = (guesses.get(value, value) for value in map(store.value_of, self.values))
        return tuple([NAMES.get(number) or str(number) for number in numbers])

    def revise(self, store: Store) -> bool:
        if self.variables():
            return True
        code, board = self.code(store), self.problem.board
        is_legal = set(code) <= set(board.colors) and board.allows(code)
        return is_legal and self.problem.admits(code) and store.close(self)

    def rank(self, store: Store) -> tuple[int, ...]:
        return tuple([self._places[store.value_of(peg)] for peg in self.values])

    def for_solver(self, store: Store) -> "Solves":
        from mastermind.model.cpsat.network import Solves

        return Solves(list(map(store.value_of, self.values)), self.problem)

    def count(self, condition: Constraint, deadline: Deadline) -> int:
        return count_where(self.problem, condition, self._solver, deadline)

    def swept(self, condition: Constraint, deadline: Deadline) -> Iterator[tuple[int, ...]] | None:
        engine = self._solver.choose(self.problem.board, "survey")
        if not isinstance(engine, Sweep):
            return None
        numbers = {color: number_of(color) for color in self.problem.board.colors}
        codes = engine.codes(self.problem.where(condition), deadline)
        return (tuple(map(numbers.__getitem__, code)) for code in codes)

    @property
    def is_quick_to_order(self) -> bool:
        return is_small(self.problem.board)


def count_where(problem: Problem, condition: Constraint, solver: Solver, deadline: Deadline) -> int:
    """An exact count, or else OutOfTime with what is known."""
    if condition != 1:  # without one, it may be a plain problem, which is quicker to count
        problem = problem.where(condition)
    count = count_codes(solver.choose(problem.board, "survey"), problem, deadline)
    if not count.exact:
        estimate = f"; an estimate: {count.estimate}" if count.estimate else ""
        raise OutOfTime(f"{count} codes fit, and they cannot all be counted in time{estimate}")
    return count.value


def post_code(machine: Machine, problem: Problem) -> Sequence[Term]:
    """New pegs, which stand for any code that fits."""
    store = machine.store
    colors, pegs = problem.board.colors, [Var() for _ in range(problem.board.pegs)]
    traits = Trait.FINITE | Trait.DEFERRED | (Trait.NONE if all(map(is_numeral, colors)) else Trait.NAMED)
    code = Fits(pegs, problem, world_of(machine).solver)
    for peg in pegs:
        store.restrict(peg, traits, (code.span,))
    store.post(code)
    store.add_late(code)
    return pegs


def any_code(machine: Machine) -> Sequence[Term]:
    """New pegs, which obey the board and none of the clues."""
    return post_code(machine, Problem(world_of(machine).problem.board).without_turns())


def witness(machine: Machine) -> Code | None:
    """A whole code behind the last answer, if that showed only a part of one."""
    hidden = machine.labeller.hidden
    for code in machine.store.generators_since(0) if hidden else ():
        if (pegs := code.variables()) and all(peg in hidden for peg in pegs):
            return cast(Fits, code).code(machine.store, hidden)
    return None


def condition_on_secret(machine: Machine, pattern: Term, goal: Term) -> Constraint:
    """The constraint that the secret matches `pattern` and obeys `goal`."""
    store, mark = machine.store, len(machine.store.trail)
    pegs = any_code(machine)
    store.set(store, "expected", ())
    try:
        matching = partial(match_code, machine, pattern, pegs)
        return constraint_of(machine, pegs, matching, compound("call", goal), granted=False)
    finally:
        store.undo(mark)


def match_code(machine: Machine, pattern: Term, pegs: Sequence[Term]) -> bool:
    """Unifies pegs with a list, or with a code such as 1122. What can never be a code gets a remark."""
    board = world_of(machine).problem.board
    if not isinstance(deref(pattern), Var | Struct):
        pattern = code_term(read_code(code_of(pattern), board))
    if machine.store.unify(pattern, make_list(pegs)):
        return True
    items = items_of(pattern)
    if items is not None and len(items) != board.pegs:
        machine.world.remark(f"a code has {plural(board.pegs, 'peg')} here, not {len(items)}")
    elif any(isinstance(item, int | str) and str(item) not in board.colors for item in items or ()):
        machine.world.remark(f"the colours are {spec_of(board.colors)}")
    return False
