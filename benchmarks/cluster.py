"""What it costs that a cluster's workers share no table: one proof on two threads, and on two workers."""

import argparse
import time

from distributed import Client, LocalCluster
from measure import ours, row


def workers_cpu(client: Client) -> float:
    return sum(client.run(time.process_time).values())


def compared(threads: float, workers: float) -> tuple[str, ...]:
    return f"{threads:.0f} s", f"{workers:.0f} s", f"{workers / threads:.1f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", default=["4x8", "4x9"])
    boards = parser.parse_args().boards
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
        client, on_cluster = cluster.get_client(), ("--cluster", cluster.scheduler_address)
        ours("optimize", *on_cluster)  # warms the cache and the workers
        row("Board", "Threads, CPU", "Workers, CPU", "Ratio", "Threads, wall", "Workers, wall", "Ratio")
        for board in boards:
            pegs, colors = board.split("x")
            proof = ("optimize", "--pegs", pegs, "--colors", colors)
            threads = ours(*proof, jobs=2)
            before = workers_cpu(client)
            workers = ours(*proof, *on_cluster)
            assert workers.result["total"] == threads.result["total"]
            cpu = workers_cpu(client) - before
            row(board, *compared(threads.cpu, cpu), *compared(threads.wall, workers.wall))
