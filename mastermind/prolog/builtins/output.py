"""Printing."""

import time
from collections.abc import Callable

from mastermind.errors import InputError
from mastermind.prolog.exceptions import integer_of, wrong_type
from mastermind.prolog.formatting import formatted, listed
from mastermind.prolog.machine import Machine
from mastermind.prolog.registry import builtin
from mastermind.prolog.terms import NIL, Struct, Term, compound, deref
from mastermind.prolog.values import NeedsValues
from mastermind.prolog.writer import cited, plainly, write_term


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
        machine.world.write(text := text_for(machine, *arguments))
        machine.column = len(text.rpartition("\n")[2]) + (0 if "\n" in text else machine.column)
        return True


def _format(machine: Machine, template: Term, arguments: Term = NIL) -> str:
    return formatted(template, arguments, machine.column)


def _listing(machine: Machine, wanted: Term) -> str:
    name, *arity = map(deref, wanted.args) if isinstance(wanted := deref(wanted), Struct) else [wanted]
    if not isinstance(name, str):
        raise wrong_type("predicate_indicator", wanted)
    own = {key: rule for key, rule in machine.rules.items() if rule.file}
    if not (found := [rule for key, rule in own.items() if key[0] == name and arity in ([], [key[1]])]):
        raise InputError(f"{cited(wanted)} is no predicate of a file that was consulted")
    return "".join("".join(listed(clause.source) for clause in rule.clauses) + "\n" for rule in found)


_printer("write/1", "write(hello), nl.", "prints a term", lambda _, term: plainly(term))
_printer("writeln/1", "writeln(hello).", "prints a term and a new line", lambda _, term: f"{plainly(term)}\n")
_printer("print/1", "print('A b'), nl.", "prints a term with its quotes", lambda _, term: write_term(term))
_printer("nl/0", "nl.", "starts a new line", lambda _: "\n")
_printer("format/1 format/2", 'format("~w and ~w~n",[a,b]).', "prints by a template", _format)
_printer("listing/1", "", "", _listing)


@builtin("$clock/2", "output")
def _clock(machine: Machine, steps: Term, nanoseconds: Term) -> bool:
    now = compound("-", machine.steps, time.perf_counter_ns())
    return machine.store.unify(compound("-", steps, nanoseconds), now)


@builtin("$since/2", "output")
def _since(machine: Machine, steps: Term, nanoseconds: Term) -> bool:
    seconds = (time.perf_counter_ns() - integer_of(nanoseconds)) / 1e9
    machine.world.remark(f"{machine.steps - integer_of(steps):,} steps in {seconds:.3f} seconds")
    return True
