"""What each game shows: a win, replies that no secret gives, a crash, or a reply that cannot be read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mastermind.game import Code, Score, Turn
from mastermind.grading.games.outcomes import Evidence, GameOutcome
from mastermind.grading.games.replies import ReplyReader
from mastermind.grading.games.runs import Exchange, GameRun
from mastermind.grading.games.secrets import Secrets
from mastermind.grading.games.wording import words_in
from mastermind.grading.results import NO_SCORE, with_zeros
from mastermind.logs.printed.statements import tells_a_defeat, tells_a_win


class ReadMove(NamedTuple):
    """An exchange, as it was read."""

    exchange: Exchange
    score: Score  # with None for a number that the reply does not have
    words: frozenset[str]
    could_win: bool  # its guess fits all the scores before it
    must_win: bool  # and no other code does
    is_last_turn: bool
    is_followed_by_a_score: bool  # the next reply has a score

    @property
    def win_signature(self) -> "_Signature":
        """The words of the reply's lines that announce a win, and whether the program ended after it."""
        reply = self.exchange.reply
        return _Signature(words_in(filter(tells_a_win, reply.lines), pegs=()), reply.is_last)

    @property
    def clue(self) -> Evidence:
        return Evidence(Turn(self.exchange.guess, self.score), self.exchange)


class _Signature(NamedTuple):
    """What sets a reply apart from those after which a game went on: its other words, and whether it ends the
    program.
    """

    words: frozenset[str]
    ends: bool

    @property
    def is_special(self) -> bool:
        """Whether the reply differs from an ordinary turn's: it has other words, or the program ended with
        it.
        """
        return bool(self.words) or self.ends


class _Endings(NamedTuple):
    """How a program's games look when they are truly won, and when they are lost."""

    wins: set[_Signature]
    losses: set[_Signature]
    win_announcements: set[_Signature]

    def has_the_words_of_a_win(self, signature: _Signature) -> bool:
        return any(win.words <= signature.words for win in self.wins)

    def has_the_words_of_a_loss(self, signature: _Signature) -> bool:
        """Whether a reply has all the words of some known loss. Only losses with a word that no win has are
        counted.
        """
        words_of_wins = {word for win in self.wins for word in win.words}
        distinct_losses = (loss for loss in self.losses if loss.words - words_of_wins)
        return any(loss.words <= signature.words for loss in distinct_losses)

    def is_a_loss(self, signature: _Signature) -> bool:
        """Whether a reply looks exactly like a known loss, and not like a win. False until some win has been
        seen.
        """
        return signature in self.losses and bool(self.wins) and not self.has_the_words_of_a_win(signature)


