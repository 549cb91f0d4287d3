"""What the fields of a pattern hold in one line: a guess, a score, or a whole turn."""

import re
from functools import lru_cache
from typing import NamedTuple

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.logs.cells import read_code_cell, read_number_cells, read_score_cell
from mastermind.logs.events import Played
from mastermind.logs.printed.patterns import SCORE, Pattern, Patterns, Spans
from mastermind.notation.codes import Written
from mastermind.notation.replies import Legend, read_keys, reply_in
from mastermind.notation.scores import WrittenScore
from mastermind.notation.tokens import Form, is_talk


class Said(NamedTuple):
    """What a pattern took from a line."""

    pattern: Pattern
    guess: Written | None
    score: WrittenScore | None  # if it is whole
    fields: dict[str, str]


class Matcher:
    def __init__(self, patterns: Patterns, legend: Legend) -> None:
        self._patterns, self._legend = patterns, legend
        self.pegs = max((form.pegs for form in patterns.forms), default=limits.PEGS)
        self.score = lru_cache(maxsize=4096)(self._score_of)

    def row_in(self, text: str, line: int) -> Played | None:
        """The short way for most lines of most long logs, which need no memory of the lines before."""
        text, matches = self._patterns.matching(text)
        if not (matches and matches[0][0].is_a_row):
            return None
        pattern, at = matches[0]
        if not (score := _small_pair(text[at["exact"]], text[at["near"]])):
            return None
        row = code_in(text[at["guess"]], pattern.form), score
        number = turn_number(text[at["turn"]]) if "turn" in at else None
        return Played(row, line, number, text[at["game"]] if "game" in at else None, None, pattern.text)

    def readings(self, text: str) -> list[Said]:
        text, matches = self._patterns.matching(text)
        return [said for pattern, spans in matches if (said := self._reading(pattern, spans, text))]

    def _reading(self, pattern: Pattern, spans: Spans, text: str) -> Said | None:
        fields = {name: text[span].strip() for name, span in spans.items()}
        code = fields.get("guess") or fields.get("secret", "")
        if pattern.form and not code.isdecimal() and _is_no_code(code, is_secret="guess" not in fields):
            return None
        guess = code_in(fields["guess"], pattern.form) if "guess" in fields else None
        if not pattern.has_score:
            return Said(pattern, guess, None, fields)
        if fields.get("score") == "" and guess and not text[spans["guess"].stop :].strip():
            return None  # no place for key pegs was printed
        if self._patterns.forms and len(fields.get("exact", "")) > 2:
            return None  # a code, after the prompt that also asks for scores
        try:
            score, is_whole = self.score(pattern.types.get("score"), *map(fields.get, SCORE))
        except InputError:
            if self._patterns.forms:
                return None
            raise
        return Said(pattern, guess, score if is_whole else None, fields)

    def _score_of(
        self, kind: str | None, exact: str | None, near: str | None, total: str | None, text: str | None
    ) -> tuple[WrittenScore | None, bool]:
        """The score in some fields, and whether nothing more can belong to it."""
        if text is None:
            is_whole = exact is not None and (near, total) != (None, None)
            if "near" in self._patterns.fields and not self._patterns.forms and total is None:
                exact, near = exact or "0", near or "0"  # a number that is not printed is 0
            score = read_number_cells(exact or "", near or total or "")
            if score == (None, None, "lone"):
                raise InputError("this turn has no score")
            return (score._replace(form="total") if total and not near else score), is_whole
        reply = reply_in(text, self.pegs, self._legend)
        if kind == "keys" and (keys := read_keys(text, self.pegs, self._legend)):
            return keys, True
        if kind == "words" and reply.kind == "words" and _is_all_of(text, reply.fields):
            return reply.score, not reply.is_half
        if kind in ("keys", "words"):
            raise InputError(f"cannot read the score {quoted(text)}")
        return reply.score or read_score_cell(text), True


@lru_cache(maxsize=1024)
def _small_pair(exact: str, near: str) -> WrittenScore | None:
    is_small = re.fullmatch(r"[0-9]{1,2} [0-9]{1,2}", f"{exact} {near}")
    return WrittenScore(int(exact), int(near)) if is_small else None


@lru_cache(maxsize=1024)
def turn_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


@lru_cache(maxsize=20_000)
def code_in(text: str, form: Form | None) -> Written:
    return form.written(text) if form else read_code_cell(text)


@lru_cache(maxsize=20_000)
def _is_no_code(text: str, is_secret: bool) -> bool:
    """A word of the game's talk, or the mask over a secret."""
    return any(map(is_talk, re.findall(r"\w\w+", text))) or (is_secret and set(text.upper()) == {"X"})


def _is_all_of(text: str, fields: tuple[tuple[tuple[int, int], str], ...]) -> bool:
    """Whether a reply leaves no word of its text over."""
    return fields[0][1] == "score:words" and not re.search(
        r"\w", text[: fields[0][0][0]] + text[fields[0][0][1] :]
    )
