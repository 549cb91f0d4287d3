"""The native format: Prolog facts."""

import re
from collections.abc import Iterator
from functools import lru_cache

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs.records import Diagnostic, ReadOptions, Record, Row, UnreadableFile
from mastermind.logs.source import Source
from mastermind.notation.lines import tidy
from mastermind.notation.scores import read_score
from mastermind.notation.turns import read_turn, resembles_turn
from mastermind.prolog.facts import SETTING_NAMES, code_of, setting_of, text_of, written_score
from mastermind.prolog.givens import given_text
from mastermind.prolog.reader import TermError, Unfinished, read_terms
from mastermind.prolog.terms import CELL, Struct, Term
from mastermind.prolog.writer import show_term

VERSIONS = (1, 2)  # the second has side conditions

_NAMES = "|".join(
    ["mastermind_transcript", "game", "secret", "turn", "guess", "clue", "given", *SETTING_NAMES]
)
_FACT = re.compile(rf"(?:\?-)?\s*(?:{_NAMES})\(")
_PLAIN_TURN = re.compile(r"turn\(\[([a-z0-9]+(?:,[a-z0-9]+)*)], ?(\(\d,[\d_]\))\)\.\n?")
_PLAIN_GAME = re.compile(r"game\((\w+)\)\.\n?")
_EDITS = ("undo", "fix", "drop", "restart", "load")


def is_prolog(source: Source) -> bool:
    facts = [line for line in source.head if _FACT.match(line)]
    return any(not line.startswith("given(") for line in facts) or (bool(facts) and facts == source.head)


def read_prolog(source: Source, options: ReadOptions) -> Iterator[Record]:
    reader = _Reader(options)
    session = any(line.startswith("?- ") for line in source.head)
    for line, text in enumerate(source, 1):
        # Nearly every line of a large file has one of two plain forms, which need no parser.
        if not reader.busy and len(text) < 200 and (row := _plain_turn(text)):
            reader.game.add(row, line)
        elif not reader.busy and (found := _PLAIN_GAME.fullmatch(text)):
            reader.begin(found[1], line)
        elif session and text.startswith("?- "):
            reader.read(text[3:], line)
        elif not session or reader.busy or _FACT.match(text):  # in a session, the rest are answers
            reader.read(text, line)
        if reader.done:
            yield from reader.done
            reader.done.clear()
    reader.flush()
    reader.begin(None, None)
    yield from reader.done


@lru_cache(maxsize=100_000)
def _plain_turn(text: str) -> Row | None:
    found = _PLAIN_TURN.fullmatch(text)
    reading = found and read_score(found[2])
    return (tuple(found[1].split(",")), reading) if found and reading else None


