"""Choosing the way to read a game's replies: the one under which its trial games make the most sense."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from mastermind.game import Turn
from mastermind.game.scoring import Rule
from mastermind.grading.games.replies import ReplyLayout, ReplyReader, layouts_of
from mastermind.grading.games.runs import Exchange, GamePlan
from mastermind.grading.games.secrets import Secrets, exacts_of
from mastermind.grading.result_numbers import Numbers
from mastermind.grading.results import NO_SCORE, ScoreReading, readings_of, with_zeros
from mastermind.reasoning.diagnosis import Diagnosis

_MOST_DIAGNOSED = 3  # readings; each takes a pass over the board for every known bug
_MARGIN_FOR_LUCK = 0.3  # the share of replies without a score that luck may add to what is to be expected


class Fit(IntEnum):
    """How well a reading explains the trial games."""

    LABELS_ONLY = 1  # every reply has a labelled score, but not even their first numbers fit a secret
    EXACTS_ONLY = 2  # its first numbers fit, and its second are plainly meant as the near ones
    OTHER_BOARD = 3  # every game fits a secret, which may have repeats or other colours
    KNOWN_BUG = 4  # a known bug gives every score
    MOST_GAMES = 5  # most games fit a secret


class Match(NamedTuple):
    reader: ReplyReader
    fit: Fit
    is_swapped: bool = False  # the fit is that of its labels taken the other way round


def is_most(part: int, whole: int) -> bool:
    """Whether the part is two thirds of the whole, or more."""
    return 3 * part >= 2 * whole


def best_match(games: Sequence[Sequence[Exchange]], plan: GamePlan, secrets: Secrets) -> Match | None:
    """The way to read a program's replies that explains its trial games best; None if no way does at all.

    `games` hold only the replies after which a game went on.
    """
    if not games:
        return None
    distinct: dict[object, _Candidate] = {}
    for candidate in filter(_Candidate.looks_like_scores, _candidates(games, plan, secrets)):
        key = (candidate.is_swapped, *candidate.scores)
        distinct.setdefault(key, candidate)  # of readings that give the same scores, keep the first
    ranked = sorted(
        distinct.values(),
        key=lambda each: (-each.fitting_games, -each.games_with_fitting_exacts, each.missing),
    )
    for fit in sorted(Fit, reverse=True):  # from the best kind of fit to the weakest
        # Testing for bugs is slow.
        worth_testing = ranked[:_MOST_DIAGNOSED] if fit is Fit.KNOWN_BUG else ranked
        for candidate in worth_testing:
            if candidate.reaches(fit):
                return Match(candidate.reader, fit, candidate.is_swapped)
    return None


def _candidates(
    games: Sequence[Sequence[Exchange]], plan: GamePlan, secrets: Secrets
) -> Iterator["_Candidate"]:
    """Yields a candidate for each way to read the replies: each layout, with each reading of its numbers.

    A reading with labels gives a second candidate, for a program that has mixed its two labels up.
    """
    rule = plan.board.rule
    exchanges = [exchange for game in games for exchange in game]
    for layout in layouts_of(exchanges, plan.patterns):
        numbers = {exchange: layout.numbers(exchange) for exchange in exchanges}
        for reading in _readings_of_whole_guesses(exchanges, numbers, layout, rule):
            if plan.swaps_scores and reading.labels:  # --swap-scores
                reading = reading.swapped()
            reader = ReplyReader(layout, reading, rule)
            yield _Candidate(reader, _turns_of(games, numbers, reading, rule), secrets, is_swapped=False)
            if reading.labels and (mixed_up := reading.swapped()) != reading:
                # The reader stays unswapped, so that the mix-up is later found as a bug.
                yield _Candidate(reader, _turns_of(games, numbers, mixed_up, rule), secrets, is_swapped=True)


def _readings_of_whole_guesses(
    exchanges: Sequence[Exchange], numbers: Mapping[Exchange, Numbers], layout: ReplyLayout, rule: Rule
) -> Iterator[ScoreReading]:
    """Yields the readings of these replies, unless they show that the game took each peg for a whole guess.

    Where pegs are typed one to a line, a score should come only after the last. A reading is dropped if it
    finds scores after earlier pegs too, more often than once in four guesses.
    """
    numbers_in_mid_guess = [
        layout.numbers(part) for exchange in exchanges for part in exchange.exchanges_in_mid_guess()
    ]
    for reading in readings_of([numbers[exchange] for exchange in exchanges], rule):
        scored_pegs = sum(reading.score(each, rule).exact is not None for each in numbers_in_mid_guess)
        if scored_pegs <= len(exchanges) / 4:
            yield reading


def _turns_of(
    games: Sequence[Sequence[Exchange]],
    numbers: Mapping[Exchange, Numbers],
    reading: ScoreReading,
    rule: Rule,
) -> list[list[Turn]]:
    """Each game's turns, with the scores that one reading finds in the numbers of its replies."""
    return [[Turn(each.guess, reading.score(numbers[each], rule)) for each in game] for game in games]


