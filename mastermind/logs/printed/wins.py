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


class _GameInGap(NamedTuple):
    """The game that a line of a gap belongs to.

    A gap may hold the end of one game and the start of others.
    """

    start: int  # the place of its first line in the gap
    secret: Written | None
    is_over: bool
    was_said_to_be_over: bool = False  # by a line of this gap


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
        game = _GameInGap(start=0, secret=None if is_over else secret, is_over=is_over)
        for place, gap_line in enumerate(gap):
            statement = gap_line.statement
            if game.secret and (win := self._win_if_secret(gap, place, game.secret)):
                return win
            if statement.secret and not game.is_over and (win := self._win_by_told_secret(gap, place, game)):
                return win
            if statement.wins and (win := self._win_by_announcement(gap, place, game, above)):
                return win
            if statement.wins or statement.loses:
                game = game._replace(start=place + 1, is_over=True, was_said_to_be_over=True)
            elif statement.heading is not None and self._starts_a_game(gap_line):
                game = _GameInGap(start=place + 1, secret=None, is_over=False)
        return None

    def _win_if_secret(self, gap: Sequence[GapLine], place: int, secret: Written | None) -> Win | None:
        """The line at this place as a win, if it is a guess of the secret."""
        guess = self._guess_in(gap[place])
        if guess and secret and same_code(guess, secret):
            return self._win(gap, place, guess, make_doubt=doubt_unless_scores_agree)
        return None

    def _win_by_told_secret(self, gap: Sequence[GapLine], place: int, game: _GameInGap) -> Win | None:
        """The line at this place tells the secret.

        If the game's last guess above it is that code, it has won.
        """
        for above in reversed(range(game.start, place)):
            if self._guess_in(gap[above]):
                return self._win_if_secret(gap, above, gap[place].statement.secret)
        return None

    def _win_by_announcement(
        self, gap: Sequence[GapLine], place: int, game: _GameInGap, last_turn: Played | None
    ) -> Win | None:
        """The win that the "You win" at this place is about; None if its guess is a turn already."""
        # After a game that ended with no word, a code in a stray line is probably still about that game.
        reads_any_line = game.was_said_to_be_over or not game.is_over
        found = self._announced(gap, game.start, place, reads_any_line)
        if not found:
            return None
        winning_place, code = found
        if not game.is_over:
            return self._win(gap, winning_place, code, make_doubt=doubt_unless_scores_agree)
        if last_turn and same_code(code, last_turn.guess):
            return None
        # This would be a new game of one turn, whose score can prove nothing.
        return self._win(gap, winning_place, code, make_doubt=doubt)

    def _announced(
        self, gap: Sequence[GapLine], start: int, end: int, reads_any_line: bool
    ) -> tuple[int, Written] | None:
        """The place and the code of the guess that the "You win" at `end` is about, looking back as far as
        `start`.

        It is the nearest code. Returns None if there is none, or a line nearby tells another secret.
        """
        codes = self._codes_nearest_first(gap, start, end, reads_any_line)
        if not codes:
            return None
        _, winner = codes[0]
        # Several lines may repeat that code. The turn is the one that is shaped like a guess, if any is.
        places = [place for place, code in codes if same_code(code, winner)]
        place = next((each for each in places if self._guess_in(gap[each])), places[0])
        nearby = gap[place : end + 2]  # down to the line after the announcement
        secrets = [line.statement.secret for line in nearby if line.statement.secret]
        return (place, winner) if all(same_code(secret, winner) for secret in secrets) else None

    def _codes_nearest_first(
        self, gap: Sequence[GapLine], start: int, end: int, reads_any_line: bool
    ) -> list[tuple[int, Written]]:
        """The codes that may be the winning guess, the likeliest first, each with its place.

        They are those from the line above `end` back up to `start`. A code in the announcement at `end`
        itself, as in `You guessed 2541!`, is the least likely, unless that line is shaped like a guess.
        """
        above = list(reversed(range(start, end)))
        places = [end, *above] if self._guess_in(gap[end]) else [*above, end]
        return [(place, code) for place in places if (code := self._code_in(gap[place], reads_any_line))]

    def _win(
        self, gap: Sequence[GapLine], place: int, code: Written, make_doubt: Callable[..., Diagnostic]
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
        return Win(place, played, make_doubt(line, text, "was read as a winning turn"))

    def _match_as_guess(self, gap_line: GapLine) -> LineMatch | None:
        """The match of a line that is a guess with no score, or that begins as the log's turns do."""
        return gap_line.unscored or self._likeness.head_of(gap_line.text)

    def _guess_in(self, gap_line: GapLine) -> Written | None:
        matched = self._match_as_guess(gap_line)
        return matched.guess if matched else None

    def _code_in(self, gap_line: GapLine, reads_any_line: bool) -> Written | None:
        """The guess in a line that is shaped like a guess.

        With `reads_any_line`, any other line gives its code too, if it has just one and does not call it the
        secret.
        """
        guess = self._guess_in(gap_line)
        if guess or not reads_any_line:
            return guess
        codes = self._likeness.codes_in(gap_line.text)
        return codes[0] if len(codes) == 1 and not gap_line.statement.secret else None
