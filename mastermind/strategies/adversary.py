"""A codemaker that commits to no secret."""

from mastermind.errors import OutOfTime
from mastermind.game import Code, Turn
from mastermind.solvers.protocol import Question, pegs_of
from mastermind.solvers.witness import MOVE_SECONDS
from mastermind.strategies.partition import fitting, to_code
from mastermind.strategies.position import Position


def evade(position: Position, guess: Code, secret: Code) -> Code:
    """A new secret that fits the turns and gives `guess` the score that keeps most codes alive.

    `secret` fits the turns already. It is kept when no better is found in time, so no score is ever a lie.
    """
    board = position.board
    if len(position.pool.codes):
        sizes = position.partition(guess)
        score = max(sizes, key=lambda score: (sizes[score], score.exact != board.pegs))
        codes = fitting(board, position.pool.codes, [Turn(guess, score)])
        choice = to_code(board, codes[position.rng.randrange(len(codes))])
        if choice != guess or position.pool.complete:
            return choice
    if secret != guess:
        return secret
    try:
        question = Question(position.turns, never=[pegs_of(guess)])
        deadline = position.solving.deadline().within(MOVE_SECONDS)
        return position.solving.prover(board).find(question, deadline) or secret
    except OutOfTime:
        return secret
