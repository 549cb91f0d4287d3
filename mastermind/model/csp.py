"""The python-constraint engine. It shares no model with CP-SAT, so each can check the other.

Its variables are the colour at each position and the number of pegs of each colour. A turn is a small sum
over them, which prunes long before a code is complete.
"""

import time
from collections.abc import Callable, Generator, Hashable
from functools import cache
from typing import Any

import constraint as library

from mastermind.deadline import Deadline
from mastermind.game import Board, Code, Turn
from mastermind.model.bounds import Bounds, bounds
from mastermind.model.constraints import Constraint, Peg, Unknown, number_of
from mastermind.model.engine import Engine, Run
from mastermind.model.problem import Problem

Terms = dict[Hashable, Callable[[Any], int]]  # what each variable adds to a sum, by its value
Equation = tuple[Terms, int]


class Csp(Engine):
    def codes(self, problem: Problem, deadline: Deadline) -> Generator[Code, None, None]:
        deadline.check()
        start, board, positions = time.perf_counter(), problem.board, range(problem.board.pegs)
        network = library.Problem()
        network.addVariables(positions, board.colors[::-1])
        network.addVariables(board.colors, range((board.pegs if board.repeats else 1) + 1))
        equations: list[Equation] = [(dict.fromkeys(board.colors, int), board.pegs)]
        for color in board.colors:
            equations.append(({**dict.fromkeys(positions, color.__eq__), color: int.__neg__}, 0))
        others = []
        for constraint in problem.constraints():
            if isinstance(constraint, Turn):
                equations += _equations(board, constraint)
            else:
                others.append(_BoundsCheck(board, constraint))
        for equation in equations:
            network.addConstraint(_Sum(equation, deadline), list(equation[0]))
        for other in others:
            network.addConstraint(other, [*positions, *board.colors])
        if board.has_code_list:
            network.addConstraint(_Table(board.listed), list(positions))
        try:
            for solution in network.getSolutionIter():
                yield tuple(solution[position] for position in positions)
        finally:
            if self.listener:
                size = {"variables": board.pegs + len(board.colors), "constraints": len(equations + others)}
                self.listener(Run("csp", size, time.perf_counter() - start))


def _equations(board: Board, turn: Turn) -> list[Equation]:
    guess, score = turn
    rule = board.rule
    exact: Terms = {position: color.__eq__ for position, color in enumerate(guess)}
    matches: Terms = {
        color: [rule.credit(guess.count(color), held) for held in range(len(guess) + 1)].__getitem__
        for color in board.colors
        if color in guess
    }
    equations = [] if score.exact is None else [(exact, score.exact)]
    if (total := rule.matches(score)) is not None:
        equations.append((matches, total))
    elif score.near is not None:  # near = matches - exact = matches + misses - pegs
        misses: Terms = {position: color.__ne__ for position, color in enumerate(guess)}
        equations.append((matches | misses, score.near + len(guess)))
    return equations


def _spans(terms: Terms, domains: Any, assignments: Any) -> dict[Hashable, Bounds]:
    """The least and the most that each variable can still add."""
    spans = {}
    for variable, term in terms.items():
        values = [assignments[variable]] if variable in assignments else domains[variable]
        added = [term(value) for value in values] or [0]
        spans[variable] = min(added), max(added)
    return spans


class _Sum(library.Constraint):  # type: ignore[misc]
    """A linear equation with bounds propagation: it prunes values that put the total out of reach."""

    def __init__(self, equation: Equation, deadline: Deadline) -> None:
        self._terms, self._total = equation
        self._deadline = deadline

    def __call__(self, variables: Any, domains: Any, assignments: Any, forwardcheck: bool = False) -> bool:
        self._deadline.check()  # the library has no time limit of its own
        spans = _spans(self._terms, domains, assignments)
        room_above_least = self._total - sum(low for low, _ in spans.values())
        room_below_most = sum(high for _, high in spans.values()) - self._total
        if room_above_least < 0 or room_below_most < 0:
            return False
        for variable, (low, high) in spans.items():
            if forwardcheck and high - low > min(room_above_least, room_below_most):
                domain = domains[variable]
                for value in domain[:]:
                    if not high - room_below_most <= self._terms[variable](value) <= low + room_above_least:
                        domain.hideValue(value)
                if not domain:
                    return False
        return True


class _Table(library.Constraint):  # type: ignore[misc]
    """The pegs that have their colours must be those of some listed code."""

    def __init__(self, codes: list[Code]) -> None:
        self._seen_at = cache(lambda positions: {tuple(code[at] for at in positions) for code in codes})

    def __call__(self, variables: Any, domains: Any, assignments: Any, forwardcheck: bool = False) -> bool:
        positions = tuple(at for at in variables if at in assignments)
        return tuple(assignments[at] for at in positions) in self._seen_at(positions)


class _BoundsCheck(library.Constraint):  # type: ignore[misc]
    """Any other constraint. It prunes no values, and fails once its bounds show that it must be false."""

    def __init__(self, board: Board, constraint: Constraint) -> None:
        self._board = board
        self._constraint = constraint
        self._turns: dict[Turn, list[Equation]] = {}

    def __call__(self, variables: Any, domains: Any, assignments: Any, forwardcheck: bool = False) -> bool:
        def of_leaf(leaf: Unknown | Turn) -> Bounds:
            if isinstance(leaf, Peg):
                return _spans({leaf.position: number_of}, domains, assignments)[leaf.position]
            assert isinstance(leaf, Turn)
            if leaf not in self._turns:
                self._turns[leaf] = _equations(self._board, leaf)
            certain = possible = True
            for terms, total in self._turns[leaf]:
                spans = _spans(terms, domains, assignments).values()
                low, high = sum(low for low, _ in spans), sum(high for _, high in spans)
                certain, possible = certain and low == total == high, possible and low <= total <= high
            return int(certain), int(possible)

        return bool(bounds(self._constraint, of_leaf)[1])
