"""Moves of a growing tree that a kernel chooses."""

from bisect import bisect_left
from functools import lru_cache

import numpy as np

from mastermind.game import Board, Code, Score, Turn
from mastermind.model.arrays import all_codes, scores_by_key
from mastermind.strategy.growing import code_list
from mastermind.strategy.kernels.best_split import best_split
from mastermind.strategy.kernels.parts import keys_of
from mastermind.strategy.kernels.space import Array, scratch_for, space_of
from mastermind.strategy.position import Position
from mastermind.strategy.rankings import Ranking
from mastermind.strategy.trees import DEEPEST
from mastermind.strategy.workers import Workers


class KernelMover:
    """One for each thread, since it owns working memory."""

    def __init__(self, board: Board, workers: Workers) -> None:
        self.space = space_of(board)
        self.scratch = scratch_for(self.space, DEEPEST, workers.stop)
        self.workers = workers
        self.codes = code_list(board)
        self._scores = scores_by_key(board)
        self._places = board.places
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
            self._indexes[code] = bisect_left(self.codes, self._places(code), key=self._places)
        return self._indexes[code]


class GreedyMover(KernelMover):
    def __init__(self, board: Board, workers: Workers, ranking: Ranking) -> None:
        super().__init__(board, workers)
        self._weights = _weights(ranking, board.size)
        self._worst_only = ranking.worst_only

    def choose(self, secrets: Array, level: int) -> int:
        return best_split(self.space, self.scratch, secrets, level, self._weights, self._worst_only)


@lru_cache(maxsize=1)
def _weights(ranking: Ranking, size: int) -> Array:
    return ranking.weight(np.arange(size + 2))


def choose_once(ranking: Ranking, position: Position) -> Code:
    """For a move in play that is too much work for NumPy."""
    workers = Workers()
    return workers.run(lambda: _move(GreedyMover(position.board, workers, ranking), position))


def choose_again(ranking: Ranking, position: Position) -> Code:
    """For one of very many quick moves, which share their working memory."""
    return _move(_shared_mover(position.board, ranking), position)


@lru_cache(maxsize=2)
def _shared_mover(board: Board, ranking: Ranking) -> GreedyMover:
    return GreedyMover(board, Workers(), ranking)


def _move(mover: GreedyMover, position: Position) -> Code:
    secrets = np.searchsorted(_every_word(position.board), _words(position.pool.codes)).astype(np.int32)
    guess = mover.choose(secrets, mover.replay(position.turns[-DEEPEST + 1 :]))
    mover.workers.check()
    return mover.codes[guess]


@lru_cache(maxsize=2)
def _every_word(board: Board) -> Array:
    return _words(all_codes(board))


def _words(codes: Array) -> Array:
    """Each code as one string of bytes. They sort as the codes do, however long those are."""
    return np.ascontiguousarray(codes + 1).view(f"S{codes.shape[1]}").ravel()
