"""Writing a game as Prolog facts or as plain JSON."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Board, Code
from mastermind.game.codelist import spelt
from mastermind.model.problem import Problem
from mastermind.notation.quoting import quote_atom

_LIST_LINE = 200_000  # characters of listed codes in one fact


def transcript(
    problem: Problem, secret: Code | None = None, name: str = "1", labels: Mapping[str, str] = {}
) -> str:
    """In the oldest format that can hold the game."""
    board = problem.board
    is_newer = problem.givens or board.lies.most or any(board.has_holes(guess) for guess, _ in problem.turns)
    lines = [
        f"mastermind_transcript({4 if board.codes else 3 if labels else 2 if is_newer else 1})",
        *([":- use_module(library(clpfd))"] if problem.givens else []),  # for SWI-Prolog to read them
        *(
            f"code_list({quote_atom(words)})"
            for words in textwrap.wrap(" ".join(map(spelt, board.listed)), _LIST_LINE, break_on_hyphens=False)
        ),
        ". ".join(_board_facts(board)),
        f"game({quote_atom(name)})",
        *(f"{kind}({quote_atom(label)})" for kind, label in labels.items()),
        *([f"secret({_list(secret)})"] if secret else []),
        *_clue_facts(problem),
    ]
    return "".join(f"{line}.\n" for line in lines)


def facts_of(problem: Problem) -> list[str]:
    if problem.board.codes:
        raise InputError("library(mastermind) cannot take a list of codes; `mastermind query` can")
    return [*_board_facts(problem.board), *_clue_facts(problem)]


def _board_facts(board: Board) -> list[str]:
    return [
        f"pegs({board.pegs})",
        f"colors({_list(board.colors)})",
        f"guesses({board.guesses})",
        f"repeats({str(board.repeats).lower()})",
        f"scoring({quote_atom(board.scoring)})",
        *([f"lies({board.lies})"] if board.lies.most else []),
    ]


def _clue_facts(problem: Problem) -> list[str]:
    turns = (f"turn({_list(guess)}, {score})" for guess, score in problem.turns)
    return [*(given.text for given in problem.givens), *turns]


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
