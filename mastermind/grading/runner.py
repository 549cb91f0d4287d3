"""Runs a subject's Python function, and talks for it in JSON lines. It is a script, and starts quickly."""

import contextlib
import importlib
import json
import os
import sys
import traceback
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from mastermind.grading.calls import (
    Call,
    Routine,
    Unsure,
    calls_of,
    certain_call,
    find_call,
    forms_for,
    functions,
    numbers_in,
    responds,
    routines_of,
)
from mastermind.grading.loading import Source


def main(role: str, path: str, name: str, setting: str) -> None:
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for descriptor in (0, 1):  # so that what the subject prints or reads is no part of the talk
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)

    serve: Callable[[Any], Any] = dict  # until the subject is loaded

    def answer(work: Callable[[], Any]) -> None:
        try:
            reply = work()
        except Unsure as error:
            reply = {"error": str(error)}
        except BaseException as error:  # sys.exit() too is the subject's fault
            reply = {"error": _blame(error, path)}
        print(json.dumps(reply), file=answers, flush=True)

    def load() -> dict[str, Any]:
        nonlocal serve
        if role == "player":  # before a mastermind.py in the subject's folder can take its place
            importlib.import_module("mastermind.strategy.position")
        source, fields = Source(path), json.loads(setting)
        if role == "scorer":
            call = _call_in(source, name, fields)
            serve = partial(_score, call)
            return {"called_as": str(call)}
        if not callable(function := getattr(source.load(), name, None)):
            return {"error": f"{path} has no function {name}"}
        serve = _player(function, fields)
        return {}

    answer(load)
    for line in questions:
        answer(lambda: serve(json.loads(line)))  # noqa: B023 (it is called at once)


def _call_in(source: Source, name: str, fields: dict[str, Any]) -> Call:
    """A function that is named, and returns two numbers, gives exact and near matches in that order."""
    for ours in [key for key in sys.modules if key.partition(".")[0] == "mastermind"]:
        del sys.modules[ours]  # the subject may have a module of that name
    module, trials = source.load(), fields["trials"]
    forms = forms_for(fields["colors"], source.palettes(len(fields["colors"])), fields["form"])
    if not name:
        return find_call(module, source, forms, trials)
    function = getattr(module, name, None)
    named = (
        functions(name, function, vars(module), source) if callable(function) else routines_of(module, source)
    )
    routine = next((each for each in named if each.name == name), None)
    if not (routine or callable(function)):
        raise Unsure(f"{source.path} has no function {name}")
    routine = routine or Routine(name, f"{name}(secret, guess)", getattr(module, name))
    if call := certain_call(routine, forms, trials):
        return call._replace(keys=None) if set(call.keys or ()) == {"item 1", "item 2"} else call
    calls = list(calls_of(routine, forms[:3]))
    return next((call for call in calls if responds(call, trials)), calls[0])


def _score(call: Call, codes: list[list[str]]) -> dict[str, Any]:
    def score() -> Any:
        result = call.result(secret, codes[1])
        if not call.keys:
            return _plain(result)
        numbers = numbers_in(result)
        if codes[0] == codes[1] and not any(key in numbers for key in call.keys):
            return [len(codes[0]), 0]  # a win is often told in its own words
        return [numbers.get(key, 0) for key in call.keys]

    secret = call.forms[0].write(codes[0])
    reply = {"score": score()}
    if secret != call.forms[0].write(codes[0]):  # what a game would get at its next turn
        reply["again"] = None
        with contextlib.suppress(Exception):
            reply["again"] = score()
    return reply


def _player(function: Callable[..., Any], fields: dict[str, Any]) -> Callable[[Any], Any]:
    from mastermind.game import Board, Score, Turn
    from mastermind.strategy.position import Position

    rng = Random(fields.pop("seed"))
    board = Board(**fields)

    def serve(turns: list[Any]) -> dict[str, Any]:
        guess = function(Position(board, [Turn(tuple(code), Score(*score)) for code, score in turns], rng))
        is_list = isinstance(guess, list | tuple) or hasattr(guess, "tolist")
        return {"guess": f"[{','.join(map(str, guess))}]"[:1000] if is_list else str(guess)[:1000]}

    return serve


def _plain(value: Any) -> Any:
    """Whole numbers as they are, and anything else as the text that shows what is wrong with it."""
    try:
        value = value.tolist() if hasattr(value, "tolist") else value
        numbers = value if isinstance(value, list | tuple) else [value]
        return [None if number is None else number.__index__() for number in numbers[:9]]
    except AttributeError:
        return repr(value)[:200]


def _blame(error: BaseException, path: str) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    line = lines[-1] if lines else getattr(error, "lineno", None)
    place = f"{path}:{line}" if line else path
    if isinstance(error, EOFError):
        return f"{place} asks for input"
    return f"crashed at {place}: {type(error).__name__}: {error}"[:500]


if __name__ == "__main__":
    main(*sys.argv[1:])
