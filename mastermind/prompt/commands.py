"""The predicates of the prompts. Each prints its answer, or returns the action that it stands for."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn, cast

import mastermind.prolog.game.predicates  # noqa: F401 (registers them)
from mastermind.counting import count_codes
from mastermind.errors import InputError, quoted
from mastermind.game import PRESETS, RULES, Board, Code, Settings, Turn
from mastermind.model.problem import Problem
from mastermind.notation.codes import read_code, read_legal_code
from mastermind.notation.words import plural
from mastermind.prolog.builtins.output import may_act
from mastermind.prolog.game.conversions import (
    code_of,
    code_term,
    is_blank,
    pair_of,
    score_term,
    setting_of,
    setting_term,
    text_of,
    written_score,
)
from mastermind.prolog.game.givens import given_text
from mastermind.prolog.machine import Machine
from mastermind.prolog.parser import read_term
from mastermind.prolog.registry import BUILTINS, HELP, Group, Help, builtin
from mastermind.prolog.terms import (
    CELL,
    Struct,
    Term,
    Var,
    chained,
    compound,
    deref,
    make_list,
    system,
    variables,
)
from mastermind.prolog.writer import cited
from mastermind.prompt.actions import (
    Action,
    AddTurn,
    Assume,
    Check,
    Drop,
    Explain,
    Fix,
    Load,
    Quit,
    Restart,
    Reveal,
    SetBoard,
    Undo,
)
from mastermind.prompt.coach import objections, worth_of
from mastermind.prompt.edits import turn_of, typed_score
from mastermind.prompt.helping import help_text
from mastermind.prompt.session import Halt, Session
from mastermind.prompt.state import State
from mastermind.reasoning.conflicts import first_conflict
from mastermind.reasoning.knowledge import knowledge_of
from mastermind.reasoning.verdict import find_witness
from mastermind.reports.pegboard import draw_knowledge

Command = Callable[..., Action | None]


def command(
    indicators: str, group: Group, example: str, meaning: str, needs_a_code: bool = False
) -> Callable[[Command], Command]:
    """Registers `function(session, *arguments)`. One that `needs_a_code` tells of a contradiction instead."""

    def register(function: Command) -> Command:
        @builtin(indicators, group, example, meaning, "values")
        def run(machine: Machine, *arguments: Term) -> bool:
            session = cast(Session, machine.world)
            if not may_act(machine):
                return False
            if needs_a_code:
                session.perform(Check())
                if find_witness(session.problem, session.solver).contradiction:
                    return True
            with machine.deadline.paused() if function in (_load, _save, _start, _retry) else nullcontext():
                if action := function(session, *arguments):
                    session.perform(action)
            return True

        return function

    return register


def _advice(state: State) -> Code:
    from mastermind.strategy.advice import advise

    return advise(state.position()).guess


@command("hint/0", "question", "hint.", "the best next guess; hint(G). binds it", needs_a_code=True)
def _hint(session: Session) -> Explain | None:
    state, console = session.state, session.console
    if state.is_puzzle:
        return Explain(whole=False)
    guess = _advice(state)
    console.show(f"Hint: {console.style.code(state.board, guess)}")
    console.say(worth_of(state, guess))
    return None


@command("codes/0", "question", "codes", "the codes that are left", needs_a_code=True)
def _codes(session: Session) -> None:
    session.screen.codes()


@command("coach/0", "question", "coach", "turns the coach on or off, who questions a guess that cannot win")
def _coach(session: Session) -> None:
    session.state = replace(session.state, coach=not session.state.coach)
    session.console.say(f"The coach is {'on' if session.state.coach else 'off'}.")


@command("rules/0", "question", "rules", "the board, and what a score means")
def _rules(session: Session) -> None:
    session.screen.rules()


@builtin("hint/1", "game")
def _hint_of(machine: Machine, guess: Term) -> bool:
    session = cast(Session, machine.world)
    if find_witness(session.problem, session.solver).contradiction:
        return False
    return machine.store.unify(guess, code_term(_advice(session.state)))


@command("known/0", "question", "known.", "what is settled for each position and colour")
def _known(session: Session) -> Check | None:
    problem, solver, console = session.problem, session.solver, session.console
    if find_witness(problem, solver).contradiction:
        engine = solver.choose(problem.board, "survey")
        if not (session.state.offers and (turn := first_conflict(engine, problem, solver.deadline()))):
            return Check()
        console.say(f"No code fits every turn. This was known before turn {turn}:")
        problem = problem.until(turn - 1)
    console.show(draw_knowledge(console.style, problem.board, knowledge_of(problem, solver)))
    return None


@command("count/0", "question", "", "")
def _codes_left(session: Session) -> None:
    problem, solver = session.problem, session.solver
    left = count_codes(solver.choose(problem.board, "survey"), problem, solver.deadline())
    session.console.say(f"{plural(left.value, 'code')} left." if left.exact else f"Codes left: {left}.")


command("step/0", "question", "step.", "the next step of the reasoning")(lambda session: Explain(whole=False))
command("explain/0", "question", "explain.", "all the steps")(lambda session: Explain(whole=True))


@command("why/0", "question", "why.", "the conflict, if there is one, and its repairs")
def _why(session: Session) -> Check:
    return Check(patient=True)


@command("why_not/1", "question", "why_not([1,2,3,4]).", "the clues that rule a code out")
def _why_not(session: Session, term: Term) -> None:
    if any(map(is_blank, variables(term))):
        raise InputError("why_not takes a whole code; consistent(Pattern). tries a pattern")
    for line in objections(session.problem, read_code(code_of(term), session.problem.board)):
        session.console.say(line, "  ")


@command("board/0", "question", "board.", "the turns so far")
def _board(session: Session) -> None:
    session.screen.draw()


@command("review/0", "question", "review.", "how well each turn was played")
def _review(session: Session) -> None:
    session.screen.review()


@command("listing/0", "question", "listing.", "the game as facts; listing(Name). shows a rule of yours")
def _listing(session: Session) -> None:
    state = session.state
    session.console.show((replace(state, secret=None) if state.hidden else state).transcript().rstrip())


@command("help/0 help/1", "question", "help(sum).", "what a predicate does; help. lists them")
def _help(session: Session, topic: Term | None = None) -> None:
    match topic if topic is None else deref(topic):
        case Struct("/", (name, _)):
            topic = name
    session.console.show(
        help_text(session.console.style, session.state, None if topic is None else text_of(topic))
    )


def _edit(indicators: str, example: str, meaning: str, reads: Callable[..., Term]) -> Callable[..., Any]:
    """Registers a predicate that sets, or with a variable `reads`. Its function returns None to read."""

    def register(function: Callable[..., Action | None]) -> Callable[..., Action | None]:
        @builtin(indicators, "game", needs="generated")
        def run(machine: Machine, *arguments: Term) -> bool | Term:
            session = cast(Session, machine.world)
            if (action := function(session.state, *arguments)) is None:
                return reads(session.problem, *arguments)
            session.require_allowed(name, "edit")
            if is_reached := may_act(machine):
                session.perform(action)
            return is_reached

        return function

    name = indicators.partition("/")[0]
    HELP[name] = Help("edit", example, meaning)
    return register


def _turns(problem: Problem, guess: Term, score: Term) -> Term:
    turns = (compound("-", code_term(turn.guess), score_term(turn.score)) for turn in problem.turns)
    pair = pair_of(score)
    return system("member", compound("-", guess, compound(",", *pair) if pair else score), make_list(turns))


@_edit(
    "turn/2",
    "turn([1,1,2,2],(1,0)).",
    "adds a clue, in which _ is an unknown number; turn(G,S). reads",
    _turns,
)
def _turn(state: State, guess: Term, score: Term) -> AddTurn | None:
    """Only a typed variable can be a colour such as A, or the _ of an unknown number."""
    colors = {color.lower() for color in state.board.colors}
    is_named = all(str(v.name).lower() in colors for v in variables(guess))
    is_scored = not isinstance(deref(score), Var) and all(v.name and is_blank(v) for v in variables(score))
    if not (is_named and is_scored):
        return None
    code = read_code(code_of(guess), state.board)
    return AddTurn(Turn(code, typed_score(state.board, code, written_score(score))))


def _setting(indicators: str, example: str, meaning: str) -> None:
    name = indicators.partition("/")[0]

    @_edit(
        indicators,
        example,
        meaning,
        lambda problem, value: compound("=", value, setting_term(problem.board, name)),
    )
    def change(state: State, value: Term) -> SetBoard | None:
        if isinstance(chained(CELL, value)[-1], Var) or any(map(is_blank, variables(value))):
            return None
        return SetBoard(setting_of(name, value).over(Settings.of(state.board)).board())


_setting("pegs/1", "pegs(5).", "the length of a code; pegs(N). reads it, as for each setting")
_setting("colors/1 colours/1", "colors(8).", "also colors(0-9). and colors([red,green,blue]).")
_setting("guesses/1", "guesses(12).", "the turns that the codebreaker has")
_setting("repeats/1", "repeats(false).", "whether a code may use a colour twice")
_setting("scoring/1", "scoring(total).", f"one of {', '.join(RULES)}")
_setting("lies/1", "lies(1).", "at most so many scores are wrong; lies(1-1). is exactly one")


def _presets(problem: Problem, name: Term) -> Term:
    return system("member", name, make_list(key for key, board in PRESETS.items() if board == problem.board))


@_edit("preset/1", "preset(sattim-daira).", f"one of {', '.join(PRESETS)}", _presets)
def _preset(state: State, term: Term) -> SetBoard | None:
    if isinstance(deref(term), Var):
        return None
    name = text_of(term).replace("_", "-")
    return SetBoard(Board.preset(name))


def _givens(problem: Problem, pattern: Term, goal: Term) -> Term:
    facts = make_list(read_term(given.text).term for given in problem.givens)
    return system("member", compound("given", pattern, goal), facts)


@_edit("given/2", "given([A,B,_,_], A + B #= 7).", "adds a side condition on the secret", _givens)
def _given(state: State, pattern: Term, goal: Term) -> Assume | None:
    return None if isinstance(deref(goal), Var) else Assume(given_text(pattern, goal))


@command("fix/2", "edit", "fix(2,(1,1)).", "changes the score of a turn")
def _fix(session: Session, number: Term, score: Term) -> Fix:
    guess = turn_of(session.problem, _number(number)).guess
    return Fix(_number(number), typed_score(session.problem.board, guess, written_score(score)))


@command("secret/1", "edit", "secret([3,6,3,2]).", "reveals the code, and names the scores that were wrong")
def _secret(session: Session, code: Term) -> Reveal:
    return Reveal(read_legal_code(code_of(code), session.problem.board))


@command("drop/1", "edit", "drop(2).", "removes a turn")
def _drop(session: Session, number: Term) -> Drop:
    return Drop(_number(number))


def _number(term: Term) -> int:
    if not isinstance(term := deref(term), int):
        raise InputError(f"a turn is named by its number, not by {cited(term)}")
    return term


@command("load/1", "edit", "load('game.pl').", "reads a game, in any layout that check reads")
def _load(session: Session, name: Term) -> Load:
    return Load(session.read_game(_path(name)))


def _path(term: Term) -> Path:
    name = text_of(term)
    if not name or not name.isprintable():
        raise InputError(f"{quoted(name)} cannot be the name of a file")
    return Path(name).expanduser() if name.startswith("~/") else Path(name)


command("undo/0", "edit", "undo.", "takes back the last turn or edit")(lambda session: Undo())
command("restart/0", "play", "restart.", "starts the game again")(lambda session: Restart())


@command("save/1", "play", "save('game.pl').", "writes the game to a file")
def _save(session: Session, name: Term) -> None:
    session.saver.save(_path(name), session.state)


@command("consult/1", "play", "consult('rules.pl').", "loads your own rules")
def _consult(session: Session, name: Term) -> None:
    session.consult(_path(name))


@command("start/0", "play", "start.", "opens the menu, to play either role")
def _start(session: Session) -> None:
    session.open_menu()


@command("retry/0", "play", "retry.", "after a game, plays on from before its costliest move")
def _retry(session: Session) -> None:
    session.retry()


command("quit/0", "play", "quit.", "gives up the game")(lambda session: Quit())


@command("halt/0", "play", "halt.", "leaves the program, as Ctrl-D does")
def _halt(session: Session) -> NoReturn:
    raise Halt


for alias, name in (("menu", "start"), ("resign", "quit"), ("exit", "halt")):
    BUILTINS[alias, 0] = BUILTINS[name, 0]
