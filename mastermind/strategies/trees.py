"""Strategy trees: what to guess after every run of scores."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import permutations, product
from typing import NotRequired, TypedDict

from mastermind.errors import InputError
from mastermind.game import Board, Code, Score, Turn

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


def total_of(histogram: Counter[int]) -> int:
    return sum(guesses * secrets for guesses, secrets in histogram.items())


@lru_cache(maxsize=1)
def code_list(board: Board) -> list[Code]:
    """Every code in ascending order. While a tree grows, a secret is its index here."""
    if board.repeats:
        return list(product(board.colors, repeat=board.pegs))
    return list(permutations(board.colors, board.pegs))


# Given the secrets that are left and the turns so far: a guess, and its score against each of them.
Mover = Callable[[list[int], tuple[Turn, ...]], tuple[Code, Sequence[Score]]]

_branch = lru_cache(maxsize=4096)(branch)


class Grower:
    """Plays all secrets at once, so that each position is visited a single time."""

    def __init__(self, board: Board, move: Mover, obvious: int) -> None:
        """With `obvious` secrets or fewer the lowest is played, and `move` is not asked."""
        self.histogram: Counter[int] = Counter()
        self._board = board
        self._codes = code_list(board)
        self._move = move
        self._obvious = obvious

    def grow(self, secrets: list[int], turns: tuple[Turn, ...]) -> Node:
        node, parts = self.step(secrets, turns)
        for score, part in parts:
            if len(part) == 1 <= self._obvious:  # most nodes are such leaves
                self.histogram[len(turns) + 2] += 1
                node["next"][_branch(score)] = {"guess": self._codes[part[0]]}
            else:
                node["next"][_branch(score)] = self.grow(part, (*turns, Turn(tuple(node["guess"]), score)))
        return node

    def step(self, secrets: list[int], turns: tuple[Turn, ...]) -> tuple[Node, list[tuple[Score, list[int]]]]:
        """One move: a node that has no branches yet, and the secrets for each."""
        if len(turns) >= DEEPEST:
            raise InputError(f"this strategy has not found every secret after {DEEPEST} guesses")
        scores: Sequence[Score]
        if len(secrets) <= self._obvious:
            guess = self._codes[secrets[0]]
            scores = [self._board.score(self._codes[secret], guess) for secret in secrets]
        else:
            guess, scores = self._move(secrets, turns)
        parts = split(secrets, scores)
        if parts[-1][0].exact == len(guess):
            self.histogram[len(turns) + 1] += len(parts.pop()[1])
        return ({"guess": guess, "next": {}} if parts else {"guess": guess}), parts


def split(secrets: list[int], scores: Sequence[Score]) -> list[tuple[Score, list[int]]]:
    parts: defaultdict[Score, list[int]] = defaultdict(list)
    for secret, score in zip(secrets, scores):
        parts[score].append(secret)
    return sorted(parts.items())
