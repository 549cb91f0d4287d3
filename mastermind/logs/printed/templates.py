"""How one line of a log is laid out: fixed text and fields. As text, a template is a `--pattern`."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs.printed.forms import ALPHABETS, CodeForm
from mastermind.notation.fields import LABELS
from mastermind.notation.keys import Marks
from mastermind.notation.words import listed

CODES = ("guess", "secret")
SCORE = ("exact", "near", "total", "score")
_MAIN_ROLES = ("guess", "turn", "game", *SCORE, "secret")
ROLES = (*_MAIN_ROLES, *LABELS, *Settings._fields)

_FIELD_OR_BRACE = re.compile(r"\{\{|}}|\{(?P<role>[^{}:]*)(?::(?P<kind>[^}]*))?}|[{}]")  # {guess:4digits}
_FORM = re.compile(rf"(?P<pegs>\d+)(?P<alphabet>{'|'.join(ALPHABETS)})")  # 4digits
_KEYS = re.compile(r"keys(?:=(?P<exact>\S+?),(?P<near>\S+))?")  # keys=X,O
_TEXT_TYPE = re.compile(r"(?:.?[<>^])?\d*(?:\.\d+)?[dwWSDl]?")  # those of parse that leave a field as text


class Keys(NamedTuple):
    """The kind of a field that holds key pegs: these marks, or any of the usual ones."""

    marks: Marks | None = None

    def __str__(self) -> str:
        return f"keys={','.join(self.marks)}" if self.marks else "keys"


class Joined(NamedTuple):
    """The kind of a token such as `12` that is two numbers, with these roles. It makes two fields."""

    first: str
    second: str


class Field(NamedTuple):
    """A place where lines differ. One with no role is matched and not used."""

    role: str = ""
    kind: CodeForm | Keys | Joined | str = ""  # a string is "words", or one of the types of `parse`

    def __str__(self) -> str:
        return f"{{{self.role}:{self.kind}}}" if self.kind else f"{{{self.role}}}"


EXACT, NEAR, TOTAL = (Field(role, "d") for role in ("exact", "near", "total"))
TURN, GAME = Field("turn", "d"), Field("game", "d")
SCORE_IN_WORDS = Field("score", "words")
ANY_TEXT = Field()


class Template(NamedTuple):
    parts: tuple[str | Field, ...]

    @staticmethod
    def of(parts: Iterable[str | Field]) -> "Template":
        """The template of these parts. Adjacent texts are joined, so that equal layouts are equal values."""
        merged: list[str | Field] = []
        for part in filter(None, parts):
            if merged and isinstance(part, str) and isinstance(merged[-1], str):
                merged[-1] += part
            elif isinstance(part, Field) and isinstance(part.kind, Joined):
                # Two numbers in one token are two fields of one digit each.
                merged += [Field(role, "1d") for role in part.kind]
            else:
                merged.append(part)
        return Template(tuple(merged))

    def __str__(self) -> str:
        return "".join(escaped(part) if isinstance(part, str) else str(part) for part in self.parts)

    @property
    def fields(self) -> dict[str, Field]:
        """Its fields that have a role, by that role."""
        return {part.role: part for part in self.parts if isinstance(part, Field) and part.role}

    @property
    def fixed_text(self) -> str:
        """All its fixed text."""
        return "".join(part for part in self.parts if isinstance(part, str))

    @property
    def form(self) -> CodeForm | None:
        return next((field.kind for field in self.fields.values() if isinstance(field.kind, CodeForm)), None)

    @property
    def keys(self) -> Keys | None:
        return next((field.kind for field in self.fields.values() if isinstance(field.kind, Keys)), None)

    @property
    def has_score(self) -> bool:
        return not self.fields.keys().isdisjoint(SCORE)

    def with_fields(self, change: Callable[[Field], Field]) -> "Template":
        return Template(tuple(part if isinstance(part, str) else change(part) for part in self.parts))

    def with_form(self, form: CodeForm, instead_of: CodeForm | str) -> "Template":
        """The same template, in which the codes of the kind `instead_of` have this form."""

        def changed(field: Field) -> Field:
            return Field(field.role, form) if field.role in CODES and field.kind == instead_of else field

        return self.with_fields(changed)


def escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def read_pattern(text: str) -> Template:
    """The template that a user's `--pattern` spells."""
    parts: list[str | Field] = []
    text, end = text.strip(), 0
    for found in _FIELD_OR_BRACE.finditer(text):
        parts.append(text[end : found.start()])
        if found["role"] is None:  # a brace that stands for itself, alone or doubled
            parts.append(found[0][0])
        else:
            parts.append(_field(found["role"], found["kind"] or ""))
        end = found.end()
    return Template.of([*parts, text[end:]])


def _field(role: str, kind: str) -> Field:
    """The field that a pattern writes as `{role:kind}`.

    Raises an InputError for an unknown role, and for a kind such as `f` that would convert the text.
    """
    if role and role not in ROLES:
        raise InputError(f"--pattern has no field {quoted(role)}: use {listed(_MAIN_ROLES, 'or')}, or {{}}")
    if role in CODES and (form := _FORM.fullmatch(kind)):
        return Field(role, CodeForm(int(form["pegs"]), form["alphabet"]))
    if role == "score" and (keys := _KEYS.fullmatch(kind)):
        marks = (keys["exact"].lower(), keys["near"].lower()) if keys["exact"] else None
        return Field(role, Keys(marks))
    field = Field(role, kind)
    if role and field != SCORE_IN_WORDS and not _TEXT_TYPE.fullmatch(kind):
        raise InputError(
            f"--pattern cannot take {quoted(str(field))}, since a field is read as text: write {Field(role)}"
        )
    return field
