"""The free text that other formats hold: a chat in JSON, a sheet with no header, a table's title."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Board, Code
from mastermind.game.palette import fold
from mastermind.logs.events import (
    Blank,
    Chat,
    Event,
    FreeText,
    Labels,
    Line,
    Passed,
    Played,
    Select,
    Start,
    doubt,
    fault,
)
from mastermind.logs.printed.forms import ALPHABETS, CLOSED, OPEN, spellings_in
from mastermind.logs.printed.leftovers import events_of
from mastermind.logs.printed.log import read_printed, read_row
from mastermind.logs.printed.statements import Told, told_in
from mastermind.logs.records import Diagnostic, Layout, ReadOptions
from mastermind.notation.codes import read_legal_code, spell_out, split_code
from mastermind.notation.conditions import begins_as_a_condition
from mastermind.notation.lines import unstamped
from mastermind.notation.scores import scores_in

_MOST_LINES = 200  # at the end of a message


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
    if kind != "turn" and (stated := _stated(unstamped(first[: limits.TURN_TEXT]), line)):
        return stated
    if kind != "title" and (row := read_row(first, options.settings)):
        return [Played(row, line)]
    if kind == "turn":
        return [fault(line, f"cannot read {quoted(first)} as a guess and its score")]
    return [doubt(line, first, "may be a clue") if begins_as_a_condition(first) else Passed(line, first)]


def _stated(text: str, line: Line) -> list[Event]:
    try:
        told = told_in(text)
    except InputError as error:
        return [fault(line, str(error), "bad-board")]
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
    for role, lines in messages:
        guess, unclear = guess_in(lines, spelling.codes_in) if role == player and spelling else (None, None)
        printed += [f"Guess: {guess}"] if guess else lines[-1:] if role == player else lines
        doubts += [doubt(chat.line, unclear, "does not show which code is the guess")] if unclear else []
    events = [
        event for event in read_printed(printed, options) if not isinstance(event, Start | Select | Labels)
    ]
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


def guess_in(
    lines: Sequence[str], codes_in: Callable[[str], Iterable[tuple[int, int]]]
) -> tuple[str | None, str | None]:
    """The code that a message ends on; and its line, unless it is plainly the guess."""
    found = [(line, line[slice(*span)], span) for line in lines for span in codes_in(line)]
    if not found:
        return None, None
    announced = [each for each in found if re.search(r"(?i)\b(?:guess|move)\W*:\W*$", each[0][: each[2][0]])]
    line, code, span = (announced or found)[-1]
    is_last = line == [line for line in lines if line][-1] and not re.search(r"\w", line[span[1] :])
    is_alone = len({code for _, code, _ in announced or found}) == 1
    return code, None if is_alone or is_last else line


def guess_of(message: str, board: Board) -> Code | None:
    """The legal guess that an agent's message plainly ends on."""
    with suppress(InputError):
        return read_legal_code(split_code(message), board)
    lines = [line.strip()[-limits.TURN_TEXT :] for line in message.splitlines()[-_MOST_LINES:]]
    example = " ".join(board.colors[at % len(board.colors)] for at in range(board.pegs))
    alphabet = next((each for each in ALPHABETS if spellings_in([example], [each], board.pegs)), OPEN[0])
    spellings, colors = spellings_in(lines, [alphabet], board.pegs), set(map(fold, board.colors))

    def codes_in(line: str) -> list[tuple[int, int]]:
        """Where any word could be a peg, only the board's colours are."""
        found = ((span, each.form) for each in spellings for span in each.codes_in(line))
        return sorted(
            {
                span
                for span, form in found
                if alphabet == "digits"
                or set(map(fold, spell_out(form.written(line[slice(*span)])))) <= colors
            }
        )

    code, unclear = guess_in(lines, codes_in)
    with suppress(InputError):
        return read_legal_code(split_code(code), board) if code and not unclear else None
    return None


def _at(event: Event, line: Line) -> Event:
    if isinstance(event, Layout):
        return event._replace(first=None)
    return event._replace(line=line) if hasattr(event, "line") else event  # type: ignore[call-arg]
