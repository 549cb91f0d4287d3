"""Writing a game as Prolog facts."""

from collections.abc import Sequence

from mastermind.game import Board, Code, Turn
from mastermind.notation.terms import quote_atom
from mastermind.transcripts.prolog import VERSION


def transcript(board: Board, turns: Sequence[Turn], secret: Code | None = None, name: str = "1") -> str:
    facts = [
        f"mastermind_transcript({VERSION}).",
        f"pegs({board.pegs}). colors({_list(board.colors)}). guesses({board.guesses}). "
        f"repeats({str(board.repeats).lower()}). scoring({quote_atom(board.scoring)}).",
        f"game({quote_atom(name)}).",
        *([f"secret({_list(secret)})."] if secret else []),
        *(f"turn({_list(guess)}, {score})." for guess, score in turns),
    ]
    return "\n".join(facts) + "\n"


def _list(symbols: Sequence[str]) -> str:
    return f"[{','.join(map(quote_atom, symbols))}]"
