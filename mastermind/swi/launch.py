"""Starting SWI-Prolog with the library, a game and some programs."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mastermind.errors import InputError
from mastermind.game import Turn
from mastermind.game.palette import palette
from mastermind.logs.writing import facts_of
from mastermind.model.constraints import is_numeral
from mastermind.model.problem import Problem
from mastermind.notation.quoting import quote

FOLDER = Path(__file__).parent


def find_swipl() -> str:
    if not (swipl := shutil.which("swipl")):
        raise InputError(
            "this needs SWI-Prolog, and `swipl` is not on the PATH. Install it with "
            "`apt install swi-prolog-nox` or `brew install swi-prolog`, or from https://www.swi-prolog.org"
        )
    return swipl


def numbered(problem: Problem) -> Problem:
    """clpfd knows only integers, so colours that have names are numbered from 1."""
    board = problem.board
    if all(map(is_numeral, board.colors)):
        return problem
    if problem.givens:
        raise InputError(
            "SWI-Prolog gets the colours as numbers, so it can take no side condition on their names"
        )
    numbers = dict(zip(board.colors, palette(len(board.colors))))
    turns = (Turn(tuple(numbers.get(peg, peg) for peg in guess), score) for guess, score in problem.turns)
    return Problem(replace(board, colors=tuple(numbers.values())), tuple(turns))


def run_swipl(
    programs: Sequence[str], game: Problem | None, goal: str | None, cpsat: bool, flags: Sequence[str]
) -> int:
    """`flags` are for the helper. Where it can, SWI-Prolog takes this process's place."""
    helper = ["-P", "-m", "mastermind", *flags]  # -P, since a student's own file may be mastermind.py
    steps = [
        f"helper({quote(sys.executable)}, [{','.join(map(quote, helper))}])",
        *([f"game([{','.join(facts_of(game))}])"] if game else []),
        *(["cpsat"] if cpsat else []),
        *(f"program({quote(program)})" for program in programs),
        *([] if goal is None else [f"goal({quote(goal)})"]),
    ]
    command = [find_swipl(), "-q", "-p", f"library={FOLDER}"]
    command += [*([] if goal is None else ["-g", "mastermind_session:run"]), str(FOLDER / "session.pl")]
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".pl", delete=False) as file:
        file.writelines(f"{step}.\n" for step in steps)  # session.pl reads and deletes it
    os.environ["MASTERMIND_SESSION"] = file.name
    if sys.platform != "win32":
        os.execv(command[0], command)
    return subprocess.call(command)
