"""Codes, scores and settings as Prolog terms, for transcripts and for the toplevel."""

from mastermind.errors import InputError, quoted
from mastermind.game import Settings
from mastermind.notation.boards import read_setting
from mastermind.notation.codes import Written
from mastermind.notation.scores import Reading, read_number, read_score
from mastermind.notation.terms import Struct, Term, Var, show_term

SETTING_NAMES = {**{key: key for key in Settings._fields}, "colours": "colors"}


def text_of(term: Term) -> str:
    """An atom or a number. Where no variable can stand, `A` and `Red` are taken as names."""
    if isinstance(term, str):
        return term
    if isinstance(term, Var) and not term.name.startswith("_"):
        return term.name
    raise InputError(f"expected a name or a number, not {quoted(show_term(term))}")


def code_of(term: Term) -> Written:
    if isinstance(term, Struct) and term.name == "[]" and term.args:
        return tuple(map(text_of, term.args))
    if isinstance(term, Struct):
        raise InputError(f"a code is a list such as [1,1,2,2], not {quoted(show_term(term))}")
    return (text_of(term),)


def reading_of(term: Term) -> Reading:
    try:
        match term:
            case Struct("," | "[]", (first, second)):
                return _number_of(first), _number_of(second), "pair"
            case Var("_"):
                return None, None, "pair"
            case str() if reading := read_score(term):
                return reading
    except ValueError:
        pass
    raise InputError(f"a score is a pair of numbers such as (1,0) or (1,_), not {quoted(show_term(term))}")


def _number_of(term: Term) -> int | None:
    return None if isinstance(term, Var) and term.name.startswith("_") else read_number(text_of(term))


def setting_of(name: str, term: Term) -> Settings:
    if isinstance(term, Struct) and term.name in ("[]", ","):
        return read_setting(SETTING_NAMES[name], list(map(text_of, term.args)))
    return read_setting(SETTING_NAMES[name], text_of(term))
