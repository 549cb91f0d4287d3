"""Choosing the way to read a game's replies: the one under which its trial games make the most sense."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from mastermind.game import Turn
from mastermind.grading.games.replies import ReplyReader, layouts_of
from mastermind.grading.games.runs import Exchange, GamePlan
from mastermind.grading.games.secrets import Secrets, exacts_of
from mastermind.grading.results import NO_SCORE, readings_of, with_zeros
from mastermind.reasoning.diagnosis import Diagnosis

_MOST_DIAGNOSED = 3  # readings; each takes a pass over the board for every known bug
_MORE_ZEROS = 0.3  # the share of replies without a score that luck may add to what is to be expected


class Fit(IntEnum):
    """How well a reading explains the trial games."""

    LABELS = 1  # every reply has a labelled score, but not even their first numbers fit a secret
    EXACT = 2  # its first numbers fit, and its second are plainly meant as the near ones
    OTHER_BOARD = 3  # every game fits a secret, which may have repeats or other colours
    BUG = 4  # a known bug gives every score
    RULE = 5  # most games fit a secret


class Match(NamedTuple):
    reader: ReplyReader
    fit: Fit
    is_swapped: bool = False  # the fit is that of its labels taken the other way round


def is_most(part: int, whole: int) -> bool:
    """Whether the part is two thirds of the whole, or more."""
    return 3 * part >= 2 * whole


def best_match(games: Sequence[Sequence[Exchange]], plan: GamePlan, secrets: Secrets) -> Match | None:
    """The way to read replies that reaches the highest fit. `games` hold only the replies after which a game
    went on.
    """
    if not games:
        return None
    distinct: dict[object, _Candidate] = {}
    for candidate in filter(_Candidate.looks_like_scores, _candidates(games, plan, secrets)):
        distinct.setdefault((candidate.is_swapped, *candidate.scores), candidate)
    ranked = sorted(
        distinct.values(), key=lambda each: (-each.fitting_games, -each.fitting_exacts, each.missing)
    )
    for fit in sorted(Fit, reverse=True):
        for candidate in ranked[:_MOST_DIAGNOSED] if fit is Fit.BUG else ranked:
            if candidate.reaches(fit):
                return Match(candidate.reader, fit, candidate.is_swapped)
    return None


def _candidates(
    games: Sequence[Sequence[Exchange]], plan: GamePlan, secrets: Secrets
) -> Iterator["_Candidate"]:
    """A candidate for each layout and reading of the replies.

    One with labels is also tried the other way round.
    """
    rule = plan.board.rule
    exchanges = [exchange for game in games for exchange in game]
    for layout in layouts_of(exchanges, plan.patterns):
        numbers = {exchange: layout.numbers(exchange) for exchange in exchanges}
        after_single_pegs = [
            layout.numbers(part) for exchange in exchanges for part in exchange.parts_before_last_peg()
        ]
        for reading in readings_of([numbers[exchange] for exchange in exchanges], rule):
            scored_pegs = sum(reading.score(each, rule).exact is not None for each in after_single_pegs)
            if scored_pegs > len(exchanges) / 4:  # the game takes each peg for a whole guess
                continue
            meant = reading.swapped() if plan.swaps and reading.labels else reading
            for way in dict.fromkeys([meant, meant.swapped()]) if reading.labels else [meant]:
                turns = [
                    [Turn(each.guess, way.score(numbers[each], rule)) for each in game] for game in games
                ]
                yield _Candidate(ReplyReader(layout, meant, rule), way != meant, turns, secrets)


class _Candidate:
    """A reading, with the turns that it makes of the trial games."""

    def __init__(
        self, reader: ReplyReader, is_swapped: bool, games: list[list[Turn]], secrets: Secrets
    ) -> None:
        self.reader, self.is_swapped, self._secrets = reader, is_swapped, secrets
        self.scores = [score for game in games for _, score in game]
        self._guesses = [guess for game in games for guess, _ in game]
        # Beside labels, a reply without a score may be a refusal. Of a redrawn board, it may be our mistake.
        if reader.reading.is_labelled and not reader.layout.is_redrawn:
            games = [[turn for turn in game if turn.score != NO_SCORE] for game in games]
        self._games = [
            [Turn(guess, with_zeros(score, reader.rule)) for guess, score in game] for game in games
        ]
        self._different_scores = {score for game in self._games for _, score in game}

    def looks_like_scores(self) -> bool:
        """Whether most replies have a score, and its numbers are labelled or vary as scores do.

        A count of turns, an echo or a rare word would often fit some secret by chance.
        """
        unscored = self.scores.count(NO_SCORE) / len(self.scores)
        if unscored > self._secrets.chance_of_no_match(self._guesses) + _MORE_ZEROS:
            return False
        numbers = range(2 if self.reader.rule.second else 1)
        return self.reader.reading.is_labelled or all(map(self._varies, numbers))

    def _varies(self, index: int) -> bool:
        """Whether the first or the second number changes within most games, and between games at some one
        turn.
        """
        games = [[score[index] for _, score in game] for game in self._games]
        differs_between_games = any(len(set(at_one_turn) - {None}) > 1 for at_one_turn in zip_longest(*games))
        return differs_between_games and self._is_most(sum(len(set(game)) > 1 for game in games))

    @cached_property
    def fitting_exacts(self) -> int:
        """How many games have exact matches that fit a secret; 0 if those never vary, which would show
        nothing.
        """
        if len({score.exact for score in self._different_scores}) < 2:
            return 0
        return sum(self._secrets.beyond_the_board.fit(exacts_of(game)) for game in self._games)

    @cached_property
    def fitting_games(self) -> int:
        """How many games fit a secret; not counted unless most do by their exact matches."""
        return sum(map(self._secrets.fit, self._games)) if self._is_most(self.fitting_exacts) else 0

    @property
    def missing(self) -> int:
        """How many numbers it fails to find in the replies."""
        return sum(score.count(None) for score in self.scores)

    def reaches(self, fit: Fit) -> bool:
        """Whether it explains the trial games as well as this `Fit` asks."""
        if fit is Fit.RULE:
            return self._is_most(self.fitting_games)
        if fit is Fit.BUG:
            return self.fitting_exacts == len(self._games) and self._fits_a_bug()
        if self.is_swapped:  # it takes more than a loose fit to go against the labels
            return False
        if fit is Fit.OTHER_BOARD:
            fits = self._secrets.beyond_the_board.fit
            return self.fitting_exacts == len(self._games) > 1 and all(map(fits, self._games))
        if fit is Fit.EXACT:
            return self._is_most(self.fitting_exacts) and (self._is_plain() or self._is_mostly_right())
        is_whole = all(score.exact is not None for score in self.scores)
        return is_whole and len(self._different_scores) > 1 and self.reader.reading.is_labelled

    def _is_most(self, games: int) -> bool:
        return is_most(games, len(self._games))

    def _is_plain(self) -> bool:
        """Whether its second number is plainly the near matches: it is labelled, or is in the usual place and
        free.

        One that the first number fixes may just count the misses.
        """
        reading, scores = self.reader.reading, self._different_scores
        is_second_free = len(scores) > len({score.exact for score in scores})
        return reading.is_labelled or (reading.is_usual and is_second_free)

    def _is_mostly_right(self) -> bool:
        """Whether most scores are those of the secret that their game's exact matches lead to."""
        board, right = self._secrets.board, 0
        for game in self._games:
            if secret := self._secrets.one_for(exacts_of(game)):
                right += sum(board.score(secret, guess) == score for guess, score in game)
        return is_most(right, len(self.scores))

    def _fits_a_bug(self) -> bool:
        """Whether some known bug gives the scores of every game."""
        diagnosis = Diagnosis()
        for game in self._games:
            diagnosis.narrow(self._secrets.problem(game), None)
        return bool(diagnosis.candidates)
