"""The CP-SAT engine: a model for each problem, or one model with an indicator for each clue of a game."""

from collections.abc import Generator, Iterable
from contextlib import closing

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from mastermind.deadline import Deadline
from mastermind.game import Board, Code
from mastermind.model.constraints import Constraint
from mastermind.model.cpsat.reification import Conditions
from mastermind.model.cpsat.rules import Secret
from mastermind.model.cpsat.search import Search, Values
from mastermind.model.engine import Engine, Listener
from mastermind.model.problem import Problem


class CpSat(Engine):
    def codes(self, problem: Problem, deadline: Deadline) -> Generator[Code, None, None]:
        search = self._search(Conditions.of(problem, CpModel()))
        with closing(search.every(deadline)) as solutions:
            for solution in solutions:
                yield _code(problem.board, solution)

    def find(self, problem: Problem, deadline: Deadline) -> Code | None:
        solution = self._search(self._model_of(problem)).first(deadline)
        return _code(problem.board, solution) if solution else None

    def for_one_game(self) -> Engine:
        return _Switched(self.listener)

    def _model_of(self, problem: Problem) -> Conditions:
        return Conditions.of(problem, CpModel())

    def _search(self, conditions: Conditions) -> Search:
        """A search whose solutions give, for each peg, the index of its colour in the palette."""
        assert conditions.secret is not None
        board, pegs = conditions.secret.board, conditions.secret.peg
        places = [LinearExpr.weighted_sum(list(peg.values()), range(len(peg))) for peg in pegs]
        return Search(conditions.model, places, self.listener, relaxed=board.rule.second is None)


def _code(board: Board, places: Values) -> Code:
    return tuple([board.colors[place] for place in places])


class _Switched(CpSat):
    """One model for many questions. Each constraint is half-reified on an indicator that turns it on.

    An indicator is fixed through its domain rather than assumed, so that presolve drops what is off.
    """

    def __init__(self, listener: Listener | None) -> None:
        super().__init__(listener)
        self._conditions: Conditions | None = None
        self._indicators: dict[Constraint, IntVar] = {}

    def fewest_wrong(self, problem: Problem, known: int, deadline: Deadline) -> int | None:
        """Solves a MaxSAT problem: leaves the turns' indicators free and minimises how many are false."""
        conditions = self._model_of(problem.without_turns())
        right = [self._indicator(conditions, turn) for turn in problem.turns]
        _set_domains(right, 0, 1)
        model, wrong = conditions.model.clone(), len(right) - LinearExpr.sum(right)
        model.add(wrong >= known)
        model.minimize(wrong)
        solution = Search(model, [wrong], self.listener).best(deadline)
        return solution[0] if solution else None

    def _model_of(self, problem: Problem) -> Conditions:
        if self._conditions is None:
            model = CpModel()
            self._conditions = Conditions(model, Secret(model, problem.board))
        needed = [self._indicator(self._conditions, constraint) for constraint in problem.constraints()]
        _set_domains(self._indicators.values(), 0, 0)
        _set_domains(needed, 1, 1)
        return self._conditions

    def _indicator(self, conditions: Conditions, constraint: Constraint) -> IntVar:
        if constraint not in self._indicators:
            indicator = conditions.model.new_bool_var(f"clue[{len(self._indicators) + 1}]")
            conditions.require(constraint, only_if=[indicator])
            self._indicators[constraint] = indicator
        return self._indicators[constraint]


def _set_domains(indicators: Iterable[IntVar], low: int, high: int) -> None:
    for indicator in indicators:
        indicator.proto.domain[0], indicator.proto.domain[1] = low, high
