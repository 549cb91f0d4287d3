"""Prolog terms. An integer is an `int` and an atom a `str`; a list is a chain of '[|]' cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from mastermind import limits
from mastermind.errors import InputError
from mastermind.model.constraints import Unknown

NIL, CELL, SYSTEM = "[]", "[|]", "system:"

Indicator = tuple[str, int]  # a name and an arity


class Var(Unknown):
    """`ref` is its value once it is bound. Only a variable that was typed has a name."""

    __slots__ = ("domain", "name", "ref")

    def __init__(self, name: str | None = None) -> None:
        self.name = name
        self.ref: Term | None = None
        self.domain: Any = None  # the store's notes on a variable that constraints mention


@dataclass(slots=True, eq=False)
class Struct:
    name: str
    args: tuple["Term", ...]


@dataclass(frozen=True, slots=True)
class Text:
    """Text in double quotes."""

    text: str


class Padded(int):
    """An integer that remembers its leading zeros, for a predicate that reads 0471 as four digits."""

    digits: str


Term: TypeAlias = int | str | Text | Var | Struct


class TooLarge(InputError):
    def __init__(self) -> None:
        super().__init__(f"this term is cyclic, or has more than {limits.TERM_PARTS:,} parts")


def compound(name: str, *args: Term) -> Struct:
    return Struct(name, args)


def system(name: str, *args: Term) -> Struct:
    """A call of our own predicate, even where a program has defined another of that name."""
    return Struct(SYSTEM + name, args)


def indicator_of(term: Term) -> Indicator | None:
    term = deref(term)
    return (term.name, len(term.args)) if type(term) is Struct else (term, 0) if type(term) is str else None


def deref(term: Term) -> Term:
    while type(term) is Var and term.ref is not None:
        term = term.ref
    return term


def make_list(items: Iterable[Term], tail: Term = NIL) -> Term:
    for item in reversed(list(items)):
        tail = Struct(CELL, (item, tail))
    return tail


def chained(name: str, term: Term) -> list[Term]:
    """The links of a list or a conjunction, and last whatever ends it."""
    links = []
    while type(term := deref(term)) is Struct and term.name == name and len(term.args) == 2:
        links.append(deref(term.args[0]))
        term = term.args[1]
        if len(links) > limits.TERM_PARTS:
            raise TooLarge
    return [*links, term]


def items_of(term: Term) -> list[Term] | None:
    """The items of a list that has its end."""
    *items, end = chained(CELL, term)
    return items if end == NIL else None


def conjunction(goals: Sequence[Term]) -> Term:
    whole = goals[-1] if goals else "true"
    for goal in reversed(goals[:-1]):
        whole = Struct(",", (goal, whole))
    return whole


def parts_of(*terms: Term) -> Iterator[Term]:
    """Every subterm, from left to right."""
    waiting = list(reversed(terms))
    for _ in range(limits.TERM_PARTS):
        if not waiting:
            return
        yield (term := deref(waiting.pop()))
        if type(term) is Struct:
            waiting += term.args[::-1]
    raise TooLarge


def require_shallow(term: Term) -> None:
    """Refuses a term that is cyclic, too large or too deep.

    The depth has a fixed limit, since the room that is left on Python's stack depends on who calls.
    """
    level, parts = [term], 0
    for _ in range(limits.TERM_DEPTH + 1):
        structs = [part for part in map(deref, level) if type(part) is Struct]
        level = [part for struct in structs for part in (_links(struct) or struct.args)]
        if (parts := parts + len(level)) > limits.TERM_PARTS:
            raise TooLarge
        if not level:
            return
    variables(term)  # raises for a cyclic term, which deserves its own message
    raise InputError(f"this term is nested more than {limits.TERM_DEPTH:,} deep")


def _links(term: Struct) -> list[Term] | None:
    return chained(CELL, term) if (term.name, len(term.args)) == (CELL, 2) else None


def variables(*terms: Term) -> list[Var]:
    return list({part: None for part in parts_of(*terms) if type(part) is Var})


def copied(term: Term, is_kept: Callable[[Var], bool] = lambda variable: False) -> Term:
    """`term` without its bindings, and with new variables but for those that are kept."""
    built: list[Term] = []
    fresh: dict[Var, Var] = {}
    for part in reversed(list(parts_of(term))):
        if type(part) is Struct:
            part = Struct(part.name, tuple([built.pop() for _ in part.args]))
        elif type(part) is Var and not is_kept(part):
            part = fresh.setdefault(part, Var())
        built.append(part)
    return built[0]


def order(term: Term) -> list[tuple[Any, ...]]:
    """A key for the standard order of terms. Two terms are identical just when their keys are equal."""
    return [_rank(part) for part in parts_of(term)]


def _rank(part: Term) -> tuple[Any, ...]:
    match part:
        case int():
            return 1, part
        case Struct(name, args):
            return 4, len(args), name
        case str():
            return 3, part != NIL, part
        case Text(text):
            return 2, text
    return 0, id(part)
