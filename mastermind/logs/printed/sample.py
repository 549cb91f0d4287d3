"""Settling how a log is to be read, on some of its lines: as told, as taught, by a header or by inference."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Settings
from mastermind.game.palette import fold
from mastermind.logs.columns import header_in
from mastermind.logs.events import doubt
from mastermind.logs.printed.examples import learn, read_example
from mastermind.logs.printed.forms import ALPHABETS, ANY_SPACE, CLOSED, OPEN, Form, Spelling, spellings_in
from mastermind.logs.printed.inference import infer
from mastermind.logs.printed.patterns import Patterns
from mastermind.logs.printed.reader import Reading, turns_of
from mastermind.logs.printed.shapes import Cutter
from mastermind.logs.printed.statements import told_in
from mastermind.logs.records import ReadOptions
from mastermind.notation.codes import folded
from mastermind.notation.fields import field_of
from mastermind.notation.keys import Marks
from mastermind.notation.labels import mentions_in
from mastermind.notation.lines import unstamped
from mastermind.notation.scores import scores_in

_SPELLINGS = 12  # that are tried, of the commonest
_MARK = re.compile(
    r"""(?<![^\s(])['"]?([^\w\s'"(),:=|]|[A-Zxo])\ufe0f?['"]?"""
    r"""(?: *[=:] *| +(?:-+>?|means) +|  +|(?<![\x00-\x7f]) |(?<=[?']) )"""
)


class Sample:
    def __init__(self, lines: Iterable[tuple[int, str]], known: Settings) -> None:
        self.lines = [(line, unstamped(text)) for line, text in lines if len(text) <= limits.TURN_TEXT]
        self.known, self._has_headings = known, False
        self._texts: list[tuple[int, str]] = []  # that are no statements, and so may be turns
        for line, text in self.lines:
            with suppress(InputError):
                told = told_in(text)
                self._has_headings |= told.heading is not None
                self.known = self.known.over(told.board or self.known)
                self._texts += [(line, text)] if told.rest and not told.secret else []

    def reading(self, options: ReadOptions) -> Reading | None:
        if options.patterns:
            found: Reading | None = self._typed(options.patterns)
        elif options.examples:
            examples = list(map(read_example, options.examples))
            found = learn(self._texts, self._cutters(list(ALPHABETS), None), examples)
            found = found or (Reading(options.learnt, is_told=True) if options.learnt else None)
        else:
            found = self._by_header() or self._inferred()
        return self._with_other_lengths(found) if found and self._has_headings else found

    def _count(self, reading: Reading | None) -> int:
        return len(turns_of(reading, self.lines)) if reading else 0

    def _cutters(self, alphabets: Sequence[str], most: int | None = _SPELLINGS) -> list[Cutter]:
        """The plainest come first, and so win a tie."""
        texts, marks = [text for _, text in self._texts], self._legend()
        found = spellings_in(texts, alphabets, self.known.pegs) or spellings_in(texts, alphabets, None)
        spellings = [spelling for spelling, _ in found.most_common(most)]
        spellings.sort(
            key=lambda each: (alphabets.index(each.form.alphabet), each.gap == ANY_SPACE, -each.form.pegs)
        )
        return [Cutter(spelling, marks) for spelling in spellings]

    def _legend(self) -> Marks | None:
        """From `O = right place, X = wrong place`."""
        marks: dict[str, str] = {}
        for _, text in self._texts:
            _, *parts = _MARK.split(text)
            for mark, words in zip(parts[::2], parts[1::2]):
                if len(meanings := [each.meaning for each in mentions_in(words) if not each.is_name]) == 1:
                    marks.setdefault(meanings[0], mark.lower())
        return (marks["exact"], marks["near"]) if len(set(marks.values())) == 2 else None

    def _inferred(self) -> Reading | None:
        """Where pegs of the known kinds give few turns, any word may be a peg."""
        best, colors = infer(self._texts, self._cutters(CLOSED), bool(self.known.pegs)), self.known.colors
        count, has_digits = self._count(best), bool(best and "digits}" in best.patterns[0])
        scored = sum(bool(scores_in(text) or re.search(r"\d\W+\d\W*$", text)) for _, text in self._texts)
        if 2 * count < len(self._texts) and (colors or (not has_digits and 8 * scored >= len(self._texts))):
            cutters = self._cutters(OPEN, None if colors else _SPELLINGS)
            other = infer(
                self._texts, [each for each in cutters if self._may_spell(each.spelling)], bool(colors)
            )
            best = other if self._count(other) > (count if colors else 2 * count) else best
        return best and self._under_its_header(best)

    def _may_spell(self, spelling: Spelling) -> bool:
        """Where the colours are stated, they say what is a code."""
        colors = set(map(fold, self.known.colors or ()))
        codes = (text[slice(*span)] for _, text in self._texts for span in spelling.codes_in(text))
        return not colors or any(set(folded(spelling.form.written(code))) <= colors for code in codes)

    def _under_its_header(self, reading: Reading) -> Reading:
        """Cells that head bare numbers may give their order, in words that are not known."""
        first = min((turn.line or 0 for turn in turns_of(reading, self.lines)), default=0)
        above = [(line, text) for line, text in self._texts if line < first]
        if not above or not re.fullmatch(r"(?:\{[^}]*}|\W)*\{near:d}(?:\{[^}]*}|\W)*", reading.patterns[0]):
            return reading
        line, text = above[-1]
        cells = [cell for cell in re.split(r"\s*[|;,\t]\s*|\s{2,}", text) if cell]
        named = [each.meaning for each in mentions_in(text)] or [
            field_of(word) or "" for word in text.split()
        ]
        order = [meaning for meaning in dict.fromkeys(named) if meaning in ("exact", "near", "total")]
        if order[:2] == ["exact", "near"] or (len(cells) < 3 and len(order) < 2):
            return reading
        return reading._replace(doubts=(doubt(line, text, "may say which number is exact"), *reading.doubts))

    def _by_header(self) -> Reading | None:
        """A table that is drawn in text is read by the names of its columns."""
        for text in (text.strip("| ") for _, text in self._texts):
            for columns in filter(None, map(header_in, dict.fromkeys([text, text.removeprefix("# ")]))):
                row = (" | " if "|" in text else " ").join(columns.as_fields())
                rows = [row, re.sub(r"(?:[ |]+\{})+$", "", row)]  # its last cells may be empty
                if row and self._count(reading := self._typed(list(dict.fromkeys(rows)))):
                    return reading
        return None

    def _typed(self, patterns: Sequence[str]) -> Reading:
        """A `{guess}` without a type gets the form under which most turns are read."""
        forms = dict.fromkeys(cutter.spelling.form for cutter in self._cutters(CLOSED))
        typed = [
            tuple(re.sub(r"\{(guess|secret)}", rf"{{\1:{form}}}", text) for text in patterns)
            for form in forms
        ]
        is_told = any(re.search(r"\{exact|keys=", text) for text in patterns)

        def worth(reading: Reading) -> tuple[int, int]:
            scores = [turn.row[1] for turn in turns_of(reading, self.lines)]
            return len(scores), sum(score.form != "lone" for score in scores)

        return max(
            (Reading(texts, is_told=is_told) for texts in dict.fromkeys([*typed, tuple(patterns)])), key=worth
        )

    def _with_other_lengths(self, reading: Reading) -> Reading:
        """Games under their own headings may differ in length."""
        usual = [text for text in reading.patterns if text not in reading.odd]
        for form in Patterns(usual).forms[:1]:
            spellings = spellings_in((text for _, text in self._texts), [form.alphabet], None)
            for other in sorted({Form(each.form.pegs, form.alphabet) for each in spellings} - {form}):
                more = (text.replace(f":{form}}}", f":{other}}}") for text in usual)
                wider = reading._replace(patterns=tuple(dict.fromkeys([*reading.patterns, *more])))
                reading = max(reading, wider, key=self._count)
        return reading
