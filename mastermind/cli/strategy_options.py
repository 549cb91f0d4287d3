"""`--strategy` and `--tree`, which load NumPy only when they are used."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mastermind.cli.options import Options
from mastermind.game import Settings

if TYPE_CHECKING:
    from mastermind.strategy.trees import Tree


class StrategyOption(click.Option):
    """Its help starts with the strategies' names, which take NumPy to load and so are only read for that."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        from mastermind.strategy.catalog import STRATEGIES

        names = ", ".join(STRATEGIES)
        return "--strategy NAME", f"One of {names}, or FILE.py:FUNCTION [best]. {self.help or ''}"


def tree_for(path: Path, options: Options) -> "Tree":
    """The tree in a file. It is on the board that it was saved with, apart from any parts that the options
    set.
    """
    from mastermind.strategy.treefiles import load_tree

    tree = load_tree(path)
    settings = options.settings.over(Settings.of(tree.board))
    return tree.on(settings.board())


def files_named(strategies: Iterable[str], tree: Path | None) -> list[str | Path]:
    """The files that --strategy FILE.py:FUNCTION and --tree read.

    A built-in strategy, or no tree, gives an empty name.
    """
    strategy_files = [name.rpartition(":")[0] for name in strategies]
    return [*strategy_files, tree or ""]
