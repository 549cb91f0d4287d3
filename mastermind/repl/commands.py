"""The predicates that act or print. Those that bind variables are in relations.py."""

from pathlib import Path
from typing import TYPE_CHECKING

from mastermind.analysis.knowledge import knowledge_of
from mastermind.errors import InputError, quoted
from mastermind.game import Board, Settings, Turn
from mastermind.game.palette import is_number
from mastermind.notation.codes import read_code
from mastermind.notation.facts import code_of, reading_of, setting_of, text_of
from mastermind.notation.terms import Term, Var, show_term
from mastermind.notation.words import plural
from mastermind.render.knowledge import draw_knowledge
from mastermind.render.style import width_of
from mastermind.repl.registry import PREDICATES, predicate
from mastermind.transcripts.records import ReadOptions

if TYPE_CHECKING:
    from mastermind.repl.shell import Shell


class Halt(Exception):
    """Leaves the program, from any depth."""


@predicate("question", "hint.", "the best next guess")
def _hint(shell: "Shell") -> None:
    from mastermind.strategies.advice import advise

    if shell.check():
        guess = shell.console.style.code(shell.session.board, advise(shell.position()).guess)
        shell.console.show(f"Hint: {guess}")


@predicate("question", "known.", "what is settled for each position and colour")
def _known(shell: "Shell") -> None:
    if shell.check():
        board, turns = shell.session.state
        shell.warn_of_wait()
        shell.console.show(
            draw_knowledge(shell.console.style, board, knowledge_of(board, turns, shell.solving))
        )


@predicate("question", "why.", "the conflict, if there is one, and its repairs")
def _why(shell: "Shell") -> None:
    if shell.check(patient=True):
        shell.console.say("There is no conflict: some code fits every turn.")


@predicate("question", "why_not([1,2,3,4]).", "the turns that rule a code out", 1)
def _why_not(shell: "Shell", term: Term) -> None:
    board, turns = shell.session.state
    code = read_code(code_of(term), board)
    shown = shell.console.style.code(board, code)
    reasons = [
        f"Ruled out by turn {number}: its guess would score {actual}, not {score}."
        for number, (guess, score) in enumerate(turns, 1)
        if not score.admits(actual := board.score(code, guess))
    ]
    reasons += ["Ruled out by the board: it repeats a colour."] * (not board.allows(code))
    for reason in reasons or [f"Nothing rules out {shown}: it fits every turn."]:
        shell.console.say(reason, "  ")


@predicate("question", "board.", "the turns so far")
def _board(shell: "Shell") -> None:
    shell.draw()


@predicate("question", "review.", "how well each turn was played")
def _review(shell: "Shell") -> None:
    shell.review()


@predicate("question", "listing.", "the game as facts")
def _listing(shell: "Shell") -> None:
    shell.console.show(shell.transcript().decode().rstrip())


@predicate("edit", "turn([1,1,2,2],(1,0)).", "adds a clue; _ is an unknown number", 2)
def _turn(shell: "Shell", guess: Term, score: Term) -> None:
    code = read_code(code_of(guess), shell.session.board)
    shell.record(Turn(code, shell.score_for(code, reading_of(score))))


@predicate("edit", "fix(2,(1,1)).", "changes the score of a turn", 2)
def _fix(shell: "Shell", number: Term, score: Term) -> None:
    turn = shell.session.turn(_number(number))
    shell.session.fix(_number(number), shell.score_for(turn.guess, reading_of(score)))


@predicate("edit", "drop(2).", "removes a turn", 1)
def _drop(shell: "Shell", number: Term) -> None:
    shell.session.drop(_number(number))


def _number(term: Term) -> int:
    if not isinstance(term, str) or not is_number(term):
        raise InputError(f"a turn is named by its number, not by {quoted(show_term(term))}")
    return int(term)


@predicate("play", "undo.", "takes back the last turn or edit")
def _undo(shell: "Shell") -> None:
    shell.session.undo()


@predicate("play", "restart.", "starts the game again")
def _restart(shell: "Shell") -> None:
    shell.restart()


def _register_setting(example: str, meaning: str) -> None:
    def change(shell: "Shell", value: Term) -> None:
        if isinstance(value, Var):
            raise InputError(f"{example} sets the board, and listing. shows it")
        setting = setting_of(example.partition("(")[0], value)
        shell.set_board(setting.over(Settings.of(shell.session.board)).board())

    predicate("edit", example, meaning, 1)(change)


_register_setting("pegs(5).", "the length of a code")
_register_setting("colors(8).", "also colors(0-9). and colors([red,green,blue]).")
_register_setting("guesses(12).", "the turns that the codebreaker has")
_register_setting("repeats(false).", "whether a code may use a colour twice")
_register_setting("scoring(total).", "standard, exact-only, total or per-slot")


@predicate("edit", "preset(sattim-daira).", "also classic, super, bulls-and-cows and number-mind", 1)
def _preset(shell: "Shell", name: Term) -> None:
    shell.set_board(Board.preset(text_of(name).replace("_", "-")), text_of(name).replace("_", "-"))


@predicate("play", "save('game.pl').", "writes the game to a file", 1)
def _save(shell: "Shell", name: Term) -> None:
    shell.save(_path(name))


@predicate("edit", "load('game.pl').", "reads a game, in any layout that check reads", 1)
def _load(shell: "Shell", name: Term) -> None:
    from mastermind.transcripts.reading import read_one_game

    path = _path(name)
    game = read_one_game(str(path.absolute() if str(path) == "-" else path), ReadOptions())
    shell.resume(game)
    shell.console.say(f"Loaded {plural(len(game.turns), 'turn')}.")


def _path(term: Term) -> Path:
    name = text_of(term)
    if not name or not name.isprintable():
        raise InputError(f"{quoted(name)} cannot be the name of a file")
    return Path(name).expanduser() if name.startswith("~/") else Path(name)


@predicate("play", "start.", "opens the menu, to play either role")
def _start(shell: "Shell") -> None:
    shell.start()


@predicate("play", "quit.", "gives up the game")
def _quit(shell: "Shell") -> None:
    shell.finished = True


@predicate("play", "halt.", "leaves the program, as Ctrl-D does")
def _halt(shell: "Shell") -> None:
    raise Halt


@predicate("question", "help.", "this list")
def _help(shell: "Shell") -> None:
    style = shell.console.style
    usable = [found for name, found in PREDICATES.items() if shell.allows(name, found)]
    usable.sort(key=lambda found: ("relation", "question", "edit", "play").index(found.kind))
    margin = max(width_of(found.example) for found in usable) + 2
    for found in usable:
        if style.width < 60:
            shell.console.show(style.bold(found.example))
            shell.console.say(f"  {found.meaning}", "  ")
        else:
            shell.console.say(style.bold(found.example.ljust(margin)) + found.meaning, " " * margin)
    shell.console.say("Join goals with commas, = and \\=. After an answer, ; asks for the next.")
