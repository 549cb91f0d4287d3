"""Free text: a turn on a line or on two, among titles, timestamps and statements."""

import re
from collections.abc import Iterator
from functools import lru_cache

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs.collector import Collector
from mastermind.logs.objects import feed_object, logged_turn
from mastermind.logs.records import Diagnostic, ReadOptions, Record
from mastermind.logs.source import Source
from mastermind.notation.boards import read_statement
from mastermind.notation.codes import Written, split_code
from mastermind.notation.guesses import TurnText
from mastermind.notation.lines import tidy, unstamped
from mastermind.notation.scores import WrittenScore
from mastermind.notation.turns import read_guess, read_reply, read_turn, resembles_turn
from mastermind.prolog.givens import given_from_fact

_GAME = re.compile(
    r"(?:[\w.]+(?::| -) )?[#=*\[ -]*(?:game|puzzle|match|case|session)(?:[ _]?id)?"
    r"(?:\s*(?:[#=]|no\.?)\s*|\s*:\s*(?=\S*\d)|[ _-]?(?=\d)|\s+(?=\S*\d|(?:[a-z]|one|two|three)\b))"
    r"([\w-]*\w)(?: of \d+|/\d+)?[\s\]:,;|=*#.-]*",
    re.IGNORECASE,
)
_HEADING = re.compile(r"[#=* -]*(?:new game\b.*|(?:game|puzzle): *(.+))|## +(.+)", re.IGNORECASE)
_SECRET = re.compile(
    r"\b(?:secret|target|solution|answer|hidden|(?:^|(?<=the ))code)(?:[ _](?:code|number))?"
    r"(?:\s*[:=]|\s+(?:is|was)\b:?|(?=\s+[\[\d]))"
    r"\s*(\[[^]]*]|[^\s,;.!()]+(?:,? [^\s,;.!():=]+(?![^\s,;.!)]))*)",
    re.IGNORECASE,
)
_OF_A_BOARD = re.compile(
    "peg|col|digit|slot|hole|letter|length|repe|dupl|scoring|max|limit|palette|symbol", re.I
)
_COMMENT = re.compile(r"%|//|#(?!\d)|/\*.*\*/$|sep=.?$")
_NO_WORDS = re.compile(r"(?![^\n]*[a-zA-Z]{3})[\w\[(][^#%={]*")
_RULE = re.compile(r"[-=_*+~|: ]{3,}")
_COUNTS = re.compile(r"\d{1,2}(?: \d{1,2})?\.?")


def read_text(source: Source, options: ReadOptions) -> Iterator[Record]:
    reader = TextReader(Collector(options))
    for line, text in enumerate(source, 1):
        reader.read(text, line)
        yield from reader.games.drain()
    yield from reader.finish()


