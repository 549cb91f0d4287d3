"""One way to call a scorer: which routine, with codes in which form, and how its result is read."""

import io
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from copy import copy
from typing import Any, NamedTuple

from mastermind.game import Code
from mastermind.grading.functions.loading import SourceFile
from mastermind.grading.functions.routines import Routine
from mastermind.grading.result_numbers import Numbers, numbers_in
from mastermind.grading.results import PAIR, ScoreReading
from mastermind.grading.scorers.cases import Case


class CodeStyle(NamedTuple):
    """How a code is handed over."""

    shown: str
    write: Callable[[Code], Any]


class ScorerCall(NamedTuple):
    routines: tuple[Routine, ...]  # one that gives the score, or one for each of its numbers
    forms: tuple[CodeStyle, CodeStyle]  # of the secret and of the guess
    reading: ScoreReading = PAIR

    def __str__(self) -> str:
        routines = " and ".join(routine.shown for routine in self.routines)
        forms = " and ".join(dict.fromkeys(form.shown for form in self.forms))
        return f"{routines}, with {forms}" + ("" if self.reading == PAIR else f"; {self.reading}")

    def result(self, secret: Any, guess: Code) -> Any:
        """Calls the scorer, and returns its result: its return value, or what it printed if it returned
        nothing useful.

        A scorer in two functions, one for each number, gives a pair. The caller has already converted
        `secret` to the form that the scorer takes.
        """
        _, guess_form = self.forms
        *earlier, last = self.routines
        with redirect_stdout(io.StringIO()) as printed:
            # A function may change the secret's list, so all but the last get a copy.
            values = [routine.run(copy(secret), guess_form.write(guess)) for routine in earlier]
            value = last.run(secret, guess_form.write(guess))
        if earlier:
            return (*values, value)
        if (value is None or isinstance(value, bool)) and printed.getvalue():
            return printed.getvalue().strip()
        return value.tolist() if hasattr(value, "tolist") else value  # NumPy's arrays and numbers

    def results_for(self, cases: Sequence[Case]) -> list[Numbers]:
        """The numbers in the result of each case; none where the call fails."""
        return [self._numbers(case) for case in cases]

    def _numbers(self, case: Case) -> Numbers:
        """The numbers in the result for one case; none if the call fails."""
        secret_form, _ = self.forms
        with suppress(Exception, SystemExit):
            return numbers_in(self.result(secret_form.write(case.secret), case.guess))
        return {}


def forms_for(colors: Sequence[str], source: SourceFile, named: str | None) -> list[CodeStyle]:
    """The forms in which a code may be passed to a scorer, in the order to try them.

    If the user has `named` a form, it is the only one. Otherwise the board's colours come first, and then
    colours that the file may use instead.
    """
    separator = "," if any(len(color) > 1 for color in colors) else ""
    plain = {
        "list": CodeStyle("lists of strings", list),
        "ints": CodeStyle("lists of ints", lambda code: list(map(int, code))),
        "str": CodeStyle("strings", separator.join),
    }
    if named:
        return [plain[named]]
    forms = [
        *plain.values(),
        CodeStyle("ints", lambda code: int("".join(code))),
        CodeStyle("spaced strings", " ".join),
    ]
    # Numbered colours start where the file's own do. Any other start would hide an off-by-one bug.
    first = 1 if source.draws_from_one else 0
    numbers = list(range(first, first + len(colors)))
    palettes: list[Sequence[Any]] = [numbers, list(map(str, numbers)), *source.palettes(len(colors))]
    for files_colors in palettes:
        forms += _in_other_colors(colors, files_colors)
    return forms


def _in_other_colors(colors: Sequence[str], own_colors: Sequence[Any]) -> list[CodeStyle]:
    """A list, a string and a spaced string, each with the board's colours replaced by a file's own."""

    def renamed(code: Code) -> list[Any]:
        return [own_colors[colors.index(color)] for color in code]

    shown = ",".join(map(repr, own_colors))
    return [
        CodeStyle(f"lists of {shown}", renamed),
        CodeStyle(f"strings of {shown}", lambda code: "".join(renamed(code))),
        CodeStyle(f"spaced strings of {shown}", lambda code: " ".join(renamed(code))),
    ]
