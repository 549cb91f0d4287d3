"""The rules of Mastermind as a CP-SAT model. docs/model.md walks through it."""

from itertools import pairwise

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from mastermind.game import Board, Code, Turn
from mastermind.model.cpsat.table import require_one_row

Equation = tuple[LinearExpr, int]


class Secret:
    """The variables of a hidden code. A code fixes every one of them, so it is exactly one solution."""

    def __init__(self, model: CpModel, board: Board) -> None:
        self.model = model
        self.board = board
        self.peg = [self._one_color(position) for position in range(1, board.pegs + 1)]
        self.at_least = {color: self._counter(color) for color in board.colors}
        if board.has_code_list:
            require_one_row(model, board.listed, lambda position, color: self.peg[position][color])

    def _one_color(self, position: int) -> dict[str, IntVar]:
        """peg[position][color]: each position has exactly one colour."""
        choice = {color: self.model.new_bool_var(f"peg[{position}][{color}]") for color in self.board.colors}
        self.model.add_exactly_one(choice.values())
        return choice

    def _counter(self, color: str) -> dict[int, IntVar]:
        """at_least[color][k]: the secret holds the colour k times or more."""
        if self.board.rule.second is None and self.board.repeats:
            return {}  # nothing would read it
        most = self.board.pegs if self.board.repeats else 1
        steps = {k: self.model.new_bool_var(f"at_least[{color}][{k}]") for k in range(1, most + 1)}
        for fewer, more in pairwise(steps.values()):
            self.model.add_implication(more, fewer)
        pegs = [choice[color] for choice in self.peg]
        self.model.add(LinearExpr.sum(list(steps.values())) == LinearExpr.sum(pegs))
        return steps

    def exact(self, guess: Code) -> LinearExpr:
        """The guess's pegs that the secret has in the same place. A hole has no variable and adds 0."""
        return LinearExpr.sum([choice.get(color, 0) for choice, color in zip(self.peg, guess)])

    def matches(self, guess: Code) -> LinearExpr:
        """The guess's pegs that the secret has anywhere.

        In the standard game, a colour guessed twice matches once if the secret holds it at least once,
        and again if at least twice. That is min(guessed, held), as a plain sum.
        """
        gains = self.board.rule.gains(guess)
        return LinearExpr.sum(
            [gain * self.at_least[color][k] for color, k, gain in gains if k in self.at_least.get(color, ())]
        )

    def equations(self, turn: Turn) -> dict[str, Equation]:
        """A turn is two linear equations; a number that is unknown drops one."""
        guess, score = turn
        equations = {}
        if score.exact is not None:
            equations["exact"] = self.exact(guess), score.exact
        if (matches := self.board.rule.matches(score)) is not None:
            equations["matches"] = self.matches(guess), matches
        elif score.near is not None:
            equations["near"] = self.matches(guess) - self.exact(guess), score.near
        return equations
