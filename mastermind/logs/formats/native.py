"""The native format: Prolog facts."""

import re
from collections.abc import Iterator
from functools import lru_cache

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.game.codelist import code_list
from mastermind.logs.events import (
    BoardStatement,
    Event,
    FreeText,
    GameStart,
    Labels,
    Played,
    PlayedTurns,
    SecretShown,
    SideCondition,
    Skipped,
    fault,
)
from mastermind.logs.records import Diagnostic, Row, UnreadableFile
from mastermind.logs.source import Source
from mastermind.notation.fields import LABELS
from mastermind.notation.scores import read_score
from mastermind.prolog.game.conversions import SETTING_NAMES, code_of, setting_of, written_score
from mastermind.prolog.game.givens import given_text
from mastermind.prolog.parser import Sentence, TermError, Unfinished, read_terms
from mastermind.prolog.terms import Struct, Term, compound, conjunction, items_of
from mastermind.prolog.writer import Writer, cited, show_term

VERSIONS = (1, 2, 3, 4)  # which add side conditions, who played, and a list of codes

_NAMES = "|".join(["mastermind_transcript", "game", "secret", "turn", "guess", "clue", *SETTING_NAMES])
_FACT = re.compile(rf"(?:\?-)?\s*(?:{_NAMES}|given)\(")
_PLAIN_TURN = re.compile(r"turn\(\[([a-z0-9]+(?:,[a-z0-9]+)*)], ?(\(\d,[\d_]\))\)\.")
_PLAIN_GAME = re.compile(r"game\((\w+)\)\.")
_FACT_AFTER_ANOTHER = re.compile(rf"\)\.\s+(?:{_NAMES})\(")  # given(...). turn(
_PLURAL = re.compile(r"\w+\(s\)")  # guess(s)
_CONTINUATION_PROMPT = re.compile(r"(?m)^\|:")
_BULLET_OR_RULE = re.compile(r"\s*[-=#/*~+]{1,}(?<!/\*)(\s|$)")  # "-----" or "# Notes", but no /* comment
_LIKE_PROLOG = re.compile(r"\w\(|/\*|\n.")  # a bracket after a name, a comment, or a second line
_LIKE_A_TURN = re.compile(r"\W*(\d{3}|\w+,\w+,)")  # 1123 0 2, or red,green,
_SHORT_TERM = 2000  # characters, up to which an unfinished term is parsed again after every line
_NAMES_OF_EDITS = ("undo", "fix", "drop", "restart", "load")
_NAMES_OF_QUERIES = ("consistent", "count", "score", "why_not", "=", "\\=", ":-")


def is_fact(line: str) -> bool:
    """Whether a line shows a file to be Prolog.

    A side condition alone does not: it may stand among printed clues.
    """
    if line.lstrip().startswith("given("):
        return bool(_FACT_AFTER_ANOTHER.search(line))
    return bool(_FACT.match(line)) and not _PLURAL.match(line)  # "guess(s)" is English


def read_facts(source: Source, flags: Settings) -> Iterator[Event | FreeText]:
    """Yields the events of a transcript, or of a session that was copied from the ?- prompt.

    Nearly every line of a large file is a plain `turn` or `game`, and those bypass the parser. In a session,
    Prolog's answers are passed over.
    """
    reader = _Reader()
    is_session = any(text.startswith("?- ") for text in source)
    batch = PlayedTurns([], [])
    for line, text in enumerate(source, 1):
        row = _plain_turn(text) if reader.expects_a_turn and len(text) < 200 else None
        if row and len(batch.rows) <= limits.TURNS:
            batch.rows.append(row)
            batch.lines.append(line)
            continue
        if batch.rows:
            yield batch
            batch = PlayedTurns([], [])
        if reader.expects_a_turn and (game := _PLAIN_GAME.fullmatch(text)):
            yield from reader.start_game(game[1], line)
        elif is_session and text.startswith("?- "):
            yield from reader.read(text.removeprefix("?- "), line)
        elif not is_session or reader.expects_more or _FACT.match(text):
            yield from reader.read(text, line)
    yield batch
    yield from reader.finish()


@lru_cache(maxsize=100_000)
def _plain_turn(text: str) -> Row | None:
    """The row of a line that is exactly as we write it: `turn([1,1,2,2], (1,0)).`"""
    found = _PLAIN_TURN.fullmatch(text)
    if found and (score := read_score(found[2])):
        return tuple(found[1].split(",")), score
    return None


