"""Reading a log by the user's --pattern, and proposing one."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from mastermind import limits
from mastermind.errors import InputError, printable, quoted
from mastermind.game import Settings
from mastermind.logs.cells import read_code_cell
from mastermind.logs.columns import columns_for
from mastermind.logs.events import Blank, Event, Passed, Reveal, Select, fault
from mastermind.logs.printed.replies import reply_in
from mastermind.logs.printed.shapes import Cut
from mastermind.logs.records import Diagnostic, ReadOptions
from mastermind.notation.lines import unstamped
from mastermind.notation.words import listed

_SCORE = ("exact", "near", "total", "score")
_FIELDS = ("guess", *_SCORE, "turn", "game", "secret")
_PLAIN_ADVICE = "; --pattern can describe such lines"


def compile_patterns(patterns: Sequence[str]) -> list[Any]:
    import parse

    parsers = []
    for pattern in patterns:
        try:
            parser = parse.compile(pattern.strip())
            parser.parse("")  # it is only now that its expression is compiled
        except (ValueError, KeyError, NotImplementedError, re.error) as error:
            raise InputError(f"--pattern {quoted(pattern)} cannot be read: {error}") from None
        if unknown := [name for name in parser.named_fields if name not in _FIELDS]:
            raise InputError(
                f"--pattern has no field {quoted(unknown[0])}: use {listed(_FIELDS, 'or')}, or {{}}"
            )
        parsers.append(parser)
    named = {name for parser in parsers for name in parser.named_fields}
    if patterns and not ("guess" in named and named & {"exact", "score"}):
        raise InputError("--pattern must give {guess}, and {exact} or {score}")
    return parsers


def read_by_patterns(source: Iterable[str], options: ReadOptions) -> Iterator[Event]:
    parsers, start = compile_patterns(options.patterns), 0
    turn: dict[str, str] = {}
    has_near = any("near" in parser.named_fields for parser in parsers)
    for line, text in enumerate(source, 1):
        texts = (text.strip(), unstamped(text)) if len(text) <= limits.TURN_TEXT else ()
        found = next(filter(None, (parser.parse(text) for text in texts for parser in parsers)), None)
        if not found:
            yield Passed(line, text) if text.strip() else Blank(line)
            continue
        fields = {name: _matched(found, name, texts) for name in found.named}
        is_heading = not fields.keys() & {"guess", "turn", *_SCORE}
        if (
            fields.keys() & turn.keys()
            or is_heading
            or ("guess" in turn and fields.keys() & {"turn", "game"} and turn.keys() & set(_SCORE))
        ):
            yield from _turn(turn, start, has_near)
            turn = {}
        if not is_heading:
            turn, start = turn | fields, start if "guess" in turn else line
        elif fields:
            yield from _heading(fields, line)
    yield from _turn(turn, start, has_near)


def _matched(found: Any, name: str, texts: Sequence[str]) -> str:
    """The text itself, since {guess:d} would lose a leading zero."""
    value, span = found.named[name], slice(*found.spans[name])
    return (
        value.strip()
        if isinstance(value, str)
        else next(
            (t[span] for t in texts if t[span].strip().lstrip("0") == str(value).lstrip("0")), str(value)
        ).strip()
    )


def _heading(fields: dict[str, str], line: int) -> Iterator[Event]:
    if "game" in fields:
        yield Select(line, fields["game"])
    try:
        if "secret" in fields:
            yield Reveal(line, read_code_cell(fields["secret"]))
    except InputError as error:
        yield fault(line, str(error))


def _turn(fields: dict[str, str], line: int, has_near: bool) -> Iterator[Event]:
    """Where the patterns have both numbers, one that is not printed is 0."""
    if not fields.keys() & {"guess", *_SCORE}:
        return
    if not fields.keys() & set(_SCORE):
        yield Diagnostic(
            "unscored-guess", "warning", line, f"the guess {quoted(fields['guess'])} has no score"
        )
        return
    if "score" in fields:
        reply = reply_in(fields["score"], limits.PEGS).score
        fields = fields | (
            {"score": f"{reply.exact} {reply.near}"}
            if reply and reply.form == "pair" and None not in reply
            else {}
        )
    elif has_near:
        fields = {"exact": "0", "near": "0"} | fields
    yield from columns_for(tuple({"guess": ""} | fields)).events_of(
        list(({"guess": ""} | fields).values()), line, Settings()
    )


def learnt_pattern(text: str, found: Cut, pegs: int) -> str | None:
    """A line that was read, with fields for what was taken from it."""
    if len(found.codes) > 1:
        return None
    if not found.codes:
        reply = reply_in(text, pegs)
        field = f"{{{reply.half[0][0]}}}" if reply.half and reply.half[0][0] in _SCORE else None
        if field and re.search(r"\d", text):
            return re.sub(r"\d+", field, _escaped(text), count=1)
        return _with_score(text) if reply.score else None
    code = found.codes[0]
    if code.role not in ("guess", "secret") and not reply_in(text[code.tail], pegs).score:
        return None
    fields = [
        (code.code, "{secret}" if code.role == "secret" else "{guess}"),
        (code.number, "{turn}"),
        (found.game, "{game}"),
    ]
    pattern, at = "", 0
    for span, field in sorted(
        ((span, field) for span, field in fields if span), key=lambda pair: pair[0].start
    ):
        pattern, at = pattern + re.sub(r"\d+", "{}", _escaped(text[at : span.start])) + field, span.stop
    return pattern + (_with_score(text[at:]) if reply_in(text[at:], pegs).score else _escaped(text[at:]))


def _with_score(text: str) -> str:
    lead = re.match(r"\W*?(?:[A-Za-z ]*(?i:result|feedback|score|reply|hint)\w*\W*?)?[\s:=>|]*", text)
    return f"{_escaped(lead[0] if lead else '')}{{score}}"


def pattern_advice(guess_line: str, score_line: str) -> str:
    """A start for a --pattern that would read these lines: the first long word, and the first two numbers."""
    fields = iter(["{exact}", "{near}"])

    def field(found: re.Match[str]) -> str:
        return next(fields, "{}") if len(found[0]) < 3 else "{}"

    codes = list(re.finditer(r"\[[^][]*]|\b\d{3,}\b|\b[A-Z]{3,}\b|\w(?:[ ,]\w\b){2,}", guess_line))
    if not codes or len(guess_line + score_line) > 200:
        return _PLAIN_ADVICE
    code = codes[0]
    before, after = _escaped(guess_line[: code.start()]), _escaped(guess_line[code.end() :])
    patterns = [re.sub(r"\d+", "{}", before) + "{guess}" + re.sub(r"\d+", field, after)]
    if score_line != guess_line:
        patterns.append(re.sub(r"\d+", field, _escaped(score_line)))
    is_rivalled = len(codes) > 1 and not re.search(r"\d", guess_line[code.end() : codes[1].start()])
    if is_rivalled or not any("{exact}" in pattern for pattern in patterns):
        return _PLAIN_ADVICE
    return "; try " + " ".join(f"--pattern {shlex.quote(printable(pattern))}" for pattern in patterns)


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
