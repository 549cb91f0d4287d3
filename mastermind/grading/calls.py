"""Finding how a student's scorer is called, and how it gives its score.

Only trial calls decide. They have no repeated colour, and a near count is looked at only where nothing is
exact, so the usual bugs do not touch them.
"""

import inspect
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from copy import copy
from itertools import permutations
from types import ModuleType
from typing import Any, NamedTuple

from mastermind.grading.loading import Source

Code = list[str]
Trial = tuple[Code, Code, int, int]  # a secret, a guess, and its exact and near matches

_GUESS = re.compile("guess|attempt|propos|^try$|^g$")
_SECRET = re.compile("secret|target|solution|answer|hidden|code|^s$")
_ACTS = {"open", "os", "shutil", "subprocess", "unlink", "write_text", "sleep"}  # what no trial should do
_PAIR = ("item 1", "item 2")


class Unsure(Exception):
    """It is not certain what to call, so there is no mark."""


class Routine(NamedTuple):
    name: str  # as in FILE.py:NAME
    shown: str
    run: Callable[[Any, Any], Any]  # takes the secret and the guess


class Form(NamedTuple):
    shown: str
    write: Callable[[Code], Any]


class Call(NamedTuple):
    routine: Routine
    forms: tuple[Form, Form]  # of the secret and of the guess
    keys: tuple[str, str] | None = None  # where its result has each number; None for a plain (exact, near)

    def __str__(self) -> str:
        forms = " and ".join(dict.fromkeys(form.shown for form in self.forms))
        reading = (
            "; exact from {}, near from {}".format(*self.keys or ()) if self.keys not in (None, _PAIR) else ""
        )
        return f"{self.routine.shown}, with {forms}{reading}"

    def result(self, secret: Any, guess: Code) -> Any:
        """What it returns, or else what it prints. `secret` is in its own form already."""
        with redirect_stdout(io.StringIO()) as printed:
            value = self.routine.run(secret, self.forms[1].write(guess))
        is_silent = self.routine.name and (value is None or isinstance(value, bool)) and printed.getvalue()
        return (
            printed.getvalue().strip() if is_silent else value.tolist() if hasattr(value, "tolist") else value
        )

    def tried(self, trials: Sequence[Trial]) -> list[dict[str, int]]:
        """The numbers in each trial's result; nothing if a trial fails."""
        with suppress(Exception, SystemExit):
            return [
                numbers_in(self.result(self.forms[0].write(secret), guess)) for secret, guess, *_ in trials
            ]
        return []


def numbers_in(value: Any) -> dict[str, int]:
    """Every number that a result could be telling, by where it stands. A count that is missing is 0."""
    if isinstance(value, str):
        value = re.sub(r"\x1b\[[\d;]*m", "", value)
        numbers = re.findall(r"\d+", value)[::-1]
        found = {
            f"the number before {word!r}": int(n) for n, word in re.findall(r"(\d+) ?([^\W\d]{1,4})", value)
        }
        found |= {f"number {at} from the end": int(number) for at, number in enumerate(numbers, 1)}
        return found | _counts(value) | _counts(value.replace(",", " ").split())
    if isinstance(value, int):
        return {"its value": value}
    fields = value._asdict() if hasattr(value, "_asdict") else getattr(value, "__dict__", value)
    fields = {name: getattr(value, name) for name in getattr(value, "__slots__", ())} or fields
    if isinstance(fields, Mapping):
        return {repr(key): each.__index__() for key, each in fields.items() if hasattr(each, "__index__")}
    if not isinstance(value, list | tuple):
        return {}
    items = {f"item {at}": each.__index__() for at, each in enumerate(value, 1) if hasattr(each, "__index__")}
    return items | _counts(value)


def _counts(pegs: Sequence[Any]) -> dict[str, int]:
    return {f"the count of {peg}": times for peg, times in Counter(map(repr, pegs)).items()}


