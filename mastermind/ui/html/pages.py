"""Filling the templates. Everything that goes into a page is escaped."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from mastermind.errors import printable
from mastermind.game.palette import spec_of
from mastermind.notation.codes import noun_for
from mastermind.notation.sentences import write_sentence
from mastermind.notation.words import plural
from mastermind.reasoning.deductions.solution import Solution
from mastermind.reasoning.puzzles import Puzzle
from mastermind.reports.check import Report
from mastermind.reports.groups import CheckGroup, ReviewGroup
from mastermind.ui.html import charts
from mastermind.ui.text.diagnostics import advice_on
from mastermind.ui.text.groups import ERRORS_NOTE, check_table, diagnosis, review_table
from mastermind.ui.text.solutions import outcome_of

if TYPE_CHECKING:
    from mastermind.reports.review import Review

_TEMPLATES = Environment(
    loader=PackageLoader("mastermind.ui.html"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
)


def page(template: str, **values: Any) -> str:
    """In ASCII, so that it reads the same whatever the encoding of standard output."""
    text = _TEMPLATES.get_template(f"{template}.html").render(**values)
    return text.encode("ascii", "xmlcharrefreplace").decode()


def puzzle_sheet(puzzles: Sequence[tuple[Puzzle, Solution]], seed: int) -> str:
    board = puzzles[0][0].problem.board
    noun, repeats = noun_for(board), "may be used more than once" if board.repeats else "is used at most once"
    rules = (
        f"The code has {plural(board.pegs, noun)}, from "
        f"{spec_of(board.colors).replace(',', ', ')}. Each {repeats}."
    )
    return page(
        "puzzles",
        puzzles=puzzles,
        board=board,
        rules=rules,
        seed=seed,
        sentence=write_sentence,
        outcome=outcome_of,
    )


def check_page(key: str, groups: Mapping[str, CheckGroup], failing: Sequence[Report]) -> str:
    """`failing` has the first few hundred games that are not ok."""
    totals = sum((group.totals for group in groups.values()), Counter[str]())
    return page(
        "check",
        table=check_table(key, groups),
        diagnoses={name: text for name, group in groups.items() if (text := diagnosis(group))},
        games=[(report, advice_on(report)) for report in failing],
        total=totals["failing"] + totals["malformed"],
        plural=plural,
    )


def review_page(
    key: str, groups: Mapping[str, ReviewGroup], reviews: Sequence["Review"], ideal: list[float]
) -> str:
    """`ideal` is the curve of best play."""
    charted = dict(sorted(groups.items(), key=lambda item: -item[1].games)[: charts.MOST_LINES])
    curves = {name: group.curve for name, group in charted.items()}
    longest = max([0, *(length for group in charted.values() for length in group.lengths)])
    spreads = {
        name: [group.lengths[length] / group.games for length in range(longest + 2)]
        for name, group in charted.items()
    }
    return page(
        "review",
        table=review_table(key, groups),
        note=ERRORS_NOTE,
        groups=groups,
        is_cut=len(charted) < len(groups),
        codes_left=charts.chart(curves, ideal, charts.powers_of_ten(max([0.0, *chain(*curves.values())]))),
        lengths=charts.chart(spreads, [], charts.shares(max([0.0, *chain(*spreads.values())]))),
        frame=charts,
        reviews=reviews,
        total=sum(group.games for group in groups.values()),
        plural=plural,
    )
