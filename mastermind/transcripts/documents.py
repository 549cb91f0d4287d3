"""JSON and JSON Lines. Games are found by the names of their keys, however they are wrapped."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.notation.boards import read_setting
from mastermind.notation.codes import show_code
from mastermind.notation.fields import field_of
from mastermind.notation.turns import read_turn, tidy
from mastermind.transcripts.collector import Collector
from mastermind.transcripts.columns import Columns, read_code_cell, read_score_cell
from mastermind.transcripts.records import ReadOptions, Record, Row, UnreadableFile
from mastermind.transcripts.source import Source

Object = dict[str, Any]

_ASIDE = re.compile(r"\s*(?:```|//|#|$)")  # fences and comments, which are not JSON but come with it
_TURNS = re.compile(r"(?i:(?:\w*_?history|turns|guesses|moves|rounds|attempts|clues|steps|rows|tries|plays))")
_BOARD = ("board", "config", "settings", "rules")


def is_json(source: Source) -> bool:
    start = "".join(line for line in source.head[:20] if not _ASIDE.match(line))
    return bool(re.match(r'\s*(?:\{\s*["}]|\[\s*[\[{\]]|\[\s*"[^"]*"\s*,\s*[\[\d])', start))


def read_json(source: Source, options: ReadOptions) -> Iterator[Record]:
    head = [line for line in source.head if not _ASIDE.match(line)]
    labels = re.findall(r'"(?:id|name)"\s*:\s*("[^"]*"|\d+)', "".join(head))
    walker = _Walker(options, labels)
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
    def __init__(self, options: ReadOptions, labels: list[str]) -> None:
        self._options = options
        self._labels = labels
        self._stated = Settings()
        self._loose: Collector | None = None  # for turns that stand outside any game object
        self._columns = lru_cache(maxsize=256)(self._loose_columns)

    def walk(self, value: Any, line: int | None) -> Iterator[Record]:
        found = False
        for record in self._walk(value, self._stated, None, line, 0):
            found = True
            if record:
                yield record
        if not found and isinstance(value, dict) and (stated := _settings(value)) != Settings():
            self._stated = stated.over(self._stated)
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
        if isinstance(value, dict) and (key := _turns_key(value)):
            yield from self.flush()
            yield self._game(value, key, stated, name, line)
        elif _is_turn(value):
            yield from self._loose_turn(value, stated, line)
        elif isinstance(value, list) and any(map(_is_turn, value[:3])):
            yield from self.flush()
            for item in value:
                yield from self._loose_turn(item, stated, line, name)
            yield from self.flush()
        elif isinstance(value, list):
            yield from self._siblings(value, stated, line, depth)
        elif isinstance(value, dict):
            stated = _settings(value).over(stated)
            label = _label(value)
            for key, inner in value.items():
                if isinstance(inner, dict | list):
                    named = label or (None if field_of(key) or key in ("games", "data") else key)
                    yield from self._walk(inner, stated, named, line, depth + 1)

    def _siblings(
        self, items: list[Any], stated: Settings, line: int | None, depth: int
    ) -> Iterator[Record | None]:
        """In a list that holds games, an item that is none is an error."""
        strays: list[str] = []
        any_game = False
        for number, item in enumerate(items, 1):
            games = list(self._walk(item, stated, None, line, depth + 1))
            any_game = any_game or bool(games)
            if not games and len(strays) < limits.TURNS:
                strays.append(f"item {number} of the list holds no turns")
            while any_game and strays:
                yield from self.failure(strays.pop(0), line)
            yield from games

    def _game(self, game: Object, key: str, stated: Settings, name: str | None, line: int | None) -> Record:
        record = Record(_label(game) or name, line, stated)
        secret = _find(game, ("secret", "code"))
        try:
            record.stated = _settings(game).over(stated)
            if secret not in (None, "") and not isinstance(secret, bool | dict):
                record.secret, record.secret_line = read_code_cell(_text(secret)), line
        except InputError as error:
            record.fail(line, str(error), "bad-board")
        record.numeric = isinstance(secret, int)
        turns = game[key]
        scores = next(
            (v for k, v in game.items() if isinstance(v, list) and k != key and field_of(k) == "score"), None
        )
        if scores is not None and not any(isinstance(turn, dict) for turn in turns):
            if len(scores) != len(turns):
                record.fail(line, f"there are {len(turns)} guesses and {len(scores)} scores")
            turns = [[guess, score] for guess, score in zip(turns, scores)]
        for number, turn in enumerate(turns, 1):
            try:
                record.add(self._row(turn, record), line)
            except InputError as error:
                record.fail(line, f"turn {number}: {error}")
        return record

    def _row(self, turn: Any, record: Record) -> Row:
        if isinstance(turn, dict):
            turn = _flat(turn)
            columns = _columns(tuple(turn))
            if not columns.holds_turns:
                raise InputError(f"found no guess and score among the keys {quoted(', '.join(turn))}")
            values = list(turn.values())
            record.numeric |= isinstance(values[columns.at.get("guess", 0)], int)
            return columns.row(_cells(values, columns))
        if isinstance(turn, list) and len(turn) in (2, 3):
            record.numeric |= isinstance(turn[0], int)
            return read_code_cell(_text(turn[0])), read_score_cell(_text(turn[1:] if turn[2:] else turn[1]))
        if (
            isinstance(turn, str)
            and (found := read_turn(tidy(turn), self._options.settings))
            and found.reading
        ):
            return found.guess, found.reading
        raise InputError(f"cannot read {quoted(json.dumps(turn))} as a guess and its score")

    def _loose_turn(
        self, turn: Any, stated: Settings, line: int | None, name: str | None = None
    ) -> Iterator[Record | None]:
        if not self._loose:
            self._loose = Collector(self._options)
            self._loose.state(stated, line)
            self._loose.begin(line, name)
        games = self._loose
        if isinstance(turn, dict) and (columns := self._columns(tuple(turn := _flat(turn)))).holds_turns:
            values = list(turn.values())
            games.numeric |= isinstance(values[columns.at.get("guess", 0)], int)
            columns.feed(_cells(values, columns), games, line)
        else:
            try:
                games.add(self._row(turn, games.record), line)
            except InputError as error:
                games.record.fail(line, str(error))
        yield None
        yield from games.drain()

    def _loose_columns(self, keys: tuple[str, ...]) -> Columns:
        columns = Columns(keys)
        if "game" in columns.at:
            columns.doubt_labels(self._labels)
        return columns


_columns = lru_cache(maxsize=256)(Columns)


def _cells(values: list[Any], columns: Columns) -> list[str]:
    cells = [_text(value) for value in values]
    if "near" in columns.at and values[columns.at["near"]] is None:
        cells[columns.at["near"]] = "_"
    return cells


def _text(value: Any) -> str:
    """A value as a table's cell would hold it, so that one reader serves both."""
    if isinstance(value, list):
        return show_code(tuple(["_" if item is None else str(item).strip() for item in value]))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {item}" for key, item in value.items())
    return "" if value is None else str(value)


