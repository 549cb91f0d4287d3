"""Scores as the English sentences of "crack the lock" puzzles."""

from mastermind.game import Board, Score
from mastermind.notation.codes import noun_for
from mastermind.notation.vocabulary import SMALL


def write_sentence(score: Score, board: Board) -> str:
    noun = noun_for(board)

    def some(count: int) -> str:
        return f"{SMALL[count] if count < len(SMALL) else count} {noun}{' is' if count < 2 else 's are'}"

    exact, near = score.exact or 0, score.near or 0
    if board.rule.second is None:
        clauses = [f"{some(exact)} well placed"]
    elif board.rule.second == "total" and near:
        clauses = [f"{some(exact)} well placed", f"{some(near)} correct in all"]
    else:
        kinds = ((exact, "and well placed"), (near, "but wrongly placed"))
        clauses = [f"{some(count)} correct {where}" for count, where in kinds if count]
    return (", and ".join(clauses) or "nothing is correct").capitalize() + "."
