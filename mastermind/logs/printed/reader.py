"""The one reader. It applies patterns to lines, and pairs each guess with the score that follows it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from mastermind import limits
from mastermind.errors import InputError
from mastermind.logs.events import Played, doubt, doubt_unless_scores_agree, fault, is_win
from mastermind.logs.printed.forms import CodeForm
from mastermind.logs.printed.patterns import (
    NAMELESS_PREFIX,
    LineMatch,
    LineScore,
    Patterns,
    ScorePart,
    whole_score,
)
from mastermind.logs.printed.phrases import Phrases, WordedClue
from mastermind.logs.printed.statements import DIVIDER, tells_a_win
from mastermind.logs.printed.templates import SCORE_IN_WORDS, Template
from mastermind.logs.records import Diagnostic, Row
from mastermind.notation.lines import unstamped
from mastermind.notation.scores import WrittenScore

Lines = Iterable[tuple[int, str]]

_HELD = 500  # items, which are handed on together


class Reading(NamedTuple):
    """How a log is to be read."""

    templates: tuple[Template, ...]
    odd: frozenset[Template] = frozenset()  # those for lines of another shape than the commonest
    doubts: tuple[Diagnostic, ...] = ()  # of which text is the guess and which the score
    other_doubts: tuple[Diagnostic, ...] = ()  # of the rest of a turn's lines, which no example settles
    legend: frozenset[str] = frozenset()  # the lines that said how a turn is written
    phrases: Phrases | None = None

    @property
    def usual(self) -> tuple[Template, ...]:
        """Its templates, without those for odd shapes."""
        return tuple(each for each in self.templates if each not in self.odd)

    @property
    def forms(self) -> tuple[CodeForm, ...]:
        """The forms of its codes, with the commonest first."""
        return tuple(dict.fromkeys(filter(None, (each.form for each in self.templates))))

    def with_doubt(self, line: int, text: str, why: str) -> "Reading":
        return self._replace(doubts=(*self.doubts, doubt_unless_scores_agree(line, text, why)))


class MatchedTurn(NamedTuple):
    played: Played
    text: str  # of its first line
    others: Mapping[str, str]  # as in a `LineMatch`


class UnmatchedLine(NamedTuple):
    """A line that no turn used. A pattern may have found a guess in it, or a game's name or secret."""

    line: int
    text: str
    matched: LineMatch | None = None


Item = MatchedTurn | UnmatchedLine | Diagnostic


@dataclass(slots=True)
class _OpenTurn:
    """A guess that waits for its score, or for the second part of it."""

    line: int
    text: str
    matched: LineMatch
    half_score: LineScore | None
    place: int  # among the items, where the lines below it begin

    def takes(self, score: LineScore) -> bool:
        """Whether a line's score can complete this turn: any can, unless the turn has one number and awaits
        the other.
        """
        if not self.half_score:
            return True
        received, offered = self.half_score.single_number, score.single_number
        return bool(received and offered and received.role != offered.role)


class _TurnWithoutKeys(NamedTuple):
    """A turn whose place for key pegs is empty. That means (0,0), unless the next line announces a win."""

    as_no_match: Item
    as_unscored_guess: UnmatchedLine


