"""The ways in which a row says that its guess was invalid, and so got no score."""

import re
from collections.abc import Sequence

from mastermind.logs.header import Header

_INVALID = re.compile(
    r"(?i)\W*(?:invalid|illegal|malformed|rejected|(?:format|parse)[ _](?:error|failure))(?![a-z])"
    r"|\W*-\d+(?:\W+-\d+|\W+0)?\W*$"  # -1, (-1,-1) or (-1,0); but (1,-3) is a faulty scorer's answer
)
_NO_ERROR = re.compile(r"(?i)\W*(?:none|null|nan|n/a|false|no|ok|0|\d*\.\d+)?\W*")  # in a column "error"


class Validity:
    """The columns of one table that may mark a guess as invalid."""

    def __init__(self, header: Header) -> None:
        self._valid_flags = header.columns_named("valid", "is_valid", "legal")
        self._invalid_flags = header.columns_named("invalid", "is_invalid")
        self._errors = header.columns_named("error", "errors")
        self._statuses = header.columns_named("status", "result", "outcome")
        self._scores = [
            header.column_of[field] for field in ("exact", "near", "score") if field in header.column_of
        ]
        # The columns that the score is read from: exact and near, or else the first that there is.
        self._main_score = self._scores[:2] if "near" in header.column_of else self._scores[:1]
        self.has_own_columns = bool(self._valid_flags or self._invalid_flags or self._errors)

    def marks_invalid(self, cells: Sequence[str]) -> bool:
        """Whether a flag, an error, a negative score or a word such as "invalid" marks the row."""
        if any(cells[column].strip().lower() in ("false", "no", "0") for column in self._valid_flags):
            return True
        if any(cells[column].strip().lower() in ("true", "yes", "1") for column in self._invalid_flags):
            return True
        if not all(_NO_ERROR.fullmatch(cells[column]) for column in self._errors):
            return True
        # A negative score is judged as a whole, since (-1,-1) marks a guess, while (1,-3) is a scorer's bug.
        if _INVALID.match(",".join(cells[column] for column in self._main_score)):
            return True
        # Then each cell is searched by itself, but only for a word.
        words = [cells[column] for column in (*self._scores, *self._statuses) if "-" not in cells[column]]
        return any(map(_INVALID.match, words))

    def has_blank_score(self, cells: Sequence[str]) -> bool:
        return not any(cells[column].strip(" _") for column in self._scores)
