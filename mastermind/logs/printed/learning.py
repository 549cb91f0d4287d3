"""Reading a printed log: first find the form of code that yields the most turns, then read every line by it.

Whether a game then fits never decides what a score means, or a buggy scorer would pass for a right one.
"""

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise
from typing import cast

from mastermind import limits
from mastermind.errors import InputError, printable
from mastermind.game import Settings
from mastermind.logs.events import Event, Played, Statement
from mastermind.logs.printed.codes import Form, forms_in
from mastermind.logs.printed.echoes import without_echoes
from mastermind.logs.printed.patterns import learnt_pattern
from mastermind.logs.printed.replies import Legend
from mastermind.logs.printed.rules import legend_in, rules_in_prose, stated_in
from mastermind.logs.printed.shapes import ZEROS, cut
from mastermind.logs.printed.turns import Assembler, Style, Unscored
from mastermind.logs.records import Diagnostic, ReadOptions, Row
from mastermind.notation.codes import Written, fold, spell_out
from mastermind.notation.lines import unstamped
from mastermind.notation.scores import WrittenScore

_BLOCK = 400  # lines that are tried at a time, until there are turns enough to tell
_ENOUGH = 20
_MOST_FORMS = 10
_PREFERRED = ("digits", "names", "emoji", "letters", "initials", "listed", "capitals", "words")

Lines = Iterable[tuple[int, str]]


def read_printed(source: Iterable[str], options: ReadOptions) -> Iterator[Event]:
    style, rules = learn(enumerate(source, 1), options.settings)
    events = without_echoes(assembled(enumerate(source, 1), style, options.settings))
    if options.tells_shapes:
        events = chain(_shapes(enumerate(source, 1), style, options.settings), events)
    return chain([Statement(None, rules)], events)


def assembled(lines: Lines, style: Style, known: Settings) -> Iterator[Event | Unscored]:
    assembler = Assembler(style, known)
    for line, text in lines:
        assembler.take(text, line)
        if len(assembler.events) > 500:
            *ready, last = assembler.events
            assembler.events[:], assembler.speakers[:] = [last], []
            yield from ready
    assembler.finish()
    yield from assembler.events


def learn(lines: Lines, known: Settings) -> tuple[Style, Settings]:
    """The style of a file, and the rules that its prose states before the first turn."""
    lines, best, rules = iter(lines), _Trial(None, [], known), Settings()
    prose: list[tuple[int, str]] = []
    legend: Legend = ()
    while len(best.turns) < _ENOUGH and (block := list(islice(lines, _BLOCK))):
        texts = [unstamped(text) for _, text in block if len(text) <= limits.TURN_TEXT]
        known, legend = known.over(_stated(texts)), legend or legend_in(texts)
        forms = Counter(form for text in texts for form in set(forms_in(text.translate(ZEROS), known)))
        plain = [form for form, _ in forms.most_common() if form.alphabet not in ("capitals", "words")]
        loose = [form for form, _ in forms.most_common() if form.alphabet in ("capitals", "words")]
        trials = [_Trial(form, block, known, legend) for form in plain[:_MOST_FORMS]]
        if not any(trial.is_clean for trial in trials):
            trials += [_Trial(form, block, known, legend) for form in loose[:_MOST_FORMS]]
        if not best.turns:
            prose = block
        best = max([best, *trials], key=lambda trial: trial.merit)
    style = best.style()
    for line, text in prose if best.turns and best.form else ():
        if line < cast(int, best.turns[0].line):
            rules = rules.over(
                rules_in_prose(text[: limits.TURN_TEXT], cast(Form, best.form).pegs, style.symbols)
            )
    return style, rules


def _stated(texts: Iterable[str]) -> Settings:
    settings = Settings()
    for text in texts:
        with suppress(InputError):
            settings = settings.over(stated_in(text.lstrip("# "), frozenset()) or Settings())
    return settings


