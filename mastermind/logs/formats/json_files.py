"""Finding the games, turns and chats in a file of JSON, however they are wrapped."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs.columns import Cells, Columns, columns_for
from mastermind.logs.events import (
    BoardStatement,
    Chat,
    Event,
    FreeText,
    GameStart,
    Labels,
    Line,
    Message,
    Played,
    PlayedTurns,
    SecretShown,
    SelectGame,
    Sheet,
    Skipped,
    ToolCall,
    Unscored,
    fault,
)
from mastermind.logs.formats.json_chats import conversation_in
from mastermind.logs.formats.json_games import (
    Context,
    game_events,
    labels_of,
    name_of,
    secret_of,
    settings_of,
)
from mastermind.logs.formats.json_turns import (
    Object,
    cells_of,
    flattened,
    has_number_for_code,
    is_turn,
    row_of,
    turns_key,
)
from mastermind.logs.formats.json_values import values_in
from mastermind.logs.records import Diagnostic, UnreadableFile
from mastermind.logs.source import Source
from mastermind.notation.fields import field_of

Found = Event | FreeText | Chat
AllValues = Callable[[], Iterator[Any]]  # goes through the values of a file, or of a list, afresh

_KEY_OF_NO_GAME = re.compile(
    "meta|config|setting|summary|metric|stat|info|board|rules|param|result", re.IGNORECASE
)


def read_json(source: Source, flags: Settings) -> Iterator[Found]:
    walker = _Walker(flags, all_values=lambda: (value for _, value in values_in(source)))
    for line, value in values_in(source):
        try:
            if isinstance(value, Diagnostic):
                yield from walker.error_in_a_game(value)
            else:
                yield from walker.top_value(value, line)
        except InputError as error:  # a bad board around the games
            raise UnreadableFile(str(error), line, "bad-board") from error


class _Walker:
    """Goes down through the values of one file until it meets a game, a turn or a chat."""

    def __init__(self, flags: Settings, all_values: AllValues) -> None:
        self._flags, self._all_values = flags, all_values
        self._context = Context()  # from an earlier line of the file that states only a board or a player
        self._is_among_loose_turns = False  # among turns that stand outside any game object
        self._columns: dict[tuple[str, ...], Columns] = {}  # for those turns, by their keys

    def top_value(self, value: Any, line: Line) -> Iterator[Found]:
        """The events of one value at the top of the file."""
        events = self._walk(value, self._context, line)
        if first := next(events, None):
            yield first
            yield from events
        else:
            yield from self._value_without_games(value, line)

    def _value_without_games(self, value: Any, line: Line) -> Iterator[Found]:
        """Handles a top-level value that holds no game.

        It may state a board or a player for the games below. It may be a log entry such as {"event": "end"},
        which is skipped unless it tells the secret. Anything else is an error.
        """
        if isinstance(value, dict):
            stated, labels = settings_of(value), labels_of(value)
            states_a_board = stated != Settings()
            names_the_next_player = labels and not self._is_among_loose_turns
            if states_a_board or names_the_next_player:
                self._context = Context(stated.over(self._context.stated), labels)
                return
            if _is_entry_without_a_turn(value, self._is_among_loose_turns):
                yield from secret_of(value, line) or [Skipped(line, json.dumps(value))]
                return
        if value != []:
            yield from self.error_in_a_game(
                fault(line, f"found no game or turn in {quoted(json.dumps(value))}")
            )

    def error_in_a_game(self, error: Diagnostic) -> Iterator[Found]:
        """Yields an error, after starting a game for it to belong to.

        Among turns that stand outside any game object, no game is started, and the error is theirs.
        """
        if not self._is_among_loose_turns:
            yield GameStart(error.line, None, Settings())
        yield error

    def _walk(self, value: Any, context: Context, line: Line) -> Iterator[Found]:
        """Yields the events of a value that is a game, a turn, a list of turns or a chat. Any other value is
        searched for those.

        Turns outside any game object are read as the rows of one table. A game, a list or a chat ends that
        table.
        """
        if isinstance(value, dict) and (key := turns_key(value)):
            self._is_among_loose_turns = False
            yield from game_events(value, key, line, context, self._flags)
        elif is_turn(value):
            yield from self._loose_turn(value, context, line, self._all_values)
        elif _is_list_of_turns(value):
            self._is_among_loose_turns, self._columns = False, {}  # its first item starts a table of its own
            for item in value:
                yield from self._loose_turn(item, context, line, lambda: iter(value))
            self._is_among_loose_turns = False
        elif entries := conversation_in(value):
            self._is_among_loose_turns = False
            yield Labels(context.labels)
            yield GameStart(line, context.name, context.stated)
            yield Chat(entries, line)
        elif isinstance(value, list):
            yield from self._items(value, context, line)
        elif _maps_guesses_to_scores(value):
            yield from self._walk([[guess, score] for guess, score in value.items()], context, line)
        elif isinstance(value, dict):
            stated, labels = settings_of(value).over(context.stated), {**context.labels, **labels_of(value)}
            yield from self._members(value, Context(stated, labels), line)

    def _items(self, items: list[Any], context: Context, line: Line) -> Iterator[Found]:
        """Yields the events of the games in a list. If some items hold games, each item that holds none is an
        error.
        """
        events_by_item = [list(self._walk(item, context._replace(name=None), line)) for item in items]
        if any(events_by_item):
            for number, events in enumerate(events_by_item, 1):
                yield from events or self.error_in_a_game(
                    fault(line, f"item {number} of the list holds no turns")
                )

    def _members(self, holder: Object, context: Context, line: Line) -> Iterator[Found]:
        """Yields the events of the games among an object's members, as in {"alice": {...}, "bob": {...}}."""
        members, chat_keys = _members_to_read(holder)
        events_by_key = {
            key: list(self._walk(value, context._replace(name=_name_under(holder, key)), line))
            for key, value in members.items()
        }
        games = {key: members[key] for key, events in events_by_key.items() if any(map(_has_turns, events))}
        for key, events in events_by_key.items():
            if games and key not in games:
                yield from self._member_without_turns(key, members[key], events, games, line)
                continue
            yield from events
            is_the_only_game = list(games) == [key] and _is_one_game_without_a_secret(events)
            if key in chat_keys or is_the_only_game:  # then a secret beside it is its own
                yield from secret_of(holder, line)

    def _member_without_turns(
        self, key: str, member: Any, events: list[Found], games: Object, line: Line
    ) -> Iterator[Found]:
        """Yields the events of a member that has no turns, and stands beside `games` that have.

        Most such members are metadata, and yield nothing. One that is built like those games is an empty
        game. Where the games stand under players' names, an object under another name is an error.
        """
        if events and _is_like_any(member, games.values()):
            yield from events
            return
        are_games_under_names = any(_is_a_game(game) and not field_of(name) for name, game in games.items())
        if are_games_under_names and isinstance(member, dict) and not _KEY_OF_NO_GAME.search(key):
            error = fault(line, f"{quoted(key)} holds no turns, unlike the games beside it")
            yield from events or self.error_in_a_game(error)

    def _loose_turn(self, turn: Any, context: Context, line: Line, neighbours: AllValues) -> Iterator[Found]:
        """Yields the events of a turn that stands outside any game object, as each line of JSON Lines may.

        It is read as one row of a table, whose other rows are among `neighbours`: the values of its list or
        file.
        """
        if not self._is_among_loose_turns:
            self._is_among_loose_turns = True
            yield from _start_of_a_table(context, line)
        # A number has lost its leading zeros, as in a sheet.
        yield Sheet(is_numeric=has_number_for_code(turn))
        known = self._flags.over(context.stated)
        fields = flattened(turn) if isinstance(turn, dict) else {}
        if columns := self._columns_for(tuple(fields), neighbours):
            yield from columns.events_of(cells_of(fields), line, known)
            return
        try:
            yield Played(row_of(turn, known), line)
        except InputError as error:
            yield fault(line, str(error))

    def _columns_for(self, keys: tuple[str, ...], neighbours: AllValues) -> Columns | None:
        """Takes an object's keys for the header of a table; None if they name no guess and score.

        The table's rows are all objects among `neighbours` that have the same keys. It is worked out only
        once.
        """
        if keys not in self._columns and (header := columns_for(keys)).holds_turns:
            rows = partial(_rows_with_keys, neighbours, keys)
            self._columns[keys] = header.checked_against(rows)
        return self._columns.get(keys)


