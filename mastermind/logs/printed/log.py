"""From printed lines to events: a reading is settled on a sample, and then applied to the whole file."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from mastermind import limits
from mastermind.errors import quoted
from mastermind.game import Settings
from mastermind.logs.events import BoardStatement, Event, Played, unproven
from mastermind.logs.options import TextOptions
from mastermind.logs.printed.banners import read_banner, symbols_of
from mastermind.logs.printed.examples import read_example
from mastermind.logs.printed.gaps import Gaps
from mastermind.logs.printed.lessons import Lessons, questions_on
from mastermind.logs.printed.patterns import as_flag
from mastermind.logs.printed.phrases import NumberedLine
from mastermind.logs.printed.reader import Reader, Reading, turns_of
from mastermind.logs.printed.reprints import without_reprints
from mastermind.logs.printed.sample import Sample
from mastermind.logs.printed.templates import SCORE_IN_WORDS, read_pattern
from mastermind.logs.records import DOUBT, DOUBTS, UNPROVEN, UNREAD, Diagnostic, Layout, Row, UnreadableFile
from mastermind.notation.words import listed

_SAMPLE = 300  # lines
_SAMPLES = 10  # that are tried in turn, until one holds a turn
_TAUGHT = 30_000  # lines in which an example is looked for
_MUCH_TEXT = 30  # lines, beside a single turn


def read_printed(
    source: Iterable[str], options: TextOptions, lessons: Lessons | None = None
) -> Iterator[Event]:
    """`source` is gone through several times. Yields nothing if it holds no turn.

    If a score cannot be read, `lessons` is left with the questions that would help.
    """
    lines, first_sample = enumerate(source, 1), None
    for _ in range(_SAMPLES):
        if not (block := list(islice(lines, _SAMPLE))):
            break
        sample = Sample(block, options.settings)
        reading = _settled(source, sample, options, lessons or Lessons())
        if reading and (turns := turns_of(reading, sample.lines)):
            is_doubted = False
            for event in _read(source, sample, reading, turns, options):
                is_doubted = is_doubted or (type(event) is Diagnostic and event.code in (DOUBT, UNPROVEN))
                yield event
            if lessons and is_doubted:
                _find_questions(source, sample, reading, options, lessons)
            return
        if len(sample.known.colors or ()) == 1:  # the one code of such a board needs no clue
            yield BoardStatement(1, sample.known)
        if long := next((line for line, text in block if len(text) > limits.TURN_TEXT), None):
            raise UnreadableFile(f"a line of printed text has at most {limits.TURN_TEXT} characters", long)
        first_sample = first_sample or sample
    if lessons and first_sample:
        _find_questions(source, first_sample, None, options, lessons)
    _refuse_unused_flags(options, lessons or Lessons())


def _settled(source: Iterable[str], sample: Sample, options: TextOptions, lessons: Lessons) -> Reading | None:
    """How the log is to be read: as the user has told or taught, or else as the sample shows."""
    if options.patterns:
        return sample.as_told(list(map(read_pattern, options.patterns)))
    if options.examples:
        examples = list(map(read_example, options.examples))
        reading = lessons.reading(sample, _first_lines(source), examples)
        if not lessons.used.issuperset(examples):
            return None
    else:
        reading = sample.inferred()
        if not reading or reading.doubts or reading.other_doubts:
            sample.refuse_marks_by_position()
    return reading and sample.completed(reading, has_a_secret=options.secret is not None)


def _first_lines(source: Iterable[str]) -> list[NumberedLine]:
    return list(islice(enumerate(source, 1), _TAUGHT))


def _find_questions(
    source: Iterable[str], sample: Sample, reading: Reading | None, options: TextOptions, lessons: Lessons
) -> None:
    if options.patterns or lessons.questions:
        return
    examples, lines = list(map(read_example, options.examples)), _first_lines(source)
    lessons.questions, taught = questions_on(sample, lines, reading, examples)
    if lessons.questions and taught and (turns := turns_of(taught, sample.lines)):
        events = _read([text for _, text in lines], sample, taught, turns, options)
        lessons.remaining_doubts = [
            each for each in events if type(each) is Diagnostic and each.code in DOUBTS
        ]


def _refuse_unused_flags(options: TextOptions, lessons: Lessons) -> None:
    if unused := [quoted(text) for text in options.examples if read_example(text) not in lessons.used]:
        cause = "an example is a guess of the file, and its exact and near matches"
        raise UnreadableFile(f"found no turn like {listed(unused)}: {cause}", code="no-game")
    if options.patterns:
        cause = "no turn was read: --pattern must describe whole lines, with {} for other text"
        raise UnreadableFile(cause, code="no-game")


def _read(
    source: Iterable[str], sample: Sample, reading: Reading, turns: list[Played], options: TextOptions
) -> Iterator[Event]:
    texts, first = dict(sample.lines), turns[0].line or 0
    yield _layout(sample, reading, None if options.patterns else (first, texts[first]))
    for template in reading.templates if options.tells_shapes and not reading.phrases else ():
        yield Diagnostic("learnt-shape", "note", None, f"read as {as_flag(template)}")
    yield from (*reading.doubts, *reading.other_doubts)
    if len(turns) == 1 and not (options.patterns or options.examples):
        is_one_line = any(each.has_score and "guess" in each.fields for each in reading.templates)
        if len(texts) > (_MUCH_TEXT if is_one_line else 4):
            yield unproven(first, texts[first], "is the only turn among much other text")
    rows = [turn.row for turn in turns]
    for form in reading.forms[:1]:
        prompt = re.split(rf"(?i)(?<!\w){form.expression}(?!\w)", texts[first])[0]
        yield BoardStatement(first, read_banner(prompt, form, symbols_of(rows)).settings)
    gaps = Gaps(reading, rows, options)
    items = Reader(reading).read(enumerate(source, 1))
    yield from gaps.settle(without_reprints(items, gaps.likeness.codes_in, gaps.heading_in))


def _layout(sample: Sample, reading: Reading, first: NumberedLine | None) -> Layout:
    prose = " ".join(text for _, text in sample.lines).lower()
    return Layout(
        read_as=() if reading.phrases else tuple(map(str, reading.templates)),  # no pattern holds a phrase
        first=first,
        is_of_digits=bool(re.search(r"\b(?:digits?|(?:pad)?lock|pin)\b", prose)) and "colo" not in prose,
        has_lengths=len(reading.forms) > 1,
        is_worded=bool(reading.phrases) or any(SCORE_IN_WORDS in each.parts for each in reading.templates),
    )


def certain_turns(source: Iterable[str], options: TextOptions) -> list[Played]:
    """The turns of a short text; none if anything is in doubt but the text around them."""
    try:
        events = list(read_printed(source, options))
    except UnreadableFile:
        return []
    is_doubted = any(type(event) is Diagnostic and event.code != UNREAD for event in events)
    return [] if is_doubted else [event for event in events if type(event) is Played]


@lru_cache(maxsize=4096)
def read_row(text: str, known: Settings) -> Row | None:
    """One typed line that is, for certain, a guess and its score."""
    turns = certain_turns([text], TextOptions(known))
    return turns[0].row if len(turns) == 1 else None
