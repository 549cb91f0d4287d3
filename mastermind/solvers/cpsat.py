"""The CP-SAT engine: runs the model in a thread, so that Ctrl-C works and codes come lazily."""

import threading
from collections.abc import Generator
from contextlib import closing, suppress
from queue import Empty, Queue

from ortools.sat.python import cp_model

from mastermind.errors import OutOfTime
from mastermind.game import Board, Code
from mastermind.solvers.model import SecretModel
from mastermind.solvers.protocol import Deadline, Engine, Question


class CpSat(Engine):
    def __init__(self, board: Board, seed: int = 0) -> None:
        self.board = board
        self._seed = seed

    def codes(self, question: Question, deadline: Deadline) -> Generator[Code, None, None]:
        return self._solve(question, deadline, every=True)

    def find(self, question: Question, deadline: Deadline) -> Code | None:
        with closing(self._solve(question, deadline, every=False)) as codes:
            return next(codes, None)

    def _solver(self, every: bool) -> cp_model.CpSolver:
        solver = cp_model.CpSolver()
        parameters = solver.parameters
        parameters.enumerate_all_solutions = every
        parameters.num_workers = 1  # several workers lose solutions, and still report OPTIMAL
        parameters.catch_sigint_signal = False  # its handler swallows one Ctrl-C and dies of the next
        parameters.random_seed = self._seed % 2**31
        # The LP relaxation pays when exact matches are all that is known, and costs otherwise.
        parameters.linearization_level = int(self.board.rule.second is None)
        # On these models probing and symmetry detection take longer than the search that they save.
        parameters.cp_model_probing_level = 0
        parameters.symmetry_level = 0
        return solver

    def _solve(self, question: Question, deadline: Deadline, every: bool) -> Generator[Code, None, None]:
        deadline.check()
        solver = self._solver(every)
        run = _Run(SecretModel(self.board, question), solver)
        solver.parameters.max_time_in_seconds = deadline.left
        thread = threading.Thread(target=run.solve, daemon=True)
        thread.start()
        try:
            while isinstance(answer := run.answers.get(), tuple):
                yield answer
        finally:
            while thread.is_alive():
                solver.stop_search()
                with suppress(Empty):
                    while True:
                        run.answers.get_nowait()
                thread.join(0.005)
        if answer is not None:
            raise answer


class _Run(cp_model.CpSolverSolutionCallback):
    """One solve. `answers` gets each code, then None if that was all of them, or else the reason why not."""

    def __init__(self, secret: SecretModel, solver: cp_model.CpSolver) -> None:
        super().__init__()
        self.answers: Queue[Code | Exception | None] = Queue(maxsize=1024)
        self._secret = secret
        self._solver = solver
        places = range(len(secret.board.colors))
        self._colors = [cp_model.LinearExpr.weighted_sum(list(peg.values()), places) for peg in secret.peg]

    def on_solution_callback(self) -> None:
        colors = self._secret.board.colors
        self.answers.put(tuple([colors[self.value(color)] for color in self._colors]))

    def solve(self) -> None:
        try:
            status = self._solver.solve(self._secret.model, self)
            if status == cp_model.MODEL_INVALID:
                raise RuntimeError(self._secret.model.validate())
            self.answers.put(None if status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) else OutOfTime())
        except Exception as error:  # raised again in the thread that asked
            self.answers.put(error)
