"""Matching lines against templates, by way of `parse`, and what is taken from them."""

import operator
import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from mastermind.errors import InputError, printable, quoted
from mastermind.logs.cells import read_code_cell
from mastermind.logs.printed.forms import CodeForm
from mastermind.logs.printed.templates import (
    SCORE,
    SCORE_IN_WORDS,
    Field,
    Keys,
    Template,
    escaped,
    read_pattern,
)
from mastermind.notation.codes import Written
from mastermind.notation.keys import key_pegs, usual_marks
from mastermind.notation.labels import read_counts
from mastermind.notation.lines import unstamped
from mastermind.notation.scores import (
    WrittenScore,
    read_keys,
    read_number,
    read_score,
    read_words,
    require_both_numbers,
)

WORDING = Field("wording", "rest")  # all of a line after its guess
MISTYPED = Field("mistyped", "value")  # stands where a value was mistyped
NAMELESS_PREFIX = "count"  # starts the key of a number that has no role, as in "count0"

_USUAL = ("guess", "turn", "game", *SCORE)
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)  # bytes are translated ten times as fast as text
_EXPRESSIONS = {  # for each kind of field
    "d": r"-?\d+(?:\.0+)?|[_?]",
    "1d": r"\d",
    "l": "[a-z]",
    "words": ".+?",
    "rest": r"(?![a-z\d]).*",
    "value": r"\S+|\S(?:[ ,]+\S)+",
}


class ScorePart(NamedTuple):
    role: str  # "exact", "near" or "total"
    number: int | None  # None if it is written as unknown


class LineScore(NamedTuple):
    """What one line says of a score. With a `single_number`, the other number may be on the next line."""

    score: WrittenScore
    single_number: ScorePart | None = None  # if the line has only one of the two, as `Cows: 2` has
    shows_a_zero: bool = False  # then no zero is left out, and a missing number is a lost one
    is_in_order: bool = True  # key pegs that are not may mark positions, or mean the opposite
    is_blank: bool = False  # the place for key pegs is empty


class LineMatch(NamedTuple):
    """What a pattern took from a line."""

    pattern: "Pattern"
    guess: Written | None
    line_score: LineScore | None
    turn: int | None
    game: str | None
    others: Mapping[str, str]  # the text of the rarer fields, and of the numbers with no role

    @property
    def secret(self) -> Written | None:
        return _code_in(self.others["secret"], self.pattern.form) if "secret" in self.others else None


Slicer = Callable[[str], LineMatch | None]  # reads any line of one outline


class Pattern:
    """A template, compiled."""

    def __init__(self, template: Template) -> None:
        import parse

        self.template, self.form, self.has_score = template, template.form, template.has_score
        self.fields, self.has_digits = template.fields, bool(re.search(r"\d", template.fixed_text))
        self._types: dict[str, Callable[[str], str]] = {"gap": _type_matching(r"\s*")}  # our own, for `parse`
        self._nameless_fields: list[str] = []  # the names that the numbers with no role are given
        try:
            self._parser = parse.compile("".join(self._format_pieces()), self._types)
            self._parser.parse("")  # it is only now that its expression is compiled
        except (ValueError, KeyError, NotImplementedError, re.error) as error:
            raise InputError(f"--pattern {quoted(str(template))} cannot be read: {error}") from None

    def _format_pieces(self) -> Iterator[str]:
        """The pieces of the template, in the format of the library `parse`.

        A space matches one or more spaces. Beside a table's bar or key pegs, it also matches none.
        """
        pieces: list[str | Field] = []
        for part in self.template.parts:
            if isinstance(part, str):
                pieces += re.findall(r" +|\||[^ |]+", part)  # runs of spaces, bars, and words
            else:
                pieces.append(part)
        for place, piece in enumerate(pieces):
            if isinstance(piece, Field):
                yield self._format_field(piece)
            elif piece.startswith(" "):
                neighbours = pieces[max(place - 1, 0) : place + 2]
                yield "{:gap}" if any(map(_needs_no_space, neighbours)) else "{:s}"
            else:
                yield escaped(piece)

    def _format_field(self, field: Field) -> str:
        """A field as text in the format of the library `parse`, such as `{guess:our_guess}`.

        Where we match a field by an expression of our own, that is registered in `_types`.
        """
        name = field.role or self._name_for_nameless(field)
        expression = _expression_for(Field(name, field.kind))
        if expression is None:  # `parse` knows this kind itself
            return str(field)
        self._types[f"our_{name}"] = _type_matching(expression)
        return f"{{{name}:our_{name}}}"

    def _name_for_nameless(self, field: Field) -> str:
        """Makes up a name such as "count0" for a field `{:d}` or `{:l}`, which has none; "" for any other
        kind.

        With a name its text is captured, in case it proves to be a part of the score.
        """
        if field.kind not in ("d", "l"):  # as `parse` calls a number and letters
            return ""
        name = f"{NAMELESS_PREFIX}{len(self._nameless_fields)}"
        self._nameless_fields.append(name)
        return name

    def slicer_for(self, outline: str, offset: int) -> Slicer | None:
        """A function that reads every line of one outline by slicing, which is much faster than matching
        each.

        An outline is a line with its digits made 0, so all its lines have their fields at the same positions.
        `offset` is where it starts in the line. Returns None if this pattern does not match it.
        """
        found = self._parser.parse(outline, evaluate_result=False)
        if not found:
            return None
        slices = {}
        for name in (*self.fields, *self._nameless_fields):
            start, end = found.match.span(name)
            slices[name] = slice(offset + start, offset + end)
        usual_slices = [slices.pop(name, _NO_TEXT) for name in _USUAL]
        cut_usual_fields = operator.itemgetter(*usual_slices)  # cuts all of them from a line in one call
        other_slices = list(slices.items())

        def read(text: str) -> LineMatch | None:
            """Cuts the fields out of a line. None if the text in the place of its score is no score."""
            guess, turn, game, exact, near, total, score = cut_usual_fields(text)
            line_score = _line_score(self, exact, near, total, score) if self.has_score else None
            if self.has_score and not line_score:
                return None
            code = _code_in(guess, self.form) if guess else None
            number = int(turn) if turn.isdecimal() and len(turn) < 10 else None
            others = {name: text[span].strip() for name, span in other_slices} if other_slices else _NO_OTHERS
            return LineMatch(self, code, line_score, number, game.strip() or None, others)

        return read


