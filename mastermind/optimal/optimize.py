"""Running the search for the best tree within a time limit and a cap on memory."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mastermind.cluster import cluster_at
from mastermind.deadline import Deadline
from mastermind.errors import InputError
from mastermind.files import OutputFile
from mastermind.game import Board
from mastermind.notation.words import plural
from mastermind.optimal.checkpoint import Checkpoint
from mastermind.optimal.subproblem import Goal
from mastermind.pools import threads
from mastermind.strategy.evaluation import Evaluation
from mastermind.strategy.greedy import KERNEL_PEGS
from mastermind.strategy.treefiles import replay, tree_bytes
from mastermind.strategy.trees import Node, Tree
from mastermind.strategy.workers import LOADING_KERNELS, Progress, Stopped, Workers, no_progress

if TYPE_CHECKING:
    from mastermind.optimal.passes import Passes, SolveAll
    from mastermind.optimal.searcher import Searcher

MOST_CODES = 2**18
_RESERVED_GB = 0.6  # the interpreter, the compiler and the trees
_FIRST_TREE_SECONDS = 3e-7  # on one core, times the pegs and the codes to the power 1.5: a rough fit


class Optimum(NamedTuple):
    """The best tree found. With none, `proved` means that none exists within the limit on guesses."""

    best: Evaluation | None
    proved: bool
    floor: int | None  # a proved lower bound on the total; None if there is no tree
    interrupted: bool


def optimize(
    board: Board,
    *,
    max_guesses: int | None = None,
    consistent_only: bool = False,
    width: int | None = None,
    time_limit: float | None = None,
    memory_gb: float = 4,
    checkpoint: Path | None = None,
    destination: OutputFile | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress = no_progress,
    warn: Callable[[str], None] | None = None,
) -> Optimum:
    """Ctrl-C, like the time limit, ends the search with the best tree so far.

    `destination` is rewritten at each improvement, so that a kill loses nothing.
    """
    if checkpoint and destination and checkpoint.resolve() == destination.path.resolve():
        raise InputError("--save-tree and --checkpoint need a file each")
    goal, workers = Goal(board, max_guesses, consistent_only), Workers()
    table_bytes = _transposition_table_bytes(goal, memory_gb, jobs)
    seconds = round(_FIRST_TREE_SECONDS * board.pegs * board.size**1.5)
    if warn and time_limit and seconds > time_limit:
        warn(f"The time limit starts only with the first tree, which takes about {seconds} s of one core.")
    progress(LOADING_KERNELS, 0, 0)
    from mastermind.optimal.passes import Passes
    from mastermind.optimal.searcher import Searcher

    def keep(root: Node) -> None:
        if destination:
            destination.write(tree_bytes(Tree(board, root, Counter()), destination.path))

    records = Checkpoint(checkpoint, goal)
    if warn and (damaged := records.damaged):
        count = plural(len(damaged), "damaged record")
        warn(
            f"The checkpoint has {count}, first on line {damaged[0]}. What it cannot vouch for is done again."
        )
    searcher, interrupted = Searcher(goal, table_bytes, workers), False
    with _solving(searcher, table_bytes, jobs, cluster) as solve_all:
        passes = Passes(searcher, solve_all, records, progress, keep)
        try:
            with suppress(Stopped):
                workers.run(passes.start)  # outside the limit, so that there is a tree to return
                workers.run(partial(passes.search, width), Deadline(time_limit or math.inf))
        except KeyboardInterrupt:
            if not passes.best:
                raise
            interrupted = True
    return _conclusion(board, passes, width is None, interrupted)


def _conclusion(board: Board, passes: "Passes", is_complete: bool, interrupted: bool) -> Optimum:
    """Replays the best tree against every secret. It is proved optimal if its total meets the lower bound."""
    if not passes.best:
        return Optimum(None, is_complete and passes.floor >= passes.total, None, interrupted)
    best = Evaluation.of(replay(board, passes.best.root))
    if best.total != passes.total or best.total < passes.floor:
        raise AssertionError(
            f"the tree totals {best.total}; the search says {passes.floor} to {passes.total}"
        )
    return Optimum(best, is_complete and best.total == passes.floor, passes.floor, interrupted)


def _transposition_table_bytes(goal: Goal, memory_gb: float, jobs: int) -> int:
    board = goal.board
    if board.lies.most:
        raise InputError("with --lies, optimize needs --max-guesses and --save-book; evaluate needs neither")
    if board.size > MOST_CODES or board.pegs > KERNEL_PEGS:
        raise InputError(
            f"optimize takes boards of at most {MOST_CODES:,} codes and {KERNEL_PEGS} pegs, and this one has "
            f"{board.size:.3g} and {board.pegs}: try evaluate --strategy best --sample 100"
        )
    bytes_per_code = len(board.colors) * board.pegs**2 + 16 * goal.levels * (jobs + 1) + 4000
    needed = _RESERVED_GB + board.size * bytes_per_code / 1e9
    if memory_gb < needed + 0.01:
        raise InputError(f"this search needs {needed + 0.1:.1f} GB at least: raise --memory")
    return int((memory_gb - needed) * 1e9)


@contextmanager
def _solving(searcher: "Searcher", table_bytes: int, jobs: int, cluster: str | None) -> Iterator["SolveAll"]:
    from mastermind.optimal.distributed import dismiss_worker, solve_in_bundles

    if cluster is None:
        with threads(jobs) as pool:
            yield partial(pool.as_done, searcher.solve)
    else:
        with cluster_at(cluster, partial(dismiss_worker, searcher.goal, table_bytes)) as pool:
            yield partial(solve_in_bundles, pool, searcher.goal, table_bytes)
