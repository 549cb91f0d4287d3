"""The rules that queries can call: the library, and what the user has consulted."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import mastermind.prolog.builtins  # noqa: F401 (registers them)
from mastermind.decoding import read_text
from mastermind.errors import InputError, printable
from mastermind.notation.words import named
from mastermind.prolog.clauses import Clause, Predicate
from mastermind.prolog.machine import PrologError, is_built_in
from mastermind.prolog.parser import Sentence, TermError, read_terms
from mastermind.prolog.registry import HELP, Help, expanded, unknown_predicate
from mastermind.prolog.terms import SYSTEM, Indicator, Struct, Term, indicator_of, items_of, parts_of
from mastermind.prolog.writer import cited, plainly

_LIBRARY = Path(__file__).with_name("library.pl").read_text("utf-8")
_HARMLESS = ("module", "discontiguous", "set_prolog_flag", "style_check", "encoding")
# Those of our predicates that the ISO standard fixes, and that no program may define.
_ISO = r"""
    ,/2 ;/2 ->/2 !/0 \+/1 true/0 fail/0 false/0 catch/3 throw/1 once/1 findall/3 bagof/3 setof/3 halt/0
    call/1 call/2 call/3 call/4 call/5 call/6 call/7 call/8 =/2 \=/2 ==/2 \==/2 @</2 @>/2 @=</2 @>=/2
    is/2 =:=/2 =\=/2 </2 >/2 =</2 >=/2 var/1 nonvar/1 atom/1 integer/1 number/1 ground/1 =../2 functor/3 arg/3
    compare/3 copy_term/2 length/2 sort/2 keysort/2 write/1 nl/0
""".split()  # noqa: SIM905
_MOST_ERRORS = 10

Rules = dict[Indicator, Predicate]


def _add_library_help() -> None:
    for group, example, meaning, head in re.findall(r"^%! (\w+) (.*?)  (.*)\n(.*)", _LIBRARY, re.MULTILINE):
        HELP[re.findall(r"\b[a-z]\w*", head)[0]] = Help(group, example, meaning)


_add_library_help()


@cache
def library() -> Rules:
    """Its clauses call by the system's names, so a user's own member/2 changes none of them."""
    clauses = [_head_and_body(sentence.term) for sentence in read_terms(_LIBRARY)]
    rules: Rules = {(head.name, len(head.args)): Predicate() for head, _ in clauses}
    for head, body in clauses:
        for goal in parts_of(body):
            if isinstance(goal, Struct) and goal.name[0].isalpha() and _is_replaceable(goal, rules):
                goal.name = SYSTEM + goal.name
        rules[head.name, len(head.args)].add(Clause(head, body))
    return rules | {(SYSTEM + name, arity): rule for (name, arity), rule in rules.items()}


def _is_replaceable(goal: Struct, rules: Rules) -> bool:
    key = goal.name, len(goal.args)
    return (key in rules or is_built_in(key)) and not _is_fixed(*key)


def _is_fixed(name: str, arity: int) -> bool:
    return f"{name}/{arity}" in _ISO or name.startswith(("$", SYSTEM))


class Consulted(NamedTuple):
    rules: Rules
    directives: list[tuple[Term, str]]  # goals to run, with their places
    warnings: list[str]


def consult(path: Path, rules: Rules, importers: tuple[str, ...] = ()) -> Consulted:
    """`rules` with those of a file, which replace what it gave before. With any error, nothing is loaded."""
    if not path.suffix and path.name and not path.is_file():
        path = path.with_suffix(".pl")
    if (file := str(path.resolve())) in importers:
        return Consulted(rules, [], [])
    text, loading = read_text(path), _Loading(file)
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
    directives, warnings = [], []
    for name, where in loading.imports:
        try:
            rules, its_directives, its_warnings = consult(path.parent / name, rules, (*importers, file))
        except InputError as error:
            raise PrologError(f"{where}: {error}") from None
        directives += its_directives
        warnings += its_warnings
    kept = library() | {key: rule for key, rule in rules.items() if rule.file != file}
    warnings += [_replacing(path, key, kept) for key in loading.rules if key in kept or is_built_in(key)]
    return Consulted(kept | loading.rules, directives + loading.directives, loading.warnings + warnings)


def _replacing(path: Path, key: Indicator, kept: Rules) -> str:
    (name, arity), other = key, kept[key].file if key in kept else None
    hint = "; load(File) reads a game" if name in HELP and HELP[name].group == "edit" else ""
    theirs = f"that of {other}" if other else "the built-in one"
    return printable(f"{path}: its {name}/{arity} replaces {theirs}{hint}")


class _Loading:
    def __init__(self, file: str) -> None:
        self.file = file
        self.rules: Rules = {}
        self.directives: list[tuple[Term, str]] = []
        self.warnings: list[str] = []
        self.imports: list[tuple[str, str]] = []  # other files, with the places that name them

    def take(self, sentence: Sentence, place: str) -> None:
        match sentence.term:
            case Struct(":-" | "?-", (directive,)):
                self._direct(directive, place)
                return
            case Struct("-->", (_, _)):
                raise unknown_predicate("-->", 2)
        head, body = _head_and_body(sentence.term)
        self._predicate(head.name, len(head.args)).add(Clause(head, expanded(body), place, sentence.term))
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
            case Struct("use_module" | "ensure_loaded" | "consult" | "include", (source, *_)):
                self._import(source, place)
            case Struct("[|]", _):
                self._import(directive, place)
            case Struct(name) if name in _HARMLESS:
                pass
            case _:
                self.directives.append((directive, place))

    def _import(self, sources: Term, place: str) -> None:
        files = [
            source for source in items_of(sources) or [sources] if indicator_of(source) != ("library", 1)
        ]
        self.imports += [(plainly(file), place) for file in files]

    def _predicate(self, name: str, arity: int) -> Predicate:
        if _is_fixed(name, arity) and (is_built_in((name, arity)) or (name, arity) in library()):
            raise InputError(f"{printable(name)}/{arity} is built in, and cannot be redefined")
        return self.rules.setdefault((name, arity), Predicate(file=self.file))


def _head_and_body(term: Term) -> tuple[Struct, Term]:
    head, body = (
        term.args if isinstance(term, Struct) and (term.name, len(term.args)) == (":-", 2) else (term, "true")
    )
    if not isinstance(head, str | Struct):
        raise InputError(f"{cited(head)} cannot be the head of a clause")
    return Struct(head, ()) if isinstance(head, str) else head, body
