"""A last guess that gets no score, and wins: it is the secret, or a line such as `You win!` follows it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mastermind.logs.events import Played, doubt, doubt_unless_scores_agree
from mastermind.logs.printed.likeness import TurnLikeness
from mastermind.logs.printed.patterns import LineMatch
from mastermind.logs.printed.statements import Statement
from mastermind.logs.printed.unread import UnreadLines
from mastermind.logs.records import Diagnostic
from mastermind.notation.codes import Written, same_code, spell_out
from mastermind.notation.scores import WrittenScore


class GapLine(NamedTuple):
    """A line in the gap between two turns."""

    line: int
    text: str
    statement: Statement
    unscored: LineMatch | None = None  # its match, if the line is a guess that got no score

    @staticmethod
    def blank(line: int) -> "GapLine":
        return GapLine(line, "", Statement())


class Win(NamedTuple):
    at: int  # its place in the gap
    played: Played
    doubt: Diagnostic | None = None  # if its line has not the shape of a guess's


class WinFinder:
    def __init__(
        self, likeness: TurnLikeness, unread: UnreadLines, starts_a_game: Callable[[GapLine], bool]
    ) -> None:
        self._likeness, self._unread, self._starts_a_game = likeness, unread, starts_a_game

    def first_in(
        self, gap: Sequence[GapLine], secret: Written | None, above: Played | None, is_over: bool
    ) -> Win | None:
        """Finds the first guess in a gap that wins without a score; None if there is none.

        A guess wins if it equals the known secret, if a line below tells it as the secret, or if a line below
        says "You win". `above` is the turn above the gap, and `is_over` says that its game has ended.
        """
        if is_over:
            secret = None
        start = 0  # of the lines that are about the current game
        was_told_over = False
        for place, gap_line in enumerate(gap):
            statement = gap_line.statement
            guess = self._guess_in(gap_line) if secret else None
            if secret and guess and same_code(guess, secret):
                return self._win(gap, place, guess, doubt_unless_scores_agree)
            if statement.secret and not is_over:
                win = self._win_by_secret(statement.secret, gap, start, place)
                if win:
                    return win
            # The winning code may stand in any kind of line, unless the game above has ended without a word.
            in_any_shape = was_told_over or not is_over
            if statement.wins and (found := self._announced(gap, start, place, in_any_shape)):
                winning_place, code = found
                echoes_last_turn = is_over and above is not None and same_code(code, above.guess)
                if not echoes_last_turn:
                    # After a game's end this win is a game of one turn, whose scores can prove nothing.
                    return self._win(
                        gap, winning_place, code, doubt if is_over else doubt_unless_scores_agree
                    )
            if statement.wins or statement.loses:
                is_over, was_told_over, start = True, True, place + 1
            elif statement.heading is not None and self._starts_a_game(gap_line):
                is_over, start, secret = False, place + 1, None
        return None

    def _win_by_secret(self, secret: Written, gap: Sequence[GapLine], start: int, end: int) -> Win | None:
        """The last guess between two places of a gap, as a win, if it equals the secret."""
        for place in reversed(range(start, end)):
            if guess := self._guess_in(gap[place]):
                return (
                    self._win(gap, place, guess, doubt_unless_scores_agree)
                    if same_code(guess, secret)
                    else None
                )
        return None

    def _announced(
        self, gap: Sequence[GapLine], start: int, end: int, in_any_shape: bool
    ) -> tuple[int, Written] | None:
        """Finds the guess that the line at `end` announces as the winner, and returns its place and its code.

        It is the nearest code above that line. A code in the line itself, as in `You guessed 2541!`, counts
        only if there is none above, or the line has the shape of a guess. With `in_any_shape`, a code may
        stand in any kind of line. Returns None if there is no code, or a line nearby tells another secret.
        """
        above = list(reversed(range(start, end)))
        places = [end, *above] if self._guess_in(gap[end]) else [*above, end]
        codes = {place: code for place in places if (code := self._code_in(gap[place], in_any_shape))}
        if not codes:
            return None
        winner = codes[next(place for place in places if place in codes)]
        with_winner = [place for place, code in codes.items() if same_code(code, winner)]
        shaped_like_a_guess = [place for place in with_winner if self._guess_in(gap[place])]
        place = (shaped_like_a_guess or with_winner)[0]  # the other lines only repeat it
        nearby = gap[place : end + 2]  # down to the line after the announcement
        secrets = [line.statement.secret for line in nearby if line.statement.secret]
        return (place, winner) if all(same_code(secret, winner) for secret in secrets) else None

    def _win(
        self, gap: Sequence[GapLine], place: int, code: Written, kind_of_doubt: Callable[..., Diagnostic]
    ) -> Win:
        """Makes a winning turn of the code at this place in a gap.

        The turn gets a doubt, unless its line is shaped like the log's guesses or like some unread line seen
        before.
        """
        line, text = gap[place].line, gap[place].text
        all_exact = WrittenScore(exact=len(spell_out(code)), near=None, form="placed")  # as in "4 correct"
        played = Played((code, all_exact), line)
        if matched := self._match_as_guess(gap[place]):
            return Win(place, played._replace(number=matched.turn, game=matched.game))
        if self._unread.has_seen(text):
            return Win(place, played)
        return Win(place, played, kind_of_doubt(line, text, "was read as a winning turn"))

    def _match_as_guess(self, gap_line: GapLine) -> LineMatch | None:
        """The match of a line that is a guess with no score, or that begins as the log's turns do."""
        return gap_line.unscored or self._likeness.head_of(gap_line.text)

    def _guess_in(self, gap_line: GapLine) -> Written | None:
        matched = self._match_as_guess(gap_line)
        return matched.guess if matched else None

    def _code_in(self, gap_line: GapLine, in_any_shape: bool) -> Written | None:
        """The guess in a line that is shaped like a guess.

        With `in_any_shape`, any other line gives its code too, if it has just one and does not call it the
        secret.
        """
        guess = self._guess_in(gap_line)
        if guess or not in_any_shape:
            return guess
        codes = self._likeness.codes_in(gap_line.text)
        return codes[0] if len(codes) == 1 and not gap_line.statement.secret else None
