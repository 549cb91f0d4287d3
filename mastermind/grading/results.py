"""Finding the score in what a program returns or prints.

A result is taken apart into numbers, each at its place. A reading says which two places hold the score.
A known label means what it says, so only readings that agree with the labels are ever offered.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, permutations, product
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
        exact_mark, near_mark = self.exact.name, (self.near.name if self.near else "")
        marks = exact_mark, near_mark
        rows = {word: times for word, times in _times_by_word(numbers).items() if are_key_pegs(word, marks)}
        if not rows:
            return NO_SCORE
        exact, near = (_occurrences(mark, rows) for mark in marks)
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
        """Whether the reading takes no guesswork: it uses known labels, or a usual form such as `(1, 2)` or
        `XOO`.
        """
        return self._is_by_labels or self.is_usual

    @property
    def is_evident(self) -> bool:
        """Whether the meaning of its numbers is evident: they have labels, or come the usual way, as in `(1,
        2)` or `XOO`.

        If not, only their values can show which is exact and which is near.
        """
        return self.is_labelled or self.is_usual


FIRST_ITEM, SECOND_ITEM = NumberPlace("item", "1 of 2"), NumberPlace("item", "2 of 2")
PAIR = ScoreReading(FIRST_ITEM, SECOND_ITEM)  # a result such as (1, 2)
_LONE = ScoreReading(NumberPlace("value"), None)
_BARE_PAIR = ScoreReading(NumberPlace("position", "1 of 2"), NumberPlace("position", "2 of 2"))


def with_zeros(score: Score, rule: Rule) -> Score:
    """A score with its missing numbers taken for zeros, which many programs leave out."""
    return Score(score.exact or 0, (score.near or 0) if rule.has_two_numbers else None)


def readings_of(results: Sequence[Numbers], rule: Rule) -> list[ScoreReading]:
    """Every way to find a score in these results that does not go against their labels or their words."""
    labels = tuple(name for name, place in LABELS.items() if any(place in numbers for numbers in results))
    readings = [ScoreReading(exact, near, labels) for exact, near in _pairs_of_places(results, rule)]
    if not labels:  # then the score may be in key pegs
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


def _pairs_of_places(results: Sequence[Numbers], rule: Rule) -> list[tuple[NumberPlace, NumberPlace | None]]:
    """Each choice of a place for the exact matches and another for the near ones, the commonest first."""
    places = _possible_places(results)
    exacts = [place for place in places if _may_hold(EXACT, place, results)]
    if not rule.has_two_numbers:
        return [(exact, None) for exact in exacts]
    nears = [place for place in places if _may_hold(NEAR, place, results)]
    return [(exact, near) for exact in exacts for near in nears if exact != near]


def _possible_places(results: Sequence[Numbers]) -> list[NumberPlace]:
    """The places that may hold a number of the score: those with a label, and those whose number varies.

    The commonest come first. Among equally common ones, labels come first and bare positions last.
    """
    # A reading can point only at the kinds of place that PLACE_WORDS has a name for.
    times = Counter(place for numbers in results for place in numbers if place.kind in PLACE_WORDS)
    places = sorted(times, key=lambda place: (-times[place], place.kind != "label", place.kind == "position"))
    return [
        place
        for place in places
        if place.kind == "label" or len({numbers.get(place, 0) for numbers in results}) > 1
    ]


def _may_hold(label: NumberPlace, place: NumberPlace, results: Sequence[Numbers]) -> bool:
    """Whether a place may be where the program puts the number for `label`, which is EXACT or NEAR.

    Wherever that label is printed, the place must have its number. Elsewhere, it must not have taken the
    other label's number, as "the first number" would in `2 white`.
    """
    other_label = NEAR if label == EXACT else EXACT
    for numbers in results:
        if label in numbers:
            if numbers.get(place) != numbers[label]:
                return False
        elif other_label in numbers and _are_one_number(place, other_label, numbers):
            return False
    return True


def _are_one_number(first: NumberPlace, second: NumberPlace, numbers: Numbers) -> bool:
    """Whether two places are just two names for one number of a result, as "first" and "white" are in `2
    white`.

    They are if their values agree, and only one of the result's numbers has that value.
    """
    if numbers.get(first) != numbers[second]:
        return False
    written = [number for place, number in numbers.items() if place.kind in ("position", "field")]
    return written.count(numbers[second]) == 1


def _is_confirmed_by_words(reading: ScoreReading, results: Sequence[Numbers]) -> bool:
    """Whether the program's own words confirm which of a reading's numbers is exact and which is near.

    Key pegs do if they are words such as black and white. Numbers do if they come with such words, as in
    `1 black thing and 2 white things`.
    """
    if reading.marks:
        return reading.marks in LABELLED
    if not reading.near:
        return False
    return _is_called("exact", reading.exact, results) and _is_called("near", reading.near, results)


def _is_called(meaning: str, place: NumberPlace, results: Sequence[Numbers]) -> bool:
    """Whether the program calls the number at this place by a word for `meaning`, which is "exact" or "near".

    Some results must have such a word, as `1 black thing` has, and in all of them it must be beside that
    number.
    """
    beside_the_word = NumberPlace("mention", meaning)
    with_the_word = [numbers for numbers in results if beside_the_word in numbers]
    return bool(with_the_word) and all(each.get(place) == each[beside_the_word] for each in with_the_word)


def _readings_of_marks(results: Sequence[Numbers], rule: Rule) -> Iterator[ScoreReading]:
    """A reading for each choice of key pegs: words, as in `black white`, or characters, as in `XOO-`."""
    words_by_result = list(map(_times_by_word, results))
    all_words = dict.fromkeys(chain.from_iterable(words_by_result))
    marks = [
        NumberPlace("mark", text)
        for text in _possible_key_pegs(all_words)
        if _varies_as_key_pegs_do(text, words_by_result)
    ]
    pairs = permutations(marks, 2) if rule.has_two_numbers else product(marks, [None])
    return (ScoreReading(exact, near) for exact, near in pairs)


def _possible_key_pegs(words: Collection[str]) -> list[str]:
    """The texts that may each stand for a key peg: the characters of a word like `XOO-`, and whole words."""
    rows = [word for word in words if len(set(word)) <= 3]  # a row has two kinds of key peg, and empty holes
    characters = [char for row in rows for char in row if not char.isdecimal()]
    whole_words = [word for word in words if word[0].isalpha() or word.isdecimal()]
    return list(dict.fromkeys([*characters, *whole_words]))


def _varies_as_key_pegs_do(text: str, words_by_result: Sequence[Mapping[str, int]]) -> bool:
    """Whether a text, such as `X` or `black`, occurs in several results, and not equally often in all."""
    counts = [_occurrences(text, times_by_word) for times_by_word in words_by_result]
    return len(set(counts)) > 1 and sum(count > 0 for count in counts) > 1


def _times_by_word(numbers: Numbers) -> dict[str, int]:
    """How often each word occurs in a result."""
    return {place.name: times for place, times in numbers.items() if place.kind == "word"}


def _occurrences(text: str, times_by_word: Mapping[str, int]) -> int:
    """How often a text occurs inside these words: `X` is there four times if `XXO` is there twice."""
    return sum(word.count(text) * times for word, times in times_by_word.items())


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
