"""Reading the free text that other formats hold: a chat in JSON, a sheet with no header, a table's title."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from mastermind.errors import quoted
from mastermind.logs.events import Event, FreeText, Labels, Passed, Played, Select, Start, fault
from mastermind.logs.printed.pipeline import read_printed, read_row, trial_of_line
from mastermind.logs.printed.reader import Unscored
from mastermind.logs.records import Diagnostic, Layout, ReadOptions


def with_texts_read(events: Iterable[Event | FreeText], options: ReadOptions) -> Iterator[Event]:
    for event in events:
        if type(event) is FreeText:
            yield from _read(event, options._replace(patterns=()))
        else:
            yield event  # type: ignore[misc]


def _read(text: FreeText, options: ReadOptions) -> Iterable[Event]:
    lines, line, kind = text
    first = next(iter(lines), "")
    match kind:
        case "log":
            return read_printed(lines, options)
        case "chat":
            events = [
                _at(event, line)
                for event in read_printed(lines, options)
                if not isinstance(event, Start | Select | Labels)
            ]
            return events or [fault(line, "found no game in this conversation", "no-game")]
        case "notes":
            if any(isinstance(event, Played) for event in read_printed(lines, options)):
                return [
                    Diagnostic(
                        "passed-over",
                        "warning",
                        None,
                        "a sheet seems to hold turns, but has no header, and was not read",
                    )
                ]
            return [Passed(None, "a sheet that has no header of turns")] if any(lines) else []
        case "turn":
            row = read_row(first, options.settings)
            return [
                Played(row, line)
                if row
                else fault(line, f"cannot read {quoted(first)} as a guess and its score")
            ]
    return chain.from_iterable(
        _aside(event, first, line, kind == "title") for event in trial_of_line(first, options.settings).read
    )


def _aside(event: Event | Unscored, text: str, line: int | None, is_title: bool) -> list[Event]:
    """A line among a table's rows may be a statement, a heading or a stray turn. Above them it is a title."""
    if isinstance(event, Unscored):
        return [Passed(line, text)]
    if is_title and re.match(r"[^\W\d]{2,} ", text):
        if isinstance(event, Played):
            message = f"{quoted(text)} looks like a turn, but was read as a title"
            return [Diagnostic("passed-over", "warning", line, message)]
        if isinstance(event, Diagnostic) and event.severity == "error":
            return [Passed(line, text)]
    return [_at(event, line)]


def _at(event: Event, line: int | None) -> Event:
    if isinstance(event, Layout):
        return event._replace(first=None)
    return event._replace(line=line) if hasattr(event, "line") else event  # type: ignore[call-arg]
