"""What every format yields: the things that a file says, in order, with their lines."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs.records import (
    DOUBT,
    DOUBT_UNLESS_CODE_IS_KNOWN,
    DOUBT_UNLESS_SCORES_AGREE,
    Diagnostic,
    Layout,
    Row,
)
from mastermind.notation.codes import Written, spell_out
from mastermind.notation.scores import WrittenScore
from mastermind.prolog.game.givens import given_from_fact

Line = int | None


class Played(NamedTuple):
    """A turn, with what its own row says about it."""

    row: Row
    line: Line
    number: int | None = None
    game: str | None = None  # a label that may return after those of other games
    secret: Written | None = None

    @property
    def guess(self) -> Written:
        return self.row[0]

    @property
    def score(self) -> WrittenScore:
        return self.row[1]


class Unscored(NamedTuple):
    """A guess without a score. Unless the log marks it as invalid, the board must show whether it is."""

    text: str
    is_marked_invalid: bool
    line: Line
    number: int | None = None
    secret: Written | None = None


class InvalidCount(NamedTuple):
    """How many invalid guesses a log says that a game had."""

    guesses: int


class PlayedTurns(NamedTuple):
    """Several turns at once, of a game that its format brackets."""

    rows: list[Row]
    lines: list[Line]


class GameStart(NamedTuple):
    """A heading. With `stated`, the format itself brackets the game, and nothing inside can split it."""

    line: Line
    name: str | None = None
    stated: Settings | None = None


class SelectGame(NamedTuple):
    """What follows belongs to the game with this label. A player may play several."""

    line: Line
    name: str
    is_named_by_player: bool = False


class GameEnd(NamedTuple):
    """The game is said to be over. Its secret may still follow."""

    line: Line
    is_announced: bool = False  # the line says that it is won or lost


class Blank(NamedTuple):
    line: Line


class SecretShown(NamedTuple):
    line: Line
    secret: Written
    game: str | None = None  # the label of the game that it says it is for


class BoardStatement(NamedTuple):
    line: Line
    settings: Settings


class BoardMention(NamedTuple):
    """A part of the board, told in passing. It holds for this game, where nothing else was stated."""

    line: Line
    settings: Settings


class SideCondition(NamedTuple):
    line: Line
    fact: str


class Labels(NamedTuple):
    """Who plays the games that begin from here on, and perhaps the one that has begun."""

    labels: Mapping[str, str]
    are_for_this_game: bool = False


class Sheet(NamedTuple):
    """From here on: the name for games that have none, and whether codes may have lost leading zeros."""

    name: str | None = None
    is_numeric: bool = False


class Skipped(NamedTuple):
    """Text that is no part of a game."""

    line: Line
    text: str


class FreeText(NamedTuple):
    """Printed text inside another format, which is still to be read.

    Its `kind` is what the format takes it for: a whole "log", a sheet of "notes", one "turn", a "title" above
    the turns, or a "comment" among them.
    """

    lines: Iterable[str]
    line: Line
    kind: Literal["log", "notes", "turn", "title", "comment"]


class Message(NamedTuple):
    role: str
    text: str

    @property
    def is_a_prompt(self) -> bool:
        """Whether it is said to a model, and not by one."""
        return self.role in ("system", "developer", "user", "human")


class ToolCall(NamedTuple):
    """A model's call of a tool, with the text that it got back."""

    tool: str
    arguments: Mapping[str, str]
    text: str = ""


class Chat(NamedTuple):
    """A conversation that is still to be read."""

    entries: list[Message | ToolCall]
    line: Line


Event = (
    Played
    | Unscored
    | InvalidCount
    | PlayedTurns
    | GameStart
    | SelectGame
    | GameEnd
    | Blank
    | SecretShown
    | BoardStatement
    | BoardMention
    | SideCondition
    | Layout
    | Labels
    | Sheet
    | Skipped
    | Diagnostic
)


def fault(line: Line, message: str, code: str = "unreadable-row") -> Diagnostic:
    return Diagnostic(code, "error", line, message)


def doubt(line: Line, text: str, why: str) -> Diagnostic:
    """A doubt about some text, which only the user can settle. If they accept the reading, it stays as a
    warning.
    """
    return Diagnostic(DOUBT, "warning", line, f"{quoted(text, 80)} {why}" if text else why)


def doubt_unless_scores_agree(line: Line, text: str, why: str) -> Diagnostic:
    """A doubt that the user need not be asked about, if every score agrees with its game's secret or winning
    guess.
    """
    return doubt(line, text, why)._replace(code=DOUBT_UNLESS_SCORES_AGREE)


def doubt_unless_code_is_known(line: Line, text: str, why: str = "was not read") -> Diagnostic:
    """A doubt about text that was not read. The user need not be asked about it if every game has a win or a
    secret.
    """
    return doubt(line, text, why)._replace(code=DOUBT_UNLESS_CODE_IS_KNOWN)


def side_condition(text: str, line: Line) -> Event:
    """The event for a `given(...)` fact, or an error if it cannot be read."""
    try:
        return SideCondition(line, given_from_fact(text))
    except InputError as error:
        return fault(line, str(error), "bad-given")


def is_win(row: Row) -> bool:
    """Whether every peg is an exact match.

    More matches than pegs count too, since a code may have lost zeros.
    """
    guess, score = row
    if not score.exact:
        return False
    return score.exact >= len(spell_out(guess))
