"""Errors as terms, which catch/3 can match, and the one place where they are put into words.

A limit, or a part of SWI-Prolog that is left out, is a plain InputError instead. No program can catch that,
since it would go on to an answer that SWI-Prolog does not give.
"""

from mastermind.errors import InputError, quoted
from mastermind.prolog.terms import CELL, NIL, Struct, Term, Text, Var, chained, compound, deref
from mastermind.prolog.writer import cited

SEE_SWI = "`mastermind prolog` runs whole programs in SWI-Prolog"

_KINDS = {
    "callable": "goal",
    "clpfd_domain": "domain, such as 1..6 or 1..3\\/5",
    "clpfd_expression": "integer expression",
    "clpfd_reifiable_expression": "constraint that can be true or false",
    "evaluable": "number or function",
    "list": "list of known length",
    "not_less_than_zero": "number from 0 up",
    "pair": "pair, such as Key-Value",
}


class Thrown(InputError):
    """A ball in flight. `place` is the clause that it was thrown from."""

    def __init__(self, ball: Term) -> None:
        super().__init__(_wording(ball))
        self.ball = ball
        self.place: str | None = None

    def __str__(self) -> str:
        return f"{self.place}: {self.args[0]}" if self.place else str(self.args[0])


def error(formal: Term, hint: str = "") -> Thrown:
    return Thrown(compound("error", formal, compound("context", Var(), Text(hint) if hint else Var())))


def unbound(variable: Term, hint: str = "it needs a value here") -> Thrown:
    return error("instantiation_error", f"{cited(variable)} is unbound: {hint}")


def wrong_type(kind: str, culprit: Term, hint: str = "") -> Thrown:
    """An unbound variable is of no wrong type: it only lacks its value."""
    if isinstance(deref(culprit), Var):
        return unbound(culprit, f"expected {_a(_KINDS.get(kind, kind))}")
    return error(compound("type_error", kind, culprit), hint)


def outside(domain: Term, culprit: Term, hint: str = "") -> Thrown:
    if isinstance(deref(culprit), Var):
        return unbound(culprit)
    return error(compound("domain_error", domain, culprit), hint)


def left_out(what: str) -> InputError:
    return InputError(f"{what} left out of this subset of SWI-Prolog; {SEE_SWI}")


def list_of(term: Term) -> list[Term]:
    *items, end = chained(CELL, term)
    if end != NIL:
        raise wrong_type("list", end if isinstance(end, Var) else term)
    return items


def integer_of(term: Term) -> int:
    if not isinstance(term := deref(term), int):
        raise wrong_type("integer", term)
    return term


def natural_of(term: Term) -> int:
    if (number := integer_of(term)) < 0:
        raise outside("not_less_than_zero", number)
    return number


def _wording(ball: Term) -> str:
    ball = deref(ball)
    if not (isinstance(ball, Struct) and (ball.name, len(ball.args)) == ("error", 2)):
        return f"nothing caught {cited(ball)}"
    formal, context = map(deref, ball.args)
    last = deref(context.args[-1]) if isinstance(context, Struct) else None
    hint = last.text if isinstance(last, Text) and last.text.isprintable() else ""
    match formal:
        case "instantiation_error":
            return hint or "a variable is unbound, and needs a value here"
        case Struct("type_error" | "domain_error", (str(kind), culprit)) if kind.isidentifier():
            said = f"{cited(culprit)} is no {_KINDS.get(kind, kind.replace('_', ' '))}"
            return f"{said}: {hint}" if hint else said
        case Struct("existence_error", ("procedure", Struct("/", (str(name), int(arity))))):
            return f"there is no predicate {quoted(f'{name}/{arity}')}{hint}"
    return hint or f"nothing caught the error {cited(formal)}"


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
