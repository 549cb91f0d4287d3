"""How far a line that was not read resembles a turn: the codes and scores in it, and its shape."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from mastermind.logs.events import is_win
from mastermind.logs.printed.forms import CodeForm, runs_in, span_of
from mastermind.logs.printed.patterns import MISTYPED, LineMatch, Patterns, starting_with
from mastermind.logs.printed.reader import Reading
from mastermind.logs.printed.shapes import STEM
from mastermind.logs.printed.templates import ANY_TEXT, SCORE, SCORE_IN_WORDS, Template
from mastermind.logs.records import Row
from mastermind.notation.codes import Written, is_among, same_code
from mastermind.notation.fields import field_of
from mastermind.notation.labels import Span
from mastermind.notation.scores import WrittenScore, read_score, read_words, scores_in

_PAIR = re.compile(r"(?<![\w.])(\d\d?)[^\w.]{1,3}(\d\d?)(?!\w|\.\d)")  # "1, 2", but not "1.2"
_PROMPT = re.compile(r"[^.:]{0,40}?(?P<word>\w+) ?(?P<sign>[:?])[ \[(]*")  # "Your next guess: "
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}\b)")
_NUMBER_OR_TIME = re.compile(r"\d+(?:[.:]\d+)*")
_LONG_WORD = re.compile(rf"(?P<stem>[^\W\d]{{{STEM}}})[^\W\d]+")


class TurnLikeness:
    """Compares lines with the turns of one log. Its lines recur, so what is found in each is remembered."""

    def __init__(self, reading: Reading, sample: Sequence[Row]) -> None:
        # A program may print the secret before its game, so these codes are no surprise in any line.
        self._winning_codes = [row[0] for row in sample if is_win(row)]
        self._reading, self._forms = reading, reading.forms
        self.shape_of = lru_cache(maxsize=4096)(self._shape_of)
        self.codes_in = lru_cache(maxsize=4096)(self._codes_in)
        self.numbers_in = lru_cache(maxsize=4096)(self._numbers_in)
        self.head_of = lru_cache(maxsize=4096)(self._head_of)
        self._turn_in = lru_cache(maxsize=4096)(self._find_turn)
        self._guess_in = lru_cache(maxsize=4096)(self._find_guess)
        self._is_mistyped_turn = lru_cache(maxsize=4096)(self._matches_but_for_one_value)

    @cached_property
    def _heads(self) -> Patterns:
        """The patterns for lines that begin as the log's turns do."""
        phrases = self._reading.phrases
        return starting_with(phrases.heads if phrases else _heads_of(self._reading.templates))

    @cached_property
    def _mistyped_turns(self) -> Patterns:
        return Patterns(_with_one_value_mistyped(self._reading.templates))

    def looks_like_a_turn(self, text: str, rows: Sequence[Row]) -> bool:
        """Whether an unread line seems to hold a turn, a guess or a score that is new.

        `rows` are the turns of its game. A line that only repeats one of them is not new.
        """
        if turn := self._turn_in(text):
            return not any(_is_same_turn(turn, row) for row in rows)
        if guess := self._guess_in(text):
            known = [played for played, _ in rows]
            if not self.head_of(text):  # it does not begin as turns do, so it may be showing the secret
                known += self._winning_codes
            return not is_among(guess, known) or self._is_mistyped_turn(text)
        if score := read_words(text):
            return not any(_numbers(score) == _numbers(its_score) for _, its_score in rows)
        return self._is_mistyped_turn(text)

    def _head_of(self, text: str) -> LineMatch | None:
        """The match of a line that begins as a turn does, up to its guess."""
        return next(iter(self._heads.matches(text)), None)

    def _numbers_in(self, text: str) -> list[str]:
        """The whole numbers of a line, but not its decimals or times. Codes and scores count as 0."""
        plain = _THOUSANDS_COMMA.sub("", self._with_values_zeroed(text))
        return [number for number in _NUMBER_OR_TIME.findall(plain) if number.isdecimal()]

    def _find_guess(self, text: str) -> Written | None:
        """A code where the log's turns have theirs, or one that answers a prompt: `First guess: 1123`."""
        if head := self.head_of(text):
            return head.guess
        if not (codes := self._code_spans(text)):
            return None
        form, (start, end) = codes[-1]
        prompt = _PROMPT.fullmatch(text[:start])
        is_asked_for = prompt and (prompt["sign"] == "?" or field_of(prompt["word"]) in ("guess", "attempt"))
        ends_the_line = not text[end:].strip("]) ")
        return form.written(text[start:end]) if is_asked_for and ends_the_line else None

    def _matches_but_for_one_value(self, text: str) -> bool:
        """Whether a line would be a turn if one mistyped value were corrected.

        A match whose key pegs are merely absent does not count, or a menu's line `1. Play` would be such a
        turn.
        """
        for found in self._mistyped_turns.matches(text):
            lacks_key_pegs = found.line_score and found.line_score.is_blank
            if not lacks_key_pegs:
                return True
        return False

    def _find_turn(self, text: str) -> Row | None:
        """The guess and the score in a line that has both, in any layout. The guess is its first code."""
        if not (codes := self._code_spans(text)):
            return None
        form, (start, end) = codes[0]
        score = _score_beside_code(text, end, form.pegs)
        return (form.written(text[start:end]), score) if score else None

    def _code_spans(self, text: str) -> list[tuple[CodeForm, Span]]:
        """Where a line has codes in the log's forms, each with its form."""
        found = []
        for form in self._forms:
            for run in runs_in(text, form.alphabet):
                pegs = [text[start:end] for start, end in run.pegs]
                # In `1 1 2 3 0 2`, a code runs on into its score. But `1 2 3 4 5 6` only lists the colours.
                are_all_different = len(set(pegs)) == len(pegs)
                runs_on = bool(run.separator) and len(pegs) > form.pegs and not are_all_different
                if len(pegs) == form.pegs or runs_on:
                    found.append((form, span_of(run.pegs[: form.pegs])))
        return list(dict.fromkeys(found))

    def _codes_in(self, text: str) -> list[Written]:
        return [form.written(text[start:end]) for form, (start, end) in self._code_spans(text)]

    def _with_values_zeroed(self, text: str) -> str:
        """A line with zeros written over its codes, and over its scores in words."""
        code_spans = [span for _, span in self._code_spans(text)]
        for start, end in [*code_spans, *scores_in(text)]:
            text = text[:start] + "0" * (end - start) + text[end:]
        return text

    def _shape_of(self, text: str) -> str:
        """What lines of one kind have in common: `12 codes remain` and `1 code remains` are
        both `0 cod rem`.
        """
        stems = _LONG_WORD.sub(r"\g<stem>", self._with_values_zeroed(text).lower())
        return re.sub(r"\d+(?:[.,]\d+)?", "0", stems)


