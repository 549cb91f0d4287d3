"""Finding which slots of a log hold its scores."""

import re
from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from mastermind.logs.printed.shapes import Shape
from mastermind.logs.printed.slots import GuessLines, Slot
from mastermind.logs.printed.templates import EXACT, SCORE_IN_WORDS, Field, Joined, Keys
from mastermind.notation.labels import mentions_in
from mastermind.notation.scores import read_words

Fields = Mapping[tuple[Shape, int], Field]  # of a template, by the key of each slot that has a role

_USUAL_ORDER = ["exact", "near"]
_TWO_COUNTS = re.compile(r"\d\D+\d| and ")  # "1 bull, 2 cows", or "one bull and no cow"


class Strength(IntEnum):
    """How much the look of some text says that it is a score."""

    WEAK = 1  # one number, or labels that leave something out
    UNLABELLED = 2  # two numbers, or key pegs
    LABELLED = 3


class ScoreFields(NamedTuple):
    """The slots that hold the score, each with its role."""

    fields: Fields
    strength: Strength = Strength.LABELLED
    doubt: str | None = None

    @property
    def shapes(self) -> set[Shape]:
        """The shapes of the lines that hold it."""
        return {shape for shape, _ in self.fields}

    @property
    def is_in_numbers(self) -> bool:
        """Whether it is bare numbers, and neither labelled words nor key pegs."""
        # Words and key pegs are one field, "score". Numbers are "exact" and "near", unless joined as in 12.
        return any(field.role != "score" or isinstance(field.kind, Joined) for field in self.fields.values())


def score_fields_of(guess_lines: GuessLines) -> ScoreFields | None:
    """Where these guesses have their scores: in labelled words, else in key pegs, else in numbers."""
    if words := guess_lines.score_slots("words"):
        return _in_words(guess_lines, words)
    numbers, order = guess_lines.score_numbers, _order_named(guess_lines, guess_lines.score_numbers)
    are_two_named_numbers = len(numbers) == 2 and _names_both(order)
    if (keys := guess_lines.score_slots("keys")) and not are_two_named_numbers:
        return _in_key_pegs(guess_lines, keys)
    if len(numbers) > 1:
        return _in_numbers(guess_lines, numbers, order)
    return _in_joined_digits(guess_lines) or (_in_one_number(guess_lines, numbers[0]) if numbers else None)


def _order_named(guess_lines: GuessLines, slots: list[Slot]) -> list[str]:
    """What the words around these slots speak of, in order: ["near", "exact"] for `white/black: 2/1`."""
    return [mention.meaning for mention in mentions_in(guess_lines.text_around(slots))]


def _names_both(order: list[str]) -> bool:
    """Whether these mentions are of exact and of near, once each and in either order."""
    return sorted(order) == sorted(_USUAL_ORDER)


def _in_words(guess_lines: GuessLines, slots: list[Slot]) -> ScoreFields:
    """The fields of a score in labelled words: `1 bull, 2 cows`, or `Bulls: 1` with `Cows: 2` below it.

    It is weak and doubted if the first turn's words make no whole score, or other numbers may belong to it.
    """
    is_on_one_line = any(map(_TWO_COUNTS.search, slots[0].values))
    chosen = slots[:1] if is_on_one_line else _first_of_each_shape(slots)
    fields = {slot.key: SCORE_IN_WORDS for slot in chosen}
    texts = _texts_in_first_turn(guess_lines, chosen)
    has_one_score_per_line = len(guess_lines.own_slots("words")) <= 1
    is_clear = has_one_score_per_line and read_words(", ".join(texts))
    has_half_a_score = not is_on_one_line and len(texts) < 2
    if not is_clear or _has_rival_numbers(guess_lines, has_half_a_score):
        return ScoreFields(fields, Strength.WEAK, doubt="has more than the labelled score")
    return ScoreFields(fields)


def _first_of_each_shape(slots: list[Slot]) -> list[Slot]:
    """The first of these slots in each shape of line."""
    first_by_shape: dict[Shape, Slot] = {}
    for slot in slots:
        first_by_shape.setdefault(slot.shape, slot)
    return list(first_by_shape.values())


