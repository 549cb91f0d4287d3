"""The title that a setter has given a puzzle, and the name under which a printed puzzle keeps it."""

import re

from mastermind.logs.games import RecordedGame
from mastermind.logs.printed.unread import is_a_title

# 3, B, or what `name_for` gives.
_NUMBERED = re.compile(r"(?i)\d+|[a-z]|puzzle -?\d[\d-]*(?:: (?P<title>.+))?")
_ORNAMENTS = " #*=~_-"


def name_for(number: str, title: str | None) -> str:
    """A puzzle's name in a transcript. It starts with "puzzle", which tells `check` that it is no game."""
    return f"puzzle {number}: {title}" if title else f"puzzle {number}"


def title_of(game: RecordedGame) -> str | None:
    """A game's name, unless that only numbers it; or else a title that stands above its clues."""
    numbered = _NUMBERED.fullmatch(game.name)
    if not numbered:
        return re.sub(" +#+$", "", game.name)  # Markdown may close a heading too
    return numbered["title"] or _title_above(game)


def _title_above(game: RecordedGame) -> str | None:
    """The rest of the heading in `Puzzle 1: The old mill`, or else the last title above the first clue."""
    if not (game.layout and game.lines and game.lines[0]):  # in other formats, skipped text is data
        return None
    above = {
        line: text for line, text in game.skipped if line and (game.heading_line or 0) <= line < game.lines[0]
    }
    titles = [text for line, text in above.items() if line == game.heading_line or is_a_title(text)]
    return titles[-1].strip(_ORNAMENTS) if titles else None
