"""The python-constraint engine: a second opinion that shares no model with CP-SAT.

Its variables are the colour at each position and the number of pegs of each colour. Every rule is a small
sum over them, which prunes long before a code is complete.
"""

from collections.abc import Callable, Generator, Hashable, Sequence
from typing import Any

from constraint import Constraint, Problem

from mastermind.game import Board, Code, Turn
from mastermind.solvers.protocol import Deadline, Engine, Fact, Peg, Question, Same

Terms = dict[Hashable, Callable[[Any], int]]  # what each variable adds to a sum, by its value
Equation = tuple[Terms, int]


class Csp(Engine):
    def __init__(self, board: Board) -> None:
        self.board = board

    def codes(self, question: Question, deadline: Deadline) -> Generator[Code, None, None]:
        deadline.check()
        board, positions = self.board, range(self.board.pegs)
        problem = Problem()
        problem.addVariables(positions, board.colors[::-1])
        problem.addVariables(board.colors, range((board.pegs if board.repeats else 1) + 1))

        def require(equation: Equation, unless: Hashable = None) -> None:
            variables = [*equation[0], *([unless] if unless else [])]
            problem.addConstraint(_Sum(equation, unless, deadline), variables)

        require((dict.fromkeys(board.colors, int), board.pegs))
        for color in board.colors:
            require(({**dict.fromkeys(positions, color.__eq__), color: int.__neg__}, 0))
        waivers = [("waived", index) for index in range(len(question.facts) if question.slack else 0)]
        if waivers:
            problem.addVariables(waivers, [1, 0])
            require((dict.fromkeys(waivers, int), min(question.slack, len(waivers))))
        for index, fact in enumerate(question.facts):
            for equation in self._equations(fact):
                require(equation, waivers[index] if waivers else None)
        for group in question.never:
            equations = [equation for fact in group for equation in self._equations(fact)]
            if not equations:
                return
            problem.addConstraint(_NotAll(equations), list({v: 0 for terms, _ in equations for v in terms}))
        for solution in problem.getSolutionIter():
            yield tuple(solution[position] for position in positions)

    def _equations(self, fact: Fact) -> list[Equation]:
        match fact:
            case Turn():
                return self._turn(fact)
            case Peg(position, color):
                return [({position: color.__eq__}, 1)]
            case Same(first, second):
                index = self.board.colors.index
                return [({first: index, second: lambda color: -index(color)}, 0)] * (first != second)

    def _turn(self, turn: Turn) -> list[Equation]:
        guess, score = turn
        rule = self.board.rule
        exact: Terms = {position: color.__eq__ for position, color in enumerate(guess)}
        matches: Terms = {
            color: [rule.credit(guess.count(color), held) for held in range(len(guess) + 1)].__getitem__
            for color in guess
        }
        equations = [] if score.exact is None else [(exact, score.exact)]
        if (total := rule.matches(score)) is not None:
            equations.append((matches, total))
        elif score.near is not None:  # near = matches - exact = matches + misses - pegs
            misses: Terms = {position: color.__ne__ for position, color in enumerate(guess)}
            equations.append((matches | misses, score.near + len(guess)))
        return equations


def _span(terms: Terms, domains: Any, assignments: Any) -> dict[Hashable, tuple[int, int]]:
    """The least and the most that each variable can still add."""
    spans = {}
    for variable, term in terms.items():
        values = [assignments[variable]] if variable in assignments else domains[variable]
        added = [term(value) for value in values] or [0]
        spans[variable] = min(added), max(added)
    return spans


class _Sum(Constraint):  # type: ignore[misc]
    """The terms add up to the total, unless a waiver is set. Hides the values that would overshoot."""

    def __init__(self, equation: Equation, unless: Hashable, deadline: Deadline) -> None:
        self._terms, self._total = equation
        self._unless = unless
        self._deadline = deadline

    def __call__(self, variables: Any, domains: Any, assignments: Any, forwardcheck: bool = False) -> bool:
        self._deadline.check()  # the library has no time limit of its own
        if self._unless and assignments.get(self._unless) != 0:
            return True
        spans = _span(self._terms, domains, assignments)
        above = self._total - sum(low for low, _ in spans.values())
        below = sum(high for _, high in spans.values()) - self._total
        if above < 0 or below < 0:
            return False
        for variable, (low, high) in spans.items():
            if forwardcheck and high - low > min(above, below):
                domain = domains[variable]
                for value in domain[:]:
                    if not high - below <= self._terms[variable](value) <= low + above:
                        domain.hideValue(value)
                if not domain:
                    return False
        return True


class _NotAll(Constraint):  # type: ignore[misc]
    """At least one of the equations can still fail."""

    def __init__(self, equations: Sequence[Equation]) -> None:
        self._equations = equations

    def __call__(self, variables: Any, domains: Any, assignments: Any, forwardcheck: bool = False) -> bool:
        for terms, total in self._equations:
            lows, highs = zip(*_span(terms, domains, assignments).values())
            if not sum(lows) == total == sum(highs):
                return True
        return False
