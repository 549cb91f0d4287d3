"""The games that are played for a mark: as many as were asked for, and more until it is settled."""

import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from mastermind.game import Code
from mastermind.grading.games.judging import Judge
from mastermind.grading.games.outcomes import GameOutcome
from mastermind.grading.games.playing import Player, at_random
from mastermind.grading.games.runs import GameRun, run
from mastermind.grading.games.secrets import Secrets
from mastermind.grading.games.terminal import Program
from mastermind.grading.games.trial import Trial
from mastermind.pools import threads
from mastermind.strategy.position import Position

# The near misses that are played before the code, game by game. Some games are to show a plain win, some
# a false one, and some a win at the very last turn.
_NEAR_MISSES = (0, 2, 1, 0, 99)
_MORE_GAMES = 40  # at most, to win once or to see a failure again
_SLEEPING_GAMES_AT_ONCE = 10
_SECONDS_BETWEEN_STARTS = 0.5  # of games that run at once


class Series:
    def __init__(self, program: Program, trial: Trial, secrets: Secrets, start: Position) -> None:
        self._program, self._trial, self._start = program, trial, start
        self._judge, self._clock = Judge(trial.match.reader, trial.turns, secrets), _Clock()
        for each in trial.runs:
            self._judge.add(each)

    def play(self, games: int) -> list[GameOutcome]:
        """Plays so many games, and then more until the grade is certain.

        Returns every outcome, with those of the trial games first.
        """
        # A game that sleeps needs no processor meanwhile.
        at_once = _SLEEPING_GAMES_AT_ONCE if self._program.sleeps else 1
        with threads(at_once) as pool:
            for game, deduced in pool.in_order(self._play_to_win, self._near_misses_per_game(games, at_once)):
                self._judge.add(game, deduced)
                if at_once == 1:
                    self._clock.wait_if_repeated(deduced)
        # The extra games go round: one played to lose, and then one to win for each number of near misses.
        extra_games = cycle([None, *reversed(_NEAR_MISSES)])
        for near_misses in islice(extra_games, _MORE_GAMES):
            if _are_settled(self._judge.outcomes()):
                break
            game, deduced = self._play_to_lose() if near_misses is None else self._play_to_win(near_misses)
            self._judge.add(game, deduced)
        return self._judge.outcomes()

    def _near_misses_per_game(self, games: int, at_once: int) -> Iterator[int]:
        """Yields, for each game to start, how many near misses it is to play. It stops early once two games
        have crashed.

        Games that run at once start a little apart, or those that seed by the clock would share a secret.
        """
        for near_misses in islice(cycle(_NEAR_MISSES), games):
            if self._judge.faults > 1:
                return
            yield near_misses
            time.sleep(_SECONDS_BETWEEN_STARTS if at_once > 1 else 0)

    def _play_to_win(self, near_misses: int) -> tuple[GameRun, Code | None]:
        """Plays one game well, and gives its run and the code, if that was found."""
        player = Player(self._start, self._trial.match.reader, self._trial.turns, near_misses)
        return run(self._program, self._trial.typing, player.next_guess), player.deduced

    def _play_to_lose(self) -> tuple[GameRun, None]:
        """Plays one game at random, to see how a loss is told."""
        next_guess = at_random(self._start.board, self._trial.turns, self._start.rng)
        return run(self._program, self._trial.typing, next_guess), None


class _Clock:
    """Many games seed their generator with the second, and so keep a secret for as long as that lasts."""

    def __init__(self) -> None:
        self._secret: Code | None = None
        self._was_repeated = self._is_constant = False

    def wait_if_repeated(self, secret: Code | None) -> None:
        """Sleeps into the next second if this game had the same secret as the previous one.

        If the secret repeats again after such a wait, it does not depend on the clock, and there is no more
        waiting.
        """
        if not secret:
            return
        is_repeated = secret == self._secret
        if is_repeated and self._was_repeated:  # the game always has this secret
            self._is_constant = True
        self._secret = secret
        self._was_repeated = is_repeated
        if is_repeated and not self._is_constant:
            time.sleep(1.02 - time.time() % 1)  # until just after the next whole second


def _are_settled(outcomes: Sequence[GameOutcome]) -> bool:
    """Whether no more games are needed: one was won and none went wrong, or two have gone
    wrong in one way.
    """
    failures = sum(each.fails for each in outcomes)
    spoilt = sum(bool(each.fault or each.unread) for each in outcomes)
    return failures > 1 or spoilt > 1 or (not (failures or spoilt) and any(each.winner for each in outcomes))
