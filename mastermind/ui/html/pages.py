"""Filling the templates. Everything that goes into a page is escaped."""

from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from mastermind.errors import printable
from mastermind.game.palette import spec_of
from mastermind.notation.codes import noun_for
from mastermind.notation.sentences import write_sentence
from mastermind.notation.words import plural
from mastermind.reasoning.deductions.solution import Solution
from mastermind.reasoning.puzzles import Puzzle
from mastermind.ui.text.solutions import outcome_of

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
