"""What the benchmarks share: running a whole process, and measuring it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from typing import Any, NamedTuple

MASTERMIND = [sys.executable, "-m", "mastermind"]


class Usage(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    last_line: str

    @property
    def result(self) -> Any:
        return json.loads(self.last_line)


def measure(*command: object, typed: str = "") -> Usage:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile("w+") as keyboard:
        keyboard.write(typed)
        keyboard.seek(0)
        start = time.perf_counter()
        child = subprocess.Popen([str(word) for word in command], stdin=keyboard, stdout=output)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        wall = time.perf_counter() - start
        if child.returncode not in (0, 1):
            raise SystemExit(f"{command} exited with {child.returncode}")
        output.seek(max(output.seek(0, os.SEEK_END) - 10_000, 0))
        last_line = output.read().decode(errors="replace").strip().rpartition("\n")[2]
    return Usage(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024, last_line)


def ours(*args: object, jobs: int = 1) -> Usage:
    return measure(*MASTERMIND, *args, "--jobs", jobs, "--format", "json")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
