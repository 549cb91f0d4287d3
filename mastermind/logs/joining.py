"""Whether the lines after a break that may end a game are more of that game."""

from mastermind.game import RULES, Score
from mastermind.logs.events import is_win
from mastermind.logs.records import Diagnostic, Record, Row
from mastermind.notation.codes import folded

_GUESSED_SPLIT = (
    "this turn follows a win and was read as the start of a new game; a heading such as Game 2 settles it"
)


def is_postscript(game: Record, below: Record) -> bool:
    """Whether what stands below a game is still about it: it has no turn, and no other secret."""
    has_another_secret = game.secret and below.secret and game.secret != below.secret
    return not below.rows and not has_another_secret


def goes_on_after_win(game: Record, below: Record, scoring: str, is_under_a_blank_line: bool) -> bool:
    """Whether the rows below a winning turn still belong to that game, or are the next game.

    Stated secrets decide it, and so does a second win. Otherwise they belong to it if the winning code gives
    their scores. If they are split off with no blank line above them, that is uncertain, and `below` gets a
    warning.
    """
    if game.secret and below.secret:
        return game.secret == below.secret
    winning_row = game.rows[-1]
    if any(map(is_win, below.rows)):
        return below.rows == [winning_row]  # the win, printed again
    winning_guess, _ = winning_row
    code, rule = folded(winning_guess), RULES[scoring]  # in one letter case

    def fits_the_winning_code(row: Row) -> bool:
        guess, written = row
        return Score(*written.numbers).admits(rule.score(code, folded(guess)))

    if all(map(fits_the_winning_code, below.rows)):
        return True
    if not is_under_a_blank_line:
        below.diagnostics.append(Diagnostic("guessed-split", "warning", below.line, _GUESSED_SPLIT))
    return False
