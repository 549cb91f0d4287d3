"""Writing a game as Prolog facts or as plain JSON."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mastermind import limits
from mastermind.game import Code
from mastermind.model.problem import Problem
from mastermind.notation.quoting import quote_atom


def transcript(problem: Problem, secret: Code | None = None, name: str = "1") -> str:
    """In the oldest format that can hold the game."""
    board = problem.board
    is_newer = problem.givens or board.lies.most or any(board.has_holes(guess) for guess, _ in problem.turns)
    facts = [
        f"mastermind_transcript({2 if is_newer else 1}).",
        *([":- use_module(library(clpfd))."] if problem.givens else []),
        f"pegs({board.pegs}). colors({_list(board.colors)}). guesses({board.guesses}). "
        f"repeats({str(board.repeats).lower()}). scoring({quote_atom(board.scoring)}).",
        *([f"lies({board.lies})."] if board.lies.most else []),
        f"game({quote_atom(name)}).",
        *([f"secret({_list(secret)})."] if secret else []),
        *(f"{given.text}." for given in problem.givens),
        *(f"turn({_list(guess)}, {score})." for guess, score in problem.turns),
    ]
    return "\n".join(facts) + "\n"


def game_fields(problem: Problem, secret: Code | None, name: str) -> dict[str, Any]:
    turns = [{"guess": guess, **score._asdict()} for guess, score in problem.turns]
    fields: dict[str, Any] = {"id": name, "board": problem.board.fields(), "turns": turns}
    if problem.givens:
        fields["givens"] = [given.text for given in problem.givens]
    return fields | {"secret": secret} if secret else fields


def with_room(problem: Problem, spare: int) -> Problem:
    """On a board with a row for every turn, and so many more."""
    rows = min(max(problem.board.guesses, len(problem.turns) + spare), limits.TURNS)
    return replace(problem, board=replace(problem.board, guesses=rows))


def _list(symbols: Sequence[str]) -> str:
    return f"[{','.join(map(quote_atom, symbols))}]"
