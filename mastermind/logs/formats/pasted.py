"""This program's own screen, pasted back. It redraws its rows, so a row replaces the one of its number."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs.events import (
    Event,
    FreeText,
    GameStart,
    Played,
    SecretShown,
    SideCondition,
    fault,
    side_condition,
)
from mastermind.logs.records import Diagnostic
from mastermind.logs.source import Source
from mastermind.notation.boards import read_statement
from mastermind.notation.codes import split_code
from mastermind.notation.lines import tidy
from mastermind.notation.scores import read_score

_RULES = re.compile(r"(Rules|Board): \d+ pegs?, colours .* scoring, \d+ guess(?:es)?\.")
_CODE, _SCORE = r"(?P<guess>\[.*])", r"(?P<score>\([^()]*\))"
_ROWS = (
    re.compile(rf"Turn (?P<number>\d{{1,4}}): {_CODE} {_SCORE}.*"),
    re.compile(rf"Score (?P<number>\d{{1,4}}): {_SCORE}.* for {_CODE}"),
    re.compile(rf"(?P<number>\d{{1,4}}) \| (?P<guess>.*) \| {_SCORE}.*"),
)
_SECRET = re.compile(rf"Secret: {_CODE}.*")
_GIVEN = re.compile(r"Given \d+: (?P<fact>given\(.*)")
_DRAWN_ROW = re.compile(r"\s*┃ +0 ┃.*┃ \([\d_],")  # ┃ 1 ┃ 1 1 2 2 ┃ (1,0), with its digits made 0
_START_OF_A_ROW = re.compile(r"(Score|Turn) \d+: ")


def is_screen(line: str) -> bool:
    """Whether a line is this program's statement of the rules, or a row of its drawn board."""
    may_be_ours = line.lstrip().startswith(("Rules: ", "┃", "\x1b"))  # a quick test, for the other lines
    return may_be_ours and bool(_RULES.fullmatch(tidy(line)) or _DRAWN_ROW.match(line))


def read_screen(source: Source, _flags: Settings) -> Iterator[Event | FreeText]:
    """The events of a file that holds this program's own output, copied from a terminal.

    A file that has our line of rules, but no row as we print it, is handed on as any printed log.
    """
    if any(_row_in(_tidied(text)) for text in source):
        return _events(source)
    return iter([FreeText(source, None, "log")])


def _tidied(text: str) -> str:
    return tidy(text[: limits.TURN_TEXT])


def _row_in(text: str) -> re.Match[str] | None:
    """Matches a line that shows a turn, in any of the ways that we print one."""
    for pattern in _ROWS:
        if row := pattern.fullmatch(text):
            return row
    return None


def _events(source: Source) -> Iterator[Event]:
    """The events of each game on the screen. A game starts at the rules, or at a row after a secret."""
    game = _Game(first_line=1, stated=Settings())
    for line, text in enumerate(map(_tidied, source), 1):
        rules = _RULES.fullmatch(text)
        starts_a_game = rules and rules[1] == "Rules"  # "Board: ..." only reports a change in mid-game
        if starts_a_game or (game.has_secret and _row_in(text)):
            yield from game.events()
            game = _Game(line, game.stated)
        try:
            game.take(text, line)
        except InputError as error:
            game.others.append(fault(line, str(error)))
    yield from game.events()


@dataclass
class _Game:
    first_line: int
    stated: Settings
    turns: list[Played] = field(default_factory=list)
    others: list[Event] = field(default_factory=list)  # its secret, side conditions and errors

    @property
    def has_secret(self) -> bool:
        return any(isinstance(event, SecretShown) for event in self.others)

    def take(self, text: str, line: int) -> None:
        """Reads one line of the screen. Those that say nothing of the game are left out."""
        if _RULES.fullmatch(text):
            self.stated = read_statement(text) or Settings()
        elif row := _row_in(text):
            self._take_row(row, line)
        elif secret := _SECRET.fullmatch(text):
            self.others.append(SecretShown(line, split_code(secret["guess"])))
        elif given := _GIVEN.fullmatch(text):
            is_redrawn = any(
                isinstance(event, SideCondition) and event.fact == given["fact"] for event in self.others
            )
            if not is_redrawn:
                self.others.append(side_condition(given["fact"], line))
        elif text == "No turns yet.":
            self.turns.clear()
        elif _START_OF_A_ROW.match(text):
            raise InputError(f"cannot read {quoted(text)} as a guess and its score")

    def _take_row(self, row: re.Match[str], line: int) -> None:
        """Puts a turn at the place of its number, and drops any from there on, which were
        undone or redrawn.
        """
        index, score = max(int(row["number"]) - 1, 0), read_score(row["score"])
        if score is None:
            raise InputError(f"cannot read the score {quoted(row['score'])}")
        if index > len(self.turns):
            raise InputError(f"turn {index + 1} follows turn {len(self.turns)}: a row is missing")
        self.turns[index:] = [Played((split_code(row["guess"]), score), line)]

    def events(self) -> list[Event]:
        """All its events; none if it has neither a turn nor an error."""
        if self.turns or any(isinstance(event, Diagnostic) for event in self.others):
            return [GameStart(self.first_line, None, self.stated), *self.turns, *self.others]
        return []
