"""How well and how quickly `best` plays, from small boards to the largest. Name boards to run only those."""

import sys

from measure import ours, row

GAMES = {
    "4x10": None,
    "5x8": None,
    "6x12": 1000,
    "7x9": 1000,
    "8x7": 1000,
    "7x10": 1000,
    "8x8": 1000,
    "8x12": 100,
    "12x12": 40,
    "16x16": 20,
    "24x24": 10,
    "40x20": 20,
    "64x64": 10,
}

if __name__ == "__main__":
    row("Board", "Secrets", "Average", "Worst", "Slowest move")
    for board in sys.argv[1:] or GAMES:
        pegs, colors = board.split("x")
        games = GAMES[board]
        sample = ("--sample", games) if games else ()
        result = ours("evaluate", "--pegs", pegs, "--colors", colors, "--seed", 1, *sample).result
        average = f"{result['average']:.4f}"
        if games:
            digits = 3 if games >= 1000 else 2
            average = f"{result['average']:.{digits}f} ± {result['standard_error']:.{digits}f}"
        row(board, games or "all", average, result["worst"], f"{result['slowest_move']:.2f} s")
