"""From printed lines to events: a reading is settled on a sample, and then applied to the whole file."""

import re
from collections.abc import Generator, Iterable, Iterator
from functools import lru_cache
from itertools import islice

from mastermind import limits
from mastermind.errors import quoted
from mastermind.game import Settings
from mastermind.logs.events import BoardStatement, Event, Played, doubt_unless_scores_agree
from mastermind.logs.options import TextOptions
from mastermind.logs.printed.banners import read_banner, symbols_of
from mastermind.logs.printed.examples import read_example
from mastermind.logs.printed.forms import CodeForm
from mastermind.logs.printed.gaps import Gaps
from mastermind.logs.printed.lessons import Lessons
from mastermind.logs.printed.patterns import as_flag
from mastermind.logs.printed.phrases import NumberedLine
from mastermind.logs.printed.questions import questions_on
from mastermind.logs.printed.reader import Reading, TurnReader, turns_of
from mastermind.logs.printed.reprints import without_reprints
from mastermind.logs.printed.sample import Sample
from mastermind.logs.printed.templates import SCORE_IN_WORDS, read_pattern
from mastermind.logs.records import (
    DOUBT,
    DOUBT_UNLESS_CODE_IS_KNOWN,
    DOUBT_UNLESS_SCORES_AGREE,
    DOUBTS,
    Diagnostic,
    Layout,
    Row,
    UnreadableFile,
)
from mastermind.notation.words import listed

_SAMPLE = 300  # lines
_SAMPLES = 10  # that are tried in turn, until one holds a turn
_LINES_SEARCHED_FOR_EXAMPLES = 30_000
_MUCH_TEXT = 30  # lines, beside a single turn that is on one line
_MUCH_TEXT_AROUND_LINES = 4  # and beside one that is on several
# A combination lock has all ten digits, even those that its clues never show.
_DIGITS_OR_LOCK = re.compile(r"\b(?:digits?|(?:pad)?lock|pin)\b")


def read_printed(
    source: Iterable[str], options: TextOptions, lessons: Lessons | None = None
) -> Iterator[Event]:
    """Yields the events of a printed log; nothing if no turn is found.

    Blocks from the start of the log are tried until one gives a reading with a turn. That reading is applied
    to the whole log, so `source` is gone through several times. If a score cannot be read, questions about it
    are left in `lessons`.
    """
    first_sample = None
    for block in _first_blocks(source):
        sample = Sample(block, options.settings)
        reading = _choose_reading(source, sample, options, lessons or Lessons())
        if reading and (turns := turns_of(reading, sample.lines)):
            events = _apply_reading(source, sample, reading, turns, options)
            is_doubted = yield from _noting_doubts(events)
            if lessons and is_doubted:
                _find_questions(source, sample, reading, options, lessons)
            return
        if len(sample.known.colors or ()) == 1:  # a board of one colour has one code, and so needs no turn
            yield BoardStatement(1, sample.known)
        _refuse_long_lines(block)
        first_sample = first_sample or sample
    if lessons and first_sample:
        _find_questions(source, first_sample, None, options, lessons)
    _refuse_unused_flags(options, lessons or Lessons())


def _first_blocks(source: Iterable[str]) -> Iterator[list[NumberedLine]]:
    """The start of a log, in blocks of one sample's size."""
    lines = islice(enumerate(source, 1), _SAMPLES * _SAMPLE)
    while block := list(islice(lines, _SAMPLE)):
        yield block


def _noting_doubts(events: Iterable[Event]) -> Generator[Event, None, bool]:
    """Passes events on, and returns whether any of them doubts the reading itself. Doubts about unread text
    do not count.
    """
    is_doubted = False
    for event in events:
        if type(event) is Diagnostic and event.code in (DOUBT, DOUBT_UNLESS_SCORES_AGREE):
            is_doubted = True
        yield event
    return is_doubted


def _refuse_long_lines(lines: Iterable[NumberedLine]) -> None:
    for line, text in lines:
        if len(text) > limits.TURN_TEXT:
            raise UnreadableFile(f"a line of printed text has at most {limits.TURN_TEXT} characters", line)


def _choose_reading(
    source: Iterable[str], sample: Sample, options: TextOptions, lessons: Lessons
) -> Reading | None:
    """How the log is to be read: by the user's patterns, by their examples, or else as the sample shows."""
    if options.patterns:
        return sample.by_templates(list(map(read_pattern, options.patterns)))
    if options.examples:
        examples = list(map(read_example, options.examples))
        reading = lessons.learn_from(sample, _first_lines(source), examples)
        if not lessons.found_examples.issuperset(examples):
            return None  # an example that no log holds shows that the user expects another reading
    else:
        reading = sample.inferred()
        is_unsure = not reading or reading.doubts or reading.other_doubts
        if is_unsure:
            sample.raise_if_like_wordle()
    return reading and sample.completed(reading, has_a_secret=options.secret is not None)


def _first_lines(source: Iterable[str]) -> list[NumberedLine]:
    return list(islice(enumerate(source, 1), _LINES_SEARCHED_FOR_EXAMPLES))


