"""The games that are played for a mark: as many as were asked for, and more until it is settled."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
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
        self._judge = Judge(trial.match.reader, trial.turns, secrets)
        for each in trial.runs:
            self._judge.add(each)

    def play(self, games: int) -> list[GameOutcome]:
        """Plays so many games, and then more until the grade is certain.

        Returns every outcome, with those of the trial games first.
        """
        self._play_planned_games(games)
        self._play_extra_games()
        return self._judge.outcomes()

    def _play_planned_games(self, games: int) -> None:
        """Plays so many games to win.

        Those of a program that sleeps run side by side, since they mostly wait.
        """
        at_once = _SLEEPING_GAMES_AT_ONCE if self._program.sleeps else 1
        watch = _SecretWatch()
        with threads(at_once) as pool:
            for game, secret in pool.in_order(self._play_to_win, self._near_misses_per_game(games, at_once)):
                self._judge.add(game, secret)
                if at_once == 1:  # games in quick succession may be seeded with the same second
                    watch.wait_if_repeated(secret)

    def _play_extra_games(self) -> None:
        """Plays on until the grade is certain: in turn one game to lose, and one of each kind to win."""
        to_win = [partial(self._play_to_win, near_misses) for near_misses in reversed(_NEAR_MISSES)]
        kinds_of_game: list[Callable[[], tuple[GameRun, Code | None]]] = [self._play_to_lose, *to_win]
        for play_game in islice(cycle(kinds_of_game), _MORE_GAMES):
            if _are_settled(self._judge.outcomes()):
                return
            self._judge.add(*play_game())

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


class _SecretWatch:
    """Waits between the games of a program that seeds by the clock, so that its secrets differ."""

    def __init__(self) -> None:
        self._previous_secret: Code | None = None
        self._has_just_waited = False
        self._is_waiting_useless = False  # the secret stayed the same after a wait

    def wait_if_repeated(self, secret: Code | None) -> None:
        """Sleeps into the next second if this game had the same secret as the previous one.

        If the secret repeats again after such a wait, it does not depend on the clock, and there is no more
        waiting.
        """
        if not secret:
            return
        is_repeated = secret == self._previous_secret
        if is_repeated and self._has_just_waited:
            self._is_waiting_useless = True
        self._previous_secret = secret
        self._has_just_waited = is_repeated and not self._is_waiting_useless
        if self._has_just_waited:
            time.sleep(1.02 - time.time() % 1)  # until just after the next whole second


def _are_settled(outcomes: Sequence[GameOutcome]) -> bool:
    """Whether these games decide the grade. Trouble must show twice, and a pass needs a win."""
    scored_wrongly = sum(each.fails for each in outcomes)
    crashed_or_unread = sum(bool(each.fault or each.unread) for each in outcomes)
    if scored_wrongly or crashed_or_unread:
        return scored_wrongly > 1 or crashed_or_unread > 1
    return any(each.winner for each in outcomes)