def forms_for(colors: Sequence[str], palettes: Sequence[Sequence[str]], named: str | None) -> list[Form]:
    """The plainest come first. `named` is the one that the user gave."""
    gap = "," * any(len(color) > 1 for color in colors)
    plain = {
        "list": Form("lists of strings", list),
        "ints": Form("lists of ints", lambda code: list(map(int, code))),
        "str": Form("strings", gap.join),
    }
    if named:
        return [plain[named]]
    forms = [*plain.values(), Form("ints", lambda code: int("".join(code))), Form("spaced strings", " ".join)]
    for own in ([*range(len(colors))], [str(n) for n in range(len(colors))], *palettes):

        def renamed(code: Code, own: Sequence[Any] = own) -> list[Any]:
            return [own[colors.index(color)] for color in code]

        spec = ",".join(map(repr, own))
        forms += [Form(f"lists of {spec}", renamed), Form(f"strings of {spec}", _joined(renamed, ""))]
        forms += [Form(f"spaced strings of {spec}", _joined(renamed, " "))]
    return forms


def _joined(write: Callable[[Code], list[Any]], gap: str) -> Callable[[Code], str]:
    return lambda code: gap.join(write(code))


def routines_of(module: ModuleType, source: Source) -> Iterator[Routine]:
    """Each function and method of the file that could be given a secret and a guess."""
    for name, value in list(vars(module).items()):
        if inspect.isclass(value) and value.__module__ == module.__name__ and not source.plays(name):
            for method in (key for key in vars(value) if not key.startswith("__")):
                yield from _methods(value, method)
        elif callable(value) and getattr(value, "__module__", None) == module.__name__:
            yield from functions(name, value, vars(module), source)


def functions(name: str, function: Any, scope: dict[str, Any], source: Source) -> Iterator[Routine]:
    parameters = _parameters(function)
    hidden = [
        n
        for n in source.reach(name)
        if _is_secret(n) and n in _globals_of(function) and not callable(scope.get(n))
    ]
    if len(parameters) == 1 and len(hidden) == 1:

        def run(secret: Any, guess: Any) -> Any:
            scope[hidden[0]] = secret
            return function(guess)

        yield Routine(name, f"{name}(guess), after {hidden[0]} = secret", run)
    elif len(parameters) == 2:
        yield _by_names(name, name, parameters, lambda: function)


def _methods(kind: type, name: str) -> Iterator[Routine]:
    if not callable(function := getattr(kind, name)):
        return
    is_bound = not inspect.isfunction(inspect.getattr_static(kind, name))
    parameters, full = _parameters(function)[0 if is_bound else 1 :], f"{kind.__name__}.{name}"
    makes = _parameters(kind)
    if len(parameters) == 2 and (is_bound or not makes):
        shown = full if is_bound else f"{kind.__name__}().{name}"
        yield _by_names(full, shown, parameters, lambda: function if is_bound else getattr(kind(), name))
    elif len(parameters) == 1 and len(makes) == 1:
        yield Routine(full, f"{kind.__name__}(secret).{name}(guess)", lambda s, g: getattr(kind(s), name)(g))
    elif len(parameters) == 1 and not makes:

        def run(secret: Any, guess: Any) -> Any:
            game = kind()
            [hidden] = (
                key for key, value in vars(game).items() if _is_secret(key) and not isinstance(value, bool)
            )
            setattr(game, hidden, secret)
            return getattr(game, name)(guess)

        yield Routine(full, f"{kind.__name__}().{name}(guess), with its secret set", run)


def _is_secret(name: str) -> bool:
    return bool(_SECRET.search(name.lower())) and not re.search("len|size|guess", name.lower())


def _globals_of(function: Any) -> set[str]:
    codes = [getattr(function, "__code__", None)]
    for code in filter(None, codes):
        codes += [each for each in code.co_consts if inspect.iscode(each)]
    return {name for code in filter(None, codes) for name in code.co_names}


def _parameters(function: Any) -> list[str]:
    """Those that must be given."""
    with suppress(ValueError, TypeError):
        every = inspect.signature(function).parameters.values()
        return [p.name.lower() for p in every if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD]
    return []


