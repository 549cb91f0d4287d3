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
    """A game as Prolog facts, in the oldest format that can hold it."""
    board = problem.board
    facts = [f"mastermind_transcript({_oldest_format(problem, labels)})"]
    if problem.givens:
        facts.append(":- use_module(library(clpfd))")  # for SWI-Prolog to read them
    code_list = " ".join(spelt(code) for code in board.listed)  # empty, unless the board has a list of codes
    for codes in textwrap.wrap(code_list, _LIST_LINE, break_on_hyphens=False):
        facts.append(f"code_list({quote_atom(codes)})")
    facts.append(". ".join(_board_facts(board)))
    facts.append(f"game({quote_atom(name)})")
    facts += [f"{kind}({quote_atom(label)})" for kind, label in labels.items()]
    if secret:
        facts.append(f"secret({_list(secret)})")
    facts += _clue_facts(problem)
    return "".join(f"{fact}.\n" for fact in facts)


def _oldest_format(problem: Problem, labels: Mapping[str, str]) -> int:
    """The first version of the transcript format that has all that this game needs."""
    board = problem.board
    if board.has_code_list:
        return 4
    if labels:
        return 3
    has_holes = any(board.has_holes(guess) for guess, _ in problem.turns)
    return 2 if problem.givens or board.lies.most or has_holes else 1


def facts_of(problem: Problem) -> list[str]:
    if problem.board.has_code_list:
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
    """A game as plain JSON, which the readers take back."""
    turns = [{"guess": guess, **score._asdict()} for guess, score in problem.turns]
    fields: dict[str, Any] = {"id": name, "board": problem.board.fields(), "turns": turns}
    if problem.givens:
        fields["givens"] = [given.text for given in problem.givens]
    return fields | {"secret": secret} if secret else fields


def with_room(problem: Problem, spare: int) -> Problem:
    """The same problem on a board that has a row for every turn, and `spare` rows more."""
    rows = min(max(problem.board.guesses, len(problem.turns) + spare), limits.TURNS)
    return replace(problem, board=replace(problem.board, guesses=rows))


def _list(symbols: Sequence[str]) -> str:
    return f"[{','.join(map(quote_atom, symbols))}]"
