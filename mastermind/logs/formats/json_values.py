"""The values in a file of JSON or JSON Lines, with a diagnostic in place of each that is broken."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.logs.events import Line, fault
from mastermind.logs.formats.json_turns import is_turn
from mastermind.logs.records import Diagnostic, UnreadableFile
from mastermind.logs.source import Source

_FENCE_OR_COMMENT = re.compile(r"\s*(?:```|//|#|$)")  # or a blank line: no JSON, but they come with it
_START_OF_JSON = re.compile(
    r"""\s*(?: \{\s*["}]                    # {"guess"
             | \[\s*[\[{\]]                 # [{ or [[
             | \[\s*"[^"]*"\s*,\s*[\[\d]    # ["1123", 0; but [1,1,2,3] is a printed code
           )""",
    re.VERBOSE,
)
_TURN_NUMBER = re.compile(r"(?i)(turn|guess|move|round|attempt|step)?[ _#]*\d{1,3}")  # "turn 3", or "3"
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")


def is_json(source: Source) -> bool:
    """Whether a file starts as JSON does, after any fences and comments."""
    start = "".join(line[:200] for line in islice(_json_lines(source), 5))
    return bool(_START_OF_JSON.match(start))


def _json_lines(source: Source) -> Iterator[str]:
    return (line for line in source if not _FENCE_OR_COMMENT.match(line))


def values_in(source: Source) -> Iterator[tuple[Line, Any]]:
    """Each value with its line. Those of a whole document have no useful line."""
    if _is_one_document(source):
        for value in _decoded(_whole_text(source), None):
            yield None, value
        return
    for line, text in enumerate(source, 1):
        if text.startswith("{") or not _FENCE_OR_COMMENT.match(text):  # the first test is only quicker
            for value in _decoded(text, line):
                yield line, value


def _is_one_document(source: Source) -> bool:
    """Whether the file is one JSON document that spans lines, and not JSON Lines.

    A first line that does not parse by itself usually starts a document. But if the second line does parse by
    itself, the first is a damaged record of JSON Lines.
    """
    first, *rest = islice(_json_lines(source), 2)
    if not rest:
        return True
    if not _is_broken(first):
        return False
    asks_for_more = first.rstrip().endswith(("{", "[", ","))
    does_second_parse = rest[0].startswith(("{", "[")) and not _is_broken(rest[0])
    return asks_for_more or not does_second_parse


def _is_broken(text: str) -> bool:
    return any(isinstance(value, Diagnostic) for value in _decoded(text, None))


def _whole_text(lines: Iterable[str]) -> str:
    """The lines as one text, with fences and comments made blank."""
    parts, size = [], 0
    for line in lines:
        size += len(line) + 1
        if size > limits.DOCUMENT:
            raise UnreadableFile(
                f"a JSON document has {limits.DOCUMENT:,} characters at most: use JSON Lines"
            )
        parts.append("" if _FENCE_OR_COMMENT.match(line) else line)
    return "\n".join(parts)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | list[Any]:
    """Builds a JSON object from its pairs, for the decoder.

    A key that occurs twice is refused. An object such as {"1": turn, "2": turn} becomes the list of its
    turns.
    """
    members = dict(pairs)
    if len(members) < len(pairs):
        times = Counter(key for key, _ in pairs)
        key = max(times, key=lambda each: times[each])
        raise InputError(f"the key {quoted(key)} stands twice in one object")
    starts_with_an_object = pairs and type(pairs[0][1]) is dict
    if starts_with_an_object and all(_TURN_NUMBER.fullmatch(key) and is_turn(value) for key, value in pairs):
        return list(members.values())
    return members


_decode = json.JSONDecoder(strict=False, object_pairs_hook=_object).raw_decode


def _decoded(text: str, line: Line) -> Iterator[Any]:
    """The values of a text, one after another. At the first that is broken, a diagnostic ends them."""
    try:
        start = _next_value(text, 0)
        while start < len(text):
            value, end = _decode(text, start)
            brackets = text.count("[", start, end) + text.count("{", start, end)
            if brackets > limits.NESTING:
                _require_shallow(value)
            yield value
            start = _next_value(text, end)
    except json.JSONDecodeError as error:
        cause = error.msg.lower().removesuffix(" at")
        yield fault(line or error.lineno, f"not valid JSON: {cause}, at column {error.colno}", "syntax-error")
    except RecursionError:
        yield fault(line, f"JSON may nest {limits.NESTING} deep at most", "syntax-error")
    except InputError as error:
        yield fault(line, str(error), "syntax-error")
    except ValueError:
        yield fault(line, "a number is too long", "syntax-error")


def _next_value(text: str, start: int) -> int:
    """Where the next value begins, after any spaces and commas."""
    gap = _BETWEEN_VALUES.match(text, start)
    return gap.end() if gap else start


def _require_shallow(value: Any) -> None:
    """Raises RecursionError if lists and objects nest beyond the limit, as the decoder does far beyond it."""
    level = [value] if type(value) in (dict, list) else []
    for _ in range(limits.NESTING):
        children = chain.from_iterable(each.values() if type(each) is dict else each for each in level)
        level = [child for child in children if type(child) in (dict, list)]
    if level:
        raise RecursionError
