"""How each kind of scorer is asked: a function, a program that answers lines, and a script."""

import json
from collections.abc import Generator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from mastermind.errors import InputError, printable, quoted
from mastermind.game import Board, Score
from mastermind.grading.processes import Process
from mastermind.grading.result_numbers import numbers_in
from mastermind.grading.results import ScoreReading
from mastermind.grading.scorers.cases import Case
from mastermind.grading.scorers.responses import Response, response_to
from mastermind.grading.scorers.trials import TrialCases
from mastermind.grading.subjects import Fault, Subject
from mastermind.notation.scores import WrittenScore, read_keys, read_score, score_on


class Terms(NamedTuple):
    """What the user has said of the scorers."""

    board: Board
    seconds: float  # for one answer
    form: str | None = None  # how a function takes a code
    template: str | None = None  # the input of a script
    swaps_scores: bool = False


class Scorer:
    called_as: str | None = None
    has_known_order = True  # of the secret and the guess
    is_part_of_a_game = False  # which alone says how it is to be called
    has_clear_numbers = True  # by labels or by custom, and not just by their values

    def __init__(self, subject: Subject, terms: Terms) -> None:
        self._subject, self._terms, self._board = subject, terms, terms.board

    def ask(self, cases: Sequence[Case]) -> Generator[Response, None, None]:
        """Its responses to these cases, from a fresh process.

        Raises a Fault if the next case can get none.
        """
        raise NotImplementedError


def scorer_of(subject: Subject, terms: Terms) -> Scorer:
    if subject.path:
        return _Function(subject, terms)
    return _Script(subject, terms) if terms.template else _LineByLine(subject, terms)


class _Function(Scorer):
    """A function in a Python file. It is found in a process of its own, so that trial calls leave nothing
    behind.
    """

    def __init__(self, subject: Subject, terms: Terms) -> None:
        """Has a runner search the file for the scorer, and keeps the recipe by which it is called."""
        super().__init__(subject, terms)
        task = {"board": terms.board.fields(), "form": terms.form, "swaps_scores": terms.swaps_scores}
        with Process(subject, terms.seconds, task | {"role": "search"}) as process:
            found = process.loaded
        self.called_as, self.has_known_order = found["called_as"], found["has_known_order"]
        self.is_part_of_a_game = found["is_part_of_a_game"]
        _routines, _forms, reading = found["recipe"]
        self.has_clear_numbers = ScoreReading.of(reading).is_evident
        self._task = task | {"role": "scorer", "recipe": found["recipe"]}

    def ask(self, cases: Sequence[Case]) -> Generator[Response, None, None]:
        """Sends each case's codes to a new runner, and reads its reply for each."""

        def score(numbers: Any) -> Score | None:
            return numbers and Score(*numbers)

        with Process(self._subject, self._terms.seconds, self._task) as process:
            process.tell_all(json.dumps([case.secret, case.guess]) for case in cases)
            for case in cases:
                reply = process.reply()
                got, again, error = score(reply.get("got")), score(reply.get("again")), reply["error"]
                yield Response(case, got, again, reply.get("raw", ""), error and printable(error))


