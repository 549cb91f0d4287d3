"""Reading the printed text inside other formats: a chat in JSON, a sheet with no header, a table's title."""

from collections.abc import Iterable, Iterator

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Settings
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
    doubt_unless_code_is_known,
    fault,
)
from mastermind.logs.options import TextOptions
from mastermind.logs.printed.chats import read_chat
from mastermind.logs.printed.lessons import Lessons
from mastermind.logs.printed.log import certain_turns, read_printed, read_row
from mastermind.logs.printed.statements import events_of, statement_in
from mastermind.logs.printed.unread import is_a_title
from mastermind.notation.grammar.plain_words import has_a_term
from mastermind.notation.lines import unstamped


def with_texts_read(
    events: Iterable[Event | FreeText | Chat], options: TextOptions, lessons: Lessons
) -> Iterator[Event]:
    """The same events, with each piece of free text and each chat replaced by the events that it holds."""
    for event in events:
        if type(event) is FreeText:
            yield from _events_in(event, options, lessons)
        elif type(event) is Chat:
            yield from read_chat(event, options, lessons)
        else:
            yield event  # type: ignore[misc]


def _events_in(text: FreeText, options: TextOptions, lessons: Lessons) -> Iterable[Event]:
    """Reads a piece of free text in the way that its `kind` asks: as a log, as notes, as one turn, or as a
    title or comment.
    """
    if text.kind == "log":
        return read_printed(text.lines, options, lessons)
    if text.kind == "notes":
        return _sheet_of_notes(text.lines, options)
    first = next(iter(text.lines), "")
    if text.kind == "turn":
        if row := read_row(first, options.settings):
            return [Played(row, text.line)]
        return [fault(text.line, f"cannot read {quoted(first)} as a guess and its score")]
    return _title_or_comment(first, text.line, text.kind == "title", options.settings)


def _sheet_of_notes(lines: Iterable[str], options: TextOptions) -> list[Event]:
    """Skips a sheet that has no header, with a doubt if it seems to hold turns."""
    if certain_turns(lines, options._replace(examples=(), shows_templates=False)):
        return [doubt(None, "", "a sheet seems to hold turns, but has no header, and was not read")]
    return [Skipped(None, "a sheet that has no header of turns")] if any(lines) else []


def _title_or_comment(text: str, line: Line, is_above_the_turns: bool, flags: Settings) -> list[Event]:
    """The events of a line of text in a table, which is a title above the turns or a comment among them.

    It may be a known statement, or a comment may be a turn. Otherwise it is skipped, with a doubt if it may
    matter.
    """
    if events := _statement_events(unstamped(text[: limits.TURN_TEXT]), line, is_above_the_turns, flags):
        return events
    if not is_above_the_turns and (row := read_row(text, flags)):
        return [Played(row, line)]
    # A title or a # comment is often long or dated, so only the game's own terms make it matter.
    is_expected_text = is_above_the_turns or text.startswith("#")
    may_matter = has_a_term(text) if is_expected_text else not is_a_title(text)
    return (
        [Skipped(line, text), doubt_unless_code_is_known(line, text)] if may_matter else [Skipped(line, text)]
    )


def _statement_events(text: str, line: Line, is_above_the_turns: bool, flags: Settings) -> list[Event]:
    """The events for a table's line that states something, such as `Pegs: 4`, or is blank; otherwise none."""
    try:
        statement = statement_in(text).adjusted_to(flags)
    except InputError as error:
        return [fault(line, str(error), "bad-board")]
    # Stating another board among the rows would start a new game. But "No digit is repeated" is a remark
    # on the current game, and a mention only adds to that game's board.
    says_no_digit_repeats = statement.board_as_condition is not None
    if statement.board and says_no_digit_repeats and not is_above_the_turns:
        return [BoardMention(line, statement.board)]
    return [Blank(line)] if statement.is_blank else list(events_of(statement, line))
