"""Reading the queries on a line, and printing their answers as Prolog does."""

from contextlib import closing

from mastermind import limits
from mastermind.errors import InputError, printable
from mastermind.notation.codes import show_code
from mastermind.prolog.game.pegs import witness, world_of
from mastermind.prolog.machine import Machine
from mastermind.prolog.parser import Sentence, TermError, Unfinished, read_terms
from mastermind.prolog.query import Answer, answers
from mastermind.prolog.registry import BUILTINS
from mastermind.prolog.terms import chained, indicator_of
from mastermind.prolog.writer import Writer, show_term
from mastermind.prompt.console import Console
from mastermind.reports.style import Style, width_of

# Built-ins and groups that print their own answer, and so need no `true.`
_SPEAKING = {"question", "start", "quit", "retry"}
_SPEAKING_ON_A_TERMINAL = {"save", "undo", "restart"}


def read_queries(text: str, console: Console) -> list[Sentence]:
    """Reads on while a term is open. An empty line gives up on it."""
    text = text.removeprefix("?-").strip()
    for _ in range(limits.TURNS):
        try:
            return list(read_terms(text))
        except Unfinished as error:
            try:
                more = console.read("|    ")
            except EOFError:
                more = ""
            if not more.strip() and "comment" not in str(error):
                raise with_caret(text, error, console.style) from None
            text += f"\n{more}"
        except TermError as error:
            raise with_caret(text, error, console.style) from None
    raise InputError(f"a term has at most {limits.TURNS} lines")


def with_caret(text: str, error: TermError, style: Style) -> InputError:
    """The excerpt is cut to fit on one line, since a folded one would part from its caret."""
    room = min(style.width - 3, 76)
    before = printable(text[: error.at].rpartition("\n")[2][-room:])
    after = printable(text[error.at :].partition("\n")[0][:room])
    while width_of(before) > room * 2 // 3:
        before = before[1:]
    while after and width_of(before + after) > room:
        after = after[:-1]
    needs_quotes = text.startswith(("save(", "load(", "consult(")) and "'" not in text
    hint = "; a file's name needs quotes" if needs_quotes else ""
    return InputError(f"syntax error: {error}{hint}\n  {before}{after}\n  {' ' * width_of(before)}^")


def show_answers(
    machine: Machine, query: Sentence, console: Console, waits: bool, in_a_game: bool = False
) -> None:
    """`waits` says whether to offer more answers than the first."""
    like_colors = [
        name for name in query.variables if name in world_of(machine).problem.board.colors and name != "N"
    ]
    if like_colors and "game" in _kinds_of(query, machine):
        name = like_colors[0]
        console.say(f"% {name} is a variable here; the colour is written {name.lower()} or '{name}'.")
    with closing(answers(machine, query)) as found:
        for answer in found:
            text = answer_text(answer, show_term)
            if not text or answer.is_last or not waits:
                silent = _SPEAKING | _SPEAKING_ON_A_TERMINAL if console.is_live else _SPEAKING
                silent = silent | {"undo"} if in_a_game else silent
                if text or _kinds_of(query, machine).isdisjoint(silent):
                    console.show(f"{text or 'true'}.")
                return
            code = witness(machine)
            with machine.deadline.paused():
                if not console.wants_more(f"{text}  /* {show_code(code)} */" if code else text):
                    return
    console.show("false.")


def _kinds_of(query: Sentence, machine: Machine) -> set[str]:
    """The names and the groups of the built-ins that a query calls."""
    called = filter(None, map(indicator_of, chained(",", query.term)))
    ours = [key for key in called if key in BUILTINS and key not in machine.rules]
    return {*(name for name, _ in ours), *(BUILTINS[key].group for key in ours)}


def answer_text(answer: Answer, write: Writer) -> str:
    return ", ".join(f"{printable(name)} = {text}" for name, text in answer.texts(write).items())
