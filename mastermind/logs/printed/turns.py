"""Pairing each guess with its score, which follows it on its own line or on later ones."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, cast

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs.events import Blank, End, Event, Passed, Played, Reveal, Select, Start, Statement, fault
from mastermind.logs.printed.codes import Form, forms_in, written_code
from mastermind.logs.printed.patterns import pattern_advice
from mastermind.logs.printed.replies import OTHER_GAME, Legend, Reply, reply_in
from mastermind.logs.printed.rules import mentions_a_board, side_condition, stated_in
from mastermind.logs.printed.shapes import ZEROS, Cut, Found, Role, cut
from mastermind.logs.printed.tables import TextTable
from mastermind.logs.records import Diagnostic, Row, remember
from mastermind.notation.codes import Written, show_code, spell_out
from mastermind.notation.lines import unstamped
from mastermind.notation.scores import WrittenScore, score_said

_HEADING = re.compile(r"(?i)[#=* -]*(?:(?:starting (?:a )?)?new game\b.*|(?:game|puzzle): *(.+))|## +(.+)")
_COMMENT = re.compile(r"%|//|#(?!\d| ?\|)|/\*.*\*/$|sep=.?$")
_RULE = re.compile(r"[-=_*+~|:# ]{3,}")
_DATE = re.compile(r"(?:19|20)\d\d([-/.])\d\d?\1\d\d?")
_PROSE = re.compile(
    r"(?i)\b(?!turn|round|guess|move|score|result|feedback|reply|hint|bull|cow|black|white|and)[a-z]{3}"
)
_COUNTS = re.compile(r"\d{1,2}(?: \d{1,2})?\.?")
_GARBLED = re.compile(r"^\W*(?:\d\d?\W+)?(?=\w*\d\w*\d)\w{3,}\W+\w\W+\w\W*$|\[\w+(?:[, ] ?\w*){2}.*\d\W+\d")


class Style(NamedTuple):
    """What was learnt of a file before it is read."""

    form: Form | None
    legend: Legend = ()
    symbols: frozenset[str] = frozenset()
    has_keys: bool = False  # scores are key pegs, so an empty one is no match
    odd: str | None = None  # the words before the one turn that is unlike all the others
    rivals: bool = False  # two players take turns, each at a secret of their own


class Unscored(NamedTuple):
    """A guess that got no score where it stood. It may yet be printed with one."""

    guess: Written
    line: int
    text: str


@dataclass(slots=True)
class _Open:
    guess: Written
    line: int
    text: str
    role: Role
    number: int | None
    game: str | None
    style: str
    speaker: str
    reply: Reply = field(default_factory=Reply)
    is_blank: bool = False  # a place for key pegs was printed, with none in it
    is_refused: bool = False


class Assembler:
    """Takes lines one by one, and leaves their events in `events`."""

    def __init__(self, style: Style, known: Settings) -> None:
        self.events: list[Event | Unscored] = []
        self.speakers: list[str] = []  # of the turns that were read the slow way
        self.saw_keys = False
        self._style, self._form, self._known = style, style.form, known
        self._open: _Open | None = None
        self._number: int | None = None
        self._guess: Written | None = None  # of the last turn, and its score
        self._last: WrittenScore | None = None
        self._table: TextTable | None = None
        self._score_on_top: Passed | None = None  # a score that no guess has come before
        self._is_counted = False  # small numbers head the games
        self._rows: dict[str, Row] = {}
        self._cuts: dict[str, Cut | None] = {}

    def take(self, text: str, line: int) -> None:
        if len(text) > limits.TURN_TEXT:
            self._too_long(text, line)
            return
        shape = text.translate(ZEROS)
        if not (found := self._cuts.get(shape)):
            found = remember(self._cuts, shape, cut(shape, self._form, self._known.colors))
        if not found:
            text = unstamped(text)
            found = cut(text.translate(ZEROS), self._form, self._known.colors)
        if not found:
            self.events.append(Passed(line, text))
        elif (
            len(found.codes) == 1
            and not self._open
            and (row := self._rows.get(found.style + text[found.codes[0].code.start :]))
        ):
            # Most lines of a long log are a whole turn, and one that was read before.
            number = int(text[at]) if (at := found.codes[0].number) else self._number
            self.events.append(
                Played(row, line, number, text[found.game] if found.game else None, None, found.style)
            )
            self._number, (self._guess, self._last) = None, row
        else:
            try:
                self._read(text, line, found)
            except InputError as error:  # of a code in brackets
                self.events.append(fault(line, str(error)))

    def finish(self) -> None:
        if self._open and not self._open.reply.score and self._last and (first := self._score_on_top):
            message = f"{quoted(first.text)} stands above its guess: put each score after its guess"
            self.events.append(fault(first.line, message))
        self._close()

    def _too_long(self, text: str, line: int) -> None:
        message = f"a line of text has at most {limits.TURN_TEXT} characters"
        self.events.append(fault(line, message) if re.search(r"\d{3}|[A-Z]{3}", text) else Passed(line, text))

    def _read(self, text: str, line: int, found: Cut) -> None:
        body, game = text[found.body], text[found.game] if found.game else None
        if game is not None:
            self._label(game, line, found, body)
        if not body or (_RULE.fullmatch(body) and not self._is_awaited(body)):
            self.events.append(Blank(line))
        elif (self._table or _may_be_about_the_file(body.translate(ZEROS))) and self._is_about_the_file(
            body, line
        ):
            pass
        elif found.codes and not (
            len(found.codes) == 1 and self._is_awaited(body) and body != self._open_text()
        ):
            self._read_codes(text, line, found, game)
        elif found.number:
            self._number = int(text[found.number])
        elif not self._take_reply(body, line):
            self._other(body, line)

    def _open_text(self) -> str | None:
        return self._open.text if self._open else None

    def _is_awaited(self, text: str) -> bool:
        """Whether text that looks like a code or a rule is the key pegs of the guess above."""
        return (
            bool(self._open and self._form and len(text.split()) in (1, self._form.pegs))
            and self._reply(text).is_keys
            and not re.search("[>:]", text)
        )

    def _reply(self, text: str) -> Reply:
        reply = reply_in(text, self._form.pegs if self._form else limits.PEGS, self._style.legend)
        if reply.score and reply.is_bare and self._table and self._table.is_near_first:
            return reply._replace(score=reply.score._replace(exact=reply.score.near, near=reply.score.exact))
        return reply

    def _label(self, game: str, line: int, found: Cut, rest: str) -> None:
        if self._open and self._open.game != game:
            self._close()
        if not rest.strip(" -=*#") or re.match(r"(?i)start|beg[ia]n|new\b", rest):
            self.events.append(Start(line, game))
        else:
            self.events.append(Select(line, game, found.is_player))

    def _is_about_the_file(self, text: str, line: int) -> bool:
        """Headers, the rows of their tables, side conditions, statements, headings and comments."""
        remark = text.lstrip("# ")
        if self._table and (events := self._table.events_of(text, line, self._known)):
            self._close()
        elif table := TextTable.under(text):
            self._table, events = table, table.problems(line)
        elif text.startswith("given("):
            events = [side_condition(text, line)]
        elif not (self._open and (self._open.reply.half or self._reply(text).is_keys)) and (
            events := self._statement(remark, line)
        ):
            self._close()
        elif heading := _HEADING.fullmatch(text):
            self._close()
            events = [Start(line, heading[1] or heading[2])]
        elif _DATE.fullmatch(text):
            events = [Passed(line, text)]
        elif _COMMENT.match(text) and not re.match(r"(?i)secret|answer|solution", remark):
            events = []
        else:
            return False
        self.events += events
        return True

    def _statement(self, text: str, line: int) -> list[Event]:
        try:
            settings = stated_in(text, self._style.symbols)
        except InputError as error:
            return [fault(line, str(error), "bad-board")]
        if not settings:
            return []
        self._known = self._known._replace(colors=self._known.colors or settings.colors)
        if self._form and settings.pegs and self._last:
            self._form = self._form._replace(pegs=settings.pegs)
        self._cuts.clear()
        return [*([Start(line)] if _HEADING.fullmatch(text) else []), Statement(line, settings)]

    def _read_codes(self, text: str, line: int, found: Cut, game: str | None) -> None:
        body, own_score = text[found.body], self._score_in_lead(text[found.lead], line)
        replies = [self._reply(text[code.tail]) for code in found.codes]
        has_score, secret = any(reply.score for reply in replies), None
        for code, reply in zip(found.codes, replies):
            guess = written_code(text[code.code], cast(Form, self._form))
            if self._is_a_word(code, text[code.code]):
                if not self._take_reply(body, line):
                    self._pass_over(body, line, is_turn=False)
            elif code.role == "example" or (len(replies) > 2 and not has_score):
                self._pass_over(body, line, is_turn=bool(reply.score))
            elif code.speaker == self._style.odd and reply.is_bare:
                self._pass_over(body, line, is_turn=True, is_odd=True)
            elif code.role == "secret" and has_score and not reply.score:
                secret = guess
            else:
                number = int(text[code.number]) if code.number and not own_score else self._number
                name = game or (code.speaker if self._style.rivals else None)
                turn = _Open(guess, line, body, code.role, number, name, found.style, code.speaker)
                turn.is_blank = bool(re.search(r"[:>|=]\W*$", text[code.code.stop :].removesuffix("|")))
                self._begin(turn)
                self._answer(reply if reply.score or not own_score else own_score, line, body)
        last = self.events[-1] if self.events and not self._open else None
        if isinstance(last, Played) and last.line == line:
            self.events[-1] = last._replace(secret=secret)
            if len(replies) == 1 and not (found.is_player or self._style.rivals or own_score):
                remember(self._rows, found.style + text[found.codes[0].code.start :], last.row)

    def _score_in_lead(self, lead: str, line: int) -> Reply | None:
        """A score before a code is that of the guess above, if one waits; else it is the code's own."""
        reply, is_for = self._reply(lead), lead.rstrip(" [").endswith(" for")  # "2 cows for 1234"
        is_score = reply.score and not (reply.half or reply.is_keys) and (is_for or not reply.is_bare)
        if self._open and not is_for and (is_score or reply.wins):
            self._answer(reply, line, lead)
            return None
        return reply if is_score else None

    def _is_a_word(self, code: Found, text: str) -> bool:
        """In a sentence, letters are a code only as capitals in which few words could be spelt."""
        is_distinct = text.isupper() and cast(Form, self._form).alphabet != "capitals"
        return code.role == "mention" and text.isalpha() and not is_distinct

    def _begin(self, new: _Open) -> None:
        old = self._open
        if old and not old.reply.score and same_code(old.guess, new.guess):
            if new.role == "secret":
                self._answer(Reply(wins=True), new.line, new.text)
            else:
                new.number = old.number if new.number is None else new.number
                new.role = old.role if new.role == "mention" else new.role
                self._open = None  # an echo
        elif old and not old.reply.score and old.number is not None and old.number == new.number:
            old.is_refused = True  # the same turn is asked for again
        self._close()
        self._open = new

    def _take_reply(self, text: str, line: int) -> bool:
        reply = self._reply(text)
        if reply.ends and self._open is None:
            self.events.append(End(line))
        if not self._open or (self._open.role == "secret" and (reply.wins or not reply.score)):
            return False
        if reply.doubt and not (reply.half or self._open.reply.half) and line > self._open.line + 2:
            return False  # too far from the guess to be meant for it
        if (reply.doubt or reply.is_bare) and self._other_turn(text):
            return False
        self._open.is_blank |= bool(
            re.fullmatch(r"(?i)(feedback|result|hints?|clues?|response|score|pegs)\W*", text)
        )
        self._open.style += re.sub(r"[\d\s]+", "", text) if reply.score else ""
        self._answer(reply, line, text)
        return bool(reply.score or reply.doubt)

    def _answer(self, reply: Reply, line: int, text: str) -> None:
        """Gives the open guess what was said after it."""
        if not (turn := self._open):
            return
        if turn.reply.half and reply.half:
            said = (*turn.reply.half, *reply.half)
            reply = Reply(
                score := score_said(said, ""), doubt=None if score else "its two numbers do not make a score"
            )
        elif turn.reply.half and not reply.doubt:
            reply = turn.reply._replace(ends=reply.ends)
        if reply.wins and not reply.score and turn.role != "secret" and self._form:
            reply = reply._replace(score=WrittenScore(self._form.pegs, None, "placed"), doubt=None)
        turn.is_refused |= reply.refuses and not reply.score
        turn.reply = reply if reply.score or reply.doubt else turn.reply
        if reply.doubt and not reply.half and turn.role != "mention":
            self._open = None
            self.events.append(self._refusal(text, line, turn, reply.doubt))
        elif reply.ends or (reply.score and not reply.half):
            self._close()
            self.events += [End(line)] if reply.ends else []

    def _refusal(self, text: str, line: int, turn: _Open, cause: str) -> Diagnostic:
        understood = f"the guess is {show_code(spell_out(turn.guess))}, but {cause}"
        return fault(line, f"cannot read {quoted(text)}: {understood}{pattern_advice(turn.text, text)}")

    def _close(self) -> None:
        if not (turn := self._open):
            return
        self._open, score = None, turn.reply.score
        if not score and turn.is_blank and self._style.has_keys and not turn.is_refused:
            score = WrittenScore(0, 0)
        if not score and self._reply(turn.text).doubt == OTHER_GAME:
            self.events.append(fault(turn.line, f"cannot read {quoted(turn.text)}: {OTHER_GAME}"))
        elif score:
            self.events.append(
                Played((turn.guess, score), turn.line, turn.number, turn.game, None, turn.style)
            )
            self.speakers.append(turn.speaker)
            self.saw_keys |= turn.reply.is_keys
            self._number, self._last, self._guess = None, score, turn.guess
        elif turn.role == "secret":
            self.events.append(Reveal(turn.line, turn.guess))
        elif self._guess and same_code(turn.guess, self._guess):
            self.events.append(Passed(turn.line, turn.text))  # the last guess is named again
        elif turn.role == "mention" and not (turn.reply.doubt and re.search(r"\b\d\W{1,2}\d\b", turn.text)):
            self.events.append(Passed(turn.line, turn.text))
        elif turn.reply.doubt:
            self.events.append(self._refusal(turn.text, turn.line, turn, turn.reply.doubt))
        elif turn.is_refused:
            message = f"the guess {quoted(turn.text)} was refused, and is left out"
            self.events.append(Diagnostic("unscored-guess", "warning", turn.line, message))
        else:
            self.events.append(Unscored(turn.guess, turn.line, turn.text))

    def _pass_over(self, text: str, line: int, is_turn: bool, is_odd: bool = False) -> None:
        if is_turn and is_odd and self._last:
            self.events.append(fault(line, f"{quoted(text)} looks like a turn, but is unlike the others"))
        elif is_turn:
            message = f"{quoted(text)} looks like a turn, but was read as a title or an example"
            self.events.append(Diagnostic("passed-over", "warning", line, message))
        elif Passed(line, text) not in self.events[-1:]:
            self.events.append(Passed(line, text))

    def _other_turn(self, text: str) -> Row | None:
        """A line that is a turn in another form than the file's."""
        takes_one_number = self._last is not None and self._last.form == "lone"
        alphabets = {"digits", "listed", "emoji", "names", self._form and self._form.alphabet} - {
            "words",
            "capitals",
        }
        for form in dict.fromkeys(forms_in(text, self._known)):
            found = cut(text.translate(ZEROS), form, self._known.colors)
            for code in found.codes if found and form.alphabet in alphabets else ():
                word, score = text[code.code], self._reply(text[code.tail]).score
                is_plain = code.role == "guess" and not (word.isalpha() and not word.isupper())
                if is_plain and score and (score.form != "lone" or takes_one_number):
                    return written_code(word, form), score
        return None

    def _other(self, text: str, line: int) -> None:
        """A line with no code of the file's form, and no score that a guess waits for."""
        reply, event = self._reply(text), cast(Event, Passed(line, text))
        is_prose = reply.is_keys or (_PROSE.search(text) if reply.is_bare or not self._last else reply.ends)
        is_score = (
            reply.score
            and reply.score.form != "lone"
            and not (reply.half or is_prose)
            and re.search(r"\d", text)
        )
        if _COUNTS.fullmatch(text) and (self._is_counted or not self._last or " " not in text):
            self._is_counted = True
            self.events.append(Start(line))
        elif row := self._other_turn(text):
            self._close()
            event = Played(row, line)
        elif reply.doubt == OTHER_GAME:
            event = fault(line, f"cannot read {quoted(text)}: {OTHER_GAME}")
        elif _GARBLED.search(text):
            event = fault(
                line, f"cannot read {quoted(text)} as a guess and its score{pattern_advice(text, text)}"
            )
        elif is_score and reply.score != self._last:
            event = fault(line, f"the score {quoted(text)} follows no guess{pattern_advice(text, text)}")
        elif not (self._last or self._open):
            self._score_on_top = Passed(line, text) if reply.score and not reply.is_bare else None
        self.events.append(event)


@lru_cache(maxsize=50_000)
def _may_be_about_the_file(shape: str) -> bool:
    """Judged by the shape, this spares most lines a closer look."""
    is_date = re.fullmatch(r"0000\W00?\W00?", shape)
    if (
        is_date
        or shape.startswith("given(")
        or _HEADING.fullmatch(shape)
        or _COMMENT.match(shape)
        or TextTable.under(shape)
    ):
        return True
    return mentions_a_board(shape)


def same_code(one: Written, other: Written) -> bool:
    """In any case, joined or apart, and by names or by their initials."""
    first, second = ([peg.lower() for peg in spell_out(code)] for code in (one, other))
    return len(first) == len(second) and all(
        a == b or (a[0] == b[0] and a.isalpha() and 1 in (len(a), len(b))) for a, b in zip(first, second)
    )