class TextReader:
    """Also reads the lines of other layouts that are not their own: titles, statements, stray turns."""

    def __init__(self, games: Collector) -> None:
        self.games = games
        self.near_first = False  # a header has put the near matches before the exact ones
        self._waiting: tuple[TurnText, int, str] | None = None  # a guess whose score may follow
        self._counted = False
        self._half = ""  # a line that may be only the first half of its score

    def read(self, text: str, line: int) -> None:
        if len(text) > limits.TURN_TEXT:
            self._unreadable(text, line, f"a line of text has at most {limits.TURN_TEXT} characters")
            return
        if not self._waiting and (turn := _just_a_turn(text, self.games.known)):
            self._add(turn, line)
            return
        try:
            self._read(unstamped(text), line)
        except InputError as error:
            self.games.record.fail(line, str(error), "bad-board")

    def read_title(self, text: str, line: int) -> None:
        """Above a header, words that happen to end in numbers are no turn."""
        plain = unstamped(text[: limits.TURN_TEXT])
        if read_turn(plain, self.games.known) and not resembles_turn(plain) and not _SECRET.search(plain):
            self.games.skip(line, text)
        else:
            self.read(text, line)

    def finish(self) -> Iterator[Record]:
        self._stop_waiting(last=True)
        return self.games.drain(everything=True)

    def _read(self, text: str, line: int) -> None:
        if not text:
            self.games.blank()
            return
        if text.startswith("given("):
            self.games.record.givens.append((given_from_fact(text), line))
            return
        if fields := logged_turn(text):
            self._stop_waiting()
            feed_object(fields, self.games, line)
            return
        label = _GAME.match(text)
        if label:
            text = self._labelled(label[1], text[label.end() :], line)
        if text.startswith("#") and (_SECRET.match(remark := text.lstrip("# ")) or _is_statement(remark)):
            text = remark
        if not text or (_COMMENT.match(text) and not _HEADING.fullmatch(text)):
            return
        if self._waiting and self._take_reply(text):
            return
        if (secret := _SECRET.search(text)) and (code := self._secret(secret[1])):
            self._with_secret(code, text[: secret.start()] + text[secret.end() :], line)
        elif _OF_A_BOARD.search(text) and (settings := read_statement(text)):
            self._stop_waiting(last=True)
            if _HEADING.fullmatch(text):
                self.games.begin(line)
            self.games.state(settings, line)
        elif found := read_turn(text, self.games.known):
            if self._waiting and self._waiting[0][:2] == (found.guess, None):
                self._waiting = None  # the log echoes the guess with its score
            self._stop_waiting()
            self._add(found, line)
        else:
            self._other(text, line, titled=bool(label))

    def _take_reply(self, text: str) -> bool:
        """Takes the score of the waiting guess. One labelled number may be the half of a score."""
        assert self._waiting is not None
        turn, line, written = self._waiting
        whole = self._half and read_reply(f"{self._half}, {text}")
        reading = whole or (None if self._half else read_reply(text))
        if reading and not whole and re.fullmatch(r"[a-zA-Z ]+[:=] ?\d|\d [a-zA-Z ]+", text):
            self._waiting, self._half = (turn._replace(reading=reading), line, written), text
        elif reading:
            self._waiting, self._half = None, ""
            self._add(turn._replace(reading=reading), line)
        elif self._half:
            self._stop_waiting()
        return bool(reading)

    def _labelled(self, name: str, rest: str, line: int) -> str:
        """`Game 3` heads a game, or marks a line of one among others."""
        if name != self.games.record.name:
            self._stop_waiting(last=True)
        starts = re.match(r"start|beg[ia]n|new\b", rest, re.IGNORECASE)
        if starts or not (rest and (self.games.knows(name) or read_turn(rest, self.games.known))):
            self.games.begin(line, name)
        else:
            self.games.select(name, line)
        return rest

    def _secret(self, text: str) -> Written | None:
        """The code that `text` starts with, if it is no prose."""
        if text.startswith("["):
            return split_code(text)
        words = text.split()
        for count in range(len(words), 0, -1):
            guess = read_guess(" ".join(words[:count]), self.games.known)
            if guess and count in (1, len(guess.guess)):
                code = guess.guess
                return None if len(code) == 1 and code[0].islower() and len(words) > 1 else code
        return None

    def _with_secret(self, secret: Written, rest: str, line: int) -> None:
        turn = read_turn(tidy(rest).strip(", "), self.games.known)
        self._stop_waiting(last=True)
        if turn:
            self._add(turn, line, secret)
        elif resembles_turn(rest):
            self._unreadable(rest, line)
        else:
            self.games.reveal(secret, line)

    def _add(self, turn: TurnText, line: int, secret: Written | None = None) -> None:
        assert turn.reading is not None
        exact, near, form = turn.reading
        if turn.game:
            self.games.select(turn.game, line)
        if turn.number is not None:
            self.games.number(turn.number, line)
        if secret:
            self.games.reveal(secret, line, on_row=True)
        self.games.add(
            (turn.guess, WrittenScore(near, exact, form) if self.near_first else turn.reading), line
        )

    def _other(self, text: str, line: int, titled: bool) -> None:
        """A line that holds no whole turn."""
        if _RULE.fullmatch(text):
            self.games.blank()
        elif _COUNTS.fullmatch(text) and self._is_count(text):
            self._counted = True
            self.games.begin(line)
            self.games.skip(line, text)
        elif heading := _HEADING.fullmatch(text):
            self._stop_waiting(last=True)
            self.games.begin(line, heading[1] or heading[2])
        elif (guess := read_guess(text, self.games.known)) and not titled:
            self._stop_waiting()
            self._waiting = guess, line, text
        elif (reading := read_reply(text)) and reading.form == "pair" and re.search(r"\d", text):
            self.games.record.fail(line, f"the score {quoted(text)} follows no guess")
        else:
            self._unreadable(text, line)

    def _is_count(self, text: str) -> bool:
        """Whether small numbers head a game, rather than being a score or a code that lost its partner."""
        if self._waiting or (self.games.known.pegs or 3) < 3:
            return False
        return self._counted or not self.games.record.started or " " not in text

    def _unreadable(self, text: str, line: int, why: str | None = None) -> None:
        if resembles_turn(text) or (self._waiting and re.fullmatch(r"\W*\d.{0,8}", text)):
            self._waiting = None
            self.games.record.fail(line, why or f"cannot read {quoted(text)} as a guess and its score")
        else:
            self.games.skip(line, text)

    def _stop_waiting(self, last: bool = False) -> None:
        """A guess got no score. That is usual only for the `last` one, when play was broken off."""
        if not self._waiting:
            return
        (turn, line, text), self._waiting, self._half = self._waiting, None, ""
        if turn.reading:
            self._add(turn, line)
        elif turn.guess[0].isalpha() and text.rstrip(".:") == turn.guess[0] and not self.games.record.rows:
            self.games.skip(line, text)  # a title of one word
        elif last and self.games.record.rows and _is_typed(text):
            message = f"the last guess, {quoted(text)}, has no score and was left out"
            self.games.record.diagnostics.append(Diagnostic("unscored-guess", "warning", line, message))
        elif resembles_turn(text) or text.isupper():
            self.games.record.fail(line, f"the guess {quoted(text)} has no score")
        else:
            self.games.skip(line, text)


@lru_cache(maxsize=50_000)
def _just_a_turn(text: str, known: Settings) -> TurnText | None:
    """Most lines of a long log are a bare turn, and one seen before."""
    return read_turn(unstamped(text), known) if _NO_WORDS.fullmatch(text) else None


def _is_statement(text: str) -> bool:
    try:
        return bool(read_statement(text))
    except InputError:
        return False


def _is_typed(text: str) -> bool:
    return bool(re.match(r"(?i:guess)\b|\[.*]\.$", text))
