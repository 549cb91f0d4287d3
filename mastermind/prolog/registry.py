"""The one list of built-in predicates, which drives dispatch, `help.` and completion."""

import difflib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeVar

from mastermind.errors import InputError, printable, quoted

Function = TypeVar("Function", bound=Callable[..., Any])
Indicator = tuple[str, int]

Group = Literal[
    "control", "tests", "arithmetic", "lists", "clpfd", "output", "game", "question", "edit", "play"
]
# What a predicate does first about constrained variables in its arguments: nothing; give values to the
# deferred ones, so that it sees what plain Prolog would; or give values to all.
Needs = Literal["nothing", "pegs", "values"]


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

_ELSEWHERE = """
    abolish append arg assert asserta assertz atom_chars atom_codes atom_concat atom_length atom_number
    atom_string atomic atomic_list_concat callable catch char_code circuit clause close compare compound
    copy_term cumulative current_op fd_dom fd_inf fd_size fd_sup fd_var flatten float format freeze functor
    get_char keysort lex_chain max_member min_member nb_getval nb_setval number_codes op open pairs_keys
    pairs_keys_values pairs_values partition phrase plus predsort random random_between read read_term repeat
    retract retractall see seen shell sort string string_concat sub_atom succ tab table tell term_to_atom
    throw time told trace transpose union when write_canonical writeq zcompare =.. @< @> @=< @>= >> *-> -->
""".split()  # noqa: SIM905
RULES_IN_FILES = "rules go in a file, which consult('rules.pl'). loads"
_INSTEAD = {
    (":-", 2): RULES_IN_FILES,
    ("make", 0): "there is no make: consult the file again to reload it",
    ("distinct", 2): "there is no distinct/2: setof gives each solution once",
    ("why", 1): "why. takes no argument; why_not(Code). says what rules a code out",
    ("play", 0): "start. opens the menu, to play either role",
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


class UnknownPredicate(InputError):
    def __init__(self, name: str, arity: int, defined: Iterable[Indicator] = ()) -> None:
        """`defined` are the user's own predicates."""
        super().__init__(_no_such(name, arity, defined))
        self.name = quoted(f"{name}/{arity}")


def _no_such(name: str, arity: int, defined: Iterable[Indicator]) -> str:
    shown, own = quoted(f"{name}/{arity}"), {other: f"{other}/{count}" for other, count in defined}
    if name in own:
        return f"there is no predicate {shown}, but there is {printable(own[name])}"
    if (name, arity) in _INSTEAD:
        return _INSTEAD[name, arity]
    if name in _ELSEWHERE:
        return f"{shown} is left out of this subset of SWI-Prolog; help. lists what there is"
    if name in HELP:
        return f"{name} is used like this: {HELP[name].example}"
    return f"there is no predicate {shown}{suggestion(name, own) or '; help. lists them'}"


def suggestion(name: str, own: Mapping[str, str] = {}) -> str:
    usage = {other: found.example for other, found in HELP.items()} | dict(own)
    near = difflib.get_close_matches(name.lower()[:40], usage, n=1, cutoff=0.7)
    return f"; did you mean {printable(usage[near[0]])}" if near else ""
