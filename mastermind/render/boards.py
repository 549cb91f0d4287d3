"""The board, its key pegs, and the grid of what is known."""

from collections.abc import Sequence

from mastermind.game import Board, Score, Turn
from mastermind.notation.codes import show_color
from mastermind.render.style import Style, pad, width_of

NO_TURNS = "No turns yet."


def key_pegs(style: Style, board: Board, score: Score, stones: bool) -> str:
    """Exact matches come first, so that the order says nothing of positions."""
    exact = score.exact or 0
    near = max((board.rule.matches(score) or 0) - exact, 0)
    if stones:
        large, small = style.pick("●", "O") * exact, style.pick("•", "o") * near
        return style.paint(large, fg=34, bold=True) + style.paint(small, fg=178, bold=True)
    return style.pick("●", "X") * exact + style.pick("○", "o") * near


def score_line(style: Style, board: Board, score: Score, stones: bool) -> str:
    if not stones or None in score:
        return str(score)
    return f"{score} {key_pegs(style, board, score, stones)} {score.exact} green {score.near} yellow"


def turn_line(style: Style, board: Board, number: int, turn: Turn, stones: bool) -> str:
    return f"Turn {number}: {style.code(board, turn.guess)} {score_line(style, board, turn.score, stones)}"


def draw_board(style: Style, board: Board, turns: Sequence[Turn], stones: bool) -> str:
    """A framed board where it fits, and else a line for each turn. `check` reads both back."""
    if not turns:
        return NO_TURNS
    widest = max(width_of(show_color(color)) for color in board.colors)
    rows = [
        (
            f"{number:>{len(str(board.guesses))}}",
            "".join(style.peg(board, c, f" {pad(show_color(c), widest, right=True)} ") for c in guess),
            f"{score} {pad(key_pegs(style, board, score, stones), board.pegs)}",
        )
        for number, (guess, score) in enumerate(turns, 1)
    ]
    widths = [max(map(width_of, column)) for column in zip(*rows)]
    if not style.terminal or sum(widths) + 10 > style.width:
        return "\n".join(
            turn_line(style, board, number, turn, stones) for number, turn in enumerate(turns, 1)
        )

    def rule(left: str, middle: str, right: str) -> str:
        return left + middle.join(style.pick("━", "-") * (width + 2) for width in widths) + right

    side = style.pick("┃", "|")
    lines = [f"{side} {f' {side} '.join(map(pad, row, widths))} {side}" for row in rows]
    return "\n".join([rule(*style.pick("┏┳┓", "+++")), *lines, rule(*style.pick("┗┻┛", "+++"))])
