"""The messages of a chat in JSON, with its tool calls, as the common model APIs log them."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from mastermind.logs.events import Message, ToolCall
from mastermind.logs.formats.json_turns import Object, flattened, text_of
from mastermind.notation.fields import field_of

_TEXT = ("content", "text", "message", "parts")
_CALLS = ("tool_calls", "function_call", "functionCall", "toolUse")
_RESULTS = ("function_response", "functionResponse", "toolResult")
_IDS = ("tool_call_id", "tool_use_id", "toolUseId", "call_id", "id")


def conversation_in(value: Any) -> list[Message | ToolCall]:
    """The messages and tool calls of a chat, each call with its result.

    Returns an empty list if the value is no chat, or holds only prompts that nobody answers.
    """
    if not isinstance(value, list) or len(value) < 2 or not all(map(_is_message, value)):
        return []
    entries: list[Message | ToolCall] = []
    unanswered: dict[int, Any] = {}  # the id of each call with no result yet, by its place among the entries
    for number, message in enumerate(value):
        texts = []
        for part in _parts(message):
            if isinstance(part, str):
                texts.append(part)
            elif not _is_result(part):  # a call
                place = len(entries)
                entries.append(_call(part))
                unanswered[place] = _first_value(part, _IDS)
            elif unanswered:  # a result, for some call above
                place = _pop_call(unanswered, _first_value(part, _IDS))
                entries[place] = entries[place]._replace(text=_result_text(part))
        if texts:
            role = message.get("role") or message.get("type") or number % 2  # nameless speakers take turns
            entries.append(Message(str(role), "\n".join(texts)))
    is_answered = any(isinstance(entry, ToolCall) or not entry.is_a_prompt for entry in entries)
    return entries if is_answered else []


def _pop_call(unanswered: dict[int, Any], call_id: Any) -> int:
    """Removes the call that a result answers, and returns its place: the one with this id, or else the
    latest.
    """
    place = next((place for place, other_id in unanswered.items() if other_id == call_id), max(unanswered))
    del unanswered[place]
    return place


def _is_message(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    has_content = any(key in value for key in (*_TEXT, *_CALLS, "summary"))
    return has_content or _is_call(value) or _is_result(value)


def _is_call(part: Object) -> bool:
    return part.get("type") in ("tool_use", "function_call", "tool_call")


def _is_result(part: Object) -> bool:
    is_typed = part.get("type") in ("tool", "tool_result", "function_call_output")
    return is_typed or part.get("role") in ("tool", "function")


def _parts(value: Any) -> Iterator[str | Object]:
    """The texts, calls and results of a message, however they are wrapped."""
    if isinstance(value, list):
        for item in value:
            yield from _parts(item)
    elif not isinstance(value, dict):
        if value is not None:
            yield str(value)
    elif _is_call(value) or _is_result(value):
        yield value
    elif isinstance(result := _first_value(value, _RESULTS), dict):  # {"functionResponse": {...}}
        yield {**result, "type": "tool_result"}
    else:
        yield from _parts(_first_value(value, _TEXT))
        calls = _first_value(value, _CALLS) or []
        calls = calls if isinstance(calls, list) else [calls]
        yield from (call for call in calls if isinstance(call, dict))


def _call(part: Object) -> ToolCall:
    """A tool's name and arguments, from a call in any of the APIs' forms."""
    function = part["function"] if isinstance(part.get("function"), dict) else part
    arguments = _object_in_string(_first_value(function, ("arguments", "input", "args")))
    named = arguments if isinstance(arguments, dict) else {"": arguments}
    tool = str(_first_value(function, ("name", "function")))
    return ToolCall(tool, {name: text_of(value) for name, value in named.items()})


def _result_text(part: Object) -> str:
    """What a tool answered, as printed lines. A list of blocks gives the JSON or the text of each."""
    result = _first_value(part, ("content", "output", "response"))
    if not isinstance(result, list):
        return _as_lines(result)
    return "\n".join(_as_lines(_content_of(block)) for block in result)


def _content_of(block: Any) -> Any:
    if isinstance(block, dict):
        return block.get("json") or block.get("text")
    return block


def _as_lines(result: Any) -> str:
    """A tool's result as lines that the reader of printed logs can take.

    An object such as {"black": 1, "white": 2, "left": 9} gives a line for its score, one for its other
    fields, and one for any secret.
    """
    if not isinstance(fields := _object_in_string(result), dict):
        return text_of(result)
    fields = flattened(fields)
    score = {key: value for key, value in fields.items() if _is_a_count(key, value)}
    secrets = {key: value for key, value in fields.items() if field_of(key) == "secret" and value}
    rest = {key: value for key, value in fields.items() if key not in score and key not in secrets}
    lines = [text_of(score), text_of(rest), *(f"Secret: {text_of(code)}" for code in secrets.values())]
    return "\n".join(filter(None, lines))


def _is_a_count(key: str, value: Any) -> bool:
    return field_of(key) in ("exact", "near", "total") and type(value) is int


def _object_in_string(value: Any) -> Any:
    """The JSON object that a string spells, as arguments and results often do; else the value as it is."""
    with suppress(TypeError, ValueError, RecursionError):
        if isinstance(decoded := json.loads(value), dict):
            return decoded
    return value


def _first_value(holder: Object, keys: tuple[str, ...]) -> Any:
    """The value of the first of these keys that the object has, and that is not empty."""
    return next((holder[key] for key in keys if holder.get(key)), None)
