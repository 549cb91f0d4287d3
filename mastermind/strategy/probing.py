"""Informative guesses for boards on which no consistent code can be found in time.

Belief propagation estimates how likely each colour is at each position. The exact matches speak of the
positions, and the other matches of how often each colour is there, which is known much sooner. The probe
draws its colours by those odds: many near-even bets make the score vary most, and so tell most.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mastermind.game import Board, Code, Turn
from mastermind.model.arrays import Codes, credit_table, to_code, to_rows
from mastermind.strategy.position import Position

Odds = NDArray[np.float64]

_ROUNDS = 12
_MOST_ODDS = 1.0  # on playing a position's likeliest colour
_TINY = 1e-300
_RECENT_TURNS = 400  # keeps a move quick however long the game
_CERTAIN = 12.0  # the strongest log-odds that one turn may lend
_DAMPING = 0.3  # the share of a message about a count that is kept from the round before
# Late probes are alike, so their matches are heard several times over, and the more so the more colours there
# are. A floor under a sum's variance and a cap on the log-odds of a count allow for that. Both are tuned.
_VARIANCE_A_COLOR, _ODDS_FOR_ALL_COLORS = 1 / 64, 160


def probe(position: Position) -> Code:
    board, rng = position.board, position.generator()
    turns = [
        turn for turn in position.turns if turn.score.exact is not None and not board.has_holes(turn.guess)
    ][-_RECENT_TURNS:]
    beliefs = _beliefs(board, turns)
    favourite = _likeliest(beliefs, board.repeats)
    if board.rule.first_misfit(to_code(board, favourite), position.turns) is None:
        return to_code(board, favourite)
    # A colour that every probe plays is never tested, and a mistake in it would stand for ever.
    cells = np.arange(board.pegs), favourite
    favoured, beliefs[cells] = beliefs[cells], -np.inf
    beliefs[cells] = np.minimum(favoured, np.logaddexp.reduce(beliefs, axis=1) + np.log(_MOST_ODDS))
    return to_code(board, _likeliest(beliefs + rng.gumbel(size=beliefs.shape), board.repeats))


def _beliefs(board: Board, turns: Sequence[Turn]) -> Odds:
    """[position, colour]: log-probabilities. Positions go one by one: all at once, they oscillate.

    A colour's count is the exact score of a guess of that colour alone. So each colour is one more turn,
    whose score is only known by its odds.
    """
    pegs, colors, counts = board.pegs, len(board.colors), _Counts(board, turns)
    guesses = np.vstack([to_rows(board, [turn.guess for turn in turns]), np.indices((colors, pegs))[0]])
    scores = np.zeros((len(guesses), pegs + 2))  # [turn, k]: how likely it is that k pegs are exact
    scores[np.arange(len(turns)), [turn.score.exact or 0 for turn in turns]] = 1
    beliefs = np.zeros((pegs, colors))
    hits = np.full((pegs, len(guesses), 1), 1 / colors)  # that a peg is exact, by what the other turns say
    evidence = np.zeros((pegs, len(guesses)))  # what the turn itself says of that peg, as log-odds
    so_far = _chances_of_the_rest(hits, np.eye(pegs + 2)[[pegs] * len(guesses)])[0, :, pegs::-1]
    for _ in range(_ROUNDS):
        scores[len(turns) :, : pegs + 1] = counts.by_the_matches(so_far[len(turns) :, : pegs + 1])
        rest = _chances_of_the_rest(hits, scores)
        so_far = np.zeros_like(scores)  # [turn, k]: the chance of k hits before this position
        so_far[:, 0] = 1
        for position, bets in enumerate(guesses.T):
            if_hit = np.einsum("tk,tk->t", so_far[:, :-1], rest[position + 1, :, 1:])
            if_miss = np.einsum("tk,tk->t", so_far, rest[position + 1])
            said = (np.log(if_hit + _TINY) - np.log(if_miss + _TINY)).clip(-_CERTAIN, _CERTAIN)
            evidence[position] = (evidence[position] + said) / 2
            belief = np.bincount(bets, evidence[position], colors)
            beliefs[position] = belief - np.logaddexp.reduce(belief)
            chance = np.exp(beliefs[position]).clip(1e-15, 1 - 1e-15)
            odds = np.log(chance / (1 - chance))
            hit = hits[position] = 1 / (1 + np.exp((evidence[position] - odds[bets]).clip(-9, 9)))[:, None]
            so_far[:, 1:] += hit * (so_far[:, :-1] - so_far[:, 1:])
            so_far[:, :1] *= 1 - hit
    return beliefs


class _Counts:
    """What the matches say of each colour's count. A turn's sum over the other colours is taken as normal."""

    def __init__(self, board: Board, turns: Sequence[Turn]) -> None:
        known = [(guess, n) for guess, score in turns if (n := board.rule.matches(score)) is not None]
        guessed = (
            to_rows(board, [guess for guess, _ in known])[..., None] == np.arange(len(board.colors))
        ).sum(1)
        self._most = int(guessed.max(initial=1))  # no guess tells larger counts apart
        self._credits = credit_table(board)[guessed.T, : self._most + 1].astype(
            float
        )  # [colour, turn, count]
        self._matches = np.array([n for _, n in known], float)[:, None]
        self._said = np.zeros_like(self._credits)
        self._allowed = np.arange(board.pegs + 1) <= (board.pegs if board.repeats else 1)
        self._means, self._variances = np.zeros((2, *self._credits.shape[:2], 1))

    def by_the_matches(self, by_the_places: Odds) -> Odds:
        """[colour, count]: one round of propagation, from how likely the places make each count."""
        allowed, most = by_the_places * self._allowed, self._most
        priors = np.log(np.column_stack([allowed[:, :most], allowed[:, most:].sum(axis=1)]) + _TINY)
        floor = _VARIANCE_A_COLOR * len(priors)
        for color, prior in enumerate(priors):
            self._expect(color, prior)
        for color, prior in enumerate(priors):  # one by one, like the positions
            gaps = self._matches - self._credits[color] - (self._means.sum(axis=0) - self._means[color])
            said = -(gaps**2) / (self._variances.sum(axis=0) - self._variances[color] + floor) / 2
            self._said[color] = _DAMPING * self._said[color] + (1 - _DAMPING) * (
                said - said.max(axis=1, keepdims=True)
            ).clip(-_CERTAIN)
            self._expect(color, prior)
        total = self._said.sum(axis=1)
        likely = np.exp((total - total.max(axis=1, keepdims=True)).clip(-_ODDS_FOR_ALL_COLORS / len(priors)))
        return np.asarray(likely[:, np.minimum(np.arange(len(self._allowed)), most)] * self._allowed)

    def _expect(self, color: int, prior: Odds) -> None:
        """What the colour adds to each turn's matches, by all but that turn."""
        others = prior + self._said[color].sum(axis=0) - self._said[color]
        chances = np.exp(others - others.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        self._means[color] = (chances * self._credits[color]).sum(axis=1, keepdims=True)
        squares = (chances * self._credits[color] ** 2).sum(axis=1, keepdims=True)
        self._variances[color] = squares - self._means[color] ** 2


def _chances_of_the_rest(hits: Odds, scores: Odds) -> Odds:
    """[position, turn, k]: the chance that the pegs from there on bring k hits up to the turn's score."""
    rest = np.zeros((len(hits) + 1, *scores.shape))
    rest[-1] = scores
    for position in reversed(range(len(hits))):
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
