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


class Line(NamedTuple):
    name: str
    points: str
    color: str
    dashes: str


class Chart(NamedTuple):
    lines: list[Line]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def chart(curves: Mapping[str, list[float]], reference: list[float], y_labels: Mapping[float, str]) -> Chart:
    """Curves over the turns 0, 1, 2 and so on. The highest label is the top of the chart."""
    last = max([2, *map(len, curves.values()), len(reference)]) - 1

    def x(turn: int) -> float:
        return round(LEFT + (WIDTH - LEFT - EDGE) * turn / last, 1)

    def y(value: float) -> float:
        return round(HEIGHT - BOTTOM - (HEIGHT - BOTTOM - EDGE) * value / max(y_labels), 1)

    drawn = [*zip(curves.items(), _PENS), *([(("best play", reference), _REFERENCE)] if reference else [])]
    lines = [
        Line(name, " ".join(f"{x(turn)},{y(value)}" for turn, value in enumerate(curve)), *pen)
        for (name, curve), pen in drawn
    ]
    x_ticks = [(x(turn), str(turn)) for turn in range(0, last + 1, 1 + last // 12)]
    return Chart(lines, x_ticks, [(y(value), label) for value, label in y_labels.items()])


def powers_of_ten(bits: float) -> dict[float, str]:
    """Labels for a scale of bits."""
    top = max(math.ceil(bits / math.log2(10)), 1)
    step = 1 + top // 6
    return {
        power * math.log2(10): f"{10**power:,}" if power < 6 else f"1e{power}"
        for power in range(0, top + step, step)
    }


def shares(most: float) -> dict[float, str]:
    step = 25 if most > 0.5 else 10
    return {percent / 100: f"{percent}%" for percent in range(0, max(math.ceil(100 * most), 1) + step, step)}
