"""Finding the codes of a known board in free text, and so an agent's guess."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache, partial

from mastermind.errors import InputError
from mastermind.game import Board, Code
from mastermind.game.palette import Palette, fold
from mastermind.notation.codes import Written, read_legal_code, spell_out, split_code
from mastermind.notation.messages import CodeMention, announcements, ends_with, meant_code, spoken_part
from mastermind.notation.words import COLOR

Word = re.Match[str]

_LETTER = r"[^\W_\u2e80-\U0010ffff]"  # or a digit, in a script that has spaces between its words
_WORD = rf"{_LETTER}+(?:(?:'|(?<=\d)\.(?=\d)){_LETTER}+)*"  # with "I'll" and 1.5 as one each
# A word, an emoji or a Chinese character.
_ANY_PEG = rf"(?:{_WORD}|[\u2600-\u2bff\u4e00-\ud7ff\U0001f300-\U0001faff])"
_GAP = re.compile(r"""(?:[ \t'"*`,;|/、-]|] ?\[|\band\b)*""")
_PRONOUN = re.compile(r"I [a-z]{2}")  # as in "I try", which is no peg
# Up to the next stop. What a colon follows only leads on to a guess, as in "Let me try again: ...".
_CLAUSE = re.compile(r"""[^\n.!?;:*_`()\]}<]*?\w(?=[ \t'",]*(?:[\n.!?;*_`()\]}<]|$))""")
_LAST_WORD = re.compile(r"\b\w+(?=\W*\Z)")


def guess_of(message: str, board: Board, played: Collection[Code] = ()) -> Code | None:
    """The legal guess that an agent's message plainly means."""
    return _legal(message, board) or meant_code(spoken_part(message), partial(_mentions, board), played)


def guess_at_end_of(line: str, board: Board) -> Code | None:
    """The legal guess that a program's line ends on, whatever it says before."""
    text = spoken_part(line)
    mentions = _mentions(board, text)
    if not mentions or not ends_with(text, mentions[-1]):
        return guess_of(line, board)
    return mentions[-1].code or _without_a_number(text[mentions[-1].start : mentions[-1].end], board)


def codes_in(text: str, board: Board) -> list[Code]:
    """The legal codes that a text mentions."""
    return [mention.code for mention in _mentions(board, text) if mention.code]


def _without_a_number(run: str, board: Board) -> Code | None:
    """The code in `3 - 1 1 2 2`, where the turn's number is set off from the pegs as they are not."""
    found = re.fullmatch(r"\d+(?P<gap>\W+)(?P<code>\w+(?!(?P=gap)\w)\W.*)", run)
    return _legal(found["code"], board) if found else None


def _mentions(board: Board, text: str) -> list[CodeMention]:
    announced = announcements(text)
    found = list(_runs_like_codes(board, text, announced))
    for mention in _codes_in_small_letters(board, text, announced, is_alone=not found):
        if not any(each.start < mention.end and mention.start < each.end for each in found):
            found.append(mention)
    return sorted(found, key=lambda mention: mention.start)


def _runs_like_codes(board: Board, text: str, announced: set[int]) -> Iterator[CodeMention]:
    """The runs of pegs that are as long as a code, or are announced as one."""
    for run in _runs(board, text):
        start, written = run[0].start(), tuple(word[0] for word in run)
        pegs, code = sum(_pegs_in(word, board) for word in written), _legal(written, board)
        if code or pegs >= board.pegs or (start in announced and pegs > 1):
            yield CodeMention(start, run[-1].end(), None if _has_a_stranger(run, announced) else code)


def _has_a_stranger(run: list[Word], announced: set[int]) -> bool:
    """Whether one more word is listed with some names, as a colour that the board lacks would be.

    That is `lila` in "Guess: rot, grün, blau, lila." and in "Guess: lila, rot, grün, blau".
    """
    text, is_of_names = run[0].string, not re.fullmatch("[A-Z0-9]+", run[0][0])
    if len(run) < 2 or not is_of_names:
        return False
    gap = re.escape(text[run[0].end() : run[1].start()])
    after = re.compile(rf"{gap}{_ANY_PEG}[^\w\n]*?(?:[.!]|$)", re.MULTILINE)
    before = re.compile(f"{_ANY_PEG}{gap}")
    return bool(after.match(text, run[-1].end())) or any(
        before.fullmatch(text, start, run[0].start()) for start in announced
    )


def _codes_in_small_letters(
    board: Board, text: str, announced: set[int], is_alone: bool
) -> Iterator[CodeMention]:
    """They may be prose, so they are read only as a whole clause that is announced, or as the last line."""
    for start in announced:
        if (clause := _CLAUSE.match(text, start)) and (code := _legal(clause[0], board)):
            yield CodeMention(start, clause.end(), code)
    last_line = text.rstrip().rpartition("\n")[2]
    if is_alone and (code := _legal(last_line, board)):
        yield CodeMention(text.rindex(last_line), len(text.rstrip()), code)
    elif not announced and (word := _LAST_WORD.search(text)) and _legal(word[0], board):
        # As in "Not ABCD, but ccdd": too unsure to play, but it competes.
        yield CodeMention(*word.span(), None)


def _runs(board: Board, text: str) -> Iterator[list[Word]]:
    """Words of pegs that stand in a row."""
    run: list[Word] = []
    for word in _words(board.colors).finditer(text):
        if _pegs_in(word[0], board) and not _PRONOUN.match(text, word.start()):
            if run and not _goes_on(run[-1], word, board):
                yield run
                run = []
            run.append(word)
    if run:
        yield run


def _goes_on(last: Word, word: Word, board: Board) -> bool:
    """`1 2, 3 and 4` is one run, and so is `1234 5`. A whole code starts a run, and in `1234, 5` ends it."""
    gap = word.string[last.end() : word.start()]
    is_whole, follows_whole = (_pegs_in(each[0], board) >= board.pegs for each in (word, last))
    return bool(_GAP.fullmatch(gap)) and not is_whole and not (follows_whole and len(gap) > 1)


@lru_cache(maxsize=8)
def _words(colors: Palette) -> re.Pattern[str]:
    """A word; or a colour that is none, such as `light blue` or an emoji."""
    others = sorted(
        {fold(color) for color in colors if not re.fullmatch(_WORD, color)}, key=len, reverse=True
    )
    return re.compile("|".join([*map(re.escape, others), _WORD]), re.IGNORECASE)


@lru_cache(maxsize=4096)
def _pegs_in(word: str, board: Board) -> int:
    """How many pegs a word looks like. It counts those that the board lacks, as 7 on 1-6, to spoil a code."""
    colors = set(map(fold, board.colors))
    pegs = spell_out((word,), tuple(colors))
    has_letters = any(len(color) == 1 and color.isalpha() for color in colors)
    if set(map(fold, pegs)) <= colors:
        may_be_prose = re.search("[a-z]", word) or (len(word) > 1 and word.islower())
        return 0 if may_be_prose and all(len(peg) == 1 for peg in pegs) else len(pegs)
    if word.isdecimal() and any(map(str.isdecimal, colors)):
        return len(pegs)
    if word.isupper() and (has_letters or set(word) <= {color[0].upper() for color in colors}):
        return len(word)
    return int(bool(re.fullmatch(COLOR, word.lower())) and any(color.isalpha() for color in colors))


def _legal(code: str | Written, board: Board) -> Code | None:
    with suppress(InputError):
        return read_legal_code(split_code(code) if isinstance(code, str) else code, board)
    return None
