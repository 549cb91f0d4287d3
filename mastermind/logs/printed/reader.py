"""The one reader. It applies patterns to lines, and pairs each guess with the score that follows it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs.events import (
    Blank,
    End,
    Event,
    Labels,
    Played,
    Revealed,
    Select,
    SideCondition,
    Start,
    Statement,
    fault,
    is_win,
    side_condition,
)
from mastermind.logs.printed.marks import clauses_of
from mastermind.logs.printed.matches import Matcher, Said, code_in, turn_number
from mastermind.logs.printed.patterns import SCORE, Patterns
from mastermind.logs.printed.statements import (
    COMMENT,
    HEADING,
    LABEL,
    RULE,
    Mood,
    conditions_in,
    mood_of,
    stated_in,
    unwrapped,
)
from mastermind.logs.records import Diagnostic
from mastermind.notation.boards import read_setting
from mastermind.notation.codes import Written, same_code, spell_out
from mastermind.notation.fields import LABELS
from mastermind.notation.lines import unstamped
from mastermind.notation.replies import Legend, reply_in
from mastermind.notation.scores import WrittenScore

Lines = Iterable[tuple[int, str]]

_ABOUT_THE_GAME = frozenset((*LABELS, *Settings._fields))


class Unread(NamedTuple):
    """A line that no pattern took, and that says nothing certain of the file."""

    line: int
    text: str
    awaited: Written | None  # the guess that was waiting for its score


class Unscored(NamedTuple):
    """A guess that got no score where it stood. It may yet be printed with one."""

    guess: Written
    line: int
    text: str


Read = Event | Unread | Unscored


@dataclass(slots=True)
class _Turn:
    """A turn of which more may follow."""

    line: int
    text: str
    guess: Written | None
    fields: dict[str, str]
    style: str
    is_refused: bool = False
    has_blank_below: bool = False
    blanks: int = 0

    @property
    def is_scored(self) -> bool:
        return not self.fields.keys().isdisjoint(SCORE)

    @property
    def is_waiting(self) -> bool:
        return self.guess is not None and not self.is_scored


class Reader:
    def __init__(self, patterns: Patterns, legend: Legend, symbols: frozenset[str] = frozenset()) -> None:
        self.used: set[str] = set()  # the patterns that took something
        self._patterns, self._legend, self._symbols = patterns, legend, symbols
        self._has_rows = any(pattern.is_a_row for pattern in patterns.all)
        self._matcher = Matcher(patterns, legend)
        self._events: list[Read] = []
        self._open: _Turn | None = None
        self._number: str | None = None  # of the turn to come
        self._has_played = self._is_counted = False
        self._has_rows_of_keys = any(pattern.text == "{score:keys}" for pattern in patterns.all)
        self._said = lru_cache(maxsize=8192)(self._matcher.readings)

    def read(self, lines: Lines) -> Iterator[Read]:
        events = self._events
        for line, text in unwrapped(lines):
            try:
                self._take(line, text)
            except InputError as error:
                events.append(fault(line, str(error)))
            if len(events) > 500:
                yield from events
                events.clear()
        last = self._open
        try:
            self._close()
        except InputError as error:
            events.append(fault(last.line if last else None, str(error)))
        yield from events

    def _take(self, line: int, text: str) -> None:
        if len(text) > limits.TURN_TEXT:
            if re.search(r"\d{3}|[A-Z]{3}", text):
                raise InputError(f"a line of text has at most {limits.TURN_TEXT} characters")
            self._events.append(Unread(line, text[:200], None))
        elif (
            self._has_rows and not (self._open or self._number) and (turn := self._matcher.row_in(text, line))
        ):
            self._events.append(turn)
            self.used.add(turn.style or "")
            self._has_played = True
        elif readings := self._said(text):
            self._apply(readings[0] if len(readings) == 1 else self._likeliest(readings), line, text)
        else:
            self._remark(line, unstamped(text))

    def _likeliest(self, readings: list[Said]) -> Said:
        """Key pegs may be written as codes are. While a guess waits for its score, they are key pegs."""
        said, awaited = readings[0], self._open and self._open.guess
        if awaited and said.guess and not same_code(awaited, said.guess):
            return next((other for other in readings if not other.guess and other.pattern.has_score), said)
        return said

    def _apply(self, said: Said, line: int, text: str) -> None:
        pattern, guess, score, _ = said
        if pattern.mood.opens:
            self._end(line)
        if guess:
            self._guess(said, line, text)
        elif not pattern.has_score:
            self._heading(said, line)
        elif not self._answer(said, line, text):
            return self._remark(line, unstamped(text))
        self.used.add(pattern.text)
        if score and self._open and self._open.guess:
            self._close(score)
        if not pattern.is_plain:
            self._feel(pattern.mood, line, is_in_a_turn=bool(guess or pattern.has_score))
        return None

    def _guess(self, said: Said, line: int, text: str) -> None:
        old, fields, style = self._open, said.fields, said.pattern.text
        if old and not old.guess:  # its score stood above it
            fields, self._open = old.fields | fields, None
        elif old and old.guess and not old.is_scored:
            if said.guess and same_code(old.guess, said.guess):
                fields, style, self._open = old.fields | fields, old.style + style, None  # an echo
            else:  # a turn that is asked for again was refused
                old.is_refused |= "turn" in fields and fields["turn"] == old.fields.get("turn")
                if old.has_blank_below and self._has_rows_of_keys and not old.is_refused:
                    self._close(WrittenScore(0, 0))  # its row of key pegs is empty
        if self._open:
            self._close()
        if self._number and "turn" not in fields:
            fields = fields | {"turn": self._number}
        self._open = _Turn(line, text, said.guess, fields, style)

    def _answer(self, said: Said, line: int, text: str) -> bool:
        """Gives the open turn its score, or a part of it. False if there is no turn to take it."""
        turn, fields = self._open, said.fields
        if turn and "score" in turn.fields and said.pattern.types.get("score") == "words" and not said.score:
            both = f"{turn.fields['score']}, {fields['score']}"
            if score := reply_in(both, self._matcher.pegs, self._legend).score:
                self._close(score)
            return bool(score)
        if (
            turn
            and turn.is_scored
            and (self._patterns.forms or turn.fields.keys() & fields.keys() & set(SCORE))
        ):
            self._close()
        if self._open:
            self._has_rows_of_keys &= not self._open.has_blank_below  # then blank lines are only spacing
            self._open.fields = fields | self._open.fields
            self._open.style += said.pattern.text
        elif not self._patterns.forms:
            self._open = _Turn(line, text, None, fields, said.pattern.text)
        return self._open is not None

    def _heading(self, said: Said, line: int) -> None:
        fields, turn = said.fields, self._open
        if "secret" in fields and "game" not in fields and turn and turn.is_waiting:
            turn.fields = turn.fields | {"secret": fields["secret"]}  # its score may still follow
            return
        if "turn" in fields and turn and turn.fields.get("turn") == fields["turn"]:
            turn.is_refused |= not self._patterns.forms
            return
        if fields and (self._patterns.forms or not turn or turn.guess):
            self._close()
        self._number = fields.get("turn", self._number)
        if name := self._name(fields, line):
            self._events.append(Select(line, name))
        if "secret" in fields:
            self._events.append(Revealed(line, code_in(fields["secret"], said.pattern.form)))

    def _name(self, fields: dict[str, str], line: int) -> str | None:
        """The game's name. Who plays it and on what board become events."""
        if _ABOUT_THE_GAME.isdisjoint(fields):
            return fields.get("game")
        labels = {kind: fields[kind] for kind in LABELS if kind in fields}
        name = " ".join(filter(None, [*list(labels.values())[:1], fields.get("game")]))
        self._events += [Labels(labels), Select(line, name, is_player="game" not in fields)] if name else []
        self._events += [
            Statement(line, read_setting(key, fields[key])) for key in Settings._fields if key in fields
        ]
        return name or None

    def _close(self, score: WrittenScore | None = None) -> None:
        turn, self._open = self._open, None
        if turn is None:
            return
        fields, forms = turn.fields, self._patterns.forms
        secret = code_in(fields["secret"], forms[0] if forms else None) if "secret" in fields else None
        if not score and turn.is_scored:
            score = self._matcher.score("words" if forms else None, *map(fields.get, SCORE))[0]
        elif not score and secret and turn.guess and same_code(secret, turn.guess):
            score = _win(turn.guess)
        if not turn.guess:
            self._events.append(fault(turn.line, "this turn has no guess"))
        elif score:
            number, name = turn_number(fields.get("turn", "")), self._name(fields, turn.line)
            self._events.append(Played((turn.guess, score), turn.line, number, name, secret, turn.style))
            self._number, self._has_played = None, True
        elif turn.is_refused:
            message = f"the guess {quoted(turn.text)} was refused, and is left out"
            self._events.append(Diagnostic("invalid-guess", "warning", turn.line, message))
        else:
            self._events.append(Unscored(turn.guess, turn.line, turn.text))
        if secret and not score:
            self._events.append(Revealed(turn.line, secret))
        if turn.blanks:
            self._events += [Blank(turn.line)] * turn.blanks

    def _feel(self, mood: Mood, line: int, is_in_a_turn: bool = False) -> None:
        turn = self._open
        if turn and turn.guess and not turn.is_scored:
            turn.is_refused |= mood.refuses
            if mood.wins and not mood.refuses and "secret" not in turn.fields:
                self._close(_win(turn.guess))
        last = self._events[-1] if self._events else None
        if mood.opens and not is_in_a_turn:
            self._close()
            self._events.append(Start(line))
        elif mood.ends or (mood.wins and isinstance(last, Played) and is_win(last.row)):
            self._end(line)

    def _end(self, line: int) -> None:
        self._close()
        self._events.append(End(line))

    def _remark(self, line: int, text: str) -> None:
        turn, events = self._open, self._events
        is_scored = turn and turn.is_scored
        if RULE.fullmatch(text):
            if turn and is_scored:
                turn.blanks += 1
            elif turn:
                turn.has_blank_below |= not text and line == turn.line + 1
            else:
                events.append(Blank(line))
            return
        if label := LABEL.match(text):
            self._close()
            rest, name = text[label.end() :], label["game"] or label["player"] or label["row"]
            if not rest or re.match(r"(?i)start|beg[ia]n|new\b|\(", rest):
                events.append(Start(line, name))
            elif not label["game"] or not name.isdecimal() or len(name) < 4:
                events.append(Select(line, name, bool(label["player"])))
            if not rest:
                return
        forms = self._patterns.forms
        if (
            forms
            and not conditions_in(text)
            and len(clauses := clauses_of(text, forms[0])) > 1
            and any(map(self._said, clauses))
        ):
            for clause in clauses:
                self._take(line, clause)
            return
        if is_scored and forms:
            self._close()
        if (said := self._about_the_file(line, text[label.end() if label else 0 :])) is not None:
            if said:
                self._close()
            events += said
        else:
            events.append(Unread(line, text, self._open.guess if self._open and not is_scored else None))
            self._feel(mood_of(text), line)

    def _about_the_file(self, line: int, text: str) -> list[Event] | None:
        """A side condition, a statement, a heading or a comment."""
        if text.startswith("given("):
            return [side_condition(text, line)]
        if conditions := conditions_in(text):
            return [SideCondition(line, sentence) for sentence in conditions]
        heading = HEADING.fullmatch(text)
        try:
            settings = stated_in(text.lstrip("# "), self._symbols)
        except InputError as error:
            return [fault(line, str(error), "bad-board")]
        if settings:
            return [*([Start(line)] if heading else []), Statement(line, settings)]
        if heading:
            return [Start(line, heading[1] or heading[2])]
        # Contests head each case with its number of turns, or with its board.
        is_count = re.fullmatch(r"\d\d?( \d\d?)?\.?", text)
        if is_count and not self._open and (self._is_counted or not self._has_played):
            self._is_counted = True
            return [Start(line)]
        return [] if COMMENT.match(text) else None


def _win(guess: Written) -> WrittenScore:
    return WrittenScore(len(spell_out(guess)), None, "placed")
