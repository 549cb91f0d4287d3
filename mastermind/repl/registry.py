"""The one list of predicates, which drives dispatch, `help.` and completion."""

import difflib
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

from mastermind.errors import InputError, quoted

Function = TypeVar("Function", bound=Callable[..., Any])

# A relation binds variables; a question prints; an edit changes the turns or the board; play does the rest.
Kind = Literal["relation", "question", "edit", "play"]


class Predicate(NamedTuple):
    run: Callable[..., Any]
    kind: Kind
    arities: tuple[int, ...]
    example: str
    meaning: str


PREDICATES: dict[str, Predicate] = {}
ALIASES = {"colours": "colors", "exit": "halt", "menu": "start", "resign": "quit"}


def predicate(kind: Kind, example: str, meaning: str, *arities: int) -> Callable[[Function], Function]:
    """Registers a function under the name with which `example` starts."""

    def register(function: Function) -> Function:
        name = example.partition("(")[0].removesuffix(".")
        PREDICATES[name] = Predicate(function, kind, arities or (0,), example, meaning)
        return function

    return register


def look_up(name: str, arity: int) -> Predicate:
    found = PREDICATES.get(ALIASES.get(name, name))
    if found is None:
        raise InputError(f"there is no predicate {quoted(name)}{suggestion(name) or '; help. lists them'}")
    if arity not in found.arities:
        raise InputError(f"{name} is used like this: {found.example}")
    return found


def suggestion(name: str) -> str:
    near = difflib.get_close_matches(name.lower()[:40], PREDICATES, n=1)
    return f"; did you mean {PREDICATES[near[0]].example}" if near else ""
