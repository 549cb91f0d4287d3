"""Which of the codes in a message is its guess, where an agent talks about its move.

A code is taken only if the message sets it apart in one of a few known ways, and no other competes with it.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from mastermind.game import Code

_LONGEST = 20_000  # characters at the end of a message

# A closing tag may lack its opening, which the prompt held; and a message may be cut off in mid-thought.
_TAG = "(?:think|thinking|thought|reasoning|scratchpad)"
_THOUGHTS = re.compile(rf"(?is)<{_TAG}>.*?(?:</{_TAG}>|\Z)|\A(?:(?!<{_TAG}>).)*?</{_TAG}>")

_SENTENCE_START = r"(?:^|(?<=[.!?;{,>→]))(?:[^\w\n.!?;{,>→]|_)*(?:so |then |now )?"
_THIS = "(?:first|opening|next|new|final)"
_OPENING = r"""[\s:*_`'"\[({]*"""
# "Guess:" or "My next guess:" at the start of a sentence, but not "Previous guess:".
_LABEL = re.compile(
    rf"(?im)(?:{_SENTENCE_START}(?:my )?(?:{_THIS} )?(?:guess|move)[*_\" ]*:|<guess>){_OPENING}"
)
# "Guess 3:", "my guess is", "I will try" or "let's play".
_LEAD_IN = re.compile(
    r"(?i)\b(?:(?:guess|move) #?\d+[*_ ]*:"
    rf"|(?:my|{_THIS}) (?:guess|move|answer)(?: is| will be|[*_ ]*:)"
    rf"|(?:I|I'll|I will|let's|let me)(?: now)? (?:guess|try|play|choose|pick|go with)\b){_OPENING}"
)
_SENTENCE_END = re.compile(r"(?m)[^\w?\n]*(?:[.!]|$)")


class CodeMention(NamedTuple):
    """A stretch of a message that looks like a code."""

    start: int
    end: int
    code: Code | None  # None if it is no legal one, as with a peg too many


def spoken_part(message: str) -> str:
    """A message without what stands in tags such as <think>."""
    text = _THOUGHTS.sub("\n", message)[-_LONGEST:]
    return unicodedata.normalize("NFKC", text).replace("’", "'").replace("\ufe0f", "")


def meant_code(
    text: str, codes_in: Callable[[str], list[CodeMention]], played: Collection[Code]
) -> Code | None:
    """The code that a text plays, if that is certain. `codes_in` gives a text's mentions, in order.

    Only the text from its last label on counts. The guess is the code that is announced there, or else the
    one that ends it, or else its only one. Any other competes with that, unless it was `played` already.
    With an announced code only a legal one competes, that comes after it or is announced too.
    """
    text = text[max((label.start() for label in _LABEL.finditer(text)), default=0) :]
    if not (mentions := codes_in(text)):
        return None
    fresh = [each for each in mentions if each.code not in played]
    if announced := _announced(text, mentions):
        claims = [each for each in announced if each.code not in played] or announced
        rivals = [each for each in fresh if each.code and each.start > claims[0].start]
        return _only_code([*claims, *rivals])
    if ends_with(text, mentions[-1]):
        return _only_code([*fresh, mentions[-1]])
    return _only_code(mentions) if fresh else None


def announcements(text: str) -> set[int]:
    """The places where a label or a lead-in ends, and so a guess may begin."""
    return {found.end() for pattern in (_LABEL, _LEAD_IN) for found in pattern.finditer(text)}


def ends_with(text: str, mention: CodeMention) -> bool:
    return not _has_words(text[mention.end :])


def _announced(text: str, mentions: list[CodeMention]) -> list[CodeMention]:
    """Those that follow a label, end a sentence after a lead-in, or stand alone on a line."""
    labelled, led_in = ({found.end() for found in pattern.finditer(text)} for pattern in (_LABEL, _LEAD_IN))

    def is_announced(start: int, end: int) -> bool:
        if start in labelled or (start in led_in and _SENTENCE_END.match(text, end)):
            return True
        return not _has_words(text[:start].rpartition("\n")[2] + text[end:].partition("\n")[0])

    return [each for each in mentions if is_announced(each.start, each.end)]


def _has_words(text: str) -> bool:
    return bool(re.search(r"[^\W_]", text))


def _only_code(mentions: Iterable[CodeMention]) -> Code | None:
    codes = {each.code for each in mentions}
    return codes.pop() if len(codes) == 1 else None
