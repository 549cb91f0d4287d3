"""Patterns, in the syntax of `parse`, and what they take from a line."""

import operator
import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from mastermind.errors import InputError, printable, quoted
from mastermind.game import Settings
from mastermind.logs.cells import read_code_cell
from mastermind.logs.printed.forms import ALPHABETS, Form
from mastermind.notation.codes import Written
from mastermind.notation.fields import LABELS
from mastermind.notation.keys import Marks, key_pegs, usual_marks
from mastermind.notation.labels import read_counts
from mastermind.notation.lines import unstamped
from mastermind.notation.scores import WrittenScore, read_keys, read_number, read_score, read_words
from mastermind.notation.words import listed

SCORE = ("exact", "near", "total", "score")
_USUAL = ("guess", "turn", "game", *SCORE)
FIELDS = (*_USUAL, "secret", *LABELS, *Settings._fields)

_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)  # bytes are translated ten times as fast as text
_FIELD = re.compile(r"\{\{|}}|\{([^{}:]*)(?::([^}]*))?}")
_FORM = re.compile(rf"(\d+)({'|'.join(ALPHABETS)})")
_MARKS = re.compile(r"keys=(\S+?),(\S+)")
_TEXT_TYPE = r"(?:.?[<>^])?\d*(?:\.\d+)?[dwWSDl]?"  # those of parse's types that leave a field as text
_NUMBER = r"-?\d+(?:\.0+)?|[_?]"
_TYPES = {"d": _NUMBER, "1d": r"\d", "l": "[a-z]", "keys": r"\D*?", "words": ".+?"}


class Scored(NamedTuple):
    """What one line says of a score. With a `part`, the other number may be on the next line."""

    score: WrittenScore
    part: tuple[str, int] | None = None
    prints_zero: bool = False  # then no zero is left out, and a missing number is a lost one
    is_in_order: bool = True  # key pegs that are not may mark positions, or mean the opposite


class Said(NamedTuple):
    """What a pattern took from a line."""

    pattern: "Pattern"
    guess: Written | None
    scored: Scored | None
    turn: int | None
    game: str | None
    others: Mapping[str, str]  # the rarer fields, and under numbers the nameless counts


class Pattern:
    def __init__(self, text: str) -> None:
        import parse

        self.text = text
        self.types = {found[1]: found[2] or "" for found in _FIELD.finditer(text) if found[1]}
        self._refuse_bad_fields()
        kinds = (self.types.get(name, "") for name in ("guess", "secret"))
        self.form = next((Form(int(form[1]), form[2]) for form in map(_FORM.fullmatch, kinds) if form), None)
        self.score_type = self.types.get("score")
        marks = _MARKS.fullmatch(self.score_type or "")
        self.marks: Marks | None = (marks[1].lower(), marks[2].lower()) if marks else None
        self.has_score = not self.types.keys().isdisjoint(SCORE)
        self.has_digits = bool(re.search(r"\d", _FIELD.sub("", text)))
        self._converters: dict[str, Callable[[str], str]] = {"gap": _as_text(r"\s*")}
        self._counts: list[str] = []
        try:
            self._parser = parse.compile(
                _with_any_spacing(_FIELD.sub(self._typed, text.strip())), self._converters
            )
            self._parser.parse("")  # it is only now that its expression is compiled
        except (ValueError, KeyError, NotImplementedError, re.error) as error:
            raise InputError(f"--pattern {quoted(text)} cannot be read: {error}") from None

    def _refuse_bad_fields(self) -> None:
        for name, kind in self.types.items():
            if name not in FIELDS:
                raise InputError(
                    f"--pattern has no field {quoted(name)}: use {listed(FIELDS[:8], 'or')}, or {{}}"
                )
            own = {"guess": _FORM.pattern, "secret": _FORM.pattern, "score": f"keys|words|{_MARKS.pattern}"}
            if not re.fullmatch(f"{_TEXT_TYPE}|{own.get(name, '')}", kind):
                raise InputError(
                    f"--pattern cannot take {quoted(f'{{{name}:{kind}}}')}, since a field is read as text: "
                    f"write {{{name}}}"
                )

    def _typed(self, field: re.Match[str]) -> str:
        """A field as `parse` is to see it, with one of our types if it needs one."""
        name, kind = field[1], field[2] or ""
        if name is None or (not name and kind not in ("d", "l")):
            return field[0]
        if not name:
            self._counts.append(name := f"count{len(self._counts)}")
        if not kind and name in ("exact", "near", "total", "turn"):
            kind = "d"
        if form := _FORM.fullmatch(kind):
            expression = Form(int(form[1]), form[2]).expression
        elif not (expression := _TYPES.get(kind.partition("=")[0], "")):
            return field[0]
        ours = "keys" if kind.startswith("keys") else f"our_{name}"
        self._converters[ours] = _as_text(expression)
        return f"{{{name}:{ours}}}"

    def cutter_for(self, shape: str, offset: int) -> Callable[[str], Said | None] | None:
        """If it matches this shape, a function that reads any line of that shape by slicing it."""
        if not (found := self._parser.parse(shape, evaluate_result=False)):
            return None
        spans = {name: found.match.span(name) for name in (*self.types, *self._counts)}
        slices = {name: slice(start + offset, end + offset) for name, (start, end) in spans.items()}
        usual = operator.itemgetter(*(slices.pop(name, slice(0)) for name in _USUAL))
        has_score, form, others = self.has_score, self.form, list(slices.items())

        def read(text: str) -> Said | None:
            guess, turn, game, exact, near, total, score = usual(text)
            scored = _scored(self, exact, near, total, score) if has_score else None
            if has_score and not scored:
                return None
            number = int(turn) if turn.isdecimal() and len(turn) < 10 else None
            rest = {name: text[span].strip() for name, span in others} if others else _NO_OTHERS
            return Said(
                self, code_in(guess, form) if guess else None, scored, number, game.strip() or None, rest
            )

        return read


