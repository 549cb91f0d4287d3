"""Side conditions: `given(Pattern, Goal)` compiled to one constraint on the secret.

A transcript is data, so the goal runs where it can neither act nor go on for long.
"""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import cast

import mastermind.prolog.game.predicates  # noqa: F401 (registers them)
from mastermind.deadline import Deadline
from mastermind.errors import InputError, OutOfTime, quoted
from mastermind.game import Board
from mastermind.model.bounds import bounds, within_solver
from mastermind.model.constraints import Expression, Op, number_of
from mastermind.model.problem import Given, Problem
from mastermind.notation.conditions import fact_of, read_conditions, where_reading_stops
from mastermind.prolog.game.conversions import is_blank
from mastermind.prolog.game.pegs import GameWorld, condition_on_secret
from mastermind.prolog.machine import Machine
from mastermind.prolog.parser import TermError, read_term
from mastermind.prolog.program import library
from mastermind.prolog.registry import BUILTINS, Group
from mastermind.prolog.terms import Struct, Term, Var, compound, parts_of
from mastermind.prolog.writer import Writer, for_files

_PURE = ("control", "tests", "terms", "arithmetic", "lists", "clpfd")
_MOST_STEPS = 600_000
_MOST_SECONDS = 6


class _Sandbox(GameWorld):
    def __init__(self, board: Board) -> None:
        self._board = board

    @property
    def problem(self) -> Problem:
        return Problem(self._board)

    def remark(self, text: str) -> None:
        raise InputError(f"the pattern matches no code: {text}")

    def require_allowed(self, name: str, group: Group) -> None:
        if group not in _PURE:
            raise InputError(
                f"it may hold only constraints, unification and list predicates, not {quoted(name)}"
            )


def given_text(pattern: Term, goal: Term) -> str:
    """The fact, as it is saved."""
    fact = compound("given", pattern, goal)
    uses = Counter(part for part in parts_of(fact) if isinstance(part, Var))
    names = {v: v.name if v.name not in (None, "_") else f"_{n}" for n, v in enumerate(uses, 1)}
    write = Writer(
        for_files, lambda v: "_" if uses[v] == 1 and is_blank(v) else str(names[v]), is_source=True
    )
    return f"given({write(pattern, 999)}, {write(goal, 999)})"


def given_from_flag(goal: str) -> str:
    """The fact that `--given GOAL` stands for. A sentence stays one until its board is known."""
    if read_conditions(goal):
        return goal
    try:
        sentence = read_term(goal)
    except TermError as error:
        if "Code" not in goal and re.fullmatch(r"[\w ,.'’-]+", goal):
            raise InputError(
                f"--given {quoted(goal)} is no known sentence: {where_reading_stops(goal)}"
            ) from None
        raise InputError(f"--given {quoted(goal)} has a syntax error: {error}") from None
    if "Code" not in sentence.variables:
        raise InputError(f"--given {quoted(goal)} does not mention Code, the secret: try 'sum(Code,#=,14)'")
    return given_text(sentence.variables["Code"], sentence.term)


def given_from_fact(text: str) -> str:
    if not text.startswith("given(") and read_conditions(text):
        return text
    match read_term(text).term:
        case Struct("given", (pattern, goal)):
            return given_text(pattern, goal)
    raise InputError(f"{quoted(text)} is no side condition, such as given(Code, all_different(Code))")


def compile_given(text: str, board: Board) -> Given:
    """`text` is a fact, or a sentence in English."""
    try:
        given = _compiled(text if text.startswith("given(") else given_from_fact(fact_of(text, board)), board)
    except InputError as error:
        given = str(error)
    if isinstance(given, str):
        raise InputError(f"{quoted(text, 100)}: {given}")
    return given if text.startswith("given(") else replace(given, reading=_reading_of(text, board))


def said_back(text: str, board: Board) -> str | None:
    """What was understood of a sentence."""
    if text.startswith("given("):
        return None
    return f"read {quoted(text, 100)} as: {_reading_of(text, board)}"


def _reading_of(sentence: str, board: Board) -> str:
    (_, phrase), *_ = read_conditions(sentence)
    return phrase.words(board)


@lru_cache(maxsize=256)
def _compiled(text: str, board: Board) -> Given | str:
    """A refusal is remembered too, since it may have been slow, and a file may repeat it."""
    pattern, goal = cast(Struct, read_term(text).term).args
    machine = Machine(_Sandbox(board), library(), Deadline(_MOST_SECONDS))
    machine.most_steps = _MOST_STEPS
    try:
        for part in parts_of(goal):  # also where it would never be reached
            if isinstance(part, Struct) and (found := BUILTINS.get((part.name, len(part.args)))):
                machine.world.require_allowed(part.name, found.group)
        constraint = condition_on_secret(machine, pattern, goal)
        _require_fitting(constraint, board)
    except OutOfTime:
        return f"this goal has not ended after {_MOST_SECONDS} s"
    except RecursionError:
        return "this goal is nested too deeply"
    except InputError as error:
        return str(error)
    return Given(text, constraint)


def _require_fitting(expression: Expression, board: Board) -> None:
    """What CP-SAT could not hold is refused for every engine, so that all answer alike."""
    numbers = [number_of(color) for color in board.colors]
    within_solver(bounds(expression, lambda peg: (min(numbers), max(numbers))))
    for argument in expression.args if isinstance(expression, Op) else ():
        _require_fitting(argument, board)


def on_board(problem: Problem, board: Board) -> Problem:
    """The same clues on another board, where a side condition may mean something else."""
    return replace(problem, board=board, givens=tuple(compile_given(g.text, board) for g in problem.givens))
