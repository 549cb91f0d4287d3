"""The rules of Mastermind as a CP-SAT model. docs/model.md walks through it."""

from itertools import pairwise

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from mastermind.game import Board, Code, Turn
from mastermind.solvers.protocol import Fact, Peg, Question, Same

Equation = tuple[LinearExpr, int]


class SecretModel:
    """A model whose solutions are the secrets that answer a question, one solution each."""

    def __init__(self, board: Board, question: Question) -> None:
        self.board = board
        self.model = CpModel()
        self.peg = [self._one_color() for _ in range(board.pegs)]
        self.at_least = {color: self._counter(color) for color in board.colors}
        self._ask(question)

    def _one_color(self) -> dict[str, IntVar]:
        """peg[position][color]: each position has exactly one colour."""
        choice = {color: self.model.new_bool_var("") for color in self.board.colors}
        self.model.add_exactly_one(choice.values())
        return choice

    def _counter(self, color: str) -> list[IntVar]:
        """at_least[color][k - 1]: the secret holds the colour k times or more."""
        if self.board.rule.second is None and self.board.repeats:
            return []  # nothing would read it
        most = self.board.pegs if self.board.repeats else 1
        steps = [self.model.new_bool_var("") for _ in range(most)]
        for fewer, more in pairwise(steps):
            self.model.add_implication(more, fewer)
        self.model.add(LinearExpr.sum(steps) == LinearExpr.sum([choice[color] for choice in self.peg]))
        return steps

    def exact(self, guess: Code) -> LinearExpr:
        """The guess's pegs that the secret has in the same place."""
        return LinearExpr.sum([choice[color] for choice, color in zip(self.peg, guess)])

    def matches(self, guess: Code) -> LinearExpr:
        """The guess's pegs that the secret has anywhere.

        In the standard game, a colour guessed twice matches once if the secret holds it at least once,
        and again if at least twice. That is min(guessed, held), as a plain sum.
        """
        return LinearExpr.sum(
            [
                gain * self.at_least[color][k - 1]
                for color, k, gain in self.board.rule.gains(guess)
                if k <= len(self.at_least[color])
            ]
        )

    def _turn(self, turn: Turn) -> list[Equation]:
        """A turn is two linear equations; a number that is unknown drops one."""
        guess, score = turn
        equations = [] if score.exact is None else [(self.exact(guess), score.exact)]
        if (matches := self.board.rule.matches(score)) is not None:
            equations.append((self.matches(guess), matches))
        elif score.near is not None:
            equations.append((self.matches(guess) - self.exact(guess), score.near))
        return equations

    def _equations(self, fact: Fact) -> list[Equation]:
        match fact:
            case Turn():
                return self._turn(fact)
            case Peg(position, color):
                return [(self.peg[position][color], 1)]
            case Same(first, second):
                return [(self.peg[first][color] - self.peg[second][color], 0) for color in self.board.colors]

    def _truth(self, equation: Equation) -> IntVar:
        """True just when the equation holds. Tied both ways, or one code would be several solutions."""
        total, value = equation
        holds = self.model.new_bool_var("")
        self.model.add(total == value).only_enforce_if(holds)
        self.model.add(total != value).only_enforce_if(~holds)
        return holds

    def _ask(self, question: Question) -> None:
        waived = [self.model.new_bool_var("") for _ in question.facts] if question.slack else []
        if waived:
            self.model.add(LinearExpr.sum(waived) <= question.slack)
        for index, fact in enumerate(question.facts):
            for total, value in self._equations(fact):
                constraint = self.model.add(total == value)
                if waived:
                    constraint.only_enforce_if(~waived[index])
        for group in question.never:
            self.model.add_bool_or([~truth for fact in group for truth in self._truths(fact)])

    def _truths(self, fact: Fact) -> list[IntVar]:
        if isinstance(fact, Peg):
            return [self.peg[fact.position][fact.color]]
        return [self._truth(equation) for equation in self._equations(fact)]
