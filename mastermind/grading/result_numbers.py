"""Taking apart what a program returns or prints, into numbers that each have a place."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from numbers import Real
from typing import Any, Literal, NamedTuple

from mastermind.notation.fields import field_of
from mastermind.notation.labels import mentions_in, read_counts
from mastermind.notation.lines import without_escapes
from mastermind.notation.scores import WrittenScore, read_words, scores_in

PLACE_WORDS = {
    "label": "the label for {}",
    "field": "{!r}",
    "item": "item {}",
    "value": "its value",
    "before": "the number before {!r}",
    "after": "the number after {!r}",
    "position": "number {}",
    "mark": "the count of {!r}",
}
_NUMBER_OR_WORD = re.compile(r"(?<!\w)-\d{1,9}|\d{1,9}|[^\W\d_]+")
_BETWEEN_WORDS = re.compile(r"""[\s,:|'"()\[\]\ufe0f]+""")
_FULL_STOP = re.compile(r"(?<=\w\w\w)[.!]$")  # after a word; after XO it may be an empty hole
_STEM = 4  # letters of a word that its plural shares


class NumberPlace(NamedTuple):
    """Where a result has a number.

    A "label" is of the closed grammar of scores, and a "mention" is one among unknown words. A "word" is
    counted, and a "mark" is a key peg that words may hold.
    """

    kind: Literal["label", "mention", "field", "item", "value", "before", "after", "position", "word", "mark"]
    name: str = ""
    from_the_end: int = 0  # how many places like it follow, since a board's newest row comes last

    def __str__(self) -> str:
        return PLACE_WORDS[self.kind].format(self.name)


Numbers = dict[NumberPlace, int]

EXACT, NEAR, TOTAL = (NumberPlace("label", meaning) for meaning in ("exact", "near", "total"))
LABELS = {place.name: place for place in (EXACT, NEAR, TOTAL)}


def numbers_in(result: Any) -> Numbers:
    """Every number that a result could be telling, by its place: in a text, a number, an object or a list."""
    if isinstance(result, str):
        return _in_text(without_escapes(result).splitlines())
    if _is_whole(result):
        return {NumberPlace("value"): int(result)}
    if (fields := _fields_of(result)) is not None:
        return _in_fields(fields)
    if not isinstance(result, list | tuple):
        return {}
    numbers = {}
    for position, item in enumerate(result, 1):
        if _is_whole(item):
            numbers[NumberPlace("item", f"{position} of {len(result)}")] = int(item)
    return numbers | word_counts(map(str, result))  # the items may also be key pegs


def labelled_numbers(score: WrittenScore) -> Numbers:
    """Files the numbers of a parsed score under EXACT, and under NEAR or TOTAL.

    A score in the form "total" keeps its total in the field `near`.
    """
    second = TOTAL if score.form == "total" else NEAR
    numbers = {EXACT: score.exact, second: score.near}
    return {place: number for place, number in numbers.items() if number is not None}


def where_all_agree(parts: Sequence[Numbers]) -> Numbers:
    """The numbers of several parts of one result together, without the places at which they differ."""
    values = defaultdict(set)
    for numbers in parts:
        for place, number in numbers.items():
            values[place].add(number)
    return {place: different.pop() for place, different in values.items() if len(different) == 1}


def _is_whole(value: Any) -> bool:
    return isinstance(value, Real) and float(value).is_integer()


def _fields_of(result: Any) -> Mapping[Any, Any] | None:
    """The named values of a mapping, a named tuple or any other object; None if it has none."""
    if isinstance(result, Mapping):
        return result
    if names := getattr(result, "_fields", None) or getattr(result, "__slots__", None):
        return {name: getattr(result, name) for name in names}
    return getattr(result, "__dict__", None)


def _in_fields(fields: Mapping[Any, Any]) -> Numbers:
    """The numbers of a result with named fields, such as `{"black": 1, "white": 2}`.

    Each is filed under its field's name. If that name is a known label, it is filed under EXACT, NEAR or
    TOTAL as well.
    """
    by_name = {
        str(name): int(value)
        for name, value in fields.items()
        if _is_whole(value) and not isinstance(value, bool)
    }
    as_fields = {NumberPlace("field", name): number for name, number in by_name.items()}
    labelled = [{label: number} for name, number in by_name.items() if (label := _label_of(name))]
    return where_all_agree(labelled) | as_fields  # two fields may have one label, and differ


def _label_of(field: str) -> NumberPlace | None:
    """EXACT, NEAR or TOTAL, if a field's name clearly means one of them, as `num_black` and `rightPlace` do.

    A vague name such as `correct` gives None.
    """
    if field_of(field) == "total":
        return TOTAL
    meanings = {mention.meaning for mention in mentions_in(field)}
    return LABELS[meanings.pop()] if len(meanings) == 1 else None


def _in_text(lines: Sequence[str]) -> Numbers:
    """The numbers in printed lines, each under every key by which a reading might find it.

    In `1 black, 2 white`, the 1 has the label for exact, stands before "black", and is number 1 of 2. The
    words are counted too, since they may be key pegs.
    """
    scores = [line[start:end] for line in lines for start, end in scores_in(line)]
    by_label = where_all_agree([_labels_in(score) for score in scores])
    by_mention = where_all_agree([_mentions_in(line) for line in lines])
    words = [_FULL_STOP.sub("", word) for line in lines for word in _BETWEEN_WORDS.split(line) if word]
    return by_label | by_mention | _by_surroundings(lines) | word_counts(words)


def _by_surroundings(lines: Sequence[str]) -> Numbers:
    """The numbers in printed lines, keyed by the words beside them and by their position in the line.

    Several lines may have the same key, as a board's rows do. They are told apart by counting from the end,
    so that the newest row always has the same key.
    """
    placed = [each for line in lines for each in _placed_numbers(line)]
    numbers: Numbers = {}
    times_seen = Counter[NumberPlace]()
    for place, number in reversed(placed):
        numbers[place._replace(from_the_end=times_seen[place])] = number
        times_seen[place] += 1
    return numbers


def _labels_in(score: str) -> Numbers:
    """The numbers of one labelled score, such as `1 black, 2 white`, `1A2B` or `Cows: 2`, by their labels.

    Only printed numbers are returned: `Cows: 2` gives no exact matches, and `nothing` gives no number at all.
    """
    counts = read_counts(score) or ()
    if len(counts) == 1:  # as in `Cows: 2`, where the other number may be in another line
        return {LABELS[meaning]: number for meaning, number in counts if meaning in LABELS}
    written = read_words(score)
    has_numbers = counts or re.search(r"\d", score)  # the score "nothing" has none
    return labelled_numbers(written) if written and has_numbers else {}


def _mentions_in(line: str) -> Numbers:
    """Pairs a line's numbers, in order, with its words for exact and near, as in `1 white thing and 2 red
    things`.

    If there are not equally many of both, nothing is paired.
    """
    mentioned = (mention.meaning for mention in mentions_in(line))
    meanings = [meaning for meaning, _ in groupby(mentioned)]  # neighbours with one meaning count once
    numbers = [int(token) for token in _NUMBER_OR_WORD.findall(line) if _is_number(token)]
    if len(numbers) != len(meanings):
        return {}
    return where_all_agree(
        [{NumberPlace("mention", meaning): number} for meaning, number in zip(meanings, numbers)]
    )


def _is_number(token: str) -> bool:
    return token.removeprefix("-").isdecimal()


def _placed_numbers(line: str) -> Iterator[tuple[NumberPlace, int]]:
    """Yields each number of a line with each way to locate it.

    In `2 vacas y 1 toro`, the 1 is the number before "toro", the number after "y", and number 2 of 2.
    """
    tokens = _NUMBER_OR_WORD.findall(line)
    with_neighbours = zip(["", *tokens], tokens, [*tokens[1:], ""])
    numbers = [(before, int(token), after) for before, token, after in with_neighbours if _is_number(token)]
    words = len(tokens) - len(numbers)
    among = f" among {words} words" if words else ""
    for position, (previous_word, number, next_word) in enumerate(numbers, 1):
        if next_word.isalpha():
            yield NumberPlace("before", _stem(next_word)), number
        if previous_word.isalpha():
            yield NumberPlace("after", _stem(previous_word)), number
        yield NumberPlace("position", f"{position} of {len(numbers)}{among}"), number


def _stem(word: str) -> str:
    """The start of a word, which its plural shares."""
    return (word.lower().removesuffix("s") or word)[:_STEM]


def word_counts(words: Iterable[str]) -> Numbers:
    """How often each word occurs, filed under that word. Key pegs such as `black black white` are read from
    these.
    """
    return {NumberPlace("word", word): times for word, times in Counter(words).items() if word}
