"""Prolog terms: the part of the syntax that transcripts and queries need."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from mastermind import limits
from mastermind.errors import InputError, printable, quoted


@dataclass(frozen=True)
class Var:
    name: str


@dataclass(frozen=True)
class Struct:
    """`name(args)`. A list is named `[]`, a tuple or conjunction `,`, an operator by its sign."""

    name: str
    args: tuple["Term", ...]


# Atoms and numbers are both text, since a code such as 0471 must keep its zero.
Term: TypeAlias = str | Var | Struct


class TermError(InputError):
    """A syntax error, `at` characters into the text."""

    def __init__(self, message: str, at: int) -> None:
        super().__init__(message)
        self.at = at


class Unfinished(TermError):
    """The text ends inside a term; another line may complete it."""


class _Token(NamedTuple):
    kind: str
    text: str
    at: int


_TOKEN = re.compile(
    r"""(?P<skip>\s+|%[^\n]*|/\*.*?\*/)
      | (?P<comment>/\*)
      | (?P<quoted>'(?:[^'\\\n]|\\x[0-9a-fA-F]+\\|\\.|'')*+'|"(?:[^"\\\n]|\\.)*+")
      | (?P<word>(?:\w|[^\x00-\x7f\s])+(?:-\w+)*)
      | (?P<sign>\\=|[=()\[\],.])
      | (?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\x((?:10|[0-9a-fA-F])?[0-9a-fA-F]{1,4})\\|\\u([0-9a-fA-F]{4})|\\(.)|''")


def read_terms(text: str) -> Iterator[tuple[Term, int]]:
    """Each term in `text`, with its offset. The dot after the last one is optional."""
    parser = _Parser(text)
    while parser.next.kind != "end":
        start = parser.next.at
        if parser.accept("."):
            continue
        term = parser.sequence(0)
        if parser.next.kind != "end" and not parser.accept("."):
            raise parser.expected("a dot or a comma")
        yield term, start


class _Parser:
    def __init__(self, text: str) -> None:
        if len(text) > limits.LINE:
            raise TermError(f"a term has at most {limits.LINE:,} characters", 0)
        self._tokens = (_Token(m.lastgroup or "", m[0], m.start()) for m in _TOKEN.finditer(text))
        self._end = self.next = _Token("end", "", len(text.rstrip()))
        self.advance()

    def advance(self) -> _Token:
        token = self.next
        self.next = next((found for found in self._tokens if found.kind != "skip"), self._end)
        return token

    def accept(self, sign: str) -> bool:
        return self.next.text == sign and bool(self.advance())

    def expected(self, what: str) -> TermError:
        kind, text, at = self.next
        if kind == "comment":
            return Unfinished("this comment is not closed", at)
        if kind == "end":
            return Unfinished(f"expected {what}, but the text ends", at)
        if text in "'\"":
            return TermError("this quote is not closed", at)
        return TermError(f"expected {what}, not {quoted(text)}", at)

    def sequence(self, depth: int) -> Term:
        items = self.items(depth)
        return items[0] if len(items) == 1 else Struct(",", items)

    def items(self, depth: int) -> tuple[Term, ...]:
        items = [self.relation(depth)]
        while self.accept(","):
            items.append(self.relation(depth))
        return tuple(items)

    def relation(self, depth: int) -> Term:
        left = self.primary(depth)
        if self.next.text in ("=", "\\="):
            return Struct(self.advance().text, (left, self.primary(depth)))
        return left

    def primary(self, depth: int) -> Term:
        if depth > limits.NESTING:
            raise TermError(f"brackets nest at most {limits.NESTING} deep", self.next.at)
        if self.accept("["):
            items = () if self.next.text == "]" else self.items(depth + 1)
            return self.closed(Struct("[]", items), "]")
        if self.accept("("):
            return self.closed(self.sequence(depth + 1), ")")
        if self.next.kind not in ("word", "quoted"):
            raise self.expected("a term")
        kind, text, _ = self.advance()
        if kind == "word" and (text[0] == "_" or text[0].isupper()):
            return Var(text)
        name = unquote(text) if kind == "quoted" else text
        if not name.isdigit() and self.accept("("):
            return self.closed(Struct(name, self.items(depth + 1)), ")")
        return name

    def closed(self, term: Term, bracket: str) -> Term:
        if not self.accept(bracket):
            raise self.expected(f"a comma or '{bracket}'")
        return term


def unquote(token: str) -> str:
    def unescape(found: re.Match[str]) -> str:
        if digits := found[1] or found[2]:
            return chr(int(digits, 16))
        return {"n": "\n", "t": "\t", None: "'"}.get(found[3], found[3])

    return _ESCAPE.sub(unescape, token[1:-1])


def quote_atom(text: str) -> str:
    """`text` as a Prolog atom or integer, in ASCII so that it reads the same in every locale."""
    if re.fullmatch(r"[a-z][a-zA-Z0-9_]*|0|[1-9][0-9]*", text):
        return text
    escaped = re.sub(r"['\\]", r"\\\g<0>", text)
    return "'" + re.sub(r"[^ -~]", lambda found: f"\\x{ord(found[0]):x}\\", escaped) + "'"


def show_term(term: Term) -> str:
    """A term for the screen, where a colour such as A needs no quotes."""
    if isinstance(term, str):
        return printable(term) if re.fullmatch(r"(?:\w|[^\x00-\x7f\s])+", term) else quote_atom(term)
    if isinstance(term, Var):
        return "_" if term.name.startswith("_") else printable(term.name)
    args = [show_term(arg) for arg in term.args]
    if term.name in ("=", "\\=") and len(args) == 2:
        return f" {term.name} ".join(args)
    if term.name == "[]":
        return f"[{','.join(args)}]"
    return f"{'' if term.name == ',' else show_term(term.name)}({','.join(args)})"
