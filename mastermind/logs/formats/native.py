"""The native format: Prolog facts."""

import operator
import re
from collections.abc import Iterator
from functools import lru_cache

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.game.codelist import code_list
from mastermind.logs.events import (
    Event,
    FreeText,
    Labels,
    Passed,
    Played,
    Revealed,
    SideCondition,
    Start,
    Statement,
    Turns,
    fault,
)
from mastermind.logs.records import Diagnostic, ReadOptions, Row, UnreadableFile
from mastermind.logs.source import Source
from mastermind.notation.fields import LABELS
from mastermind.notation.scores import read_score
from mastermind.prolog.game.conversions import SETTING_NAMES, code_of, setting_of, written_score
from mastermind.prolog.game.givens import given_text
from mastermind.prolog.parser import TermError, Unfinished, read_terms
from mastermind.prolog.terms import Struct, Term, compound, conjunction, items_of
from mastermind.prolog.writer import Writer, cited, show_term

VERSIONS = (1, 2, 3, 4)  # which add side conditions, who played, and a list of codes

_NAMES = "|".join(["mastermind_transcript", "game", "secret", "turn", "guess", "clue", *SETTING_NAMES])
_FACT = re.compile(rf"(?:\?-)?\s*(?:{_NAMES}|given)\(")
_PLAIN_TURN = re.compile(r"turn\(\[([a-z0-9]+(?:,[a-z0-9]+)*)], ?(\(\d,[\d_]\))\)\.")
_PLAIN_GAME = re.compile(r"game\((\w+)\)\.")
_EDITS = ("undo", "fix", "drop", "restart", "load")
_QUESTIONS = ("consistent", "count", "score", "why_not", "=", "\\=", ":-")


def is_fact(line: str) -> bool:
    """A side condition alone does not make a file Prolog: it may stand among printed clues."""
    if line.lstrip().startswith("given("):
        return bool(re.search(rf"\)\.\s+(?:{_NAMES})\(", line))
    return bool(_FACT.match(line)) and not re.match(r"\w+\(s\)", line)


def read_facts(source: Source, options: ReadOptions) -> Iterator[Event | FreeText]:
    reader = _Reader()
    is_session = any(map(operator.methodcaller("startswith", "?- "), source))
    plain = Turns([], [])
    for line, text in enumerate(source, 1):
        # Nearly every line of a large file has one of two plain forms, which need no parser.
        if (
            reader.is_ready
            and len(text) < 200
            and (row := _plain_turn(text))
            and len(plain.rows) <= limits.TURNS
        ):
            plain.rows.append(row)
            plain.lines.append(line)
            continue
        if plain.rows:
            yield plain
            plain = Turns([], [])
        if reader.is_ready and (found := _PLAIN_GAME.fullmatch(text)):
            yield from reader.start(found[1], line)
        elif is_session and text.startswith("?- "):
            yield from reader.read(text[3:], line)
        elif (
            not is_session or reader.is_inside_term or _FACT.match(text)
        ):  # in a session, the rest are answers
            yield from reader.read(text, line)
    yield plain
    yield from reader.finish()


@lru_cache(maxsize=100_000)
def _plain_turn(text: str) -> Row | None:
    found = _PLAIN_TURN.fullmatch(text)
    score = found and read_score(found[2])
    return (tuple(found[1].split(",")), score) if found and score else None


