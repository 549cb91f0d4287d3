"""A codemaker that commits to no secret."""

from collections import Counter
from random import Random

import numpy as np

from mastermind.deadline import Deadline
from mastermind.errors import InputError, OutOfTime
from mastermind.game import Board, Code, Turn
from mastermind.model.arrays import Codes, Numbers, all_codes, possible_keys, scores_by_key, to_code, to_rows
from mastermind.model.choice import time_to_move
from mastermind.strategy.growing import legal_guess
from mastermind.strategy.partition import fitting, score_keys
from mastermind.strategy.position import Position, Strategy

_LONGEST = 300  # guesses; each is a level of recursion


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
        return engine.find(position.problem.other_than(guess), time_to_move(board, deadline)) or secret
    except OutOfTime:
        return secret


def against_every_liar(
    strategy: Strategy, board: Board, rng: Random, forgets_turns: bool, deadline: Deadline | None
) -> dict[int, int]:
    """A histogram in which each secret counts with the longest game that a liar can make of it.

    A strategy that `forgets_turns` goes by the codes left and their lies, so equal positions are played once.
    """
    *answers, win = possible_keys(board)
    played: dict[bytes, Numbers] = {}

    def longest(secrets: Codes, spare: Numbers, turns: tuple[Turn, ...]) -> Numbers:
        if len(secrets) == 1:
            return np.ones(1, np.intp)
        if len(turns) >= _LONGEST:
            raise InputError(f"this strategy has not found a secret after {len(turns)} guesses")
        if forgets_turns and (state := secrets.tobytes() + spare.tobytes()) in played:
            return played[state]
        if deadline:
            deadline.check()
        guess = legal_guess(strategy(Position(board, turns, rng, known=secrets)), board)
        keys = score_keys(board, to_rows(board, [guess]), secrets)[0]
        more = np.zeros(len(secrets), np.intp)
        for answer in answers:
            left = spare - (keys != answer)
            if (alive := (left >= 0) & (keys != win)).any():
                turn = Turn(guess, scores_by_key(board)[answer])
                more[alive] = np.maximum(more[alive], longest(secrets[alive], left[alive], (*turns, turn)))
        if forgets_turns:
            played[state] = more + 1
        return more + 1

    lengths = longest(all_codes(board), np.full(board.size, board.lies.most), ())
    return dict(sorted(Counter(lengths.tolist()).items()))
