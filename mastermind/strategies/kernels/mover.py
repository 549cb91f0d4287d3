"""What turns a kernel's choice of guess into a move of a growing tree."""

import numpy as np

from mastermind.game import Board, Code, Score, Turn
from mastermind.strategies.kernels.counting import keys_of
from mastermind.strategies.kernels.space import Array, scratch_for, space_of
from mastermind.strategies.partition import scores_by_key
from mastermind.strategies.trees import DEEPEST, code_list
from mastermind.strategies.workers import Workers


class KernelMover:
    """One for each thread, since it owns working memory."""

    def __init__(self, board: Board, workers: Workers) -> None:
        self.space = space_of(board)
        self.scratch = scratch_for(self.space, DEEPEST, workers.stop)
        self.workers = workers
        self.codes = code_list(board)
        self._scores = scores_by_key(board)
        self._indexes: dict[Code, int] = {}

    def choose(self, secrets: Array, level: int) -> int:
        raise NotImplementedError

    def __call__(self, secrets: list[int], turns: tuple[Turn, ...]) -> tuple[Code, list[Score]]:
        array = np.array(secrets, np.int32)
        guess = self.choose(array, self.replay(turns))
        self.workers.check()
        self._indexes[self.codes[guess]] = guess
        return self.codes[guess], self.scores(guess, array)

    def scores(self, guess: int, secrets: Array) -> list[Score]:
        keys = np.empty(len(secrets), np.uint8)
        keys_of(self.space, guess, secrets, keys)
        return list(map(self._scores.__getitem__, keys.tolist()))

    def replay(self, turns: tuple[Turn, ...]) -> int:
        """Tells the kernels what has been played. Returns the level, which is the number of turns."""
        for level, turn in enumerate(turns):
            self.scratch.played[level] = self.index(turn.guess)
        return len(turns)

    def index(self, code: Code) -> int:
        if code not in self._indexes:
            self._indexes[code] = self.codes.index(code)
        return self._indexes[code]
