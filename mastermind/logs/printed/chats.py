"""A chat as a printed log: each move becomes a line with its guess, and the replies stay as they are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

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
    doubt_unless_scores_agree,
    fault,
)
from mastermind.logs.options import TextOptions
from mastermind.logs.printed.forms import KNOWN_ALPHABETS, Spelling, spellings_in
from mastermind.logs.printed.lessons import Lessons
from mastermind.logs.printed.log import read_printed
from mastermind.logs.printed.statements import tells_a_win
from mastermind.logs.records import Diagnostic, Layout, UnreadableFile
from mastermind.notation.codes import folded
from mastermind.notation.fields import field_of
from mastermind.notation.lines import unstamped
from mastermind.notation.messages import CodeMention, meant_code, spoken_part
from mastermind.notation.scores import read_score, scores_in


def read_chat(chat: Chat, options: TextOptions, lessons: Lessons) -> list[Event]:
    """The events of the one game in a chat, all on the chat's own line, with the doubts of its reading."""
    printed, doubts = _as_printed(chat, options.settings)
    try:
        events = list(read_printed(printed, options, lessons))
    except UnreadableFile as error:
        events = list(error.record.diagnostics)
    turns = [place for place, event in enumerate(events) if isinstance(event, Played)]
    among_turns = events[turns[0] : turns[-1]] if turns else []
    if any(isinstance(event, GameStart) for event in among_turns):
        doubts.append(doubt(chat.line, "", "this conversation may hold several games, and was read as one"))
    events = [event for event in events if not isinstance(event, GameStart | SelectGame | Labels)]
    if not events:
        return [fault(chat.line, "found no game in this conversation", "no-game")]
    return [*(_on_line(event, chat.line) for event in events), *doubts]


def _as_printed(chat: Chat, known: Settings) -> tuple[list[str], list[Diagnostic]]:
    """Rewrites a chat as the lines of a printed log, and returns them with doubts about what was left out.

    If the guesses are made through tool calls, those calls are used. Otherwise the messages are.
    """
    messages = [entry for entry in chat.entries if isinstance(entry, Message)]
    calls = [entry for entry in chat.entries if isinstance(entry, ToolCall)]
    moves = _moves_among(calls, messages)
    if moves:
        printed, doubts = list(_calls_as_lines(chat, moves)), []
    else:
        printed, unclear = _messages_as_lines(messages, known)
        doubts = [doubt(chat.line, text, "does not show which code is the guess") for text in unclear]
    last_unread_calls = {call.tool: call for call in calls if call not in moves}  # one doubt for each tool
    for tool, call in last_unread_calls.items():
        doubts.append(
            doubt_unless_scores_agree(
                chat.line, f"{tool}: {call.text}", "is a tool's result that was not read"
            )
        )
    return printed, doubts


def _moves_among(calls: list[ToolCall], messages: Sequence[Message]) -> list[ToolCall]:
    """The tool calls that are the game's moves.

    They are the calls of the tool that takes guesses. A final call of another tool counts too, if its result
    announces a win.
    """
    with_code = [call for call in calls if _guess_of(call)]
    scored = [call for call in with_code if _has_a_score(call.text)]
    are_scores_in_talk = not scored and any(map(_ends_in_a_score, messages))
    if not with_code or are_scores_in_talk:
        return []
    tool = _most_used_tool(scored or with_code)
    moves = [call for call in calls if call.tool == tool]
    last_of_any_tool = with_code[-1]
    is_new_guess = _guess_of(last_of_any_tool) != _guess_of(moves[-1])
    if is_new_guess and any(map(tells_a_win, _lines(last_of_any_tool.text))):  # as with a tool "submit"
        moves.append(last_of_any_tool)
    return moves


def _has_a_score(result: str) -> bool:
    return bool(read_score(result)) or any(map(scores_in, _lines(result)))


def _most_used_tool(calls: list[ToolCall]) -> str:
    """The tool that is called most.

    One that takes two codes is the player's own scorer, and does not count.
    """
    uses = Counter(call.tool for call in calls if len(_codes_among(call)) < 2)
    return max(uses, key=lambda tool: uses[tool], default=calls[0].tool)


def _guess_of(call: ToolCall) -> str | None:
    """The argument that is named as a guess, or else the only one that is wholly a code."""
    for name, text in call.arguments.items():
        if field_of(name) in ("guess", "attempt"):
            return text
    codes = _codes_among(call)
    return codes[0] if len(codes) == 1 else None


def _codes_among(call: ToolCall) -> list[str]:
    """The arguments that are wholly a code, but for a game's id."""
    return [text for name, text in call.arguments.items() if field_of(name) != "game" and _is_a_code(text)]


def _is_a_code(text: str) -> bool:
    """Whether all of a text, but for brackets, is one code in some spelling."""
    bare = text[: limits.TURN_TEXT].strip("[]() ")
    whole_span = (0, len(bare))
    return any(
        spelling.code_spans(bare) == [whole_span]
        for spelling in spellings_in([bare], KNOWN_ALPHABETS, pegs=None)
    )


