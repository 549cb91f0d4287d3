"""The rules that queries can call: the library, and what the user has consulted."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import mastermind.prolog.builtins  # noqa: F401 (registers them)
from mastermind.errors import InputError, printable
from mastermind.files import read_text
from mastermind.notation.words import named
from mastermind.prolog.clauses import Clause, Predicate
from mastermind.prolog.machine import PrologError, is_built_in
from mastermind.prolog.ordering import reordered
from mastermind.prolog.reader import Sentence, TermError, read_terms
from mastermind.prolog.registry import HELP, Help, Indicator, UnknownPredicate
from mastermind.prolog.terms import Struct, Term, parts_of
from mastermind.prolog.writer import cited

_LIBRARY = Path(__file__).with_name("library.pl").read_text("utf-8")
_HARMLESS = (
    "use_module",
    "ensure_loaded",
    "module",
    "discontiguous",
    "set_prolog_flag",
    "style_check",
    "encoding",
)
_MOST_ERRORS = 10

Rules = dict[Indicator, Predicate]


def _add_library_help() -> None:
    for group, example, meaning, head in re.findall(r"^%! (\w+) (.*?)  (.*)\n(.*)", _LIBRARY, re.MULTILINE):
        HELP[re.findall(r"\b[a-z]\w*", head)[0]] = Help(group, example, meaning)


_add_library_help()


@cache
def library() -> Rules:
    """Its clauses call each other by private names, so a user's own member/2 changes none of them."""
    clauses = [_head_and_body(sentence.term) for sentence in read_terms(_LIBRARY)]
    rules: Rules = {(head.name, len(head.args)): Predicate() for head, _ in clauses}
    for head, body in clauses:
        for goal in parts_of(body):
            if (
                isinstance(goal, Struct)
                and _is_replaceable(goal.name)
                and (goal.name, len(goal.args)) in rules
            ):
                goal.name = f"${goal.name}"
        rules[head.name, len(head.args)].add(Clause(head, body, None))
    return rules | {
        (f"${name}", arity): rule for (name, arity), rule in rules.items() if _is_replaceable(name)
    }


def _is_replaceable(name: str) -> bool:
    """As in SWI-Prolog, a program may define its own list predicates."""
    return name in HELP and HELP[name].group == "lists" and name != "length"


class Consulted(NamedTuple):
    rules: Rules
    directives: list[tuple[Term, str]]  # goals to run, with their places
    warnings: list[str]


def consult(path: Path, rules: Rules) -> Consulted:
    """`rules` with those of a file, which replace what it gave before. With any error, nothing is loaded."""
    if not path.suffix and path.name and not path.is_file():
        path = path.with_suffix(".pl")
    text, loading = read_text(path), _Loading(str(path.resolve()))
    errors: list[str] = []

    def place(at: int) -> str:
        return f"{printable(str(path))}:{text.count(chr(10), 0, at) + 1}"

    try:
        for sentence in read_terms(text):
            try:
                loading.take(sentence, place(sentence.at))
            except InputError as error:
                errors.append(f"{place(sentence.at)}: {error}")
            except RecursionError:
                errors.append(f"{place(sentence.at)}: this clause is nested too deeply")
    except TermError as error:
        errors.append(f"{place(error.at)}: syntax error: {error}")
    if errors:
        raise PrologError("\n".join(errors[:_MOST_ERRORS]))
    kept = library() | {key: rule for key, rule in rules.items() if rule.file != loading.file}
    for name, arity in loading.rules.keys() & kept.keys():
        source = printable(kept[name, arity].file or "the library")
        loading.warnings.append(
            f"{printable(str(path))}: its {printable(name)}/{arity} replaces that of {source}"
        )
    return Consulted(kept | loading.rules, loading.directives, loading.warnings)


class _Loading:
    def __init__(self, file: str) -> None:
        self.file = file
        self.rules: Rules = {}
        self.directives: list[tuple[Term, str]] = []
        self.warnings: list[str] = []

    def take(self, sentence: Sentence, place: str) -> None:
        match sentence.term:
            case Struct(":-" | "?-", (directive,)):
                self._direct(directive, place)
                return
            case Struct("-->", (_, _)):
                raise UnknownPredicate("-->", 2)
        head, body = _head_and_body(sentence.term)
        self._predicate(head.name, len(head.args)).add(Clause(head, reordered(body), place))
        if once := sentence.singletons:
            self.warnings.append(f"{place}: singleton {named('variable', map(printable, once))}")

    def _direct(self, directive: Term, place: str) -> None:
        match directive:
            case Struct("dynamic", (declared,)):
                for part in parts_of(declared):
                    match part:
                        case Struct("/", (str(name), int(arity))) if not is_built_in((name, arity)):
                            self._predicate(name, arity)
            case Struct("initialization", (goal, *_)):
                self.directives.append((goal, place))
            case Struct(name) if name in _HARMLESS:
                pass
            case _:
                self.directives.append((directive, place))

    def _predicate(self, name: str, arity: int) -> Predicate:
        is_ours = is_built_in((name, arity)) or (name, arity) in library()
        if is_ours and not _is_replaceable(name):
            hint = "; load(File) reads a game" if name in HELP and HELP[name].group == "edit" else ""
            raise InputError(f"{printable(name)}/{arity} is built in, and cannot be redefined{hint}")
        return self.rules.setdefault((name, arity), Predicate(file=self.file))


def _head_and_body(term: Term) -> tuple[Struct, Term]:
    head, body = (
        term.args if isinstance(term, Struct) and (term.name, len(term.args)) == (":-", 2) else (term, "true")
    )
    if not isinstance(head, str | Struct):
        raise InputError(f"{cited(head)} cannot be the head of a clause")
    return Struct(head, ()) if isinstance(head, str) else head, body
