"""Filling the templates. Everything that goes into a page is escaped."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from mastermind.cli.html import charts
from mastermind.errors import printable
from mastermind.game.palette import COLOR_NAMES
from mastermind.notation.words import plural
from mastermind.reports.check import Report
from mastermind.reports.diagnostics import advice_on
from mastermind.reports.groups import (
    ERRORS_NOTE,
    CheckGroup,
    ReviewGroup,
    check_table,
    comparisons,
    diagnosis,
    mixed_boards,
    review_table,
    skill_table,
    unit_of_length,
)
from mastermind.reports.review import Review

_TEMPLATES = Environment(
    loader=PackageLoader("mastermind.cli.html"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
)
_TEMPLATES.globals["color_names"] = COLOR_NAMES


def page(template: str, **values: Any) -> str:
    """In ASCII, so that it reads the same whatever the encoding of standard output."""
    text = _TEMPLATES.get_template(f"{template}.html").render(**values)
    return text.encode("ascii", "xmlcharrefreplace").decode()


def check_page(key: str, groups: Mapping[str, CheckGroup], failing: Sequence[Report]) -> str:
    """`failing` has the first few hundred games that are not ok."""
    totals = sum((group.totals for group in groups.values()), Counter[str]())
    return page(
        "check",
        table=check_table(key, groups),
        remarks=list(mixed_boards(groups)),
        diagnoses={name: text for name, group in groups.items() if (text := diagnosis(group))},
        games=[(report, advice_on(report)) for report in failing],
        total=totals["failing"] + totals["malformed"],
        plural=plural,
    )


def review_page(
    key: str, groups: Mapping[str, ReviewGroup], reviews: Sequence[Review], ideal: list[float]
) -> str:
    """`ideal` is the curve of best play."""
    played = [(name, group) for name, group in groups.items() if group.games]
    charted = dict(sorted(played, key=lambda item: -item[1].games)[: charts.MOST_LINES])
    curves = {name: group.curve for name, group in charted.items()}
    longest = max([0, *(length for group in charted.values() for length in group.lengths)])
    spreads = {
        name: [group.lengths[length] / group.games for length in range(longest + 2)]
        for name, group in charted.items()
    }
    return page(
        "review",
        table=review_table(key, groups),
        skills=skill_table(key, groups),
        note=ERRORS_NOTE,
        remarks=[*mixed_boards(groups), *comparisons(groups)],
        groups=groups,
        is_cut=len(charted) < len(played),
        codes_left=charts.chart(curves, ideal, charts.powers_of_ten(max([0.0, *chain(*curves.values())]))),
        lengths=charts.chart(spreads, [], charts.shares(max([0.0, *chain(*spreads.values())]))),
        unit=unit_of_length(groups),
        frame=charts,
        reviews=reviews,
        total=sum(group.games for group in groups.values()),
        plural=plural,
    )
