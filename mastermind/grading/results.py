"""Finding the score in what a program returns or prints.

A result is taken apart into numbers, each at its place. A reading says which two places hold the score.
A known label means what it says, so only readings that agree with the labels are ever offered.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import permutations, product
from typing import Any, NamedTuple

from mastermind.game import Rule, Score
from mastermind.grading.result_numbers import EXACT, LABELS, NEAR, PLACE_WORDS, TOTAL, NumberPlace, Numbers
from mastermind.notation.keys import LABELLED, USUAL, Marks

NO_SCORE = Score(None, None)


class ScoreReading(NamedTuple):
    """The places of a score's numbers. There is no `near` under a rule that gives one number."""

    exact: NumberPlace
    near: NumberPlace | None
    labels: tuple[str, ...] = ()  # the meanings that the results spell out

    @staticmethod
    def of(plain: Sequence[Any]) -> "ScoreReading":
        """A reading from the nested lists that JSON has made of one."""
        exact, near, labels = plain
        return ScoreReading(NumberPlace(*exact), near and NumberPlace(*near), tuple(labels))

    def __str__(self) -> str:
        if self._is_by_labels:
            return "read by its labels"
        return f"exact from {self.exact}" + (f", near from {self.near}" if self.near else "")

    def score(self, numbers: Numbers, rule: Rule) -> Score:
        """The score that this reading finds among a result's numbers. A number that is not there is None."""
        if self.exact.kind == "mark":
            return self._count_marks(numbers)
        exact, near = numbers.get(self.exact), numbers.get(self.near) if self.near else None
        if self.near == TOTAL and exact is not None and near is not None:
            return rule.report(exact, near)
        return Score(exact, near)

    def _count_marks(self, numbers: Numbers) -> Score:
        """Counts this reading's two key pegs among a result's words, as in `XXO-` or `black black white`.

        If the result has neither kind, it may hold no score at all, and NO_SCORE is returned.
        """
        marks = self.exact.name, self.near.name if self.near else ""
        times_by_word = {
            place.name: times
            for place, times in numbers.items()
            if place.kind == "word" and are_key_pegs(place.name, marks)
        }
        if not times_by_word:
            return NO_SCORE

        def occurrences(mark: str) -> int:
            return sum(word.count(mark) * times for word, times in times_by_word.items())

        exact, near = map(occurrences, marks)
        return Score(exact, near if self.near else None)

    def swapped(self) -> "ScoreReading":
        """The reading with exact and near exchanged; or itself, if it has no near or that is a total."""
        return ScoreReading(self.near, self.exact, self.labels) if self.near and self.near != TOTAL else self

    @property
    def marks(self) -> Marks | None:
        """Its two key pegs, if it counts those."""
        if self.near and self.exact.kind == self.near.kind == "mark":
            return self.exact.name.lower(), self.near.name.lower()
        return None

    @property
    def is_usual(self) -> bool:
        """Whether it is what anyone would assume: bare numbers in order, or the usual key pegs."""
        return self in (PAIR, _BARE_PAIR, _LONE) or self.marks in USUAL

    @property
    def is_labelled(self) -> bool:
        """Whether labels say what each of its numbers means."""
        has_second_label = len(self.labels) > 1  # beside "exact", the results have "near" or "total"
        needs_second_label = self.near is not None  # under some rules a score has only one number
        return "exact" in self.labels and (has_second_label or not needs_second_label)

    @property
    def _is_by_labels(self) -> bool:
        return self.exact == EXACT and self.near in (NEAR, TOTAL, None)

    @property
    def is_direct(self) -> bool:
        """Whether the reading follows labels or convention directly. Any other was picked among several that
        seemed to fit.
        """
        return self._is_by_labels or self.is_usual

    @property
    def is_plain(self) -> bool:
        """Whether labels or custom say what its numbers mean. If not, only their values can show it."""
        return self.is_labelled or self.is_usual


FIRST_ITEM, SECOND_ITEM = NumberPlace("item", "1 of 2"), NumberPlace("item", "2 of 2")
PAIR = ScoreReading(FIRST_ITEM, SECOND_ITEM)  # a result such as (1, 2)
_LONE = ScoreReading(NumberPlace("value"), None)
_BARE_PAIR = ScoreReading(NumberPlace("position", "1 of 2"), NumberPlace("position", "2 of 2"))


def with_zeros(score: Score, rule: Rule) -> Score:
    """A score with its missing numbers taken for zeros, which many programs leave out."""
    return Score(score.exact or 0, (score.near or 0) if rule.has_two_numbers else None)


