"""Runs a subject's Python function, and talks for it in JSON lines. It is a script, and starts quickly."""

import contextlib
import importlib
import inspect
import json
import os
import re
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

_GUESS = re.compile("guess|attempt|propos|^try$|^g$")
_SECRET = re.compile("secret|target|solution|answer|hidden|code|^s$")


def main(role: str, path: str, name: str, setting: str) -> None:
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for descriptor in (0, 1):  # so that what the subject prints or reads is no part of the talk
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)

    serve: Callable[[Any], Any] = dict  # until the subject is loaded

    def answer(work: Callable[[], Any]) -> None:
        try:
            reply = work()
        except BaseException as error:  # sys.exit() too is the subject's fault
            reply = {"error": _blame(error, path)}
        print(json.dumps(reply), file=answers, flush=True)

    def load() -> dict[str, Any]:
        nonlocal serve
        if role == "player":  # before a mastermind.py in the subject's folder can take its place
            importlib.import_module("mastermind.strategy.position")
        if not callable(function := getattr(_module_at(path), name, None)):
            return {"error": f"{path} has no function {name}"}
        serve = (_scorer if role == "scorer" else _player)(function, setting)
        return {}

    answer(load)
    for line in questions:
        answer(lambda: serve(json.loads(line)))  # noqa: B023 (it is called at once)


def _module_at(path: str) -> ModuleType:
    """A real module, so that pickle and dataclasses find the subject's classes."""
    sys.argv = [path]
    sys.path.append(str(Path(path).resolve().parent))
    module = sys.modules["subject"] = ModuleType("subject")
    module.__file__ = path
    exec(compile(Path(path).read_bytes(), path, "exec"), vars(module))
    return module


def _written(code: list[str], form: str) -> Any:
    if form == "str":
        return ("," if any(len(color) > 1 for color in code) else "").join(code)
    return list(map(int if form == "ints" else str, code))


def _secret_first(function: Callable[..., Any]) -> Callable[[Any, Any], Any]:
    """The arguments go by their names, where those tell which is which."""
    with contextlib.suppress(ValueError, TypeError):
        first, second, *_ = (name.lower() for name in inspect.signature(function).parameters)
        leanings = [bool(_GUESS.search(name)) or -bool(_SECRET.search(name)) for name in (first, second)]
        if leanings[0] > leanings[1]:
            return lambda secret, guess: function(guess, secret)
    return function


def _form_taken(function: Callable[[Any, Any], Any], trials: list[list[list[str]]]) -> str:
    """The first form of code in which it tells the trials apart, as any scorer does, however faulty."""
    for form in ("list", "ints", "str"):
        with contextlib.suppress(Exception):
            scores = {tuple(_plain(function(*(_written(code, form) for code in pair)))) for pair in trials}
            if len(scores) == len(trials) and not any(
                (number or 0) < 0 for score in scores for number in score
            ):
                return form
    return "list"


def _scorer(given: Callable[..., Any], setting: str) -> Callable[[Any], Any]:
    function, fields = _secret_first(given), json.loads(setting)
    form = fields["form"] or _form_taken(function, fields["trials"])

    def serve(codes: list[list[str]]) -> dict[str, Any]:
        secret = _written(codes[0], form)
        reply = {"score": _plain(function(secret, _written(codes[1], form)))}
        if secret != _written(codes[0], form):  # what a game would get at its next turn
            reply["again"] = None
            with contextlib.suppress(Exception):
                reply["again"] = _plain(function(secret, _written(codes[1], form)))
        return reply

    return serve


def _player(function: Callable[..., Any], setting: str) -> Callable[[Any], Any]:
    from mastermind.game import Board, Score, Turn
    from mastermind.strategy.position import Position

    fields = json.loads(setting)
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
        return f"{place} asks for input; put such code under if __name__ == '__main__'"
    return f"crashed at {place}: {type(error).__name__}: {error}"[:500]


if __name__ == "__main__":
    main(*sys.argv[1:])
