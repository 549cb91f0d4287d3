"""Guesses whose scores are easy to decode, for boards on which the codes that fit cannot be sampled.

The first probes weigh colours, to learn how many pegs each has. The later ones settle the positions, a window
at a time.
"""

from mastermind.counting.sums import sums_of
from mastermind.game import Code
from mastermind.model.arrays import to_code
from mastermind.model.problem import Problem
from mastermind.strategy.greedy import least_costly
from mastermind.strategy.partition import fitting
from mastermind.strategy.position import Position
from mastermind.strategy.probing.betting import bet
from mastermind.strategy.probing.places import beliefs_about_places
from mastermind.strategy.probing.weighing import color_counts, weighing
from mastermind.strategy.rankings import RANKINGS

_RECENT_TURNS = 250  # keeps a move quick however long the game
_RANKED = 300  # of the codes that are found to fit


def probe(position: Position) -> Code:
    board, rng = position.board, position.generator()
    turns = [turn for turn in position.turns if not board.has_holes(turn.guess)][-_RECENT_TURNS:]
    sums = sums_of(Problem(board, tuple(turns)))
    counts = color_counts(board, sums)
    # A guess for each colour would have told the counts. If as many have not, the scores are not telling.
    if counts is None and board.rule.second and len(turns) < len(board.colors):
        return to_code(board, weighing(board, rng))
    beliefs = beliefs_about_places(board, sums, counts)
    if len(codes := fitting(board, beliefs.codes, turns)):
        return to_code(board, least_costly(board, codes[:_RANKED], codes, RANKINGS["entropy"].costs))
    # With so little doubt left a code should have been found. The odds mislead where guesses differ little.
    if len(beliefs.window) == board.pegs and position.witness.code:
        return position.witness.code
    return to_code(board, bet(board, beliefs, rng))
