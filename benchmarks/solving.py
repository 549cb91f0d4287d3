"""Whole `check` processes on boards that cannot be listed, with random clues."""

import json
import statistics
import tempfile
from pathlib import Path
from random import Random

from measure import ours, row

from mastermind import Board

if __name__ == "__main__":
    row("Board", "Clues", "Median", "Slowest", "Verdicts")
    for board, clues in ((Board(16, 16), 26), (Board(16, "0-9", scoring="exact-only"), 40)):
        runs = []
        for rng in map(Random, range(7)):
            secret, guesses = board.random_code(rng), [board.random_code(rng) for _ in range(clues)]
            game = {
                "board": {"pegs": board.pegs, "colors": board.colors, "scoring": board.scoring},
                "turns": [[guess, board.score(secret, guess)] for guess in guesses],
            }
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "game").write_text(json.dumps(game))
                runs.append(ours("check", folder))
        times, verdicts = [run.wall for run in runs], sorted({run.result["verdict"] for run in runs})
        row(board, clues, f"{statistics.median(times):.1f} s", f"{max(times):.1f} s", ", ".join(verdicts))
