"""Answering a query."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from mastermind.errors import InputError
from mastermind.prolog.machine import Machine
from mastermind.prolog.operators import INFIX
from mastermind.prolog.parser import Sentence
from mastermind.prolog.registry import RULES_IN_FILES, expanded
from mastermind.prolog.terms import Struct, Term, Var, chained, compound, deref, items_of, system
from mastermind.prolog.writer import Writer, cited, write_term


class Answer(NamedTuple):
    bindings: dict[str, Term]  # of the variables whose names do not start with _
    is_last: bool  # if not, there may or may not be another

    def texts(self, write: Writer = write_term) -> dict[str, str]:
        return {name: write(term, INFIX["="].right) for name, term in self.bindings.items()}

    def values(self) -> dict[str, str]:
        """As text, without the variables that are only bound to each other."""
        return {name: text for name, text in self.texts().items() if not isinstance(self.bindings[name], Var)}


def answers(machine: Machine, sentence: Sentence) -> Generator[Answer, None, None]:
    """Each answer, with values for its constrained variables. The terms hold until the next is asked for."""
    shown = {name: variable for name, variable in sentence.variables.items() if not name.startswith("_")}
    labeller, floor = machine.labeller, len(machine.choices)

    def give_values() -> bool | Iterator[bool]:
        wanted = labeller.finite_in(*shown.values())
        labeller.hidden = {}
        return labeller.label(wanted) if wanted else labeller.is_feasible()

    for _ in machine.solve(compound("call", expanded(_as_goal(sentence.term))), give_values):
        bindings = {name: deref(variable) for name, variable in shown.items() if variable.ref is not None}
        yield Answer(bindings, len(machine.choices) == floor)


def _as_goal(term: Term) -> Term:
    if isinstance(term, Struct) and (term.name, len(term.args)) == (":-", 1):  # pasted from a file
        return term.args[0]
    match items_of(term):
        case ["user"]:
            raise InputError(RULES_IN_FILES)
        case [str(file)]:
            return system("consult", file)
    if isinstance(first := chained(",", term)[0], int) or items_of(first) is not None:
        raise InputError(f"{cited(term)} is no query; help. lists what is")
    return term
