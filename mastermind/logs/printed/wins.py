"""A last guess that gets no score, and wins: it is the secret, or a line such as `You win!` follows it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mastermind.logs.events import Played, doubt, unproven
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
        """The first winning guess in a gap: it is the known secret, or one told below it, or is told to have
        won.

        `above` is the turn above the gap, and `is_over` says that its game has ended.
        """
        if is_over:
            secret = None
        start = 0  # of the lines that are about the current game
        was_told_over = False
        for place, gap_line in enumerate(gap):
            statement, guess = gap_line.statement, self._guess_in(gap_line) if secret else None
            if secret and guess and same_code(guess, secret):
                return self._win(gap, place, guess, unproven)
            if (
                statement.secret
                and not is_over
                and (win := self._guess_of(statement.secret, gap, start, place))
            ):
                return win
            if statement.wins and (found := self._announced(gap, start, place, was_told_over or not is_over)):
                winning_place, code = found
                echoes_last_turn = is_over and above is not None and same_code(code, above.guess)
                if not echoes_last_turn:  # a game of one turn has no checksum that could settle a doubt
                    return self._win(gap, winning_place, code, doubt if is_over else unproven)
            if statement.wins or statement.loses:
                is_over, was_told_over, start = True, True, place + 1
            elif statement.heading is not None and self._starts_a_game(gap_line):
                is_over, start, secret = False, place + 1, None
        return None

    def _guess_of(self, secret: Written, gap: Sequence[GapLine], start: int, end: int) -> Win | None:
        """The win of the last guess between these places, if it is the secret."""
        for place in reversed(range(start, end)):
            if guess := self._guess_in(gap[place]):
                return self._win(gap, place, guess, unproven) if same_code(guess, secret) else None
        return None

    def _announced(
        self, gap: Sequence[GapLine], start: int, end: int, in_any_shape: bool
    ) -> tuple[int, Written] | None:
        """The place and the code of the guess that the line at `end` says has won; None if the secret is
        another.

        It is the nearest code above that line. A code in the line itself, as in `You guessed 2541!`, counts
        only if there is none above, or the line has the shape of a guess.
        """
        above = list(reversed(range(start, end)))
        places = [end, *above] if self._guess_in(gap[end]) else [*above, end]
        codes = {place: code for place in places if (code := self._code_in(gap[place], in_any_shape))}
        if not codes:
            return None
        winner = next(iter(codes.values()))
        with_winner = [place for place, code in codes.items() if same_code(code, winner)]
        place = next(
            (each for each in with_winner if self._guess_in(gap[each])), with_winner[0]
        )  # the rest echo it
        secrets = [line.statement.secret for line in gap[place : end + 2] if line.statement.secret]
        return (place, winner) if all(same_code(secret, winner) for secret in secrets) else None

    def _win(
        self, gap: Sequence[GapLine], place: int, code: Written, kind_of_doubt: Callable[..., Diagnostic]
    ) -> Win:
        """The winning turn at this place.

        It gets a doubt if its line is like no guess, and like no other line.
        """
        line, text = gap[place].line, gap[place].text
        all_exact = WrittenScore(len(spell_out(code)), None, "placed")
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
        """A line's guess; or `in_any_shape` its only code, unless it tells that as the secret."""
        guess = self._guess_in(gap_line)
        if guess or not in_any_shape:
            return guess
        codes = self._likeness.codes_in(gap_line.text)
        return codes[0] if len(codes) == 1 and not gap_line.statement.secret else None
