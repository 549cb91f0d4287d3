"""JSON and JSON Lines. Finding the games and turns, however they are wrapped."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs import objects
from mastermind.logs.collector import Collector
from mastermind.logs.columns import Columns
from mastermind.logs.objects import is_turn, label_of, settings_of, turns_key
from mastermind.logs.records import ReadOptions, Record, UnreadableFile
from mastermind.logs.source import Source
from mastermind.notation.fields import field_of

_ABOUT_GAMES = re.compile(
    "meta|config|setting|summary|metric|stat|info|board|rules|param|result", re.IGNORECASE
)
_ASIDE = re.compile(r"\s*(?:```|//|#|$)")  # fences and comments, which are not JSON but come with it


def is_json(source: Source) -> bool:
    start = "".join(line for line in source.head[:20] if not _ASIDE.match(line))
    return bool(re.match(r'\s*(?:\{\s*["}]|\[\s*[\[{\]]|\[\s*"[^"]*"\s*,\s*[\[\d])', start))


def read_json(source: Source, options: ReadOptions) -> Iterator[Record]:
    head = [line for line in source.head if not _ASIDE.match(line)]
    preview: list[Any] = []
    for text in head:
        with suppress(ValueError, RecursionError):
            preview += _values(text)
    walker = _Walker(options, preview)
    # In an indented document, no inner line both starts at the margin and closes what it opens.
    by_line = (
        len(head) > 1 and head[0].strip() != "[" and any(re.fullmatch(r"\{.*},?|\[.*]", h) for h in head)
    )
    for line, text in enumerate(source, 1) if by_line else [(1, _whole(source))]:
        if by_line and _ASIDE.match(text):
            continue
        try:
            for value in _values(text):
                yield from walker.walk(value, line if by_line else None)
        except json.JSONDecodeError as error:
            message = f"not valid JSON: {error.msg.lower()}, at column {error.colno}"
            yield from walker.failure(message, line if by_line else error.lineno, "syntax-error")
        except RecursionError:
            yield from walker.failure(f"JSON may nest {limits.NESTING} deep at most", line, "syntax-error")
        except ValueError as error:  # a number of thousands of digits, or a bad board around the games
            if isinstance(error, InputError):
                raise UnreadableFile(str(error), line, "bad-board") from error
            yield from walker.failure("a number is too long", line, "syntax-error")
    yield from walker.flush()


def _whole(lines: Iterable[str]) -> str:
    parts, size = [], 0
    for line in lines:
        size += len(line)
        if size > limits.DOCUMENT:
            raise UnreadableFile(
                f"a JSON document has {limits.DOCUMENT:,} characters at most: use JSON Lines"
            )
        parts.append("\n" if _ASIDE.match(line) else line)
    return "".join(parts)


_decode = json.JSONDecoder(strict=False).raw_decode
_GAP = re.compile(r"[\s,\ufeff]*")


def _values(text: str) -> Iterator[Any]:
    at = 0
    while (gap := _GAP.match(text, at)) and gap.end() < len(text):
        value, at = _decode(text, gap.end())
        yield value


class _Walker:
    def __init__(self, options: ReadOptions, preview: list[Any]) -> None:
        self._options = options
        self._preview = preview
        self._stated = Settings()
        self._loose: Collector | None = None  # for turns that stand outside any game object
        self._columns: dict[tuple[str, ...], Columns] = {}

    def walk(self, value: Any, line: int | None) -> Iterator[Record]:
        found = False
        for record in self._walk(value, self._stated, None, line, 0):
            found = True
            if record:
                yield record
        if not found and isinstance(value, dict) and (stated := settings_of(value)) != Settings():
            self._stated = stated.over(self._stated)
        elif not found and self._loose and isinstance(value, dict) and not _mentions_turn(value):
            self._loose.skip(line, json.dumps(value))  # another event of a log
        elif not found and value != []:
            yield from self.failure(f"found no game or turn in {quoted(json.dumps(value))}", line)

    def failure(self, message: str, line: int | None, code: str = "unreadable-row") -> Iterator[Record]:
        record = self._loose.record if self._loose else Record(line=line)
        record.fail(line, message, code)
        if not self._loose:
            yield record

    def flush(self) -> Iterator[Record]:
        if self._loose:
            loose, self._loose = self._loose, None
            yield from loose.drain(everything=True)

    def _walk(
        self, value: Any, stated: Settings, name: str | None, line: int | None, depth: int
    ) -> Iterator[Record | None]:
        """The games in `value`; None stands for a turn that went to a game still open."""
        if depth > limits.NESTING:
            raise RecursionError
        if isinstance(value, dict) and (key := turns_key(value)):
            yield from self.flush()
            yield objects.read_game(value, key, Record(name, line, stated), self._options.settings)
        elif is_turn(value):
            yield from self._loose_turn(value, stated, line)
        elif isinstance(value, list) and any(map(is_turn, value[:3])):
            yield from self.flush()
            self._preview, self._columns = value[:200], {}
            for item in value:
                yield from self._loose_turn(item, stated, line, name)
            yield from self.flush()
        elif isinstance(value, list):
            yield from self._items(value, stated, line, depth)
        elif isinstance(value, dict) and value and all(_is_entry(*item) for item in value.items()):
            yield from self._walk([list(item) for item in value.items()], stated, name, line, depth + 1)
        elif isinstance(value, dict):
            yield from self._members(value, settings_of(value).over(stated), line, depth)

    def _members(
        self, holder: dict[str, Any], stated: Settings, line: int | None, depth: int
    ) -> Iterator[Record | None]:
        inner = {key: value for key, value in holder.items() if isinstance(value, dict | list)}
        by_name = any(
            isinstance(value, dict) and turns_key(value) and not field_of(key) for key, value in inner.items()
        )
        for key, value in inner.items():
            name = label_of(holder) or (None if field_of(key) or key in ("games", "data") else key)
            games = list(self._walk(value, stated, name, line, depth + 1))
            if by_name and not games and isinstance(value, dict) and not _ABOUT_GAMES.search(key):
                yield from self.failure(f"{quoted(key)} holds no turns, unlike the games beside it", line)
            yield from games

    def _items(
        self, items: list[Any], stated: Settings, line: int | None, depth: int
    ) -> Iterator[Record | None]:
        """In a list that holds games, an item that is none is an error."""
        strays: list[int] = []
        any_game = False
        for number, item in enumerate(items, 1):
            games = list(self._walk(item, stated, None, line, depth + 1))
            any_game = any_game or bool(games)
            if not games and len(strays) < limits.TURNS:
                strays.append(number)
            while any_game and strays:
                yield from self.failure(f"item {strays.pop(0)} of the list holds no turns", line)
            yield from games

    def _loose_turn(
        self, turn: Any, stated: Settings, line: int | None, name: str | None = None
    ) -> Iterator[Record | None]:
        if not self._loose:
            self._loose = Collector(self._options)
            self._loose.state(stated, line)
            self._loose.begin(line, name)
        games = self._loose
        if isinstance(turn, dict) and (columns := objects.columns_of(turn)).holds_turns:
            if (keys := tuple(columns.names)) not in self._columns:
                self._columns[keys] = objects.learn_columns(turn, self._preview)
            objects.feed_object(turn, games, line, self._columns[keys])
        else:
            try:
                games.add(objects.row_of(turn, games.record, games.known), line)
            except InputError as error:
                games.record.fail(line, str(error))
        yield None
        yield from games.drain()


def _is_entry(key: str, value: Any) -> bool:
    """Whether a key is a guess, and its value the score."""
    return len(key) > 2 and (key.isdigit() or key.isupper()) and is_turn([key, value])


def _mentions_turn(value: dict[str, Any]) -> bool:
    return bool({"guess", "exact", "near", "score"}.intersection(map(field_of, value)))
