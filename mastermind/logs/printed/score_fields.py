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
    if words := guess_lines.slots("words"):
        return _in_words(guess_lines, words)
    numbers, order = guess_lines.numbers, _order_named(guess_lines, guess_lines.numbers)
    are_two_named_numbers = len(numbers) == 2 and _names_both(order)
    if (keys := guess_lines.slots("keys")) and not are_two_named_numbers:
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
    """The fields of a score in labelled words. It is whole on one line, or has one of its numbers on each of
    two lines.
    """
    is_on_one_line = any(map(_TWO_COUNTS.search, slots[0].values))
    first_slots: dict[Shape, Slot] = {}  # the first slot in each shape of line
    for slot in reversed(slots[:1] if is_on_one_line else slots):
        first_slots[slot.shape] = slot
    fields = {slot.key: SCORE_IN_WORDS for slot in first_slots.values()}
    # Test the first turn: its labelled words, put together, must make one whole score.
    first_reply = next((reply for reply in guess_lines.replies if reply), [])
    lines = [line for line in [guess_lines.guesses[0], *first_reply] if line.shape in first_slots]
    texts = [line.tokens[first_slots[line.shape].at].text for line in lines]
    may_lack_a_number = not is_on_one_line and len(texts) < 2
    is_clear = len(guess_lines.own("words")) <= 1 and read_words(", ".join(texts))
    if not is_clear or _has_rival_numbers(guess_lines, may_lack_a_number):
        return ScoreFields(fields, Strength.WEAK, "has more than the labelled score")
    return ScoreFields(fields)


def _has_rival_numbers(guess_lines: GuessLines, may_lack_a_number: bool) -> bool:
    """Whether bare numbers beside a labelled score may be the rest of it, or be the score themselves."""
    if may_lack_a_number and not all(map(guess_lines.is_a_counter, guess_lines.numbers)):
        return True
    own = [slot for slot in guess_lines.numbers if guess_lines.is_in_guess_line(slot)]
    return len(own) == 2 and guess_lines.are_unlabelled(*own)


def _in_key_pegs(guess_lines: GuessLines, slots: list[Slot]) -> ScoreFields:
    """The field of a score in key pegs.

    It is doubted if the line has a number too. It is also doubted if the marks never change while some number
    does, since they may then be mere ornament.
    """
    keys = max(slots, key=lambda slot: (slot.varies, len(slot.lines)))
    numbers = [slot for slot in guess_lines.numbers if not guess_lines.is_a_counter(slot)]
    has_number_beside = any(
        slot.lines == keys.lines or guess_lines.is_in_guess_line(slot) for slot in numbers
    )
    may_be_ornament = not keys.varies and any(slot.varies for slot in numbers)
    doubt = "has a number beside its key pegs" if has_number_beside or may_be_ornament else None
    return ScoreFields(
        {keys.key: Field("score", Keys(guess_lines.tokenizer.marks))}, Strength.UNLABELLED, doubt
    )


def _in_numbers(guess_lines: GuessLines, slots: list[Slot], order: list[str]) -> ScoreFields:
    """A score in the first two of several numbers: in the `order` that words name, or else exact first."""
    roles = order if _names_both(order) else _USUAL_ORDER
    fields = {slot.key: Field(role, "d") for slot, role in zip(slots, roles)}
    if len(slots) > 2:
        return ScoreFields(fields, Strength.UNLABELLED, "has more numbers than a score has")
    if _names_both(order):
        return ScoreFields(fields, Strength.LABELLED)
    is_clear = not order and guess_lines.are_unlabelled(*slots)
    return ScoreFields(
        fields, Strength.UNLABELLED, None if is_clear else "does not say which number is exact"
    )


def _in_joined_digits(guess_lines: GuessLines) -> ScoreFields | None:
    """A score whose two numbers are joined, as in `Bulls and cows? 12`."""
    for slot in guess_lines.slots("number"):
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
    has_words = slot.lines[0].places_of("word") or guess_lines.guesses[0].places_of("word")
    return ScoreFields(
        {slot.key: EXACT}, Strength.WEAK, "does not say what its number counts" if has_words else None
    )
