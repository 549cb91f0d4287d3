"""A game as a JSON object: its name, board, secret and turns, recognised by the names of their keys."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs.cells import read_code_cell
from mastermind.logs.columns import NoScore
from mastermind.logs.events import (
    Event,
    FreeText,
    GameStart,
    InvalidCount,
    Labels,
    Line,
    PlayedTurns,
    SecretShown,
    Sheet,
    Unscored,
    doubt,
    fault,
    side_condition,
)
from mastermind.logs.formats.json_turns import (
    Object,
    has_guess_and_score,
    has_number_for_code,
    is_game_object,
    is_turn,
    row_of,
    text_of,
    turns_key,
)
from mastermind.logs.records import NOTHING_STATED, Row
from mastermind.notation.boards import read_setting
from mastermind.notation.fields import field_of, label_kind

_INVALID_COUNTS = frozenset(
    ["format_failures", "format_errors", "invalid_guesses", "invalid_moves", "invalid_count", "num_invalid"]
)
_BOARD_KEYS = ("board", "config", "settings", "rules")
_DEEPEST = 3  # levels of inner objects in which a board or a player is looked for


class Context(NamedTuple):
    """What the objects around a value say of the games in it."""

    stated: Settings = Settings()
    labels: Mapping[str, str] = {}
    name: str | None = None


def game_events(
    game: Object, key: str, line: Line, context: Context, flags: Settings
) -> Iterator[Event | FreeText]:
    """The events of a game whose turns are under `key`. Its own name, board and labels beat its context's."""
    stated, errors = context.stated, []
    try:
        stated = settings_of(game).over(stated)
    except InputError as error:
        errors.append(fault(line, str(error), "bad-board"))
    yield Labels({**context.labels, **labels_of(game)})
    yield GameStart(line, name_of(game) or context.name, stated)
    yield from errors
    yield from secret_of(game, line)
    yield from _invalid_count_and_givens(game, line)
    turns, score_lists = game[key], _score_lists(game, key)
    if score_lists and not any(isinstance(turn, dict) for turn in turns):  # guesses and scores side by side
        if any(len(scores) != len(turns) for scores in score_lists.values()):
            yield fault(line, f"there are {len(turns)} guesses, and not as many scores")
        # Make one object of each guess and its score.
        keys = ["guess", *score_lists]
        turns = [dict(zip(keys, values)) for values in zip(turns, *score_lists.values())]
    yield from _turn_events(turns, line, flags.over(stated))
    for other in _other_keys_with_turns(game, key, turns):
        if other not in score_lists:
            yield doubt(line, other, f"seems to hold turns too, and only {quoted(key)} was read")


def _invalid_count_and_givens(game: Object, line: Line) -> Iterator[Event]:
    for key in _INVALID_COUNTS.intersection(game):
        if type(game[key]) is int and game[key] > 0:
            yield InvalidCount(game[key])
    if isinstance(game.get("givens"), list):
        for fact in game["givens"]:
            yield side_condition(str(fact), line)


def _score_lists(game: Object, key_of_turns: str) -> dict[str, list[Any]]:
    """The lists that stand beside the guesses and hold their scores, as "feedbacks" or "blacks" do."""
    return {
        key: value
        for key, value in game.items()
        if isinstance(value, list) and key != key_of_turns and field_of(key) in ("score", "exact", "near")
    }


def _turn_events(turns: list[Any], line: Line, known: Settings) -> Iterator[Event | FreeText]:
    """The events of a game's turns. Rows are handed on together; a turn that is a string is printed text."""
    yield Sheet(is_numeric=any(map(has_number_for_code, turns)))
    rows: list[Row] = []
    for number, turn in enumerate(turns, 1):
        if isinstance(turn, str):
            yield PlayedTurns(rows, [line] * len(rows))
            yield FreeText([turn], line, "turn")
            rows = []
            continue
        try:
            rows.append(row_of(turn, known))
        except NoScore as unscored:
            yield Unscored(unscored.guess, unscored.is_marked_invalid, line)
        except InputError as error:
            yield fault(line, f"turn {number}: {error}")
    yield PlayedTurns(rows, [line] * len(rows))


def _other_keys_with_turns(game: Object, key_of_turns: str, turns: list[Any]) -> Iterator[str]:
    """The keys of a game's other members that also seem to hold turns, and so deserve a doubt."""
    for key, value in game.items():
        is_another_list = isinstance(value, list) and key != key_of_turns and value != game[key_of_turns]
        if is_another_list and any(is_turn(item) or is_game_object(item) for item in value):
            yield key
    for key, value in game.items():
        if type(value) is not dict or value in turns:  # a copy of a turn, such as "last_move", adds nothing
            continue
        is_a_scored_turn = has_guess_and_score(value) and is_turn(value)
        if is_a_scored_turn or is_game_object(value):
            yield key


def secret_of(game: Object, line: Line) -> list[Event]:
    """The event for a game's secret, or for its error; none if it states no secret."""
    secret = _find(game, ("secret", "code"))
    if secret in (None, "") or isinstance(secret, bool):
        return []
    try:
        return [SecretShown(line, read_code_cell(text_of(secret)), name_of(game))]
    except InputError as error:
        return [fault(line, str(error), "bad-code")]


def name_of(game: Object) -> str | None:
    name = _find(game, ("game",))
    return str(name) if isinstance(name, str | int) else None


def _find(game: Object, fields: tuple[str, ...]) -> Any:
    """The value of the first of these fields that a game has, under any of the field's names.

    The game's own keys are tried first, and then those of its inner objects.
    """
    inner = [value for value in game.values() if isinstance(value, dict) and not is_game_object(value)]
    for holder in (game, *inner):
        for key in _keys_for(fields, tuple(holder)):
            if not isinstance(holder[key], dict):
                return holder[key]
    return None


@lru_cache(maxsize=256)  # the games of a file have the same keys
def _keys_for(fields: tuple[str, ...], keys: tuple[str, ...]) -> list[str]:
    """Those of the keys that name these fields, in the order in which to try them."""
    # "answer" may mean the secret or the player's last guess, so every other key is tried before it.
    in_order = sorted(keys, key=lambda key: key == "answer")
    return [key for field in fields for key in in_order if field_of(key) == field]


def labels_of(holder: Object, depth: int = 0) -> dict[str, str]:
    """The labels that say who played, such as {"model": "x"}, from an object or the objects inside it.

    No other field is kept, since a log's settings may hold API keys.
    """
    labels: dict[str, str] = {}
    for key, value in holder.items():
        if isinstance(value, dict):
            if depth < _DEEPEST and not turns_key(value):
                labels = labels_of(value, depth + 1) | labels
        elif field_of(key) == "player" and isinstance(value, str | int):
            labels[label_kind(key)] = str(value)
    return labels


def settings_of(holder: Object, is_board: bool = False, depth: int = 0) -> Settings:
    """The board that an object states, by its own keys or else in objects such as "config" inside it.

    `is_board` says that the object itself stands under a key such as "board".
    """
    settings = NOTHING_STATED
    for key, value in holder.items():
        is_turn_limit = is_board and key == "guesses"  # elsewhere, that key holds the guesses themselves
        field = "guesses" if is_turn_limit else field_of(key)
        if isinstance(value, dict):
            if depth < _DEEPEST and not turns_key(value):
                settings = settings.over(settings_of(value, key in _BOARD_KEYS, depth + 1))
        elif field in Settings._fields and value is not None:
            settings = read_setting(field, value).over(settings)
    return settings
