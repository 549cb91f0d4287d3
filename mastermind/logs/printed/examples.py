"""Learning a log's shape from turns that the user names. The values find the slots, in any language."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, permutations, product
from typing import NamedTuple

from mastermind.errors import InputError, quoted
from mastermind.logs.printed.reader import Reading, turns_of
from mastermind.logs.printed.roles import reading_of
from mastermind.logs.printed.score_fields import ScoreFields, score_fields_of
from mastermind.logs.printed.shapes import STEM, Tokenizer
from mastermind.logs.printed.slots import GuessLines, Slot, Texts, guess_lines_in
from mastermind.logs.printed.templates import EXACT, NEAR, TOTAL, Field, Template
from mastermind.logs.records import Row
from mastermind.notation.codes import Written
from mastermind.notation.scores import WrittenScore

_MOST_TRIED = 8  # slots, or labels, that are tried in each role
_EXAMPLE = re.compile(r"(?P<guess>.*?\S)[\s,]+\(?(?P<exact>\d\d?)(?:[\s,]+(?P<near>\d\d?))?\)?")  # 1123 0 2
_WORD_OR_SIGN = re.compile(r"""[^\W\d_]+|[^\d\s,'"\ufe0f]""")


class Example(NamedTuple):
    guess: str  # as `code_key` writes it
    exact: int
    near: int | None

    @property
    def score(self) -> WrittenScore:
        return WrittenScore(self.exact, self.near, "lone" if self.near is None else "pair")

    def is_in(self, row: Row) -> bool:
        """Whether a row has this guess and this score."""
        guess, score = row
        near = score.near or 0
        if score.form == "total":  # its second number counts the exact matches too
            near -= score.exact or 0
        return code_key(guess) == self.guess and score.exact == self.exact and near == (self.near or 0)


def read_example(text: str) -> Example:
    """Reads the text of an --example, such as `1123 0 2`."""
    found = _EXAMPLE.fullmatch(text.strip()[:1000])
    if not found or not code_key(found["guess"]):
        raise InputError(f"an example is a guess and its two numbers, such as '1123 0 2', not {quoted(text)}")
    near = int(found["near"]) if found["near"] else None
    return Example(code_key(found["guess"]), int(found["exact"]), near)


def code_key(code: str | Written) -> str:
    """A code in the form in which examples are compared: its pegs alone, joined and in small letters."""
    return re.sub(r"""[\s,;|/'"\[\]()\ufe0f-]""", "", "".join(code)).casefold()


def codes_found_by(tokenizer: Tokenizer, texts: Texts) -> set[str]:
    """The key of every code that these lines hold in the tokenizer's spelling."""
    spelling = tokenizer.spelling
    return {code_key(text[start:end]) for _, text in texts for start, end in spelling.code_spans(text)}


def learn(texts: Texts, tokenizers: Sequence[Tokenizer], examples: Sequence[Example]) -> Reading | None:
    """Finds a reading under which the examples are turns of the log, or None.

    Ways to find the score are tried from the plainest to the most far-fetched. The first that gives any
    reading decides, and gives None if its best two readings disagree.
    """
    guesses = {example.guess for example in examples}
    tokenizers = [tokenizer for tokenizer in tokenizers if guesses <= codes_found_by(tokenizer, texts)]
    ways_to_propose = (
        _by_tokenized_scores,
        _by_marks,
        _by_numbers,
        partial(_by_numbers, tries_any_number=True),
        partial(_by_numbers, second=TOTAL),
    )
    for propose in ways_to_propose:
        fitting: dict[tuple[Row, ...], Reading] = {}  # by the rows that each finds
        for tokenizer in tokenizers:
            for reading in propose(texts, tokenizer, examples):
                rows = tuple(turn.row for turn in turns_of(reading, texts))
                if all(any(map(example.is_in, rows)) for example in examples):
                    fitting.setdefault(rows, reading)
        if fitting:
            return _clear_best(fitting)
    return None


def _clear_best(readings: Mapping[tuple[Row, ...], Reading]) -> Reading | None:
    """The best of several readings, which are keyed by the rows that each finds; None if it has a rival.

    The best needs the fewest templates for odd shapes, and then finds the most rows. A rival finds as many
    rows, but gives them other scores.
    """
    best = max(readings, key=lambda rows: (-len(readings[rows].odd), len(rows)))
    best_scores = [score for _, score in best]
    for rows in readings:
        if len(rows) == len(best) and [score for _, score in rows] != best_scores:
            return None
    return readings[best]


def _lines_to_try(texts: Texts, tokenizer: Tokenizer, examples: Sequence[Example]) -> Iterator[GuessLines]:
    """Yields the groups of lines of one shape that hold an example's guess, and the largest group.

    In a group that holds an example, the slot with that example is set as its guess.
    """
    groups, guesses = list(guess_lines_in(texts, tokenizer)), {example.guess for example in examples}
    largest = max(groups, key=lambda group: len(group.own_lines), default=None)
    for group in groups:
        code_slots = [group.guess_slot, *group.code_slots]
        with_example = [slot for slot in code_slots if guesses & set(map(code_key, slot.values))]
        if with_example:
            group.guess_slot = with_example[0]
        if with_example or group is largest:
            yield group


def _by_tokenized_scores(
    texts: Texts, tokenizer: Tokenizer, examples: Sequence[Example]
) -> Iterator[Reading]:
    """Proposes readings by the labels or key pegs that the tokenizer knows, for the examples to confirm."""
    for guess_lines in _lines_to_try(texts, tokenizer, examples):
        score = score_fields_of(guess_lines)
        if not score or score.is_in_numbers:
            continue
        is_in_key_pegs = not guess_lines.score_slots("words")
        if is_in_key_pegs:
            score = ScoreFields(score.fields, doubt=None)  # the examples show what the pegs mean
        yield reading_of(guess_lines, score)


def _by_marks(texts: Texts, tokenizer: Tokenizer, examples: Sequence[Example]) -> Iterator[Reading]:
    """Proposes readings with key pegs that are not known yet.

    If the example `1123 1 2` is followed by `#%%`, then # may be the exact peg and % the near one.
    """
    exact_counts = [example.exact for example in examples]
    near_counts = [example.near or 0 for example in examples]
    texts_after = _texts_after_guesses(_lines_to_try(texts, tokenizer, examples))
    after_each_example = [texts_after.get(example.guess, []) for example in examples]
    # Try the rest of each example's own line, then the line below each, and so on.
    for one_line_per_example in zip(*after_each_example):
        if any(re.search(r"\d", line) for line in one_line_per_example):
            # This score is written in numbers, so it has no key pegs.
            continue
        for exact_and_near_marks in product(
            _marks_with(exact_counts, one_line_per_example), _marks_with(near_counts, one_line_per_example)
        ):
            yield from _by_tokenized_scores(
                texts, tokenizer._replace(marks=exact_and_near_marks, reads_labels=False), examples
            )


def _texts_after_guesses(groups: Iterable[GuessLines]) -> dict[str, list[str]]:
    """For each guess, by its key: the rest of its own line, and then the lines of its reply."""
    texts = {}
    for group in groups:
        for guess, line, reply in zip(group.guess_slot.values, group.own_lines, group.replies):
            rest = line.text[line.tokens[group.guess_slot.at].end :]
            texts[code_key(guess)] = [rest, *(below.text for below in reply)]
    return texts


def _marks_with(counts: list[int], lines: Sequence[str]) -> list[str]:
    """The first three marks that occur `counts[0]` times in the first line, `counts[1]` times in the second,
    and so on.
    """
    marks_by_line = [_possible_marks(line) for line in lines]
    all_marks = dict.fromkeys(chain.from_iterable(marks_by_line))

    def times_in_each_line(mark: str) -> list[int]:
        return [marks.count(mark) for marks in marks_by_line]

    return [mark for mark in all_marks if times_in_each_line(mark) == counts][:3]


def _possible_marks(text: str) -> list[str]:
    """The words and signs of a text.

    A word of at most two different letters, such as XXO, is a row of marks.
    """
    marks: list[str] = []
    for word in _WORD_OR_SIGN.findall(text.lower()):
        marks += list(word) if len(set(word)) <= 2 else [word]
    return marks


def _by_numbers(
    texts: Texts,
    tokenizer: Tokenizer,
    examples: Sequence[Example],
    second: Field = NEAR,
    tries_any_number: bool = False,
) -> Iterator[Reading]:
    """Proposes every way to take the score from a turn's numbers: by their places, and then by their labels.

    `second` is the role of the score's second number. With `tries_any_number`, even numbers before the guess
    or that seem to count turns are tried.
    """
    has_two_numbers = any(example.near is not None for example in examples)
    roles = [EXACT, second] if has_two_numbers else [EXACT]
    groups = list(_lines_to_try(texts, tokenizer._replace(reads_labels=False), examples))
    for guess_lines in groups:
        yield from _by_places(guess_lines, roles, tries_any_number)
    for label_of in (_stem_after, _stem_before):  # as in `2 toros`, and in `toros: 2`
        yield from _by_any_labels(groups, roles, label_of)


def _by_places(guess_lines: GuessLines, roles: Sequence[Field], tries_any_number: bool) -> Iterator[Reading]:
    """Proposes a reading for each way to give these roles to the numbers that come with a guess."""
    if tries_any_number:
        slots = list(filter(guess_lines.is_small, _all_numbers(guess_lines)))
    else:
        slots = guess_lines.score_numbers
    for chosen in permutations(slots[:_MOST_TRIED], len(roles)):
        yield reading_of(guess_lines, ScoreFields({slot.key: role for slot, role in zip(chosen, roles)}))


def _by_any_labels(
    groups: Sequence[GuessLines], roles: Sequence[Field], label_of: Callable[[Slot], str]
) -> Iterator[Reading]:
    """Proposes a reading for each way to give these roles to the words that stand beside numbers."""
    words = dict.fromkeys(label_of(slot) for group in groups for slot in _all_numbers(group))
    labels = [word for word in words if word]
    for chosen in permutations(labels[:_MOST_TRIED], len(roles)):
        if reading := _by_labels(groups, dict(zip(chosen, roles)), label_of):
            yield reading


def _stem_after(slot: Slot) -> str:
    return slot.word_after[:STEM]


def _stem_before(slot: Slot) -> str:
    return slot.word_before[:STEM]


def _all_numbers(guess_lines: GuessLines) -> list[Slot]:
    """The slots of numbers in the guess's own line, and in the lines below it."""
    return guess_lines.own_slots("number") + guess_lines.reply_slots("number")


def _by_labels(
    groups: Sequence[GuessLines], role_by_label: Mapping[str, Field], label_of: Callable[[Slot], str]
) -> Reading | None:
    """The reading in which the word beside a number tells its role.

    That is for logs that leave a zero out, as in "2 toros" and "1 toro 2 vacas". If each label has only one
    slot, reading by places does as well, and it returns None.
    """
    templates: list[Template] = []
    labelled_slots = 0
    for guess_lines in groups:
        slots = [slot for slot in _all_numbers(guess_lines) if label_of(slot) in role_by_label]
        different_in_their_lines = {(slot.shape, label_of(slot)) for slot in slots}
        has_a_label_twice_in_a_line = len(different_in_their_lines) < len(slots)
        if slots and not has_a_label_twice_in_a_line:
            fields = {slot.key: role_by_label[label_of(slot)] for slot in slots}
            templates += reading_of(guess_lines, ScoreFields(fields)).usual
            labelled_slots += len(slots)
    return Reading(tuple(templates)) if labelled_slots > len(role_by_label) else None
