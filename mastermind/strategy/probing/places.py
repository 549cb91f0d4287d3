"""What the exact scores say of each position's colour.

Belief propagation gives each position its odds. A beam search, led by those odds, then finds colours that fit
together. It can do so only for the positions that are nearest to settled: the *window*.
"""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind.counting.sums import Sums
from mastermind.game import Board
from mastermind.model.arrays import Codes, Numbers
from mastermind.strategy.probing.beam import Odds, likeliest

_WINDOW = 13  # it holds as much doubt as so many positions of which nothing is known
_REACH = 1.8  # windows; with no more doubt left than this, the beam tries for whole codes
_BEAM = 4000  # partial codes
_ROUNDS = 10
_CERTAIN = 12.0  # the strongest log-odds that one turn may lend
_TINY = 1e-300
_IMPOSSIBLE = -1e4  # a log-chance that stays finite in a product of matrices


class Beliefs(NamedTuple):
    chances: Odds  # [position, colour]
    window: Numbers
    partial: Codes  # likely colours for the window; none if the beam died out
    weights: Odds  # their probabilities
    codes: Codes  # whole codes that have the exact scores


def beliefs_about_places(board: Board, sums: Sums, counts: NDArray[np.bool_] | None) -> Beliefs:
    """A colour's count is the exact score of a guess of that colour alone, so each is one more turn."""
    colors, exact = len(board.colors), np.arange(board.pegs + 1)
    if counts is None:
        counts = np.tile(board.repeats | (exact <= 1), (colors, 1))
    guesses = np.vstack([sums.guesses, np.indices((colors, board.pegs))[0]])
    scores = np.zeros((len(guesses), board.pegs + 2))  # [turn, k]: 1 if k pegs may be exact
    scores[:, :-1] = np.vstack([sums.exact[:, None] == exact, counts])
    chances, hits = _propagate(guesses, scores, colors)
    doubts = -(chances * np.log(chances)).sum(axis=1) / (_WINDOW * math.log(max(colors, 2)))
    order = np.argsort(doubts, kind="stable")
    window = order[np.cumsum(doubts[order]) <= 1]
    beam = _beam(guesses, scores, hits, order, colors)
    partial, weights = next(islice(beam, len(window) - 1, None))
    codes = [partial, *(longer for longer, _ in beam)][-1] if doubts.sum() <= _REACH else partial[:0]
    return Beliefs(chances, window, partial, weights, codes)


def _propagate(guesses: Codes, scores: Odds, colors: int) -> tuple[Odds, Odds]:
    """Each colour's chances, and `hits`: [position, turn, 1], that a peg is exact, by the other turns alone.

    Positions go one by one, and messages move half way: otherwise they oscillate.
    """
    pegs = guesses.shape[1]
    chances = np.zeros((pegs, colors))
    hits = np.full((pegs, len(guesses), 1), 1 / colors)
    evidence = np.zeros((pegs, len(guesses)))  # what the turn itself says of that peg, as log-odds
    for _ in range(_ROUNDS):
        rest = _chances_of_the_rest(hits, scores)
        so_far = np.zeros_like(scores)  # [turn, k]: the chance of k hits before this position
        so_far[:, 0] = 1
        for position, bets in enumerate(guesses.T):
            if_hit = np.einsum("tk,tk->t", so_far[:, :-1], rest[position + 1, :, 1:])
            if_miss = np.einsum("tk,tk->t", so_far, rest[position + 1])
            said = (np.log(if_hit + _TINY) - np.log(if_miss + _TINY)).clip(-_CERTAIN, _CERTAIN)
            evidence[position] = (evidence[position] + said) / 2
            belief = np.bincount(bets, evidence[position], colors)
            chances[position] = np.exp(belief - np.logaddexp.reduce(belief)).clip(1e-12, 1 - 1e-12)
            odds = np.log(chances[position] / (1 - chances[position]))
            hit = hits[position] = 1 / (1 + np.exp(evidence[position] - odds[bets]))[:, None]
            so_far[:, 1:] += hit * (so_far[:, :-1] - so_far[:, 1:])
            so_far[:, :1] *= 1 - hit
    return chances, hits


def _chances_of_the_rest(hits: Odds, scores: Odds) -> Odds:
    """[position, turn, k]: the chance that the pegs from there on bring k hits up to the turn's score."""
    rest = np.zeros((len(hits) + 1, *scores.shape))
    rest[-1] = scores
    for position in reversed(range(len(hits))):
        rest[position] = rest[position + 1] * (1 - hits[position])
        rest[position, :, :-1] += rest[position + 1, :, 1:] * hits[position]
    return rest


def _beam(
    guesses: Codes, scores: Odds, hits: Odds, order: Numbers, colors: int
) -> Iterator[tuple[Codes, Odds]]:
    """After each position in `order`, the likeliest partial codes, and their probabilities."""
    partial = np.zeros((1, len(order)), np.uint8)
    # [code, turn]: its hits so far, as an index of the flattened `scores`
    cells = np.arange(0, scores.size, scores.shape[1])[None]
    for position, rest in zip(order, _chances_of_the_rest(hits[order], scores)[1:]):
        outlook = np.where(rest > 0, np.log(rest + _TINY).clip(-30), _IMPOSSIBLE).astype(np.float32).ravel()
        is_hit = guesses[:, position, None] == np.arange(colors)
        if_miss = outlook.take(cells)
        worth = (outlook[1:].take(cells) - if_miss) @ is_hit + if_miss.sum(axis=1, keepdims=True)
        worth[worth < _IMPOSSIBLE / 2] = -np.inf
        kept = parents, color = likeliest(worth, _BEAM)
        partial, cells = partial[parents], cells[parents] + is_hit.T[color]
        partial[:, position] = color
        weights = np.exp(worth[kept] - worth.max(initial=_IMPOSSIBLE), dtype=float)
        yield partial, weights / weights.sum()
