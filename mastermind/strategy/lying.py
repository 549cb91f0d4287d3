"""Guessing against a scorer who may be wrong, and being that scorer.

A code stays alive until more scores speak against it than may be wrong. One that has lies to spare takes
longer to rule out, so it weighs more. This is Berlekamp's volume, with a fixed weight for each lie.
"""

from hashlib import blake2b
from typing import cast

import numpy as np

from mastermind.game import Board, Code, Score
from mastermind.model.arrays import Codes, Numbers, all_codes, possible_keys, scores_by_key, to_code, to_rows
from mastermind.model.choice import is_listed
from mastermind.reasoning.turn_checks import wrong_scores
from mastermind.strategy.books import liar_book
from mastermind.strategy.greedy import separating_code
from mastermind.strategy.partition import misfits, split_sizes
from mastermind.strategy.position import Position

_WEIGHT = 50.0  # of a code with one more lie to spare
_PAIRS = 4_000_000  # of a guess and a secret, ranked for one move
_SECRETS = 4000


def wary_guess(position: Position) -> Code:
    board, alive, rng = position.board, position.pool.codes, position.generator()
    secrets = alive if len(alive) <= _SECRETS else alive[rng.choice(len(alive), _SECRETS, replace=False)]
    spare = board.lies.most - misfits(board, secrets, position.turns)
    if (book := liar_book(board)) and (name := position_name(secrets, spare)) in book:
        return to_code(board, all_codes(board)[book[name]])
    return to_code(board, wary_guesses(board, secrets, spare, rng)[0])


def wary_guesses(board: Board, secrets: Codes, spare: Numbers, rng: np.random.Generator) -> Codes:
    """Ranked by the weight that the worst answer, true or not, leaves. A possible win breaks ties."""
    if not spare.any() and (guess := separating_code(board, secrets)) is not None:
        return guess[None]
    room = _PAIRS // len(secrets)
    others = all_codes(board) if is_listed(board) else secrets
    if len(others) > room:
        others = others[rng.choice(len(others), room, replace=False)]
    guesses = np.vstack([secrets[:room], others])
    left = _weights_left(board, guesses, secrets, spare)[:, :-1]
    return guesses[np.lexsort(((left**2).sum(axis=1), left.max(axis=1)))]


def position_name(secrets: Codes, spare: Numbers) -> str:
    """The codes left and their lies are all that matters of a position, however it was reached."""
    return blake2b(secrets.tobytes() + spare.astype(np.uint8).tobytes(), digest_size=8).hexdigest()


def _weights_left(board: Board, guesses: Codes, secrets: Codes, spare: Numbers) -> Numbers:
    """[guess, answer]: the weight that stays alive. A code that the guess hits has won, and is gone."""
    left = np.zeros((len(guesses), len(possible_keys(board))))
    for lies in np.unique(spare).tolist():
        sizes = split_sizes(board, guesses, secrets[spare == lies])
        belied = sizes[:, :-1].sum(axis=1, keepdims=True) - sizes
        left += sizes * _WEIGHT**lies + belied * (_WEIGHT ** (lies - 1) if lies else 0)
    return cast(Numbers, left)


def false_scores(position: Position, secret: Code, guess: Code) -> list[Score]:
    """The scores that a liar could give instead of the true one. A win is never lied about."""
    board = position.board
    if (
        not board.lies.most
        or guess == secret
        or len(wrong_scores(position.problem, secret)) >= board.lies.most
    ):
        return []
    scores = [scores_by_key(board)[key] for key in possible_keys(board)[:-1]]
    return [score for score in scores if score != board.score(secret, guess)]


def harmful_score(position: Position, secret: Code, guess: Code) -> Score:
    """Of the scores that the rules allow, the one that leaves the most weight."""
    board, truth = position.board, position.board.score(secret, guess)
    if not (lies := false_scores(position, secret, guess)) or not len(position.pool.codes):
        return truth
    spare = board.lies.most - misfits(board, position.pool.codes, position.turns)
    weights = _weights_left(board, to_rows(board, [guess]), position.pool.codes, spare)[0]
    left = {scores_by_key(board)[key]: weight for key, weight in zip(possible_keys(board), weights)}
    return max([truth, *lies], key=left.__getitem__)
