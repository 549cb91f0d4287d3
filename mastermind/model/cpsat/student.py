"""The engine's own model of a game, to add to and to solve."""

from typing import Any

from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

from mastermind.errors import InputError
from mastermind.game import Code
from mastermind.model.constraints import is_numeral
from mastermind.model.cpsat.reification import Conditions
from mastermind.model.problem import Problem


class Model:
    """`cp` has one solution for each code that fits. `pegs` are integer variables, one for each position."""

    def __init__(self, problem: Problem) -> None:
        self.cp, self._board = CpModel(), problem.board
        secret = Conditions.of(problem, self.cp).secret
        assert secret is not None
        self._choices, colors = secret.peg, problem.board.colors
        numbers = list(map(int, colors)) if all(map(is_numeral, colors)) else list(range(1, len(colors) + 1))
        self.pegs: list[IntVar] = []
        for position, choice in enumerate(self._choices, 1):
            self.pegs.append(
                peg := self.cp.new_int_var_from_domain(Domain.from_values(numbers), f"peg[{position}]")
            )
            self.cp.add(peg == LinearExpr.weighted_sum(list(choice.values()), numbers))

    def holds(self, position: int, color: str | int) -> IntVar:
        """The Boolean for this colour at this position, counted from 1."""
        if not 1 <= position <= self._board.pegs:
            raise InputError(f"positions count from 1 to {self._board.pegs}, so there is no {position}")
        choice = {name.lower(): chosen for name, chosen in self._choices[position - 1].items()}
        if str(color).lower() not in choice:
            raise InputError(f"{color!r} is not one of the {self._board.describe(['colors'])}")
        return choice[str(color).lower()]

    def code(self, solver: Any) -> Code:
        """Of a `CpSolver` that has found a solution, or of a solution callback."""
        return tuple(
            next(color for color, chosen in peg.items() if solver.value(chosen)) for peg in self._choices
        )
