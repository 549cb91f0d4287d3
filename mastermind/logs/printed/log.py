"""From printed lines to events: a reading is settled on a sample, and then applied to the whole file."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from mastermind import limits
from mastermind.errors import quoted
from mastermind.game import Settings
from mastermind.logs.events import Event, Played, Statement, doubt
from mastermind.logs.printed.leftovers import Leftovers
from mastermind.logs.printed.patterns import Patterns, as_flags
from mastermind.logs.printed.prose import rules_in
from mastermind.logs.printed.reader import Reader, Reading, turns_of
from mastermind.logs.printed.reprints import without_reprints
from mastermind.logs.printed.sample import Sample
from mastermind.logs.printed.suspects import Suspects
from mastermind.logs.records import Diagnostic, Layout, ReadOptions, Row, UnreadableFile

_SAMPLE = 300  # lines
_SAMPLES = 10  # that are tried in turn, until one holds a turn


def read_printed(source: Iterable[str], options: ReadOptions) -> Iterator[Event]:
    """`source` is gone through twice. Yields nothing if it holds no turn."""
    lines = enumerate(source, 1)
    for _ in range(_SAMPLES):
        if not (block := list(islice(lines, _SAMPLE))):
            break
        sample = Sample(block, options.settings)
        if (reading := sample.reading(options)) and (turns := turns_of(reading, sample.lines)):
            yield from _read(source, sample, reading, turns, options)
            return
        if len(sample.known.colors or ()) == 1:  # the one code of such a board needs no clue
            yield Statement(1, sample.known)
        if long := next((line for line, text in block if len(text) > limits.TURN_TEXT), None):
            raise UnreadableFile(f"a line of printed text has at most {limits.TURN_TEXT} characters", long)
    if options.examples:
        shown = " and ".join(map(quoted, options.examples))
        cause = (
            f"found no turn like {shown}: an example is a guess of the file, and its exact and near matches"
        )
        raise UnreadableFile(cause, code="no-game")
    if options.patterns:
        cause = "no turn was read: --pattern must describe whole lines, with {} for other text"
        raise UnreadableFile(cause, code="no-game")


def _read(
    source: Iterable[str], sample: Sample, reading: Reading, turns: list[Played], options: ReadOptions
) -> Iterator[Event]:
    patterns, suspects = Patterns(reading.patterns), Suspects(reading, turns)
    texts, first = dict(sample.lines), turns[0].line or 0
    prose = " ".join(texts.values()).lower()
    is_of_digits = bool(re.search(r"\b(?:digits?|(?:pad)?lock|pin)\b", prose)) and "colo" not in prose
    shown = None if options.patterns else (first, texts[first])
    yield Layout(reading.patterns, shown, is_of_digits, has_lengths=len(patterns.forms) > 1)
    for text in reading.patterns if options.tells_shapes else ():
        yield Diagnostic("learnt-shape", "note", None, f"read as {as_flags([text])}")
    yield from reading.doubts
    is_joined = any(pattern.has_score and "guess" in pattern.types for pattern in patterns.all)
    is_alone = len(turns) == 1 and len(texts) > 4 and not (options.patterns or options.examples)
    if is_alone and not is_joined:
        yield doubt(first, texts[first], "is the only turn, so a score on another line may not be its own")
    for form in patterns.forms[:1]:
        prompt = re.split(rf"(?i)(?<!\w){form.expression}(?!\w)", texts[first])[0]
        yield Statement(first, rules_in(prompt, form, suspects.symbols).settings)
    leftovers = Leftovers(patterns, suspects, options.settings)
    items = Reader(reading).read(enumerate(source, 1))
    yield from leftovers.settle(without_reprints(items, suspects.codes_in, leftovers.heading_in))


@lru_cache(maxsize=4096)
def read_row(text: str, known: Settings) -> Row | None:
    """One typed line that is, for certain, a guess and its score."""
    events = list(read_printed([text], ReadOptions(known))) if len(text) <= limits.TURN_TEXT else []
    turns = [event for event in events if type(event) is Played]
    is_certain = not any(type(event) is Diagnostic for event in events)
    return turns[0].row if len(turns) == 1 and is_certain else None
