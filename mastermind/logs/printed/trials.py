"""Choosing patterns for a printed log: each proposal is read and audited on a sample, and the best is kept.

Whether a game then fits never decides what a score means, or a buggy scorer would pass for a right one.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain, islice, pairwise

from mastermind import limits
from mastermind.errors import InputError
from mastermind.game import Settings
from mastermind.logs.events import Event, Passed, Played, Statement, fault
from mastermind.logs.printed.audit import Audit
from mastermind.logs.printed.echoes import without_echoes
from mastermind.logs.printed.guesser import Hypothesis, propose
from mastermind.logs.printed.marks import Role, forms_in, marks_in
from mastermind.logs.printed.patterns import Patterns, as_flags, users_patterns
from mastermind.logs.printed.reader import Lines, Reader, Unscored
from mastermind.logs.printed.remarks import legend_in, rules_in_prose, stated_in, unwrapped
from mastermind.logs.records import Diagnostic, Layout, ReadOptions, Row
from mastermind.notation import vocabulary as words
from mastermind.notation.codes import Written, fold, spell_out
from mastermind.notation.lines import ZEROS, unstamped
from mastermind.notation.replies import Legend, reply_in
from mastermind.notation.tokens import ALPHABETS, TOKEN, Form
from mastermind.notation.vocabulary import compiled, says

_SAMPLE = 400  # lines that are tried at a time, until they hold a game
_MOST_FORMS = 4  # of the plain ones, and then of the loose
_MOST_PATTERNS = 300
_SHORT = 12  # lines, which are all looked at closely
_ROW = (  # two small numbers, one at the end, or key pegs
    r"(?<![\w.])\d\d?[a-z]?\W{1,3}(?:[^\W\d]+\W{1,3}){0,3}\d\d?(?![\d.]?\d)"
    r"|(?<![\w.-])\d\d?(?: [a-z]+){0,2}\W?$"
    r"|(?:^|[\s\[(,])(?:[-xobwrc*+#.?]+|[^\x00-\u24ff]+)[]) |,]*$"
)
_PROGRAM_OR_PROSE = r"(?<!guess)(?<!score)(?<=\w)\(\S|^>>>|^[\w.]+ = |(?:[a-z]{2,},? ){7}"
_LOOSE = ("characters", "words")  # alphabets in which any word is a code


class Sample:
    def __init__(self, lines: Lines, known: Settings, legend: Legend | None = None) -> None:
        self.lines = list(lines)
        self.texts = {
            line: unstamped(text) for line, text in unwrapped(self.lines) if len(text) <= limits.TURN_TEXT
        }
        self.legend = legend if legend and legend != Legend() else legend_in(self.texts.values())
        self.known, self.lengths = known, set[int]()
        for text in self.texts.values():
            with suppress(InputError):
                stated = stated_in(text.lstrip("# ")) or Settings()
                self.known, self.lengths = self.known.over(stated), self.lengths | {stated.pegs or 0}

    def without_text(self) -> "Sample":
        """Only the lines that are too long to be looked at."""
        kept = [(line, text) for line, text in self.lines if len(text) > limits.TURN_TEXT]
        return Sample(kept, self.known, self.legend)

    @cached_property
    def scenes(self) -> list[list[str]]:
        """Each line that may hold a guess, with the next three. This spares most text any closer look.

        A score is told in the game's words, or stands in a row. Rows count only where several are alike.
        """
        texts = [text for text in self.texts.values() if text]
        shapes = [_row_shape(text) for text in texts]
        alike = Counter(shapes)
        rows = [shape is not None and alike[shape] > 1 for shape in shapes]
        takes_rows = len(texts) <= 8 + 6 * sum(rows) or any(says(text, words.GAME) for text in texts)
        scored = [
            (takes_rows and is_row) or says(text, words.TOLD_SCORE) for text, is_row in zip(texts, rows)
        ]
        is_short = len(texts) <= _SHORT
        return [
            texts[at : at + 4] for at in range(len(texts)) if is_short or any(scored[max(at - 1, 0) : at + 4])
        ]

    def forms(self) -> list[Form]:
        """The forms of the codes that something like a score follows, the commonest first."""
        votes: Counter[Form] = Counter()
        for scene in self.scenes:
            if len(self.lines) == 1 or any(map(_may_hold_score, scene)):
                votes.update(form for form in set(forms_in(scene[0], self.known)) if marks_in(scene[0], form))
        # Words are everywhere, so they are codes only in a text that is mostly turns.
        is_sparse = len(self.texts) > _SHORT + 4 * len(self.scenes)
        forms = [form for form in votes if not (is_sparse and form.alphabet in _LOOSE)]
        return sorted(
            forms, key=lambda form: (-votes[form], list(ALPHABETS).index(form.alphabet), -form.pegs)
        )


def _row_shape(text: str) -> str | None:
    """The punctuation of a short line that ends as a score does."""
    is_row = len(text) < 250 and says(text[-40:], _ROW) and not says(text, _PROGRAM_OR_PROSE)
    return re.sub(r"[\w\s*+#.-]+|[^\x00-\x7f]+", "", text) if is_row else None


def _may_hold_score(text: str) -> bool:
    reply = reply_in(text, limits.PEGS)
    return bool(reply.score or reply.doubt) or says(
        text, rf"(?<!\w)[^\w\s]+$|\b[xobwr]+\W*$|{words.GAME}|{words.WIN}"
    )


class Trial:
    """Some patterns, read and audited on a sample."""

    def __init__(self, sample: Sample, patterns: Patterns, hypothesis: Hypothesis | None = None) -> None:
        self.sample, self.patterns, self.hypothesis = sample, patterns, hypothesis
        self.form = hypothesis.form if hypothesis else next(iter(patterns.forms), None)
        reader = Reader(patterns, sample.legend)
        self.read = list(
            Audit(self.form, sample.legend, frozenset(), is_strict=True).of(reader.read(sample.lines))
        )
        self.events = list(without_echoes(self.read))
        self.used = [pattern.text for pattern in patterns.all if pattern.text in reader.used]
        self.turns = [event for event in self.events if isinstance(event, Played)]
        self.doubt: Diagnostic | None = None  # that other patterns do as well
        self.faults = [
            event for event in self.events if isinstance(event, Diagnostic) and event.severity == "error"
        ]

    @property
    def is_balanced(self) -> bool:
        return bool(self.turns) and not (self.faults or self.doubt)

    @cached_property
    def is_loose(self) -> bool:
        """Whether its codes might be words of English."""
        is_word = any(
            len(turn.row[0]) == 1 and turn.row[0][0].isalpha() and turn.row[0][0].islower()
            for turn in self.turns
        )
        return is_word or not self.form or self.form.alphabet in _LOOSE

    @cached_property
    def merit(self) -> tuple[float, ...]:
        if not self.form or not self.hypothesis:
            return (0, -1)
        pegs, turns = self.form.pegs, self.turns
        # One number, or a dash, may follow anything.
        rows = {turn.row for turn in turns}
        scores = [score for _, score in rows if score.largest <= pegs]
        worth = sum(1.0 if score.form in ("lone", "dashes") else 4 for score in scores)
        worth += (len(rows) - len(scores)) / 4
        is_known = pegs == self.sample.known.pegs
        balance = worth * (0.6 if self.is_loose else 1) * (3 if is_known else 1) - len(self.faults)
        numbers = [turn.number or 0 for turn in turns]
        counts_up = len(turns) >= (2 if is_known else 3) and numbers[1] == 2
        counts_up &= all(number in (1, last + 1) for last, number in pairwise(numbers))
        if self.hypothesis.is_numbered and not counts_up:
            return (0, -2)
        if not turns or (
            self.is_loose and balance <= 0
        ):  # the form that finds most gives the most helpful refusal
            found = sum(not isinstance(event, Passed) for event in self.read)
            return (0, 0 if self.is_loose else found, is_known)
        return (1, balance, is_known, counts_up, -len(self.used))

    @cached_property
    def holds_a_game(self) -> bool:
        """Any text has numbers in a row. A game is told in its own words, or takes up much of its file."""
        texts = self.sample.texts
        passed = {
            event.line
            for event in self.events
            if isinstance(event, Passed | Diagnostic) and event not in self.faults
        }
        taken = [
            text for line, text in texts.items() if line not in passed and says(text, r"\w|[^\x00-\x7f]")
        ]
        is_told = any(says(text, words.GAME) for text in taken)
        prose = [line for line in passed if not (self.form and marks_in(texts.get(line or 0, ""), self.form))]
        is_dense = len(prose) <= 8 + 2 * len(self.turns) and len(self.faults) <= 2 + 2 * len(self.turns)
        if not self.turns:
            return bool(self.faults) and (
                is_told or (len(passed) < len(self.faults) and not (self.form and self.is_loose))
            )
        if self.is_loose and len({turn.row[0] for turn in self.turns}) == 1 and (passed or self.faults):
            is_announced = self.hypothesis is not None and self.hypothesis.reach == Role.ANNOUNCED
            return is_told and is_announced and self.turns[0].row[1].form != "lone"
        is_repeated = len({turn.style for turn in self.turns}) < len(self.turns)
        is_mention = self.hypothesis is not None and self.hypothesis.reach >= Role.MENTIONED
        is_weak = (
            self.is_loose
            or is_mention
            or all(turn.row[1].form != "pair" or not any(turn.row[1][:2]) for turn in self.turns)
        )
        if is_told:
            return is_dense or (is_repeated and len({turn.row for turn in self.turns}) > 1) or not is_weak
        if is_weak:
            return not passed or (is_dense and is_repeated and len({turn.row[1] for turn in self.turns}) > 1)
        return is_dense or (is_repeated and any(says(text, words.GAME) for text in texts.values()))

    @property
    def rows(self) -> list[tuple[str, object]]:
        return [("".join(turn.row[0]).upper(), turn.row[1]) for turn in self.turns]


def _trial(sample: Sample, hypothesis: Hypothesis) -> Trial:
    return Trial(sample, Patterns(_proposed(list(sample.texts.values()), sample, hypothesis)), hypothesis)


def _without_strays(trial: Trial) -> Trial:
    """A code in a line of its own kind, which no score follows, is no guess unless the line says so."""
    unscored = [event.text for event in trial.read if isinstance(event, Unscored)]
    styles = "".join({turn.style or "" for turn in trial.turns})
    strays = {
        pattern.text
        for text in unscored
        for pattern, _ in trial.patterns.matching(text)[1]
        if pattern.text not in styles
        and says(pattern.literal, r"[^\W\d]{2}")
        and not says(pattern.literal, rf"(?:{words.GUESSING})[^.]*$")
    }
    if not (strays and trial.turns and trial.faults):
        return trial
    return Trial(trial.sample, Patterns(text for text in trial.used if text not in strays), trial.hypothesis)


def _proposed(texts: Sequence[str], sample: Sample, hypothesis: Hypothesis) -> list[str]:
    """Codes may differ in length where the file states other boards, or where a peg may have two digits."""
    form, lengths = hypothesis.form, sample.lengths - {0} if len(sample.lengths) > 2 else set()
    if form.alphabet == "digits" and any(
        len(color) > 1 and color.isdigit() for color in sample.known.colors or ()
    ):
        joined = (token for text in texts for token in TOKEN.findall(text) if token.isdecimal())
        lengths |= {len(token) for token in joined if form.pegs <= len(token) <= 2 * form.pegs}
    forms = dict.fromkeys([form, *(form._replace(pegs=pegs) for pegs in sorted(lengths))])
    patterns = chain.from_iterable(propose(texts, hypothesis._replace(form=each)) for each in forms)
    return list(dict.fromkeys(patterns))[:_MOST_PATTERNS]


def _trials_of(sample: Sample, form: Form, is_bold: bool) -> Iterator[Trial]:
    """Takes ever less likely codes for guesses, until the books balance."""
    roles = {mark.role for text in sample.texts.values() for mark in marks_in(text, form)}
    is_apart = form.alphabet == "digits" and any(
        says(text, r"\d\W+\d\W+\d\W+\d\W+\d") for text in sample.texts.values()
    )
    for is_numbered in (False, True)[: 1 + is_apart]:
        has_turns = False
        for reach in sorted(roles):
            if reach >= Role.SECRET and has_turns:
                break
            trial = _trial(sample, Hypothesis(form, sample.legend, reach, is_numbered, is_bold))
            trial = _without_strays(trial)
            has_turns |= bool(trial.turns)
            yield trial
            if trial.is_balanced and not any(isinstance(event, Diagnostic) for event in trial.events):
                break


def best_trial(sample: Sample, is_bold: bool = False) -> Trial:
    forms, trials = sample.forms(), [Trial(sample if sample.scenes else sample.without_text(), Patterns(()))]
    for are_loose in (False, True):
        if not any(
            trial.is_balanced and not trial.is_loose and trial.merit[1] > len(trial.turns) for trial in trials
        ):
            chosen = [form for form in forms if (form.alphabet in _LOOSE) == are_loose][:_MOST_FORMS]
            trials += [trial for form in chosen for trial in _trials_of(sample, form, is_bold)]
    if any(form.alphabet not in _LOOSE for form in forms):  # then one word beside a score is no guess
        trials = [
            trial
            for trial in trials
            if not (trial.is_loose and len(trial.turns) == 1) or trial.form == forms[0]
        ]
    trials.sort(key=lambda trial: (trial.holds_a_game or len(sample.lines) == 1, trial.merit), reverse=True)
    best = trials[0]
    for rival in trials[1:] if best.is_balanced else ():
        if rival.is_balanced and rival.merit == best.merit and rival.rows != best.rows:
            ways = " or ".join(as_flags(trial.used) for trial in (best, rival))
            best.doubt = fault(best.turns[0].line, f"this can be read in two ways: give {ways}")
            break
    return best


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
    proposed = _proposed([*trial.sample.texts.values(), *new], sample, trial.hypothesis)
    return [pattern for pattern in proposed if pattern not in trial.used]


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