def _calls_as_lines(chat: Chat, moves: list[ToolCall]) -> Iterator[str]:
    """Each move as `Guess: 1123` and its result, among the prompts. The player's own talk is left out."""
    last_game: list[str] = []  # the arguments that named the game in the last move
    for entry in chat.entries:
        if isinstance(entry, ToolCall) and entry in moves:
            game = [text for name, text in entry.arguments.items() if field_of(name) == "game"]
            if last_game and game and game != last_game:
                yield "New game"
            last_game = game
            guess = _guess_of(entry) or " ".join(entry.arguments.values())
            yield from _lines(f"Guess: {guess}")
            yield from _lines(entry.text)
        elif isinstance(entry, Message) and entry.is_a_prompt:
            yield from _lines(entry.text)


def _messages_as_lines(messages: Sequence[Message], known: Settings) -> tuple[list[str], list[str]]:
    """Rewrites a conversation as the lines of a log, in which a player's message becomes `Guess: 1123`.

    It also returns the lines in which it is unclear which code was the guess.
    """
    player = _player_in(messages)
    spelling = _spelling_of_guesses([message for message in messages if message.role == player], known)
    printed: list[str] = []
    unclear: list[str] = []
    played: set[Code] = set()  # a message may mention earlier guesses, which are not its own
    for role, text in messages:
        lines = _lines(text)
        if role != player:
            printed += lines
        elif spelling and (guess := _guess_in(lines, spelling, played)):
            played.add(guess.code)
            printed.append(f"Guess: {guess.text}")
            if not guess.is_certain:
                unclear.append(next((line for line in reversed(lines) if guess.text in line), guess.text))
        else:
            printed += lines[-1:]  # with no guess found, keep the ending, so that it can be doubted
    return printed, unclear


def _spelling_of_guesses(messages: Sequence[Message], known: Settings) -> Spelling | None:
    """The spelling in which a player writes its guesses: the one that finds the most different codes near the
    ends of its messages.
    """
    endings = [line for message in messages for line in _lines(message.text)[-3:]]
    line_counts = spellings_in(endings, KNOWN_ALPHABETS, known.pegs)

    def different_codes(spelling: Spelling) -> int:
        """How many different codes a spelling finds, but no more than one for each line."""
        # Different ones are counted, since a word such as "each" may pass for a code, but never varies.
        codes = {line[start:end] for line in endings for start, end in spelling.code_spans(line)}
        return min(len(codes), line_counts[spelling])

    return max((each for each in line_counts if each.is_whole), key=different_codes, default=None)


def _player_in(messages: Sequence[Message]) -> str:
    """The role whose messages most often get a reply that ends in a score. On a tie it is "assistant"."""
    answered = Counter(
        message.role
        for message, reply in pairwise(messages)
        if reply.role != message.role and _ends_in_a_score(reply)
    )
    return max(["assistant", *answered], key=lambda role: answered[role])


def _ends_in_a_score(message: Message) -> bool:
    """Whether either of its last two lines holds a score in words."""
    lines = [line for line in _lines(message.text) if line]
    return any(map(scores_in, lines[-2:]))


def _lines(text: str) -> list[str]:
    """The lines of a text, cut to the limit and without timestamps."""
    return [unstamped(line[: limits.TURN_TEXT]) for line in text.splitlines()]


class _SpokenGuess(NamedTuple):
    text: str  # as the message spells it
    code: Code
    is_certain: bool


def _guess_in(lines: Sequence[str], spelling: Spelling, played: set[Code]) -> _SpokenGuess | None:
    """The guess in a message, or None if it has no code. If several may be meant, the last is taken."""
    text = spoken_part("\n".join(lines))
    mentions = _codes_in(spelling, text)
    if not mentions:
        return None
    meant = meant_code(text, partial(_codes_in, spelling), played)
    if meant is not None:
        mentions = [mention for mention in mentions if mention.code == meant]
    start, end, code = mentions[-1]
    # Every mention here has a code, though the type allows none.
    return _SpokenGuess(text[start:end], code or (), is_certain=meant is not None)


def _codes_in(spelling: Spelling, text: str) -> list[CodeMention]:
    """The codes of this spelling in a text of several lines, in order."""
    found, offset = [], 0
    for line in text.split("\n"):
        for start, end in spelling.code_spans(line):
            code = folded(spelling.form.written(line[start:end]))
            found.append(CodeMention(offset + start, offset + end, code))
        offset += len(line) + 1
    return sorted(found, key=lambda mention: mention.start)


def _on_line(event: Event, line: Line) -> Event:
    """An event moved to the line of the file on which the chat stands.

    Its own line number counts in the log that was made from the chat, which the user never sees.
    """
    if isinstance(event, Layout):
        return event._replace(first=None)
    return event._replace(line=line) if hasattr(event, "line") else event  # type: ignore[call-arg]
