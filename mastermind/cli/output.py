"""What every command gives back beside its results: an exit code, and notes on standard error."""

import sys
from collections.abc import Iterable
from enum import IntEnum


class Exit(IntEnum):
    FINE = 0
    CONTRADICTION = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    FAULT = 70
    INTERRUPTED = 130

    @staticmethod
    def worst(codes: Iterable["Exit"]) -> "Exit":
        """The gravest of these codes, which is that of a whole batch."""
        order = [Exit.BAD_INPUT, Exit.CONTRADICTION, Exit.UNDECIDED, Exit.FINE]
        return min(codes, key=order.index, default=Exit.FINE)


def note(text: str) -> None:
    """Prints a line on standard error, after all that was printed on standard output."""
    sys.stdout.flush()
    print(text, file=sys.stderr)


def note_all(lines: Iterable[str]) -> None:
    for line in lines:
        note(line)


def print_all(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)
