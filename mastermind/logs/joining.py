"""Whether the lines after a break that may end a game are more of that game."""

from mastermind.game import RULES, Score
from mastermind.logs.events import is_win
from mastermind.logs.records import Diagnostic, Record
from mastermind.notation.codes import folded

_GUESSED_SPLIT = (
    "this turn follows a win and was read as the start of a new game; a heading such as Game 2 settles it"
)


def is_postscript(game: Record, below: Record) -> bool:
    """Whether what stands below a game is still about it: it has no turn, and no other secret."""
    has_another_secret = game.secret and below.secret and game.secret != below.secret
    return not below.rows and not has_another_secret


def goes_on_after_win(game: Record, below: Record, scoring: str, is_set_off: bool) -> bool:
    """Whether the rows after a win are stray turns of that game, which they are if its code fits them.

    If not, they are the next game. That is a guess unless they are won too, or a blank line sets them off,
    and so `below` gets a warning.
    """
    if game.secret and below.secret:
        return game.secret == below.secret
    winning_row = game.rows[-1]
    if any(map(is_win, below.rows)):
        return below.rows == [winning_row]  # the win, printed again
    code, rule = folded(winning_row[0]), RULES[scoring]
    if all(Score(*score.numbers).admits(rule.score(code, folded(guess))) for guess, score in below.rows):
        return True
    if not is_set_off:
        below.diagnostics.append(Diagnostic("guessed-split", "warning", below.line, _GUESSED_SPLIT))
    return False
