"""What a typed line means as a move, in each role."""

import re
from contextlib import suppress

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Board, Code, Turn
from mastermind.logs.typed import spells_code
from mastermind.notation.codes import as_drawn, read_code, read_legal_code, split_code
from mastermind.notation.lines import unstamped
from mastermind.notation.scores import read_score
from mastermind.notation.words import plural
from mastermind.prolog.program import Rules
from mastermind.prolog.registry import BUILTINS
from mastermind.prompt.actions import Action, AddTurn, Advance, Fix, Guess
from mastermind.prompt.console import Console
from mastermind.prompt.edits import typed_score
from mastermind.prompt.rows import RowReader
from mastermind.prompt.state import State


def is_query(text: str, rules: Rules) -> bool:
    """Whether a line is plainly meant as Prolog, even if it has a mistake."""
    text = text.removeprefix("?-").strip()
    names = {name for name, _ in (*BUILTINS, *rules)}
    if word := re.match(r"([a-z]\w*)(?:(\()|\s*(?:[(.,;%]|$))", text):
        return bool(word[2]) or word[1] in names
    return bool(
        re.match(
            r"%|/\*|\\\+|[A-Z_]\w*\s*\\?=\s*[\[(A-Z_]|\[[^]]*[A-Z_|].*] ?= ?\[|[\d\[].* = [A-Z]\w*\.$", text
        )
        or _PROLOG_OPERATOR.search(text)
    )


_PROLOG_OPERATOR = re.compile(
    r"#[=<>\\/]|=:=|=\\=|=<|>=|\\=|\b(?:ins?|is) \S*\w(?:\.\.| ?[-+*/^])|[a-z]\(\w.*\)\.?$"
)


def read_move(state: State, text: str, rows: RowReader) -> Action | None:
    """None if the line changes nothing."""
    board, line = state.board, unstamped(text[: limits.TURN_TEXT])
    if not text:
        return None
    if state.role == "codebreaker":
        if text == ".":
            raise InputError(f"a dot alone is no guess: type {plural(board.pegs, 'peg')} before it")
        return Guess(read_legal_code(as_drawn(split_code(text), board), board))
    if correction := _correction(state, line):
        return correction
    if state.role == "assistant":
        if rows.take_header(text):
            return None
        if turn := rows.read(state.problem, text):
            return AddTurn(turn)
        if not state.offers and (guess := _own_guess(line, board)):
            return Guess(guess)
    written = read_score(line)
    if state.offers:
        if not written or not state.problem.turns:
            raise InputError(
                "the scores clash: enter one of the offers above, or use fix(Turn,Score). or undo."
            )
        return Fix(len(state.problem.turns), typed_score(board, state.problem.turns[-1].guess, written))
    if not state.guess:
        return Advance()  # the last attempt at a guess was interrupted
    if not written:
        raise InputError(f"cannot read {quoted(text)} as a score: type exact and near matches, like (1,0)")
    return AddTurn(Turn(state.guess, typed_score(board, state.guess, written)))


def _correction(state: State, line: str) -> Fix | None:
    """`turn 2 should be (1,0)`, as an offer words it. At a contradiction, any line that names a turn."""
    named = re.match(r"turn (\d{1,4})\b:? *(should be|was|is)?(.*)", line, re.IGNORECASE)
    if not named or not (state.offers or (named[2] or "").lower() == "should be"):
        return None
    turns, number = state.problem.turns, int(named[1])
    if state.role == "assistant" and number == len(turns) + 1:
        return None  # the next row of a pasted game
    written = read_score(named[3].strip().removesuffix("."))
    if not written or not 1 <= number <= len(turns):
        raise InputError(f"to correct one of the {plural(len(turns), 'turn')} played, type fix(Turn,Score).")
    return Fix(number, typed_score(state.board, turns[number - 1].guess, written))


def _own_guess(line: str, board: Board) -> Code | None:
    """What reads both ways is a score if it has two numbers, even on a board of two pegs."""
    score = read_score(line)
    if score and (
        not spells_code(line, board) or (score.form == "pair" and re.fullmatch(r"\W*\d\W+\d\W*", line))
    ):
        return None
    with suppress(InputError):
        written = split_code(re.sub(r"(?i)^(?:my )?guess(?: \d+)?:? +", "", line))
        return read_code(as_drawn(written, board), board)
    return None


def first_move(text: str, console: Console) -> str:
    """Of several moves on a line the first; the others wait their turn."""
    while text.startswith("[") and text.endswith(","):
        text += console.read("|    ").strip()
    first, *others = re.split(r"(?<=[\])]\.)\s*(?=[\[(a-z])", re.sub(r"\s%.*", "", text))
    console.unread(others)
    return first