_NO_TEXT = slice(0)
_NO_OTHERS: Mapping[str, str] = {}


def _expression_for(field: Field) -> str | None:
    """Our own regular expression for the text of a field; None where that of `parse` will do."""
    role, kind = field
    if isinstance(kind, CodeForm):
        return kind.expression
    if isinstance(kind, Keys):
        return r"\D*?"  # any text without a digit, which is checked for key pegs later
    if not kind and role in ("exact", "near", "total", "turn"):  # a plain `{exact}` is a number
        return _EXPRESSIONS["d"]
    return _EXPRESSIONS.get(kind) if role and isinstance(kind, str) else None


def _needs_no_space(piece: str | Field) -> bool:
    """Whether the space beside this piece of a template is optional: so it is at a table's bar, and at key
    pegs.
    """
    return piece == "|" or (isinstance(piece, Field) and isinstance(piece.kind, Keys))


@lru_cache(maxsize=20_000)
def _code_in(text: str, form: CodeForm | None) -> Written:
    return form.written(text) if form else read_code_cell(text)


@lru_cache(maxsize=4096)
def _line_score(pattern: Pattern, exact: str, near: str, total: str, score: str) -> LineScore | None:
    """What a line says of a score, from the texts of its fields; None if they are no score."""
    if field := pattern.fields.get("score"):
        score = score.strip()
        is_in_words = field == SCORE_IN_WORDS or (not field.kind and read_words(score))
        return _score_in_words(score) if is_in_words else _score_in_keys(score, field)
    texts = {"exact": exact.strip(), "near": near.strip(), "total": total.strip()}
    try:
        return _score_in_numbers({role: read_number(text) for role, text in texts.items() if text})
    except ValueError:  # no number, or a total beside an unknown one: the line is left unread, and so doubted
        return None


def _score_in_numbers(number_by_role: dict[str, int | None]) -> LineScore:
    """The score of a line, from its numbers under the roles "exact", "near" and "total".

    A single number is kept with its role, in case the other is on the next line. Until then it is taken for a
    whole score of one number.
    """
    if len(number_by_role) == 1:
        [(role, number)] = number_by_role.items()
        return LineScore(WrittenScore(number, None, "lone"), single_number=ScorePart(role, number))
    return whole_score(number_by_role)


def whole_score(number_by_role: Mapping[str, int | None]) -> LineScore:
    """A score from its numbers, under the roles "exact" and "near", or "exact" and "total"."""
    exact, near, total = map(number_by_role.get, ("exact", "near", "total"))
    if "near" in number_by_role:
        score = WrittenScore(exact, near)
        if total is not None:
            require_both_numbers(score, total)
    else:
        score = WrittenScore(exact, total, "total")
    return LineScore(score, shows_a_zero=0 in (exact, near, total))


