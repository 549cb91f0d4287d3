"""From printed lines to events: patterns are fixed on a sample, and then the whole file is read by them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from mastermind import limits
from mastermind.game import Settings
from mastermind.logs.events import Event, Statement, fault
from mastermind.logs.printed.audit import Audit
from mastermind.logs.printed.echoes import without_echoes
from mastermind.logs.printed.headers import doubt_about_header
from mastermind.logs.printed.patterns import Patterns, as_flags, users_patterns
from mastermind.logs.printed.reader import Lines, Reader, Unscored
from mastermind.logs.printed.sample import Sample
from mastermind.logs.printed.statements import rules_in_prose
from mastermind.logs.printed.trials import Trial, best_trial, proposed
from mastermind.logs.records import Diagnostic, Layout, ReadOptions, Row
from mastermind.notation.codes import Written, fold, spell_out
from mastermind.notation.lines import ZEROS, unstamped
from mastermind.notation.vocabulary import compiled, says

_SAMPLE = 400  # lines that are tried at a time, until they hold a game


def read_printed(source: Iterable[str], options: ReadOptions) -> Iterator[Event]:
    """`source` is gone through several times. Yields nothing if it holds no game."""
    lines, trial = enumerate(source, 1), None
    is_last = False
    while not (trial and (trial.turns if options.patterns else trial.holds_a_game)) and not is_last:
        block = list(islice(lines, _SAMPLE))
        sample = Sample(
            block, trial.sample.known if trial else options.settings, trial.sample.legend if trial else None
        )
        trial = Trial(sample, users_patterns(options.patterns)) if options.patterns else best_trial(sample)
        is_last = len(block) < _SAMPLE
    assert trial
    if options.patterns:
        if not trial.turns:
            yield fault(
                None,
                "no turn was read: --pattern must describe whole lines, with {} for other text",
                "no-game",
            )
        yield from _read(source, trial, options.patterns, is_inferred=False)
    elif trial.holds_a_game:
        if doubt := doubt_about_header(trial):
            yield doubt
            if doubt.severity == "error":
                return
        patterns = trial.used if is_last else [*trial.used, *_for_the_rest(lines, trial)]
        if options.tells_shapes:
            yield from (
                Diagnostic("learnt-shape", "note", None, f"read as {as_flags([each])}") for each in patterns
            )
        if trial.doubt:
            yield trial.doubt
        events = _read(source, trial, patterns, is_inferred=True)
        yield from _with_advice(events, trial) if trial.faults else events
    elif len(trial.sample.known.colors or ()) == 1:  # the one code of such a board needs no clue
        yield Statement(1, trial.sample.known)
    elif examples := [
        found for found in trial.events if isinstance(found, Diagnostic) and found.code == "passed-over"
    ]:
        yield fault(examples[0].line, f"found no game: {examples[0].message}", "no-game")


def _read(source: Iterable[str], trial: Trial, patterns: Sequence[str], is_inferred: bool) -> Iterator[Event]:
    sample, first = trial.sample, trial.turns[0] if trial.turns else None
    symbols = frozenset(fold(peg) for turn in trial.turns for peg in spell_out(turn.row[0]))
    rules = Settings()
    if first and trial.form:
        for text in (text for line, text in sample.texts.items() if line <= (first.line or 0)):
            rules = rules.over(rules_in_prose(text, trial.form.pegs, symbols))
    prose = " ".join(sample.texts.values())
    is_of_digits = says(prose, r"\b(?:digits?|(?:pad)?lock|safe's|pin)\b") and not says(prose, r"colou?r")
    shown = (first.line, sample.texts.get(first.line or 0, "")) if first and is_inferred else None
    reader = Reader(Patterns(patterns), sample.legend, symbols)
    audit = Audit(trial.form, sample.legend, symbols, is_strict=is_inferred)
    opening: list[Event] = [Layout(tuple(patterns), shown, is_of_digits), Statement(None, rules)]
    return chain(opening, without_echoes(audit.of(reader.read(enumerate(source, 1)))))


def _for_the_rest(lines: Lines, trial: Trial) -> list[str]:
    """Patterns for the shapes of line that only come after the sample, such as the first lost game."""
    if not trial.hypothesis:
        return []
    form, known, examples = trial.hypothesis.form, Patterns(trial.used), dict[str, str]()
    codes = compiled(rf"(?<!\w){form.expression}(?!\w)")
    while (block := [text for _, text in islice(lines, 5000)]) and len(examples) < 20_000:
        whole = "\n".join(block)
        shapes = (whole if form.alphabet == "digits" else codes.sub("\0", whole)).translate(ZEROS).split("\n")
        examples = dict(zip(shapes, block)) | examples
    new = [
        unstamped(text)
        for text in examples.values()
        if len(text) <= limits.TURN_TEXT
        and all("score" in pattern.types for pattern, _ in known.matching(text)[1])
    ]
    if not new:
        return []
    sample = Sample(enumerate(new), trial.sample.known, trial.sample.legend)
    sample.lengths |= trial.sample.lengths
    patterns = proposed([*trial.sample.texts.values(), *new], sample, trial.hypothesis)
    return [pattern for pattern in patterns if pattern not in trial.used]


def _with_advice(events: Iterable[Event], trial: Trial) -> Iterator[Event]:
    """The first error proposes patterns, if bolder ones were tried and balance."""
    bold = best_trial(trial.sample, is_bold=True)
    advice = f"; try {as_flags(bold.used)}" if bold.is_balanced and not bold.is_loose else ""
    for event in events:
        if advice and isinstance(event, Diagnostic) and event.severity == "error":
            event, advice = event._replace(message=event.message + advice), ""
        yield event


@lru_cache(maxsize=4096)
def trial_of_line(text: str, known: Settings) -> Trial:
    return best_trial(Sample([(1, text)], known))


def read_row(text: str, known: Settings) -> Row | None:
    """One typed line that is a guess and its score."""
    trial = trial_of_line(text, known)
    return trial.turns[0].row if trial.is_balanced and len(trial.turns) == 1 else None


def read_guess(text: str, known: Settings) -> Written | None:
    """One typed line that is a guess alone."""
    events = trial_of_line(text, known).read
    return events[0].guess if len(events) == 1 and isinstance(events[0], Unscored) else None