def _start_of_a_table(context: Context, line: Line) -> Iterator[Event]:
    """Ends the game above, sets the board and the players for the games to come, and starts the first."""
    yield GameStart(line)  # or the board and the labels would be given to the game above
    yield BoardStatement(line, context.stated)
    yield Labels(context.labels)
    yield GameStart(line, context.name)


def _rows_with_keys(values: AllValues, keys: tuple[str, ...]) -> Iterator[Cells]:
    objects = (flattened(value) for value in values() if isinstance(value, dict))
    return (cells_of(fields) for fields in objects if tuple(fields) == keys)


def _members_to_read(holder: Object) -> tuple[Object, list[str]]:
    """The lists and objects in an object that may hold games, and the keys of those that are chats."""
    members = {key: value for key, value in holder.items() if isinstance(value, dict | list)}
    chats = _chats_in(members)
    # Beside a chat, other members only describe the same game, as a trace that repeats its messages does.
    if chats:
        members = {key: value for key, value in members.items() if key in chats or field_of(key) == "game"}
    if holder.get("system"):  # some APIs keep this message beside the others
        for key in chats:
            members[key] = [{"role": "system", "content": holder["system"]}, *members[key]]
    return members, chats


def _name_under(holder: Object, key: str) -> str | None:
    """What to call the game that stands under `key` in the object `holder`; or None.

    A name that the holder states comes first. Otherwise the key is used, as "alice" is, unless it is a
    general word such as "games" or "data".
    """
    is_a_general_word = field_of(key) or key in ("games", "data", "messages")
    return name_of(holder) or (None if is_a_general_word else key)


