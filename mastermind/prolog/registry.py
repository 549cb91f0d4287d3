"""The one list of built-in predicates, which drives dispatch, `help.` and completion."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

from mastermind.errors import InputError, printable, quoted
from mastermind.prolog.exceptions import SEE_SWI, error, left_out
from mastermind.prolog.terms import Indicator, Term, compound

Function = TypeVar("Function", bound=Callable[..., Any])

Group = Literal[
    "control", "tests", "terms", "arithmetic", "lists", "clpfd", "output", "game", "question", "edit", "play"
]
# What a predicate does first about constrained variables in its arguments. Each includes the one before.
Needs = Literal[
    "nothing",
    "generated",  # the deferred ones get values, so that it sees what plain Prolog would
    "certainty",  # so do those that can have only one, as far as CP-SAT can prove
    "values",  # all get values
]


class Builtin(NamedTuple):
    """`run(machine, *arguments)` returns whether it holds, a goal to run instead, or an iterator of tries."""

    run: Callable[..., Any]
    group: Group
    needs: Needs
    of: slice  # the arguments that `needs` is about


class Help(NamedTuple):
    group: Group
    example: str
    meaning: str


BUILTINS: dict[Indicator, Builtin] = {}
HELP: dict[str, Help] = {}
EXPANSIONS: list[
    Callable[[Term], Term]
] = []  # applied to each query, and to the body of each consulted clause

# SWI-Prolog has these, so a program must not catch their absence.
_ELSEWHERE = re.compile(
    r"""(?:assert|atom|b_|call|char|code_|current_|fd_|get_|nb_|ord_|peek_|print_|put_|random|read|retract|set_
    |string|sub|term_|text_|with_|write).*|.*(?:_assoc|_atom|_chars|_codes|_string)|abolish|aggregate|automaton
    |circuit|clause|close|compound|cumulative|dcg_.*|disjoint2|findnsols|flag|float|flush_output|format|freeze
    |limit|listing|max_member|must_be|name|nextto|nth[01]|numbervars|op|open|phrase|portray_clause|predsort|repeat|see|seen
    |serialized|setarg|setup_call_cleanup|shell|sleep|statistics|tab|table|tell|told|trace|union|when|zcompare
    |=@=|\\=@=|\*->|-->|:|\?=""",
    re.VERBOSE,
)
RULES_IN_FILES = "rules go in a file, which consult('rules.pl'). loads"
INSTEAD: dict[Indicator, str] = {
    (":-", 2): RULES_IN_FILES,
    ("make", 0): "there is no make: consult the file again to reload it",
    ("distinct", 2): "there is no distinct/2: setof gives each solution once",
}


def builtin(
    indicators: str,
    group: Group,
    example: str = "",
    meaning: str = "",
    needs: Needs = "nothing",
    of: slice = slice(None),
) -> Callable[[Function], Function]:
    """Registers a function as `name/arity`, or as several. Without an example it stays out of the help."""

    def register(function: Function) -> Function:
        for name, _, arity in (indicator.rpartition("/") for indicator in indicators.split()):
            BUILTINS[name, int(arity)] = Builtin(function, group, needs, of)
            if example:
                HELP[name] = Help(group, example, meaning)
        return function

    return register


def unknown_predicate(name: str, arity: int, defined: Iterable[Indicator] = ()) -> InputError:
    """`defined` are the user's own predicates."""
    own = {other: f"{other}/{count}" for other, count in defined}
    if (name, arity) in INSTEAD:
        return InputError(INSTEAD[name, arity])
    if name in own:
        hint = f", but there is {printable(own[name])}"
    elif _ELSEWHERE.fullmatch(name) or (name in HELP and HELP[name].group in ("lists", "clpfd", "control")):
        usage = f"{name} is used like this: {HELP[name].example} " if name in HELP else ""
        return left_out(f"{usage}{quoted(f'{name}/{arity}')} is")
    elif name in HELP:
        hint = f"; {name} is used like this: {HELP[name].example}"
    else:
        hint = f"{suggestion(name, own).removesuffix('.') or '; help. lists them'}. {SEE_SWI}"
    return error(compound("existence_error", "procedure", compound("/", name, arity)), hint)


def expanded(body: Term) -> Term:
    for expansion in EXPANSIONS:
        body = expansion(body)
    return body


def suggestion(name: str, own: Mapping[str, str] = {}) -> str:
    usage = {other: found.example for other, found in HELP.items()} | dict(own)
    near = difflib.get_close_matches(name.lower()[:40], usage, n=1, cutoff=0.7)
    return f"; did you mean {printable(usage[near[0]])}" if near else ""
