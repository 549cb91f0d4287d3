"""A header above a log's rows: the templates that a known one gives, and the doubt that any other raises."""

import re
from collections.abc import Sequence

from mastermind.logs.events import Played
from mastermind.logs.printed.phrases import NumberedLine
from mastermind.logs.printed.reader import Reading
from mastermind.logs.printed.templates import EXACT, NEAR, Field, Template
from mastermind.logs.printed.unread import is_a_title
from mastermind.notation.fields import field_of
from mastermind.notation.labels import mentions_in

_BETWEEN_CELLS = re.compile(r"\s*[|;,\t]\s*|\s{2,}")


def row_templates(roles: list[str], separator: str) -> list[Template]:
    """Templates for a table's row: with all its cells, and up to its last known one, since the rest may be
    empty.
    """
    known = max((place + 1 for place, role in enumerate(roles) if role), default=0)
    templates = []
    for length in dict.fromkeys([len(roles), known]):
        parts: list[str | Field] = []
        for role in roles[:length]:
            parts += [separator, Field(role)]
        if parts:
            templates.append(Template.of(parts[1:]))  # no separator leads
    return templates


def with_doubt_of_header(reading: Reading, turns: list[Played], texts: Sequence[NumberedLine]) -> Reading:
    """The reading, with a doubt if its scores are bare numbers and the line above may explain them."""
    first_turn = min((turn.line or 0 for turn in turns), default=0)
    above = [(line, text) for line, text in texts if line < first_turn]
    template = reading.templates[0]
    has_bare_numbers = EXACT in template.parts and not re.search(r"\w", template.fixed_text)
    if above and has_bare_numbers:
        line, text = above[-1]
        may_change_meaning = _may_give_another_order if NEAR in template.parts else _heads_another_count
        if may_change_meaning(text):
            return reading.with_doubt(line, text, "may say which number is exact")
    return reading


def _heads_another_count(text: str) -> bool:
    """Whether a line above rows of one number is a header such as `guess,near`, so that it is not exact."""
    fields = [field_of(word) for word in re.findall(r"\w+", text)]
    return "guess" in fields and fields[-1] in ("near", "total")


def _may_give_another_order(text: str) -> bool:
    """Whether a line above rows of two numbers may be a header that puts near first, in whatever language."""
    named = [mention.meaning for mention in mentions_in(text)]
    named = named or [field_of(word) or "" for word in text.split()]
    order = [meaning for meaning in dict.fromkeys(named) if meaning in ("exact", "near", "total")]
    if order[:2] == ["exact", "near"]:
        return False
    cells = [cell for cell in _BETWEEN_CELLS.split(text) if cell]
    is_a_header_in_unknown_words = len(cells) >= 3  # a guess and two numbers
    names_near_or_total = any(meaning != "exact" for meaning in order)
    return is_a_header_in_unknown_words or (names_near_or_total and is_a_title(text))
