"""What it costs that a cluster's workers share no table: one proof on two threads, and on two workers."""

import argparse

from distributed import LocalCluster
from measure import ours, row

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", nargs="?", default="4x9")
    pegs, colors = parser.parse_args().board.split("x")
    proof = ("optimize", "--pegs", pegs, "--colors", colors)
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
        on_cluster = ("--cluster", cluster.scheduler_address)
        ours("optimize", *on_cluster)  # warms the cache and the workers
        runs = {
            "One thread": ours(*proof),
            "Two threads": ours(*proof, jobs=2),
            "Two workers": ours(*proof, *on_cluster),
        }
    row("On", "Total", "Wall time")
    for name, usage in runs.items():
        row(name, usage.result["total"], f"{usage.wall:.0f} s")
