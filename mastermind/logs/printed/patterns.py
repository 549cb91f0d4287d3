"""Patterns, in the syntax of `parse`: the user's, or the guesser's. Which lines they match, and where."""

import operator
import re
import shlex
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

from mastermind.errors import InputError, printable, quoted
from mastermind.game import Settings
from mastermind.logs.printed.statements import Mood, mood_of
from mastermind.notation.fields import LABELS
from mastermind.notation.lines import unstamped
from mastermind.notation.tokens import ALPHABETS, Form
from mastermind.notation.words import listed

SCORE = ("exact", "near", "total", "score")
FIELDS = ("guess", *SCORE, "turn", "game", "secret", *LABELS, *Settings._fields)

Spans = dict[str, slice]

_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)  # bytes are translated ten times as fast as text
_FIELD = re.compile(r"\{\{|}}|\{(\w*)(?::([^}]*))?}")
_FORM = re.compile(rf"(\d+)({'|'.join(ALPHABETS)})")
_TEXT_TYPE = r"(?:.?[<>^])?\d*(?:\.\d+)?[dwWSDl]?"  # those of parse's types that leave a field as text
_OUR_TYPES = {"d": r"-?\d+|[_?]", "keys": r"\D*?", "words": r".+?", "gap": r"\s+|(?!\w)"}


class Pattern:
    def __init__(self, text: str) -> None:
        import parse

        self.text = text
        self.types = {found[1]: found[2] or "" for found in _FIELD.finditer(text) if found[1]}
        forms = [Form(int(form[1]), form[2]) for form in map(_FORM.fullmatch, self.types.values()) if form]
        self.form = forms[0] if forms else None
        self.has_score = not self.types.keys().isdisjoint(SCORE)
        self.literal = _FIELD.sub(" ", text)
        self.mood = _mood_of(text)
        self.is_plain = self.types.keys() <= {"guess", "turn", "game", *SCORE} and not any(self.mood)
        has_numbers = self.types.get("exact") == self.types.get("near") == "d"
        is_of_digits = self.form is not None and self.form.alphabet == "digits"
        self.is_a_row = self.is_plain and has_numbers and is_of_digits  # a whole turn, in digits alone
        self._refuse_bad_fields()
        expressions = _OUR_TYPES | {form.alphabet: form.expression for form in forms}
        types = {name: _as_text(expression) for name, expression in expressions.items()}
        try:
            self._parser = parse.compile(_with_any_spacing(text.strip()), types)
            self._parser.parse("")  # it is only now that its expression is compiled
        except (ValueError, KeyError, NotImplementedError, re.error) as error:
            raise InputError(f"--pattern {quoted(text)} cannot be read: {error}") from None
        if unknown := [name for name in self._parser.named_fields if name not in self.types]:
            raise InputError(f"--pattern has no field {quoted(unknown[0])}")

    def _refuse_bad_fields(self) -> None:
        for name, kind in self.types.items():
            if name not in FIELDS:
                raise InputError(
                    f"--pattern has no field {quoted(name)}: use {listed(FIELDS[:8], 'or')}, or {{}}"
                )
            own = {"guess": _FORM.pattern, "secret": _FORM.pattern, "score": "keys|words"}.get(name, "")
            if not re.fullmatch(f"{_TEXT_TYPE}|{own}", kind):
                raise InputError(
                    f"--pattern cannot take {quoted(f'{{{name}:{kind}}}')}, since a field is read as text: "
                    f"write {{{name}}}"
                    + (f", or a form such as {{{name}:4hex}}" if own == _FORM.pattern else "")
                )

    def spans_in(self, text: str, offset: int) -> Spans | None:
        if not (found := self._parser.parse(text, evaluate_result=False)):
            return None
        spans = {name: found.match.span(name) for name in self.types}
        return {name: slice(start + offset, end + offset) for name, (start, end) in spans.items()}


def _mood_of(pattern: str) -> Mood:
    """A prompt may offer to give up or to undo, so the words before a guess never end a game."""
    *lead, tail = (
        mood_of(_FIELD.sub(" 9 ", part)) for part in re.split(r"\{guess[^}]*}", pattern, maxsplit=1)
    )
    if not lead:
        return tail
    return Mood(*map(operator.or_, lead[0]._replace(ends=False, retracts=False), tail))


def _as_text(expression: str) -> Callable[[str], str]:
    def convert(text: str) -> str:
        return text

    typed: Any = convert
    typed.pattern = f"(?:{expression})"
    return convert


def _with_any_spacing(pattern: str) -> str:
    """Columns are padded, and where there are no key pegs the space beside them may be missing too."""
    spaced = re.sub(r"(\{\{|}}|\{[^{}]*})| ", lambda found: found[1] or "{:s}", pattern)
    return re.sub(r"\{:s}(?=\{score:keys})|(?<=\{score:keys})\{:s}", "{:gap}", spaced)


pattern_for = lru_cache(maxsize=2048)(Pattern)


class Patterns:
    """Patterns in the order in which they are tried.

    Those that give a code's form are exact: a line whose fields make no sense is not theirs. Without a form
    a field takes any text, and what makes no sense is an error.
    """

    def __init__(self, texts: Iterable[str]) -> None:
        self.all = [pattern_for(text) for text in texts]
        self.forms = list(dict.fromkeys(pattern.form for pattern in self.all if pattern.form))
        self.fields = {name for pattern in self.all for name in pattern.types}
        self._zeros = None if any(re.search(r"\d", pattern.literal) for pattern in self.all) else _ZEROS
        self._matches = lru_cache(maxsize=20_000)(self._match)

    def matching(self, text: str) -> tuple[str, list[tuple[Pattern, Spans]]]:
        """The patterns that match, and the text in which their spans lie. Each shape is matched only once."""
        if (matches := self._matches(text.encode(errors="replace").translate(self._zeros))) is None:
            text = unstamped(text)
            matches = self._matches(text.encode(errors="replace").translate(self._zeros))
        return text, matches or []

    def _match(self, encoded: bytes) -> list[tuple[Pattern, Spans]] | None:
        """None if the line must first be cleaned of more than its ends."""
        shape = encoded.decode()
        clean = unstamped(shape)
        for part in dict.fromkeys([clean] if self.forms else [shape.strip(), clean, clean.strip("|> ")]):
            if (offset := shape.rfind(part)) < 0:
                return None
            if part and (matches := list(self._matches_of(part, offset))):
                return matches
        return []

    def _matches_of(self, text: str, offset: int) -> Iterator[tuple[Pattern, Spans]]:
        for pattern in self.all:
            if (spans := pattern.spans_in(text, offset)) is not None:
                yield pattern, spans


def users_patterns(texts: Iterable[str]) -> Patterns:
    patterns = Patterns(texts)
    if not ("guess" in patterns.fields and (patterns.forms or patterns.fields & {"exact", "score"})):
        raise InputError("--pattern must give {guess}, and {exact} or {score}")
    return patterns


def as_flags(texts: Iterable[str]) -> str:
    return " ".join(f"--pattern {shlex.quote(printable(text))}" for text in texts)
