"""The record of a search's finished subproblems, from which a killed run resumes."""

import json
import threading
from pathlib import Path
from typing import Any

from mastermind.errors import InputError, quoted
from mastermind.files import cause_of
from mastermind.strategy.trees import Node

Task = tuple[int, int, str, int]  # width, opening, its score, reply
# A subproblem's total with its tree; or, with None, a budget that it cannot get under.
Outcome = tuple[int, Node | None]


class Checkpoint:
    """One JSON line for each subproblem, after one that names the search. With no path it keeps nothing."""

    def __init__(self, path: Path | None, search: dict[str, Any]) -> None:
        self.outcomes: dict[Task, Outcome] = {}
        self._path = path
        self._lock = threading.Lock()
        header = json.dumps({"mastermind_checkpoint": 1, **search})
        if path and not self._load(path, header):
            self._append(header)

    def _load(self, path: Path, header: str) -> bool:
        try:
            if not path.exists() or not path.stat().st_size:
                return False
            with path.open("r+b") as file:
                if file.readline(len(header) + 2).replace(b"\r", b"") != f"{header}\n".encode():
                    raise InputError(
                        f"{quoted(path, 200)} is no checkpoint of this search: name another file"
                    )
                for number, line in enumerate(file, 2):
                    if line.endswith(b"\n"):
                        self._restore(line, number)
                    else:  # cut off by a kill; its subproblem is solved again
                        file.truncate(file.tell() - len(line))
        except OSError as error:
            raise InputError(f"cannot use {quoted(path, 200)}: {cause_of(error)}") from error
        return True

    def _restore(self, line: bytes, number: int) -> None:
        try:
            width, opening, score, reply, total, node = json.loads(line)
            self.outcomes[int(width), int(opening), str(score), int(reply)] = int(total), node
        except (ValueError, TypeError, RecursionError) as error:
            raise InputError(f"line {number} of {quoted(self._path, 200)} is damaged: delete it") from error

    def record(self, task: Task, outcome: Outcome) -> None:
        if self._path:
            self._append(json.dumps([*task, *outcome], separators=(",", ":")))

    def _append(self, line: str) -> None:
        assert self._path is not None
        try:
            with self._lock, self._path.open("a") as file:
                file.write(f"{line}\n")
        except OSError as error:
            raise InputError(f"cannot write {quoted(self._path, 200)}: {cause_of(error)}") from error
