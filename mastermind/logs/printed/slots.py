"""The slots of a sample: the places in which the lines of one shape differ."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

from mastermind.logs.printed.shapes import Kind, Shape, Token, Tokenizer, TokenLine
from mastermind.logs.printed.statements import SECRET
from mastermind.notation.fields import field_of

Texts = Sequence[tuple[int, str]]

_REACH = 6  # lines from a guess to its score
_REACH_ABOVE = 3  # and to the line above it that numbers its turn
_PUNCTUATION_OF_A_PAIR = re.compile(r"[-,/:;|()\[\]]*")  # between the numbers of 1/2 or (1, 2)


class Slot(NamedTuple):
    """One place among the tokens of some lines that have one shape."""

    lines: list[TokenLine]
    at: int

    @property
    def shape(self) -> Shape:
        return self.lines[0].shape

    @property
    def key(self) -> tuple[Shape, int]:
        return self.shape, self.at

    @property
    def values(self) -> list[str]:
        return [line.tokens[self.at].text for line in self.lines]

    @property
    def numbers(self) -> list[int]:
        return [number_in(line.tokens[self.at]) for line in self.lines]

    @property
    def varies(self) -> bool:
        return len(set(self.values)) > 1

    @property
    def word_before(self) -> str:
        """The word before it in its first line, past any signs; "" if something else is there."""
        return _first_word(reversed(self.lines[0].tokens[: self.at]))

    @property
    def word_after(self) -> str:
        """The word after it in its first line, past any signs; "" if something else is there."""
        return _first_word(self.lines[0].tokens[self.at + 1 :])

    @property
    def is_secret(self) -> bool:
        """Whether the words just before it call it the secret, as `target=` and `The code was` do."""
        line = self.lines[0]
        before = line.text[: line.tokens[self.at].start].rstrip("[('\"")
        phrase_ends = [phrase.end() for phrase in SECRET.finditer(before)]
        return field_of(self.word_before) == "secret" or len(before) in phrase_ends

    @property
    def is_called_a_turn(self) -> bool:
        """Whether the word before it is one such as "turn", "try" or "guess"."""
        return field_of(self.word_before) in ("turn", "attempt", "guess")

    def steps_up_or_restarts(self) -> bool:
        """Whether each number is one more than the last, or the first again, as in 1, 2, 3, 1, 2."""
        numbers = self.numbers
        return all(now in (before + 1, numbers[0]) for before, now in pairwise(numbers))

    def counts_up(self) -> bool:
        """Whether it steps up or restarts, and steps up at least once."""
        return self.steps_up_or_restarts() and any(
            now == before + 1 for before, now in pairwise(self.numbers)
        )

    def counts_down_to_one(self) -> bool:
        return len(self.lines) > 1 and self.numbers == list(range(len(self.lines), 0, -1))


def number_in(token: Token) -> int:
    """The value of a number's token. An unknown one, `_`, is 0, and a very long one is cut to 18 digits."""
    return 0 if token.text == "_" else int(token.text[:18])


def _first_word(tokens: Iterable[Token]) -> str:
    """The first of these tokens that is no sign, in small letters, if it is a word; else ""."""
    token = next((token for token in tokens if token.kind != "sign"), None)
    return token.text.lower() if token and token.kind == "word" else ""


