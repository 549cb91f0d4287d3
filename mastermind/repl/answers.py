"""Reading the queries on a line, and printing their answers as Prolog does."""

from typing import TYPE_CHECKING

from mastermind import limits
from mastermind.errors import InputError, printable
from mastermind.notation.codes import show_code
from mastermind.notation.terms import Term, TermError, Unfinished, read_terms, show_term
from mastermind.render.style import width_of
from mastermind.repl.console import Console
from mastermind.repl.relations import Query
from mastermind.repl.unification import Bindings, resolve

if TYPE_CHECKING:
    from mastermind.repl.shell import Shell


def answer_queries(text: str, shell: "Shell") -> None:
    """The shell reacts between the terms of a line, as it does between lines."""
    terms = _read_whole(text.removeprefix("?-").strip(), shell.console)
    for number, term in enumerate(terms, 1):
        _answer(Query(term, shell), shell.console, waits=shell.console.interactive or number == len(terms))
        if number < len(terms):
            shell.catch_up()
        if shell.finished:
            return


def _read_whole(text: str, console: Console) -> list[Term]:
    """Reads on while a term is open. An empty line gives up on it."""
    for _ in range(limits.TURNS):
        try:
            return [term for term, _ in read_terms(text)]
        except Unfinished as error:
            try:
                more = console.read("|    ")
            except EOFError:
                more = ""
            if not more.strip() and "comment" not in str(error):
                raise _with_caret(text, error) from None
            text += f"\n{more}"
        except TermError as error:
            raise _with_caret(text, error) from None
    raise InputError(f"a term has at most {limits.TURNS} lines")


def _with_caret(text: str, error: TermError) -> InputError:
    before, after = text[: error.at].rpartition("\n")[2][-30:], text[error.at :].partition("\n")[0][:30]
    line = printable(before + after)
    hint = "; a file's name needs quotes" if text.startswith(("save(", "load(")) and "'" not in text else ""
    return InputError(f"syntax error: {error}{hint}\n  {line}\n  {' ' * width_of(printable(before))}^")


def _answer(query: Query, console: Console, waits: bool) -> None:
    like_colors = [var.name for var in query.named if var.name in query.board.colors and var.name != "N"]
    if like_colors and "relation" in query.kinds:
        name = like_colors[0]
        console.say(f"% {name} is a variable here; the colour is written {name.lower()} or '{name}'.")
    silent = query.kinds & {"question"} or any(goal.name in ("start", "quit") for goal in query.goals)
    for bindings in query.answers():
        text = _describe(query, bindings)
        if not (text and query.open_ended and waits):
            if text or not silent:
                console.show(f"{text or 'true'}.")
            return
        if not console.wants_more(text + (f"  /* {show_code(query.witness)} */" if query.witness else "")):
            return
    console.show("false.")


def _describe(query: Query, bindings: Bindings) -> str:
    values = ((var, resolve(var, bindings)) for var in query.named)
    return ", ".join(f"{show_term(var)} = {show_term(value)}" for var, value in values if value != var)
