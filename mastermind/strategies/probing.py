"""Informative guesses for boards on which no consistent code can be found in time.

Belief propagation estimates how likely each colour is at each position, from the exact matches alone. The
probe plays the likely colours: many near-even bets make the score vary most, and so tell most.
"""

import numpy as np
from numpy.typing import NDArray

from mastermind.game import Code
from mastermind.strategies.partition import Codes, to_code, to_rows
from mastermind.strategies.position import Position

Odds = NDArray[np.float64]

_ROUNDS = 40
_RECENT_TURNS = 400  # keeps a move quick however long the game
_CERTAIN = 25.0  # the strongest log-odds that one turn may lend


def probe(position: Position) -> Code:
    board, rng = position.board, position.generator()
    turns = [turn for turn in position.turns if turn.score.exact is not None][-_RECENT_TURNS:]
    guesses = to_rows(board, [turn.guess for turn in turns])
    exact = np.array([turn.score.exact for turn in turns], np.intp)
    beliefs = _beliefs(guesses, exact, len(board.colors), board.repeats)
    played = {turn.guess for turn in position.turns}
    # Noise keeps probes apart, which the estimate needs; more is added until the probe is new.
    for noise in (0.3, 1, 3, 10, 100):
        guess = to_code(board, _likeliest(beliefs + noise * rng.gumbel(size=beliefs.shape), board.repeats))
        if guess not in played:
            return guess
    return board.random_code(position.rng)


def _beliefs(guesses: Codes, exact: NDArray[np.intp], colors: int, repeats: bool) -> Odds:
    """[position, colour]: log-probabilities."""
    pegs = guesses.shape[1]
    cells = (np.arange(pegs) * colors + guesses).T  # [position, turn]: the cell that the turn bet on
    evidence = np.zeros(cells.shape)
    rivalry = np.zeros((pegs, colors))
    beliefs = rivalry
    for _ in range(_ROUNDS):
        beliefs = rivalry + np.bincount(cells.ravel(), evidence.ravel(), pegs * colors).reshape(pegs, colors)
        beliefs -= np.logaddexp.reduce(beliefs, axis=1, keepdims=True)
        chance = np.exp(beliefs).clip(1e-12, 1 - 1e-12)
        odds = np.log(chance / (1 - chance))
        evidence += 0.5 * (_evidence(odds.ravel()[cells] - evidence, exact) - evidence)
        if not repeats:  # a colour is the less likely here, the more likely it is elsewhere
            claims = np.exp((odds - rivalry).clip(max=_CERTAIN))
            rivalry += 0.5 * (-np.log1p(claims.sum(axis=0) - claims) - rivalry)
    return beliefs


def _evidence(odds: Odds, exact: NDArray[np.intp]) -> Odds:
    """What each turn's count says of one of its pegs, given the odds that its other pegs are hits."""
    pegs, turns = odds.shape
    hit = 1 / (1 + np.exp(-odds))
    # before[i, t, k]: the chance of k hits ahead of peg i; after: that the pegs from i on make up the rest.
    before = np.zeros((pegs + 1, turns, pegs + 2))
    after = np.zeros_like(before)
    before[0, :, 0] = after[pegs, np.arange(turns), exact] = 1
    for first, last in zip(range(pegs), reversed(range(pegs))):
        before[first + 1] = before[first] * (1 - hit[first, :, None])
        before[first + 1, :, 1:] += before[first, :, :-1] * hit[first, :, None]
        after[last] = after[last + 1] * (1 - hit[last, :, None])
        after[last, :, :-1] += after[last + 1, :, 1:] * hit[last, :, None]
    if_hit = np.einsum("itk,itk->it", before[:-1, :, :-1], after[1:, :, 1:])
    if_miss = np.einsum("itk,itk->it", before[:-1], after[1:])
    return np.asarray((np.log(if_hit + 1e-300) - np.log(if_miss + 1e-300)).clip(-_CERTAIN, _CERTAIN))


def _likeliest(beliefs: Odds, repeats: bool) -> Codes:
    code = beliefs.argmax(axis=1).astype(np.uint8)
    if not repeats:
        beliefs = beliefs.copy()
        for _ in code:
            position, color = np.unravel_index(beliefs.argmax(), beliefs.shape)
            code[position] = color
            beliefs[position] = beliefs[:, color] = -np.inf
    return np.asarray(code)
