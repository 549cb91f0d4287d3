"""Running the search for the best tree within a time limit and a cap on memory."""

import math
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mastermind.deadline import Deadline
from mastermind.errors import InputError
from mastermind.game import Board
from mastermind.strategy.evaluation import Evaluation
from mastermind.strategy.greedy import KERNEL_PEGS
from mastermind.strategy.treefiles import replay, save_tree
from mastermind.strategy.trees import Node, Tree
from mastermind.strategy.workers import Progress, Stopped, Workers, no_progress

MOST_CODES = 2**18
_RESERVED_GB = 0.6  # the interpreter, the compiler and the trees


class Optimum(NamedTuple):
    """The best tree found. With none, `proved` means that none exists within the limit on guesses."""

    best: Evaluation | None
    proved: bool
    interrupted: bool = False


def optimize(
    board: Board,
    *,
    max_guesses: int | None = None,
    consistent_only: bool = False,
    width: int | None = None,
    time_limit: float | None = None,
    memory_gb: float = 4,
    checkpoint: Path | None = None,
    destination: Path | None = None,
    jobs: int = 1,
    progress: Progress = no_progress,
) -> Optimum:
    """Ctrl-C, like the time limit, ends the search with the best tree so far.

    `destination` is rewritten at each improvement, so that a kill loses nothing.
    """
    if checkpoint and destination and checkpoint.resolve() == destination.resolve():
        raise InputError("--save-tree and --checkpoint need a file each")
    if board.lies.most:
        raise InputError("optimize takes every score to be true: try evaluate --lies")
    if board.size > MOST_CODES or board.pegs > KERNEL_PEGS:
        raise InputError(
            f"optimize takes boards of at most {MOST_CODES:,} codes and {KERNEL_PEGS} pegs, and this one has "
            f"{board.size:.3g} and {board.pegs}: try evaluate --strategy best --sample 100"
        )
    from mastermind.search.passes import Passes
    from mastermind.search.subproblem import Goal

    goal, workers = Goal(board, max_guesses, consistent_only), Workers(jobs)
    needed = (
        _RESERVED_GB + board.size * (len(board.colors) * board.pegs**2 + 16 * goal.levels * jobs + 4000) / 1e9
    )
    if memory_gb < needed + 0.01:
        raise InputError(f"this search needs {needed + 0.1:.1f} GB at least: raise --memory")

    def keep(root: Node) -> None:
        if destination:
            save_tree(Tree(board, root, Counter()), destination)

    passes = Passes(goal, workers, int((memory_gb - needed) * 1e9), checkpoint, progress, keep)
    interrupted = False
    try:
        with suppress(Stopped):
            workers.run(passes.start)  # outside the limit, so that there is a tree to return
            workers.run(lambda: passes.search(width), Deadline(time_limit or math.inf))
    except KeyboardInterrupt:
        if not passes.best:
            raise
        interrupted = True
    best = passes.best and Evaluation.of(replay(board, passes.best.node))
    return Optimum(best, passes.complete, interrupted)
