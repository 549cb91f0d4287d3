"""What a user's examples teach: where a log prints its numbers, and what its phrases mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mastermind.logs.printed.examples import Example, code_key
from mastermind.logs.printed.phrases import NumberedLine, Phrases, WordedClue
from mastermind.logs.printed.reader import Reading, certain_rows, turns_of
from mastermind.logs.printed.sample import Sample
from mastermind.logs.printed.templates import Template
from mastermind.logs.records import Diagnostic
from mastermind.notation.codes import Written
from mastermind.notation.scores import WrittenScore

Numbers = tuple[int | None, int | None]


class Question(NamedTuple):
    """A turn whose score, if the user tells it, makes a useful example."""

    line: int | None
    text: str
    guess: Written
    has_one_number: bool


@dataclass
class Lessons:
    """What has been learnt so far. It lasts for all the files of a run, so that what one teaches holds for
    the others.
    """

    templates: tuple[Template, ...] = ()  # in which examples have found their numbers
    scores: dict[str, WrittenScore] = field(default_factory=dict)  # by their wordings
    used: set[Example] = field(default_factory=set)
    wordings: dict[Example, str] = field(default_factory=dict)  # that the examples have taught
    ambiguous: set[Example] = field(default_factory=set)  # each fits two logs, in different ways
    ignored: frozenset[Example] = frozenset()  # those that were found to be so before these lessons began
    questions: list[Question] = field(default_factory=list)  # on the file that is being read
    # The doubts that would remain once those questions are answered.
    remaining_doubts: list[Diagnostic] = field(default_factory=list)

    def reading(
        self, sample: Sample, lines: Sequence[NumberedLine], examples: Sequence[Example]
    ) -> Reading | None:
        """Learns from the examples that occur in a log, and returns the log's reading.

        An example first teaches where the score's numbers are. If its turn is still not read then, it teaches
        what the words after its guess mean. `lines` reach further than the sample, since a wording may be
        rare.
        """
        self.used |= self.ignored  # so that they are not reported as missing from the files
        examples = [example for example in examples if example not in self.ignored]
        not_yet_found = [example for example in examples if example not in self.used]
        phrases = sample.phrases([example.guess for example in examples])
        reading = (
            self._learn_numbers(sample, examples, phrases)
            or self._as_learnt_before(sample)
            or sample.inferred()
        )
        if not phrases:
            return reading
        rows = certain_rows(reading, lines) if reading else []
        self.used.update(example for example in not_yet_found if any(map(example.is_in, rows)))
        read_guesses, clues = {code_key(guess) for guess, _ in rows}, list(phrases.clues_in(lines))
        for example in examples:
            if example.guess not in read_guesses:
                self._learn_wording(example, clues, is_fresh=example in not_yet_found)
        return with_phrases(reading, phrases._replace(scores=dict(self.scores)), lines)

    def _learn_numbers(
        self, sample: Sample, examples: Sequence[Example], phrases: Phrases | None
    ) -> Reading | None:
        """Learns from the examples which numbers of a line are the score, and returns that reading, or None.

        It tries all examples in the sample, and then only those whose lines print the score in digits.
        Examples that taught another file something else are marked as ambiguous.
        """
        clues = phrases.clues_in(sample.lines) if phrases else ()
        in_words = {code_key(clue.guess) for clue in clues if not re.search(r"\d", clue.words)}
        present = [example for example in examples if sample.has_code(example.guess)]
        with_digits = [example for example in present if example.guess not in in_words]
        for tried in (present, with_digits):
            reading = sample.learnt_from(tried) if tried else None
            if not reading:
                continue
            have_taught_before = self.used.issuperset(tried)
            if have_taught_before and _disagree(reading, Reading(self.templates), sample.lines):
                # The new examples would read some line differently from the earlier ones.
                self.ambiguous.update(tried)
                return None
            self.templates = reading.usual
            self.used.update(tried)
            return reading
        return None

    def _as_learnt_before(self, sample: Sample) -> Reading | None:
        """The reading that another file taught, if it finds a turn here."""
        reading = Reading(self.templates)
        return reading if turns_of(reading, sample.lines) else None

    def _learn_wording(self, example: Example, clues: Sequence[WordedClue], is_fresh: bool) -> None:
        """Learns that the words after an example's guess stand for the example's score.

        Only a fresh example, which no earlier log has used, teaches. If a used one has other words after its
        guess in this log, it is marked as ambiguous.
        """
        by_wording = {clue.wording: clue for clue in clues if code_key(clue.guess) == example.guess}
        if is_fresh and len(by_wording) == 1:
            [(wording, clue)] = by_wording.items()
            contradicts_earlier_lesson = wording in self.scores and self.scores[wording] != example.score
            if wording and not contradicts_earlier_lesson and not _prints_other_numbers(clue, example):
                self.scores[wording], self.wordings[example] = example.score, wording
                self.used.add(example)
        elif example in self.wordings:
            taught = self.wordings[example]
            if any(wording and wording != taught for wording in by_wording):
                self.ambiguous.add(example)


def _prints_other_numbers(clue: WordedClue, example: Example) -> bool:
    """Whether a clue's words hold two small numbers that are not the example's, nor its exact and total."""
    exact, near = example.exact, example.near or 0
    numbers = map(int, re.findall(r"\b\d\d?\b", clue.words))
    printed = sorted(number for number in numbers if number <= clue.pegs)
    return len(printed) == 2 and printed != sorted([exact, near]) and printed != [exact, exact + near]


def _scores_by_line(reading: Reading, lines: Sequence[NumberedLine]) -> dict[int, Numbers]:
    return {turn.line or 0: turn.score.numbers for turn in turns_of(reading, lines)}


def _differ(one: dict[int, Numbers], other: dict[int, Numbers]) -> bool:
    """Whether some line has a score in both, and not the same."""
    return any(one[line] != other[line] for line in one.keys() & other.keys())


def _disagree(one: Reading, other: Reading, lines: Sequence[NumberedLine]) -> bool:
    return _differ(_scores_by_line(one, lines), _scores_by_line(other, lines))


def with_phrases(reading: Reading | None, phrases: Phrases, lines: Sequence[NumberedLine]) -> Reading | None:
    """Adds taught phrases to a reading, whose reader then tries them before its templates.

    The old templates are dropped if they find no other turn, or if they are doubtful and the phrases overrule
    them.
    """
    clues = list(phrases.clues_in(lines))
    taught = {
        clue.line: phrases.scores[clue.wording].numbers for clue in clues if clue.wording in phrases.scores
    }
    if not taught:
        return reading
    reading = reading._replace(phrases=None) if reading else Reading(())
    own = _scores_by_line(reading, lines)
    finds_no_other_turn = own.keys() <= taught.keys()
    are_all_clues_taught = len(taught) == len(clues)
    is_overruled = reading.doubts and (_differ(own, taught) or are_all_clues_taught)
    if finds_no_other_turn or is_overruled:
        reading = Reading(())
    return reading._replace(templates=(*reading.templates, *phrases.heads), phrases=phrases)
