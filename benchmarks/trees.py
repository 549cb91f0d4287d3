"""Whole 5x8 trees, beside `mmstrat` if its binary is given, and else beside plain NumPy."""

import argparse
import time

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
    row("Strategy", "Total", "Ours", "mmstrat" if options.peer else "NumPy", "Ratio")
    for name, peer_name in PEER_NAMES.items():
        own = min(ours("evaluate", "--game", "super", "--strategy", name) for _ in range(3))
        if options.peer:
            other = min(
                measure(options.peer, "-S", "-q", "-r", "p5c8r", "-s", peer_name).cpu for _ in range(3)
            )
        else:
            other = numpy_seconds(name)
        row(f"`{name}`", own.result["total"], f"{own.cpu:.2f} s", f"{other:.2f} s", f"{own.cpu / other:.2f}")
    if options.large:
        own = ours("evaluate", "--pegs", 6, "--colors", 9, "--strategy", "entropy")
        print(f"6x9 entropy: average {own.result['average']:.4f}, {own.cpu:.0f} s, {own.megabytes:.0f} MB")
