"""The record of a search's finished subproblems, from which a killed run resumes."""

import json
from pathlib import Path

from mastermind.errors import InputError, quoted
from mastermind.files import cause_of
from mastermind.search.subproblem import Goal, Outcome, Subproblem
from mastermind.strategy.trees import branch

_Key = tuple[int, int, str, int]  # a subproblem without its budget


class Checkpoint:
    """One JSON line for each subproblem, after one that names the search. With no path it keeps nothing."""

    def __init__(self, path: Path | None, goal: Goal) -> None:
        self._outcomes: dict[_Key, Outcome] = {}
        self._path = path
        header = json.dumps({"mastermind_checkpoint": 1, **goal._asdict(), "board": str(goal.board)})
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
            key = int(width), int(opening), str(score), int(reply)
            if node or key not in self._outcomes or not self._outcomes[key].node:  # a tree outweighs a floor
                self._outcomes[key] = Outcome(int(total), node)
        except (ValueError, TypeError, RecursionError) as error:
            raise InputError(f"line {number} of {quoted(self._path, 200)} is damaged: delete it") from error

    def recall(self, subproblem: Subproblem) -> Outcome | None:
        """A floor that was recorded answers only for budgets up to it."""
        outcome = self._outcomes.get(_key(subproblem))
        return outcome if outcome and (outcome.node or outcome.total >= subproblem.budget) else None

    def record(self, subproblem: Subproblem, outcome: Outcome) -> None:
        if self._path and not outcome.was_cut_short:
            self._append(json.dumps([*_key(subproblem), outcome.total, outcome.node], separators=(",", ":")))

    def _append(self, line: str) -> None:
        assert self._path is not None
        try:
            with self._path.open("a") as file:
                file.write(f"{line}\n")
        except OSError as error:
            raise InputError(f"cannot write {quoted(self._path, 200)}: {cause_of(error)}") from error


def _key(subproblem: Subproblem) -> _Key:
    return subproblem.width, subproblem.opening, branch(subproblem.score), subproblem.reply
