"""Runs a subject's Python function, and talks for it in JSON lines. It is a script, and starts quickly."""

import contextlib
import json
import os
import runpy
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any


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
        sys.argv, sys.path[:0] = [path], [str(Path(path).resolve().parent)]
        if not callable(function := runpy.run_path(path).get(name)):
            return {"error": f"{path} has no function {name}"}
        serve = (_scorer if role == "scorer" else _player)(function, setting)
        return {}

    answer(load)
    for line in questions:
        answer(lambda: serve(json.loads(line)))  # noqa: B023 (it is called at once)


def _scorer(function: Callable[..., Any], form: str) -> Callable[[Any], Any]:
    def written(code: list[str]) -> Any:
        if form == "str":
            return ("," if any(len(color) > 1 for color in code) else "").join(code)
        return list(map(int if form == "ints" else str, code))

    def serve(codes: list[list[str]]) -> dict[str, Any]:
        secret = written(codes[0])
        reply = {"score": _plain(function(secret, written(codes[1])))}
        if secret != written(codes[0]):  # what a game would get at its next turn
            reply["again"] = None
            with contextlib.suppress(Exception):
                reply["again"] = _plain(function(secret, written(codes[1])))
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
