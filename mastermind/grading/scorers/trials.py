"""Trial calls, whose scores are known, show where a scorer's result holds each number.

They repeat no colour, and a near count is looked at only where nothing is exact. So the usual bugs do not
touch them, and a faulty scorer is read just as a right one is.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from mastermind.game import Board, Rule, Score
from mastermind.game.codelist import has_a_repeat
from mastermind.grading.result_numbers import Numbers
from mastermind.grading.results import ScoreReading, readings_of, with_zeros
from mastermind.grading.scorers.cases import Case

_DRAWS, _TRIALS = 500, 40


class TrialCases:
    def __init__(self, board: Board) -> None:
        """Draws one trial case for each score but the winning one, which many programs tell in words of their
        own.

        A score with no exact match gets one case for each colour that a guess can start with.
        """
        without_repeats, rng = _without_repeats(board), Random(0)
        cases: dict[tuple[Score, str | None], Case] = {}
        for _ in range(_DRAWS):
            secret, guess = without_repeats.random_code(rng), without_repeats.random_code(rng)
            want = board.score(secret, guess)
            # Near matches are tested only on these cases, so there are several of them.
            first_color = None if want.exact else guess[0]
            if secret != guess:
                cases.setdefault((want, first_color), Case(secret, guess, want))
        self.cases, self._rule = list(cases.values())[:_TRIALS], board.rule

    def certain_reading(self, results: Sequence[Numbers]) -> ScoreReading | None:
        """The best of the readings that pass the trials; None if none does.

        The best gets both numbers right in the most trials. A reading that passes only with its labels
        swapped counts too, and is returned unswapped, so that the tests show the swap as a bug.
        """
        best, most_right = None, -1
        for reading in readings_of(results, self._rule):
            ways = [reading, reading.swapped()] if reading.labels else [reading]
            counts_right = [
                self.count_right(way, results) for way in ways if self._passes_the_trials(way, results)
            ]
            if counts_right and max(counts_right) > most_right:
                best, most_right = reading, max(counts_right)
        return best

    def plain_reading(self, results: Sequence[Numbers]) -> ScoreReading | None:
        """The first reading that follows the results' labels or the usual convention; None if none does.

        It is the fallback for a scorer that gets even the trial cases wrong.
        """
        return next((reading for reading in readings_of(results, self._rule) if reading.is_evident), None)

    def count_right(self, reading: ScoreReading, results: Sequence[Numbers]) -> int:
        """How many of the trials' scores a reading finds in their results."""
        return sum(got == case.want for got, case in zip(_scores(reading, results, self._rule), self.cases))

    def are_enough(self, right: int) -> bool:
        """Whether a scorer that got so many trials right has understood its input. A quarter of them is
        enough.
        """
        return right >= len(self.cases) / 4

    def _passes_the_trials(self, reading: ScoreReading, results: Sequence[Numbers]) -> bool:
        """Whether a reading gives the right number of exact matches in every trial.

        It must also give the near matches in the trials with no exact match. The others are spared, since
        common bugs get them wrong.
        """
        for got, case in zip(_scores(reading, results, self._rule), self.cases):
            if got.exact != case.want.exact:
                return False
            if case.want.exact == 0 and got.near != case.want.near:
                return False
        return True


def _scores(reading: ScoreReading, results: Sequence[Numbers], rule: Rule) -> list[Score]:
    return [with_zeros(reading.score(numbers, rule), rule) for numbers in results]


def _without_repeats(board: Board) -> Board:
    """A board whose codes repeat no colour. If there would be too few such codes, repeats stay allowed."""
    if not board.has_code_list:
        needs_repeats = len(board.colors) < board.pegs
        return replace(board, repeats=needs_repeats)
    shorter_list = [code for code in board.listed if not has_a_repeat(code)]
    is_enough_for_the_trials = len(shorter_list) >= _TRIALS
    return replace(board, codes=shorter_list) if is_enough_for_the_trials else board  # type: ignore[arg-type]
