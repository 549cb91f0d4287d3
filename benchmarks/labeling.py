"""`mastermind prolog --cpsat` beside plain SWI-Prolog, on the models of labeling.pl. Whole processes."""

import subprocess
import sys
import time
from pathlib import Path

from measure import MASTERMIND, row

MODELS = Path(__file__).with_suffix(".pl")
GOALS = (
    *(
        "mastermind(8,12,7)",
        "mastermind(12,12,9)",
        "mastermind(16,16,10)",
        "magic(7)",
        "golomb(9)",
        "job_shop(6)",
    ),
    *("knapsack(40)", "tour(14)", "pigeons(11)", "langford(16)", "queens(30)", "all_queens(9)", "money"),
)
LIMIT = 30  # seconds


def seconds(*command: object) -> float:
    start = time.perf_counter()
    try:
        subprocess.run(list(map(str, command)), stdin=subprocess.DEVNULL, timeout=LIMIT, check=True)
    except subprocess.TimeoutExpired:
        return LIMIT
    return time.perf_counter() - start


row("Goal", "clpfd", "`--cpsat`", "Ratio")
for goal in sys.argv[1:] or GOALS:
    plain = seconds("swipl", "-q", "-g", goal, "-t", "halt", MODELS)
    helped = seconds(*MASTERMIND, "prolog", MODELS, "--cpsat", "--goal", goal)
    times = (f"over {LIMIT}" if taken == LIMIT else f"{taken:.1f}" for taken in (plain, helped))
    row(f"`{goal}`", *times, f"{'under ' * (plain == LIMIT)}{helped / plain:.2f}" if helped < LIMIT else "")
