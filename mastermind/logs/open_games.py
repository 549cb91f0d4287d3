"""The games of a file that later lines may still add to, and handing each on once none can."""

import re
import unicodedata
from collections import deque
from dataclasses import dataclass
from typing import Literal, NamedTuple

from mastermind.errors import quoted
from mastermind.game import Settings
from mastermind.logs.events import Line, is_win
from mastermind.logs.joining import goes_on_after_win, is_postscript
from mastermind.logs.records import Diagnostic, Record
from mastermind.notation.words import plural

MOST_OPEN = 30_000  # interleaved games that are held in memory
STRAY_BLANK = "a blank line above was read as inside one game; --blank-lines split starts a new one"

_SPACE_NOT_BETWEEN_DIGITS = re.compile(r"(?<!\d)\s+|\s+(?!\d)")


class BlankInside(NamedTuple):
    """A blank line inside a game, which is a stray one unless enough turns follow it."""

    line: Line
    next_line: Line  # of the turn below
    rows_above: int


@dataclass(slots=True)
class Draft:
    """A record that is being read, and what the splitter knows of it.

    It may prove to be more of the one above.
    """

    record: Record
    # A label or a heading names a "labelled" game. The format says where a "self-contained" one ends.
    kind: Literal["unmarked", "labelled", "self-contained"] = "unmarked"
    follows_win: bool = False  # and so it may be stray turns of that game
    follows_blank: bool = False
    follows_statement: bool = False  # of another board, which is about the game above if no turn comes
    undecided_blank: BlankInside | None = None
    label_key: str | None = None  # its label in one spelling, by which later rows find it
    is_named_by_player: bool = False  # its label is a player's, who may play several games
    ended_by: Literal["closing line", "same secret"] | None = None
    first_number: int | None = None  # that the log gives its turns
    last_number: int = 0
    steps_down: int = 0  # turns that are numbered one less than the turn above
    skipped_lines: int = 0

    @property
    def ends_in_a_win(self) -> bool:
        return bool(self.record.rows) and is_win(self.record.rows[-1])

    @property
    def is_won_and_closed(self) -> bool:
        """Whether its last turn wins, and the log has then said that the game is over."""
        return self.ended_by == "closing line" and self.ends_in_a_win

    @property
    def is_a_game(self) -> bool:
        """Whether it deserves a report, and is more than some stray remarks."""
        record = self.record
        if record.has_content or record.secret or self.kind == "self-contained":
            return True
        # A board with one colour has only one code, so stating it is a whole puzzle.
        return len(record.stated.colors or ()) == 1 and record.stated.pegs is not None

    def finish(self) -> Record:
        """Its record, in the order of play, with notes on a stray blank line and on skipped text."""
        record = self.record
        if self.last_number == 1 and self._counts_down():
            _reverse(record)
        if self.undecided_blank:
            record.diagnostics.append(
                Diagnostic("blank-line", "note", self.undecided_blank.next_line, STRAY_BLANK)
            )
        if self.skipped_lines:
            line, text = record.skipped[0]
            more = f" and {plural(self.skipped_lines - 1, 'more line')}" if self.skipped_lines > 1 else ""
            message = f"passed over as no part of a turn: {quoted(text)}{more}"
            record.diagnostics.append(Diagnostic("skipped-text", "note", line, message))
        return record

    def _counts_down(self) -> bool:
        """Whether it has three turns or more, numbered as in 3, 2, 1."""
        turns = len(self.record.rows)
        return turns > 2 and self.first_number == turns and self.steps_down == turns - 1


class OpenGames:
    """The drafts in file order. Finished records collect in `done`."""

    def __init__(self, first: Draft, flags: Settings) -> None:
        self.done: list[Record] = []
        self.shared_givens: list[tuple[str, Line]] = []  # that hold for every game
        self.are_interleaved = False  # rows carry their games' labels, in any order
        self._flags = flags
        self._drafts = deque([first])
        self._by_label: dict[str, Draft] = {}
        self._released_labels: set[int] = set()  # hashes of the labels of games that have been handed on
        self._last: Record | None = None  # the newest finished game, which the next draft may still join

    @property
    def is_at_first_draft(self) -> bool:
        """Whether the file's first draft is still the only one."""
        return len(self._drafts) == 1 and self._last is None

    def add(self, draft: Draft) -> None:
        """Opens another game. Earlier ones stay open only while labels may lead back to them."""
        self._drafts.append(draft)
        self._release(keep=MOST_OPEN if self._by_label else 1)

    def set_label(self, draft: Draft, name: str) -> None:
        self._forget_label(draft)
        draft.kind, draft.record.name, draft.label_key = "labelled", name, _key(name)
        self._by_label[draft.label_key] = draft

    def labelled(self, name: str) -> Draft | None:
        return self._by_label.get(_key(name))

    def was_released(self, name: str) -> bool:
        """Whether a game with this name was finished and handed on earlier, so that no row can be added to
        it.
        """
        return hash(_key(name)) in self._released_labels

    def forget_labels(self) -> None:
        self._by_label, self._released_labels = {}, set()

    def release_all(self) -> None:
        self._release(keep=0)
        if self._last:
            self.done.append(self._last)

    def _release(self, keep: int) -> None:
        """Finishes the oldest drafts until `keep` are left.

        Each is merged into the game above, or becomes a game itself. If it holds only warnings and skipped
        lines, the game above gets those.
        """
        while len(self._drafts) > keep:
            draft, game_above = self._drafts.popleft(), self._last
            if draft.label_key is not None and self.are_interleaved:
                self._released_labels.add(hash(draft.label_key))  # so that a late row of this game is noticed
            self._forget_label(draft)
            record = draft.finish()
            if game_above and self._is_more_of(game_above, draft):
                game_above.absorb(record)
            elif draft.is_a_game:
                if game_above:
                    self.done.append(game_above)
                record.givens = self.shared_givens + record.givens
                self._last = record
            elif game_above:
                game_above.diagnostics += record.diagnostics
                game_above.skipped += record.skipped

    def _is_more_of(self, game: Record, draft: Draft) -> bool:
        """Whether a draft belongs to the game above.

        It may be stray turns after that game's win. Or it began at a line such as `Colours: 8`, has no
        heading, and has got no turn.
        """
        if draft.follows_win:
            scoring = self._flags.over(game.stated).scoring or "standard"
            return goes_on_after_win(game, draft.record, scoring, draft.follows_blank)
        return draft.follows_statement and draft.kind == "unmarked" and is_postscript(game, draft.record)

    def _forget_label(self, draft: Draft) -> None:
        if draft.label_key is not None and self._by_label.get(draft.label_key) is draft:
            del self._by_label[draft.label_key]


def _reverse(record: Record) -> None:
    """Puts the turns of a board that was printed from the bottom up in the order of play, with a note."""
    record.rows.reverse()
    record.lines.reverse()
    record.diagnostics = [found for found in record.diagnostics if found.code != "turn-number"]
    message = "the turns are numbered from the bottom up, and were read in that order"
    record.diagnostics.append(Diagnostic("turn-number", "note", record.lines[0], message))


def _key(name: str) -> str:
    """One spelling for the labels that differ only in case, width or spacing, and so name one game."""
    name = unicodedata.normalize("NFKC", name)
    if " " in name:
        name = _SPACE_NOT_BETWEEN_DIGITS.sub("", name)
    return name.casefold()
