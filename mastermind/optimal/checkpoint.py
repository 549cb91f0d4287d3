"""The record of a search's finished subproblems, from which a killed run resumes."""

import hashlib
import json
from pathlib import Path

from mastermind.errors import InputError, cause_of, quoted
from mastermind.files import is_stream, writing
from mastermind.optimal.subproblem import Goal, Outcome, Subproblem
from mastermind.strategy.trees import branch

_Key = tuple[int, int, str, int]  # a subproblem without its budget


class Checkpoint:
    """A line that names the search, then one for each subproblem. With no path it keeps nothing.

    A lower bound cannot be checked without redoing its search. So each record starts with a checksum of
    itself and of the first line, and one that does not match is not believed.
    """

    def __init__(self, path: Path | None, goal: Goal) -> None:
        self.damaged: list[int] = []  # the numbers of the lines that were not believed
        self._outcomes: dict[_Key, Outcome] = {}
        self._path = path
        self._header = json.dumps(
            {
                "mastermind_checkpoint": 1,
                **goal._asdict(),
                "board": goal.board.key if goal.board.has_code_list else str(goal.board),
            }
        )
        if path and is_stream(path):
            raise InputError(f"a checkpoint is read back, so it needs a plain file, not {quoted(path, 200)}")
        if path and not self._load(path):
            self._append(self._header)

    def _load(self, path: Path) -> bool:
        header = f"{self._header}\n".encode()
        try:
            if not path.exists() or not path.stat().st_size:
                return False
            with path.open("r+b") as file:
                if file.readline(len(header) + 1).replace(b"\r", b"") != header:
                    raise InputError(
                        f"{quoted(path, 200)} is no checkpoint of this search: name another file"
                    )
                for number, line in enumerate(file, 2):
                    if line.endswith(b"\n"):
                        self._restore(line.decode(errors="replace").strip(), number)
                    else:  # cut off by a kill; its subproblem is solved again
                        file.truncate(file.tell() - len(line))
        except OSError as error:
            raise InputError(f"cannot use {quoted(path, 200)}: {cause_of(error)}") from error
        return True

    def _restore(self, line: str, number: int) -> None:
        checksum, _, record = line.partition(" ")
        if checksum != self._checksum(record):
            self.damaged.append(number)
            return
        width, opening, score, reply, total, node = json.loads(record)
        key = width, opening, score, reply
        if node or key not in self._outcomes or not self._outcomes[key].node:  # a bound never replaces a tree
            self._outcomes[key] = Outcome(total, node)

    def _checksum(self, record: str) -> str:
        return hashlib.blake2b(f"{self._header}{record}".encode(), digest_size=8).hexdigest()

    def recall(self, subproblem: Subproblem) -> Outcome | None:
        """The recorded outcome, if it is a subtree or a lower bound that reaches this budget."""
        outcome = self._outcomes.get(_key(subproblem))
        return outcome if outcome and (outcome.node or outcome.total >= subproblem.budget) else None

    def record(self, subproblem: Subproblem, outcome: Outcome) -> None:
        if self._path and not outcome.was_cut_short:
            record = json.dumps([*_key(subproblem), outcome.total, outcome.node], separators=(",", ":"))
            self._append(f"{self._checksum(record)} {record}")

    def _append(self, line: str) -> None:
        assert self._path is not None
        with writing(self._path), self._path.open("a") as file:
            file.write(f"{line}\n")


def _key(subproblem: Subproblem) -> _Key:
    return subproblem.width, subproblem.opening, branch(subproblem.score), subproblem.reply
