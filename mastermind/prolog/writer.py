"""Terms to text, as SWI-Prolog writes them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from mastermind.errors import quoted
from mastermind.notation.quoting import quote
from mastermind.prolog.operators import INFIX, PREFIX, SYMBOLS, WORD
from mastermind.prolog.terms import (
    CELL,
    NIL,
    Padded,
    Struct,
    Term,
    Text,
    Var,
    chained,
    deref,
    require_shallow,
)

_BARE = re.compile(rf"[a-z][a-zA-Z0-9_]*|(?!\.$|/\*){SYMBOLS}|\[]|\{{}}|[!;]")


def for_prolog(atom: str) -> str:
    """Reads back as the same atom."""
    is_word = atom[:1].islower() and atom.isidentifier() and atom.isprintable()
    return atom if is_word or _BARE.fullmatch(atom) else quote(atom)


def for_files(atom: str) -> str:
    """In ASCII, which reads the same in every locale."""
    return atom if _BARE.fullmatch(atom) else quote(atom, only_ascii=True)


def for_players(atom: str) -> str:
    """A name such as A needs no quotes on the screen."""
    return atom if re.fullmatch(WORD, atom) and atom.isprintable() else for_prolog(atom)


def _own_name(variable: Var) -> str:
    return variable.name if variable.name and not variable.name.startswith("_") else "_"


@dataclass(frozen=True)
class Writer:
    atom: Callable[[str], str] | None = for_prolog  # None leaves out all quotes
    variable: Callable[[Var], str] = _own_name
    is_source: bool = False  # as one would type it: with leading zeros, and room round constraints
    comma: str = ","

    def __call__(self, term: Term, priority: int = 1200) -> str:
        require_shallow(term)
        return self._term(term, priority)

    def _term(self, term: Term, most: int) -> str:
        match term := deref(term):
            case Padded() if self.is_source:
                return term.digits
            case int():
                return str(term)
            case str():
                return self.atom(term) if self.atom else term
            case Text(text):
                return quote(text, '"') if self.atom else text
            case Var():
                return self.variable(term)
            case Struct("[|]", (_, _)):
                *items, end = chained(CELL, term)
                tail = "" if end == NIL else f"|{self._term(end, 999)}"
                return f"[{self.comma.join([self._term(item, 999) for item in items])}{tail}]"
            case Struct("{}", (inside,)):
                return f"{{{self._term(inside, 1200)}}}"
            case Struct(name, (left, right)) if name in INFIX:
                priority, text = INFIX[name].priority, self._infix(name, left, right)
            case Struct(name, (operand,)) if name in PREFIX:
                priority, text = PREFIX[name].priority, self._prefix(name, operand)
            case _:
                name = quote(term.name) if term.name in (NIL, "{}") else self._term(term.name, 0)
                return f"{name}({self.comma.join([self._term(arg, 999) for arg in term.args])})"
        return f"({text})" if priority > most else text

    def _infix(self, name: str, left: Term, right: Term) -> str:
        before, after = self._operand(left, INFIX[name].left), self._operand(right, INFIX[name].right)
        if name.isalpha() or (self.is_source and name.startswith("#")):
            return f"{before} {name} {after}"
        return _joined(_joined(before, name), after)

    def _prefix(self, name: str, operand: Term) -> str:
        text = self._operand(operand, PREFIX[name].right)
        return f"{name} {text}" if name.isalpha() or text[:1] in "(0123456789" else _joined(name, text)

    def _operand(self, term: Term, most: int) -> str:
        text = self._term(term, most)
        return f"({text})" if text in INFIX or text in PREFIX else text


def _joined(left: str, right: str) -> str:
    """Two runs of symbols would read as one."""
    meet = left[-1:] + right[:1]
    return f"{left} {right}" if len(meet) == 2 and re.fullmatch(SYMBOLS, meet) else left + right


write_term = Writer()
plainly = Writer(atom=None)
show_term = Writer(for_players)


as_typed = Writer(for_players, is_source=True)


def cited(term: Term) -> str:
    """A term in a message."""
    return quoted(as_typed(term))
