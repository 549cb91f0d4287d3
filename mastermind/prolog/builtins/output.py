"""Printing."""

import re
from collections import deque
from collections.abc import Callable

from mastermind.errors import InputError, quoted
from mastermind.prolog.builtins.lists import integer_of
from mastermind.prolog.facts import text_of
from mastermind.prolog.machine import Machine
from mastermind.prolog.registry import builtin
from mastermind.prolog.terms import NIL, Term, items_of
from mastermind.prolog.values import NeedsValues
from mastermind.prolog.writer import Writer, cited, write_term

_DIRECTIVE = re.compile(r"~(\d{1,4}|`.)?(.?)|[^~]+", re.DOTALL)
_plain = Writer(atom=None)


def may_act(machine: Machine) -> bool:
    """Nothing is printed or changed on a branch that has no solution, or in a goal that is only examined."""
    if machine.labeller.is_forbidden:
        raise NeedsValues
    return machine.labeller.is_feasible(strictly=False)


def _printer(indicators: str, example: str, meaning: str, text_for: Callable[..., str]) -> None:
    @builtin(indicators, "output", example, meaning, "values")
    def run(machine: Machine, *arguments: Term) -> bool:
        if not may_act(machine):
            return False
        machine.world.write(text_for(*arguments))
        return True


def _format(template: Term, arguments: Term = NIL) -> str:
    items = items_of(arguments)
    waiting, text = deque([arguments] if items is None else items), ""
    stop, fills = 0, []  # where the last column ended; and where padding may go, with its character
    for found in _DIRECTIVE.finditer(text_of(template)):
        option, letter = found[1] or "", found[2]
        if letter is None:
            text += found[0]
        elif letter == "t":
            fills.append((len(text), option[1:] if option.startswith("`") else " "))
        elif letter in ("|", "+"):
            line = text.rfind("\n") + 1
            start, width = (line, len(text) - line) if letter == "|" else (max(stop, line), 8)
            text = _padded(text, start + (int(option) if option.isdigit() else width), fills)
            stop, fills = len(text), []
        elif letter in ("n", "~"):
            text += "~" if letter == "~" else "\n" * (int(option) if option.isdigit() else 1)
        elif letter not in _FORMS or option:
            raise InputError(
                f"format has ~w ~q ~p ~a ~s ~d ~D ~n ~t ~| ~+ and ~~, but not {quoted(found[0])}"
            )
        elif not waiting:
            raise InputError(f"format has no argument left for {found[0]}")
        else:
            text += _FORMS[letter](waiting.popleft())
    if waiting:
        raise InputError(f"format has no use for the argument {cited(waiting[0])}")
    return text


def _padded(text: str, length: int, fills: list[tuple[int, str]]) -> str:
    fills = fills or [(len(text), " ")]
    for left in range(len(fills), 0, -1):
        at, character = fills[left - 1]
        text = text[:at] + character * -((len(text) - length) // left) + text[at:]
    return text


_FORMS: dict[str, Callable[[Term], str]] = {
    "w": _plain,
    "a": _plain,
    "s": text_of,
    "q": write_term,
    "p": write_term,
    "d": lambda term: str(integer_of(term)),
    "D": lambda term: f"{integer_of(term):,}",
}

_printer("write/1", "write(hello), nl.", "prints a term", _plain)
_printer("writeln/1", "writeln(hello).", "prints a term and a new line", lambda term: f"{_plain(term)}\n")
_printer("print/1", "print('A b'), nl.", "prints a term with its quotes", write_term)
_printer("nl/0", "nl.", "starts a new line", lambda: "\n")
_printer("format/1 format/2", 'format("~w and ~w~n",[a,b]).', "prints by a template", _format)
