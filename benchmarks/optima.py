"""The optimum of each board that is proved in time. A row of colours ends at its first board that is not."""

import argparse

from measure import ours, row

_GROWTH = 5  # at least, from one board of a row to the next, once a proof takes minutes


def prove_row(pegs: int, repeats: bool, colors: range, seconds: float) -> None:
    for count in colors:
        if not repeats and count < pegs:
            continue
        rule = "--repeats" if repeats else "--no-repeats"
        run = ours("optimize", "--pegs", pegs, "--colors", count, rule, "--time-limit", seconds)
        found = run.result
        total = found["total"] if found["proved"] else f"{found['lower_bound']} to {found['total']}"
        row(f"{pegs}x{count}", rule, total, f"{run.cpu:.0f} s")
        if not found["proved"] or run.cpu * _GROWTH > seconds:
            return


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600, help="the time limit for a board")
    seconds = parser.parse_args().seconds
    for repeats in (True, False):
        for pegs in range(2, 9):
            prove_row(pegs, repeats, range(2, 13), seconds)
