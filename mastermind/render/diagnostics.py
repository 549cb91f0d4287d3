"""Findings, laid out as a compiler's are: the message, the place, the rows, and help."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from mastermind.errors import printable
from mastermind.game import Board, Turn
from mastermind.notation.words import listed
from mastermind.render.style import Style
from mastermind.solvers.conflicts import Repair
from mastermind.transcripts.records import Diagnostic

_MOST_ROWS = 12


def headline(style: Style, found: Diagnostic) -> str:
    return style.wrap(
        f"{style.label(found.severity, f'{found.severity}[{found.code}]')}: {found.message}", "  "
    )


def place(file: str, line: int | None, game: str | None = None) -> str:
    where = printable(file) + (f":{line}" if line else "")
    return f"{where}, game {printable(game[:80])}" if game else where


def one_line(style: Style, found: Diagnostic, where: str) -> str:
    return style.wrap(f"{where}: {headline(style._replace(terminal=False), found)}", "  ")


def rows(
    style: Style, board: Board, turns: Mapping[int, Turn], lines: Sequence[int | None] = ()
) -> list[str]:
    """Turns by their numbers, with their lines in the margin."""
    margins = {number: str(lines[number - 1] or "") if lines else "" for number in turns}
    width = max(2, *map(len, margins.values()))
    shown = [
        f"{margins[number]:>{width}} | turn {number}  {style.code(board, guess)}  {score}"
        for number, (guess, score) in list(turns.items())[:_MOST_ROWS]
    ]
    hidden = len(turns) - len(shown)
    return shown + [f"{'':>{width}} | and {hidden} more"] * bool(hidden)


def help_lines(
    style: Style, repairs: Sequence[Repair], fewest_changes: int | None, fits_if: Iterable[str]
) -> Iterator[str]:
    advice = [
        f"it fits if turn {turn} scores {listed((repair.score for repair in group), 'or')}"
        for turn, group in groupby(repairs, key=lambda repair: repair.turn)
    ]
    if fewest_changes and fewest_changes > 1:
        advice.append(f"no one score mends it: at least {fewest_changes} are wrong")
    advice += [f"it fits with {flags}" for flags in fits_if]
    return (style.wrap(f"   = {style.label('note', 'help')}: {line}", " " * 5) for line in advice)
