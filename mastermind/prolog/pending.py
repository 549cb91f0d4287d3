"""The three kinds of constraint that wait in the store."""

from collections.abc import Mapping, Sequence
from typing import cast

from mastermind.game import Code
from mastermind.model.bounds import Empty, Narrowing, bounds
from mastermind.model.constraints import (
    NAMES,
    Constraint,
    all_of,
    equal,
    is_numeral,
    leaves,
    negation,
    number_of,
    operands,
    substituted,
)
from mastermind.model.problem import Problem
from mastermind.prolog.store import Pending, Store, Trait, bounds_of, has_trait
from mastermind.prolog.terms import Term, Var, variables


class Formula(Pending):
    """Arithmetic and logic over variables."""

    def __init__(self, constraint: Constraint) -> None:
        super().__init__()
        self._constraint = constraint
        self._leaves = cast(list[Var], list(dict.fromkeys(leaves(constraint))))

    def variables(self) -> list[Var]:
        return variables(*self._leaves)

    def constraint(self, store: Store) -> Constraint:
        return substituted(self._constraint, store.value_of)

    def revise(self, store: Store) -> bool:
        constraint, narrowing = self.constraint(store), Narrowing(bounds_of)
        try:
            narrowing.require(constraint)
        except Empty:
            return False
        if bounds(constraint, narrowing.of_leaf)[0]:
            store.close(self)  # the bounds say it all
        return all(
            store.restrict(cast(Var, leaf), Trait.FINITE, *span) for leaf, span in narrowing.found.items()
        )


def require(store: Store, constraint: Constraint) -> bool:
    if isinstance(constraint, int):
        return bool(constraint)
    for part in operands("all", constraint):
        store.post(Formula(part))
    return True


class Fits(Pending):
    """These pegs are a code that fits a problem."""

    def __init__(self, pegs: Sequence[Term], problem: Problem) -> None:
        super().__init__()
        self.pegs = pegs
        self.problem = problem

    def variables(self) -> list[Var]:
        return variables(*self.pegs)

    def code(self, store: Store, guesses: Mapping[Var, int] = {}) -> Code:
        """What the pegs spell, once each has a value or a guess at one."""
        numbers = (guesses.get(value, value) for value in map(store.value_of, self.pegs))
        return tuple([NAMES.get(number) or str(number) for number in numbers])

    def revise(self, store: Store) -> bool:
        if self.variables():
            return True
        code, board = self.code(store), self.problem.board
        is_legal = set(code) <= set(board.colors) and board.allows(code)
        return is_legal and self.problem.admits(code) and store.close(self)


def post_code(store: Store, problem: Problem) -> Fits:
    """New pegs, which stand for any code that fits."""
    colors, pegs = problem.board.colors, [Var() for _ in range(problem.board.pegs)]
    traits = Trait.FINITE | Trait.DEFERRED | (Trait.NONE if all(map(is_numeral, colors)) else Trait.NAMED)
    numbers = [number_of(color) for color in colors]
    for peg in pegs:
        store.restrict(peg, traits, min(numbers), max(numbers))
    store.post(code := Fits(pegs, problem))
    store.set(store, "codes", (*store.codes, code))
    return code


class Different(Pending):
    """dif/2 on any terms. It becomes a formula once only integers and colours can tell them apart."""

    def __init__(self, left: Term, right: Term) -> None:
        super().__init__()
        self._sides = left, right

    def variables(self) -> list[Var]:
        return variables(*self._sides)

    def revise(self, store: Store) -> bool:
        pairs = store.unifier(*self._sides)
        if pairs is None:
            return store.close(self)
        if all(has_trait(side, Trait.FINITE) for pair in pairs for side in pair if isinstance(side, Var)):
            same = all_of(equal(variable, store.value_of(value)) for variable, value in pairs)
            return store.close(self) and require(store, negation(same))
        for variable in self.variables():
            store.restrict(variable, watchers=(self,))
        return True
