"""Proofs of the optimum, beside `mmstrat` if its binary is given."""

import argparse

from measure import measure, ours, row

BOARDS = {
    "3x10": (("--pegs", 3, "--colors", 10), "p3c10r"),
    "5x5": (("--pegs", 5, "--colors", 5), "p5c5r"),
    "4x7": (("--colors", 7), "p4c7r"),
    "Bulls and Cows": (("--game", "bulls-and-cows"), "p4c10n"),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="the mmstrat binary")
    peer = parser.parse_args().peer
    ours("optimize", "--pegs", 3)  # warms the cache
    row("Board", "Total", "Ours", *(("mmstrat", "Ratio") if peer else ()))
    for name, (flags, rules) in BOARDS.items():
        own, versus = ours("optimize", *flags), ()
        assert own.result["proved"]
        if peer:
            other = measure(peer, "-S", "-q", "-r", rules, "-s", "optimal")
            assert other.last_line.startswith(f"{own.result['total']}:"), other.last_line
            versus = f"{other.cpu:.1f} s", f"{own.cpu / other.cpu:.2f}"
        row(name, own.result["total"], f"{own.cpu:.1f} s", *versus)
