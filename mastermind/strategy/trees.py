"""Strategy trees: what to guess after every run of scores."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NotRequired, TypedDict

from mastermind.errors import InputError
from mastermind.game import Board, Score, Turn

DEEPEST = 200  # guesses


class Node(TypedDict):
    """Shaped as in a saved file, so that a tree is written and a book is read without conversion."""

    guess: Sequence[str]
    next: NotRequired[dict[str, "Node"]]


def branch(score: Score) -> str:
    return str(score)[1:-1]


def follow(node: Node, turns: Sequence[Turn]) -> Node | None:
    """Where these turns lead, unless they leave the tree."""
    for guess, score in turns:
        following = node.get("next", {}).get(branch(score))
        if following is None or tuple(node["guess"]) != guess:
            return None
        node = following
    return node


def depth(node: Node) -> int:
    return 1 + max(map(depth, node.get("next", {}).values()), default=0)


@dataclass(frozen=True)
class Tree:
    """A whole strategy for one board. `histogram[n]` secrets are found with guess n."""

    board: Board
    root: Node = field(repr=False)
    histogram: Counter[int] = field(repr=False)

    def on(self, board: Board) -> "Tree":
        """The same tree on a board that differs from its own in the number of turns at most."""
        if replace(board, guesses=self.board.guesses) != self.board:
            raise InputError(f"the tree is for {self.board}, and not for {board}")
        return replace(self, board=board)


def total_of(histogram: Counter[int]) -> int:
    return sum(guesses * secrets for guesses, secrets in histogram.items())
