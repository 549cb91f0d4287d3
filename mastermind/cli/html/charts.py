"""Where the marks of a chart go. The template draws them."""

import math
from collections.abc import Mapping
from typing import NamedTuple

WIDTH, HEIGHT, LEFT, BOTTOM, EDGE = 360, 220, 56, 36, 12
# Each line has its own dashes as well as its own colour, so colour vision is never needed.
_PENS = (
    ("#0072b2", "none"), ("#d55e00", "8 4"), ("#009e73", "2 3"),
    ("#cc79a7", "10 3 2 3"), ("#b38600", "14 4"), ("#56a0d3", "2 3 2 3 8 3"),
)  # fmt: skip
_REFERENCE = ("#111", "1 6")
MOST_LINES = len(_PENS)


class Curve(NamedTuple):
    name: str
    points: str
    color: str
    dashes: str


class Chart(NamedTuple):
    lines: list[Curve]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def chart(series: Mapping[str, list[float]], reference: list[float], y_labels: Mapping[float, str]) -> Chart:
    """Lays out a curve for each series of values over the turns 0, 1, 2 and so on, and one for best play.

    The highest of the `y_labels` is the top of the chart.
    """
    most_values = max([len(reference), *map(len, series.values())])
    last_turn = max(most_values - 1, 1)

    def x(turn: int) -> float:
        return round(LEFT + (WIDTH - LEFT - EDGE) * turn / last_turn, 1)

    def y(value: float) -> float:
        """The height on the page, which counts from the top, of a value."""
        return round(HEIGHT - BOTTOM - (HEIGHT - BOTTOM - EDGE) * value / max(y_labels), 1)

    def points(values: list[float]) -> str:
        return " ".join(f"{x(turn)},{y(value)}" for turn, value in enumerate(values))

    curves = [Curve(name, points(values), *pen) for (name, values), pen in zip(series.items(), _PENS)]
    if reference:
        curves.append(Curve("best play", points(reference), *_REFERENCE))
    turns_per_tick = 1 + last_turn // 12  # for about twelve ticks at most
    x_ticks = [(x(turn), str(turn)) for turn in range(0, last_turn + 1, turns_per_tick)]
    y_ticks = [(y(value), label) for value, label in y_labels.items()]
    return Chart(curves, x_ticks, y_ticks)


def power_of_ten_labels(bits: float) -> dict[float, str]:
    """The labels 1, 10, 100 and so on for a logarithmic axis that goes up to `bits`. Each is keyed by its
    height in bits.
    """
    bits_in_ten = math.log2(10)
    top = max(math.ceil(bits / bits_in_ten), 1)
    step = 1 + top // 6  # for about six labels
    powers = range(0, top + step, step)
    return {power * bits_in_ten: f"{10**power:,}" if power < 6 else f"1e{power}" for power in powers}


def percent_labels(most: float) -> dict[float, str]:
    """Labels at every 10% or 25% for an axis up to the fraction `most`, keyed by their fractions."""
    step = 25 if most > 0.5 else 10
    top = max(math.ceil(100 * most), 1)
    return {percent / 100: f"{percent}%" for percent in range(0, top + step, step)}
