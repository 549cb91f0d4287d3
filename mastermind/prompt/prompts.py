"""What each prompt says, and how it colours a guess that is being typed."""

import re
from collections.abc import Sequence
from functools import partial

from mastermind.game import Board
from mastermind.game.palette import spec_of
from mastermind.notation.codes import drawn_names
from mastermind.notation.words import plural
from mastermind.prompt.actions import Action, Adopt, Correct, Fix, Undo
from mastermind.prompt.console import Prompt
from mastermind.prompt.state import State
from mastermind.reports.pegboard import draw_table
from mastermind.reports.style import Style

_NUMBER_KEYS = "123456789"
_LETTER_KEYS = "defgijklm"  # no key peg, such as b, and no short command, such as h


def prompt_for(state: State, style: Style, names: Sequence[str], status: Sequence[str]) -> Prompt:
    """`status` are the computer's latest words, which stay under the board."""
    board, turn = state.board, len(state.problem.turns) + 1
    if state.role == "toplevel":
        return Prompt("?- ", names)
    if state.is_puzzle:
        expected = f"Type {plural(board.pegs, 'peg')}, as in {example_guess(board)}; or hint. ? for help."
        return Prompt("answer ?- ", names, expected=expected, paint=partial(painted, style, board))
    if state.offers and not state.guess:
        return Prompt("repair ?- ", names, expected="An offer's key, or the right score for the last turn.")

    def table(height: int) -> list[str]:
        lines = [line for text in status for line in text.split("\n")]
        return [
            *draw_table(style, board, state.problem.turns, state.stones, state.guess, height - len(lines)),
            *lines,
        ]

    paint = partial(painted, style, board)
    if state.role == "codebreaker":
        expected = f"Type {plural(board.pegs, 'peg')}, as in {example_guess(board)}. ? for help."
        return Prompt(f"guess {turn} ?- ", names, table, expected, paint)
    own = "; or your own guess and score" if state.role == "assistant" else ""
    expected = f"Type its score, as in {example_score(state)}{own}. ? for help."
    return Prompt(f"score {turn} ?- " if state.guess else "?- ", names, table, expected)


def what_to_type(state: State) -> str:
    moves = {
        "toplevel": "start. to play, a query,",
        "codebreaker": f"a guess such as {example_guess(state.board)}, or hint,",
        "codemaker": f"a score such as {example_score(state)},",
        "assistant": f"a score such as {example_score(state)}, a guess and its score,",
    }
    return f"type {moves[state.role]} or help."


def example_guess(board: Board) -> str:
    if board.codes:
        return " ".join(board.listed[0])
    step = 2 if board.repeats else 1
    return " ".join(board.colors[index // step % len(board.colors)] for index in range(min(board.pegs, 8)))


def example_score(state: State) -> str:
    return "2 green 1 yellow" if state.stones else "1 0" if state.board.rule.second else "1"


def painted(style: Style, board: Board, text: str) -> str:
    """A line that holds nothing but pegs, with each in its colour."""
    colors = {color.lower(): color for color in board.colors} | drawn_names(board)

    def color_of(word: str) -> str | None:
        starting = {
            color for name, color in colors.items() if word.isalpha() and name.startswith(word.lower())
        }
        return colors.get(word.lower()) or (starting.pop() if len(starting) == 1 else None)

    def paint(found: re.Match[str]) -> str:
        pegs = [found[0]] if color_of(found[0]) else list(found[0])
        if found[0].isalpha() and not all(map(color_of, pegs)):
            return found[0]
        return "".join(style.peg(board, color, peg) if (color := color_of(peg)) else peg for peg in pegs)

    return re.sub(r"\w+", paint, text) if re.fullmatch(r"[][\w ,.-]*", text) else text


def offers_by_key(state: State) -> dict[str, Action]:
    """Each is chosen by a whole line, since a digit may begin a score. Where it is one, letters serve."""
    keys = _NUMBER_KEYS if state.board.rule.second else _LETTER_KEYS
    offers = dict(zip(keys, state.offers))
    return {"p": state.play_on, **offers} if state.play_on else offers


def offer_text(offer: Action, in_words: bool = False) -> str:
    """What could be typed instead, or what it means."""
    match offer:
        case Fix(turn, score):
            return f"turn {turn} should be {score}" if in_words else f"fix({turn},{score})."
        case Correct(fixes):
            return (", and " if in_words else " ").join(offer_text(fix, in_words) for fix in fixes)
        case Adopt(variant) if lies := variant.settings.lies:
            return f"play on, allowing {lies.describe()}"
        case Adopt(variant) if in_words:
            colors, scoring = variant.settings.colors, variant.settings.scoring
            if colors or scoring:
                return f"the colours are {spec_of(colors)}" if colors else f"the scoring is {scoring}"
            return "each score has its numbers swapped" if variant.swap else "the code repeats a colour"
        case Adopt(variant):
            return f"play on with {variant.flags}"
        case Undo():
            return "take back the last change" if in_words else "undo."
    return "restart."