def _find_questions(
    source: Iterable[str], sample: Sample, reading: Reading | None, options: TextOptions, lessons: Lessons
) -> None:
    """Stores in `lessons` the questions whose answers would help to read this log.

    It also stores the doubts that would be left even then, which it finds by reading the log with stand-in
    answers.
    """
    if options.patterns or lessons.questions:
        return
    examples, lines = list(map(read_example, options.examples)), _first_lines(source)
    lessons.questions, reading_if_answered = questions_on(sample, lines, reading, examples)
    if lessons.questions and reading_if_answered and (turns := turns_of(reading_if_answered, sample.lines)):
        events = _apply_reading([text for _, text in lines], sample, reading_if_answered, turns, options)
        lessons.remaining_doubts = [
            each for each in events if type(each) is Diagnostic and each.code in DOUBTS
        ]


def _refuse_unused_flags(options: TextOptions, lessons: Lessons) -> None:
    """For a log in which no turn was found: raises if an --example or a --pattern is to blame."""
    if unused := [
        quoted(text) for text in options.examples if read_example(text) not in lessons.found_examples
    ]:
        cause = "an example is a guess of the file, and its exact and near matches"
        raise UnreadableFile(f"found no turn like {listed(unused)}: {cause}", code="no-game")
    if options.patterns:
        cause = "no turn was read: --pattern must describe whole lines, with {} for other text"
        raise UnreadableFile(cause, code="no-game")


def _apply_reading(
    source: Iterable[str], sample: Sample, reading: Reading, sample_turns: list[Played], options: TextOptions
) -> Iterator[Event]:
    """The events of a whole log under a reading: first those about the reading itself, and
    then its lines'.
    """
    yield from _events_of_reading(sample, reading, sample_turns, options)
    gaps = Gaps(reading, [turn.row for turn in sample_turns], options)
    items = TurnReader(reading).read(enumerate(source, 1))
    yield from gaps.settle(without_reprints(items, gaps.likeness.codes_in, gaps.heading_in))


def _events_of_reading(
    sample: Sample, reading: Reading, turns: list[Played], options: TextOptions
) -> Iterator[Event]:
    """The events that are about a log as a whole: how it is read, the doubts of that, and its board."""
    line = turns[0].line or 0
    text = dict(sample.lines)[line]
    yield _layout(sample, reading, None if options.patterns else (line, text))
    if options.shows_templates and not reading.phrases:  # --pattern cannot say phrases
        for template in reading.templates:
            yield Diagnostic("learnt-shape", "note", None, f"read as {as_flag(template)}")
    yield from reading.doubts
    yield from reading.other_doubts
    was_inferred = not (options.patterns or options.examples)
    if was_inferred and len(turns) == 1 and _has_much_other_text(sample, reading):
        yield doubt_unless_scores_agree(line, text, "is the only turn among much other text")
    if reading.forms:
        yield BoardStatement(line, _board_in_prompt(text, reading.forms[0], turns))


def _has_much_other_text(sample: Sample, reading: Reading) -> bool:
    """Whether a log is so long that its single turn may be a chance likeness.

    A code and numbers on separate lines arise by chance much sooner than on one line.
    """
    is_turn_on_one_line = any(each.has_score and "guess" in each.fields for each in reading.templates)
    return len(sample.lines) > (_MUCH_TEXT if is_turn_on_one_line else _MUCH_TEXT_AROUND_LINES)


def _board_in_prompt(turn_text: str, form: CodeForm, turns: list[Played]) -> Settings:
    """What the text before a guess says of the board, as `Enter 4 digits (1-6): 1123` does."""
    prompt, *_ = re.split(rf"(?i)(?<!\w){form.expression}(?!\w)", turn_text)
    return read_banner(prompt, form, symbols_of(turn.row for turn in turns)).settings


def _layout(sample: Sample, reading: Reading, first: NumberedLine | None) -> Layout:
    """What later stages need to know of how a log was read. `first` is the line of its first turn."""
    prose = " ".join(text for _, text in sample.lines).lower()
    speaks_of_colors = "colo" in prose  # "colour" or "color"
    return Layout(
        read_as=() if reading.phrases else tuple(map(str, reading.templates)),  # --pattern cannot say phrases
        first=first,
        is_of_digits=bool(_DIGITS_OR_LOCK.search(prose)) and not speaks_of_colors,
        has_several_lengths=len(reading.forms) > 1,
        is_worded=bool(reading.phrases) or any(SCORE_IN_WORDS in each.parts for each in reading.templates),
    )


def certain_turns(source: Iterable[str], options: TextOptions) -> list[Played]:
    """The turns of a short text, if they are read for certain; otherwise none. Unread text around them does
    no harm.
    """
    try:
        events = list(read_printed(source, options))
    except UnreadableFile:
        return []
    is_doubted = any(
        type(event) is Diagnostic and event.code != DOUBT_UNLESS_CODE_IS_KNOWN for event in events
    )
    return [] if is_doubted else [event for event in events if type(event) is Played]


@lru_cache(maxsize=4096)
def read_row(text: str, known: Settings) -> Row | None:
    """The guess and the score on one typed line; None unless they are read for certain."""
    turns = certain_turns([text], TextOptions(known))
    return turns[0].row if len(turns) == 1 else None
