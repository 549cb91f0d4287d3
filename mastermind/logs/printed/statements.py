"""What a log says between its turns: headings, the board, its key pegs, and how a game is going."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from mastermind.errors import InputError
from mastermind.game import Board, Settings
from mastermind.game.palette import Palette, palette
from mastermind.notation import vocabulary as words
from mastermind.notation.boards import read_statement
from mastermind.notation.codes import fold, read_color
from mastermind.notation.conditions import read_conditions
from mastermind.notation.phrases import counts_in, described_in, kinds_named, meaning_in
from mastermind.notation.replies import Legend, is_score_word, order_in, reply_in
from mastermind.notation.tokens import TOKEN, without_punctuation
from mastermind.notation.vocabulary import compiled, says

LABEL = re.compile(
    r"(?i)(?:[\w.]+(?::| -) |(?:start\w*|new"
    r"|playing) )?[#=*\[{\" -]*(?:game|puzzle|match|case|session|lock|episode)"
    r"(?:[ _]?id)?\"?(?:\s*(?:[#=]|no\.?)\s*|\s*:\s*\"?(?=\S*\d)|[ _-]?(?=\d)"
    r"|\s+(?=[^\s=]*\d|(?:[a-z]|one|two|three)\b))"
    r"(?P<game>[\w-]*\w)(?: of \d+|/\d+)?[\s\]:,;|=*#.\"-]*"
    r"|(?P<kind>player|model|student|user)=(?P<player>[^\s,;]+)[\s,;]*"
    r"|(?P<row>[a-z_]+\d+(?=[,;\t])|\d+(?=[,;\t]\d\d?[,;\t]\w{3}))[,;\t]"
)
HEADING = re.compile(
    r"(?i)[#=* -]*(?:(?:start(?:ing|ed)? (?:a )?)?new game\b.*|(?:game|puzzle): *(.+))|## +(.+)"
)
COMMENT = re.compile(
    r"(?i)(?:%|//|#(?!\d| ?\|))(?!\W*(?:secret|answer|solution))|/\*.*\*/$|sep=.?$|\d{4}([-/.])\d\d?\1\d\d?$"
)
EXPECTATION = rf"^\W*{words.EXPECTING}"  # beside the score that was given, in a bug report
RULE = re.compile(r"[-=_*+~|:# ]{3,}|[>|]*")

_DANGLING = tuple(
    f" {word}"
    for word in [
        "the",
        "an",
        "and",
        "but",
        "in",
        "with",
        "has",
        "had",
        "to",
        "is",
        "are",
        "was",
        "been",
        "of",
        "for",
        "scored",
        "got",
        "=",
    ]
)
_ENDS_IN_A_NUMBER = rf"[a-z] (?:\d|{'|'.join(words.NUMBERS)})$"
_BEGINS_WITH_ITS_LABEL = rf"^\s*(?:{'|'.join(words.NAMES.values())})(?:[.,]| [a-z]+ \d| and )"
_ENDS_IN_A_COLOR = rf"\b(?:{words.COLOR}),?$"
_FINISHES_A_CODE = rf"^\s*(?:(?:{words.COLOR}),? )+(?:and |which )?(?:\w+ )?(?:got|scor|earn|g[ai]ve)"
_WIDEST = 400  # characters of a sentence
_LONGEST_LEGEND = 300  # characters of a line
_OF_A_BOARD = (
    "peg|col|digit|slot|hole|letter|length|repe|dupl|scoring|max|limit|palette|symbol|lies|wrong score"
)
_RANGE = (
    r"\b(?:digits?|numbers?|colou?rs?|letters?|pegs?)\b[^.]{0,25}?\b(\w)(?: ?(?:-|\.\.) ?| to | and "
    r"| through )(\w)\b"
)
_FIRST_AND_SECOND = (
    r"\bfirst (?:number|figure|value) (?:is how many|is the (?:number|count) of|counts|tells|shows)\b"
    r"(.{5,150}?)(?:the )?\bsecond\b(?: number)?([^.]{5,150})"
)
_MARK = re.compile(
    r"""(?:^|(?<=[\s(]))['"]?([^\w\s'"(),:=|]|[A-Zxo])\ufe0f?['"]? *"""
    r"(?:[=:] *|-+>? +|(?:means|is|for|shows|marks|indicates) +|(?<=[^\x00-\x7f] )|(?<=  ))"
)


class Mood(NamedTuple):
    wins: bool = False
    ends: bool = False
    opens: bool = False  # a new game
    refuses: bool = False  # the guess
    retracts: bool = False  # a turn or its score


@lru_cache(maxsize=20_000)
def mood_of(text: str) -> Mood:
    is_won = says(text, words.WIN) and not says(text, words.DENIAL)
    is_offer = says(text, r"""\b(?:type|press|enter|use|or)\b|\bto (?:undo|take)""")
    return Mood(
        wins=is_won or says(text, words.ASSENT),
        ends=is_won or (says(text, words.LOSS) and not says(text, r"\b(?:if|until|before|or)\b(?! no?\b)")),
        opens=says(text, words.OPENING),
        refuses=says(text, words.REFUSAL),
        retracts=says(text, words.RETRACTION) and not is_offer,
    )


def unwrapped(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A sentence that runs on into the next line is joined again."""
    number, held = 0, None
    for line, text in lines:
        if not text and held and held.endswith(" =") and held[:-2].isidentifier():
            continue  # MATLAB prints a value two lines below its name
        may_run_on = held and (
            held[-1].islower() or held[-1] == "=" or text[:1].islower() or text[:1] == " "
        )  # a quick test
        if held and may_run_on and _runs_on(held, text):
            held = f"{held.rstrip()} {text.strip()}"
            continue
        if held is not None:
            yield number, held
        number, held = line, text.rstrip()
    if held is not None:
        yield number, held


def _runs_on(held: str, text: str) -> bool:
    if held.endswith(_DANGLING):
        return len(held) < _WIDEST and bool(re.match(r"\s*[a-z\d]", text))
    if not text.lstrip()[:1].islower():
        return False
    if says(held, _ENDS_IN_A_NUMBER) and says(text, _BEGINS_WITH_ITS_LABEL):
        return True
    if says(text, _FINISHES_A_CODE) and says(held, _ENDS_IN_A_COLOR):
        return True
    return held[-1] not in ".!?):" and _ends_a_score(text)


@lru_cache(maxsize=20_000)
def _ends_a_score(text: str) -> bool:
    if not re.match(r"\s*[a-z]{2}[a-z ,.']*$", text) or not all(map(is_score_word, TOKEN.findall(text))):
        return False
    is_a_code = says(text, rf"^\s*(?:{words.COLOR})\W+(?:{words.COLOR})\b")
    stands_alone = is_a_code or reply_in(text, 10).score or says(text, words.ASSENT)
    return not stands_alone or says(text, r"^\s*(?:and|but)\b")


@lru_cache(maxsize=4096)
def stated_in(text: str, symbols: frozenset[str] = frozenset()) -> Settings | None:
    """A line that is nothing but a statement. `symbols` are those that the file's guesses use."""
    if not says(text, _OF_A_BOARD):
        return None
    is_field = bool(re.fullmatch(r"[\w ]+ ?[:=] ?\S+", text))
    try:
        settings = read_statement(text)
    except InputError:
        if is_field:
            raise
        return None
    if not settings or not settings.colors or text.startswith("Board:"):
        return settings
    is_mistyped = is_field and all(map(str.isdigit, symbols))  # then the guess is wrong, not the statement
    return settings._replace(
        colors=_holding(settings.colors, symbols) or (settings.colors if is_mistyped else None)
    )


def conditions_in(text: str) -> list[str]:
    """The side conditions that a line is made of. "No repeats" alone is a rule of the board instead."""
    sentences = [sentence for sentence, _ in read_conditions(text)]
    return [] if len(sentences) == 1 and says(text, words.NO_REPEATS) else sentences


def _holding(colors: Palette, symbols: frozenset[str]) -> Palette | None:
    """These colours if the guesses use no others. A mere count may also start at 0, or at A."""
    options = [colors]
    if colors == palette(len(colors)):
        options += [palette(f"0-{len(colors) - 1}"), tuple("ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: len(colors)])]
    for option in options:
        with suppress(InputError):
            if all(read_color(symbol, Board(colors=option)) for symbol in symbols):
                return option
    return None


@lru_cache(maxsize=4096)
def rules_in_prose(text: str, pegs: int, symbols: frozenset[str]) -> Settings:
    """Rules such as "4 unique digits from 1 to 9". They are taken only where the guesses bear them out."""
    count = rf"\b(?:{pegs}|{words.SMALL[min(pegs, 10)]})[ -](?:unique|distinct|different)\b"
    is_unique = (says(text, words.NO_REPEATS) or says(text, count)) and not says(text, words.MAY_REPEAT)
    colors = None
    if span := compiled(_RANGE).search(text):
        with suppress(InputError):
            colors = palette(f"{span[1]}-{span[2]}")
    fits = colors and symbols <= set(map(fold, colors)) and len(colors) >= pegs
    return Settings(colors=colors if fits else None, repeats=False if is_unique else None)


def legend_in(lines: Collection[str]) -> Legend:
    """What a log says of its scores: "# = right place", "a cow is in the right place", "(white, black)"."""
    legend = Legend(marks=tuple(_meanings_of_marks(lines).items()))
    for line in (line for line in lines if len(line) < _LONGEST_LEGEND):
        if not any(count.meaning for count in counts_in(line) if line[count.span[0]].isdecimal()):
            legend = _named_in(line, legend)
    return legend._replace(order=_order_told(" ".join(lines)) or legend.order)


@lru_cache(maxsize=4096)
def changes_marks(text: str, legend: Legend) -> bool:
    """Whether a line gives a key peg another meaning than the file's legend does."""
    known = dict(legend.marks)
    return bool(known) and any(
        known.get(mark, said) != said for mark, said in _meanings_of_marks([text]).items()
    )


def _meanings_of_marks(lines: Iterable[str]) -> dict[str, str]:
    """The key pegs that some lines define, each with the first meaning that it is given."""
    marks: dict[str, str] = {}
    for line in (line for line in lines if len(line) < _LONGEST_LEGEND):
        _, *parts = _MARK.split(line)
        for mark, sentence in zip(parts[::2], parts[1::2]):
            label = without_punctuation(sentence.lower().partition(". ")[0])
            meaning = "absent" if says(label, r"^no(?:ne|thing)?\b") else meaning_in(label)
            if meaning and not compiled(rf"(?:{words.COLOR})\b|\d|[^a-z]*$").match(label):
                marks.setdefault(mark.lower(), "near" if meaning in ("colour", "present") else meaning)
    return marks


def _order_told(prose: str) -> tuple[str, ...]:
    """From "The first number is how many are in the code, and the second how many of those are in place"."""
    if not (told := compiled(_FIRST_AND_SECOND).search(prose)):
        return ()
    first, second = (meaning_in(without_punctuation(part)) for part in told.groups())
    if second == "exact" and first != "near" and says(told[2], words.OF_THOSE):
        return ("total", "exact")
    order = (first or "", second or "")
    return order if set(order) in ({"exact", "near"}, {"exact", "total"}) else ()


def _named_in(line: str, legend: Legend) -> Legend:
    for clause in re.split(
        r"[.;] |, (?=an? )|,? (?:and|while|whereas) (?!(?:in |the )*(?:right|correct|wrong))", line
    ):
        kinds, described = (
            kinds_named(re.sub(r"(?i)\w+ly\b|\bred\b", "", clause)),
            described_in(without_punctuation(clause)),
        )
        if kinds == ["near"] and described == "exact" and says(clause, rf"(?:right|correct) {words.PLACE}"):
            return legend._replace(swaps_names=True)
    tells_order = says(
        line, r"\b(?:format|first|then|order|given as|shown as|written|printed)\b|\w ?[,/] ?\w+[)\]]|\w/\w"
    )
    holds_a_code = says(line, r"\b[a-z]\W+[a-z]\W+[a-z]\b")  # in which B,A are pegs, and no labels
    if tells_order and not holds_a_code and (order := order_in(line)):
        return legend._replace(order=order)
    return legend