class _Candidate:
    """A reading, with the turns that it makes of the trial games."""

    def __init__(
        self, reader: ReplyReader, games: list[list[Turn]], secrets: Secrets, is_swapped: bool
    ) -> None:
        self.reader, self.is_swapped, self._secrets = reader, is_swapped, secrets
        self.scores = [score for game in games for _, score in game]
        self._guesses = [guess for game in games for guess, _ in game]
        # Where scores are labelled, a reply without one is probably a refused guess, and is left out.
        # On a redrawn board it is kept, since we may have looked at the wrong lines.
        if reader.reading.is_labelled and not reader.layout.is_redrawn:
            games = [[turn for turn in game if turn.score != NO_SCORE] for game in games]
        self._games = [
            [Turn(guess, with_zeros(score, reader.rule)) for guess, score in game] for game in games
        ]
        self._different_scores = {score for game in self._games for _, score in game}

    def looks_like_scores(self) -> bool:
        """Whether what it reads looks like scores: few are missing, and the numbers are labelled or vary as
        scores do.

        A count of turns, an echo or a rare word would often fit some secret by chance.
        """
        unscored = self.scores.count(NO_SCORE) / len(self.scores)
        # A program may print no number for (0,0), so about that many replies may lack a score.
        if unscored > self._secrets.chance_of_no_match(self._guesses) + _MARGIN_FOR_LUCK:
            return False
        indexes = (0, 1) if self.reader.rule.has_two_numbers else (0,)
        return self.reader.reading.is_labelled or all(map(self._varies, indexes))

    def _varies(self, index: int) -> bool:
        """Whether the score's number at this index varies as a real score would.

        It must change during most games. And at some turn it must differ between games, which a counter of
        turns never does.
        """
        games = [[score[index] for _, score in game] for game in self._games]
        values_by_turn = (set(values) - {None} for values in zip_longest(*games))
        differs_between_games = any(len(values) > 1 for values in values_by_turn)
        games_with_a_change = sum(len(set(game)) > 1 for game in games)
        return differs_between_games and self._is_most(games_with_a_change)

    @cached_property
    def games_with_fitting_exacts(self) -> int:
        """How many games have exact matches that fit a secret; 0 if those never vary, which would show
        nothing.
        """
        if len({score.exact for score in self._different_scores}) < 2:
            return 0
        return sum(self._secrets.beyond_the_board.fit(exacts_of(game)) for game in self._games)

    @cached_property
    def fitting_games(self) -> int:
        """How many games fit some secret. It is taken to be 0 unless most games fit by their exact matches
        alone.
        """
        return (
            sum(map(self._secrets.fit, self._games)) if self._is_most(self.games_with_fitting_exacts) else 0
        )

    @property
    def missing(self) -> int:
        """How many numbers it fails to find in the replies."""
        return sum(score.count(None) for score in self.scores)

    def reaches(self, fit: Fit) -> bool:
        """Whether this reading of the replies explains the trial games at least in the way that `fit` names.

        A reading that goes against the labels must fit well: by most games, or by a known bug.
        """
        do_all_exacts_fit = self.games_with_fitting_exacts == len(self._games)
        match fit:
            case Fit.MOST_GAMES:
                return self._is_most(self.fitting_games)
            case Fit.KNOWN_BUG:
                return do_all_exacts_fit and self._fits_a_bug()
            case Fit.OTHER_BOARD:
                return not self.is_swapped and do_all_exacts_fit and self._fits_a_looser_board()
            case Fit.EXACTS_ONLY:
                return not self.is_swapped and self._fits_by_exacts()
            case Fit.LABELS_ONLY:
                return not self.is_swapped and self._is_labelled_throughout()

    def _fits_a_looser_board(self) -> bool:
        """Whether there are several games, and each fits a secret with repeats or one more colour."""
        return len(self._games) > 1 and all(map(self._secrets.beyond_the_board.fit, self._games))

    def _fits_by_exacts(self) -> bool:
        """Whether most games fit a secret by their exact matches, and the second number seems to be near."""
        if not self._is_most(self.games_with_fitting_exacts):
            return False
        return self._has_clear_near_number() or self._is_mostly_right()

    def _is_labelled_throughout(self) -> bool:
        """Whether every reply has a labelled score, and those scores are not all the same."""
        has_every_score = all(score.exact is not None for score in self.scores)
        return has_every_score and len(self._different_scores) > 1 and self.reader.reading.is_labelled

    def _is_most(self, games: int) -> bool:
        return is_most(games, len(self._games))

    def _has_clear_near_number(self) -> bool:
        """Whether the second number is clearly meant as the near matches.

        It is if it is labelled. Without a label it must be in the usual place, and must not follow from the
        first number, as a count of misses would.
        """
        reading, scores = self.reader.reading, self._different_scores
        first_numbers = {score.exact for score in scores}
        # Some first number comes with two second ones.
        is_second_independent = len(scores) > len(first_numbers)
        return reading.is_labelled or (reading.is_usual and is_second_independent)

    def _is_mostly_right(self) -> bool:
        """Finds a secret for each game from its exact matches alone, and says whether most whole scores fit
        it.
        """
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
