"""Writing a game as Prolog facts."""

from collections.abc import Sequence

from mastermind.game import Code
from mastermind.model.problem import Problem
from mastermind.notation.quoting import quote_atom


def transcript(problem: Problem, secret: Code | None = None, name: str = "1") -> str:
    """In the oldest format that can hold the game."""
    board = problem.board
    facts = [
        f"mastermind_transcript({2 if problem.givens else 1}).",
        f"pegs({board.pegs}). colors({_list(board.colors)}). guesses({board.guesses}). "
        f"repeats({str(board.repeats).lower()}). scoring({quote_atom(board.scoring)}).",
        f"game({quote_atom(name)}).",
        *([f"secret({_list(secret)})."] if secret else []),
        *(f"{given.text}." for given in problem.givens),
        *(f"turn({_list(guess)}, {score})." for guess, score in problem.turns),
    ]
    return "\n".join(facts) + "\n"


def _list(symbols: Sequence[str]) -> str:
    return f"[{','.join(map(quote_atom, symbols))}]"
