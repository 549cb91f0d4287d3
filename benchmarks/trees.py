"""Whole trees of 5x8 and 5x10 beside `mmstrat`, if its binary is given; else of 5x8 beside plain NumPy."""

import argparse
import time
from itertools import product

import numpy as np
from measure import measure, ours, row
from numpy.typing import NDArray

PEER_NAMES = {"knuth": "minmax", "most-parts": "parts", "entropy": "entropy"}
COSTS = {
    "knuth": lambda sizes: sizes.max(axis=1),
    "most-parts": lambda sizes: -np.count_nonzero(sizes, axis=1),
    "entropy": lambda sizes: (sizes * np.log2(np.maximum(sizes, 1))).sum(axis=1).round(9),
}


def numpy_seconds(name: str) -> float:
    """Every guess against every remaining secret, with no shortcut but for one or two secrets."""
    start = time.process_time()
    columns = np.indices((8,) * 5, np.uint8).reshape(5, -1)
    counts = np.array([(columns == color).sum(axis=0) for color in range(8)], np.uint8)
    guesses = np.arange(columns.shape[1])

    def keys(code: int) -> NDArray[np.uint8]:
        exact = (columns == columns[:, [code]]).sum(axis=0, dtype=np.uint8)
        return 6 * exact + np.minimum(counts, counts[:, [code]]).sum(axis=0, dtype=np.uint8)

    def grow(secrets: NDArray[np.intp]) -> None:
        if len(secrets) > 2:
            sizes = np.zeros((len(guesses), 36), np.int32)
            for secret in secrets:
                sizes[guesses, keys(secret)] += 1
            scores = keys(np.lexsort((-sizes[:, 35], COSTS[name](sizes)))[0])[secrets]
            for key in np.unique(scores):
                grow(secrets[scores == key])

    grow(guesses)
    return time.process_time() - start


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="the mmstrat binary")
    parser.add_argument("--large", action="store_true", help="also the 6x9 entropy tree")
    options = parser.parse_args()
    ours("evaluate", "--colors", 8, "--strategy", "knuth")  # warms the cache
    row("Board", "Strategy", "Total", "Ours", "mmstrat" if options.peer else "NumPy", "Ratio")
    for colors, name in product((8, 10) if options.peer else (8,), PEER_NAMES):
        runs = range(3 if colors == 8 else 1)
        own = min(ours("evaluate", "--pegs", 5, "--colors", colors, "--strategy", name) for _ in runs)
        if options.peer:
            words = "-S", "-q", "-r", f"p5c{colors}r", "-s", PEER_NAMES[name]
            other = min(measure(options.peer, *words).cpu for _ in runs)
        else:
            other = numpy_seconds(name)
        times = f"{own.cpu:.2f} s", f"{other:.2f} s", f"{own.cpu / other:.2f}"
        row(f"5x{colors}", f"`{name}`", own.result["total"], *times)
    if options.large:
        own = ours("evaluate", "--pegs", 6, "--colors", 9, "--strategy", "entropy")
        print(f"6x9 entropy: average {own.result['average']:.4f}, {own.cpu:.0f} s, {own.megabytes:.0f} MB")