class _Reader:
    """Gathers lines into terms, and turns each term into events."""

    def __init__(self) -> None:
        self.expects_a_turn = False  # true in a game, unless it `expects_more`
        self._stated = Settings()  # the board that holds for every game to come
        self._in_game = self._in_named_game = False
        self._labels: dict[str, str] = {}  # who played the current game
        self._waiting_guess: tuple[Term, int] | None = None  # a bare `[1,1,2,2].`, and its line
        # The term that is being gathered:
        self._lines: list[str] = []
        self._first_line = 0
        self._size = 0  # in characters
        self._size_to_retry = 0  # a long term is not parsed again until it has this size

    @property
    def expects_more(self) -> bool:
        """Whether the next line continues something: a term with no full stop yet, or a bare guess with no
        score yet.
        """
        return bool(self._lines or self._waiting_guess)

    def start_game(self, name: str | None, line: int) -> Iterator[Event]:
        self._in_game, self._in_named_game = True, name is not None
        if self._labels:  # they were the last game's
            self._labels = {}
            yield Labels({})
        yield GameStart(line, name, self._stated)

    def read(self, text: str, line: int) -> Iterator[Event | FreeText]:
        """Takes one more line, and gives the events of the terms that it completes."""
        if self._lines and _FACT.match(text) and not self._in_comment():
            yield from self._parse(waits_if_unfinished=False)  # the term above was never closed
        if not self._lines:
            self._first_line = line
        self._lines.append(f"{text}\n")
        self._size += len(text) + 1
        # Parsing a long term after every line would take quadratic time, so that waits until it has doubled.
        is_short, has_doubled = self._size < _SHORT_TERM, self._size >= self._size_to_retry
        if is_short or has_doubled:
            has_room_to_grow = self._size <= limits.LINE
            yield from self._parse(waits_if_unfinished=has_room_to_grow)
        self.expects_a_turn = self._in_game and not self.expects_more

    def finish(self) -> Iterator[Event | FreeText]:
        if self._lines:
            yield from self._parse(waits_if_unfinished=False)
        yield from self._report_waiting_guess(ends_its_game=True)

    def _in_comment(self) -> bool:
        """Whether the gathered lines end inside a /* comment."""
        last = next((line for line in reversed(self._lines) if "/*" in line or "*/" in line), "")
        return last.rfind("/*") > last.rfind("*/")

    def _parse(self, waits_if_unfinished: bool) -> Iterator[Event | FreeText]:
        """Parses the gathered lines, and yields their events.

        If their last term is unfinished and `waits_if_unfinished`, it yields nothing, and they are parsed
        again when more have come.
        """
        text = "".join(self._lines)
        sentences, error = _sentences_in(text)
        # A line of dashes, or a bullet, also parses as an unfinished term, but no more of it will come.
        if isinstance(error, Unfinished) and waits_if_unfinished and not _BULLET_OR_RULE.match(text):
            self._size_to_retry = 2 * self._size
            return
        self._lines, self._size, self._size_to_retry = [], 0, 0
        line, counted_to = self._first_line, 0
        for sentence in sentences:
            line += text.count("\n", counted_to, sentence.at)
            counted_to = sentence.at
            try:
                yield from self._term(sentence.term, line)
            except InputError as problem:
                yield from self._in_a_game(fault(line, str(problem)), line)
        if error:
            yield from self._not_prolog(text, error, has_terms=bool(sentences))

    def _in_a_game(self, event: Event | FreeText, line: int) -> Iterator[Event | FreeText]:
        """The event, after the start of a nameless game if none has begun."""
        if not self._in_game:
            yield from self.start_game(None, line)
        yield event

    def _not_prolog(self, text: str, error: TermError, has_terms: bool) -> Iterator[Event | FreeText]:
        """Takes text that cannot be parsed: as a syntax error if it is like Prolog, and else
        as printed text.
        """
        lines_above = text.count("\n", 0, error.at)
        line = self._first_line + lines_above
        if has_terms or _LIKE_PROLOG.search(text):
            shown = quoted(text.split("\n")[lines_above])
            yield from self._in_a_game(fault(line, f"{error}, in {shown}", "syntax-error"), line)
        elif _LIKE_A_TURN.match(text):
            yield from self._in_a_game(FreeText([text.strip()], line, "turn"), line)
        elif not text.startswith("#"):
            yield FreeText([text.strip()], line, "comment" if self._in_game else "title")

    def _term(self, term: Term, line: int) -> Iterator[Event | FreeText]:
        """The events of a term. A bare guess and a bare score after it, as at a prompt, make one turn."""
        name = term.name if isinstance(term, Struct) else None
        is_bare_score = name == "," or isinstance(term, int)  # (1,0). or 1.
        if self._waiting_guess and is_bare_score:
            guess, guess_line = self._waiting_guess
            self._waiting_guess = None
            yield from self._fact(compound("turn", guess, term), guess_line)
        else:
            yield from self._report_waiting_guess(ends_its_game=name in ("game", "secret"))
            yield from self._fact(term, line)

    def _fact(self, term: Term, line: int) -> Iterator[Event | FreeText]:
        """The events of one fact of a transcript."""
        match term:
            case Struct("turn" | "guess" | "clue", (guess, *numbers)) if 1 <= len(numbers) <= 2:
                score = conjunction(numbers)  # turn(G, 1, 0) means the same as turn(G, (1,0))
                row = code_of(guess), written_score(score)
                yield from self._in_a_game(Played(row, line), line)
            case Struct("given", (pattern, goal)):
                yield from self._in_a_game(SideCondition(line, given_text(pattern, goal)), line)
            case Struct("secret", (code,)):
                yield from self._in_a_game(SecretShown(line, code_of(code)), line)
            case Struct(":-", (Struct("use_module", (Struct("library", ("clpfd",)),)),)):
                pass  # we write this directive only so that SWI-Prolog can load the file
            case Struct("[|]", _):  # a bare list
                self._waiting_guess = term, line
            case Struct("game", (name,)):
                write_unquoted = Writer(atom=None, is_source=True)
                yield from self.start_game(write_unquoted(name), line)
            case Struct(kind, (str() | int() as label,)) if kind in LABELS:
                self._labels = {**self._labels, kind: str(label)}
                yield from self._in_a_game(Labels(self._labels, are_for_this_game=True), line)
            case Struct("mastermind_transcript", (version,)):
                if version not in VERSIONS:
                    raise UnreadableFile(f"format {cited(version)} needs a newer mastermind", line)
                if self._in_game:  # files were joined end to end
                    self._stated, self._in_game, self._in_named_game = Settings(), False, False
            case Struct(name, (value,)) if name in SETTING_NAMES:
                yield from self._setting(name, value, line)
            case _:
                yield _skipped_term(term, line)

    def _setting(self, name: str, value: Term, line: int) -> Iterator[Event | FreeText]:
        """Takes a fact about the board, such as `pegs(5).`

        After `game(Name).` it holds for that game alone. Anywhere else it holds from there on.
        """
        try:
            setting = setting_of(name, value)
        except InputError as error:
            if not self._in_named_game:  # every later game would be judged on the wrong board
                raise UnreadableFile(str(error), line, "bad-board") from error
            yield fault(line, str(error), "bad-board")
            return
        listed_so_far = self._stated.code_list
        if setting.code_list and listed_so_far and not self._in_game:  # a long list takes several facts
            all_codes = code_list(listed_so_far | setting.code_list)
            setting = Settings.listing(all_codes)
        if not self._in_named_game:
            self._stated = setting.over(self._stated)
        if self._in_game:  # a game that has yet to start gets it from `_stated`
            yield BoardStatement(line, setting)

    def _report_waiting_guess(self, ends_its_game: bool) -> Iterator[Event | FreeText]:
        """Reports a bare guess that got no score: an error, or only a warning if it is the last of a game."""
        if not self._waiting_guess:
            return
        guess, line = self._waiting_guess
        self._waiting_guess = None
        message = f"the guess {cited(guess)} has no score"
        if ends_its_game and self._in_game:
            yield Diagnostic("unscored-guess", "warning", line, message)
        else:
            yield from self._in_a_game(fault(line, message), line)


