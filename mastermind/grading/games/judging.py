"""What each game shows: a win, replies that no secret gives, a crash, or a reply that cannot be read."""

from collections import Counter
from collections.abc import Iterator, Sequence

from mastermind.game import Code, Turn
from mastermind.grading.games.endings import Endings, ReadMove
from mastermind.grading.games.outcomes import Evidence, GameOutcome
from mastermind.grading.games.replies import ReplyReader
from mastermind.grading.games.runs import GameRun
from mastermind.grading.games.secrets import Secrets
from mastermind.grading.games.wording import words_in
from mastermind.grading.results import NO_SCORE, with_zeros
from mastermind.logs.printed.statements import tells_a_defeat


class Judge:
    """A reply is judged beside all the others, since those show what a win and a loss look like."""

    def __init__(self, reader: ReplyReader, turns: int, secrets: Secrets) -> None:
        self._reader, self._turns, self._secrets, self._board = reader, turns, secrets, secrets.board
        self._games: list[list[ReadMove]] = []
        # Words of replies after which a game went on, and of most first replies.
        self._usual_words = set[str]()

    def add(self, game: GameRun, deduced: Code | None = None) -> None:
        """Reads and keeps one game. `deduced` is its secret, if the player worked that out.

        It also learns the usual words: those of replies after which the game plainly went on. A reply with
        any other word may be a win or a loss.
        """
        moves = list(self._moves(game, deduced))
        self._games.append(moves)
        for move in moves:
            may_be_a_win = move.score.exact == self._board.pegs or (
                move.score == NO_SCORE and move.fits_earlier_scores
            )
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
        endings = Endings(last_moves, self._usual_words, opening_words, self._board.pegs)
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
                fits_earlier_scores=self._board.rule.first_misfit(exchange.guess, earlier) is None,
                is_only_code_left=exchange.guess == deduced,
                is_last_turn=at + 1 == last_turn,
                is_followed_by_a_score=at + 1 < len(scores) and scores[at + 1] != NO_SCORE,
            )
            earlier.append(Turn(exchange.guess, scores[at]))

    def _outcome(self, moves: Sequence[ReadMove], endings: Endings) -> GameOutcome:
        """The outcome of one game. Its moves are gathered as clues, up to the first that ends it."""
        clues: list[Evidence] = []
        for move in moves:
            if outcome := self._outcome_at(move, clues, endings):
                return outcome
            clues.append(move.clue)
        return GameOutcome(clues)

    def _outcome_at(self, move: ReadMove, earlier: list[Evidence], endings: Endings) -> GameOutcome | None:
        """How the game ends at this move: crashed, unreadable, won or lost. None if it goes on."""
        exchange = move.exchange
        has_program_ended = exchange.reply.is_last
        if exchange.reply.fault:
            return GameOutcome(earlier, fault=exchange)
        if move.is_last_turn and endings.is_ambiguous(move):
            return GameOutcome(earlier, unread=exchange)
        if endings.grants_a_win(move):
            return self._outcome_of_win(earlier, move, endings)
        # A first reply is often unusual in itself, so there a lucky win must also end the program.
        if endings.may_be_a_lucky_win(move) and (earlier or has_program_ended):
            return GameOutcome(earlier)
        if move.is_last_turn and endings.is_unusual(move):
            return self._outcome_of_loss(earlier, move)
        if has_program_ended:  # with turns to spare, and for no reason that we can see
            return GameOutcome([*earlier, move.clue], unread=exchange)
        return None

    def _outcome_of_loss(self, earlier: list[Evidence], move: ReadMove) -> GameOutcome:
        """The outcome of a game that ran out of turns.

        Its last reply may have other numbers, such as the secret, so only a labelled score is taken from it.
        """
        has_labelled_score = self._reader.reading.exact.kind == "label" and move.score != NO_SCORE
        return GameOutcome([*earlier, move.clue] if has_labelled_score else earlier)

    def _outcome_of_win(self, earlier: list[Evidence], move: ReadMove, endings: Endings) -> GameOutcome:
        """The outcome of a game that ends with a winning guess: won, unless the reply denies the win."""
        exchange, has_winning_score = move.exchange, move.score.exact == self._board.pegs
        # A winning reply is laid out differently, so its numbers are read only if their meaning is evident.
        if has_winning_score and self._reader.reading.is_evident:
            last = move.clue
        else:
            last = Evidence(Turn(exchange.guess, self._board.win), exchange, is_a_declared_win=True)
        # Our player deduces its last guess from the scores, so it is right unless one could not be read.
        was_every_score_read = all(clue.turn.score != NO_SCORE for clue in earlier)
        is_surely_the_secret = has_winning_score or was_every_score_read
        if is_surely_the_secret and endings.denies_the_win(move):
            return GameOutcome([*earlier, last], missed_win=exchange)
        return GameOutcome([*earlier, last], winner=exchange.guess)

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
