"""Choosing patterns for a printed log: each proposal is read and audited on a sample, and the best is kept.

Whether a game then fits never decides what a score means, or a buggy scorer would pass for a right one.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise

from mastermind.logs.events import Passed, Played, fault
from mastermind.logs.printed.audit import Audit
from mastermind.logs.printed.echoes import without_echoes
from mastermind.logs.printed.guesser import Hypothesis, propose
from mastermind.logs.printed.marks import Role, clauses_of, marks_in
from mastermind.logs.printed.patterns import Patterns, as_flags
from mastermind.logs.printed.reader import Reader, Unscored
from mastermind.logs.printed.sample import LOOSE, Sample
from mastermind.logs.printed.statements import COMMENT
from mastermind.logs.records import Diagnostic
from mastermind.notation import vocabulary as words
from mastermind.notation.codes import spell_out
from mastermind.notation.tokens import TOKEN, Form
from mastermind.notation.vocabulary import says

_MOST_FORMS = 4  # of the plain ones, and then of the loose
_MOST_PATTERNS = 300
_SHAPES_OF_A_PUZZLE = 8  # a person may word each clue anew
_WORDS_OF_A_ROW = 12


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
        return is_word or not self.form or self.form.alphabet in LOOSE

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
        is_fixed_word = self.is_loose and len({guess for guess, _ in rows}) == 1 < len(rows)
        if is_fixed_word or (self.hypothesis.is_numbered and not counts_up):
            return (0, -2)
        if not turns or (
            self.is_loose and balance <= 0
        ):  # the form that finds most gives the most helpful refusal
            found = sum(not isinstance(event, Passed) for event in self.read)
            return (0, 0 if self.is_loose else found, is_known)
        return (1, balance, is_known, counts_up, -len(self.used), -self.hypothesis.reach)

    @cached_property
    def holds_a_game(self) -> bool:
        """Any text has numbers in a row. A game is told in its own words, or takes up much of its file."""
        texts = self.sample.texts
        passed = {
            event.line
            for event in self.events
            if isinstance(event, Passed | Diagnostic) and event not in self.faults
        } - {turn.line for turn in self.turns}
        taken = [
            text for line, text in texts.items() if line not in passed and says(text, r"\w|[^\x00-\x7f]")
        ]
        is_told = any(says(text, words.GAME) for text in taken)
        prose = [line for line in passed if not (self.form and marks_in(texts.get(line or 0, ""), self.form))]
        most_prose = 8 + 2 * len(self.turns)
        is_dense = len(prose) <= most_prose and len(self.faults) <= 2 + 2 * len(self.turns)
        if not self.turns:
            return bool(self.faults) and (
                is_told or (len(passed) < len(self.faults) and not (self.form and self.is_loose))
            )
        has_too_large = any(turn.row[1].largest > len(spell_out(turn.row[0])) for turn in self.turns)
        if self.is_loose and has_too_large and (passed or self.faults):
            return False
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
        comments = sum(bool(COMMENT.match(text)) for text in texts.values())
        if (self._is_mere_data and passed) or (is_weak and comments > most_prose):
            return False
        if is_weak:
            return not passed or (is_dense and is_repeated and len({turn.row[1] for turn in self.turns}) > 1)
        return is_dense or (is_repeated and any(says(text, words.GAME) for text in texts.values()))

    @property
    def _is_mere_data(self) -> bool:
        """Words with one number each are settings. One long line, or many with no two alike, are prose."""
        are_settings = self.is_loose and all(turn.row[1].form == "lone" for turn in self.turns)
        first = self.sample.texts.get(self.turns[0].line or 0, "")
        is_a_sentence = len(self.turns) == 1 and len(first.split()) > _WORDS_OF_A_ROW
        shapes = len({turn.style for turn in self.turns})
        return are_settings or is_a_sentence or shapes == len(self.turns) > _SHAPES_OF_A_PUZZLE

    @property
    def rows(self) -> list[tuple[str, object]]:
        return [("".join(turn.row[0]).upper(), turn.row[1]) for turn in self.turns]


def _trial(sample: Sample, hypothesis: Hypothesis) -> Trial:
    return Trial(sample, Patterns(proposed(list(sample.texts.values()), sample, hypothesis)), hypothesis)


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


def proposed(texts: Sequence[str], sample: Sample, hypothesis: Hypothesis) -> list[str]:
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
    clauses = (clause for text in sample.texts.values() for clause in {text, *clauses_of(text, form)})
    roles = {mark.role for clause in clauses for mark in marks_in(clause, form)}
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
            chosen = [form for form in forms if (form.alphabet in LOOSE) == are_loose][:_MOST_FORMS]
            trials += [trial for form in chosen for trial in _trials_of(sample, form, is_bold)]
    if any(form.alphabet not in LOOSE for form in forms):  # then one word beside a score is no guess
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
