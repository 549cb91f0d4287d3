"""The guesser. It proposes patterns for the lines of a sample, and makes no turn."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mastermind.errors import InputError
from mastermind.game import Settings
from mastermind.logs.columns import Columns, header_in
from mastermind.logs.printed.marks import Mark, Role, clauses_of, marks_in
from mastermind.logs.printed.statements import (
    COMMENT,
    EXPECTATION,
    LABEL,
    RULE,
    conditions_in,
    mood_of,
    stated_in,
)
from mastermind.notation import vocabulary as words
from mastermind.notation.fields import label_kind
from mastermind.notation.replies import UNCLEAR, Legend, Reply, read_keys, reply_in, without_asides
from mastermind.notation.tokens import Form, Span
from mastermind.notation.vocabulary import compiled, says

_TURN_NUMBER = (
    rf".*\b{words.TURN}(?: number| no\.?)?\"?[ _]*[#=:\[(]? *(\d{{1,3}})\b(?! ?-?\w* ?{words.PEG}|-\d"
    r"| to \d| left| remain| (?:unique|dis|diff))"
    rf"|\W*(\d{{1,4}})(?:/\d+)?(?:st|nd|rd|th)?(?=\W|$)(?!\W*(?:\w+ ){{0,2}}{words.TALLY}\b)"
)
_TURN_HEADING = rf"\W*{words.TURN} ?#? ?(\d{{1,3}})(?:(?: of |/)\d+)?(?:\W*|[.:] .*[:?>])"
_GUESS_FIRST = (
    r"\(\W*\w*guess\w*[^()]{0,20},[^()]{0,10}\b(?:secret|code|answer|solution|target)\w*[^()]{0,20}\)"
)
# A refusal that states a range or a length, or recalls an older score.
_NO_ANSWER = r"\d-\d|\b(?:enter|type|be) exactly \d|\b(?:last|previous) (?:result|score|feedback)"
_IMAGINED = r"[.!] .*\b(?:would|could|might|if)\b|\bif (?:you|i|it|that) (?:gets?|got|gives|scores?)\b"
_BANNER = r"^([-+*#])\1\1 +\w\w"
_NAME = r"player ?\d|\b(?:[^\W\d]\w+|I)\b"
_ONE_SECRET = r"together|\bteam|co-?op|\bshared?\b|\bsame (?:secret|code|number)|taking turns|take turns"

Fields = list[tuple[Span, str]]


class Hypothesis(NamedTuple):
    """All that the guesser assumes of a file."""

    form: Form
    legend: Legend
    reach: Role = Role.ANNOUNCED  # the least likely codes that are still taken for guesses
    is_numbered: bool = False  # a turn's number stands among the pegs
    is_bold: bool = False  # numbers with unknown labels are exact and near, in that order


class _Proposal(NamedTuple):
    text: str
    fields: Fields
    guess: Mark | None = None

    @property
    def has_score(self) -> bool:
        return any(name.startswith(("exact", "score")) for _, name in self.fields)

    @property
    def keys(self) -> str | None:
        return next(
            (self.text[start:end] for (start, end), name in self.fields if name == "score:keys"), None
        )

    @property
    def may_be_punctuation(self) -> bool:
        """Dashes, or one sign among words, are key pegs only where other lines have plainer ones."""
        if self.keys is None:
            return False
        has_words = says(self.text, r"[a-z]{3}.*[a-z]{3}")
        return (not self.keys.strip("-_. ") and (has_words or not self.guess)) or (
            has_words and self.keys in "#*+"
        )

    @property
    def speaker(self) -> re.Match[str] | None:
        """The first word before the guess that is not about guessing."""
        names = compiled(_NAME).finditer(self.text, 0, self.guess.span[0] if self.guess else 0)
        return next((name for name in names if not says(name[0], f"(?!player){words.GUESSING}")), None)


def propose(texts: Sequence[str], hypothesis: Hypothesis) -> list[str]:
    """The patterns for some lines, in the order in which to try them."""
    header, proposals = None, []
    swaps_arguments = any(says(text, _GUESS_FIRST) for text in texts if "(" in text)
    for text in (text for text in texts if not conditions_in(text)):
        if found := header_in(text):
            header, hypothesis = (
                found,
                hypothesis._replace(legend=hypothesis.legend._replace(order=found.order)),
            )
        row = _table_row(text, header, hypothesis) if header else None
        for clause in [text] if row or _is_remark(text) else clauses_of(text, hypothesis.form):
            if proposal := row or _proposal(clause, hypothesis, swaps_arguments):
                proposals.append(proposal)
    proposals = _without_fixed_number(_without_oddities(proposals))
    if not any(proposal.guess for proposal in proposals):
        return []
    if _are_rivals(proposals) and not any(says(text, _ONE_SECRET) for text in texts):
        proposals = [_with_speaker(proposal) for proposal in proposals]
    patterns = {_pattern(proposal): proposal.has_score for proposal in proposals}
    return sorted(patterns, key=lambda pattern: (not patterns[pattern], -len(re.sub(r"\{.*?}", "", pattern))))


def _is_remark(text: str) -> bool:
    try:
        return bool(COMMENT.match(text) or text.startswith("given(") or stated_in(text.lstrip("# ")))
    except InputError:
        return True


@lru_cache(maxsize=20_000)
def _proposal(text: str, hypothesis: Hypothesis, swaps_arguments: bool) -> _Proposal | None:
    form, label = hypothesis.form, LABEL.match(text)
    start = label.end() if label else 0
    fields = [_label_field(label)] if label else []
    marks = [_moved(mark, start) for mark in marks_in(text[start:], form, hypothesis.is_numbered)]
    if not marks or _are_key_pegs(text[start:], hypothesis):
        return _codeless(text, start, fields, hypothesis)
    is_scored = reply_in(text[marks[-1].span[1] :], form.pegs).score
    if _is_remark(text) and (not is_scored or (COMMENT.match(text) and not re.match(r"#\S", text))):
        return None
    guess, secret = _parts(marks, hypothesis.reach)
    if guess and secret and swaps_arguments and re.search(r"""\w\([\[('"]*$""", text[: secret.span[0]]):
        guess, secret = secret, guess
    reply = _reply(
        _blanked(text, [(0, start), *(mark.span for mark in marks)]), guess or secret, marks, hypothesis
    )
    if not (guess or secret) or (reply.doubt and not reply.fields and guess):
        return None
    if guess and secret and not reply.score and text[slice(*guess.span)] == text[slice(*secret.span)]:
        secret = secret if says(text, words.WIN) else None  # a player's claim
    if not guess and reply.kind == "words" and not reply.is_half and reply.score and any(reply.score[:2]):
        fields += reply.fields  # of the guess above
    fields += [(secret.span, f"secret:{form}")] if secret else []
    if guess:
        lead = _blanked(text[: guess.span[0]], [(0, start), *(span for span, _ in (*fields, *reply.fields))])
        number = compiled(_TURN_NUMBER).match(lead)
        fields += [(number.span(number.lastindex or 0), "turn:d")] if number else []
        fields += [(guess.span, f"guess:{form}"), *reply.fields]
    proposal = _Proposal(text, fields, guess)
    hides_a_score = not (guess or proposal.has_score) and says(text, r"\b\d (?:bull|black|exact)")
    return None if hides_a_score and not says(text, f"{words.SUPPOSING}|{words.EXPECTING}") else proposal


def _are_key_pegs(text: str, hypothesis: Hypothesis) -> bool:
    """Key pegs may be written as codes are. Where guesses are announced, a bare row is a score."""
    is_bare = not says(text, r"[>:]") and hypothesis.reach == Role.ANNOUNCED
    return is_bare and read_keys(text.strip("[]()| "), hypothesis.form.pegs, hypothesis.legend) is not None


def _parts(marks: list[Mark], reach: Role) -> tuple[Mark | None, Mark | None]:
    """The one guess and the one secret among a line's codes."""
    is_literal = reach == Role.SUPPOSED  # the whole file may be one example
    secrets = [mark for mark in marks if mark.is_secret and (mark.role != Role.SUPPOSED or is_literal)]
    others = [mark for mark in marks if not mark.is_secret]
    if reach == Role.SECRET and not others:
        secrets, others = [], secrets
    if len(secrets) == len(others) == 1 and (others[0].role != Role.SUPPOSED or is_literal):
        return others[0], secrets[0]
    best = min((mark.role for mark in others), default=Role.SUPPOSED)
    guesses = [mark for mark in others if mark.role == best <= min(reach, Role.SECRET)]
    is_list = len(guesses) > 1 or (best > Role.ANNOUNCED and len(others) > 1)
    guess = guesses[0] if guesses and not is_list else None
    return guess, secrets[0] if len(secrets) == 1 and len(others) < 2 else None


def _reply(text: str, code: Mark | None, marks: list[Mark], hypothesis: Hypothesis) -> Reply:
    """The score after a code or, failing that, before it. `text` has spaces in place of the codes."""
    if not code:
        return Reply()
    pegs, legend = hypothesis.form.pegs, hypothesis.legend
    lead, end = text[: code.span[0]], code.span[1]
    if len(marks) == 2 and code is marks[0] and not re.search(r"\d", text[end : marks[1].span[0]]):
        told = reply_in(text[end : marks[1].span[0]].partition(". ")[0], pegs, legend)
        if told.kind == "words" and told.score and not told.is_half:
            return _shifted(told, end)
        end = marks[1].span[1]  # the score follows both codes
    reply = _shifted(reply_in(text[end:], pegs, legend), end)
    if reply.score and says(text[end : reply.fields[0][0][0]], _IMAGINED):
        reply = Reply()
    if reply.kind == "keys" and reply.fields[0][0][0] == end and text[end].isascii():
        reply = Reply()  # a hyphen or a full stop
    if reply.doubt == UNCLEAR and hypothesis.is_bold:
        return _bold(text, end, pegs)
    before = reply_in(lead, pegs, legend)
    is_told = before.kind == "words" and (not before.is_half or says(lead, r"\d|\b(?:is|are)\b"))
    is_in_a_column = before.kind == "keys" and says(lead, r"\|\s*$") and not reply.score
    is_own = before.score and (is_told or is_in_a_column or says(lead, r"\bfor\W*$"))
    is_own = is_own and not says(lead[before.fields[0][0][0] :], r"[.!?] \w")
    if is_own and reply.score:
        return Reply(doubt=UNCLEAR)
    return before if is_own and not reply.doubt else reply


def _codeless(text: str, start: int, fields: Fields, hypothesis: Hypothesis) -> _Proposal | None:
    if heading := compiled(_TURN_HEADING).fullmatch(text, start):
        return _Proposal(text, [*fields, (heading.span(1), "turn:d")])
    reply = _shifted(reply_in(text[start:], hypothesis.form.pegs, hypothesis.legend), start)
    if reply.doubt == UNCLEAR and hypothesis.is_bold and not reply.fields:
        reply = _bold(text, start, hypothesis.form.pegs)
    is_rule = (RULE.fullmatch(text) and reply.kind != "keys") or (
        reply.kind == "keys" and says(text, _BANNER)
    )
    is_aside = says(without_asides(text), f"{words.SUPPOSING}|{words.INSTRUCTING}") and not says(
        text, r"[:?>] ?\W?\d[\d\W]*$"
    )
    is_aside |= mood_of(text).refuses and (reply.kind == "keys" or says(text, _NO_ANSWER))
    is_aside |= (
        reply.kind == "numbers" and says(text, "[a-z]{3} [a-z]") and not _is_small(reply, hypothesis.form)
    )
    is_aside |= reply.is_half and says(text, r"\d (?:position|place|slot|hole)s\W*$")  # of the board
    if not reply.fields or is_rule or is_aside or (COMMENT.match(text) and reply.kind != "keys"):
        return None
    # Before a score there may be a code that was not recognised, and must not be hidden in a pattern.
    has_code = re.search(r"(?<![\d.])\d{3}", without_asides(text[start : reply.fields[0][0][0]]))
    return None if has_code else _Proposal(text, [*fields, *reply.fields])


def _is_small(reply: Reply, form: Form) -> bool:
    return reply.score is not None and reply.score.largest <= form.pegs


def _bold(text: str, start: int, pegs: int) -> Reply:
    found = re.finditer(r"(?<![\d.-])\d+(?!\.?\d)", without_asides(text[start:]))
    spans = [number.span() for number in found if int(number[0]) <= pegs]
    fields = tuple(zip(spans, ("exact:d", "near:d")))
    return _shifted(Reply(fields=fields), start) if len(spans) == 2 else Reply(doubt=UNCLEAR)


def _table_row(text: str, header: Columns, hypothesis: Hypothesis) -> _Proposal | None:
    """A row under a header, whose names give the fields."""
    marks = marks_in(text, hypothesis.form, hypothesis.is_numbered)
    joined = _blanked(text, [mark.span for mark in marks], "\0")
    for cell in (
        (r"[^|\s](?:[^|]*[^|\s])?|(?<=\|)\s*(?=\|)", r"[^|\s]+(?: [^|\s]+)*", r"[^|\s]+") if marks else ()
    ):
        cells = [found.span() for found in re.finditer(cell, joined)]
        if len(cells) != len(header.names):
            continue
        fields: Fields = []
        for name, index in header.at.items():
            start, end = cells[index]
            inside = [mark for mark in marks if start <= mark.span[0] < end]
            if name in ("guess", "secret"):
                fields += [(mark.span, f"{name}:{hypothesis.form}") for mark in inside]
            elif name in ("exact", "near", "total", "turn"):
                fields += [((start, end), f"{name}:d")] if text[start:end].isdecimal() else []
            elif name == "score" and "exact" not in header.at:
                fields += _shifted(
                    reply_in(text[start:end], hypothesis.form.pegs, hypothesis.legend), start
                ).fields
            elif name in ("game", "player", *Settings._fields) and text[start:end].strip():
                fields.append(((start, end), label_kind(header.names[index]) if name == "player" else name))
        taken = {span for span, _ in fields}
        unknown = [
            span
            for at, span in enumerate(cells)
            if at not in header.at.values() and text[slice(*span)].strip()
        ]
        proposal = _Proposal(
            text,
            fields + [(span, "") for span in unknown if span not in taken],
            marks[0]._replace(role=Role.ANNOUNCED),
        )
        wanted = header.at.keys() & {"guess", "exact", "near"}
        if (
            proposal.has_score
            and "guess" in wanted
            and wanted <= {name.partition(":")[0] for _, name in fields}
        ):
            return proposal
    return None


def _without_oddities(proposals: list[_Proposal]) -> list[_Proposal]:
    """Evidence comes from repetition: beside turns that are all printed alike, an odd one is no turn."""

    def kind(proposal: _Proposal) -> tuple[bool, bool]:
        return proposal.has_score, bool(proposal.guess and proposal.guess.role == Role.MENTIONED)

    has_keys = {bool(each.guess) for each in proposals if each.keys and not each.may_be_punctuation}
    proposals = [each for each in proposals if not each.may_be_punctuation or bool(each.guess) in has_keys]
    given = [proposal for proposal in proposals if not says(proposal.text, EXPECTATION) or proposal.guess]
    if any(proposal.has_score for proposal in given):
        proposals = given
    guesses = [proposal for proposal in proposals if proposal.guess]
    kinds = Counter(map(kind, guesses))
    if len(kinds) != 2 or min(kinds.values()) != 1 or len(guesses) < 3:
        return proposals
    odd = min(guesses, key=lambda proposal: kinds[kind(proposal)])
    if odd.guess and odd.guess.role == Role.ANNOUNCED:
        return proposals
    return [proposal for proposal in proposals if proposal is not odd]


def _without_fixed_number(proposals: list[_Proposal]) -> list[_Proposal]:
    """A number that is the same before every guess, such as R's prompt `1:`, counts no turns."""
    leads = [proposal.text[: proposal.guess.span[0]] for proposal in proposals if proposal.guess]
    if len(leads) < 3 or len(set(leads)) > 1 or says(leads[0], "[a-z]"):
        return proposals
    return [
        proposal._replace(fields=[(span, name) for span, name in proposal.fields if name != "turn:d"])
        for proposal in proposals
    ]


def _are_rivals(proposals: list[_Proposal]) -> bool:
    """Whether two players take turns, each with guesses of their own."""
    guesses = [proposal for proposal in proposals if proposal.guess]
    speakers = [proposal.speaker[0] if proposal.speaker else None for proposal in guesses]
    codes = [proposal.text[slice(*proposal.guess.span)].upper() for proposal in guesses if proposal.guess]
    if len(speakers) < 4 or len(set(speakers)) != 2 or None in speakers:
        return False
    is_echoed = len({proposal.has_score for proposal in guesses}) > 1 or codes[:-1:2] == codes[1::2]
    return not is_echoed and all(one != other for one, other in pairwise(speakers))


def _with_speaker(proposal: _Proposal) -> _Proposal:
    if not proposal.speaker or any(name.startswith("game") for _, name in proposal.fields):
        return proposal
    start, end = proposal.speaker.span()
    fields = [(span, name) for span, name in proposal.fields if not start <= span[0] < end]
    return proposal._replace(
        fields=[*fields, ((start, end), "game" if " " in proposal.speaker[0] else "game:w")]
    )


def _pattern(proposal: _Proposal) -> str:
    """The line with its fields. Other numbers may vary, and so may the width of a gap."""
    parts, at = [], 0
    for (start, end), name in [*sorted(proposal.fields), ((len(proposal.text),) * 2, None)]:
        literal = proposal.text[at:start].replace("{", "{{").replace("}", "}}")
        parts += [re.sub(r"\d+", "{:d}", literal), "" if name is None else f"{{{name}}}"]
        at = end
    return " ".join("".join(parts).split())


def _label_field(label: re.Match[str]) -> tuple[Span, str]:
    if label["player"]:
        return label.span("player"), f"{label_kind(label['kind'])}:S"
    group = "game" if label["game"] else "row"
    return label.span(group), "game:S" if "-" in label[group] else "game:w"


def _blanked(text: str, spans: Iterable[Span], filler: str = " ") -> str:
    for start, end in spans:
        text = text[:start] + filler * len(text[start:end]) + text[end:]
    return text


def _moved(mark: Mark, offset: int) -> Mark:
    return mark._replace(span=(mark.span[0] + offset, mark.span[1] + offset), lead=mark.lead + offset)


def _shifted(reply: Reply, offset: int) -> Reply:
    return reply._replace(
        fields=tuple(((start + offset, end + offset), name) for (start, end), name in reply.fields)
    )
