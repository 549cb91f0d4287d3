"""The CPU time to set puzzles: a graded booklet against an ungraded one, and single hard puzzles."""

import statistics

from measure import MASTERMIND, measure, row

LOCK = "--pegs 3 --colors 0-9"
GRADED = "--difficulty easy,medium,hard --count 10 --format html"
UNGRADED = "--count 30 --format html"
BOOKLETS = {
    "Three digits": LOCK.split(),
    "Three different digits": [*LOCK.split(), "--no-repeats"],
    "Three digits, the first odd": [*LOCK.split(), "--given", "The first digit is odd"],
}
SINGLES = {
    "Four digits": "--pegs 4 --colors 0-9",
    "Four different digits": "--pegs 4 --colors 0-9 --no-repeats",
    "Classic": "--game classic",
}


def seconds(flags: list[str], seeds: range) -> list[float]:
    return [measure(*MASTERMIND, "puzzle", *flags, "--answer", "--seed", seed).cpu for seed in seeds]


if __name__ == "__main__":
    row("A booklet of 30", "Ungraded", "Ten of each grade", "Ratio (target: 2)")
    for name, board in BOOKLETS.items():
        ungraded, graded = (
            statistics.mean(seconds([*board, *flags.split()], range(101, 106)))
            for flags in (UNGRADED, GRADED)
        )
        row(name, f"{ungraded:.1f} s", f"{graded:.1f} s", f"{graded / ungraded:.1f}")
    row("One hard puzzle", "Median (target: 1 s)", "Slowest")
    for name, flags in SINGLES.items():
        times = seconds([*flags.split(), "--difficulty", "hard"], range(101, 121))
        row(name, f"{statistics.median(times):.2f} s", f"{max(times):.2f} s")
