"""Means and rates with their errors, and how they are shown."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

_Z = NormalDist().inv_cdf(0.975)


@dataclass
class Mean:
    """A running mean with its standard error. It takes one value for each game, since turns are not
    independent.
    """

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.count, self.total, self.squares = self.count + 1, self.total + value, self.squares + value**2

    @property
    def value(self) -> float | None:
        return self.total / self.count if self.count else None

    @property
    def error(self) -> float | None:
        if self.count < 2:
            return None
        return math.sqrt(max(self.squares - self.total**2 / self.count, 0) / (self.count - 1) / self.count)


def win_rate(won: int, games: int) -> dict[str, float | None]:
    """The share of games won, with Wilson's 95% interval."""
    if not games:
        return dict.fromkeys(("win_rate", "win_rate_low", "win_rate_high"))
    middle = (won + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * math.sqrt(won * (games - won) / games + _Z**2 / 4) / (games + _Z**2)
    return {
        "win_rate": won / games,
        "win_rate_low": max(middle - reach, 0.0),
        "win_rate_high": min(middle + reach, 1.0),
    }


def rate_of(fields: Mapping[str, Any]) -> str:
    """The fields of `win_rate` as in `80% (49-94%)`."""
    if fields["win_rate"] is None:
        return "-"
    return f"{fields['win_rate']:.0%} ({100 * fields['win_rate_low']:.0f}-{fields['win_rate_high']:.0%})"


def shown(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


def with_error(mean: Mean, form: str) -> str:
    return shown(mean.value, form) + ("" if mean.error is None else f" ({mean.error:{form}})")
