"""The codes in a line, each with the part that the words before it give it."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mastermind.game import Settings
from mastermind.notation import vocabulary as words
from mastermind.notation.replies import reply_in
from mastermind.notation.scores import read_key_pegs
from mastermind.notation.tokens import Form, Span, runs_in
from mastermind.notation.vocabulary import compiled, says

_COUNT_BEFORE = (
    rf"(?:(?<!guess )(?<!secret )(?<!code )\bof|\b{words.TALLY}(?: \w+)?|\(c\)|©|from|between"
    r"|\d (?:and|to)|[\d$][,.](?! ))[ :=~(]*$"
    r"|^\$ |^\W*(?:python\d?|java|\./)|\s--?\w+[ =]$"
)
_COUNT_AFTER = (
    rf" ?(?:{words.TALLY}\b(?! ?[:=])|(?:\w+ )?(?:numbers|codes|games)\b|played\b|won\b|%|\.\d|,\d{{3}}"
    r"|[-/]\d\d[-/]\d\d)"
)
_INTRODUCTION = (
    rf"(?:\b(?:(?:my|your|next|enter|an?|i|the) )*(?:{words.TURN}|secret|target)\W*(?:\d{{1,3}}\W+)?"
    r"|\s\d\d?[.)] +)$"
)
_COMMIT = rf"(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{{7,}} (?!{words.TALK}\b)[a-z]{{3}}"  # a hash and its message
_CALL = r""".*\w\([\[('"]*\0[])'"]*, ?[\[('"]*"""  # as in score(1234, 1122), with \0 for the first code


class Role(IntEnum):
    """The further down, the less a code looks like a guess."""

    ANNOUNCED = 0  # "My guess is 1234"
    BARE = 1  # at the head of its line, or after a prompt
    MENTIONED = 2  # in other words
    SECRET = 3
    SUPPOSED = 4  # in an example, or in a player's reasoning


class Mark(NamedTuple):
    span: Span
    role: Role
    lead: int  # where the words that introduce it begin
    is_secret: bool  # even if only a supposed one


def forms_in(text: str, known: Settings) -> Iterator[Form]:
    """The forms that a line suggests."""
    for alphabet, spans, length, is_doubtful in runs_in(text):
        if length == known.pegs or (length >= (2 if alphabet == "items" else 3) and not is_doubtful):
            yield Form(length, alphabet)
        if len(spans) > 1 and known.pegs and length > known.pegs:
            yield Form(known.pegs, alphabet)
        if len(spans) > 1 and alphabet == "digits":  # the run may hold a turn's number and its score
            others = (1, 2) if known.scoring == "exact-only" else (2, 3)
            yield from (Form(length - count, alphabet) for count in others if length - count >= 3)


@lru_cache(maxsize=20_000)
def marks_in(text: str, form: Form, is_numbered: bool = False) -> tuple[Mark, ...]:
    """In a row that `is_numbered`, the turn's number stands among the pegs, and looks like one."""
    spans: list[Span] = []
    for span in _spans(text, form, is_numbered):
        if _may_be_code(text, span, spans[-1][1] if spans else 0, form):
            spans.append(span)
    is_call = len(spans) == 2 and compiled(_CALL).fullmatch(
        f"{text[: spans[0][0]]}\0{text[spans[0][1] : spans[1][0]]}"
    )
    marks = []
    for (_, last), span in pairwise([(0, 0), *spans]):
        lead = text[last : span[0]]
        is_secret = span == spans[0] if is_call else _names_a_secret(lead)
        role = _role(text[: span[0]], lead, is_secret, bool(is_call))
        if re.match(r"\W+(?:would|could|might)\b", text[span[1] :]):
            role = Role.SUPPOSED
        if _is_plain_word(text[slice(*span)], form) and role in (Role.MENTIONED, Role.SUPPOSED):
            continue
        introduction = compiled(_INTRODUCTION).search(lead) or compiled(words.SECRET).search(lead)
        marks.append(Mark(span, role, last + introduction.start() if introduction else span[0], is_secret))
    return tuple(marks)


def _spans(text: str, form: Form, is_numbered: bool) -> list[Span]:
    whole, heads = [], []
    for alphabet, spans, length, is_doubtful in runs_in(text):
        if alphabet != form.alphabet or (is_doubtful and not reply_in(text[spans[0][1] :], form.pegs).score):
            continue
        if length == form.pegs:
            whole.append((spans[0][0], spans[-1][1]))
        elif len(spans) > form.pegs and (alphabet == "digits" or _ends_in_score(text, spans, form.pegs)):
            follows_turn = says(text[: spans[0][0]], rf"\b{words.TURN} #?$") and length - form.pegs in (1, 3)
            first = int(is_numbered or follows_turn)
            heads.append(
                (spans[first][0], spans[first + form.pegs - 1][1])
            )  # the rest of the run is its score
    found: list[Span] = []
    for start, end in (*whole, *heads):
        if all(end <= other_start or other_end <= start for other_start, other_end in found):
            found.append((start, end))
    return sorted(found)


def _ends_in_score(text: str, spans: tuple[Span, ...], pegs: int) -> bool:
    end = spans[pegs - 1][1]
    reply = reply_in(text[end:], pegs)
    return bool(reply.score) and end + reply.fields[0][0][0] <= spans[pegs][0]


def _may_be_code(text: str, span: Span, last: int, form: Form) -> bool:
    """Not a count, a serial number, a mask, a word in a sentence, or key pegs written as codes are."""
    before, code, after = text[last : span[0]], text[slice(*span)], text[span[1] :]
    if _counts_or_names_something(before, code, after):
        return False
    if says(before, rf"\([^()]*{words.EXAMPLE}\W*$") and says(after, r"""^[]'"]*\) ?[:?>]"""):
        return False  # as in the prompt "Guess (e.g. 1234):"
    if says(before, rf"{words.SCORE_LABEL}\W*$") or (last and not re.search(r"\w", before)):
        is_score = read_key_pegs(code.lower()) or reply_in(code, form.pegs).score
        if is_score and (form.pegs == 2 or not code[0].isdecimal() or form.alphabet != "digits"):
            return False
    if form.alphabet == "words" or (code.isalpha() and form.alphabet != "names"):
        goes_on = (
            compiled(rf" +(?!{words.TALK}\b)[a-z]{{2}}").match(after) and not reply_in(after, form.pegs).score
        )
        is_label = re.search(r"\S.* \d\d? $", before) and not says(before, words.GUESSING)
        is_mask = says(before, words.SECRET) and set(code.upper()) == {"X"}
        is_name = re.fullmatch(r"(?:[A-Z][a-z]{2,})+", code) or (
            code.istitle() and code.isalpha() and code[1:]
        )
        is_english = is_name or (goes_on and _is_plain_word(code, form))
        return not (is_label or is_mask or is_english)
    return True


def _counts_or_names_something(before: str, code: str, after: str) -> bool:
    """As in "1296 candidates", "Lot 1204", net.ipv4.conf, mira_1992 or a commit's hash."""
    is_guess = re.fullmatch(r"[\s#]*(?:[a-z_]+\d+,)?(?:\d\d?[,.])?", before) or says(
        before, rf"(?:{words.GUESSING})\D*$"
    )
    if not is_guess and says(before, rf"{_COUNT_BEFORE}|[a-z]_$"):
        return True
    if says(before, rf"{words.IDENTIFIED}\W*$|\d\d [-+]$") or compiled(_COMMIT).match(code + after):
        return True
    if code.isdecimal():
        return bool(compiled(_COUNT_AFTER).match(after)) and not re.match(r",\d{3}[\d,]", after)
    return says(code, "[a-z]") and (says(before, r"[a-z][_.]$") or says(after, r"^[_.][a-z]"))


def _is_plain_word(code: str, form: Form) -> bool:
    """Whether it might be English. Capitals in which few words can be spelt are not."""
    if form.alphabet in ("words", "characters"):
        return not re.search(r"\d", code)
    return code.isalpha() and not code.isupper() and form.alphabet != "names"


def _names_a_secret(lead: str) -> bool:
    clause = re.split(r"[.!?;,] |\b(?:and|but)\b", lead)[-1]
    is_a_try = says(clause, r"\b(?:guess|enter your|is (?:your|the)|try)\b(?!:? against)")
    return says(lead, words.SECRET) and not is_a_try and not says(clause, words.HEDGING)


def _role(line_so_far: str, lead: str, is_secret: bool, is_argument: bool) -> Role:
    sentence = re.sub(r"^.*[.!?] (?=[A-Z])|\([^()]*\)", "", line_so_far)
    is_prompt = says(lead, rf"(?:{words.GUESSING}).*[:?>]\W*$") and not says(lead, rf"{words.EXAMPLE}\W*$")
    if not is_prompt and (says(line_so_far, rf"{words.EXAMPLE}\W*$") or says(sentence, words.SUPPOSING)):
        return Role.SUPPOSED
    if is_secret:
        return Role.SECRET
    if says(sentence, words.SUGGESTING):
        return Role.MENTIONED
    if is_argument or says(lead, rf"{words.GUESSING}|\brow \d"):
        return Role.ANNOUNCED
    is_bare = lead.rstrip(" [(\"'").endswith((":", ">", "?", "=")) or not re.search(
        r"[a-zA-Z]{2}", line_so_far
    )
    return Role.BARE if is_bare else Role.MENTIONED


def clauses_of(text: str, form: Form) -> list[str]:
    """A line that tells of several turns, cut before each guess; else the line alone."""
    marks = [mark for mark in marks_in(text, form) if not mark.is_secret]
    if not marks or any(mark.role == Role.SUPPOSED for mark in marks):
        return [text]
    ends = [*(mark.lead for mark in marks[1:]), len(text)]
    scored = [bool(reply_in(text[mark.span[1] : end], form.pegs).score) for mark, end in zip(marks, ends)]
    is_echo = len(marks) == 2 and scored[1] and len({text[slice(*mark.span)] for mark in marks}) == 1
    cuts = ends[:-1] if all(scored[:-1]) or is_echo else []
    first, before = marks[0], text[: marks[0].lead]
    is_introduced = first.lead < first.span[0] or first.role == Role.ANNOUNCED
    is_its_own = says(text[: first.span[0]], r"\bfor\b[\w\s]*\W*$")  # "2 bulls for the guess 1234"
    answers_the_last = is_introduced and not is_its_own and reply_in(before, form.pegs).kind == "words"
    if says(before, r"\w\w") and (cuts or answers_the_last):
        cuts = [first.lead, *cuts]
    return [text[start:end].strip() for start, end in pairwise([0, *cuts, len(text)])]
