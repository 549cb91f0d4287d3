"""What a user's examples teach, and which further examples would help where a score cannot be read."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mastermind.logs.events import Played
from mastermind.logs.printed.examples import Example, joined
from mastermind.logs.printed.phrases import Clue, NumberedLine, Phrases
from mastermind.logs.printed.reader import Reading, certain_rows, turns_of
from mastermind.logs.printed.sample import Sample
from mastermind.logs.printed.templates import Template
from mastermind.logs.records import Diagnostic
from mastermind.notation.codes import Written
from mastermind.notation.scores import WrittenScore

Numbers = tuple[int | None, int | None]

_TRIED = 5  # turns, as an example
_MOST_QUESTIONS = 15  # beyond which it is quicker to type the turns


class Question(NamedTuple):
    """A turn whose score, if the user tells it, makes a useful example."""

    line: int | None
    text: str
    guess: Written
    has_one_number: bool


@dataclass
class Lessons:
    """It lasts for all the files of a run, so that what one teaches holds for the others."""

    templates: tuple[Template, ...] = ()  # in which examples have found their numbers
    scores: dict[str, WrittenScore] = field(default_factory=dict)  # by their wordings
    used: set[Example] = field(default_factory=set)
    wordings: dict[Example, str] = field(default_factory=dict)  # that the examples have taught
    ambiguous: set[Example] = field(default_factory=set)  # each fits two logs, in different ways
    ignored: frozenset[Example] = frozenset()  # those that were found to be so before these lessons began
    questions: list[Question] = field(default_factory=list)  # on the file that is being read
    remaining_doubts: list[Diagnostic] = field(
        default_factory=list
    )  # the doubts that their answers would leave

    def reading(
        self, sample: Sample, lines: Sequence[NumberedLine], examples: Sequence[Example]
    ) -> Reading | None:
        """`lines` reach further than the sample, since a wording may be rare."""
        self.used |= self.ignored
        examples = [example for example in examples if example not in self.ignored]
        fresh = [example for example in examples if example not in self.used]
        phrases = sample.phrases([example.guess for example in examples])
        reading = self._by_numbers(sample, examples, phrases) or self._as_before(sample) or sample.inferred()
        if not phrases:
            return reading
        clues, rows = list(phrases.clues_in(lines)), certain_rows(reading, lines) if reading else []
        certain = {joined(guess) for guess, _ in rows}
        self.used.update(example for example in fresh if any(map(example.is_in, rows)))
        for example in (each for each in examples if each.guess not in certain):
            found = {clue.wording: clue for clue in clues if joined(clue.guess) == example.guess}
            if example in fresh and len(found) == 1:
                self._learn_phrase(example, *found.values())
            elif example in self.wordings and found.keys() - {self.wordings[example], ""}:
                self.ambiguous.add(example)
        return _with_phrases(reading, phrases._replace(scores=dict(self.scores)), lines)

    def _by_numbers(
        self, sample: Sample, examples: Sequence[Example], phrases: Phrases | None
    ) -> Reading | None:
        """From all the examples that the sample has, or else from those that are printed with numbers."""
        clues = phrases.clues_in(sample.lines) if phrases else ()
        in_words = {joined(clue.guess) for clue in clues if not re.search(r"\d", clue.words)}
        present = [example for example in examples if sample.has(example.guess)]
        for tried in (present, [example for example in present if example.guess not in in_words]):
            if not (reading := sample.learnt_from(tried) if tried else None):
                continue
            if self.used.issuperset(tried) and _disagree(reading, Reading(self.templates), sample.lines):
                self.ambiguous.update(tried)
                return None
            self.templates = reading.usual
            self.used.update(tried)
            return reading
        return None

    def _as_before(self, sample: Sample) -> Reading | None:
        reading = Reading(self.templates)
        return reading if turns_of(reading, sample.lines) else None

    def _learn_phrase(self, example: Example, clue: Clue) -> None:
        """Not from a clue that prints two other numbers, nor against an earlier example."""
        pegs, exact, near = clue.pegs, example.exact, example.near or 0
        printed = [int(number) for number in re.findall(r"\b\d\d?\b", clue.words) if int(number) <= pegs]
        is_contradicted = len(printed) == 2 and sorted(printed) not in (
            sorted([exact, near]),
            [exact, exact + near],
        )
        if not clue.wording or is_contradicted:
            return
        if self.scores.setdefault(clue.wording, example.score) == example.score:
            self.used.add(example)
            self.wordings[example] = clue.wording


def _scores_by_line(reading: Reading, lines: Sequence[NumberedLine]) -> dict[int, Numbers]:
    return {turn.line or 0: turn.row[1][:2] for turn in turns_of(reading, lines)}


def _differ(one: dict[int, Numbers], other: dict[int, Numbers]) -> bool:
    return any(one[line] != other[line] for line in one.keys() & other.keys())


def _disagree(one: Reading, other: Reading, lines: Sequence[NumberedLine]) -> bool:
    return _differ(_scores_by_line(one, lines), _scores_by_line(other, lines))


def _with_phrases(reading: Reading | None, phrases: Phrases, lines: Sequence[NumberedLine]) -> Reading | None:
    """Phrases come first. The reading stays if it has other turns, unless they show that it is wrong."""
    clues = list(phrases.clues_in(lines))
    taught = {clue.line: phrases.scores[clue.wording][:2] for clue in clues if clue.wording in phrases.scores}
    if not taught:
        return reading
    reading = reading._replace(phrases=None) if reading else Reading(())
    scores = _scores_by_line(reading, lines)
    is_contradicted = _differ(scores, taught)
    if scores.keys() <= taught.keys() or (reading.doubts and (is_contradicted or len(taught) == len(clues))):
        reading = Reading(())
    return reading._replace(templates=(*reading.templates, *phrases.heads), phrases=phrases)


def questions_on(
    sample: Sample,
    lines: Sequence[NumberedLine],
    reading: Reading | None,
    examples: Sequence[Example],
) -> tuple[list[Question], Reading | None]:
    """One turn that tells the numbers apart, if need be; and then one for each wording that is not read.

    Also gives the reading that the answers would lead to, but for its scores.
    """
    phrases = (reading and reading.phrases) or sample.likely_phrases
    clues = list(phrases.clues_in(lines)) if phrases else []
    if phrases and clues and phrases.prompts and not reading and _is_last_line(clues[-1], lines):
        return [], None  # the words may stand above their guesses
    questions: list[Question] = []
    for asked, trial in _trials(sample, reading, examples, clues) if reading and reading.doubts else ():
        trial = trial._replace(phrases=reading and reading.phrases)
        may_omit_a_zero = asked[0].has_one_number and (trial.odd or _unread(clues, trial, lines))
        if not may_omit_a_zero:
            questions, reading = asked, trial
            break
    taken = {example.guess for example in examples} | _ambiguous_guesses(clues)
    has_one_number = sample.known.scoring == "exact-only"
    scores = dict(phrases.scores) if phrases else {}
    for wording, alike in _unread(clues, reading, lines).items():
        if clue := next((each for each in alike if joined(each.guess) not in taken), None):
            questions.append(Question(clue.line, clue.text, clue.guess, has_one_number))
            scores[wording] = WrittenScore(0, 0)
    if len(questions) > _MOST_QUESTIONS:
        return [], None
    return questions, _with_phrases(reading, phrases._replace(scores=scores), lines) if phrases else reading


def _is_last_line(clue: Clue, lines: Sequence[NumberedLine]) -> bool:
    """Whether a log ends on a guess with no words."""
    return not clue.words and not any(text.strip() for line, text in lines if line > clue.line)


def _trials(
    sample: Sample, reading: Reading, examples: Sequence[Example], clues: Sequence[Clue]
) -> Iterator[tuple[list[Question], Reading]]:
    """Turns that, as examples, settle a doubtful reading; and the reading that they give.

    One whose numbers differ shows which is which. Only one with no zero shows whether either is a total.
    """
    given = {example.guess for example in examples}
    texts = dict(sample.lines) | {clue.line: clue.text for clue in clues}
    turns = [turn for turn in turns_of(reading, sample.lines) if joined(turn.row[0]) not in given]
    turns.sort(key=_has_a_zero)
    shows_a_total = any(example.exact for example in examples)

    def question_on(turn: Played) -> Question:
        return Question(turn.line, texts[turn.line or 0], turn.row[0], turn.row[1].near is None)

    for turn in [turn for turn in turns if turn.row[1].exact != turn.row[1].near][:_TRIED]:
        guess, (exact, near, _) = turn.row
        trial = sample.learnt_from([Example(joined(guess), exact or 0, near)])
        if trial and not trial.doubts:
            needs_another = _has_a_zero(turn) and not (_has_a_zero(turns[0]) or shows_a_total or near is None)
            yield list(map(question_on, [turns[0], turn] if needs_another else [turn])), trial


def _has_a_zero(turn: Played) -> bool:
    return 0 in turn.row[1][:2]


def _unread(
    clues: Iterable[Clue], reading: Reading | None, lines: Sequence[NumberedLine]
) -> dict[str, list[Clue]]:
    """The clues whose guess has no certain score, by their wordings."""
    certain, found = _certain_guesses(reading, lines), defaultdict(list)
    taught = reading.phrases.scores if reading and reading.phrases else {}
    for clue in clues:
        if clue.wording and clue.wording not in taught and joined(clue.guess) not in certain:
            found[clue.wording].append(clue)
    return found


def _ambiguous_guesses(clues: Iterable[Clue]) -> set[str]:
    """Those that are played again with other words, and so cannot name a wording."""
    wordings: defaultdict[str, set[str]] = defaultdict(set)
    for clue in clues:
        wordings[joined(clue.guess)].add(clue.wording)
    return {guess for guess, found in wordings.items() if len(found) > 1}


def _certain_guesses(reading: Reading | None, lines: Sequence[NumberedLine]) -> set[str]:
    return {joined(guess) for guess, _ in certain_rows(reading, lines)} if reading else set()
