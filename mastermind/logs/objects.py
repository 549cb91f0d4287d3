"""Games and turns as JSON values, recognised by the names of their keys."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs.cells import read_code_cell, read_score_cell
from mastermind.logs.collector import Collector
from mastermind.logs.columns import Columns
from mastermind.logs.records import Record, Row
from mastermind.notation.boards import read_setting
from mastermind.notation.codes import show_code
from mastermind.notation.fields import field_of
from mastermind.notation.lines import tidy
from mastermind.notation.turns import read_turn
from mastermind.prolog.givens import given_from_fact

Object = dict[str, Any]

_TURNS = re.compile(r"(?i:(?:\w*_?history|turns|guesses|moves|rounds|attempts|clues|steps|rows|tries|plays))")
_PAIR = re.compile(r"\b(\w+)=(\[[^]]*]|\([^)]*\)|\S*[^\s,;])[\s,;]*")
_BOARD_KEYS = ("board", "config", "settings", "rules")

_columns = lru_cache(maxsize=256)(Columns)


def columns_of(turn: Object) -> Columns:
    return _columns(tuple(_flat(turn)))


def logged_turn(text: str) -> Object | None:
    """The fields of a structured log line that holds a turn: a JSON object, or nothing but key=value."""
    fields: object = None
    if text.startswith("{"):
        with suppress(ValueError, RecursionError):
            fields = json.loads(text)
    elif "=" in text and not _PAIR.sub("", text):
        fields = dict(_PAIR.findall(text))
    return fields if isinstance(fields, dict) and columns_of(fields).holds_turns else None


def read_game(game: Object, key: str, record: Record, flags: Settings) -> Record:
    """Fills `record` from an object whose turns are under `key`."""
    record.name, line, secret = label_of(game) or record.name, record.line, _find(game, ("secret", "code"))
    try:
        record.stated = settings_of(game).over(record.stated)
        if secret not in (None, "") and not isinstance(secret, bool | dict):
            record.secret, record.secret_line = read_code_cell(_text(secret)), line
    except InputError as error:
        record.fail(line, str(error), "bad-board")
    record.numeric = isinstance(secret, int)
    for text in game["givens"] if isinstance(game.get("givens"), list) else ():
        try:
            record.givens.append((given_from_fact(str(text)), line))
        except InputError as error:
            record.fail(line, str(error), "bad-given")
    turns, known = game[key], flags.over(record.stated)
    lists = {
        k: v for k, v in game.items() if isinstance(v, list) and field_of(k) in ("score", "exact", "near")
    }
    lists.pop(key, None)
    if lists and not any(isinstance(turn, dict) for turn in turns):  # guesses and scores side by side
        if any(len(scores) != len(turns) for scores in lists.values()):
            record.fail(line, f"there are {len(turns)} guesses, and not as many scores")
        turns = [dict(zip(["guess", *lists], values)) for values in zip(turns, *lists.values())]
    for number, turn in enumerate(turns, 1):
        try:
            record.add(row_of(turn, record, known), line)
        except InputError as error:
            record.fail(line, f"turn {number}: {error}")
    return record


def row_of(turn: Any, record: Record, known: Settings) -> Row:
    if isinstance(turn, dict):
        turn = _flat(turn)
        try:
            row, numeric = _remembered_row(tuple(turn), known, *turn.values())
        except TypeError:  # a list cannot be remembered
            row, numeric = _row(tuple(turn), known, *turn.values())
        record.numeric |= numeric
        return row
    if isinstance(turn, list) and len(turn) in (2, 3):
        record.numeric |= isinstance(turn[0], int)
        return read_code_cell(_text(turn[0])), read_score_cell(_text(turn[1:] if turn[2:] else turn[1]))
    if isinstance(turn, str) and (found := read_turn(tidy(turn), known)) and found.reading:
        return found.guess, found.reading
    raise InputError(f"cannot read {quoted(json.dumps(turn))} as a guess and its score")


def _row(keys: tuple[str, ...], known: Settings, *values: Any) -> tuple[Row, bool]:
    columns, turn = _columns(keys), dict(zip(keys, values))
    if not columns.holds_turns:
        raise InputError(f"found no guess and score among the keys {quoted(', '.join(keys))}")
    return columns.row(_cells(turn, columns), known), _is_numeric(turn, columns)


_remembered_row = lru_cache(maxsize=30_000, typed=True)(_row)


def feed_object(turn: Object, games: Collector, line: int | None, columns: Columns | None = None) -> None:
    """Gives a turn that stands alone to its game, as a row of a table would be."""
    turn, columns = _flat(turn), columns or columns_of(turn)
    games.numeric |= _is_numeric(turn, columns)
    columns.feed(_cells(turn, columns), games, line)


def learn_columns(turn: Object, preview: list[Any]) -> Columns:
    """Columns for turns with these keys, which have learnt from the first such turns of the file."""
    columns = Columns(keys := list(_flat(turn)))
    alike = [_flat(other) for other in preview if isinstance(other, dict) and list(_flat(other)) == keys]
    columns.learn_from([_cells(other, columns) for other in alike])
    return columns


def _is_numeric(turn: Object, columns: Columns) -> bool:
    return isinstance(list(turn.values())[columns.at.get("guess", 0)], int)


def _cells(turn: Object, columns: Columns) -> list[str]:
    cells = [value if type(value) is str else _text(value) for value in turn.values()]
    if "near" in columns.at and not cells[columns.at["near"]]:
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


def is_turn(value: Any) -> bool:
    if isinstance(value, dict):
        columns = columns_of(value)
        return not turns_key(value) and (columns.holds_turns or "guess" in map(field_of, value))
    if not isinstance(value, list) or len(value) not in (2, 3):
        return False
    guess, score = value[0], value[-1]
    is_code = isinstance(guess, str) or (isinstance(guess, list) and not set(map(type, guess)) & {list, dict})
    if isinstance(guess, int) and guess > 99:
        is_code = isinstance(score, list)
    return is_code and not is_turn(guess) and bool(re.fullmatch(r"\W*\d\d?(\D.*)?|\w+: \d.*", _text(score)))


def turns_key(game: Object) -> str | None:
    keys = [key for key, value in game.items() if isinstance(value, list) and _TURNS.fullmatch(key)]
    # A list of games can be called "rounds" too, and a "history" can be a chat.
    keys = [key for key in keys if not any(isinstance(i, dict) and _holds_games(i) for i in game[key][:1])]
    if len(keys) > 1:
        keys.sort(key=lambda key: not any(map(is_turn, game[key][:1])))
    return keys[0] if keys else None


def _holds_games(item: Object) -> bool:
    if "guess" in item:
        return False
    return any(isinstance(value, list) and _TURNS.fullmatch(key) for key, value in item.items())


def label_of(game: Object) -> str | None:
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


def settings_of(holder: Object, is_board: bool = False, depth: int = 0) -> Settings:
    """The board that an object states, itself or in objects such as "config" inside it."""
    settings = Settings()
    for key, value in holder.items():
        field = "guesses" if is_board and key == "guesses" else field_of(key)
        if isinstance(value, dict):
            if depth < 3 and not turns_key(value):
                settings = settings.over(settings_of(value, key in _BOARD_KEYS, depth + 1))
        elif field in Settings._fields and value is not None:
            settings = read_setting(field, value).over(settings)
    return settings