def _is_list_of_turns(value: Any) -> bool:
    """Whether a list holds a turn, and is no chat with tool calls, whose arguments may look like turns."""
    if not isinstance(value, list) or not any(map(is_turn, value)):
        return False
    return not any(isinstance(entry, ToolCall) for entry in conversation_in(value))


def _maps_guesses_to_scores(value: Any) -> bool:
    """Whether a value is an object such as {"1123": [0, 2], "4456": [1, 0]}."""
    if not isinstance(value, dict) or not value:
        return False
    are_codes = all(len(key) > 2 and (key.isdigit() or key.isupper()) for key in value)
    return are_codes and all(is_turn([guess, score]) for guess, score in value.items())


def _is_entry_without_a_turn(value: Object, is_among_rows: bool) -> bool:
    """Whether an object is a log entry other than a turn, such as {"event": "start"}. Between turns, any
    object may be one.
    """
    is_event = is_among_rows or "event" in value or "type" in value
    return is_event and not any(field_of(key) in ("guess", "exact", "near", "score") for key in value)


def _has_turns(event: Found) -> bool:
    if isinstance(event, PlayedTurns):
        return bool(event.rows)
    return isinstance(event, Played | Unscored | FreeText | Chat)


def _is_one_game_without_a_secret(events: list[Found]) -> bool:
    """Whether these events hold at most one game, and tell no secret."""
    turns = [event for event in events if isinstance(event, Played)]
    if any(isinstance(event, SecretShown) for event in events) or any(turn.secret for turn in turns):
        return False
    labelled_games = sum(isinstance(event, SelectGame) for event in events)
    # A JSON object that holds a whole game always sets `stated`. A mere heading leaves it None.
    game_objects = sum(isinstance(event, GameStart) and event.stated is not None for event in events)
    return labelled_games + game_objects <= 1 and len({turn.game for turn in turns}) <= 1


def _is_a_game(value: Any) -> bool:
    return isinstance(value, dict) and turns_key(value) is not None


def _is_like_any(value: Any, games: Iterable[Any]) -> bool:
    """Whether a value lists its turns under a key that one of these games uses too."""
    their_keys = {key for game in games for key in _turns_keys(game)}
    return not their_keys.isdisjoint(_turns_keys(value))


def _turns_keys(value: Any) -> Iterator[str]:
    """The keys under which the games anywhere in a value list their turns. Chats are not looked into."""
    if isinstance(value, list):
        for item in value:
            yield from _turns_keys(item)
    elif isinstance(value, dict):
        if key := turns_key(value):
            yield key
        elif not _chats_in(value):
            yield from _turns_keys(list(value.values()))


def _chats_in(holder: Object) -> list[str]:
    """The keys of an object's conversations.

    One that merely repeats the start of the longest, as a "prompt" beside "messages" does, is left out.
    """
    chats = {key: entries for key, value in holder.items() if (entries := conversation_in(value))}
    longest = max(chats, key=lambda key: len(chats[key]), default="")

    def starts_the_longest(chat: list[Message | ToolCall]) -> bool:
        return chat == chats[longest][: len(chat)]

    return [key for key, chat in chats.items() if key == longest or not starts_the_longest(chat)]