def _score_beside_code(text: str, code_end: int, pegs: int) -> WrittenScore | None:
    """The score in a line whose code ends at `code_end`, or None.

    It looks for a score in words anywhere in the line, and then for two small numbers after the code. Last it
    tries all the text after the code as one score.
    """
    if spans := scores_in(text):
        start, end = spans[0]
        if score := read_words(text[start:end]):
            return score
    for pair in _PAIR.finditer(text, code_end):
        exact, near = int(pair[1]), int(pair[2])
        if exact + near <= pegs:
            return WrittenScore(exact, near)
    return read_score(text[code_end:].strip(" :=>|-])"))


def _is_same_turn(one: Row, other: Row) -> bool:
    (guess, score), (other_guess, other_score) = one, other
    return same_code(guess, other_guess) and _numbers(score) == _numbers(other_score)


def _numbers(score: WrittenScore) -> tuple[int, int]:
    """A score's two numbers, with 0 for one that is missing."""
    return score.exact or 0, score.near or 0


def _heads_of(templates: Sequence[Template]) -> Iterator[Template]:
    """Each template up to its guess, as for `Try 2: 4415`; but none that starts with the guess."""
    for template in templates:
        if guess := template.fields.get("guess"):
            place = template.parts.index(guess)
            if place > 0:
                yield Template(template.parts[: place + 1])


def _with_one_value_mistyped(templates: Sequence[Template]) -> Iterator[Template]:
    """Templates for a turn with any one value wrong: `22l1 1 1`, `2211 1 l` or `Guess: 22111`."""
    for template in templates:
        is_more_than_a_code = template.has_score or re.search(r"\w", template.fixed_text)
        if "guess" in template.fields and is_more_than_a_code:
            for role in template.fields.keys() & {"guess", *SCORE}:
                yield _with_any_value_for(template, role)


def _with_any_value_for(template: Template, role: str) -> Template:
    """A copy of a template that accepts a wrong value in the field of this role.

    A score in words may become any text. Any other value may become one word, or single characters in a row.
    """
    stand_in = ANY_TEXT if template.fields[role] == SCORE_IN_WORDS else MISTYPED
    return template.with_fields(lambda field: stand_in if field.role == role else field)