class _Reader:
    def __init__(self) -> None:
        self.is_ready = False  # in a game, between terms, and with no guess that waits for its score
        self._stated = Settings()  # before the first game, for all
        self._in_game = self._is_named = False
        self._labels: dict[str, str] = {}  # of this game
        self._lines: list[str] = []
        self._first_line = self._size = self._retry_at = 0
        self._guess: tuple[Term, int] | None = None

    @property
    def is_inside_term(self) -> bool:
        return bool(self._lines or self._guess)

    def start(self, name: str | None, line: int) -> Iterator[Event]:
        self._in_game, self._is_named = True, name is not None
        if self._labels:
            self._labels = {}
            yield Labels({})
        yield Start(line, name, self._stated)

    def read(self, text: str, line: int) -> Iterator[Event | FreeText]:
        if self._lines and _FACT.match(text) and not self._in_comment():
            yield from self._parse(more_follows=False)  # the term above was never closed
        if not self._lines:
            self._first_line = line
        self._lines.append(f"{text}\n")
        self._size += len(text) + 1
        # A long term is parsed again only when it has doubled, which keeps the time linear.
        if self._size >= self._retry_at or self._size < 2000:
            yield from self._parse(more_follows=self._size <= limits.LINE)
        self.is_ready = self._in_game and not self.is_inside_term

    def finish(self) -> Iterator[Event | FreeText]:
        if self._lines:
            yield from self._parse(more_follows=False)
        yield from self._unscored(is_last=True)

    def _in_comment(self) -> bool:
        last = next((line for line in reversed(self._lines) if "/*" in line or "*/" in line), "")
        return last.rfind("/*") > last.rfind("*/")

    def _parse(self, more_follows: bool) -> Iterator[Event | FreeText]:
        text, sentences, error = "".join(self._lines), [], None
        try:
            for sentence in read_terms(re.sub(r"(?m)^\|:", "  ", text)):
                sentences.append(sentence)
        except TermError as caught:
            if (
                isinstance(caught, Unfinished)
                and more_follows
                and not re.match(r"\s*[-=#/*~+]{1,}(?<!/\*)(\s|$)", text)
            ):
                self._retry_at = 2 * self._size
                return
            error = caught
        self._lines, self._size, self._retry_at = [], 0, 0
        line, counted = self._first_line, 0
        for term, offset, *_ in sentences:
            line, counted = line + text.count("\n", counted, offset), offset
            try:
                yield from self._fact(term, line)
            except InputError as problem:
                yield from self._in_a_game(fault(line, str(problem)), line)
        if error:
            yield from self._not_prolog(text, error, is_alone=not sentences)

    def _in_a_game(self, event: Event | FreeText, line: int) -> Iterator[Event | FreeText]:
        if not self._in_game:
            yield from self.start(None, line)
        yield event

    def _not_prolog(self, text: str, error: TermError, is_alone: bool) -> Iterator[Event | FreeText]:
        line = self._first_line + text.count("\n", 0, error.at)
        is_text = is_alone and not re.search(r"\w\(|/\*|\n.", text)
        if is_text and re.match(r"\W*(\d{3}|\w+,\w+,)", text):
            yield from self._in_a_game(FreeText([text.strip()], line, "turn"), line)
        elif not is_text:
            shown = quoted(text.split("\n")[line - self._first_line])
            yield from self._in_a_game(fault(line, f"{error}, in {shown}", "syntax-error"), line)
        elif not text.startswith("#"):
            yield FreeText([text.strip()], line, "aside" if self._in_game else "title")

    def _fact(self, term: Term, line: int) -> Iterator[Event | FreeText]:
        if self._guess and (term.name == "," if isinstance(term, Struct) else isinstance(term, int)):
            (guess, line), self._guess = self._guess, None
            term = compound("turn", guess, term)
        yield from self._unscored(is_last=isinstance(term, Struct) and term.name in ("game", "secret"))
        match term:
            case Struct("turn" | "guess" | "clue", (guess, *numbers)) if 1 <= len(numbers) <= 2:
                yield from self._in_a_game(
                    Played((code_of(guess), written_score(conjunction(numbers))), line), line
                )
            case Struct("given", (pattern, goal)):
                yield from self._in_a_game(SideCondition(line, given_text(pattern, goal)), line)
            case Struct("secret", (code,)):
                yield from self._in_a_game(Revealed(line, code_of(code)), line)
            case Struct(":-", (Struct("use_module", (Struct("library", ("clpfd",)),)),)):
                pass  # for SWI-Prolog, which needs its operators
            case Struct("[|]", _):
                self._guess = term, line
            case Struct("game", (name,)):
                yield from self.start(Writer(atom=None, is_source=True)(name), line)
            case Struct(kind, (str() | int() as label,)) if kind in LABELS:
                self._labels = {**self._labels, kind: str(label)}
                yield from self._in_a_game(Labels(self._labels, are_for_this_game=True), line)
            case Struct("mastermind_transcript", (version,)):
                if version not in VERSIONS:
                    raise UnreadableFile(f"format {cited(version)} needs a newer mastermind", line)
                if self._in_game:  # files were joined end to end
                    self._stated, self._in_game, self._is_named = Settings(), False, False
            case Struct(name, (value,)) if name in SETTING_NAMES:
                yield from self._setting(name, value, line)
            case _:
                yield _other(term, line)

    def _setting(self, name: str, value: Term, line: int) -> Iterator[Event | FreeText]:
        try:
            setting = setting_of(name, value)
        except InputError as error:
            if not self._is_named:  # every later game would be judged on the wrong board
                raise UnreadableFile(str(error), line, "bad-board") from error
            yield fault(line, str(error), "bad-board")
            return
        if (
            setting.code_list and self._stated.code_list and not self._in_game
        ):  # a long list takes several facts
            setting = Settings.listing(code_list(self._stated.code_list | setting.code_list))
        if not self._is_named:
            self._stated = setting.over(self._stated)
        if self._in_game:
            yield Statement(line, setting)

    def _unscored(self, is_last: bool) -> Iterator[Event | FreeText]:
        if self._guess:
            (guess, line), self._guess = self._guess, None
            message = f"the guess {cited(guess)} has no score"
            is_harmless = is_last and self._in_game
            yield from self._in_a_game(
                Diagnostic("unscored-guess", "warning", line, message)
                if is_harmless
                else fault(line, message),
                line,
            )


def _other(term: Term, line: int) -> Passed:
    name, arguments = (term.name, term.args) if isinstance(term, Struct) else (term, ())
    text = show_term(term)
    if name in _EDITS:
        raise InputError(f"{quoted(text)} edits a game at the toplevel: save(File) writes the result")
    holds_code = any(items_of(argument) for argument in arguments) and name not in _QUESTIONS
    holds_turn = name == ":-" and len(arguments) == 2 and _FACT.match(text)
    if (
        name == ","
        or (_FACT.match(text) and name != ":-")
        or holds_code
        or holds_turn
        or isinstance(term, int)
    ):
        raise InputError(f"{quoted(text)} is no fact of a transcript, such as turn([1,1,2,2],(1,0))")
    return Passed(line, text)
