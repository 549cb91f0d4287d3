"""Draws board.svg from the program's own rendering: python docs/picture.py"""

import io
from pathlib import Path

from rich.console import Console
from rich.text import Text

from mastermind import Board, Turn
from mastermind.reports.pegboard import draw_table
from mastermind.reports.style import Style

FRAME = """<svg xml:space="preserve" viewBox="0 0 {terminal_width} {terminal_height}" width="460"
 xmlns="http://www.w3.org/2000/svg">
<style>.{unique_id}-matrix {{ font: {char_height}px "DejaVu Sans Mono", Menlo, monospace }} {styles}</style>
<defs>{lines}</defs><rect width="100%" height="100%" fill="#292929"/>
{backgrounds}<g class="{unique_id}-matrix">{matrix}</g></svg>
"""

board, secret = Board.preset("sattim-daira"), ("10", "3", "7", "3")
guesses = [tuple(guess.split()) for guess in ("1 2 3 4", "5 6 7 8", "3 9 7 10")]
turns = [Turn(guess, board.score(secret, guess)) for guess in guesses]
picture = "\n".join(
    draw_table(Style(terminal=True, color=True, unicode=True, width=42), board, turns, True, None, 24)
)
console = Console(record=True, width=42, file=io.StringIO())
console.print(Text.from_ansi(picture))
Path(__file__).with_name("board.svg").write_text(
    console.export_svg(code_format=FRAME, unique_id="board"), "utf-8"
)