class Judge:
    """A reply is judged beside all the others, since those show what a win and a loss look like."""

    def __init__(self, reader: ReplyReader, turns: int, secrets: Secrets) -> None:
        self._reader, self._turns, self._secrets, self._board = reader, turns, secrets, secrets.board
        self._games: list[list[ReadMove]] = []
        # Words of replies after which a game went on, and of most first replies.
        self._usual_words = set[str]()

    def add(self, game: GameRun, deduced: Code | None = None) -> None:
        """Reads a game's replies, and learns the words of those after which it went on. `deduced` is the
        code, if found.
        """
        moves = list(self._moves(game, deduced))
        self._games.append(moves)
        for move in moves:
            may_be_a_win = move.score.exact == self._board.pegs or (move.score == NO_SCORE and move.could_win)
            if move.is_followed_by_a_score and not may_be_a_win:
                self._usual_words |= move.words

    @property
    def faults(self) -> int:
        """How many games have crashed or hung."""
        return sum(bool(moves[-1].exchange.reply.fault) for moves in self._games)

    def outcomes(self) -> list[GameOutcome]:
        """The outcome of each game so far.

        First the games that were surely won or surely lost show what such replies look like. Then each game
        is judged by that.
        """
        opening_words = self._words_of_most_first_replies()
        self._usual_words |= opening_words
        last_moves = [moves[-1] for moves in self._games if not moves[-1].exchange.reply.fault]
        wins = [move for move in last_moves if self._is_a_true_win(move) and not move.is_last_turn]
        losses = [move for move in last_moves if move.is_last_turn and not move.could_win]
        # Lines such as "You win".
        announcements = {move.win_signature for move in last_moves if move.must_win}
        endings = _Endings(
            wins=set(map(self._signature, wins)),
            losses=set(map(self._signature, losses)),
            win_announcements={signature for signature in announcements if signature.words - opening_words},
        )
        return [self._with_scores_checked(self._outcome(moves, endings)) for moves in self._games]

    def _words_of_most_first_replies(self) -> set[str]:
        """The words that the first reply has in over half of the games; none with fewer than three games."""
        games_with = Counter(word for moves in self._games for word in moves[0].words)
        games = len(self._games)
        return {word for word, count in games_with.items() if games > 2 and count > games / 2}

    def _moves(self, game: GameRun, deduced: Code | None) -> Iterator[ReadMove]:
        """Reads each exchange of a game, up to its last turn or the first reply that says "You lose"."""
        defeats = [
            turn for turn, each in enumerate(game.exchanges, 1) if any(map(tells_a_defeat, each.reply.lines))
        ]
        last_turn = min([self._turns, *defeats])
        exchanges, earlier = game.exchanges[:last_turn], list[Turn]()
        scores = list(map(self._reader.score, exchanges))
        colors_and_key_pegs = [*self._board.colors, *(self._reader.reading.marks or ())]
        for at, exchange in enumerate(exchanges):
            yield ReadMove(
                exchange,
                scores[at],
                words_in(exchange.reply.lines, colors_and_key_pegs),
                could_win=self._board.rule.first_misfit(exchange.guess, earlier) is None,
                must_win=exchange.guess == deduced,
                is_last_turn=at + 1 == last_turn,
                is_followed_by_a_score=at + 1 < len(scores) and scores[at + 1] != NO_SCORE,
            )
            earlier.append(Turn(exchange.guess, scores[at]))

    def _signature(self, move: ReadMove) -> _Signature:
        """The words of a reply that are not usual, and whether the program ended with it."""
        return _Signature(move.words - self._usual_words, move.exchange.reply.is_last)

    def _is_a_true_win(self, move: ReadMove) -> bool:
        """Whether the guess was the only code left, no score denies it, and the reply is unlike the usual
        ones.
        """
        return (
            move.must_win
            and move.score.exact in (None, self._board.pegs)
            and self._signature(move).is_special
        )

    def _outcome(self, moves: Sequence[ReadMove], endings: _Endings) -> GameOutcome:
        """The outcome of one game. Its moves are gathered as clues, up to the first that is a crash, a win, a
        loss or unclear.
        """
        clues: list[Evidence] = []
        for move in moves:
            exchange = move.exchange
            if exchange.reply.fault:
                return GameOutcome(clues, fault=exchange)
            if move.is_last_turn and self._has_mixed_words(move, endings):
                return GameOutcome(clues, unread=exchange)
            if self._grants_a_win(move, endings):
                return self._outcome_of_win(clues, move, endings)
            # A first reply is often unusual in itself, so there a lucky win must also end the program.
            is_first_reply = not clues
            if (not is_first_reply or exchange.reply.is_last) and self._may_be_a_lucky_win(move):
                return GameOutcome(clues)
            if move.is_last_turn and self._signature(move).is_special:
                # The game is lost. Its message may have other numbers, so only a labelled score is trusted.
                is_scored = self._reader.reading.exact.kind == "label" and move.score != NO_SCORE
                return GameOutcome([*clues, move.clue] if is_scored else clues)
            clues.append(move.clue)
            if exchange.reply.is_last:
                return GameOutcome(clues, unread=exchange)
        return GameOutcome(clues)

    def _grants_a_win(self, move: ReadMove, endings: _Endings) -> bool:
        """Whether a reply grants a win, rightly or not: by its score, by its words, or by being like true
        wins.
        """
        if move.score.exact == self._board.pegs or self._is_a_true_win(move):
            return True
        signature = self._signature(move)
        is_like_a_win = signature in endings.wins
        if not move.is_last_turn:
            return self._tells_a_win(move) or is_like_a_win or move.win_signature in endings.win_announcements
        # The program stops at the last turn in any case, so there it must announce the win in words.
        may_have_won = move.could_win and move.score.exact is None and signature not in endings.losses
        return self._tells_a_win(move) and (may_have_won or is_like_a_win)

    def _has_mixed_words(self, move: ReadMove, endings: _Endings) -> bool:
        """Whether the reply to a last turn is unclear: a sure win also reads like a loss, or a sure loss
        reads like a win.
        """
        signature = self._signature(move)
        if move.must_win:
            is_like_both = endings.has_the_words_of_a_win(signature) and endings.has_the_words_of_a_loss(
                signature
            )
            return is_like_both and not any(map(tells_a_defeat, move.exchange.reply.lines))
        if move.could_win:
            return False
        # From here on the game is surely lost.
        looks_like_true_wins = signature in endings.wins
        if self._tells_a_win(move):
            return not looks_like_true_wins  # if it does look like them, it is clearly a false win
        closing_text = "".join(self._new_lines(move))
        may_tell_result_in_numbers = any(map(str.isdecimal, closing_text))  # as in `Wins: 0`
        return looks_like_true_wins and bool(closing_text) and not may_tell_result_in_numbers

    def _tells_a_win(self, move: ReadMove) -> bool:
        """Whether a line with unusual words says that the player has won."""
        return any(map(tells_a_win, self._new_lines(move)))

    def _new_lines(self, move: ReadMove) -> list[str]:
        """The lines of a reply that have words which usual replies lack."""
        new_words = self._signature(move).words
        return [line for line in move.exchange.reply.lines if words_in([line], ()) & new_words]

    def _may_be_a_lucky_win(self, move: ReadMove) -> bool:
        """Whether a guess that could have won got an unusual reply with no score, and no score follows.

        It may be a win in words that we do not know, so the game is not judged any further.
        """
        have_scores_stopped = move.score == NO_SCORE and not move.is_followed_by_a_score
        return move.could_win and have_scores_stopped and self._signature(move).is_special

    def _outcome_of_win(self, earlier: list[Evidence], move: ReadMove, endings: _Endings) -> GameOutcome:
        """The outcome of a game whose last guess counts as right: won, unless the program fails to say so."""
        exchange, has_winning_score = move.exchange, move.score.exact == self._board.pegs
        # A winning reply is laid out differently, so its numbers are trusted only if labels or custom explain
        # them.
        if has_winning_score and self._reader.reading.is_plain:
            last = move.clue
        else:
            last = Evidence(Turn(exchange.guess, self._board.win), exchange, is_a_declared_win=True)
        # If every earlier score was read, the guess was deduced from all that the program said.
        is_surely_right = has_winning_score or all(clue.turn.score != NO_SCORE for clue in earlier)
        if is_surely_right and self._denies_the_win(move, endings):
            return GameOutcome([*earlier, last], missed_win=exchange)
        return GameOutcome([*earlier, last], winner=exchange.guess)

    def _denies_the_win(self, move: ReadMove, endings: _Endings) -> bool:
        """Whether the reply to a right guess withholds the win.

        It does if it says "You lose". It also does if it announces no win, and looks like a loss or an
        ordinary turn.
        """
        lines, signature = move.exchange.reply.lines, self._signature(move)
        if any(map(tells_a_defeat, lines)):
            return True
        looks_unwon = endings.is_a_loss(signature) if move.is_last_turn else not signature.is_special
        return looks_unwon and not any(map(tells_a_win, lines))

    def _with_scores_checked(self, outcome: GameOutcome) -> GameOutcome:
        """The outcome, marked as contradictory if no secret gives the numbers that were printed.

        If the clash appears only when missing numbers are taken for zeros, we may have misread a reply. Then
        the outcome is marked as unread instead.
        """
        if outcome.fault:
            return outcome
        if not self._secrets.fit(outcome.turns):
            return GameOutcome(outcome.clues, outcome.winner, is_contradictory=True)
        zero_filled = [Turn(guess, with_zeros(score, self._board.rule)) for guess, score in outcome.turns]
        if self._secrets.fit(zero_filled):
            return outcome
        clashing = [outcome.clues[index] for index in self._secrets.conflict(zero_filled)]
        with_most_missing = max(clashing, key=lambda clue: clue.turn.score.count(None))
        return GameOutcome(outcome.clues, unread=with_most_missing.exchange)
