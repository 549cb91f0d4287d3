"""What readers produce: games as they were written, before any board is applied."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import mode
from typing import Literal, NamedTuple

from mastermind import limits
from mastermind.game import Settings
from mastermind.notation.codes import Written, spell_out
from mastermind.notation.scores import WrittenScore

Row = tuple[Written, WrittenScore]  # plain tuples, because millions of them are stored and hashed
Severity = Literal["error", "warning", "note"]

MOST_SKIPPED = 30  # lines that are kept, to be listed
# The three kinds of doubt differ in what settles them. Users see all of them as the first.
DOUBT = "doubtful-reading"  # only the user
DOUBT_UNLESS_SCORES_AGREE = "unproven"  # with its game's secret or winning guess
DOUBT_UNLESS_CODE_IS_KNOWN = "unread"  # in every game, by a win or a secret
DOUBTS = (DOUBT, DOUBT_UNLESS_SCORES_AGREE, DOUBT_UNLESS_CODE_IS_KNOWN)
GUESSWORK = (DOUBT, "guessed-split", "lost-zero", "unscored-guess")
WARNINGS = (
    *GUESSWORK, "after-win", "allowed-lie", "depends-on-colours", "incomplete",
    "invalid-guess", "past-limit", "repeated-colour",
    "repeated-guess", "ruled-out-guess", "spare-clue", "turn-number", "undecided", "unused-number",
)  # fmt: skip


class Diagnostic(NamedTuple):
    """A finding about a game. `line` counts from 1, and is None where a format has no useful lines."""

    code: str
    severity: Severity
    line: int | None
    message: str


class Layout(NamedTuple):
    """How a printed log was read."""

    read_as: tuple[str, ...] = ()  # as --pattern would say it
    first: tuple[int | None, str] | None = None  # the line of its first turn, if the patterns were inferred
    is_of_digits: bool = False  # it speaks of digits or of a lock, which has all ten
    has_several_lengths: bool = False  # its games may differ in their number of pegs
    is_worded: bool = False  # its scores are in words


NOTHING_STATED = Settings()


@dataclass(slots=True)
class Record:
    """One game of a file as it was written."""

    name: str | None = None
    line: int | None = None
    stated: Settings = NOTHING_STATED
    rows: list[Row] = field(default_factory=list)
    lines: list[int | None] = field(default_factory=list)
    secret: Written | None = None
    secret_line: int | None = None
    givens: list[tuple[str, int | None]] = field(default_factory=list)  # facts, with their lines
    labels: Mapping[str, str] = field(default_factory=dict)
    skipped: list[tuple[int | None, str]] = field(default_factory=list)  # the first lines that were not used
    numeric: bool = False  # the codes may have been stored as numbers, which have no leading zeros
    diagnostics: list[Diagnostic] = field(default_factory=list)
    layout: Layout | None = None
    unscored: tuple[tuple[str, bool, int | None], ...] = ()  # guesses, whether marked as invalid, and lines
    invalid_count: int = 0
    is_said_to_be_over: bool = False

    def add(self, row: Row, line: int | None) -> None:
        """Adds a turn. Beyond the limit on turns, it adds one error instead."""
        if len(self.rows) < limits.TURNS:
            self.rows.append(row)
            self.lines.append(line)
        elif not any(found.code == "too-many-turns" for found in self.diagnostics):
            message = f"a game has at most {limits.TURNS} turns"
            self.diagnostics.append(Diagnostic("too-many-turns", "error", line, message))

    def extend(self, rows: list[Row], lines: list[int | None]) -> None:
        """Adds several turns, as `add` would."""
        room = limits.TURNS - len(self.rows)
        self.rows += rows[:room]
        self.lines += lines[:room]
        if len(rows) > room:
            self.add(rows[room], lines[room])  # for its error

    def absorb(self, later: "Record") -> None:
        """Takes in all of the record that follows, which has turned out to be more of this game."""
        self.extend(later.rows, later.lines)
        self.stated = self.stated.over(later.stated)
        if later.secret and not self.secret:
            self.secret, self.secret_line = later.secret, later.secret_line
        self.givens += later.givens
        self.is_said_to_be_over |= later.is_said_to_be_over
        self.unscored += later.unscored
        self.invalid_count += later.invalid_count
        self.diagnostics += later.diagnostics
        self.skipped += later.skipped

    @property
    def own_length(self) -> int:
        """The usual length of this game's guesses, if its file has games of several lengths; otherwise 0."""
        if not (self.layout and self.layout.has_several_lengths and self.rows):
            return 0
        return mode(len(spell_out(guess)) for guess, _ in self.rows)

    @property
    def has_content(self) -> bool:
        """Whether it holds a turn, a condition, a guess without a score, or an error."""
        has_clues = bool(self.rows or self.givens or self.unscored)
        return has_clues or any(found.severity == "error" for found in self.diagnostics)


class UnreadableFile(Exception):
    """Nothing from here on in a file can be trusted."""

    def __init__(self, message: str, line: int | None = None, code: str = "unreadable-file") -> None:
        super().__init__(message)
        self.record = Record(line=line, diagnostics=[Diagnostic(code, "error", line, message)])
