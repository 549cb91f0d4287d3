"""The audit. A reading stands only if the books balance.

Every code and every score in the file was used, repeats one that was, or stands in a line of a harmless kind:
a rule, an example, a count, a list of candidates or a player's reasoning. Anything else is an error.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache

from mastermind import limits
from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.logs.columns import header_in
from mastermind.logs.events import End, Event, Mentioned, Passed, Played, Revealed, Start, fault, is_win
from mastermind.logs.printed.marks import Mark, Role, forms_in, marks_in
from mastermind.logs.printed.reader import Read, Unread, Unscored
from mastermind.logs.printed.statements import EXPECTATION, changes_marks, mood_of, rules_in_prose
from mastermind.logs.records import Diagnostic
from mastermind.notation import vocabulary as words
from mastermind.notation.codes import Written, same_code, show_code, spell_out
from mastermind.notation.phrases import counts_in
from mastermind.notation.replies import (
    OTHER_GAME,
    Legend,
    Reply,
    is_score_word,
    order_in,
    reply_in,
    without_asides,
)
from mastermind.notation.scores import WrittenScore
from mastermind.notation.tokens import TOKEN, Form
from mastermind.notation.vocabulary import compiled, says
from mastermind.notation.words import plural

_EXPLAINING = f"{words.SUPPOSING}|{words.INSTRUCTING}|{words.EXAMPLE}"
_IMAGINING = rf"{words.SUPPOSING}|{words.EXAMPLE}|\bmeans\b"
_HEADS_AN_EXAMPLE = (
    r"\b(?:examples?|for instance|sample|illustration|demo\w*|tutorial|practice|suppose|imagine)\b"
)
_GOES_TO_PLAY = r"\b(?:now|real|your turn|let'?s|ready|begins?|start\w*|here we go|good luck)\b"
_GARBLED_ROW = (
    r"^\W*(?:\d\d?\W+)?(?=\w*\d\w*\d)\w{3,}\W+\w\W+\w\W*$|\[\w+(?:[, ] ?\w*){2}.*\d\W+\d"
    r"|\d{3}\W+\d\W{1,2}\d\W*$"
)
_NO_TURN = (  # a banner, an empty row of a board, or a guess of another length with no score beside it
    r"^[=*#]{2,} ?1A2B ?[=*#]{2,}$|"
    rf"^\W*\d+\W+(?:[_.?-] ){{2}}[\W_]*$|(?:{words.GUESSING})[^:]*: ?\d(?:([, ])\d(?:\1\d)+)$"
)
_PREFACE = rf"{words.TITLE}|^\W*{words.IDENTIFIED}\W*\d{{3}}"
_ABOUT_THE_CODE = (
    rf"^\W*(?:\w+\W+){{0,3}}?(?:(?:the|its|all|no|none|each|every|exactly|only|one|two|there) (?:\w+ ){{0,3}}"
    rf"(?:code|secret|combination|answer|sum|product|{words.PEG})|it\b).*\b(?:is|are|was|has|have|adds?|contains?|sums?"
    r"|appears?|repeats?|equals?|differs?|does|do|starts?|ends?|reads?|must|can|goes|go|multipl\w+|\w+crease)\b"
    r"|^\W*(?:secret|answer|solution|sum|hint)\W*[:=].*[a-wyz\d]"
)
_TEST_CASE = r"\w\(.*\{secret"  # a pattern such as score({secret}, {guess}), whose secret is its own
_ABOUT_THE_SCORE = r"\bfirst (?:number|figure|value) (?:is how many|counts|tells|shows)\b.*\bsecond\b"
_ABOUT_PLAY = (
    rf"\b(?:you|your|i|me|guess\w*|random\w*|chosen|generated|wrong|right|correct)\b|{words.PLACE}|[:?>]$"
)


class Audit:
    """Passes a reader's events on, with a verdict in place of each line that it left unread.

    Without `is_strict` the patterns are the user's, who means the other lines to be passed over.
    """

    def __init__(self, form: Form | None, legend: Legend, symbols: frozenset[str], is_strict: bool) -> None:
        self._form, self._legend, self._symbols, self._is_strict = form, legend, symbols, is_strict
        self._pegs = form.pegs if form else limits.PEGS
        self._turns: deque[Played] = deque(maxlen=50)
        self._secret: Written | None = None
        self._before = Unread(0, "", None)  # the last line that was left unread
        self._doubt: tuple[Unread, str] | None = None  # what may have been meant as the open guess's score
        self._example: int | None = None  # the line of a turn that stands under "For example:"
        self._asks_for_secret = 0  # the last line that did
        self._is_playing = False
        self._rows = 0  # unread lines that begin with a code
        self._order: tuple[str, ...] | None = None  # of the score's columns

    def of(self, events: Iterable[Read]) -> Iterator[Event | Unscored]:
        for event in events:
            if isinstance(event, Played):
                if not self._turns and self._is_under_example(event):
                    self._example = event.line
                if self._doubt and _has_score(self._doubt[0].text) and event.row[1].form != "pair":
                    yield _unreadable(self._doubt[0], event.row[0], self._doubt[1])
                if self._turns and not event.secret and says(self._turns[-1].style or "", _TEST_CASE):
                    yield Start(event.line)
                self._turns.append(event)
                self._doubt, self._is_playing = None, not is_win(event.row)
                yield event
            elif isinstance(event, Unread):
                yield from self._example_ends(event)
                try:
                    yield self._verdict(event)
                except InputError as error:
                    yield fault(event.line, str(error))
                self._before = event
                if not self._is_playing and says(event.text, words.SETTING):
                    self._asks_for_secret = event.line
            elif isinstance(event, Unscored):
                yield self._unscored(event)
            else:
                if type(event) is Revealed:
                    self._secret = event.secret
                elif type(event) in (Start, End):
                    self._is_playing = False
                    yield from self._example_ends(None)
                yield event

    def _is_under_example(self, turn: Played) -> bool:
        line, text, _ = self._before
        is_heading = says(text, _HEADS_AN_EXAMPLE) and not says(text, r"\d\W*$|[.)]$")
        is_heading |= says(text, r"\b(?:suppose|imagine)\b.*:$")
        return self._is_strict and is_heading and (turn.line or 0) - line <= 3

    def _example_ends(self, unread: Unread | None) -> Iterator[Event]:
        if self._example and unread and says(unread.text, _GOES_TO_PLAY):
            line, self._example = self._example, None
            yield fault(line, "this seems to be a worked example, printed as the game's turns are: delete it")
        elif len(self._turns) > 3 or not unread:
            self._example = None

    def _unscored(self, guess: Unscored) -> Event | Unscored:
        doubt, self._doubt = self._doubt, None
        if not self._is_strict and not self._form:
            return Diagnostic(
                "unscored-guess", "warning", guess.line, f"the guess {quoted(guess.text)} has no score"
            )
        if self._reply(guess.text).doubt == OTHER_GAME:
            return fault(guess.line, f"cannot read {quoted(guess.text)}: {OTHER_GAME}")
        if doubt:
            return _unreadable(doubt[0], guess.guess, doubt[1])
        is_asked = 0 < self._asks_for_secret == guess.line - 1 or says(guess.text, words.SETTING)
        return Revealed(guess.line, guess.guess) if is_asked and not self._is_playing else guess

    def _verdict(self, unread: Unread) -> Event | Unscored:
        line, text, _ = unread
        mood = mood_of(text)
        if self._is_strict:
            if mood.retracts and self._turns:
                return fault(
                    line, f"{quoted(text)} takes something back: delete the turn or score that it means"
                )
            if self._turns and changes_marks(text, self._legend):
                return fault(line, "the key pegs have new meanings from here on: give this part its own file")
            marks = marks_in(text, self._form) if self._form else ()
            verdict: Event | Unscored | None = self._table(unread)
            verdict = verdict or (self._with_codes(unread, marks) if marks else self._without_code(unread))
            if verdict:
                return verdict
        if (
            mood.refuses
            and self._turns
            and (unread.awaited or says(text, r"invalid|error|please|again|guess"))
        ):
            return Passed(line, text)
        if self._form and (rules := rules_in_prose(text, self._pegs, self._symbols)) != Settings():
            return Mentioned(line, rules)
        if says(text, _ABOUT_THE_SCORE) and not order_in(text) and self._legend.order == Legend().order:
            message = f"{quoted(text, 120)} seems to explain the score, which was read as exact and then near"
            return Diagnostic("unread-statement", "warning", line, message)
        if says(text, _ABOUT_THE_CODE) and not says(text, _ABOUT_PLAY) and not any(mood[:3]):
            return _unread_statement(unread)
        return Passed(line, text)

    def _table(self, unread: Unread) -> Event | None:
        if not (header := header_in(unread.text)):
            return None
        if header.problem:
            return fault(unread.line, header.problem)
        if self._order not in (None, header.order):
            return fault(
                unread.line,
                "this table has its score in another order than the one above: give it its own file",
            )
        self._order = header.order
        return Passed(unread.line, unread.text)

    def _with_codes(self, unread: Unread, marks: tuple[Mark, ...]) -> Event | Unscored | None:
        line, text, awaited = unread
        assert self._form
        ends = [*(mark.span[0] for mark in marks[1:]), len(text)]
        codes = [self._form.written(text[slice(*mark.span)]) for mark in marks]
        replies = [self._reply(text[mark.span[1] : end]) for mark, end in zip(marks, ends)]
        if (
            not any(reply.score for reply in replies)
            and (lead := self._reply(text[: marks[0].span[0]])).kind == "words"
        ):
            replies[0] = lead
        for mark, code, reply in zip(marks, codes, replies):
            is_row = (
                mark.role <= Role.BARE
                and not says(text[: mark.span[0]], "[a-z]")
                and not says(text, _IMAGINING)
            )
            is_terse = mark.role <= Role.MENTIONED and len(_strangers_in(text)) <= 3
            is_bare = mark.role <= Role.BARE
            self._rows += is_row
            if (
                mark.role == Role.SUPPOSED
                or self._goes_on(unread)
                or (self._is_explaining(unread) and not is_row)
            ):
                if reply.score and not self._repeats(code, reply) and not self._turns:
                    return _passed_over(unread)
            elif self._repeats(code, reply):
                continue
            elif reply.score and not self._turns and mark.role == Role.MENTIONED and reply.kind == "numbers":
                return _passed_over(unread)
            elif reply.score and (
                reply.kind == "words" or reply.score.form == "pair" or mark.role <= Role.BARE
            ):
                return fault(line, f"{quoted(text)} looks like a turn, but is unlike the others")
            elif (
                reply.doubt
                and len(marks) < 3
                and (mark.role <= Role.BARE or _has_score(text[mark.span[1] :]))
            ):
                return _unreadable(unread, code, reply.doubt)
            elif awaited and (mark.role == Role.ANNOUNCED or (len(marks) == 1 and (is_bare or is_terse))):
                return fault(line, f"the next score may be for {quoted(text)}, or for the guess above it")
            elif len(marks) == 1 and is_row and (self._is_playing or self._rows > 2):
                return Unscored(code, line, text)
            elif len(marks) == 1 and mark.role > Role.ANNOUNCED and self._may_be_the_secret(text):
                return _unread_statement(unread)
        return None

    def _may_be_the_secret(self, text: str) -> bool:
        is_a_plan = says(text, f"{words.GUESSING}|{words.SUGGESTING}")
        return says(text, words.OF_THE_SECRET) or (self._is_playing and not is_a_plan)

    def _without_code(self, unread: Unread) -> Event | None:
        line, text, awaited = unread
        reply, mood = self._reply(text), mood_of(text)
        if reply.doubt == OTHER_GAME:
            return fault(line, f"cannot read {quoted(text)}: {OTHER_GAME}")
        if self._is_explaining(unread) or (mood.ends and not awaited) or says(text, EXPECTATION):
            return None
        is_preface = not self._turns and not awaited
        is_definition = says(text, words.DEFINING) and not says(text, r"\d")
        if (is_preface and (says(text, _PREFACE) or is_definition)) or says(text, _NO_TURN):
            return None
        is_garbled = says(without_asides(text), _GARBLED_ROW)
        is_garbled &= not (is_preface and says(text, r"^\W*[a-z]+ [a-z]{2}"))
        if is_garbled or (self._turns and not awaited and self._is_turn_of_other_length(text, reply)):
            return fault(
                line, f"cannot read {quoted(text)} as a guess and its score{self._other_length(text)}"
            )
        strangers = _strangers_in(text)
        if awaited and reply.doubt and not mood.refuses and len(strangers) <= 4:
            self._doubt = self._doubt or (unread, reply.doubt)
        if awaited or (mood.refuses and reply.is_half) or not self._is_a_score(text, reply, len(strangers)):
            return None
        if self._restates(reply, is_alone=not strangers):
            return None
        if reply.doubt and not reply.is_half:
            return fault(line, f"cannot read {quoted(text)}: {reply.doubt}")
        if not self._turns:
            cause = self._other_length(text) or ": it stands above its guess, or no guess was printed"
            return fault(line, f"the score {quoted(text)} has no guess before it{cause}")
        cause = self._other_length(text) or self._other_length(self._before.text)
        return fault(line, f"the score {quoted(text)} follows no guess{cause}")

    def _is_turn_of_other_length(self, text: str, reply: Reply) -> bool:
        return bool(reply.doubt) and _has_score(text) and bool(self._other_length(text))

    def _is_a_score(self, text: str, reply: Reply, strangers: int) -> bool:
        """The more words stand round it, the more it takes."""
        if reply.kind == "keys" and reply.score:
            is_usual = bool(self._turns) and "keys" in (self._turns[-1].style or "")
            return is_usual and any(reply.score[:2]) and reply.score.form != "dashes" and not strangers
        if reply.kind == "numbers" and reply.score:
            is_small = reply.score.largest <= self._pegs
            return is_small and not strangers and (reply.score.form != "lone" or self._is_playing)
        if not self._turns and reply.doubt and self._form and marks_in(self._before.text, self._form):
            return _has_score(text)
        if not self._turns:
            return bool(reply.score) and (not strangers or (strangers < 3 and len(reply.fields) == 2))
        return len(reply.fields) == 2 or (strangers <= 1 and (bool(reply.score) or _has_score(text)))

    def _is_explaining(self, unread: Unread) -> bool:
        return self._goes_on(unread) or says(without_asides(unread.text), _EXPLAINING)

    def _goes_on(self, unread: Unread) -> bool:
        """Before the first turn, an explanation may run on over several lines."""
        line, text, _ = self._before
        is_open = says(text, _EXPLAINING) and not text.endswith((".", "!"))
        return is_open and not self._turns and unread.line - line <= 1

    def _reply(self, text: str) -> Reply:
        return reply_in(text, self._pegs, self._legend)

    def _repeats(self, code: Written, reply: Reply) -> bool:
        scores = [score for guess, score in (turn.row for turn in self._turns) if same_code(guess, code)]
        if not reply.score:
            return bool(scores or (self._secret and same_code(self._secret, code)))
        return any(_agrees(reply, score) for score in scores)

    def _restates(self, reply: Reply, is_alone: bool) -> bool:
        """A score on a line of its own can only restate the last one, or a guess was missed."""
        if not is_alone or not self._turns:
            return any(_agrees(reply, turn.row[1]) for turn in self._turns)
        last, (line, text, awaited) = self._turns[-1], self._before
        may_be_a_guess = line > (last.line or 0) and not awaited and says(text, r"\d|[:>?] ?\S")
        may_complete_it = last.row[1].form in ("lone", "placed") and len(reply.fields) == 1
        return not (may_be_a_guess or may_complete_it) and _agrees(reply, last.row[1])

    def _other_length(self, text: str) -> str:
        alphabet = self._form.alphabet if self._form else None
        lengths = [
            form.pegs
            for form in forms_in(text, Settings())
            if form.alphabet == alphabet and form.pegs != self._pegs
        ]
        if not lengths or alphabet in ("words", "characters"):
            return ""
        limit = (
            f"a code has at most {limits.PEGS}"
            if lengths[0] > limits.PEGS
            else f"the others have {self._pegs}"
        )
        return f": its code has {plural(lengths[0], 'peg')}, and {limit}"


def _agrees(reply: Reply, score: WrittenScore) -> bool:
    if not reply.score:
        return False
    said, known = ((each.exact or 0, each.near or 0) for each in (reply.score, score))
    if reply.is_half:
        is_the_total = reply.score.form != "pair" and said == (sum(known), 0)
        return is_the_total or all(number in (0, other) for number, other in zip(said, known))
    return said == known


def _has_score(text: str) -> bool:
    """Whether there is at least the look of one: two small numbers together, or one with a label."""
    plain = without_asides(text)
    has_label = any(
        count.meaning in words.NAMES and plain[count.span[0]].isdecimal() for count in counts_in(plain)
    )
    return has_label or says(plain, r"(?<![\w.])\d[ ,/-]{1,2}\d(?![\w.])")


@lru_cache(maxsize=4096)
def _strangers_in(text: str) -> list[str]:
    """The words that are no part of the game's talk."""
    talk = compiled(rf"{words.TALK}|actual\w*|expect\w*|assert|output|printed")
    return [
        word
        for word in TOKEN.findall(without_asides(text))
        if not (is_score_word(word) or talk.fullmatch(word))
    ]


def _unreadable(unread: Unread, guess: Written, cause: str) -> Diagnostic:
    return fault(
        unread.line,
        f"cannot read {quoted(unread.text)}: the guess is {show_code(spell_out(guess))}, but {cause}",
    )


def _passed_over(unread: Unread) -> Diagnostic:
    message = f"{quoted(unread.text)} looks like a turn, but was read as a title or an example"
    return Diagnostic("passed-over", "warning", unread.line, message)


def _unread_statement(unread: Unread) -> Diagnostic:
    message = (
        f"{quoted(unread.text, 120)} seems to speak of the code, and was not understood; --given states a "
        "clue"
    )
    return Diagnostic("unread-statement", "warning", unread.line, message)
