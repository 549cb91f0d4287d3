"""The board, its key pegs, and the grid of what is known."""

from collections.abc import Sequence

from mastermind.game import Board, Score, Turn
from mastermind.game.scoring import HOLE
from mastermind.notation.codes import show_color
from mastermind.ui.text.style import Style, pad, width_of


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


def _labels(style: Style, board: Board) -> dict[str, str]:
    """Names of one width; initials, where they differ and the names would not fit."""
    names = [show_color(color) for color in board.colors]
    initials = [name[0].upper() for name in names]
    cramped = board.pegs * (max(map(width_of, names)) + 3) + 18 > style.width
    if cramped and len(set(initials)) == len(names) and all(map(str.isalpha, initials)):
        names = initials
    width = max(map(width_of, names))
    return {color: f" {_centred(name, width)} " for color, name in zip((HOLE, *board.colors), (HOLE, *names))}


def _centred(text: str, width: int) -> str:
    return pad(" " * ((width - width_of(text) + 1) // 2) + text, width)


def draw_board(style: Style, board: Board, turns: Sequence[Turn], stones: bool) -> str:
    """A framed board where it fits, and else a line for each turn. `check` reads both back."""
    if not turns:
        return "No turns yet."
    labels, gap = _labels(style, board), (" " if style.color else "")  # painted pegs would merge into a slab
    rows = [
        (
            f"{number:>{len(str(board.guesses))}}",
            gap.join(style.peg(board, c, labels[c]) for c in guess),
            f"{score} {pad(key_pegs(style, board, score, stones), board.pegs)}",
        )
        for number, (guess, score) in enumerate(turns, 1)
    ]
    widths = [max(map(width_of, column)) for column in zip(*rows)]
    if not style.terminal or sum(widths) + 10 > style.width:
        lines = (turn_line(style, board, number, turn, stones) for number, turn in enumerate(turns, 1))
        return "\n".join(lines)

    def rule(left: str, middle: str, right: str) -> str:
        return left + middle.join(style.pick("━", "-") * (width + 2) for width in widths) + right

    side = style.pick("┃", "|")
    framed = [f"{side} {f' {side} '.join(map(pad, row, widths))} {side}" for row in rows]
    return "\n".join([rule(*style.pick("┏┳┓", "+++")), *framed, rule(*style.pick("┗┻┛", "+++"))])