class TurnReader:
    def __init__(self, reading: Reading) -> None:
        self._patterns, self._odd_templates, self._phrases = (
            Patterns(reading.templates),
            reading.odd,
            reading.phrases,
        )
        self._matches = lru_cache(maxsize=30_000)(self._patterns.matches)
        self._items: list[Item] = []
        self._open: _OpenTurn | None = None
        self._next_number: int | None = None  # from a line such as "Turn 3"
        self._first_omission: _OpenTurn | None = None  # the first turn that printed only one number
        self._has_shown_a_zero = False
        self._turn_without_keys: _TurnWithoutKeys | None = None  # if the latest turn is one

    def read(self, lines: Lines) -> Iterator[Item]:
        """The turns of these lines, the lines that no turn used, and any doubts, in order."""
        items = self._items  # every step below appends to this buffer
        if self._phrases:
            lines = self._play_taught_clues(lines, self._phrases)
        for line, text in lines:
            try:
                self._take(line, text)
            except InputError as error:
                items.append(fault(line, str(error)))
            buffer_size = 2 * _HELD if self._open else _HELD  # an open turn gets more time for its score
            if len(items) > buffer_size:
                self._close(is_followed=False)
                yield from items
                items.clear()
        self._close(is_followed=False)
        if (omission := self._first_omission) and self._has_shown_a_zero:
            items.append(
                doubt_unless_scores_agree(
                    omission.line, omission.text, "lacks a number, though zeros are printed"
                )
            )
        yield from items

    def _play_taught_clues(self, lines: Lines, phrases: Phrases) -> Lines:
        """Makes a turn of each clue whose wording was taught, and passes the other lines on."""
        for entry in phrases.grouped(lines):
            if not isinstance(entry, WordedClue):
                yield entry
            elif score := phrases.scores.get(entry.wording):
                first_line, first_text = entry.lines[0]
                self._take_guess(entry.with_score(score), first_line, first_text)
                # Lines beyond the length of the shortest clue may be other text that merely follows this one.
                for line, text in entry.lines[phrases.fewest_lines :]:
                    self._items.append(
                        doubt_unless_scores_agree(line, text, "was read as a part of the words above it")
                    )
            else:
                yield from entry.lines

    def _take(self, line: int, text: str) -> None:
        """Takes a line as a guess, as the open turn's score, as the next turn's number, or as unmatched."""
        matches = self._matches(text) if len(text) <= limits.TURN_TEXT else []
        if not matches:
            if self._turn_without_keys and text.strip():  # this line may show that the turn above has won
                self._revise_if_won(self._turn_without_keys, text_below=text)
            self._items.append(UnmatchedLine(line, text))
            return
        self._turn_without_keys = None
        matched, open_turn = matches[0], self._open
        if open_turn and len(matches) > 1:  # `BBWW` may be a code or key pegs, and now a score is due
            matched = next((each for each in matches if each.line_score and not each.guess), matched)
        if self._odd_templates and matched.pattern.template in self._odd_templates:
            self._doubt_odd_shape(matched, line, text)
        score = matched.line_score
        if matched.guess:
            self._take_guess(matched, line, text)
        elif score and open_turn and open_turn.takes(score) and not self._is_a_divider(text, open_turn):
            self._take_score(open_turn, matched, score)
        elif matched.turn is not None and not score:  # a line such as "Turn 3"
            self._next_number = matched.turn
        else:
            self._items.append(UnmatchedLine(line, text, matched))

    def _lines_below(self, turn: _OpenTurn) -> list[str]:
        """The texts of the unmatched lines since an open turn."""
        return [item.text for item in self._items[turn.place :] if type(item) is UnmatchedLine]

    def _is_a_divider(self, text: str, turn: _OpenTurn) -> bool:
        """Whether a line such as `---` is a mere divider, and not key pegs.

        Key pegs would follow the guess directly, so it is a divider if other text has come between.
        """
        return any(map(str.strip, self._lines_below(turn))) and bool(DIVIDER.fullmatch(text.strip()))

    def _revise_if_won(self, turn: _TurnWithoutKeys, text_below: str) -> None:
        """Undoes the reading of a turn with no key pegs as (0,0), if the line below announces a win.

        Some programs print no key pegs for the winning guess. Its line becomes a guess with no score, which
        is later found to win.
        """
        self._turn_without_keys = None
        if tells_a_win(unstamped(text_below)) and turn.as_no_match in self._items:
            self._items[self._items.index(turn.as_no_match)] = turn.as_unscored_guess

    def _doubt_odd_shape(self, matched: LineMatch, line: int, text: str) -> None:
        """Doubts a line that has another shape than most turns have."""
        if self._is_win_or_zero_score(matched):
            # Wins and zero scores often have a wording of their own, and are hard to misread.
            return
        if "secret" in matched.others:
            self._items.append(doubt(line, text, "was read as telling the secret"))
            return
        # A line with both a guess and a score may be an example from the rules, so only the user can settle
        # it.
        kind = doubt if matched.guess and matched.line_score else doubt_unless_scores_agree
        self._items.append(kind(line, text, "was read as a turn, but has another shape than most"))

    def _is_win_or_zero_score(self, matched: LineMatch) -> bool:
        """Whether a line gives a guess the winning score, or is only words for the score (0,0), such as
        "Nothing right".
        """
        guess = matched.guess or (self._open.matched.guess if self._open else None)
        if not (guess and matched.line_score):
            return False
        score, is_only_words = matched.line_score.score, matched.pattern.template.parts == (SCORE_IN_WORDS,)
        return is_win((guess, score)) or (is_only_words and score.numbers == (0, 0))

    def _take_guess(self, matched: LineMatch, line: int, text: str) -> None:
        """Takes a line with a guess. With its whole score it is a turn, and otherwise it waits for the next
        lines.

        If its place for key pegs is empty, it is played as (0,0), but is remembered in case "You win"
        follows.
        """
        if self._next_number is not None and matched.turn is None:
            matched = matched._replace(turn=self._next_number)
        self._next_number = None
        if self._open:
            self._close(is_followed=True)
        score, next_place = matched.line_score, len(self._items)
        if not score or score.single_number:
            self._open = _OpenTurn(line, text, matched, half_score=score, place=next_place)
            return
        self._play(matched, score, line, text, next_place)
        if score.is_blank:
            unscored = UnmatchedLine(line, text, matched._replace(line_score=None))
            self._turn_without_keys = _TurnWithoutKeys(
                as_no_match=self._items[-1], as_unscored_guess=unscored
            )

    def _take_score(self, turn: _OpenTurn, matched: LineMatch, score: LineScore) -> None:
        """Gives the open turn a line's score, or a part of it, and plays the turn once that is whole."""
        if matched.others:
            turn.matched = turn.matched._replace(others=_merged(turn.matched.others, matched.others))
        earlier_number = turn.half_score.single_number if turn.half_score else None
        if earlier_number and score.single_number:
            score = whole_score({part.role: part.number for part in (earlier_number, score.single_number)})
        if score.single_number:  # it is still only one of the two numbers
            turn.half_score, turn.place = score, len(self._items)
        else:
            self._open = None
            self._play(turn.matched, score, turn.line, turn.text, len(self._items))

    def _close(self, is_followed: bool) -> None:
        """Ends the turn that still waits for its score, if there is one. `is_followed` says that a guess
        came.

        If it has one number, the other is taken for 0. If the reply was what this log prints for no match, it
        scores (0,0), with a doubt. Otherwise it is left as a guess with no score.
        """
        if not (turn := self._open):
            return
        self._open = None
        if turn.half_score and (number := turn.half_score.single_number):
            self._first_omission = self._first_omission or turn
            score = self._with_other_number_zero(turn.half_score, number)
            self._play(turn.matched, score, turn.line, turn.text, turn.place)
        elif is_followed and self._may_mean_no_match(self._lines_below(turn)):
            why = "has no score, and was read as no match"
            self._items.append(doubt_unless_scores_agree(turn.line, turn.text, why))
            self._play(turn.matched, LineScore(WrittenScore(0, 0)), turn.line, turn.text, len(self._items))
        else:
            self._items.insert(turn.place, UnmatchedLine(turn.line, turn.text, turn.matched))

    def _with_other_number_zero(self, line_score: LineScore, part: ScorePart) -> LineScore:
        """Completes a score of one number by taking the other for 0.

        If the log never prints near matches, one number is a whole score already, and is returned unchanged.
        """
        if line_score.score.form != "lone" or "near" not in self._patterns.roles:
            return line_score
        whole = WrittenScore(part.number, 0) if part.role == "exact" else WrittenScore(0, part.number)
        return line_score._replace(score=whole)

    def _may_mean_no_match(self, reply: list[str]) -> bool:
        """Whether a reply with no score is what this log would print for (0,0).

        With key pegs, that is nothing at all. Where a zero is left out, it is one line of words.
        """
        lines = sum(text != "" for text in reply)
        templates = [pattern.template for pattern in self._patterns.all]
        if any(template.keys for template in templates):
            return lines == 0
        score_roles = [template.fields.keys() & {"exact", "near"} for template in templates]
        sometimes_prints_one = any(len(roles) == 1 for roles in score_roles)
        sometimes_prints_both = any(len(roles) == 2 for roles in score_roles)
        leaves_zeros_out = sometimes_prints_one and sometimes_prints_both
        return leaves_zeros_out and lines == 1

    def _play(self, matched: LineMatch, score: LineScore, line: int, text: str, place: int) -> None:
        """Puts the turn of this guess and score at a place among the items."""
        played = Played((matched.guess or (), score.score), line, matched.turn, matched.game, matched.secret)
        self._items.insert(place, MatchedTurn(played, text, matched.others))
        self._has_shown_a_zero |= score.shows_a_zero
        if not score.is_in_order:
            self._items.append(doubt(line, text, "has key pegs that do not start with the exact ones"))


def _merged(of_guess: Mapping[str, str], of_score: Mapping[str, str]) -> dict[str, str]:
    """Merges the extra fields, such as the player, of a guess's line and of its score's line.

    Unexplained numbers have the same keys in both, so those of the score are renamed.
    """
    fields = dict(of_guess)
    for key, text in of_score.items():
        fields[f"{key} below" if key.startswith(NAMELESS_PREFIX) else key] = text
    return fields


def certain_rows(reading: Reading, lines: Lines) -> list[Row]:
    """The turns that are read without a doubt."""
    if reading.doubts:
        return []
    items = list(TurnReader(reading).read(lines))
    doubted = {item.line for item in items if type(item) is Diagnostic}
    turns = (item.played for item in items if type(item) is MatchedTurn)
    return [turn.row for turn in turns if turn.line not in doubted]


def turns_of(reading: Reading, lines: Lines) -> list[Played]:
    return [item.played for item in TurnReader(reading).read(lines) if type(item) is MatchedTurn]
