"""`best` against all 1,000,000 secrets of 6x10. It takes so long that `evaluate` itself would refuse."""

from measure import row

import mastermind
from mastermind.strategy import evaluation

if __name__ == "__main__":
    board = mastermind.Board(6, 10)
    evaluation.SLOW_TREE = board.size
    result = mastermind.evaluate("best", board, seed=1)
    row("Total", "Average", "Worst", "Slowest move")
    row(result.total, f"{result.average:.4f}", result.worst, f"{result.slowest_move:.2f} s")
