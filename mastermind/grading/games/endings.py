"""Telling a program's wins and losses from its ordinary replies, in whatever words it uses."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from mastermind.game import Score, Turn
from mastermind.grading.games.outcomes import Evidence
from mastermind.grading.games.runs import Exchange
from mastermind.grading.games.wording import Words, words_in
from mastermind.grading.results import NO_SCORE
from mastermind.logs.printed.statements import tells_a_defeat, tells_a_win


class ReadMove(NamedTuple):
    """An exchange, as it was read."""

    exchange: Exchange
    score: Score  # with None for a number that the reply does not have
    words: Words
    fits_earlier_scores: bool  # its guess does, and so could win
    is_only_code_left: bool  # no other code does, and so it must win
    is_last_turn: bool
    is_followed_by_a_score: bool  # the next reply has a score

    @property
    def clue(self) -> Evidence:
        return Evidence(Turn(self.exchange.guess, self.score), self.exchange)

    @property
    def says_you_lose(self) -> bool:
        return any(map(tells_a_defeat, self.exchange.reply.lines))


class _Signature(NamedTuple):
    """What a reply is recognised by: some of its words, and whether the program ended with it."""

    words: Words
    ends_the_program: bool


class Endings:
    """How one program's games look when they are won, and when they are lost."""

    def __init__(
        self, last_moves: Sequence[ReadMove], usual_words: Set[str], opening_words: Set[str], pegs: int
    ) -> None:
        """Learns what wins and losses look like, from the last moves of the games whose result is sure.

        `usual_words` are those of ordinary replies, and `opening_words` those of most first replies.
        """
        self._usual_words, self._pegs = usual_words, pegs
        sure_wins = [move for move in last_moves if self._is_a_sure_win(move) and not move.is_last_turn]
        sure_losses = [move for move in last_moves if move.is_last_turn and not move.fits_earlier_scores]
        self._win_signatures = set(map(self._signature, sure_wins))
        self._loss_signatures = set(map(self._signature, sure_losses))
        # A line such as "You win if you find my code" comes with first replies too, and announces nothing.
        announcements = {_announcement_in(move) for move in last_moves if move.is_only_code_left}
        self._announcements = {
            signature for signature in announcements if not signature.words <= opening_words
        }

    def is_unusual(self, move: ReadMove) -> bool:
        """Whether a reply has words that ordinary replies lack, or the program ended with it."""
        signature = self._signature(move)
        return bool(signature.words) or signature.ends_the_program

    def grants_a_win(self, move: ReadMove) -> bool:
        """Whether a reply treats its guess as the winning one, rightly or not."""
        if move.score.exact == self._pegs or self._is_a_sure_win(move):
            return True
        says_you_win = self._says_you_win(move)
        looks_like_a_win = self._signature(move) in self._win_signatures
        if not move.is_last_turn:
            repeats_an_announcement = _announcement_in(move) in self._announcements
            return says_you_win or looks_like_a_win or repeats_an_announcement
        # The program stops at the last turn in any case, so there it must say that the player has won.
        looks_like_a_loss = self._signature(move) in self._loss_signatures
        nothing_denies_it = move.fits_earlier_scores and move.score.exact is None and not looks_like_a_loss
        return says_you_win and (looks_like_a_win or nothing_denies_it)

    def denies_the_win(self, move: ReadMove) -> bool:
        """Whether the reply to a right guess withholds the win.

        It does if it says "You lose". It also does if it announces no win, and looks like a loss or an
        ordinary turn.
        """
        if move.says_you_lose:
            return True
        looks_unwon = self._is_just_like_a_loss(move) if move.is_last_turn else not self.is_unusual(move)
        return looks_unwon and not any(map(tells_a_win, move.exchange.reply.lines))

    def may_be_a_lucky_win(self, move: ReadMove) -> bool:
        """Whether a guess that could have won got an unusual reply with no score, and no score follows.

        It may be a win in words that we do not know, so the game is not judged any further.
        """
        have_scores_stopped = move.score == NO_SCORE and not move.is_followed_by_a_score
        return move.fits_earlier_scores and have_scores_stopped and self.is_unusual(move)

    def is_ambiguous(self, move: ReadMove) -> bool:
        """Whether the reply to a game's last turn leaves it unclear if the program grants a win.

        That is so if a right guess gets the words of both a win and a loss, or a wrong one gets half a win.
        """
        if move.is_only_code_left:
            signature = self._signature(move)
            has_words_of_both = self._has_the_words_of_a_win(signature) and self._has_the_words_of_a_loss(
                signature
            )
            return has_words_of_both and not move.says_you_lose
        return not move.fits_earlier_scores and self._is_half_like_a_win(move)

    def _is_half_like_a_win(self, move: ReadMove) -> bool:
        """Whether a reply has just one of the two signs of a win: saying "You win", and having a win's
        signature.

        The signature alone does not count if the reply has no words of its own, or may tell the result in
        digits.
        """
        looks_like_a_win = self._signature(move) in self._win_signatures
        if self._says_you_win(move):
            return not looks_like_a_win
        closing_text = "".join(self._unusual_lines(move))
        may_tell_result_in_numbers = any(map(str.isdecimal, closing_text))  # as in `Wins: 0`
        return looks_like_a_win and bool(closing_text) and not may_tell_result_in_numbers

    def _signature(self, move: ReadMove) -> _Signature:
        """The words of a reply that ordinary replies lack, and whether the program ended with it."""
        return _Signature(move.words - self._usual_words, move.exchange.reply.is_last)

    def _is_a_sure_win(self, move: ReadMove) -> bool:
        """Whether the guess was the only code left, no score denies it, and the reply is unusual."""
        return move.is_only_code_left and move.score.exact in (None, self._pegs) and self.is_unusual(move)

    def _is_just_like_a_loss(self, move: ReadMove) -> bool:
        """Whether a reply looks exactly like a known loss, and not like a win. False until a win is known."""
        signature = self._signature(move)
        is_a_win_known = bool(self._win_signatures)
        return (
            is_a_win_known
            and signature in self._loss_signatures
            and not self._has_the_words_of_a_win(signature)
        )

    def _has_the_words_of_a_win(self, signature: _Signature) -> bool:
        return any(win.words <= signature.words for win in self._win_signatures)

    def _has_the_words_of_a_loss(self, signature: _Signature) -> bool:
        """Whether a reply has all the words of a known loss. A loss whose words all occur in wins too is
        ignored.
        """
        words_of_wins = {word for win in self._win_signatures for word in win.words}
        distinct_losses = (loss for loss in self._loss_signatures if loss.words - words_of_wins)
        return any(loss.words <= signature.words for loss in distinct_losses)

    def _says_you_win(self, move: ReadMove) -> bool:
        """Whether one of a reply's unusual lines says that the player has won."""
        return any(map(tells_a_win, self._unusual_lines(move)))

    def _unusual_lines(self, move: ReadMove) -> list[str]:
        """The lines of a reply that have words which ordinary replies lack."""
        unusual_words = self._signature(move).words
        return [line for line in move.exchange.reply.lines if words_in([line], pegs=()) & unusual_words]


def _announcement_in(move: ReadMove) -> _Signature:
    """The words of a reply's lines that say "You win" or the like, and whether the program ended with it."""
    reply = move.exchange.reply
    return _Signature(words_in(filter(tells_a_win, reply.lines), pegs=()), reply.is_last)
