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
from mastermind.logs.records import Diagnostic, Row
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
    found_examples: set[Example] = field(default_factory=set)  # that some log has been seen to hold
    wordings: dict[Example, str] = field(default_factory=dict)  # that the examples have taught
    ambiguous: set[Example] = field(default_factory=set)  # each fits two logs, in different ways
    ignored: frozenset[Example] = frozenset()  # those that were found to be so before these lessons began
    questions: list[Question] = field(default_factory=list)  # on the file that is being read
    # The doubts that would remain once those questions are answered.
    remaining_doubts: list[Diagnostic] = field(default_factory=list)

    def learn_from(
        self, sample: Sample, lines: Sequence[NumberedLine], examples: Sequence[Example]
    ) -> Reading | None:
        """Learns from the examples that occur in a log, notes them as found, and returns the log's reading.

        An example first teaches where the score's numbers are. If its turn is still not read then, it teaches
        what the words after its guess mean. `lines` reach further than the sample, since a wording may be
        rare.
        """
        self.found_examples |= self.ignored  # so that they are not reported as missing from the files
        examples = [example for example in examples if example not in self.ignored]
        not_found_before = {example for example in examples if example not in self.found_examples}
        phrases = sample.phrases([example.guess for example in examples])
        reading = (
            self._learn_numbers(sample, examples, phrases)
            or self._as_learnt_before(sample)
            or sample.inferred()
        )
        if not phrases:
            return reading
        rows = certain_rows(reading, lines) if reading else []
        self.found_examples.update(example for example in not_found_before if any(map(example.is_in, rows)))
        self._learn_wordings(examples, not_found_before, rows, list(phrases.clues_in(lines)))
        return with_phrases(reading, phrases._replace(scores=dict(self.scores)), lines)

    def _learn_wordings(
        self,
        examples: Sequence[Example],
        not_found_before: set[Example],
        rows: Sequence[Row],
        clues: Sequence[WordedClue],
    ) -> None:
        """Learns the wording of each example whose guess is in none of the `rows` that are read already."""
        guesses_read = {code_key(guess) for guess, _ in rows}
        for example in examples:
            if example.guess not in guesses_read:
                self._learn_wording(example, clues, is_new=example in not_found_before)

    def _learn_numbers(
        self, sample: Sample, examples: Sequence[Example], phrases: Phrases | None
    ) -> Reading | None:
        """Learns from the examples which numbers of a line are the score, and returns that reading, or None.

        If the same examples have taught an earlier log another reading, they are marked as ambiguous instead.
        """
        present = [example for example in examples if sample.has_code(example.guess)]
        # An example that is scored in words alone would spoil the lesson, so a second try leaves it out.
        for teachers in (present, _with_digits_after_guess(present, sample, phrases)):
            reading = sample.learnt_from(teachers) if teachers else None
            if not reading:
                continue
            have_taught_before = self.found_examples.issuperset(teachers)
            if have_taught_before and _disagree(reading, Reading(self.templates), sample.lines):
                self.ambiguous.update(teachers)
                return None
            self.templates = reading.usual  # templates for odd lines are not carried to other logs
            self.found_examples.update(teachers)
            return reading
        return None

    def _as_learnt_before(self, sample: Sample) -> Reading | None:
        """The reading that another file taught, if it finds a turn here."""
        reading = Reading(self.templates)
        return reading if turns_of(reading, sample.lines) else None

    def _learn_wording(self, example: Example, clues: Sequence[WordedClue], is_new: bool) -> None:
        """Learns that the words after an example's guess stand for the example's score.

        An example teaches only once, in the first log that holds it: then it `is_new`. If a later log has
        other words after the same guess, the example is marked as ambiguous.
        """
        by_wording = {clue.wording: clue for clue in clues if code_key(clue.guess) == example.guess}
        if is_new and len(by_wording) == 1:
            [(wording, clue)] = by_wording.items()
            contradicts_earlier_lesson = wording in self.scores and self.scores[wording] != example.score
            if wording and not contradicts_earlier_lesson and not _prints_other_numbers(clue, example):
                self.scores[wording], self.wordings[example] = example.score, wording
                self.found_examples.add(example)
        elif example in self.wordings:
            taught = self.wordings[example]
            if any(wording and wording != taught for wording in by_wording):
                self.ambiguous.add(example)


def _with_digits_after_guess(
    examples: Sequence[Example], sample: Sample, phrases: Phrases | None
) -> list[Example]:
    """The examples, without those whose guess is followed by words that have no digit."""
    clues = phrases.clues_in(sample.lines) if phrases else ()
    scored_in_words = {code_key(clue.guess) for clue in clues if not re.search(r"\d", clue.words)}
    return [example for example in examples if example.guess not in scored_in_words]


def _prints_other_numbers(clue: WordedClue, example: Example) -> bool:
    """Whether a clue's own words contradict an example, by printing a different score.

    The example `1123 1 2` agrees with a 1 and a 2, or with a 1 and the total 3.
    """
    exact, near = example.exact, example.near or 0
    numbers = map(int, re.findall(r"\b\d\d?\b", clue.words))
    printed = sorted(number for number in numbers if number <= clue.pegs)
    agreeing = (sorted([exact, near]), [exact, exact + near])
    return len(printed) == 2 and printed not in agreeing


def _scores_by_line(reading: Reading, lines: Sequence[NumberedLine]) -> dict[int, Numbers]:
    return {turn.line or 0: turn.score.numbers for turn in turns_of(reading, lines)}


def _differ(one: dict[int, Numbers], other: dict[int, Numbers]) -> bool:
    """Whether some line has a score in both, and not the same."""
    return any(one[line] != other[line] for line in one.keys() & other.keys())


def _disagree(one: Reading, other: Reading, lines: Sequence[NumberedLine]) -> bool:
    return _differ(_scores_by_line(one, lines), _scores_by_line(other, lines))


def with_phrases(reading: Reading | None, phrases: Phrases, lines: Sequence[NumberedLine]) -> Reading | None:
    """Adds taught phrases to a reading. If they make its templates needless, it has only the phrases."""
    clues = list(phrases.clues_in(lines))
    taught = {
        clue.line: phrases.scores[clue.wording].numbers for clue in clues if clue.wording in phrases.scores
    }
    if not taught:
        return reading
    are_all_taught = len(taught) == len(clues)
    if reading and _is_still_needed(reading, lines, taught, are_all_taught):
        return reading._replace(templates=(*reading.templates, *phrases.heads), phrases=phrases)
    return Reading(templates=phrases.heads, phrases=phrases)


def _is_still_needed(
    reading: Reading, lines: Sequence[NumberedLine], taught: dict[int, Numbers], are_all_taught: bool
) -> bool:
    """Whether a reading's templates should be kept, now that phrases give the lines in `taught` their scores.

    They are kept if they find a turn on some other line. But doubtful ones are dropped if the phrases
    disagree with them, or cover every clue.
    """
    by_templates = _scores_by_line(reading._replace(phrases=None), lines)
    finds_another_turn = any(line not in taught for line in by_templates)
    is_overruled = bool(reading.doubts) and (are_all_taught or _differ(by_templates, taught))
    return finds_another_turn and not is_overruled