def _flat(turn: Object) -> Object:
    """A turn with the fields of its inner objects, such as "feedback", lifted out."""
    if dict not in map(type, turn.values()):
        return turn
    inner = {key: item for value in turn.values() if isinstance(value, dict) for key, item in value.items()}
    return inner | {key: value for key, value in turn.items() if not isinstance(value, dict)}


def _is_turn(value: Any) -> bool:
    if isinstance(value, dict):
        return (
            bool(value)
            and not _turns_key(value)
            and _columns(tuple(_flat(value))).has_guess
            and (_columns(tuple(_flat(value))).holds_turns or any(field_of(key) == "guess" for key in value))
        )
    if not isinstance(value, list) or len(value) not in (2, 3):
        return False
    guess, score = value[0], value[-1]
    is_code = isinstance(guess, str) or (isinstance(guess, list) and not set(map(type, guess)) & {list, dict})
    if isinstance(guess, int) and guess > 99:
        is_code = isinstance(score, list)
    return is_code and not _is_turn(guess) and bool(re.fullmatch(r"\W*\d\d?(\D.*)?|\w+: \d.*", _text(score)))


def _turns_key(game: Object) -> str | None:
    keys = [key for key, value in game.items() if isinstance(value, list) and _TURNS.fullmatch(key)]
    # A list of games can be called "rounds" too, and a "history" can be a chat.
    keys = [key for key in keys if not any(isinstance(i, dict) and _holds_games(i) for i in game[key][:1])]
    if len(keys) > 1:
        keys.sort(key=lambda key: not any(map(_is_turn, game[key][:1])))
    return keys[0] if keys else None


def _holds_games(item: Object) -> bool:
    if "guess" in item:
        return False
    return any(isinstance(value, list) and _TURNS.fullmatch(key) for key, value in item.items())


def _label(game: Object) -> str | None:
    label = _find(game, ("game",))
    return str(label) if isinstance(label, str | int) else None


def _find(game: Object, fields: tuple[str, ...]) -> Any:
    """The value of a field, in the object itself or one level down."""
    for holder in (game, *(value for value in game.values() if isinstance(value, dict))):
        for field in fields:
            for key, value in holder.items():
                if field_of(key) == field and not isinstance(value, dict):
                    return value
    return None


def _settings(holder: Object, is_board: bool = False, depth: int = 0) -> Settings:
    """The board that an object states, itself or in objects such as "config" inside it."""
    settings = Settings()
    for key, value in holder.items():
        field = "guesses" if is_board and key == "guesses" else field_of(key)
        if isinstance(value, dict):
            if depth < 3 and not _turns_key(value):
                settings = settings.over(_settings(value, key in _BOARD, depth + 1))
        elif field in Settings._fields and value is not None:
            settings = read_setting(field, value).over(settings)
    return settings
