"""The functions and methods of a file that could be given a secret and a guess."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import product
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from mastermind.grading.functions.loading import SourceFile
from mastermind.grading.functions.roles import (
    Order,
    is_a_length,
    may_hold_the_guess,
    may_hold_the_secret,
    order_of,
)


class Routine(NamedTuple):
    name: str  # as in FILE.py:NAME
    shown: str
    run: Callable[[Any, Any], Any]  # takes the secret and the guess
    has_known_order: bool = True

    @property
    def own_name(self) -> str:
        """Its name without that of its class."""
        return self.name.rpartition(".")[2]


def routines_of(module: ModuleType, source: SourceFile) -> Iterator[Routine]:
    """Every way to call one of the file's own functions or methods with a secret and a guess."""
    for name, value in list(vars(module).items()):
        if not callable(value) or getattr(value, "__module__", None) != module.__name__:
            continue
        if not inspect.isclass(value):
            yield from _of_function(name, value, vars(module), source)
            yield from _nested_in(name, value, source)
        elif not source.asks_for_input(name):
            for method in (key for key in vars(value) if not key.startswith("__")):
                yield from _of_method(value, method, source)


def routines_named(name: str, module: ModuleType, source: SourceFile) -> list[Routine]:
    """The ways to call one function or method. It may be one that the file has imported."""
    if not callable(function := getattr(module, name, None)):
        return [routine for routine in routines_of(module, source) if routine.name == name]
    plainly = Routine(name, f"{name}(secret, guess)", function)
    return list(_of_function(name, function, vars(module), source)) or [plainly]


def _of_function(name: str, function: Any, scope: dict[str, Any], source: SourceFile) -> Iterator[Routine]:
    """Yields the way to call a function as a scorer, if its parameters allow one.

    It may be like `f(secret, guess)`, like `f(secret, guess, length)`, or like `f(guess)` with the secret in
    a global variable.
    """
    parameters = _parameters(function)
    codes = [parameter for parameter in parameters if not is_a_length(parameter)]
    if len(parameters) == 2:
        yield _in_order(name, name + "({}, {})", parameters, function, source)
    elif len(parameters) == 3 and len(codes) == 2:
        [length] = [parameter for parameter in parameters if parameter not in codes]

        def with_the_length(first: Any, second: Any) -> Any:
            return function(**{codes[0]: first, codes[1]: second, length: len(first)})

        shown = ", ".join("{}" if parameter in codes else parameter for parameter in parameters)
        yield _in_order(name, f"{name}({shown})", codes, with_the_length, source)
    elif len(parameters) == 1 and (variable := _global_secret_of(function, scope)):

        def with_global_secret(secret: Any, guess: Any) -> Any:
            scope[variable] = secret
            return function(guess)

        yield Routine(name, f"{name}(guess), after {variable} = secret", with_global_secret)


def _global_secret_of(function: Any, scope: dict[str, Any]) -> str | None:
    """The name of the global variable in which a function seems to keep the secret; None unless there is
    exactly one.
    """
    used = {name for compiled in _code_objects_in(function) for name in compiled.co_names}
    secrets = [name for name in used if may_hold_the_secret(name) and not callable(scope.get(name))]
    return secrets[0] if len(secrets) == 1 else None


def _nested_in(name: str, outer: Any, source: SourceFile) -> Iterator[Routine]:
    """The routines of the functions inside another that need none of its variables."""
    for code in _code_objects_in(outer)[1:]:
        if code.co_name.isidentifier() and not code.co_freevars:
            function = FunctionType(code, outer.__globals__)
            yield from _of_function(f"{name}.{code.co_name}", function, outer.__globals__, source)


def _of_method(kind: type, name: str, source: SourceFile) -> Iterator[Routine]:
    """Yields the ways to call a method as a scorer, by how many of the two codes it takes as arguments."""
    if not callable(function := getattr(kind, name)):
        return
    full_name = f"{kind.__name__}.{name}"
    takes_self = inspect.isfunction(inspect.getattr_static(kind, name))
    parameters = _parameters(function)[1:] if takes_self else _parameters(function)
    if not takes_self:
        if len(parameters) == 2:
            yield _in_order(full_name, full_name + "({}, {})", parameters, function, source)
    elif len(parameters) == 2:
        shown = f"{kind.__name__}().{name}" + "({}, {})"
        yield _in_order(full_name, shown, parameters, _with_attributes(kind, name, ()), source)
    elif len(parameters) == 1:
        yield from _of_method_with_one_code(kind, name, parameters[0], source)
    elif not parameters:
        yield from _of_method_with_no_code(kind, name, source)


