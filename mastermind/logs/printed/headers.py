"""A header that is not understood. The numbers below it may be in either order, or no scores at all."""

import re

from mastermind.errors import quoted
from mastermind.logs.columns import header_in
from mastermind.logs.events import fault, is_win
from mastermind.logs.printed.statements import RULE
from mastermind.logs.printed.trials import Trial
from mastermind.logs.records import Diagnostic
from mastermind.notation import vocabulary as words
from mastermind.notation.fields import field_of
from mastermind.notation.replies import order_in
from mastermind.notation.vocabulary import says

_SEPARATORS = (r"\|", r"\t+", ";", r" {2,}", ",")  # a cell may hold a later one
_NAME = r"(?!\d+$)[^\s:!?]+(?: [^\s:!?]+){0,4}"


def doubt_about_header(trial: Trial) -> Diagnostic | None:
    """A warning if something else shows that the table is a game, and else an error."""
    if not (header := _header_above_turns(trial)):
        return None
    line, text = header
    if header_in(text):
        return None
    cause, names = f"the columns {quoted(text)} are not all known", _cells(text)
    refusal = fault(line, f"{cause}: if this is a game, name them guess, exact and near")
    if says(names[0], words.IDENTIFIED) or says(text, words.OF_THOSE):  # a list of lots, or a total
        return refusal
    if order := order_in(text):
        return None if order == trial.sample.legend.order else refusal
    has_known_name = any(field_of(name) in ("guess", "attempt", "exact", "near") for name in names)
    if not (has_known_name or says(text, words.GAME) or any(is_win(turn.row) for turn in trial.turns)):
        return refusal
    return Diagnostic("unread-statement", "warning", line, f"{cause}, so the first number was read as exact")


def _header_above_turns(trial: Trial) -> tuple[int, str] | None:
    """The line above the first turn, if that turn has bare numbers and the line has a name for each cell."""
    first, texts = trial.turns[0].line if trial.turns else None, trial.sample.texts
    above = [(line, text) for line, text in texts.items() if line < (first or 0) and not RULE.fullmatch(text)]
    if not (first and above):
        return None
    names, text = _cells(above[-1][1]), texts.get(first, "")
    has_their_cells = any(
        len(row) == len(names) >= 3 and sum(map(str.isdecimal, row)) >= 2
        for row in (_cells(text), text.split())
    )
    return above[-1] if has_their_cells and all(re.fullmatch(_NAME, name) for name in names) else None


def _cells(text: str) -> list[str]:
    splits = (re.split(separator, text.strip("| \t")) for separator in _SEPARATORS)
    return [cell.strip('" ') for cell in next((cells for cells in splits if len(cells) > 1), [text])]
