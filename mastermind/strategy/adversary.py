"""A codemaker that commits to no secret."""

from mastermind.errors import OutOfTime
from mastermind.game import Code, Turn
from mastermind.model.arrays import to_code
from mastermind.model.choice import briefly
from mastermind.strategy.partition import fitting
from mastermind.strategy.position import Position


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
        engine, deadline = position.solver.choose(board, "decide"), position.solver.deadline()
        return engine.find(position.problem.other_than(guess), briefly("move", board, deadline)) or secret
    except OutOfTime:
        return secret
