"""A chat as a printed log: each move becomes a line with its guess, and the replies stay as they are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from mastermind import limits
from mastermind.game import Code, Settings
from mastermind.logs.events import (
    Chat,
    Event,
    GameStart,
    Labels,
    Line,
    Message,
    Played,
    SelectGame,
    ToolCall,
    doubt,
    fault,
    unproven,
)
from mastermind.logs.options import TextOptions
from mastermind.logs.printed.forms import CLOSED, Spelling, spellings_in
from mastermind.logs.printed.lessons import Lessons
from mastermind.logs.printed.log import read_printed
from mastermind.logs.printed.statements import tells_a_win
from mastermind.logs.records import Layout, UnreadableFile
from mastermind.notation.codes import folded
from mastermind.notation.fields import field_of
from mastermind.notation.lines import unstamped
from mastermind.notation.messages import CodeMention, meant_code, spoken_part
from mastermind.notation.scores import read_score, scores_in


def read_chat(chat: Chat, options: TextOptions, lessons: Lessons) -> list[Event]:
    messages = [entry for entry in chat.entries if isinstance(entry, Message)]
    calls = [entry for entry in chat.entries if isinstance(entry, ToolCall)]
    moves = _moves_among(calls, messages)
    printed, unclear = (
        (list(_calls_printed(chat, moves)), []) if moves else _talk_printed(messages, options.settings)
    )
    doubts = [doubt(chat.line, text, "does not show which code is the guess") for text in unclear]
    for tool, call in {call.tool: call for call in calls if call not in moves}.items():
        doubts.append(unproven(chat.line, f"{tool}: {call.text}", "is a tool's result that was not read"))
    try:
        read = list(read_printed(printed, options, lessons))
    except UnreadableFile as error:
        read = list(error.record.diagnostics)
    turns = [at for at, event in enumerate(read) if isinstance(event, Played)]
    if turns and any(isinstance(event, GameStart) for event in read[turns[0] : turns[-1]]):
        doubts.append(doubt(chat.line, "", "this conversation may hold several games, and was read as one"))
    events = [event for event in read if not isinstance(event, GameStart | SelectGame | Labels)]
    if not events:
        return [fault(chat.line, "found no game in this conversation", "no-game")]
    return [*(_at(event, chat.line) for event in events), *doubts]


def _moves_among(calls: list[ToolCall], messages: Sequence[Message]) -> list[ToolCall]:
    """The calls of the one tool that takes a code and gives a score, and a last call that is told to win.

    If no score is known anywhere, any tool that takes a code will do.
    """
    with_code = [call for call in calls if _argument_of(call)]
    scored = [call for call in with_code if read_score(call.text) or any(map(scores_in, _lines(call.text)))]
    if not with_code or (not scored and any(map(_ends_in_a_score, messages))):
        return []
    candidates = scored or with_code
    # A tool that takes two codes is the player's own scorer.
    uses = Counter(call.tool for call in candidates if len(_codes_among(call)) < 2)
    tool = max(uses, key=uses.__getitem__, default=candidates[0].tool)
    moves, last = [call for call in calls if call.tool == tool], with_code[-1]
    is_new = _argument_of(last) != _argument_of(moves[-1])
    return [*moves, last] if is_new and any(map(tells_a_win, _lines(last.text))) else moves


def _argument_of(call: ToolCall) -> str | None:
    """The argument that is named as a guess, or else the only one that is wholly a code."""
    codes = _codes_among(call)
    named = [text for name, text in call.arguments.items() if field_of(name) in ("guess", "attempt")]
    return next(iter(named or (codes if len(codes) == 1 else ())), None)


def _codes_among(call: ToolCall) -> list[str]:
    return [text for name, text in call.arguments.items() if field_of(name) != "game" and _is_a_code(text)]


def _is_a_code(text: str) -> bool:
    bare = text[: limits.TURN_TEXT].strip("[]() ")
    return any(spelling.codes_in(bare) == [(0, len(bare))] for spelling in spellings_in([bare], CLOSED, None))


def _calls_printed(chat: Chat, moves: list[ToolCall]) -> Iterator[str]:
    """The talk beside the calls is left out, but not what the player is told."""
    last_game: list[str] = []  # as the last call names it
    for entry in chat.entries:
        if isinstance(entry, ToolCall) and entry in moves:
            game = [text for name, text in entry.arguments.items() if field_of(name) == "game"]
            if last_game and game and game != last_game:
                yield "New game"
            last_game = game
            yield from _lines(f"Guess: {_argument_of(entry) or ' '.join(entry.arguments.values())}")
            yield from _lines(entry.text)
        elif isinstance(entry, Message) and entry.is_a_prompt:
            yield from _lines(entry.text)


def _talk_printed(messages: Sequence[Message], known: Settings) -> tuple[list[str], list[str]]:
    """Of the player's messages only the guess is read. Also gives the lines that do not show theirs."""
    player = _player_in(messages)
    endings = [line for role, text in messages if role == player for line in _lines(text)[-3:]]
    spellings = spellings_in(endings, CLOSED, known.pegs)
    whole = [each for each in spellings if each.is_whole]

    def variety(spelling: Spelling) -> int:
        """Guesses differ, unlike a word such as "each", which may be spelt with pegs."""
        return len({line[slice(*span)] for line in endings for span in spelling.codes_in(line)})

    spelling = max(whole, key=lambda each: min(variety(each), spellings[each]), default=None)
    printed: list[str] = []
    unclear: list[str] = []
    played: set[Code] = set()
    for role, text in messages:
        lines = _lines(text)
        if role != player:
            printed += lines
            continue
        guess, is_certain = _guess_in(lines, spelling, played) if spelling else (None, True)
        printed += [f"Guess: {guess}"] if guess else lines[-1:]
        if guess and not is_certain:
            unclear.append(next((line for line in reversed(lines) if guess in line), guess))
    return printed, unclear


def _player_in(messages: Sequence[Message]) -> str:
    """The role whose messages are most often answered with a score that ends them."""
    answered = Counter(
        message.role
        for message, reply in pairwise(messages)
        if reply.role != message.role and _ends_in_a_score(reply)
    )
    return max(["assistant", *answered], key=answered.__getitem__)


def _ends_in_a_score(message: Message) -> bool:
    return any(map(scores_in, [line for line in _lines(message.text) if line][-2:]))


def _lines(text: str) -> list[str]:
    return [unstamped(line[: limits.TURN_TEXT]) for line in text.splitlines()]


def _guess_in(lines: Sequence[str], spelling: Spelling, played: set[Code]) -> tuple[str | None, bool]:
    """A message's guess, which joins `played`, and whether it is certain. If not, it is the last code."""

    def codes_in(text: str) -> list[CodeMention]:
        found, start = [], 0
        for line in text.split("\n"):
            for first, last in spelling.codes_in(line):
                code = folded(spelling.form.written(line[first:last]))
                found.append(CodeMention(start + first, start + last, code))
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
