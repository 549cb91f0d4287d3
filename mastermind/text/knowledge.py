"""The position-by-colour grid of what is certain, possible and ruled out."""

from mastermind.game import Board
from mastermind.notation.codes import show_color
from mastermind.reasoning.knowledge import Cell, Knowledge
from mastermind.text.style import Style, pad, table, width_of

_SHADES = (195, 158, 121, 84, 41)  # greens that deepen with a share


def draw_knowledge(style: Style, board: Board, knowledge: Knowledge) -> str:
    marks = {
        "certain": style.pick("●", "#"),
        "possible": "+",
        "ruled out": style.pick("·", "."),
        "undecided": "?",
    }

    def cell(peg: Cell) -> str:
        status = knowledge.status[peg]
        if status == "possible" and knowledge.shares:
            share = knowledge.shares[peg]
            text = f" {min(max(round(100 * share), 1), 99):>2}% "
            return style.paint(text, bg=_SHADES[min(int(share * 6), len(_SHADES) - 1)], fg=16)
        mark = f"  {marks[status]}  "
        return style.paint(mark, bg=28, fg=231, bold=True) if status == "certain" else mark

    widest = max(width_of(show_color(color)) for color in board.colors)
    names = [
        style.peg(board, color, f" {pad(show_color(color), widest, right=True)} ") for color in board.colors
    ]
    margin = max(len("colour"), *map(width_of, names))
    fitting = max((style.width - margin) // 6, 1) if style.terminal else board.pegs
    lines = []
    for start in range(0, board.pegs, fitting):
        positions = range(start, min(start + fitting, board.pegs))
        rows = [["colour", *(f"peg {at + 1}" if at < 9 else f"{at + 1:>3}  " for at in positions)]]
        rows += [[name, *(cell((at, color)) for at in positions)] for name, color in zip(names, board.colors)]
        lines += table(rows, ">" * len(rows[0]), gap=" ")
    if knowledge.shares:
        marks["possible"] = "%"
    share = "estimated share of the codes left" if knowledge.estimated else "share of the codes left"
    meanings = {"possible": share} if knowledge.shares else {}
    shown = [status for status in marks if status in knowledge.status.values()]
    return "\n".join([*lines, style.wrap(", ".join(f"{marks[s]} {meanings.get(s, s)}" for s in shown))])