class _LineByLine(Scorer):
    """It answers each line `SECRET GUESS` with a line that is a score, and nothing else."""

    def ask(self, cases: Sequence[Case]) -> Generator[Response, None, None]:
        """Sends every case at once, and reads each line that comes back as a score."""
        separator = _separators(self._board)[0]
        with Process(self._subject, self._terms.seconds) as process:
            process.tell_all(
                f"{separator.join(secret)} {separator.join(guess)}" for secret, guess, _ in cases
            )
            lines, ending = self._listen(process, len(cases))
        replies = [(line, read_score(line or "[]")) for line in lines]  # an empty line is no key pegs
        # If any reply has a +, then a - is a near match, and not an empty hole.
        has_signs = any(written and written.form == "signs" for _, written in replies)
        for case, (line, written) in zip(cases, replies):
            if not (got := self._score_of(written, has_signs)):
                raise Fault(f"printed {quoted(line)}, which is no score")
            yield Response(case, got, got_again=got, raw=quoted(line))
        if len(replies) < len(cases):
            raise ending

    def _listen(self, process: Process, count: int) -> tuple[list[str], Fault]:
        """Reads up to `count` answers. Returns them, and the Fault to raise if they are too few.

        Empty lines are dropped, with one exception: a program that prints key pegs prints an empty line when
        nothing matches.
        """
        lines: list[str] = []
        not_empty: list[str] = []
        ending = Fault("printed only empty lines")
        try:
            # The second bound stops a program that prints empty lines for ever.
            while len(not_empty) < count and len(lines) < 4 * count:
                line = process.line(skips_blanks=False)[:200]
                lines.append(line)
                if line:
                    not_empty.append(line)
                    if not read_score(line):
                        break
        except Fault as fault:
            ending = fault
        needs_empty_lines = len(not_empty) < count and len(lines) >= count
        prints_key_pegs = not_empty and all(map(read_keys, not_empty))
        return (lines if needs_empty_lines and prints_key_pegs else not_empty), ending

    def _score_of(self, written: WrittenScore | None, has_signs: bool) -> Score | None:
        """A line's score on this board, swapped if the user has said so. It is None if the line does not give
        the number of exact matches.
        """
        with suppress(InputError):
            if written and written.exact is not None:
                exact, near = score_on(self._board, written, has_signs, is_bounded=False)
                if not self._board.rule.has_two_numbers:
                    return Score(exact, None)
                return Score(near or 0, exact) if self._terms.swaps_scores else Score(exact, near or 0)
        return None


class _Script(Scorer):
    """It reads one secret and one guess, prints once and ends."""

    def __init__(self, subject: Subject, terms: Terms) -> None:
        """Finds by trial runs how the script takes a code, and where it prints the score."""
        super().__init__(subject, terms)
        self._separator, reading = self._separator_and_reading(TrialCases(terms.board))
        # --swap-scores is about labels. Without any, the trials have found which number is which.
        self._reading = reading.swapped() if terms.swaps_scores and reading.labels else reading
        self.has_clear_numbers = reading.is_evident
        example = self._separator.join(terms.board.random_code(Random(0)))
        self.called_as = f"a script, with codes as {example}; {self._reading}"

    def _separator_and_reading(self, trials: TrialCases) -> tuple[str, ScoreReading]:
        """Finds the separator between pegs that the script understands, and where its output has the score.

        A reading that is right in every trial wins at once. Otherwise the best conventional reading is taken,
        if it is right often enough. Raises a Fault if there is neither.
        """
        faults, best, most_right = [], None, -1
        for separator in _separators(self._board):
            try:
                outputs = [self._output(case, separator) for case in trials.cases]
            except Fault as fault:
                faults.append(str(fault))
                continue
            results = list(map(numbers_in, outputs))
            if reading := trials.certain_reading(results):
                return separator, reading
            if reading := trials.plain_reading(results):
                right = trials.count_right(reading, results)
                if right > most_right:
                    best, most_right = (separator, reading), right
            printed = f"{self._given_input(trials.cases[0], separator)} it printed {quoted(outputs[0], 200)}"
            faults.append(f"{printed}, and no number there is certain to be its score")
        if not best or not trials.are_enough(most_right):
            raise Fault(faults[0])
        return best

    def ask(self, cases: Sequence[Case]) -> Generator[Response, None, None]:
        for case in cases:
            yield response_to(case, self._output(case, self._separator), self._reading, self._board.rule)

    def _output(self, case: Case, separator: str) -> str:
        """All that the script prints for one case. A Fault says which input it was given."""
        with Process(self._subject, self._terms.seconds) as process:
            process.tell_all([self._input(case, separator)])
            try:
                return process.output()
            except Fault as fault:
                raise type(fault)(f"{self._given_input(case, separator)} it {fault}") from None

    def _input(self, case: Case, separator: str) -> str:
        template = (self._terms.template or "").removesuffix("\n")
        return template.replace("{secret}", separator.join(case.secret)).replace(
            "{guess}", separator.join(case.guess)
        )

    def _given_input(self, case: Case, separator: str) -> str:
        """The start of a message about one run: `given '1123 4456',`."""
        return f"given {quoted(self._input(case, separator), 100)},"


def _separators(board: Board) -> tuple[str, ...]:
    """What may go between the pegs of a code, the usual one first."""
    return (",", " ") if any(len(color) > 1 for color in board.colors) else ("", " ", ",")