def _texts_in_first_turn(guess_lines: GuessLines, slots: list[Slot]) -> list[str]:
    """What these slots hold in the first guess's line, and in the first reply."""
    place_by_shape = {slot.shape: slot.at for slot in slots}
    first_reply = next((reply for reply in guess_lines.replies if reply), [])
    lines = [guess_lines.own_lines[0], *first_reply]
    return [line.tokens[place_by_shape[line.shape]].text for line in lines if line.shape in place_by_shape]


def _has_rival_numbers(guess_lines: GuessLines, has_half_a_score: bool) -> bool:
    """Whether a turn has unlabelled numbers that cast doubt on its labelled score.

    If the labels give only half a score, any number but a count of turns may be the other half. And a bare
    pair beside the guess, such as `(1, 2)`, may be the real score.
    """
    numbers = guess_lines.score_numbers
    if has_half_a_score and not all(map(guess_lines.is_a_counter, numbers)):
        return True
    beside_the_guess = [slot for slot in numbers if guess_lines.is_in_guess_line(slot)]
    return len(beside_the_guess) == 2 and guess_lines.are_a_bare_pair(*beside_the_guess)


def _in_key_pegs(guess_lines: GuessLines, slots: list[Slot]) -> ScoreFields:
    """The field of a score in key pegs.

    It is doubted if the line has a number too. It is also doubted if the marks never change while some number
    does, since they may then be mere ornament.
    """
    keys = max(slots, key=lambda slot: (slot.varies, len(slot.lines)))
    numbers = [slot for slot in guess_lines.score_numbers if not guess_lines.is_a_counter(slot)]
    has_number_beside = any(
        slot.lines == keys.lines or guess_lines.is_in_guess_line(slot) for slot in numbers
    )
    may_be_ornament = not keys.varies and any(slot.varies for slot in numbers)
    doubt = "has a number beside its key pegs" if has_number_beside or may_be_ornament else None
    return ScoreFields(
        {keys.key: Field("score", Keys(guess_lines.tokenizer.marks))}, Strength.UNLABELLED, doubt
    )


def _in_numbers(guess_lines: GuessLines, slots: list[Slot], order: list[str]) -> ScoreFields:
    """A score in the first two of several numbers.

    `order` is what the words around them mention, such as ["near", "exact"] for `white/black: 2/1`. Unless it
    has both, the exact number is taken to be first. That is doubted, except for a bare pair such as (1, 2).
    """
    is_labelled = _names_both(order)
    roles = order if is_labelled else _USUAL_ORDER
    fields = {slot.key: Field(role, "d") for slot, role in zip(slots, roles)}
    if len(slots) > 2:
        return ScoreFields(fields, Strength.UNLABELLED, doubt="has more numbers than a score has")
    if is_labelled:
        return ScoreFields(fields, Strength.LABELLED)
    if not order and guess_lines.are_a_bare_pair(*slots):
        return ScoreFields(fields, Strength.UNLABELLED)
    return ScoreFields(fields, Strength.UNLABELLED, doubt="does not say which number is exact")


def _in_joined_digits(guess_lines: GuessLines) -> ScoreFields | None:
    """A score whose two numbers are joined, as in `Bulls and cows? 12`."""
    for slot in guess_lines.score_slots("number"):
        if all(_is_two_counts(value, guess_lines.form.pegs) for value in slot.values):
            order = _order_named(guess_lines, [slot])
            if _names_both(order):
                return ScoreFields({slot.key: Field("score", Joined(*order))}, Strength.WEAK)
            fields = {slot.key: Field("score", Joined(*_USUAL_ORDER))}
            return ScoreFields(fields, Strength.WEAK, "may hold two numbers, joined")
    return None


def _is_two_counts(text: str, pegs: int) -> bool:
    """Whether a text is two digits that add up to no more than the pegs."""
    return bool(re.fullmatch(r"\d\d", text)) and sum(map(int, text)) <= pegs


def _in_one_number(guess_lines: GuessLines, slot: Slot) -> ScoreFields:
    """A score of exact matches alone.

    It is doubted if there are words, which may say that it is another count.
    """
    has_words = slot.lines[0].places_of("word") or guess_lines.own_lines[0].places_of("word")
    return ScoreFields(
        {slot.key: EXACT}, Strength.WEAK, "does not say what its number counts" if has_words else None
    )