def readings_of(results: Sequence[Numbers], rule: Rule) -> list[ScoreReading]:
    """Every way to find a score in these results that agrees with their labels.

    Readings whose numbers are present in the most results come first.
    """
    labels = tuple(name for name, place in LABELS.items() if any(place in numbers for numbers in results))
    places = _possible_places(results)
    exacts = [place for place in places if _agrees_with_label(place, EXACT, NEAR, results)]
    nears = (
        [place for place in places if _agrees_with_label(place, NEAR, EXACT, results)]
        if rule.has_two_numbers
        else [None]
    )
    readings = [ScoreReading(exact, near, labels) for exact in exacts for near in nears if exact != near]
    if not labels:
        readings += _readings_of_marks(results, rule)
    # Words such as "black" may show which number is exact. Drop a reading that they contradict,
    # and count one that they confirm as labelled.
    not_backwards = [
        reading for reading in readings if not _is_confirmed_by_words(reading.swapped(), results)
    ]
    return [
        reading._replace(labels=("exact", "near")) if _is_confirmed_by_words(reading, results) else reading
        for reading in not_backwards
    ]


def _possible_places(results: Sequence[Numbers]) -> list[NumberPlace]:
    """The places that may hold a number of the score: those with a label, and those whose number varies.

    The commonest come first. Among equally common ones, labels come first and bare positions last.
    """
    # Mentions and counts of words are not in PLACE_WORDS: they are evidence, but no reading points at them.
    times = Counter(place for numbers in results for place in numbers if place.kind in PLACE_WORDS)
    places = sorted(times, key=lambda place: (-times[place], place.kind != "label", place.kind == "position"))
    return [
        place
        for place in places
        if place.kind == "label" or len({numbers.get(place, 0) for numbers in results}) > 1
    ]


def _agrees_with_label(
    place: NumberPlace, label: NumberPlace, other: NumberPlace, results: Sequence[Numbers]
) -> bool:
    """Whether a place could be the one that holds the number for `label`, such as EXACT.

    It must have the same number wherever that label is printed. And where only the `other` label is printed,
    as in `2 white`, it must not be that very number.
    """
    for numbers in results:
        if label in numbers:
            if numbers.get(place) != numbers[label]:
                return False
        elif other in numbers and numbers.get(place) == numbers[other]:
            written = [number for each, number in numbers.items() if each.kind in ("position", "field")]
            if written.count(numbers[other]) == 1:  # the result has no second number of that value
                return False
    return True


def _is_confirmed_by_words(reading: ScoreReading, results: Sequence[Numbers]) -> bool:
    """Whether the program's own words confirm which of a reading's numbers is exact and which is near.

    Those words are its key pegs, such as black and white, or else the words in the lines of its numbers.
    """
    if reading.marks:
        return reading.marks in LABELLED
    if not reading.near:
        return False
    for meaning, place in (("exact", reading.exact), ("near", reading.near)):
        mention = NumberPlace("mention", meaning)
        mentioning = [numbers for numbers in results if mention in numbers]
        if not mentioning or any(numbers[mention] != numbers.get(place) for numbers in mentioning):
            return False
    return True


def _readings_of_marks(results: Sequence[Numbers], rule: Rule) -> Iterator[ScoreReading]:
    """A reading for each choice of key pegs: words, as in `black white`, or characters, as in `XOO-`."""
    word_counts_by_result = [
        {place.name: times for place, times in numbers.items() if place.kind == "word"} for numbers in results
    ]
    words = dict.fromkeys(word for of_one_result in word_counts_by_result for word in of_one_result)
    rows = [word for word in words if len(set(word)) <= 3]  # a row has two kinds of key peg, and empty holes
    characters = [char for row in rows for char in row if not char.isdecimal()]
    whole_words = [word for word in words if word[0].isalpha() or word.isdecimal()]
    marks = [
        NumberPlace("mark", mark)
        for mark in dict.fromkeys([*characters, *whole_words])
        if _may_be_a_mark(mark, word_counts_by_result)
    ]
    pairs = permutations(marks, 2) if rule.has_two_numbers else product(marks, [None])
    return (ScoreReading(exact, near) for exact, near in pairs)


def _may_be_a_mark(mark: str, word_times: Sequence[Mapping[str, int]]) -> bool:
    """Whether a text stands in several results, and not equally often in all."""
    counts = [sum(word.count(mark) * times for word, times in result.items()) for result in word_times]
    return len(set(counts)) > 1 and sum(count > 0 for count in counts) > 1


@lru_cache(maxsize=20_000)
def are_key_pegs(word: str, marks: Marks) -> bool:
    """Whether a word is a row of these two key pegs, with perhaps a sign for the empty holes.

    With X and O, `XO-` is such a row, and so is `XONN`. A letter may stand for an empty hole only in a word
    of four or more, so that `NO` is none.
    """
    rest = word.replace(marks[0], "").replace(marks[1], "")
    other_letters = {char for char in rest if char.isalnum()}
    are_marks_characters = all(len(mark) <= 1 for mark in marks)  # and not words, such as "black"
    letters_for_holes = 1 if are_marks_characters and len(word) > 3 else 0
    has_a_mark = rest != word
    return has_a_mark and len(other_letters) <= letters_for_holes
