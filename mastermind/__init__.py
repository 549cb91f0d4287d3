"""Play, solve and check Mastermind on a CP-SAT model.

>>> import mastermind
>>> mastermind.score("1234", "1122")
Score(exact=1, near=1)

The names in `__all__` are the public API; every submodule is private. Each loads when first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mastermind.api.functions import (
        build_model,
        check,
        check_file,
        count,
        evaluate,
        explain,
        next_guess,
        puzzle,
        query,
        read,
        review,
        score,
        solve,
    )
    from mastermind.api.game import Game
    from mastermind.errors import InputError, OutOfTime
    from mastermind.game import Board, Code, Score, Turn
    from mastermind.model.cpsat.student import Model
    from mastermind.reports.report import Report
    from mastermind.strategy.evaluation import Evaluation
    from mastermind.strategy.position import Position
    from mastermind.strategy.treefiles import load_tree, save_tree
    from mastermind.strategy.trees import Tree

__all__ = [
    "Board",
    "Code",
    "Evaluation",
    "Game",
    "InputError",
    "Model",
    "OutOfTime",
    "Position",
    "Report",
    "Score",
    "Tree",
    "Turn",
    "build_model",
    "check",
    "check_file",
    "count",
    "evaluate",
    "explain",
    "load_tree",
    "next_guess",
    "puzzle",
    "query",
    "read",
    "review",
    "save_tree",
    "score",
    "solve",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in __all__:
            for module in ("errors", "game", "api.functions", "strategy.treefiles", "model.cpsat.student"):
                if hasattr(home := import_module(f"mastermind.{module}"), name):
                    globals()[name] = getattr(home, name)
                    return globals()[name]
        raise AttributeError(f"module 'mastermind' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