def _by_names(name: str, shown: str, parameters: Sequence[str], get: Callable[[], Any]) -> Routine:
    """The secret comes first, unless the names say otherwise."""
    leanings = [bool(_GUESS.search(each)) or -bool(_SECRET.search(each)) for each in parameters]
    if leanings[0] > leanings[1]:
        return Routine(name, f"{shown}(guess, secret)", lambda secret, guess: get()(guess, secret))
    return Routine(name, f"{shown}(secret, guess)", lambda secret, guess: get()(secret, guess))


def calls_of(routine: Routine, forms: Sequence[Form]) -> Iterator[Call]:
    for pair in (*zip(forms, forms), *permutations(forms[:4], 2)):
        yield Call(routine, (pair[0], pair[1]))


def certain_call(routine: Routine, forms: Sequence[Form], trials: Sequence[Trial]) -> Call | None:
    """The first way to call it whose results hold the exact and the near matches of every trial."""
    for call in calls_of(routine, forms):
        results = call.tried(trials)
        keys = list(dict.fromkeys(key for result in results for key in result))
        columns = {key: [result.get(key, 0) for result in results] for key in keys}
        exacts, nears = [trial[2] for trial in trials], [trial[3] for trial in trials]
        exact = next((key for key in keys if columns[key] == exacts), None)
        plain = [
            key for key in keys if all(e or n == near for e, n, near in zip(exacts, columns[key], nears))
        ]
        if exact and plain:
            # "1 white" and "2 black" both end on a number, so one that holds in every trial comes first.
            return call._replace(keys=(exact, max(plain, key=lambda key: columns[key] == nears)))
    return None


def responds(call: Call, trials: Sequence[Trial]) -> bool:
    """Whether its results are numbers that depend on the codes, as any scorer's do, however faulty."""
    results = call.tried(trials)
    is_sane = all(number >= 0 for result in results for number in result.values())
    return is_sane and len({tuple(result.items()) for result in results}) > 2


def find_call(module: ModuleType, source: Source, forms: Sequence[Form], trials: Sequence[Trial]) -> Call:
    """The one scorer of a file. Of a function and its helper it is the function."""

    def last(routine: Routine) -> str:
        return routine.name.rpartition(".")[2]

    routines = [each for each in routines_of(module, source) if not source.plays(last(each))]
    routines = [each for each in routines if _ACTS.isdisjoint(source.reach(last(each)))]
    calls = {each.name: certain_call(each, forms, trials) for each in routines}
    likely = [
        r for r in routines if calls[r.name] or any(responds(c, trials) for c in calls_of(r, forms[:3]))
    ]
    outer = [
        r for r in likely if not any(o != r and last(r) in source.reach(last(o)) - {last(o)} for o in likely)
    ]
    certain = [call for each in outer if (call := calls[each.name])]
    if len(certain) == 1:
        return certain[0]
    halves = (Routine("", f"({a.shown}, {b.shown})", _both(a, b)) for a, b in permutations(outer, 2))
    pairs = [call for each in halves if (call := certain_call(each, forms, trials))] if not certain else []
    if len(pairs := [call for call in pairs if _counts_apart(call, trials)]) == 1:
        return pairs[0]._replace(keys=None)
    names = [call.routine.name for call in certain] or [each.name for each in likely or routines]
    if not names:
        raise Unsure("no function takes a secret and a guess; `grade codemaker --command` plays a whole game")
    cause = "several functions score a guess" if certain else "no function is certain to be its scorer"
    raise Unsure(f"{cause}: name one as {' or '.join(f'{source.path}:{name}' for name in names[:5])}")


def _both(exact: Routine, near: Routine) -> Callable[[Any, Any], Any]:
    """For a file that has one function for each number. Neither may spoil the other's codes."""
    return lambda secret, guess: (exact.run(copy(secret), copy(guess)), near.run(secret, guess))


def _counts_apart(call: Call, trials: Sequence[Trial]) -> bool:
    """A second function that counts all the matches may be right or wrong, by what its caller does."""
    seconds = [result.get("item 2") for result in call.tried(trials)]
    return call.keys == _PAIR and seconds != [exact + near for *_, exact, near in trials]
