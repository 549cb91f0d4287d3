"""A number of codes: exact, or a lower bound, which may come with an estimate."""

from typing import NamedTuple, Self


class Estimate(NamedTuple):
    value: int
    error: int  # the standard error

    def __str__(self) -> str:
        return f"{rough(self.value)} +/- {max(self.error / self.value, 0.01):.0%}"


class Count(NamedTuple):
    """A number of codes. It is a lower bound unless `exact`."""

    value: int
    exact: bool = True

    @property
    def estimate(self) -> Estimate | None:
        return None

    def at_least(self, found: int) -> "Count":
        """This count, raised to `found` if that is larger."""
        return self if found <= self.value else Count(found, self.exact)

    def __str__(self) -> str:
        return f"{self.value:,}" if self.exact else f"at least {self.value:,}"


class Estimated(Count):
    """A lower bound with an estimate beside it. It unpacks into two values, as any count does."""

    _estimate: Estimate

    def __new__(cls, least: int, estimate: Estimate) -> Self:
        count = super().__new__(cls, least, exact=False)
        count._estimate = estimate._replace(value=max(estimate.value, least))
        return count

    def __getnewargs__(self) -> tuple[int, Estimate]:
        return self.value, self._estimate

    @property
    def estimate(self) -> Estimate:
        return self._estimate

    def at_least(self, found: int) -> "Estimated":
        return Estimated(max(found, self.value), self._estimate)


def rough(number: int) -> str:
    """The number to three significant digits, which is more precision than an estimate has."""
    return f"{float(f'{number:.3g}'):,.0f}" if number < 10**12 else f"{number:.2e}".replace("e+", "e")
