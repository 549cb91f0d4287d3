"""Runs CP-SAT in a thread, so that solutions come lazily and Ctrl-C works."""

import threading
import weakref
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from queue import Empty, Queue
from typing import Any

from ortools.sat.python import cp_model

from mastermind.deadline import Deadline
from mastermind.errors import InputError, OutOfTime
from mastermind.model.engine import Listener, Run

Values = tuple[int, ...]

_POLL_SECONDS = 0.05  # on Windows, a wait without a timeout ignores Ctrl-C


class Search:
    """A model, and the expressions whose values make a solution."""

    def __init__(
        self, model: cp_model.CpModel, shown: Sequence[Any], listener: Listener | None, relaxed: bool = False
    ) -> None:
        """`relaxed` adds the LP relaxation, which pays when exact matches are all that is known."""
        self._model, self._shown, self._listener = model, shown, listener
        self._solver = cp_model.CpSolver()
        parameters = self._solver.parameters
        parameters.num_workers = 1  # several workers lose solutions, and still report OPTIMAL
        parameters.catch_sigint_signal = False  # its handler ignores one Ctrl-C and crashes on the next
        parameters.random_seed = 0
        parameters.linearization_level = int(relaxed)
        # On these models probing and symmetry detection take longer than the search that they save.
        parameters.cp_model_probing_level = 0
        parameters.symmetry_level = 0
        if model.proto.search_strategy:
            parameters.search_branching = cp_model.FIXED_SEARCH
            parameters.cp_model_presolve = False  # it may negate a variable, reversing the value order

    def every(self, deadline: Deadline) -> Generator[Values, None, None]:
        self._solver.parameters.enumerate_all_solutions = True
        return self._solutions(deadline)

    def first(self, deadline: Deadline) -> Values | None:
        with closing(self._solutions(deadline)) as solutions:
            return next(solutions, None)

    def best(self, deadline: Deadline) -> Values | None:
        """The optimal solution under the model's objective, which is the last that the solver reports."""
        return [None, *self._solutions(deadline)][-1]

    def _solutions(self, deadline: Deadline) -> Generator[Values, None, None]:
        deadline.check()
        self._solver.parameters.max_deterministic_time = deadline.effort
        worker = _Worker(self._model, self._solver, self._shown)
        thread = threading.Thread(target=worker.solve, daemon=True)
        thread.start()
        # This also runs at exit: a solver that outlived Python, under a half-used iterator, would abort it.
        stop = weakref.finalize(self, worker.stop, thread)
        try:
            while isinstance(answer := worker.wait(deadline), tuple):
                yield answer
        finally:
            stop()
            if self._listener:
                self._listener(self._cost())
        if answer is not None:
            raise answer

    def _cost(self) -> Run:
        proto, solver = self._model.proto, self._solver
        size = {"variables": len(proto.variables), "constraints": len(proto.constraints)}
        return Run("cpsat", size, solver.wall_time, solver.num_branches, solver.num_conflicts)


class _Worker(cp_model.CpSolverSolutionCallback):
    """Puts each solution on `answers`, then None if the search finished, or an exception if it did not."""

    def __init__(self, model: cp_model.CpModel, solver: cp_model.CpSolver, shown: Sequence[Any]) -> None:
        super().__init__()
        self.answers: Queue[Values | Exception | None] = Queue(maxsize=256)
        self._model, self._solver, self._shown = model, solver, shown

    def on_solution_callback(self) -> None:
        self.answers.put(tuple([self.value(expression) for expression in self._shown]))

    def solve(self) -> None:
        try:
            status = self._solver.solve(self._model, self)
            if status == cp_model.MODEL_INVALID:
                raise InputError("a constraint's sums and products must fit CP-SAT's 64-bit integers")
            self.answers.put(None if status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) else OutOfTime())
        except Exception as error:  # raised again in the thread that asked
            self.answers.put(error)

    def stop(self, thread: threading.Thread) -> None:
        """Ends the search in this thread, and takes the answers that it may be blocked on."""
        while thread.is_alive():
            self._solver.stop_search()
            with suppress(Empty):
                while True:
                    self.answers.get_nowait()
            thread.join(0.005)

    def wait(self, deadline: Deadline) -> Values | Exception | None:
        """The next answer. The time limit is checked here, not by CP-SAT, as the deadline can be paused."""
        while True:
            deadline.check()
            with suppress(Empty):
                return self.answers.get(timeout=min(deadline.left, _POLL_SECONDS))
