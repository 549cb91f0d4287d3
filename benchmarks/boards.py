"""How well and how quickly `best` plays, from small boards to the largest. Name boards to run only those."""

import sys

from measure import ours, row

GAMES = {
    "4x10": None,
    "5x8": None,
    "8x12": 100,
    "12x12": 40,
    "16x16": 20,
    "24x24": 20,
    "40x20": 3,
    "64x64": 2,
}

if __name__ == "__main__":
    row("Board", "Secrets", "Average", "Worst", "Slowest move")
    for board in sys.argv[1:] or GAMES:
        pegs, colors = board.split("x")
        sample = ("--sample", GAMES[board]) if GAMES[board] else ()
        result = ours("evaluate", "--pegs", pegs, "--colors", colors, "--seed", 1, *sample).result
        average = (
            f"{result['average']:.2f} ± {result['standard_error']:.2f}"
            if sample
            else f"{result['average']:.4f}"
        )
        row(board, GAMES[board] or "all", average, result["worst"], f"{result['slowest_move']:.2f} s")