_NO_OTHERS: Mapping[str, str] = {}


@lru_cache(maxsize=20_000)
def code_in(text: str, form: Form | None) -> Written:
    return form.written(text) if form else read_code_cell(text)


@lru_cache(maxsize=4096)
def _scored(pattern: Pattern, exact: str, near: str, total: str, text: str) -> Scored | None:
    if pattern.score_type is not None:
        return _in_text(text.strip(), pattern)
    given = {"exact": exact.strip(), "near": near.strip(), "total": total.strip()}
    try:
        numbers = {role: read_number(number) for role, number in given.items() if number}
    except ValueError:
        return None
    if len(numbers) == 1:
        [(role, number)] = numbers.items()
        return Scored(WrittenScore(number, None, "lone"), (role, number or 0))
    is_total = "near" not in numbers
    second = numbers["total" if is_total else "near"]
    score = WrittenScore(numbers.get("exact"), second, "total" if is_total else "pair")
    return Scored(score, prints_zero=0 in numbers.values())


def _in_text(text: str, pattern: Pattern) -> Scored | None:
    if pattern.score_type == "words" or (not pattern.score_type and read_words(text)):
        score, counts = read_words(text), read_counts(text) or ()
        part = (
            ("near" if counts[0][0] == "near" else "exact", counts[0][1])
            if len(counts) == 1 and re.search(r"\d", text)
            else None
        )
        return score and Scored(score, part, score.form == "pair" and bool(re.search(r"(?<!\d)0", text)))
    score = read_keys(text, pattern.marks) if pattern.score_type else read_score(text)
    marks = pattern.marks or usual_marks(text)
    pegs = (key_pegs(text, marks) if marks else None) or ""
    return score and Scored(score, is_in_order=bool(re.fullmatch(r"E*N*\.*", pegs)))


def _as_text(expression: str) -> Callable[[str], str]:
    def convert(text: str) -> str:
        return text

    typed: Any = convert
    typed.pattern = f"(?:{expression})"
    return convert


def _with_any_spacing(pattern: str) -> str:
    """Columns are padded, and beside a rule or missing key pegs there may be no space at all."""
    spaced = re.sub(r"(\{\{|}}|\{[^{}]*})| +", lambda found: found[1] or "{:s}", pattern)
    return re.sub(r"\{:s}(?=\{score:keys}|\|)|(?:(?<=\{score:keys})|(?<=\|))\{:s}", "{:gap}", spaced)


pattern_for = lru_cache(maxsize=2048)(Pattern)


class Patterns:
    """Patterns in the order in which they are tried. Each shape of line is matched only once."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.all = [pattern_for(text) for text in dict.fromkeys(texts)]
        self.forms = list(dict.fromkeys(pattern.form for pattern in self.all if pattern.form))
        self.fields = {name for pattern in self.all for name in pattern.types}
        self._zeros = None if any(pattern.has_digits for pattern in self.all) else _ZEROS
        self._cutters = lru_cache(maxsize=20_000)(self._cutters_for)

    def readings(self, text: str) -> list[Said]:
        if (cutters := self._cutters(text.encode(errors="replace").translate(self._zeros))) is None:
            text = unstamped(text)
            cutters = self._cutters(text.encode(errors="replace").translate(self._zeros))
        return [said for read in cutters or () if (said := read(text))]

    def _cutters_for(self, encoded: bytes) -> list[Callable[[str], Said | None]] | None:
        """None if the line must first be cleaned of more than its ends."""
        shape = encoded.decode()
        clean = unstamped(shape)
        for part in dict.fromkeys([clean, shape.strip(), clean.strip("| ")]):
            if (offset := shape.rfind(part)) < 0:
                return None
            if part and (cutters := list(self._matching(part, offset))):
                return cutters
        return []

    def _matching(self, shape: str, offset: int) -> Iterator[Callable[[str], Said | None]]:
        return filter(None, (pattern.cutter_for(shape, offset) for pattern in self.all))


def require_usable(texts: Iterable[str]) -> None:
    fields = Patterns(texts).fields
    if "guess" not in fields or not fields & {"exact", "score"}:
        raise InputError("--pattern must give {guess}, and {exact} or {score}")


def as_flags(texts: Iterable[str]) -> str:
    return " ".join(f"--pattern {shlex.quote(printable(text))}" for text in texts)
