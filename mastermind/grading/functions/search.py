"""Finding a file's scorer, and how it is called. Only trial calls decide."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, permutations
from typing import NamedTuple

from mastermind.grading.functions.calls import CodeStyle, ScorerCall
from mastermind.grading.functions.loading import SourceFile
from mastermind.grading.functions.routines import Routine
from mastermind.grading.result_numbers import Numbers
from mastermind.grading.results import PAIR, SECOND_ITEM
from mastermind.grading.scorers.trials import TrialCases
from mastermind.grading.subjects import KEEPS_STATE, Fault
from mastermind.notation.words import listed

_FILE_ACCESS = {"open", "os", "shutil", "subprocess", "unlink", "write_text"}
_PLAIN_FORMS = 5  # the first ones, which are also tried with the secret in one and the guess in another


class TriedCall(NamedTuple):
    """The call of a routine that does best in the trials."""

    call: ScorerCall
    results: list[Numbers]
    is_certain: bool = False  # its results hold the numbers of every trial
    looks_like_a_score: bool = False  # they look like scores, however wrong
    trials_right: int = 0

    @property
    def routine(self) -> Routine:
        return self.call.routines[0]

    @property
    def depends_on_the_codes(self) -> bool:
        """Whether its results are numbers that depend on the codes, as any scorer's do."""
        is_sane = all(number >= 0 for numbers in self.results for number in numbers.values())
        different_results = {tuple(numbers.items()) for numbers in self.results}
        return is_sane and len(different_results) > 2  # a mere test for a win has two


def _best(attempts: Iterable[TriedCall]) -> TriedCall:
    """The best of several tried calls: one that certainly gives scores, or else the one with the most trials
    right.

    Ties go to the call whose results look most like scores.
    """
    return max(
        attempts,
        key=lambda each: (
            each.is_certain,
            each.trials_right,
            each.looks_like_a_score,
            each.depends_on_the_codes,
            any(each.results),
        ),
    )


