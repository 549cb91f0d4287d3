"""Some lines of a file: what they state, and the forms of code that are worth a trial."""

import re
from collections import Counter
from contextlib import suppress
from functools import cached_property

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Settings
from mastermind.logs.printed.marks import forms_in, marks_in
from mastermind.logs.printed.reader import Lines
from mastermind.logs.printed.statements import legend_in, stated_in, unwrapped
from mastermind.notation import vocabulary as words
from mastermind.notation.lines import unstamped
from mastermind.notation.replies import Legend, reply_in
from mastermind.notation.tokens import ALPHABETS, Form
from mastermind.notation.vocabulary import says

_SHORT = 12  # lines, which are all looked at closely
_ROW = (  # two small numbers, one at the end, or key pegs
    r"(?<![\w.])\d\d?[a-z]?\W{1,3}(?:[^\W\d]+\W{1,3}){0,3}\d\d?(?![\d.]?\d)"
    r"|(?<![\w.-])\d\d?(?: [a-z]+){0,2}\W?$"
    r"|(?:^|[\s\[(,])(?:[-xobwrc*+#.?]+|[^\x00-\u24ff]+[·•]*)[]) |,]*$"
)
_PROGRAM_OR_PROSE = (
    rf"(?<!guess)(?<!score)(?<=\w)\(\S|^>>>|^[\w.]+ = |\b(?:(?!(?:{words.COLOR})\b)[a-z]{{2,}},? ){{7}}"
)
LOOSE = ("characters", "words")  # alphabets in which any word is a code


class Sample:
    def __init__(self, lines: Lines, known: Settings, legend: Legend | None = None) -> None:
        self.lines = list(lines)
        self.texts = {
            line: unstamped(text) for line, text in unwrapped(self.lines) if len(text) <= limits.TURN_TEXT
        }
        self.legend = legend if legend and legend != Legend() else legend_in(self.texts.values())
        self.known, self.lengths = known, set[int]()
        for text in self.texts.values():
            with suppress(InputError):
                stated = stated_in(text.lstrip("# ")) or Settings()
                self.known, self.lengths = self.known.over(stated), self.lengths | {stated.pegs or 0}

    def without_text(self) -> "Sample":
        """Only the lines that are too long to be looked at."""
        kept = [(line, text) for line, text in self.lines if len(text) > limits.TURN_TEXT]
        return Sample(kept, self.known, self.legend)

    @cached_property
    def scenes(self) -> list[list[str]]:
        """Each line that may hold a guess, with the next three. This spares most text any closer look.

        A score is told in the game's words, or stands in a row. Rows count only where several are alike.
        """
        texts = [text for text in self.texts.values() if text]
        shapes = [_row_shape(text) for text in texts]
        alike = Counter(shapes)
        rows = [shape is not None and alike[shape] > 1 for shape in shapes]
        takes_rows = len(texts) <= 8 + 6 * sum(rows) or any(says(text, words.GAME) for text in texts)
        scored = [
            (takes_rows and is_row) or says(text, words.TOLD_SCORE) for text, is_row in zip(texts, rows)
        ]
        is_short = len(texts) <= _SHORT
        return [
            texts[at : at + 4] for at in range(len(texts)) if is_short or any(scored[max(at - 1, 0) : at + 4])
        ]

    def forms(self) -> list[Form]:
        """The forms of the codes that something like a score follows, the commonest first."""
        votes: Counter[Form] = Counter()
        for scene in self.scenes:
            if len(self.lines) == 1 or any(map(_may_hold_score, scene)):
                votes.update(form for form in set(forms_in(scene[0], self.known)) if marks_in(scene[0], form))
        # Words are everywhere, so they are codes only in a text that is mostly turns.
        is_sparse = len(self.texts) > _SHORT + 4 * len(self.scenes)
        forms = [form for form in votes if not (is_sparse and form.alphabet in LOOSE)]
        return sorted(
            forms, key=lambda form: (-votes[form], list(ALPHABETS).index(form.alphabet), -form.pegs)
        )


def _row_shape(text: str) -> str | None:
    """The punctuation of a short line that ends as a score does."""
    is_row = len(text) < 250 and says(text[-40:], _ROW) and not says(text, _PROGRAM_OR_PROSE)
    return re.sub(r"[\w\s*+#.-]+|[^\x00-\x7f]+", "", text) if is_row else None


def _may_hold_score(text: str) -> bool:
    reply = reply_in(text, limits.PEGS)
    return bool(reply.score or reply.doubt) or says(
        text, rf"(?<!\w)[^\w\s]+$|\b[xobwr]+\W*$|{words.GAME}|{words.WIN}"
    )