def _of_method_with_one_code(kind: type, name: str, parameter: str, source: SourceFile) -> Iterator[Routine]:
    """Yields the ways to call a method that takes one of the two codes, while its object holds the other."""
    class_name, full_name = kind.__name__, f"{kind.__name__}.{name}"
    # As in `Game(secret).check(guess)`.
    if len(constructor_parameters := _parameters(kind)) == 1:
        template = class_name + "({0})." + name + "({1})"
        variables = [*constructor_parameters, parameter]
        yield _in_order(full_name, template, variables, _on_one_object(kind, name), source)
    # As in `game = Game(); game.code = secret; game.check(guess)`.
    attributes = _attributes_used(kind, name, source)
    for attribute in list(filter(may_hold_the_secret, attributes)) or attributes:
        template = class_name + "()." + name + "({1}), with the {0} in its " + attribute
        make_object = partial(_new_object, kind, [attribute])
        variables = [attribute, parameter]
        yield _in_order(full_name, template, variables, _on_one_object(make_object, name), source)


def _of_method_with_no_code(kind: type, name: str, source: SourceFile) -> Iterator[Routine]:
    """Yields the ways to call `game.check()`: with the secret and the guess both set as attributes."""
    attributes = _attributes_used(kind, name, source)
    for both in product(filter(may_hold_the_secret, attributes), filter(may_hold_the_guess, attributes)):
        shown = f"{kind.__name__}().{name}(), with its {' and '.join(both)} set"
        yield Routine(f"{kind.__name__}.{name}", shown, _with_attributes(kind, name, both))


def _attributes_used(kind: type, method: str, source: SourceFile) -> list[str]:
    """The attributes of a class that a method mentions, itself or through the functions that it calls."""
    reached = source.names_reached(method)
    return [attribute for attribute in source.attributes_of(kind.__name__) if attribute in reached]


def _new_object(kind: type, attributes: Sequence[str], *values: Any) -> Any:
    """An object that is made with None for each argument, and then has these attributes set."""
    game = kind(*[None] * _argument_count(kind))
    for attribute, value in zip(attributes, values):
        setattr(game, attribute, value)
    return game


@cache
def _argument_count(kind: type) -> int:
    return len(_parameters(kind))


def _with_attributes(kind: type, method: str, attributes: Sequence[str]) -> Callable[..., Any]:
    """A function of some codes that makes a new object, and calls one of its methods.

    The first codes are set as the `attributes`, and any others are the method's arguments.
    """

    def run(*codes: Any) -> Any:
        game = _new_object(kind, attributes, *codes)
        arguments = codes[len(attributes) :]
        return getattr(game, method)(*arguments)

    return run


def _on_one_object(make: Callable[[Any], Any], method: str) -> Callable[[Any, Any], Any]:
    """A routine that builds an object by `make(secret)`, and calls its method with the guess.

    A second call with the very same secret goes to the same object, as a game's next turn would.
    """
    last_secret = game = None

    def run(secret: Any, guess: Any) -> Any:
        nonlocal last_secret, game
        if secret is not last_secret:
            last_secret, game = secret, make(secret)
        return getattr(game, method)(guess)

    return run


def _in_order(
    name: str, shown: str, variables: Sequence[str], run: Callable[[Any, Any], Any], source: SourceFile
) -> Routine:
    """A routine that passes the secret and the guess to `run` in the order that it expects.

    `variables` are the subject's own names for the two codes, from which that order is worked out. `shown` is
    the call as text, with a `{}` for each code.
    """
    order = order_of(name.rpartition(".")[2], variables, source)
    if order is Order.GUESS_FIRST:
        return Routine(name, shown.format("guess", "secret"), lambda secret, guess: run(guess, secret))
    if order is Order.SECRET_FIRST:
        return Routine(name, shown.format("secret", "guess"), run)
    return Routine(name, shown.format(*variables), run, has_known_order=False)


def _code_objects_in(function: Any) -> list[CodeType]:
    """A function's compiled code, and then that of every function inside it."""
    codes = [function.__code__] if inspect.isfunction(function) else []
    for code in codes:  # the list grows meanwhile
        codes += filter(inspect.iscode, code.co_consts)
    return codes


def _parameters(function: Any) -> list[str]:
    """The names of the positional parameters that have no default."""
    with suppress(ValueError, TypeError):
        every = inspect.signature(function).parameters.values()
        positional = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
        return [each.name for each in every if each.kind in positional and each.default is each.empty]
    return []