def _score_in_words(text: str) -> LineScore | None:
    """Reads `1 bull, 2 cows`.

    A single number, as in `2 cows`, is marked, since the next line may add to it.
    """
    score = read_words(text)
    if not score:
        return None
    labelled_numbers = read_counts(text) or ()
    single_number = None
    if len(labelled_numbers) == 1 and re.search(r"\d", text):
        [(meaning, number)] = labelled_numbers
        single_number = ScorePart("near" if meaning == "near" else "exact", number)
    has_a_zero = bool(re.search(r"(?<!\d)0", text))
    return LineScore(score, single_number, shows_a_zero=score.form == "pair" and has_a_zero)


def _score_in_keys(text: str, field: Field) -> LineScore | None:
    """Reads key pegs such as `XXO`; or in a field with no kind, a score in any notation."""
    marks = field.kind.marks if isinstance(field.kind, Keys) else None
    score = read_keys(text, marks) if field.kind else read_score(text)
    if not score:
        return None
    marks = marks or usual_marks(text)
    pegs = key_pegs(text, marks) if marks else None  # as E for exact, N for near, and a dot for a hole
    has_exact_before_near = bool(re.fullmatch(r"E*N*\.*", pegs or ""))
    return LineScore(score, is_in_order=has_exact_before_near, is_blank=not text)


def _type_matching(expression: str) -> Callable[[str], str]:
    """A type for `parse` that matches this expression, and leaves the text as it is."""
    import parse

    converter: Callable[[str], str] = parse.with_pattern(f"(?:{expression})")(lambda text: text)
    return converter


pattern_for = lru_cache(maxsize=2048)(Pattern)


class Patterns:
    """Patterns in the order in which they are tried.

    Matching is slow, and a log has few different lines once their digits are made 0. So each such outline is
    matched once, and gives slicers: functions that cut the fields out of every line with that outline.
    """

    def __init__(self, templates: Iterable[Template]) -> None:
        self.all = [pattern_for(template) for template in dict.fromkeys(templates)]
        self.roles = {role for pattern in self.all for role in pattern.fields}
        # A pattern with digits in its own text, such as `P1: {guess}`, must see the real digits of a line.
        needs_real_digits = any(pattern.has_digits for pattern in self.all)
        self._digits_to_zeros = None if needs_real_digits else _ZEROS
        self._slicers_for = lru_cache(maxsize=20_000)(self._find_slicers)

    def matches(self, text: str) -> list[LineMatch]:
        """What each pattern that fits a line takes from it.

        For speed, patterns are matched against the line with its digits made 0, which is cached. That gives
        functions, the slicers, which cut the real values out.
        """
        outline = text.encode(errors="replace").translate(self._digits_to_zeros)
        slicers = self._slicers_for(outline)
        if slicers is None:  # the line has escapes or the like in its middle, and must be cleaned first
            text = unstamped(text)
            outline = text.encode(errors="replace").translate(self._digits_to_zeros)
            slicers = self._slicers_for(outline) or []
        return [matched for slicer in slicers if (matched := slicer(text))]

    def _find_slicers(self, encoded_outline: bytes) -> list[Slicer] | None:
        """For each pattern that matches an outline, a function that cuts its fields out of the raw line.

        The outline is tried without its timestamp, then as it is, and then without a table's outer bars. The
        list is empty if nothing matches. None means that the line has escapes in its middle, and must be
        cleaned before it can be sliced.
        """
        outline = encoded_outline.decode()
        clean = unstamped(outline)
        for trimmed in dict.fromkeys([clean, outline.strip(), clean.strip("| ")]):
            if trimmed not in outline:
                return None
            offset = outline.rfind(trimmed)
            found = [pattern.slicer_for(trimmed, offset) for pattern in self.all] if trimmed else []
            if slicers := [slicer for slicer in found if slicer]:
                return slicers
        return []


def starting_with(heads: Iterable[Template]) -> Patterns:
    """Patterns for the lines that begin with one of these heads, and go on with any wording."""
    return Patterns(Template((*head.parts, WORDING)) for head in heads)


def require_usable(texts: Iterable[str]) -> None:
    """Refuses the user's patterns, unless together they give a guess and a score."""
    roles = Patterns(map(read_pattern, texts)).roles
    if "guess" not in roles or not roles & {"exact", "score"}:
        raise InputError("--pattern must give {guess}, and {exact} or {score}")


def as_flag(template: Template) -> str:
    return f"--pattern {shlex.quote(printable(str(template)))}"
