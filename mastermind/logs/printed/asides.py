"""The free text that other formats hold: a chat in JSON, a sheet with no header, a table's title."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Code
from mastermind.logs.events import (
    Blank,
    Chat,
    Event,
    FreeText,
    Labels,
    Line,
    Mentioned,
    Passed,
    Played,
    Select,
    Start,
    doubt,
    fault,
)
from mastermind.logs.printed.forms import CLOSED, Spelling, spellings_in
from mastermind.logs.printed.leftovers import events_of
from mastermind.logs.printed.log import read_printed, read_row
from mastermind.logs.printed.statements import Told, told_in
from mastermind.logs.records import Diagnostic, Layout, ReadOptions
from mastermind.notation.codes import folded
from mastermind.notation.conditions import begins_as_a_condition
from mastermind.notation.lines import unstamped
from mastermind.notation.messages import Mention, meant_code, spoken_part
from mastermind.notation.scores import scores_in


def with_texts_read(events: Iterable[Event | FreeText | Chat], options: ReadOptions) -> Iterator[Event]:
    for event in events:
        if type(event) is FreeText:
            yield from _read(event, options)
        elif type(event) is Chat:
            yield from _chat(event, options)
        else:
            yield event  # type: ignore[misc]


def _read(text: FreeText, options: ReadOptions) -> Iterable[Event]:
    lines, line, kind = text
    first = next(iter(lines), "")
    if kind == "log":
        return read_printed(lines, options)
    if kind == "notes":
        kinds = set(map(type, read_printed(lines, options._replace(examples=(), tells_shapes=False))))
        if Played in kinds and Diagnostic not in kinds:
            return [doubt(None, "", "a sheet seems to hold turns, but has no header, and was not read")]
        return [Passed(None, "a sheet that has no header of turns")] if any(lines) else []
    if kind != "turn" and (stated := _stated(unstamped(first[: limits.TURN_TEXT]), line, kind, options)):
        return stated
    if kind != "title" and (row := read_row(first, options.settings)):
        return [Played(row, line)]
    if kind == "turn":
        return [fault(line, f"cannot read {quoted(first)} as a guess and its score")]
    return [doubt(line, first, "may be a clue") if begins_as_a_condition(first) else Passed(line, first)]


def _stated(text: str, line: Line, kind: str, options: ReadOptions) -> list[Event]:
    try:
        told = told_in(text).under(options.settings)
    except InputError as error:
        return [fault(line, str(error), "bad-board")]
    if told.board and told.board_as_condition and kind != "title":  # among the rows, it starts no game
        return [Mentioned(line, told.board)]
    return [Blank(line)] if told == Told() else list(events_of(told, line))


def _chat(chat: Chat, options: ReadOptions) -> list[Event]:
    """Of the player's messages only the guess is read. All others are read as a printed log."""
    messages = [
        (role, [unstamped(line[: limits.TURN_TEXT]) for line in text.splitlines()])
        for role, text in chat.messages
    ]
    player = _player_in(messages)
    endings = (line for role, lines in messages if role == player for line in lines[-3:])
    spellings = spellings_in(endings, CLOSED, options.settings.pegs)
    spelling = max(
        (each for each in spellings if not each.before + each.after), key=spellings.__getitem__, default=None
    )
    printed: list[str] = []
    doubts: list[Event] = []
    played: set[Code] = set()
    for role, lines in messages:
        guess, is_certain = (
            _guess_in(lines, spelling, played) if role == player and spelling else (None, True)
        )
        printed += [f"Guess: {guess}"] if guess else lines[-1:] if role == player else lines
        if guess and not is_certain:
            unclear = [line for line in lines if guess in line] or [guess]
            doubts.append(doubt(chat.line, unclear[-1], "does not show which code is the guess"))
    read = list(read_printed(printed, options))
    turns = [at for at, event in enumerate(read) if isinstance(event, Played)]
    if turns and any(isinstance(event, Start) for event in read[turns[0] : turns[-1]]):
        doubts.append(doubt(chat.line, "", "this conversation may hold several games, and was read as one"))
    events = [event for event in read if not isinstance(event, Start | Select | Labels)]
    if not events:
        return [fault(chat.line, "found no game in this conversation", "no-game")]
    return [_at(event, chat.line) for event in events] + doubts


def _player_in(messages: Sequence[tuple[str, list[str]]]) -> str:
    """The role whose messages are most often answered with a score that ends them."""
    answered = Counter(
        role
        for (role, _), (other, reply) in pairwise(messages)
        if other != role and any(map(scores_in, [line for line in reply if line][-2:]))
    )
    return max(["assistant", *answered], key=answered.__getitem__)


def _guess_in(lines: Sequence[str], spelling: Spelling, played: set[Code]) -> tuple[str | None, bool]:
    """A message's guess, which joins `played`, and whether it is certain. If not, it is the last code."""

    def codes_in(text: str) -> list[Mention]:
        found, start = [], 0
        for line in text.split("\n"):
            for first, last in spelling.codes_in(line):
                code = folded(spelling.form.written(line[first:last]))
                found.append(Mention(start + first, start + last, code))
            start += len(line) + 1
        return sorted(found, key=lambda mention: mention.start)

    text = spoken_part("\n".join(lines))
    if not (mentions := codes_in(text)):
        return None, True
    meant = meant_code(text, codes_in, played)
    start, end, code = [each for each in mentions if meant in (None, each.code)][-1]
    played.add(code or ())
    return text[start:end], meant is not None


def _at(event: Event, line: Line) -> Event:
    if isinstance(event, Layout):
        return event._replace(first=None)
    return event._replace(line=line) if hasattr(event, "line") else event  # type: ignore[call-arg]
