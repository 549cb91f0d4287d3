"""The known statements of a log: a heading, the secret, the board, a side condition, a win or a loss.

Each is a rule for a whole line, or for a whole sentence.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Settings
from mastermind.logs import events
from mastermind.logs.events import Event
from mastermind.logs.printed.forms import KNOWN_ALPHABETS, OPEN_ENDED_ALPHABETS, CodeForm, runs_in
from mastermind.notation.boards import read_statement
from mastermind.notation.codes import Written, split_code
from mastermind.notation.conditions import Phrase, read_conditions
from mastermind.notation.grammar.plain_words import is_in_the_first_person
from mastermind.notation.grammar.sentences import NO_REPEATS

DIVIDER = re.compile(r"[-=_*+~|:#. ]{3,}|[>|]*")  # ------, a bare prompt, or a blank line

_HEADING = re.compile(  # "New game", "=== Game 2 of 5 ===", "Puzzle B" or "## Any name"
    r"(?i)[#=*~\[ -]*(?:(?:start(?:ing)? )?(?:a )?new game\b(?![ :#]*\d)"
    r"|(?:(?:start(?:ing)?|new) )?(?:game|puzzle|match|case|session|lock|episode)"
    r"(?:(?: ?[#=:]| no\.?)? ?(\d+)\b(?:(?: of |/)\d+)?| ([a-z])(?=\W*$)|: (?!over)(\w+)(?=\W*$))"
    r"|## +(.+))[\s\]:,;=*#.!~-]*"
)
NOUN = r"(?:code|number|combination|sequence|pattern|word|colou?rs|digits)"
SECRET = re.compile(  # what stands before a secret: "Secret: ", "The hidden code was "
    r"(?i)(?:(?:so|but|started with|with) )?(?:(?:the|my(?! answer)|computer's) )?"
    rf"(?:(?:(?:secret|hidden|target|correct|generated)[ _]{NOUN}|secret|solution|target|answer)"
    rf"(?: ?[:=]| (?:is|was|were):?|(?:(?<=target)|(?<=secret))(?= +[\d\[]))"
    rf"|(?<=[ey] ){NOUN} (?:was|were|is):?) *"
)
_MASKED_SECRET = re.compile(rf"{SECRET.pattern}[x*?_ ]+")  # Secret: ****
NAMES_A_CODE = re.compile(rf"(?i)\b(?:{NOUN}|secret|answer)(?: ?[:=]| is)\W*$")  # "... the number is "
_BARE_SETTING = re.compile(r"[\w ]+ ?[:=] ?\d\d?")  # Pegs: 99
_CODE_AND_STOP = re.compile(r"""[\[('"]*(.+?)[\])'"]*(?:[.!]+(?: |$)|[ .!=*#|~-]*$)""")  # [1,1,2,3]. More
_WIN = re.compile(  # a whole sentence, so that "You won't" and "You win if all are right" are none
    r"(?i)(?:congrat\w+|well done)\b.*|(?:that's |that is )?correct"
    r"|(?:solved(?: it)?|you(?:'ve| have)? (?:win|won|got it)(?: the game)?"
    r"|(?:you|i)(?:'ve| have)? (?:successfully |correctly )?(?:guessed|cracked|found|broken?|solved)"
    r"(?: it| correctly"
    rf"| (?:the|my|your) (?:secret |hidden |correct |right )?(?:{NOUN}|secret|answer|puzzle)))"
    r"(?: right| correctly)?(?::? ['\[(]?\d.*| (?:in|after|with|on|using)\b.*|: .*)?"
)
_DEFEAT = re.compile(r"you(?:'ve| have)? (?:lose|lost)", re.IGNORECASE)
_LOSS = re.compile(rf"(?i)game over|{_DEFEAT.pattern}|(?:you (?:ran|are) )?out of \w+")
_SENTENCE = re.compile(r"[^\w\s]*\s*(\w.*?)(?:[.!,]+\s+|\s+[-=]>?\s+|\W*$)")


class Statement(NamedTuple):
    """What a line states, and the `rest` of it, which is not understood."""

    rest: str = ""
    heading: str | None = None  # the game's name, or nothing if it has none
    secret: Written | None = None
    board: Settings | None = None
    conditions: tuple[str, ...] = ()
    wins: bool = False
    loses: bool = False
    board_as_condition: str | None = None  # the sentence that gave `board`, if it is a side condition too

    @property
    def is_blank(self) -> bool:
        """Whether the line says nothing at all, as an empty one or a rule of dashes does."""
        return self == _BLANK

    @property
    def is_only_text(self) -> bool:
        """Whether the line has text, and none of it is understood."""
        return bool(self.rest) and self == Statement(self.rest)

    @property
    def is_only_a_secret(self) -> bool:
        """Whether the line is one sentence, which tells the secret."""
        if self.secret is None:
            return False
        without_commas = self.rest.replace(",", "")  # `_SENTENCE` would end at the commas of a code
        return len(_SENTENCE.findall(without_commas)) == 1

    def without_riddle(self, text: str) -> "Statement":
        """The statement; or if it has a condition in the first person, its `text` as unread."""
        return Statement(rest=text) if any(map(is_in_the_first_person, self.conditions)) else self

    def adjusted_to(self, flags: Settings) -> "Statement":
        """The statement, adjusted to the user's flags.

        "No digit is repeated" normally sets the board. If the flags allow repeats, it becomes a side
        condition on the secret instead.
        """
        if self.board_as_condition and flags.repeats:
            return self._replace(board=None, conditions=(self.board_as_condition,))
        return self


_BLANK = Statement()


@lru_cache(maxsize=4096)
def statement_in(text: str, forms: tuple[CodeForm, ...] = ()) -> Statement:
    """What a line states. `forms` are those of the log's codes. Raises for a board that cannot be."""
    if heading := _HEADING.match(text):
        rest = text[heading.end() :].strip("() ")
        name = next(filter(None, heading.groups()), "")  # each form of name has its own group
        if not rest:
            return Statement(heading=name)
        # "Puzzle 1: I am odd" may be a title.
        return statement_in(rest, forms).without_riddle(rest)._replace(heading=name)
    if DIVIDER.fullmatch(text):
        return _BLANK
    bare = text.strip(" #=*~|/%")
    if conditions := _conditions_in(bare):
        return conditions
    if board := _board_in(bare):
        starts_a_game = bare.startswith("Board:")
        return Statement(board=board, heading="" if starts_a_game else None)  # "" heads a game with no name
    if _MASKED_SECRET.fullmatch(text):
        return _BLANK
    sentences = list(_SENTENCE.finditer(bare))
    losses = [sentence for sentence in sentences if _LOSS.fullmatch(sentence[1])]
    is_only_a_loss = losses and losses == sentences
    return Statement(
        rest="" if is_only_a_loss else text,
        secret=next(_secrets_in(bare, sentences, forms), None),
        wins=any(_WIN.fullmatch(sentence[1]) for sentence in sentences),
        loses=bool(losses),
    )


def _conditions_in(text: str) -> Statement | None:
    """The statement of a line that consists of side conditions, in Prolog or in English; None for any other
    line.

    "No digit is repeated" by itself is taken to state the board.
    """
    if text.startswith("given("):
        return Statement(conditions=(text,))
    conditions = read_conditions(text)
    if not conditions:
        return None
    sentences = tuple(sentence for sentence, _ in conditions)
    if [phrase for _, phrase in conditions] == [Phrase(NO_REPEATS, ())]:
        # Unless it is worded as a rule of the board, keep it as a condition too, for use with --repeats.
        as_condition = None if _board_in(text) else sentences[0]
        return Statement(board=Settings(repeats=False), board_as_condition=as_condition)
    return Statement(conditions=sentences)


def is_a_statement(text: str) -> bool:
    """Whether a line states anything, or is blank."""
    try:
        return not statement_in(text).is_only_text
    except InputError:
        return True


def tells_a_win(text: str) -> bool:
    with suppress(InputError):
        return statement_in(text[: limits.TURN_TEXT]).wins
    return False


def tells_a_defeat(text: str) -> bool:
    """Whether a sentence says "You lose". "Game over" does not count, since it may follow a win."""
    return any(_DEFEAT.fullmatch(sentence[1]) for sentence in _SENTENCE.finditer(text))


def _board_in(text: str) -> Settings | None:
    """The board that a line states. A bad value is an error only in a plain line such as `Pegs: 99`."""
    try:
        return read_statement(text)
    except InputError:
        if _BARE_SETTING.fullmatch(text):
            raise
        return None


def _secrets_in(text: str, sentences: list[re.Match[str]], forms: tuple[CodeForm, ...]) -> Iterator[Written]:
    """Yields the code of each sentence that tells the secret, such as `The secret was 1123.`"""
    for sentence in sentences:
        start = sentence.start(1)
        if not (lead := SECRET.match(text, start)):
            continue
        # "For example, the code is 1234" tells no secret, but "Sorry, the code was 1234" does.
        is_supposed = text[:start].endswith(", ") and " was" not in lead[0]
        # If any word may be a code, a colon is needed, or "The answer is wrong" would tell the secret
        # "wrong".
        has_colon = re.search("[:=]", lead[0])
        usable = [form for form in forms if form.alphabet not in OPEN_ENDED_ALPHABETS or has_colon]
        if not is_supposed and (code := code_before_a_stop(text[lead.end() :], usable)):
            yield code


def code_before_a_stop(text: str, forms: list[CodeForm]) -> Written | None:
    """The code that a text starts with, if a sentence ends after it, as in `[1,1,2,3]. Play again?`

    `forms` are those of the log's codes. If there are none, any usual form will do.
    """
    found = _CODE_AND_STOP.match(text)
    if not found:
        return None
    code = found[1]  # without any brackets or quotes around it
    if set(code) <= set("Xx "):  # XXXX hides the secret
        return None
    if forms:
        return _in_known_form(code, forms)
    is_a_list = text.startswith("[") and "," in code
    return split_code(code) if is_a_list or _is_one_run(code, KNOWN_ALPHABETS) else None


def _in_known_form(code: str, forms: list[CodeForm]) -> Written | None:
    """The pegs of a code that has one of a log's forms, with or without square brackets; or None.

    Digits of another length are taken too, so that the wrong length is reported later.
    """
    for form, candidate in product(forms, (code, f"[{code}]")):
        if form.spells(candidate):
            return form.written(candidate)
    return split_code(code) if _is_one_run(code, ["digits"]) else None


def _is_one_run(text: str, alphabets: Iterable[str]) -> bool:
    """Whether all of a text is a run of three pegs or more, in one of these alphabets."""
    runs = (run for alphabet in alphabets for run in runs_in(text, alphabet))
    return any(len(run.pegs) > 2 and run.span == (0, len(text)) for run in runs)


def events_of(statement: Statement, line: int | None) -> Iterator[Event]:
    """An event for each thing that a line states."""
    if statement.heading is not None:
        yield events.GameStart(line, statement.heading or None)
    if statement.board:
        yield events.BoardStatement(line, statement.board)
    yield from events_of_play(statement, line)


def events_of_play(statement: Statement, line: int | None) -> Iterator[Event]:
    """An event for each side condition, secret, win or loss that a line states."""
    for text in statement.conditions:
        is_a_fact = text.startswith("given(")  # or else it is a sentence
        yield events.side_condition(text, line) if is_a_fact else events.SideCondition(line, text)
    if statement.secret:
        yield events.SecretShown(line, statement.secret)
    if statement.wins or statement.loses:
        yield events.GameEnd(line, is_announced=True)
