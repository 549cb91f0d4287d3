"""Codes, scores and settings as Prolog terms, for transcripts and for the toplevel."""

from contextlib import suppress

from mastermind.errors import InputError
from mastermind.game import Board, Code, Lies, Score, Settings
from mastermind.model.constraints import is_numeral
from mastermind.notation.boards import read_setting
from mastermind.notation.codes import Written
from mastermind.notation.scores import WrittenScore, read_number, read_score
from mastermind.prolog.terms import (
    Struct,
    Term,
    Text,
    Var,
    chained,
    compound,
    deref,
    items_of,
    make_list,
    parts_of,
)
from mastermind.prolog.writer import Writer, as_typed, cited

SETTING_NAMES = {**{key: key for key in Settings._fields}, "colours": "colors"}


def text_of(term: Term) -> str:
    """A name or a number. Where no variable can stand, `A` and `Red` are names, and so is `sattim-daira`."""
    match term := deref(term):
        case str():
            return term
        case Text(text):
            return text
        case int():
            return as_typed(term)
        case Var(name=str(name)) if not name.startswith("_"):
            return name
        case Struct("-" | "..", (_, _)) if all(_is_plain(part) for part in parts_of(term)):
            return Writer(atom=None, is_source=True)(term)
    raise InputError(f"expected a name or a number, not {cited(term)}")


def _is_plain(part: Term) -> bool:
    return part.name in ("-", "..") if isinstance(part, Struct) else not is_blank(part)


def is_blank(term: Term) -> bool:
    return isinstance(term := deref(term), Var) and (term.name or "_").startswith("_")


def code_of(term: Term) -> Written:
    if items := items_of(term):
        return tuple(map(text_of, items))
    if items is not None or (isinstance(term := deref(term), Struct) and term.name != "-"):
        raise InputError(f"a code is a list such as [1,1,2,2], not {cited(term)}")
    return (text_of(term),)


def pair_of(term: Term) -> list[Term] | None:
    """The two parts of `(A,B)`, `[A,B]` or `A-B`. Atoms round a dash are key pegs, as in `b-w`."""
    match deref(term):
        case Struct("-", sides) if all(isinstance(deref(side), Var | int) for side in sides):
            parts = list(sides)
        case _:
            parts = items_of(term) or chained(",", term)
    return parts if len(parts) == 2 else None


def written_score(term: Term) -> WrittenScore:
    with suppress(ValueError):
        if pair := pair_of(term):
            exact, near = (None if is_blank(part) else read_number(text_of(part)) for part in pair)
            return WrittenScore(exact, near)
        if is_blank(term):
            return WrittenScore(None, None)
        if not isinstance(deref(term), Var) and (score := read_score(text_of(term))):
            return score
    raise InputError(f"a score is a pair of numbers such as (1,0) or (1,_), not {cited(term)}")


def setting_of(name: str, term: Term) -> Settings:
    items = items_of(term)
    if items is None and len(chained(",", term)) == 1:
        return read_setting(SETTING_NAMES[name], text_of(term))
    return read_setting(
        SETTING_NAMES[name], list(map(text_of, chained(",", term) if items is None else items))
    )


def color_term(color: str) -> Term:
    return int(color) if is_numeral(color) else color


def code_term(code: Code) -> Term:
    return make_list(map(color_term, code))


def score_term(score: Score) -> Term:
    return compound(",", *(Var() if number is None else number for number in score))


def setting_term(board: Board, name: str) -> Term:
    match value := getattr(board, SETTING_NAMES[name]):
        case bool():
            return str(value).lower()
        case int() | str():
            return value
        case Lies(least, most):
            return compound("-", least, most) if least else most
    return code_term(value)
