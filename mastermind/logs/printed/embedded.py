"""The free text that other formats hold: a chat in JSON, a sheet with no header, a table's title."""

from collections.abc import Iterable, Iterator

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.logs.events import (
    Blank,
    BoardMention,
    Chat,
    Event,
    FreeText,
    Line,
    Played,
    Skipped,
    doubt,
    fault,
    unread,
)
from mastermind.logs.options import TextOptions
from mastermind.logs.printed.chats import read_chat
from mastermind.logs.printed.gaps import events_of
from mastermind.logs.printed.lessons import Lessons
from mastermind.logs.printed.log import certain_turns, read_printed, read_row
from mastermind.logs.printed.statements import Told, told_in
from mastermind.logs.printed.unread import is_a_title
from mastermind.notation.conditions import has_a_term
from mastermind.notation.lines import unstamped


def with_texts_read(
    events: Iterable[Event | FreeText | Chat], options: TextOptions, lessons: Lessons
) -> Iterator[Event]:
    for event in events:
        if type(event) is FreeText:
            yield from _read(event, options, lessons)
        elif type(event) is Chat:
            yield from read_chat(event, options, lessons)
        else:
            yield event  # type: ignore[misc]


def _read(text: FreeText, options: TextOptions, lessons: Lessons) -> Iterable[Event]:
    lines, line, kind = text
    first = next(iter(lines), "")
    if kind == "log":
        return read_printed(lines, options, lessons)
    if kind == "notes":
        if certain_turns(lines, options._replace(examples=(), tells_shapes=False)):
            return [doubt(None, "", "a sheet seems to hold turns, but has no header, and was not read")]
        return [Skipped(None, "a sheet that has no header of turns")] if any(lines) else []
    if kind != "turn" and (stated := _stated(unstamped(first[: limits.TURN_TEXT]), line, kind, options)):
        return stated
    if kind != "title" and (row := read_row(first, options.settings)):
        return [Played(row, line)]
    if kind == "turn":
        return [fault(line, f"cannot read {quoted(first)} as a guess and its score")]
    # A table's title or comment may be long, and often has a date.
    may_matter = has_a_term(first) if kind == "title" or first.startswith("#") else not is_a_title(first)
    return [Skipped(line, first), *([unread(line, first)] if may_matter else [])]


def _stated(text: str, line: Line, kind: str, options: TextOptions) -> list[Event]:
    try:
        told = told_in(text).under(options.settings)
    except InputError as error:
        return [fault(line, str(error), "bad-board")]
    if told.board and told.board_as_condition and kind != "title":  # among the rows, it starts no game
        return [BoardMention(line, told.board)]
    return [Blank(line)] if told == Told() else list(events_of(told, line))