class _Trial:
    def __init__(self, form: Form | None, lines: Lines, known: Settings, legend: Legend = ()) -> None:
        self._legend = legend
        self.form, self._assembler = form, Assembler(Style(form, legend), known)
        for line, text in lines:
            self._assembler.take(text, line)
        self._assembler.finish()
        events = self._assembler.events
        pegs = form.pegs if form else 0
        played = [event for event in events if isinstance(event, Played)]
        self.turns = [
            t
            for t in played
            if t.style is not None and (t.style != "table" or len(spell_out(t.row[0])) == pegs)
        ]
        faults = sum(isinstance(event, Diagnostic) and event.severity == "error" for event in events)
        faults += len(played) - len(self.turns)  # turns in other forms
        worth = sum(_worth(turn.row[1], pegs) for turn in self.turns)
        # Words can pass for codes by chance, and a peg for a turn's number.
        is_word = any(len(turn.row[0]) == 1 and turn.row[0][0].islower() for turn in self.turns)
        is_loose = not form or form.alphabet in ("capitals", "words") or form.is_numbered or is_word
        self.is_clean = len(self.turns) > 1 and not faults and not is_word
        if worth > 0:
            balance = worth * (0.6 if is_loose else 1) * (3 if pegs == known.pegs else 1) - faults
        else:  # the form that finds guesses gives the most helpful refusal
            balance = (
                -bool(form)
                if is_loose
                else faults + len(self.turns) + sum(isinstance(event, Unscored) for event in events)
            )
        numbered = sum(turn.number == count for count, turn in enumerate(self.turns, 1))
        self.merit = (
            worth > 0,
            balance,
            pegs == known.pegs,
            numbered,
            -_PREFERRED.index(form.alphabet) if form else -99,
            pegs,
        )

    def style(self) -> Style:
        speakers = self._assembler.speakers
        named = [speaker for speaker in speakers if speaker]
        odd = named[0] if len(named) == 1 < len(self.turns) else None
        is_duel = len(speakers) > 3 and len(set(speakers)) == 2 and all(a != b for a, b in pairwise(speakers))
        rivals = is_duel and not any(one.row == other.row for one, other in pairwise(self.turns[:2]))
        symbols = frozenset(fold(peg) for turn in self.turns for peg in spell_out(turn.row[0]))
        return Style(self.form, self._legend, symbols, self._assembler.saw_keys, odd, rivals)


def _worth(score: WrittenScore, pegs: int) -> float:
    """As evidence for a form. One number, or a dash, may follow anything."""
    if max(score.exact or 0, score.near or 0) > pegs:
        return 0
    return 1 if score.form in ("lone", "dashes") else 4


def _shapes(lines: Lines, style: Style, known: Settings) -> Iterator[Diagnostic]:
    """The commonest shapes of line that hold a turn or a part of one, as --pattern would take them."""
    patterns: Counter[str] = Counter()
    for _, text in islice(lines, 10 * _BLOCK) if style.form else ():
        text = unstamped(text[: limits.TURN_TEXT])
        found = cut(text.translate(ZEROS), style.form, known.colors)
        if found and (pattern := learnt_pattern(text, found, cast(Form, style.form).pegs)):
            patterns[pattern] += 1
    for pattern, _ in patterns.most_common(5):
        yield Diagnostic("learnt-shape", "note", None, f"read as --pattern {shlex.quote(printable(pattern))}")


def read_row(text: str, known: Settings) -> Row | None:
    """One typed line that is a guess and its score."""
    style = learn([(1, text)], known)[0]
    turns = [event for event in assembled([(1, text)], style, known) if isinstance(event, Played)]
    if len(turns) != 1:
        return None
    guess, score = turns[0].row
    # On one line, a number before the pegs is as likely to be a peg too many.
    return ((str(turns[0].number), *guess) if style.form and style.form.is_numbered else guess), score


def read_guess(text: str, known: Settings) -> Written | None:
    """One typed line that is a guess alone."""
    style = learn([(1, text)], known)[0]
    events = list(assembled([(1, text)], style, known))
    return events[0].guess if len(events) == 1 and isinstance(events[0], Unscored) else None
