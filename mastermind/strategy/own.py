"""A strategy from a user's own Python file."""

import runpy
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from mastermind.errors import InputError, printable, quoted
from mastermind.game import Code
from mastermind.strategy.position import Position, Strategy


def load_strategy(reference: str) -> Strategy:
    """From `FILE.py:FUNCTION`."""
    path, _, name = reference.rpartition(":")
    with _blaming(path):
        function = runpy.run_path(path).get(name)
    if not callable(function):
        raise InputError(f"{printable(path)} has no function {quoted(name)}")

    def strategy(position: Position) -> Code:
        with _blaming(path):
            return cast(Code, function(position))

    return strategy


@contextmanager
def _blaming(path: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path
        ]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        place = f"{path}:{line}" if line else path
        raise InputError(printable(f"{place}: {type(error).__name__}: {error}")) from None