class GuessLines:
    """The lines of one shape that hold a code, and so may be a log's guesses; and the reply to each.

    `lines` are all of the sample, and `places` are those of the guesses among them.
    """

    def __init__(self, tokenizer: Tokenizer, lines: list[TokenLine], places: list[int]) -> None:
        self.tokenizer, self.form = tokenizer, tokenizer.spelling.form
        self.lines, self._places = lines, places
        self.own_lines = [lines[place] for place in places]  # the lines with a guess
        self.replies = [self._reply_to(place) for place in places]  # for each guess, the lines below it
        self.below: dict[Shape, list[TokenLine]] = defaultdict(list)  # the same lines, grouped by their shape
        for line in chain.from_iterable(self.replies):
            self.below[line.shape].append(line)
        # The slots that hold a code in every one of these lines, and the likeliest of those to be the guess.
        token_places = set.intersection(*(set(line.places_of("code")) for line in self.own_lines))
        self.code_slots = [Slot(self.own_lines, at) for at in sorted(token_places)]
        self.guess_slot = max(self.code_slots, key=_likeness_to_a_guess)

    def is_in_guess_line(self, slot: Slot) -> bool:
        """Whether a slot is in the guess's own line, and not in a reply below it."""
        return slot.lines is self.own_lines

    def _reply_to(self, place: int) -> list[TokenLine]:
        """The few lines below a guess, up to the next, that hold no code."""
        shape = self.lines[place].shape
        below = takewhile(lambda line: line.shape != shape, self.lines[place + 1 : place + 1 + _REACH])
        return [line for line in below if not line.has_a_code]

    @cached_property
    def counter(self) -> Slot | None:
        """The slot of the turn's number, if that has a line of its own above each guess: `Attempt 2/10`."""
        farthest = min(self._places[0], _REACH_ABOVE)
        for distance in range(1, farthest + 1):
            above = [self.lines[place - distance] for place in self._places]
            have_one_shape = len(above) > 1 and len({line.shape for line in above}) == 1
            if not have_one_shape:
                continue
            if above[0].codes:  # those lines are other guesses
                continue
            for at in above[0].places_of("number"):
                slot = Slot(above, at)
                if slot.is_called_a_turn and slot.numbers[0] <= 1 and slot.steps_up_or_restarts():
                    return slot
        return None

    def own_slots(self, kind: Kind) -> list[Slot]:
        """The slots of this kind in the guesses' own lines."""
        return [Slot(self.own_lines, at) for at in self.own_lines[0].places_of(kind)]

    def reply_slots(self, kind: Kind) -> list[Slot]:
        """The slots of this kind in the replies, but for the line that numbers the next turn."""
        counter_shape = self.counter.shape if self.counter else None
        replies = [lines for shape, lines in self.below.items() if shape != counter_shape]
        return [Slot(lines, at) for lines in replies for at in lines[0].places_of(kind)]

    def score_slots(self, kind: Kind) -> list[Slot]:
        """The slots of this kind that may hold a score.

        In the guess's own line they must follow the guess, unless they are a score in words such as `1 bull`.
        In the replies they must come with over a third of the guesses.
        """
        own = [slot for slot in self.own_slots(kind) if slot.at > self.guess_slot.at or kind == "words"]
        return own + [slot for slot in self.reply_slots(kind) if len(slot.lines) > len(self.own_lines) / 3]

    def is_small(self, slot: Slot) -> bool:
        """Whether a slot's numbers are small enough for a score.

        Half of them must not exceed the number of pegs; not all, since a faulty scorer may overshoot. A slot
        with only one value may have any single digit.
        """
        most = self.form.pegs if len(slot.lines) > 1 else max(self.form.pegs, 9)
        fitting = [number for number in slot.numbers if abs(number) <= most]
        return len(fitting) >= len(slot.lines) / 2

    @cached_property
    def score_numbers(self) -> list[Slot]:
        """The slots of small numbers that may be the score, narrowed to two where that is easy.

        If the guess's own line has a bare pair such as `(1, 2)`, it is that pair. If just two numbers do not
        count turns, it is those. Otherwise it is all of them.
        """
        small = list(filter(self.is_small, self.score_slots("number")))
        beside_the_guess = [slot for slot in small if self.is_in_guess_line(slot)]
        if len(beside_the_guess) == 2 and self.are_a_bare_pair(*beside_the_guess):
            return beside_the_guess
        without_counters = [slot for slot in small if not self.is_a_counter(slot)]
        return without_counters if len(without_counters) == 2 else small

    def is_a_counter(self, slot: Slot) -> bool:
        """Whether a number counts turns, and so is no part of the score.

        Its first values must go up or down by one. It must also have a word after it, as in `8 left`, or be
        the first number of a line below the guess, as in `Try 2`.
        """
        is_first_number = slot.at == slot.lines[0].places_of("number")[0]
        is_first_in_a_line_below = is_first_number and not self.is_in_guess_line(slot)
        if is_first_in_a_line_below and slot.numbers == [1]:  # the log has only its first turn
            return True
        steps = {now - before for before, now in pairwise(slot.numbers[:4])}
        return steps in ({1}, {-1}) and (is_first_in_a_line_below or bool(slot.word_after))

    def are_a_bare_pair(self, first: Slot, second: Slot) -> bool:
        """Whether two numbers are a bare pair, as in `Result: (1, 2)`, and so are in the usual order.

        They are not if any word nearby might be a label that we do not know.
        """
        are_in_the_same_lines = first.lines is second.lines
        if not are_in_the_same_lines:
            return False
        tokens = first.lines[0].tokens
        between = "".join(token.text for token in tokens[first.at + 1 : second.at])
        if not _PUNCTUATION_OF_A_PAIR.fullmatch(between):
            return False
        # A word after the pair may label its second number, unless a bracket closes the pair first.
        if second.word_after and tokens[second.at + 1].text not in ")]":
            return False
        start = self.guess_slot.at if self.is_in_guess_line(first) else 0
        words_before = [token.text for token in tokens[start : first.at] if token.kind == "word"]
        # One word before the pair cannot label both its numbers. Of several, the last must mean "score".
        return len(words_before) <= 1 or field_of(words_before[-1]) == "score"

    def text_around(self, slots: Sequence[Slot]) -> str:
        """The text in which to look for the labels of these slots: one line of each shape that they are in,
        joined.

        Of the guess's own line, only the part after the guess is taken.
        """
        first_lines = {slot.shape: slot.lines[0] for slot in slots}.values()
        guess_line = self.own_lines[0]
        after_guess = guess_line.text[guess_line.tokens[self.guess_slot.at].end :]
        return " ; ".join(after_guess if line is guess_line else line.text for line in first_lines)


def _likeness_to_a_guess(code: Slot) -> tuple[bool, bool, bool]:
    """A key for picking the guess among several codes in a line: the greatest is the likeliest."""
    is_not_called_the_secret = not code.is_secret
    is_called_a_guess = field_of(code.word_before) == "guess"
    return is_not_called_the_secret, code.varies, is_called_a_guess


def guess_lines_in(texts: Texts, tokenizer: Tokenizer) -> Iterator[GuessLines]:
    """Yields the lines that hold a code, in groups of one shape. Any group may be the log's guesses."""
    return _by_shape(tokenizer, tokenizer.lines(texts))


def heads_in(texts: Texts, tokenizer: Tokenizer) -> Iterator[GuessLines]:
    """The starts of the lines that hold a code, each up to its first code, grouped by shape.

    Labelled scores are not looked for, since the rest of the line is dropped.
    """
    lines = tokenizer._replace(reads_labels=False).lines(texts)
    return _by_shape(tokenizer, [line.up_to(line.places_of("code")[0]) for line in lines if line.codes])


def _by_shape(tokenizer: Tokenizer, lines: list[TokenLine]) -> Iterator[GuessLines]:
    """Groups the lines that hold a code by their shape."""
    places: dict[Shape, list[int]] = defaultdict(list)
    for place, line in enumerate(lines):
        if line.has_a_code:
            places[line.shape].append(place)
    return (GuessLines(tokenizer, lines, found) for found in places.values())
