"""Applying a board to what was written: records become games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from mastermind.errors import InputError, quoted
from mastermind.game import Board, Code, Score, Settings, Turn
from mastermind.game.board import TRIES_AT_A_TERMINAL
from mastermind.logs.cells import read_code_cell
from mastermind.logs.options import WORDS_NEEDED, GameOptions
from mastermind.logs.records import DOUBT, DOUBTS, Diagnostic, Layout, Record, Severity
from mastermind.logs.survey import Inference, inference_of
from mastermind.model.problem import Given, Problem
from mastermind.notation.codes import (
    UnknownColor,
    Written,
    WrongLength,
    name_code,
    read_code,
    read_legal_code,
    show_code,
)
from mastermind.notation.drawing import as_html, brief
from mastermind.notation.grammar.plain_words import is_in_the_first_person
from mastermind.notation.scores import WrittenScore, excess_of, score_on
from mastermind.prolog.game.givens import compile_given, said_back


@dataclass(slots=True)
class RecordedGame:
    """A game as it was recorded. `assumed` names the parts of its board that nobody stated."""

    file: str
    name: str
    board: Board
    turns: list[Turn] = field(default_factory=list)
    secret: Code | None = None
    assumed: tuple[str, ...] = ()
    has_limit: bool = True  # whether `board.guesses` was stated
    lines: list[int | None] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    malformed: bool = False
    givens: tuple[Given, ...] = ()
    labels: Mapping[str, str] = field(default_factory=dict)
    skipped: Sequence[tuple[int | None, str]] = ()
    number: int = 1  # its place in its file
    layout: Layout | None = None
    invalid_guesses: int = 0
    heading_line: int | None = None

    @property
    def problem(self) -> Problem:
        return Problem(self.board, tuple(self.turns), self.givens)

    def __repr__(self) -> str:
        return brief("Recorded game", self.board, self.turns, self.givens)

    def _repr_html_(self) -> str:
        return as_html(repr(self), self.board, self.turns)

    @property
    def is_puzzle(self) -> bool:
        """Whether this is a puzzle with clues that a setter chose, and not a game that somebody played.

        A puzzle has no winning turn. Either its scores are in words, or its name starts with "puzzle".
        """
        is_worded = bool(self.layout and self.layout.is_worded)
        return (is_worded or self.name.startswith("puzzle")) and not any(turn.wins for turn in self.turns)

    def line_of(self, turn: int) -> int | None:
        return self.lines[turn - 1] if 0 < turn <= len(self.lines) else None

    @property
    def reading(self) -> str | None:
        """A sentence on how the first turn was read; only for the first game of a file whose layout was
        inferred.
        """
        if not (self.layout and self.layout.first and self.turns):
            return None
        line, text = self.layout.first
        if line != self.lines[0]:
            return None
        guess, score = self.turns[0]
        counts = ((score.exact, "exact"), (score.near, self.board.rule.second))
        words = " and ".join(f"{count} {name}" for count, name in counts if count is not None)
        shown = quoted(text, 100, mark='"')
        return f"Read line {line}, {shown}, as {name_code(guess, self.board)} with {words or 'no score'}."

    def require_readable(self) -> "RecordedGame":
        for found in self.diagnostics:
            if found.severity == "error":
                raise InputError(f"{self.place(found.line)}: {found.message}")
        return self

    def place(self, line: int | None) -> str:
        return self.file if line is None else f"{self.file}:{line}"


def game_of(
    record: Record,
    file: str,
    number: int,
    inference: Inference,
    options: GameOptions,
    doubts: Sequence[str] = (),
) -> RecordedGame:
    """Makes a game of a record, by reading its turns on its board. What cannot be read becomes an error of
    the game.

    The board is as stated, with its other parts from `inference`. `number` is the game's place in its file,
    and its name if it has no other. `doubts` are the kinds of doubt that the user has accepted.
    """
    game = RecordedGame(
        file,
        str(number) if record.name is None else record.name,
        _CLASSIC,  # until the reader below sets the real board
        lines=record.lines,
        diagnostics=_with_accepted_doubts(record.diagnostics, doubts) if record.diagnostics else [],
        labels=record.labels,
        skipped=record.skipped,
        number=number,
        layout=record.layout,
        invalid_guesses=record.invalid_count,
        heading_line=None if record.name is None else record.line,
    )
    try:
        _reader(record.stated, record.numeric, inference, options).fill(game, record)
    except InputError as error:
        game.diagnostics.append(Diagnostic("bad-board", "error", record.line, str(error)))
    if game.diagnostics:
        listed = sum(found.code == "invalid-guess" for found in game.diagnostics)
        game.invalid_guesses = max(listed, record.invalid_count)  # a log may count them, list them, or both
        game.malformed = any(found.severity == "error" for found in game.diagnostics)
        game.diagnostics.sort(key=lambda found: found.line or 0)
    return game


def lone_game(record: Record, file: str, options: GameOptions, doubts: Sequence[str] = ()) -> RecordedGame:
    """The game of a record, on the board that this record alone suggests."""
    return game_of(record, file, 1, inference_of(record, options.settings), options, doubts)


def _with_accepted_doubts(diagnostics: list[Diagnostic], accepted: Sequence[str]) -> list[Diagnostic]:
    """The diagnostics after the user has accepted a reading.

    Doubts of the `accepted` kinds stay as warnings, all under the one code that users see. Other doubts were
    settled by the games themselves, and are dropped.
    """
    kept = []
    for found in diagnostics:
        if found.code in accepted:
            kept.append(found._replace(code=DOUBT))
        elif found.code not in DOUBTS or found.severity == "error":
            kept.append(found)
    return kept


def _finding_on_unscored(text: str, is_marked_invalid: bool, line: int | None, board: Board) -> Diagnostic:
    """The diagnostic for a guess that has no score.

    It is only a warning if the guess is illegal, or the log has marked it as invalid. Otherwise a score is
    missing.
    """
    if is_marked_invalid or not _is_legal(text, board):
        return Diagnostic("invalid-guess", "warning", line, f"the invalid guess {quoted(text)} is left out")
    return Diagnostic("unreadable-row", "error", line, f"the turn with the guess {quoted(text)} has no score")


def _is_legal(guess: str, board: Board) -> bool:
    try:
        read_legal_code(read_code_cell(guess), board)
    except InputError:
        return False
    return True


def _add_givens(game: RecordedGame, facts: list[tuple[str, int | None]], is_over: bool) -> None:
    """Compiles side conditions for the game's board. One in English gets a note on how it was understood.

    A game that is won, or that its log says is over, was played by someone, and is no riddle.
    """
    was_played = is_over or any(turn.wins for turn in game.turns)
    for text, line in facts:
        if was_played and line and is_in_the_first_person(text):
            message = f"passed over {quoted(text)}: in a game that is over, it may be the player who speaks"
            game.diagnostics.append(Diagnostic("skipped-text", "note", line, message))
            continue
        try:
            game.givens += (compile_given(text, game.board),)
            if understood := said_back(text, game.board):
                game.diagnostics.append(Diagnostic("read-condition", "note", line, understood))
        except InputError as error:
            game.diagnostics.append(Diagnostic("bad-given", "error", line, str(error)))


class _Remark(NamedTuple):
    """A diagnostic about a row, without its line, so that it holds wherever that row stands."""

    code: str
    severity: Severity
    message: str


def _add_remark(game: RecordedGame, remark: _Remark, line: int | None) -> None:
    """Adds a remark on the turn that is about to be added to a game.

    An error also gets the turn's number if its line does not identify it, as when a game is one line of JSON.
    """
    has_own_line = line and len(set(game.lines)) == len(game.lines)  # no two turns share a line
    place = f"turn {len(game.turns) + 1}: " if remark.severity == "error" and not has_own_line else ""
    game.diagnostics.append(Diagnostic(remark.code, remark.severity, line, place + remark.message))


_Remarks = tuple[_Remark, ...]
_CLASSIC = Board()
_INFERRED_PARTS = ("pegs", "colors", "repeats", "scoring")
_CACHED = 50_000  # codes, and scores


class _BoardReader:
    """Reads rows on one board. A large file repeats its codes and scores, so each is read once."""

    def __init__(
        self, stated: Settings, is_numeric: bool, inference: Inference, options: GameOptions
    ) -> None:
        known = options.settings.over(stated)
        if options.needs_words and stated.code_list and known.guesses == TRIES_AT_A_TERMINAL:
            known = known._replace(guesses=stated.guesses or known.guesses)  # its tries may have been reset
        if options.needs_words and not known.code_list:
            raise InputError(WORDS_NEEDED)
        if known.colors is None and inference.failure:
            raise InputError(inference.failure)
        self.board = known.over(inference.settings).board()
        self.assumed = tuple(part for part in _INFERRED_PARTS if getattr(known, part) is None)
        self.has_limit = known.guesses is not None
        self._is_numeric, self._signs, self._options = is_numeric, inference.signs, options
        self._code = lru_cache(_CACHED)(self._read_code)
        self._score = lru_cache(_CACHED)(self._read_score)

    def fill(self, game: RecordedGame, record: Record) -> None:
        """Gives a game this board, and the record's turns, secret, unscored guesses and side conditions."""
        game.board, game.assumed, game.has_limit = self.board, self.assumed, self.has_limit
        has_secret = bool(record.secret)
        for (written, said), line in zip(record.rows, record.lines):
            try:
                guess, on_guess = self._code(written)
            except InputError as error:
                _add_remark(game, _Remark("bad-code", "error", str(error)), line)
                continue
            score, on_score = self._score(said, has_secret)
            for remark in on_guess + on_score:
                _add_remark(game, remark, line)
            if score:
                game.turns.append(Turn(guess, score))
        if record.secret:
            self._add_secret(game, record.secret, record.secret_line)
        for text, is_marked_invalid, line in record.unscored:
            game.diagnostics.append(_finding_on_unscored(text, is_marked_invalid, line, self.board))
        if record.givens or self._options.givens:
            facts = [*record.givens, *((text, None) for text in self._options.givens)]
            _add_givens(game, facts, record.is_said_to_be_over)

    def _add_secret(self, game: RecordedGame, written: Written, line: int | None) -> None:
        try:
            game.secret, remarks = self._code(written)
            for remark in remarks:
                _add_remark(game, remark, line)
            if self.board.has_holes(game.secret):
                raise InputError("only a guess may have holes")
        except InputError as error:
            game.diagnostics.append(Diagnostic("bad-code", "error", line, f"secret: {error}"))

    def _read_score(self, said: WrittenScore, has_secret: bool) -> tuple[Score | None, _Remarks]:
        """A score on this board, or None if it cannot be read; and the errors and warnings on it."""
        has_one_number = said.form in ("lone", "placed")  # `2`, or `2 correct`
        if self._options.swap_scores and not has_one_number:
            said = said._replace(exact=said.near, near=said.exact)
        exact, near = said.numbers
        may_be_empty_holes = said.form == "dashes"
        try:
            score = score_on(self.board, said, self._signs, is_bounded=False)
        except InputError as error:
            return None, (_Remark("bad-score", "error", str(error)),)
        if why_impossible := excess_of(self.board, Score(exact, near)):
            # With a secret, that is evidence of a faulty scorer, and no error of ours.
            return score, () if has_secret else (_Remark("bad-score", "error", why_impossible),)
        if near and not (self.board.rule.has_two_numbers or may_be_empty_holes):
            message = f"{self.board.scoring} scoring has no second number, so {near} was not used"
            return score, (_Remark("unused-number", "warning", message),)
        return score, ()

    def _read_code(self, written: Written) -> tuple[Code, _Remarks]:
        """A code on this board. Where the length is stated, a short number gets its leading zeros back."""
        pegs, digits = self.board.pegs, "".join(written)
        is_number = self._is_numeric and len(written) == 1 and digits.isdigit()
        may_lack_zeros = is_number and "0" in self.board.colors
        if may_lack_zeros and len(digits) < pegs and "pegs" not in self.assumed:
            code = read_code((digits.zfill(pegs),), self.board)
            message = f"{digits} was read as {show_code(code)}, since numbers lose their leading zeros"
            return code, (_Remark("lost-zero", "warning", message),)
        try:
            return read_code(written, self.board), ()
        except WrongLength as error:
            raise InputError(f"{error}{self._hint_on_length(may_lack_zeros)}") from None
        except UnknownColor as error:
            raise InputError(f"{error}{self._hint_on_color(error.symbol)}") from None

    def _hint_on_length(self, may_lack_zeros: bool) -> str:
        """Words to append to an error such as "this code has 5 pegs, and the board has 4", if that length was
        only assumed.
        """
        if "pegs" not in self.assumed:
            return ""
        if may_lack_zeros:
            return "; if a spreadsheet dropped leading zeros, --pegs restores them"
        return ", as most codes in this file do; --pegs sets another length"

    def _hint_on_color(self, symbol: str) -> str:
        if symbol.strip() == "0" and self.board.colors[0] == "1":
            return f"; if they count from 0, give --colors 0-{len(self.board.colors) - 1}"
        return "; --colors sets others" if "colors" in self.assumed else ""


_reader = lru_cache(maxsize=8)(_BoardReader)