class _Reader:
    def __init__(self, options: ReadOptions) -> None:
        self.game = Record()
        self.done: list[Record] = []
        self.busy = False  # inside a term, or between a bare guess and its score
        self._options = options
        self._file_settings = Settings()
        self._lines: list[str] = []
        self._first_line = self._size = self._retry_at = 0
        self._guess: tuple[Term, int] | None = None

    def begin(self, name: str | None, line: int | None) -> None:
        if self._guess:
            self._drop_guess(last=True)
        before = self.game
        self.game = Record(name, line, self._file_settings)
        if before.name is not None or before.started or before.secret:
            self.done.append(before)
        else:
            self.game.diagnostics = before.diagnostics

    def read(self, text: str, line: int) -> None:
        if self._lines and _FACT.match(text) and not self._in_comment():
            self.flush()  # the term above was never closed
        if not self._lines:
            self._first_line = line
        self._lines.append(text)
        self._size += len(text)
        # A long term is parsed again only when it has doubled, which keeps the time linear.
        if self._size >= self._retry_at or self._size < 2000:
            self._parse(more_follows=self._size <= limits.LINE)
        self.busy = bool(self._lines or self._guess)

    def flush(self) -> None:
        if self._lines:
            self._parse(more_follows=False)

    def _in_comment(self) -> bool:
        marks = (line for line in reversed(self._lines[-500:]) if "/*" in line or "*/" in line)
        last = next(marks, "")
        return last.rfind("/*") > last.rfind("*/")

    def _parse(self, more_follows: bool) -> None:
        text, terms, error = "".join(self._lines), [], None
        if re.match(r"\s*(#|//|\|:)", text):  # other languages' comments, which are symbols to Prolog
            error = TermError("expected a term", 0)
        try:
            for found in () if error else read_terms(text):
                terms.append(found)
        except TermError as caught:
            if isinstance(caught, Unfinished) and more_follows:
                self._retry_at = 2 * self._size
                return
            error = caught
        self._lines, self._size, self._retry_at = [], 0, 0
        line, counted = self._first_line, 0
        for term, offset, *_ in terms:
            line, counted = line + text.count("\n", counted, offset), offset
            try:
                self._fact(term, line)
            except InputError as problem:
                self.game.fail(line, str(problem))
        if error:
            self._not_prolog(text, error, alone=not terms)

    def _not_prolog(self, text: str, error: TermError, alone: bool) -> None:
        line = self._first_line + text.count("\n", 0, error.at)
        turn = read_turn(tidy(text[: limits.TURN_TEXT + 9]), self._options.settings) if alone else None
        if turn and turn.reading and not _FACT.match(text) and turn.number is None:
            self.game.add((turn.guess, turn.reading), line)
        elif not alone or re.search(r"\w\(|/\*|\n.", text) or resembles_turn(text):
            shown = quoted(text.split("\n")[line - self._first_line])
            self.game.fail(line, f"{error}, in {shown}", "syntax-error")
        elif not text.startswith("#"):
            self._skip(text, line)

    def _skip(self, text: str, line: int) -> None:
        if len(self.game.diagnostics) < 100:
            message = f"passed over as no fact of a transcript: {quoted(text)}"
            self.game.diagnostics.append(Diagnostic("skipped-text", "note", line, message))

    def _fact(self, term: Term, line: int) -> None:
        if self._guess and (term.name == "," if isinstance(term, Struct) else isinstance(term, int)):
            (guess, line), self._guess = self._guess, None
            term = Struct("turn", (guess, term))
        elif self._guess:
            self._drop_guess(last=isinstance(term, Struct) and term.name in ("game", "secret"))
        match term:
            case Struct("turn" | "guess" | "clue", (guess, score)):
                self.game.add((code_of(guess), written_score(score)), line)
            case Struct("turn" | "guess" | "clue", (guess, exact, near)):
                self.game.add((code_of(guess), written_score(Struct(",", (exact, near)))), line)
            case Struct("given", (pattern, goal)):
                self.game.givens.append((given_text(pattern, goal), line))
            case Struct("[|]", _):
                self._guess = term, line
            case Struct("game", (name,)):
                self.begin(show_term(name) if isinstance(name, Struct) else text_of(name), line)
            case Struct("secret", (code,)):
                if self.game.secret not in (None, code_of(code)):
                    raise InputError("this game already has a secret; game(Name) starts the next one")
                self.game.secret, self.game.secret_line = code_of(code), line
            case Struct("mastermind_transcript", (version,)):
                if version not in VERSIONS:
                    raise UnreadableFile(
                        f"format {quoted(show_term(version))} needs a newer mastermind", line
                    )
                if self.game.started:
                    self._file_settings = Settings()  # files were joined end to end
                    self.begin(None, None)
            case Struct(name, (value,)) if name in SETTING_NAMES:
                self._set(name, value, line)
            case _:
                self._unknown(term, line)

    def _set(self, name: str, value: Term, line: int) -> None:
        try:
            setting = setting_of(name, value)
        except InputError as error:
            if self.game.name is None:  # every later game would be judged on the wrong board
                raise UnreadableFile(str(error), line, "bad-board") from error
            self.game.fail(line, str(error), "bad-board")
            return
        self.game.stated = setting.over(self.game.stated)
        if self.game.name is None:
            self._file_settings = self.game.stated

    def _unknown(self, term: Term, line: int) -> None:
        name, args = (term.name, term.args) if isinstance(term, Struct) else (term, ())
        if name in (":-", "?-") and len(args) == 1:
            self._skip(show_term(term), line)
            return
        holds_code = any(isinstance(arg, Struct) and arg.name == CELL for arg in args)
        asks = name in ("consistent", "count", "score", "why_not", "=", "\\=")
        text = show_term(term)
        if name in _EDITS:
            raise InputError(f"{quoted(text)} edits a game at the toplevel: save(File) writes the result")
        if name == "," or _FACT.match(text) or (holds_code and not asks) or isinstance(term, int):
            raise InputError(f"{quoted(text)} is no fact of a transcript, such as turn([1,1,2,2],(1,0))")
        self._skip(text, line)

    def _drop_guess(self, last: bool) -> None:
        assert self._guess is not None
        (guess, line), self._guess = self._guess, None
        message = f"the guess {quoted(show_term(guess))} has no score"
        if last:
            self.game.diagnostics.append(Diagnostic("unscored-guess", "warning", line, message))
        else:
            self.game.fail(line, message)
