"""Recognising turns in JSON, and making each a row of cells, which `Columns` reads as it does a table's."""

import json
import re
from functools import lru_cache
from itertools import chain
from typing import Any

from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs.columns import Cells, Columns, NoScore, columns_for
from mastermind.logs.records import Row
from mastermind.notation.codes import show_code
from mastermind.notation.fields import field_of

Object = dict[str, Any]

_KEY_OF_TURNS = re.compile(
    r"(?i)\w*_?history|turns|guesses|moves|rounds|attempts|clues|steps|rows|tries|plays"
)
_LIKE_A_SCORE = re.compile(r"\W*\d\d?(\D.*)?|\w+: \d.*")  # "1", "[1,0]", "1A2B" or "black: 1, white: 0"


def row_of(turn: Any, known: Settings) -> Row:
    """The guess and the score of a turn in JSON.

    The rows of objects are cached by their keys and values, since a large file repeats most of them.
    """
    if isinstance(turn, dict):
        try:
            return _cached_row(tuple(turn), known, *turn.values())
        except TypeError:  # it holds a list, which cannot be a key of the cache
            pass
    columns, cells = as_table(turn)
    return columns.row(cells, known)


@lru_cache(maxsize=30_000, typed=True)
def _cached_row(keys: tuple[str, ...], known: Settings, *values: Any) -> Row:
    columns, cells = as_table(dict(zip(keys, values)))
    return columns.row(cells, known)


def as_table(turn: Any) -> tuple[Columns, Cells]:
    """A turn as a table of one row: an object under its keys, or a list under "guess" and "score"."""
    if isinstance(turn, list) and len(turn) in (2, 3):  # ["1123", [0, 2]] or ["1123", 0, 2]
        guess, *numbers = turn
        has_null_score = numbers[0] is None  # ["1123", null, null]
        score = numbers[0] if len(numbers) == 1 or has_null_score else numbers
        return columns_for(("guess", "score")), [text_of(guess), text_of(score)]
    if not isinstance(turn, dict):
        raise InputError(f"cannot read {quoted(json.dumps(turn))} as a guess and its score")
    fields = flattened(turn)
    columns, cells = columns_for(tuple(fields)), cells_of(fields)
    if columns.holds_turns:
        return columns, cells
    if columns.has_guess and columns.validity.marks_invalid(cells):
        raise NoScore(columns.code_text(cells, "guess"), is_marked_invalid=True)
    raise InputError(f"found no guess and score among the keys {quoted(', '.join(turn))}")


def cells_of(turn: Object) -> list[str]:
    """An object's values as the cells of a row.

    A null for the near matches becomes `_`, which means unknown.
    """
    cells = []
    for key, value in turn.items():
        is_unknown = value is None and field_of(key) == "near"
        cells.append("_" if is_unknown else text_of(value))
    return cells


def text_of(value: Any) -> str:
    """A value as a cell of a table would hold it: a list as `[1,2]`, an object as `a: 1, b:
    2`, and 7.0 as 7.
    """
    if type(value) is str:
        return value
    if value is None:
        return ""
    if isinstance(value, list):
        return show_code(tuple(["_" if item is None else text_of(item).strip() for item in value]))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {item}" for key, item in value.items())
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def flattened(turn: Object) -> Object:
    """A turn with the fields of its inner objects, such as "feedback", lifted out."""
    if dict not in map(type, turn.values()):
        return turn
    inner = {key: item for value in turn.values() if isinstance(value, dict) for key, item in value.items()}
    return inner | {key: value for key, value in turn.items() if not isinstance(value, dict)}


def has_number_for_code(turn: Any) -> bool:
    """Whether a turn's guess is a JSON number, which has no leading zeros."""
    if isinstance(turn, dict):
        return isinstance(turn.get("guess"), int)
    return isinstance(turn, list) and bool(turn) and isinstance(turn[0], int)


def is_turn(value: Any) -> bool:
    """Whether a value is an object with a guess and no turns of its own, or a list such as ["1123", 0, 2]."""
    if isinstance(value, dict):
        # With a score, the guess may also be in an inner object, or in one key for each peg.
        return not turns_key(value) and (has_guess_and_score(value) or _has_guess(value))
    if not isinstance(value, list) or len(value) not in (2, 3):
        return False
    guess, score = value[0], value[-1]
    if isinstance(guess, int):
        has_three_digits = guess > 99
        starts_with_a_guess = has_three_digits and isinstance(score, list)  # [1123, [0, 2]], unlike [1, 2, 3]
    elif isinstance(guess, list):
        is_flat = not any(isinstance(peg, list | dict) for peg in guess)
        # If the first item is a turn, this is a list of turns.
        starts_with_a_guess = is_flat and not is_turn(guess)
    else:
        starts_with_a_guess = isinstance(guess, str)
    return starts_with_a_guess and bool(_LIKE_A_SCORE.fullmatch(text_of(score)))


def _has_guess(value: Object) -> bool:
    return "guess" in map(field_of, value)


def has_guess_and_score(value: Object) -> bool:
    """Whether an object is one scored turn, and no holder of several."""
    inner_guesses = sum(_has_guess(inner) for inner in value.values() if type(inner) is dict)
    return inner_guesses < 2 and columns_for(tuple(flattened(value))).holds_turns


def turns_key(game: Object) -> str | None:
    """The key under which a game lists its turns, such as "history"; None if the object is no game."""
    named = [key for key, value in game.items() if isinstance(value, list) and _KEY_OF_TURNS.fullmatch(key)]
    if not named or _is_a_turn_with_history(game):
        return None
    keys = [key for key in named if not _starts_with_game_or_message(game[key])]
    if keys and not any(game[key] for key in keys):
        # An empty "history" may stand beside the real turns.
        return _key_beside_empty_history(game, empty_key=keys[0])
    if len(keys) > 1:
        return max(keys, key=lambda key: _likeness_to_turns(game[key]))
    return keys[0] if keys else None


def _is_a_turn_with_history(value: Object) -> bool:
    """Whether an object with a list of turns is itself one: {"guess": ..., "score": ..., "history": []}."""
    has_room_for_all_three = len(value) > 2
    return has_room_for_all_three and "guess" in value and has_guess_and_score(value)


def _key_beside_empty_history(game: Object, empty_key: str) -> str | None:
    """For an object whose "history" is empty: the key of another list that holds its turns, or else
    `empty_key`.

    It is None if some list holds whole games, since the object is then a collection, and no game.
    """
    lists = {key: value for key, value in game.items() if isinstance(value, list)}
    if any(map(is_game_object, chain.from_iterable(lists.values()))):
        return None
    lists_of_turns = (key for key, items in lists.items() if items and all(map(is_turn, items)))
    return next(lists_of_turns, empty_key)


def _likeness_to_turns(items: list[Any]) -> int:
    """2 for a list that starts with a turn, 1 for any other that has items, and 0 for an empty one."""
    if not items:
        return 0
    return 2 if is_turn(items[0]) else 1


def _starts_with_game_or_message(items: list[Any]) -> bool:
    first = items[0] if items else None
    if not isinstance(first, dict) or "guess" in first:
        return False
    return is_game_object(first) or {"role", "content"} <= first.keys()


def is_game_object(item: Any) -> bool:
    """Whether a value is an object with a list under a key such as "turns"."""
    if not isinstance(item, dict):
        return False
    return any(isinstance(value, list) and _KEY_OF_TURNS.fullmatch(key) for key, value in item.items())
