"""`--strategy` and `--tree`, which load NumPy only when they are used."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mastermind.cli.options import Options
from mastermind.errors import InputError
from mastermind.game import Board, Settings

if TYPE_CHECKING:
    from mastermind.strategy.trees import Tree


class StrategyOption(click.Option):
    """Its help starts with the strategies' names, which take NumPy to load and so are only read for that."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        from mastermind.strategy.catalog import STRATEGIES

        return "--strategy NAME", f"One of {', '.join(STRATEGIES)} [best]. {self.help or ''}"


def tree_for(path: Path, options: Options) -> "Tree":
    """A saved tree brings its own board; only the number of turns may be changed."""
    from mastermind.strategy.treefiles import load_tree

    tree = load_tree(path)
    board = options.settings.over(Settings.of(tree.board)).board()
    if replace(board, guesses=tree.board.guesses) != tree.board:
        raise InputError(f"the tree is for {tree.board}, which the board options contradict")
    return replace(tree, board=board)


def require_open_lies(board: Board) -> None:
    if board.lies.least:
        raise InputError(
            f"a game that is still being played may yet have no wrong score: give --lies {board.lies.most}"
        )
