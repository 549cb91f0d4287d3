"""Taking terms apart, building and copying them; and lambdas, which are copied for each call."""

from collections.abc import Iterator

from mastermind import limits
from mastermind.prolog.exceptions import left_out, list_of, natural_of, outside, unbound, wrong_type
from mastermind.prolog.machine import Machine
from mastermind.prolog.registry import builtin
from mastermind.prolog.store import Trait, domain_of, has_trait
from mastermind.prolog.terms import (
    NIL,
    Struct,
    Term,
    TooLarge,
    Var,
    compound,
    copied,
    deref,
    make_list,
    variables,
)


@builtin("=../2", "terms", "f(a,b) =.. L.", "a term, and the list of its name and arguments")
def _univ(machine: Machine, term: Term, parts: Term) -> bool | Term:
    if has_trait(deref(term), Trait.FINITE):
        return machine.store.unify(parts, make_list([term]))
    if not isinstance(term := deref(term), Var):
        return machine.store.unify(
            parts, make_list([term.name, *term.args] if isinstance(term, Struct) else [term])
        )
    if not (items := list_of(parts)):
        raise outside("non_empty_list", NIL)
    return machine.store.unify(term, _built(items[0], items[1:], "atom"))


@builtin("functor/3", "terms", "functor(f(a,b),Name,Arity).", "the name of a term, and its arity")
def _functor(machine: Machine, term: Term, name: Term, arity: Term) -> bool | Term:
    if isinstance(term := deref(term), Struct):
        return machine.store.unify(compound("-", name, arity), compound("-", term.name, len(term.args)))
    if not isinstance(term, Var) or has_trait(term, Trait.FINITE):
        return machine.store.unify(compound("-", name, arity), compound("-", term, 0))
    if machine.labeller.finite_in(name, arity):
        return compound(
            ",", compound("$label", compound("-", name, arity)), compound("functor", term, name, arity)
        )
    if isinstance(name := deref(name), Var | Struct):
        raise wrong_type("atomic", name)
    if natural_of(arity) > limits.TERM_PARTS // 2:
        raise TooLarge
    return machine.store.unify(term, _built(name, [Var() for _ in range(natural_of(arity))], "callable"))


def _built(name: Term, arguments: list[Term], kind: str) -> Term:
    if arguments and not isinstance(name, str):
        raise wrong_type(kind, name)
    return Struct(str(name), tuple(arguments)) if arguments else name


@builtin(
    "arg/3", "terms", "arg(N,f(a,b),X).", "the argument at a place, counted from 1", "generated", slice(1)
)
def _arg(machine: Machine, place: Term, term: Term, argument: Term) -> bool | Iterator[bool]:
    if not isinstance(term := deref(term), Struct):
        raise wrong_type("compound", term)
    unify = machine.store.unify
    if isinstance(deref(place), Var):
        return (unify(place, number) and unify(argument, found) for number, found in enumerate(term.args, 1))
    return 1 <= (number := natural_of(place)) <= len(term.args) and unify(argument, term.args[number - 1])


def _has_value(variable: Var) -> bool:
    """In plain Prolog it would, and so a copy shares it."""
    return has_trait(variable, Trait.DEFERRED)


@builtin("copy_term/2", "terms", "copy_term(f(X,X),T).", "the same term with new variables")
def _copy_term(machine: Machine, term: Term, copy: Term) -> bool:
    for variable in variables(term):
        traits, _, watchers = domain_of(variable)
        if not _has_value(variable) and (traits or any(watcher.is_open for watcher in watchers)):
            raise left_out("copying the constraints of a variable is")
    return machine.store.unify(copy, copied(term, _has_value))


@builtin(
    " ".join(f">>/{arity}" for arity in range(2, 10)),
    "control",
    "maplist([X,Y]>>(Y is 2*X),[1,2],L).",
    "a lambda; each call has a copy of its variables, but for those in {X}/[Y]>>Goal",
)
def _lambda(machine: Machine, head: Term, body: Term, *arguments: Term) -> bool | Term:
    shared: list[Var] = []
    if isinstance(head := deref(head), Struct) and (head.name, len(head.args)) == ("/", 2):
        if isinstance(deref(head.args[0]), Var):
            raise unbound(head.args[0], "shared variables are written {X,Y}/[Z]>>Goal")
        shared, head = variables(head.args[0]), head.args[1]
    if not machine.labeller.settle(*(v for v in variables(body) if not _has_value(v))):
        return False
    *parameters, goal = list_of(
        copied(make_list([*list_of(head), body]), lambda v: v in shared or _has_value(v))
    )
    if len(parameters) > len(arguments):
        raise outside(
            "lambda_parameters", compound(">>", head, body), "it has more than its call has arguments"
        )
    is_bound = all(map(machine.store.unify, parameters, arguments))
    return is_bound and compound("call", goal, *arguments[len(parameters) :])