def _sentences_in(text: str) -> tuple[list[Sentence], TermError | None]:
    """The terms of a text up to its first syntax error, and that error."""
    sentences = []
    try:
        for sentence in read_terms(_CONTINUATION_PROMPT.sub("  ", text)):
            sentences.append(sentence)
    except TermError as error:
        return sentences, error
    return sentences, None


def _skipped_term(term: Term, line: int) -> Skipped:
    """Skips a term that is no fact of a transcript, such as a query.

    It raises an InputError instead if the term would edit the game, or may be a mistyped turn.
    """
    name, arguments = (term.name, term.args) if isinstance(term, Struct) else (term, ())
    text = show_term(term)
    if name in _NAMES_OF_EDITS:
        raise InputError(f"{quoted(text)} edits a game at the toplevel: save(File) writes the result")
    is_bare_score = name == "," or isinstance(term, int)
    is_directive = name == ":-" and len(arguments) != 2  # `:- goal`, unlike the rule `head :- body`
    is_misshapen_fact = _FACT.match(text) and not is_directive  # turn([1,2]), or a rule for turn/2
    may_hold_a_guess = any(items_of(argument) for argument in arguments) and name not in _NAMES_OF_QUERIES
    if is_bare_score or is_misshapen_fact or may_hold_a_guess:
        raise InputError(f"{quoted(text)} is no fact of a transcript, such as turn([1,1,2,2],(1,0))")
    return Skipped(line, text)
