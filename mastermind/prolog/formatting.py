"""Laying text out as SWI-Prolog does: the templates of format/2, and the clauses of listing/1."""

import re
from collections import deque
from collections.abc import Callable

from mastermind.errors import quoted
from mastermind.prolog.exceptions import Thrown, error, left_out, wrong_type
from mastermind.prolog.terms import Struct, Term, Text, chained, compound, deref, indicator_of, items_of
from mastermind.prolog.writer import Writer, cited, plainly, write_term

_DIRECTIVE = re.compile(r"~(\d{1,4}|`.|\*)?(.?)|[^~]+", re.DOTALL)
_MOST_COLUMNS = 9999
_INDENT = " " * 4


class _Columns:
    """Text that is padded at its fill points, each time that it reaches a column stop."""

    def __init__(self, column: int) -> None:
        self.text, self._column = "", column
        self._stop = 0
        self._fills: list[tuple[int, str]] = []

    def add(self, text: str) -> None:
        self.text += text
        self._column += len(text)
        if "\n" in text:
            self._column = len(text.rpartition("\n")[2])

    def fill(self, character: str) -> None:
        self._fills.append((len(self.text), character))

    def stop(self, column: int | None, is_relative: bool) -> None:
        if is_relative:
            column = self._stop + (8 if column is None else column)
        self._stop = self._column if column is None else column
        fills = self._fills or [(len(self.text), " ")]
        share, extra = divmod(max(self._stop - self._column, 0), len(fills))
        middlemost = sorted(range(len(fills)), key=lambda index: (abs(index - len(fills) // 2), -index))[
            :extra
        ]
        for index, (at, character) in reversed(list(enumerate(fills))):
            self.text = self.text[:at] + character * (share + (index in middlemost)) + self.text[at:]
        self._column, self._fills = self._stop, []


def formatted(template: Term, arguments: Term, column: int) -> str:
    items = items_of(arguments)
    waiting, out = deque([deref(arguments)] if items is None else items), _Columns(column)

    def take() -> Term:
        if not waiting:
            raise _misfit("too few arguments", f"format has no argument left for {found[0]}")
        return waiting.popleft()

    for found in _DIRECTIVE.finditer(_text_in(template)):
        option, letter = found[1], found[2]
        number = None if not option else ord(option[1]) if option[0] == "`" else _number(option, take)
        if letter is None or letter == "~":
            out.add(letter or found[0])
        elif letter == "t":
            out.fill(chr(number or ord(" ")))
        elif letter in ("|", "+"):
            out.stop(number, is_relative=letter == "+")
        elif letter == "n":
            out.add("\n" * (1 if number is None else number))
        elif letter == "c":
            out.add(_text_in(compound("[|]", _integer(take()), "[]")) * (1 if number is None else number))
        elif letter in _FORMS and not (number and letter in "dD"):
            out.add(_FORMS[letter](take()))
        else:
            raise left_out(
                f"format has ~w ~q ~p ~a ~s ~c ~d ~D ~n ~t ~| ~+ and ~~, and {quoted(found[0])} is"
            )
    if waiting:
        raise _misfit("too many arguments", f"format has no use for the argument {cited(waiting[0])}")
    return out.text


def _number(option: str, take: Callable[[], Term]) -> int:
    number = _integer(take()) if option == "*" else int(option)
    if not 0 <= number <= _MOST_COLUMNS:
        raise _misfit(
            "no or negative integer for `*' argument", f"~* takes 0 to {_MOST_COLUMNS}, not {number}"
        )
    return number


def _misfit(formal: str, hint: str) -> Thrown:
    return error(compound("format", formal), hint)


def _integer(term: Term) -> int:
    if not isinstance(term, int):
        raise _misfit("~D expects an integer argument", f"format expected an integer, not {cited(term)}")
    return term


def _text_in(term: Term) -> str:
    if (items := items_of(term)) is None and isinstance(deref(term), str | Text):
        return plainly(term)
    letters = [chr(item) if isinstance(item, int) and 0 <= item <= 0x10FFFF else item for item in items or ()]
    if items is None or not all(isinstance(letter, str) and len(letter) == 1 for letter in letters):
        raise wrong_type("text", term)
    return "".join(map(str, letters))


_FORMS: dict[str, Callable[[Term], str]] = {
    "w": plainly,
    "a": plainly,
    "s": _text_in,
    "q": write_term,
    "p": write_term,
    "d": lambda term: str(_integer(term)),
    "D": lambda term: f"{_integer(term):,}",
}

_spaced = Writer(variable=lambda variable: variable.name or "_", comma=", ")


def listed(clause: Term) -> str:
    match clause:
        case Struct(":-", (head, body)):
            return f"{_spaced(head, 1199)} :-\n{_INDENT}{_goals(body, _INDENT)}.\n"
    return f"{_spaced(clause, 1199)}.\n"


def _goals(body: Term, indent: str) -> str:
    return f",\n{indent}".join(_goal(goal, indent) for goal in chained(",", body))


def _goal(goal: Term, indent: str) -> str:
    if indicator_of(goal) not in ((";", 2), ("->", 2)):
        return _spaced(goal, 999)
    branches = (
        f"\n{indent}->  ".join(_goals(part, indent + _INDENT) for part in chained("->", branch))
        for branch in chained(";", goal)
    )
    return "(   " + f"\n{indent};   ".join(branches) + f"\n{indent})"