class ScorerSearch(NamedTuple):
    source: SourceFile
    forms: Sequence[CodeStyle]
    trials: TrialCases

    def call_of(self, routines: Sequence[Routine]) -> ScorerCall:
        """The best of these ways to call a function that the user has named.

        Such a function must return a pair as `(exact, near)`. So a pair is read in that order even if the
        trials found `(near, exact)`, and the swap then shows as a bug.
        """
        call = _best(map(self._try, routines)).call
        returns_near_first = call.reading == PAIR.swapped()
        return call._replace(reading=PAIR) if returns_near_first else call

    def only_scorer(self, routines: Sequence[Routine]) -> ScorerCall:
        """The call of the file's one scorer, which may be two functions.

        Raises a Fault unless there is just one.
        """
        harmless = [routine for routine in routines if self._is_harmless(routine)]
        best_calls = [
            _best(map(self._try, ways)) for _, ways in groupby(harmless, key=lambda routine: routine.name)
        ]
        likely = [tried for tried in best_calls if tried.is_certain or tried.depends_on_the_codes]
        # A function that another likely one calls is only its helper.
        outermost = [tried for tried in likely if not any(self._uses(other, tried) for other in likely)]
        single_functions = [tried.call for tried in outermost if tried.is_certain]
        pairs = list(self._pairs_of_routines([tried for tried in outermost if not tried.is_certain]))
        calls = single_functions + pairs
        if len(calls) == 1:
            return calls[0]
        if single_functions and pairs:
            names = [" with ".join(routine.name for routine in call.routines) for call in calls]
            raise Fault(f"it has several ways to score a guess: {listed(names)}")
        raise Fault(self._why_not_one(routines, likely))  # no function is the scorer, or several are

    def _is_harmless(self, routine: Routine) -> bool:
        """Whether a routine can be tried: it neither waits for a player nor touches a file."""
        name = routine.own_name
        return not self.source.asks_for_input(name) and _FILE_ACCESS.isdisjoint(
            self.source.names_reached(name)
        )

    def _uses(self, caller: TriedCall, helper: TriedCall) -> bool:
        """Whether one routine calls another, directly or not."""
        name, helpers_name = caller.routine.own_name, helper.routine.own_name
        return name != helpers_name and helpers_name in self.source.names_reached(name)

    def _try(self, *routines: Routine) -> TriedCall:
        """Makes the trial calls with each form of code, and returns the first form whose results certainly
        hold the scores.

        If no form's do, it returns the form that did best.
        """
        # Each is the form of the secret, and that of the guess.
        same_forms = [(form, form) for form in self.forms]
        mixed_forms = permutations(self.forms[:_PLAIN_FORMS], 2)
        tried = []
        for forms in (*same_forms, *mixed_forms):
            call = ScorerCall(routines, (forms[0], forms[1]))
            results = call.results_for(self.trials.cases)
            certain = self.trials.certain_reading(results)
            reading = certain or self.trials.plain_reading(results)
            if not reading:
                tried.append(TriedCall(call, results))
                continue
            right = self.trials.count_right(reading, results)
            attempt = TriedCall(
                call._replace(reading=reading),
                results,
                is_certain=bool(certain),
                looks_like_a_score=True,
                trials_right=right,
            )
            if certain:
                return attempt
            tried.append(attempt)
        return _best(tried)

    def _pairs_of_routines(self, candidates: Sequence[TriedCall]) -> Iterator[ScorerCall]:
        """Yields each call of two functions of which one returns the exact matches, and the other the near
        ones.

        A second function that returns exact plus near is left out. The program may rightly subtract the one
        from the other, which we cannot see.
        """
        totals = [(case.want.exact or 0) + (case.want.near or 0) for case in self.trials.cases]
        for exact, near in permutations([tried.routine for tried in candidates], 2):
            both = self._try(exact, near)
            if both.is_certain and both.call.reading == PAIR:
                second_numbers = [numbers.get(SECOND_ITEM) for numbers in both.results]
                if second_numbers != totals:
                    yield both.call

    def _why_not_one(self, routines: Sequence[Routine], likely: Sequence[TriedCall]) -> str:
        """Why no one function was taken for the scorer: several are, one keeps state, or none is certain."""
        certain = [tried for tried in likely if tried.is_certain]
        if len(certain) > 1:
            return f"several functions score a guess: {self._name_one(certain)}"
        for tried in likely:
            if tried.looks_like_a_score and self._answers_otherwise_now(tried):
                return f"{tried.routine.name} {KEEPS_STATE}"
        if often_right := [tried for tried in likely if self.trials.are_enough(tried.trials_right)]:
            return f"none of its functions is certain to be the scorer: {self._name_one(often_right)}"
        causes = self._what_became_of_each(routines) or ["no function takes a secret and a guess"]
        if self.source.is_a_game:
            causes.append("it asks for input, so it may be a whole game, for `grade codemaker`")
        return "; ".join(causes)

    def _answers_otherwise_now(self, tried: TriedCall) -> bool:
        """Makes the trial calls a second time, and returns whether any result has changed."""
        return tried.call.results_for(self.trials.cases) != tried.results

    def _what_became_of_each(self, routines: Sequence[Routine]) -> list[str]:
        """Says which of the file's functions gave no score, which were not tried, and which
        cannot be called.
        """
        tried = {routine.own_name for routine in routines if self._is_harmless(routine)}
        not_tried = {routine.own_name for routine in routines} - tried
        uncallable = set(self._functions_with_two_parameters()) - tried - not_tried
        names_by_cause = {
            "trial calls of {} gave no score": tried,
            "no trial was made of {}, since input or files would be needed": not_tried,
            "{} cannot be called with just a secret and a guess": uncallable,
        }
        return [cause.format(listed(sorted(names))) for cause, names in names_by_cause.items() if names]

    def _name_one(self, attempts: Sequence[TriedCall]) -> str:
        """Advice to name one of these functions, as in `name one as a.py:check or a.py:score`."""
        references = (f"{self.source.path}:{each.routine.name}" for each in attempts[:5])
        return f"name one as {' or '.join(references)}"

    def _functions_with_two_parameters(self) -> list[str]:
        """The names of the functions anywhere in the file that have two parameters or more, besides self."""
        functions = (node for node in ast.walk(self.source.tree) if isinstance(node, ast.FunctionDef))
        return [
            function.name
            for function in functions
            if sum(each.arg != "self" for each in function.args.args) > 1
            and not function.name.startswith("__")
        ]
