"""A fault that repeats is printed a few times, and then counted."""

import re
from collections import Counter
from collections.abc import Iterator

from mastermind.logs.records import Diagnostic

FEW = 5


def kind_of(found: Diagnostic) -> str:
    """What is left of a finding without its quotations, codes and numbers."""
    return found.code + re.sub(r"'.*'|\[.*]|\d+", "", found.message)


class Repeats:
    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()
        self._first: dict[str, Diagnostic] = {}

    def admits(self, found: Diagnostic) -> bool:
        kind = kind_of(found)
        self._seen[kind] += 1
        self._first.setdefault(kind, found)
        return self._seen[kind] <= FEW

    def counted(self) -> Iterator[str]:
        for kind, times in self._seen.items():
            if times > FEW:
                code, severity, *_ = self._first[kind]
                yield f"Not listed: {times - FEW:,} more of the {severity} {code}."
