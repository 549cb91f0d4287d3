"""Informative guesses for boards on which no consistent code can be found in time.

Belief propagation estimates how likely each colour is at each position, from the exact matches alone. The
probe draws its colours by those odds: many near-even bets make the score vary most, and so tell most.
"""

import numpy as np
from numpy.typing import NDArray

from mastermind.game import Code
from mastermind.model.arrays import Codes, to_code, to_rows
from mastermind.strategy.position import Position

Odds = NDArray[np.float64]

_ROUNDS = 12
_MOST_ODDS = 2.0  # on playing a position's likeliest colour
_TINY = 1e-300
_RECENT_TURNS = 400  # keeps a move quick however long the game
_CERTAIN = 12.0  # the strongest log-odds that one turn may lend


def probe(position: Position) -> Code:
    board, rng = position.board, position.generator()
    turns = [
        turn for turn in position.turns if turn.score.exact is not None and not board.has_holes(turn.guess)
    ][-_RECENT_TURNS:]
    guesses = to_rows(board, [turn.guess for turn in turns])
    exact = np.array([turn.score.exact for turn in turns], np.intp)
    beliefs = _beliefs(guesses, exact, len(board.colors), board.repeats)
    favourite = _likeliest(beliefs, board.repeats)
    if board.rule.first_misfit(to_code(board, favourite), position.turns) is None:
        return to_code(board, favourite)
    # A colour that every probe plays is never tested, and a mistake in it would stand for ever.
    cells = np.arange(board.pegs), favourite
    favoured, beliefs[cells] = beliefs[cells], -np.inf
    beliefs[cells] = np.minimum(favoured, np.logaddexp.reduce(beliefs, axis=1) + np.log(_MOST_ODDS))
    return to_code(board, _likeliest(beliefs + rng.gumbel(size=beliefs.shape), board.repeats))


def _beliefs(guesses: Codes, exact: NDArray[np.intp], colors: int, repeats: bool) -> Odds:
    """[position, colour]: log-probabilities. Positions go one by one: all at once, they oscillate."""
    turns, pegs = guesses.shape
    beliefs = np.zeros((pegs, colors))
    claims = np.zeros((pegs, colors))  # without repeats: the odds that a position needs a colour
    hits = np.full((pegs, turns, 1), 1 / colors)  # that a turn's peg is exact, by what the other turns say
    evidence = np.zeros((pegs, turns))  # what the turn itself says of that peg, as log-odds
    for _ in range(_ROUNDS):
        rest = _chances_of_the_rest(hits, exact)
        so_far = np.zeros_like(rest[0])  # [turn, k]: the chance of k hits before this position
        so_far[:, 0] = 1
        for position, bets in enumerate(guesses.T):
            if_hit = np.einsum("tk,tk->t", so_far[:, :-1], rest[position + 1, :, 1:])
            if_miss = np.einsum("tk,tk->t", so_far, rest[position + 1])
            said = (np.log(if_hit + _TINY) - np.log(if_miss + _TINY)).clip(-_CERTAIN, _CERTAIN)
            evidence[position] = (evidence[position] + said) / 2
            claims[position] = 0
            rivalry = np.log1p(claims.sum(axis=0))
            belief = np.bincount(bets, evidence[position], colors) - rivalry
            beliefs[position] = belief - np.logaddexp.reduce(belief)
            chance = np.exp(beliefs[position]).clip(1e-15, 1 - 1e-15)
            odds = np.log(chance / (1 - chance))
            claims[position] = 0 if repeats else np.exp((odds + rivalry).clip(max=_CERTAIN))
            hit = hits[position] = 1 / (1 + np.exp((evidence[position] - odds[bets]).clip(-9, 9)))[:, None]
            so_far[:, 1:] += hit * (so_far[:, :-1] - so_far[:, 1:])
            so_far[:, :1] *= 1 - hit
    return beliefs


def _chances_of_the_rest(hits: Odds, exact: NDArray[np.intp]) -> Odds:
    """[position, turn, k]: the chance that the pegs from there on bring k hits up to the turn's score."""
    pegs, turns, _ = hits.shape
    rest = np.zeros((pegs + 1, turns, exact.max(initial=0) + 2))
    rest[pegs, np.arange(turns), exact] = 1
    for position in reversed(range(pegs)):
        rest[position] = rest[position + 1] * (1 - hits[position])
        rest[position, :, :-1] += rest[position + 1, :, 1:] * hits[position]
    return rest


def _likeliest(beliefs: Odds, repeats: bool) -> Codes:
    code = beliefs.argmax(axis=1).astype(np.uint8)
    if not repeats:
        beliefs = beliefs.copy()
        for _ in code:
            position, color = np.unravel_index(beliefs.argmax(), beliefs.shape)
            code[position] = color
            beliefs[position] = beliefs[:, color] = -np.inf
    return np.asarray(code)
