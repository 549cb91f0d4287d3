"""One rule of the grammar."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple


class Pegs(list[str]):
    """The names of a code's variables, and the colours that they range over."""

    def __init__(self, names: Iterable[str], colors: Sequence[str]) -> None:
        super().__init__(names)
        self.colors = colors


class Production(NamedTuple):
    """In `words` and in its rewordings, each <kind> is a slot for a phrase of that kind.

    `prolog` gets the `Pegs` and the Prolog of each slot. In that of a test, @ stands for what is tested, as
    in `@ #> 5`. In that of a group or a choice, it stands between the members, as in `A@C`. In that of an
    offset, ~ stands for the comparison.
    """

    words: str
    others: str  # patterns over plain words, with ` / ` between two that have slots
    prolog: Callable[..., str]

    @property
    def rewordings(self) -> list[str]:
        return self.others.split(" / ") if self.others else []
