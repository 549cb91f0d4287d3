"""Growing a tree by playing every secret at once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from mastermind.errors import InputError, quoted
from mastermind.game import Board, Code, Score, Turn
from mastermind.game.board import columns
from mastermind.model.arrays import all_codes, scores_by_key, to_rows
from mastermind.strategy.partition import score_keys
from mastermind.strategy.trees import DEEPEST, Node, branch


@lru_cache(maxsize=1)
def code_list(board: Board) -> list[Code]:
    """Every code in ascending order. While a tree grows, a secret is its index here."""
    return list(zip(*(map(board.colors.__getitem__, column) for column in columns(board.shape))))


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
        self._win = board.win
        self._move = move
        self._obvious = obvious

    def grow(self, secrets: list[int], turns: tuple[Turn, ...]) -> Node:
        node, parts = self.step(secrets, turns)
        for score, part in parts:
            if len(part) == 1 and self._obvious:  # most nodes are such leaves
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
            guess, score = self._codes[secrets[0]], self._board.rule.score
            scores = [self._win, *(score(self._codes[other], guess) for other in secrets[1:])]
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


def plain_mover(board: Board, guess_for: Callable[[list[int], tuple[Turn, ...]], Code]) -> Mover:
    codes, rows, scores = code_list(board), all_codes(board), scores_by_key(board)

    def move(secrets: list[int], turns: tuple[Turn, ...]) -> tuple[Code, Sequence[Score]]:
        guess = guess_for(secrets, turns)
        if len(secrets) < 50:  # too few to be worth NumPy's overhead
            return guess, [board.score(codes[secret], guess) for secret in secrets]
        keys = score_keys(board, to_rows(board, [guess]), rows[secrets])
        return guess, [scores[key] for key in keys[0].tolist()]

    return move


def legal_guess(guess: Sequence[object], board: Board) -> Code:
    """Checks a guess that comes from a user's strategy or tree."""
    code = tuple(map(str, guess)) if isinstance(guess, Sequence | np.ndarray) else ()
    if len(code) != board.pegs or not set(code).issubset(board.colors) or not board.allows(code):
        raise InputError(f"the guess {quoted(guess)} is no code of a board with {board}")
    return code
