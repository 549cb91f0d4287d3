"""Trial games, of random guesses, show how a guess is typed, how a reply is read, and how long a game is."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from random import Random
from typing import NamedTuple

from mastermind.errors import quoted
from mastermind.game import Turn
from mastermind.grading.games.matching import Fit, Match, best_match
from mastermind.grading.games.playing import at_random
from mastermind.grading.games.replies import ReplyReader
from mastermind.grading.games.runs import NEW_LINE, Exchange, GamePlan, GameRun, Typing, run
from mastermind.grading.games.secrets import Secrets, exacts_of
from mastermind.grading.games.terminal import Program
from mastermind.grading.games.wording import question_of, turns_of_new_words, words_in
from mastermind.grading.results import NO_SCORE, ScoreReading
from mastermind.grading.subjects import Fault
from mastermind.logs.printed.statements import tells_a_win

_SEPARATORS = ("", " ", NEW_LINE, ",", ", ")  # a comma makes many a C program spin, so it comes late
_FEWEST_RUNS, _MOST_RUNS, _ENOUGH_REPLIES = 3, 8, 20
_SHORTEST, _LONGEST = 20, 30  # turns that are tried, since a game may allow more than the board does


class Trial(NamedTuple):
    typing: Typing
    runs: list[GameRun]
    match: Match
    turns: int  # that the game allows, as far as it was tried

    @property
    def reading(self) -> ScoreReading:
        return self.match.reader.reading

    @property
    def example(self) -> str:
        """One reply with its score, in words: one whose numbers differ, so that it shows which is which."""
        exchanges = [exchange for each in self.runs for exchange in each.exchanges[:3]]
        scores = {exchange: self.match.reader.score(exchange) for exchange in exchanges}

        def different_numbers(exchange: Exchange) -> int:
            return len({number for number in scores[exchange] if number})

        example = max(exchanges, key=different_numbers)
        return f"{example}, read as {scores[example]}"


class Unplayable(Fault):
    """A game has not taken a guess as we typed it, or has given no score for it. Some flag may help."""

    def __init__(self, message: str, has_scores: bool = False) -> None:
        """`has_scores` says that the program did print readable scores, and only some of its replies were a
        problem.
        """
        super().__init__(message)
        self.has_scores = has_scores


class TrialGames:
    def __init__(self, program: Program, plan: GamePlan, secrets: Secrets, rng: Random) -> None:
        self._program, self._plan, self._board, self._rng = program, plan, plan.board, rng
        self._secrets = secrets

    def best(self) -> Trial:
        """The trial of the way of typing that the game understands best.

        Raises a Fault if it understands none.
        """
        unreadable: list[list[GameRun]] = []
        poorly_fitting: list[Trial] = []
        for typing, runs in self._runs_by_typing():
            match = best_match(self._mid_game_exchanges(runs), self._plan, self._secrets)
            if not match:
                unreadable.append(runs)
                continue
            trial = Trial(typing, runs, match, self._turns_allowed(runs, match.reader))
            if match.fit >= Fit.OTHER_BOARD:  # its whole scores make sense, so the guesses were understood
                return trial
            poorly_fitting.append(trial)
        if poorly_fitting:
            return max(poorly_fitting, key=lambda trial: trial.match.fit)
        # The error shows the first way of typing that got varied replies, and so was probably understood.
        most_variety = max(map(_different_replies, unreadable))
        raise _error_for_no_score(
            next(runs for runs in unreadable if _different_replies(runs) > most_variety / 2)
        )

    def _runs_by_typing(self) -> Iterator[tuple[Typing, list[GameRun]]]:
        """Plays trial games with each way of typing a guess, and yields that way with its games.

        If the program seems to wait for Enter after each reply, the same way with that extra Enter is yielded
        first.
        """
        for typing in self._typings():
            runs = self._runs(typing)
            if any(map(_waits_for_enter, runs)):
                with_enter = typing._replace(presses_enter=True)
                yield with_enter, self._runs(with_enter)
            yield typing, runs

    def _typings(self) -> Iterator[Typing]:
        """The ways to type a guess: with each separator, or the user's; and for capital letters, in small
        ones too.
        """
        colors = self._board.colors
        if self._plan.separator is not None:
            separators = [self._plan.separator]
        else:
            can_be_joined = all(len(color) == 1 for color in colors)
            separators = [separator for separator in _SEPARATORS if separator or can_be_joined]
        has_capitals = any(color != color.lower() for color in colors)
        for is_lower_case in (False, True) if has_capitals else (False,):
            for separator in separators:
                yield Typing(self._plan.first_lines, separator, is_lower_case)

    def _runs(self, typing: Typing) -> list[GameRun]:
        """Plays random games with this way of typing, until there are enough."""
        runs, turns = list[GameRun](), min(max(self._board.guesses, _SHORTEST), _LONGEST)
        while len(runs) < _MOST_RUNS and not self._are_enough(runs):
            runs.append(run(self._program, typing, at_random(self._board, turns, self._rng)))
        return runs

    def _are_enough(self, runs: Sequence[GameRun]) -> bool:
        """Whether more trial runs would show nothing new.

        That is so if the game crashes or always says the same. Otherwise its two longest runs must be equally
        long, which shows how many turns it allows, and there must be enough replies to read.
        """
        if not runs:
            return False
        has_crashed = runs[-1].exchanges[-1].reply.fault
        always_says_the_same = _different_replies(runs) == 1 and len(runs[0].exchanges) > 1
        if has_crashed or always_says_the_same:
            return True
        lengths = sorted(len(each.exchanges) for each in runs)
        if len(runs) < _FEWEST_RUNS:
            return False
        *_, second_longest, longest = lengths
        if longest != second_longest:  # a lucky guess may have ended a run early
            return False
        replies = sum(map(len, self._mid_game_exchanges(runs)))
        ends_at_once = longest == 1
        return ends_at_once or replies >= _ENOUGH_REPLIES

    def _mid_game_exchanges(self, runs: Sequence[GameRun]) -> list[list[Exchange]]:
        """For each run, its exchanges up to the first reply that may end the game.

        That is a win, the program's last reply, or a turn at which every run prints a word that it had not
        printed before.
        """
        turn_of_new_words = next(turns_of_new_words(runs, self._board, with_prompts=False), None)
        turns = min(turn_of_new_words - 1, self._board.guesses) if turn_of_new_words else self._board.guesses

        def goes_on(exchange: Exchange) -> bool:
            return not (exchange.reply.is_last or any(map(tells_a_win, exchange.reply.lines)))

        games = (list(takewhile(goes_on, each.exchanges[:turns])) for each in runs)
        return [game for game in games if game]

    def _turns_allowed(self, runs: Sequence[GameRun], reader: ReplyReader) -> int:
        """How many turns the program allows for one secret.

        Normally that is the turn at which it announces the end. But if the turns until then do not fit a
        single secret, it has begun a new round silently, and the board's own limit is used.
        """
        games = [
            [Turn(exchange.guess, reader.score(exchange)) for exchange in each.exchanges] for each in runs
        ]
        end = self._announced_end(runs, games)
        before_the_end = end - 1  # the last reply may print other numbers, such as the secret
        return end if self._fit_one_secret(games, before_the_end) else min(end, self._board.guesses)

    def _announced_end(self, runs: Sequence[GameRun], games: Sequence[Sequence[Turn]]) -> int:
        """The turn at which the program ends a round; the length of the longest run if it never does.

        A reply with new words may end the round, as "You lose" does, or be a mere warning, as "Two guesses
        left" is. It is a warning if play goes on after it, and the later scores fit the same secret.
        """
        longest = max(map(len, games))
        with_new_words = turns_of_new_words(runs, self._board, with_prompts=True)
        possible_ends = dict.fromkeys([*with_new_words, longest])
        for end, next_end in pairwise(possible_ends):
            has_more_scores = any(turn.score != NO_SCORE for game in games for turn in game[end:next_end])
            plays_on = has_more_scores or _asks_as_before(runs, end)
            # Stop short of the next possible end, which may print other numbers, but test one turn at least.
            turns_to_test = max(end + 1, next_end - 1)
            if not (plays_on and self._fit_one_secret(games, turns_to_test)):
                return end
        return longest

    def _fit_one_secret(self, games: Sequence[Sequence[Turn]], turns: int) -> bool:
        """Whether in each game, the exact matches of the first so many turns fit one secret."""
        return all(self._secrets.fit(exacts_of(game[:turns])) for game in games)


def _asks_as_before(runs: Sequence[GameRun], turn: int) -> bool:
    """Whether some run goes on past this turn, counted from 1, and asks the same question after it as after
    the turn before.
    """
    for exchanges in (each.exchanges for each in runs if len(each.exchanges) > turn):
        previous, this = exchanges[turn - 2], exchanges[turn - 1]
        if question_of(previous.reply) == question_of(this.reply):
            return True
    return False


def _waits_for_enter(game: GameRun) -> bool:
    """Whether its first five replies ask two questions in turn, as for a guess and then for Enter."""
    questions = [question_of(exchange.reply) for exchange in game.exchanges[:5]]
    if len(questions) < 5:
        return False
    first, second = questions[:2]
    return first != second and questions == [first, second, first, second, first]


def _different_replies(runs: Sequence[GameRun]) -> int:
    """How many different replies there were, by their words apart from an echo of the guess."""
    exchanges = (exchange for each in runs for exchange in each.exchanges)
    return len({frozenset(each.reply.printed.split()) - {*each.typed.split()} for each in exchanges})


def _error_for_no_score(runs: Sequence[GameRun]) -> Unplayable:
    """The error for runs in which no score was found. It shows a crash, or else two different replies."""
    question = f"it asked {quoted(runs[0].greeting.prompt, 100)}"
    if spoilt := [each.exchanges[-1] for each in runs if each.exchanges[-1].reply.fault]:
        return Unplayable(f"{question}; {spoilt[0]}")
    first, *others = runs[0].exchanges
    words = words_in(first.reply.lines, first.guess)
    unlike = [each for each in others if words_in(each.reply.lines, each.guess) != words]
    shown = "; ".join(map(str, [first, *(unlike or others)[:1]]))
    return Unplayable(f"no score can be read for certain: {question}; {shown}")
