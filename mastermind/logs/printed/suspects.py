"""Why a line that no turn used may matter: it holds a code or a score, or speaks of the board or the code."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from mastermind.game import Settings
from mastermind.game.palette import fold
from mastermind.logs.events import Played, is_win
from mastermind.logs.printed.forms import Form, runs_in
from mastermind.logs.printed.patterns import Patterns
from mastermind.logs.printed.prose import Rules, rules_in
from mastermind.logs.printed.reader import Reading
from mastermind.logs.printed.shapes import STEM
from mastermind.logs.printed.statements import NOUN
from mastermind.logs.records import Row
from mastermind.notation.codes import HOLES, Written, same_code, spell_out
from mastermind.notation.conditions import begins_as_a_condition
from mastermind.notation.labels import mentions_in
from mastermind.notation.scores import read_words, scores_in

Numbers = tuple[int, int]

_EXAMPLE = re.compile(r"(?i)\b(?:e\.?g|ex|example|like|such as)\W*$")
_PAIR = re.compile(  # in a short line, or at the end of any
    r"(?<![\w.])(?<!\d{4}[-/])(\d\d?)[^\w.]{1,3}(\d\d?)(?![\w.]|[-/]\d{4})(?=\W*(?:\w+\W*){0,2}$)"
)
_PART = re.compile(r"\W*(?:\w+\W+){0,2}-?\d+\W*|\W*\d+(?:\W+\w+){1,2}\W*")
_OF_THE_BOARD = re.compile(  # what is left of a sentence that only describes the board
    rf"(?i)(?:[\W_]|\b(?:{NOUN}|the|a|secret|is|are|has|consists|of|long|each|with|and|from|can|may|must|be"
    r"|all|digits?|pegs?|letters|\d+|three|four|five|six)\b)*"
)


class Suspects:
    def __init__(self, reading: Reading, sample: Sequence[Played]) -> None:
        patterns = Patterns(reading.patterns)
        self.symbols = frozenset(fold(peg) for turn in sample for peg in spell_out(turn.row[0])) - set(HOLES)
        self._forms, self._marks, self._is_told = patterns.forms, reading.marks, reading.is_told
        self.winner = next((turn.row[0] for turn in sample if is_win(turn.row)), None)
        self._is_won = is_win(sample[-1].row)  # then no further clue can matter
        self._is_bare = "exact" in patterns.fields
        self._order = ["exact", "near"] if patterns.fields & {"near", "total"} else ["exact"]
        self._has_seen_order, self._previous = False, ""
        self.codes_in = lru_cache(maxsize=4096)(self._codes_in)
        self.shape = lru_cache(maxsize=4096)(self._shape)
        self._alone = lru_cache(maxsize=4096)(self._on_its_own)

    def _spans(self, text: str) -> Iterator[tuple[Form, int, int]]:
        """A longer row of pegs counts too, unless they all differ, as in a list of the colours."""
        for form in self._forms:
            for run in runs_in(text, form.alphabet):
                pegs = [text[slice(*span)] for span in run.pegs]
                is_code = len(pegs) == form.pegs or (run.gap and form.pegs < len(pegs) > len(set(pegs)))
                if is_code and set(pegs) != {"X"} and not _EXAMPLE.search(text, 0, run.span[0]):
                    yield form, run.span[0], run.pegs[form.pegs - 1][1]

    def _codes_in(self, text: str) -> list[Written]:
        return [form.written(text[start:end]) for form, start, end in dict.fromkeys(self._spans(text))]

    def _without_values(self, text: str) -> str:
        for start, end in [*(span[1:] for span in self._spans(text)), *scores_in(text)]:
            text = text[:start] + "0" * (end - start) + text[end:]
        return text

    def _shape(self, text: str) -> str:
        stems = re.sub(rf"([^\W\d]{{{STEM}}})[^\W\d]+", r"\1", self._without_values(text).lower())
        return re.sub(r"\d+(?:[.,]\d+)?", "0", stems)

    def numbers_in(self, text: str) -> list[str]:
        """But for times."""
        plain = re.sub(r"(?<=\d),(?=\d{3}\b)", "", self._without_values(text))
        return [number for number in re.findall(r"\d+(?:[.:]\d+)*", plain) if number.isdecimal()]

    def examine(
        self, text: str, beside: Sequence[Row], secret: Written | None
    ) -> tuple[Settings, str | None]:
        """What a line says of the board, and why it may matter."""
        runs_on = text[:1].islower() and self._previous[-1:].isalpha()
        self._previous = f"{self._previous[-200:]} {text}" if runs_on else text
        board, scores, why = self._alone(text)
        known = [*(guess for guess, _ in beside), secret or ()]
        if not all(any(same_code(code, other) for other in known) for code in self.codes_in(text)):
            return board, "holds a code that no turn uses"
        if not scores <= {(score.exact or 0, score.near or 0) for _, score in beside}:
            return board, "holds a score that no turn uses"
        if scores or secret:
            return board, None
        return board, why or ("may say what the scores mean" if self._is_a_legend(self._previous) else None)

    def _on_its_own(self, text: str) -> tuple[Settings, set[Numbers], str | None]:
        board, rest, is_unclear = (
            rules_in(text, self._forms[0], self.symbols) if self._forms else Rules(Settings(), text)
        )
        kinds = {mention.is_name for mention in mentions_in(text)}
        scores = set() if len(kinds) == 2 else self._scores_in(text, rest)  # a legend has names and meanings
        if is_unclear:
            return board, scores, "may state the board"
        if True in kinds and _PART.fullmatch(text):
            return board, scores, "may be a part of a score"
        is_a_clue = not self._is_won and begins_as_a_condition(text) and not _OF_THE_BOARD.fullmatch(rest)
        return board, scores, "may be a clue" if is_a_clue and not board.colors else None

    def _scores_in(self, text: str, rest: str) -> set[Numbers]:
        worded = filter(None, (read_words(text[slice(*span)]) for span in scores_in(text)))
        scores = {(score.exact or 0, score.near or 0) for score in worded}
        if self._is_bare and not scores:
            pegs = max((form.pegs for form in self._forms), default=9)
            pairs = (
                (int(pair[1]), int(pair[2]))
                for pair in _PAIR.finditer(re.sub("000+", "", self._without_values(rest)))
            )
            return {pair for pair in pairs if sum(pair) <= pegs}
        return scores

    def _is_a_legend(self, text: str) -> bool:
        """One is harmless if each name in it stands beside the meaning that the reading gives it."""
        if self._is_told:
            return False
        mentions = mentions_in(text, self._marks or ())
        lists_colors = re.search(r"(?i)\bblue\b", text)  # then black and white are pegs
        names = list(dict.fromkeys(each.meaning for each in mentions if each.is_name and not lists_colors))
        meanings = list(dict.fromkeys(each.meaning for each in mentions if not each.is_name))
        defines = meanings or (len(names) > 1 and re.search(r"(?i)\b(?:right|correct|wrong)\b", text))
        if names and defines and names != meanings:
            return True
        if self._marks and not meanings and names != [each.meaning for each in mentions_in(text)]:
            marks = "|".join(map(re.escape, self._marks))
            return bool(
                re.search(
                    rf"""(?i)(?<![^\s(])(?:(?:{marks}) *(?:[=:]|-+>? ) *\w|['"](?:{marks})['"])""", text
                )
            )
        if self._is_bare and not self._has_seen_order and (meanings or len(names) > 1):
            self._has_seen_order = True
            told = meanings or names
            return told != self._order and (told != ["exact"] or bool(re.search(r"(?i)\bsecond\b", text)))
        return False
